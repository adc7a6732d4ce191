//! Experiments made of batches. A study is handed its system as a value, and names no game.

pub mod check;
pub mod compare;
mod error;
mod handicap;
mod simulation;
mod summary;
pub mod sweep;
pub mod validate;
mod verdict;

pub use error::Error;
pub use handicap::Handicap;
pub use simulation::{Run, Simulation, quoted};
pub use summary::{Mean, Rate, Score, Summary, Timing};
pub use verdict::Band;
pub(crate) use verdict::Verdict;

#[cfg(test)]
mod tests;
