//! Op sheets in effect: what they do to their forces, and how they go from leg to leg, end or fail.

use super::Referee;
use crate::board::{Board, PlaceKind, UnitId};
use crate::event::{Command, Ending};
use crate::spec::{Attaches, SheetKind, Special};
use crate::staff::{Duty, OpSheet, Stage};
use crate::state::{Open, State, Status};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Bounds, Nearby};

/// A place on the way is passed when a unit comes this near.
const PASSED_WITHIN: u16 = 2;

impl View<'_> {
    /// 1.8e.
    pub(crate) fn holds_at_all_costs(&self, sheet: &OpSheet) -> bool {
        sheet.kind.defends() && self.board.command.sides[self.side].holds.contains(&sheet.place())
    }

    /// Whether the enemy is within some hexes of a place.
    pub(crate) fn is_contested(&self, place: u16, hexes: u8) -> bool {
        let place = self.board.place(place);
        if hexes <= Nearby::FARTHEST {
            return place.cells.iter().any(|&cell| self.is_near_enemy(cell, hexes));
        }
        self.enemies().iter().any(|cell| place.distance.at(cell) <= hexes.into())
    }

    /// Whether an attack has nothing left to do at a place.
    pub(crate) fn has_taken(&self, place: u16) -> bool {
        match self.board.place(place).kind {
            PlaceKind::Objective => self.holds(place as u8),
            PlaceKind::Zone(_) | PlaceKind::Hex => !self.is_contested(place, 0),
        }
    }

    /// The forces of a sheet that are not in reserve.
    fn committed(&self, slot: u16) -> impl Iterator<Item = u16> {
        self.forces_on(slot).filter(|&force| self.staff.task(force).duty != Duty::Reserve)
    }

    /// The steps of those that have come to the sheet's place.
    fn steps_arrived(&self, slot: u16) -> u32 {
        let distance = &self.board.place(self.staff.sheet(slot).place()).distance;
        let units =
            self.committed(slot).flat_map(|force| self.board.force(force).units()).map(|id| self.unit(id));
        units.filter(|unit| distance.at(unit.cell) <= PASSED_WITHIN).map(|unit| u32::from(unit.steps)).sum()
    }

    /// Whether a sheet may go on to its next place.
    fn has_passed(&self, slot: u16) -> bool {
        let sheet = self.staff.sheet(slot);
        let place = sheet.place();
        let attacks = sheet.kind == SheetKind::Attack;
        let reached = || self.steps_arrived(slot) > 0;
        match self.board.place(place).kind {
            PlaceKind::Objective if attacks => self.has_taken(place),
            PlaceKind::Zone(_) if attacks => self.has_taken(place) && reached(),
            _ => reached(),
        }
    }

    /// A move is done when half its steps have arrived, and an attack when it has taken its last
    /// place and cleared the ground around. A defence, or a march off the map, is never done.
    fn is_done(&self, slot: u16) -> bool {
        let sheet = self.staff.sheet(slot);
        let margin = self.board.rulings.orders_margin;
        let place = sheet.place();
        let exits = self.side == Side::First
            && self.board.scoring.exit.as_ref().is_some_and(|exit| exit.place == place);
        match sheet.kind {
            _ if exits || !sheet.is_on_last_leg() => false,
            SheetKind::Move => {
                let arrived = self.steps_arrived(slot);
                let all: u32 = self.committed(slot).map(|force| self.open.strength[usize::from(force)]).sum();
                arrived > 0 && 2 * arrived >= all
            }
            SheetKind::Attack => {
                self.has_taken(place) && !self.is_contested(place, margin) && self.steps_arrived(slot) > 0
            }
            SheetKind::HastyDefence | SheetKind::PreparedDefence => false,
        }
    }

    /// How a sheet in effect ends now, if it does.
    fn ending(&self, slot: u16) -> Option<Ending> {
        let sheet = self.staff.sheet(slot);
        let mut now = 0;
        let mut then = 0;
        for force in self.forces_on(slot) {
            now += self.open.strength[usize::from(force)];
            then += self.staff.task(force).steps_then;
        }
        if now == 0 {
            return Some(if sheet.exited == [0; 3] { Ending::Failed } else { Ending::Done });
        } else if self.is_done(slot) {
            return Some(Ending::Done);
        }
        let spent = 100 * (then - now) >= u32::from(sheet.fails_at) * then;
        (spent && !self.holds_at_all_costs(sheet)).then_some(Ending::Failed)
    }
}

impl Open {
    /// `ground`, grown to hold the units of a force that are on the map.
    pub(super) fn with_units(&self, board: &Board, mut ground: Bounds, force: u16) -> Bounds {
        let units = board.force(force).units().map(|id| self.unit(id));
        units.filter(|unit| unit.on_map()).for_each(|unit| ground.include(board.grid().hex(unit.cell)));
        ground
    }
}

