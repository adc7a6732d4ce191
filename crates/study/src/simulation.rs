//! A loaded scenario with its policies, and the two things to do with it: a run and a replay.

use super::archived::Archived;
use super::{Band, Error, Shard, Summary, Timing, Verdict};
use crate::runner::{self, Batch, Fault, Played};
use cpu_time::ProcessTime;
use sandtable_core::record::Change;
use sandtable_core::scene::Scene;
use sandtable_core::{Game, Layout, LogEntry, Outcome, PlayoutKey, Record, Row, Tally};
use sandtable_input::{InputError, Inputs, Registry, Request, Warnings, printable};
use std::time::Instant;

/// A checked scenario with a policy for each side, ready to play. [`crate::load`] makes one.
pub struct Simulation {
    inputs: Inputs,
    game: Box<dyn Game>,
    doubts: Warnings,
    band: Band,
    can_play: bool,
}

/// A finished batch, with all that its report needs.
pub struct Run<'a> {
    pub simulation: &'a Simulation,
    pub summary: Summary,
    pub verdict: Verdict,
    pub tally: Tally,
    /// What cut it short, if a playout failed.
    pub fault: Option<Error>,
    /// The playouts of all shards together, or its own if it is no shard.
    pub whole: u64,
}

/// One playout, event by event.
pub struct Replay {
    pub row: Row,
    pub events: Vec<LogEntry>,
    /// Each with the event that shows it.
    pub changes: Vec<(usize, Change)>,
    /// What cut it short.
    pub fault: Option<Error>,
}

impl Simulation {
    pub fn load(request: &Request, registry: &Registry) -> Result<Simulation, InputError> {
        Simulation::compile(Inputs::resolve(request, registry)?)
    }

    pub fn compile(inputs: Inputs) -> Result<Simulation, InputError> {
        let mut doubts = Warnings::new();
        let game = inputs.system.compile(&inputs, &mut doubts).map_err(|error| {
            let changes = inputs
                .set
                .keys()
                .map(|path| format!("--set {path}"))
                .chain([inputs.name.clone()])
                .take(inputs.set.len().max(1));
            let help = format!(
                "this value clashes with a change made by {}",
                changes.collect::<Vec<_>>().join(", or ")
            );
            if error.is_in_built_in() { error.or_help(help) } else { error }
        })?;
        Ok(Simulation::new((inputs, game, doubts)))
    }

    pub(super) fn new((inputs, game, doubts): (Inputs, Box<dyn Game>, Warnings)) -> Simulation {
        Simulation { game, inputs, doubts, band: Band::default(), can_play: true }
    }

    /// One whose stored results can be drawn, and no more.
    pub fn archived(inputs: Inputs, layout: Layout, scene: Scene) -> Simulation {
        let game = Box::new(Archived { layout, scene });
        Simulation { can_play: false, ..Simulation::new((inputs, game, Warnings::new())) }
    }

    pub fn can_play(&self) -> bool {
        self.can_play
    }

    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> Simulation {
        Simulation { band, ..self }
    }

    /// Plays a batch, and writes nothing.
    pub fn run(&self, batch: &Batch) -> Result<Summary, Error> {
        self.play(batch, &mut |_| Ok(()))?.into_summary()
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn doubts(&self) -> &[InputError] {
        &self.doubts
    }

    pub fn band(&self) -> Band {
        self.band
    }

    /// Plays a batch, and hands `sink` its rows in order.
    pub fn play(
        &self,
        batch: &Batch,
        sink: &mut dyn FnMut(&[Row]) -> Result<(), Error>,
    ) -> Result<Run<'_>, Error> {
        let (played, timing) = timed(batch, || runner::run(self.game(), batch, sink))?;
        Ok(self.conclude(batch, played, timing))
    }

