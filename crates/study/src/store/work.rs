//! What a folder already holds, and whether that may be replaced without asking.

use super::checkpoint::CHECKPOINT;
use super::manifest::Manifest;
use super::record::{LEDGER, RunRecord, place};
use sandtable_input::InputError;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Finished work that took no more CPU than this is quicker to play again than to protect.
const CHEAP_SECONDS: f64 = 60.0;

/// What a result took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Work {
    pub finished: bool,
    pub cpu_seconds: f64,
}

/// The result that stands in a folder, apart from any checkpoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Held {
    Nothing,
    Known(Work),
    /// Its record is damaged, or it is a study that kept none.
    Unknown,
}

impl Held {
    pub fn in_folder(folder: &Path, manifest: &Manifest) -> Held {
        let ledger = folder.join(LEDGER);
        if manifest.files.iter().any(|name| name == LEDGER) && ledger.exists() {
            RunRecord::read(&ledger).map_or(Held::Unknown, |record| Held::Known(record.work()))
        } else if manifest.files.iter().any(|name| folder.join(name).exists()) {
            manifest.work.map_or(Held::Unknown, Held::Known)
        } else {
            Held::Nothing
        }
    }

    /// What cannot be told is taken to be finished.
    pub fn is_finished(self) -> bool {
        matches!(self, Held::Unknown | Held::Known(Work { finished: true, .. }))
    }

    /// Refuses a folder whose work would be missed.
    pub fn protect(self, folder: &Path) -> Result<(), InputError> {
        let what = match self {
            _ if folder.join(CHECKPOINT).join(LEDGER).exists() => {
                "the checkpoint of an unfinished run".to_owned()
            }
            Held::Known(Work { finished: false, .. }) => "unfinished work".to_owned(),
            Held::Known(Work { cpu_seconds, .. }) if cpu_seconds > CHEAP_SECONDS => {
                format!("finished work that took {} of CPU", duration(cpu_seconds))
            }
            Held::Unknown => "results whose cost cannot be told".to_owned(),
            Held::Nothing | Held::Known(_) => return Ok(()),
        };
        let help = "go on with a run or a comparison by repeating its command with --resume, replace what is there \
                    with --force, or choose another --out";
        Err(place(folder).error(format!("it holds {what}, which this would destroy")).help(help))
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{} seconds", seconds.ceil()),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.0} hours", seconds / 3600.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_finished_work_of_a_minute_or_less_is_replaced_without_asking() {
        let folder = tempfile::tempdir().unwrap();
        let refusal =
            |held: Held| held.protect(folder.path()).err().map(|error| error.cause()).unwrap_or_default();
        let work = |finished, cpu_seconds| Held::Known(Work { finished, cpu_seconds });
        assert_eq!(refusal(Held::Nothing) + &refusal(work(true, 60.0)), "");
        assert!(refusal(work(true, 60.2)).contains("took 61 seconds of CPU"));
        assert!(refusal(work(true, 36_000.0)).contains("took 10 hours of CPU"));
        assert!(refusal(work(false, 0.1)).contains("unfinished work"));
        assert!(refusal(Held::Unknown).contains("cannot be told"));
    }
}
