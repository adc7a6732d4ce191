//! An array that any 16-bit number indexes, so that the playout loop pays for no bounds check.

use std::ops::{Deref, DerefMut, Index, IndexMut};

const CAPACITY: usize = 1 << 16;

/// It is large whatever it holds, so it suits a board, which is shared, and not a state, which is copied.
///
/// It derefs to the items in use. Indexing reaches the spare ones too, which hold the filler.
#[derive(Clone, Debug)]
pub struct Slots<T> {
    all: Box<[T; CAPACITY]>,
    used: usize,
}

impl<T: Clone> Slots<T> {
    /// `used` items, at most 65,536, which all start as `filler`.
    pub fn new(filler: T, used: usize) -> Slots<T> {
        let all =
            vec![filler; CAPACITY].try_into().unwrap_or_else(|_| unreachable!("the length is the capacity"));
        Slots { all, used }
    }

    /// `items`, of which there is at least one.
    #[inline]
    pub fn of(items: &[T]) -> Slots<T> {
        let mut slots = Slots::new(items[0].clone(), items.len());
        slots.clone_from_slice(items);
        slots
    }
}

impl<T> Deref for Slots<T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        &self.all[..self.used]
    }
}

impl<T> DerefMut for Slots<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.all[..self.used]
    }
}

impl<T> Index<usize> for Slots<T> {
    type Output = T;
    #[inline]
    fn index(&self, at: usize) -> &T {
        &self.all[at]
    }
}

impl<T> IndexMut<usize> for Slots<T> {
    #[inline]
    fn index_mut(&mut self, at: usize) -> &mut T {
        &mut self.all[at]
    }
}
