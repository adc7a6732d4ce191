//! Area fire: strengths, shifts and the suppressive fire action.

use super::overwatch::Trigger;
use super::spotting::Exposure;
use super::{Referee, require, when};
use crate::board::{Aim, Bearing, Hit, Targets, Trajectory, UnitId};
use crate::event::{Cause, Event, Shot};
use crate::orders::Refusal;
use crate::spec::{Class, Special};
use crate::state::{Marks, Status};
use crate::view::View;
use bitflags::bitflags;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;
use std::hint::select_unpredictable;

/// Heavy infantry guns reach vehicles only this far (1.10a).
const SHELL_RANGE: u32 = 8;

bitflags! {
    /// What is true of any one of a volley's firers.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Firers: u8 {
        const IN_SMOKE = Marks::SMOKE.bits();
        const IN_BARRAGE = Marks::BARRAGE.bits();
        const INFANTRY = 4;
        const SHAKEN = Status::SHAKEN.bits() as u8;
        const LOW = 16;
        /// Low trajectory, at a target that it has not spotted.
        const BLIND = 32;
    }
}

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

    #[inline]
    #[must_use]
    pub fn join(self, other: Volley) -> Volley {
        Volley {
            strength: self.strength + other.strength,
            range_shift: self.range_shift.min(other.range_shift),
            firers: self.firers | other.firers,
            bearings: self.bearings | other.bearings,
        }
    }

    /// Fire through hexsides that are not neighbours.
    #[inline]
    pub fn crosses(self) -> bool {
        Bearing::any_cross(self.bearings)
    }

    #[inline]
    pub fn is_blind(self) -> bool {
        self.firers.contains(Firers::BLIND)
    }

    /// The kinds of target that it can harm.
    #[inline]
    pub fn harms(self) -> Targets {
        select_unpredictable(
            self.firers.contains(Firers::INFANTRY),
            Targets::SOFT,
            Targets::SOFT | Targets::LIGHT,
        )
    }
}

/// A legal fire action.
pub struct FireAction {
    pub volley: Volley,
    pub exposure: Exposure,
    /// A mortar fires for a unit of another formation (2.4).
    lent: bool,
}

