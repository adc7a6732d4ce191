//! A figure for each hex that is worked out when it is first asked for, and forgotten for all at once.

use super::{Cell, Grid};
use std::cell::Cell as Slot;

/// Forgetting takes no time, whatever the map.
#[derive(Clone, Debug)]
pub struct Memo<T: Copy> {
    /// By cell: the edition under which its figure was noted, and that figure.
    notes: Vec<Slot<(u16, T)>>,
    edition: u16,
}

impl<T: Copy + Default> Memo<T> {
    /// One that knows nothing.
    pub fn new(grid: &Grid) -> Memo<T> {
        Memo { notes: vec![Slot::default(); grid.size()], edition: 1 }
    }

    /// A cell's figure, which is worked out unless it has been since [`Memo::forget`].
    #[inline]
    pub fn get(&self, cell: Cell, work_out: impl FnOnce() -> T) -> T {
        self.find(cell).unwrap_or_else(|| {
            let figure = work_out();
            self.note(cell, figure);
            figure
        })
    }

    /// A cell's figure, if it has one.
    #[inline]
    pub fn find(&self, cell: Cell) -> Option<T> {
        let (edition, figure) = self.notes[cell.index()].get();
        (edition == self.edition).then_some(figure)
    }

    /// Gives a cell a figure, in place of any that it had.
    #[inline]
    pub fn note(&self, cell: Cell, figure: T) {
        self.notes[cell.index()].set((self.edition, figure));
    }

    /// Puts every figure out of date.
    #[inline]
    pub fn forget(&mut self) {
        self.edition = self.edition.checked_add(1).unwrap_or_else(|| {
            self.notes.fill(Slot::default());
            1
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_kept_until_it_is_forgotten_however_often_that_is_done() {
        let mut memo = Memo::new(&Grid::new(1..=2, 1..=2));
        assert_eq!([7, 8].map(|figure| memo.get(Cell(3), || figure)), [7, 7]);
        (0..u16::MAX).for_each(|_| memo.forget());
        assert_eq!(memo.get(Cell(3), || 9), 9);
    }
}
