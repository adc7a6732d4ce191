//! One unit's move: onto the map if need be, along the path that it has found, and into Fire Mode if it is wise.

use super::heading::Heading;
use super::pathfinder::{Path, Pathfinder};
use super::tactician::Tactician;
use crate::board::{Route, UnitId};
use crate::orders::{Order, Pace};
use crate::spec::Class;
use crate::state::{Phase, Status, UnitState};
use crate::view::{Hq, View};
use sandtable_core::{Dice, Lots};
use sandtable_geometry::hex::{Cell, Nearby};

/// Units enter by hexes whose ways are up to so many sixths of a point longer than the best.
const ENTRY_SPREAD: i32 = 32;

#[derive(Clone, Copy)]
pub struct March<'a> {
    pub unit: UnitId,
    pub heading: Heading<'a>,
    pub pace: Pace,
    /// It stops on coming this near the enemy. At 0 nothing stops it.
    pub stand_off: u8,
    /// It also stops on seeing him within this range.
    pub post: u8,
    /// Its goal is far enough off to be worth skirting the enemy for.
    pub wary: bool,
    /// The turns that it could wait, if it is in an attack.
    pub spare: Option<u32>,
}

impl<'a> March<'a> {
    /// One that stops for nothing.
    pub fn on_foot(unit: UnitId, route: &'a Route) -> March<'a> {
        March {
            unit,
            heading: Heading::Along(route),
            pace: Pace::CrossCountry,
            stand_off: 0,
            post: 0,
            wary: false,
            spare: None,
        }
    }

    /// Whether it is as near the enemy as it goes. A platoon that stands off at 2 or 3, and has found nothing to shoot
    /// at, edges closer.
    #[inline]
    fn is_up(&self, view: View) -> bool {
        let edges = || {
            view.board.counter(self.unit).class == Class::Infantry
                && self.stand_off > 1
                && view.open.phase == Phase::Action
        };
        view.is_near_enemy(view.unit(self.unit).cell, self.stand_off) && !edges()
    }
}

#[inline]
fn is_free(state: &UnitState) -> bool {
    state.on_map() && !state.is(Status::SHAKEN | Status::DONE)
}

impl Tactician<'_> {
    /// Says whether it stopped short of the enemy's fire, or at a post.
    pub(super) fn march(&self, hq: &mut Hq, mut march: March, dice: &mut Dice) -> bool {
        let unit = march.unit;
        if hq.view().awaits_entry(unit) {
            self.enter(hq, march, dice);
            march.spare = self.turns_to_spare(hq.view(), unit);
        }
        let view = hq.view();
        let mut path = Path::new();
        let mut balked = false;
        if !march.is_up(view)
            && let Ok(mover) = view.mover(unit, march.pace)
        {
            balked = Pathfinder::new(self, view, &march, mover, Lots::draw(dice)).find(&mut path);
        }
        if path.is_empty() && !view.unit(unit).is(Status::MOVING) {
            return balked;
        }
        let gun = self.gun_in_tow(view, unit);
        let is_vehicle = self.board.counter(unit).class.is_vehicle();
        if !path.is_empty() {
            let reached = match gun {
                Some(gun) => self.tow(hq, unit, gun, &path),
                None => hq.follow(unit, &path),
            };
            if is_vehicle && hq.view().unit(unit).steps == 0 {
                let [rest @ .., _] = self.traps.get();
                self.traps.set([reached, rest[0], rest[1], rest[2]]);
            }
        }
        let view = hq.view();
        let state = view.unit(unit);
        if !is_free(state) || !state.is(Status::MOVING) {
            return balked;
        }
        let acts = view.open.phase == Phase::Action;
        let enemies = view.enemies().nearby(state.cell);
        // A vehicle in Move Mode cannot answer what drives up to it.
        let range = if is_vehicle { Nearby::FARTHEST } else { self.study.doctrine.movement.deploy_range.0 };
        let halts = (acts || state.is(Status::MOVED))
            && (balked
                || path.is_empty()
                || enemies.within(range)
                || march.heading.ends_at(self.board.grid(), state.cell)
                || self.goes_to_ground(view, unit));
        if acts && enemies.within(1) && state.is(Status::MOVED) {
            self.charge(hq, unit);
        }
        if halts {
            for id in [Some(unit), gun].into_iter().flatten() {
                let state = hq.view().unit(id);
                if is_free(state) && state.is(Status::MOVING) {
                    hq.order(Order::Halt(id));
                }
            }
        }
        balked
    }

    /// Gives the last hex that it entered.
    fn tow(&self, hq: &mut Hq, unit: UnitId, gun: UnitId, path: &Path) -> Cell {
        let held = hq.view().open.score.held;
        let mut reached = Cell::NOWHERE;
        for stride in path {
            let view = hq.view();
            let dir = stride.dir();
            if view.open.score.held != held || view.check_tow(unit, gun, dir).is_err() {
                break;
            }
            reached = self.board.grid().step(view.unit(unit).cell, dir);
            hq.order(Order::Tow { unit, gun, dir });
        }
        reached
    }

    #[inline]
    pub(super) fn tows(&self, unit: UnitId) -> bool {
        matches!(self.board.counter(unit).class, Class::Truck | Class::Carrier)
    }

    #[inline]
    pub(super) fn needs_tow(&self, unit: UnitId) -> bool {
        let counter = self.board.counter(unit);
        counter.foot == 0 && counter.drive == 0
    }

    /// A gun of a tug's own force, in its hex, that goes nowhere without it (1.9).
    #[inline]
    pub(super) fn gun_in_tow(&self, view: View, tug: UnitId) -> Option<UnitId> {
        let cell = Some(view.unit(tug).cell).filter(|_| self.tows(tug))?;
        let own = |&gun: &UnitId| {
            self.needs_tow(gun) && self.board.counter(gun).force == self.board.counter(tug).force
        };
        view.open.stack(cell).map(|(id, _)| id).find(own)
    }

    /// By one of the nearer hexes of its entry area.
    fn enter(&self, hq: &mut Hq, March { unit, heading, pace, .. }: March, dice: &mut Dice) {
        let view = hq.view();
        let lots = Lots::draw(dice);
        let mut best = None;
        for &cell in &self.study.survey.approaches.starts[usize::from(self.board.counter(unit).force)] {
            if pace == Pace::Drive
                && self.board.ground(cell).roads == 0
                && self.board.rulings.vehicles_road_bound
            {
                continue;
            }
            let way = if let Heading::Along(route) = heading { route.field.at(cell).into() } else { 0 };
            if best.is_some_and(|(merit, _)| -Lots::COUNT * way < merit) {
                continue;
            }
            let key = Some((-(Lots::COUNT * way + ENTRY_SPREAD * lots.of(cell.index())), cell));
            if key > best && view.is_safe(cell) && view.check_entry(unit, cell, pace).is_ok() {
                best = key;
            }
        }
        if let Some((_, cell)) = best {
            hq.order(Order::Enter { unit, cell, pace });
        }
    }
}
