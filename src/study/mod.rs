//! Experiments made of batches. A study is handed its system as a value, and names no game.

mod error;
mod simulation;
mod summary;
mod verdict;

pub use error::Error;
pub use simulation::{Run, Simulation};
pub use summary::{Mean, Rate, Score, Summary, Timing};
pub use verdict::Band;
pub(crate) use verdict::Verdict;
