//! The ways in which a study fails.

use sandtable_input::{InputError, printable};
use std::path::PathBuf;

/// Why a scenario could not be loaded, played or reported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scenario, policy or option is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Several things are wrong at once, such as the shards of a merge.
    #[error("{}", .0.iter().map(InputError::to_string).collect::<Vec<_>>().join("\nerror: "))]
    Inputs(Vec<InputError>),
    /// A file or folder could not be written.
    #[error("cannot write {}: {cause}", printable(&path.to_string_lossy()))]
    #[non_exhaustive]
    Output {
        /// What was being written.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The operating system would not give a run its threads.
    #[error("cannot run: {0}")]
    System(#[from] std::io::Error),
    /// A playout panicked, stuck or failed the audit. That is sandtable's fault, not the input's.
    #[error("playout {playout} of seed {seed} failed: {cause}\n  to see it: {replay}")]
    #[non_exhaustive]
    Fault {
        /// The seed of the run.
        seed: u64,
        /// The lowest playout that failed.
        playout: u64,
        /// What went wrong in it.
        cause: String,
        /// The command that plays it again.
        replay: String,
    },
    /// A playout failed while the players were being fitted. That too is sandtable's fault.
    #[error(
        "a playout failed while the players were being fitted: {cause}\n  to see it: {command}\n  help: `--fit none` plays without a fit"
    )]
    #[non_exhaustive]
    Fit {
        /// What went wrong in it.
        cause: String,
        /// The command that makes the same fit again.
        command: String,
    },
}

impl Error {
    /// The error for a file or folder that cannot be written.
    pub fn output(path: impl Into<PathBuf>, cause: impl std::fmt::Display) -> Error {
        Error::Output { path: path.into(), cause: cause.to_string() }
    }
}

/// Why a search goes no further.
pub(crate) enum Halt {
    Interrupted,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Halt {
        Halt::Failed(error.into())
    }
}
