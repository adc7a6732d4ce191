//! Fire actions: the enemy's hexes in order of worth, each under the best fire that bears on it.

use super::tactician::Tactician;
use crate::hex::Cell;
use crate::systems::tcs::board::{Light, STACK_UNITS, Targets, UnitId};
use crate::systems::tcs::orders::Order;
use crate::systems::tcs::rules::{Exposure, Volley};
use crate::systems::tcs::spec::{Class, Marker};
use crate::systems::tcs::state::{Marks, Stack, Status};
use crate::systems::tcs::view::{Hq, View};

/// A unit that could join the fire on a hex.
#[derive(Clone, Copy, Debug)]
pub struct Gun {
    unit: UnitId,
    volley: Volley,
    /// Lower for fire that does less to spoil the others' shifts.
    rank: i32,
}

/// Who else has a part to play against a hex.
#[derive(Default)]
struct Support {
    /// One for each battalion.
    spotters: Stack,
    anti_tank: Stack,
    /// Platoons next to it.
    adjacent: Stack,
}

impl Tactician<'_> {
    pub(super) fn fight(&mut self, hq: &mut Hq) {
        let (study, view) = (self.study, hq.view());
        self.idle_mortars.clear();
        self.idle_mortars.extend(
            study
                .mortars
                .iter()
                .filter(|&&id| view.unit(id).on_map() && view.may_fire(id) && !self.reserved[id.index()]),
        );
        if study.doctrine.fire.illuminate && view.open.light == Light::Night {
            self.illuminate(hq);
        }
        self.rank_targets(hq.view());
        for at in 0..self.targets.len() {
            let target = Cell(self.targets[at] as u16);
            if hq.view().enemies().contains(target) {
                self.engage(hq, target);
            }
        }
    }

    fn reach(&self) -> u32 {
        let fire = &self.study.doctrine.fire;
        fire.infantry_range.max(fire.weapons_range).into()
    }

    fn rank_targets(&mut self, view: View) {
        let (study, weights, reach) = (self.study, &self.study.doctrine.fire, self.reach());
        self.targets.clear();
        for cell in view.enemies().iter() {
            if !self.board.sight.table.any(cell, view.visibility(cell).min(reach), view.friends()) {
                continue;
            }
            let stack = view.open.stack(cell);
            let (steps, shaken) = stack.fold((0, true), |(steps, shaken), (_, unit)| {
                (steps + i32::from(unit.steps), shaken && unit.is(Status::SHAKEN))
            });
            let touching = view.friends().nearby(cell).count_within(1) as i32;
            let worth = i32::from(weights.objective_weight) * i32::from(study.importance[cell.index()])
                + i32::from(weights.size_weight) * steps
                + i32::from(weights.shaken_weight) * i32::from(shaken)
                + 10 * touching;
            self.targets.push(-worth << 16 | i32::from(cell.0));
        }
        self.targets.sort_unstable();
    }

    /// Lists in `self.guns` the units that could fire on a hex.
    fn muster(&mut self, view: View, soft: &Exposure, support: &mut Support) {
        let (board, fire, target) = (self.board, &self.study.doctrine.fire, soft.cell);
        let has_vehicles = soft.present.intersects(Targets::VEHICLES);
        let vehicles = has_vehicles.then(|| view.exposure(target, Targets::VEHICLES));
        let mut guns = std::mem::take(&mut self.guns);
        guns.clear();
        view.friends_seeing(target, if has_vehicles { u32::MAX } else { self.reach() }, |from, range| {
            for (id, unit) in view.open.stack(from) {
                let counter = board.counter(id);
                if !self.idle_mortars.is_empty()
                    && view.can_observe(id)
                    && support
                        .spotters
                        .iter()
                        .all(|&known| board.counter(known).battalion != counter.battalion)
                {
                    _ = support.spotters.try_push(id);
                }
                if !view.may_fire(id) || self.reserved[id.index()] || counter.class == Class::Mortar {
                    continue;
                }
                if vehicles.is_some_and(|vehicles| view.can_engage(id, &vehicles, range)) {
                    _ = support.anti_tank.try_push(id);
                    continue;
                }
                let infantry = counter.class == Class::Infantry;
                if has_vehicles && infantry && range == 1 {
                    _ = support.adjacent.try_push(id);
                }
                let wanted = range <= if infantry { fire.infantry_range } else { fire.weapons_range }.into();
                if wanted
                    && counter.fire > 0
                    && view.reaches(id, range)
                    && !(infantry && self.has_better_to_do(view, id, target))
                {
                    let volley = view.volley(id, target, range, view.spots(unit, soft, range));
                    let spoils = 3 * i32::from(volley.is_blind()) + 2 * i32::from(unit.is(Status::SHAKEN));
                    guns.push(Gun { unit: id, volley, rank: spoils - i32::from(volley.range_shift) });
                }
            }
        });
        for &id in self.idle_mortars.iter().filter(|_| !support.spotters.is_empty()) {
            let range = board.grid().distance(view.unit(id).cell, target);
            if view.unit(id).on_map()
                && view.may_fire(id)
                && view.reaches(id, range)
                && support.spotters.iter().any(|&spotter| view.directs(spotter, id))
            {
                let volley = view.volley(id, target, range, true);
                guns.push(Gun { unit: id, volley, rank: -i32::from(volley.range_shift) });
            }
        }
        self.guns = guns;
    }

    /// A platoon that is short of time does not stop for a hex that is not in its way.
    #[inline]
    fn has_better_to_do(&self, view: View, id: UnitId, target: Cell) -> bool {
        let grid = self.board.grid();
        self.is_pressed(view, id)
            && view.turns_left() > 1
            && self.goal_of(id).is_some_and(|goal| {
                grid.distance(view.unit(id).cell, goal.cell) > 1 && grid.distance(target, goal.cell) > 1
            })
    }

    fn engage(&mut self, hq: &mut Hq, target: Cell) {
        let soft = hq.view().exposure(target, Targets::SOFT);
        let mut support = Support::default();
        self.muster(hq.view(), &soft, &mut support);
        let fire = &self.study.doctrine.fire;
        // A unit that fires gives up its overwatch, which matters only before the enemy moves.
        let least_row =
            i32::from(if self.enemy_has_moved { fire.least_row } else { fire.least_row_before_enemy });
        let (view, guns) = (hq.view(), &mut self.guns);
        guns.sort_unstable_by_key(|gun| gun.rank << 16 | i32::from(gun.unit.0));
        let (mut volley, mut best) = (Volley::NONE, (i32::MIN, 0));
        for (count, gun) in (1..=STACK_UNITS).zip(guns.iter()) {
            volley = volley.join(gun.volley);
            let exposure = view.exposure_to(volley, &soft);
            let row = view.area_row(volley, &exposure, false);
            let merit = 8 * row.min(self.board.charts.top_row()) - i32::from(fire.thrift) * count as i32;
            if row >= least_row && exposure.steps > 0 && merit > best.0 {
                best = (merit, count);
            }
        }
        if best.1 > 0 {
            let firers: Stack = guns[..best.1].iter().map(|gun| gun.unit).collect();
            let needed = |&spotter: &UnitId| firers.iter().any(|&id| view.directs(spotter, id));
            let spotters: Stack = support.spotters.iter().copied().filter(needed).collect();
            hq.order(Order::Fire { firers: &firers, spotters: &spotters, target });
            if !spotters.is_empty() {
                self.idle_mortars.retain(|id| !firers.contains(id));
            }
        }
        if soft.present.intersects(Targets::VEHICLES) {
            self.engage_vehicles(hq, target, &support);
        }
    }

    fn engage_vehicles(&self, hq: &mut Hq, target: Cell, support: &Support) {
        let view = hq.view();
        let able = |&id: &UnitId| view.check_point_fire(&[id], target).is_ok();
        let firers: Stack = support.anti_tank.iter().copied().filter(able).collect();
        if !firers.is_empty() && view.point_row(&firers, &view.exposure(target, Targets::VEHICLES)) > 0 {
            hq.order(Order::PointFire { firers: &firers, target });
        }
        for &unit in &support.adjacent {
            if hq.view().check_at_roll(unit, target).is_ok()
                && hq.view().at_roll_needs(unit, target, false) <= 12
            {
                hq.order(Order::AtRoll { unit, target });
            }
        }
        let view = hq.view();
        let blinds = self.study.doctrine.fire.smoke_armour && view.open.light != Light::Night;
        if blinds && view.enemies().contains(target) && !view.open.marks(target).contains(Marks::SMOKE) {
            self.mark(hq, &support.spotters, target, Marker::Smoke);
        }
    }

    /// Has the first mortar that can do so fire smoke or light on a hex.
    fn mark(&self, hq: &mut Hq, spotters: &[UnitId], target: Cell, marker: Marker) {
        let mut pairs =
            self.idle_mortars.iter().flat_map(|&unit| spotters.iter().map(move |&spotter| (unit, spotter)));
        if let Some((unit, spotter)) =
            pairs.find(|&(unit, spotter)| hq.view().check_marker(unit, spotter, target, marker).is_ok())
        {
            hq.order(Order::Mark { unit, spotter, target, marker });
        }
    }

    fn illuminate(&mut self, hq: &mut Hq) {
        if self.idle_mortars.iter().any(|&id| self.board.counter(id).illum)
            && let Some((target, spotter)) = self.darkest_target(hq.view())
        {
            self.mark(hq, &[spotter], target, Marker::Illum);
        }
    }
}
