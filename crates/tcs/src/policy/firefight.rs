//! Fire actions: the enemy's hexes in order of worth, each under the best fire that bears on it.

use super::contacts::{Contact, Rating};
use super::danger;
use super::gunnery::LIGHT;
use super::salvo::{Gun, Salvo};
use super::tactician::Tactician;
use crate::board::{Light, Targets, UnitId};
use crate::orders::Order;
use crate::rules::{Exposure, Volley};
use crate::spec::Marker;
use crate::state::{Marks, Stack, Status};
use crate::view::{Hq, View};
use sandtable_geometry::hex::Cell;

/// A platoon gives up its area fire for an AT roll that needs no more than this.
const LIKELY_AT_ROLL: i32 = 11;

/// When in the phase fire is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    BeforeMoves,
    AfterMoves,
}

impl Tactician<'_> {
    /// Lights what the dark hides, and lists the enemy's hexes in sight by their worth.
    pub(super) fn find_targets(&mut self, hq: &mut Hq) {
        self.idle_mortars.list(hq.view(), &self.study.survey.mortars);
        if self.study.doctrine.fire.illuminate && hq.view().open.light == Light::Night {
            self.illuminate(hq);
        }
        self.contacts.draw_up(hq.view());
        self.rank_targets(hq.view());
    }

    pub(super) fn open_fire(&mut self, hq: &mut Hq) {
        self.second_looks.clear();
        for at in 0..self.contacts.all().len() {
            let target = self.contacts.all()[at];
            if self.engage(hq, target, Timing::BeforeMoves) {
                self.second_looks.push(target);
            }
        }
    }

    /// Those who covered the moves fire now, with any who found no way forward.
    pub(super) fn fire_the_rest(&mut self, hq: &mut Hq) {
        let fire = &self.study.doctrine.fire;
        if (fire.opening_row > 0 || fire.mortar_row.is_some()) && !self.second_looks.is_empty() {
            self.covering.fill(false);
            self.reserved.fill(false);
            self.idle_mortars.list(hq.view(), &self.study.survey.mortars);
            for at in 0..self.second_looks.len() {
                self.engage(hq, self.second_looks[at], Timing::AfterMoves);
            }
        }
    }

    #[inline]
    pub(super) fn is_free(&self, view: View, id: UnitId) -> bool {
        let unit = view.unit(id);
        unit.may_fire() && unit.on_map() && !self.reserved[id.index()]
    }

    pub(super) fn rank_targets(&mut self, view: View) {
        let study = self.study;
        let weights = &study.doctrine.fire;
        let lots = self.lots;
        self.contacts.rank(|cell| {
            let target = view.exposure(cell, Targets::SOFT);
            let friends = view.friends().nearby(cell);
            let touching = if friends.within(1) { friends.count_within(1) as i32 } else { 0 };
            let worth = i32::from(weights.objective_weight)
                * i32::from(study.survey.importance[cell.index()])
                + i32::from(weights.size_weight) * view.open.steps_in(cell) as i32
                + i32::from(weights.shaken_weight) * i32::from(target.steps > 0 && target.all_shaken())
                + i32::from(weights.gun_weight)
                    * i32::from(study.survey.has_tanks && target.present.contains(Targets::GUN))
                + i32::from(weights.exposed_weight) * view.barrage_shift(&target)
                + 10 * touching;
            let mut shift = view.target_shift(&Volley::HIGH, &target);
            if target.present.contains(Targets::LIGHT) {
                shift = shift.max(view.target_shift(&Volley::HIGH, &view.exposure_to(Volley::HIGH, &target)));
            }
            Rating { worth: lots.under(worth, cell.index()), shift: shift as i16 }
        });
    }

    /// Fires on a hex or holds its fire, and says whether it is worth a second look once the moves are made.
    fn engage(&mut self, hq: &mut Hq, target: Contact, timing: Timing) -> bool {
        let contents = hq.view().open.contents[target.cell.index()];
        // A policy in Rust may have had its turn first.
        let is_fresh = !contents.marks.intersects(Marks::AREA_SHOT | Marks::POINT_SHOT);
        if !is_fresh || contents.side != Some(self.study.side.enemy()) {
            return false;
        }
        let is_gun_held_back = contents.vehicles > 0 && self.engage_vehicles(hq, target);
        let view = hq.view();
        if !self.could_come_to_anything(view, target) {
            return is_gun_held_back;
        }
        let soft = view.exposure(target.cell, Targets::SOFT);
        let can_be_harmed = soft.steps > 0 || soft.present.contains(Targets::LIGHT);
        if !can_be_harmed || !view.open.is_held_by(view.side.enemy(), target.cell) {
            return is_gun_held_back;
        }
        let has_more = self.muster(view, target, &soft, timing);
        let waits = !self.guns.is_empty() && self.area_fire(hq, &soft, timing);
        is_gun_held_back || has_more || waits
    }

    /// A unit that fires gives up its overwatch, which matters only before the enemy moves, and not to a mortar.
    #[inline]
    pub(super) fn least_row(&self) -> i8 {
        let fire = &self.study.doctrine.fire;
        if self.enemy_has_moved { fire.least_row } else { fire.least_row_before_enemy }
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

    /// Has the best of the listed guns fire, unless that is too weak. Says whether they wait to cover the moves.
    fn area_fire(&mut self, hq: &mut Hq, soft: &Exposure, timing: Timing) -> bool {
        let view = hq.view();
        let target = soft.cell;
        let fire = &self.study.doctrine.fire;
        let least_row = self.least_row();
        let strong_enough = self.best_salvo(view, soft, least_row);
        let of_all = strong_enough.filter(|&salvo| self.is_worth_the_reply(view, salvo));
        let Some(salvo) = of_all.or_else(|| {
            self.guns.retain(Gun::is_mortar);
            self.best_salvo(view, soft, fire.mortar_row.map_or(least_row, |_| 0))
        }) else {
            return strong_enough.is_some();
        };
        let guns = &self.guns[..salvo.count];
        let are_mortars = guns.iter().all(Gun::is_mortar);
        let opening_row = if are_mortars { fire.mortar_row.unwrap_or(0) } else { fire.opening_row };
        if timing == Timing::BeforeMoves && salvo.row < opening_row.into() {
            for gun in guns {
                self.reserved[gun.unit.index()] = !gun.is_mortar();
                self.covering[gun.unit.index()] = true;
            }
            return true;
        }
        let firers: Stack = guns.iter().map(|gun| gun.unit).collect();
        let mut spotters = Stack::new();
        for gun in guns {
            if gun.is_mortar() && !spotters.contains(&gun.spotter) {
                spotters.push(gun.spotter);
            }
        }
        hq.because(|view| self.why_fire(view, target, firers.len()));
        hq.order(Order::Fire { firers: &firers, spotters: &spotters, target });
        for &spotter in &spotters {
            self.idle_mortars.drop_spent(hq.view(), hq.view().unit(spotter).battalion);
        }
        false
    }

    /// Guns first, then AT rolls, and smoke on what is left. Says whether a gun that bears was held back.
    fn engage_vehicles(&self, hq: &mut Hq, contact: Contact) -> bool {
        let view = hq.view();
        let target = contact.cell;
        let vehicles = view.exposure(target, Targets::VEHICLES);
        let mut firers = Stack::new();
        let mut beside = Stack::new();
        let mut is_held_back = false;
        for line in self.contacts.lines(view, contact) {
            for (id, _) in view.open.stack(line.cell).filter(|(_, unit)| unit.may_fire()) {
                let engages = view.can_engage(id, &vehicles, line.range) && !view.is_smoked(target, line);
                if !engages && line.range > 1 {
                    continue;
                } else if self.reserved[id.index()] {
                    is_held_back = true;
                } else {
                    _ = if engages { firers.try_push(id) } else { beside.try_push(id) };
                }
            }
        }
        if !firers.is_empty() && view.point_row(&firers, &vehicles, false) > 0 {
            hq.because(|_| "Vehicles come first for every gun that bears".to_owned());
            hq.order(Order::PointFire { firers: &firers, target });
        }
        for &unit in beside.iter().chain(&firers) {
            let view = hq.view();
            let is_likely = |victim| view.at_roll_needs(unit, victim, false) <= LIKELY_AT_ROLL;
            if view.check_at_roll(unit, target).is_ok_and(is_likely) {
                hq.because(|_| format!("A roll of {LIKELY_AT_ROLL} or less to kill is worth its area fire"));
                hq.order(Order::AtRoll { unit, target });
            }
        }
        let view = hq.view();
        let blinds = self.study.doctrine.fire.smoke_armour && view.open.light != Light::Night;
        if blinds
            && view.open.contents[target.index()].vehicles > 0
            && let Some((unit, spotter)) = self.find_mortar(view, contact, target)
        {
            hq.because(|_| "To blind vehicles that fire has not stopped".to_owned());
            hq.order(Order::Mark { unit, spotter, target, marker: Marker::Smoke });
        }
        is_held_back
    }

    /// The first mortar of a spotter's battalion that can put smoke or light on a hex.
    pub(super) fn mortar_for(
        &self,
        view: View,
        spotter: UnitId,
        target: Cell,
        marker: Marker,
    ) -> Option<UnitId> {
        let mut mortars = self.idle_mortars.of(view.unit(spotter).battalion);
        mortars.find(|&id| self.is_free(view, id) && view.check_marker(id, spotter, target, marker).is_ok())
    }

    fn illuminate(&mut self, hq: &mut Hq) {
        if self.idle_mortars.can_light
            && let Some((target, spotter)) = self.darkest_target(hq.view())
            && let Some(unit) = self.mortar_for(hq.view(), spotter, target, Marker::Illum)
        {
            hq.because(|_| LIGHT.to_owned());
            hq.order(Order::Mark { unit, spotter, target, marker: Marker::Illum });
        }
    }
}
