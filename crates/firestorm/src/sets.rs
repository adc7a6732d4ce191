//! Sectors and units by number, sets of them in one word, and arrays that they index.

use sandtable_geometry::id;
pub use sandtable_geometry::{Id, Set};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The most sectors on a map, and the most units on a side.
pub(crate) const MOST: usize = 64;

id!(
    /// An area of the map.
    Sector
);
id!(
    /// A Firestorm unit, among those of its side.
    UnitId
);

/// A set of sectors.
pub type Sectors = Set<Sector>;
/// A set of one side's units.
pub type Units = Set<UnitId>;

/// How many members a set has, in fewer steps than [`Set::len`] if they are as few as in a stack.
#[inline]
pub(crate) fn count_few<I: Id>(set: Set<I>) -> u8 {
    set.iter().fold(0, |count, _| count + 1)
}

/// A `T` for every possible `K`, so that indexing needs no bounds check. It is aligned for vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct By<K, T>([T; MOST], PhantomData<K>);

impl<K, T: Default> Default for By<K, T> {
    fn default() -> By<K, T> {
        By(std::array::from_fn(|_| T::default()), PhantomData)
    }
}

impl<K: Id, T> By<K, T> {
    pub(crate) fn from_fn(mut value: impl FnMut(K) -> T) -> By<K, T> {
        By(std::array::from_fn(|index| value(K::new(index))), PhantomData)
    }
}

impl<K> By<K, i32> {
    /// Adds to each figure that of `other`.
    #[inline(never)]
    pub(crate) fn add(&mut self, other: &By<K, i32>) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own += other);
    }
}

impl<K: Id> By<K, i8> {
    /// Those whose figure is 0 or less, found eight at a time. No figure is `i8::MIN`.
    #[inline]
    pub(crate) fn at_most_zero(&self) -> Set<K> {
        const SIGNS: u64 = 0x8080_8080_8080_8080;
        // The product has each byte's sign in its top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let less_one = self.0.map(|figure| (figure - 1) as u8);
        let (rows, _) = less_one.as_chunks::<8>();
        let signs = |row: [u8; 8]| ((u64::from_le_bytes(row) & SIGNS).wrapping_mul(GATHER) >> 56) as u8;
        Set::from_bits(u64::from_le_bytes(std::array::from_fn(|at| signs(rows[at]))))
    }
}

impl<K: Id, T> Index<K> for By<K, T> {
    type Output = T;
    #[inline]
    fn index(&self, key: K) -> &T {
        &self.0[key.index()]
    }
}

impl<K: Id, T> IndexMut<K> for By<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.0[key.index()]
    }
}

/// Which sectors join which, tabled so that the neighbours of a whole set cost a few loads.
#[derive(Clone, Debug)]
pub(crate) struct Links {
    each: By<Sector, Sectors>,
    by_byte: Box<[[Sectors; 256]; MOST / 8]>,
}

impl Links {
    /// Each pair is joined both ways.
    pub(crate) fn new(pairs: impl IntoIterator<Item = (Sector, Sector)>) -> Links {
        let mut each: By<Sector, Sectors> = By::default();
        for (a, b) in pairs {
            each[a].add(b);
            each[b].add(a);
        }
        let row = |byte: usize| {
            std::array::from_fn(|bits| {
                let members: Sectors = Set::from_bits((bits as u64) << (8 * byte));
                members.iter().fold(Set::NONE, |all, sector| all | each[sector])
            })
        };
        Links { by_byte: Box::new(std::array::from_fn(row)), each }
    }

    #[inline]
    pub(crate) fn of(&self, sector: Sector) -> Sectors {
        self.each[sector]
    }

    /// All that are linked to one of `sectors`.
    #[inline]
    pub(crate) fn around(&self, sectors: Sectors) -> Sectors {
        let part = |bytes: std::ops::Range<usize>| {
            bytes
                .fold(Set::NONE, |all, at| all | self.by_byte[at][usize::from((sectors.0 >> (8 * at)) as u8)])
        };
        // Most maps have at most 40 sectors.
        let near = part(0..5);
        if sectors.0 >> 40 == 0 {
            return near;
        }
        std::hint::cold_path();
        near | part(5..8)
    }

    /// Whether a few `sectors` are seen to be joined by steps to their own neighbours in `through` alone. Those that
    /// touch any of the `hubs` are joined to each other.
    #[inline(always)]
    pub(crate) fn join_nearby(&self, sectors: Sectors, through: Sectors, hubs: Sectors) -> bool {
        if !sectors.has_several() {
            return true;
        }
        let mut joined = sectors.lowest() | self.of(sectors.lead()) & through;
        if sectors.is_within(joined) {
            return true;
        }
        for sector in sectors - sectors.lowest() {
            let near = self.of(sector) & through;
            if near.meets(joined) {
                joined |= near.with(sector);
            }
        }
        let apart = sectors - joined;
        joined |= hubs.when(joined.meets(hubs));
        apart.iter().all(|sector| self.of(sector).meets(joined))
    }

    /// As [`Links::within`], from one sector.
    #[inline]
    pub(crate) fn reach(&self, from: Sector, through: Sectors, steps: u8) -> Sectors {
        let first = self.of(from) & through;
        if steps == 0 || first.is_empty() {
            return Set::only(from);
        }
        self.within(first, through, steps - 1).with(from)
    }

    /// `start`, and all that a chain of at most `steps` sectors of `through` joins to it.
    #[inline]
    pub(crate) fn within(&self, start: Sectors, through: Sectors, steps: u8) -> Sectors {
        (0..steps).fold(start, |reached, _| reached | self.around(reached) & through)
    }

    /// As [`Links::within`], at any distance.
    #[inline]
    pub(crate) fn flood(&self, start: Sectors, through: Sectors) -> Sectors {
        let mut reached = start;
        while reached != through {
            let before = reached;
            reached |= self.around(reached) & through;
            if reached == before {
                break;
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(200))]
        #[test]
        fn figures_of_zero_or_less_are_found_as_one_by_one(figures in prop::collection::vec(-64..=i8::MAX, MOST)) {
            let by = By::from_fn(|sector: Sector| figures[sector]);
            prop_assert_eq!(by.at_most_zero(), Sectors::ALL.filter(|sector| by[sector] <= 0));
        }

        #[test]
        fn a_flood_reaches_what_a_walk_link_by_link_reaches(
            pairs in prop::collection::vec((0..MOST, 0..MOST), 0..120), through: u64, start in 0..MOST,
        ) {
            let links = Links::new(pairs.iter().map(|&(a, b)| (Sector::new(a), Sector::new(b))));
            let mut walked = std::collections::BTreeSet::from([start]);
            for _ in 0..MOST {
                for (a, b) in pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
                    if walked.contains(&a) && through >> b & 1 != 0 {
                        walked.insert(b);
                    }
                }
            }
            let flooded = links.flood(Set::only(Sector::new(start)), Set::from_bits(through));
            prop_assert_eq!(flooded.iter().map(Id::index).collect::<Vec<_>>(), Vec::from_iter(walked));
        }
    }
}
