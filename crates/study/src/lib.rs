//! Experiments made of batches. A study is handed its system as a value, and names no game.

pub mod advise;
pub mod calibrate;
pub mod check;
mod checksum;
mod columns;
pub mod compare;
mod error;
mod estimates;
mod experiment;
mod files;
pub mod fit;
mod handicap;
mod jobs;
mod position;
mod request_file;
pub mod runner;
pub mod search;
mod seeds;
pub mod sensitivity;
mod shard;
mod simulation;
#[cfg(feature = "store")]
pub mod store;
mod summary;
pub mod sweep;
pub mod tournament;
pub mod train;
pub mod trial;
pub mod validate;
mod verdict;
mod warning;
pub mod why;
mod words;

pub use error::Error;
pub use experiment::{Plan, Progress, Provenance};
pub use handicap::Handicap;
pub use position::from_playout;
pub use shard::Shard;
pub use simulation::{Replay, Run, Simulation, Stopwatch, check_size};
pub use summary::{Mean, Ranges, Rate, Score, Summary, Timing};
pub use verdict::Band;
pub use verdict::Verdict;
pub use warning::cap_advice;
pub use words::{quoted, thousands, variant_name, whole_percent};

#[cfg(test)]
mod tests;
#[cfg(test)]
mod toy;