impl State {
    /// Gives a force a place, and unless it defends, the ground between there and where it stands.
    pub(crate) fn set_out_for(&mut self, board: &Board, side: Side, force: u16, place: u16) {
        let task = self.staffs[side].task_mut(force);
        task.place = Some(place);
        task.ground = board.place(place).extent;
        if !matches!(task.duty, Duty::Sheet(kind) if kind.defends()) {
            task.ground = self.open.with_units(board, task.ground, force);
        }
    }
}

impl Referee<'_, '_> {
    /// The first step of a side's command phase.
    pub(super) fn review_sheets(&mut self, side: Side) {
        for slot in 0..self.state.staffs[side].sheets.len() as u16 {
            if self.state.staffs[side].sheet(slot).stage != Stage::InEffect {
                continue;
            }
            self.pass_places(side, slot);
            if let Some(how) = self.view(side).ending(slot) {
                self.end_sheet(side, slot, how);
            }
        }
        let view = self.view(side);
        let holds = &self.board.command.sides[side].holds;
        let guarded =
            |&place: &u16| view.board.roster.forces_of(side).any(|(force, _)| view.guards(force, place));
        self.used(
            [Special::FirstSideIntent, Special::SecondSideIntent][side],
            view.open.turn == 1 && holds.iter().any(guarded),
        );
    }

    fn pass_places(&mut self, side: Side, slot: u16) {
        while !self.state.staffs[side].sheet(slot).is_on_last_leg() && self.view(side).has_passed(slot) {
            self.state.staffs[side].sheet_mut(slot).leg += 1;
            self.begin_leg(side, slot);
        }
    }

    /// An attack that takes an objective on its way goes straight on to its next place.
    pub(super) fn press_on(&mut self, side: Side, objective: u16) {
        for slot in 0..self.state.staffs[side].sheets.len() as u16 {
            let sheet = self.state.staffs[side].sheet(slot);
            if (sheet.stage, sheet.kind, sheet.place()) == (Stage::InEffect, SheetKind::Attack, objective) {
                self.pass_places(side, slot);
            }
        }
    }

    /// Each force of a draft leaves what it was doing. [`Referee::begin_leg`] must follow.
    pub(super) fn put_into_effect(&mut self, side: Side, slot: u16) {
        let board = self.board;
        let sheet = self.state.staffs[side].sheet_mut(slot);
        sheet.stage = Stage::InEffect;
        let serial = sheet.serial;
        let kind = sheet.kind;
        let intended = kind == SheetKind::Attack
            && sheet.route.iter().any(|place| board.command.sides[side].takes.contains(place));
        self.used([Special::FirstSideIntent, Special::SecondSideIntent][side], intended);
        self.report(side, || Command::InEffect { sheet: serial });
        for (force, _) in board.roster.forces_of(side) {
            if self.state.staffs[side].task(force).draft == Some(slot) {
                self.leave_sheet(side, force);
                let task = self.state.staffs[side].task_mut(force);
                task.sheet = Some(slot);
                task.draft = None;
                task.steps_then = self.state.open.strength[usize::from(force)];
                let duty = if task.drafted_as_reserve { Duty::Reserve } else { Duty::Sheet(kind) };
                self.set_duty(side, force, duty);
                self.used(Special::RegimentalGuns, self.board.attaches(force) == Some(Attaches::Regiment));
            }
        }
        if self.state.open.turn > 0 {
            self.tidy_sheets(side);
        }
        self.used(Special::SheetLimit, self.view(side).sheets_free() == 0);
    }

    /// Guns that their battalions have left behind lose their orders (3.2), and an empty sheet ends.
    fn tidy_sheets(&mut self, side: Side) {
        for (force, _) in self.board.roster.forces_of(side) {
            let view = self.view(side);
            let stranded = |slot| !view.forces_on(slot).any(|host| view.board.can_host(host, force));
            if view.board.attaches(force) == Some(Attaches::Regiment)
                && view.staff.task(force).sheet.is_some_and(stranded)
            {
                self.report(side, || Command::Detached { force });
                self.unassign(side, force, None, None);
            }
        }
        for slot in 0..self.state.staffs[side].sheets.len() as u16 {
            if self.state.staffs[side].sheet(slot).stage == Stage::InEffect
                && self.view(side).forces_on(slot).next().is_none()
            {
                self.end_sheet(side, slot, Ending::Replaced);
            }
        }
    }

    /// Gives each force the ground between where it stands and the sheet's place.
    pub(super) fn begin_leg(&mut self, side: Side, slot: u16) {
        let sheet = self.state.staffs[side].sheet(slot);
        let serial = sheet.serial;
        let kind = sheet.kind;
        let place = sheet.place();
        let is_first = sheet.leg == 0;
        self.report(side, || Command::Leg { sheet: serial, place });
        for (force, _) in self.board.roster.forces_of(side) {
            if self.state.staffs[side].task(force).sheet != Some(slot) {
                continue;
            } else if is_first {
                let rally = self.state.open.with_units(self.board, Bounds::EMPTY, force);
                self.state.staffs[side].task_mut(force).rally = rally;
            }
            if self.state.staffs[side].task(force).duty != Duty::Reserve {
                self.state.set_out_for(self.board, side, force, place);
                if kind == SheetKind::PreparedDefence {
                    self.dig_in(side, force, place);
                }
            }
        }
    }

