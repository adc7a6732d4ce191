//! Op sheets up to the moment that they take effect, and the release of reserves (1.8, 3.2, 5.1a).

use super::{Referee, require};
use crate::board::{Light, UnitId};
use crate::event::{Command, Ending};
use crate::orders::{Draft, Refusal};
use crate::spec::{Attaches, SheetKind, Special};
use crate::staff::{Duty, OpSheet, SHEET_FORCES, Stage};
use crate::state::{Phase, State};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

impl<'a> View<'a> {
    /// This side's prep rating now. The lower it is, the sooner its op sheets take effect.
    #[inline]
    pub fn prep_rating(&self) -> u8 {
        self.board.command.sides[self.side].prep[usize::from(self.open.turn)]
    }

    /// The forces on the sheet in a slot, whether it is in effect or a draft.
    #[inline]
    pub(crate) fn forces_on(&self, slot: u16) -> impl Iterator<Item = u16> + Clone + use<'a> {
        self.staff.sheet(slot).forces.iter().copied()
    }

    /// How many more sheets may be in effect (1.8c). A reserve with no mission has a sheet of its
    /// own; the nominal sheets of the defence areas do not count.
    pub fn sheets_free(&self) -> usize {
        let waiting = self.board.roster.forces_of(self.side).filter(|&(force, _)| {
            let task = self.staff.task(force);
            task.duty == Duty::Reserve && task.sheet.is_none() && self.is_alive(force)
        });
        let used = self.staff.sheets_at(Stage::InEffect).count() + waiting.count();
        self.board.command.sides[self.side].sheets.saturating_sub(used)
    }

    #[inline]
    pub(crate) fn is_alive(&self, force: u16) -> bool {
        self.open.strength[usize::from(force)] > 0
    }

    /// Whether a new sheet may be drawn for a force now.
    #[inline]
    pub(crate) fn may_draw_for(&self, force: u16) -> bool {
        let listed = self.board.force(force);
        let task = self.staff.task(force);
        // A force that was due before a position may have had a sheet by then, whenever the scenario allows its first.
        let is_due =
            self.open.taken_up.is_some_and(|turn| turn >= listed.arrives.max(listed.orders_from).max(1));
        let at_start = (self.board.command.sides[self.side].sheets_at_start || is_due)
            && task.duty == Duty::Unordered
            && !task.is_given
            && listed.areas.is_empty();
        (self.open.turn > 0 || at_start)
            && (self.open.turn >= listed.orders_from || is_due)
            && task.draft.is_none()
            && self.is_alive(force)
    }

    /// Whether a force's infantry has orders to defend a place.
    pub(crate) fn guards(&self, force: u16, place: u16) -> bool {
        let task = self.staff.task(force);
        let covers = match task.duty {
            Duty::Area(area) => self.board.area(area).distance.at(self.board.place(place).centre) == 0,
            Duty::Sheet(kind) => kind.defends() && task.place == Some(place),
            _ => false,
        };
        covers && self.board.force(force).platoons > 0 && self.is_alive(force)
    }

    pub(crate) fn check_draft(&self, draft: Draft) -> Result<(), Refusal> {
        let board = self.board;
        let Draft { kind, route, forces, reserves, fails_at, rally } = draft;
        let most = if kind.defends() { 1 } else { board.rulings.sheet_places.value.into() };
        require(
            (1..=most).contains(&route.len())
                && route.iter().all(|&place| board.places.has(&board.terrain, place)),
            "the sheet names no place, too many, or one that is not there",
        )?;
        require((1..=100).contains(&fails_at), "a sheet fails at 1 to 100 percent lost")?;
        require(
            rally.is_none_or(|cell| board.is_rear(self.side, cell)),
            "the rally point is not in the rear",
        )?;
        let own = |(at, force): (usize, &u16)| {
            board.roster.has_force(self.side, *force) && !forces[..at].contains(force)
        };
        require(
            (1..=SHEET_FORCES).contains(&forces.len())
                && forces.iter().enumerate().all(own)
                && reserves.iter().all(|force| forces.contains(force)),
            "a sheet lists 1 to 64 forces of its own side, each once",
        )?;
        require(
            forces.iter().all(|&force| self.may_draw_for(force)),
            "no sheet may be drawn for that force now",
        )?;
        let attached = |&force: &u16| {
            self.board.attaches(force) != Some(Attaches::Regiment)
                || forces.iter().any(|&host| self.board.can_host(host, force))
        };
        require(forces.iter().all(attached), "a regiment's guns go with a battalion of that regiment")?;
        if self.open.turn == 0 {
            require(kind != SheetKind::PreparedDefence, "no prepared defence may be written before play")?;
            let own = |place: u16| {
                self.has_taken(place) && board.terrain.is_own_ground(self.side, board.place(place).centre)
            };
            require(!kind.defends() || own(route[0]), "a side defends only what it holds")?;
            require(self.sheets_free() > 0, "the side has all the sheets that it may have in effect")?;
        }
        let stays_held = |&place: &u16| {
            let stays = |force: u16| !forces.contains(&force) && self.staff.task(force).draft.is_none();
            kind.defends() && route == [place]
                || !forces.iter().any(|&force| self.guards(force, place))
                || board
                    .roster
                    .forces_of(self.side)
                    .any(|(force, _)| stays(force) && self.guards(force, place))
        };
        require(
            board.command.sides[self.side].holds.iter().all(stays_held),
            "that place must be held at all costs",
        )
    }

    /// Whether any unit of a force is within the margin of a place.
    pub(crate) fn is_at(&self, force: u16, place: u16) -> bool {
        let distance = &self.board.place(place).distance;
        let margin = self.board.rulings.orders_margin;
        self.board.force(force).units().any(|id| distance.at(self.unit(id).cell) <= margin.into())
    }

    /// The roll that a draft needs, if it may be rolled for now.
    pub(crate) fn check_implement(&self, slot: u16) -> Result<u8, Refusal> {
        let sheet = self.staff.sheets.get(usize::from(slot)).filter(|sheet| sheet.stage == Stage::Drafted);
        let sheet = sheet.ok_or("there is no such draft")?;
        require(sheet.rolled < self.open.turn, "a sheet is rolled for once a turn")?;
        let rating = usize::from(self.prep_rating()) + usize::from(sheet.size);
        let needs = self.board.command.needs(sheet.kind, rating, sheet.weighted_turns);
        let needs = needs.ok_or("the sheet has too few weighted turns")?;
        let frees_one = |force: u16| match self.staff.task(force) {
            task if task.duty == Duty::Reserve && task.sheet.is_none() => self.is_alive(force),
            task => task.sheet.is_some_and(|old| {
                self.forces_on(old).all(|other| self.staff.task(other).draft == Some(slot))
            }),
        };
        require(
            self.sheets_free() > 0 || self.forces_on(slot).any(frees_one),
            "the side has all the sheets that it may have in effect",
        )?;
        // A defence is no way to attack or to travel.
        require(!sheet.kind.defends() || self.has_taken(sheet.place()), "a side defends only what it holds")?;
        let in_position = |force| !self.is_alive(force) || self.is_at(force, sheet.place());
        require(
            !sheet.kind.defends() || self.forces_on(slot).all(in_position),
            "its forces are not at the place to defend",
        )?;
        Ok(needs)
    }

    /// How the sheet in a slot would end, if it may be given up.
    pub(super) fn check_scrap(&self, slot: u16) -> Result<Ending, Refusal> {
        match self.staff.sheets.get(usize::from(slot)) {
            Some(sheet) if sheet.stage == Stage::Drafted => Ok(Ending::Discarded),
            Some(sheet) if sheet.stage == Stage::InEffect => {
                require(!self.holds_at_all_costs(sheet), "that place must be held at all costs")?;
                Ok(Ending::CalledOff)
            }
            _ => Err("there is no such sheet"),
        }
    }

    /// The die that a reserve needs, if it may be rolled for now.
    pub(crate) fn check_release(&self, force: u16, area: Option<u16>) -> Result<u8, Refusal> {
        require(self.board.roster.has_force(self.side, force), "that is no force of this side")?;
        let task = self.staff.task(force);
        require(
            task.duty == Duty::Reserve && task.rolled < self.open.turn,
            "that is no reserve, or it has been rolled for",
        )?;
        let own = |area: u16| {
            self.board.roster.areas.get(usize::from(area)).is_some_and(|area| area.side == self.side)
        };
        require(
            area.map_or(task.sheet.is_some(), |area| task.sheet.is_none() && own(area)),
            "a reserve goes to its own sheet, or with none to a defence area",
        )?;
        Ok(self.prep_rating().saturating_add_signed(self.board.command.reserve_roll))
    }
}

