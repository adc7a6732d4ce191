//! Demolitions, and Bailey bridges.

use super::Referee;
use crate::board::{ATTACKER, DEFENDER, Traits};
use crate::event::{BridgeNews, Cause, Event, Placing, Rule};
use crate::state::{Marks, Span, Stage};
use crate::units::UnitId;
use sandtable_geometry::hex::{Cell, Dir};

impl Referee<'_, '_> {
    /// A unit of the first side has entered a bridge, or the hex of a detonator, which a squad smashes.
    #[cold]
    pub(super) fn reach_bridge(&mut self, unit: UnitId, cell: Cell) {
        for (bridge, wired) in self.board.stakes.bridges.iter().enumerate() {
            let view = self.view(ATTACKER);
            if !view.is_mined(bridge) {
                continue;
            }
            if wired.detonator == Some(cell) && !view.is(unit, Traits::VEHICLE) {
                self.state.now.charges[bridge].dead = true;
                self.count(Rule::Detonator, true);
                self.tell(Event::Bridge { bridge, news: BridgeNews::DetonatorSmashed });
            } else if wired.cell == cell && !view.charges(bridge).crossed {
                self.state.now.charges[bridge].crossed = true;
                self.tell(Event::Bridge { bridge, news: BridgeNews::Crossed });
            }
        }
    }

    /// What unspent command cannot pay comes off the initiative card.
    pub(super) fn demolish(&mut self, bridge: usize) {
        let rules = self.board.demolition;
        let army = &mut self.state.now.armies[DEFENDER];
        let cost = u16::from(rules.cost.0);
        let from_unspent = cost.min(army.command);
        army.command -= from_unspent;
        army.initiative -= cost - from_unspent;
        let is_late = self.state.now.charges[bridge].crossed;
        let roll = self.cx.dice.demolition.die();
        let needs = if is_late { rules.needs_once_crossed.0 } else { rules.needs.0 };
        self.state.now.demolition_attempts += 1;
        self.count(if is_late { Rule::LateDemolition } else { Rule::Demolition }, true);
        self.tell(Event::Demolition { bridge, roll, needs });
        if roll >= needs {
            let cell = self.board.stakes.bridges[bridge].cell;
            self.state.now.charges[bridge].blown = true;
            self.state.open_water(cell);
            self.tell(Event::Bridge { bridge, news: BridgeNews::Blown });
            self.state.spot(cell).units().for_each(|unit| self.destroy(unit, Cause::Demolition));
        }
    }

    pub(super) fn start_bridge(&mut self, truck: UnitId, cell: Cell) {
        self.state.now.spans.push(Span { truck, cell, stage: Stage::Building });
    }

    pub(super) fn start_lifting(&mut self, truck: UnitId, dir: Dir) {
        let Some(span) = self.state.now.spans.iter_mut().find(|span| span.truck == truck) else { return };
        let cell = span.cell;
        span.stage = Stage::Lifting(self.board.step(cell, dir));
        self.note_entry(truck);
        self.place(truck, cell, Placing::Lifting);
    }

    /// As a truck's fatigue token comes off, its bridge is built, or taken up.
    pub(super) fn finish_bridging(&mut self) {
        for span in std::mem::take(&mut self.state.now.spans) {
            let Span { truck, cell, stage } = span;
            let view = self.view(truck.side());
            let is_alive = self.is_alive(truck);
            match stage {
                Stage::Building if !is_alive => continue,
                Stage::Building => {
                    self.withdraw(truck);
                    self.note_leaving(truck);
                    let spot = self.state.spot(cell);
                    spot.marks = (spot.marks - Marks::WATER) | Marks::BAILEY;
                    spot.holder = Some(truck.side());
                    self.state.now.baileys_built += 1;
                    self.count(Rule::Bailey, true);
                }
                Stage::Lifting(bank)
                    if view.spot(cell).units().eq([truck]) && view.can_stand(truck, bank) =>
                {
                    self.state.open_water(cell);
                    self.count(Rule::BaileyLifted, true);
                    self.tell(Event::Bailey { truck, cell, stands: false });
                    self.place(truck, bank, Placing::Lifting);
                    continue;
                }
                // A bridge that the truck does not have to itself, or with no room on the bank, stays where it is.
                Stage::Lifting(_) => {
                    self.withdraw(truck);
                    self.note_leaving(truck);
                }
                Stage::Standing => {}
            }
            self.state.now.spans.push(Span { stage: Stage::Standing, ..span });
            if stage != Stage::Standing {
                self.tell(Event::Bailey { truck, cell, stands: true });
            }
        }
    }
}
