//! The way to a goal from each hex. Of steps that are alike, a player's lots pick one.

use crate::board::{Board, Mobility, POINT};
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir, Field, Hex};
use std::cmp::Reverse;

/// The distance to what cannot be reached, in sixths.
pub(crate) const FAR: i16 = 12_000;
/// The movement points that it is worth going round a minefield, and round wire.
const MINES: u16 = 5;
const WIRE: u16 = 2;

/// Some sides of a hex, the best first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sides {
    dirs: [Option<Dir>; 6],
    /// How many are as good as the first.
    tied: u8,
}

impl Sides {
    /// The lowest key is the best.
    pub(crate) fn new<K: Ord + Copy>(keyed: impl Iterator<Item = (K, Dir)>) -> Sides {
        let mut keyed: ArrayVec<(K, Dir), 6> = keyed.collect();
        keyed.sort_by_key(|&(key, _)| key);
        Sides {
            dirs: std::array::from_fn(|at| keyed.get(at).map(|&(_, dir)| dir)),
            tied: keyed.iter().filter(|(key, _)| *key == keyed[0].0).count() as u8,
        }
    }

    /// Those that are as good as any.
    #[inline]
    pub(crate) fn best(&self) -> impl Iterator<Item = Dir> {
        self.dirs.into_iter().take(self.tied.into()).flatten()
    }

    /// The place of the one that a `lot` picks among the best.
    #[inline]
    fn pick(&self, lot: impl FnOnce() -> i32) -> usize {
        if self.tied > 1 { (lot() * i32::from(self.tied)) as usize >> 8 } else { 0 }
    }

    /// The best, or the one of the best that a `lot` picks.
    #[inline]
    pub(crate) fn first(&self, lot: impl FnOnce() -> i32) -> Option<Dir> {
        *self.dirs.get(self.pick(lot))?
    }

    /// That one, and the next best.
    #[inline]
    pub(crate) fn first_two(&self, lot: impl FnOnce() -> i32) -> [Option<Dir>; 2] {
        match self.pick(lot) {
            0 => [self.dirs[0], self.dirs[1]],
            1 => [self.dirs[1], self.dirs[0]],
            pick => [self.dirs[pick], self.dirs[1]],
        }
    }

    /// All of them, with one of the best brought to the front.
    #[inline]
    pub(crate) fn starting_with(&self, first: Dir) -> impl Iterator<Item = Dir> {
        let swapped = move |dir: Dir| if dir == first { self.dirs[0] } else { Some(dir) };
        (0..self.dirs.len()).map_while(move |at| if at == 0 { Some(first) } else { swapped(self.dirs[at]?) })
    }
}

/// The way to one goal from one hex.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// In sixths.
    pub(crate) left: i16,
    pub(crate) steps: Sides,
    /// A squad would find better cover beside it.
    pub(crate) has_shelter: bool,
}

/// The square of a hex's distance from the middle of some others, times the square of their number.
pub(crate) fn off_centre(board: &Board, cells: &[Cell]) -> impl Fn(Cell) -> i64 {
    let count = cells.len() as i64;
    let sum =
        |of: fn(Hex) -> i16| cells.iter().map(|&cell| i64::from(of(board.ground(cell).hex))).sum::<i64>();
    let sums = [sum(|hex| hex.q), sum(|hex| hex.r)];
    move |cell| {
        let hex = board.ground(cell).hex;
        let q = count * i64::from(hex.q) - sums[0];
        let r = count * i64::from(hex.r) - sums[1];
        q * q + q * r + r * r
    }
}

/// By cell. What cannot enter a goal makes for the hexes beside it. Of steps that cost alike, the straightest is best.
pub(crate) fn ways(board: &Board, zone: &[Cell], mobility: Mobility, shelters: &[Sides]) -> Vec<Way> {
    let bears = |cell: &Cell| board.terrain.bears(*cell, mobility);
    let mut ends: Vec<Cell> = zone.iter().copied().filter(bears).collect();
    if ends.is_empty() {
        ends =
            zone.iter().flat_map(|&cell| Dir::ALL.map(|dir| board.step(cell, dir))).filter(bears).collect();
    }
    let grid = board.terrain.grid();
    let mut detours = vec![0; grid.size()];
    board.works.wire.iter().for_each(|cell| detours[cell.index()] = WIRE * POINT);
    board.works.mines.iter().for_each(|cell| detours[cell.index()] = MINES * POINT);
    let effort = |from: Cell, dir: Dir| {
        Some(board.terrain.effort(from, dir, mobility)? + detours[board.step(from, dir).index()])
    };
    let field = Field::new(grid, ends.iter().map(|&cell| (cell, 0)), effort);
    let off_centre = off_centre(board, zone);
    let mut ways = vec![Way { left: FAR, steps: Sides::default(), has_shelter: false }; grid.size()];
    for cell in grid.cells().filter(|&cell| field.at(cell) != Field::UNREACHABLE) {
        let keyed = |dir: Dir| {
            let next = board.step(cell, dir);
            let total = u32::from(effort(cell, dir)?) + u32::from(field.at(next));
            Some(((total, off_centre(next)), dir))
        };
        let steps = Sides::new(Dir::ALL.into_iter().filter_map(keyed));
        ways[cell.index()].left = field.at(cell).min(FAR as u16) as i16;
        ways[cell.index()].steps = steps;
    }
    for (way, shelters) in ways.iter_mut().zip(shelters) {
        way.has_shelter = shelters.tied > 0;
    }
    ways
}

/// By cell: the sides across which a squad finds better cover.
pub(crate) fn shelters(board: &Board) -> Vec<Sides> {
    let grid = board.terrain.grid();
    let mut shelters = vec![Sides::default(); grid.size()];
    for cell in grid.cells() {
        let cover = |dir: Dir| board.ground(board.step(cell, dir)).cover;
        let is_better = |&dir: &Dir| {
            cover(dir) > board.ground(cell).cover && board.terrain.effort(cell, dir, Mobility::Foot).is_some()
        };
        shelters[cell.index()] =
            Sides::new(Dir::ALL.into_iter().filter(is_better).map(|dir| (Reverse(cover(dir)), dir)));
    }
    shelters
}
