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
    /// The worth of its part in its best attack, or 0.
    value: i32,
}

impl Commander<'_> {
    /// Writes the order for a fresh unit, and says whether it has one. An order is large, so it is built in place.
    #[inline(never)]
    pub(crate) fn consider(&mut self, view: &View, unit: UnitId, order: &mut Order) -> bool {
        if view.carrier(unit).is_some_and(|carrier| self.rides_on(view, unit, carrier)) {
            return false;
        }
        let actor = &Actor::new(self.heuristic, view, unit);
        if let Some(task) = self.urgent_duty(view, actor) {
            *order = Order::Special(unit, task);
            return true;
        }
        let is_steady = !view.ours().shaken.has(unit);
        let can_fire = if is_steady { !actor.is_aboard } else { view.can_concentrate(unit) };
        let mut fire = Fire { target: None, value: 0 };
        if can_fire && !view.facing(actor.cell, view.exposed()).is_empty() {
            fire = self.weigh_fire(view, actor, order);
        }
        if can_fire && actor.is(Traits::MORTAR) {
            fire.value = self.weigh_barrage(view, actor, fire.value, order);
        }
        if is_steady
            && let Some(aim) = &self.aims.aims[unit.number()]
            && !self.lulls.holds(view, actor, aim, fire.value)
            && self.might_move(view, actor, aim)
            && self.weigh_moves(view, actor, &fire, order)
        {
            return true;
        }
        if fire.value > 0 {
            self.reason = Reason::Fire { value: fire.value };
            return true;
        }
        let Some(chore) = self.chore(view, actor) else { return false };
        *order = chore;
        true
    }

    /// Finds a unit's best direct fire, and writes the `order` for it if it is worth making.
    #[inline(never)]
    fn weigh_fire(&self, view: &View, actor: &Actor, order: &mut Order) -> Fire {
        let is_manned = !actor.is(Traits::GUN) || view.is_manned(actor.unit, actor.profile);
        let mut fire = Fire { target: None, value: 0 };
        if is_manned && let Some(aimed) = self.best_shot(view, actor, actor.cell, Manner::Concentrated) {
            fire.target = Some(aimed.shot.target);
            if let Some((value, supports)) = self.concentrate(view, actor.unit, aimed, self.free) {
                *order = Order::Fire(Attack { lead: actor.unit, supports, shot: aimed.shot });
                fire.value = value;
            }
        }
        fire
    }

    /// The worth of a mortar's best attack. Writes the `order` for a barrage that beats its `direct` fire.
    #[inline(never)]
    fn weigh_barrage(&self, view: &View, actor: &Actor, direct: i32, order: &mut Order) -> i32 {
        let least = direct.max(self.least(view, actor.unit, Manner::Concentrated));
        let Some((value, barrage)) = self.best_barrage(view, actor, least) else { return direct };
        *order = Order::Barrage(barrage);
        value
    }

    /// Says whether a move or an assault is worth more than the unit's `fire`, and if so writes the `order` for it.
    #[inline(never)]
    fn weigh_moves(&mut self, view: &View, actor: &Actor, fire: &Fire, order: &mut Order) -> bool {
        let unit = actor.unit;
        let Some(aim) = &self.aims.aims[unit.number()] else { return false };
        let temper = match view.load(unit) {
            0 => &actor.rating.temper,
            load => &Temper::laden(self.heuristic, actor.rating, load),
        };
        let mut options = Options::new(actor, fire.value);
        Walker::new(self, view, actor, aim, temper).walk(&mut options);
        if !options.is_empty()
            && let Some(course) = self.best_course(view, actor, &options, fire)
        {
            *order = self.set_off(view, unit, course, &options);
            return true;
        }
        // Op fire will be elsewhere in the next round.
        if !options.is_watched {
            self.lulls.start(view, actor, *aim, fire.value);
        }
        false
    }

    /// The best use of a unit's options, if any is worth more than its `fire`.
    #[inline(always)]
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
    #[inline]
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
