//! Checks each side's command, cards and concealment markers in a position.

use super::check::Checker;
use super::spec::SidePosition;
use crate::board::{Board, DEFENDER};
use crate::cards::Cards;
use crate::orders::Placement;
use sandtable_core::{Diagnostics, Side, fold};
use sandtable_input::{At, Keyed, Name, Result, find};
use std::cmp::Ordering;

/// The id of one copy of a card: that of its kind, and its number among those.
pub(super) fn copy_id(board: &Board, side: Side, card: u8) -> String {
    let cards = &board.roster.armies[side].cards[..=usize::from(card)];
    let kind = &cards[usize::from(card)].id;
    format!("{kind}#{}", cards.iter().filter(|other| other.id == *kind).count())
}

impl Checker<'_> {
    fn side_ids(&self) -> [&String; 2] {
        self.layout.sides.each_ref().map(|side| &side.id)
    }

    /// A side that the table leaves out says nothing.
    pub(super) fn by_side(
        &self,
        table: Keyed<SidePosition>,
        faults: &mut Diagnostics,
    ) -> Option<[At<SidePosition>; 2]> {
        let mut sides =
            Side::BOTH.map(|_| At { value: SidePosition::default(), place: self.turn.place.clone() });
        faults.keep_all(table.into_iter().map(|(id, stated)| {
            let side = find("side", &id, self.side_ids()).map_err(|error| error.or_at(&stated.place))?;
            sides[side] = stated;
            Ok(())
        }))?;
        Some(sides)
    }

    pub(super) fn command_and_cards(
        &mut self,
        sides: &[At<SidePosition>; 2],
        initiative: &Option<Name>,
        faults: &mut Diagnostics,
    ) -> Option<()> {
        let command = faults.keep_all(Side::BOTH.map(|side| self.command(side, &sides[side])));
        let cards = faults.keep_all(Side::BOTH.map(|side| self.cards(side, &sides[side])));
        let [first, second] = sides.each_ref().map(|side| side.initiative_card.0);
        self.state.now.initiative = match (initiative, first.cmp(&second)) {
            (Some(name), _) => Side::BOTH[faults.keep(name.among("side", self.side_ids()))?],
            (None, Ordering::Greater) => Side::First,
            (None, Ordering::Less) => Side::Second,
            (None, Ordering::Equal) => self.board.initiative,
        };
        command.and(cards).map(drop)
    }

    /// Command that pays for demolitions is bounded, since a report has room for only so many attempts.
    fn command(&mut self, side: Side, stated: &At<SidePosition>) -> Result<()> {
        let most = self.most_command();
        let can_demolish =
            side == DEFENDER && self.board.stakes.bridges.iter().any(|bridge| bridge.detonator.is_some());
        let army = &mut self.state.now.armies[side];
        army.command = stated.command.0;
        army.initiative = stated.initiative_card.0;
        let is_earned = !can_demolish || army.command + army.initiative <= most;
        stated.place.require(is_earned, format!("the command hexes have paid at most {most} command by now"))
    }

    /// With no `hand`, a side draws as many cards as it would have had by now, less those that are named.
    fn cards(&mut self, side: Side, stated: &SidePosition) -> Result<()> {
        let lists = [stated.hand.as_deref().unwrap_or_default(), &stated.paid, &stated.played];
        let mut piles = [Cards::NONE; 3];
        // Those that name a copy have theirs first.
        for names_copy in [true, false] {
            for (names, pile) in lists.iter().zip(&mut piles) {
                for name in names.iter().filter(|name| name.contains('#') == names_copy) {
                    pile.add(self.take_card(side, name)?);
                }
            }
        }
        let [unpaid, paid, played] = piles;
        self.state.now.armies[side].hand = unpaid | paid;
        self.state.now.armies[side].paid = paid;
        if stated.hand.is_none() {
            let drawn = u32::from(self.board.roster.armies[side].starting_cards) + u32::from(self.turn.value);
            self.unsaid[side].draws = drawn.saturating_sub((paid | played).len());
        }
        Ok(())
    }

    /// Takes a copy out of its deck: the one that is named, or the first that is left of a kind.
    fn take_card(&mut self, side: Side, name: &Name) -> Result<u8> {
        let board = self.board;
        let cards = &board.roster.armies[side].cards;
        let mut kinds: Vec<&String> = cards.iter().map(|card| &card.id).collect();
        kinds.dedup();
        let (kind, number) =
            name.split_once('#').map_or((name.as_str(), None), |(kind, number)| (kind, Some(number)));
        let kind = kinds[find("card", kind, &kinds).map_err(|error| error.or_at(&name.place))?];
        let is_meant = |&card: &u8| match number {
            Some(number) => copy_id(board, side, card) == format!("{kind}#{}", fold(number)),
            None => cards[usize::from(card)].id == *kind,
        };
        let deck = &mut self.state.now.armies[side].deck;
        let card = deck.iter().find(is_meant);
        let card = card
            .ok_or_else(|| name.place.error(format!("this side's decks have no more of `{}`", name.value)))?;
        deck.remove(card);
        Ok(card)
    }

    /// Notes the markers whose units are not known, and whether each side has yet to place its op fire.
    pub(super) fn secrets(&mut self, sides: &[At<SidePosition>; 2], faults: &mut Diagnostics) -> Option<()> {
        // Units are concealed by the rules of the set-up.
        let round = std::mem::take(&mut self.state.now.round);
        let markers = Side::BOTH.map(|side| {
            let view = self.view(side);
            faults.keep_all(sides[side].concealed.iter().map(|hex| {
                let cell = self.cell(hex)?;
                let mut units = self.unsaid[side].setting_up.of(side);
                let cause =
                    format!("no unit that the position leaves out can set up concealed in {}", hex.value);
                hex.place
                    .require(units.any(|unit| view.can_place(unit, Placement::Concealed(cell))), cause)?;
                Ok(cell)
            }))
        });
        self.state.now.round = round;
        for (side, markers) in Side::BOTH.into_iter().zip(markers) {
            self.unsaid[side].markers = markers?;
            self.unsaid[side].op_fire =
                !sides[side].op_fire_placed && self.state.now.armies[side].op_fire.is_empty();
        }
        Some(())
    }
}
