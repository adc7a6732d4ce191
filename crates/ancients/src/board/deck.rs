//! The cards.

use super::Army;
use crate::hex::Hexes;
use crate::orders::{Card, Cards};
use crate::spec::{CardSpec, Class, Effect};
use sandtable_core::{Diagnostics, name_or_id};
use sandtable_geometry::Id;
use sandtable_input::{At, Keyed};

const MOST_CARDS: usize = 64;

/// What a card lets a side do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Command {
    pub effect: Effect,
    /// The orders in each section, from west to east. On a card, they are from the player's left to his right.
    pub sections: [u8; 3],
    pub class: Option<Class>,
    /// The most orders, where that is not the side's Command.
    pub most: Option<u8>,
    pub dice: u8,
    pub moves: u8,
}

impl Command {
    /// The hexes of the sections in which it gives orders.
    pub fn zone(self) -> Hexes {
        (0..3).fold(Hexes::NONE, |zone, at| zone | Hexes::SECTIONS[at].when(self.sections[at] > 0))
    }
}

pub(crate) struct Face {
    pub id: String,
    pub name: String,
    pub command: Command,
    /// All the copies of it.
    pub copies: Cards,
}

pub(crate) struct Deck {
    /// By card.
    pub faces: Vec<Face>,
    pub all: Cards,
    pub first_strikes: Cards,
}

impl Deck {
    pub(super) fn new(chart: &At<Keyed<CardSpec>>, armies: &[Army; 2], faults: &mut Diagnostics) -> Deck {
        let mut faces = Vec::new();
        for (id, card) in chart.iter() {
            let mut name = String::new();
            name_or_id(&mut name, id);
            let command = Command {
                effect: card.effect,
                sections: card.sections.unwrap_or_default().map(|orders| orders.0),
                class: card.class,
                most: card.most.map(|most| most.0),
                dice: card.dice.unwrap_or_default().0,
                moves: card.moves.unwrap_or_default().0,
            };
            let is_counted =
                !matches!(card.effect, Effect::Sections | Effect::Clash | Effect::Volleys | Effect::Rally);
            faults.keep(
                card.place
                    .require(is_counted || card.most.is_none(), "a card with this effect takes no `most`"),
            );
            let numbers = faces.len()..faces.len() + usize::from(card.copies.0);
            let copies = numbers.clone().map(Card::new).collect();
            faces.extend(numbers.map(|_| Face { id: id.clone(), name: name.clone(), command, copies }));
        }
        let least = usize::from(armies[0].most_cards + armies[1].most_cards);
        let cause = format!("the deck has {} cards, and needs from {least} to {MOST_CARDS}", faces.len());
        faults.keep(chart.place.require((least..=MOST_CARDS).contains(&faces.len()), cause));
        let all: Cards = (0..faces.len()).map(Card::new).collect();
        let first_strikes = all.filter(|card| faces[card].command.effect == Effect::FirstStrike);
        Deck { faces, all, first_strikes }
    }
}
