//! Which orders and reactions the rules allow.

use super::View;
use crate::board::{ATTACKER, Leader, Team, Teams};
use crate::event::Manner;
use crate::orders::{Action, Activation, Actor, March, Order, Pace, Provocation, Reaction};
use crate::state::Damage;
use sandtable_geometry::plane::Point;

impl View<'_> {
    /// The teams that are within a leader's reach and take his orders.
    #[inline]
    pub fn in_command(self, leader: Leader) -> Teams {
        let ours = self.ours();
        let info = &self.army().leaders[leader];
        ours.places.within(info.range, ours.leader_at(leader), info.commands)
    }

    /// Whether all of some teams on the table are in a leader's command.
    #[inline]
    pub(crate) fn commands(self, leader: Leader, teams: Teams) -> bool {
        let ours = self.ours();
        let info = &self.army().leaders[leader];
        let with = ours.leaders[leader].with;
        let at = ours.leader_at(leader);
        let others = with.map_or(teams, |with| teams.without(with));
        teams.is_within(info.commands) && others.iter().all(|team| ours.at(team).is_within(info.range, at))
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
            && !(teams.meets(self.army().vehicles)
                && ours.teams[teams.lead()].damage.intersects(Damage::HALTED | Damage::IMMOBILE))
    }

    /// A boat needs all that are left of its section.
    #[inline]
    pub(crate) fn is_whole(self, teams: Teams) -> bool {
        teams == self.mates(teams.lead()) & self.ours().on_table()
    }

    #[inline(always)]
    fn may_march(self, teams: Teams, march: March) -> bool {
        let ours = self.ours();
        let ground = &self.board.ground;
        let has_boat = (teams & ours.carrying).any() && !march.without_boat;
        let can_go_so = match march.pace {
            _ if (teams & self.army().guns).any() => march.pace == Pace::Tactical,
            Pace::Tactical => !self.is_vehicle(teams.lead()),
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
        let first = &ours.teams[self.mates(team).lead()];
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

    /// Whether teams are together, and take the orders that an activation has left.
    #[inline(always)]
    fn heed(self, activation: Activation, teams: Teams) -> bool {
        let ours = self.ours();
        let is_group = teams.any()
            && teams.is_within(ours.on_table())
            && (!teams.has_several() || teams.is_within(ours.teams[teams.lead()].group));
        is_group
            && activation.orders > 0
            && match activation.actor {
                Actor::Team(team) => teams == Teams::only(team),
                Actor::Section(team) => teams.is_within(ours.teams[team].group),
                Actor::Leader(leader) => self.commands(leader, teams),
            }
    }

    /// Whether a team could go on overwatch, or give covering fire.
    #[inline]
    fn can_aim(self, team: Team) -> bool {
        (self.ready() - self.ours().pinned - self.ours().afloat).has(team) && !self.now.sleeps(self.side)
    }

    fn may_walk(self, activation: Activation, to: Point, bridge: Option<usize>) -> bool {
        let ours = self.ours();
        let Actor::Leader(leader) = activation.actor else { return false };
        self.army().seniors.has(leader)
            && !ours.leaders[leader].with.is_some_and(|with| ours.afloat.has(with))
            && !activation.has_arrived
            && !activation.has_walked
            && self.now.phase > self.now.grounded_until
            && self.board.ground.table.holds(to)
            && self.is_bridge(bridge)
    }

    /// Whether an order is legal in an activation.
    #[inline(always)]
    pub fn may_order(self, activation: Activation, Order { teams, action }: Order) -> bool {
        if let Action::Walk { to, bridge } = action {
            return self.may_walk(activation, to, bridge);
        }
        if !self.heed(activation, teams) {
            return false;
        }
        let ours = self.ours();
        let team = teams.lead();
        let leader = if let Actor::Leader(leader) = activation.actor { Some(leader) } else { None };
        let is_one = !teams.has_several();
        let is_ready = teams.is_within(self.ready());
        let is_led = leader.is_some() && is_one;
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
                is_led
                    && self.can_aim(team)
                    && self.board.ground.table.holds(toward)
                    && toward != ours.at(team)
            }
            Action::CoveringFire(aim) => {
                is_led
                    && self.can_aim(team)
                    && !self.army().mortars.has(team)
                    && self.board.ground.table.holds(aim)
                    && self.can_see(ours.at(team), aim)
            }
            Action::Grenade(target) => is_led && self.can_throw(team, target),
            Action::Rally => is_one && leader.is_some_and(|leader| self.can_rally(leader, team)),
            Action::Transfer(to) => {
                let is_short = to != team
                    && self.has_team(to)
                    && ours.teams[team].group.has(to)
                    && ours.teams[to].men < self.info(to).men;
                is_led && is_short && ours.teams[team].men > 1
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
                    && self.is_by_open_point(point, self.deploys_within(), at)
                    && self.can_see(at, self.theirs().at(enemy))
            }
        }
    }
}
