//! A Monte Carlo balance simulator for wargame scenarios.
//!
//! ```
//! use sandtable::{Batch, Request};
//!
//! let request = Request::new("raging-storm/duke-of-boots").policy("british", "cautious");
//! let summary = sandtable::load(&request)?.run(&Batch::new(200))?;
//! let wins = summary.outcomes["german"];
//! println!("{}: the Germans win {:.0}%", summary.verdict, 100.0 * wins.rate);
//! # assert_eq!(wins.count + summary.outcomes["british"].count, 200);
//! # Ok::<(), sandtable::Error>(())
//! ```
//!
//! The default feature `cli` adds the command line, and `report` the run folder. Without them the
//! crate needs neither polars nor plotters.

// Only the commands use replays, listings and scenes.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod catalog;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod hex;
mod input;
#[cfg(feature = "report")]
mod report;
mod stats;
mod study;
mod systems;
#[cfg(test)]
mod testing;

pub use engine::{Batch, Stopped};
pub use input::{InputError, Request};
pub use study::{Band, Error, Mean, Rate, Score, Simulation, Summary, Timing};

/// Reads and checks a scenario and its policies, and computes all that no playout changes.
pub fn load(request: &Request) -> Result<Simulation, Error> {
    Ok(Simulation::new(catalog::resolve(request)?)?)
}
