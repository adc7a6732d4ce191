//! Overwatch: fire in the enemy's phase, at a unit that moves or fires. It does not use a unit up.

use super::fire::Volley;
use super::spotting::Exposure;
use super::{Referee, when};
use crate::board::Targets;
use crate::event::Cause;
use crate::spec::Special;
use crate::state::{Stack, UnitState};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Nearby, RankedCell};
use std::hint::select_unpredictable;

/// What draws overwatch. Each unit answers a trigger at most once.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trigger {
    /// `in_view` is false along a gully or cutting.
    Movement { by_road: bool, in_view: bool },
    /// A fire action, whose firers have their Fired markers. All its hexes share this number.
    Fire(u32),
    /// Overwatch on a move, which the moving side may return.
    Overwatch,
}

#[inline]
fn may_answer(unit: &UnitState, trigger: u32) -> bool {
    unit.is_watching() && unit.answered != trigger
}

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn new_trigger(&mut self) -> u32 {
        self.state.triggers += 1;
        self.state.triggers
    }

    /// Lets the enemy of `side` fire at its stack in `cell`: each hex apart, the nearest first, and those as near by lot.
    #[inline(always)]
    pub(super) fn draw_overwatch(&mut self, side: Side, cell: Cell, trigger: Trigger) {
        let view = self.view(side);
        let hidden = self.board.ground(cell).is_sunken()
            && !matches!(trigger, Trigger::Movement { in_view: true, .. });
        let reach = select_unpredictable(hidden, 1, view.visibility(cell));
        if reach > Nearby::FARTHEST.into() || view.is_near_enemy(cell, reach as u8) {
            self.fire_overwatch(side, cell, trigger, reach);
        }
    }

    #[inline(always)]
    fn exposure_on_trigger(&self, side: Side, cell: Cell, kinds: Targets, trigger: Trigger) -> Exposure {
        let mut exposure = self.view(side).exposure(cell, kinds);
        let chart = &self.board.charts.spotting;
        exposure.rung +=
            when(matches!(trigger, Trigger::Movement { by_road: true, .. }), chart.road_movement)
                + when(matches!(trigger, Trigger::Overwatch) && !exposure.any_fired, chart.fired);
        exposure
    }

    fn fire_overwatch(&mut self, side: Side, cell: Cell, trigger: Trigger, visible: u32) {
        let board = self.board;
        let enemy = side.enemy();
        let mut soft = self.exposure_on_trigger(side, cell, Targets::SOFT, trigger);
        let mut reach = visible.min(board.charts.spotting_range(soft.rung + board.charts.keenest_firer));
        if soft.present == Targets::TROOPS {
            reach = reach.min(self.state.staffs[enemy].watch.area_range.into());
        }
        let number = if let Trigger::Fire(number) = trigger { number } else { self.new_trigger() };
        let first = self.state.watchers.len();
        let view = View { board, open: &self.state.open, staff: &self.state.staffs[enemy], side: enemy };
        let watchers = &mut self.state.watchers;
        board.sight.table.scan(cell, reach, view.friends(), |from, range| {
            let is_watching = |(id, unit)| {
                may_answer(unit, number)
                    && range <= board.counter(id).reach.into()
                    && view.spots(unit, &soft, range)
            };
            let can_see_out = range <= 1 || !board.ground(from).is_sunken();
            watchers
                .offer(RankedCell::new(range, from), can_see_out && view.open.stack(from).any(is_watching));
        });
        let last = self.state.watchers.len();
        if last - first > 1 {
            let lots = self.lots_of(enemy);
            self.state.watchers[first..]
                .sort_unstable_by_key(|hex| (hex.rank(), lots.of(hex.cell().index())));
        }
        let mut nearest_firer = None;
        for at in first..last {
            let range = self.state.watchers[at].rank() as u32;
            let from = self.state.watchers[at].cell();
            if !self.state.open.occupied[side].contains(cell) {
                break;
            } else if !self.state.open.occupied[enemy].contains(from)
                || self.view(enemy).smoke_between(from, cell, range)
            {
                continue;
            }
            if at > first {
                soft = self.exposure_on_trigger(side, cell, Targets::SOFT, trigger);
            }
            if self.watch_from(enemy, from, range, &soft, trigger, number) {
                nearest_firer.get_or_insert(from);
            }
        }
        self.state.watchers.truncate(first);
        // When all overwatch on a move is over, the moving side returns fire on one of its hexes.
        let may_reply = board.rulings.return_fire && matches!(trigger, Trigger::Movement { .. });
        if let Some(from) =
            nearest_firer.filter(|&from| may_reply && self.state.open.occupied[enemy].contains(from))
        {
            self.draw_overwatch(enemy, from, Trigger::Overwatch);
        }
    }

    /// Fires the overwatch of one hex, and says whether there was any.
    #[inline(never)]
    fn watch_from(
        &mut self,
        side: Side,
        from: Cell,
        range: u32,
        soft: &Exposure,
        trigger: Trigger,
        number: u32,
    ) -> bool {
        let board = self.board;
        let cell = soft.cell;
        let view = self.view(side);
        // 1.10b: where there is no vehicle, a gun is a point target to overwatch.
        let hard = if soft.present.intersects(Targets::VEHICLES) { Targets::VEHICLES } else { Targets::GUN };
        let mut guns = Stack::new();
        let mut others = Stack::new();
        let mut volley = Volley::NONE;
        let mut hard_target = None;
        for (id, unit) in view.open.stack(from) {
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
                && view.reaches(id, range)
                && view.spots(unit, soft, range)
            {
                others.push(id);
                volley = volley.join(view.volley(id, cell, range, true));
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
