//! Where a side is under the enemy's eyes, and where it can hide or rally.

use super::route::{Route, walk};
use crate::board::Board;
use crate::spec::Cover;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Grid, Presence};

/// An open hex that the enemy's defence areas overlook.
const PLAIN_VIEW: u8 = 3;
/// Sixths of a point that an idle unit walks for each grade of that.
const WALK_TO_HIDE: u16 = 10;
/// The enemy's observers are feared within this range.
const OBSERVED_WITHIN: u32 = 11;
/// A rally point is at least this far from them, so that most of the ground around it is out of that range.
const SAFE_FROM: u16 = 15;

#[derive(Debug)]
pub struct Shelter {
    /// By cell: how plainly it lies under the enemy's eyes, from 0 to [`PLAIN_VIEW`].
    pub shown: Vec<u8>,
    /// To the best hiding place that is near.
    pub route: Route,
    /// To the nearest hex of the rear that is out of reach of the enemy's defence areas.
    refuge: Option<Route>,
}

impl Shelter {
    pub fn new(board: &Board, side: Side) -> Shelter {
        let cells = || board.grid().cells();
        let shown = shown(board, side);
        let route =
            walk(board, side, 0, cells().map(|cell| (cell, u16::from(shown[cell.index()]) * WALK_TO_HIDE)));
        let hostile = || board.roster.areas.iter().filter(|area| area.side != side);
        let is_safe = |&cell: &Cell| {
            board.is_rear(side, cell)
                && hostile().all(|area| board.place(area.place).distance.at(cell) >= SAFE_FROM)
        };
        let refuge =
            hostile().next().map(|_| walk(board, side, 0, cells().filter(is_safe).map(|cell| (cell, 0))));
        Shelter { shown, route, refuge }
    }

    /// Where forces that set out from a hex should rally.
    pub fn refuge(&self, grid: &Grid, start: Cell) -> Option<Cell> {
        let route = self.refuge.as_ref()?;
        route.trace(grid, start).last().filter(|&end| route.field.at(end) == 0)
    }

    /// Whether a better hiding place than a hex is worth the walk.
    #[inline]
    pub fn can_hide_better(&self, cell: Cell) -> bool {
        self.route.field.at(cell) < u16::from(self.shown[cell.index()]) * WALK_TO_HIDE
    }
}

fn shown(board: &Board, side: Side) -> Vec<u8> {
    let grid = board.grid();
    let mut shown = vec![0; board.grid().size()];
    let hostile = board
        .roster
        .areas
        .iter()
        .filter(|area| area.side != side)
        .flat_map(|area| &board.place(area.place).cells);
    let posts = Presence::of(grid, hostile.copied().filter(|&cell| !board.ground(cell).is_sunken()));
    for cell in grid.cells().filter(|&cell| !board.ground(cell).is_sunken()) {
        if posts.is_empty() || posts.contains(cell) || board.sight.table.any(cell, OBSERVED_WITHIN, &posts) {
            shown[cell.index()] = match board.ground(cell).cover {
                Cover::Protective => 1,
                Cover::PartlyProtective => 2,
                Cover::Open | Cover::BilliardTable => PLAIN_VIEW,
            };
        }
    }
    shown
}
