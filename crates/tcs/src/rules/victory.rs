//! Who holds what, the first side's total, and the end of the game.

use super::Referee;
use crate::board::{Board, Counter, Extra, Targets, Traits, Victory};
use crate::columns::Column;
use crate::event::Event;
use crate::state::{Open, Phase};
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Level, Side};
use sandtable_geometry::hex::Cell;

impl Open {
    fn value_of(&self, board: &Board, column: Column) -> i32 {
        let scoring = &board.scoring;
        let totals = &self.totals;
        let paid = |extra: &&Extra| !extra.paid_on_use || totals.extras >> extra.bit & 1 != 0;
        match column {
            Column::Rounds(side) => totals.rounds[side] as i32,
            Column::Assaults => totals.assaults as i32,
            Column::Sheets(side) => totals.sheets[side] as i32,
            Column::Lost(at) => totals.lost[at] as i32,
            Column::Ready(force) => self.ready[usize::from(force)].into(),
            Column::ObjectiveVp => board.victory.terms.total(&self.score),
            Column::LossVp(at) => scoring.counts[at].vp(totals.lost[at]),
            Column::ExitVp => scoring.exit.as_ref().filter(|_| totals.exited).map_or(0, |exit| exit.vp),
            Column::FriendlyFireVp => -scoring.friendly_fire * i32::from(totals.friendly_fire),
            Column::VariantVp => scoring.extras.iter().filter(paid).map(Extra::vp).sum(),
        }
    }

    /// Whether the game ends before a turn: a count has won it, or the turn starts an hour and the total is decisive.
    pub fn is_won_before(&self, board: &Board, turn: u16, steps_lost: [u32; 2]) -> bool {
        let on_the_hour = turn > 1 && board.schedule.turns[usize::from(turn)].new_hour;
        board.victory.terms.is_decided(&self.score.with_losses(steps_lost))
            || on_the_hour && board.scoring.is_decisive(self.total(board))
    }

    /// The first side's net total.
    pub fn total(&self, board: &Board) -> i32 {
        let losses = (0..board.scoring.counts.len()).map(Column::LossVp);
        let sources = [Column::ObjectiveVp, Column::ExitVp, Column::FriendlyFireVp, Column::VariantVp];
        sources.into_iter().chain(losses).map(|source| self.value_of(board, source)).sum()
    }
}

impl Referee<'_, '_> {
    /// A side has taken an objective while its units were the last to enter it.
    #[inline]
    pub(super) fn take_ground(&mut self, counter: &Counter, cell: Cell) {
        let before = self.state.open.control[cell.index()].replace(counter.side);
        if self.board.ground(cell).is_prize() {
            self.take_prize(counter, cell, before);
        }
    }

    #[cold]
    fn take_prize(&mut self, counter: &Counter, cell: Cell, before: Option<Side>) {
        if before != Some(counter.side) {
            self.count_objectives();
        }
        if self.board.ground(cell).traits.contains(Traits::TOWER) && counter.target == Targets::TROOPS {
            self.take_tower(counter.side, cell);
        }
    }

    fn count_objectives(&mut self) {
        let board = self.board;
        for objective in 0..board.victory.objectives.len() {
            let open = &mut self.state.open;
            let holder = board
                .victory
                .holder(objective, board.rulings.whole_objective, |cell| open.control[cell.index()]);
            let has_changed = holder != open.score.holder(objective);
            open.score.hand_over(objective, holder);
            if let Some(side) = holder.filter(|_| has_changed) {
                self.tell(|| Event::Captured { objective: objective as u8, side });
                if self.state.open.phase == Phase::Action {
                    self.press_on(side, objective as u16);
                }
            }
        }
    }

    /// 1.5f: the old team is gone at once, and the new one is in place from the next turn.
    fn take_tower(&mut self, side: Side, cell: Cell) {
        for (tower, listed) in (0..).zip(&self.board.towers) {
            let team = &mut self.state.open.towers[usize::from(tower)];
            if listed.cell == cell && team.0 != side {
                *team = (side, self.state.open.turn + 1);
                self.tell(|| Event::TowerTaken { tower, side });
            }
        }
    }

    /// The score of the objectives, with all the steps that each side has lost.
    fn counts(&self) -> Scorecard {
        self.state.open.score.with_losses(self.cx.outcome.row.steps_lost)
    }

    pub(super) fn is_won_before(&self, turn: u16) -> bool {
        self.state.open.is_won_before(self.board, turn, self.cx.outcome.row.steps_lost)
    }

    pub(super) fn score(&mut self) {
        let vp = self.state.open.total(self.board);
        let metrics =
            self.board.columns.iter().map(|&column| self.state.open.value_of(self.board, column)).collect();
        let Victory { levels, terms, .. } = &self.board.victory;
        let by_count =
            terms.winner_by_count(&self.counts()).and_then(|side| Level::greatest_of(levels, side));
        let row = &mut self.cx.outcome.row;
        row.objectives = self.state.open.score.held[Side::First];
        row.vp = vp;
        row.metrics = metrics;
        row.level = by_count.unwrap_or_else(|| Level::place_of(levels, vp)) as u8;
        self.cx.outcome.control.copy_from_slice(&self.state.open.control);
        if self.cx.is_watched() {
            let ammunition = self.state.staffs.each_ref().map(|staff| staff.ammunition.clone());
            let metrics = self.cx.outcome.row.metrics.to_vec();
            self.tell(|| Event::End { ammunition, vp, metrics });
        }
    }
}
