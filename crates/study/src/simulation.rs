//! A loaded scenario with its policies, and the two things to do with it: a run and a replay.

use super::{Band, Error, Shard, Summary, Timing, Verdict, quoted};
use crate::fit::{Fit, Population, Stock};
use crate::runner::{self, Batch, Fault, Played};
use crate::why::Forecast;
use cpu_time::ProcessTime;
use sandtable_core::record::Change;
use sandtable_core::{Description, Diagnostics, Layout, LogEntry, PlayoutKey, Record, Row, Side, Tally};
use sandtable_input::{AnyBoard, Effort, InputError, Inputs, Node, Registry, Request, Setup, printable};
use std::sync::Arc;
use std::time::Instant;

/// A checked scenario with a policy for each side, ready to play.
#[derive(Clone)]
pub struct Simulation {
    inputs: Inputs,
    source: Source,
    warnings: Vec<InputError>,
    band: Band,
    /// What its `fitted` sides are played by, unless they are played by what a baseline recorded.
    fit: Option<Arc<Fit>>,
}

/// What a simulation has of its scenario.
#[derive(Clone)]
enum Source {
    Compiled(Setup),
    /// What a run folder of another build says: enough to draw its results, though not to play.
    Stored(Arc<Description>),
}

/// A finished batch, with all that its report needs.
pub struct Run<'a> {
    /// What was played.
    pub simulation: &'a Simulation,
    /// Its estimates.
    pub summary: Summary,
    /// Whether it is balanced.
    pub verdict: Verdict,
    /// Its exact totals.
    pub tally: Tally,
    /// The chances through its first games, if they are enough.
    pub forecast: Option<Forecast>,
    /// What cut it short, if a playout failed.
    pub fault: Option<Error>,
    /// The playouts of all shards together, or its own if it is no shard.
    pub whole: u64,
}

/// One playout, event by event.
pub struct Replay {
    /// The seed of its run.
    pub seed: u64,
    /// Its number in that run, from 0.
    pub playout: u64,
    /// What it came to.
    pub row: Row,
    /// By side: the member of its mix that played, if its policy is a mix.
    pub players: [Option<String>; 2],
    /// Its log.
    pub events: Vec<LogEntry>,
    /// How the counters and markers change, each with the event that shows it.
    pub changes: Vec<(usize, Change)>,
    /// What cut it short.
    pub fault: Option<Error>,
}

impl Simulation {
    /// Reads and checks the files that a request names. If a side is `fitted`, a [`Fitter`](crate::fit::Fitter) must
    /// seat it before it can play.
    pub fn load(request: &Request, registry: &Registry) -> Result<Simulation, InputError> {
        Simulation::compile(Inputs::resolve(request, registry)?)
    }

    /// Checks the inputs, and works out all that no playout changes.
    pub fn compile(inputs: Inputs) -> Result<Simulation, InputError> {
        let mut found = Diagnostics::default();
        let setup = Setup::compile(&inputs, &mut found);
        let setup = found.first_fault(setup).map_err(|error| blame_changes(error, &inputs))?;
        Ok(Simulation::new((inputs, setup, found.warnings().to_vec())))
    }

    pub(super) fn new((inputs, setup, warnings): (Inputs, Setup, Vec<InputError>)) -> Simulation {
        Simulation { inputs, source: Source::Compiled(setup), warnings, band: Band::default(), fit: None }
    }

    /// One whose stored results can be drawn, and no more.
    pub fn stored(inputs: Inputs, description: Description, warnings: Vec<InputError>) -> Simulation {
        let source = Source::Stored(description.into());
        Simulation { inputs, source, warnings, band: Band::default(), fit: None }
    }

    /// The same board and opponent, with a side's policy file replaced. The scenario is not compiled again,
    /// and the warnings stay those of the first policy.
    pub fn with_policy(&self, side: Side, policy: Node) -> Result<Simulation, InputError> {
        let mut found = Diagnostics::default();
        let setup =
            self.compiled()?.with_player(side, &policy, self.inputs.plug_ins[side].as_ref(), &mut found);
        let source = Source::Compiled(found.first_fault(setup)?);
        let mut inputs = self.inputs.clone();
        inputs.policies[side].1 = policy;
        inputs.awaits_fit[side] = false;
        Ok(Simulation { inputs, source, warnings: self.warnings.clone(), band: self.band, fit: None })
    }

