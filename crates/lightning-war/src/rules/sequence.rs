//! The turn: artillery, movement, direct fire, and objectives.

use super::Referee;
use super::plans::Claims;
use crate::board::{ATTACKER, Units};
use crate::columns::Column;
use crate::event::{Event, Phase};
use crate::state::Stage;
use sandtable_core::{Progress, Side};

impl Referee<'_, '_> {
    /// Plays the set-up, or one phase of a turn.
    pub fn play_stage(&mut self) -> Progress {
        self.state.next = match self.state.next {
            Stage::SetUp => {
                self.set_up([None; 2]);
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
                self.leave_by_exits();
                self.board.scoring.end_turn(&mut self.state.score);
                if self.state.turn == self.board.turns || self.board.scoring.is_decided(&self.state.score) {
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
        let scoring = &self.board.scoring;
        let score = &self.state.score;
        row.objectives = score.held[ATTACKER];
        row.vp = scoring.total(score);
        row.level = scoring.level(score, &self.board.levels) as u8;
        row.metrics =
            Column::all().map(|column| column.read(self.state)).chain(scoring.metrics(score)).collect();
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
            let reach = self.board.fight.objective_within.0;
            let is_near =
                |side: Side, among: Units| self.state.camps[side].places.any_within(reach, own.at, among);
            let takes = |&side: &Side| {
                let troops = &self.board.armies[side].troops;
                self.state.score.holder(objective) != Some(side)
                    && is_near(side, troops.line - troops.vehicles)
                    && !is_near(side.enemy(), self.board.armies[side.enemy()].troops.line)
            };
            if let Some(taker) = Side::BOTH.into_iter().find(takes) {
                self.state.score.hand_over(objective, Some(taker));
                self.state.taken[objective].get_or_insert(self.state.turn);
                self.tell(taker, Event::Objective { objective });
            }
        }
        self.cx.outcome.held[usize::from(self.state.turn)..].fill(self.state.score.held[ATTACKER]);
    }

    /// Men who are down stay.
    fn leave_by_exits(&mut self) {
        for (number, (exit, &area)) in self.board.scoring.exits.iter().zip(&self.board.exits).enumerate() {
            let camp = &self.state.camps[exit.side];
            for unit in (camp.places.inside(area) & self.board.armies[exit.side].troops.line) - camp.down {
                self.state.camps[exit.side].take_off(unit);
                self.state.score.leave_by(number);
                self.cx.outcome.leave(self.board.number(exit.side, unit));
                self.tell(exit.side, Event::Left { unit, exit: number });
            }
        }
    }
}
