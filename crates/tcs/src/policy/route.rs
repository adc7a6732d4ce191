//! The ways to each place, with each hex's few useful steps ranked ahead of time.

use crate::board::{Board, Means, PROHIBITED, PlaceKind};
use crate::spec::Cover;
use arrayvec::ArrayVec;
use rayon::prelude::*;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir, Field, Grid, Hex, Presence};
use std::ops::Range;

/// How far uphill a unit on foot will step to get around something.
const DETOUR: u32 = 7;
/// An open hex that the enemy's defence areas overlook.
const PLAIN_VIEW: u8 = 3;
/// Sixths of a point that an idle unit walks for each grade of that.
const WALK_TO_HIDE: u16 = 10;
/// The enemy's observers are feared within this range.
const OBSERVED_WITHIN: u32 = 11;
/// A rally point is at least this far from them, so that most of the ground around it is out of that range.
const SAFE_FROM: u16 = 15;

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
                let cost = board.ground(cell).cost(means, dir);
                if cost != PROHIBITED && there < here + if means == Means::Foot { DETOUR } else { 0 } {
                    steps.push((there + u32::from(cost), there, dir));
                }
            }
            steps.sort_by_key(|&(length, ..)| length);
            if steps.iter().any(|&(_, there, _)| there < here) {
                for (turning, &(length, _, dir)) in turnings[cell.index()].iter_mut().zip(&steps) {
                    *turning = Turning { dir, longer: (length - steps[0].0).min(200) as u8 };
                }
            }
        }
        Route { field, turnings }
    }

    #[inline(always)]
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

/// Where a unit is walking or driving.
#[derive(Clone, Copy)]
pub enum Heading<'a> {
    Along(&'a Route),
    /// Straight at a hex, for a way too short or too sudden to have a route.
    Toward(Hex),
}

impl Heading<'_> {
    #[inline(always)]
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

    #[inline(always)]
    pub fn ends_at(self, grid: &Grid, cell: Cell) -> bool {
        match self {
            Heading::Along(route) => route.field.at(cell) == 0,
            Heading::Toward(end) => grid.hex(cell) == end,
        }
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

#[derive(Debug)]
pub struct Routes {
    goals: Vec<Goal>,
    /// By place: its goals. Objectives come first.
    goals_of: Vec<Range<usize>>,
    objective_hexes: usize,
    /// By cell: how plainly it lies under the enemy's eyes, from 0 to [`PLAIN_VIEW`].
    pub shown: Vec<u8>,
    /// To the best hiding place that is near.
    pub shelter: Route,
    /// To the nearest hex of the rear that is out of reach of the enemy's defence areas.
    refuge: Option<Route>,
    /// By means of driving, then place. Empty for a means that the side does not have.
    drives: [Vec<Route>; 3],
}

impl Routes {
    pub fn new(board: &Board, side: Side, exposure: u8) -> Routes {
        let grid = board.grid();
        let mut ends = Vec::new();
        let mut goals_of = Vec::new();
        let cost = |from: Cell, dir| {
            let cost = board.ground(from).cost(Means::Foot, dir);
            let next = board.ground(grid.step(from, dir));
            let shown = if next.is_sunken() { 0 } else { 2 - u16::from(next.cover.shelters()) };
            (cost != PROHIBITED && next.open_to(side) && !next.fatal_to(side))
                .then_some(u16::from(cost) + shown * u16::from(exposure))
        };
        for (place, listed) in (0..).zip(board.places.iter()) {
            let first = ends.len();
            let whole = listed.kind != PlaceKind::Objective;
            for cells in listed.cells.chunks(if whole { usize::MAX } else { 1 }) {
                ends.push((if whole { listed.centre } else { cells[0] }, place, cells));
            }
            goals_of.push(first..ends.len());
        }
        let goal = |(cell, place, cells): (Cell, u16, &[Cell])| {
            let field = Field::new(grid, cells.iter().map(|&cell| (cell, 0)), cost);
            Goal { cell, place, foot: Route::new(board, Means::Foot, field) }
        };
        let goals = ends.into_par_iter().map(goal).collect();
        let drives = Means::DRIVING.map(|means| {
            let places = board.destinations(side, means);
            places
                .into_par_iter()
                .map(|place| Route::new(board, means, board.drive(place, side, means).clone()))
                .collect()
        });
        let objective_hexes = board.victory.objectives.iter().map(|objective| objective.cells.len()).sum();
        let shown = shown(board, side);
        let hides = grid.cells().map(|cell| (cell, u16::from(shown[cell.index()]) * WALK_TO_HIDE));
        let plain =
            |from: Cell, dir| cost(from, dir).map(|_| board.ground(from).cost(Means::Foot, dir).into());
        let shelter = Route::new(board, Means::Foot, Field::new(grid, hides, plain));
        let hostile = || {
            board
                .roster
                .areas
                .iter()
                .filter(|area| area.side != side)
                .map(|area| &board.place(area.place).distance)
        };
        let is_safe = |&cell: &Cell| {
            board.is_rear(side, cell) && hostile().all(|distance| distance.at(cell) >= SAFE_FROM)
        };
        let refuge = hostile().next().map(|_| {
            Route::new(
                board,
                Means::Foot,
                Field::new(grid, grid.cells().filter(is_safe).map(|cell| (cell, 0)), plain),
            )
        });
        Routes { goals, goals_of, objective_hexes, shown, shelter, refuge, drives }
    }

    #[inline]
    pub fn objective_hexes(&self) -> &[Goal] {
        &self.goals[..self.objective_hexes]
    }

    /// At least one.
    #[inline]
    pub fn goals(&self, place: u16) -> &[Goal] {
        &self.goals[self.goals_of[usize::from(place)].clone()]
    }

    /// Where forces that set out from a hex should rally.
    pub fn refuge(&self, grid: &Grid, start: Cell) -> Option<Cell> {
        let route = self.refuge.as_ref()?;
        route.trace(grid, start).last().filter(|&end| route.field.at(end) == 0)
    }

    /// Whether a better hiding place than a hex is worth the walk.
    #[inline]
    pub fn can_hide_better(&self, cell: Cell) -> bool {
        self.shelter.field.at(cell) < u16::from(self.shown[cell.index()]) * WALK_TO_HIDE
    }

    /// For a means that some unit of the side drives by.
    #[inline]
    pub fn drive(&self, place: u16, means: Means) -> &Route {
        &self.drives[means as usize - Means::Track as usize][usize::from(place)]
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
