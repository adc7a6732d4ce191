//! The set-up, jump-off points, and bringing teams and leaders on.

use super::Referee;
use crate::board::{Leader, Team, Teams};
use crate::event::{Event, Rule};
use crate::orders::{Actor, Arrival, Pace};
use crate::spec::UnitLimit;
use crate::state::{LeaderState, TeamState};
use sandtable_core::Side;
use sandtable_geometry::plane::{PackedPoint, Point};

impl Referee<'_, '_> {
    pub(super) fn set_up(&mut self) {
        let board = self.board;
        for side in Side::BOTH {
            self.cx.policy(side).start_playout();
            let army = &board.armies[side];
            for (point, &at) in army.points.iter().enumerate() {
                self.tell(side, Event::Point { point, at });
            }
            for team in army.firsts {
                if let Some(at) = army.teams[team].post {
                    self.bring_on(side, army.sections[team], at, None);
                    self.shock(side, army.sections[team], army.teams[team].shock);
                }
            }
        }
        for side in Side::BOTH {
            for _ in 0..board.armies[side].edge_points {
                self.place_edge_point(side);
            }
        }
    }

    /// Has a player place his next jump-off point on his own edge.
    pub(super) fn place_edge_point(&mut self, side: Side) {
        let east = self.ask(side, |policy, view, dice| policy.place_point(view, dice));
        let at = self.board.home(side, Point::new(east, 0));
        let point = self.state.sides[side].points.len();
        if self.allows(side, self.board.ground.table.holds(at), "jump-off point") {
            self.state.sides[side].points.push(at);
            self.state.sides[side].kept.add(point);
            self.survey_points(side);
            self.tell(side, Event::Point { point, at });
        }
    }

    /// Says whether the actor came.
    pub(super) fn deploy(&mut self, side: Side, actor: Actor, arrival: Arrival) -> bool {
        let army = &self.board.armies[side];
        let teams = self.view(side).arriving(actor);
        if let Actor::Leader(leader) = actor
            && teams.is_empty()
        {
            self.state.sides[side].seniors_off.remove(leader);
            self.appoint(side, leader);
            self.settle(side, leader, arrival.at);
            return true;
        }
        let seniors = army.hands[army.teams[teams.lead()].hand].seniors;
        if !seniors.meets(self.state.sides[side].seniors_off) {
            let roll = self.cx.dice.command[side].die();
            if roll < self.board.command.arrives_on.0 {
                self.count(Rule::LateArrival, true);
                self.tell(side, Event::Delayed { actor, roll });
                return false;
            }
        }
        let troops = &mut self.state.sides[side];
        let is_vehicle = (teams & army.vehicles).any();
        if is_vehicle {
            troops.vehicle_entered = true;
        } else {
            troops.unit_entered = true;
        }
        troops.used |= arrival.point.into_iter().collect();
        troops.carrying |= teams.when(arrival.with_boat);
        self.state.boats_in_reserve -= u8::from(arrival.with_boat);
        self.bring_on(side, teams, arrival.at, Some(arrival));
        self.note_work(side, teams);
        if is_vehicle {
            self.listen_to_move(side, teams, Pace::Normal);
        } else {
            let others_wait = (self.state.sides[side].reserve - army.vehicles).any();
            self.count(Rule::EdgeEntry, arrival.point.is_none());
            self.count(Rule::EntryLimit, army.one_unit_per != UnitLimit::Unlimited && others_wait);
        }
        true
    }

    /// A whole section, with its leader.
    pub(super) fn bring_on(&mut self, side: Side, teams: Teams, at: Point, arrival: Option<Arrival>) {
        self.state.sides[side].reserve -= teams;
        self.muster(side, teams, at, arrival);
        if let Some(leader) = self.board.armies[side].teams[teams.lead()].leader {
            self.appoint(side, leader);
            self.attach(side, leader, Some(teams.lead()), at);
        }
    }

    /// Teams come on at full strength.
    pub(super) fn muster(&mut self, side: Side, teams: Teams, at: Point, arrival: Option<Arrival>) {
        let board = self.board;
        let troops = &mut self.state.sides[side];
        for team in teams {
            let info = &board.armies[side].teams[team];
            let fresh = TeamState {
                men: info.men,
                figures: info.men,
                grenades: if board.armies[side].squads.has(team) { board.fire.grenades.0 } else { 0 },
                has_charge: info.charge > 0,
                ..TeamState::default()
            };
            troops.alter(team, |state| *state = fresh);
            troops.bearings[team].facing = PackedPoint::from(Point::new(0, [1, -1][side]));
            self.cx.outcome.enter(board.armies[side].unit(team));
        }
        self.put(side, teams, at);
        self.tell(side, Event::Placed { teams, at, arrival });
    }

    pub(super) fn appoint(&mut self, side: Side, leader: Leader) {
        if let Some(unit) = self.board.armies[side].leaders[leader].unit {
            self.cx.outcome.enter(unit);
        }
        let troops = &mut self.state.sides[side];
        troops.leaders_on.add(leader);
        troops.leaders[leader] =
            LeaderState { orders: self.board.armies[side].leaders[leader].orders, ..LeaderState::default() };
    }

    /// A senior leader stops at a point, and is with the nearest team that is there.
    pub(super) fn settle(&mut self, side: Side, leader: Leader, at: Point) {
        let troops = &self.state.sides[side];
        let men = Teams::ALL - self.board.armies[side].vehicles - troops.afloat;
        let near = troops.places.within(self.board.command.together.0, at, men);
        self.attach(side, leader, troops.places.nearest(at, near), at);
    }

    pub(super) fn attach(&mut self, side: Side, leader: Leader, with: Option<Team>, at: Point) {
        self.detach(side, leader);
        let troops = &mut self.state.sides[side];
        troops.leaders[leader].with = with;
        troops.leaders[leader].at = at.into();
        if let Some(team) = with {
            troops.teams[team].leaders.add(leader);
            troops.alter(team, |state| state.figures += 1);
        }
        self.tell(side, Event::LeaderPlaced { leader, at, with });
    }

    pub(super) fn detach(&mut self, side: Side, leader: Leader) {
        let troops = &mut self.state.sides[side];
        if let Some(team) = troops.leaders[leader].with.take() {
            troops.teams[team].leaders.remove(leader);
            troops.alter(team, |state| state.figures -= 1);
        }
    }
}
