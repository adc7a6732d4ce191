//! The ways to each place, with each hex's few useful steps ranked ahead of time.

use crate::board::{Board, ByPlace, Means, PROHIBITED};
use arrayvec::ArrayVec;
use rayon::prelude::*;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir, Field, Grid};
use std::ops::Range;

/// How far uphill a unit on foot will step to get around something.
const DETOUR: u32 = 7;

/// A side to leave by, and how much longer that makes the way than the best side does.
#[derive(Clone, Copy, Debug)]
pub struct Turning {
    pub dir: Dir,
    /// [`Turning::NONE`] where a hex has fewer turnings.
    pub longer: u8,
}

impl Turning {
    pub const NONE: u8 = u8::MAX;
}

#[derive(Debug)]
pub struct Route {
    pub field: Field,
    /// By cell. There are none where no step leads downhill.
    turnings: Vec<[Turning; 4]>,
}

impl Route {
    pub fn new(board: &Board, means: Means, field: Field) -> Route {
        let grid = board.grid();
        let mut turnings = vec![[Turning { dir: Dir::North, longer: Turning::NONE }; 4]; grid.size()];
        for cell in grid.cells() {
            let here = u32::from(field.at(cell));
            if field.at(cell) == Field::UNREACHABLE {
                continue;
            }
            let mut steps = ArrayVec::<(u32, u32, Dir), 6>::new();
            for dir in Dir::ALL {
                let there = u32::from(field.at(grid.step(cell, dir)));
                let cost = board.ground(cell).route_cost(means, dir);
                if cost != PROHIBITED && there < here + if means == Means::Foot { DETOUR } else { 0 } {
                    steps.push((there + u32::from(cost), there, dir));
                }
            }
            steps.sort_by_key(|&(length, ..)| length);
            if steps.iter().any(|&(_, there, _)| there < here) {
                // Of those that tie for the last place none is kept, unless they are the best.
                if let Some(&(first_left_out, ..)) = steps.get(4).filter(|step| step.0 > steps[0].0) {
                    steps.retain(|step| step.0 < first_left_out);
                }
                for (turning, &(length, _, dir)) in turnings[cell.index()].iter_mut().zip(&steps) {
                    *turning = Turning { dir, longer: (length - steps[0].0).min(200) as u8 };
                }
            }
        }
        Route { field, turnings }
    }

    #[inline]
    pub fn turnings(&self, cell: Cell) -> &[Turning; 4] {
        &self.turnings[cell.index()]
    }

    /// The hexes of the best way from `start`, which is the first.
    pub fn trace(&self, grid: &Grid, start: Cell) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| {
            let best = self.turnings(cell)[0];
            let there = grid.step(cell, self.turnings(cell)[0].dir);
            (best.longer != Turning::NONE && self.field.at(there) < self.field.at(cell)).then_some(there)
        };
        std::iter::successors(Some(start), next)
    }
}

/// One hex of an objective, or the whole of any other place.
#[derive(Debug)]
pub struct Goal {
    pub cell: Cell,
    pub place: u16,
    /// On foot, by the way that hides best for its length.
    pub foot: Route,
}

/// The way on foot to some hexes, each with the cost of ending there. Each grade by which a hex on the way shows
/// a unit costs `exposure` more.
pub fn walk(board: &Board, side: Side, exposure: u8, ends: impl Iterator<Item = (Cell, u16)>) -> Route {
    let grid = board.grid();
    let field = Field::new(grid, ends, |from, dir| {
        let cost = board.ground(from).route_cost(Means::Foot, dir);
        let next = board.ground(grid.step(from, dir));
        let shown = if next.is_sunken() { 0 } else { 2 - u16::from(next.cover.shelters()) };
        let is_open = cost != PROHIBITED && next.open_to(side) && !next.fatal_to(side);
        is_open.then_some(u16::from(cost) + shown * u16::from(exposure))
    });
    Route::new(board, Means::Foot, field)
}

/// One side's ways on foot to every place, for one price on being seen.
#[derive(Debug)]
pub struct Walks {
    side: Side,
    pub exposure: u8,
    /// Each hex of each objective.
    pub objective_hexes: Vec<Goal>,
    /// By objective: its part of those.
    hexes_of: Vec<Range<usize>>,
    others: ByPlace<Goal>,
}

impl Walks {
    pub fn new(board: &Board, side: Side, exposure: u8) -> Walks {
        let mut hexes = Vec::new();
        let mut hexes_of = Vec::new();
        for (place, objective) in (0..).zip(&board.victory.objectives) {
            let first = hexes.len();
            hexes.extend(objective.cells.iter().map(|&cell| (place, cell)));
            hexes_of.push(first..hexes.len());
        }
        let goal =
            |(place, cell)| Goal { cell, place, foot: walk(board, side, exposure, [(cell, 0)].into_iter()) };
        let objective_hexes = hexes.into_par_iter().map(goal).collect();
        Walks { side, exposure, objective_hexes, hexes_of, others: ByPlace::new(board.places.count()) }
    }

    /// At least one.
    #[inline]
    pub fn goals(&self, board: &Board, place: u16) -> &[Goal] {
        if let Some(hexes) = self.hexes_of.get(usize::from(place)) {
            return &self.objective_hexes[hexes.clone()];
        }
        std::slice::from_ref(self.others.get(place, || {
            let listed = board.place(place);
            let ends = listed.cells.iter().map(|&cell| (cell, 0));
            Goal { cell: listed.centre, place, foot: walk(board, self.side, self.exposure, ends) }
        }))
    }
}
