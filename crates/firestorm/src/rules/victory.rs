//! Victory points and levels (p. 15), and what else a playout reports.

use super::Referee;
use crate::board::{ALLIED, GERMAN};
use crate::columns::Column;
use crate::sets::Id;
use crate::spec::LevelBy;
use crate::view::View;
use sandtable_core::{Level, Side};

impl View<'_> {
    /// A bit for each objective that scores for a side.
    #[inline]
    pub(crate) fn objectives_of(self, side: Side) -> u64 {
        let claimed = self.state.claimed(side);
        self.board
            .map
            .objectives
            .iter()
            .rev()
            .fold(0, |bits, &sector| 2 * bits + u64::from(claimed.has(sector)))
    }

    /// Whether the game ends with this round, once it has been scored.
    pub(crate) fn is_last_round(self) -> bool {
        let stakes = &self.board.stakes;
        self.state.round == self.board.calendar.last_round()
            || stakes.shared.is_decided(&self.state.score)
            || stakes.is_decisive(|| self.vp(ALLIED) - self.vp(GERMAN))
    }
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    /// Records the objectives that the Allies have as a round ends.
    pub(super) fn note_objectives(&mut self, objectives: u64) {
        self.cx.outcome.row.objectives = objectives;
        self.cx.outcome.held[usize::from(self.state.round)] = objectives;
    }

    /// Pays for the objectives that are held as the round ends.
    pub(super) fn score_round(&mut self) {
        self.state.score.held = Side::BOTH.map(|side| self.view().objectives_of(side));
        self.board.stakes.shared.end_turn(&mut self.state.score);
    }

    pub(super) fn count_victory(&mut self) {
        let view = self.view();
        let [allied, german] = Side::BOTH.map(|side| view.vp(side));
        let shared = &self.board.stakes.shared;
        let columns = Column::ALL.iter().map(|column| column.read(view));
        let metrics = columns.chain(shared.metrics(&self.state.score)).collect();
        let winner = shared.winner_by_count(&self.state.score);
        let by_count = winner.and_then(|side| Level::greatest_of(&self.board.levels, side));
        let measure = match self.board.rulings.level_by {
            LevelBy::Total if allied > german => allied,
            LevelBy::Total if allied < german => -german,
            _ => allied - german,
        };
        let row = &mut self.cx.outcome.row;
        row.vp = allied - german;
        row.level = by_count.unwrap_or_else(|| Level::place_of(&self.board.levels, measure)) as u8;
        row.metrics = metrics;
        for side in Side::BOTH {
            self.state.held[side]
                .iter()
                .for_each(|sector| self.cx.outcome.control[sector.index()] = Some(side));
        }
    }
}
