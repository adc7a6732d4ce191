//! What the fire of some units comes to: who can join it, its strength, and its row of the Fire Table.

use super::spotting::Exposure;
use super::when;
use crate::board::{Bearing, Counter, Firers, Targets, UnitId};
use crate::conditions::OfUnit;
use crate::state::{Marks, Status, UnitState};
use crate::view::View;
use sandtable_geometry::hex::{Cell, Sightline};

/// The fire of some units at one hex.
#[derive(Clone, Copy, Debug)]
pub struct Volley {
    pub strength: u32,
    /// The firers' range shift that is best for the target.
    pub range_shift: i8,
    firers: Firers,
    /// A bit for each bearing from which low-trajectory fire enters.
    bearings: u16,
}

impl Volley {
    pub const NONE: Volley =
        Volley { strength: 0, range_shift: i8::MAX, firers: Firers::empty(), bearings: 0 };

    /// The kinds of fire that has spotted its target, with a high trajectory and with a low one.
    pub const HIGH: Volley = Volley::NONE;
    pub const LOW: Volley = Volley { firers: Firers::LOW, ..Volley::NONE };

    /// Fire that nothing hinders, from a set of bearings.
    #[inline]
    pub fn unhindered(strength: u32, range_shift: i8, bearings: u16) -> Volley {
        Volley { strength, range_shift, bearings, ..Volley::NONE }
    }

    /// Whether it harms the same units as another, and any target gives both the same shifts.
    #[inline]
    pub fn is_of_kind(&self, other: &Volley) -> bool {
        !(self.firers ^ other.firers).intersects(Firers::INFANTRY | Firers::LOW | Firers::BLIND)
    }

    /// Joins more fire to it.
    #[inline]
    pub fn add(&mut self, other: &Volley) {
        self.strength += other.strength;
        self.range_shift = self.range_shift.min(other.range_shift);
        self.firers |= other.firers;
        self.bearings |= other.bearings;
    }

    #[inline]
    #[must_use]
    pub fn join(mut self, other: Volley) -> Volley {
        self.add(&other);
        self
    }

    /// Fire through hexsides that are not neighbours.
    #[inline]
    pub fn crosses(&self) -> bool {
        Bearing::any_cross(self.bearings)
    }

    #[inline]
    pub fn is_blind(&self) -> bool {
        self.firers.contains(Firers::BLIND)
    }

    /// Whether any of it has a low trajectory.
    #[inline]
    pub fn is_low(&self) -> bool {
        self.firers.contains(Firers::LOW)
    }

    /// The kinds of target that it can harm.
    #[inline]
    pub fn harms(&self) -> Targets {
        if self.firers.contains(Firers::INFANTRY) { Targets::SOFT } else { Targets::SOFT | Targets::LIGHT }
    }
}

/// What is the same for all the units that fire from one hex at another.
#[derive(Clone, Copy)]
pub struct LineOfFire<'a> {
    view: View<'a>,
    /// From the target.
    line: Sightline,
    /// Those on the firers' hex.
    marks: Marks,
}

impl LineOfFire<'_> {
    /// Whether a unit that sees a target has also spotted it.
    #[inline]
    pub fn spots(&self, unit: &UnitState, target: &Exposure) -> bool {
        let conditions = &self.view.open.conditions;
        let own = i32::from(conditions.of_unit(unit.status).seeing)
            + i32::from(conditions.of_hex(self.marks).seeing);
        target.rung + own >= self.view.board.charts.rung_for(self.line.range)
    }

    /// What hinders firers that have some status, with the smoke and shellfire on their hex.
    #[inline]
    fn conditions(&self, status: Status) -> Firers {
        let of_hex = (self.marks & (Marks::SMOKE | Marks::BARRAGE)).bits();
        Firers::from_bits_retain(of_hex | (status & Status::SHAKEN).bits() as u8)
    }

    /// One unit's part in area fire, but for its bearing and for whether it has spotted the target.
    #[inline]
    pub fn unaimed_volley(&self, unit: &UnitState, counter: &Counter) -> Volley {
        let range = self.line.range;
        Volley {
            strength: counter.firepower.strength(unit.steps, range),
            range_shift: self.view.board.charts.range_shift(counter.trajectory, range),
            firers: counter.firepower.firers | self.conditions(unit.status),
            bearings: 0,
        }
    }

    /// One unit's part in area fire.
    #[inline]
    pub fn volley(&self, unit: &UnitState, counter: &Counter, is_spotted: bool) -> Volley {
        let board = self.view.board;
        let range = self.line.range;
        let mut volley = self.unaimed_volley(unit, counter);
        if volley.is_low() {
            volley.firers.set(Firers::BLIND, !is_spotted);
            volley.bearings = if range > 0 { board.bearings.of(self.line.offset).bit() } else { 0 };
        }
        volley
    }
}

