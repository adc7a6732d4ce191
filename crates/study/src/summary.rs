//! A tally as estimates with 95% intervals: what `summary.json` holds.

use super::warning::Warning;
use super::{Band, Handicap, Shard, Simulation, Verdict};
use crate::fit::Players;
use crate::runner::{Batch, Played, Stopped};
use crate::trial::Extent;
use crate::why::{self, Forecast, Suspense};
use indexmap::IndexMap;
use sandtable_core::stats::{self, Bracket, Interval};
use sandtable_core::{Histogram, Side};
use sandtable_input::{Inputs, Node, PositionOrigin, Source};
use serde::Serialize;

/// Keys of a scenario that are no figure of the game, and so never an estimate.
pub(crate) const LABELS: [&str; 7] =
    ["system", "title", "playouts", "edition", "id", "kind", Inputs::CHARTS_GIVEN];

/// The ways in which a game can end, in the order of [`Summary::outcomes`].
pub(crate) const WINNERS: [Option<Side>; 3] = [Some(Side::First), Some(Side::Second), None];

/// How often something happened, with Wilson's interval. All but `count` are fractions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// The playouts in which it happened.
    pub count: u64,
    /// Their share of all playouts.
    pub rate: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

impl Rate {
    /// Of a count among so many playouts.
    pub fn new(count: u64, playouts: u64) -> Rate {
        let Interval { value, low, high } = stats::wilson(count, playouts);
        Rate { count, rate: value, low, high }
    }

    /// The rate with its bounds.
    pub fn interval(&self) -> Interval {
        Interval { value: self.rate, low: self.low, high: self.high }
    }
}

/// A whole number over the playouts: its mean with a t interval, and its spread.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// The mean.
    pub mean: f64,
    /// The low end of its interval, which is cut to the values that are possible.
    pub low: f64,
    /// The high end of its interval.
    pub high: f64,
    /// The sample standard deviation.
    pub sd: f64,
    /// The least value seen.
    pub min: i32,
    /// The 5th percentile.
    pub p05: i32,
    /// The median.
    pub p50: i32,
    /// The 95th percentile.
    pub p95: i32,
    /// The greatest value seen.
    pub max: i32,
}

impl Mean {
    /// Of the values in a histogram.
    pub fn new(histogram: &Histogram) -> Mean {
        let count = histogram.total();
        let (sum, squares) = histogram.sums();
        let Interval { value, low, high } =
            stats::bounded_mean(count, sum, squares, histogram.least.into(), histogram.most().into());
        let [min, p05, p50, p95, max] = [0, 5, 50, 95, 100].map(|percent| histogram.percentile(percent));
        Mean { mean: value, low, high, sd: stats::deviation(count, sum, squares), min, p05, p50, p95, max }
    }

    /// The mean with its bounds.
    pub fn interval(&self) -> Interval {
        Interval { value: self.mean, low: self.low, high: self.high }
    }
}

/// The first side's wins plus half the draws, as a fraction of the playouts.
///
/// An unfinished game counts as a draw in the value, and the interval allows for its having gone either way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The score.
    pub value: f64,
    /// The low end of its interval.
    pub low: f64,
    /// The high end of its interval.
    pub high: f64,
}

impl Score {
    pub(crate) fn new(Interval { value, low, high }: Interval) -> Score {
        Score { value, low, high }
    }

    /// The score with its bounds.
    pub fn interval(&self) -> Interval {
        Interval { value: self.value, low: self.low, high: self.high }
    }
}

/// Where the first side's score may lie, for each error that more playouts would not remove.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranges {
    /// The score's interval, widened by what each fitted side could still gain. The verdict rests on it.
    pub players: Extent,
    /// The middle 95% of the scores with all the estimates drawn at once. `None` unless both sides are fitted
    /// and some value has a range.
    pub estimates: Option<Extent>,
}

/// What a run cost. It is all that differs between equal runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// From the first playout to the last.
    pub wall_seconds: f64,
    /// The whole process's CPU time over that span.
    pub cpu_seconds: f64,
    /// The threads that played.
    pub threads: usize,
}

