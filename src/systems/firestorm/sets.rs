//! Sectors and units by number, sets of them in one word, and arrays that they index.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

/// The most sectors on a map, and the most units on a side.
pub const MOST: usize = 64;

/// Something numbered from 0 to under [`MOST`].
pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// An area of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sector(u8);

/// A Firestorm unit, among those of its side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitId(u8);

impl Id for Sector {
    #[inline(always)]
    fn new(index: usize) -> Sector {
        Sector(index as u8)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % MOST
    }
}

impl Id for UnitId {
    #[inline(always)]
    fn new(index: usize) -> UnitId {
        UnitId(index as u8)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % MOST
    }
}

/// A set, which iterates in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set<T>(u64, PhantomData<T>);

pub type Sectors = Set<Sector>;
pub type Units = Set<UnitId>;

impl<T: Id> Set<T> {
    pub const NONE: Set<T> = Set(0, PhantomData);

    #[inline(always)]
    pub fn of(member: T) -> Set<T> {
        Set(1 << member.index(), PhantomData)
    }

    #[inline(always)]
    pub fn has(self, member: T) -> bool {
        self.0 >> member.index() & 1 != 0
    }

    #[inline(always)]
    pub fn with(self, member: T) -> Set<T> {
        self | Set::of(member)
    }

    #[inline(always)]
    pub fn without(self, member: T) -> Set<T> {
        self - Set::of(member)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two have a member in common.
    #[inline(always)]
    pub fn meets(self, other: Set<T>) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it has two members or more.
    #[inline(always)]
    pub fn is_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline(always)]
    pub fn first(self) -> Option<T> {
        self.iter().next()
    }

    /// The set of its first member alone.
    #[inline(always)]
    pub fn lowest(self) -> Set<T> {
        Set(self.0 & self.0.wrapping_neg(), PhantomData)
    }

    /// Itself if `wanted`, and else the empty set.
    #[inline(always)]
    pub fn when(self, wanted: bool) -> Set<T> {
        Set(self.0 * u64::from(wanted), PhantomData)
    }

    #[inline(always)]
    pub fn iter(self) -> Members<T> {
        Members(self)
    }
}

/// The members of a set that are still to come.
#[derive(Clone)]
pub struct Members<T>(Set<T>);

impl<T: Id> Iterator for Members<T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let bits = self.0.0;
        self.0.0 &= bits.wrapping_sub(1);
        (bits != 0).then(|| T::new(bits.trailing_zeros() as usize))
    }
}

impl<T: Id> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = Members<T>;

    #[inline(always)]
    fn into_iter(self) -> Members<T> {
        self.iter()
    }
}

impl<T: Id> FromIterator<T> for Set<T> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Set<T> {
        members.into_iter().fold(Set::NONE, Set::with)
    }
}

impl<T> BitOr for Set<T> {
    type Output = Set<T>;
    #[inline(always)]
    fn bitor(self, other: Set<T>) -> Set<T> {
        Set(self.0 | other.0, PhantomData)
    }
}

impl<T> BitAnd for Set<T> {
    type Output = Set<T>;
    #[inline(always)]
    fn bitand(self, other: Set<T>) -> Set<T> {
        Set(self.0 & other.0, PhantomData)
    }
}

impl<T> Sub for Set<T> {
    type Output = Set<T>;
    #[inline(always)]
    fn sub(self, other: Set<T>) -> Set<T> {
        Set(self.0 & !other.0, PhantomData)
    }
}

impl<T> BitOrAssign for Set<T> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Set<T>) {
        self.0 |= other.0;
    }
}

impl<T> SubAssign for Set<T> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Set<T>) {
        self.0 &= !other.0;
    }
}

/// A `T` for every possible `K`, so that indexing needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct By<K, T>([T; MOST], PhantomData<K>);

impl<K, T: Default> Default for By<K, T> {
    fn default() -> By<K, T> {
        By(std::array::from_fn(|_| T::default()), PhantomData)
    }
}

impl<K: Id, T> By<K, T> {
    pub fn from_fn(mut value: impl FnMut(K) -> T) -> By<K, T> {
        By(std::array::from_fn(|index| value(K::new(index))), PhantomData)
    }
}

impl<K: Id, T> Index<K> for By<K, T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, key: K) -> &T {
        &self.0[key.index()]
    }
}

impl<K: Id, T> IndexMut<K> for By<K, T> {
    #[inline(always)]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.0[key.index()]
    }
}

/// Which sectors join which, tabled so that the neighbours of a whole set cost a few loads.
#[derive(Clone, Debug)]
pub struct Links {
    each: By<Sector, Sectors>,
    by_byte: Box<[[Sectors; 256]; MOST / 8]>,
}

impl Links {
    /// Each pair is joined both ways.
    pub fn new(pairs: impl IntoIterator<Item = (Sector, Sector)>) -> Links {
        let mut each: By<Sector, Sectors> = By::default();
        for (a, b) in pairs {
            each[a] |= Set::of(b);
            each[b] |= Set::of(a);
        }
        let row = |byte: usize| {
            std::array::from_fn(|bits| {
                let members: Sectors = Set((bits as u64) << (8 * byte), PhantomData);
                members.iter().fold(Set::NONE, |all, sector| all | each[sector])
            })
        };
        Links { by_byte: Box::new(std::array::from_fn(row)), each }
    }

    #[inline(always)]
    pub fn of(&self, sector: Sector) -> Sectors {
        self.each[sector]
    }

    /// All that are linked to one of `sectors`.
    #[inline(always)]
    pub fn around(&self, sectors: Sectors) -> Sectors {
        let part = |bytes: std::ops::Range<usize>| {
            bytes
                .fold(Set::NONE, |all, at| all | self.by_byte[at][usize::from((sectors.0 >> (8 * at)) as u8)])
        };
        // Most maps have at most 40 sectors.
        if sectors.0 >> 40 == 0 { part(0..5) } else { part(0..8) }
    }

    /// `start`, and all that a chain of at most `steps` sectors of `through` joins to it.
    #[inline(always)]
    pub fn within(&self, start: Sectors, through: Sectors, steps: u8) -> Sectors {
        (0..steps).fold(start, |reached, _| reached | self.around(reached) & through)
    }

    /// As [`Links::within`], at any distance.
    #[inline(always)]
    pub fn flood(&self, start: Sectors, through: Sectors) -> Sectors {
        let mut reached = start;
        loop {
            let before = reached;
            reached |= self.around(reached) & through;
            if reached == before {
                return reached;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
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
            let flooded = links.flood(Set::of(Sector::new(start)), Set(through, PhantomData));
            prop_assert_eq!(flooded.iter().map(Id::index).collect::<Vec<_>>(), Vec::from_iter(walked));
        }
    }
}
