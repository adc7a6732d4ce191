//! What a side may know, which is all but the enemy's hand and the deck.

use crate::board::{Board, Profile};
use crate::hex::{Hex, Hexes};
use crate::orders::{Card, Cards, Piece, Pieces};
use crate::spec::Terrain;
use crate::state::State;
use sandtable_core::Side;

/// The game as one side sees it. It also answers the questions that decide what is legal, just as the rules ask them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) state: &'a State,
    pub(crate) side: Side,
}

impl<'a> View<'a> {
    /// The side that sees it.
    pub fn side(self) -> Side {
        self.side
    }

    /// From 1. Each card that is played is a turn.
    pub fn turn(self) -> u16 {
        self.state.number
    }

    /// Its own cards.
    pub fn hand(self) -> Cards {
        self.state.hands[self.side]
    }

    /// A card's key in the charts, such as `line_command`.
    pub fn card_id(self, card: Card) -> &'a str {
        &self.board.deck.faces[card].id
    }

    /// Those that a side has, with any that it only holds.
    pub fn banners(self, side: Side) -> u16 {
        self.state.banners[side].iter().sum()
    }

    /// How many more a side needs to win.
    pub fn banners_needed(self, side: Side) -> u16 {
        u16::from(self.board.armies[side].banners).saturating_sub(self.banners(side))
    }

    /// A side's units on the board.
    pub fn units(self, side: Side) -> Pieces {
        self.pieces(side) & self.board.roster.units
    }

    /// Those and its leaders.
    pub fn pieces(self, side: Side) -> Pieces {
        self.state.on_board & self.board.roster.of[side]
    }

    /// Such as `heavy infantry` or `leader`.
    pub fn type_of(self, piece: Piece) -> &'a str {
        &self.board.roster.types[piece]
    }

    /// Where a piece is, which may be [`Hex::OFF`].
    pub fn hex(self, piece: Piece) -> Hex {
        self.state.at[piece]
    }

    /// Those that a unit has left.
    pub fn blocks(self, unit: Piece) -> u8 {
        self.state.blocks[unit]
    }

    /// The unit on a hex, or else the leader.
    pub fn piece_at(self, hex: Hex) -> Option<Piece> {
        self.state.unit_at[hex].or(self.state.leader_at[hex])
    }

    /// The leader who is attached to a unit.
    pub fn leader_of(self, unit: Piece) -> Option<Piece> {
        self.state.leader_at[self.hex(unit)].filter(|&leader| leader != unit)
    }

    /// The hexes that have a unit or a leader of a side.
    pub fn occupied(self, side: Side) -> Hexes {
        self.state.units[side] | self.state.leaders[side]
    }

    pub(crate) fn profile(self, piece: Piece) -> &'a Profile {
        &self.board.roster.profiles[piece]
    }

    pub(crate) fn hexes_of(self, pieces: Pieces) -> Hexes {
        pieces.iter().map(|piece| self.hex(piece)).collect()
    }

    pub(crate) fn lone_leaders(self, side: Side) -> Hexes {
        self.state.leaders[side] - self.state.units[side]
    }

    pub(crate) fn terrain(self, hex: Hex) -> Terrain {
        self.state.terrain[hex]
    }

    /// Some hexes of the map, less those that have become open.
    pub(crate) fn still(self, hexes: Hexes) -> Hexes {
        hexes - self.state.cleared
    }
}
