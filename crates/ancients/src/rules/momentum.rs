//! What follows an attack that empties a hex.

use super::{Fighter, Played, Referee};
use crate::event::{Blow, Rule};
use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Passage, Piece, Pieces};
use crate::spec::{Arm, Terrain};
use crate::view::View;

impl View<'_> {
    fn can_advance(self, unit: Piece) -> bool {
        let profile = self.profile(unit);
        let is_slow = match self.terrain(self.hex(unit)) {
            Terrain::Ford | Terrain::Shallows => self.board.rulings.ford_slows_advance,
            terrain => terrain == Terrain::Marsh,
        };
        !(profile.is_machine || profile.is_fixed || is_slow && self.state.turn.moved[unit] > 0)
    }

    /// Where a unit that advances from one hex into another could go next.
    pub(crate) fn extra_hexes(self, unit: Piece, from: Hex, into: Hex) -> Hexes {
        let is_free = !self.stops(unit).has(into) && self.terrain(from) != Terrain::Marsh;
        (into.around() & (self.open_to(unit) | from.only()))
            .when(self.profile(unit).arm == Arm::Cavalry && is_free)
    }

    /// Whether a unit that has advanced to where it stands may attack again.
    pub(crate) fn has_bonus_combat(self, fighter: &Fighter) -> bool {
        let profile = self.profile(fighter.piece);
        let is_eager = profile.arm != Arm::Foot || profile.charge > 0 || fighter.has_leader;
        is_eager && !profile.is_machine && profile.battles_on_entering(self.board.map.ground(fighter.terrain))
    }
}

impl Referee<'_, '_> {
    pub(super) fn attack_with_momentum(&mut self, attack: Attack) -> Played {
        let unit = attack.unit;
        let from = self.state.at[unit];
        let emptied = self.state.at[attack.target];
        if !(self.close_combat(attack, Blow::Attack)? && self.advance(unit, emptied, Passage::Advance)?) {
            return Ok(());
        }
        if self.state.on_board.has(unit) {
            let hexes = self.view().extra_hexes(unit, from, emptied);
            let has_gone_on = self.step(unit, hexes, Passage::ExtraHex)?;
            self.count(Rule::ExtraHex, has_gone_on);
        }
        self.count_holds()?;
        let mut reached = self.state.at[unit];
        if let Some(target) = self.choose_bonus_combat(unit) {
            let emptied = self.state.at[target];
            self.count(Rule::BonusCombat, true);
            if self.close_combat(Attack { unit, target }, Blow::Bonus)?
                && self.advance(unit, emptied, Passage::LastAdvance)?
            {
                reached = emptied;
                self.count_holds()?;
            }
        }
        self.capture_by_stopping(unit, reached)
    }

    /// Says whether the unit has advanced.
    fn advance(&mut self, unit: Piece, into: Hex, passage: Passage) -> Played<bool> {
        let view = self.view();
        let hexes = (into.only() & view.open_to(unit)).when(view.can_advance(unit));
        let has_advanced = self.step(unit, hexes, passage)?;
        self.count(Rule::Advance, has_advanced);
        Ok(has_advanced)
    }

    /// Lets a unit enter one of some hexes, and says whether it did.
    fn step(&mut self, unit: Piece, hexes: Hexes, passage: Passage) -> Played<bool> {
        let here = self.state.at[unit];
        let to = self.choose_hex(unit, hexes | here.only(), passage);
        if to != here {
            self.shift(unit, to, passage);
            self.state.turn.moved[unit] += 1;
            self.tested = Pieces::NONE;
            self.wade(unit, to)?;
        }
        Ok(to != here)
    }

    fn choose_bonus_combat(&mut self, unit: Piece) -> Option<Piece> {
        let view = self.view();
        let side = view.side;
        let targets = view.neighbours(unit).when(view.has_bonus_combat(&view.fighter(unit)));
        targets.first()?;
        let target = self.ask(side, |policy, view, dice| policy.bonus_combat(view, unit, dice))?;
        self.allows(side, target.0 < 64 && targets.has(target), "bonus combat").then_some(target)
    }
}
