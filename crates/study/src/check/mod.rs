//! Guards the odds: each case of a suite against its bands, and against its recorded baseline.

mod baseline;
mod case;
mod inputs;
mod results;
mod suite;
#[cfg(test)]
mod tests;
mod thresholds;

pub use results::{CaseResult, CheckReport, Expectation, MeanChange, RateChange};
pub use suite::schema as suite_schema;

use crate::experiment::Progress;
use crate::fit::{Fitter, Stock};
use crate::runner::{Batch, Stopped};
use crate::{Error, Run, Simulation, files, quoted};
use baseline::{Baseline, Record, Unread};
use case::PlayedCase;
use inputs::was_and_is;
use sandtable_input::{Effort, InputError, Place, Registry, Request, fold};
use std::path::{Path, PathBuf};
use suite::Case;
use thresholds::Thresholds;

/// The most playouts that a case is given for its tolerance, where it names no number.
const MOST_FOR_TOLERANCE: u64 = 1_000_000;
/// The changes that are listed for a case.
const MOST_CHANGES: usize = 12;

/// What a check does. By default it tests the suite against its baseline, and writes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Record the baseline beside the suite. The bands are still tested.
    pub update: bool,
    /// The effort that is spent on fitting, for a case that names none. `None` is the usual one.
    pub fit: Option<Effort>,
}

impl CheckOptions {
    /// Records the baseline, or tests against it.
    #[must_use]
    pub fn with_update(mut self, update: bool) -> CheckOptions {
        self.update = update;
        self
    }

    /// Spends this effort wherever it fits players.
    #[must_use]
    pub fn with_fit(mut self, effort: Effort) -> CheckOptions {
        self.fit = Some(effort);
        self
    }
}

/// A suite whose every case has been checked. The cases are loaded again one at a time, to keep memory flat.
pub struct CheckPlan<'a> {
    registry: &'a Registry,
    suite: PathBuf,
    /// Each with its playouts.
    cases: Vec<(Case, u64)>,
    /// `None` when it is being recorded.
    baseline: Option<Baseline>,
    thresholds: Thresholds,
    input_files: Vec<PathBuf>,
}

/// Reads a suite and its baseline, and checks every case.
pub fn plan<'a>(
    registry: &'a Registry,
    suite: &Path,
    options: &CheckOptions,
) -> Result<CheckPlan<'a>, Error> {
    let cases = suite::read(suite, options.fit, &|name| registry.has(name))?;
    let mut tests = 0;
    let mut own_playouts = Vec::new();
    let mut input_files = vec![suite.to_owned(), Baseline::path(suite)];
    for case in &cases {
        let simulation = load(case, None, registry)?;
        tests += case::count_tests(case, simulation.layout())?;
        own_playouts.push(simulation.inputs().header.playouts);
        input_files.extend_from_slice(&simulation.inputs().files);
    }
    let thresholds = Thresholds::new(tests);
    let baseline = read_baseline(suite, &cases, options)?;
    if options.update {
        files::check_writable(&Baseline::path(suite))?;
    }
    let sized = |(case, own): (Case, u64)| {
        // Even odds need the most. With no fewer than the record has, its playouts can be seen to be the same.
        let needed = thresholds.playouts_needed(0.5, case.tolerance).unwrap_or(0);
        let recorded =
            baseline.as_ref().and_then(|baseline| baseline.case(&case.name)).map_or(0, |old| old.playouts);
        let playouts = case
            .playouts
            .unwrap_or(own.max(needed.min(MOST_FOR_TOLERANCE).next_multiple_of(1000)).max(recorded));
        (case, playouts)
    };
    let cases = cases.into_iter().zip(own_playouts).map(sized).collect();
    Ok(CheckPlan { registry, suite: suite.to_owned(), cases, baseline, thresholds, input_files })
}

/// With an `effort`, it is that and not the case's own.
fn load(case: &Case, effort: Option<Effort>, registry: &Registry) -> Result<Simulation, InputError> {
    Simulation::load(&effort.into_iter().fold(case.request.clone(), Request::fit), registry)
        .map_err(|error| error.within(&format!("{} `{}`", case.place.as_str(), case.name)))
}

/// The baseline to test against, which must have every case. There is none while it is being recorded.
fn read_baseline(
    suite: &Path,
    cases: &[Case],
    options: &CheckOptions,
) -> Result<Option<Baseline>, InputError> {
    let path = Baseline::path(suite);
    let mend = format!("record it with `sandtable check {} --update`", quoted(&suite.to_string_lossy()));
    match Baseline::read(&path) {
        Err(Unread::Unreadable(error)) => Err(error),
        _ if options.update => Ok(None),
        Err(Unread::Mendable(error)) => Err(error.help(mend)),
        Ok(baseline) => match cases.iter().find(|case| baseline.case(&case.name).is_none()) {
            Some(case) => {
                let cause = format!("there is no baseline for the case `{}`", case.name);
                Err(Place::new(path.display().to_string()).error(cause).help(mend))
            }
            None => Ok(Some(baseline)),
        },
    }
}

