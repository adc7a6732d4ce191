//! What comes onto the map and what leaves it: reinforcements, the Tiger roll (3.4), shells, and the exit.

use super::{Referee, require};
use crate::board::{Board, Exit, Start, UnitId};
use crate::event::{Event, Travel};
use crate::orders::{Pace, Refusal};
use crate::spec::Special;
use crate::staff::Duty;
use crate::state::{Open, Status};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// What the first hex on the map costs, and the step off it, in sixths.
const EDGE_COST: u16 = 6;

impl View<'_> {
    /// Whether a unit is waiting off the map (5.1b).
    #[inline]
    pub(crate) fn awaits_entry(&self, id: UnitId) -> bool {
        let unit = self.unit(id);
        !unit.on_map() && unit.steps > 0 && self.board.roster.postings[id.index()].start == Start::Enters
    }

    /// Whether a force's time has come, and it has a sheet that brings it onto the map (5.1e).
    #[inline]
    pub(crate) fn may_enter(&self, force: u16) -> bool {
        self.open.turn >= self.board.force(force).arrives
            && matches!(self.staff.task(force).duty, Duty::Sheet(kind) if !kind.defends())
    }

    pub(crate) fn check_entry(&self, id: UnitId, cell: Cell, pace: Pace) -> Result<u16, Refusal> {
        let board = self.board;
        let counter = board.counter(id);
        let own = id.index() < board.roster.counters.len() && counter.side == self.side;
        require(own && self.awaits_entry(id), "that is no unit of this side waiting to enter")?;
        require(self.may_enter(counter.force), "it is too early for the unit, or no op sheet brings it on")?;
        require(board.has(cell) && board.force_of(id).zone.contains(cell), "that hex is not its entry area")?;
        require(
            pace != Pace::Drive || board.ground(cell).is_drivable(counter.traction),
            "vehicles enter by road",
        )?;
        require(self.has_room(id, cell), "that hex holds the enemy, or is full")?;
        self.check_infiltration(id, cell, pace)?;
        self.spend(self.unit(id), counter, EDGE_COST, pace)
    }

    /// The slot of the sheet under which a unit may leave the map now.
    pub(crate) fn check_exit(&self, id: UnitId) -> Result<u16, Refusal> {
        let unit = self.own(id)?;
        let counter = self.board.counter(id);
        let task = self.task_of(id);
        let exit = self.board.scoring.exit.as_ref().filter(|_| self.side == Side::First);
        let place = exit.ok_or("this side has no exit")?.place;
        require(self.board.place(place).distance.at(unit.cell) == 0, "the unit is not in the exit zone")?;
        let drives = unit.is(Status::DRIVING) || counter.foot == 0;
        self.spend(unit, counter, EDGE_COST, if drives { Pace::Drive } else { Pace::CrossCountry })?;
        task.sheet.filter(|_| task.place == Some(place)).ok_or("its op sheet does not lead off the map")
    }
}

impl Open {
    /// Takes all but the first `ready` units of a force out of the game (3.4).
    pub(crate) fn make_ready(&mut self, board: &Board, force: u16, ready: u16) {
        for id in board.force(force).units().skip(ready.into()) {
            let steps = std::mem::take(&mut self.unit_mut(id).steps);
            self.strength[usize::from(force)] -= u32::from(steps);
        }
        self.ready[usize::from(force)] = ready;
    }
}

impl Referee<'_, '_> {
    /// 3.4.
    pub(super) fn roll_for_readiness(&mut self) {
        for (force, listed) in (0..).zip(&self.board.roster.forces) {
            let Some(plus) = listed.ready_die_plus else { continue };
            let roll = self.cx.dice.staff.die();
            let ready = (u16::from(roll) + u16::from(plus)).min(listed.units.len() as u16);
            self.state.open.make_ready(self.board, force, ready);
            self.used(Special::ReadyRoll, true);
            self.tell(|| Event::Mustered { force, roll, ready });
        }
    }

    /// 2.1a, 3.1b.
    pub(super) fn resupply(&mut self, side: Side) {
        for (delivery, (turn, rounds)) in self.board.armies[side].resupply.iter().enumerate() {
            if *turn == self.state.open.turn {
                let stocks = self.state.staffs[side].ammunition.iter_mut().flatten();
                stocks.zip(rounds.iter().flatten()).for_each(|(stock, more)| *stock += more);
                self.used([Special::FirstSideAmmunition, Special::SecondSideAmmunition][side], true);
                self.tell(|| Event::Resupplied { side, delivery });
            }
        }
    }

    pub(super) fn enter(&mut self, side: Side, id: UnitId, cell: Cell, pace: Pace) -> Result<(), Refusal> {
        let spent = self.view(side).check_entry(id, cell, pace)?;
        let board = self.board;
        let force = board.counter(id).force;
        self.used(Special::EntryArea, true);
        self.used(Special::Reinforcements, board.force(force).arrives > 0);
        for extra in board.scoring.extras.iter().filter(|extra| extra.forces.contains(&force)) {
            self.use_extra(extra);
        }
        let task = self.state.staffs[side].task_mut(force);
        task.ground.include(board.grid().hex(cell));
        task.rally.include(board.grid().hex(cell));
        self.cx.outcome.enter(id.index());
        self.set_out(id, spent, pace);
        self.relocate(id, cell, Travel::Own(pace));
        self.arrive(side, &[id], Cell::NOWHERE, cell, pace == Pace::Drive);
        Ok(())
    }

    /// The unit is not lost, but it never comes back.
    pub(super) fn exit(&mut self, side: Side, id: UnitId) -> Result<(), Refusal> {
        let slot = self.view(side).check_exit(id)?;
        let counter = self.board.counter(id);
        let unit = *self.state.open.unit(id);
        self.state.open.reduce(id, counter, unit.steps);
        self.cx.outcome.act(id.index());
        self.cx.outcome.leave(id.index());
        self.state.staffs[side].task_mut(counter.force).steps_then -= u32::from(unit.steps);
        let exited = &mut self.state.staffs[side].sheet_mut(slot).exited;
        Exit::kind(counter.class).into_iter().for_each(|kind| exited[kind] += 1);
        self.state.open.totals.exited |=
            self.board.scoring.exit.as_ref().is_some_and(|exit| exit.is_met_by(*exited));
        self.tell(|| Event::Exited { unit: id, cell: unit.cell });
        Ok(())
    }
}
