//! Who can see and spot whom: line of sight with darkness, weather, smoke and gullies (1.5).

use super::Referee;
use crate::board::{Targets, UnitId};
use crate::conditions::OfUnit;
use crate::spec::Cover;
use crate::state::{Status, UnitState};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Nearby, Presence, Sightline};

/// What a stack offers to fire that can harm some kinds of target.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    pub cell: Cell,
    /// Every kind of target in the stack.
    pub present: Targets,
    /// The easiest unit's rung on the spotting ladder, before the firer's own conditions.
    pub rung: i32,
    pub any_fired: bool,
    /// This and the next two count only the units that the fire can harm.
    pub steps: u32,
    /// The units' [`OfUnit::posture`] bits.
    pub postures: u8,
    pub best_defence: u8,
    pub cover: Cover,
    /// The shift for light, smoke and shellfire on the hex.
    pub obscured: i32,
}

impl Exposure {
    #[inline]
    pub fn all_shaken(&self) -> bool {
        self.postures & OfUnit::STEADY == 0
    }
}

/// Whether a hex that can be seen from only a short way off, as by night, has none of a side so near. It is one look-up.
#[inline]
pub fn is_surely_unseen(cell: Cell, within: u32, by: &Presence) -> bool {
    within <= Nearby::FARTHEST.into() && !by.nearby(cell).within(within as u8)
}

impl<'a> View<'a> {
    /// How far away a hex can be seen from.
    #[inline]
    pub(crate) fn visibility(&self, cell: Cell) -> u32 {
        self.open.conditions.of_hex(self.open.marks(cell)).visibility.into()
    }

    /// Whether `from` sees `to`, which is `range` away.
    #[inline]
    pub(crate) fn sees(&self, from: Cell, to: Cell, range: u32) -> bool {
        range <= self.visibility(to) && self.sees_if_lit(from, to, range)
    }

    /// As [`View::sees`], but for the dark: enough to call illumination on it.
    #[inline]
    pub(crate) fn sees_if_lit(&self, from: Cell, to: Cell, range: u32) -> bool {
        let grid = self.board.grid();
        range <= 1
            || range <= self.open.visibility.into()
                && self.board.sight.table.sees(from, grid.hex(to) - grid.hex(from))
                && !self.board.ground(to).is_sunken()
                && self.is_clear(from, to, range)
    }

    /// Whether a line that the terrain leaves open is not shut by smoke, or by a gully at `from`.
    #[inline]
    pub(crate) fn is_clear(&self, from: Cell, to: Cell, range: u32) -> bool {
        self.sees_out(from, range)
            && !self.is_smoked(from, Sightline::at_range(self.board.grid(), from, to, range))
    }

    /// A gully sees the next hexes only.
    #[inline]
    pub(crate) fn sees_out(&self, from: Cell, range: u32) -> bool {
        range <= 1 || !self.board.ground(from).is_sunken()
    }

    /// Whether smoke shuts a line from a hex. It is the same from either end.
    #[inline]
    pub(crate) fn is_smoked(&self, from: Cell, line: Sightline) -> bool {
        let smoke = &self.open.smoke;
        !smoke.is_empty() && self.board.sight.crossings.is_barred(from, line, smoke)
    }

    /// As [`View::visibility`], but that a gully is seen from the next hex only.
    #[inline]
    pub(crate) fn seen_within(&self, cell: Cell) -> u32 {
        if self.board.ground(cell).is_sunken() { 1 } else { self.visibility(cell) }
    }

    /// Whether a unit is fit to observe for artillery or mortars.
    #[inline]
    pub(crate) fn can_observe(&self, id: UnitId) -> bool {
        self.board.counter(id).spots && !self.unit(id).is(Status::SHAKEN)
    }

    #[inline]
    pub(crate) fn exposure(&self, cell: Cell, harmed: Targets) -> Exposure {
        self.exposure_of(self.open.stack(cell), cell, harmed)
    }

    /// The exposure of a hex if a unit were in it too, in some state.
    #[inline(always)]
    pub(crate) fn exposure_with(
        &self,
        id: UnitId,
        unit: &'a UnitState,
        cell: Cell,
        harmed: Targets,
    ) -> Exposure {
        if self.open.is_empty(cell) {
            return self.exposure_of([(id, unit)].into_iter(), cell, harmed);
        }
        let others = self.open.stack(cell).filter(|&(other, _)| other != id);
        self.exposure_of(others.chain([(id, unit)]), cell, harmed)
    }

    /// The exposure that `units` would have in `cell`.
    #[inline]
    pub(crate) fn exposure_of(
        &self,
        units: impl Iterator<Item = (UnitId, &'a UnitState)>,
        cell: Cell,
        harmed: Targets,
    ) -> Exposure {
        let conditions = &self.open.conditions;
        let mut status = Status::empty();
        let mut rung = -999;
        let mut present = Targets::empty();
        let mut steps = 0;
        let mut postures = 0;
        let mut best_defence = 0;
        for (id, unit) in units {
            let counter = self.board.counter(id);
            let state = conditions.of_unit(unit.status);
            rung = rung.max(i32::from(counter.rung) + i32::from(state.seen));
            present |= counter.target;
            status |= unit.status;
            if harmed.intersects(counter.target) {
                steps += u32::from(unit.steps);
                postures |= state.posture;
                best_defence = best_defence.max(counter.defence);
            }
        }
        let ground = self.board.ground(cell);
        let hex = conditions.of_hex(self.open.marks(cell));
        let seen_in = if present.intersects(Targets::VEHICLES) { ground.vehicle_cover } else { ground.cover };
        rung += conditions.of_cover(seen_in) + i32::from(hex.seen);
        Exposure {
            cell,
            present,
            rung,
            any_fired: status.contains(Status::FIRED),
            steps,
            postures,
            best_defence,
            cover: ground.cover,
            obscured: hex.shift.into(),
        }
    }
}

impl Referee<'_, '_> {
    /// Counts 1.5d and 1.5e as used once a crest or hillock alone hides enemies within sight.
    pub(super) fn note_hidden_enemies(&mut self) {
        for hidden in &self.board.sight.hidden {
            if self.cx.outcome.rules & hidden.rule.bit() == 0 {
                let view = self.view(Side::Second);
                let mut ends = view.friends().iter().filter(|&cell| hidden.ends.contains(cell));
                let hides = ends.any(|cell| hidden.pairs.any(cell, view.visibility(cell), view.enemies()));
                drop(ends);
                self.used(hidden.rule, hides);
            }
        }
    }
}
