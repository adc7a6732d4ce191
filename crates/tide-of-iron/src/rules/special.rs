//! Special actions, and the markers that they leave.

use super::Referee;
use crate::event::{Action, BridgeNews, Event, Marker, Placing, Rule};
use crate::orders::Task;
use crate::state::Marks;
use crate::units::{UnitId, Units};
use sandtable_geometry::hex::Cell;

impl Referee<'_, '_> {
    /// Does a task that is legal.
    pub(super) fn perform(&mut self, unit: UnitId, task: Task) {
        let cell = self.state.unit(unit).at;
        if !matches!(task, Task::Demolish(_)) || self.board.rulings.demolition_fatigues {
            self.state.army(unit).fresh.remove(unit);
        }
        self.tell(Event::Acts { unit, action: Action::Special(task) });
        self.note_work(unit);
        match task {
            Task::Dig => self.mark(cell, Marker::Entrenchment),
            Task::LayWire => self.mark(cell, Marker::Wire),
            Task::Heal(patient) => {
                let roll = self.cx.dice.fire[unit.side()].die();
                let before = self.state.unit(patient).profile;
                let profile =
                    if roll >= self.board.dice.heal.0 { self.board.profile(before).healed } else { before };
                self.state.set_profile(self.board, patient, profile);
                self.count(Rule::Medic, profile != before);
                self.tell(Event::Healed { unit: patient, roll, profile });
            }
            Task::Haul(gun, dir) => {
                self.spend(unit, Units::only(gun), false);
                self.note_work(gun);
                self.count(Rule::GunHauled, true);
                [gun, unit]
                    .into_iter()
                    .for_each(|unit| self.place(unit, self.board.step(cell, dir), Placing::Haul));
            }
            Task::Disarm if self.state.spot(cell).is(Marks::MINES) => self.mark(cell, Marker::MinesCleared),
            Task::Disarm => {
                if let Some(bridge) = self.view(unit.side()).charges_under(cell) {
                    self.state.now.charges[bridge].dead = true;
                    self.count(Rule::Disarming, true);
                    self.tell(Event::Bridge { bridge, news: BridgeNews::Disarmed });
                }
            }
            Task::Demolish(bridge) => {
                let before = self.toll(unit.side());
                self.demolish(bridge);
                if self.toll(unit.side()) > before {
                    self.note_attack(unit.side(), Units::only(unit), before);
                }
            }
            Task::Build => self.start_bridge(unit, cell),
            Task::Lift(dir) => self.start_lifting(unit, dir),
        }
    }

    pub(super) fn mark(&mut self, cell: Cell, marker: Marker) {
        if marker == Marker::Smoke && !self.state.spot(cell).is(Marks::SMOKE) {
            self.state.smoke.push(cell);
        }
        let spot = self.state.spot(cell);
        match marker {
            Marker::Entrenchment => spot.trenches += 1,
            Marker::Wire | Marker::WireCut => spot.marks.set(Marks::WIRE, marker == Marker::Wire),
            Marker::MinesCleared => spot.marks -= Marks::MINES,
            Marker::Smoke => spot.marks |= Marks::NEW_SMOKE,
            Marker::Ruin => {
                spot.marks |= Marks::RUIN;
                spot.cover = spot.cover.min(self.board.cover.ruin.0);
            }
        }
        spot.units().for_each(|unit| self.state.army(unit).altered.add(unit));
        let rule = match marker {
            Marker::Entrenchment => Rule::Entrenchment,
            Marker::Wire | Marker::WireCut => Rule::RazorWire,
            Marker::MinesCleared => Rule::Mines,
            Marker::Smoke => Rule::LaySmoke,
            Marker::Ruin => Rule::Buildings,
        };
        self.count(rule, true);
        self.tell(Event::Marked { cell, marker });
    }
}
