//! Whole experiments, on games whose odds are known.

mod experiments;
mod fit;
mod intervals;

use crate::runner::Batch;

fn batch(playouts: u64, seed: u64) -> Batch {
    Batch::new(playouts).with_seed(seed).with_threads(1)
}
