//! What every rule system shares: dice, outcomes, tallies and the batch runner. It names no game.

mod dice;
mod game;
mod hash;
mod host;
mod layout;
mod outcome;
pub mod record;
mod runner;
pub mod scene;
mod set;
mod shortlist;
mod tally;

pub use dice::{Dice, PlayoutKey};
pub use game::{Game, Observer, Table};
pub use hash::StableHash;
pub use host::{Audit, Check, Description, Host, Hosted, ensure};
pub(crate) use layout::special_rules;
pub use layout::{Advance, Formation, Layout, Level, Metric, Named, Side, SpecialRule, Variant};
pub use outcome::{Outcome, Row};
pub use record::{LogEntry, Record};
pub use runner::{Batch, Fault, Played, Start, Stopped, guarded, is_within, run, run_from, run_together};
pub(crate) use set::id;
pub use set::{Id, Set};
pub use shortlist::Shortlist;
pub use tally::{Histogram, Moments, Tally};
