//! Starts a game from a position: a fresh set-up that nobody hears of, with all that the position says laid over it.

use super::write::whereabouts;
use super::{CallPosition, CampPosition, Position, Stand, UnitPosition};
use crate::board::{ATTACKER, Footing};
use crate::event::{Event, Fact, Whereabouts};
use crate::orders::{Aim, Terms, Way};
use crate::rules::{Referee, lay_mission};
use crate::spec::Band;
use crate::state::{Activity, BatteryState, Mission, Stage, UnitState};
use crate::view::View;
use sandtable_core::Side;

impl Referee<'_, '_> {
    pub(super) fn take_up(&mut self, position: &Position) {
        let board = self.board;
        let reports = position.camps.each_ref().map(|camp| camp.reports.as_deref());
        self.cx.unobserved(|cx| Referee { board, state: &mut *self.state, cx }.set_up(reports));
        self.state.next = Stage::Artillery;
        self.state.turn = position.turn;
        self.state.score = position.score;
        self.state.taken = position.taken;
        self.state.smoke.extend_from_slice(&position.smoke);
        self.state.fires.extend_from_slice(&position.fires);
        for (side, camp) in Side::BOTH.into_iter().zip(&position.camps) {
            camp.units.iter().for_each(|unit| self.restore_unit(side, unit));
            self.restore_batteries(side, camp);
            self.restore_plan(side, camp);
            camp.calls.iter().for_each(|call| self.restore_call(side, call));
            self.state.camps[side].counts = camp.counts;
            self.count_the_past(side, camp);
        }
        position.fires.iter().for_each(|&fire| self.state.burn_out(board, fire));
        self.cx.outcome.held.fill(position.score.held[ATTACKER]);
        for side in Side::BOTH {
            self.cx.policy(side).take_up(View::new(board, self.state, side));
        }
        if self.cx.is_watched() {
            self.tell_of(position);
        }
    }

    fn restore_unit(&mut self, side: Side, own: &UnitPosition) {
        let unit = own.unit;
        let info = &self.board.armies[side].troops.units[unit];
        let camp = &mut self.state.camps[side];
        let UnitState { leg, place, station, .. } = camp.units[unit];
        let as_set_up = || Stand {
            footing: Footing { station, ..Footing::new(self.board, info, camp.at(unit)) },
            leg,
            place,
        };
        let Stand { footing, leg, place } = own.stand.unwrap_or_else(as_set_up);
        camp.places.put(unit, footing.at);
        camp.units[unit] = UnitState {
            steps: own.steps,
            cover: own.shelter.unwrap_or(footing.cover),
            leg,
            posted: own.posted,
            slowed: footing.slowed,
            place,
            station: footing.station,
        };
        camp.down.remove(unit);
        if own.is_down {
            camp.down.add(unit);
        }
        if !own.is_hidden {
            camp.exposed.add(unit);
        }
        if let Some(step) = own.step {
            camp.moving.add(unit);
            camp.courses.note_step(unit, step.into());
        }
        if let Some(goal) = own.goal {
            camp.marching.add(unit);
            camp.courses.send(unit, goal);
        }
        if own.steps == 0 || own.exit.is_some() {
            camp.take_off(unit);
        }
    }

    fn restore_batteries(&mut self, side: Side, position: &CampPosition) {
        let guns = &self.board.armies[side].guns;
        let camp = &mut self.state.camps[side];
        for (battery, own) in guns.all.iter().zip(&position.batteries) {
            let distance = own.distance.unwrap_or(camp.batteries[battery].distance);
            let band = guns.batteries[battery].band_at(distance).unwrap_or(Band::Short);
            camp.batteries[battery] = BatteryState { distance, band, ..own.state };
        }
        camp.shifting = guns.all.filter(|battery| camp.batteries[battery].activity.is_shifting());
        camp.idle = guns.all - camp.shifting;
        camp.registered.clear();
        camp.registered.extend_from_slice(&position.registered);
    }

