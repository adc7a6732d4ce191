//! The rule systems. None imports another.

pub mod tcs;
