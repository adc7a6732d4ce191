//! Taking up a position. Its counters go on the map, and then each side has a set-up phase for what it leaves out.

use super::Referee;
use crate::board::Force;
use crate::dice::Purpose;
use crate::event::{Event, Resumption};
use crate::position::Position;
use crate::staff::Duty;
use crate::state::{Next, Phase, Status};
use crate::view::Policy;
use sandtable_core::Side;
use sandtable_geometry::hex::Bounds;

impl Referee<'_, '_> {
    /// Leaves the game at the cut that ends the position's turn.
    pub fn take_up(&mut self, position: &Position) {
        self.state.clone_from(&position.state);
        let Referee { board, state, cx } = self;
        cx.unobserved(|cx| Referee { board, state, cx }.fill_in(position));
        let open = &mut self.state.open;
        open.turn = position.turn;
        open.light = self.board.schedule.turns[usize::from(position.turn)].light;
        open.phase = Phase::Action;
        self.state.next = Next::Command;
        self.count_the_past(position);
        if self.cx.is_watched() {
            let resumption = Resumption { state: self.state.clone(), pasts: position.pasts.clone() };
            self.tell(|| Event::TakenUp(Box::new(resumption)));
        }
    }

    /// Draws all that the position leaves unsaid. Meanwhile it is turn 0, so what is written is in effect at once.
    fn fill_in(&mut self, position: &Position) {
        self.roll_for_the_hour(position);
        for (force, listed) in (0..).zip(&self.board.roster.forces) {
            if let Some(least) = position.forces[usize::from(force)].least_ready {
                self.roll_for_the_rest(force, least);
            }
            self.restore_duty(force, listed);
        }
        self.plotting_phase();
        for side in [self.board.sets_up_first, self.board.sets_up_first.enemy()] {
            self.begin_phase(Phase::SetUp, side);
            self.ask(side, Policy::set_up);
            self.finish_set_up(side);
            self.state.staffs[side].note_drafts();
        }
        for (force, listed) in (0..).zip(&self.board.roster.forces) {
            if self.state.staffs[listed.side].task(force).is_given {
                self.complete_task(force, position.forces[usize::from(force)].lost_on_sheet);
            }
        }
        // A new duty has lifted this from those who are out of their defence areas.
        for (unit, stated) in self.state.open.units.iter_mut().zip(&position.state.open.units) {
            unit.status |= stated.status & Status::UNASSIGNED;
        }
    }

    /// What is rolled on the hour and lasts for it: the weather, and the number of some long guns.
    fn roll_for_the_hour(&mut self, position: &Position) {
        let schedule = &self.board.schedule;
        let throw = || schedule.weather_dice.throw(&mut Purpose::Weather.dice(self.cx.key(), position.turn));
        self.state.weather =
            position.weather.unwrap_or_else(|| schedule.weather_by_roll[usize::from(throw())]);
        for (gun, listed) in self.board.long_guns.iter().enumerate().filter(|(_, gun)| gun.once_an_hour) {
            let shots = position.long_shots[gun].or(listed.count);
            let shots = shots.unwrap_or_else(|| self.cx.dice.staff.die().div_ceil(2));
            self.state.staffs[listed.side].long_shots[gun] = shots;
        }
    }

    /// 3.4, for a force of which `least` units are known to be ready.
    fn roll_for_the_rest(&mut self, force: u16, least: u16) {
        let listed = self.board.force(force);
        let rolled = u16::from(self.cx.dice.staff.die()) + u16::from(listed.ready_die_plus.unwrap_or(0));
        self.state.open.make_ready(self.board, force, rolled.clamp(least, listed.units.len() as u16));
    }

    /// A force with no orders in the position has the scenario's. Of several defence areas, it has the nearest.
    fn restore_duty(&mut self, force: u16, listed: &Force) {
        let side = listed.side;
        let task = *self.state.staffs[side].task(force);
        let cells = || {
            self.state
                .open
                .units_in(&listed.units)
                .filter(|(_, unit)| unit.on_map())
                .map(|(_, unit)| unit.cell)
        };
        let remoteness = |&area: &u16| -> u32 {
            cells().map(|cell| u32::from(self.board.area(area).distance.at(cell))).sum()
        };
        let is_settled = listed.areas.len() == 1 || cells().next().is_some();
        match listed.areas.iter().copied().min_by_key(remoteness) {
            _ if task.is_given => self.set_duty(side, force, task.duty),
            Some(area) if is_settled => self.post(side, force, area),
            Some(_) => {}
            None => self.set_duty(side, force, if listed.reserve { Duty::Reserve } else { Duty::Unordered }),
        }
    }

    /// Where the position does not say what ground a force's orders cover, they start from where it stands.
    fn complete_task(&mut self, force: u16, lost_on_sheet: u32) {
        let board = self.board;
        let side = board.force(force).side;
        let standing = self.state.open.with_units(board, Bounds::EMPTY, force);
        let task = self.state.staffs[side].task_mut(force);
        task.steps_then = self.state.open.strength[usize::from(force)] + lost_on_sheet;
        if task.rally == Bounds::EMPTY {
            task.rally = standing;
        }
        match (task.duty, task.place) {
            _ if task.ground != Bounds::EMPTY => {}
            (Duty::Sheet(_), Some(place)) => self.state.set_out_for(board, side, force, place),
            (Duty::Unassigned, Some(place)) => task.ground = board.place(place).extent,
            (Duty::Unassigned, None) if standing == Bounds::EMPTY => task.duty = Duty::Unordered,
            (Duty::Unassigned, None) => task.ground = standing,
            _ => {}
        }
    }

    /// Brings the outcome up to the position.
    fn count_the_past(&mut self, position: &Position) {
        self.bring_guns_into_play();
        let open = &self.state.open;
        let outcome = &mut self.cx.outcome;
        for (number, (unit, past)) in open.units.iter().zip(&position.pasts).enumerate() {
            let counter = &self.board.roster.counters[number];
            outcome.lose_earlier(counter.side, counter.formation.into(), number, past.lost.into());
            if unit.on_map() {
                outcome.enter(number);
            } else if past.has_exited {
                outcome.enter(number);
                outcome.leave(number);
            } else if unit.steps == 0 && past.lost > 0 {
                outcome.destroy(number);
            }
        }
        outcome.rules |= open.totals.extras;
        outcome.held[usize::from(open.turn)] = open.score.held[Side::First];
        outcome.note_morale(open.turn, &open.battalion_morale);
    }
}
