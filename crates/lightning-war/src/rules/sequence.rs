//! The turn: artillery, movement, direct fire, and objectives.

use super::Referee;
use crate::board::{ATTACKER, Batteries, DEFENDER};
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
        row.objectives = self.state.held;
        row.vp = self.board.vp(self.state.held);
        row.level = Level::place_of(&self.board.levels, row.vp) as u8;
        row.metrics = Column::all().map(|column| column.read(self.state)).collect();
    }

    pub(super) fn start_turn(&mut self) {
        let turn = self.state.turn + 1;
        self.state.turn = turn;
        self.cx.start_turn(turn.into());
        self.state.barrages.clear();
        self.state.smoke.retain(|&mut (_, until)| until >= turn);
        self.tell(ATTACKER, Event::Turn(turn));
        Side::BOTH.into_iter().for_each(|side| self.rally(side));
    }

    /// Orders are written at its start, and all fire lands at its end.
    pub(super) fn artillery_phase(&mut self) {
        self.tell(ATTACKER, Event::Phase(Phase::Artillery));
        let mut planned = [[Batteries::NONE; 2]; 2];
        let mut fired = [Batteries::NONE; 2];
        for side in Side::BOTH {
            self.tend_batteries(side);
            planned[side] = self.claim_for_plan(side);
            // Those that stand by for counterbattery fire take no orders.
            let standing_by = self.state.camps[side].idle & planned[side][1];
            self.state.camps[side].idle -= standing_by;
            self.take_orders(side);
            self.state.camps[side].idle |= standing_by;
        }
        for side in Side::BOTH {
            fired[side] = self.fire_plan(side, planned[side][0]) | self.fire_missions(side);
        }
        let hit = Side::BOTH.map(|side| self.reply(side, planned[side][1], fired[side], fired[side.enemy()]));
        for side in Side::BOTH {
            self.force_to_move(side, hit[side.enemy()]);
        }
    }

    /// One goes to a side that has men near it, where the other has nobody but observers.
    fn take_objectives(&mut self) {
        for (objective, own) in self.board.objectives.iter().enumerate() {
            let was_held = self.state.held >> objective & 1 != 0;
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
                self.state.held ^= 1 << objective;
                self.state.taken[objective].get_or_insert(self.state.turn);
                self.tell(ATTACKER, Event::Objective { objective, held: !was_held });
            }
        }
        self.cx.outcome.held[usize::from(self.state.turn)] = self.state.held;
    }
}