    fn restore_plan(&mut self, side: Side, position: &CampPosition) {
        let plan = &mut self.state.camps[side].plan;
        for aim in &position.aims {
            let plotted = &mut plan[aim.line];
            plotted.line.aim = aim.at.map_or(plotted.line.aim, Aim::Point);
            plotted.fall = aim.fall;
        }
        if let Some(lines) = &position.own_lines {
            plan.truncate(self.board.armies[side].plan.len());
            plan.extend_from_slice(lines);
        }
    }

    fn restore_call(&mut self, side: Side, &CallPosition { call, way, called, due, fall }: &CallPosition) {
        let view = View::new(self.board, self.state, side);
        let laid = lay_mission(view, call, Terms { way, delay: 0 }, called, self.cx.dice.aim(side));
        let has_begun = due <= self.state.turn.into();
        let camp = &mut self.state.camps[side];
        camp.missions.push(Mission { due, has_begun, centre: fall.unwrap_or(laid.centre), ..laid });
        camp.idle -= call.batteries;
        for battery in call.batteries {
            camp.batteries[battery].activity = match way {
                Way::Direct => Activity::FiringDirect,
                _ if has_begun => Activity::FiringOnCall,
                _ => Activity::Computing,
            };
        }
    }

    /// Gives the outcome who is in play, and the steps that are lost already.
    fn count_the_past(&mut self, side: Side, position: &CampPosition) {
        let army = &self.board.armies[side];
        for unit in army.troops.all() {
            let info = &army.troops.units[unit];
            let number = self.board.number(side, unit);
            let camp = &self.state.camps[side];
            let lost = info.starts_with - camp.units[unit].steps;
            self.cx.outcome.enter(number);
            self.cx.outcome.lose_earlier(side, info.formation, number, lost.into());
            match whereabouts(self.board, side, camp, unit) {
                Whereabouts::At(at) => self.take_ground(side, self.board.ground.table.site(at) as u32),
                Whereabouts::Left(_) => self.cx.outcome.leave(number),
                Whereabouts::Lost => self.cx.outcome.destroy(number),
            }
        }
        for battery in army.guns.all - position.to_come {
            self.come_into_play(side, battery);
        }
    }

    fn tell_of(&mut self, position: &Position) {
        self.tell_fact(ATTACKER, Fact::Turn { turn: position.turn, turn_vp: position.score.by_turn });
        for (objective, &taken) in position.taken.iter().enumerate().take(self.board.objectives.len()) {
            self.tell_fact(
                ATTACKER,
                Fact::Objective { objective, holder: position.score.holder(objective), taken },
            );
        }
        position.smoke.iter().for_each(|&cloud| self.tell_fact(ATTACKER, Fact::Smoke(cloud)));
        position.fires.iter().for_each(|&fire| self.tell_fact(ATTACKER, Fact::Fire(fire)));
        for side in Side::BOTH {
            self.facts(side).into_iter().for_each(|fact| self.tell_fact(side, fact));
        }
    }

    fn tell_fact(&mut self, side: Side, fact: Fact) {
        self.tell(side, Event::Resumed(fact));
    }

    fn facts(&self, side: Side) -> Vec<Fact> {
        let army = &self.board.armies[side];
        let camp = &self.state.camps[side];
        let next_turn = u16::from(self.state.turn) + 1;
        let units = army.troops.all().iter().map(|unit| Fact::Unit {
            unit,
            steps: camp.units[unit].steps,
            whereabouts: whereabouts(self.board, side, camp, unit),
            is_down: camp.down.has(unit),
        });
        let batteries =
            army.guns.all.iter().map(|battery| Fact::Battery { battery, state: camp.batteries[battery] });
        let ranged = camp.registered.iter().map(|point| Fact::Ranged { batteries: point.by, at: point.at });
        let calls = camp.missions.iter().map(|&Mission { call, way, due, .. }| Fact::Call {
            call,
            way,
            due: due.max(next_turn),
        });
        let lines = camp.plan.iter().map(|plotted| Fact::Line(plotted.line));
        units.chain(batteries).chain(ranged).chain(calls).chain(lines).collect()
    }
}
