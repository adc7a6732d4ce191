//! What a side is asked about, and what it can answer.

use crate::hex::Hex;
use sandtable_geometry::{Set, id};

id! {
    /// A unit or a leader of either side.
    Piece
}
id! {
    /// One card of the deck.
    Card
}

/// A set of pieces.
pub type Pieces = Set<Piece>;
/// A set of cards.
pub type Cards = Set<Card>;

/// The move of an ordered piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// A unit takes its leader along.
    pub piece: Piece,
    /// Its own hex, to stay, or [`Hex::OFF`] to leave by an exit.
    pub to: Hex,
}

/// A close combat with a neighbour, or fire at what is further off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The unit that battles.
    pub unit: Piece,
    /// A unit, or a leader who is alone.
    pub target: Piece,
}

/// What a unit does when it is attacked in close combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It battles back if it can.
    Stand,
    /// It suffers only the hits of its own class, and falls back.
    Evade,
    /// Its side plays the card, and it rolls first.
    FirstStrike,
}

/// Flags that have been rolled against a unit.
#[derive(Clone, Copy, Debug)]
pub struct Flags {
    /// The unit that suffers them.
    pub unit: Piece,
    /// The unit that rolled them.
    pub roller: Piece,
    /// How many there are.
    pub rolled: u8,
    /// How many of them it may ignore.
    pub ignorable: u8,
    /// The hexes that it retreats for each that it takes.
    pub hexes: u8,
    /// Whether it has its own roll to come, if it stays.
    pub may_reply: bool,
}

/// Why a piece changes its hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// By an order.
    Ordered,
    /// For flags.
    Retreat,
    /// From an attack, as a unit or as a leader.
    Evade,
    /// Into the hex that it has emptied. A bonus combat may follow.
    Advance,
    /// Cavalry's one more hex. A bonus combat may follow.
    ExtraHex,
    /// Into the hex that its bonus combat has emptied.
    LastAdvance,
}
