//! `ledger.json`: all that is known of a run but its inputs and rows, in whole numbers, under a checksum.

use super::work::Work;
use crate::checksum::absorb;
use crate::compare::{Design, Sums};
use crate::fit::Fit;
use crate::runner::{Batch, Stopped};
use crate::{Band, Shard, Timing};
use sandtable_core::{Layout, StableHash, Tally};
use sandtable_input::{InputError, Labels, Place, decode};
use serde::{Deserialize, Serialize};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

pub(super) const LEDGER: &str = "ledger.json";
const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RunRecord {
    pub version: String,
    /// Only the same build is sure to play the same playouts.
    pub build: String,
    pub seed: u64,
    pub band: [f64; 2],
    pub limits: Limits,
    pub shard: Option<Shard>,
    pub stopped: Stopped,
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub threads: usize,
    /// Each game's are in order. `None` where no rows are kept.
    pub rows: Option<Vec<Part>>,
    /// `None` for a plain run.
    pub design: Option<Design>,
    pub sums: Sums,
    /// The base, and then each arm.
    pub games: Vec<GameRecord>,
}

/// What was to end the run. The playouts are those of all shards together.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Limits {
    pub playouts: u64,
    pub precision: Option<f64>,
    pub max_time: Option<Duration>,
}

impl Limits {
    pub fn of(batch: &Batch) -> Limits {
        Limits { playouts: batch.playouts, precision: batch.precision, max_time: batch.max_time }
    }

    pub fn set_on(self, batch: Batch) -> Batch {
        Batch { playouts: self.playouts, precision: self.precision, max_time: self.max_time, ..batch }
    }
}

/// One scenario with its policies, and what its playouts came to.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct GameRecord {
    #[serde(flatten)]
    pub labels: Labels,
    pub input_hash: String,
    /// Those of its summary, once there is one.
    pub warnings: Vec<String>,
    pub layout: Layout,
    pub tally: Tally,
    /// That of its `fitted` sides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fit: Option<Fit>,
}

/// A finished Parquet file beside the record.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Part {
    pub file: String,
    pub checksum: String,
    /// Whose rows it has: 0 is the base.
    #[serde(default)]
    pub game: usize,
}

impl RunRecord {
    /// The playouts in its tallies.
    pub fn played(&self) -> u64 {
        self.games[0].tally.playouts
    }

    /// The playouts that it is to hold in the end.
    pub fn slice(&self) -> Range<u64> {
        self.shard.map_or(0..self.limits.playouts, |shard| shard.slice(self.limits.playouts))
    }

    pub fn unplayed(&self) -> Range<u64> {
        self.slice().start + self.played()..self.slice().end
    }

    pub fn band(&self) -> Band {
        Band::new(self.band[0], self.band[1]).unwrap_or_default()
    }

    pub fn timing(&self) -> Timing {
        Timing { wall_seconds: self.wall_seconds, cpu_seconds: self.cpu_seconds, threads: self.threads }
    }

    pub fn work(&self) -> Work {
        Work { finished: self.stopped != Stopped::Interrupt, cpu_seconds: self.cpu_seconds }
    }

    /// Whether it was told to stop before it had its players, so that there is nothing to go on with.
    pub fn lacks_players(&self) -> bool {
        self.games.iter().flat_map(|game| &game.fit).any(|fit| fit.interrupted)
    }

    pub fn has_outside_code(&self) -> bool {
        self.games.iter().any(|game| game.labels.has_outside_code())
    }

    /// Why its playouts cannot be counted with those of `other`, as the end of a sentence about it.
    pub fn clash_with(&self, other: &RunRecord) -> Option<String> {
        let kind = |record: &RunRecord| if record.design.is_some() { "a comparison" } else { "a plain run" };
        let inputs = self.games.iter().zip(&other.games).find(|(a, b)| a.input_hash != b.input_hash);
        let factorial = |record: &RunRecord| record.design.as_ref().is_some_and(|design| design.factorial);
        Some(if self.build != other.build {
            format!("is from another build of sandtable: {}, not {}", self.build, other.build)
        } else if kind(self) != kind(other) {
            format!("is {}, not {}", kind(self), kind(other))
        } else if self.games.len() != other.games.len() || factorial(self) != factorial(other) {
            let asked = self.design.iter().flat_map(|design| &design.asked).map(String::as_str);
            let more = if factorial(self) { ", with --factorial" } else { "" };
            format!("is from other inputs: its arms are {}{more}", asked.collect::<Vec<_>>().join(", "))
        } else if let Some((ours, theirs)) = inputs {
            match [&ours.labels, &theirs.labels].map(Labels::describe) {
                [ours, theirs] if ours == theirs => {
                    format!("is from other inputs: a value in the files of {ours} differs")
                }
                [ours, theirs] => format!("is from other inputs: {ours}, not {theirs}"),
            }
        } else if self.seed != other.seed {
            format!("is from other inputs: its seed is {}, not {}", self.seed, other.seed)
        } else {
            return None;
        })
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let body = serde_json::to_string(self)? + "}\n";
        Ok(format!("{{\"format\":{FORMAT},\"checksum\":\"{}\",\"run\":{body}", seal(&body)).into_bytes())
    }

    pub fn read(path: &Path) -> Result<RunRecord, InputError> {
        #[derive(Deserialize)]
        struct Cover<T> {
            format: u32,
            checksum: String,
            run: T,
        }
        let text = decode(&std::fs::read(path).map_err(|error| damaged(path, error))?);
        let cover: Cover<serde::de::IgnoredAny> =
            serde_json::from_str(&text).map_err(|error| damaged(path, error))?;
        if cover.format != FORMAT {
            let cause = format!("it has format {}, and this sandtable reads format {FORMAT}", cover.format);
            return Err(place(path).error(cause).help("upgrade sandtable"));
        } else if text.split_once("\"run\":").is_none_or(|(_, body)| seal(body) != cover.checksum) {
            return Err(damaged(path, "its checksum is wrong"));
        }
        let cover: Cover<RunRecord> = serde_json::from_str(&text).map_err(|error| damaged(path, error))?;
        cover.run.checked(path)
    }

    /// Refuses totals that no run could have come to.
    fn checked(self, path: &Path) -> Result<RunRecord, InputError> {
        let arms = self.design.as_ref().map_or(0, |design| design.names().len());
        let is_sound = self.games.len() == 1 + arms
            && self.shard.is_none_or(|shard| shard.is_valid())
            && self.limits.playouts <= Batch::MOST_PLAYOUTS
            && self.played() <= self.slice().end - self.slice().start
            && self
                .rows
                .iter()
                .flatten()
                .all(|part| Path::new(&part.file).file_name() == Some(part.file.as_ref()))
            && self.games.iter().all(|game| game.layout.is_sound() && game.tally.fits(&game.layout));
        if is_sound { Ok(self) } else { Err(damaged(path, "its totals do not add up")) }
    }
}

pub(super) fn place(path: &Path) -> Place {
    Place::new(sandtable_input::printable(&path.to_string_lossy()))
}

pub(super) fn damaged(path: &Path, cause: impl std::fmt::Display) -> InputError {
    place(path).error(format!("it is damaged: {cause}"))
}

/// Spaces do not count, so that a ledger may be laid out for reading.
fn seal(text: &str) -> String {
    let bytes: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    format!("{:016x}", absorb(StableHash::default(), &bytes).finish())
}
