//! The handicap that would even a scenario: a run's VP totals, counted again with points added.

use super::Score;
use sandtable_core::stats;
use sandtable_core::{Layout, Level, Side, Tally};
use serde::Serialize;

/// Points given to one side at the end of every game. The policies did not play for them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Handicap {
    /// Added to the first side's VP. Under 0, they are the second side's.
    pub vp: i32,
    /// The first side's score in the same playouts, with those.
    pub score: Score,
}

impl Handicap {
    /// The smallest of those that come nearest to even. `None` where VP only say who won or do not decide the
    /// level, and unless there are games and all of them have a final total.
    pub(super) fn new(layout: &Layout, tally: &Tally) -> Option<Handicap> {
        if tally.playouts == 0 || tally.unfinished(layout) > 0 {
            return None;
        }
        let totals: Vec<(i32, u64)> = tally.vp.bars().filter(|&(_, count)| count > 0).collect();
        let levels_with = |more: i32| {
            let mut counts = vec![0; layout.levels.len()];
            for &(vp, count) in &totals {
                counts[Level::place_of(&layout.levels, vp + more)] += count;
            }
            counts
        };
        if layout.by_conditions || layout.vp.most - layout.vp.least < 2 || levels_with(0) != tally.levels {
            return None;
        }
        let score_with = |more: i32| {
            let counts = levels_with(more);
            let won_by = |winner| {
                layout
                    .levels
                    .iter()
                    .zip(&counts)
                    .filter(|(level, _)| level.winner == winner)
                    .map(|(_, count)| count)
                    .sum()
            };
            stats::score(won_by(Some(Side::First)), won_by(None), tally.playouts)
        };
        // The score changes only where a total crosses the edge of a level.
        let mut trials: Vec<i32> = (layout.levels.iter().skip(1))
            .flat_map(|level| totals.iter().flat_map(|&(vp, _)| [level.from - vp, level.from - vp - 1]))
            .chain([0])
            .collect();
        trials.sort_by_key(|&more| (more.abs(), more));
        trials.dedup();
        let miss = |(_, score): &(i32, stats::Interval)| (score.value - 0.5).abs();
        let (vp, score) = trials
            .into_iter()
            .map(|more| (more, score_with(more)))
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        Some(Handicap { vp, score: Score::new(score) })
    }
}
