//! What a side may know, and what the rules let it do. On a table, all that is there can be seen by both players.

mod fire;
mod legal;

pub use fire::Onset;

use super::board::{ATTACKER, Army, Board, DEFENDER, Leader, Team, TeamInfo, Teams};
use super::event::Setback;
use super::orders::{Actor, Deed, Order, Pips, Reaction};
use super::state::{State, Troops};
use sandtable_core::{Dice, DynClone, Side};
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

/// One side's player. His `dice` are his own, and not the game's.
pub trait Policy: DynClone {
    fn start_playout(&mut self) {}

    /// How far east to put the next jump-off point on his table edge.
    fn place_point(&mut self, view: View, dice: &mut Dice) -> i32;

    /// A hand has been rolled. He is then asked for deeds until he has none.
    fn start_hand(&mut self, _view: View, _hand: usize, _pips: Pips, _dice: &mut Dice) {}

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed>;

    /// An order from one who has been activated. A leader is asked until he has no more.
    fn order(&mut self, view: View, turn: Activation, dice: &mut Dice) -> Option<Order>;

    /// Asked while he has a Chain of Command die, or teams on overwatch that see the enemy team.
    fn react(&mut self, view: View, enemy: Team, dice: &mut Dice) -> Option<Reaction>;

    /// Whether to spend a Chain of Command die in place of a morale roll.
    fn skips_roll(&mut self, view: View, setback: Setback, dice: &mut Dice) -> bool;

    /// Why he decided as he last did.
    fn explain(&self, _view: View) -> Option<String> {
        None
    }
}

/// An activation that is under way.
#[derive(Clone, Copy, Debug)]
pub struct Activation {
    pub actor: Actor,
    pub orders: u8,
    /// He has just come on, so nobody moves at his word.
    pub has_arrived: bool,
    pub has_walked: bool,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub now: &'a State,
    pub side: Side,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn ours(self) -> &'a Troops {
        &self.now.sides[self.side]
    }

    #[inline(always)]
    pub fn theirs(self) -> &'a Troops {
        &self.now.sides[self.side.enemy()]
    }

    #[inline(always)]
    pub fn army(self) -> &'a Army {
        &self.board.armies[self.side]
    }

    #[inline(always)]
    pub fn flipped(self) -> View<'a> {
        View { side: self.side.enemy(), ..self }
    }

    #[inline(always)]
    pub fn info(self, team: Team) -> &'a TeamInfo {
        &self.army().teams[team]
    }

    #[inline(always)]
    pub fn is_vehicle(self, team: Team) -> bool {
        self.army().vehicles.has(team)
    }

    /// Those on the table that have not acted in this phase, and are not broken.
    #[inline(always)]
    pub fn ready(self) -> Teams {
        self.ours().on_table() - self.ours().activated - self.ours().broken
    }

    #[inline(always)]
    pub fn is_ready(self, leader: Leader) -> bool {
        (self.ours().leaders_on - self.ours().leaders_activated - self.ours().stunned).has(leader)
    }

    /// The whole Chain of Command dice in hand.
    #[inline(always)]
    pub fn has_dice(self, count: i32) -> bool {
        self.ours().credit >= count * self.board.command.points.0
    }

    /// The enemy teams that could be seen from a point.
    #[inline(always)]
    pub fn seen_from(self, point: Point) -> Teams {
        let theirs = self.theirs();
        let mut last = (Point::new(-1, -1), false);
        let near = match self.now.visibility {
            State::UNLIMITED_SIGHT => theirs.on_table(),
            reach => theirs.places.within(reach, point, Teams::ALL),
        };
        // A section's teams mostly stand together.
        near.filter(|team| {
            if last.0 != theirs.at(team) {
                last = (theirs.at(team), self.board.ground.is_clear(point, theirs.at(team)));
            }
            last.1
        })
    }

    #[inline(always)]
    pub fn can_see(self, from: Point, to: Point) -> bool {
        from.is_within(self.now.visibility, to) && self.board.ground.is_clear(from, to)
    }

    /// How far a point is from our table edge.
    #[inline(always)]
    pub fn depth(self, point: Point) -> i32 {
        (point.y - self.board.home(self.side, point).y).abs()
    }

    /// The depth of our leading team.
    pub fn front(self) -> i32 {
        self.ours().on_table().best(|team| self.depth(self.ours().at(team))).map_or(0, |(_, depth)| depth)
    }

    /// The jump-off points that no enemy has shut.
    #[inline(always)]
    pub fn open_points(self) -> Set<usize> {
        let ours = self.ours();
        let theirs = self.theirs();
        let near = |point: usize| {
            theirs.places.within(
                self.board.command.shut_within.0,
                ours.points[point],
                Teams::ALL - theirs.broken,
            )
        };
        ours.kept.filter(|point| near(point).is_empty())
    }

    /// The attacker's unbroken squads that have a team on the far bank.
    pub fn squads_across(self) -> u32 {
        let army = &self.board.armies[ATTACKER];
        let troops = &self.now.sides[ATTACKER];
        let steady = (troops.on_table() & army.squads) - troops.broken;
        let across = steady.filter(|team| self.board.ground.bank_of(troops.at(team)) == Some(DEFENDER));
        across.iter().map(|team| army.teams[team].mates.lead()).collect::<Teams>().len()
    }
}
