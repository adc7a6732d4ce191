//! The rule systems. None imports another.

pub mod firestorm;
pub mod tcs;
