//! A list that is filtered as it is filled, without a branch.
//!
//! In a playout, whether a unit passes a test is close to a coin toss, and a mispredicted branch
//! costs as much as some fifty instructions.

use std::ops::{Deref, DerefMut};

/// A list of a fixed capacity. It derefs to the items that were wanted.
#[derive(Debug, Default)]
pub struct Shortlist<T> {
    room: Vec<T>,
    used: usize,
}

impl<T: Copy> Shortlist<T> {
    /// An empty list that can hold `most` items.
    pub fn new(filler: T, most: usize) -> Shortlist<T> {
        Shortlist { room: vec![filler; most + 1], used: 0 }
    }

    /// Adds `item` if it is `wanted`.
    #[inline]
    pub fn offer(&mut self, item: T, wanted: bool) {
        self.room[self.used] = item;
        self.used += usize::from(wanted);
    }

    /// Keeps the first `count` items.
    #[inline]
    pub fn truncate(&mut self, count: usize) {
        self.used = count;
    }

    /// Empties it.
    #[inline]
    pub fn clear(&mut self) {
        self.used = 0;
    }
}

impl<T: Clone> Clone for Shortlist<T> {
    fn clone(&self) -> Shortlist<T> {
        Shortlist { room: self.room.clone(), used: self.used }
    }

    fn clone_from(&mut self, source: &Shortlist<T>) {
        self.room.clone_from(&source.room);
        self.used = source.used;
    }
}

impl<T> Deref for Shortlist<T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        &self.room[..self.used]
    }
}

impl<T> DerefMut for Shortlist<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.used]
    }
}
