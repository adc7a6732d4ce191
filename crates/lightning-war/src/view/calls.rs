//! Each nation's way of calling fire: who may call which guns, and how long they take.

use super::View;
use crate::board::{Batteries, Battery, Unit, Units};
use crate::orders::{Aim, Call, Line, Order, Terms, Way};
use crate::spec::{Band, Echelon, MOST_TURNS, Method, Quarter, Shell};
use sandtable_geometry::plane::{Point, Rect};

impl View<'_> {
    /// The batteries that could take a call now.
    #[inline]
    pub fn ready(self) -> Batteries {
        self.ours().idle.filter(|battery| self.ours().can_fire(battery, self.turn()))
    }

    /// The band in which a battery would fire at a point, if it can. Only mortars, and guns on the board, measure.
    #[inline(always)]
    pub fn band(self, battery: Battery, aim: Point) -> Option<Band> {
        let guns = &self.army().guns;
        if (guns.direct | guns.mortars).has(battery) {
            self.measured_band(battery, aim)
        } else {
            Some(self.ours().batteries[battery].band)
        }
    }

    /// The range is from a gun on the board, or from a mortar by way of the middle of its edge.
    fn measured_band(self, battery: Battery, aim: Point) -> Option<Band> {
        let info = self.info(battery);
        info.band_at(match info.eyes {
            Some(crew) if self.army().guns.direct.has(battery) => self.ours().at(crew).distance(aim),
            _ => self.ours().batteries[battery].distance + self.board.range_from_edge(info, aim),
        })
    }

    /// Whether fire on a point comes from the east or the west, to the nearest of the four quarters.
    #[inline]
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
    #[inline]
    pub fn zone(self, batteries: Batteries, aim: Point, converged: bool, centre: Point) -> Rect {
        let mut size = Point::default();
        for battery in batteries {
            // Only a rocket's depends on the band, and no rocket measures.
            let own = self.info(battery).zones[self.ours().batteries[battery].band as usize];
            size = Point::new(size.x.max(own.x), size.y.max(own.y));
        }
        let half = Point::new(size.x / if converged { 4 } else { 2 }, size.y / 2);
        let is_from_flank = self.is_from_flank(batteries.lead(), aim);
        Rect::around(centre, if is_from_flank { Point::new(half.y, half.x) } else { half })
    }

    /// The units that are in a state to call fire. A German-method observer needs his post.
    pub fn callers(self) -> Units {
        self.callers_among(Units::ALL)
    }

    #[inline]
    fn callers_among(self, units: Units) -> Units {
        let ours = self.ours();
        let army = self.army();
        let is_posted = |unit: Unit| !ours.marching.has(unit) && ours.units[unit].posted <= self.turn();
        let units = units & ours.on_board();
        let eyes = (army.troops.eyes() & units) - ours.down;
        let platoons = (army.troops.line & units).when(army.guns.method == Method::American);
        (eyes - army.posted()) | (eyes & army.posted()).filter(is_posted) | platoons
    }

    #[inline]
    fn is_registered(self, batteries: Batteries, aim: Point) -> bool {
        let same_point = self.board.calls.same_point.0;
        let mut unranged = batteries;
        for point in self.ours().registered.iter() {
            if point.by.meets(unranged) && point.at.is_within(same_point, aim) {
                unranged -= point.by;
            }
        }
        unranged.is_empty()
    }

    /// The terms of a call on batteries that are ready, by a caller who is in a state to call.
    #[inline(always)]
    pub(crate) fn terms(self, batteries: Batteries, caller: Unit, aim: Point) -> Option<Terms> {
        let army = self.army();
        let calls = &self.board.calls;
        let lead = self.info(batteries.lead());
        let is_observer = army.troops.observers.has(caller);
        let is_own = !batteries.has_several() && lead.eyes == Some(caller);
        if batteries.meets(army.guns.direct) {
            return (is_own && self.sees(caller, aim)).then_some(Terms { way: Way::Direct, delay: 0 });
        }
        let may_call = match lead.method {
            Method::Soviet => false,
            Method::German => is_own,
            Method::British => is_observer,
            Method::American => is_observer || army.troops.line.has(caller),
        };
        if !may_call {
            return None;
        }
        let is_near = batteries.iter().all(|battery| {
            let last_aim = self.ours().batteries[battery].last_aim;
            last_aim.is_some_and(|last| last.is_within(calls.corrects_within.0, aim))
        });
        // An observer who reads a map needs no sight of a new point.
        let is_by_map = is_observer && lead.method != Method::German;
        let is_seen = (is_near || !is_by_map) && self.sees(caller, aim);
        Some(match lead.method {
            _ if is_seen && is_near => Terms { way: Way::Correction, delay: calls.correction.0 },
            _ if !is_seen && !is_observer => return None,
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

    /// Plans, adjusted fire, smoke and rockets need none.
    #[inline]
    pub(crate) fn needs_spotting(self, batteries: Batteries, way: Way, shell: Shell) -> bool {
        !way.is_adjusted()
            && way != Way::Plan
            && shell != Shell::Smoke
            && !batteries.is_within(self.army().guns.rockets)
    }

    /// Whether batteries may narrow their zone. British fire is always in open sheaf, and a salvo of rockets cannot be narrowed.
    #[inline]
    pub fn may_converge(self, batteries: Batteries) -> bool {
        self.army().guns.may_converge(batteries)
    }

    #[inline]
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
            && usize::from(call.caller.0) < self.army().troops.count
            && self.callers_among(Units::only(call.caller)).any()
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
