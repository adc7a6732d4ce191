//! Overwatch: fire in the enemy's phase, at a unit that moves, fires or recovers. It does not use a unit up.

use super::spotting::{Exposure, is_surely_unseen};
use super::{Referee, Volley, when};
use crate::board::{Targets, UnitId};
use crate::event::Cause;
use crate::spec::Special;
use crate::state::{Stack, UnitState};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Sightline};

/// What draws overwatch. Each unit answers a trigger at most once.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trigger {
    /// `in_view` is false along a gully or cutting.
    Movement {
        by_road: bool,
        in_view: bool,
    },
    /// A fire action, whose firers have their Fired markers. All its hexes share this number.
    Fire(u32),
    Recovery,
    /// Overwatch on a move, which the moving side may return.
    Overwatch,
}

#[inline]
fn may_answer(unit: &UnitState, trigger: u32) -> bool {
    unit.is_watching() && unit.answered != trigger
}

impl View<'_> {
    /// The range past which none of this side's overwatch could answer a target that is `visible` from so far.
    #[inline]
    fn watches_within(&self, target: &Exposure, visible: u32) -> u32 {
        let charts = &self.board.charts;
        let reach = visible.min(charts.spotting_range(target.rung + charts.keenest_firer));
        if target.present == Targets::TROOPS { reach.min(self.staff.watch.area_range.into()) } else { reach }
    }
}

impl Referee<'_, '_> {
    /// Whether a unit that entered a hex, or any who are there, would be in sight of an enemy near enough to spot them.
    #[inline]
    pub(super) fn could_be_spotted(&self, side: Side, id: UnitId, cell: Cell, by_road: bool) -> bool {
        let view = self.view(side.enemy());
        let visible = view.visibility(cell);
        if is_surely_unseen(cell, visible, view.friends()) {
            return false;
        }
        let mut target = view.exposure_with(id, view.unit(id), cell, Targets::SOFT);
        target.rung += when(by_road, self.board.charts.spotting.road_movement);
        self.board.sight.table.any(cell, view.watches_within(&target, visible), view.friends())
    }

    #[inline]
    pub(super) fn new_trigger(&mut self) -> u32 {
        self.state.triggers += 1;
        self.state.triggers
    }

    /// Lets the enemy of `side` fire at its stack in `cell`, and says whether he did.
    #[inline]
    pub(super) fn draw_overwatch(&mut self, side: Side, cell: Cell, trigger: Trigger) -> bool {
        let view = self.view(side);
        let hidden = self.board.ground(cell).is_sunken()
            && !matches!(trigger, Trigger::Movement { in_view: true, .. });
        let reach = if hidden { 1 } else { view.visibility(cell) };
        !is_surely_unseen(cell, reach, view.enemies()) && self.look_for_watchers(side, cell, trigger, reach)
    }

    #[inline]
    fn exposure_on_trigger(&self, side: Side, cell: Cell, kinds: Targets, trigger: Trigger) -> Exposure {
        let mut exposure = self.view(side).exposure(cell, kinds);
        let chart = &self.board.charts.spotting;
        exposure.rung +=
            when(matches!(trigger, Trigger::Movement { by_road: true, .. }), chart.road_movement)
                + when(matches!(trigger, Trigger::Overwatch) && !exposure.any_fired, chart.fired);
        exposure
    }

    /// Lists the enemy's hexes that could answer a trigger, and has them fire.
    #[inline(never)]
    fn look_for_watchers(&mut self, side: Side, cell: Cell, trigger: Trigger, visible: u32) -> bool {
        let enemy = side.enemy();
        let soft = self.exposure_on_trigger(side, cell, Targets::SOFT, trigger);
        let reach = self.view(enemy).watches_within(&soft, visible);
        let number = if let Trigger::Fire(number) = trigger { number } else { self.new_trigger() };
        let first = self.state.watchers.len();
        self.list_watchers(enemy, &soft, reach, number);
        self.state.watchers.len() > first && self.fire_overwatch(side, soft, trigger, number, first)
    }

