//! Orders, and calls for fire from when they are written until they land.

use super::{Referee, lay_mission};
use crate::board::{Batteries, Battery, Unit};
use crate::event::{Event, Rule};
use crate::orders::{Call, Order, Terms, Way};
use crate::spec::{Band, Method};
use crate::state::{Activity, Mission, RangedPoint};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    pub(super) fn take_orders(&mut self, side: Side) {
        while let Some(order) = self.ask(side, |policy, view, dice| policy.order(view, dice)) {
            self.obey(side, order);
        }
    }

    /// Says whether the order was legal.
    pub(super) fn obey(&mut self, side: Side, order: Order) -> bool {
        let view = self.view(side);
        match order {
            Order::Call(call) if let Some(terms) = view.accepts(call) => self.call(side, call, terms),
            Order::Displace(battery, band) if view.may_order(order) => self.displace(side, battery, band),
            Order::Send(unit, to) if view.may_order(order) => self.send(side, unit, to),
            _ => return self.allows(side, false, "order"),
        }
        true
    }

    fn displace(&mut self, side: Side, battery: Battery, band: Band) {
        let info = &self.board.armies[side].guns.batteries[battery];
        self.pack_up(side, battery, self.state.turn);
        self.site(side, battery, info.distance.unwrap_or(info.distance_of(band)));
        self.carry_on(side, battery);
    }

    fn send(&mut self, side: Side, unit: Unit, to: Point) {
        let camp = &mut self.state.camps[side];
        camp.courses.send(unit, to);
        if !camp.marching.has(unit) {
            camp.units[unit].posted = self.state.turn + self.board.armies[side].troops.units[unit].takes_down;
        }
        camp.marching.add(unit);
        self.tell(side, Event::Sent { unit, to });
    }

    /// The aim is fixed now. So is the fall of shot, which is not for a policy to read.
    fn call(&mut self, side: Side, call: Call, terms: Terms) {
        let view = View::new(self.board, self.state, side);
        let mission = lay_mission(view, call, terms, view.turn(), self.cx.dice.aim(side));
        self.state.camps[side].missions.push(mission);
        // An observer has no other way to fight.
        let caller = self.board.number(side, call.caller);
        if self.board.armies[side].troops.observers.has(call.caller) {
            self.cx.outcome.fire(caller);
        } else {
            self.cx.outcome.act(caller);
        }
        let rule = match terms.way {
            Way::Estimate => Rule::Estimate,
            Way::Map if self.board.armies[side].guns.method == Method::British => Rule::BritishCall,
            Way::Map => Rule::AmericanCall,
            Way::Platoon => Rule::PlatoonCall,
            Way::Correction => Rule::Correction,
            Way::Registered => Rule::Registered,
            Way::Direct | Way::Plan => Rule::Direct,
        };
        self.count(rule, true);
        let is_american = matches!(rule, Rule::AmericanCall | Rule::PlatoonCall);
        self.count(Rule::HigherEchelon, is_american && terms.delay > self.board.calls.american.battalion.0);
        self.tell(side, Event::Called { call, way: terms.way, due: mission.due });
        let activity = if terms.way == Way::Direct { Activity::FiringDirect } else { Activity::Computing };
        self.set_activity(side, call.batteries, activity);
    }

    /// Gives the batteries that fired.
    pub(super) fn fire_missions(&mut self, side: Side) -> Batteries {
        let turn = u16::from(self.state.turn);
        let mut fired = Batteries::NONE;
        let mut is_any_over = false;
        for at in 0..self.state.camps[side].missions.len() {
            let mission = &self.state.camps[side].missions[at];
            let is_due = mission.due <= turn;
            if mission.spotting_turn(self.board) == Some(turn) {
                self.spot(side, *mission);
            }
            if is_due {
                fired |= self.fire_mission(side, at);
                is_any_over |= self.state.camps[side].missions[at].is_over();
            }
        }
        if is_any_over {
            self.state.camps[side].missions.retain(|mission| !mission.is_over());
        }
        fired
    }

    /// One turn of the fire of the mission at a place in the list. Gives the batteries that fired; the rest leave it.
    fn fire_mission(&mut self, side: Side, at: usize) -> Batteries {
        let camp = &self.state.camps[side];
        let Mission { call, way, called, centre, has_begun, .. } = camp.missions[at];
        let Call { aim, shell, converged, caller, .. } = call;
        let is_direct = way == Way::Direct;
        let is_manned = !is_direct
            || (camp.on_board() - camp.marching).has(caller) && (!has_begun || !camp.down.has(caller));
        let batteries = self.loaded(side, call.batteries.when(is_manned), shell);
        let mission = &mut self.state.camps[side].missions[at];
        mission.call.batteries = batteries;
        mission.call.turns -= 1;
        if batteries.is_empty() {
            return batteries;
        }
        if !has_begun {
            mission.has_begun = true;
            self.range_in(side, batteries, way, aim);
            let counts = &mut self.state.camps[side].counts;
            counts.calls += i32::from(!is_direct);
            counts.call_turns += i32::from(self.state.turn - called);
        }
        self.set_activity(
            side,
            batteries,
            if is_direct { Activity::FiringDirect } else { Activity::FiringOnCall },
        );
        self.count(Rule::Converged, converged);
        let zone = self.view(side).zone(batteries, aim, converged, centre);
        self.bombard(side, batteries, way, shell, aim, zone);
        batteries
    }

    /// It costs no ammunition. Where it takes a turn of its own, those around it go to ground.
    fn spot(&mut self, side: Side, Mission { call, centre, .. }: Mission) {
        self.count(Rule::Spotting, true);
        self.tell(side, Event::SpottingRound { batteries: call.batteries, at: centre });
        if self.board.rulings.spotting_takes_a_turn {
            let zone = self.view(side).zone(call.batteries, call.aim, false, centre);
            let enemy = side.enemy();
            for unit in self.state.camps[enemy].places.inside(zone) - self.board.armies[enemy].troops.vehicles
            {
                self.go_to_ground(enemy, unit);
            }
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
        if matches!(way, Way::Registered | Way::Direct) {
            return;
        }
        if let Some(known) = camp.registered.iter_mut().find(|point| point.at == aim || point.by.is_empty()) {
            *known = RangedPoint { at: aim, by: known.by | batteries };
        } else if !camp.registered.is_full() {
            camp.registered.push(RangedPoint { at: aim, by: batteries });
        }
    }
}
