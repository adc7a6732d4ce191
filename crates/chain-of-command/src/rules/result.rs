//! Who holds the objectives, and how the game comes out.

use super::Referee;
use crate::board::{ATTACKER, Aim, DEFENDER};
use crate::digest::Contenders;
use crate::event::Event;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    /// The side that alone has unbroken men near a point.
    fn master_of(&self, point: Point) -> Option<Side> {
        let is_there = |side: Side| {
            let troops = &self.state.sides[side];
            let men = Contenders::of(troops).near - self.board.armies[side].vehicles;
            men.iter().any(|team| troops.at(team).is_within(self.board.command.objective_within.0, point))
        };
        match (is_there(ATTACKER), is_there(DEFENDER)) {
            (true, false) => Some(ATTACKER),
            (false, true) => Some(DEFENDER),
            _ => None,
        }
    }

    /// Objectives change hands only if those who contend for them have changed, or have moved.
    #[inline]
    pub(super) fn take_objectives(&mut self) {
        let contenders = Some(self.state.sides.each_ref().map(Contenders::of));
        if self.state.judged != contenders {
            self.state.judged = contenders;
            self.judge_objectives();
        }
    }

    fn judge_objectives(&mut self) {
        for (objective, aim) in self.board.objectives.iter().map(|objective| objective.aim).enumerate() {
            let master = match aim {
                Aim::SquadsAcross(squads) if self.view(ATTACKER).squads_across() >= squads => Some(ATTACKER),
                Aim::SquadsAcross(_) => Some(DEFENDER),
                Aim::Point(at) => self.master_of(at),
            };
            if let Some(side) = master.filter(|_| master != self.state.score.holder(objective)) {
                self.state.score.hand_over(objective, master);
                self.tell(side, Event::Objective(objective));
            }
        }
    }

    pub(super) fn finish(&mut self) {
        let board = self.board;
        let stakes = &board.stakes;
        self.tell(ATTACKER, Event::Ended { beaten: self.state.beaten });
        let state = &*self.state;
        self.cx.outcome.held[usize::from(state.turn)] = state.score.held[ATTACKER];
        let row = &mut self.cx.outcome.row;
        row.level = stakes.level(state.beaten, &state.score) as u8;
        row.vp = state.vp(board);
        row.objectives = state.score.held[ATTACKER];
        let columns = board.columns.iter().map(|column| column.read(state));
        row.metrics = columns.chain(stakes.scoring.metrics(&state.score)).collect();
    }
}