impl<'a> View<'a> {
    /// For the units at the far end of a line from their target.
    #[inline]
    pub(crate) fn line_of_fire(&self, line: Sightline) -> LineOfFire<'a> {
        LineOfFire { view: *self, line, marks: self.open.marks(line.cell) }
    }

    /// One unit's part in area fire at a hex.
    #[inline]
    pub(crate) fn volley(&self, id: UnitId, target: Cell, range: u32, is_spotted: bool) -> Volley {
        let unit = self.unit(id);
        let line = Sightline::at_range(self.board.grid(), target, unit.cell, range);
        self.line_of_fire(line).volley(unit, self.board.counter(id), is_spotted)
    }

    /// Whether a unit that sees a target at `range` has also spotted it.
    #[inline]
    pub(crate) fn spots(&self, unit: &UnitState, target: &Exposure, range: u32) -> bool {
        self.line_of_fire(Sightline { cell: unit.cell, range, ..Sightline::default() }).spots(unit, target)
    }

    /// Whether a unit's fire carries so far.
    #[inline]
    pub(crate) fn reaches(&self, unit: &UnitState, counter: &Counter, range: u32) -> bool {
        let is_pinned =
            || unit.is(Status::SHAKEN) && self.board.rulings.suppressed_fire_adjacent_only && range > 1;
        range <= counter.reach.into() && !is_pinned()
    }

    /// The shifts of point fire that area fire has too.
    pub(super) fn common_shifts(&self, volley: Volley, target: &Exposure) -> i32 {
        let charts = &self.board.charts;
        target.obscured
            + charts.area.of_firers(volley.firers, volley.bearings)
            + when(target.all_shaken(), charts.fire.target_shaken)
    }

    /// The row of the Fire Table for area fire, but for road movement and engineers. `close` is for fire within one hex.
    #[inline]
    pub(crate) fn area_row(&self, volley: Volley, target: &Exposure, close: bool) -> i32 {
        let postures = if close { target.postures | OfUnit::STEADY } else { target.postures };
        self.firers_row(&volley) + self.target_shift(&volley, &Exposure { postures, ..*target })
    }

    /// The part of [`View::area_row`] that is the same for any target.
    #[inline]
    pub(crate) fn firers_row(&self, volley: &Volley) -> i32 {
        let charts = &self.board.charts;
        charts.row(volley.strength)
            + i32::from(volley.range_shift)
            + charts.area.of_firers(volley.firers, volley.bearings)
    }

    /// The rest of it, which is the same for all volleys [of a kind](Volley::is_of_kind).
    #[inline]
    pub(crate) fn target_shift(&self, volley: &Volley, target: &Exposure) -> i32 {
        let charts = &self.board.charts;
        let mut shift = charts.area.of_postures(volley.is_blind(), target.cover, target.postures)
            + charts.area.of_steps(volley.is_blind(), target.steps)
            + target.obscured;
        if target.present.contains(Targets::ARMOUR) {
            shift += when(volley.is_low(), charts.fire.armour_in_hex);
        }
        shift
    }

    /// `soft`, the exposure of a hex to any area fire, with its carriers if `volley` can harm them.
    #[inline]
    pub(crate) fn exposure_to(&self, volley: Volley, soft: &Exposure) -> Exposure {
        if soft.present.contains(Targets::LIGHT) && volley.harms().contains(Targets::LIGHT) {
            std::hint::cold_path();
            self.exposure(soft.cell, volley.harms())
        } else {
            *soft
        }
    }
}
