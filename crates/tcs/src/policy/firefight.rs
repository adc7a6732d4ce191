//! Fire actions: the enemy's hexes in order of worth, each under the best fire that bears on it.

use super::gunnery::LIGHT;
use super::tactician::Tactician;
use crate::board::{Light, STACK_UNITS, Targets, UnitId};
use crate::orders::Order;
use crate::rules::Volley;
use crate::spec::{Class, Marker};
use crate::state::{Marks, Stack, Status};
use crate::view::{Hq, View};
use sandtable_geometry::hex::{Cell, RankedCell};
use std::hint::select_unpredictable;

/// A platoon gives up its area fire for an AT roll that needs no more than this.
const LIKELY_AT_ROLL: i32 = 11;

/// A unit that could join the fire on a hex.
#[derive(Clone, Copy, Debug)]
pub struct Gun {
    unit: UnitId,
    volley: Volley,
    /// Lower for fire that does less to spoil the others' shifts.
    rank: i32,
}

impl Tactician<'_> {
    pub(super) fn fight(&mut self, hq: &mut Hq) {
        self.list_idle_mortars(hq.view());
        if self.study.doctrine.fire.illuminate && hq.view().open.light == Light::Night {
            self.illuminate(hq);
        }
        self.rank_targets(hq.view());
        for at in 0..self.targets.len() {
            let target = self.targets[at].cell();
            if hq.view().enemies().contains(target) {
                self.engage(hq, target);
            }
        }
    }

    #[inline]
    fn is_free(&self, view: View, id: UnitId) -> bool {
        view.unit(id).on_map() && view.may_fire(id) && !self.reserved[id.index()]
    }

    fn list_idle_mortars(&mut self, view: View) {
        self.idle_mortars.clear();
        for &id in &self.study.survey.mortars {
            self.idle_mortars.offer(id, self.is_free(view, id));
        }
    }

    fn reach(&self) -> u32 {
        let fire = &self.study.doctrine.fire;
        fire.infantry_range.max(fire.weapons_range).into()
    }

    fn rank_targets(&mut self, view: View) {
        let study = self.study;
        let weights = &study.doctrine.fire;
        let reach = self.reach();
        self.targets.clear();
        for cell in view.enemies().iter() {
            let in_sight = self.board.sight.table.any(cell, view.visibility(cell).min(reach), view.friends());
            // A policy in Rust may have had its turn first.
            let is_fresh = !view.open.marks(cell).intersects(Marks::AREA_SHOT | Marks::POINT_SHOT);
            self.targets.offer(RankedCell::new(0, cell), in_sight && is_fresh);
        }
        for target in self.targets.iter_mut() {
            let cell = target.cell();
            let steps = view.open.steps_in(cell) as i32;
            let shaken = view.open.stack(cell).next().is_some_and(|(_, unit)| unit.is(Status::SHAKEN));
            let touching = view.friends().nearby(cell).count_within(1) as i32;
            let worth = i32::from(weights.objective_weight)
                * i32::from(study.survey.importance[cell.index()])
                + i32::from(weights.size_weight) * steps
                + i32::from(weights.shaken_weight) * i32::from(shaken)
                + 10 * touching;
            *target = RankedCell::new(-worth, cell);
        }
        self.targets.sort_unstable();
    }

    /// Lists in `self.picked` the free units that could fire on a hex and want to, and in
    /// `self.spotters` those that could direct mortars on it.
    #[inline(always)]
    fn muster(&mut self, view: View, target: Cell, has_vehicles: bool) {
        let board = self.board;
        let fire = &self.study.doctrine.fire;
        self.picked.clear();
        self.spotters.fill(UnitId::NONE);
        view.friend_seeing(target, if has_vehicles { u32::MAX } else { self.reach() }, |from, range| {
            for (id, unit) in view.open.stack(from) {
                let counter = board.counter(id);
                let spotter = &mut self.spotters[usize::from(unit.battalion)];
                *spotter = select_unpredictable(view.can_direct(id), id, *spotter);
                let limit = select_unpredictable(
                    counter.class == Class::Infantry,
                    fire.infantry_range,
                    fire.weapons_range,
                );
                let engages = has_vehicles && counter.gun > 0;
                let wanted = engages || range <= limit.into() && counter.fire > 0;
                let able =
                    counter.class != Class::Mortar && self.is_free(view, id) && view.reaches(id, range);
                self.picked.offer((id, range as u16), wanted && able);
            }
            None::<()>
        });
        for at in 0..self.idle_mortars.len() {
            let id = self.idle_mortars[at];
            if self.spotter_for(view, id) == UnitId::NONE || board.counter(id).fire == 0 {
                continue;
            }
            let range = board.grid().distance(view.unit(id).cell, target);
            self.picked.offer((id, range as u16), self.is_free(view, id) && view.reaches(id, range));
        }
    }

    #[inline]
    fn spotter_for(&self, view: View, mortar: UnitId) -> UnitId {
        self.spotters[usize::from(view.unit(mortar).battalion)]
    }

    /// A platoon that is short of time does not stop for a hex that is not in its way.
    #[inline]
    fn has_better_to_do(&self, view: View, id: UnitId, target: Cell) -> bool {
        let grid = self.board.grid();
        self.is_pressed(view, id)
            && view.turns_left() > 1
            && self.aim_of(id).is_some_and(|goal| {
                grid.distance(view.unit(id).cell, goal.cell) > 1 && grid.distance(target, goal.cell) > 1
            })
    }

    fn engage(&mut self, hq: &mut Hq, target: Cell) {
        let view = hq.view();
        let has_vehicles = view.open.contents[target.index()].vehicles > 0;
        self.muster(view, target, has_vehicles);
        if self.picked.is_empty() {
            return;
        }
        if has_vehicles {
            self.engage_vehicles(hq, target);
        }
        if hq.view().enemies().contains(target) {
            self.area_fire(hq, target, has_vehicles);
        }
    }

    /// Takes firers in order of how little they spoil the shifts, and as many as gives the best row.
    /// `disturbed` says that there has been fire since the muster.
    fn area_fire(&mut self, hq: &mut Hq, target: Cell, disturbed: bool) {
        if disturbed {
            self.muster(hq.view(), target, false);
        }
        let view = hq.view();
        let fire = &self.study.doctrine.fire;
        let soft = view.exposure(target, Targets::SOFT);
        let mut guns = std::mem::take(&mut self.guns);
        guns.clear();
        for &(id, range) in self.picked.iter() {
            if !(self.board.counter(id).class == Class::Infantry
                && range > 1
                && self.has_better_to_do(view, id, target))
            {
                let volley =
                    view.volley(id, target, range.into(), view.spots(view.unit(id), &soft, range.into()));
                let spoils =
                    3 * i32::from(volley.is_blind()) + 2 * i32::from(view.unit(id).is(Status::SHAKEN));
                guns.push(Gun { unit: id, volley, rank: spoils - i32::from(volley.range_shift) });
            }
        }
        guns.sort_unstable_by_key(|gun| (gun.rank, gun.unit));
        // A unit that fires gives up its overwatch, which matters only before the enemy moves.
        let least_row =
            i32::from(if self.enemy_has_moved { fire.least_row } else { fire.least_row_before_enemy });
        let mut volley = Volley::NONE;
        let mut best_merit = i32::MIN;
        let mut best_count = 0;
        for (at, gun) in guns.iter().take(STACK_UNITS).enumerate() {
            volley = volley.join(gun.volley);
            let exposure = view.exposure_to(volley, &soft);
            let row = view.area_row(volley, &exposure, false);
            let merit = 8 * row.min(self.board.charts.top_row()) - i32::from(fire.thrift) * at as i32;
            if row >= least_row && exposure.steps > 0 && merit > best_merit {
                best_merit = merit;
                best_count = at + 1;
            }
        }
        let mut firers = Stack::new();
        let mut spotters = Stack::new();
        for gun in &guns[..best_count] {
            firers.push(gun.unit);
            if self.board.counter(gun.unit).class == Class::Mortar
                && !spotters.contains(&self.spotter_for(view, gun.unit))
            {
                spotters.push(self.spotter_for(view, gun.unit));
            }
        }
        self.guns = guns;
        if !firers.is_empty() {
            hq.because(|view| self.why_fire(view, target, firers.len()));
            hq.order(Order::Fire { firers: &firers, spotters: &spotters, target });
        }
    }

    /// Guns first, then AT rolls, and smoke on what is left.
    fn engage_vehicles(&self, hq: &mut Hq, target: Cell) {
        let view = hq.view();
        let picked = || self.picked.iter().map(|&(id, _)| id);
        let able =
            |&id: &UnitId| self.board.counter(id).gun > 0 && view.check_point_fire(&[id], target).is_ok();
        let firers: Stack = picked().filter(able).take(STACK_UNITS).collect();
        if !firers.is_empty() && view.point_row(&firers, &view.exposure(target, Targets::VEHICLES), false) > 0
        {
            hq.because(|_| "Vehicles come first for every gun that bears".to_owned());
            hq.order(Order::PointFire { firers: &firers, target });
        }
        for unit in picked() {
            let view = hq.view();
            if view
                .check_at_roll(unit, target)
                .is_ok_and(|victim| view.at_roll_needs(unit, victim, false) <= LIKELY_AT_ROLL)
            {
                hq.because(|_| format!("A roll of {LIKELY_AT_ROLL} or less to kill is worth its area fire"));
                hq.order(Order::AtRoll { unit, target });
            }
        }
        let view = hq.view();
        let blinds = self.study.doctrine.fire.smoke_armour && view.open.light != Light::Night;
        if blinds
            && view.open.contents[target.index()].vehicles > 0
            && !view.open.marks(target).contains(Marks::SMOKE)
        {
            self.mark(hq, |view, mortar| self.spotter_for(view, mortar), target, Marker::Smoke);
        }
    }

    /// Has the first mortar that can do so fire smoke or light on a hex.
    fn mark(&self, hq: &mut Hq, spotter: impl Fn(View, UnitId) -> UnitId, target: Cell, marker: Marker) {
        let mut pairs = self.idle_mortars.iter().map(|&unit| (unit, spotter(hq.view(), unit)));
        if let Some((unit, spotter)) =
            pairs.find(|&(unit, spotter)| hq.view().check_marker(unit, spotter, target, marker).is_ok())
        {
            hq.because(|_| {
                if marker == Marker::Smoke { "To blind vehicles that fire has not stopped" } else { LIGHT }
                    .to_owned()
            });
            hq.order(Order::Mark { unit, spotter, target, marker });
        }
    }

    fn illuminate(&mut self, hq: &mut Hq) {
        if self.idle_mortars.iter().any(|&id| self.board.counter(id).illum)
            && let Some((target, spotter)) = self.darkest_target(hq.view())
        {
            self.mark(hq, |_, _| spotter, target, Marker::Illum);
        }
    }
}