impl CheckPlan<'_> {
    /// Those of all its cases together.
    pub fn playouts(&self) -> u64 {
        self.cases.iter().map(|(_, playouts)| playouts).sum()
    }

    /// The suite, its baseline, and every file on disk that a case was read from.
    pub fn input_files(&self) -> Vec<PathBuf> {
        self.input_files.clone()
    }

    /// `<stem>.baseline.json`, beside the suite.
    pub fn baseline_path(&self) -> PathBuf {
        Baseline::path(&self.suite)
    }

    /// Plays every case, and records the baseline if that was asked for. The suite gives the playouts and
    /// the seeds, so `batch` gives only the threads, the audit and the interruption.
    pub fn play(&self, batch: &Batch, progress: Progress) -> Result<CheckReport, Error> {
        let mut report = CheckReport {
            format: 1,
            suite: self.suite.display().to_string(),
            passed: false,
            updated: false,
            cases: Vec::new(),
            warnings: self.stale_cases(),
            interrupted_in: None,
        };
        let mut recorded = Baseline::default();
        for (case, playouts) in &self.cases {
            let batch = Batch {
                playouts: *playouts,
                seed: case.seed,
                precision: None,
                max_time: None,
                ..batch.clone()
            };
            let Some((result, record)) = self.play_case(case, &batch, progress)? else {
                return Ok(CheckReport { interrupted_in: Some(case.name.clone()), ..report });
            };
            report.cases.push(result);
            recorded.cases.insert(case.name.clone(), record);
        }
        if self.baseline.is_none() {
            files::write_whole(&self.baseline_path(), recorded.to_text().as_bytes())?;
            report.updated = true;
        }
        report.passed = report.cases.iter().all(|case| case.passed);
        Ok(report)
    }

    /// A case with the players of its record, so that only the edit is measured. A record that has none was
    /// played by `best`. Without a record, or where the case asks, they are fitted.
    fn seat(&self, case: &Case, record: Option<&Record>, batch: &Batch) -> Result<Simulation, Error> {
        let at = |effort| load(case, Some(effort), self.registry);
        match record.filter(|_| !case.refit).map(|record| &record.players) {
            None => Fitter::new(self.registry, batch).seat(&load(case, None, self.registry)?),
            Some(None) => Ok(at(Effort::None)?),
            Some(Some(players)) => {
                let simulation = at(Effort::Normal)?;
                let stock = Stock::new(simulation.inputs().system.name, self.registry)?;
                let unfit = |error: InputError| {
                    let whose = format!("the players that the baseline has for `{}`", case.name);
                    error.within(&whose).help("record them again with `--update`")
                };
                Ok(simulation.with_populations(&stock, players).map_err(unfit)?)
            }
        }
    }

    /// `None` if it is interrupted.
    fn play_case(
        &self,
        case: &Case,
        batch: &Batch,
        progress: Progress,
    ) -> Result<Option<(CaseResult, Record)>, Error> {
        let record = self.baseline.as_ref().and_then(|baseline| baseline.case(&case.name));
        let simulation = self.seat(case, record, batch)?;
        // A case that names no number may play more than it did. Its first playouts are then what is compared.
        let compared =
            record.filter(|_| case.playouts.is_none()).map_or(batch.playouts, |record| record.playouts);
        let mut numbers = 0..compared;
        let mut fingerprint = 0u64;
        let mut run = simulation.play(batch, &mut |rows| {
            progress(rows.len() as u64);
            let hashes = rows.iter().zip(&mut numbers).map(|(row, playout)| row.hash(playout));
            fingerprint = hashes.fold(fingerprint, u64::wrapping_add);
            Ok(())
        })?;
        if let Some(fault) = run.fault.take() {
            return Err(fault);
        } else if run.summary.stopped == Stopped::Interrupt {
            return Ok(None);
        }
        let unchanged = record.is_some_and(|record| record.fingerprint == format!("{fingerprint:016x}"));
        let changes = record.map(|record| self.changes(record, &run, compared, unchanged));
        let played = PlayedCase { case, run: &run, record, unchanged, thresholds: self.thresholds };
        Ok(Some((played.result(changes.unwrap_or_default())?, Record::new(&run, self.registry))))
    }

    /// What is not now as it was for a record, in words. `playouts` are those that were compared with it.
    fn changes(&self, record: &Record, run: &Run, playouts: u64, unchanged: bool) -> Vec<String> {
        let summary = &run.summary;
        let change = |name, old: &dyn ToString, new: &dyn ToString| {
            was_and_is(name, Some(&old.to_string()), Some(&new.to_string()))
        };
        let settings = [
            change("sandtable's version", &record.version, &summary.version),
            change("seed", &record.seed, &summary.seed),
            change("playouts", &record.playouts, &playouts),
        ];
        let mut changes: Vec<String> = settings.into_iter().flatten().collect();
        changes.extend(record.inputs.changes(run.simulation.inputs(), self.registry));
        if changes.len() > MOST_CHANGES {
            let more = changes.drain(MOST_CHANGES - 1..).count();
            changes.push(format!("{more} more values differ"));
        } else if changes.is_empty() && !unchanged {
            changes.push(
                "no value and no version differs, so the order of the inputs or the program itself does"
                    .to_owned(),
            );
        }
        changes
    }

    fn stale_cases(&self) -> Vec<String> {
        let recorded = self.baseline.iter().flat_map(|baseline| baseline.cases.keys());
        let stale = recorded.filter(|name| self.cases.iter().all(|(case, _)| fold(&case.name) != fold(name)));
        stale.map(|name| format!("the baseline has a case `{name}` that the suite lacks")).collect()
    }
}
