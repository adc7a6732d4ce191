//! What an arm changes, as estimates: the differences, the verdict on them, a fair price and the effects.

use super::arms::{Design, members};
use super::ceiling::Ceiling;
use super::luck::{self, widened};
use super::pairing::{Contrast, Measure, Pairing, vp_span};
use crate::summary::WINNERS;
use crate::{Rate, Run};
use indexmap::IndexMap;
use sandtable_core::stats::{self, Bracket, Interval};
use sandtable_core::{Layout, Side};
use serde::Serialize;

/// A change in score of no more than this, either way, is of no practical account.
pub const NEGLIGIBLE: f64 = 0.02;

const ZERO: Interval = Interval { value: 0.0, low: 0.0, high: 0.0 };

/// An arm less the base, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The change.
    pub value: f64,
    /// The low end of its interval.
    pub low: f64,
    /// The high end of its interval.
    pub high: f64,
    /// The share of the luck of the dice that pairing took off the interval, where there is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub narrowed: Option<f64>,
}

impl Diff {
    fn plain(Interval { value, low, high }: Interval) -> Diff {
        Diff { value, low, high, narrowed: None }
    }

    /// The change with its bounds.
    pub fn interval(&self) -> Interval {
        Interval { value: self.value, low: self.low, high: self.high }
    }

    /// A side's own gain, where this is the first side's.
    pub(crate) fn for_side(self, side: Side) -> Diff {
        Diff { narrowed: self.narrowed, ..Diff::plain(self.interval().times([1.0, -1.0][side])) }
    }
}

/// All that an arm changes. Rates are fractions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Delta {
    /// The first side's. Its interval allows for each unfinished game's having gone either way.
    pub score: Diff,
    /// By side, and `draw`.
    pub outcomes: IndexMap<String, Diff>,
    /// The first side's.
    pub vp: Diff,
    /// By side.
    pub steps_lost: IndexMap<String, Diff>,
    /// Those that the base and the arm both have.
    pub objectives: IndexMap<String, Diff>,
}

/// In VP paid by its buyer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Price {
    /// What the scenario charges.
    pub printed: u32,
    /// The buyer's mean gain in VP, with the price left out.
    pub fair: Diff,
    /// The side that pays.
    pub buyer: String,
    /// The playouts in which any of it was paid, or all of them if some part always is.
    pub paid: Rate,
    /// The change in the first side's score with the price left out.
    pub score_before: Diff,
}

/// With one factor: its mean change over all settings of the others. With two: how much more they
/// change together than apart. With more: how much the last changes the interaction of the rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The arms that it is of, as they were asked for.
    pub factors: Vec<String>,
    /// On the first side's score.
    pub score: Diff,
    /// On the first side's VP.
    pub vp: Diff,
}

/// The verdict on an arm's change in the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// It is surely negligible.
    NoDifference,
    /// It is clear of zero.
    Favours(Side),
    /// With the playouts that would settle it if the change stayed as it is.
    Undecided(u64),
    /// It depends on how the unfinished games would have ended, so more playouts cannot settle it.
    Unfinished,
    /// It is within the luck of fitting, so more playouts cannot settle it.
    Close,
    /// None is seen, and a [`Ceiling`] would hide one.
    Hidden,
    /// There was no playout.
    Unplayed,
}

impl Finding {
    /// `change` has its interval widened for the number of arms, and for so much `fitting` luck.
    fn new(change: Bracket, fitting: Interval, playouts: u64) -> Finding {
        let whole = change.interval();
        if -NEGLIGIBLE <= whole.low && whole.high <= NEGLIGIBLE {
            return Finding::NoDifference;
        } else if !whole.contains(0.0) {
            return Finding::Favours(if whole.low > 0.0 { Side::First } else { Side::Second });
        }
        let size = whole.value.abs();
        let enough = size.max(NEGLIGIBLE - size) - change.margin();
        if enough < 1e-5 {
            return Finding::Unfinished;
        }
        // The luck of fitting is lopsided. To be clear of zero, only that toward zero counts.
        let toward_zero = if whole.value > 0.0 { -fitting.low } else { fitting.high };
        let in_the_way = if 2.0 * size > NEGLIGIBLE { toward_zero } else { fitting.high.max(-fitting.low) };
        if enough < in_the_way + 1e-5 {
            return Finding::Close;
        }
        let without = |part: f64, width: f64| (width * width - part * part).max(0.0).sqrt();
        let under = without(fitting.low, whole.value - whole.low - change.margin());
        let over = without(fitting.high, whole.high - whole.value - change.margin());
        let luck = (under + over) / 2.0;
        let enough = without(in_the_way, enough);
        Finding::Undecided(((playouts as f64 * (luck / enough).powi(2)).ceil() as u64).max(playouts + 1))
    }

