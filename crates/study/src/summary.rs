//! A tally as estimates with 95% intervals: what `summary.json` holds.

use super::{Band, Handicap, Shard, Simulation, Verdict};
use crate::runner::{Batch, Played, Stopped};
use indexmap::IndexMap;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Histogram, Side, Variant};
use sandtable_input::{Node, Source};
use serde::Serialize;

/// Keys of a scenario that are no figure of the game, and so never an estimate.
const LABELS: [&str; 6] = ["system", "title", "playouts", "edition", "id", "kind"];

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
    pub fn new(count: u64, playouts: u64) -> Rate {
        let Interval { value, low, high } = stats::wilson(count, playouts);
        Rate { count, rate: value, low, high }
    }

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
    pub fn new(histogram: &Histogram) -> Mean {
        let count = histogram.total();
        let (sum, squares) = histogram.sums();
        let Interval { value, low, high } =
            stats::mean(count, sum, squares).within(histogram.least.into(), histogram.most().into());
        let [min, p05, p50, p95, max] = [0, 5, 50, 95, 100].map(|percent| histogram.percentile(percent));
        Mean { mean: value, low, high, sd: stats::deviation(count, sum, squares), min, p05, p50, p95, max }
    }

    pub fn interval(&self) -> Interval {
        Interval { value: self.mean, low: self.low, high: self.high }
    }
}

/// The first side's wins plus half the draws, as a fraction of the playouts.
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
    pub fn new(Interval { value, low, high }: Interval) -> Score {
        Score { value, low, high }
    }

    pub fn interval(&self) -> Interval {
        Interval { value: self.value, low: self.low, high: self.high }
    }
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
    /// By side, and `draw`.
    pub outcomes: IndexMap<String, Rate>,
    /// By the name of the victory level.
    pub levels: IndexMap<String, Rate>,
    /// What the verdict rests on.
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
    /// `balanced`, `favours <side>` or `undecided`.
    pub verdict: String,
    /// The scores that count as balanced.
    pub band: Band,
    /// When undecided: about how many playouts in all would settle it.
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
        timing: Timing,
    ) -> (Summary, Verdict) {
        let inputs = simulation.inputs();
        let layout = simulation.layout();
        let tally = &played.tally;
        let rate = |count: u64| Rate::new(count, tally.playouts);
        let sides = || layout.sides.iter().map(|side| side.id.clone());
        let score =
            stats::score(tally.wins(layout, Some(Side::First)), tally.wins(layout, None), tally.playouts);
        let verdict = Verdict::new(score, tally.playouts, simulation.band());
        let winners = [Some(Side::First), Some(Side::Second), None];
        let held_at_end = tally.held.iter().map(|by_turn| rate(by_turn.last().copied().unwrap_or(0)));
        let estimated =
            |node: &Node| node.leaves().iter().any(|(_, leaf)| leaf.source == Some(Source::Estimated));
        let mut summary = Summary {
            format: 1,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            scenario: inputs.name.clone(),
            input_hash: format!("{:016x}", inputs.hash()),
            variants: inputs.variants.clone(),
            set: inputs.set.clone(),
            policies: sides().zip(inputs.policies.iter().map(|(name, _)| name.clone())).collect(),
            seed: batch.seed,
            shard: None,
            playouts: tally.playouts,
            stopped: played.stopped,
            fingerprint: format!("{:016x}", tally.fingerprint),
            outcomes: winners
                .map(|winner| (layout.winner_id(winner).to_owned(), rate(tally.wins(layout, winner))))
                .into(),
            levels: layout
                .levels
                .iter()
                .zip(&tally.levels)
                .map(|(level, &count)| (level.name.clone(), rate(count)))
                .collect(),
            score: Score::new(score),
            objectives: layout
                .objectives
                .iter()
                .map(|objective| objective.id.clone())
                .zip(held_at_end)
                .collect(),
            rules: layout
                .rules
                .iter()
                .zip(&tally.rules)
                .map(|(rule, &count)| (rule.id.clone(), rate(count)))
                .collect(),
            vp: Mean::new(&tally.vp),
            steps_lost: sides().zip(tally.steps_lost.iter().map(Mean::new)).collect(),
            metrics: layout
                .metrics
                .iter()
                .map(|metric| metric.id.clone())
                .zip(tally.metrics.iter().map(Mean::new))
                .collect(),
            refused_orders: sides().zip(tally.refused).collect(),
            verdict: verdict.words(layout),
            band: simulation.band(),
            playouts_to_settle: if let Verdict::Undecided(playouts) = verdict { playouts } else { None },
            handicap: Handicap::new(layout, tally),
            estimated_inputs: inputs
                .scenario
                .entries()
                .filter(|(key, node)| !LABELS.contains(key) && estimated(node))
                .map(|(key, _)| key.to_owned())
                .collect(),
            warnings: simulation.warnings().iter().map(|doubt| doubt.cause()).collect(),
            timing,
        };
        let idle: Vec<String> =
            layout.variants.iter().filter_map(|variant| summary.caution_on(variant)).collect();
        summary.warnings.extend(idle);
        summary.warnings.extend(summary.cautions(batch));
        (summary, verdict)
    }

    fn caution_on(&self, Variant { id, rule, price, obstacle, needs, .. }: &Variant) -> Option<String> {
        let unpriced =
            if price.is_none() { "; it has no price here, as the scenario has no VP table" } else { "" };
        match obstacle {
            Some(why) => Some(format!(
                "the variant `{id}` is not applicable, so it never took effect and has no price: {why}"
            )),
            None if self.rules[rule].count == 0 => {
                Some(format!("the variant `{id}` never took effect: {needs}{unpriced}"))
            }
            None => price.is_none().then(|| format!("the variant `{id}` took effect{unpriced}")),
        }
    }

    fn cautions(&self, batch: &Batch) -> Vec<String> {
        let mut warnings = Vec::new();
        match self.stopped {
            Stopped::Interrupt => {
                warnings.push("the run was interrupted; this reports the playouts that were done".to_owned())
            }
            Stopped::Fault => warnings.push("a playout failed; this reports those before it".to_owned()),
            Stopped::Count | Stopped::Time if batch.precision.is_some() => {
                warnings.push("the run ended before it reached the precision asked for".to_owned());
            }
            _ => {}
        }
        for (side, &count) in self.refused_orders.iter().filter(|&(_, &count)| count > 0) {
            warnings.push(format!("the {side} policy gave {count} illegal orders, which were refused"));
        }
        for (side, _) in self.outcomes.iter().take(2).filter(|(_, wins)| wins.high < 0.02) {
            warnings.push(format!("the {side} side almost never wins; read a replay and doubt the policies and estimates before the scenario"));
        }
        warnings
    }
}
