//! The command phase: control, exits, income, and the initiative.

use super::Referee;
use crate::board::ATTACKER;
use crate::event::{Event, Rule};
use crate::state::{Marks, Stage};
use crate::units::{UnitId, Units};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;
use std::cmp::Ordering;

impl Referee<'_, '_> {
    pub(super) fn command_phase(&mut self) {
        self.tell(Event::CommandPhase);
        self.board.stakes.markers.iter().for_each(|&cell| self.take_control(cell));
        for at in 0..self.state.now.spans.len() {
            if self.state.now.spans[at].stage != Stage::Building {
                self.take_control(self.state.now.spans[at].cell);
            }
        }
        self.leave_by_exits();
        for side in [self.state.now.initiative, self.state.now.initiative.enemy()] {
            let held = self
                .board
                .stakes
                .command
                .iter()
                .filter(|(cell, _)| self.state.spots[cell.index()].holder == Some(side));
            let command: u16 = held.map(|&(_, pays)| u16::from(pays)).sum();
            self.count(Rule::Command, command > 0);
            self.state.now.armies[side].command += command;
            let wanted = self.ask(side, |policy, view, dice| policy.bid(view, dice));
            let bid = if self.allows(side, wanted <= self.state.now.armies[side].command, "bid") {
                wanted
            } else {
                0
            };
            let army = &mut self.state.now.armies[side];
            army.command -= bid;
            army.initiative += bid;
            self.tell(Event::Income { side, command, bid });
        }
        let now = &mut self.state.now;
        now.initiative = match now.armies[ATTACKER].initiative.cmp(&now.armies[ATTACKER.enemy()].initiative) {
            Ordering::Greater => Side::First,
            Ordering::Less => Side::Second,
            Ordering::Equal if self.board.rulings.tie_passes_initiative => now.initiative.enemy(),
            Ordering::Equal => now.initiative,
        };
        self.tell(Event::Initiative(self.state.now.initiative));
    }

    /// Passengers go with their vehicle, and count too. A gun or a crippled vehicle stays.
    fn leave_by_exits(&mut self) {
        let board = self.board;
        for (number, (exit, cells)) in board.scoring.exits.iter().zip(&board.stakes.exits).enumerate() {
            let view = self.view(exit.side);
            let can_leave = |&unit: &UnitId| {
                let mover = view.carrier(unit).unwrap_or(unit);
                view.profile(mover).movement > 0 && cells.binary_search(&view.at(mover)).is_ok()
            };
            let ours = view.ours();
            let leaving: Units = (ours.on_map | ours.aboard).of(exit.side).filter(can_leave).collect();
            for unit in leaving.of(exit.side) {
                self.withdraw(unit);
                self.note_leaving(unit);
                self.state.now.exited[number].add(unit);
                self.state.now.score.leave_by(number);
                self.count(Rule::Exit, true);
                self.tell(Event::Left { unit, exit: number });
            }
        }
    }

    /// One unit takes a hex, and it stays taken when the unit has gone. Open water is nobody's.
    fn take_control(&mut self, cell: Cell) {
        let spot = self.state.spot(cell);
        if let Some(side) = spot.units().next().map(|unit| unit.side())
            && spot.holder != Some(side)
            && !spot.is(Marks::WATER)
        {
            spot.holder = Some(side);
            self.tell(Event::Control { cell, side });
        }
    }
}
