//! What a side may know, and its one way of acting.

use super::board::{Board, UnitId};
use super::orders::{Order, Refusal};
use super::rules::Play;
use super::staff::{Staff, Task};
use super::state::{Open, Unit};
use sandtable_core::{Dice, Side};
use sandtable_geometry::hex::{Cell, Presence};

/// The table as one side sees it: never the enemy's orders, plots or ammunition, nor the dice.
///
/// Each chapter of the rules adds the questions that decide what is legal, so a policy asks
/// exactly what the rules will ask.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub open: &'a Open,
    pub staff: &'a Staff,
    pub side: Side,
}

impl<'a> View<'a> {
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &'a Unit {
        self.open.unit(unit)
    }

    /// What a unit of this side is to do.
    #[inline(always)]
    pub fn task_of(&self, unit: UnitId) -> &'a Task {
        self.staff.task(self.board.counter(unit).force)
    }

    /// The hexes that this side's units are in.
    #[inline]
    pub fn friends(&self) -> &'a Presence {
        &self.open.occupied[self.side]
    }

    #[inline]
    pub fn enemies(&self) -> &'a Presence {
        &self.open.occupied[self.side.enemy()]
    }

    /// Whether the enemy is within `hexes` of a hex, in sight or not. `hexes` is at most 3.
    #[inline(always)]
    pub fn is_near_enemy(&self, cell: Cell, hexes: u8) -> bool {
        self.enemies().nearby(cell).within(hexes)
    }

    /// The turns still to play, this one included.
    #[inline]
    pub fn turns_left(&self) -> u32 {
        u32::from(self.board.schedule.last_turn() + 1 - self.open.turn.max(1))
    }

    /// Whether this side holds an objective.
    #[inline]
    pub fn holds(&self, objective: u8) -> bool {
        (self.open.held >> objective & 1 != 0) == (self.side == Side::First)
    }
}

/// A policy's seat at the table. It shows a [`View`] and takes orders one at a time, so that a
/// policy sees what each did before it gives the next.
pub struct Hq<'a, 'game> {
    play: &'a mut Play<'game>,
    side: Side,
}

impl<'a, 'game> Hq<'a, 'game> {
    pub(super) fn new(play: &'a mut Play<'game>, side: Side) -> Self {
        Hq { play, side }
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        self.play.view(self.side)
    }

    /// Carries out an order, or refuses and counts it.
    #[inline(always)]
    pub fn order(&mut self, order: Order) {
        self.play.obey(self.side, order);
    }

    /// Says why the next order is given. In a batch, `reason` is not called.
    #[inline(always)]
    pub fn because(&mut self, reason: impl Fn(View) -> String) {
        self.play.explain(self.side, reason);
    }

    /// Counts an order that could not even be given.
    pub(super) fn refuse(&mut self, reason: Refusal) {
        self.play.refuse(self.side, reason);
    }
}

/// One side's player. Its own `dice` are keyed afresh each turn, and are not the game's.
pub trait Policy {
    /// Starts a playout, and plots the preparation if the side has one. No unit is set up yet.
    fn plot(&mut self, hq: &mut Hq, dice: &mut Dice);

    /// Places units and minefields, and writes the op sheets that are in effect from the start.
    fn set_up(&mut self, hq: &mut Hq, dice: &mut Dice);

    fn infiltrate(&mut self, hq: &mut Hq, dice: &mut Dice);

    /// Draws op sheets and rolls for them, and for reserves.
    fn command(&mut self, hq: &mut Hq, dice: &mut Dice);

    /// Having won the roll, whether to go first in the phase that `view` shows.
    fn goes_first(&mut self, view: View, dice: &mut Dice) -> bool;

    fn call_artillery(&mut self, hq: &mut Hq, dice: &mut Dice);

    /// Moves and fires.
    fn act(&mut self, hq: &mut Hq, dice: &mut Dice);
}
