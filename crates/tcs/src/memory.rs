//! Copies that reuse their memory, so that a playout allocates nothing.

use std::ops::{Deref, DerefMut};

/// Implements `Clone` with a `clone_from` that goes field by field. The derived one would allocate.
macro_rules! clone_by_field {
    ($name:ident: $($field:ident),*) => {
        impl Clone for $name {
            fn clone(&self) -> $name {
                $name { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &$name) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_by_field;

/// A vector whose copies keep its spare capacity.
#[derive(Debug)]
pub struct Reserved<T>(Vec<T>);

impl<T> Reserved<T> {
    pub fn new(capacity: usize) -> Reserved<T> {
        Reserved(Vec::with_capacity(capacity))
    }
}

impl<T: Clone> Clone for Reserved<T> {
    fn clone(&self) -> Reserved<T> {
        let mut copy = Reserved::new(self.0.capacity());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Reserved<T>) {
        self.0.clone_from(&source.0);
    }
}

impl<T> Deref for Reserved<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Reserved<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
