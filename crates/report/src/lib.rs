//! From a run to frames, charts, a page and the terminal. polars and plotters stay in here.

#![allow(missing_docs)]

mod account;
mod charts;
pub mod check;
pub mod compare;
mod digest;
mod figures;
mod folder;
mod frames;
mod html;
mod lock;
mod parquet;
pub mod replay;
mod rows;
mod run;
pub mod sensitivity;
pub mod store;
pub mod sweep;
pub mod terminal;
pub mod tournament;
pub mod training;
mod trials;

pub use account::Destination;
pub use charts::{Pin, Underlay, reference_map};
pub use figures::thousands;
pub use folder::{check_ours, check_writable, fresh_folder, write_whole};
pub use frames::Frames;
pub use rows::row_json;

use sandtable_study::runner::Batch;
use sandtable_study::{Error, Simulation, Summary};
use std::path::Path;
use store::{Order, Sitting, Subject};

/// Plays a batch, and writes its run folder.
pub fn run_into(simulation: &Simulation, batch: &Batch, folder: &Path) -> Result<Summary, Error> {
    let order = Order { batch: batch.clone(), shard: None, rows: true, resume: None };
    Sitting::begin(Subject::alone(simulation), order, folder)?.play(&mut |_| {})?.into_base().into_summary()
}
