//! The way from one hex to another, in which a line through a corner favours neither side of it.

use sandtable_geometry::hex::{Dir, Hex, LONGEST_SIGHT, Offset};

/// As on a clock: the even hours are the sides of a hex, from the north, and the odd ones are its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bearing(u8);

impl Bearing {
    /// That by which a line leaves one hex for another.
    fn between(from: Hex, to: Hex) -> Bearing {
        let Hex { q, r } = to - from;
        let corner = u8::from(q == r) + 3 * u8::from(q + 2 * r == 0) + 5 * u8::from(2 * q + r == 0);
        if corner == 0 || q == 0 {
            Bearing::of(from.toward(to))
        } else {
            Bearing(corner + 6 * u8::from(q < 0))
        }
    }

    #[inline]
    pub fn of(side: Dir) -> Bearing {
        Bearing(2 * side as u8)
    }

    /// The two sides that meet at its corner, or its own side twice.
    #[inline]
    pub fn sides(self) -> [Dir; 2] {
        [self.0 / 2, self.0.div_ceil(2) % 6].map(|side| Dir::ALL[usize::from(side)])
    }

    /// Its bit in a set of bearings.
    #[inline]
    pub fn bit(self) -> u16 {
        1 << self.0
    }

    /// Whether fire on it would cross that on any of a set.
    #[inline]
    pub fn crosses(self, set: u16) -> bool {
        let twice = u32::from(set) << 12 | u32::from(set);
        twice >> (self.0 + 4) & 0b1_1111 != 0
    }

    /// Whether any two of a set are at least as far apart as hexsides that are not neighbours.
    #[inline]
    pub fn any_cross(set: u16) -> bool {
        let twice = u32::from(set) << 12 | u32::from(set);
        u32::from(set) & (twice >> 4 | twice >> 5 | twice >> 6) != 0
    }
}

/// The bearing of every line of sight, tabled by its offset.
#[derive(Debug)]
pub struct Bearings([Bearing; Offset::COUNT]);

impl Bearings {
    pub fn new() -> Bearings {
        let mut bearings = [Bearing(0); Offset::COUNT];
        for end in Hex::default().disk(LONGEST_SIGHT) {
            bearings[Offset::of(end).index()] = Bearing::between(Hex::default(), end);
        }
        Bearings(bearings)
    }

    #[inline]
    pub fn of(&self, offset: Offset) -> Bearing {
        self.0[offset.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_mirror_image_has_the_mirrored_bearing(q in -15..=15i16, r in -16..=16i16) {
            prop_assume!((q, r) != (0, 0));
            let table = Bearings::new();
            let bearing = |q: i16, r: i16| table.of(Offset::of(Hex { q, r })).0;
            prop_assert_eq!(bearing(-q, q + r), (12 - bearing(q, r)) % 12);
        }
    }

    #[test]
    fn bearings_cross_from_four_hours_apart() {
        let cross = |hour: u8| Bearing::any_cross(Bearing(11).bit() | Bearing(hour).bit());
        assert_eq!((0..12).filter(|&hour| cross(hour)).collect::<Vec<_>>(), [3, 4, 5, 6, 7]);
        assert!((0..12).all(|hour| Bearing(11).crosses(Bearing(hour).bit()) == cross(hour)));
    }
}
