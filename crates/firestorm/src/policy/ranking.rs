//! Finding the two greatest of several things without a branch.

/// The two greatest values that have been offered.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BestTwo<T> {
    pub(crate) first: T,
    pub(crate) second: T,
}

impl<T: Copy + Ord> BestTwo<T> {
    #[inline]
    pub(crate) fn with(self, value: T) -> BestTwo<T> {
        BestTwo { first: self.first.max(value), second: self.second.max(self.first.min(value)) }
    }
}
