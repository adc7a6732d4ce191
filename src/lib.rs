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
//! A [`Catalog`] takes policies ([`tcs`], [`firestorm`], [`tide_of_iron`], [`chain_of_command`], [`lightning_war`],
//! [`ancients`]) and whole systems ([`rules`]) from other crates.
//!
//! The default feature `cli` adds the command line, and `report` dataframes and the run folder. Without
//! them the crate needs neither polars nor plotters.

mod catalog;
#[cfg(feature = "cli")]
mod cli;
mod experiments;
pub mod rules;
mod simulation;

pub use catalog::Catalog;
pub use catalog::systems::*;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::hosted;
pub use experiments::*;
/// The polars that [`Frames`] are made with.
#[cfg(feature = "report")]
pub use polars;
pub use sandtable_core::{Dice, LogEntry, PolicyStart, Row, Side};
pub use sandtable_input::{Effort, InputError, PositionOrigin, Request};
#[cfg(feature = "report")]
pub use sandtable_report::Frames;
pub use sandtable_study::runner::{Batch, Stopped};
#[cfg(feature = "report")]
pub use sandtable_study::store::{Resume, RunOptions};
pub use sandtable_study::why::Suspense;
pub use sandtable_study::{Band, Error, Handicap, Mean, Ranges, Rate, Replay, Score, Shard, Summary, Timing};
pub use simulation::Simulation;

/// [`Catalog::load`], with nothing but what is built in.
pub fn load(request: &Request) -> Result<Simulation, Error> {
    Catalog::new().load(request)
}