impl Timing {
    /// From its three figures, in their order.
    pub fn new(wall_seconds: f64, cpu_seconds: f64, threads: usize) -> Timing {
        Timing { wall_seconds, cpu_seconds, threads }
    }
}

/// The result of a run. It serialises as `summary.json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this layout.
    pub format: u32,
    /// The version of sandtable.
    pub version: String,
    /// The built-in name or the path.
    pub scenario: String,
    /// In hex: a hash of every value of the scenario and both policies.
    pub input_hash: String,
    /// The variants applied.
    pub variants: Vec<String>,
    /// The values replaced, by path.
    pub set: IndexMap<String, String>,
    /// Where the position came from, if the playouts start from one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<PositionOrigin>,
    /// By side.
    pub policies: IndexMap<String, String>,
    /// The seed.
    pub seed: u64,
    /// Which slice of a larger run this is, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Playouts from 0 up to this were played. A shard counts from its own first.
    pub playouts: u64,
    /// Why there were no more.
    pub stopped: Stopped,
    /// In hex: a hash of every playout's row. Equal runs have equal fingerprints.
    pub fingerprint: String,
    /// By side, and `draw` for every game that had no winner.
    pub outcomes: IndexMap<String, Rate>,
    /// The games that a cap cut off before the rules ended them. They are among the `draw`s.
    pub unfinished: Rate,
    /// By the name of the victory level.
    pub levels: IndexMap<String, Rate>,
    /// The first side's, with the luck of the dice.
    pub score: Score,
    /// By objective: held by the first side at the end.
    pub objectives: IndexMap<String, Rate>,
    /// By special rule: took effect at least once.
    pub rules: IndexMap<String, Rate>,
    /// The first side's victory points.
    pub vp: Mean,
    /// By side.
    pub steps_lost: IndexMap<String, Mean>,
    /// The scenario's other counts.
    pub metrics: IndexMap<String, Mean>,
    /// By side: illegal orders over the whole run.
    pub refused_orders: IndexMap<String, u64>,
    /// `None` unless a side is fitted.
    pub players: Option<Players>,
    /// Where the score may lie, for the players and for the estimates.
    pub range: Ranges,
    /// `balanced`, `favours <side>` or `undecided`, and `none` without a playout.
    pub verdict: String,
    /// Whether the range over the estimates keeps to the verdict. `None` where there is no such range.
    pub holds: Option<bool>,
    /// Three to five sentences on why it came out so, the weightiest first.
    pub reasons: Vec<String>,
    /// How good a game it makes. `None` with under 50 playouts, with many unfinished, or where a game is one roll.
    pub suspense: Option<Suspense>,
    /// Up to three estimates that surely move the score, the greatest first.
    pub type_in_first: Vec<String>,
    /// The scores that count as balanced.
    pub band: Band,
    /// When undecided: about how many playouts in all would settle it, if any would.
    pub playouts_to_settle: Option<u64>,
    /// The VP that would bring the score nearest to even, where the level of victory follows the VP.
    pub handicap: Option<Handicap>,
    /// The scenario's tables that hold estimates.
    pub estimated_inputs: Vec<String>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
    /// What the run cost.
    pub timing: Timing,
}

