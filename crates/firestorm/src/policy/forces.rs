//! Quick guesses at the force that a side will put into a battle.

use super::evaluation::Evaluation;
use super::ranking::BestTwo;
use crate::board::{ALLIED, GERMAN};
use crate::orders::Arrow;
use crate::sets::{Sector, count_few};
use crate::view::View;
use sandtable_core::Side;

/// What a side is expected to put into a battle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    pub(crate) strength: i32,
    pub(crate) units: i64,
    /// The worth of its supply and tokens, where that is reckoned.
    pub(crate) cost: i64,
}

impl Estimate {
    #[inline]
    pub(crate) fn and(self, other: Estimate) -> Estimate {
        Estimate {
            strength: self.strength + other.strength,
            units: self.units + other.units,
            cost: self.cost + other.cost,
        }
    }
}

/// What is at stake in an enemy sector, the worth of its defenders, and their strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) stake: i64,
    pub(crate) kills: i64,
    pub(crate) defence: i32,
}

/// A side's strongest force for a battle, whatever it costs, by the rules' own questions.
pub(crate) fn strongest(view: View, arrow: Arrow, side: Side) -> Estimate {
    let slots = view.board.charts.slots;
    let units = view.available(arrow, side);
    let values = view.values(side, arrow.to);
    let tokens = [view.air(arrow.to), view.cruiser(arrow).map(|cruiser| cruiser.value)];
    let tokens = tokens.into_iter().flatten().filter(|_| side == ALLIED);
    let best = units
        .iter()
        .map(|unit| i32::from(values[unit]))
        .chain(tokens)
        .fold(BestTwo::default(), BestTwo::with);
    let count = count_few(units).min(slots).min(2);
    Estimate {
        strength: best.first
            + if slots > 1 { best.second } else { 0 }
            + view.situation(arrow, side, count).total(),
        units: count.into(),
        cost: 0,
    }
}

impl Evaluation<'_> {
    /// An enemy sector, where `side` is our own. It is noted for [`Evaluation::target`].
    #[inline(always)]
    pub(crate) fn survey(&mut self, view: View, side: Side, sector: Sector) -> Target {
        let enemy = side.enemy();
        let stake = self.stake(view, side, sector);
        let defence = self.stacks.defence(view, enemy, sector);
        let kills = defence.units * self.unit(enemy, view.state.supplied[enemy].has(sector));
        self.targets[sector] = Target { stake, kills, defence: defence.strength };
        self.targets[sector]
    }

    /// An enemy sector, which is surveyed at most once for a battle.
    #[inline]
    pub(crate) fn target(&mut self, view: View, sector: Sector) -> Target {
        if !self.surveyed.has(sector) {
            self.survey_alone(view, sector);
        }
        self.targets[sector]
    }

    #[inline(never)]
    fn survey_alone(&mut self, view: View, sector: Sector) {
        self.surveyed.add(sector);
        match self.side {
            ALLIED => self.survey(view, ALLIED, sector),
            GERMAN => self.survey(view, GERMAN, sector),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{campaign, shifting_fronts};

    #[test]
    fn a_target_is_surveyed_again_for_each_battle() {
        let game = campaign("campaign", "");
        let board = game.board();
        for side in Side::BOTH {
            let mut evaluation = Evaluation::new(board, game.players[side].strategy.as_ref().unwrap());
            for (mut state, battles_left) in shifting_fronts(board).zip((0..12).rev().cycle()).take(300) {
                state.round = 5;
                state.battles_left = battles_left;
                let view = View { board, state: &state };
                evaluation.update(view);
                for sector in state.held[side.enemy()] {
                    assert_eq!(evaluation.target(view, sector), evaluation.survey(view, side, sector));
                }
            }
        }
    }
}
