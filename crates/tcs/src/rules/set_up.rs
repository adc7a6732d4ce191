//! Set-up (5.1): units, minefields, and the defence area of each force that has one.

use super::{Referee, require};
use crate::board::{Board, Condition, Start, UnitId};
use crate::event::{Command, Event};
use crate::orders::Refusal;
use crate::spec::Special;
use crate::staff::{Duty, Stage};
use crate::state::{Marks, Status};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

impl View<'_> {
    /// Whether a unit of this side still has to be given a hex.
    #[inline]
    pub(crate) fn awaits_set_up(&self, unit: UnitId) -> bool {
        self.board.roster.postings[unit.index()].start == Start::Free
            && !self.unit(unit).on_map()
            && self.unit(unit).steps > 0
    }

    #[inline]
    pub(crate) fn may_set_up(&self, unit: UnitId, cell: Cell) -> bool {
        let force = self.board.force_of(unit);
        let duty = self.task_of(unit).duty;
        let in_area = matches!(duty, Duty::Area(area) if self.board.area(area).distance.at(cell) == 0);
        let has_left_area = || self.task_of(unit).is_given && !matches!(duty, Duty::Area(_));
        force.zone.contains(cell)
            && (in_area || force.areas.is_empty() || has_left_area())
            && self.has_room(unit, cell)
            && !self.open.marks(cell).contains(Marks::MINED)
            && (self.open.taken_up.is_none() || !self.could_take_objective(cell))
    }

    /// Whether a hex is part of an objective that this side does not hold.
    #[cold]
    fn could_take_objective(&self, cell: Cell) -> bool {
        let mut objectives = (0..).zip(&self.board.victory.objectives);
        objectives.any(|(number, objective)| !self.holds(number) && objective.cells.contains(&cell))
    }

    /// Mines go in an empty hex on a side's own side of the front line.
    pub(crate) fn may_mine(&self, cell: Cell) -> bool {
        self.staff.minefields > 0
            && self.board.terrain.is_own_ground(self.side, cell)
            && self.open.is_empty(cell)
            && !self.open.marks(cell).contains(Marks::MINED)
            && (self.open.mines.len() < self.board.roster.harmless_mines || !self.crowds_out_a_force(cell))
    }

    /// Whether mines in a hex would leave a force of either side too few hexes to set up in.
    #[cold]
    fn crowds_out_a_force(&self, cell: Cell) -> bool {
        self.board.roster.forces.iter().any(|force| {
            let unmined = force.zone.iter().filter(|&cell| !self.open.marks(cell).contains(Marks::MINED));
            force.zone.contains(cell)
                && force.units().any(|id| self.awaits_set_up(id))
                && unmined.take(force.hexes_needed + 1).count() <= force.hexes_needed
        })
    }

    pub(super) fn check_place(&self, unit: UnitId, cell: Cell) -> Result<(), Refusal> {
        let own =
            self.board.roster.counters.get(unit.index()).is_some_and(|counter| counter.side == self.side);
        require(own && self.awaits_set_up(unit), "that is no unit of this side with a free set-up")?;
        require(self.board.has(cell) && self.may_set_up(unit, cell), "the unit cannot set up in that hex")
    }

    pub(super) fn check_mines(&self, cell: Cell) -> Result<(), Refusal> {
        require(self.board.has(cell) && self.may_mine(cell), "no minefield is left, or none can go there")
    }

    pub(super) fn check_join(&self, force: u16, area: u16) -> Result<(), Refusal> {
        let free = self.board.roster.has_force(self.side, force)
            && self.staff.task(force).duty == Duty::Unordered
            && !self.staff.task(force).is_given;
        require(
            free && self.board.force(force).areas.contains(&area),
            "the force cannot choose that defence area",
        )
    }
}

impl Board {
    fn starts_prepared(&self, unit: UnitId) -> bool {
        self.rulings.start_dug_in && !self.force_of(unit).areas.is_empty()
    }

    /// That in which a unit is set up. Troops and guns in a defence area start dug in (2.3). Vehicles never dig in.
    #[inline]
    pub(crate) fn opening_status(&self, unit: UnitId, moving: bool) -> Status {
        let state = self.roster.postings[unit.index()].state;
        let digs = self.starts_prepared(unit) && !moving && !self.counter(unit).class.is_vehicle();
        let mut status = Status::empty();
        status.set(Status::MOVING, moving);
        status.set(Status::DUG_IN, digs || state == Condition::DugIn);
        status.set(Status::SHAKEN, matches!(state, Condition::Suppressed | Condition::Paralyzed));
        status.set(Status::PARALYZED, state == Condition::Paralyzed);
        status
    }
}

