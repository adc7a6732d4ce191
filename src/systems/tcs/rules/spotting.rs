//! Who can see and spot whom: line of sight with darkness, weather, smoke and gullies (1.5).

use super::{Play, when};
use crate::engine::Side;
use crate::hex::Cell;
use crate::systems::tcs::board::{Light, Targets, UnitId};
use crate::systems::tcs::spec::Cover;
use crate::systems::tcs::state::{Marks, Status, Unit};
use crate::systems::tcs::view::View;

/// What a stack offers to fire that can harm some kinds of target.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    pub cell: Cell,
    /// Every kind of target in the stack.
    pub present: Targets,
    /// The easiest unit's rung on the spotting ladder, before the firer's own conditions.
    pub rung: i32,
    /// This and the rest count only the units that the fire can harm.
    pub steps: u32,
    /// A bit each for Move Mode, Fire Mode and dug in.
    pub postures: u8,
    pub all_shaken: bool,
    pub best_defence: u8,
}

impl<'a> View<'a> {
    /// How far away a hex can be seen from.
    #[inline]
    pub fn visibility(&self, cell: Cell) -> u32 {
        let lit = self.open.marks(cell).contains(Marks::LIT);
        if lit { self.open.visibility } else { self.open.unlit_visibility }.into()
    }

    /// One of two shifts for poor light on a hex, or none by day.
    #[inline]
    pub(super) fn by_light(&self, cell: Cell, night: i8, dim: i8) -> i32 {
        let dark = self.open.light == Light::Night && !self.open.marks(cell).contains(Marks::LIT);
        when(dark, night) + when(!dark && self.open.light != Light::Day, dim)
    }

    /// Whether `from` sees `to`, which is `range` away.
    #[inline]
    pub fn sees(&self, from: Cell, to: Cell, range: u32) -> bool {
        range <= self.visibility(to) && self.sees_if_lit(from, to, range)
    }

    /// As [`View::sees`], but for the dark: enough to call illumination on it.
    #[inline]
    pub fn sees_if_lit(&self, from: Cell, to: Cell, range: u32) -> bool {
        let grid = self.board.grid();
        range <= 1
            || range <= self.open.visibility.into()
                && self.board.sight.table.sees(from, grid.hex(to) - grid.hex(from))
                && !self.board.ground(to).is_sunken()
                && self.is_clear(from, to, range)
    }

    /// Whether a line that the terrain leaves open is not shut by smoke, or by a gully at `from`.
    #[inline]
    pub fn is_clear(&self, from: Cell, to: Cell, range: u32) -> bool {
        range <= 1 || !self.board.ground(from).is_sunken() && !(self.open.any_smoke && self.smoke_between(from, to))
    }

    fn smoke_between(&self, from: Cell, to: Cell) -> bool {
        let grid = self.board.grid();
        self.board.sight.chains(grid.hex(to) - grid.hex(from)).iter().all(|chain| {
            let between = &chain[..chain.len() - 1];
            between.iter().any(|&(_, offset)| self.open.marks(grid.shifted(from, offset)).contains(Marks::SMOKE))
        })
    }

    /// Calls `visit` with each hex of this side within `reach` that sees `target`, and its range.
    #[inline]
    pub fn friends_seeing(&self, target: Cell, reach: u32, mut visit: impl FnMut(Cell, u32)) {
        let reach = reach.min(if self.board.ground(target).is_sunken() { 1 } else { self.visibility(target) });
        self.board.sight.table.scan(target, reach, self.friends(), |from, range| {
            if self.is_clear(from, target, range) {
                visit(from, range);
            }
        });
    }

    /// Whether a unit is fit to observe for artillery or mortars.
    #[inline]
    pub fn can_observe(&self, id: UnitId) -> bool {
        self.board.counter(id).spots && !self.unit(id).is(Status::SHAKEN)
    }

    #[inline]
    pub fn exposure(&self, cell: Cell, harmed: Targets) -> Exposure {
        self.exposure_of(self.open.stack(cell), cell, harmed)
    }

    /// The exposure that `units` would have in `cell`.
    #[inline]
    pub fn exposure_of(&self, units: impl Iterator<Item = (UnitId, &'a Unit)>, cell: Cell, harmed: Targets) -> Exposure {
        let chart = &self.board.charts.spotting;
        let mut found =
            Exposure { cell, present: Targets::empty(), rung: -999, steps: 0, postures: 0, all_shaken: true, best_defence: 0 };
        for (id, unit) in units {
            let counter = self.board.counter(id);
            let (moving, dug_in, shaken) = (unit.is(Status::MOVING), unit.is(Status::DUG_IN), unit.is(Status::SHAKEN));
            let rung = i32::from(counter.rung)
                + when(moving, chart.move_mode)
                + when(dug_in, chart.dug_in)
                + when(unit.is(Status::FIRED), chart.fired)
                + when(shaken, chart.shaken);
            found.rung = found.rung.max(rung);
            found.present |= counter.target;
            let counts = u8::from(harmed.intersects(counter.target));
            found.steps += u32::from(counts * unit.steps);
            found.postures |= counts << (1 + u8::from(dug_in) - u8::from(moving));
            found.all_shaken &= shaken || counts == 0;
            found.best_defence = found.best_defence.max(counts * counter.defence);
        }
        let ground = self.board.ground(cell);
        let cover = if found.present.intersects(Targets::VEHICLES) { ground.vehicle_cover } else { ground.cover };
        found.rung += when(cover == Cover::BilliardTable, chart.billiard_table)
            + when(cover.shelters(), chart.cover)
            + self.by_light(cell, chart.night, chart.dim_light)
            + self.obscured_rungs(cell);
        found
    }

    #[inline]
    fn obscured_rungs(&self, cell: Cell) -> i32 {
        let (chart, marks) = (&self.board.charts.spotting, self.open.marks(cell));
        when(marks.contains(Marks::SMOKE), chart.smoke) + when(marks.contains(Marks::BARRAGE), chart.barrage_zone)
    }

    /// Whether a unit that sees a target at `range` has also spotted it.
    #[inline]
    pub fn spots(&self, unit: &Unit, target: &Exposure, range: u32) -> bool {
        let chart = &self.board.charts.spotting;
        let own = when(unit.is(Status::DUG_IN), chart.firer_dug_in) + when(unit.is(Status::SHAKEN), chart.shaken);
        range <= self.board.charts.spotting_range(target.rung + own + self.obscured_rungs(unit.cell))
    }
}

impl Play<'_> {
    /// Counts 1.5d and 1.5e as used once a crest or hillock alone hides enemies within sight.
    pub(super) fn note_hidden_enemies(&mut self) {
        for hidden in &self.board.sight.hidden {
            if self.outcome.rules & hidden.rule.bit() == 0 {
                let view = self.view(Side::Second);
                let mut ends = view.friends().shared(&hidden.ends);
                let hides = ends.any(|cell| hidden.pairs.any(cell, view.open.unlit_visibility.into(), view.enemies()));
                drop(ends);
                self.used(hidden.rule, hides);
            }
        }
    }
}
