//! A unit's number, and sets of one side's units.

use sandtable_core::Side;
use std::num::NonZero;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

pub(crate) const MOST_UNITS: usize = 128;

/// A squad or vehicle.
// The top bit is the side, and the rest its place in that side's roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub(crate) u8);

impl UnitId {
    pub(crate) fn new(side: Side, number: usize) -> UnitId {
        UnitId((side as u8) << 7 | number as u8)
    }

    /// Its owner.
    #[inline]
    pub fn side(self) -> Side {
        if self.0 < 128 { Side::First } else { Side::Second }
    }

    /// Its place in an array of both sides' units.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// Its place among its own side's.
    #[inline]
    pub(crate) fn number(self) -> usize {
        usize::from(self.0 & 127)
    }
}

/// A set of one side's units. It does not know the side, which iterating must give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Units([u64; 2]);

impl Units {
    /// The empty set.
    pub const NONE: Units = Units([0; 2]);

    /// The set of one unit.
    #[inline]
    pub fn only(unit: UnitId) -> Units {
        let bit = 1 << (unit.0 % 64);
        let high = u64::from(unit.0 >> 6 & 1).wrapping_neg();
        Units([bit & !high, bit & high])
    }

    /// Whether a unit of its side is in it.
    #[inline]
    pub fn has(&self, unit: UnitId) -> bool {
        self.0[unit.number() / 64] >> (unit.0 % 64) & 1 != 0
    }

    /// Puts a unit in.
    #[inline]
    pub fn add(&mut self, unit: UnitId) {
        self.0[unit.number() / 64] |= 1 << (unit.0 % 64);
    }

    /// Takes a unit out.
    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.0[unit.number() / 64] &= !(1 << (unit.0 % 64));
    }

    pub(crate) fn set(&mut self, unit: UnitId, is_in: bool) {
        if is_in { self.add(unit) } else { self.remove(unit) }
    }

    /// The set with a bit for each unit's number, the first 64 in the first word.
    #[inline]
    pub(crate) fn from_words(words: [u64; 2]) -> Units {
        Units(words)
    }

    /// Whether it has no unit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    /// How many units it has.
    #[inline]
    pub fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    /// The members, as units of `side`.
    #[inline]
    pub fn of(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<> {
        Members { word: self.0[0], rest: self.0[1], base: (side as u32) << 7 }
    }

    /// Visits each entry that [`Units::among`] gives, in the tightest loop.
    #[inline(always)]
    pub(crate) fn each_of<'t, T>(self, table: &'t [T; MOST_UNITS], mut visit: impl FnMut(&'t T)) {
        for (mut word, half) in self.0.into_iter().zip(table.as_chunks::<64>().0) {
            while word != 0 {
                visit(&half[word.trailing_zeros() as usize]);
                word &= word - 1;
            }
        }
    }

    /// The members' entries in a table of their side's units.
    #[inline]
    pub(crate) fn among<T>(self, table: &[T; MOST_UNITS]) -> impl Iterator<Item = &T> {
        let [mut word, mut rest] = self.0;
        let halves = table.as_chunks::<64>().0;
        let mut half = &halves[0];
        std::iter::from_fn(move || {
            if word == 0 {
                word = NonZero::new(std::mem::take(&mut rest))?.get();
                std::hint::cold_path();
                half = &halves[1];
            }
            let entry = &half[word.trailing_zeros() as usize];
            word &= word - 1;
            Some(entry)
        })
    }
}

#[derive(Clone, Debug)]
struct Members {
    word: u64,
    rest: u64,
    base: u32,
}

impl Iterator for Members {
    type Item = UnitId;

    #[inline]
    fn next(&mut self) -> Option<UnitId> {
        if self.word == 0 {
            if self.rest == 0 {
                return None;
            }
            std::hint::cold_path();
            self.word = std::mem::take(&mut self.rest);
            self.base |= 64;
        }
        let unit = UnitId((self.base | self.word.trailing_zeros()) as u8);
        self.word &= self.word - 1;
        Some(unit)
    }
}

impl FromIterator<UnitId> for Units {
    #[inline]
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Units {
        let mut all = Units::NONE;
        units.into_iter().for_each(|unit| all.add(unit));
        all
    }
}

impl BitAnd for Units {
    type Output = Units;
    #[inline]
    fn bitand(self, other: Units) -> Units {
        Units([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for Units {
    type Output = Units;
    #[inline]
    fn bitor(self, other: Units) -> Units {
        Units([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitXor for Units {
    type Output = Units;
    #[inline]
    fn bitxor(self, other: Units) -> Units {
        Units([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

impl Sub for Units {
    type Output = Units;
    #[inline]
    fn sub(self, other: Units) -> Units {
        self.bitand(Units(other.0.map(|word| !word)))
    }
}

impl BitOrAssign for Units {
    #[inline]
    fn bitor_assign(&mut self, other: Units) {
        *self = *self | other;
    }
}

impl SubAssign for Units {
    #[inline]
    fn sub_assign(&mut self, other: Units) {
        *self = *self - other;
    }
}

/// A unit with a score, in one word, so that one comparison orders by the score and then by the unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i64);

impl Ranked {
    #[inline]
    pub(crate) fn new(score: i32, unit: UnitId) -> Ranked {
        Ranked(i64::from(score) << 8 | i64::from(unit.0))
    }

    #[inline]
    pub(crate) fn unit(self) -> UnitId {
        UnitId(self.0 as u8)
    }
}
