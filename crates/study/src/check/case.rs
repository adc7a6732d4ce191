//! One case's run against its bands, and against its record in the baseline.

use super::baseline::{Record, watched_means};
use super::results::{CaseResult, Expectation, MeanChange, RateChange};
use super::suite::{Bound, Case, Figure};
use super::thresholds::{Sample, Thresholds, mean_tolerance};
use crate::runner::Stopped;
use crate::summary::WINNERS;
use crate::warning::Warning;
use crate::{Rate, Run};
use sandtable_core::stats::{self, Bounded, Bracket, Interval};
use sandtable_core::{Histogram, Layout, Side};
use sandtable_input::InputError;

/// The odds are pinned when one outcome has this share of the playouts.
const PINNED: f64 = 0.9;

/// The levels whose rates can move by themselves. A level that is all of its outcome is that outcome.
fn watched_levels(layout: &Layout) -> impl Iterator<Item = &str> {
    let levels_of = |winner| layout.levels.iter().filter(|level| level.winner == winner).count();
    layout.levels.iter().filter(move |level| levels_of(level.winner) > 1).map(|level| level.name.as_str())
}

/// How many tests a case makes. This also checks its bands against its scenario.
pub(super) fn count_tests(case: &Case, layout: &Layout) -> Result<usize, InputError> {
    // Where every game has a winner, one side's rate is the other's test too.
    let outcomes = if layout.levels.iter().all(|level| level.winner.is_some()) { 1 } else { WINNERS.len() };
    let means = 1;
    Ok(case.bounds(layout)?.len() + outcomes + watched_levels(layout).count() + means)
}

/// A case that has been played.
pub(super) struct PlayedCase<'a> {
    pub case: &'a Case,
    pub run: &'a Run<'a>,
    /// `None` when the baseline is being recorded.
    pub record: Option<&'a Record>,
    /// The record's playouts were all the same again.
    pub unchanged: bool,
    pub thresholds: Thresholds,
}