    /// What is left of it where the scenario may have a ceiling.
    pub(super) fn under(self, ceiling: Option<&Ceiling>) -> Finding {
        let sees_none = matches!(self, Finding::NoDifference | Finding::Undecided(_) | Finding::Close);
        if sees_none && ceiling.is_some() { Finding::Hidden } else { self }
    }

    /// `no difference`, `favours <side>`, `undecided` or `cannot show`, and `none` without a playout.
    pub(super) fn words(self, layout: &Layout) -> String {
        match self {
            Finding::NoDifference => "no difference".to_owned(),
            Finding::Favours(side) => format!("favours {}", layout.sides[side].id),
            Finding::Undecided(_) | Finding::Unfinished | Finding::Close => "undecided".to_owned(),
            Finding::Hidden => "cannot show".to_owned(),
            Finding::Unplayed => "none".to_owned(),
        }
    }
}

/// How far the unfinished games of some runs could move the sum of their scores, either way.
fn margin(runs: &[&Run]) -> Interval {
    let unfinished = runs.iter().map(|run| run.summary.unfinished).filter(|rate| rate.count > 0);
    unfinished.fold(ZERO, |sum, rate| Interval {
        value: sum.value + rate.rate / 2.0,
        low: sum.low + rate.low / 2.0,
        high: sum.high + rate.high / 2.0,
    })
}

/// An arm's run against the base's, on the same playouts.
pub(crate) struct Changes<'a> {
    pub base: &'a Run<'a>,
    pub arm: &'a Run<'a>,
    pub pairing: &'a Pairing<'a>,
}

impl Changes<'_> {
    /// Then nothing can differ, not even in the games that were cut off.
    pub fn has_same_inputs(&self) -> bool {
        self.arm.summary.input_hash == self.base.summary.input_hash
            && self.arm.tally.fingerprint == self.base.tally.fingerprint
    }

    /// Whether every playout was the same as the base's.
    pub fn plays_alike(&self) -> bool {
        self.arm.tally.playouts > 0 && self.arm.tally.fingerprint == self.base.tally.fingerprint
    }

    fn fitting_luck(&self, measure: Measure) -> Interval {
        luck::of_sum(&[(-1.0, self.base), (1.0, self.arm)], measure)
    }

    /// A change in score, with what the unfinished games could add or take.
    fn bracket(&self, change: Interval) -> Bracket {
        let margin = if self.has_same_inputs() { ZERO } else { margin(&[self.base, self.arm]) };
        Bracket::around(widened(change, self.fitting_luck(Measure::Score)), margin)
            .map(|part| part.within(-1.0, 1.0))
    }

    /// The change in the first side's score.
    pub fn score(&self) -> Bracket {
        self.bracket(self.pairing.change(Measure::Score)[0])
    }

    pub fn diff(&self, measure: Measure) -> Diff {
        let [mut paired, unpaired] = self.pairing.change(measure);
        if measure.is_mean() && self.has_same_inputs() {
            paired = ZERO;
        }
        let narrowed = (unpaired.half_width() > 0.0)
            .then(|| (1.0 - paired.half_width() / unpaired.half_width()).max(0.0));
        if matches!(measure, Measure::Score | Measure::ScoreUnpriced) {
            paired = self.bracket(paired).interval();
        } else {
            paired = widened(paired, self.fitting_luck(measure));
        }
        Diff { narrowed, ..Diff::plain(paired) }
    }

    /// The interval is widened for the number of `arms`.
    pub fn finding(&self, arms: usize) -> Finding {
        let change = self.pairing.sums_of(Measure::Score).score_change(stats::z_for(0.05, arms));
        match self.base.tally.playouts {
            0 => Finding::Unplayed,
            _ if self.has_same_inputs() => Finding::NoDifference,
            playouts => Finding::new(self.bracket(change), self.fitting_luck(Measure::Score), playouts),
        }
    }

    pub fn delta(&self) -> Delta {
        let layout = self.base.simulation.layout();
        let outcome = |winner| (layout.winner_id(winner).to_owned(), self.diff(Measure::Outcome(winner)));
        let lost = |side: Side| (layout.sides[side].id.clone(), self.diff(Measure::StepsLost(side)));
        let objective = |&(measure, _): &(Measure, _)| match measure {
            Measure::Objective([ours, _]) => Some((layout.objectives[ours].id.clone(), self.diff(measure))),
            _ => None,
        };
        Delta {
            score: self.diff(Measure::Score),
            outcomes: WINNERS.map(outcome).into(),
            vp: self.diff(Measure::Vp),
            steps_lost: Side::BOTH.map(lost).into(),
            objectives: self.pairing.sums.iter().filter_map(objective).collect(),
        }
    }

    /// Of the priced variants that the arm adds. Where both sides buy, it is the net of the side that pays more.
    pub fn price(&self) -> Option<Price> {
        let playouts = Some(self.arm.tally.playouts).filter(|&playouts| playouts > 0)?;
        let layout = self.arm.simulation.layout();
        let in_base = &self.base.simulation.layout().variants;
        let added =
            layout.variants.iter().filter(|variant| in_base.iter().all(|known| known.id != variant.id));
        let added: Vec<_> = added.filter(|variant| variant.price.is_some()).collect();
        let mut bills = [0; 2];
        let mut paid = 0;
        for variant in &added {
            bills[variant.buyer] += variant.price.unwrap_or(0);
            paid = paid.max(if variant.paid_on_use {
                self.arm.summary.rules[&variant.rule].count
            } else {
                playouts
            });
        }
        let first = added.first()?.buyer;
        let buyer = if bills[first] >= bills[first.enemy()] { first } else { first.enemy() };
        Some(Price {
            printed: bills[buyer] - bills[buyer.enemy()],
            fair: self.diff(Measure::VpUnpriced).for_side(buyer),
            buyer: layout.sides[buyer].id.clone(),
            paid: Rate::new(paid, playouts),
            score_before: self.diff(Measure::ScoreUnpriced),
        })
    }
}

