//! Movement: modes, costs, stacking, towing, minefields and infiltration.

use super::overwatch::Trigger;
use super::{Referee, Stride, require};
use crate::board::{Counter, Means, Targets, UnitId};
use crate::event::{Cause, Event, Travel};
use crate::orders::{Pace, Refusal};
use crate::spec::{Class, Special};
use crate::state::{Marks, Phase, Stack, Status, UnitState};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

/// A towed gun has spent this and what its tug has, so it moves neither by itself nor by a fresh tug.
const TOWED: u16 = u16::MAX / 2;

impl Pace {
    #[inline]
    pub(crate) fn means(self, counter: &Counter) -> Means {
        match self {
            Pace::CrossCountry => Means::Foot,
            Pace::Road => Means::FootOnRoad,
            Pace::Drive => counter.traction,
        }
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
        contents.side != Some(self.side.enemy())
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

    /// What a unit will have spent after paying `cost`.
    pub(crate) fn spend(
        &self,
        unit: &UnitState,
        counter: &Counter,
        cost: u16,
        pace: Pace,
    ) -> Result<u16, Refusal> {
        self.allowance(unit, counter, pace)?.pay(cost)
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
        let spent = self.check_step(id, dir, Pace::Drive)?.spent;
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
    pub(super) fn step(&mut self, side: Side, id: UnitId, dir: Dir, pace: Pace) -> Result<(), Refusal> {
        let stride = self.view(side).check_step(id, dir, pace)?;
        self.follow(side, id, &[stride]);
        Ok(())
    }

    /// Makes a move that has just been checked, and gives the last hex that the unit entered.
    ///
    /// Fire on the way may stop it or drive others into its path, and a capture moves orders on. It ends there.
    pub(crate) fn follow(&mut self, side: Side, id: UnitId, path: &[Stride]) -> Cell {
        let mut from = self.state.open.unit(id).cell;
        let held = self.state.open.score.held;
        let may_pass = self.may_pass(id);
        let mut has_drawn_fire = false;
        if let Some(first) = path.first() {
            self.set_out(id, first.spent, first.pace);
        }
        let mut ahead = path;
        while let [stride, rest @ ..] = ahead {
            ahead = rest;
            let to = stride.to;
            let left = std::mem::replace(&mut from, to);
            let by_road = self.view(side).is_by_road(left, stride.dir, stride.pace);
            if may_pass && !has_drawn_fire && !rest.is_empty() && self.is_quiet(side, id, to, by_road) {
                self.pass_through(side, to);
                continue;
            }
            self.state.open.unit_mut(id).spent = stride.spent;
            self.relocate(id, to, Travel::Own(stride.pace));
            has_drawn_fire |= self.arrive(side, &[id], left, to, by_road);
            let Some(next) = rest.first() else { break };
            if has_drawn_fire && self.is_stopped(side, id, next.to) || self.state.open.score.held != held {
                break;
            }
        }
        from
    }

    /// Whether fire has ended a unit's move, or has filled its next hex.
    fn is_stopped(&self, side: Side, id: UnitId, next: Cell) -> bool {
        let unit = self.state.open.unit(id);
        !unit.on_map() || unit.is(Status::SHAKEN | Status::DONE) || !self.view(side).has_room(id, next)
    }

    /// Whether a counter need not be put down in each hex. A replay shows every one, and an unassigned unit may get
    /// its orders back in any.
    #[inline]
    pub(super) fn may_pass(&self, id: UnitId) -> bool {
        !self.cx.is_watched() && !self.state.open.unit(id).is(Status::UNASSIGNED)
    }

    /// Whether nothing could come of a unit's entering a hex, but that its side was the last there.
    #[inline]
    fn is_quiet(&self, side: Side, id: UnitId, cell: Cell, by_road: bool) -> bool {
        !self.board.ground(cell).is_prize()
            && self.view(side).is_safe(cell)
            && !self.could_be_spotted(side, id, cell, by_road)
    }

    /// All that is left of a unit's visit to a quiet hex. The counter need not be put down there.
    #[inline]
    pub(super) fn pass_through(&mut self, side: Side, cell: Cell) {
        self.cx.outcome.rules |= self.board.ground(cell).rule.map_or(0, Special::bit);
        self.state.open.control[cell.index()] = Some(side);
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
    #[inline]
    pub(super) fn set_out(&mut self, id: UnitId, spent: u16, pace: Pace) {
        let counter = self.board.counter(id);
        if self.state.open.phase == Phase::Infiltration && !self.state.open.unit(id).is(Status::MOVED) {
            self.state.staffs[counter.side].infiltrators[self.board.infiltrates_with(id)] += 1;
            self.used(Special::Infiltration, true);
        }
        self.cx.outcome.act(id.index());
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

    /// Says whether units that have just entered a hex drew any fire.
    #[inline(always)]
    pub(super) fn arrive(
        &mut self,
        side: Side,
        units: &[UnitId],
        from: Cell,
        to: Cell,
        by_road: bool,
    ) -> bool {
        let board = self.board;
        let is_hazardous = !self.view(side).is_safe(to);
        if is_hazardous {
            self.meet_hazards(side, units, to, by_road);
        }
        // 1.5a: climbing into a gully shows a unit; moving along one does not.
        let in_view = !board.ground(from).is_sunken() || board.rulings.overwatch_along_gullies;
        // 3.3: nothing fires during infiltration.
        let is_shot_at = self.state.open.phase == Phase::Action
            && self.draw_overwatch(side, to, Trigger::Movement { by_road, in_view });
        is_hazardous || is_shot_at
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
            let before = self.toll(barrage.side);
            self.bombard(
                barrage.side,
                Cause::Artillery,
                &still_there(self),
                barrage.strength,
                barrage.kill,
                by_road,
            );
            self.credit(self.board.numbers_of_batteries(barrage.side, barrage.batteries), before);
        }
    }

    pub(super) fn breach(&mut self, side: Side, id: UnitId, cell: Cell) -> Result<(), Refusal> {
        self.view(side).check_breach(id, cell)?;
        self.count_work(&[id]);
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
