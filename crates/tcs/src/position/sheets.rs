//! The check of a position's op sheets, which files each with its side's staff.

use super::check::Checker;
use super::spec::SheetEntry;
use crate::orders::Draft;
use crate::spec::{Attaches, Keyed, Name};
use crate::staff::{Duty, OpSheet, SHEET_FORCES, Staff, Stage};
use sandtable_core::Side;
use sandtable_input::{At, Result};

impl Checker<'_> {
    pub fn file_sheet(&mut self, entry: &At<SheetEntry>) -> Result<()> {
        let board = self.board;
        let (side, forces) = self.forces_on(entry)?;
        let reserve = |name: &Name| {
            let force = self.force(name)?;
            name.place
                .require(forces.contains(&force), "`reserves` must be among its `forces`")
                .map(|()| force)
        };
        let reserves: Vec<u16> = entry.reserves.iter().map(reserve).collect::<Result<_>>()?;
        let route = self.route(entry)?;
        let rally = entry.rally.as_ref().map(|hex| {
            let cell = board.terrain.cell(hex)?;
            let why = "a rally point is on its own side of the front line, and in a defence area if that side has any";
            hex.place.require(board.is_rear(side, cell), why).map(|()| cell)
        });
        let draft = Draft {
            kind: entry.mission,
            route: &route,
            forces: &forces,
            reserves: &reserves,
            fails_at: entry.fails_at.as_ref().map_or(Ok(100), |percent| percent.within(1, 100))?,
            rally: rally.transpose()?,
        };
        let mut sheet = OpSheet::new(
            board,
            self.position.state.staffs[side].sheets_drawn + 1,
            draft,
            board.sheet_size(&forces),
        );
        self.set_progress(side, &mut sheet, entry)?;
        let slot = self.slot(side, entry)?;
        file(&mut self.position.state.staffs[side], slot, sheet, &reserves);
        Ok(())
    }

    fn forces_on(&self, entry: &At<SheetEntry>) -> Result<(Side, Vec<u16>)> {
        let board = self.board;
        let forces: Vec<u16> = entry.forces.iter().map(|name| self.force(name)).collect::<Result<_>>()?;
        entry.place.require((1..=SHEET_FORCES).contains(&forces.len()), "a sheet lists 1 to 64 forces")?;
        let side = board.force(forces[0]).side;
        for (at, (&force, name)) in forces.iter().zip(&entry.forces).enumerate() {
            let require =
                |is_fine: bool, why: &str| name.place.require(is_fine, format!("`{}` {why}", name.value));
            let task = self.position.state.staffs[side].task(force);
            require(board.force(force).side == side, "is not on the side of the sheet's first force")?;
            require(!forces[..at].contains(&force), "is listed twice")?;
            match entry.weighted_turns {
                Some(_) => require(task.draft.is_none(), "is on another draft")?,
                None => require(task.sheet.is_none(), "is on another sheet in effect")?,
            }
            let is_hosted = board.attaches(force) != Some(Attaches::Regiment)
                || forces.iter().any(|&host| board.can_host(host, force));
            require(is_hosted, "must go with a battalion of its own regiment")?;
        }
        Ok((side, forces))
    }

    fn route(&self, entry: &At<SheetEntry>) -> Result<Vec<u16>> {
        let board = self.board;
        let most = if entry.mission.defends() { 1 } else { board.rulings.sheet_places.value.into() };
        let count = entry.route.len();
        entry.place.require(
            (1..=most).contains(&count),
            format!("this sheet names {count} places, and may name 1 to {most}"),
        )?;
        entry.route.iter().map(|name| board.places.named_or_hex(&board.terrain, name)).collect()
    }

    /// The weighted turns of a draft, or how far a sheet in effect has got.
    fn set_progress(&self, side: Side, sheet: &mut OpSheet, entry: &At<SheetEntry>) -> Result<()> {
        if let Some(turns) = entry.weighted_turns {
            sheet.weighted_turns = turns;
            let is_fresh = entry.passed.is_none() && entry.since.is_none() && entry.exited.is_none();
            return entry.place.require(is_fresh, "a draft has no `passed`, `since` or `exited`");
        }
        sheet.stage = Stage::InEffect;
        sheet.leg =
            entry.passed.as_ref().map_or(Ok(0), |passed| passed.within(0, sheet.route.len() as u8 - 1))?;
        sheet.rolled = entry.since.as_ref().map_or(Ok(0), |turn| turn.within(0, **self.turn))?;
        if let Some(exited) = &entry.exited {
            exited
                .place
                .require(side == Side::First && self.board.scoring.exit.is_some(), "this side has no exit")?;
            let units = self.board.roster.numbers(side).len();
            exited.place.require(
                exited.iter().all(|&count| usize::from(count) <= units),
                "the side has not so many units",
            )?;
            sheet.exited = **exited;
        }
        Ok(())
    }

    fn slot(&self, side: Side, entry: &At<SheetEntry>) -> Result<u16> {
        let sheets = &self.position.state.staffs[side].sheets;
        let Some(stated) = &entry.slot else { return Ok(sheets.len() as u16) };
        let slot = stated.within(0, 2 * self.board.roster.forces.len() as u16)?;
        let is_free = sheets.get(usize::from(slot)).is_none_or(|sheet| sheet.stage == Stage::Over);
        stated.place.require(is_free, "another sheet of this side has this slot").map(|()| slot)
    }

    /// 1.8c. A reserve with no mission counts as a sheet, and a side may have all those that the scenario gives it.
    pub fn check_sheet_limit(&self, side: Side, entries: &Keyed<SheetEntry>) -> Result<()> {
        let view = self.position.state.view(self.board, side);
        let forces = self.board.roster.forces_of(side);
        let waiting = forces.clone().filter(|&(force, listed)| {
            let task = view.staff.task(force);
            let is_reserve = if task.is_given { task.duty == Duty::Reserve } else { listed.reserve };
            is_reserve && task.sheet.is_none() && view.is_alive(force)
        });
        let used = view.staff.sheets_at(Stage::InEffect).count() + waiting.count();
        let most =
            self.board.command.sides[side].sheets.max(forces.filter(|(_, force)| force.reserve).count());
        let is_own = |entry: &&At<SheetEntry>| {
            entry
                .forces
                .iter()
                .any(|name| self.force(name).is_ok_and(|force| self.board.force(force).side == side))
        };
        let place = entries.values().rfind(is_own).map_or(&self.turn.place, |entry| &entry.place);
        let name = &self.board.armies[side].name;
        place.require(
            used <= most,
            format!("the {name} side has {used} op sheets in effect or reserves, and may have {most}"),
        )
    }
}

/// Puts a sheet in a slot, and its forces on it.
fn file(staff: &mut Staff, slot: u16, sheet: OpSheet, reserves: &[u16]) {
    for force in &sheet.forces {
        let is_reserve = reserves.contains(force);
        let task = staff.task_mut(*force);
        if sheet.stage == Stage::Drafted {
            task.draft = Some(slot);
            task.drafted_as_reserve = is_reserve;
        } else {
            task.sheet = Some(slot);
            task.is_given = true;
            task.duty = if is_reserve { Duty::Reserve } else { Duty::Sheet(sheet.kind) };
            task.place = (!is_reserve).then(|| sheet.place());
        }
    }
    while staff.sheets.len() <= usize::from(slot) {
        staff.sheets.push(OpSheet { serial: 0, stage: Stage::Over, ..sheet.clone() });
    }
    staff.sheets_drawn = sheet.serial;
    *staff.sheet_mut(slot) = sheet;
}
