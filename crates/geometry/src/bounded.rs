//! Lists and copies that reuse their memory, so that a playout allocates nothing.

use std::ops::{Deref, DerefMut};

/// Implements `Clone` with a `clone_from` that goes field by field. The derived one would allocate.
#[macro_export]
macro_rules! clone_by_field {
    ($name:ident: $($field:ident),*) => {
        impl Clone for $name {
            fn clone(&self) -> $name {
                $name { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &$name) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

/// A vector whose copies have as much room as it has.
#[derive(Debug)]
pub struct Bounded<T> {
    items: Vec<T>,
    room: usize,
}

impl<T> Bounded<T> {
    /// An empty one, with room for so many items.
    pub fn new(room: usize) -> Bounded<T> {
        Bounded { items: Vec::with_capacity(room), room }
    }

    /// Whether one more item would need more room.
    pub fn is_full(&self) -> bool {
        self.items.len() >= self.room
    }

    /// When it is full, the oldest item gives way.
    pub fn push_over_oldest(&mut self, item: T) {
        if self.is_full() {
            self.items.remove(0);
        }
        self.items.push(item);
    }
}

impl<T: Clone> Clone for Bounded<T> {
    fn clone(&self) -> Bounded<T> {
        let mut copy = Bounded::new(self.room);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Bounded<T>) {
        self.items.clone_from(&source.items);
        self.room = source.room;
    }
}

impl<T> Deref for Bounded<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Bounded<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
