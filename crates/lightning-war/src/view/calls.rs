//! Each nation's way of calling fire: who may call which guns, and how long they take.

use super::View;
use crate::board::{Aim, Batteries, Battery, Line, Unit, Units};
use crate::orders::{Call, Order, Way};
use crate::spec::{Band, Echelon, GunType, Method, Quarter, Shell};
use sandtable_geometry::plane::{Point, Rect};

impl View<'_> {
    /// Those that could take a call now.
    #[inline(always)]
    pub fn ready(self) -> Batteries {
        self.ours().idle.filter(|battery| self.ours().can_fire(battery, self.turn()))
    }

    /// The band in which a battery would fire at a point, if it can. Only mortars, and guns on the board, measure.
    #[inline(always)]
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

    /// The quarter that fire on a point comes from, to the nearest of the four.
    #[inline(always)]
    pub fn quarter(self, battery: Battery, aim: Point) -> Quarter {
        let info = self.info(battery);
        let Some(crew) = info.eyes.filter(|_| self.army().guns.direct.has(battery)) else { return info.from };
        let line = self.ours().at(crew) - aim;
        if line.x.abs() > line.y.abs() { Quarter::East } else { Quarter::North }
    }

    /// The beaten zone of batteries in range, about a centre: the largest of theirs, lying as the first one's does.
    #[inline(always)]
    pub fn zone(self, batteries: Batteries, aim: Point, converged: bool, centre: Point) -> Rect {
        let mut size = Point::default();
        for battery in batteries {
            let own = self.info(battery).zones[self.band(battery, aim).unwrap_or(Band::Long) as usize];
            size = Point::new(size.x.max(own.x), size.y.max(own.y));
        }
        let half = Point::new(size.x / if converged { 4 } else { 2 }, size.y / 2);
        let is_from_flank = matches!(self.quarter(batteries.lead(), aim), Quarter::East | Quarter::West);
        Rect::around(centre, if is_from_flank { Point::new(half.y, half.x) } else { half })
    }

    /// Those who are in a state to call fire. A German-method observer needs his post.
    #[inline(always)]
    pub fn callers(self) -> Units {
        let ours = self.ours();
        let army = self.army();
        let is_posted = |unit: Unit| !ours.marching.has(unit) && ours.units[unit].posted <= self.turn();
        let eyes = ((army.troops.observers | army.troops.crews) & ours.on_board()) - ours.down;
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

    #[inline(always)]
    pub fn is_registered(self, batteries: Batteries, aim: Point) -> bool {
        let mut ranged = Batteries::NONE;
        for &(point, by) in &self.ours().registered {
            ranged |= by.when(point.is_within(self.board.calls.same_point.0, aim));
        }
        batteries.is_within(ranged)
    }

    /// How ready batteries would be aimed by a caller who is in a state to call, and in how many turns they would fire.
    #[inline(always)]
    pub fn terms(self, batteries: Batteries, caller: Unit, aim: Point, is_seen: bool) -> Option<(Way, u8)> {
        let army = self.army();
        let calls = &self.board.calls;
        let lead = self.info(batteries.lead());
        let is_observer = army.troops.observers.has(caller);
        let is_alone = !batteries.has_several();
        if (batteries & army.guns.direct).any() {
            return (is_alone && lead.eyes == Some(caller) && is_seen).then_some((Way::Direct, 0));
        }
        let may_call = match lead.method {
            Method::Soviet => false,
            Method::German => is_alone && lead.eyes == Some(caller),
            Method::British => is_observer,
            Method::American => is_observer || is_seen && army.troops.line.has(caller),
        };
        let is_near = |battery: Battery| {
            self.ours().batteries[battery]
                .last_aim
                .is_some_and(|last| last.is_within(calls.corrects_within.0, aim))
        };
        let by_echelon = || {
            calls
                .american
                .of(batteries
                    .iter()
                    .map(|battery| self.info(battery).echelon)
                    .max()
                    .unwrap_or(Echelon::Battalion))
                .0
        };
        Some(match lead.method {
            _ if !may_call => return None,
            _ if is_seen && batteries.iter().all(is_near) => (Way::Correction, calls.correction.0),
            _ if self.is_registered(batteries, aim) => (Way::Registered, calls.registered.0),
            Method::German | Method::Soviet => is_seen.then_some((Way::Estimate, calls.german.0))?,
            Method::British if !self.board.rulings.british_by_echelon => (Way::Map, calls.british.0),
            _ => (if is_observer { Way::Map } else { Way::Platoon }, by_echelon()),
        })
    }

    /// Plans, adjusted fire, smoke and rockets need none.
    #[inline(always)]
    pub fn needs_spotting(self, batteries: Batteries, way: Way, shell: Shell) -> bool {
        !way.is_adjusted()
            && way != Way::Plan
            && shell != Shell::Smoke
            && !batteries.is_within(self.army().guns.rockets)
    }

    /// British fire is always in open sheaf, and a salvo of rockets cannot be narrowed.
    #[inline(always)]
    pub fn may_converge(self, batteries: Batteries) -> bool {
        self.army().guns.method != Method::British && (batteries & self.army().guns.rockets).is_empty()
    }

    #[inline(always)]
    fn can_deliver(self, batteries: Batteries, aim: Point, shell: Shell, converged: bool) -> bool {
        let is_able = |battery: Battery| {
            self.board.has_shell(self.info(battery), shell) && self.band(battery, aim).is_some()
        };
        self.board.ground.table.holds(aim)
            && batteries.iter().all(is_able)
            && (!converged || self.may_converge(batteries))
    }

    /// As [`View::terms`], if the call is legal.
    #[inline(always)]
    pub fn accepts(self, call: Call) -> Option<(Way, u8)> {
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
            && self.callers().has(call.caller)
            && self.can_deliver(call.batteries, call.aim, call.shell, call.converged);
        is_legal
            .then(|| self.terms(call.batteries, call.caller, call.aim, self.sees(call.caller, call.aim)))?
    }

    pub fn may_order(self, order: Order) -> bool {
        let ours = self.ours();
        let army = self.army();
        match order {
            Order::Call(call) => self.accepts(call).is_some(),
            Order::Displace(battery, _) => (ours.idle - army.guns.direct).has(battery),
            Order::Send(unit, to) => {
                (ours.on_board() - army.troops.line).has(unit) && self.board.ground.table.holds(to)
            }
        }
    }

    /// A player plots on points, and not on forces.
    pub fn may_plot(self, line: Line) -> bool {
        let guns = &self.army().guns;
        let is_objective = |at: Option<u8>| at.is_none_or(|at| usize::from(at) < self.board.objectives.len());
        let is_sound = line.batteries.any()
            && line.batteries.is_within(guns.all - guns.direct)
            && line.turn > 0
            && line.turns > 0;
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
