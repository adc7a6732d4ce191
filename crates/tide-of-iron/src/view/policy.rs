//! The decisions that the rules ask of a side.

use super::View;
use crate::orders::{Attack, Order, Placement};
use crate::units::{UnitId, Units};
use sandtable_core::{Dice, DynClone, no_fallback};
use sandtable_geometry::hex::Cell;

/// One side's player. `dice` are its own, and not the game's.
///
/// Each decision that it does not make goes to its [`fallback`](Policy::fallback). An illegal answer is refused and
/// counted, and the game goes on.
pub trait Policy: DynClone {
    /// The policy that decides what this one does not, such as the built-in `best`.
    fn fallback(&mut self) -> &mut dyn Policy {
        no_fallback()
    }

    /// Forgets the last game. A policy from another crate is made afresh for each, and has no need to.
    fn start_playout(&mut self) {}

    /// Where a unit starts or enters, or the hex that it or its glider aims for. `None` leaves it for a later round.
    fn place(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        self.fallback().place(view, unit, dice)
    }

    /// Before each round: the units that go into op fire, for nothing.
    fn watch(&mut self, view: View, dice: &mut Dice) -> Units {
        self.fallback().watch(view, dice)
    }

    /// One action. An illegal order wastes its unit, or with no fresh unit ends the side's round.
    fn act(&mut self, view: View, dice: &mut Dice) -> Order {
        self.fallback().act(view, dice)
    }

    /// An attack by some of `watchers`, which see the hex that `mover` has entered.
    fn op_fire(&mut self, view: View, mover: UnitId, watchers: Units, dice: &mut Dice) -> Option<Attack> {
        self.fallback().op_fire(view, mover, watchers, dice)
    }

    /// Which of some hexes a unit that must leave its own goes to.
    fn refuge(&mut self, view: View, unit: UnitId, choices: &[Cell], dice: &mut Dice) -> Cell {
        self.fallback().refuge(view, unit, choices, dice)
    }

    /// The unspent command to put on the initiative card.
    fn bid(&mut self, view: View, dice: &mut Dice) -> u16 {
        self.fallback().bid(view, dice)
    }

    /// Which of some decks to draw from. Each is a place among the scenario's `decks`.
    fn deck(&mut self, view: View, choices: &[usize], dice: &mut Dice) -> usize {
        self.fallback().deck(view, choices, dice)
    }

    /// Why it gave its last order or op fire, for a replay.
    fn explain(&self, _view: View) -> Option<String> {
        None
    }
}

dyn_clone::clone_trait_object!(Policy);