impl Effect {
    /// Of the factors whose `bits` are set. `runs` are those of every combination.
    pub(super) fn new(design: &Design, bits: usize, contrast: &Contrast, runs: &[&Run]) -> Effect {
        let playouts = runs[0].tally.playouts;
        let order = bits.count_ones() as i32;
        let weight = 2f64.powi(order - design.asked.len() as i32);
        // As if one game more had gone each way, so that a score which never moved claims no certainty.
        let in_halves = stats::mean(playouts, contrast.sums[0], contrast.squares[0] + 2 * 4);
        let sign = |combination: usize| {
            if (bits & !combination).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 }
        };
        let terms: Vec<(f64, &Run)> =
            runs.iter().enumerate().map(|(at, &run)| (sign(at) * weight, run)).collect();
        let score = widened(in_halves.times(weight / 2.0), luck::of_sum(&terms, Measure::Score));
        let score = Bracket::around(score, margin(runs).times(weight));
        let most_score = 2f64.powi(order - 1);
        let layouts: Vec<&Layout> = runs.iter().map(|run| run.simulation.layout()).collect();
        let most_vp = vp_span(&layouts) * runs.len() as f64 / 2.0;
        let vp = stats::bounded_mean(playouts, contrast.sums[1], contrast.squares[1], -most_vp, most_vp);
        Effect {
            factors: members(&design.asked, bits).into_iter().map(str::to_owned).collect(),
            score: Diff::plain(score.interval().within(-most_score, most_score)),
            vp: Diff::plain(widened(vp.times(weight), luck::of_sum(&terms, Measure::Vp))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_playouts_are_promised_to_settle_only_what_the_luck_of_fitting_leaves_room_for() {
        let finding = |low: f64, high: f64| {
            let fitting = Interval { value: 0.0, low, high };
            let dice = Interval { value: -0.18, low: -0.38, high: 0.02 };
            Finding::new(Bracket::around(widened(dice, fitting), ZERO), fitting, 100)
        };
        assert_eq!(finding(-0.01, 0.2), Finding::Close);
        // The dice must come down from 20 points to 18.
        assert_eq!(finding(-0.2, 0.0), Finding::Undecided(124));
    }
}
