//! Who sees each hex, kept up as units move.

use super::board::{Board, PATCH_WORDS};
use super::units::{MOST_UNITS, UnitId, Units};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// The units whose hex sees each hex, smoke apart. A moving unit sees from its start.
///
/// A unit that is out of play stays listed, so each question names the units that it is about.
#[derive(Debug)]
pub struct Lookouts {
    /// By side and cell: a set's two words. There is room for a patch to start at the last cell.
    seeing: [Box<[[u64; 2]]>; 2],
    /// By unit: the hex from which it is listed.
    posts: [Cell; 2 * MOST_UNITS],
}

/// One side's lookouts.
#[derive(Clone, Copy)]
pub struct Sight<'a>(&'a [[u64; 2]]);

impl Sight<'_> {
    /// Those that see a hex from another.
    #[inline]
    pub(crate) fn on(self, cell: Cell) -> Units {
        Units::from_words(self.0[cell.index()])
    }
}

impl Clone for Lookouts {
    fn clone(&self) -> Lookouts {
        Lookouts { seeing: self.seeing.clone(), posts: self.posts }
    }

    fn clone_from(&mut self, other: &Lookouts) {
        self.seeing.clone_from(&other.seeing);
        self.posts = other.posts;
    }
}

impl Lookouts {
    /// For a map of so many cells, with nobody on it.
    pub(crate) fn new(cells: usize) -> Lookouts {
        Lookouts {
            seeing: Side::BOTH.map(|_| vec![[0; 2]; cells + PATCH_WORDS / 2].into()),
            posts: [Cell::NOWHERE; 2 * MOST_UNITS],
        }
    }

    #[inline]
    pub(crate) fn of(&self, side: Side) -> Sight<'_> {
        Sight(&self.seeing[side])
    }

    /// Has a unit look out from a hex. From [`Cell::NOWHERE`] it sees nothing.
    pub(crate) fn post(&mut self, board: &Board, unit: UnitId, cell: Cell) {
        let old = std::mem::replace(&mut self.posts[unit.index()], cell);
        if old != cell {
            let bit = 1 << (unit.number() % 64);
            let words = &mut self.seeing[unit.side()].as_flattened_mut()[unit.number() / 64..];
            change(words, board, old, |word| *word &= !bit);
            change(words, board, cell, |word| *word |= bit);
        }
    }
}

/// Changes the first of the two words of each cell that a hex sees. It may do so more than once.
#[inline]
fn change(words: &mut [u64], board: &Board, from: Cell, change: impl Fn(&mut u64)) {
    for patch in board.terrain.fields.from(from) {
        let start = usize::from(patch.start);
        let window = &mut words[start..start + PATCH_WORDS];
        patch.offsets.iter().for_each(|&offset| change(&mut window[usize::from(offset)]));
    }
}
