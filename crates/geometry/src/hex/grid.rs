//! A dense numbering of a rectangle of hexes, in which a step is one addition.

use super::{Dir, Hex, Slots};
use std::ops::RangeInclusive;

/// A hex's place in a [`Grid`]'s arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u16);

impl Cell {
    /// A border cell, which stands for "not on the map".
    pub const NOWHERE: Cell = Cell(0);

    /// Its place in an array of [`Grid::size`] items.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A rectangle of hexes inside a border, so that every hex has six neighbouring cells.
#[derive(Clone, Debug)]
pub struct Grid {
    columns: RangeInclusive<i16>,
    rows: RangeInclusive<i16>,
    stride: i32,
    origin: i32,
    steps: [u16; 6],
    hexes: Slots<Hex>,
    /// By cell.
    is_inside: Vec<bool>,
}

impl Grid {
    /// The most columns, and the most rows, whose cells a [`Cell`] can number.
    pub const LONGEST_SIDE: i16 = 250;

    /// Numbers the hexes of these printed columns and rows, at most [`Grid::LONGEST_SIDE`] of each.
    #[inline]
    pub fn new(columns: RangeInclusive<i16>, rows: RangeInclusive<i16>) -> Grid {
        let stride = rows.len() as i32 + 3;
        let offset = |hex: Hex| i32::from(hex.q) * stride + i32::from(hex.r);
        let origin = offset(Hex::at(columns.start() - 1, rows.start() - 1));
        let cells = offset(Hex::at(columns.end() + 1, rows.end() + 1)) - origin + 1;
        let mut hexes = Slots::new(Hex { q: -999, r: -999 }, cells as usize);
        for column in columns.start() - 1..=columns.end() + 1 {
            for row in rows.start() - 1..=rows.end() + 1 {
                hexes[(offset(Hex::at(column, row)) - origin) as usize] = Hex::at(column, row);
            }
        }
        let steps = Dir::ALL.map(|dir| offset(dir.times(1)) as u16);
        let is_inside = hexes.iter().map(|hex| columns.contains(&hex.column()) && rows.contains(&hex.row()));
        Grid { is_inside: is_inside.collect(), columns, rows, stride, origin, steps, hexes }
    }

    /// The length of an array with a slot for each cell, the border included.
    #[inline]
    pub fn size(&self) -> usize {
        self.hexes.len()
    }

    /// The cell of a hex inside the rectangle.
    #[inline]
    pub fn cell(&self, hex: Hex) -> Option<Cell> {
        (self.columns.contains(&hex.column()) && self.rows.contains(&hex.row()))
            .then(|| Cell((i32::from(hex.q) * self.stride + i32::from(hex.r) - self.origin) as u16))
    }

    /// The hex that a cell numbers.
    #[inline]
    pub fn hex(&self, cell: Cell) -> Hex {
        self.hexes[cell.index()]
    }

    /// The neighbour of a cell inside the rectangle. It may be a border cell.
    #[inline]
    pub fn step(&self, cell: Cell, dir: Dir) -> Cell {
        Cell(cell.0.wrapping_add(self.steps[dir as usize]))
    }

    /// The same, unless that is a border cell.
    #[inline]
    pub fn neighbour(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        Some(self.step(cell, dir)).filter(|next| self.is_inside.get(next.index()) == Some(&true))
    }

    /// The cell at an offset. Meaningful only where that hex is in the rectangle or its border.
    #[inline]
    pub fn shifted(&self, cell: Cell, by: Hex) -> Cell {
        Cell((i32::from(cell.0) + self.shift(by)) as u16)
    }

    /// What an offset adds to a cell's number.
    #[inline]
    pub fn shift(&self, by: Hex) -> i32 {
        i32::from(by.q) * self.stride + i32::from(by.r)
    }

    /// In hexes.
    #[inline]
    pub fn distance(&self, a: Cell, b: Cell) -> u32 {
        self.hex(a).distance(self.hex(b))
    }

    /// The cells of the rectangle, column by column.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..=u16::MAX)
            .zip(&self.is_inside)
            .filter(|(_, is_inside)| **is_inside)
            .map(|(number, _)| Cell(number))
    }

    /// The cells of the rectangle within `radius` of a hex, which may lie outside it.
    #[inline]
    pub fn disk(&self, centre: Hex, radius: u8) -> impl Iterator<Item = Cell> + '_ {
        let radius = i16::from(radius);
        let west = (centre.q - radius).max(*self.columns.start());
        let east = (centre.q + radius).min(*self.columns.end());
        (west..east + 1).flat_map(move |q| {
            let south = (centre.r - radius + (centre.q - q).max(0)).max(Hex::at(q, *self.rows.start()).r);
            let north = (centre.r + radius + (centre.q - q).min(0)).min(Hex::at(q, *self.rows.end()).r);
            let column = i32::from(q) * self.stride - self.origin;
            (column + i32::from(south)..column + i32::from(north) + 1).map(|number| Cell(number as u16))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn the_largest_grid_fits_its_cell_type() {
        assert!(Grid::new(1..=Grid::LONGEST_SIDE, 1..=Grid::LONGEST_SIDE).size() <= 1 << 16);
    }

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(64))]
        #[test]
        fn cells_step_as_hexes_do(west in 0..9i16, south in 0..9i16, wide in 0..9i16, tall in 0..9i16) {
            let grid = Grid::new(west..=west + wide, south..=south + tall);
            prop_assert_eq!(grid.cells().count() as i16, (wide + 1) * (tall + 1));
            for cell in grid.cells() {
                prop_assert_ne!(cell, Cell::NOWHERE);
                for dir in Dir::ALL {
                    prop_assert_eq!(grid.hex(grid.step(cell, dir)), grid.hex(cell).step(dir));
                }
            }
        }
    }
}