impl Summary {
    pub(super) fn new(
        simulation: &Simulation,
        batch: &Batch,
        played: &Played,
        forecast: Option<&Forecast>,
        timing: Timing,
    ) -> (Summary, Verdict) {
        let inputs = simulation.inputs();
        let layout = simulation.layout();
        let tally = &played.tally;
        let rate = |count: u64| Rate::new(count, tally.playouts);
        let sides = || layout.sides.iter().map(|side| side.id.clone());
        let score = Bracket::of(layout, tally);
        let is_fitted = simulation.fitted_sides();
        let fit = simulation.fit().filter(|_| is_fitted.contains(&true));
        let gains = Side::BOTH
            .map(|side| fit.filter(|_| is_fitted[side]).map_or(0.0, |fit| fit.gain_left(side).high));
        let verdict = Verdict::with_gains(score, gains, tally.playouts, simulation.band());
        let doubt =
            fit.and_then(|fit| fit.doubt.as_ref()).filter(|_| is_fitted == [true; 2] && tally.playouts > 0);
        let Interval { value, low, high } = score.interval();
        let range = Ranges {
            players: Extent {
                low: (low - gains[Side::Second]).max(0.0),
                high: (high + gains[Side::First]).min(1.0),
            },
            estimates: doubt
                .and_then(|doubt| doubt.range)
                .map(|range| Extent { low: range.low.min(value), high: range.high.max(value) }),
        };
        let keeps_to_it = |range: Extent| {
            verdict.is_decided() && Verdict::at(range.low, range.high, simulation.band()) == verdict
        };
        let outcome = |winner| (layout.winner_id(winner).to_owned(), rate(tally.wins(layout, winner)));
        let levels = layout.levels.iter().map(|level| level.name.clone());
        let objectives = layout.objectives.iter().map(|objective| objective.id.clone());
        let held_at_end = tally.held.iter().map(|by_turn| rate(by_turn.last().copied().unwrap_or(0)));
        let rules = layout.rules.iter().map(|rule| rule.id.clone());
        let metrics = layout.metrics.iter().map(|metric| metric.id.clone());
        let estimated =
            inputs.scenario.entries().filter(|(key, node)| !LABELS.contains(key) && is_estimated(node));
        let warnings = Warning::of_run(simulation, tally, played.stopped, batch.precision.is_some());
        let suspense = forecast.map(|forecast| Suspense::new(layout, forecast));
        let summary = Summary {
            format: 1,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            scenario: inputs.name.clone(),
            input_hash: format!("{:016x}", inputs.hash()),
            variants: inputs.variants.clone(),
            set: inputs.set.clone(),
            position: inputs.position.as_ref().map(|position| position.origin.clone()),
            policies: policy_names(inputs),
            seed: batch.seed,
            shard: None,
            playouts: tally.playouts,
            stopped: played.stopped,
            fingerprint: format!("{:016x}", tally.fingerprint),
            outcomes: WINNERS.map(outcome).into(),
            unfinished: rate(tally.unfinished(layout)),
            levels: levels.zip(tally.levels.iter().copied().map(rate)).collect(),
            score: Score::new(score.interval()),
            objectives: objectives.zip(held_at_end).collect(),
            rules: rules.zip(tally.rules.iter().copied().map(rate)).collect(),
            vp: Mean::new(&tally.vp),
            steps_lost: sides().zip(tally.steps_lost.iter().map(Mean::new)).collect(),
            metrics: metrics.zip(tally.metrics.iter().map(Mean::new)).collect(),
            refused_orders: sides().zip(tally.refused).collect(),
            players: fit.map(|fit| {
                fit.players(Side::BOTH.map(|side| is_fitted[side].then_some(&layout.sides[side].id)))
            }),
            range,
            verdict: verdict.words(layout),
            holds: range.estimates.map(keeps_to_it),
            reasons: why::reasons(layout, tally, suspense.as_ref()),
            suspense,
            type_in_first: doubt.map(|doubt| doubt.type_in_first.clone()).unwrap_or_default(),
            band: simulation.band(),
            playouts_to_settle: if let Verdict::Undecided(playouts) = verdict { playouts } else { None },
            handicap: Handicap::new(layout, tally),
            estimated_inputs: estimated.map(|(key, _)| key.to_owned()).collect(),
            warnings: warnings.iter().map(Warning::to_string).collect(),
            timing,
        };
        (summary, verdict)
    }
}

/// Whether a value, or any in a table, is an estimate.
pub(crate) fn is_estimated(node: &Node) -> bool {
    node.leaves().iter().any(|(_, leaf)| leaf.source == Some(Source::Estimated))
}

/// By side.
pub(crate) fn policy_names(inputs: &Inputs) -> IndexMap<String, String> {
    inputs.header.sides.iter().cloned().zip(inputs.policies.iter().map(|(name, _)| name.clone())).collect()
}
