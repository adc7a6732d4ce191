//! Guards the odds: each case of a suite against its bands, and against its recorded baseline.

mod baseline;
pub(super) mod drift;
mod suite;

pub use baseline::Baseline;
pub use suite::{Case, read as read_suite, schema as suite_schema};

use super::{Rate, Run, Summary};
use baseline::Record;
pub use drift::Judge;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Layout, Side};
use sandtable_input::InputError;
use serde::Serialize;
use suite::Subject;

/// One rate then and now, as fractions.
#[derive(Debug, Serialize)]
pub struct Odds {
    /// An outcome's id, or a level's name.
    pub subject: String,
    /// `None` when the baseline is being recorded.
    pub old: Option<Rate>,
    pub new: Rate,
    pub drifted: bool,
}

/// One band of `expect`. Rates are fractions.
#[derive(Debug, Serialize)]
pub struct Expectation {
    pub subject: String,
    pub is_rate: bool,
    pub least: f64,
    pub most: f64,
    /// With the interval that was tested, which is widened for the size of the suite.
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub failed: bool,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub name: String,
    pub passed: bool,
    /// Every playout was as in the baseline, so drift was not tested.
    pub unchanged: bool,
    /// As a fraction.
    pub tolerance: f64,
    pub odds: Vec<Odds>,
    pub expectations: Vec<Expectation>,
    /// What differs from the baseline in the inputs or the version.
    pub changes: Vec<String>,
    /// The playouts that would see a shift of twice the tolerance nine times in ten.
    pub playouts_needed: Option<u64>,
    pub warnings: Vec<String>,
    pub summary: Summary,
}

/// It serialises as what `check --json` prints.
#[derive(Debug, Serialize)]
pub struct Report {
    format: u32,
    pub suite: String,
    pub passed: bool,
    pub updated: bool,
    pub cases: Vec<Verdict>,
    pub warnings: Vec<String>,
}

impl Report {
    pub fn new(suite: String, updated: bool, cases: Vec<Verdict>, warnings: Vec<String>) -> Report {
        Report { format: 1, suite, passed: cases.iter().all(|case| case.passed), updated, cases, warnings }
    }
}

/// The outcomes and levels whose rates can move by themselves. A level that is all of its outcome is that outcome.
fn watched(layout: &Layout) -> Vec<Subject> {
    let levels_of = |winner| layout.levels.iter().filter(|level| level.winner == winner).count();
    let outcomes = [Some(Side::First), Some(Side::Second), None].map(Subject::Outcome);
    let levels = (0..layout.levels.len()).filter(|&at| levels_of(layout.levels[at].winner) > 1);
    outcomes.into_iter().chain(levels.map(Subject::Level)).collect()
}

fn name(layout: &Layout, subject: Subject) -> String {
    match subject {
        Subject::Outcome(winner) => layout.winner_id(winner).to_owned(),
        Subject::Score => "score".to_owned(),
        Subject::Level(at) => layout.levels[at].name.clone(),
        Subject::Objective(at) => format!("objective_{}", layout.objectives[at].id),
        Subject::Vp => "vp".to_owned(),
        Subject::StepsLost(side) => format!("steps_lost_{}", layout.sides[side].id),
        Subject::Metric(at) => layout.metrics[at].id.clone(),
    }
}

fn estimate(run: &Run, subject: Subject, judge: Judge) -> Interval {
    let layout = run.simulation.layout();
    let summary = &run.summary;
    let tally = &run.tally;
    match subject {
        Subject::Outcome(winner) => judge.rate((tally.wins(layout, winner), tally.playouts)),
        Subject::Score => stats::score_at(
            judge.z,
            tally.wins(layout, Some(Side::First)),
            tally.wins(layout, None),
            tally.playouts,
        ),
        Subject::Level(at) => judge.rate((tally.levels[at], tally.playouts)),
        Subject::Objective(at) => judge.rate((summary.objectives[at].count, tally.playouts)),
        Subject::Vp => summary.vp.interval().at(judge.z),
        Subject::StepsLost(side) => summary.steps_lost[side as usize].interval().at(judge.z),
        Subject::Metric(at) => summary.metrics[at].interval().at(judge.z),
    }
}