impl Referee<'_, '_> {
    pub(super) fn draw(&mut self, side: Side, draft: Draft) -> Result<(), Refusal> {
        self.view(side).check_draft(draft)?;
        let board = self.board;
        let Draft { kind, route, forces, reserves, fails_at, rally } = draft;
        let size = self.view(side).board.sheet_size(forces);
        let staff = &mut self.state.staffs[side];
        staff.sheets_drawn = staff.sheets_drawn.wrapping_add(1);
        let serial = staff.sheets_drawn;
        let slot = staff.write(board, serial, draft, size);
        self.report(side, || Command::Drawn {
            sheet: serial,
            kind,
            route: route.to_vec(),
            forces: forces.to_vec(),
            reserves: reserves.to_vec(),
            size,
            fails_at,
            rally,
        });
        if self.state.open.phase == Phase::SetUp {
            self.put_into_effect(side, slot);
        }
        Ok(())
    }

    /// Each draft gains the weighted turns of its worst-placed force.
    pub(super) fn add_weighted_turns(&mut self, side: Side) {
        let weights = self.board.command.weights;
        let ceiling = if self.state.open.light == Light::Night { weights.night } else { u8::MAX };
        for slot in 0..self.state.staffs[side].sheets.len() as u16 {
            let view = self.view(side);
            if view.staff.sheet(slot).stage != Stage::Drafted {
                continue;
            }
            let weight = |force| match view.staff.task(force) {
                task if task.engaged => weights.engaged,
                task if matches!(task.duty, Duty::Unordered | Duty::Unassigned) => weights.unassigned,
                _ => weights.assigned,
            };
            let gain = u16::from(view.forces_on(slot).map(weight).fold(ceiling, u8::min));
            let sheet = self.state.staffs[side].sheet_mut(slot);
            let gain = if sheet.all_vehicles { gain * u16::from(weights.vehicles) } else { gain };
            sheet.weighted_turns = sheet.weighted_turns.saturating_add(gain);
        }
        self.state.staffs[side].tasks.iter_mut().for_each(|task| task.engaged = false);
    }