    /// 1.7: troops and guns that stand at the place in Fire Mode dig in, less well than before play.
    fn dig_in(&mut self, side: Side, force: u16, place: u16) {
        let board = self.board;
        let margin = u16::from(self.board.rulings.orders_margin);
        for id in board.force(force).units() {
            let unit = self.state.open.unit_mut(id);
            let settled = board.place(place).distance.at(unit.cell) <= margin
                && !unit.is(Status::MOVING | Status::DUG_IN);
            if settled && !board.counter(id).class.is_vehicle() {
                unit.status |= Status::DUG_IN | Status::SHALLOW;
                self.used(Special::LateDefence, true);
                self.report(side, || Command::DugIn(id));
            }
        }
    }

    /// Only a prepared defence keeps a unit dug in. Any new orders end its being unassigned (2.3).
    pub(super) fn set_duty(&mut self, side: Side, force: u16, duty: Duty) {
        self.state.staffs[side].task_mut(force).duty = duty;
        let (gains, loses) = match duty {
            Duty::Area(_) | Duty::Sheet(SheetKind::PreparedDefence) => (Status::empty(), Status::empty()),
            Duty::Sheet(SheetKind::Attack | SheetKind::HastyDefence) => (Status::empty(), Status::DUG_IN),
            Duty::Sheet(SheetKind::Move) | Duty::Reserve => (Status::RESTRAINED, Status::DUG_IN),
            Duty::Unordered | Duty::Unassigned => (Status::UNASSIGNED, Status::DUG_IN),
        };
        // What the scenario has dug in stays so under its first orders.
        let loses = if self.state.open.turn == 0 { Status::empty() } else { loses };
        for id in self.board.force(force).units() {
            let unit = self.state.open.unit_mut(id);
            unit.status = (unit.status - Status::MAY_NOT_ATTACK - loses) | gains;
        }
    }

    /// Puts a force on the nominal sheet of a defence area, with that battalion's morale and mortars (2.4).
    pub(super) fn post(&mut self, side: Side, force: u16, area: u16) {
        let listed = self.board.force(force);
        let defended = &self.board.roster.areas[usize::from(area)];
        self.set_duty(side, force, Duty::Area(area));
        self.state.staffs[side].task_mut(force).place = Some(defended.place);
        if let Some(battalion) = defended.battalion.filter(|_| listed.areas.len() != 1) {
            listed.units().for_each(|id: UnitId| self.state.open.unit_mut(id).battalion = battalion);
        }
    }

    /// Takes a force off its sheet, to keep to `ground`, or else to where it stands.
    fn unassign(&mut self, side: Side, force: u16, ground: Option<Bounds>, place: Option<u16>) {
        let ground = ground.unwrap_or_else(|| self.state.open.with_units(self.board, Bounds::EMPTY, force));
        self.set_duty(side, force, if ground == Bounds::EMPTY { Duty::Unordered } else { Duty::Unassigned });
        self.leave_sheet(side, force);
        let task = self.state.staffs[side].task_mut(force);
        task.place = place;
        task.ground = ground;
    }

    fn leave_sheet(&mut self, side: Side, force: u16) {
        if let Some(slot) = self.state.staffs[side].task_mut(force).sheet.take() {
            self.state.staffs[side].sheet_mut(slot).forces.retain(|other| *other != force);
        }
    }

    /// A failed attack or move falls back to its rally point, or to where it began. Other forces stay at their place.
    pub(super) fn end_sheet(&mut self, side: Side, slot: u16, how: Ending) {
        let board = self.board;
        let sheet = self.state.staffs[side].sheet_mut(slot);
        sheet.stage = Stage::Over;
        let serial = sheet.serial;
        let place = sheet.place();
        let stays = how == Ending::Done || sheet.kind.defends();
        let point = sheet.rally.map(|cell| board.grid().hex(cell));
        self.report(side, || Command::Ended { sheet: serial, how });
        for (force, _) in board.roster.forces_of(side) {
            let task = self.state.staffs[side].task_mut(force);
            task.draft = task.draft.filter(|&draft| draft != slot);
            if task.sheet == Some(slot) {
                let named = point
                    .filter(|&hex| task.rally.excess(hex) <= board.rulings.rally_range.into())
                    .map(Bounds::of);
                let start = task.rally;
                match task.duty {
                    Duty::Reserve => self.unassign(side, force, named.filter(|_| !stays), None),
                    _ if stays => self.unassign(side, force, Some(board.place(place).extent), Some(place)),
                    _ => self.unassign(side, force, named.or(Some(start)), None),
                }
            }
        }
    }
}
