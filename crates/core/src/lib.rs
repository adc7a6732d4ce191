//! What every rule system shares: dice, outcomes, tallies, diagnostics and statistics. It names no game,
//! and uses no threads, files or clock.

#![allow(missing_docs)]

mod diagnostics;
mod dice;
mod game;
mod hash;
mod host;
mod layout;
mod outcome;
pub mod record;
pub mod scene;
pub mod stats;
mod tally;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use diagnostics::{
    FaultKind, InputError, Place, Result, Warnings, find, fold, name_or_id, printable, unknown,
};
pub use dice::{Dice, PlayoutKey};
pub use game::{Game, Observer, Table};
pub use hash::StableHash;
pub use host::{Audit, Check, Description, Host, Hosted, ensure};
pub use layout::{Advance, Formation, Layout, Level, Metric, Named, Side, SpecialRule, Variant};
pub use outcome::{Outcome, Row};
pub use record::{LogEntry, Record};
pub use tally::{Histogram, Moments, Tally};