    /// Notes that some units have fired on a hex, which slows the drafts of all concerned.
    #[inline]
    pub(super) fn note_fire(&mut self, firers: &[UnitId], target: Cell) {
        let board = self.board;
        let State { open, staffs, .. } = self.state;
        let under_fire = open.contents[target.index()].side;
        let firing = firers.first().map(|&id| board.counter(id).side);
        if let Some(side) = under_fire.filter(|&side| staffs[side].is_drafting) {
            for (id, _) in open.stack(target) {
                staffs[side].task_mut(board.counter(id).force).engaged = true;
            }
        }
        if let Some(side) = firing.filter(|&side| staffs[side].is_drafting) {
            firers.iter().for_each(|&id| staffs[side].task_mut(board.counter(id).force).engaged = true);
        }
    }

    pub(super) fn roll_for_sheet(&mut self, side: Side, slot: u16) -> Result<(), Refusal> {
        let needs = self.view(side).check_implement(slot)?;
        let prep = self.view(side).prep_rating();
        let dice = self.board.command.dice;
        let roll = dice.shown(dice.throw(&mut self.cx.dice.staff));
        let sheet = self.state.staffs[side].sheet_mut(slot);
        sheet.rolled = self.state.open.turn;
        let OpSheet { serial: sheet, weighted_turns, .. } = *sheet;
        self.used([Special::FirstSidePrep, Special::SecondSidePrep][side], true);
        self.report(side, || Command::Rolled { sheet, weighted_turns, prep, needs, roll });
        if roll >= needs {
            self.state.open.totals.sheets[side] += 1;
            self.put_into_effect(side, slot);
            self.begin_leg(side, slot);
        }
        Ok(())
    }

    pub(super) fn scrap(&mut self, side: Side, slot: u16) -> Result<(), Refusal> {
        let how = self.view(side).check_scrap(slot)?;
        self.end_sheet(side, slot, how);
        Ok(())
    }

    pub(super) fn roll_for_reserve(
        &mut self,
        side: Side,
        force: u16,
        area: Option<u16>,
    ) -> Result<(), Refusal> {
        let needs = self.view(side).check_release(force, area)?;
        let roll = self.cx.dice.staff.die();
        self.state.staffs[side].task_mut(force).rolled = self.state.open.turn;
        self.used([Special::FirstSidePrep, Special::SecondSidePrep][side], true);
        self.report(side, || Command::ReserveRoll { force, area, needs, roll });
        match (area, self.state.staffs[side].task(force).sheet) {
            _ if roll < needs => {}
            (Some(area), _) => self.post(side, force, area),
            (None, Some(slot)) => {
                let sheet = self.state.staffs[side].sheet(slot);
                let duty = Duty::Sheet(sheet.kind);
                let place = sheet.place();
                self.set_duty(side, force, duty);
                self.state.set_out_for(self.board, side, force, place);
            }
            (None, None) => {}
        }
        Ok(())
    }
}
