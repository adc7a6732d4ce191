//! What every rule system shares: dice, outcomes, tallies, diagnostics and statistics. It names no game,
//! and uses no threads, files or clock.

mod choices;
mod context;
mod course;
mod diagnostics;
mod dice;
mod game;
mod handful;
mod hash;
mod layout;
mod lots;
mod mix;
mod observer;
mod outcome;
pub mod record;
pub mod scene;
pub mod scoring;
mod search;
mod stances;
pub mod stats;
mod system;
mod tally;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod units;

pub use choices::{Choice, Choices, Lean};
pub use context::{Context, SideDice, Streams};
pub use course::{Course, Standing};
pub use diagnostics::{
    Diagnostics, FaultKind, Gaps, InputError, Place, Result, SourceFile, find, fold, name_or_id, printable,
    unknown,
};
pub use dice::{Dice, PlayoutKey};
pub use dyn_clone::DynClone;
pub use game::{AnyGame, Compiled, Game, MakePolicy, PolicyStart, StartingPosition};
pub use handful::Handful;
pub use hash::StableHash;
pub use layout::{
    Advance, Force, Formation, Gloss, Layout, Level, Metric, Named, Side, SpecialRule, Unit, Variant,
};
pub use lots::Lots;
pub use mix::draw_member;
pub use observer::{Check, Observer, ensure};
pub use outcome::{Casualty, Outcome, Row};
pub use record::{LogEntry, Record};
pub use search::{Candidates, MOST_CANDIDATES, Search, SearchBudget, Searchable};
pub use system::{Costs, Description, Heading, Progress, System, no_fallback};
pub use tally::{Histogram, Moments, Tally};
pub use units::{ForceTotals, PARTS_OF_A_STEP, Participation, UnitRecord, UnitTotals};
