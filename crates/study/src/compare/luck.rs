//! The luck of fitting, which is part of any difference between two games that different fits played.

use super::pairing::Measure;
use crate::Run;
use sandtable_core::Side;
use sandtable_core::stats::{self, Interval};

/// How far a measure of a run might be from what another fit would give, as an interval around 0.
/// `game` is 0 for the base and 1 for an arm.
fn of_run(run: &Run, measure: Measure, game: usize) -> Interval {
    let either_way = |luck: f64| Interval { value: 0.0, low: -luck, high: luck };
    let is_fitted = run.simulation.fitted_sides();
    let Some(fit) = run.simulation.fit().filter(|_| is_fitted.contains(&true)) else {
        return either_way(0.0);
    };
    let gain = |side: Side| if is_fitted[side] { fit.gain_left(side).high } else { 0.0 };
    let score = Interval { value: 0.0, low: -gain(Side::Second), high: gain(Side::First) };
    match measure {
        Measure::Score | Measure::ScoreUnpriced | Measure::Outcome(Some(Side::First)) => score,
        Measure::Outcome(Some(Side::Second)) => score.times(-1.0),
        Measure::Outcome(None) if run.summary.outcomes[2].count == 0 => either_way(0.0),
        Measure::Outcome(None) => either_way(score.half_width()),
        Measure::Vp | Measure::VpUnpriced => either_way(fit.luck.vp),
        Measure::StepsLost(side) => either_way(fit.luck.steps_lost[side]),
        Measure::Objective(places) => {
            either_way(fit.luck.objectives.get(places[game]).copied().unwrap_or(0.0))
        }
    }
}

/// Whether a side is fitted in both runs, and to other players.
fn were_fitted_apart(base: &Run, arm: &Run) -> bool {
    let [ours, theirs] = [base, arm].map(|run| run.simulation);
    Side::BOTH.into_iter().any(|side| {
        let mixes =
            ours.fit().zip(theirs.fit()).map(|(ours, theirs)| [&ours.sides[side], &theirs.sides[side]]);
        ours.fitted_sides()[side]
            && theirs.fitted_sides()[side]
            && mixes.is_some_and(|[ours, theirs]| ours != theirs)
    })
}

/// That of a weighted sum of runs, the first of which is the base. The same players have none between them.
pub(super) fn of_sum(runs: &[(f64, &Run)], measure: Measure) -> Interval {
    let (_, base) = runs[0];
    let apart = runs.iter().any(|(_, run)| were_fitted_apart(base, run));
    let parts = runs.iter().enumerate().map(|(at, &(weight, run))| (weight, of_run(run, measure, at.min(1))));
    stats::weighted(parts.filter(|_| apart))
}

/// An estimate whose interval also has some luck in it.
pub(super) fn widened(estimate: Interval, luck: Interval) -> Interval {
    if luck.half_width() == 0.0 {
        estimate
    } else {
        stats::weighted([(1.0, estimate), (1.0, luck)].into_iter())
    }
}
