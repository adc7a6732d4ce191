//! The score, the end of the game and its level.

use super::{Auditor, Checked, require};
use crate::board::{ALLIED, GERMAN};
use crate::sets::Id;
use crate::spec::LevelBy;
use sandtable_core::Outcome;
use sandtable_core::scoring::Scorecard;

impl Auditor<'_> {
    /// The score once the round in hand has been paid for.
    pub(super) fn score_after_round(&self) -> Scorecard {
        let mut score = self.score;
        for (objective, town) in self.board.map.objectives.iter().enumerate() {
            let is_claimed = score.holder(objective).is_some() || self.contested.contains(town);
            score.hand_over(objective, self.owner[town.index()].filter(|_| is_claimed));
        }
        self.board.stakes.shared.end_turn(&mut score);
        score
    }

    fn totals(&self, score: &Scorecard) -> [i32; 2] {
        let shared = &self.board.stakes.shared;
        let mut totals = self.vp;
        for (objective, prize) in shared.prizes.iter().enumerate() {
            if let Some(side) = score.holder(objective) {
                totals[side] += prize.at_end[side];
            }
        }
        for part in shared.metrics(score) {
            totals[usize::from(part < 0)] += part.abs();
        }
        totals
    }

    /// Whether the game must end with the round in hand.
    pub(super) fn is_over(&self, score: &Scorecard) -> bool {
        let stakes = &self.board.stakes;
        let totals = self.totals(score);
        self.round.number == self.board.calendar.last_round()
            || stakes.shared.is_decided(score)
            || stakes.is_decisive(|| totals[ALLIED] - totals[GERMAN])
    }

    pub(super) fn check_outcome(&self, outcome: &Outcome) -> Checked {
        let board = self.board;
        let row = &outcome.row;
        let score = self.score_after_round();
        self.check_settled()?;
        require(self.is_over(&score), "the game ended early")?;
        let [allied, german] = self.totals(&score);
        require(row.vp == allied - german, "the VP are not those of the towns and events")?;
        let by_total = board.rulings.level_by == LevelBy::Total;
        let measure = if by_total { row.vp.signum() * allied.max(german) } else { row.vp };
        let level = match board.stakes.shared.winner_by_count(&score) {
            Some(ALLIED) => board.levels.iter().rposition(|level| level.winner == Some(ALLIED)),
            Some(GERMAN) => board.levels.iter().position(|level| level.winner == Some(GERMAN)),
            None => board.levels.iter().rposition(|level| level.from <= measure),
        };
        require(usize::from(row.level) == level.unwrap_or(0), "the level is not that of the VP")?;
        require(row.objectives == score.held[ALLIED], "an objective has the wrong owner")?;
        require(row.steps_lost == self.lost, "the losses are not those of the events")
    }
}