impl PlayedCase<'_> {
    /// `changes` says what differs from the record.
    pub fn result(&self, changes: Vec<String>) -> Result<CaseResult, InputError> {
        let odds = self.rates();
        let means = self.means();
        let bounds = self.case.bounds(self.run.simulation.layout())?;
        let expectations: Vec<Expectation> =
            bounds.into_iter().map(|bound| self.expectation(bound)).collect();
        let needed = |odds: &RateChange| {
            self.thresholds.playouts_needed(odds.old.unwrap_or(odds.new).rate, self.case.tolerance)
        };
        let playouts_needed = odds.iter().filter_map(needed).max();
        let drifted = odds.iter().any(|rate| rate.drifted) || means.iter().any(|mean| mean.drifted);
        Ok(CaseResult {
            name: self.case.name.clone(),
            passed: !drifted && !expectations.iter().any(|band| band.failed),
            unchanged: self.unchanged,
            tolerance: self.tolerance(),
            warnings: self.warnings(playouts_needed, &expectations),
            odds,
            means,
            expectations,
            changes,
            playouts_needed,
            summary: self.run.summary.clone(),
        })
    }

    /// The case's, and more for the luck of both fits where its players were fitted again.
    fn tolerance(&self) -> f64 {
        let fit = self.run.simulation.fit().filter(|_| self.record.is_some() && !self.unchanged);
        self.case.tolerance
            + fit.map_or(0.0, |fit| fit.gain_left(Side::First).high.hypot(fit.gain_left(Side::Second).high))
    }

    fn sample<T>(&self, figure: T) -> Sample<T> {
        Sample { figure, playouts: self.run.tally.playouts }
    }

    fn rates(&self) -> Vec<RateChange> {
        let summary = &self.run.summary;
        let outcomes =
            summary.outcomes.iter().map(|(id, &new)| self.rate(id, new, |record| record.outcomes.get(id)));
        let levels = watched_levels(self.run.simulation.layout())
            .map(|name| self.rate(name, summary.levels[name], |record| record.levels.get(name)));
        outcomes.chain(levels).collect()
    }

    fn rate(&self, subject: &str, new: Rate, count_in: impl Fn(&Record) -> Option<&u64>) -> RateChange {
        let old = self.record.map(|record| Sample {
            figure: count_in(record).copied().unwrap_or(0),
            playouts: record.playouts,
        });
        let has_drifted =
            |old| self.thresholds.rate_has_drifted(old, self.sample(new.count), self.tolerance());
        RateChange {
            subject: subject.to_owned(),
            old: old.map(|old| Rate::new(old.figure, old.playouts)),
            new,
            drifted: !self.unchanged && old.is_some_and(has_drifted),
        }
    }

    /// The record, if its odds are pinned. The rates then show no change that favours the likely outcome.
    fn pinned_record(&self) -> Option<&Record> {
        self.record.filter(|record| {
            record.outcomes.values().any(|&count| count as f64 >= PINNED * record.playouts as f64)
        })
    }

    fn means(&self) -> Vec<MeanChange> {
        let Some(record) = self.pinned_record() else { return Vec::new() };
        let change = |(subject, histogram): (String, &Histogram)| {
            let old = Sample { figure: *record.means.get(&subject)?, playouts: record.playouts };
            let new = Sample::within(histogram, old.figure.range);
            let tolerance = mean_tolerance(self.tolerance(), old.figure.sd.max(new.figure.sd))?;
            Some(MeanChange {
                subject,
                old: old.figure.mean,
                new: Sample::of(histogram).figure.mean,
                tolerance,
                drifted: !self.unchanged && self.thresholds.mean_has_drifted(old, new, tolerance),
            })
        };
        watched_means(self.run).into_iter().filter_map(change).collect()
    }

    /// Unfinished games never help a score into its band, so it must be there however they would have ended.
    fn expectation(&self, Bound { figure, least, most }: Bound) -> Expectation {
        let found = self.estimate(figure);
        let Interval { value, low, high } = found.interval();
        Expectation {
            subject: figure.name(self.run.simulation.layout()),
            is_rate: figure.is_rate(),
            least,
            most,
            value,
            low,
            high,
            failed: found.least.high < least || found.most.low > most,
        }
    }

    fn estimate(&self, figure: Figure) -> Bracket {
        let layout = self.run.simulation.layout();
        let tally = &self.run.tally;
        let rate = |count: u64| self.thresholds.rate(self.sample(count)).into();
        let mean = |histogram: &Histogram| self.thresholds.mean(Sample::of(histogram)).into();
        match figure {
            Figure::Outcome(winner) => rate(tally.wins(layout, winner)),
            Figure::Unfinished => rate(tally.unfinished(layout)),
            Figure::Level(at) => rate(tally.levels[at]),
            Figure::Objective(at) => rate(self.run.summary.objectives[at].count),
            Figure::Vp => mean(&tally.vp),
            Figure::StepsLost(side) => mean(&tally.steps_lost[side]),
            Figure::Metric(at) => mean(&tally.metrics[at]),
            Figure::Score => {
                let wins = tally.wins(layout, Some(Side::First));
                let unfinished = tally.unfinished(layout);
                let draws = tally.wins(layout, None) - unfinished;
                let least = self.score(wins, draws);
                Bracket {
                    central: Interval { value: self.run.summary.score.value, ..least },
                    least,
                    most: self.score(wins + unfinished, draws),
                }
            }
        }
    }

    /// It is a rate where the rules have no draw, and else a mean, counted in halves.
    fn score(&self, wins: u64, draws: u64) -> Interval {
        let layout = self.run.simulation.layout();
        let mut levels = layout.levels.iter().enumerate();
        if levels.all(|(at, level)| level.winner.is_some() || layout.unfinished == Some(at)) {
            return self.thresholds.rate(self.sample(wins));
        }
        let playouts = self.run.tally.playouts;
        let halves = i128::from(2 * wins + draws);
        let sd = stats::deviation(playouts, halves, i128::from(4 * wins + draws));
        let figure = Bounded { mean: halves as f64 / playouts as f64, sd, range: [0, 2] };
        self.thresholds.mean(self.sample(figure)).times(0.5)
    }

    fn warnings(&self, playouts_needed: Option<u64>, expectations: &[Expectation]) -> Vec<String> {
        let mut of_run = Warning::of_run(self.run.simulation, &self.run.tally, Stopped::Count, false);
        // How lopsided a scenario is, is for its bands to say.
        of_run.retain(|warning| !matches!(warning, Warning::AlmostNeverWins { .. }));
        let mut warnings: Vec<String> = of_run.iter().map(Warning::to_string).collect();
        let playouts = self.run.tally.playouts;
        let fewest = self.record.map_or(playouts, |record| record.playouts.min(playouts));
        if let Some(needed) = playouts_needed.filter(|&needed| needed > fewest) {
            let whose = if fewest < playouts { "the baseline's " } else { "" };
            warnings.push(format!(
                "{whose}{fewest} playouts are too few to see this tolerance; it needs {needed}, in the baseline too"
            ));
        }
        if self.pinned_record().is_some_and(|record| record.means.is_empty()) {
            warnings.push(
                "the odds are pinned, and drift in VP and losses is not tested until `--update` records them"
                    .to_owned(),
            );
        }
        let unsure = expectations
            .iter()
            .filter(|band| !band.failed && !(band.least..=band.most).contains(&band.value));
        warnings.extend(unsure.map(|band| {
            format!("`{}` is outside its band, but by no more than chance explains", band.subject)
        }));
        warnings
    }
}
