//! What elephants do when they must retreat.

use super::{Played, Referee, Roll};
use crate::event::{Blow, Cause, Rule};
use crate::orders::{Attack, Piece, Pieces};
use crate::spec::Arm;
use crate::state::Ending;
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// The player who caused it picks the order, and so takes the elephants' own side first.
    pub(super) fn rampage(&mut self, unit: Piece) -> Played {
        self.count(Rule::Rampage, true);
        let side = self.profile(unit).side;
        let view = self.view();
        let beside: Pieces = view.hex(unit).around().iter().filter_map(|hex| view.piece_at(hex)).collect();
        for target in [side, side.enemy()].into_iter().flat_map(|side| beside & self.board.roster.of[side]) {
            let roll = Roll::bare(self.view(), self.board.rampage_dice, target);
            self.land_hits(Attack { unit, target }, Blow::Rampage, roll)?;
        }
        Ok(())
    }

    /// Has what blocks elephants pay for the hexes that they owe, and says whether anything did.
    pub(super) fn trample(&mut self, unit: Piece, owed: u8) -> Played<bool> {
        let profile = self.profile(unit);
        let view = self.view();
        let in_the_way = view.occupied(profile.side.enemy()) | self.state.units[profile.side];
        let behind = view.hex(unit).back(profile.side) & in_the_way;
        let blockers: Pieces = behind.iter().filter_map(|hex| view.piece_at(hex)).collect();
        if profile.arm != Arm::Elephant || blockers.is_empty() {
            return Ok(false);
        }
        self.count(Rule::Trample, true);
        self.tested = Pieces::NONE;
        self.is_simultaneous = true;
        for blocker in blockers {
            match self.profile(blocker).is_leader() {
                true => self.fall(blocker)?,
                false => self.hurt(blocker, owed, Cause::Elephants, Some(unit))?,
            }
        }
        self.is_simultaneous = false;
        if Side::BOTH.iter().all(|&side| self.view().banners_needed(side) == 0) {
            return Err(Ending::Drawn);
        }
        self.check_victory().map(|()| true)
    }
}