impl View<'_> {
    /// Whether a unit still has its fire action.
    #[inline]
    pub(crate) fn may_fire(&self, id: UnitId) -> bool {
        !self.unit(id).is(Status::MOVING | Status::PARALYZED | Status::DONE | Status::MAY_NOT_ATTACK)
    }

    #[inline]
    pub(crate) fn reaches(&self, id: UnitId, range: u32) -> bool {
        let is_pinned = self.board.rulings.suppressed_fire_adjacent_only && self.unit(id).is(Status::SHAKEN);
        range <= self.board.counter(id).reach.into() && (range <= 1 || !is_pinned)
    }

    /// One unit's part in area fire at a hex. Infantry add their steps at range 0, and half at 1.
    #[inline(always)]
    pub(crate) fn volley(&self, id: UnitId, target: Cell, range: u32, spotted: bool) -> Volley {
        let board = self.board;
        let counter = board.counter(id);
        let unit = self.unit(id);
        let fire = u32::from(counter.fire);
        let steps = u32::from(unit.steps);
        let infantry = counter.class == Class::Infantry;
        let crewed = counter.target == Targets::TROOPS;
        let is_halved = board.rulings.reduced_weapons_fire_at_half && !infantry && unit.steps < counter.steps;
        let strength = match range {
            _ if !crewed => fire * steps,
            _ if is_halved => fire.div_ceil(2),
            0 if infantry => fire + steps,
            1 if infantry => fire + steps.div_ceil(2),
            _ => fire,
        };
        let low = matches!(counter.trajectory, Trajectory::Infantry | Trajectory::Low);
        let flag = |set: bool, flag: Firers| select_unpredictable(set, flag.bits(), 0);
        let firers = Firers::from_bits_retain(
            (self.open.marks(unit.cell) & (Marks::SMOKE | Marks::BARRAGE)).bits()
                | flag(unit.is(Status::SHAKEN), Firers::SHAKEN)
                | flag(infantry, Firers::INFANTRY)
                | flag(low, Firers::LOW)
                | flag(low && !spotted, Firers::BLIND),
        );
        let bearing = board.bearing(target, unit.cell);
        Volley {
            strength,
            range_shift: board.charts.range_shifts[counter.trajectory as usize][range.min(255) as usize],
            firers,
            bearings: u16::from(low && range > 0) * bearing.bit(),
        }
    }

    /// The shifts that area and point fire share. `close` is for fire within one hex.
    #[inline(always)]
    pub(super) fn common_shifts(&self, volley: Volley, target: &Exposure, close: bool) -> i32 {
        let chart = &self.board.charts.fire;
        target.obscured
            + when(volley.crosses(), chart.cross_fire)
            + when(target.all_shaken() && !close, chart.target_shaken)
            + when(volley.firers.contains(Firers::SHAKEN), chart.firer_shaken)
            + when(volley.firers.contains(Firers::IN_SMOKE), chart.smoke)
            + when(volley.firers.contains(Firers::IN_BARRAGE), chart.barrage_zone)
    }

    /// The shift for the target's cover and its worst posture.
    #[inline]
    pub(super) fn posture_shift(&self, aim: Aim, target: &Exposure) -> i32 {
        let cover =
            if aim == Aim::Vehicles { self.board.ground(target.cell).vehicle_cover } else { target.cover };
        self.board.charts.postures[aim as usize][cover as usize][usize::from(target.postures & 15)].into()
    }

    /// The row of the Fire Table for area fire, but for road movement and engineers.
    #[inline(always)]
    pub(crate) fn area_row(&self, volley: Volley, target: &Exposure, close: bool) -> i32 {
        let charts = &self.board.charts;
        let blind = volley.is_blind();
        let stacking = charts.stacking[target.steps.min(255) as usize];
        let screened = target.present.contains(Targets::ARMOUR) && volley.firers.contains(Firers::LOW);
        charts.row(volley.strength)
            + i32::from(volley.range_shift)
            + self.posture_shift(select_unpredictable(blind, Aim::Unspotted, Aim::Spotted), target)
            + when(blind || stacking > 0, stacking)
            + when(screened, charts.fire.armour_in_hex)
            + self.common_shifts(volley, target, close)
    }

    /// `soft`, the exposure of a hex to any area fire, with its carriers if `volley` can harm them.
    #[inline]
    pub(crate) fn exposure_to(&self, volley: Volley, soft: &Exposure) -> Exposure {
        if soft.present.contains(Targets::LIGHT) && volley.harms().contains(Targets::LIGHT) {
            self.exposure(soft.cell, volley.harms())
        } else {
            *soft
        }
    }

    /// Whether a unit is fit to direct its battalion's mortars. Any that is attached may (2.4).
    #[inline]
    pub(crate) fn can_direct(&self, id: UnitId) -> bool {
        let counter = self.board.counter(id);
        let unit = self.unit(id);
        (counter.spots || unit.battalion != counter.formation) && !unit.is(Status::SHAKEN)
    }

    /// Whether `spotter` may direct a mortar: it is of the same battalion, or attached to it.
    #[inline]
    pub(crate) fn directs(&self, spotter: UnitId, mortar: UnitId) -> bool {
        self.board.counter(mortar).class == Class::Mortar
            && self.unit(spotter).battalion == self.unit(mortar).battalion
            && self.can_direct(spotter)
    }

    /// What a unit's shells need to destroy a vehicle at `range`, if they can (1.10a).
    #[inline]
    pub(crate) fn shell_kill(&self, id: UnitId, range: u32) -> Option<u8> {
        self.board.counter(id).shell_kill.filter(|_| range <= SHELL_RANGE)
    }

    pub(crate) fn check_fire(
        &self,
        firers: &[UnitId],
        spotters: &[UnitId],
        target: Cell,
    ) -> Result<FireAction, Refusal> {
        let board = self.board;
        let grid = board.grid();
        View::distinct(firers)?;
        self.enemy_at(target)?;
        require(
            !self.open.marks(target).contains(Marks::AREA_SHOT),
            "a hex takes one area fire action a phase",
        )?;
        require(spotters.len() <= firers.len(), "there are more spotters than firers")?;
        for &spotter in spotters {
            let from = self.own(spotter)?.cell;
            require(self.sees(from, target, grid.distance(from, target)), "a spotter cannot see the target")?;
        }
        let soft = self.exposure(target, Targets::SOFT);
        let mut volley = Volley::NONE;
        let mut lent = false;
        let mut shells = false;
        for &id in firers {
            let unit = self.own(id)?;
            let range = grid.distance(unit.cell, target);
            require(self.may_fire(id) && board.counter(id).fire > 0, "a firer has no fire action")?;
            require(self.reaches(id, range), "the target is out of range")?;
            match spotters.iter().find(|&&spotter| self.directs(spotter, id)) {
                Some(&spotter) => lent |= board.counter(spotter).formation != board.counter(id).formation,
                None => require(self.sees(unit.cell, target, range), "a firer cannot see the target")?,
            }
            shells |= self.shell_kill(id, range).is_some();
            volley = volley.join(self.volley(id, target, range, self.spots(unit, &soft, range)));
        }
        let exposure = self.exposure_to(volley, &soft);
        require(exposure.steps > 0 || shells, "that fire can harm nothing in the hex")?;
        Ok(FireAction { volley, exposure, lent })
    }
}

