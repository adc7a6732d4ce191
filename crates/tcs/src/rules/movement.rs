//! Movement: modes, costs, stacking, towing, minefields and infiltration.

use super::overwatch::Trigger;
use super::{Referee, require};
use crate::board::{Counter, Means, PROHIBITED, Targets, UnitId};
use crate::event::{Cause, Event, Travel};
use crate::orders::{Pace, Refusal};
use crate::spec::{Class, Special};
use crate::staff::Duty;
use crate::state::{Marks, Phase, Stack, Status, UnitState};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};
use std::hint::select_unpredictable;

/// A towed gun has spent this and what its tug has, so it moves neither by itself nor by a fresh tug.
const TOWED: u16 = u16::MAX / 2;

impl Pace {
    #[inline]
    pub(crate) fn means(self, counter: &Counter) -> Means {
        [Means::Foot, Means::FootOnRoad, counter.traction][self as usize]
    }
}

impl View<'_> {
    /// Whether a unit could join a hex: no enemy there, and within the stacking limit.
    #[inline]
    pub(crate) fn has_room(&self, unit: UnitId, cell: Cell) -> bool {
        self.has_room_for(&[unit], cell)
    }

    #[inline]
    pub(super) fn has_room_for(&self, units: &[UnitId], cell: Cell) -> bool {
        let contents = &self.open.contents[cell.index()];
        !self.enemies().contains(cell)
            && self.fits_with(contents.steps.into(), contents.vehicles.into(), units)
    }

    /// Whether these units together are within the stacking limit.
    #[inline]
    pub(crate) fn fits(&self, units: &[UnitId]) -> bool {
        self.fits_with(0, 0, units)
    }

    #[inline]
    fn fits_with(&self, mut steps: u32, mut vehicles: u32, units: &[UnitId]) -> bool {
        for &id in units {
            steps += u32::from(self.unit(id).steps);
            vehicles += u32::from(self.board.counter(id).class.is_vehicle());
        }
        let limits = &self.board.movement;
        steps <= limits.stack_steps.value.into() && vehicles <= limits.stack_vehicles.value.into()
    }

    /// Whether a unit's orders let it go from one hex to the next. Outside its defence area or its
    /// sheet's ground it may only head back, or drive on along the road to its place.
    #[inline(always)]
    pub(crate) fn orders_allow(&self, unit: UnitId, from: Cell, to: Cell, means: Means) -> bool {
        let board = self.board;
        let task = self.task_of(unit);
        let allowed = match task.duty {
            Duty::Sheet(_) | Duty::Unassigned => {
                let stray = task.ground.excess(board.grid().hex(to));
                stray <= board.rulings.orders_margin.into()
                    || stray < task.ground.excess(board.grid().hex(from))
                    || self.drives_nearer(task.place, from, to, means)
            }
            Duty::Area(area) => {
                let stray = &board.area(area).distance;
                stray.at(to) == 0
                    || stray.at(to) < stray.at(from)
                    || stray.at(from) > 0 && self.drives_nearer(task.place, from, to, means)
            }
            Duty::Unordered | Duty::Reserve => false,
        };
        allowed && board.ground(to).open_to(self.side)
    }

    #[inline(never)]
    fn drives_nearer(&self, place: Option<u16>, from: Cell, to: Cell, means: Means) -> bool {
        let way = place
            .filter(|_| Means::DRIVING.contains(&means))
            .map(|place| self.board.drive(place, self.side, means));
        way.is_some_and(|way| way.at(to) < way.at(from))
    }

    /// What a unit has spent once it is in Move Mode, which takes half its allowance, and that allowance.
    #[inline]
    pub(crate) fn allowance(&self, unit: &UnitState, counter: &Counter, pace: Pace) -> (u16, u16) {
        let printed = u16::from(select_unpredictable(pace == Pace::Drive, counter.drive, counter.foot));
        let allowance = (u32::from(printed) * u32::from(self.open.allowance_percent) / 100) as u16;
        (unit.spent + u16::from(!unit.is(Status::MOVING)) * (printed.min(allowance) / 2), allowance)
    }

    /// What a unit will have spent after paying `cost`. On foot it may always enter one hex.
    #[inline(always)]
    pub(crate) fn spend(
        &self,
        unit: &UnitState,
        counter: &Counter,
        cost: u16,
        pace: Pace,
    ) -> Result<u16, Refusal> {
        require(!unit.is(Status::SHAKEN | Status::DONE), "the unit is shaken, or has had its turn")?;
        let drives = pace == Pace::Drive;
        let fresh = !unit.is(Status::MOVED);
        let (spent, allowance) = self.allowance(unit, counter, pace);
        let same_means = (unit.status & (Status::MOVED | Status::DRIVING))
            != select_unpredictable(drives, Status::MOVED, Status::MOVED | Status::DRIVING);
        require(
            allowance > 0 && cost != u16::from(PROHIBITED) && same_means,
            "the unit cannot go there by that means",
        )?;
        require(
            spent + cost <= if fresh && !drives { u16::MAX } else { allowance },
            "the unit has too few movement points",
        )?;
        Ok(spent + cost)
    }

    /// What a unit will have spent after a step, if it may take it.
    #[inline(always)]
    pub(crate) fn check_step(&self, id: UnitId, dir: Dir, pace: Pace) -> Result<u16, Refusal> {
        let unit = self.own(id)?;
        let counter = self.board.counter(id);
        let cost = self.board.ground(unit.cell).cost(pace.means(counter), dir);
        let spent = self.spend(unit, counter, cost.into(), pace)?;
        let to = self.board.grid().step(unit.cell, dir);
        require(
            self.orders_allow(id, unit.cell, to, pace.means(counter)),
            "the unit's orders do not let it go there",
        )?;
        require(self.has_room(id, to), "that hex holds the enemy, or is full")?;
        self.check_infiltration(id, to, pace)?;
        Ok(spent)
    }

    pub(crate) fn check_halt(&self, id: UnitId) -> Result<(), Refusal> {
        let unit = self.own(id)?;
        require(
            unit.is(Status::MOVING) && !unit.is(Status::DONE),
            "the unit is not free to leave Move Mode",
        )?;
        require(
            self.open.phase == Phase::Action || unit.is(Status::MOVED),
            "only infiltrators act before play",
        )
    }

    /// Whether a step counts as road movement. A road-bound vehicle's always does.
    #[inline]
    fn is_by_road(&self, from: Cell, dir: Dir, pace: Pace) -> bool {
        pace != Pace::CrossCountry && self.board.ground(from).has_road(dir)
            || pace == Pace::Drive && self.board.rulings.vehicles_road_bound
    }

    /// 3.3: a few platoons of each battalion or group, off the roads and never next to the enemy.
    #[inline]
    pub(super) fn check_infiltration(&self, id: UnitId, to: Cell, pace: Pace) -> Result<(), Refusal> {
        if self.open.phase != Phase::Infiltration {
            return Ok(());
        }
        require(
            self.may_infiltrate(id) && pace == Pace::CrossCountry,
            "that unit cannot infiltrate, or not by road",
        )?;
        let mined = self.open.marks(to).contains(Marks::MINED);
        require(
            !mined && !self.is_near_enemy(to, 1),
            "infiltrators cannot enter mines, or move next to the enemy",
        )
    }

    pub(crate) fn may_infiltrate(&self, id: UnitId) -> bool {
        let counter = self.board.counter(id);
        let quota = self.board.armies[self.side].infiltration.map_or(0, |infiltration| infiltration.platoons);
        counter.class == Class::Infantry
            && (self.unit(id).is(Status::MOVED)
                || self.staff.infiltrators[self.board.infiltrates_with(id)] < quota)
    }

    pub(crate) fn check_tow(&self, id: UnitId, gun: UnitId, dir: Dir) -> Result<u16, Refusal> {
        let spent = self.check_step(id, dir, Pace::Drive)?;
        let towed = self.own(gun)?;
        let from = self.unit(id).cell;
        let tows = matches!(self.board.counter(id).class, Class::Carrier | Class::Truck);
        require(
            tows && self.board.counter(gun).class.is_gun() && towed.cell == from,
            "only a carrier or truck tows a gun in its hex",
        )?;
        let fresh = !towed.is(Status::MOVED) || towed.spent == TOWED + self.unit(id).spent;
        require(fresh && !towed.is(Status::SHAKEN | Status::DONE), "the gun is shaken, or has had its turn")?;
        let to = self.board.grid().step(from, dir);
        require(
            self.orders_allow(gun, from, to, self.board.counter(id).traction)
                && self.has_room_for(&[id, gun], to),
            "the gun cannot go there",
        )?;
        Ok(spent)
    }

    pub(crate) fn check_breach(&self, id: UnitId, cell: Cell) -> Result<(), Refusal> {
        let fit = !self.own(id)?.is(Status::SHAKEN | Status::DONE | Status::MOVED);
        require(
            fit && self.board.counter(id).class == Class::Infantry,
            "only a steady platoon with its whole turn can breach",
        )?;
        let near = self.board.has(cell) && self.board.grid().distance(self.unit(id).cell, cell) <= 1;
        require(
            near && self.open.marks(cell).contains(Marks::MINED),
            "there is no minefield next to it there",
        )
    }
}

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn step(&mut self, side: Side, id: UnitId, dir: Dir, pace: Pace) -> Result<(), Refusal> {
        let spent = self.view(side).check_step(id, dir, pace)?;
        let from = self.state.open.unit(id).cell;
        let to = self.board.grid().step(from, dir);
        self.set_out(id, spent, pace);
        self.relocate(id, to, Travel::Own(pace));
        self.arrive(side, &[id], from, to, self.view(side).is_by_road(from, dir, pace));
        Ok(())
    }

    pub(super) fn tow(&mut self, side: Side, id: UnitId, gun: UnitId, dir: Dir) -> Result<(), Refusal> {
        let spent = self.view(side).check_tow(id, gun, dir)?;
        let from = self.state.open.unit(id).cell;
        let to = self.board.grid().step(from, dir);
        self.set_out(id, spent, Pace::Drive);
        self.set_out(gun, TOWED + spent, Pace::Drive);
        self.relocate(id, to, Travel::Own(Pace::Drive));
        self.relocate(gun, to, Travel::Towed);
        self.arrive(side, &[id, gun], from, to, self.view(side).is_by_road(from, dir, Pace::Drive));
        Ok(())
    }

    pub(super) fn halt(&mut self, side: Side, id: UnitId) -> Result<(), Refusal> {
        self.view(side).check_halt(id)?;
        let unit = self.state.open.unit_mut(id);
        unit.status = (unit.status - Status::MOVING) | Status::DONE;
        self.tell(|| Event::Halted(id));
        Ok(())
    }

    /// Books a move that has been checked. A unit that moves is no longer dug in (2.3).
    #[inline(always)]
    pub(super) fn set_out(&mut self, id: UnitId, spent: u16, pace: Pace) {
        let counter = self.board.counter(id);
        if self.state.open.phase == Phase::Infiltration && !self.state.open.unit(id).is(Status::MOVED) {
            self.state.staffs[counter.side].infiltrators[self.board.infiltrates_with(id)] += 1;
            self.used(Special::Infiltration, true);
        }
        let unit = self.state.open.unit_mut(id);
        unit.spent = spent;
        unit.status = (unit.status - Status::DUG_IN) | Status::MOVING | Status::MOVED;
        if pace == Pace::Drive {
            unit.status |= Status::DRIVING;
            self.used(Special::RoadBound, self.board.rulings.vehicles_road_bound);
            self.used(Special::GunTransport, counter.class.is_gun());
        }
    }

    /// Moves a counter, by whatever cause, and takes the hex for its side.
    #[inline(always)]
    pub(super) fn relocate(&mut self, id: UnitId, to: Cell, travel: Travel) {
        let counter = self.board.counter(id);
        let from = self.state.open.unit(id).cell;
        if from != Cell::NOWHERE {
            self.state.open.lift(id, counter);
        }
        self.state.open.put(id, counter, to);
        self.cx.outcome.rules |= self.board.ground(to).rule.map_or(0, Special::bit);
        self.tell(|| Event::Moved { unit: id, from, to, travel });
        self.take_ground(counter, to);
        if self.state.open.unit(id).is(Status::UNASSIGNED) {
            self.rejoin(id);
        }
    }

    #[inline(always)]
    pub(super) fn arrive(&mut self, side: Side, units: &[UnitId], from: Cell, to: Cell, by_road: bool) {
        let board = self.board;
        let hazards = Marks::MINED | Marks::BARRAGE;
        if board.ground(to).fatal_to(side) || self.state.open.marks(to).intersects(hazards) {
            self.meet_hazards(side, units, to, by_road);
        }
        // 3.3: nothing fires during infiltration.
        if self.state.open.phase == Phase::Action {
            // 1.5a: climbing into a gully shows a unit; moving along one does not.
            let in_view = !board.ground(from).is_sunken() || board.rulings.overwatch_along_gullies;
            self.draw_overwatch(side, to, Trigger::Movement { by_road, in_view });
        }
    }

    /// The front line (1.2), mines and continuous fire, for units that have just entered a hex.
    pub(super) fn meet_hazards(&mut self, side: Side, units: &[UnitId], cell: Cell, by_road: bool) {
        if self.board.ground(cell).fatal_to(side) {
            self.used(Special::FrontLine, true);
            return units.iter().for_each(|&id| self.eliminate(id, Cause::FrontLine));
        }
        let still_there = |referee: &Self| {
            units.iter().copied().filter(|&id| referee.state.open.unit(id).cell == cell).collect::<Stack>()
        };
        if self.state.open.marks(cell).contains(Marks::MINED) {
            units.iter().for_each(|&id| self.state.open.unit_mut(id).status |= Status::DONE);
            let mines = &self.board.charts.mines;
            let victims = still_there(self);
            self.roll_against_vehicles(side.enemy(), Cause::Mines, &victims, mines.vehicle_kill.into());
            let troops = self.of_kinds(&victims, Targets::WITH_MORALE);
            let row = self.board.charts.row(mines.strength.into());
            self.shell(side.enemy(), Cause::Mines, troops, mines.strength.into(), row);
        }
        let grid = self.board.grid();
        let falling = self
            .state
            .open
            .barrages
            .iter()
            .filter(|fire| grid.distance(fire.centre, cell) <= fire.radius.into());
        if let Some(&barrage) = falling.max_by_key(|fire| fire.strength) {
            self.bombard(
                barrage.side,
                Cause::Artillery,
                &still_there(self),
                barrage.strength,
                barrage.kill,
                by_road,
            );
        }
    }

    pub(super) fn breach(&mut self, side: Side, id: UnitId, cell: Cell) -> Result<(), Refusal> {
        self.view(side).check_breach(id, cell)?;
        self.state.open.unit_mut(id).status |= Status::DONE;
        let needed = self.board.charts.mines.breach_actions;
        let mut cleared = false;
        self.state.open.mines.retain_mut(|(mined, work)| {
            *work += u8::from(*mined == cell);
            cleared |= *mined == cell && *work >= needed;
            *mined != cell || !cleared
        });
        self.state.open.contents[cell.index()].marks.set(Marks::MINED, !cleared);
        self.tell(|| Event::Breaching { unit: id, cell, cleared });
        Ok(())
    }
}