    pub fn conclude(&self, batch: &Batch, played: Played, timing: Timing) -> Run<'_> {
        let (summary, verdict) = Summary::new(self, batch, &played, timing);
        let fault = played.fault.map(|fault| self.blame(batch.seed, batch.audit, fault));
        Run { simulation: self, whole: summary.playouts, summary, verdict, tally: played.tally, fault }
    }

    pub fn replay(&self, seed: u64, playout: u64, audit: bool) -> Replay {
        let (mut outcome, mut record) = (Outcome::new(self.game.layout()), Record::default());
        let played = runner::guarded(|| {
            self.game.replay(PlayoutKey::new(seed, playout), audit, &mut outcome, &mut record)
        });
        Replay {
            row: outcome.row,
            events: record.entries,
            changes: record.changes,
            fault: played.err().map(|cause| self.blame(seed, audit, Fault { playout, cause })),
        }
    }

    fn blame(&self, seed: u64, audit: bool, Fault { playout, cause }: Fault) -> Error {
        let replay = self.replay_command(seed, playout) + if audit { " --audit" } else { "" };
        Error::Fault { seed, playout, cause: printable(&cause), replay }
    }

    pub fn replay_command(&self, seed: u64, playout: u64) -> String {
        format!("{} --seed {seed} --playout {playout}", self.command("replay"))
    }

    /// The start of a shell command that loads these inputs again.
    pub fn command(&self, verb: &str) -> String {
        let inputs = &self.inputs;
        let mut words = vec!["sandtable".to_owned(), verb.to_owned(), inputs.name.clone()];
        words.extend(inputs.variants.iter().flat_map(|name| ["--variant".to_owned(), name.clone()]));
        words.extend(
            inputs.set.iter().flat_map(|(path, value)| ["--set".to_owned(), format!("{path}={value}")]),
        );
        let policies = inputs
            .header
            .sides
            .iter()
            .zip(&inputs.policies)
            .filter(|(_, (name, _))| name != Inputs::DEFAULT_POLICY);
        words
            .extend(policies.flat_map(|(side, (name, _))| ["--policy".to_owned(), format!("{side}={name}")]));
        words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// A word as a shell needs it.
pub fn quoted(word: &str) -> String {
    match word.chars().all(|c| c.is_alphanumeric() || "-_./=,:+".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", printable(word).replace('\'', r"'\''")),
    }
}

/// Checks a batch's size and plays it. Also gives what that cost.
pub(super) fn timed<T>(batch: &Batch, play: impl FnOnce() -> Result<T, Error>) -> Result<(T, Timing), Error> {
    check_size(batch)?;
    let (watch, played) = (Stopwatch::start()?, play()?);
    let [wall_seconds, cpu_seconds] = watch.seconds()?;
    Ok((played, Timing { wall_seconds, cpu_seconds, threads: batch.thread_count() }))
}

/// Times a batch.
pub struct Stopwatch(Instant, ProcessTime);

impl Stopwatch {
    pub fn start() -> std::io::Result<Stopwatch> {
        Ok(Stopwatch(Instant::now(), ProcessTime::try_now()?))
    }

    /// Of the wall, and of the whole process's CPU.
    pub fn seconds(&self) -> std::io::Result<[f64; 2]> {
        Ok([self.0.elapsed(), self.1.try_elapsed()?].map(|time| time.as_secs_f64()))
    }
}

pub fn check_size(batch: &Batch) -> Result<(), InputError> {
    match (1..=Batch::MOST_PLAYOUTS).contains(&batch.playouts) {
        true => Ok(()),
        false => Err(InputError::new(format!("a batch has from 1 to {} playouts", Batch::MOST_PLAYOUTS))),
    }
}

impl Run<'_> {
    /// Says that it is only one shard of `whole` playouts.
    pub fn mark_as(&mut self, shard: Shard, whole: u64) {
        let slice = shard.slice(whole);
        (self.summary.shard, self.whole) = (Some(shard), whole);
        let part = format!("this is shard {shard}, playouts {} to {}", slice.start, slice.end - 1);
        self.summary.warnings.push(part + "; `sandtable merge` gives the whole result");
    }

    /// The options that choose exactly its playouts.
    pub fn extent(&self) -> String {
        let shard = self.summary.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
        format!("--seed {} -n {}{shard}", self.summary.seed, self.whole)
    }

    pub fn into_summary(self) -> Result<Summary, Error> {
        self.fault.map_or(Ok(self.summary), Err)
    }
}