impl Referee<'_, '_> {
    /// What the scenario decides: each force's first duty, and the units with printed hexes.
    pub(super) fn place_printed(&mut self, side: Side) {
        for (force, listed) in self.board.roster.forces_of(side) {
            let printed = |id: UnitId| matches!(self.board.roster.postings[id.index()].start, Start::At(_));
            match listed.areas[..] {
                [] => {
                    self.set_duty(side, force, if listed.reserve { Duty::Reserve } else { Duty::Unordered })
                }
                [area, ref others @ ..] if others.is_empty() || listed.units().any(printed) => {
                    self.post_at_start(side, force, area)
                }
                _ => {}
            }
        }
        for unit in self.board.roster.units(side) {
            let posting = &self.board.roster.postings[unit.index()];
            if let Start::At(cell) = posting.start {
                self.set_down(unit, cell, posting.state == Condition::Moving);
            }
        }
    }

    /// Those of both sides, before either sets up.
    pub(super) fn lay_printed_mines(&mut self) {
        for side in Side::BOTH {
            self.board.printed_mines[side].iter().for_each(|&cell| self.mine(side, cell));
        }
    }

    pub(super) fn place(
        &mut self,
        side: Side,
        unit: UnitId,
        cell: Cell,
        moving: bool,
    ) -> Result<(), Refusal> {
        self.view(side).check_place(unit, cell)?;
        self.used(Special::SetUp, true);
        self.set_down(unit, cell, moving);
        Ok(())
    }

    fn set_down(&mut self, unit: UnitId, cell: Cell, moving: bool) {
        let board = self.board;
        let counter = board.counter(unit);
        let posture = board.opening_status(unit, moving);
        let dug_in = posture.contains(Status::DUG_IN);
        let status = &mut self.state.open.unit_mut(unit).status;
        *status = (*status - Status::MOVING) | posture;
        self.state.open.put(unit, counter, cell);
        self.cx.outcome.enter(unit.index());
        self.used(Special::DefenceArea, board.starts_prepared(unit));
        self.tell(|| Event::Placed { unit, cell, moving, dug_in });
        self.take_ground(counter, cell);
    }

    pub(super) fn lay_mines(&mut self, side: Side, cell: Cell) -> Result<(), Refusal> {
        self.view(side).check_mines(cell)?;
        self.state.staffs[side].minefields -= 1;
        self.mine(side, cell);
        Ok(())
    }

    fn mine(&mut self, side: Side, cell: Cell) {
        self.state.open.contents[cell.index()].marks |= Marks::MINED;
        self.state.open.mines.push((cell, 0));
        self.used(Special::Minefields, true);
        self.tell(|| Event::Mined { side, cell });
    }

    pub(super) fn join(&mut self, side: Side, force: u16, area: u16) -> Result<(), Refusal> {
        self.view(side).check_join(force, area)?;
        self.post_at_start(side, force, area);
        Ok(())
    }

    fn post_at_start(&mut self, side: Side, force: u16, area: u16) {
        self.post(side, force, area);
        self.report(side, || Command::Posted { force, area });
    }

    /// Places what the policy forgot, and starts each sheet on its first leg. A unit for which there is no room
    /// stays off the map.
    pub(super) fn finish_set_up(&mut self, side: Side) {
        for (force, listed) in self.board.roster.forces_of(side) {
            let task = self.state.staffs[side].task(force);
            if let (Duty::Unordered, false, Some(&area)) = (task.duty, task.is_given, listed.areas.first()) {
                self.post_at_start(side, force, area);
            }
            for unit in listed.units() {
                let view = self.view(side);
                if view.awaits_set_up(unit)
                    && let Some(cell) = listed.zone.iter().find(|&cell| view.may_set_up(unit, cell))
                {
                    self.refuse(side, "a unit was not set up");
                    self.set_down(unit, cell, false);
                }
            }
        }
        for slot in 0..self.state.staffs[side].sheets.len() as u16 {
            let staff = &self.state.staffs[side];
            let sheet = staff.sheet(slot);
            if sheet.stage == Stage::InEffect && !sheet.forces.iter().any(|&force| staff.task(force).is_given)
            {
                self.begin_leg(side, slot);
            }
        }
    }
}
