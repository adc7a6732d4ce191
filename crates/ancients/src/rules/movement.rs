//! Ordered moves.

use super::{Played, Referee};
use crate::board::{Command, Goal};
use crate::event::{Cause, Happening, Rule};
use crate::hex::{Hex, Hexes};
use crate::orders::{Move, Passage, Piece, Pieces};
use crate::spec::{Arm, Class, Effect, GoalKind, LONGEST_MOVE, Terrain};
use crate::view::View;

/// How far a piece may go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Pace {
    /// And still battle, if its weapons and the ground allow.
    pub fighting: u8,
    /// For any purpose. Beyond this a move is a charge.
    pub free: u8,
}

/// The hexes at which a move can end, by their distance. Double Time lengthens a charge by one.
pub(crate) type Rings = arrayvec::ArrayVec<Hexes, { LONGEST_MOVE as usize + 2 }>;

impl<'a> View<'a> {
    pub(crate) fn pace(self, piece: Piece, command: Command) -> Pace {
        let profile = self.profile(piece);
        let is_marching_foot = profile.arm == Arm::Foot && !profile.is_machine;
        let led = self
            .leader_of(piece)
            .filter(|_| is_marching_foot)
            .map_or(0, |leader| self.profile(leader).leads_foot);
        let moves = profile.moves.max(led);
        let mut pace = Pace { fighting: moves.max(profile.charge), free: moves.max(profile.march) };
        let mut most = if self.terrain(self.hex(piece)) == Terrain::Marsh { 1 } else { u8::MAX };
        match command.effect {
            _ if profile.is_fixed => most = 0,
            Effect::Clash | Effect::Volleys => most = 0,
            Effect::Line => most = most.min(command.moves),
            Effect::DoubleTime if profile.charge > 0 => {
                pace = Pace { fighting: command.moves + 1, free: pace.free.min(command.moves) }
            }
            Effect::DoubleTime if is_marching_foot => {
                pace = Pace { fighting: command.moves, free: command.moves }
            }
            Effect::Charge => {
                pace = Pace { fighting: moves.max(command.moves), free: pace.free.max(command.moves) }
            }
            _ => {}
        }
        Pace { fighting: pace.fighting.min(most), free: pace.free.min(most) }
    }

    /// The hexes that a unit can enter in any way, of which those with a lone leader of its own end its move.
    pub(crate) fn open_to(self, unit: Piece) -> Hexes {
        let profile = self.profile(unit);
        let map = &self.board.map;
        let others = self.state.leaders[profile.side].when(self.leader_of(unit).is_some());
        let barred = self.still(map.barred_to_machines).when(profile.is_machine);
        map.passable - barred - self.occupied(profile.side.enemy()) - self.state.units[profile.side] - others
    }

    /// The terrain that ends a piece's ordered move.
    pub(crate) fn stops(self, piece: Piece) -> Hexes {
        let map = &self.board.map;
        self.still(if self.profile(piece).arm == Arm::Foot { map.stops_all } else { map.stops_mounted })
    }

    fn exits(self) -> impl Iterator<Item = (usize, &'a Goal)> {
        self.board
            .goals
            .iter()
            .enumerate()
            .filter(move |(_, goal)| goal.kind == GoalKind::Exit && goal.side == self.side)
    }

    pub(crate) fn rings(self, piece: Piece, command: Command, pace: Pace) -> Rings {
        let exits = self.exits().fold(Hexes::NONE, |all, (_, goal)| all | goal.hexes);
        self.rings_with(piece, command, pace, exits.when(!self.profile(piece).is_leader()))
    }

    /// The richest exit by which a unit can leave.
    fn exit_of(self, unit: Piece, command: Command, pace: Pace) -> Option<usize> {
        let leads_off = |goal: &Goal| {
            self.rings_with(unit, command, pace, goal.hexes).iter().any(|ring| ring.has(Hex::OFF))
        };
        self.exits()
            .filter(|(_, goal)| leads_off(goal))
            .max_by_key(|(_, goal)| goal.banners)
            .map(|(at, _)| at)
    }

