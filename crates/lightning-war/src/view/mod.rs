//! What a side may know, and what the rules let it do.

mod calls;
mod sightings;
mod status;
mod watch;

pub use sightings::Sighting;
pub use status::{BatteryStatus, PendingCall, UnitStatus};
pub(crate) use watch::Watch;

use super::board::{Army, Battery, BatteryInfo, Board, Unit};
use super::state::{Camp, State};
use sandtable_core::Side;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

/// A game as one side knows it: all of its own troops and guns, but not where a call will fall. Of the enemy it has
/// its reports, and what its own units can see.
///
/// [`View::accepts`], [`View::may_order`] and [`View::may_plot`] take any value. The other methods are for the side's
/// own batteries and units, and for points on the board.
#[derive(Clone, Copy)]
pub struct View<'a> {
    board: &'a Board,
    now: &'a State,
    side: Side,
    ours: &'a Camp,
    army: &'a Army,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(board: &'a Board, now: &'a State, side: Side) -> View<'a> {
        View { board, now, side, ours: &now.camps[side], army: &board.armies[side] }
    }

    /// For its ground and charts. The enemy's army is not a policy's to read.
    #[inline]
    pub(crate) fn board(self) -> &'a Board {
        self.board
    }

    #[inline]
    pub(crate) fn ours(self) -> &'a Camp {
        self.ours
    }

    #[inline]
    pub(crate) fn army(self) -> &'a Army {
        self.army
    }

    #[inline]
    pub(crate) fn info(self, battery: Battery) -> &'a BatteryInfo {
        &self.army().guns.batteries[battery]
    }

    /// Whose view it is.
    pub fn side(self) -> Side {
        self.side
    }

    /// The turn, from 1. It is 0 during the set-up.
    pub fn turn(self) -> u8 {
        self.now.turn
    }

    /// Whether the first side holds an objective.
    pub fn is_taken(self, objective: usize) -> bool {
        self.holder(objective) == Some(Side::First)
    }

    /// The side that holds an objective, if either does.
    pub fn holder(self, objective: usize) -> Option<Side> {
        self.now.score.holder(objective)
    }

    /// The objectives that the side does not hold.
    #[inline]
    pub(crate) fn untaken(self) -> Set<usize> {
        let all = (1 << self.board.objectives.len()) - 1;
        Set::from_bits(all & !self.now.score.held[self.side])
    }

    /// Whether an objective has changed hands, which starts and stops the lines of a plan.
    pub fn has_fallen(self, objective: usize) -> bool {
        self.now.taken[objective].is_some()
    }

    /// The first side's VP less the second's, if the game ended now.
    pub fn vp(self) -> i32 {
        self.board.scoring.total(&self.now.score)
    }

    /// A step of one metre toward the enemy's side of the board.
    pub fn front(self) -> Point {
        self.army().facing.step(1)
    }

    /// Whether one of the side's units can see a point.
    #[inline]
    pub fn sees(self, unit: Unit, point: Point) -> bool {
        self.now.can_see(self.board, self.ours().at(unit), point)
    }
}
