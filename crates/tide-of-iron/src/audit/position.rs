//! The position from which a game starts, which is all that the auditor takes on trust.

use super::{Auditor, Counter, Place, Readiness};
use crate::event::{Event, Fact, Whereabouts};
use crate::state::Marks;

/// How far the start of a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// No event has come yet.
    Untold,
    /// Only the facts of a position have.
    Telling,
    /// What the position left unsaid is being set up.
    Completing,
    Over,
}

impl Start {
    pub(super) fn after(self, event: Event) -> Result<Start, String> {
        match (self, event) {
            (Start::Untold, Event::Given(Fact::Round { .. })) => Ok(Start::Telling),
            (Start::Telling, Event::Given(fact)) if !matches!(fact, Fact::Round { .. }) => Ok(Start::Telling),
            (_, Event::Given(_)) => Err("a position is given in the middle of a game".to_owned()),
            (Start::Untold | Start::Over, _) | (_, Event::Round(_)) => Ok(Start::Over),
            _ => Ok(Start::Completing),
        }
    }
}

impl Auditor<'_> {
    pub(super) fn take_in(&mut self, fact: Fact) {
        let records = &mut self.records;
        match fact {
            Fact::Round { round, initiative, turn_vp } => {
                self.round = round;
                records.initiative = initiative;
                records.score.by_turn = turn_vp;
            }
            Fact::Hex { cell, marks, hulks, trenches, holder } => {
                self.places[cell.index()] = Place {
                    water: marks.contains(Marks::WATER),
                    smoke: marks.intersects(Marks::SMOKE).into(),
                    wire: marks.contains(Marks::WIRE),
                    mines: marks.contains(Marks::MINES),
                    ruin: marks.contains(Marks::RUIN),
                    hulks,
                    trenches,
                    holder,
                };
            }
            Fact::Bridge { bridge, charges } => records.charges[bridge] = charges,
            Fact::Sent(force) => records.cleared[force] = true,
            Fact::Command { side, unspent, bid } => {
                records.unspent[side] = unspent.into();
                records.bids[side] = bid.into();
            }
            Fact::Cards { side, drawn, hand, paid } => {
                records.drawn[side] = drawn;
                records.played[side] = drawn - hand;
                records.paid[side] = paid;
            }
            Fact::Unit { unit, profile, whereabouts, bearing, in_op_fire, concealed, lost } => {
                let force = self.board.roster.counter(unit).force;
                records.lost[unit.side()] += u32::from(lost);
                self.board.scoring.lose(&mut records.score, unit.side(), force, lost.into());
                let mut counter = Counter {
                    profile,
                    readiness: if in_op_fire { Readiness::OpFire } else { Readiness::Fresh },
                    shaken: if bearing.disrupted { 2 } else { bearing.pinned.into() },
                    concealed,
                    dug_in: bearing.entrenched,
                    has_arrived: true,
                    ..Counter::default()
                };
                match whereabouts {
                    Whereabouts::At(cell) => counter.at = Some(cell),
                    Whereabouts::Aboard(carrier) => counter.carrier = Some(carrier),
                    Whereabouts::Left(exit) => records.score.leave_by(exit.into()),
                    Whereabouts::Bridging(_) | Whereabouts::Lost => {}
                }
                self.counters[unit.index()] = counter;
                self.counters[unit.index()].is_hulk = self.damage(unit) > 1;
                // A gun that has been lost once does not count again.
                if lost > 0 && self.vehicle(unit).is_some() {
                    self.records.written_off[unit.side()].add(unit);
                }
            }
        }
    }
}
