//! The way that one march takes.

use crate::board::{Board, Means, PROHIBITED, Route, Turning};
use sandtable_geometry::hex::{Cell, Dir, Grid, Hex};

/// Where a unit is walking or driving.
#[derive(Clone, Copy)]
pub enum Heading<'a> {
    Along(&'a Route),
    /// Straight at a hex, for a way too short or too sudden to have a route.
    Toward(Hex),
}

impl Heading<'_> {
    #[inline]
    pub fn turnings(self, board: &Board, from: Cell, means: Means) -> [Turning; 4] {
        match self {
            Heading::Along(route) => *route.turnings(from),
            Heading::Toward(hex) => Self::straight(board, from, hex, means),
        }
    }

    fn straight(board: &Board, from: Cell, there: Hex, means: Means) -> [Turning; 4] {
        let grid = board.grid();
        let mut turnings = [Turning { dir: Dir::North, longer: Turning::NONE }; 4];
        let here = grid.hex(from);
        if here != there {
            for (turning, turn) in turnings.iter_mut().zip([0, 1, 5]) {
                let dir = Dir::ALL[(here.toward(there) as usize + turn) % 6];
                let cost = board.ground(from).cost(means, dir);
                let lost = here.step(dir).distance(there) + 1 - here.distance(there);
                if cost != PROHIBITED && lost < 2 {
                    *turning = Turning { dir, longer: cost.min(12) / 2 + 8 * lost as u8 };
                }
            }
        }
        turnings
    }

    #[inline]
    pub fn ends_at(self, grid: &Grid, cell: Cell) -> bool {
        match self {
            Heading::Along(route) => route.field.at(cell) == 0,
            Heading::Toward(end) => grid.hex(cell) == end,
        }
    }
}
