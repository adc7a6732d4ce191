//! The goals, and what is known of each hex with regard to them. Both sides' players share them.

use super::targets::{Goal, MOST_GOALS, Rendezvous, Targets};
use super::ways::{FAR, Sides, Way, shelters, ways};
use crate::board::{Board, Features, Mobility};
use crate::spec::Conveyance;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

/// The stretches of land that are told apart. The rest count as the last.
pub(crate) const BANKS: usize = 16;
/// The hexes within which an enemy threatens a goal.
const NEAR: u32 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Locale {
    pub(crate) bank: u8,
    /// By side: it is on the way that its tanks must come.
    pub(crate) is_approach: [bool; 2],
}

pub struct Goals {
    pub(crate) all: Vec<Goal>,
    /// From the first side's least victory to its greatest.
    pub(crate) rendezvous: Vec<Rendezvous>,
    pub(crate) locales: Vec<Locale>,
    /// By cell: the sides across which there is better cover.
    pub(crate) shelters: Vec<Sides>,
    /// By cell: for each goal, 1 if it is within [`NEAR`].
    pub(crate) near: Vec<[u8; MOST_GOALS]>,
    /// The most sixths from any hex to a goal that it can reach.
    pub(crate) longest: i16,
    /// The most dice that any hex gives.
    pub(crate) best_cover: u8,
    /// The stretches of land that are told apart.
    pub(crate) banks: usize,
    /// By mobility, then goal, then cell.
    ways: Vec<Vec<Way>>,
    /// By mobility and cell: the sixths to each goal.
    pub(crate) distances: [Vec<[i16; MOST_GOALS]>; 3],
    /// Each bridge, with a bit for each stretch of land that it joins.
    pub(crate) crossings: Vec<(Cell, u16)>,
}

impl Goals {
    pub(crate) fn new(board: &Board) -> Goals {
        let Targets { goals: mut all, rendezvous, .. } = Targets::new(board);
        let grid = board.terrain.grid();
        let mut lands: Vec<u16> = grid
            .cells()
            .map(|cell| board.ground(cell))
            .filter(|ground| !ground.is(Features::RIVER))
            .map(|ground| ground.region)
            .collect();
        lands.sort_unstable();
        lands.dedup();
        let bank = |cell: Cell| {
            lands.binary_search(&board.ground(cell).region).ok().map(|at| at.min(BANKS - 1) as u8)
        };
        let touched = |cell: Cell| {
            let around =
                Dir::ALL.map(|dir| board.step(cell, dir)).into_iter().filter(|_| bank(cell).is_none());
            around.chain([cell]).filter_map(bank).fold(0u16, |bits, bank| bits | 1 << bank)
        };
        all.iter_mut().for_each(|goal| goal.banks = touched(goal.cell));
        let mut locales = vec![Locale::default(); grid.size()];
        for cell in grid.cells() {
            locales[cell.index()].bank = touched(cell).trailing_zeros().min(BANKS as u32 - 1) as u8;
        }
        let shelters = shelters(board);
        let ways: Vec<Vec<Way>> = Mobility::ALL
            .into_iter()
            .flat_map(|mobility| all.iter().map(move |goal| (goal, mobility)))
            .map(|(goal, mobility)| ways(board, &goal.cells, mobility, &shelters))
            .collect();
        let distances = [0, 1, 2].map(|mobility| {
            let left = |goal: usize, cell: usize| {
                if goal < all.len() { ways[mobility * all.len() + goal][cell].left } else { FAR }
            };
            (0..grid.size()).map(|cell| std::array::from_fn(|goal| left(goal, cell))).collect()
        });
        let crossings = board
            .stakes
            .markers
            .iter()
            .filter(|&&cell| board.ground(cell).is_bridge())
            .map(|&cell| (cell, touched(cell)))
            .collect();
        let near = |cell: u16| {
            let is_near = |goal: &Goal| board.distance(goal.cell, Cell(cell)) <= NEAR;
            std::array::from_fn(|goal| all.get(goal).is_some_and(is_near).into())
        };
        let near = (0..grid.size() as u16).map(near).collect();
        let mut goals = Goals {
            near,
            best_cover: grid.cells().map(|cell| board.ground(cell).cover).fold(0, u8::max),
            longest: ways.iter().flatten().map(|way| way.left).filter(|&left| left < FAR).fold(0, i16::max),
            banks: lands.len().clamp(1, BANKS),
            all,
            rendezvous,
            locales,
            shelters,
            ways,
            distances,
            crossings,
        };
        Side::BOTH.into_iter().for_each(|side| goals.trace_approach(board, side));
        goals
    }

    /// By cell.
    #[inline]
    pub(crate) fn ways(&self, goal: usize, mobility: Mobility) -> &[Way] {
        &self.ways[mobility as usize * self.all.len() + goal]
    }

    #[inline]
    pub(crate) fn left(&self, goal: usize, mobility: Mobility, cell: Cell) -> i32 {
        self.distances[mobility as usize][cell.index()][goal % MOST_GOALS].into()
    }

    /// Marks the tracked ways from each of a side's ground forces to each goal that it must go to.
    fn trace_approach(&mut self, board: &Board, side: Side) {
        let roster = &board.roster;
        let is_sought = |goal: &Goal| {
            goal.exit == Some(side)
                || goal.objective.is_some_and(|at| board.scoring.prizes[at].holder != Some(side))
        };
        let sought: Vec<usize> = (0..self.all.len()).filter(|&goal| is_sought(&self.all[goal])).collect();
        for force in roster.forces.iter().filter(|force| force.side == side && force.by == Conveyance::Ground)
        {
            let starts = || force.units.of(side).flat_map(|unit| roster.zone(unit).iter().copied());
            for &goal in &sought {
                let left = |cell: Cell| self.left(goal, Mobility::Tracked, cell);
                let least = starts().map(left).min();
                let mut open: Vec<Cell> = starts().filter(|&cell| Some(left(cell)) == least).collect();
                let mut is_traced = vec![false; self.locales.len()];
                while let Some(cell) = open.pop() {
                    let way = self.ways(goal, Mobility::Tracked)[cell.index()];
                    self.locales[cell.index()].is_approach[side] = true;
                    if !std::mem::replace(&mut is_traced[cell.index()], true) && (1..FAR).contains(&way.left)
                    {
                        open.extend(way.steps.best().map(|dir| board.step(cell, dir)));
                    }
                }
            }
        }
    }
}
