//! Set-up (5.1): units, minefields, and the orders that each force keeps for the game.

use super::{Play, require};
use crate::engine::Side;
use crate::hex::Cell;
use crate::systems::tcs::board::{Start, UnitId};
use crate::systems::tcs::event::Event;
use crate::systems::tcs::orders::Refusal;
use crate::systems::tcs::spec::Special;
use crate::systems::tcs::state::{Marks, Status};
use crate::systems::tcs::view::View;

impl View<'_> {
    /// Whether a unit of this side still has to be given a hex.
    #[inline]
    pub fn awaits_set_up(&self, unit: UnitId) -> bool {
        self.board.roster.postings[unit.index()].start == Start::Free && !self.unit(unit).on_map()
    }

    #[inline]
    pub fn may_set_up(&self, unit: UnitId, cell: Cell) -> bool {
        self.board.force_of(unit).zone.contains(cell)
            && self.has_room(unit, cell)
            && !self.open.marks(cell).contains(Marks::MINED)
    }

    /// Mines go in an empty hex on a side's own side of the front line.
    pub fn may_mine(&self, cell: Cell) -> bool {
        self.staff.minefields > 0
            && self.board.terrain.is_own_ground(self.side, cell)
            && self.open.is_empty(cell)
            && !self.open.marks(cell).contains(Marks::MINED)
    }
}

impl Play<'_> {
    pub(super) fn place_printed(&mut self, side: Side) {
        for unit in self.board.roster.units(side) {
            if let Start::At(cell) = self.board.roster.postings[unit.index()].start {
                self.set_down(unit, cell, false);
            }
        }
    }

    pub(super) fn place(
        &mut self,
        side: Side,
        unit: UnitId,
        cell: Cell,
        moving: bool,
    ) -> Result<(), Refusal> {
        let own = self.board.roster.counters.get(unit.index()).is_some_and(|counter| counter.side == side);
        require(
            own && self.view(side).awaits_set_up(unit),
            "that is no unit of this side with a free set-up",
        )?;
        require(
            self.board.has(cell) && self.view(side).may_set_up(unit, cell),
            "the unit cannot set up in that hex",
        )?;
        self.used(Special::SetUp, true);
        self.set_down(unit, cell, moving);
        Ok(())
    }

    /// Troops and guns in a defence area start dug in (2.3). Vehicles never dig in.
    fn set_down(&mut self, unit: UnitId, cell: Cell, moving: bool) {
        let (board, counter) = (self.board, self.board.counter(unit));
        let prepared = board.rulings.start_dug_in && board.force_of(unit).area.is_some();
        let dug_in = prepared & !moving & !counter.class.is_vehicle();
        let status = &mut self.open.unit_mut(unit).status;
        status.set(Status::MOVING, moving);
        status.set(Status::DUG_IN, dug_in);
        self.open.put(unit, counter, cell);
        self.used(Special::DefenceArea, prepared);
        self.tell(|| Event::Placed { unit, cell, moving, dug_in });
        self.take_ground(counter.side, cell);
    }

    pub(super) fn lay_mines(&mut self, side: Side, cell: Cell) -> Result<(), Refusal> {
        require(
            self.board.has(cell) && self.view(side).may_mine(cell),
            "no minefield is left, or none can go there",
        )?;
        self.staffs[side].minefields -= 1;
        self.open.patches[cell.index()].marks |= Marks::MINED;
        self.open.mines.push((cell, 0));
        self.used(Special::Minefields, true);
        self.tell(|| Event::Mined { side, cell });
        Ok(())
    }

    pub(super) fn write_sheet(&mut self, side: Side, force: u16, goals: &[u8]) -> Result<(), Refusal> {
        let board = self.board;
        require(
            board.roster.forces.get(usize::from(force)).is_some_and(|f| f.side == side),
            "that is no force of this side",
        )?;
        require(
            goals.iter().all(|&goal| usize::from(goal) < board.victory.objectives.len()),
            "there is no such objective",
        )?;
        self.staffs[side].sheets[usize::from(force)].goals =
            goals.try_into().map_err(|_| "a sheet holds 16 objectives")?;
        self.tell(|| Event::Ordered { force, goals: goals.to_vec() });
        Ok(())
    }

    /// Places what the policy forgot, and bounds each force by its start and its objectives.
    pub(super) fn finish_set_up(&mut self, side: Side) {
        let (board, grid) = (self.board, self.board.grid());
        for (number, force) in board.roster.forces.iter().enumerate().filter(|(_, force)| force.side == side)
        {
            for unit in force.units.clone().map(UnitId) {
                if self.view(side).awaits_set_up(unit) {
                    self.refuse(side, "a unit was not set up");
                    let cell = force.zone.iter().find(|&cell| self.view(side).may_set_up(unit, cell));
                    cell.into_iter().for_each(|cell| self.set_down(unit, cell, false));
                }
            }
            let sheet = &mut self.staffs[side].sheets[number];
            let mut include = |cell: Cell| sheet.bounds.include(grid.hex(cell), board.rulings.orders_margin);
            let units = &(*self.open.units)[force.units.start.into()..force.units.end.into()];
            units.iter().filter(|unit| unit.on_map()).for_each(|unit| include(unit.cell));
            if units.iter().any(|unit| !unit.on_map()) {
                force.zone.iter().for_each(&mut include);
            }
            sheet
                .goals
                .iter()
                .flat_map(|&goal| &board.victory.objectives[usize::from(goal)].cells)
                .copied()
                .for_each(include);
        }
    }
}
