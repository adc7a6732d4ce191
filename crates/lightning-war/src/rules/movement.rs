//! Units follow their routes, and are caught by any beaten zone that they cross.

use super::Referee;
use crate::board::{ATTACKER, Unit, Units};
use crate::event::{Event, Phase, Rule};
use crate::spec::{Cover, Exposure};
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

    /// Stands a unit at a point, in the cover that is there.
    #[inline(always)]
    pub(super) fn put(&mut self, side: Side, unit: Unit, at: Point) {
        let ground = &self.board.ground;
        let terrain = ground.terrain(ground.table.layers.at(at));
        let cover = match terrain.cover.filter(|_| !self.state.fires.iter().any(|fire| fire.holds(at))) {
            Some(Cover::Woods) => Exposure::Woods,
            Some(Cover::Building) => Exposure::Building,
            None => Exposure::Standing,
        };
        let camp = &mut self.state.camps[side];
        camp.places.put(unit, at);
        camp.units[unit].cover = self.board.armies[side].troops.units[unit].armour.unwrap_or(cover);
        camp.units[unit].slowed = terrain.slows.0 as u8;
        self.cx.outcome.control[ground.table.site(at)] = Some(side);
    }

    pub(super) fn movement_phase(&mut self) {
        self.tell(ATTACKER, Event::Phase(Phase::Movement));
        for side in Side::BOTH {
            let camp = &mut self.state.camps[side];
            camp.moving = Units::NONE;
            for unit in camp.marching - camp.down {
                if let Some(to) = self.next_step(side, unit) {
                    self.advance(side, unit, to);
                }
            }
        }
    }

    /// Where a unit would end this turn. It stops for an enemy at close quarters, and at its route's end mops up.
    #[inline(always)]
    fn next_step(&mut self, side: Side, unit: Unit) -> Option<Point> {
        let troops = &self.board.armies[side].troops;
        let fight = &self.board.fight;
        let size = self.board.ground.table.size;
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
        let goal = force.route.get(usize::from(state.leg)).map(|&point| (point + info.offset).kept_on(size));
        let near = theirs.places.within(
            if goal.is_some() { fight.close_within.0 + reach } else { fight.mops_up.0 },
            at,
            foes,
        );
        let gap = theirs
            .places
            .nearest(at, near)
            .map(|foe| (theirs.at(foe), at.distance(theirs.at(foe)) + 1 - fight.close_within.0));
        match (goal, gap) {
            (_, Some((_, ..=0))) | (None, None) => None,
            // A tank does not lead the way into close quarters.
            (_, Some((foe, gap))) => {
                info.armour.is_none().then(|| at.towards(foe, reach.min(gap + fight.close_within.0 / 4)))
            }
            (Some(goal), None) => Some(at.towards(goal, reach)),
        }
    }

    #[inline(always)]
    fn advance(&mut self, side: Side, unit: Unit, to: Point) {
        let from = self.state.camps[side].at(unit);
        let troops = &self.board.armies[side].troops;
        if self.state.barrages.iter().any(|barrage| barrage.side == side && barrage.zone.meets(from, to)) {
            return self.count(Rule::WaitsForLift, true);
        }
        self.cx.outcome.control[self.board.ground.table.site((from + to).scaled(1, 2))] = Some(side);
        self.put(side, unit, to);
        let camp = &mut self.state.camps[side];
        let info = &troops.units[unit];
        camp.moving.add(unit);
        camp.exposed |= Units::only(unit) - troops.observers;
        let state = &mut camp.units[unit];
        state.step = to - from;
        match info.force.map(|force| &troops.forces[force].route) {
            Some(route) => {
                let is_there =
                    |&point: &Point| (point + info.offset).kept_on(self.board.ground.table.size) == to;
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
