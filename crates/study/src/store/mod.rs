//! The folder of a run or of a study, as a store: it is guarded, checkpointed, resumed, merged and drawn again.
//!
//! A run's finished folder holds its record, inputs and rows. While it plays, the same three stand in a
//! checkpoint folder inside it, which is removed only when the finished files all have their names.

mod checkpoint;
mod events;
mod experiment;
mod files;
mod folder;
mod lock;
mod manifest;
mod merge;
mod parquet;
mod publish;
mod record;
mod rows;
mod session;
mod stored;
mod study_folder;
mod work;

pub use crate::checksum::checksum;
pub use crate::files::{check_writable, write_whole};
pub use events::{EVENTS, EventLog};
pub use experiment::{Experiment, Results};
pub use files::fresh_folder;
pub use merge::Shards;
pub use publish::{DrawnFile, Example, Published, Renderer};
pub use rows::{row_frame, row_json};
pub use session::{Resume, RunOptions, Session};
pub use stored::{Redrawn, StoredInputs, StoredRun};
pub use study_folder::StudyFolder;
