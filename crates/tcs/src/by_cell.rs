//! A list of the state with a slot for every cell number, so that the playout loop pays for no bounds check.

use sandtable_geometry::hex::{Grid, Slots};
use std::fmt;
use std::ops::{Deref, Index, IndexMut};

/// It derefs to the items of the grid's cells, and only those are copied when a state is reset.
pub struct ByCell<T>(Slots<T>);

impl<T: Copy> ByCell<T> {
    pub fn new(grid: &Grid, filler: T) -> ByCell<T> {
        ByCell(Slots::new(filler, grid.size()))
    }
}

impl<T: Copy> Clone for ByCell<T> {
    fn clone(&self) -> ByCell<T> {
        ByCell(self.0.clone())
    }

    fn clone_from(&mut self, source: &ByCell<T>) {
        if self.len() == source.len() {
            self.0.copy_from_slice(source);
        } else {
            *self = source.clone();
        }
    }
}

impl<T> Deref for ByCell<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<usize> for ByCell<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: usize) -> &T {
        &self.0[at]
    }
}

impl<T> IndexMut<usize> for ByCell<T> {
    #[inline]
    fn index_mut(&mut self, at: usize) -> &mut T {
        &mut self.0[at]
    }
}

impl<T: fmt::Debug> fmt::Debug for ByCell<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.deref().fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_has_the_items_of_its_source_whatever_its_own_map() {
        let mut source = ByCell::new(&Grid::new(1..=2, 1..=2), 0u8);
        source[5] = 7;
        for side in [2, 5] {
            let mut copy = ByCell::new(&Grid::new(1..=side, 1..=side), 1);
            copy.clone_from(&source);
            assert_eq!(*copy, *source);
        }
    }
}
