//! The offset between two hexes that could see each other, as the index of a table.

use super::{Cell, Grid, Hex, LONGEST_SIGHT};

/// It tells apart all offsets of up to [`LONGEST_SIGHT`] hexes. Longer ones wrap round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset(u16);

const SPAN: i16 = 2 * (LONGEST_SIGHT as i16 + 1);

impl Offset {
    /// The length of a table with a slot for each.
    pub const COUNT: usize = (SPAN * SPAN) as usize;

    /// That of a hex from the origin.
    #[inline]
    pub fn of(hex: Hex) -> Offset {
        Offset(hex.q.wrapping_mul(SPAN).wrapping_add(hex.r) as u16)
    }

    /// Its slot in a table.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Offset::COUNT
    }
}

/// A straight line from some hex, as it looks from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct Sightline {
    /// Its far end.
    pub cell: Cell,
    /// That of its far end.
    pub offset: Offset,
    /// In hexes.
    pub range: u32,
}

impl Sightline {
    /// That from one hex to another.
    #[inline]
    pub fn between(grid: &Grid, from: Cell, to: Cell) -> Sightline {
        Sightline::at_range(grid, from, to, grid.distance(from, to))
    }

    /// The same, where the range is known.
    #[inline]
    pub fn at_range(grid: &Grid, from: Cell, to: Cell, range: u32) -> Sightline {
        Sightline { cell: to, offset: Offset::of(grid.hex(to) - grid.hex(from)), range }
    }
}
