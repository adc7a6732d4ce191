//! The player that picks among legal orders by chance: the floor that every other must clear.

use super::Policy;
use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Card, Flags, Move, Passage, Piece, Pieces, Response};
use crate::view::View;
use sandtable_core::Dice;

#[derive(Clone)]
pub(super) struct Random;

impl Policy for Random {
    fn card(&mut self, view: View, dice: &mut Dice) -> Card {
        view.hand().pick(dice).unwrap_or_default()
    }

    /// It tries each piece once, and keeps what is legal.
    fn orders(&mut self, view: View, dice: &mut Dice) -> Pieces {
        let mut untried = view.orderable();
        let mut ordered = Pieces::NONE;
        while let Some(piece) = untried.pick(dice) {
            untried.remove(piece);
            ordered |= Pieces::only(piece).when(view.can_order(ordered.with(piece)));
        }
        ordered
    }

    fn rally(&mut self, _: View, units: Pieces, dice: &mut Dice) -> Piece {
        units.pick(dice).unwrap_or_default()
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        let piece = view.unmoved().pick(dice)?;
        Some(Move { piece, to: view.reach(piece).pick(dice)? })
    }

    fn next_battle(&mut self, view: View, dice: &mut Dice) -> Option<Attack> {
        let unit = view.ready().filter(|unit| view.targets(unit).any()).pick(dice)?;
        Some(Attack { unit, target: view.targets(unit).pick(dice)? })
    }

    fn respond(&mut self, view: View, attack: Attack, dice: &mut Dice) -> Response {
        let drawn = dice.pick(&[Response::Stand, Response::Evade, Response::FirstStrike]);
        drawn.filter(|&response| view.can_respond(attack, response)).unwrap_or(Response::Stand)
    }

    fn ignore_flags(&mut self, _: View, flags: Flags, dice: &mut Dice) -> u8 {
        dice.below(u32::from(flags.ignorable) + 1) as u8
    }

    fn place(&mut self, _: View, _: Piece, hexes: Hexes, _: Passage, dice: &mut Dice) -> Hex {
        hexes.pick(dice).unwrap_or_default()
    }

    fn bonus_combat(&mut self, view: View, unit: Piece, dice: &mut Dice) -> Option<Piece> {
        view.neighbours(unit).pick(dice)
    }
}
