//! What a side may know, and its one way of acting.

mod reports;

pub use reports::{Force, Place, Sheet, Unit};

use crate::board::{Board, UnitId};
use crate::orders::Order;
use crate::rules::{Referee, Stride};
use crate::staff::{Staff, Task};
use crate::state::{Open, UnitState};
use sandtable_core::{Dice, DynClone, Side, no_fallback};
use sandtable_geometry::hex::{Cell, Presence};

/// The table as one side sees it: never the enemy's orders, plots or ammunition, nor the dice.
///
/// [`View::check`] asks of an order exactly what the rules will ask. Ids and numbers must be those that a view of
/// the same scenario gave.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) open: &'a Open,
    pub(crate) staff: &'a Staff,
    pub(crate) side: Side,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn unit(&self, unit: UnitId) -> &'a UnitState {
        self.open.unit(unit)
    }

    /// What a unit of this side is to do.
    #[inline]
    pub(crate) fn task_of(&self, unit: UnitId) -> &'a Task {
        self.staff.task(self.board.counter(unit).force)
    }

    /// The hexes that this side's units are in.
    #[inline]
    pub(crate) fn friends(&self) -> &'a Presence {
        &self.open.occupied[self.side]
    }

    #[inline]
    pub(crate) fn enemies(&self) -> &'a Presence {
        &self.open.occupied[self.side.enemy()]
    }

    /// Whether the enemy is within `hexes` of a hex, in sight or not. `hexes` is at most 3.
    #[inline]
    pub(crate) fn is_near_enemy(&self, cell: Cell, hexes: u8) -> bool {
        self.enemies().nearby(cell).within(hexes)
    }

    /// The turns still to play, this one included.
    #[inline]
    pub fn turns_left(&self) -> u32 {
        u32::from(self.board.schedule.last_turn() + 1 - self.open.turn.max(1))
    }

    /// Whether this side holds an objective.
    #[inline]
    pub(crate) fn holds(&self, objective: u8) -> bool {
        self.open.score.held[self.side] >> objective & 1 != 0
    }
}

/// A side's headquarters. It shows a [`View`] and takes orders one at a time, so that a policy sees what
/// each did before it gives the next.
pub struct Hq<'r, 'a> {
    referee: Referee<'r, 'a>,
    side: Side,
}

impl<'r, 'a> Hq<'r, 'a> {
    pub(crate) fn new(referee: Referee<'r, 'a>, side: Side) -> Self {
        Hq { referee, side }
    }

    /// The game as it stands now.
    #[inline]
    pub fn view(&self) -> View<'_> {
        self.referee.view(self.side)
    }

    /// Carries out an order at once, or refuses and counts it.
    #[inline(always)]
    pub fn order(&mut self, order: Order) {
        self.referee.obey(self.side, order);
    }

    /// Makes a move that a [`Mover`](crate::rules::Mover) has checked since the last order, and gives the last hex entered.
    #[inline]
    pub(crate) fn follow(&mut self, unit: UnitId, path: &[Stride]) -> Cell {
        self.referee.cx.count_decision();
        self.referee.follow(self.side, unit, path)
    }

    /// Says why the next order is given, for a replay. In a batch, `reason` is not called.
    #[inline]
    pub fn because(&mut self, reason: impl Fn(View) -> String) {
        let Referee { board, state, cx } = &mut self.referee;
        cx.explain(self.side, |_| Some(reason(state.view(board, self.side))));
    }
}

/// One side's player. Each decision that it does not implement is left to its [`Policy::fallback`].
///
/// Its `dice` are keyed afresh each turn, and are not the game's. Any other source of chance would spoil the seeds.
pub trait Policy: DynClone {
    /// The policy that makes the decisions which this one leaves, such as `PolicyStart::best`.
    fn fallback(&mut self) -> &mut dyn Policy {
        no_fallback()
    }

    /// Plots the preparation, if the side has one. This is the first call of a playout, and no unit is set up yet.
    fn plot(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.fallback().plot(hq, dice);
    }

    /// Places units and minefields, and writes the op sheets that are in effect from the start.
    ///
    /// A game from a position has this call too, and [`Policy::plot`], for what the position leaves out. The view then
    /// shows turn 0 with the position's counters, and no plotted shoot is fired.
    fn set_up(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.fallback().set_up(hq, dice);
    }

    /// Moves a few platoons before play, if the scenario lets this side do so.
    fn infiltrate(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.fallback().infiltrate(hq, dice);
    }

    /// Draws op sheets and rolls for them, and for reserves.
    fn command(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.fallback().command(hq, dice);
    }

    /// Having won the roll, whether to go first in the phase that `view` shows.
    fn goes_first(&mut self, view: View, dice: &mut Dice) -> bool {
        self.fallback().goes_first(view, dice)
    }

    /// Places the missions of the off-map batteries and the long guns, which fall when it returns.
    fn call_artillery(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.fallback().call_artillery(hq, dice);
    }

    /// Moves and fires.
    fn act(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.fallback().act(hq, dice);
    }
}

dyn_clone::clone_trait_object!(Policy);
