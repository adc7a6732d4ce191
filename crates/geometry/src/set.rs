//! Sets of up to 64 things, each in one word.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// The number of one of up to 64 things.
pub trait Id: Copy {
    fn new(index: usize) -> Self;
    /// It is under 64, which spares arrays of that length their checks.
    fn index(self) -> usize;
}

impl Id for usize {
    #[inline(always)]
    fn new(index: usize) -> usize {
        index
    }

    #[inline(always)]
    fn index(self) -> usize {
        self % 64
    }
}

/// Declares an [`Id`] that indexes vectors, and arrays of 64.
#[macro_export]
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name(pub u8);

        impl $crate::Id for $name {
            #[inline(always)]
            fn new(index: usize) -> $name {
                $name(index as u8)
            }

            #[inline(always)]
            fn index(self) -> usize {
                usize::from(self.0) % 64
            }
        }

        impl<T> std::ops::Index<$name> for Vec<T> {
            type Output = T;
            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[usize::from(id.0)]
            }
        }

        impl<T> std::ops::Index<$name> for [T; 64] {
            type Output = T;
            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[usize::from(id.0) % 64]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; 64] {
            #[inline(always)]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[usize::from(id.0) % 64]
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<I>(pub u64, PhantomData<I>);

impl<I: Id> Default for Set<I> {
    #[inline]
    fn default() -> Set<I> {
        Set::NONE
    }
}

impl<I: Id> Set<I> {
    pub const NONE: Set<I> = Set(0, PhantomData);
    pub const ALL: Set<I> = Set(u64::MAX, PhantomData);

    #[inline(always)]
    pub fn only(id: I) -> Set<I> {
        Set(1 << id.index(), PhantomData)
    }

    #[inline(always)]
    pub fn from_bits(bits: u64) -> Set<I> {
        Set(bits, PhantomData)
    }

    #[inline(always)]
    pub fn with(self, id: I) -> Set<I> {
        self | Set::only(id)
    }

    #[inline(always)]
    pub fn without(self, id: I) -> Set<I> {
        self - Set::only(id)
    }

    /// Whether the two have a member in common.
    #[inline(always)]
    pub fn meets(self, other: Set<I>) -> bool {
        self.0 & other.0 != 0
    }

    /// The set of its first member alone.
    #[inline(always)]
    pub fn lowest(self) -> Set<I> {
        Set(self.0 & self.0.wrapping_neg(), PhantomData)
    }

    #[inline(always)]
    pub fn has(self, id: I) -> bool {
        self.0 >> id.index() & 1 != 0
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn is_within(self, other: Set<I>) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline(always)]
    pub fn first(self) -> Option<I> {
        self.any().then(|| self.lead())
    }

    /// The first of a set that is known to have one.
    #[inline(always)]
    pub fn lead(self) -> I {
        I::new(self.0.trailing_zeros() as usize % 64)
    }

    #[inline(always)]
    pub fn last(self) -> Option<I> {
        self.0.checked_ilog2().map(|index| I::new(index as usize))
    }

    #[inline(always)]
    pub fn add(&mut self, id: I) {
        self.0 |= 1 << id.index();
    }

    #[inline(always)]
    pub fn remove(&mut self, id: I) {
        self.0 &= !(1 << id.index());
    }

    #[inline(always)]
    pub fn flip(&mut self, id: I) {
        self.0 ^= 1 << id.index();
    }

    /// Itself, or with `false` nothing.
    #[inline(always)]
    pub fn when(self, holds: bool) -> Set<I> {
        Set(self.0 * u64::from(holds), PhantomData)
    }

    #[inline(always)]
    pub fn filter(self, mut keeps: impl FnMut(I) -> bool) -> Set<I> {
        let mut kept = Set::NONE;
        for id in self {
            kept |= Set::only(id).when(keeps(id));
        }
        kept
    }

    #[inline(always)]
    pub fn sum(self, mut each: impl FnMut(I) -> i32) -> i32 {
        let mut sum = 0;
        for id in self {
            sum += each(id);
        }
        sum
    }

    /// The first with the highest score, and that score.
    #[inline(always)]
    pub fn best(self, mut score: impl FnMut(I) -> i32) -> Option<(I, i32)> {
        let mut most = i64::MIN;
        for id in self {
            most = most.max(i64::from(score(id)) << 6 | (63 - id.index()) as i64);
        }
        self.any().then(|| (I::new(63 - (most & 63) as usize), (most >> 6) as i32))
    }

    /// One at random.
    #[inline]
    pub fn pick(self, dice: &mut sandtable_core::Dice) -> Option<I> {
        self.iter().nth(dice.below(self.len()) as usize)
    }

    #[inline(always)]
    pub fn iter(self) -> Members<I> {
        Members(self)
    }
}

#[derive(Clone)]
pub struct Members<I>(Set<I>);

impl<I: Id> Iterator for Members<I> {
    type Item = I;
    #[inline(always)]
    fn next(&mut self) -> Option<I> {
        let first = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }
}

impl<I: Id> IntoIterator for Set<I> {
    type Item = I;
    type IntoIter = Members<I>;
    #[inline(always)]
    fn into_iter(self) -> Members<I> {
        Members(self)
    }
}

impl<I: Id> FromIterator<I> for Set<I> {
    #[inline(always)]
    fn from_iter<T: IntoIterator<Item = I>>(ids: T) -> Set<I> {
        ids.into_iter().fold(Set::NONE, |set, id| set | Set::only(id))
    }
}

impl<I> BitAnd for Set<I> {
    type Output = Set<I>;
    #[inline(always)]
    fn bitand(self, other: Set<I>) -> Set<I> {
        Set(self.0 & other.0, PhantomData)
    }
}

impl<I> BitOr for Set<I> {
    type Output = Set<I>;
    #[inline(always)]
    fn bitor(self, other: Set<I>) -> Set<I> {
        Set(self.0 | other.0, PhantomData)
    }
}

impl<I> Sub for Set<I> {
    type Output = Set<I>;
    #[inline(always)]
    fn sub(self, other: Set<I>) -> Set<I> {
        Set(self.0 & !other.0, PhantomData)
    }
}

impl<I> BitOrAssign for Set<I> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Set<I>) {
        self.0 |= other.0;
    }
}

impl<I> SubAssign for Set<I> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Set<I>) {
        self.0 &= !other.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(200))]
        #[test]
        fn a_set_agrees_with_a_sorted_list(ids in prop::collection::btree_set(0..64usize, 0..9), scores in prop::collection::vec(-3..3, 64)) {
            let set: Set<usize> = ids.iter().copied().collect();
            prop_assert!(set.iter().eq(ids.iter().copied()));
            prop_assert_eq!((set.last(), set.has_several()), (ids.last().copied(), ids.len() > 1));
            let best = ids.iter().rev().map(|&id| (id, scores[id])).max_by_key(|&(_, score)| score);
            prop_assert_eq!(set.best(|id| scores[id]), best);
        }
    }
}
