//! The risks that leaders run.

use super::retreat::{Paths, steps_back};
use super::{Played, Referee, Roll};
use crate::event::{Blow, HELMET, Happening, Rule};
use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Passage, Piece};
use crate::spec::Terrain;
use crate::view::View;

const LONGEST_EVADE: u8 = 3;

impl View<'_> {
    /// Where a leader's evade can end.
    fn refuges(self, leader: Piece) -> Hexes {
        let side = self.profile(leader).side;
        let mut edge = self.hex(leader).only();
        let mut reached = Hexes::NONE;
        for _ in 0..LONGEST_EVADE {
            edge = steps_back(edge & Hexes::BOARD, side) & (self.board.map.passable | Hex::OFF.only());
            reached |= edge;
        }
        reached - self.occupied(side.enemy()) - self.state.leaders[side]
    }

    fn escapes(self, leader: Piece, to: Hex) -> Paths<impl Fn(Hex) -> u8> {
        let risk = move |hex| {
            self.escape_dice(leader, hex).map_or(0, |(_, dice)| dice)
                + u8::from(self.terrain(hex) == Terrain::Marsh)
        };
        Paths { side: self.profile(leader).side, through: self.board.map.passable, to, risk }
    }

    /// The dice that would be rolled at a leader on his safest way to a refuge.
    pub(crate) fn gauntlet(self, leader: Piece, to: Hex) -> u8 {
        self.escapes(leader, to).safest(self.hex(leader), LONGEST_EVADE).map_or(0, |(dice, _)| dice)
    }

    /// Those that the enemy unit on a hex, if there is one, rolls at a leader who passes.
    fn escape_dice(self, leader: Piece, hex: Hex) -> Option<(Piece, u8)> {
        let unit =
            self.state.unit_at[hex].filter(|&unit| self.profile(unit).side != self.profile(leader).side)?;
        Some((unit, self.profile(unit).dice + u8::from(self.fighter(unit).is_fresh)))
    }
}

impl Referee<'_, '_> {
    /// He dies if every die shows a helmet.
    pub(super) fn test_leader(&mut self, leader: Piece, dice: u8, in_marsh: bool) -> Played {
        let faces = self.roll(dice);
        self.tell(Happening::Tested { piece: leader, in_marsh, faces });
        if faces[HELMET] == dice { self.fall(leader) } else { Ok(()) }
    }

    /// His unit has lost blocks. One roll and its retreat test him once.
    pub(super) fn leader_shares_loss(&mut self, leader: Piece, is_eliminated: bool) -> Played {
        if !self.tested.has(leader) {
            self.tested.add(leader);
            self.test_leader(leader, if is_eliminated { 1 } else { 2 }, false)?;
        }
        if is_eliminated && self.state.on_board.has(leader) { self.leader_evades(leader) } else { Ok(()) }
    }

    pub(super) fn leader_evades(&mut self, leader: Piece) -> Played {
        let refuges = self.view().refuges(leader);
        if !refuges.any() {
            return self.fall(leader);
        }
        self.count(Rule::LeaderEvades, true);
        let to = self.choose_hex(leader, refuges, Passage::Evade);
        let risky = self.view().escapes(leader, to).risky_hexes(self.state.at[leader], LONGEST_EVADE);
        for hex in risky {
            if let Some((unit, dice)) = self.view().escape_dice(leader, hex) {
                self.count(Rule::Escape, true);
                let roll = Roll::bare(self.view(), dice, leader);
                if self.throw(Attack { unit, target: leader }, Blow::Escape, roll).0 > 0 {
                    return self.fall(leader);
                }
            }
            self.wade(leader, hex)?;
            if !self.state.on_board.has(leader) {
                return Ok(());
            }
        }
        self.shift(leader, to, Passage::Evade);
        Ok(())
    }
}
