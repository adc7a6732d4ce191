//! What a side may know, and what the rules let it do.

mod checked;
mod deeds;
mod fire;
mod legal;
mod position;

pub(crate) use checked::Legal;
pub(crate) use fire::{Onset, halved_if};
pub use position::Unit;

use crate::board::{ATTACKER, Army, Board, Leader, Team, TeamInfo, Teams};
use crate::state::{Shelter, State, Troops};
use sandtable_core::Side;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

/// The game as one side sees it. Nothing is hidden, so [`View::flipped`] tells as much of the enemy.
///
/// A team, leader or hand that a method takes must be one of this side's, and a target or enemy one of the other's.
/// [`View::may_do`], [`View::may_order`] and [`View::may_react`] take an answer that names any.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) now: &'a State,
    pub(crate) side: Side,
    /// These follow from the rest, and are wanted for nearly every question.
    ours: &'a Troops,
    theirs: &'a Troops,
    army: &'a Army,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(board: &'a Board, now: &'a State, side: Side) -> View<'a> {
        View {
            board,
            now,
            side,
            ours: &now.sides[side],
            theirs: &now.sides[side.enemy()],
            army: &board.armies[side],
        }
    }

    #[inline]
    pub(crate) fn ours(self) -> &'a Troops {
        self.ours
    }

    #[inline]
    pub(crate) fn theirs(self) -> &'a Troops {
        self.theirs
    }

    #[inline]
    pub(crate) fn army(self) -> &'a Army {
        self.army
    }

    /// The same game as the enemy sees it.
    #[inline]
    pub fn flipped(self) -> View<'a> {
        let side = self.side.enemy();
        View { side, ours: self.theirs, theirs: self.ours, army: &self.board.armies[side], ..self }
    }

    #[inline]
    pub(crate) fn info(self, team: Team) -> &'a TeamInfo {
        &self.army().teams[team]
    }

    /// The teams of a team's section, itself too.
    #[inline]
    pub(crate) fn mates(self, team: Team) -> Teams {
        self.army().sections[team]
    }

    /// Whether a team is a vehicle.
    #[inline]
    pub fn is_vehicle(self, team: Team) -> bool {
        self.army().vehicles.has(team)
    }

    /// Whether our side has a team of this number. A policy can make up any.
    #[inline]
    fn has_team(self, team: Team) -> bool {
        usize::from(team.0) < self.army().teams.len()
    }

    /// The river, a bridge and a burning building give no cover.
    #[inline]
    pub(crate) fn shelter_at(self, point: Point) -> Shelter {
        let ground = &self.board.ground;
        let piece = ground.table.layers.at(point);
        if ground.bank_of(point).is_none() || piece.is_some_and(|piece| self.now.burning.has(piece)) {
            return Shelter::default();
        }
        let terrain = ground.terrain(piece);
        Shelter { cover: terrain.cover, is_indoors: terrain.is_building }
    }

    /// Those on the table that have not acted in this phase, and are not broken.
    #[inline]
    pub fn ready(self) -> Teams {
        self.ours().on_table() - self.ours().activated - self.ours().broken
    }

    /// Whether a leader is on the table, and can still be activated in this phase.
    #[inline]
    pub fn is_ready(self, leader: Leader) -> bool {
        (self.ours().leaders_on - self.ours().leaders_activated - self.ours().stunned).has(leader)
    }

    /// Whether we have so many whole Chain of Command dice.
    #[inline]
    pub fn has_dice(self, count: i32) -> bool {
        self.ours().credit >= count * self.board.command.points.0
    }

    /// The enemy teams that could be seen from a point.
    #[inline]
    pub fn seen_from(self, point: Point) -> Teams {
        let theirs = self.theirs();
        let leading = theirs.on_table() - theirs.digest.following;
        let near = match self.now.visibility {
            State::UNLIMITED_SIGHT => leading,
            reach => theirs.places.within(reach, point, leading),
        };
        let eye = self.board.ground.screens.eye(point);
        let mut seen = near;
        for team in near {
            if !eye.has_line_to(theirs.at(team)) {
                seen.remove(team);
            }
        }
        theirs.digest.with_followers(seen)
    }

    /// Whether one point of the table can be seen from another, in the light that there is.
    #[inline]
    pub fn can_see(self, from: Point, to: Point) -> bool {
        from.is_within(self.now.visibility, to) && self.board.ground.is_clear(from, to)
    }

    /// How far a point is from our table edge.
    #[inline]
    pub(crate) fn depth(self, point: Point) -> i32 {
        (point.y - self.board.home(self.side, point).y).abs()
    }

    /// The depth of our leading team.
    pub(crate) fn front(self) -> i32 {
        self.ours().on_table().best(|team| self.depth(self.ours().at(team))).map_or(0, |(_, depth)| depth)
    }

    /// The jump-off points that no enemy has shut.
    #[inline]
    pub fn open_points(self) -> Set<usize> {
        let ours = self.ours();
        let theirs = self.theirs();
        let reach = self.board.command.shut_within.0;
        let near = theirs.digest.by_points - theirs.broken;
        if near.is_empty() {
            return ours.kept;
        }
        ours.kept.filter(|point| theirs.few_within(reach, ours.points[point], near).is_empty())
    }

    /// The attacker's unbroken squads that have a team on the far bank.
    pub fn squads_across(self) -> u32 {
        let army = &self.board.armies[ATTACKER];
        let troops = &self.now.sides[ATTACKER];
        let across = (troops.digest.across & army.squads) - troops.broken;
        if across.is_empty() {
            return 0;
        }
        across.iter().map(|team| army.sections[team].lead()).collect::<Teams>().len()
    }
}