impl Referee<'_, '_> {
    pub(super) fn area_fire(
        &mut self,
        side: Side,
        firers: &[UnitId],
        spotters: &[UnitId],
        target: Cell,
    ) -> Result<(), Refusal> {
        let FireAction { volley, exposure, lent } = self.view(side).check_fire(firers, spotters, target)?;
        let row = self.view(side).area_row(volley, &exposure, false);
        let mortars = firers.iter().all(|&id| self.board.counter(id).class == Class::Mortar);
        let cause = if mortars { Cause::Mortars } else { Cause::AreaFire };
        self.used(Special::SupportUnits, lent);
        self.state.open.mark(target, Marks::AREA_SHOT);
        self.mark_fired(firers);
        self.resolve_area_fire(cause, firers, spotters, volley, &exposure, row);
        self.answer_fire(side, firers);
        Ok(())
    }

    /// Rolls area fire on a hex, and follows it through to losses and morale.
    pub(super) fn resolve_area_fire(
        &mut self,
        cause: Cause,
        firers: &[UnitId],
        spotters: &[UnitId],
        volley: Volley,
        target: &Exposure,
        row: i32,
    ) {
        let board = self.board;
        let side = board.counter(firers[0]).side;
        self.note_fire(firers, target.cell);
        let hit = self.roll_fire(side, row, |roll, hit| Shot {
            side,
            cause,
            firers: firers.iter().copied().collect(),
            spotters: spotters.iter().copied().collect(),
            target: target.cell,
            point: false,
            gun_rolls: Vec::new(),
            strength: volley.strength,
            row,
            roll,
            hit,
        });
        if target.present.intersects(Targets::VEHICLES) {
            self.shell_vehicles(side, cause, firers, target.cell);
        }
        if hit.tests_morale() {
            let chart = &board.charts.morale;
            let shift = when(volley.crosses(), chart.cross_fire)
                + when(!volley.firers.contains(Firers::LOW), chart.plunging_fire);
            let mut victims = self.units_in(target.cell, volley.harms());
            self.take_losses(&mut victims, hit.steps(), cause);
            self.test_morale(side, &victims, target.cell, shift, None);
        }
    }

    /// 1.10a: each heavy infantry gun rolls against each vehicle, besides its area fire.
    fn shell_vehicles(&mut self, side: Side, cause: Cause, firers: &[UnitId], target: Cell) {
        for &id in firers {
            let range = self.board.grid().distance(self.state.open.unit(id).cell, target);
            if let Some(needs) = self.view(side).shell_kill(id, range) {
                self.used(Special::InfantryGunShells, true);
                for victim in self.units_in(target, Targets::VEHICLES) {
                    self.kill_roll(side, cause, Some(id), victim, needs.into());
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn roll_fire(&mut self, side: Side, row: i32, shot: impl FnOnce(u8, Hit) -> Shot) -> Hit {
        let roll = self.board.charts.fire.dice.throw(&mut self.cx.dice.fire[side]);
        let hit = self.board.charts.hits(row)[usize::from(roll)];
        self.tell(|| Event::Shot(shot(roll, hit)));
        hit
    }

    #[inline]
    pub(super) fn mark_fired(&mut self, firers: &[UnitId]) {
        firers.iter().for_each(|&id| self.state.open.unit_mut(id).status |= Status::FIRED | Status::DONE);
    }

    /// A fire action is one trigger, which each enemy unit may answer once, at any firing hex.
    pub(super) fn answer_fire(&mut self, side: Side, firers: &[UnitId]) {
        let trigger = self.new_trigger();
        let mut last = Cell::NOWHERE;
        for &id in firers {
            let cell = self.state.open.unit(id).cell;
            let is_new = std::mem::replace(&mut last, cell) != cell;
            if is_new && cell != Cell::NOWHERE {
                self.draw_overwatch(side, cell, Trigger::Fire(trigger));
            }
        }
    }
}
