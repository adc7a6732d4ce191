//! The VP, losses and attacks so far.

use super::Checker;
use crate::columns::Column;
use crate::event::{Award, Whereabouts};
use crate::position::spec::{AttacksSpec, PositionSpec};
use crate::view::View;
use sandtable_core::{Diagnostics, Side};
use sandtable_input::{At, Result};

impl Checker<'_> {
    /// No figure may be more than the rounds so far can have given, so that a playout keeps to its layout's bounds.
    pub(super) fn set_score(&mut self, spec: &PositionSpec, faults: &mut Diagnostics) {
        let vp = &spec.vp;
        faults.keep(self.set_award(Award::EntryPoint, &vp.entry_point));
        faults.keep(self.set_award(Award::BeachRaid, &vp.beach_raid));
        faults.keep(self.set_award(Award::FailedLanding, &vp.failed_landing));
        for (side, vp) in &vp.unit_cut_off {
            faults.keep(self.set_cut_off(side, vp));
        }
        faults.keep(self.set_paid(&vp.each_turn));
        for (side, attacks) in &spec.attacks {
            faults.keep(self.set_attacks(side, attacks));
        }
        self.count_losses();
        self.position.state.score.held = Side::BOTH.map(|side| self.view().objectives_of(side));
        let is_over = self.round > 0 && self.view().is_last_round();
        faults.keep(
            self.turn.place.require(!is_over, "this position ends the game, so nothing is left to play"),
        );
    }

    fn view(&self) -> View<'_> {
        View { board: self.board, state: &self.position.state }
    }

    fn set_award(&mut self, award: Award, vp: &At<i32>) -> Result<()> {
        let most = Column::Award(award).most_after(self.board, self.round);
        self.position.state.vp[award as usize] = vp.within(0, most)?;
        Ok(())
    }

    fn set_cut_off(&mut self, scorer: &str, vp: &At<i32>) -> Result<()> {
        let side = self.side(scorer, &vp.place)?;
        let whereabouts = &self.position.whereabouts[side.enemy()];
        let enemies = self.board.roster.armies[side.enemy()].all;
        let gone = enemies.filter(|unit| whereabouts[unit] == Whereabouts::Destroyed).len() as i32;
        let most = gone * i32::from(self.board.stakes.awards.unit_cut_off);
        let help = "list each enemy unit that was cut off, with `steps = 0`";
        let award = [Award::GermanCutOff, Award::AlliedCutOff][side];
        self.position.state.vp[award as usize] = vp.within(0, most).map_err(|fault| fault.help(help))?;
        Ok(())
    }

    fn set_paid(&mut self, lead: &At<i32>) -> Result<()> {
        let prizes = &self.board.stakes.shared.prizes;
        let a_round = |side: Side| prizes.iter().map(|prize| prize.each_turn[side]).sum::<i32>();
        let [allied, german] = Side::BOTH.map(|side| a_round(side) * i32::from(self.round));
        self.position.state.score.by_turn = lead.within(-german, allied)?;
        Ok(())
    }

    fn set_attacks(&mut self, id: &str, attacks: &At<AttacksSpec>) -> Result<()> {
        let side = self.side(id, &attacks.place)?;
        let state = &mut self.position.state;
        let battles = Column::Battles.most_after(self.board, self.round) as u16;
        state.attacks[side] = attacks.made.within(0, battles - state.attacks[side.enemy()])?;
        state.attacks_won[side] = attacks.won.within(0, attacks.made.value)?;
        Ok(())
    }

    fn count_losses(&mut self) {
        let board = self.board;
        for (side, unit) in board.units() {
            let lost = self.position.lost[side][unit].into();
            board.stakes.shared.lose(
                &mut self.position.state.score,
                side,
                board.unit(side, unit).formation,
                lost,
            );
        }
    }
}
