//! The auditor's start from a position. It copies the table once, and from there has the events alone.

use super::{Auditor, Checked, ForceRecord, Kind, SheetRecord, UnitRecord, check};
use crate::board::UnitId;
use crate::event::Resumption;
use crate::staff::Duty;
use crate::state::{Phase, State, Status};
use sandtable_core::Side;

impl Auditor<'_> {
    pub(super) fn take_up(&mut self, Resumption { state, pasts }: &Resumption) -> Checked {
        let is_first = self.turn == 0 && self.phase == Phase::Plotting;
        check(is_first, Kind::SetUp, "a position is taken up in the middle of a game")?;
        let board = self.board;
        let open = &state.open;
        self.turn = open.turn;
        self.phase = Phase::Action;
        self.take_up_orders(state);
        for (id, (unit, past)) in (0..).map(UnitId).zip(open.units.iter().zip(pasts)) {
            let had = u16::from(board.roster.postings[id.index()].steps);
            let accounted = u16::from(unit.steps) + u16::from(past.lost);
            let adds_up = accounted == had || unit.steps == 0 && accounted < had;
            check(adds_up, Kind::Steps, "a unit's steps in a position are not those that it has not lost")?;
            self.units[id.index()] = UnitRecord {
                steps: unit.steps,
                lost: past.lost,
                left: past.has_exited,
                battalion: unit.battalion,
                moving: unit.is(Status::MOVING),
                dug_in: unit.is(Status::DUG_IN),
                shaken: u8::from(unit.is(Status::SHAKEN)) + u8::from(unit.is(Status::PARALYZED)),
                unassigned: unit.is(Status::UNASSIGNED) && matches!(self.orders(id).duty, Duty::Area(_)),
                ..UnitRecord::default()
            };
            if unit.on_map() {
                self.occupy(id, unit.cell)?;
            }
        }
        for ((hex, contents), &control) in self.hexes.iter_mut().zip(&open.contents).zip(&open.control) {
            hex.control = control;
            hex.smoke = contents.smoke;
        }
        for (cell, _) in open.mines.iter() {
            self.hexes[cell.index()].mined = true;
        }
        self.towers = open.towers[..board.towers.len()].to_vec();
        for (gun, listed) in board.long_guns.iter().enumerate() {
            self.long_shots[gun] = state.staffs[listed.side].long_shots[gun];
        }
        self.ammunition = state.staffs.each_ref().map(|staff| staff.ammunition.clone());
        self.battalion_morale.clone_from(&open.battalion_morale);
        self.extras_used =
            board.scoring.extras.iter().map(|extra| open.totals.extras >> extra.bit & 1 != 0).collect();
        self.exited = open.totals.exited;
        self.friendly_fire = open.totals.friendly_fire;
        self.paid.by_turn = open.score.by_turn;
        Ok(())
    }

    fn take_up_orders(&mut self, state: &State) {
        for side in Side::BOTH {
            let staff = &state.staffs[side];
            let records = staff
                .live_sheets()
                .map(|(_, sheet)| SheetRecord::taken_up(side, staff, sheet, state.open.turn));
            self.sheets.extend(records);
            for (force, _) in self.board.roster.forces_of(side) {
                let task = staff.task(force);
                self.forces[usize::from(force)] = ForceRecord {
                    duty: task.duty,
                    sheet: task.sheet.map(|slot| staff.sheet(slot).serial),
                    place: task.place,
                    ground: task.ground,
                    rally: task.rally,
                    engaged: task.engaged,
                };
            }
        }
    }
}
