//! Notes what each unit does, for the reports. Nothing in play depends on it.

use super::Referee;
use crate::board::Teams;
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// Teams have moved or worked in this turn.
    #[inline]
    pub(super) fn note_work(&mut self, side: Side, teams: Teams) {
        let army = &self.board.armies[side];
        teams.iter().for_each(|team| self.cx.outcome.act(army.unit(team)));
    }

    /// Teams fire or fight. They have the credit for all that the enemy loses until [`Referee::disengage`].
    #[inline]
    pub(super) fn engage(&mut self, side: Side, teams: Teams) {
        let army = &self.board.armies[side];
        teams.iter().for_each(|team| self.cx.outcome.fire(army.unit(team)));
        self.assailants[side.enemy()] = teams;
    }

    #[inline]
    pub(super) fn disengage(&mut self, side: Side) {
        self.assailants[side.enemy()] = Teams::NONE;
    }

    /// One of the layout's units loses steps.
    #[inline]
    pub(super) fn note_loss(&mut self, side: Side, unit: usize, steps: u8) {
        let enemy = &self.board.armies[side.enemy()];
        let assailants = self.assailants[side].iter().map(|team| enemy.unit(team));
        self.cx.outcome.suffer(unit, steps.into());
        self.cx.outcome.inflict(assailants, steps.into());
    }
}
