//! Whether a unit moves, and the best ends that it has found for its move.

use super::actor::Actor;
use super::aims::{Aim, HEX};
use super::commander::Commander;
use super::danger::{Class, Outlook};
use crate::board::Mobility;
use crate::orders::{Route, Step};
use crate::units::UnitId;
use crate::view::{Pace, View};
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir};

/// Room for more steps than a route has.
pub(crate) const WAY: usize = 32;

/// An end for a move: so many steps along the way, and perhaps one to the side.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub(crate) steps: u8,
    pub(crate) aside: Option<Dir>,
    pub(crate) cell: Cell,
    /// Over staying put.
    pub(crate) value: i32,
}

impl Stop {
    /// No move at all, but a value that one must beat.
    fn bar(value: i32) -> Stop {
        Stop { steps: 0, aside: None, cell: Cell::NOWHERE, value }
    }

    #[inline]
    pub(crate) fn is_move(&self) -> bool {
        self.cell != Cell::NOWHERE
    }
}

/// The best ends that a unit has found for its move.
pub struct Options {
    /// The steps along the way.
    pub(crate) way: [Step; WAY],
    pub(crate) advance: Stop,
    /// The best that leaves it able to attack.
    pub(crate) fighting: Stop,
    /// Each with the hex that it could assault from there.
    pub(crate) assaults: ArrayVec<(Stop, Cell), 8>,
    /// Op fire covers some of the way.
    pub(crate) is_watched: bool,
}

impl Options {
    /// None yet, for a unit whose `fire` is worth so much if it stays.
    #[inline]
    pub(crate) fn new(actor: &Actor, fire: i32) -> Options {
        Options {
            way: [Step::Go(Dir::North); WAY],
            // A passenger that is to get out does so, though it gains nothing by it.
            advance: Stop::bar(if actor.is_aboard { i32::MIN } else { fire }),
            fighting: Stop::bar(if actor.rating.fires_on_the_move { 0 } else { i32::MAX }),
            assaults: ArrayVec::new(),
            is_watched: false,
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        !self.advance.is_move() && !self.fighting.is_move() && self.assaults.is_empty()
    }

    /// Whether a stop of some value would be of use.
    #[inline]
    pub(crate) fn wants(&self, value: i32, can_fight: impl FnOnce() -> bool) -> bool {
        value > self.advance.value || value > self.fighting.value && can_fight()
    }

    /// Keeps a stop if it is the best so far.
    #[inline]
    pub(crate) fn offer(&mut self, stop: Stop, can_fight: bool) {
        if stop.value > self.advance.value {
            self.advance = stop;
        }
        if can_fight && stop.value > self.fighting.value {
            self.fighting = stop;
        }
    }

    /// The steps to a stop.
    #[inline]
    pub(crate) fn route(&self, stop: Stop) -> Route {
        let mut route = Route::from(std::array::from_fn(|at| self.way[at]));
        route.truncate(stop.steps.into());
        if let Some(dir) = stop.aside {
            route.push(Step::Go(dir));
        }
        route
    }
}

impl Commander<'_> {
    /// A passenger stays aboard while its goal is far, its vehicle safe, and the column either moving or out of walking distance.
    pub(crate) fn rides_on(&self, view: &View, unit: UnitId, carrier: UnitId) -> bool {
        let cell = view.at(carrier);
        let vehicle = view.profile(carrier);
        let left = self
            .aims
            .of(unit)
            .map_or(0, |aim| self.heuristic.goals.left(aim.goal.into(), Mobility::Foot, cell));
        let walk =
            self.heuristic.doctrine.column.dismount.0 * HEX * if self.moved.has(carrier) { 1 } else { 2 };
        vehicle.movement > 0
            && left > walk
            && Outlook::new(self, view, Class::of(vehicle)).at(cell).all() * 100
                <= 64 * self.heuristic.doctrine.column.bail_out.0
    }

    /// An engineer that ends its move under fire lays smoke, and stops a hex short to do so if the fire is heavy.
    pub(crate) fn add_smoke(&self, view: &View, unit: UnitId, route: &mut Route, stop: Stop) {
        let danger = Outlook::new(self, view, Class::Squad).at(stop.cell).all();
        if danger < 64 || route.is_full() {
            return;
        }
        let can_screen = |&steps: &usize| {
            let start = view.march(unit, Pace::Advance);
            let end = route[..steps].iter().try_fold(start, |march, &step| view.stride(march, step));
            end.is_some_and(|end| view.stride(end, Step::LaySmoke).is_some() && view.can_stop(&end))
        };
        let is_heavy = danger * self.heuristic.doctrine.march.screen.0 >= 64 * 100;
        let fewest = route.len() - usize::from(is_heavy && route.len() > 1);
        if let Some(steps) = (fewest..=route.len()).rev().find(can_screen) {
            route.truncate(steps);
            route.push(Step::LaySmoke);
        }
    }

    /// Whether a steady unit is free to move, and has somewhere to go or an enemy in sight.
    #[inline]
    pub(crate) fn might_move(&self, view: &View, actor: &Actor, aim: &Aim) -> bool {
        let Actor { unit, cell, .. } = *actor;
        let is_unseen = || view.facing(cell, view.theirs().on_map).is_empty();
        actor.profile.movement > 0
            && (actor.is_aboard
                || !(self.serves_gun(view, unit)
                    || self.guards_detonator(view, unit)
                    || aim.is_reached() && is_unseen()))
    }
}
