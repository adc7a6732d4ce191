//! A set of cells, one bit each.

use super::{Cell, Grid};

const WORDS: usize = (1 << 16) / 64;

/// It has a bit for every possible cell, so that a test needs no bounds check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    words: Box<[u64; WORDS]>,
    /// The words that the grid's cells fall in.
    used: usize,
}

impl CellSet {
    /// An empty set.
    #[inline]
    pub fn new(grid: &Grid) -> CellSet {
        CellSet { words: Box::new([0; WORDS]), used: grid.size().div_ceil(64) }
    }

    /// The set of some cells.
    #[inline]
    pub fn of(grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> CellSet {
        let mut set = CellSet::new(grid);
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    /// Whether a cell number, from anywhere, is a member.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[cell.index() / 64] >> (cell.0 % 64) & 1 != 0
    }

    /// Adds a cell of the grid.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.words[cell.index() / 64] |= 1 << (cell.0 % 64);
    }

    /// The members, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        members(self.words[..self.used].iter().copied())
    }
}

#[inline]
fn members(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = Cell> {
    let mut word = 0u64;
    let mut base = 0u16.wrapping_sub(64);
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            base = base.wrapping_add(64);
        }
        let bit = word.trailing_zeros() as u16;
        word &= word - 1;
        Some(Cell(base + bit))
    })
}