    /// The same board, with each side that awaits its fit played by the mix of a population.
    pub(crate) fn with_populations(
        &self,
        stock: &Stock,
        sides: &[Population; 2],
    ) -> Result<Simulation, InputError> {
        let mut seated = self.clone();
        for side in Side::BOTH.into_iter().filter(|&side| self.inputs.awaits_fit[side]) {
            seated = seated.with_policy(side, stock.space(self, side)?.mix_file(&sides[side])?)?;
        }
        Ok(seated)
    }

    /// Says which fit its `fitted` sides are from.
    pub(crate) fn with_fit(self, fit: Option<Arc<Fit>>) -> Simulation {
        Simulation { fit, ..self }
    }

    pub(crate) fn fit(&self) -> Option<&Arc<Fit>> {
        self.fit.as_ref()
    }

    /// By side: it is played by its fit.
    pub(crate) fn fitted_sides(&self) -> [bool; 2] {
        self.inputs.policies.each_ref().map(|(name, _)| self.fit.is_some() && name == Inputs::FITTED_POLICY)
    }

    /// Whether it is more than the stored results of another build.
    pub fn can_play(&self) -> bool {
        self.compiled().is_ok()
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

    /// The values of its scenario and policies.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Its board and players.
    pub fn setup(&self) -> Result<&Setup, InputError> {
        match self.inputs.awaits_fit {
            [false, false] => self.compiled(),
            _ => Err(InputError::new("its players have yet to be fitted")),
        }
    }

    /// What was worked out from its scenario.
    pub fn board(&self) -> Result<&dyn AnyBoard, InputError> {
        Ok(self.compiled()?.board())
    }

    /// As [`Simulation::setup`], with `best` for any side that awaits its fit.
    pub(crate) fn compiled(&self) -> Result<&Setup, InputError> {
        match &self.source {
            Source::Compiled(setup) => Ok(setup),
            Source::Stored(_) => {
                Err(InputError::new("only the build that wrote the folder can play its playouts"))
            }
        }
    }

    /// The scenario in neutral terms.
    pub fn description(&self) -> &Description {
        match &self.source {
            Source::Compiled(setup) => setup.description(),
            Source::Stored(description) => description,
        }
    }

    /// What its playouts report.
    pub fn layout(&self) -> &Layout {
        &self.description().layout
    }

    /// What is legal in its inputs but probably not meant.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    /// The scores that count as balanced.
    pub fn band(&self) -> Band {
        self.band
    }

    /// Plays a batch, and hands `sink` its rows in order.
    pub fn play(
        &self,
        batch: &Batch,
        sink: &mut dyn FnMut(&[Row]) -> Result<(), Error>,
    ) -> Result<Run<'_>, Error> {
        let (played, timing) = timed(batch, || runner::run(self.setup()?, batch, sink))?;
        Ok(self.conclude(batch, played, timing))
    }

