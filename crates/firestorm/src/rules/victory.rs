//! Victory points and levels (p. 15), and what else a playout reports.

use super::Referee;
use crate::board::ALLIED;
use crate::columns::Column;
use crate::sets::Id;
use crate::spec::LevelBy;
use crate::view::View;
use sandtable_core::{Level, Side};

impl View<'_> {
    /// A bit for each objective that the Allies hold.
    #[inline]
    pub(crate) fn objectives_held(self) -> u64 {
        let objectives = self.board.map.objectives.iter().enumerate();
        objectives.map(|(at, &sector)| u64::from(self.state.held[ALLIED].has(sector)) << at).sum()
    }
}

impl Referee<'_, '_> {
    pub(super) fn note_objectives(&mut self) {
        self.cx.outcome.row.objectives = self.view().objectives_held();
        self.cx.outcome.held[usize::from(self.state.round)] = self.cx.outcome.row.objectives;
    }

    pub(super) fn count_victory(&mut self) {
        let view = self.view();
        let [allied, german] = Side::BOTH.map(|side| view.vp(side));
        let metrics = Column::ALL.iter().map(|column| column.read(view)).collect();
        let measure = match self.board.rulings.level_by {
            LevelBy::Total if allied > german => allied,
            LevelBy::Total if allied < german => -german,
            _ => allied - german,
        };
        let row = &mut self.cx.outcome.row;
        row.vp = allied - german;
        row.level = Level::place_of(&self.board.levels, measure) as u8;
        row.metrics = metrics;
        for side in Side::BOTH {
            self.state.held[side]
                .iter()
                .for_each(|sector| self.cx.outcome.control[sector.index()] = Some(side));
        }
    }
}
