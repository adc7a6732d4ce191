//! What a side is asked, and the built-in players.

mod answers;
mod cards;
mod general;
mod glance;
mod judge;
mod lures;
mod moves;
mod odds;
mod player;
mod random;
mod searching;
mod survey;
mod weights;

#[cfg(test)]
pub(crate) use odds::Odds;
pub(crate) use player::Player;
pub(crate) use weights::PolicyFile;

use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Card, Flags, Move, Passage, Piece, Pieces, Response};
use crate::view::View;
use sandtable_core::{Dice, DynClone, no_fallback};

/// One side's general. Each decision that it does not override goes to its [`fallback`](Policy::fallback).
///
/// Its `dice` are its own, and not the game's. An illegal answer is refused and counted, and the rules then do the
/// least that they allow.
pub trait Policy: DynClone {
    /// The policy that makes the decisions that this one leaves, which is usually `best`.
    fn fallback(&mut self) -> &mut dyn Policy {
        no_fallback()
    }

    /// A game starts. Only a built-in policy plays more than one game, so no other needs this.
    fn start_game(&mut self, _dice: &mut Dice) {}

    /// Plays one of [`View::hand`].
    fn card(&mut self, view: View, dice: &mut Dice) -> Card {
        self.fallback().card(view, dice)
    }

    /// Names some of [`View::orderable`] that [`View::can_order`] allows. A card that leaves no choice does not ask.
    fn orders(&mut self, view: View, dice: &mut Dice) -> Pieces {
        self.fallback().orders(view, dice)
    }

    /// Picks one of some `units` to have a block back.
    fn rally(&mut self, view: View, units: Pieces, dice: &mut Dice) -> Piece {
        self.fallback().rally(view, units, dice)
    }

    /// Moves one of [`View::unmoved`] to a hex of its [`View::reach`]. It is asked until it answers `None`.
    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        self.fallback().next_move(view, dice)
    }

    /// Has one of [`View::ready`] battle one of its [`View::targets`]. It is asked until it answers `None`, which is
    /// illegal while a unit is [`View::owing_an_attack`].
    fn next_battle(&mut self, view: View, dice: &mut Dice) -> Option<Attack> {
        self.fallback().next_battle(view, dice)
    }

    /// Answers an enemy's close combat in a way that [`View::can_respond`] allows.
    fn respond(&mut self, view: View, attack: Attack, dice: &mut Dice) -> Response {
        self.fallback().respond(view, attack, dice)
    }

    /// Says how many of some flags its unit ignores.
    fn ignore_flags(&mut self, view: View, flags: Flags, dice: &mut Dice) -> u8 {
        self.fallback().ignore_flags(view, flags, dice)
    }

    /// Picks one of several `hexes` for a piece to end in. Where it may stay, its own is among them.
    fn place(&mut self, view: View, piece: Piece, hexes: Hexes, passage: Passage, dice: &mut Dice) -> Hex {
        self.fallback().place(view, piece, hexes, passage, dice)
    }

    /// May have a unit that has advanced attack one of its [`View::neighbours`].
    fn bonus_combat(&mut self, view: View, unit: Piece, dice: &mut Dice) -> Option<Piece> {
        self.fallback().bonus_combat(view, unit, dice)
    }

    /// Why it has just chosen its card. Only a replay asks.
    fn explain(&self) -> Option<String> {
        None
    }
}

dyn_clone::clone_trait_object!(Policy);