    /// The run that some playouts come to.
    pub fn conclude(&self, batch: &Batch, played: Played, timing: Timing) -> Run<'_> {
        let forecast = Forecast::new(self.layout(), &played.tally.courses);
        let (summary, verdict) = Summary::new(self, batch, &played, forecast.as_ref(), timing);
        let fault = played.fault.map(|fault| self.blame(batch.seed, batch.audit, fault));
        Run {
            simulation: self,
            whole: summary.playouts,
            summary,
            verdict,
            tally: played.tally,
            forecast,
            fault,
        }
    }

    /// Plays one playout, and keeps its log. With `audit`, every event is checked.
    pub fn replay(&self, seed: u64, playout: u64, audit: bool) -> Replay {
        let mut record = Record::default();
        let mut row = Row::default();
        let played = runner::guarded(|| {
            let mut game = self.setup().map_err(|error| error.cause())?.game(PlayoutKey::new(seed, playout));
            game.record(&mut record);
            if audit {
                game.audit();
            }
            let verdict = game.play_out();
            row.clone_from(&game.outcome().row);
            verdict
        });
        Replay {
            seed,
            playout,
            row,
            players: Side::BOTH
                .map(|side| Some(self.setup().ok()?.drawn(side, PlayoutKey::new(seed, playout))?.to_owned())),
            events: record.entries,
            changes: record.changes,
            fault: played.err().map(|cause| self.blame(seed, audit, Fault { playout, cause })),
        }
    }

    pub(crate) fn blame(&self, seed: u64, audit: bool, Fault { playout, cause }: Fault) -> Error {
        let replay = self.replay_command(seed, playout) + if audit { " --audit" } else { "" };
        Error::Fault { seed, playout, cause: printable(&cause), replay }
    }

    /// The shell command that shows one playout.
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
        words.extend(inputs.position.iter().flat_map(|position| position.origin.options()));
        let is_fitted = |name: &str| name == Inputs::FITTED_POLICY;
        let has_fit = inputs.policies.iter().any(|(name, _)| is_fitted(name));
        let effort = if has_fit { inputs.effort } else { Effort::None };
        let default = if has_fit { Inputs::FITTED_POLICY } else { Inputs::BEST_POLICY };
        let policies = inputs.header.sides.iter().zip(&inputs.policies);
        let asked: Vec<String> = policies
            .filter(|(_, (name, _))| name != default)
            .map(|(side, (name, _))| format!("{side}={name}"))
            .collect();
        if effort != Effort::Normal && asked.len() < 2 {
            words.extend(["--fit", effort.word()].map(str::to_owned));
        }
        words.extend(asked.into_iter().flat_map(|policy| ["--policy".to_owned(), policy]));
        words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// A built-in file is sound by itself, so a fault in one comes of what was changed.
fn blame_changes(error: InputError, inputs: &Inputs) -> InputError {
    if !error.is_in_built_in() {
        return error;
    }
    let set: Vec<String> = inputs.set.keys().map(|path| format!("--set {path}")).collect();
    let changes = if set.is_empty() { inputs.name.clone() } else { set.join(", or ") };
    error.or_help(format!("this value clashes with a change made by {changes}"))
}

/// Checks a batch's size and plays it. Also gives what that cost.
pub(super) fn timed<T>(batch: &Batch, play: impl FnOnce() -> Result<T, Error>) -> Result<(T, Timing), Error> {
    check_size(batch)?;
    let watch = Stopwatch::start()?;
    let played = play()?;
    let [wall_seconds, cpu_seconds] = watch.seconds()?;
    Ok((played, Timing { wall_seconds, cpu_seconds, threads: batch.thread_count() }))
}

/// Times a batch.
pub struct Stopwatch(Instant, ProcessTime);

impl Stopwatch {
    /// Starts now.
    pub fn start() -> std::io::Result<Stopwatch> {
        Ok(Stopwatch(Instant::now(), ProcessTime::try_now()?))
    }

    /// Of the wall, and of the whole process's CPU.
    pub fn seconds(&self) -> std::io::Result<[f64; 2]> {
        Ok([self.0.elapsed(), self.1.try_elapsed()?].map(|time| time.as_secs_f64()))
    }
}

/// Refuses a batch with no playouts, or with too many.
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
        self.summary.shard = Some(shard);
        self.whole = whole;
        let part = format!("this is shard {shard}, playouts {} to {}", slice.start, slice.end - 1);
        self.summary.warnings.push(part + "; `sandtable merge` gives the whole result");
    }

    /// The options that choose exactly its playouts.
    pub fn extent(&self) -> String {
        let shard = self.summary.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
        format!("--seed {} -n {}{shard}", self.summary.seed, self.whole)
    }

    /// The summary, or the fault that cut the run short.
    pub fn into_summary(self) -> Result<Summary, Error> {
        self.fault.map_or(Ok(self.summary), Err)
    }
}
