//! The words for the position from which a game starts.

use super::Log;
use crate::board::{ProfileId, Traits};
use crate::event::{Fact, Whereabouts};
use crate::units::UnitId;
use sandtable_core::record::plural;
use sandtable_core::scoring::listed;

impl Log<'_> {
    /// The map shows the hexes, so they have no lines.
    pub(super) fn given(&mut self, fact: Fact) {
        match fact {
            Fact::Round { round, initiative, .. } => {
                self.round = round;
                let after = if round == 0 { "the set-up".to_owned() } else { format!("round {round}") };
                self.plain(0, "round", None, &[], format!("The position after {after}"));
                self.plain(2, "position", initiative, &[], format!("{} initiative", self.side(initiative)));
            }
            Fact::Command { side, unspent, bid } => {
                let text =
                    format!("{} command: {unspent} unspent, {bid} on the initiative card", self.side(side));
                self.plain(2, "position", side, &[], text);
            }
            Fact::Cards { side, hand, .. } if !hand.is_empty() => {
                let cards = &self.board.roster.armies[side].cards;
                let names: Vec<&String> =
                    hand.iter().map(|card| &cards[usize::from(card)].spec.name).collect();
                self.plain(
                    2,
                    "position",
                    side,
                    &[],
                    format!("{} cards in hand: {}", self.side(side), listed(&names)),
                );
            }
            Fact::Bridge { bridge, charges } if charges.blown => {
                let bridge = &self.board.stakes.bridges[bridge];
                self.plain(
                    2,
                    "position",
                    None,
                    &[bridge.cell],
                    format!("{} has been blown", bridge.label.name),
                );
            }
            Fact::Unit { unit, profile, whereabouts, bearing, in_op_fire, concealed, .. } => {
                let states = [
                    ("pinned", bearing.pinned),
                    ("disrupted", bearing.disrupted),
                    ("entrenched", bearing.entrenched),
                    ("in op fire", in_op_fire),
                    ("concealed", concealed),
                ];
                let states = states.into_iter().filter(|&(_, is)| is).map(|(word, _)| format!(", {word}"));
                self.found(unit, profile, whereabouts, &states.collect::<String>());
            }
            _ => {}
        }
    }

    fn found(&mut self, unit: UnitId, profile: ProfileId, whereabouts: Whereabouts, states: &str) {
        let (cell, place) = match whereabouts {
            Whereabouts::At(cell) => (cell, format!("is in {}", self.hex(cell))),
            Whereabouts::Aboard(carrier) => {
                (self.places[carrier.index()], format!("is aboard {}", self.name(carrier)))
            }
            Whereabouts::Bridging(cell) => (cell, format!("has built its bridge in {}", self.hex(cell))),
            Whereabouts::Left(_) | Whereabouts::Lost => return,
        };
        let strength = match self.board.profile(profile) {
            profile if profile.is(Traits::HEAVY_DAMAGE) => ", heavily damaged".to_owned(),
            profile if profile.is(Traits::LIGHT_DAMAGE) => ", lightly damaged".to_owned(),
            profile if profile.is(Traits::VEHICLE) => String::new(),
            profile => format!(" with {}", plural(profile.steps, "figure")),
        };
        self.places[unit.index()] = cell;
        self.of(2, "position", unit, &format!("{place}{strength}{states}"));
    }
}
