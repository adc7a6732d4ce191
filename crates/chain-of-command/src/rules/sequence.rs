//! Phases and turns.

use super::Referee;
use crate::board::{ATTACKER, Leaders, Teams};
use crate::event::{Event, Nerve, Rule, Setback};
use crate::spec::VehicleLimit;
use crate::state::{Damage, Step, Troops, TurnEnd};
use sandtable_core::{Progress, Side};
use sandtable_geometry::Set;

impl Referee<'_, '_> {
    /// Plays the next step in the sequence of play.
    pub fn advance(&mut self) -> Progress {
        self.state.next = match self.state.next {
            Step::SetUp => {
                self.set_up();
                self.pause(Set::NONE)
            }
            Step::TurnStart { repeating } => {
                self.start_turn();
                if self.state.turn == 1 { self.phase_of_all_hands() } else { self.pass_phase(repeating) }
            }
            Step::Phase { hands } => {
                let repeating = self.phase(hands);
                match self.state.turn_ends.take().filter(|_| !self.is_over()) {
                    Some(cause) => Step::TurnEnd { cause, repeating },
                    None => self.pass_phase(repeating),
                }
            }
            Step::TurnEnd { cause, repeating } => {
                self.end_turn(cause);
                let is_decided = self.board.stakes.scoring.is_decided(&self.state.score);
                if !is_decided && self.has_next_phase() && self.state.turn < self.board.limits.turns.0 {
                    self.pause(repeating)
                } else {
                    Step::Finish
                }
            }
            Step::Finish => {
                self.finish();
                return Progress::Over;
            }
        };
        Progress::Playing
    }

    /// Stops between two turns.
    pub(super) fn pause(&mut self, repeating: Set<usize>) -> Step {
        self.cx.outcome.held[usize::from(self.state.turn)] = self.state.score.held[ATTACKER];
        Step::TurnStart { repeating }
    }

    fn phase_of_all_hands(&self) -> Step {
        Step::Phase { hands: self.board.armies[self.state.phasing].all_hands() }
    }

    fn has_next_phase(&self) -> bool {
        let has_both_sides = !self.state.sides.iter().any(Troops::is_gone);
        !self.is_over() && has_both_sides && self.state.phase < self.board.limits.phases.0
    }

    /// The enemy has the next phase, unless some hands are `repeating` on a double six.
    fn pass_phase(&mut self, repeating: Set<usize>) -> Step {
        self.count(Rule::DoublePhase, repeating.any());
        if !self.has_next_phase() {
            return Step::Finish;
        }
        if repeating.is_empty() {
            self.state.phasing = self.state.phasing.enemy();
        } else if !self.board.rulings.whole_side_repeats {
            return Step::Phase { hands: repeating };
        }
        self.phase_of_all_hands()
    }

    pub(super) fn start_turn(&mut self) {
        self.state.turn += 1;
        self.cx.start_turn(self.state.turn);
        self.tell(self.state.phasing, Event::Turn(self.state.turn));
        for side in Side::BOTH {
            let troops = &mut self.state.sides[side];
            let returning = std::mem::take(&mut troops.returning);
            troops.reserve |= returning;
            troops.vehicle_entered = false;
            if returning.any() {
                self.tell(side, Event::Returned(returning));
            }
        }
    }

    /// Gives the hands that keep the phase.
    pub(super) fn phase(&mut self, hands: Set<usize>) -> Set<usize> {
        let side = self.state.phasing;
        let army = &self.board.armies[side];
        self.state.phase += 1;
        for troops in &mut self.state.sides {
            troops.activated = Teams::NONE;
            troops.leaders_activated = Leaders::NONE;
            troops.were_covering = std::mem::take(&mut troops.covering);
        }
        let troops = &mut self.state.sides[side];
        troops.used = Set::NONE;
        troops.unit_entered = false;
        if army.one_vehicle_per != VehicleLimit::Turn {
            troops.vehicle_entered = false;
        }
        let passing = Damage::HALTED | Damage::SILENCED;
        let dazed = army.vehicles.filter(|team| troops.teams[team].damage.intersects(passing));
        self.tell(side, Event::Phase(self.state.phase));
        let repeating = hands.filter(|hand| !self.is_over() && self.hand(hand));
        for team in dazed {
            self.state.sides[side].teams[team].damage -= passing;
        }
        if self.state.is_asleep {
            self.roll_markers();
        }
        self.count(Rule::PointShut, self.view(side).open_points() != self.state.sides[side].kept);
        if !self.is_over() {
            self.leave_by_exits();
        }
        self.take_stock();
        self.tell(side, Event::PhaseEnds);
        repeating
    }

    pub(super) fn end_turn(&mut self, cause: TurnEnd) {
        let natural = cause == TurnEnd::Natural || self.board.rulings.bought_turns_are_natural;
        for troops in &mut self.state.sides {
            troops.tactical = Teams::NONE;
            troops.overwatch = Teams::NONE;
            troops.stunned = Leaders::NONE;
        }
        self.tell(self.state.phasing, Event::TurnEnds { natural });
        for side in [self.state.phasing.enemy(), self.state.phasing] {
            while let Some(team) = self.state.sides[side].broken.first() {
                let troops = &self.state.sides[side];
                self.assailants[side] = troops.broken_by[team].get().into_iter().collect();
                let teams = troops.teams[team].group & troops.broken;
                self.rout(side, teams);
            }
            self.disengage(side.enemy());
            let troops = &mut self.state.sides[side];
            let teams = troops.pinned.filter(|team| {
                troops.shock(troops.teams[team].group) <= troops.figures(troops.teams[team].group)
            });
            troops.pinned -= teams;
            if teams.any() {
                self.tell(side, Event::Nerve { teams, nerve: Nerve::Steady });
            }
        }
        Side::BOTH.into_iter().for_each(|side| self.capture_points(side));
        self.state.natural_turns += u16::from(natural);
        if self.state.is_dark && self.state.natural_turns == self.board.night.turns.0 {
            self.dawn();
        }
        self.take_stock();
        self.board.stakes.scoring.end_turn(&mut self.state.score);
    }

    /// A side loses those that an enemy's men touch.
    fn capture_points(&mut self, side: Side) {
        for point in self.state.sides[side].kept {
            let theirs = &self.state.sides[side.enemy()];
            let at = self.state.sides[side].points[point];
            let men = theirs.digest.by_points - self.board.armies[side.enemy()].vehicles - theirs.afloat;
            if self.state.sides[side].kept.has(point)
                && theirs.few_within(self.board.command.contact.0, at, men).any()
            {
                self.state.sides[side].kept.remove(point);
                self.count(Rule::PointLost, true);
                self.tell(side, Event::PointLost { point, captured: true });
                self.setback(side, Setback::PointLost);
            }
        }
    }

    /// A side with nothing on the table or to come is beaten, unless some of it has left by an exit.
    fn take_stock(&mut self) {
        for side in [self.state.phasing.enemy(), self.state.phasing] {
            let troops = &mut self.state.sides[side];
            if troops.is_gone() && !troops.has_exited && self.state.beaten.is_none() {
                troops.morale = 0;
                self.state.beaten = Some(side);
                self.tell(side, Event::Destroyed);
            }
        }
        self.take_objectives();
    }
}
