//! Fire actions: the enemy's hexes in order of worth, each under the best fire that bears on it.

use super::contacts::Contact;
use super::danger;
use super::gunnery::LIGHT;
use super::screens::SCREENED_WITHIN;
use super::tactician::Tactician;
use crate::board::{Light, STACK_UNITS, Targets, UnitId};
use crate::orders::Order;
use crate::rules::{Exposure, Volley};
use crate::spec::{Class, Marker};
use crate::state::{Marks, Stack, Status};
use crate::view::{Hq, View};
use sandtable_geometry::hex::Cell;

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

/// Some of the listed guns, from the first, and the row that they would fire on.
#[derive(Clone, Copy)]
struct Salvo {
    count: usize,
    row: i32,
}

/// When in the phase fire is given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    BeforeMoves,
    AfterMoves,
}

impl Tactician<'_> {
    /// Lights what the dark hides, and lists the enemy's hexes in sight by their worth.
    pub(super) fn find_targets(&mut self, hq: &mut Hq) {
        self.list_idle_mortars(hq.view());
        let fire = &self.study.doctrine.fire;
        if fire.illuminate && hq.view().open.light == Light::Night {
            self.illuminate(hq);
        }
        let view = hq.view();
        let for_screens = if fire.screens > 0 { SCREENED_WITHIN } else { 0 };
        let reach = for_screens.max(fire.infantry_range.max(fire.weapons_range).into());
        self.contacts.draw_up(view, |cell| {
            if view.open.contents[cell.index()].vehicles > 0 { u32::MAX } else { reach }
        });
        self.rank_targets(view);
    }

    pub(super) fn open_fire(&mut self, hq: &mut Hq) {
        self.engage_all(hq, Timing::BeforeMoves);
    }

    /// Those who covered the moves fire now, with any who found no way forward.
    pub(super) fn fire_the_rest(&mut self, hq: &mut Hq) {
        let fire = &self.study.doctrine.fire;
        if fire.opening_row > 0 || fire.mortar_row.is_some() {
            self.covering.fill(false);
            self.reserved.fill(false);
            self.list_idle_mortars(hq.view());
            self.engage_all(hq, Timing::AfterMoves);
        }
    }

    fn engage_all(&mut self, hq: &mut Hq, timing: Timing) {
        for at in 0..self.contacts.all().len() {
            let view = hq.view();
            let target = self.contacts.all()[at];
            // A policy in Rust may have had its turn first.
            let is_fresh = !view.open.marks(target.cell).intersects(Marks::AREA_SHOT | Marks::POINT_SHOT);
            if is_fresh && view.enemies().contains(target.cell) {
                self.engage(hq, target, timing);
            }
        }
    }

    #[inline]
    pub(super) fn is_free(&self, view: View, id: UnitId) -> bool {
        view.unit(id).on_map() && view.may_fire(id) && !self.reserved[id.index()]
    }

    fn list_idle_mortars(&mut self, view: View) {
        let is_idle =
            |&id: &UnitId| view.unit(id).on_map() && view.may_fire(id) && !self.reserved[id.index()];
        self.idle_mortars.list(view, self.study.survey.mortars.iter().copied().filter(is_idle));
    }

    fn rank_targets(&mut self, view: View) {
        let study = self.study;
        let weights = &study.doctrine.fire;
        let lots = self.lots;
        self.contacts.rank(|cell| {
            let target = view.exposure(cell, Targets::SOFT);
            let touching = view.friends().nearby(cell).count_within(1) as i32;
            let worth = i32::from(weights.objective_weight)
                * i32::from(study.survey.importance[cell.index()])
                + i32::from(weights.size_weight) * view.open.steps_in(cell) as i32
                + i32::from(weights.shaken_weight) * i32::from(target.steps > 0 && target.all_shaken())
                + i32::from(weights.gun_weight)
                    * i32::from(study.survey.has_tanks && target.present.contains(Targets::GUN))
                + i32::from(weights.exposed_weight) * view.barrage_shift(&target)
                + 10 * touching;
            lots.under(worth, cell.index())
        });
    }

    /// Lists in `self.picked` the free units that could fire on a hex and want to, and in
    /// `self.spotters` those that could direct mortars on it.
    #[inline(always)]
    fn muster(&mut self, view: View, target: Contact, has_vehicles: bool, timing: Timing) {
        let board = self.board;
        let fire = &self.study.doctrine.fire;
        // Until the moves are made, a platoon has better things to do than to fire from afar.
        let infantry_range =
            if timing == Timing::BeforeMoves { fire.infantry_range } else { fire.weapons_range };
        self.picked.clear();
        self.spotters.fill(UnitId::NONE);
        let is_free = |id: UnitId| view.may_fire(id) && !self.reserved[id.index()];
        for (from, range) in self.contacts.seeing(view, target) {
            for (id, unit) in view.open.stack(from) {
                if view.can_direct(id) {
                    self.spotters[usize::from(unit.battalion)] = id;
                }
                let counter = board.counter(id);
                if is_free(id) && counter.class != Class::Mortar {
                    let limit =
                        if counter.class == Class::Infantry { infantry_range } else { fire.weapons_range };
                    let engages = has_vehicles && counter.gun > 0;
                    let wanted = engages || range <= limit.into() && counter.fire > 0;
                    self.picked.offer((id, range as u16), wanted && view.reaches(id, range));
                }
            }
        }
        for mortars in self.idle_mortars.of(|battalion| self.spotters[usize::from(battalion)] != UnitId::NONE)
        {
            for &(_, id) in mortars.iter().filter(|&&(_, id)| is_free(id) && view.unit(id).on_map()) {
                let range = board.grid().distance(view.unit(id).cell, target.cell);
                self.picked.offer((id, range as u16), board.counter(id).fire > 0 && view.reaches(id, range));
            }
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

    fn engage(&mut self, hq: &mut Hq, target: Contact, timing: Timing) {
        let has_vehicles = hq.view().open.contents[target.cell.index()].vehicles > 0;
        self.muster(hq.view(), target, has_vehicles, timing);
        if self.picked.is_empty() {
            return;
        } else if has_vehicles {
            self.engage_vehicles(hq, target.cell);
            if !hq.view().enemies().contains(target.cell) {
                return;
            }
            self.muster(hq.view(), target, false, timing);
        }
        self.area_fire(hq, target.cell, timing);
    }

    /// Lists those who are picked in order of how little they spoil the shifts.
    fn list_guns(&mut self, view: View, soft: &Exposure, timing: Timing) {
        self.guns.clear();
        for at in 0..self.picked.len() {
            let (id, range) = self.picked[at];
            let is_wanted_elsewhere = timing == Timing::BeforeMoves
                && self.board.counter(id).class == Class::Infantry
                && range > 1
                && self.has_better_to_do(view, id, soft.cell);
            if !is_wanted_elsewhere {
                let volley =
                    view.volley(id, soft.cell, range.into(), view.spots(view.unit(id), soft, range.into()));
                let spoils =
                    3 * i32::from(volley.is_blind()) + 2 * i32::from(view.unit(id).is(Status::SHAKEN));
                let rank = 256 * (spoils - i32::from(volley.range_shift)) + self.lot_of(id);
                self.guns.push(Gun { unit: id, volley, rank });
            }
        }
        self.guns.sort_unstable_by_key(|gun| gun.rank);
    }

    /// As many of the listed guns as give the best row, if that is at least `least_row`.
    fn best_salvo(&self, view: View, soft: &Exposure, least_row: i8) -> Option<Salvo> {
        let thrift = i32::from(self.study.doctrine.fire.thrift);
        let mut volley = Volley::NONE;
        let mut best = None;
        let mut best_merit = i32::MIN;
        for (at, gun) in self.guns.iter().take(STACK_UNITS).enumerate() {
            volley = volley.join(gun.volley);
            let exposure = view.exposure_to(volley, soft);
            let row = view.area_row(volley, &exposure, false);
            let merit = 8 * row.min(self.board.charts.top_row()) - thrift * at as i32;
            if row >= least_row.into() && exposure.steps > 0 && merit > best_merit {
                best_merit = merit;
                best = Some(Salvo { count: at + 1, row });
            }
        }
        best
    }

    /// Whether a salvo promises enough, beside the overwatch that its first firer would draw.
    fn is_worth_the_reply(&self, view: View, salvo: Salvo) -> bool {
        let odds = &self.study.odds;
        let wariness = i32::from(self.study.doctrine.fire.wariness);
        let first = self.guns[0].unit;
        let state = view.unit(first);
        let reply = || danger::to_troops(view, odds, first, state.cell, state.status | Status::FIRED);
        wariness == 0
            || self.board.counter(first).class.is_vehicle()
            || self.is_pressed(view, first)
            || 100 * odds.harm(salvo.row) >= wariness * reply()
    }

    fn area_fire(&mut self, hq: &mut Hq, target: Cell, timing: Timing) {
        let view = hq.view();
        let board = self.board;
        let fire = &self.study.doctrine.fire;
        let soft = view.exposure(target, Targets::SOFT);
        self.list_guns(view, &soft, timing);
        // A unit that fires gives up its overwatch, which matters only before the enemy moves, and not to a mortar.
        let least_row = if self.enemy_has_moved { fire.least_row } else { fire.least_row_before_enemy };
        let is_mortar = |gun: &Gun| board.counter(gun.unit).class == Class::Mortar;
        let of_all =
            self.best_salvo(view, &soft, least_row).filter(|&salvo| self.is_worth_the_reply(view, salvo));
        let Some(salvo) = of_all.or_else(|| {
            self.guns.retain(is_mortar);
            self.best_salvo(view, &soft, fire.mortar_row.map_or(least_row, |_| 0))
        }) else {
            return;
        };
        let guns = &self.guns[..salvo.count];
        let are_mortars = guns.iter().all(is_mortar);
        let opening_row = if are_mortars { fire.mortar_row.unwrap_or(0) } else { fire.opening_row };
        if timing == Timing::BeforeMoves && salvo.row < opening_row.into() {
            for gun in guns {
                self.reserved[gun.unit.index()] = !is_mortar(gun);
                self.covering[gun.unit.index()] = true;
            }
            return;
        }
        let firers: Stack = guns.iter().map(|gun| gun.unit).collect();
        let mut spotters = Stack::new();
        for spotter in guns.iter().filter(|gun| is_mortar(gun)).map(|gun| self.spotter_for(view, gun.unit)) {
            if !spotters.contains(&spotter) {
                spotters.push(spotter);
            }
        }
        hq.because(|view| self.why_fire(view, target, firers.len()));
        hq.order(Order::Fire { firers: &firers, spotters: &spotters, target });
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
        let view = hq.view();
        let free = self.idle_mortars.iter().filter(|unit| !self.reserved[unit.index()]);
        let mut pairs = free.map(|unit| (unit, spotter(view, unit)));
        let found = pairs.find(|&(unit, spotter)| {
            spotter != UnitId::NONE && view.check_marker(unit, spotter, target, marker).is_ok()
        });
        if let Some((unit, spotter)) = found {
            hq.because(|_| {
                if marker == Marker::Smoke { "To blind vehicles that fire has not stopped" } else { LIGHT }
                    .to_owned()
            });
            hq.order(Order::Mark { unit, spotter, target, marker });
        }
    }

    fn illuminate(&mut self, hq: &mut Hq) {
        if self.idle_mortars.iter().any(|id| self.board.counter(id).illum)
            && let Some((target, spotter)) = self.darkest_target(hq.view())
        {
            self.mark(hq, |_, _| spotter, target, Marker::Illum);
        }
    }
}