    #[inline(always)]
    fn rings_with(self, piece: Piece, command: Command, pace: Pace, mut exits: Hexes) -> Rings {
        let profile = self.profile(piece);
        let side = profile.side;
        let enemies = self.occupied(side.enemy());
        let mut halts = self.stops(piece);
        let (mut unseen, ends) = if profile.is_leader() {
            (self.board.map.passable - enemies, Hexes::BOARD - self.state.leaders[side])
        } else {
            let is_light_card = command.class == Some(Class::Light);
            let crossed = self.state.units[side].when(is_light_card && profile.is_light_foot());
            halts |= self.lone_leaders(side);
            let open = self.open_to(piece);
            (open | crossed, open)
        };
        let here = self.hex(piece);
        let mut rings = Rings::new();
        rings.push(here.only());
        unseen -= here.only();
        let mut edge = here.only();
        for distance in 1..pace.fighting.max(pace.free) + 1 {
            let entered = if distance == 1 { here.around() } else { edge.around() } & unseen;
            let mut ring = entered & ends;
            if distance > pace.free {
                ring = ring & enemies.around();
            } else if edge.meets(exits) {
                ring |= Hex::OFF.only();
                exits = Hexes::NONE;
            }
            rings.push(ring);
            unseen -= entered;
            edge = entered - halts;
        }
        rings
    }

    /// The ordered pieces that have yet to move or to stay.
    pub fn unmoved(self) -> Pieces {
        self.state.turn.may_move & self.state.on_board
    }

    /// Where one of those can end its move, with its own hex.
    pub fn reach(self, piece: Piece) -> Hexes {
        let command = self.state.turn.command;
        self.rings(piece, command, self.pace(piece, command))
            .into_iter()
            .fold(Hexes::NONE, |all, ring| all | ring)
    }
}

impl Referee<'_, '_> {
    pub(super) fn move_pieces(&mut self) -> Played {
        while self.view().unmoved().any()
            && let Some(order) =
                self.ask(self.state.turn.side, |policy, view, dice| policy.next_move(view, dice))
        {
            self.make_move(order)?;
        }
        self.state.turn.may_move = Pieces::NONE;
        Ok(())
    }

    /// An illegal move ends the moving.
    pub(super) fn make_move(&mut self, Move { piece, to }: Move) -> Played {
        let view = self.view();
        let command = self.state.turn.command;
        let is_unmoved = piece.0 < 64 && view.unmoved().has(piece);
        if is_unmoved && to == view.hex(piece) {
            self.state.turn.may_move.remove(piece);
            return Ok(());
        }
        let pace = view.pace(piece, command);
        let distance =
            is_unmoved.then(|| view.rings(piece, command, pace).iter().position(|ring| ring.has(to)));
        let Some(distance) = distance.flatten().map(|distance| distance as u8) else {
            self.allows(self.state.turn.side, false, "move");
            self.state.turn.may_move = Pieces::NONE;
            return Ok(());
        };
        let profile = self.profile(piece);
        let from = view.hex(piece);
        let is_stopped = view.stops(piece).has(to);
        let can_battle =
            distance <= pace.fighting && profile.battles_on_entering(self.board.map.ground(view.terrain(to)));
        let is_charge = distance > pace.free;
        let detaches = profile.is_leader() && self.state.unit_at[from].is_some();
        let exit = (to == Hex::OFF).then(|| view.exit_of(piece, command, pace)).flatten();
        self.count(Rule::Charge, is_charge);
        self.count(Rule::TerrainStop, is_stopped);
        self.count(Rule::Detach, detaches);
        self.shift(piece, to, Passage::Ordered);

        let there = [self.state.unit_at[to], self.state.leader_at[to], Some(piece)];
        let turn = &mut self.state.turn;
        turn.may_move -= there.into_iter().flatten().collect();
        turn.moved[piece] += distance;
        turn.may_battle -= Pieces::only(piece).when(!can_battle);
        turn.charging |= Pieces::only(piece).when(is_charge);
        turn.stopped |= Pieces::only(piece).when(is_stopped);
        self.tested = Pieces::NONE;
        self.wade(piece, to)?;
        self.count_holds()?;
        match exit {
            Some(goal) => self.score_once_more(goal),
            None => self.capture_by_stopping(piece, to),
        }
    }

    /// Rolls for a piece that has entered a hex, if that is a marsh.
    pub(super) fn wade(&mut self, piece: Piece, hex: Hex) -> Played {
        if self.view().terrain(hex) != Terrain::Marsh {
            return Ok(());
        } else if self.profile(piece).is_leader() {
            return self.test_leader(piece, 1, true);
        }
        let faces = self.roll(1);
        self.tell(Happening::Tested { piece, in_marsh: true, faces });
        let hits = faces[self.profile(piece).class as usize];
        self.count(Rule::Marsh, hits > 0);
        let passing = self.passing.replace(piece);
        self.hurt(piece, hits, Cause::Marsh, None)?;
        self.passing = passing;
        Ok(())
    }
}
