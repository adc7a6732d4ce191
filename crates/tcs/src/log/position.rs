//! Words for the position from which a game starts.

use super::{ACTION, EFFECT, Log, count};
use crate::board::UnitId;
use crate::event::Command;
use crate::staff::{OpSheet, Staff, Stage};
use crate::state::{State, Status, UnitState};
use sandtable_core::{LogEntry, Side};

impl Log<'_> {
    pub(super) fn take_up(&mut self, state: &State) {
        let open = &state.open;
        self.turn = open.turn;
        self.steps = open.units.iter().map(|unit| unit.steps).collect();
        self.paralyzed = open.units.iter().map(|unit| unit.is(Status::PARALYZED)).collect();
        self.cells = open.units.iter().map(|unit| unit.cell).collect();
        let title = match open.turn {
            0 => "The position before play".to_owned(),
            turn => format!(
                "The position after turn {turn}, {}",
                self.board.schedule.turns[usize::from(turn)].time
            ),
        };
        let mut entries = vec![self.entry("turn", 0, &[], &[], title)];
        for side in Side::BOTH {
            let heading = self.entry("phase", 1, &[], &[], format!("{} position", self.army(side)));
            entries.push(self.by(side, None, heading));
            let on_map = open.units_in(self.board.roster.numbers(side)).filter(|(_, unit)| unit.on_map());
            entries.extend(on_map.map(|(id, unit)| self.standing(id, unit)));
            let staff = &state.staffs[side];
            entries.extend(staff.live_sheets().flat_map(|(_, sheet)| self.written(side, staff, sheet)));
        }
        let minefield = |&(cell, _): &(_, u8)| {
            self.entry("minefield", 1, &[], &[cell], format!("Minefield at {}", self.hex(cell)))
        };
        entries.extend(open.mines.iter().map(minefield));
        self.record.entries.extend(entries);
    }

    fn standing(&self, id: UnitId, unit: &UnitState) -> LogEntry {
        let states = [
            (unit.is(Status::DUG_IN), ", dug in"),
            (unit.is(Status::MOVING), ", in Move Mode"),
            (unit.is(Status::SHAKEN) && !unit.is(Status::PARALYZED), ", suppressed"),
            (unit.is(Status::PARALYZED), ", paralyzed"),
            (unit.is(Status::UNASSIGNED), ", unassigned"),
        ];
        let states: String = states.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words).collect();
        let steps = count(unit.steps.into(), "step");
        let text = format!("{} ({steps}) at {}{states}", self.unit(id), self.hex(unit.cell));
        self.entry("set_up", ACTION, &[id], &[unit.cell], text)
    }

    /// What a sheet says, and how far it has got.
    fn written(&self, side: Side, staff: &Staff, sheet: &OpSheet) -> impl Iterator<Item = LogEntry> {
        let drawn = Command::Drawn {
            sheet: sheet.serial,
            kind: sheet.kind,
            route: sheet.route.to_vec(),
            forces: sheet.forces.to_vec(),
            reserves: staff.reserves_of(sheet).collect(),
            size: sheet.size,
            fails_at: sheet.fails_at,
            rally: sheet.rally,
        };
        let (kind, progress) = match sheet.stage {
            Stage::Drafted => (
                "sheet_draft",
                format!("is a draft with {}", count(sheet.weighted_turns.into(), "weighted turn")),
            ),
            _ => ("sheet_in_effect", format!("is in effect, for {}", self.board.place(sheet.place()).name)),
        };
        let progress = self.entry(kind, EFFECT, &[], &[], format!("Op sheet {} {progress}", sheet.serial));
        self.command(side, &drawn).into_iter().chain([self.by(side, None, progress)])
    }
}
