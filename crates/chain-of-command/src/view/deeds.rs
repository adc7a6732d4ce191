//! Which deeds the rules allow.

use super::View;
use crate::board::{ATTACKER, Team, Teams};
use crate::orders::{Actor, Arrival, Deed, Pips};
use crate::spec::{UnitLimit, VehicleLimit};
use crate::state::Step;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

impl View<'_> {
    /// The total of dice that activates.
    #[inline]
    pub fn price(self, actor: Actor) -> u8 {
        match actor {
            Actor::Team(_) => 1,
            Actor::Section(_) => 2,
            Actor::Leader(leader) if self.army().seniors.has(leader) => 4,
            Actor::Leader(_) => 3,
        }
    }

    /// The teams that come on with an actor. A senior leader comes alone.
    #[inline]
    pub fn arriving(self, actor: Actor) -> Teams {
        match actor {
            Actor::Team(team) | Actor::Section(team) => self.mates(team),
            Actor::Leader(leader) => self.army().leaders[leader].section,
        }
    }

    /// Whether a 1 activates a team. A vehicle answers only to its commander.
    #[inline]
    pub fn acts_on_one(self, team: Team) -> bool {
        self.army().on_one.has(team)
    }

    /// Whether a 2 activates a team with its section.
    #[inline]
    pub fn acts_on_two(self, team: Team) -> bool {
        self.army().on_two.has(team)
    }

    /// Whether an actor exists, and is one that a hand commands.
    #[inline]
    fn is_in_hand(self, actor: Actor, hand: usize) -> bool {
        let teams = self.army().hands[hand].teams;
        match actor {
            Actor::Team(team) => self.has_team(team) && teams.has(team) && self.acts_on_one(team),
            Actor::Section(team) => self.has_team(team) && teams.has(team) && self.acts_on_two(team),
            Actor::Leader(leader) => {
                self.army().leaders.get(usize::from(leader.0)).is_some_and(|info| info.hand == hand)
            }
        }
    }

    /// Whether other hands will roll in this phase, after this one.
    #[inline]
    pub(crate) fn has_hands_after(self, hand: usize) -> bool {
        matches!(self.now.next, Step::Phase { hands } if hands.last() > Some(hand))
    }

    /// Those of the `open` points by which a squad or gun team may still come in this phase.
    #[inline]
    pub fn free_points(self, open: Set<usize>) -> Set<usize> {
        (open - self.ours().used.when(self.army().one_unit_per == UnitLimit::Point))
            .when(self.may_enter(open))
    }

    /// With no point open, the table edge counts as one.
    #[inline]
    pub(crate) fn may_enter(self, open: Set<usize>) -> bool {
        let limit = self.army().one_unit_per;
        let is_full = self.ours().unit_entered
            && (limit == UnitLimit::Side || limit == UnitLimit::Point && open.is_empty());
        !is_full && !self.now.sleeps(self.side)
    }

    #[inline]
    pub(crate) fn may_drive_on(self) -> bool {
        let is_full = self.ours().vehicle_entered && self.army().one_vehicle_per != VehicleLimit::Unlimited;
        !is_full && !self.now.sleeps(self.side)
    }

    /// How far from a jump-off point our units may come on.
    #[inline]
    pub fn deploys_within(self) -> i32 {
        self.board.command.deploy_within.of(self.army().quality).0
    }

    /// Whether a place is within `reach` of another, on its bank, and clear of the enemy.
    #[inline]
    pub(crate) fn is_beside(self, origin: Point, reach: i32, at: Point) -> bool {
        let ground = &self.board.ground;
        ground.table.holds(at)
            && at.is_within(reach, origin)
            && ground.bank_of(at) == ground.bank_of(origin)
            && self.at_grips(at).is_empty()
    }

    /// Whether no other section of ours is in the way of a team's at a point.
    #[inline]
    pub fn has_room(self, team: Team, at: Point) -> bool {
        let others = Teams::ALL - self.mates(team) - self.ours().digest.following;
        !self.ours().places.any_within(self.board.command.room.0, at, others)
    }

    pub(crate) fn takes_boat(self, teams: Teams) -> bool {
        self.side == ATTACKER && teams.any() && teams.is_within(self.army().squads - self.army().guns)
    }

    fn may_deploy(self, actor: Actor, Arrival { point, at, with_boat }: Arrival) -> bool {
        let ours = self.ours();
        let teams = self.arriving(actor);
        let open = self.open_points();
        let is_waiting = match actor {
            Actor::Leader(leader) if teams.is_empty() => {
                ours.seniors_off.has(leader) && !self.now.sleeps(self.side)
            }
            Actor::Team(_) if teams.has_several() => false,
            _ => teams.is_within(ours.reserve),
        };
        let is_on_edge = || self.is_beside(self.board.home(self.side, at), 0, at);
        let has_a_way = match point {
            _ if (teams & self.army().vehicles).any() => {
                point.is_none() && self.may_drive_on() && is_on_edge()
            }
            Some(point) => {
                let free = if teams.is_empty() { open } else { self.free_points(open) };
                point < ours.points.len()
                    && free.has(point)
                    && self.is_beside(ours.points[point], self.deploys_within(), at)
            }
            None => open.is_empty() && (teams.is_empty() || self.may_enter(open)) && is_on_edge(),
        };
        is_waiting
            && has_a_way
            && teams.first().is_none_or(|team| self.has_room(team, at))
            && (!with_boat || point.is_some() && self.takes_boat(teams) && self.now.boats_in_reserve > 0)
    }

    /// Whether a deed is legal for a hand that has these dice left.
    #[inline]
    pub fn may_do(self, deed: Deed, hand: usize, pips: Pips) -> bool {
        match deed {
            Deed::Activate(actor @ (Actor::Team(team) | Actor::Section(team))) => {
                self.can_pay(actor, hand, pips) && self.ready().has(team)
            }
            Deed::Activate(actor @ Actor::Leader(leader)) => {
                self.can_pay(actor, hand, pips) && self.is_ready(leader)
            }
            Deed::Deploy(actor, arrival) => {
                self.can_pay(actor, hand, pips) && self.may_deploy(actor, arrival)
            }
            Deed::Recycle(team) => {
                let ours = self.ours();
                self.has_team(team) && ((self.army().recycled & ours.on_table()) - ours.afloat).has(team)
            }
            Deed::LeaveBoat { point, at } => {
                self.side == ATTACKER
                    && self.now.boats_in_reserve > 0
                    && self.is_by_open_point(point, self.board.boats.dump_within.0, at)
            }
            Deed::MovePoint { point, to } => self.may_move_point(point, to),
            Deed::EndTurn => self.has_dice(1) && self.now.turn_ends.is_none() && !self.now.sleeps(self.side),
        }
    }

    #[inline(always)]
    fn can_pay(self, actor: Actor, hand: usize, pips: Pips) -> bool {
        let price = self.price(actor);
        self.is_in_hand(actor, hand) && (pips.less_one(price).is_some() || pips.less(price).is_some())
    }

    pub(super) fn is_by_open_point(self, point: usize, reach: i32, at: Point) -> bool {
        let points = &self.ours().points;
        point < points.len() && self.open_points().has(point) && self.is_beside(points[point], reach, at)
    }

    fn may_move_point(self, point: usize, to: Point) -> bool {
        self.has_dice(1)
            && !self.now.sleeps(self.side)
            && self.is_by_open_point(point, self.board.command.point_moves.0, to)
            && self.depth(to) <= self.front()
            && self.seen_from(to).is_empty()
    }
}
