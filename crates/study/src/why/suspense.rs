//! How good a game a scenario makes: how long it stays open, and how often the lead changes.

use super::Forecast;
use crate::{Mean, Rate};
use sandtable_core::{Course, Histogram, Layout};
use serde::Serialize;

/// A side takes the lead when its chance is so far over a half.
const LEAD: f64 = 0.05;

/// What the chances of a run's first games say of the scenario as a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suspense {
    /// How many games were followed.
    pub games: u64,
    /// Those in which each side has at least [`Suspense::OPEN`] as their last quarter begins.
    pub open_late: Rate,
    /// Those in which the lead changes.
    pub lead_changed: Rate,
    /// How many times it does in a game.
    pub lead_changes: Mean,
    /// The first turn by whose end over half the games are over, or stay at [`Suspense::SETTLED`] for their winner.
    pub settled_by: u16,
    /// The games that are settled by then.
    pub settled: Rate,
}

fn histogram(values: impl Iterator<Item = usize>) -> Histogram {
    let mut counts = vec![0; 2];
    for value in values {
        counts.resize(counts.len().max(value + 1), 0);
        counts[value] += 1;
    }
    Histogram { least: 0, counts }
}

fn is_open_late(by_stage: &[f64]) -> bool {
    Suspense::is_open(by_stage[3 * Course::STAGES / 4])
}

fn lead_changes(chances: &[f64]) -> usize {
    let leads = chances.iter().filter(|&chance| (chance - 0.5).abs() > LEAD);
    let mut leaders: Vec<bool> = leads.map(|&chance| chance > 0.5).collect();
    leaders.dedup();
    leaders.len().saturating_sub(1)
}

/// The place of the first chance from which all are sure of the result. A draw is settled only at its end.
fn settled_at(chances: &[f64]) -> usize {
    let last = chances.len() - 1;
    let result = chances[last];
    let is_unsure = |chance: &f64| result == 0.5 || (chance - result).abs() > 1.0 - Suspense::SETTLED;
    chances[..last].iter().rposition(is_unsure).map_or(0, |unsure| unsure + 1)
}

impl Suspense {
    /// A game is open while each side has this chance.
    pub const OPEN: f64 = 0.2;
    /// It is settled once its winner has this chance, and keeps it.
    pub const SETTLED: f64 = 0.9;

    /// Whether a game is open in which the first side has this chance.
    pub fn is_open(chance: f64) -> bool {
        (Suspense::OPEN..=1.0 - Suspense::OPEN).contains(&chance)
    }

    pub(crate) fn new(layout: &Layout, forecast: &Forecast) -> Suspense {
        let each = || forecast.chances.iter().map(Vec::as_slice);
        let games = each().len() as u64;
        let changes = histogram(forecast.by_stage.iter().map(|chances| lead_changes(chances)));
        let settled = histogram(each().map(settled_at));
        let settled_by = settled.percentile(51) as usize;
        Suspense {
            games,
            open_late: Rate::new(
                forecast.by_stage.iter().filter(|chances| is_open_late(chances)).count() as u64,
                games,
            ),
            lead_changed: Rate::new(games - changes.counts[0], games),
            lead_changes: Mean::new(&changes),
            settled_by: layout.turns_before + settled_by as u16,
            settled: Rate::new(settled.counts[..=settled_by].iter().sum(), games),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_must_be_clear_to_change_and_a_game_must_stay_sure_to_be_settled() {
        let seesaw = [0.5, 0.5, 0.6, 0.7, 0.48, 0.95, 0.3, 0.92, 1.0];
        assert_eq!((lead_changes(&seesaw), settled_at(&seesaw), is_open_late(&seesaw)), (2, 7, true));
        let rout = [0.05, 0.02, 0.01, 0.01, 0.08, 0.02, 0.01, 0.01, 0.0];
        assert_eq!((lead_changes(&rout), settled_at(&rout), is_open_late(&rout)), (0, 0, false));
        assert_eq!(settled_at(&[0.5, 0.5, 0.5]), 2);
    }
}