fn odds(run: &Run, subject: Subject, record: Option<&Record>) -> Odds {
    let name = name(run.simulation.layout(), subject);
    let is_level = matches!(subject, Subject::Level(_));
    let old = record.map(|record| {
        let count = if is_level { &record.levels } else { &record.outcomes }.get(&name);
        Rate::new(count.copied().unwrap_or(0), record.playouts)
    });
    Odds {
        old,
        new: if is_level { &run.summary.levels } else { &run.summary.outcomes }[&name],
        subject: name,
        drifted: false,
    }
}

impl Case {
    /// How many tests it makes. This also checks its bands against its scenario.
    pub fn tests(&self, layout: &Layout) -> Result<usize, InputError> {
        Ok(self.bands(layout)?.len() + watched(layout).len())
    }

    /// Without a `baseline`, the bands alone are tested.
    pub fn judge(&self, run: &Run, baseline: Option<&Baseline>, judge: Judge) -> Result<Verdict, InputError> {
        let layout = run.simulation.layout();
        let playouts = run.tally.playouts;
        let record = baseline.and_then(|baseline| baseline.case(&self.name));
        let unchanged = record.is_some_and(|record| record.fingerprint == run.summary.fingerprint);
        let mut odds: Vec<Odds> =
            watched(layout).into_iter().map(|subject| odds(run, subject, record)).collect();
        for (odds, record) in odds.iter_mut().filter(|_| !unchanged).zip(record.into_iter().cycle()) {
            let old = odds.old.map_or(0, |old| old.count);
            odds.drifted =
                judge.has_drifted((old, record.playouts), (odds.new.count, playouts), self.tolerance);
        }
        let expectation = |(subject, [least, most]): (Subject, [f64; 2])| {
            let found @ Interval { value, low, high } = estimate(run, subject, judge);
            let failed = Judge::is_outside(found, [least, most]);
            Expectation {
                subject: name(layout, subject),
                is_rate: subject.is_rate(),
                least,
                most,
                value,
                low,
                high,
                failed,
            }
        };
        let expectations: Vec<Expectation> = self.bands(layout)?.into_iter().map(expectation).collect();
        let needs =
            odds.iter().map(|odds| judge.playouts_needed(odds.old.unwrap_or(odds.new).rate, self.tolerance));
        let playouts_needed = needs.max().flatten();
        let mut warnings = run.summary.warnings.clone();
        // How lopsided a scenario is, is for its bands to say.
        warnings.retain(|warning| !warning.contains("almost never wins"));
        let least = record.map_or(playouts, |record| record.playouts.min(playouts));
        if let Some(needed) = playouts_needed.filter(|&needed| needed > least) {
            let whose = if least < playouts { "the baseline's " } else { "" };
            warnings.push(format!("{whose}{least} playouts are too few to see this tolerance; it needs {needed}, in the baseline too"));
        }
        let unsure = expectations
            .iter()
            .filter(|band| !band.failed && !(band.least..=band.most).contains(&band.value));
        warnings.extend(unsure.map(|band| {
            format!("`{}` is outside its band, but by no more than chance explains", band.subject)
        }));
        Ok(Verdict {
            name: self.name.clone(),
            passed: !odds.iter().any(|odds| odds.drifted) && !expectations.iter().any(|band| band.failed),
            unchanged,
            tolerance: self.tolerance,
            odds,
            expectations,
            changes: baseline
                .zip(record)
                .map(|(baseline, record)| baseline.changes(record, run))
                .unwrap_or_default(),
            playouts_needed,
            warnings,
            summary: run.summary.clone(),
        })
    }
}
