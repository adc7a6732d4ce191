//! What one unit does with its action: the best of firing, moving, doing both, and assaulting.

use super::actor::Actor;
use super::commander::Commander;
use super::march::{Options, Stop};
use super::reasons::Reason;
use super::shots::Aimed;
use super::temper::Temper;
use super::walker::Walker;
use crate::board::Traits;
use crate::orders::{Attack, Order, Shot};
use crate::state::Marks;
use crate::units::{UnitId, Units};
use crate::view::{Manner, View};
use sandtable_geometry::hex::Cell;

/// An action in which a unit moves, or may.
#[derive(Clone, Copy)]
enum Course {
    Advance(Stop),
    FireAndMove { stop: Stop, shot: Shot, value: i32, fires_first: bool },
    Assault { stop: Stop, cell: Cell, supports: Units, chance: i32 },
}

/// The best that a unit can do by firing from where it stands.
struct Fire {
    /// The target of its best shot by itself, if it has one.
    target: Option<UnitId>,
    /// Its best attack, or [`Order::Pass`].
    order: Order,
    /// The worth of its part in that, or 0.
    value: i32,
}

impl Commander<'_> {
    /// The order for a fresh unit, or [`Order::Pass`] if it is to do nothing.
    #[inline(never)]
    pub(crate) fn consider(&mut self, view: &View, unit: UnitId) -> Order {
        if view.carrier(unit).is_some_and(|carrier| self.rides_on(view, unit, carrier)) {
            return Order::Pass;
        }
        let actor = &Actor::new(self.heuristic, view, unit);
        if let Some(task) = self.urgent_duty(view, actor) {
            return Order::Special(unit, task);
        }
        let is_steady = !view.ours().shaken.has(unit);
        let mut fire = Fire { target: None, order: Order::Pass, value: 0 };
        let can_fire = if is_steady { !actor.is_aboard } else { view.can_concentrate(unit) };
        if can_fire {
            if !view.facing(actor.cell, view.exposed()).is_empty() {
                self.weigh_fire(view, actor, &mut fire);
            }
            if actor.is(Traits::MORTAR) {
                self.weigh_barrage(view, actor, &mut fire);
            }
        }
        if is_steady
            && let Some(aim) = &self.aims.aims[unit.number()]
            && !self.lulls.holds(unit, view.round(), self.aims.standing(actor.cell, *aim, fire.value))
            && self.might_move(view, actor, aim)
            && let Some(order) = self.weigh_moves(view, actor, &fire)
        {
            return order;
        }
        if fire.value == 0 {
            return self.chore(view, actor).unwrap_or(Order::Pass);
        }
        self.reason = Reason::Fire { value: fire.value };
        fire.order
    }

    /// Finds a unit's best direct fire.
    #[inline(never)]
    fn weigh_fire(&self, view: &View, actor: &Actor, fire: &mut Fire) {
        let Some(aimed) = self.best_shot(view, actor, actor.cell, Manner::Concentrated) else { return };
        if actor.is(Traits::GUN) && !view.is_manned(actor.unit, actor.profile) {
            return;
        }
        fire.target = Some(aimed.shot.target);
        if let Some((value, supports)) = self.concentrate(view, actor.unit, aimed, self.free) {
            fire.order = Order::Fire(Attack { lead: actor.unit, supports, shot: aimed.shot });
            fire.value = value;
        }
    }

    /// Takes a mortar's best barrage, if that is better than its other fire.
    #[inline(never)]
    fn weigh_barrage(&self, view: &View, actor: &Actor, fire: &mut Fire) {
        let least = fire.value.max(self.least(view, actor.unit, Manner::Concentrated));
        if let Some((value, barrage)) = self.best_barrage(view, actor, least) {
            fire.order = Order::Barrage(barrage);
            fire.value = value;
        }
    }

    /// The order for a move or an assault, if any is worth more than the unit's `fire`.
    #[inline(never)]
    fn weigh_moves(&mut self, view: &View, actor: &Actor, fire: &Fire) -> Option<Order> {
        let unit = actor.unit;
        let aim = self.aims.aims[unit.number()].as_ref()?;
        let temper = match view.load(unit) {
            0 => &actor.rating.temper,
            load => &Temper::laden(self.heuristic, actor.rating, load),
        };
        let mut options = Options::new(actor, fire.value);
        Walker::new(self, view, actor, aim, temper).walk(&mut options);
        let course = if options.is_empty() { None } else { self.best_course(view, actor, &options, fire) };
        if let Some(course) = course {
            return Some(self.set_off(view, unit, course, &options));
        }
        // Op fire will be elsewhere in the next round, and a gap cannot wait for its bridge.
        let is_bridging = actor.is(Traits::BRIDGING) && view.spot(self.aims.cell_of(aim)).is(Marks::WATER);
        if !options.is_watched && !is_bridging {
            let standing = self.aims.standing(actor.cell, *aim, fire.value);
            self.lulls.start(unit, view.traits(unit), view.round(), standing);
        }
        None
    }

    /// The best use of a unit's options, if any is worth more than its `fire`.
    #[inline]
    fn best_course(&self, view: &View, actor: &Actor, options: &Options, fire: &Fire) -> Option<Course> {
        let mut most = fire.value;
        let mut best = None;
        if options.advance.is_move() {
            most = options.advance.value;
            best = Some(Course::Advance(options.advance));
        }
        if options.fighting.is_move() {
            self.weigh_moving_fire(view, actor, options.fighting, fire, &mut most, &mut best);
        }
        if !options.assaults.is_empty() {
            self.weigh_assaults(view, actor, &options.assaults, most, &mut best);
        }
        best
    }

    /// Takes a shot before a move or after it, if with the move that is worth more than the `most` so far.
    #[inline(never)]
    fn weigh_moving_fire(
        &self,
        view: &View,
        actor: &Actor,
        stop: Stop,
        fire: &Fire,
        most: &mut i32,
        best: &mut Option<Course>,
    ) {
        let mut weigh = |aimed: Option<Aimed>, fires_first| {
            if let Some(Aimed { shot, value, .. }) = aimed
                && value + stop.value > *most
                && !self.is_hopeless(self.mark(shot.target), value)
            {
                *most = value + stop.value;
                *best = Some(Course::FireAndMove { stop, shot, value, fires_first });
            }
        };
        if let Some(target) = fire.target {
            weigh(self.parting_shot(view, actor, target), true);
        }
        weigh(self.best_shot(view, actor, stop.cell, Manner::Moving), false);
    }

    /// Takes the best assault, if that is worth more than the `most` so far.
    #[inline(never)]
    fn weigh_assaults(
        &self,
        view: &View,
        actor: &Actor,
        assaults: &[(Stop, Cell)],
        mut most: i32,
        best: &mut Option<Course>,
    ) {
        for &(stop, cell) in assaults {
            if let Some((value, chance, supports)) =
                self.weigh_assault(view, actor, stop.cell, cell, most - stop.value)
            {
                most = value + stop.value;
                *best = Some(Course::Assault { stop, cell, supports, chance });
            }
        }
    }

    /// The order for a course.
    #[inline(never)]
    fn set_off(&mut self, view: &View, unit: UnitId, course: Course, options: &Options) -> Order {
        if let Course::Advance(stop) | Course::FireAndMove { stop, .. } = course {
            self.moved.add(unit);
            self.aims.follow(self.heuristic, view, unit, stop.cell);
        }
        match course {
            Course::Advance(stop) => {
                self.reason = Reason::March { unit, value: stop.value };
                let mut route = options.route(stop);
                if view.is(unit, Traits::ENGINEER) {
                    self.add_smoke(view, unit, &mut route, stop);
                }
                Order::Advance { unit, route }
            }
            Course::FireAndMove { stop, shot, value, fires_first } => {
                self.reason = Reason::FireAndMove { unit, value };
                Order::FireAndMove { unit, route: options.route(stop), shot, fires_first }
            }
            Course::Assault { stop, cell, supports, chance } => {
                self.reason = Reason::Assault { chance };
                let followers = if cell == self.heuristic.reserved { Units::NONE } else { supports };
                Order::Assault {
                    unit,
                    route: options.route(stop),
                    cell,
                    supports,
                    advance: Units::only(unit) | followers,
                }
            }
        }
    }
}
