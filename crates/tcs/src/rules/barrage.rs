//! Shells that have landed, and minefields: fire that no counter makes.

use super::spotting::Exposure;
use super::{Referee, when};
use crate::board::{Targets, UnitId};
use crate::event::{Cause, Shot};
use crate::state::{Marks, Stack};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Hex};

impl View<'_> {
    /// The shifts for a barrage on a stack: cover, posture, size and state, but not range or light.
    #[inline]
    pub(crate) fn barrage_shift(&self, target: &Exposure) -> i32 {
        let shifts = &self.board.charts.area;
        shifts.of_postures(false, target.cover, target.postures)
            + shifts.of_steps(self.board.rulings.small_stacks_evade_artillery, target.steps)
    }
}

impl Referee<'_, '_> {
    /// Attacks every stack in a zone, of either side. `weight` gives the strength, and the roll
    /// that destroys a vehicle, by distance from the centre.
    pub(super) fn barrage(
        &mut self,
        side: Side,
        cause: Cause,
        centre: Hex,
        radius: u8,
        weight: impl Fn(u32) -> (u32, Option<i32>),
    ) {
        let grid = self.board.grid();
        // Those who run from one hex of the zone into another are not attacked twice.
        let number = self.new_trigger();
        for cell in grid.disk(centre, radius) {
            if self.state.open.is_empty(cell) || cause == Cause::Artillery && !self.count_barrage(cell) {
                continue;
            }
            let caught: Stack = self
                .state
                .open
                .stack(cell)
                .filter(|(_, unit)| unit.answered != number)
                .map(|(id, _)| id)
                .collect();
            caught.iter().for_each(|&id| self.state.open.unit_mut(id).answered = number);
            let (strength, kill) = weight(grid.hex(cell).distance(centre));
            self.bombard(side, cause, &caught, strength, kill, false);
        }
    }

    /// Counts one more barrage on a hex, unless it has taken all that it can in this phase.
    fn count_barrage(&mut self, cell: Cell) -> bool {
        self.state.open.mark(cell, Marks::empty());
        let taken = &mut self.state.open.contents[cell.index()].barrages;
        *taken = taken.saturating_add(1);
        usize::from(*taken) <= self.board.artillery.most_barrages()
    }

    pub(super) fn forget_barrages(&mut self) {
        let open = &mut self.state.open;
        open.marked.iter().for_each(|cell| open.contents[cell.index()].barrages = 0);
    }

    /// Shells some units that share a hex.
    pub(super) fn bombard(
        &mut self,
        side: Side,
        cause: Cause,
        units: &[UnitId],
        strength: u32,
        kill: Option<i32>,
        by_road: bool,
    ) {
        if let Some(needs) = kill {
            self.roll_against_vehicles(side, cause, units, needs);
        }
        let kinds = Targets::SOFT | Targets::LIGHT;
        let victims = self.of_kinds(units, kinds);
        let Some(&first) = victims.first() else { return };
        let view = self.view(side);
        let charts = &self.board.charts;
        let target =
            view.exposure_of(victims.iter().map(|&id| (id, view.unit(id))), view.unit(first).cell, kinds);
        let row =
            charts.row(strength) + view.barrage_shift(&target) + when(by_road, charts.fire.road_movement);
        self.shell(side, cause, victims, strength, row);
    }

    /// Rolls fire that no counter makes, a barrage or a minefield, on units that share a hex.
    pub(super) fn shell(&mut self, side: Side, cause: Cause, mut victims: Stack, strength: u32, row: i32) {
        let Some(target) = victims.first().map(|&id| self.state.open.unit(id).cell) else { return };
        self.note_fire(&[], target);
        let hit = self.roll_fire(side, row, |roll, hit| Shot {
            side,
            cause,
            firers: Stack::new(),
            spotters: Stack::new(),
            target,
            point: false,
            gun_rolls: Vec::new(),
            strength,
            row,
            roll,
            hit,
        });
        if hit.tests_morale() {
            let chart = &self.board.charts.morale;
            // The check itself counts a zone that is marked on the map.
            let in_zone = cause != Cause::Mines && !self.state.open.marks(target).contains(Marks::BARRAGE);
            let shift = i32::from(chart.plunging_fire) + when(in_zone, chart.barrage_zone);
            self.take_losses(&mut victims, hit.steps(), cause);
            self.test_morale(side, cause, &victims, target, shift, None);
        }
    }
}
