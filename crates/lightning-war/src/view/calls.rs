//! Each nation's way of calling fire: who may call which guns, and how long they take.

use super::View;
use crate::board::{Batteries, Battery, Unit, Units};
use crate::orders::{Aim, Call, Line, Order, Terms, Way};
use crate::spec::{Band, Echelon, GunType, MOST_TURNS, Method, Quarter, Shell};
use sandtable_geometry::plane::{Point, Rect};

impl View<'_> {
    /// The batteries that could take a call now.
    pub fn ready(self) -> Batteries {
        self.ours().idle.filter(|battery| self.ours().can_fire(battery, self.turn()))
    }

    /// The band in which a battery would fire at a point, if it can. Only mortars, and guns on the board, measure.
    pub fn band(self, battery: Battery, aim: Point) -> Option<Band> {
        let info = self.info(battery);
        let state = &self.ours().batteries[battery];
        let size = self.board.ground.table.size;
        match info.eyes {
            Some(crew) if self.army().guns.direct.has(battery) => {
                info.band_at(self.ours().at(crew).distance(aim))
            }
            _ if info.kind == GunType::Mortar => {
                let edge = (size.scaled(1, 2) + info.from.step(size.x.max(size.y))).kept_on(size);
                info.band_at(state.distance + edge.distance(aim))
            }
            _ => Some(state.band),
        }
    }

    /// Whether fire on a point comes from the east or the west, to the nearest of the four quarters.
    pub(crate) fn is_from_flank(self, battery: Battery, aim: Point) -> bool {
        let info = self.info(battery);
        match info.eyes.filter(|_| self.army().guns.direct.has(battery)) {
            Some(crew) => {
                let line = self.ours().at(crew) - aim;
                line.x.abs() > line.y.abs()
            }
            None => matches!(info.from, Quarter::East | Quarter::West),
        }
    }

    /// The beaten zone of batteries in range, about a centre: the largest of theirs, lying as the first one's does.
    pub fn zone(self, batteries: Batteries, aim: Point, converged: bool, centre: Point) -> Rect {
        let mut size = Point::default();
        for battery in batteries {
            let own = self.info(battery).zones[self.band(battery, aim).unwrap_or(Band::Long) as usize];
            size = Point::new(size.x.max(own.x), size.y.max(own.y));
        }
        let half = Point::new(size.x / if converged { 4 } else { 2 }, size.y / 2);
        let is_from_flank = self.is_from_flank(batteries.lead(), aim);
        Rect::around(centre, if is_from_flank { Point::new(half.y, half.x) } else { half })
    }

    /// The units that are in a state to call fire. A German-method observer needs his post.
    pub fn callers(self) -> Units {
        let ours = self.ours();
        let army = self.army();
        let is_posted = |unit: Unit| !ours.marching.has(unit) && ours.units[unit].posted <= self.turn();
        let eyes = (army.troops.eyes() & ours.on_board()) - ours.down;
        match army.guns.method {
            Method::German | Method::Soviet => eyes.filter(is_posted),
            Method::British => (eyes - army.troops.crews) | (eyes & army.troops.crews).filter(is_posted),
            Method::American => {
                (eyes - army.troops.crews)
                    | (eyes & army.troops.crews).filter(is_posted)
                    | (army.troops.line & ours.on_board())
            }
        }
    }

    fn is_registered(self, batteries: Batteries, aim: Point) -> bool {
        let same_point = self.board.calls.same_point.0;
        let near = self.ours().registered.iter().filter(|point| point.at.is_within(same_point, aim));
        batteries.is_within(near.fold(Batteries::NONE, |ranged, point| ranged | point.by))
    }

    /// The terms of a call on batteries that are ready, by a caller who is in a state to call.
    pub(crate) fn terms(self, batteries: Batteries, caller: Unit, aim: Point) -> Option<Terms> {
        let army = self.army();
        let calls = &self.board.calls;
        let lead = self.info(batteries.lead());
        let is_seen = self.sees(caller, aim);
        let is_observer = army.troops.observers.has(caller);
        let is_own = !batteries.has_several() && lead.eyes == Some(caller);
        if batteries.meets(army.guns.direct) {
            return (is_own && is_seen).then_some(Terms { way: Way::Direct, delay: 0 });
        }
        let may_call = match lead.method {
            Method::Soviet => false,
            Method::German => is_own,
            Method::British => is_observer,
            Method::American => is_observer || is_seen && army.troops.line.has(caller),
        };
        let is_near = |battery: Battery| {
            self.ours().batteries[battery]
                .last_aim
                .is_some_and(|last| last.is_within(calls.corrects_within.0, aim))
        };
        Some(match lead.method {
            _ if !may_call => return None,
            _ if is_seen && batteries.iter().all(is_near) => {
                Terms { way: Way::Correction, delay: calls.correction.0 }
            }
            _ if self.is_registered(batteries, aim) => {
                Terms { way: Way::Registered, delay: calls.registered.0 }
            }
            Method::German | Method::Soviet if !is_seen => return None,
            Method::German | Method::Soviet => Terms { way: Way::Estimate, delay: calls.german.0 },
            Method::British if !self.board.rulings.british_by_echelon => {
                Terms { way: Way::Map, delay: calls.british.0 }
            }
            Method::British | Method::American => {
                let highest = batteries.iter().map(|battery| self.info(battery).echelon).max();
                let way = if is_observer { Way::Map } else { Way::Platoon };
                Terms { way, delay: calls.american.of(highest.unwrap_or(Echelon::Battalion)).0 }
            }
        })
    }

    /// The turns that a battery takes to answer a call on a new point.
    pub(crate) fn first_delay(self, battery: Battery) -> u8 {
        let info = self.info(battery);
        let calls = &self.board.calls;
        match info.method {
            Method::German | Method::Soviet => calls.german.0,
            Method::British if !self.board.rulings.british_by_echelon => calls.british.0,
            Method::British | Method::American => calls.american.of(info.echelon).0,
        }
    }

    /// Plans, adjusted fire, smoke and rockets need none.
    pub(crate) fn needs_spotting(self, batteries: Batteries, way: Way, shell: Shell) -> bool {
        !way.is_adjusted()
            && way != Way::Plan
            && shell != Shell::Smoke
            && !batteries.is_within(self.army().guns.rockets)
    }

    /// Whether batteries may narrow their zone. British fire is always in open sheaf, and a salvo of rockets cannot be narrowed.
    pub fn may_converge(self, batteries: Batteries) -> bool {
        self.army().guns.method != Method::British && (batteries & self.army().guns.rockets).is_empty()
    }

    fn can_deliver(self, batteries: Batteries, aim: Point, shell: Shell, converged: bool) -> bool {
        let is_able = |battery: Battery| {
            self.board.has_shell(self.info(battery), shell) && self.band(battery, aim).is_some()
        };
        self.board.ground.table.holds(aim)
            && batteries.iter().all(is_able)
            && (!converged || self.may_converge(batteries))
    }

    /// How a call would be aimed and when it would land, or `None` if it is illegal.
    pub fn accepts(self, call: Call) -> Option<Terms> {
        let has_phosphorus = |battery: Battery| {
            call.shell != Shell::WhitePhosphorus || self.ours().batteries[battery].phosphorus > 0
        };
        let is_legal = call.batteries.any()
            && call.turns > 0
            && call.batteries.is_within(self.ours().idle)
            && call
                .batteries
                .iter()
                .all(|battery| self.ours().can_fire(battery, self.turn()) && has_phosphorus(battery))
            && usize::from(call.caller.0) < self.ours().units.len()
            && self.callers().has(call.caller)
            && self.can_deliver(call.batteries, call.aim, call.shell, call.converged);
        if is_legal { self.terms(call.batteries, call.caller, call.aim) } else { None }
    }

    /// Whether an order would be obeyed.
    pub fn may_order(self, order: Order) -> bool {
        let ours = self.ours();
        let army = self.army();
        match order {
            Order::Call(call) => self.accepts(call).is_some(),
            Order::Displace(battery, _) => (ours.idle - army.guns.direct).iter().any(|idle| idle == battery),
            Order::Send(unit, to) => {
                (ours.on_board() - army.troops.line).iter().any(|own| own == unit)
                    && self.board.ground.table.holds(to)
            }
        }
    }

    /// Whether a line may be added to the plan. A player plots on points, and not on forces.
    pub fn may_plot(self, line: Line) -> bool {
        let guns = &self.army().guns;
        let is_objective = |at: Option<u8>| at.is_none_or(|at| usize::from(at) < self.board.objectives.len());
        let is_sound = line.batteries.any()
            && line.batteries.is_within(guns.all - guns.direct)
            && (1..=MOST_TURNS).contains(&line.turn)
            && (1..=MOST_TURNS).contains(&line.turns);
        is_sound
            && !self.ours().plan.is_full()
            && is_objective(line.after)
            && is_objective(line.until)
            && match line.aim {
                Aim::Point(aim) => self.can_deliver(line.batteries, aim, line.shell, line.converged),
                Aim::Force(_) => false,
                Aim::Counterbattery => true,
            }
    }
}
