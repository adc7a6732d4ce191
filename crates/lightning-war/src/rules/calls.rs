//! Orders, and calls for fire from when they are written until they land.

use super::Referee;
use crate::board::Batteries;
use crate::event::{Event, Rule};
use crate::orders::{Call, Order, Way};
use crate::spec::Method;
use crate::state::{Activity, Mission};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    pub(super) fn take_orders(&mut self, side: Side) {
        self.ask(side, |policy, view, dice| policy.start_turn(view, dice));
        while let Some(order) = self.ask(side, |policy, view, dice| policy.order(view, dice)) {
            self.obey(side, order);
        }
    }

    /// Says whether the order was legal.
    pub(super) fn obey(&mut self, side: Side, order: Order) -> bool {
        let terms = if let Order::Call(call) = order { self.view(side).accepts(call) } else { None };
        if !self.allows(side, terms.is_some() || self.view(side).may_order(order), "order") {
            return false;
        }
        match order {
            Order::Call(call) => terms.into_iter().for_each(|(way, delay)| self.call(side, call, way, delay)),
            Order::Displace(battery, band) => {
                let info = &self.board.armies[side].guns.batteries[battery];
                self.pack_up(side, battery, self.state.turn);
                self.site(side, battery, info.distance.unwrap_or(info.distance_of(band)));
                self.carry_on(side, battery);
            }
            Order::Send(unit, to) => {
                let camp = &mut self.state.camps[side];
                camp.units[unit].goal = to;
                if !camp.marching.has(unit) {
                    camp.units[unit].posted =
                        self.state.turn + self.board.armies[side].troops.units[unit].takes_down;
                }
                camp.marching.add(unit);
                self.tell(side, Event::Sent { unit, to });
            }
        }
        true
    }

    /// The aim is fixed now. So is the fall of shot, which is not for a policy to read.
    fn call(&mut self, side: Side, call: Call, way: Way, delay: u8) {
        let chart = &self.board.deviation;
        let turn = self.state.turn;
        let is_spotted = self.view(side).needs_spotting(call.batteries, way, call.shell);
        // A point that has only been fired at blind is no better known the second time.
        let is_given = || {
            self.board.armies[side]
                .registered
                .iter()
                .any(|point| point.is_within(self.board.calls.same_point.0, call.aim))
        };
        let aimed = if way == Way::Registered && !is_given() && !self.view(side).sees(call.caller, call.aim) {
            Way::Map
        } else {
            way
        };
        let error = match aimed {
            Way::Estimate => {
                let parts = self.error(side, Point::new(chart.estimate_across.0, chart.estimate_along.0));
                let line = call.aim - self.state.camps[side].at(call.caller);
                line.scaled(parts.y, 1000) + Point::new(line.y, -line.x).scaled(parts.x, 1000)
            }
            Way::Map | Way::Platoon => self.error(side, Point::new(chart.map.0, chart.map.0)),
            _ => Point::default(),
        };
        let due = u16::from(turn)
            + u16::from(delay)
            + u16::from(is_spotted && self.board.rulings.spotting_takes_a_turn);
        let centre = self.deviate(
            side,
            call.batteries,
            aimed,
            call.aim,
            (call.aim + error).kept_on(self.board.ground.table.size),
        );
        self.state.camps[side].missions.push(Mission {
            call,
            way,
            called: turn,
            due,
            centre,
            has_begun: false,
            is_spotted,
        });
        let is_british = self.board.armies[side].guns.method == Method::British;
        let rule = match way {
            Way::Estimate => Rule::Estimate,
            Way::Map if is_british => Rule::BritishCall,
            Way::Map => Rule::AmericanCall,
            Way::Platoon => Rule::PlatoonCall,
            Way::Correction => Rule::Correction,
            Way::Registered => Rule::Registered,
            Way::Direct | Way::Plan => Rule::Direct,
        };
        self.count(rule, true);
        self.count(
            Rule::HigherEchelon,
            matches!(way, Way::Map | Way::Platoon)
                && !is_british
                && delay > self.board.calls.american.battalion.0,
        );
        self.tell(side, Event::Called { call, way, due });
        self.set_activity(
            side,
            call.batteries,
            if way == Way::Direct { Activity::FiringDirect } else { Activity::Computing },
        );
    }

    /// Gives the batteries that fired.
    pub(super) fn fire_missions(&mut self, side: Side) -> Batteries {
        let turn = self.state.turn;
        let mut fired = Batteries::NONE;
        for at in 0..self.state.camps[side].missions.len() {
            let mut mission = self.state.camps[side].missions[at];
            let spots = mission.due - u16::from(self.board.rulings.spotting_takes_a_turn);
            if mission.is_spotted && !mission.has_begun && spots == u16::from(turn) {
                self.spot(side, mission);
            }
            if mission.due > turn.into() {
                continue;
            }
            let Call { aim, shell, converged, caller, .. } = mission.call;
            let camp = &self.state.camps[side];
            let is_direct = mission.way == Way::Direct;
            let is_manned = !is_direct
                || (camp.on_board() - camp.marching).has(caller)
                    && (!mission.has_begun || !camp.down.has(caller));
            let batteries = self.loaded(side, mission.call.batteries.when(is_manned), shell);
            if batteries.any() {
                if !std::mem::replace(&mut mission.has_begun, true) {
                    self.range_in(side, batteries, mission.way, aim);
                    let counts = &mut self.state.camps[side].counts;
                    counts.calls += i32::from(!is_direct);
                    counts.call_turns += i32::from(turn - mission.called);
                }
                self.set_activity(
                    side,
                    batteries,
                    if is_direct { Activity::FiringDirect } else { Activity::FiringOnCall },
                );
                self.bombard(
                    side,
                    batteries,
                    mission.way,
                    shell,
                    aim,
                    self.view(side).zone(batteries, aim, converged, mission.centre),
                );
            }
            mission.call.batteries = batteries;
            mission.call.turns = mission.call.turns - 1;
            self.state.camps[side].missions[at] = mission;
            fired |= batteries;
        }
        self.state.camps[side]
            .missions
            .retain(|mission| mission.call.turns > 0 && mission.call.batteries.any());
        fired
    }

    /// It costs no ammunition. Where it takes a turn of its own, those around it go to ground.
    fn spot(&mut self, side: Side, Mission { call, centre, .. }: Mission) {
        self.count(Rule::Spotting, true);
        self.tell(side, Event::SpottingRound { batteries: call.batteries, at: centre });
        if self.board.rulings.spotting_takes_a_turn {
            let zone = self.view(side).zone(call.batteries, call.aim, false, centre);
            let theirs = &self.state.camps[side.enemy()];
            let men = theirs.places.near(zone) - self.board.armies[side.enemy()].troops.vehicles;
            men.filter(|unit| zone.holds(theirs.at(unit)))
                .iter()
                .for_each(|unit| self.go_to_ground(side.enemy(), unit));
        }
    }

    /// Batteries that have fired at a point can do so again, or correct from it.
    pub(super) fn range_in(&mut self, side: Side, batteries: Batteries, way: Way, aim: Point) {
        let camp = &mut self.state.camps[side];
        let is_new_start =
            !matches!(way, Way::Correction | Way::Registered) || self.board.rulings.corrections_walk;
        for battery in batteries {
            let last = &mut camp.batteries[battery].last_aim;
            *last = if is_new_start { Some(aim) } else { last.or(Some(aim)) };
        }
        match camp.registered.iter_mut().find(|(point, by)| *point == aim || by.is_empty()) {
            _ if way == Way::Registered || way == Way::Direct => {}
            Some(known) => *known = (aim, known.1 | batteries),
            None => _ = camp.registered.try_push((aim, batteries)),
        }
    }
}
