//! A list with an entry for each of a side's teams or leaders.

use sandtable_geometry::Id;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug)]
pub(crate) struct ById<I, T>(Box<[T]>, PhantomData<I>);

impl<I, T: Copy + Default> ById<I, T> {
    pub fn new(len: usize) -> Self {
        ById(vec![T::default(); len].into(), PhantomData)
    }

    /// A copy that takes over the memory of `spare`, and so allocates nothing if that was as long.
    pub fn clone_reusing(&self, spare: &mut Self) -> Self {
        let mut entries = std::mem::take(&mut spare.0);
        entries.clone_from(&self.0);
        ById(entries, PhantomData)
    }

    #[cfg(test)]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl<I: Id, T> Index<I> for ById<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for ById<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
