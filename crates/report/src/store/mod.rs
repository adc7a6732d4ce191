//! The folder of a run or a comparison as a store: it is checkpointed, resumed, merged and drawn again.
//!
//! A finished folder holds a ledger, the inputs and the rows. While a run plays, the same three stand in
//! a checkpoint folder inside it, which is removed only when the finished files all have their names.

mod checkpoint;
mod ledger;
mod merge;
mod sitting;
mod stored;
mod subject;

pub use ledger::LEDGER;
pub use merge::Shards;
pub use sitting::{Order, Resume, Sitting};
pub use stored::Stored;
pub use subject::{Findings, Subject};
