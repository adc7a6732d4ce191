//! The check of what a position says of each force: its duty, its ground, its battalion and its readiness.

use super::check::{Checker, key};
use super::spec::{DutyWord, ForceEntry};
use crate::spec::Name;
use crate::staff::{Duty, Task};
use sandtable_geometry::hex::Bounds;
use sandtable_input::{At, Result};

impl Checker<'_> {
    /// The sheets have been filed.
    pub fn give_orders(&mut self, (id, entry): (&String, &At<ForceEntry>)) -> Result<()> {
        let board = self.board;
        let force = self.force(&key(id, entry))?;
        let listed = board.force(force);
        let task = self.task(force, entry)?;
        *self.position.state.staffs[listed.side].task_mut(force) = task;
        if let Some(battalion) = self.battalion(force, task.duty, entry)? {
            listed.units().for_each(|unit| self.position.state.open.unit_mut(unit).battalion = battalion);
        }
        let past = &mut self.position.forces[usize::from(force)];
        past.lost_on_sheet = entry.lost.unwrap_or(0).into();
        if let Some(ready) = &entry.ready {
            ready.place.require(past.least_ready.take().is_some(), "this force has no `ready_die_plus`")?;
            self.position.state.open.make_ready(board, force, ready.within(0, listed.units.len() as u16)?);
        }
        Ok(())
    }

    fn task(&self, force: u16, entry: &At<ForceEntry>) -> Result<Task> {
        let board = self.board;
        let mut task = *self.position.state.staffs[board.force(force).side].task(force);
        task.engaged = entry.engaged == Some(true);
        if let Some(name) = &entry.value.place {
            name.place
                .require(!matches!(task.duty, Duty::Sheet(_)), "its op sheet gives this force its place")?;
            task.place = Some(board.places.named_or_hex(&board.terrain, name)?);
        }
        if let Some(word) = &entry.duty {
            word.place
                .require(task.sheet.is_none(), "a force on an op sheet in effect has no other `duty`")?;
            task.is_given = true;
            task.duty = match **word {
                DutyWord::Unordered => Duty::Unordered,
                DutyWord::Reserve => Duty::Reserve,
                DutyWord::Unassigned => Duty::Unassigned,
                DutyWord::Defends => {
                    let area = self.area(force, task.place, word)?;
                    task.place = Some(board.roster.areas[usize::from(area)].place);
                    Duty::Area(area)
                }
            };
        }
        task.ground = self.span(&entry.ground)?;
        task.rally = self.span(&entry.began)?;
        let has_details = task.place.is_some()
            || entry.lost.is_some()
            || entry.battalion.is_some()
            || entry.ground.len() + entry.began.len() > 0;
        entry.place.require(
            task.is_given || !has_details,
            "give this force a `duty`, or put it on an op sheet in effect",
        )?;
        Ok(task)
    }

    /// The side's defence area at a place, or with no place the force's only one.
    fn area(&self, force: u16, place: Option<u16>, word: &At<DutyWord>) -> Result<u16> {
        let listed = self.board.force(force);
        let mut areas = (0..).zip(&self.board.roster.areas);
        let area = match (place, &listed.areas[..]) {
            (None, &[only]) => Some(only),
            _ => areas
                .find(|(_, area)| area.side == listed.side && Some(area.place) == place)
                .map(|(area, _)| area),
        };
        area.ok_or_else(|| {
            word.place.error("a force that `defends` needs a defence area of its side as its `place`")
        })
    }

    /// The battalion that a force has joined, if any (2.4).
    fn battalion(&self, force: u16, duty: Duty, entry: &ForceEntry) -> Result<Option<u16>> {
        let roster = &self.board.roster;
        let listed = self.board.force(force);
        match (&entry.battalion, duty) {
            (Some(name), _) => {
                let formation = self.formation(name)?;
                name.place.require(
                    roster.formations[formation].side == listed.side,
                    "that formation is the enemy's",
                )?;
                Ok(Some(formation as u16))
            }
            (None, Duty::Area(area)) if listed.areas.len() != 1 => {
                Ok(roster.areas[usize::from(area)].battalion)
            }
            (None, _) => Ok(None),
        }
    }

    fn span(&self, hexes: &[Name]) -> Result<Bounds> {
        let mut bounds = Bounds::EMPTY;
        for hex in hexes {
            bounds.include(self.board.grid().hex(self.board.terrain.cell(hex)?));
        }
        Ok(bounds)
    }
}
