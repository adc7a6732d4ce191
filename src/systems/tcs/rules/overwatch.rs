//! Overwatch: fire in the enemy's phase, at a unit that moves or fires. It does not use a unit up.

use super::fire::Volley;
use super::spotting::Exposure;
use super::{Play, when};
use crate::engine::Side;
use crate::hex::Cell;
use crate::systems::tcs::board::Targets;
use crate::systems::tcs::event::Cause;
use crate::systems::tcs::spec::Special;
use crate::systems::tcs::state::{Stack, Status, Unit};

/// What draws overwatch. Each unit answers a numbered trigger at most once.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trigger {
    /// `in_view` is false along a gully or cutting.
    Movement { by_road: bool, in_view: bool },
    /// A fire action, whose firers have their Fired markers.
    Fire(u32),
    /// Overwatch on a move, which the moving side may return.
    Overwatch(u32),
}

#[inline(always)]
fn may_answer(unit: &Unit, trigger: u32) -> bool {
    !unit.is(Status::MOVING | Status::FIRED | Status::PARALYZED) & (unit.answered != trigger)
}

impl Play<'_> {
    #[inline]
    pub(super) fn new_trigger(&mut self) -> u32 {
        self.triggers += 1;
        self.triggers
    }

    /// Lets the enemy of `side` fire at its stack in `cell`: each hex apart, the nearest first.
    #[inline(always)]
    pub(super) fn draw_overwatch(&mut self, side: Side, cell: Cell, trigger: Trigger) {
        let view = self.view(side);
        let hidden = self.board.ground(cell).is_sunken()
            && !matches!(trigger, Trigger::Movement { in_view: true, .. });
        let reach = if hidden { 1 } else { view.visibility(cell) };
        if self.board.sight.table.any(cell, reach, view.enemies()) {
            self.fire_overwatch(side, cell, trigger, reach);
        }
    }

    fn exposure_on_trigger(&self, side: Side, cell: Cell, kinds: Targets, trigger: Trigger) -> Exposure {
        let (mut exposure, chart) = (self.view(side).exposure(cell, kinds), &self.board.charts.spotting);
        exposure.rung += match trigger {
            Trigger::Movement { by_road, .. } => when(by_road, chart.road_movement),
            Trigger::Fire(_) => 0,
            Trigger::Overwatch(_) => {
                when(!self.open.stack(cell).any(|(_, unit)| unit.is(Status::FIRED)), chart.fired)
            }
        };
        exposure
    }

    fn fire_overwatch(&mut self, side: Side, cell: Cell, trigger: Trigger, visible: u32) {
        let (board, enemy) = (self.board, side.enemy());
        let mut soft = self.exposure_on_trigger(side, cell, Targets::SOFT, trigger);
        let mut reach = visible.min(
            board.charts.spotting_range(soft.rung + i32::from(board.charts.spotting.firer_dug_in.max(0))),
        );
        if soft.present == Targets::TROOPS {
            reach = reach.min(self.staffs[enemy].watch.area_range.into());
        }
        let first = self.watchers.len();
        let (open, watchers) = (&*self.open, &mut *self.watchers);
        board.sight.table.scan(cell, reach, &open.occupied[enemy], |from, range| {
            watchers.push(range << 16 | u32::from(from.0))
        });
        let last = self.watchers.len();
        if last == first {
            return;
        }
        let (number, reply) = match trigger {
            Trigger::Movement { .. } => {
                (self.new_trigger(), board.rulings.return_fire.then(|| self.new_trigger()))
            }
            Trigger::Fire(number) | Trigger::Overwatch(number) => (number, None),
        };
        for at in first..last {
            // So few that picking the nearest each time beats sorting them.
            let waiting = &mut self.watchers[at..last];
            for other in 1..waiting.len() {
                (waiting[0], waiting[other]) =
                    (waiting[0].min(waiting[other]), waiting[0].max(waiting[other]));
            }
            let (range, from) = (waiting[0] >> 16, Cell(waiting[0] as u16));
            if !self.open.occupied[side].contains(cell) {
                break;
            }
            if self.is_watching(enemy, from, number)
                && self.watch_from(enemy, from, range, &soft, trigger, number)
            {
                if let Some(reply) = reply {
                    self.draw_overwatch(enemy, from, Trigger::Overwatch(reply));
                }
                soft = self.exposure_on_trigger(side, cell, Targets::SOFT, trigger);
            }
        }
        self.watchers.truncate(first);
    }

    #[inline(always)]
    fn is_watching(&self, side: Side, cell: Cell, trigger: u32) -> bool {
        self.open.occupied[side].contains(cell)
            && self.open.stack(cell).any(|(_, unit)| may_answer(unit, trigger))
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
        let (board, cell) = (self.board, soft.cell);
        let view = self.view(side);
        // 1.10b: where there is no vehicle, a gun is a point target to overwatch.
        let hard = if soft.present.intersects(Targets::VEHICLES) { Targets::VEHICLES } else { Targets::GUN };
        let (mut guns, mut others, mut volley) = (Stack::new(), Stack::new(), Volley::NONE);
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
        if guns.is_empty() && others.is_empty() || !view.is_clear(from, cell, range) {
            return false;
        }
        let road =
            when(matches!(trigger, Trigger::Movement { by_road: true, .. }), board.charts.fire.road_movement);
        let (least_row, mut fired) = (i32::from(view.staff.watch.least_row), false);
        let mut soft = *soft;
        if let Some(target) = hard_target.filter(|_| !guns.is_empty()) {
            let row = view.point_row(&guns, &target) + road;
            if row >= least_row {
                guns.iter().for_each(|&id| self.open.unit_mut(id).answered = number);
                self.used(Special::SpecialB, hard == Targets::GUN);
                self.resolve_point_fire(Cause::Overwatch, &guns, cell, hard, row);
                (soft, fired) = (self.exposure_on_trigger(side.enemy(), cell, Targets::SOFT, trigger), true);
            }
        }
        if others.is_empty() {
            return fired;
        }
        let target = self.view(side).exposure_to(volley, &soft);
        let row = self.view(side).area_row(volley, &target, false) + road;
        if target.steps > 0 && row >= least_row {
            others.iter().for_each(|&id| self.open.unit_mut(id).answered = number);
            self.resolve_area_fire(Cause::Overwatch, &others, &[], volley, &target, row);
            fired = true;
        }
        fired
    }
}
