//! Strategy cards: drawing them, and calling in artillery and aircraft.

use super::arrivals::drift;
use super::fire::Blow;
use super::{Referee, roll};
use crate::board::MOST_DECKS;
use crate::event::{Cause, Event, Rule};
use arrayvec::ArrayVec;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

impl Referee<'_, '_> {
    /// Draws from a deck of the side's choice, and says whether the card gives another draw. Decks are never refilled.
    pub(super) fn draw(&mut self, side: Side) -> bool {
        let army = &self.board.roster.armies[side];
        let left = self.state.now.armies[side].deck;
        let choices: ArrayVec<usize, MOST_DECKS> =
            (0..MOST_DECKS).filter(|&deck| !(army.decks[deck] & left).is_empty()).collect();
        let Some(&first) = choices.first() else { return false };
        let wanted = self.ask(side, |policy, view, dice| policy.deck(view, &choices, dice));
        let deck = if self.allows(side, choices.contains(&wanted), "draw") { wanted } else { first };
        let cards = army.decks[deck] & left;
        let drawn = self.cx.dice.draws[side].below(cards.len());
        let Some(card) = cards.iter().nth(drawn as usize) else { return false };
        self.state.now.armies[side].deck.remove(card);
        self.state.now.armies[side].hand.add(card);
        self.tell(Event::Drew { side, card });
        army.cards[usize::from(card)].spec.extra_draw
    }

    /// A card that makes no contact stays in hand, paid for, to be tried in another round.
    pub(super) fn play_card(&mut self, side: Side, card: u8, cell: Cell) {
        let board = self.board;
        let cost = self.view(side).price(card);
        let played = &board.roster.armies[side].cards[usize::from(card)];
        let spec = &played.spec;
        let army = &mut self.state.now.armies[side];
        let contact = self.cx.dice.fire[side].die();
        army.command -= u16::from(cost);
        army.paid.add(card);
        army.tried.add(card);
        self.tell(Event::Called { side, card, cell, cost, roll: contact });
        if contact < spec.contact.0 {
            return;
        }
        self.state.now.armies[side].hand.remove(card);
        self.cx.count_rule(Rule::FIRST_DECK + played.deck as u8, true);
        let drift = drift(board, &mut self.cx.dice.fire[side], cell, spec.drift.0, false);
        let throw = roll(&mut self.cx.dice.fire[side], spec.dice.0, board.dice.area.0);
        self.tell(Event::Struck { side, card, drift, throw });
        let blow = Blow {
            by: side,
            successes: throw.successes,
            suppressive: spec.suppressive,
            flames: false,
            cause: Cause::Cards,
        };
        let around = Dir::ALL.into_iter().filter(|_| spec.wide).map(|dir| board.step(drift.cell, dir));
        let before = self.toll(side);
        std::iter::once(drift.cell).chain(around).for_each(|cell| self.strike_hex(cell, blow));
        self.note_strike(side, played.deck, before);
    }
}
