//! Sets of up to 64 things, each in one word.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// The number of one of up to 64 things.
pub trait Id: Copy {
    /// The thing at this place, from 0.
    fn new(index: usize) -> Self;

    /// Its place. It is under 64, which spares arrays of that length their checks.
    fn index(self) -> usize;
}

impl Id for usize {
    #[inline]
    fn new(index: usize) -> usize {
        index
    }

    #[inline]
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
            #[inline]
            fn new(index: usize) -> $name {
                $name(index as u8)
            }

            #[inline]
            fn index(self) -> usize {
                usize::from(self.0) % 64
            }
        }

        impl<T> std::ops::Index<$name> for Vec<T> {
            type Output = T;
            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[usize::from(id.0)]
            }
        }

        impl<T> std::ops::Index<$name> for [T; 64] {
            type Output = T;
            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[usize::from(id.0) % 64]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; 64] {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[usize::from(id.0) % 64]
            }
        }
    };
}

/// A set of [`Id`]s, with a bit for each. `|`, `&` and `-` give the union, the intersection and the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<I>(pub u64, PhantomData<I>);

impl<I: Id> Default for Set<I> {
    #[inline]
    fn default() -> Set<I> {
        Set::NONE
    }
}

impl<I: Id> Set<I> {
    /// The empty set.
    pub const NONE: Set<I> = Set(0, PhantomData);
    /// All 64 numbers, whether anything has them or not.
    pub const ALL: Set<I> = Set(u64::MAX, PhantomData);

    /// The set of one member.
    #[inline]
    pub fn only(id: I) -> Set<I> {
        Set(1 << id.index(), PhantomData)
    }

    /// The set whose members are the bits of a word, with the first lowest.
    #[inline]
    pub fn from_bits(bits: u64) -> Set<I> {
        Set(bits, PhantomData)
    }

    /// Itself and one more.
    #[inline]
    pub fn with(self, id: I) -> Set<I> {
        self | Set::only(id)
    }

    /// Itself less one.
    #[inline]
    pub fn without(self, id: I) -> Set<I> {
        self - Set::only(id)
    }

    /// Whether the two have a member in common.
    #[inline]
    pub fn meets(self, other: Set<I>) -> bool {
        self.0 & other.0 != 0
    }

    /// The members of either that are not in the other.
    #[inline]
    pub fn differences(self, other: Set<I>) -> Set<I> {
        Set(self.0 ^ other.0, PhantomData)
    }

    /// The set of its first member alone.
    #[inline]
    pub fn lowest(self) -> Set<I> {
        Set(self.0 & self.0.wrapping_neg(), PhantomData)
    }

    /// Whether this is a member.
    #[inline]
    pub fn has(self, id: I) -> bool {
        self.0 >> id.index() & 1 != 0
    }

    /// Whether it has a member.
    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it has no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many members it has.
    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has more than one member.
    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether all its members are in the other.
    #[inline]
    pub fn is_within(self, other: Set<I>) -> bool {
        self.0 & !other.0 == 0
    }

    /// The member with the lowest number.
    #[inline]
    pub fn first(self) -> Option<I> {
        self.any().then(|| self.lead())
    }

    /// The first of a set that is known to have one.
    #[inline]
    pub fn lead(self) -> I {
        I::new(self.0.trailing_zeros() as usize % 64)
    }

    /// The member with the highest number.
    #[inline]
    pub fn last(self) -> Option<I> {
        self.0.checked_ilog2().map(|index| I::new(index as usize))
    }

    /// Makes this a member.
    #[inline]
    pub fn add(&mut self, id: I) {
        self.0 |= 1 << id.index();
    }

    /// Makes this no member.
    #[inline]
    pub fn remove(&mut self, id: I) {
        self.0 &= !(1 << id.index());
    }

    /// Adds this if it is no member, and else removes it.
    #[inline]
    pub fn flip(&mut self, id: I) {
        self.0 ^= 1 << id.index();
    }

    /// Itself, or with `false` nothing.
    #[inline]
    pub fn when(self, holds: bool) -> Set<I> {
        Set(self.0 * u64::from(holds), PhantomData)
    }

    /// Those members that pass a test.
    #[inline(always)]
    pub fn filter(self, mut keeps: impl FnMut(I) -> bool) -> Set<I> {
        let mut kept = Set::NONE;
        for id in self {
            kept |= Set::only(id).when(keeps(id));
        }
        kept
    }

    /// The total of a figure over its members.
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
        // Each score has the reversed number under it, so that the greatest is found without a branch.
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

    /// Its members, from the lowest number up.
    #[inline]
    pub fn iter(self) -> Members<I> {
        Members(self)
    }
}

/// The iterator of [`Set::iter`].
#[derive(Clone)]
pub struct Members<I>(Set<I>);

impl<I: Id> Iterator for Members<I> {
    type Item = I;
    #[inline]
    fn next(&mut self) -> Option<I> {
        let first = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }
}

impl<I: Id> IntoIterator for Set<I> {
    type Item = I;
    type IntoIter = Members<I>;
    #[inline]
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
    #[inline]
    fn bitand(self, other: Set<I>) -> Set<I> {
        Set(self.0 & other.0, PhantomData)
    }
}

impl<I> BitOr for Set<I> {
    type Output = Set<I>;
    #[inline]
    fn bitor(self, other: Set<I>) -> Set<I> {
        Set(self.0 | other.0, PhantomData)
    }
}

impl<I> Sub for Set<I> {
    type Output = Set<I>;
    #[inline]
    fn sub(self, other: Set<I>) -> Set<I> {
        Set(self.0 & !other.0, PhantomData)
    }
}

impl<I> BitOrAssign for Set<I> {
    #[inline]
    fn bitor_assign(&mut self, other: Set<I>) {
        self.0 |= other.0;
    }
}

impl<I> SubAssign for Set<I> {
    #[inline]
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
            prop_assert_eq!(set.differences(Set::only(0)), if ids.contains(&0) { set.without(0) } else { set.with(0) });
            let best = ids.iter().rev().map(|&id| (id, scores[id])).max_by_key(|&(_, score)| score);
            prop_assert_eq!(set.best(|id| scores[id]), best);
        }
    }
}
