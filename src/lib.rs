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
//! A [`Catalog`] takes policies ([`tcs`], [`firestorm`], [`tide_of_iron`], [`chain_of_command`], [`lightning_war`])
//! and whole systems ([`rules`]) from other crates.
//!
//! The default feature `cli` adds the command line, and `report` dataframes and the run folder. Without
//! them the crate needs neither polars nor plotters.

// Only the commands use replays, listings and scenes.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(test)]
mod allocations;
mod catalog;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod hex;
mod input;
#[cfg(test)]
mod mutations;
mod plane;
#[cfg(feature = "report")]
mod report;
mod stats;
mod study;
mod systems;
#[cfg(test)]
mod testing;

pub use catalog::Catalog;
pub use engine::{Batch, Dice, Side, Stopped};
pub use input::{InputError, Request};
/// The polars that [`Frames`] are made with.
#[cfg(feature = "report")]
pub use polars;
#[cfg(feature = "report")]
pub use report::Frames;
pub use study::{Band, Error, Handicap, Mean, Rate, Score, Simulation, Summary, Timing};
pub use systems::{
    chain_of_command::plug_in as chain_of_command, firestorm::plug_in as firestorm,
    lightning_war::plug_in as lightning_war, plug_in as rules, tcs::plug_in as tcs,
    tide_of_iron::plug_in as tide_of_iron,
};

/// [`Catalog::load`], with nothing but what is built in.
pub fn load(request: &Request) -> Result<Simulation, Error> {
    Catalog::new().load(request)
}
