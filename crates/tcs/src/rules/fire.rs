//! Area fire: the suppressive fire action, and the roll on the Fire Table.

use super::deeds::numbers;
use super::overwatch::Trigger;
use super::spotting::Exposure;
use super::{Referee, Volley, require, when};
use crate::board::{Hit, Targets, UnitId};
use crate::event::{Cause, Event, Shot};
use crate::orders::Refusal;
use crate::spec::{Class, Special};
use crate::state::{Marks, Status};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Sightline};

/// Heavy infantry guns reach vehicles only this far (1.10a).
const SHELL_RANGE: u32 = 8;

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
        self.unit(id).may_fire()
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
            let counter = board.counter(id);
            let line = Sightline::between(grid, target, unit.cell);
            require(unit.may_fire() && counter.fire > 0, "a firer has no fire action")?;
            require(self.reaches(unit, counter, line.range), "the target is out of range")?;
            match spotters.iter().find(|&&spotter| self.directs(spotter, id)) {
                Some(&spotter) => lent |= board.counter(spotter).formation != counter.formation,
                None => require(self.sees(unit.cell, target, line.range), "a firer cannot see the target")?,
            }
            shells |= self.shell_kill(id, line.range).is_some();
            let fire = self.line_of_fire(line);
            volley.add(&fire.volley(unit, counter, fire.spots(unit, &soft)));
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
        let before = self.toll(side);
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
            let shift =
                when(volley.crosses(), chart.cross_fire) + when(!volley.is_low(), chart.plunging_fire);
            let mut victims = self.units_in(target.cell, volley.harms());
            self.take_losses(&mut victims, hit.steps(), cause);
            self.test_morale(side, cause, &victims, target.cell, shift, None);
        }
        self.count_work(spotters);
        self.count_fire(numbers(firers), before);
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

    #[inline]
    pub(super) fn roll_fire(&mut self, side: Side, row: i32, shot: impl FnOnce(u8, Hit) -> Shot) -> Hit {
        let roll = self.board.charts.fire.dice.throw(&mut self.cx.dice.fire[side]);
        let hit = self.board.charts.hits(row)[usize::from(roll)];
        self.tell(|| Event::Shot(shot(roll, hit)));
        hit
    }

    #[inline]
    pub(super) fn mark_fired(&mut self, firers: &[UnitId]) {
        for &id in firers {
            let keeps_watch = self.board.counter(id).class == Class::MachineGun;
            let status = &mut self.state.open.unit_mut(id).status;
            *status |= Status::FIRED | Status::DONE;
            status.set(Status::OFF_WATCH, !keeps_watch);
        }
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
