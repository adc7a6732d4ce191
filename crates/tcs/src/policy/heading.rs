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
    pub fn ends_at(self, grid: &Grid, cell: Cell) -> bool {
        match self {
            Heading::Along(route) => route.field.at(cell) == 0,
            Heading::Toward(end) => grid.hex(cell) == end,
        }
    }
}

/// The turnings from a hex toward another, the shortest first.
pub fn straight(board: &Board, from: Cell, there: Hex, means: Means) -> [Turning; 4] {
    let grid = board.grid();
    let mut turnings = [Turning { dir: Dir::North, longer: Turning::NONE }; 4];
    let here = grid.hex(from);
    if here != there {
        let lost = |dir: Dir| here.step(dir).distance(there) + 1 - here.distance(there);
        for (turning, dir) in turnings.iter_mut().zip(Dir::ALL.into_iter().filter(|&dir| lost(dir) < 2)) {
            let cost = board.ground(from).route_cost(means, dir);
            if cost != PROHIBITED {
                *turning = Turning { dir, longer: cost.min(12) / 2 + 8 * lost(dir) as u8 };
            }
        }
        turnings.sort_unstable_by_key(|turning| turning.longer);
    }
    turnings
}
