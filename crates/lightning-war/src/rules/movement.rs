//! Units follow their routes, and are caught by any beaten zone that they cross.

use super::Referee;
use crate::board::{ATTACKER, Unit, Units};
use crate::event::{Event, Phase, Rule};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    /// Vehicles that were only buttoned up always go on.
    pub(super) fn rally(&mut self, side: Side) {
        let vehicles = self.board.armies[side].troops.vehicles;
        let chance = self.board.fight.rally.0 as u8;
        for unit in self.state.camps[side].down {
            if vehicles.has(unit) || self.cx.dice.ground[side].chance(chance) {
                self.state.camps[side].down.remove(unit);
                self.tell(side, Event::Up(unit));
            }
        }
    }

    pub(super) fn movement_phase(&mut self) {
        self.tell(ATTACKER, Event::Phase(Phase::Movement));
        for side in Side::BOTH {
            let camp = &mut self.state.camps[side];
            camp.moving = Units::NONE;
            for unit in camp.marching - camp.down {
                if let Some(to) = self.next_step(side, unit) {
                    self.march(side, unit, to);
                }
            }
        }
    }

    /// Where a unit would end this turn. It stops for an enemy at close quarters, and at its route's end mops up.
    fn next_step(&mut self, side: Side, unit: Unit) -> Option<Point> {
        let troops = &self.board.armies[side].troops;
        let fight = &self.board.fight;
        let info = &troops.units[unit];
        let state = &self.state.camps[side].units[unit];
        let at = self.state.camps[side].at(unit);
        let reach = info.speed * (100 - i32::from(state.slowed)) / 100;
        let Some(force) = info.force.map(|force| &troops.forces[force]) else {
            return (state.posted <= self.state.turn).then(|| at.towards(state.goal, reach));
        };
        if self.state.turn < force.starts {
            return None;
        }
        let theirs = &self.state.camps[side.enemy()];
        let enemy = &self.board.armies[side.enemy()].troops;
        // Only those who can harm a vehicle stop for one.
        let foes = theirs.exposed - enemy.observers - enemy.vehicles.when(info.anti_tank == 0);
        let goal =
            force.route.get(usize::from(state.leg)).map(|&point| self.board.in_line(state.offset, point));
        let lookout = if goal.is_some() { fight.close_within.0 + reach } else { fight.mops_up.0 };
        let Some(foe) = theirs.places.nearest(at, theirs.places.within(lookout, at, foes)) else {
            return goal.map(|goal| at.towards(goal, reach));
        };
        let gap = at.distance(theirs.at(foe)) + 1 - fight.close_within.0;
        // A tank does not lead the way into close quarters.
        let closes = gap > 0 && info.armour.is_none();
        closes.then(|| at.towards(theirs.at(foe), reach.min(gap + fight.close_within.0 / 4)))
    }

    fn march(&mut self, side: Side, unit: Unit, to: Point) {
        let from = self.state.camps[side].at(unit);
        let troops = &self.board.armies[side].troops;
        if self.state.barrages.iter().any(|barrage| barrage.side == side && barrage.zone.meets(from, to)) {
            return self.count(Rule::WaitsForLift, true);
        }
        self.take_ground(side, (from + to).scaled(1, 2));
        self.take_ground(side, to);
        self.state.put(self.board, side, unit, to);
        let camp = &mut self.state.camps[side];
        let info = &troops.units[unit];
        camp.moving.add(unit);
        camp.exposed |= Units::only(unit) - troops.observers;
        let state = &mut camp.units[unit];
        state.step = to - from;
        match info.force.map(|force| &troops.forces[force].route) {
            Some(route) => {
                let offset = state.offset;
                let is_there = |&point: &Point| self.board.in_line(offset, point) == to;
                state.leg += u8::from(route.get(usize::from(state.leg)).is_some_and(is_there));
            }
            None if to == state.goal => {
                state.posted = self.state.turn + 1 + info.sets_up;
                camp.marching.remove(unit);
                self.count(Rule::Post, true);
            }
            None => {}
        }
        self.tell(side, Event::Moved { unit, from, to });
        for at in 0..self.state.barrages.len() {
            let barrage = &mut self.state.barrages[at];
            if barrage.zone.meets(from, to)
                && !barrage.struck[side].has(unit)
                && self.state.camps[side].on_board().has(unit)
            {
                barrage.struck[side].add(unit);
                let barrage = *barrage;
                self.count(Rule::MovedThrough, true);
                self.shell(side, unit, &barrage);
            }
        }
    }
}
