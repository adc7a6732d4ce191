//! Flags, retreats and evasion.

use super::{Fighter, Played, Referee};
use crate::event::{Blow, Cause, Happening, Rule};
use crate::hex::{Hex, Hexes, LAST_ROW};
use crate::orders::{Flags, Passage, Piece};
use crate::spec::Arm;
use crate::view::View;
use sandtable_core::Side;

const EVADE_HEXES: u8 = 2;

/// Where the best ways back end, and the hexes by which they fall short.
pub(crate) struct WayBack {
    pub ends: Hexes,
    pub owed: u8,
}

/// The ways back for one piece, among which its owner takes the safest.
pub(super) struct Paths<F> {
    pub side: Side,
    pub through: Hexes,
    pub to: Hex,
    /// The dice that entering a hex would draw.
    pub risk: F,
}

/// The steps back from some hexes. From the baseline there is only the one off the board.
pub(super) fn steps_back(hexes: Hexes, side: Side) -> Hexes {
    hexes.back(side) | Hex::OFF.only().when(hexes.meets(Hexes::BASELINES[side]))
}

impl<F: Fn(Hex) -> u8> Paths<F> {
    /// The least risk of a path of at most so many steps, and its first step.
    pub fn safest(&self, from: Hex, steps: u8) -> Option<(u8, Hex)> {
        let risk = |next: Hex| {
            let rest = if next == self.to { 0 } else { self.safest(next, steps - 1)?.0 };
            Some(((self.risk)(next) + rest, next))
        };
        let open = steps_back(from.only(), self.side) & (self.through | self.to.only());
        open.when(steps > 0).iter().filter_map(risk).min_by_key(|&(risk, _)| risk)
    }

    /// The hexes of that path at which there is a risk, in order.
    pub fn risky_hexes(&self, mut from: Hex, steps: u8) -> arrayvec::ArrayVec<Hex, { LAST_ROW as usize }> {
        let step = |left| {
            from = self.safest(from, left).filter(|&(risk, _)| risk > 0 && from != self.to)?.1;
            Some(from)
        };
        (1..=steps).rev().map_while(step).filter(|&hex| (self.risk)(hex) > 0).collect()
    }
}

impl View<'_> {
    pub(crate) fn way_back(self, unit: Piece, hexes: u8) -> WayBack {
        let side = self.profile(unit).side;
        let open = self.open_to(unit);
        let mut ends = self.hex(unit).only();
        let mut joined = Hexes::NONE;
        for owed in (1..=hexes).rev() {
            let next = ends.back(side) & open;
            joined |= next & self.state.leaders[side];
            if !(next - joined).any() {
                return if joined.any() { WayBack { ends: joined, owed: 0 } } else { WayBack { ends, owed } };
            }
            ends = next - joined;
        }
        WayBack { ends: ends | joined, owed: 0 }
    }

    /// The hexes that a unit retreats for each flag that another rolls.
    pub(crate) fn hexes_a_flag(self, roller: Piece, unit: Piece) -> u8 {
        let profile = self.profile(unit);
        profile.retreat + u8::from(profile.has_horses() && self.profile(roller).arm == Arm::Elephant)
    }
}

impl Referee<'_, '_> {
    pub(super) fn take_flags(
        &mut self,
        roller: &Fighter,
        target: &Fighter,
        blow: Blow,
        rolled: u8,
    ) -> Played {
        let unit = target.piece;
        let profile = self.profile(unit);
        let view = self.view();
        let now = Fighter { is_fresh: target.is_fresh, ..view.fighter(unit) };
        let ignorable = view.ignorable_flags(roller, &now, blow).min(rolled);
        let hexes = view.hexes_a_flag(roller.piece, unit);
        let may_reply =
            blow == Blow::FirstStrike || matches!(blow, Blow::Attack | Blow::Bonus) && !self.has_struck_first;
        let flags = Flags { unit, roller: roller.piece, rolled, ignorable, hexes, may_reply };
        let mut ignored = 0;
        if ignorable > 0 {
            ignored = self.ask(profile.side, |policy, view, dice| policy.ignore_flags(view, flags, dice));
            ignored *= u8::from(self.allows(profile.side, ignored <= ignorable, "flags"));
        }
        let hexes = hexes.saturating_mul(rolled - ignored);
        self.count(Rule::IgnoredFlag, ignored > 0);
        self.count(Rule::Frightened, hexes > 0 && flags.hexes > profile.retreat);
        self.tell(Happening::Flagged { unit, ignored, hexes });
        if hexes == 0 {
            return Ok(());
        } else if profile.arm == Arm::Elephant {
            self.rampage(unit)?;
        }
        let owed = self.fall_back(unit, hexes, Passage::Retreat)?;
        if owed > 0 && self.state.on_board.has(unit) && !self.trample(unit, owed)? {
            self.count(Rule::BlockedRetreat, true);
            self.hurt(unit, owed, Cause::BlockedRetreat, Some(roller.piece))?;
        }
        self.passing = None;
        self.count_holds()
    }

    pub(super) fn evade(&mut self, unit: Piece) -> Played {
        self.count(Rule::Evade, true);
        if self.state.on_board.has(unit) {
            self.fall_back(unit, EVADE_HEXES, Passage::Evade)?;
        }
        if self.state.on_board.has(unit) && self.profile(unit).is_machine {
            self.state.put(self.board, unit, Hex::OFF);
            self.state.gone.add(unit);
            self.cx.outcome.leave(unit.0.into());
            self.count(Rule::Abandoned, true);
            self.tell(Happening::Abandoned(unit));
        }
        self.passing = None;
        self.count_holds()
    }

    /// Takes a unit back as far as it can go, and gives the hexes that it still owes.
    fn fall_back(&mut self, unit: Piece, hexes: u8, passage: Passage) -> Played<u8> {
        let WayBack { ends, owed } = self.view().way_back(unit, hexes);
        let from = self.state.at[unit];
        let to = self.choose_hex(unit, ends, passage);
        let view = self.view();
        let side = self.profile(unit).side;
        let marsh = view.still(self.board.map.marsh);
        let paths = Paths {
            side,
            through: view.open_to(unit) - self.state.leaders[side],
            to,
            risk: |hex| marsh.has(hex).into(),
        };
        self.passing = (to != from).then_some(unit);
        for hex in paths.risky_hexes(from, if marsh.any() { from.distance(to) } else { 0 }) {
            self.shift(unit, hex, passage);
            self.wade(unit, hex)?;
            if !self.state.on_board.has(unit) {
                return Ok(0);
            }
        }
        if self.state.at[unit] != to {
            self.shift(unit, to, passage);
        }
        Ok(owed)
    }
}
