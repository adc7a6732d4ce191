//! Units follow their routes, and are caught by any beaten zone that they cross.

use super::Referee;
use crate::board::{ATTACKER, DEFENDER, Stride, Unit, Units};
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

    #[inline(never)]
    pub(super) fn movement_phase(&mut self) {
        self.tell(ATTACKER, Event::Phase(Phase::Movement));
        self.move_side(ATTACKER);
        self.move_side(DEFENDER);
    }

    #[inline(always)]
    fn move_side(&mut self, side: Side) {
        let troops = &self.board.armies[side].troops;
        let stations = &self.board.armies[side].stations;
        let camp = &mut self.state.camps[side];
        camp.moving = Units::NONE;
        let movers = camp.marching - camp.down - troops.waiting(self.state.turn);
        if movers.is_empty() {
            return;
        }
        let near_fire = self.near_barrages(side);
        let near_foes = self.near_foes(side);
        for unit in movers & troops.line {
            let listed = stations.stride(self.state.camps[side].units[unit].station);
            match listed {
                Some(stride) if !near_foes.has(unit) => self.march_on(side, unit, stride, near_fire),
                _ => self.advance(side, unit, listed, near_fire),
            }
        }
        for unit in movers - troops.line {
            self.go_to_post(side, unit, near_fire);
        }
    }

    /// All of a side's units that could stop for an enemy on their routes, and some that could not.
    #[inline]
    fn near_foes(&self, side: Side) -> Units {
        let theirs = &self.state.camps[side.enemy()];
        let foes = (theirs.exposed & theirs.on_board()) - self.board.armies[side.enemy()].troops.observers;
        if foes.is_empty() {
            return Units::NONE;
        }
        let lookout = self.board.fight.close_within.0 + self.board.armies[side].troops.fastest;
        self.state.camps[side].places.near_to(lookout, theirs.places.bounds(foes))
    }

    /// All of a side's units that could reach a beaten zone in one move, and some that could not.
    fn near_barrages(&self, side: Side) -> Units {
        let fastest = self.board.armies[side].troops.fastest;
        let places = &self.state.camps[side].places;
        self.state
            .barrages
            .iter()
            .fold(Units::NONE, |units, barrage| units | places.near_to(fastest, barrage.zone))
    }

    /// A unit of a force follows its route. It stops for an enemy at close quarters, and at its route's end mops up.
    #[inline(always)]
    fn advance(&mut self, side: Side, unit: Unit, listed: Option<&Stride>, near_fire: Units) {
        let army = &self.board.armies[side];
        let fight = &self.board.fight;
        let state = &self.state.camps[side].units[unit];
        let reach = army.troops.units[unit].reach(state.slowed);
        let is_on_route = state.leg < army.troops.units[unit].route_points;
        let lookout = if is_on_route { fight.close_within.0 + reach } else { fight.mops_up.0 };
        match (self.foe(side, unit, lookout), listed) {
            (None, Some(stride)) => self.march_on(side, unit, stride, near_fire),
            (None, None) if !is_on_route => {}
            // A tank does not lead the way into close quarters.
            (Some(_), _) if army.troops.vehicles.has(unit) => {}
            (foe, _) => self.find_a_way(side, unit, foe, reach, near_fire),
        }
    }

    /// The march of a unit of a force, which may bring it to the next leg of its route.
    #[inline(always)]
    fn march_on(&mut self, side: Side, unit: Unit, stride: &Stride, near_fire: Units) {
        if self.march(side, unit, stride, near_fire) {
            self.state.camps[side].units[unit].leg += u8::from(stride.arrives);
        }
    }

    /// The point of its route that a unit is making for, moved to its place in the line.
    #[inline(always)]
    fn waypoint(&self, side: Side, unit: Unit) -> Option<Point> {
        let troops = &self.board.armies[side].troops;
        let force = &troops.forces[troops.units[unit].force?];
        let state = &self.state.camps[side].units[unit];
        let &point = force.route.get(usize::from(state.leg))?;
        Some(self.board.in_line(self.board.offset(side, force, state.place), point))
    }

    /// The nearest enemy within some metres that a unit stops for. Only those who can harm a vehicle stop for one.
    #[inline(always)]
    fn foe(&self, side: Side, unit: Unit, lookout: i32) -> Option<Unit> {
        let theirs = &self.state.camps[side.enemy()];
        let enemy = &self.board.armies[side.enemy()].troops;
        let is_anti_tank = self.board.armies[side].troops.anti_tank.has(unit);
        let foes = theirs.exposed - enemy.observers - enemy.vehicles.when(!is_anti_tank);
        theirs.places.nearest_within(lookout, self.state.camps[side].at(unit), foes)
    }

    /// A move that is not listed. A unit closes with its `foe` if it has one, and else makes for its waypoint.
    #[inline(always)]
    fn find_a_way(&mut self, side: Side, unit: Unit, foe: Option<Unit>, reach: i32, near_fire: Units) {
        let at = self.state.camps[side].at(unit);
        let close_within = self.board.fight.close_within.0;
        let foe = foe.map(|foe| self.state.camps[side.enemy()].at(foe));
        if foe.is_some_and(|foe| at.squared(foe) < close_within * close_within) {
            return;
        }
        let waypoint = self.waypoint(side, unit);
        let gap = |foe: Point| at.distance(foe) + 1 - close_within;
        let length = foe.map_or(reach, |foe| reach.min(gap(foe) + close_within / 4));
        if let Some(goal) = foe.or(waypoint) {
            let info = &self.board.armies[side].troops.units[unit];
            let stride = Stride::new(self.board, info, at, at.towards(goal, length), waypoint);
            self.march_on(side, unit, &stride, near_fire);
        }
    }

    /// An observer or a crew makes for the point to which it was sent, and sets up there.
    fn go_to_post(&mut self, side: Side, unit: Unit, near_fire: Units) {
        let info = &self.board.armies[side].troops.units[unit];
        let state = self.state.camps[side].units[unit];
        if state.posted > self.state.turn {
            return;
        }
        let at = self.state.camps[side].at(unit);
        let goal = self.state.camps[side].courses.goal(unit);
        let stride =
            Stride::new(self.board, info, at, at.towards(goal, info.reach(state.slowed)), Some(goal));
        if self.march(side, unit, &stride, near_fire) && stride.arrives {
            let camp = &mut self.state.camps[side];
            camp.units[unit].posted = self.state.turn + 1 + info.sets_up;
            camp.units[unit].station = self.board.armies[side].stations.at(goal);
            camp.marching.remove(unit);
            self.count(Rule::Post, true);
        }
    }

    /// Says whether the unit moved. It waits for its own side's fire to lift. Only those `near_fire` can meet any.
    #[inline(always)]
    fn march(&mut self, side: Side, unit: Unit, stride: &Stride, near_fire: Units) -> bool {
        let from = self.state.camps[side].at(unit);
        let to = stride.to.at;
        let mut is_under_fire = false;
        if near_fire.has(unit) {
            for barrage in self.state.barrages.iter().filter(|barrage| barrage.zone.meets(from, to)) {
                if barrage.side == side {
                    self.count(Rule::WaitsForLift, true);
                    return false;
                }
                is_under_fire = true;
            }
        }
        self.take_ground(side, stride.midway);
        self.take_ground(side, stride.to.site);
        self.state.put(side, unit, &stride.to);
        let camp = &mut self.state.camps[side];
        camp.moving.add(unit);
        camp.exposed |= Units::only(unit) - self.board.armies[side].troops.observers;
        camp.courses.note_step(unit, stride.step);
        self.cx.outcome.act(self.board.number(side, unit));
        self.tell(side, Event::Moved { unit, from, to });
        if is_under_fire {
            self.cross_barrages(side, unit, from, to);
        }
        true
    }

    /// Each that a unit has moved through is rolled against it, unless it has been already.
    fn cross_barrages(&mut self, side: Side, unit: Unit, from: Point, to: Point) {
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
