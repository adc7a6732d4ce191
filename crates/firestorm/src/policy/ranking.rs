//! Small types for finding the greatest of several things without a branch.

use crate::sets::{Id, Sector};

/// The two greatest values that have been offered.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BestTwo<T> {
    pub(crate) first: T,
    pub(crate) second: T,
}

impl<T: Copy + Ord> BestTwo<T> {
    #[inline]
    pub(crate) fn with(self, value: T) -> BestTwo<T> {
        BestTwo { first: self.first.max(value), second: self.second.max(self.first.min(value)) }
    }
}

/// A sector with its score, in one word that sorts by the score and then by the sector.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scored(i64);

impl Scored {
    #[inline]
    pub(crate) fn new(sector: Sector, score: i64) -> Scored {
        Scored(score << 8 | sector.index() as i64)
    }

    #[inline]
    pub(crate) fn sector(self) -> Sector {
        Sector::new(usize::from(self.0 as u8))
    }

    /// What every sector with this score falls short of, and every one with more exceeds.
    #[inline]
    pub(crate) fn above_all_of(score: i64) -> Scored {
        Scored(score << 8 | 0xff)
    }
}

/// A unit or a token that could fill a slot, in one word that sorts by what it would gain. The default is an
/// empty slot.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(i64);

impl Candidate {
    /// Its `value` and its supply `points` are each under 256.
    #[inline]
    pub(crate) fn new(gain: i64, value: i32, points: u16, is_token: bool) -> Candidate {
        Candidate(gain << 24 | i64::from(is_token) << 16 | i64::from(points) << 8 | i64::from(value))
    }

    /// Itself, or with `false` an empty slot.
    #[inline]
    pub(crate) fn when(self, holds: bool) -> Candidate {
        Candidate(self.0 * i64::from(holds))
    }

    #[inline]
    pub(crate) fn value(self) -> i32 {
        (self.0 as u8).into()
    }

    #[inline]
    pub(crate) fn points(self) -> u16 {
        ((self.0 >> 8) as u8).into()
    }

    #[inline]
    pub(crate) fn is_token(self) -> bool {
        self.0 >> 16 & 1 != 0
    }
}