    /// The hexes that are listed from `first` on fire apart, the nearest first, and those as near by lot.
    #[inline(never)]
    fn fire_overwatch(
        &mut self,
        side: Side,
        mut soft: Exposure,
        trigger: Trigger,
        number: u32,
        first: usize,
    ) -> bool {
        let enemy = side.enemy();
        let cell = soft.cell;
        let last = self.state.watchers.len();
        if last - first > 1 {
            let lots = self.lots_of(enemy);
            self.state.watchers[first..].sort_unstable_by(|one, other| {
                let lot = |line: &Sightline| lots.of(line.cell.index());
                one.range.cmp(&other.range).then_with(|| lot(one).cmp(&lot(other)))
            });
        }
        let mut nearest_firer = None;
        for at in first..last {
            let line = self.state.watchers[at];
            if !self.state.open.is_held_by(enemy, line.cell) || self.view(enemy).is_smoked(cell, line) {
                continue;
            }
            if self.watch_from(enemy, line, &soft, trigger, number) {
                nearest_firer.get_or_insert(line.cell);
                if !self.state.open.is_held_by(side, cell) || at + 1 == last {
                    break;
                }
                soft = self.exposure_on_trigger(side, cell, Targets::SOFT, trigger);
            }
        }
        self.state.watchers.truncate(first);
        // When all overwatch on a move is over, the moving side returns fire on one of its hexes.
        let may_reply = self.board.rulings.return_fire && matches!(trigger, Trigger::Movement { .. });
        if let Some(from) = nearest_firer.filter(|&from| may_reply && self.state.open.is_held_by(enemy, from))
        {
            self.draw_overwatch(enemy, from, Trigger::Overwatch);
        }
        nearest_firer.is_some()
    }

    /// Adds the hexes of a side that have a unit which could answer a trigger, but for smoke.
    #[inline]
    fn list_watchers(&mut self, side: Side, target: &Exposure, reach: u32, number: u32) {
        let board = self.board;
        let view = View { board, open: &self.state.open, staff: &self.state.staffs[side], side };
        for line in board.sight.table.seen(target.cell, reach, view.friends()) {
            let is_watching = |(id, unit)| {
                may_answer(unit, number)
                    && line.range <= board.counter(id).reach.into()
                    && view.line_of_fire(line).spots(unit, target)
            };
            if view.open.stack(line.cell).any(is_watching) && view.sees_out(line.cell, line.range) {
                self.state.watchers.push(line);
            }
        }
    }

    /// Fires the overwatch of one hex, and says whether there was any.
    fn watch_from(
        &mut self,
        side: Side,
        line: Sightline,
        soft: &Exposure,
        trigger: Trigger,
        number: u32,
    ) -> bool {
        let board = self.board;
        let range = line.range;
        let cell = soft.cell;
        let view = self.view(side);
        // 1.10b: where there is no vehicle, a gun is a point target to overwatch.
        let hard = if soft.present.intersects(Targets::VEHICLES) { Targets::VEHICLES } else { Targets::GUN };
        let mut guns = Stack::new();
        let mut others = Stack::new();
        let mut volley = Volley::NONE;
        let mut hard_target = None;
        let fire = view.line_of_fire(line);
        for (id, unit) in view.open.stack(line.cell) {
            if !may_answer(unit, number) {
                continue;
            }
            let counter = board.counter(id);
            if counter.gun > 0 && soft.present.intersects(hard) {
                let target = hard_target
                    .get_or_insert_with(|| self.exposure_on_trigger(side.enemy(), cell, hard, trigger));
                if view.can_engage(id, target, range) {
                    guns.push(id);
                    continue;
                }
            }
            if counter.fire > 0
                && range <= view.staff.watch.area_range.into()
                && view.reaches(unit, counter, range)
                && fire.spots(unit, soft)
            {
                others.push(id);
                volley.add(&fire.volley(unit, counter, true));
            }
        }
        let by_road = matches!(trigger, Trigger::Movement { by_road: true, .. });
        let road = when(by_road, board.charts.fire.road_movement);
        let least_row = i32::from(view.staff.watch.least_row);
        let mut fired = false;
        let mut soft = *soft;
        if let Some(target) = hard_target.filter(|_| !guns.is_empty()) {
            let row = view.point_row(&guns, &target, by_road);
            if row >= least_row {
                guns.iter().for_each(|&id| self.state.open.unit_mut(id).answered = number);
                self.used(Special::SpecialB, hard == Targets::GUN);
                self.resolve_point_fire(Cause::Overwatch, &guns, &target, hard, row, by_road);
                soft = self.exposure_on_trigger(side.enemy(), cell, Targets::SOFT, trigger);
                fired = true;
            }
        }
        if others.is_empty() {
            return fired;
        }
        let target = self.view(side).exposure_to(volley, &soft);
        let row = self.view(side).area_row(volley, &target, false) + road;
        let shells = || others.iter().any(|&id| self.view(side).shell_kill(id, range).is_some());
        if target.steps > 0 && row >= least_row || target.present.intersects(Targets::VEHICLES) && shells() {
            others.iter().for_each(|&id| self.state.open.unit_mut(id).answered = number);
            self.resolve_area_fire(Cause::Overwatch, &others, &[], volley, &target, row);
            fired = true;
        }
        fired
    }
}
