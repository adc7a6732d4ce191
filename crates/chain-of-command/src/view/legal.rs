//! Which deeds, orders and reactions the rules allow.

use super::View;
use crate::board::{ATTACKER, Class, Leader, Team, Teams};
use crate::event::Manner;
use crate::orders::{
    Action, Activation, Actor, Arrival, Deed, March, Order, Pace, Pips, Provocation, Reaction,
};
use crate::spec::{Role, UnitLimit, VehicleLimit};
use crate::state::Damage;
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
            Actor::Team(team) | Actor::Section(team) => self.info(team).mates,
            Actor::Leader(leader) => self.army().leaders[leader].section,
        }
    }

    /// Whether a 1 activates a team. A vehicle answers only to its commander.
    #[inline]
    pub fn acts_on_one(self, team: Team) -> bool {
        let info = self.info(team);
        !self.is_vehicle(team)
            && (info.role != Role::Squad || info.mates.has_several() || self.board.rulings.squads_act_on_one)
    }

    /// Whether a 2 activates a team with its section.
    #[inline]
    pub fn acts_on_two(self, team: Team) -> bool {
        self.info(team).role == Role::Squad || self.info(team).mates.has_several()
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
        self.ours()
            .places
            .within(self.board.command.room.0, at, Teams::ALL - self.info(team).mates)
            .is_empty()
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
        let ours = self.ours();
        let board = self.board;
        let can_pay = |actor| self.is_in_hand(actor, hand) && pips.less(self.price(actor)).is_some();
        let is_near = |point: usize, reach, at| {
            point < ours.points.len()
                && self.open_points().has(point)
                && self.is_beside(ours.points[point], reach, at)
        };
        match deed {
            Deed::Activate(actor @ (Actor::Team(team) | Actor::Section(team))) => {
                can_pay(actor) && self.ready().has(team)
            }
            Deed::Activate(actor @ Actor::Leader(leader)) => can_pay(actor) && self.is_ready(leader),
            Deed::Deploy(actor, arrival) => can_pay(actor) && self.may_deploy(actor, arrival),
            Deed::Recycle(team) => {
                self.has_team(team) && ((self.army().recycled & ours.on_table()) - ours.afloat).has(team)
            }
            Deed::LeaveBoat { point, at } => {
                self.side == ATTACKER
                    && self.now.boats_in_reserve > 0
                    && is_near(point, board.boats.dump_within.0, at)
            }
            Deed::MovePoint { point, to } => {
                let is_safe = || self.depth(to) <= self.front() && self.seen_from(to).is_empty();
                self.has_dice(1)
                    && !self.now.sleeps(self.side)
                    && is_near(point, board.command.point_moves.0, to)
                    && is_safe()
            }
            Deed::EndTurn => self.has_dice(1) && self.now.turn_ends.is_none() && !self.now.sleeps(self.side),
        }
    }

    /// The teams that are within a leader's reach and take his orders.
    #[inline(always)]
    pub fn in_command(self, leader: Leader) -> Teams {
        let ours = self.ours();
        let info = &self.army().leaders[leader];
        ours.places.within(info.range, ours.leader_at(leader), info.commands)
    }

    /// Whether a team has shock that a leader could rally: he must be with it, unless no enemy sees it.
    #[inline]
    pub fn can_rally(self, leader: Leader, team: Team) -> bool {
        let state = &self.ours().teams[team];
        state.shock > 0
            && (state.sees.is_empty()
                || self.ours().leaders[leader].with.is_some_and(|with| state.group.has(with)))
    }

    /// Whether teams could move at all, on land.
    #[inline]
    pub fn can_move(self, teams: Teams) -> bool {
        let ours = self.ours();
        (teams & (ours.pinned | ours.afloat)).is_empty()
            && self.now.phase > self.now.grounded_until
            && !ours.teams[teams.lead()].damage.intersects(Damage::HALTED | Damage::IMMOBILE)
    }

    /// A boat needs all that are left of its section.
    #[inline]
    pub(crate) fn is_whole(self, teams: Teams) -> bool {
        teams == self.info(teams.lead()).mates & self.ours().on_table()
    }

    #[inline(always)]
    fn may_march(self, teams: Teams, march: March) -> bool {
        let ours = self.ours();
        let ground = &self.board.ground;
        let has_boat = (teams & ours.carrying).any() && !march.without_boat;
        let can_go_so = match march.pace {
            _ if (teams & self.army().guns).any() => march.pace == Pace::Tactical,
            Pace::Tactical => self.info(teams.lead()).class == Class::Foot,
            Pace::Firing | Pace::Double => !has_boat,
            Pace::Normal => true,
        };
        let may_fire =
            march.pace == Pace::Firing || march.pace == Pace::Normal && self.is_vehicle(teams.lead());
        self.can_move(teams)
            && can_go_so
            && (!has_boat || self.is_whole(teams))
            && march.target.is_none_or(|target| may_fire && self.flipped().has_team(target))
            && ground.table.holds(march.to)
            && self.is_bridge(march.bridge)
    }

    fn is_bridge(self, bridge: Option<usize>) -> bool {
        bridge.is_none_or(|bridge| {
            self.board.ground.river.as_ref().is_some_and(|river| bridge < river.bridges.len())
        })
    }

    /// Whether teams with a boat stand by the water on their own bank.
    #[inline]
    pub fn can_launch(self, teams: Teams) -> bool {
        let ours = self.ours();
        let contact = self.board.command.contact.0;
        let is_by_water = |bank: i32| (0..=contact).contains(&(bank - ours.at(teams.lead()).y));
        teams.is_within(ours.carrying)
            && self.is_whole(teams)
            && self.can_move(teams)
            && self.board.ground.river.as_ref().is_some_and(|river| is_by_water(river.banks[ATTACKER]))
    }

    /// Whether teams are in a boat, and could row it.
    #[inline]
    pub fn can_row(self, teams: Teams) -> bool {
        teams.is_within(self.ours().afloat - self.ours().pinned)
            && self.is_whole(teams)
            && self.now.phase > self.now.grounded_until
    }

    /// Whether a team could throw a grenade at men, or its section's charge at a vehicle.
    pub fn can_throw(self, team: Team, target: Team) -> bool {
        let ours = self.ours();
        let first = &ours.teams[self.info(team).mates.lead()];
        let has_one = if self.flipped().is_vehicle(target) { first.has_charge } else { first.grenades > 0 };
        has_one
            && self.flipped().has_team(target)
            && ours.teams[team].sees.has(target)
            && self.bearing(Teams::only(team) - ours.pinned, target).any()
            && ours.at(team).is_within(self.board.fire.grenade_range.0, self.theirs().at(target))
    }

    /// The searchlight that a sentry stands by.
    #[inline]
    pub fn light_of(self, team: Team) -> Option<usize> {
        let is_sentry = self.side != ATTACKER && self.army().sentries.has(team);
        self.board.lights.at.iter().position(|light| {
            is_sentry && light.is_within(self.board.command.together.0, self.ours().at(team))
        })
    }

    /// Whether an order is legal in an activation.
    #[inline(always)]
    pub fn may_order(self, activation: Activation, Order { teams, action }: Order) -> bool {
        let ours = self.ours();
        let team = teams.lead();
        let leader = if let Actor::Leader(leader) = activation.actor { Some(leader) } else { None };
        if let Action::Walk { to, bridge } = action {
            let is_free = |leader| {
                self.army().seniors.has(leader)
                    && !ours.leaders[leader].with.is_some_and(|with| ours.afloat.has(with))
            };
            let may_move =
                !activation.has_arrived && !activation.has_walked && self.now.phase > self.now.grounded_until;
            return leader.is_some_and(is_free)
                && may_move
                && self.board.ground.table.holds(to)
                && self.is_bridge(bridge);
        }
        let answering = match activation.actor {
            Actor::Team(team) => Teams::only(team),
            Actor::Section(team) => ours.teams[team].group,
            Actor::Leader(leader) => self.in_command(leader),
        };
        if teams.is_empty()
            || activation.orders == 0
            || !teams.is_within(answering & ours.on_table())
            || !teams.is_within(ours.teams[team].group)
        {
            return false;
        }
        let is_one = !teams.has_several();
        let is_ready = teams.is_within(self.ready());
        let can_aim = || {
            leader.is_some()
                && is_ready
                && is_one
                && !(ours.pinned | ours.afloat).has(team)
                && !self.now.sleeps(self.side)
        };
        match action {
            Action::Move(march) => is_ready && !activation.has_arrived && self.may_march(teams, march),
            Action::Fire(target) => is_ready && self.can_fire(teams, target, Manner::Standing),
            Action::Launch => is_ready && !activation.has_arrived && self.can_launch(teams),
            Action::Row(east) => {
                is_ready && self.can_row(teams) && self.board.ground.table.holds(Point::new(east, 0))
            }
            Action::Look => is_ready,
            Action::Searchlight(light) => is_ready && is_one && self.light_of(team) == Some(light),
            Action::Overwatch(toward) => {
                can_aim() && self.board.ground.table.holds(toward) && toward != ours.at(team)
            }
            Action::CoveringFire(aim) => {
                can_aim()
                    && !self.army().mortars.has(team)
                    && self.board.ground.table.holds(aim)
                    && self.can_see(ours.at(team), aim)
            }
            Action::Grenade(target) => leader.is_some() && is_one && self.can_throw(team, target),
            Action::Rally => is_one && leader.is_some_and(|leader| self.can_rally(leader, team)),
            Action::Transfer(to) => {
                let is_short = to != team
                    && self.has_team(to)
                    && ours.teams[team].group.has(to)
                    && ours.teams[to].men < self.info(to).men;
                leader.is_some() && is_one && is_short && ours.teams[team].men > 1
            }
            Action::Walk { .. } => false,
        }
    }

    /// Whether a reaction is a legal answer.
    pub fn may_react(self, Provocation { enemy, may_buy }: Provocation, reaction: Reaction) -> bool {
        let ours = self.ours();
        let is_group = |teams: Teams| {
            teams.any()
                && teams.is_within(ours.on_table() - ours.pinned)
                && teams.is_within(ours.teams[teams.lead()].group)
        };
        match reaction {
            Reaction::Overwatch(teams) => {
                is_group(teams)
                    && teams.is_within(self.watchers(enemy))
                    && self.can_fire(teams, enemy, Manner::Overwatch)
            }
            Reaction::Interrupt(Order { teams, action }) if may_buy && is_group(teams) => match action {
                Action::Move(march) => self.may_march(teams, march),
                Action::Fire(target) => self.can_fire(teams, target, Manner::Standing),
                _ => false,
            },
            Reaction::Interrupt(_) => false,
            Reaction::Ambush { team, point, at } => {
                let army = self.army();
                may_buy
                    && self.has_team(team)
                    && (ours.reserve - army.vehicles - army.guns).has(team)
                    && self.acts_on_one(team)
                    && point < ours.points.len()
                    && self.open_points().has(point)
                    && self.is_beside(ours.points[point], self.deploys_within(), at)
                    && self.can_see(at, self.theirs().at(enemy))
            }
        }
    }
}
