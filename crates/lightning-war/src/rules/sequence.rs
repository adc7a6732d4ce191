//! The turn: artillery, movement, direct fire, and objectives.

use super::Referee;
use super::plans::Claims;
use crate::board::{ATTACKER, DEFENDER};
use crate::columns::Column;
use crate::event::{Event, Phase};
use crate::state::Stage;
use sandtable_core::{Level, Progress, Side};

impl Referee<'_, '_> {
    /// Plays the set-up, or one phase of a turn.
    pub fn play_stage(&mut self) -> Progress {
        self.state.next = match self.state.next {
            Stage::SetUp => {
                self.set_up();
                Stage::Artillery
            }
            Stage::Artillery => {
                self.start_turn();
                self.artillery_phase();
                Stage::Movement
            }
            Stage::Movement => {
                self.movement_phase();
                Stage::Fire
            }
            Stage::Fire => {
                self.fire_phase();
                self.take_objectives();
                if self.state.turn == self.board.turns {
                    self.finish();
                    return Progress::Over;
                }
                Stage::Artillery
            }
        };
        Progress::Playing
    }

    fn finish(&mut self) {
        self.tell(ATTACKER, Event::Ended);
        let row = &mut self.cx.outcome.row;
        row.objectives = self.state.held.0;
        row.vp = self.board.vp(self.state.held);
        row.level = Level::place_of(&self.board.levels, row.vp) as u8;
        row.metrics = Column::all().map(|column| column.read(self.state)).collect();
    }

    pub(super) fn start_turn(&mut self) {
        let turn = self.state.turn + 1;
        self.state.turn = turn;
        self.cx.start_turn(turn.into());
        self.state.barrages.clear();
        self.state.smoke.retain(|cloud| cloud.last_turn >= turn);
        self.tell(ATTACKER, Event::Turn(turn));
        Side::BOTH.into_iter().for_each(|side| self.rally(side));
    }

    /// Orders are written at its start, and all fire lands at its end.
    pub(super) fn artillery_phase(&mut self) {
        self.tell(ATTACKER, Event::Phase(Phase::Artillery));
        let claims = Side::BOTH.map(|side| self.write_orders(side));
        let fired =
            Side::BOTH.map(|side| self.fire_plan(side, claims[side].firing) | self.fire_missions(side));
        let hit = Side::BOTH.map(|side| self.reply(side, claims[side].standing_by, fired));
        for side in Side::BOTH {
            self.force_to_move(side, hit[side.enemy()]);
        }
    }

    /// The plan has the first claim on the batteries, and those that it has stand by take no orders.
    fn write_orders(&mut self, side: Side) -> Claims {
        self.tend_batteries(side);
        let claims = self.claim_for_plan(side);
        self.state.camps[side].idle -= claims.standing_by;
        self.take_orders(side);
        self.state.camps[side].idle |= claims.standing_by;
        claims
    }

    /// One goes to a side that has men near it, where the other has nobody but observers.
    fn take_objectives(&mut self) {
        for (objective, own) in self.board.objectives.iter().enumerate() {
            let was_held = self.state.held.has(objective);
            let near = |side: Side| {
                self.state.camps[side].places.within(
                    self.board.fight.objective_within.0,
                    own.at,
                    self.board.armies[side].troops.line,
                )
            };
            let taker = if was_held { DEFENDER } else { ATTACKER };
            if (near(taker) - self.board.armies[taker].troops.vehicles).any()
                && near(taker.enemy()).is_empty()
            {
                self.state.held.flip(objective);
                self.state.taken[objective].get_or_insert(self.state.turn);
                self.tell(ATTACKER, Event::Objective { objective, held: !was_held });
            }
        }
        self.cx.outcome.held[usize::from(self.state.turn)] = self.state.held.0;
    }
}
