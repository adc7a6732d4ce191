//! A unit's number, and sets of one side's units.

use sandtable_core::Side;
use std::ops::{BitAnd, BitOr, Sub};

pub const MOST_UNITS: usize = 128;

/// The top bit is the side, and the rest its place in that side's roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub u8);

impl UnitId {
    pub fn new(side: Side, number: usize) -> UnitId {
        UnitId((side as u8) << 7 | number as u8)
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        if self.0 < 128 { Side::First } else { Side::Second }
    }

    /// Its place in an array of both sides' units.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its place among its own side's.
    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0 & 127)
    }
}

/// It does not know its side, which iterating must give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Units([u64; 2]);

impl Units {
    pub const NONE: Units = Units([0; 2]);

    #[inline(always)]
    pub fn only(unit: UnitId) -> Units {
        let bit = 1 << (unit.0 % 64);
        let high = u64::from(unit.0 >> 6 & 1).wrapping_neg();
        Units([bit & !high, bit & high])
    }

    #[inline(always)]
    pub fn has(&self, unit: UnitId) -> bool {
        self.0[unit.number() / 64] >> (unit.0 % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn add(&mut self, unit: UnitId) {
        self.0[unit.number() / 64] |= 1 << (unit.0 % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, unit: UnitId) {
        self.0[unit.number() / 64] &= !(1 << (unit.0 % 64));
    }

    #[inline(always)]
    pub fn flip(&mut self, unit: UnitId) {
        self.0[unit.number() / 64] ^= 1 << (unit.0 % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    /// The members, as units of `side`.
    #[inline(always)]
    pub fn of(self, side: Side) -> Members {
        Members { word: self.0[0], rest: self.0[1], base: (side as u8) << 7 }
    }
}

#[derive(Clone, Debug)]
pub struct Members {
    word: u64,
    rest: u64,
    base: u8,
}

impl Iterator for Members {
    type Item = UnitId;

    #[inline(always)]
    fn next(&mut self) -> Option<UnitId> {
        if self.word == 0 {
            if self.rest == 0 {
                return None;
            }
            self.word = std::mem::take(&mut self.rest);
            self.base = self.base | 64;
        }
        let unit = UnitId(self.base | self.word.trailing_zeros() as u8);
        self.word &= self.word - 1;
        Some(unit)
    }
}

impl FromIterator<UnitId> for Units {
    #[inline]
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Units {
        units.into_iter().fold(Units::NONE, |all, unit| all | Units::only(unit))
    }
}

impl BitAnd for Units {
    type Output = Units;
    #[inline(always)]
    fn bitand(self, other: Units) -> Units {
        Units([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for Units {
    type Output = Units;
    #[inline(always)]
    fn bitor(self, other: Units) -> Units {
        Units([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl Sub for Units {
    type Output = Units;
    #[inline(always)]
    fn sub(self, other: Units) -> Units {
        self.bitand(Units(other.0.map(|word| !word)))
    }
}
