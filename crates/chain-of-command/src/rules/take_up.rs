//! Starting from a position, in place of the set-up.

use super::Referee;
use crate::board::{ATTACKER, Leader, Team, Teams};
use crate::event::Event;
use crate::position::{
    Boat, Clock, Fact, Force, LeaderEntry, Position, Roll, Station, TeamEntry, Whereabouts,
};
use crate::state::MaybeTeam;
use sandtable_core::Side;
use sandtable_geometry::Set;

impl Referee<'_, '_> {
    pub fn take_up(&mut self, position: &Position) {
        let board = self.board;
        let state = &mut *self.state;
        self.cx.unobserved(|cx| Referee::new(board, state, cx).lay_out(position));
        for side in Side::BOTH {
            self.count_so_far(side, &position.forces[side].roll);
        }
        self.state.next = self.pause(position.clock.repeating);
        if self.cx.is_watched() {
            self.tell_position(position);
        }
    }

    fn lay_out(&mut self, position: &Position) {
        self.set_clock(&position.clock);
        let state = &mut *self.state;
        state.is_taken_up = true;
        state.natural_turns = position.night.natural_turns;
        state.is_dark = position.night.is_dark;
        state.is_asleep = position.night.is_asleep;
        state.is_raining = position.is_raining;
        state.grounded_until = if position.is_grounded { state.phase + 1 } else { 0 };
        state.burning = position.burning;
        state.boats_in_reserve = position.boats.in_reserve;
        state.boats_lying.extend(position.boats.lying.iter().copied());
        state.score = position.score;
        state.counts = position.night.counts;
        state.counts.boats_sunk = position.boats.sunk;
        self.change_light();
        for side in Side::BOTH {
            self.cx.policy(side).start_playout();
            self.lay_out_force(side, &position.forces[side]);
        }
        for side in Side::BOTH {
            self.lay_out_points(side, &position.forces[side]);
        }
    }

    fn set_clock(&mut self, clock: &Clock) {
        self.state.turn = clock.turn;
        self.state.phase = clock.phase;
        let next = clock.next.unwrap_or_else(|| match clock.turn {
            0 => self.state.phasing,
            _ => Side::BOTH[self.cx.dice.morale.below(2) as usize],
        });
        let passes = clock.turn > 0 && clock.repeating.is_empty();
        self.state.phasing = if passes { next.enemy() } else { next };
    }

    fn lay_out_force(&mut self, side: Side, force: &Force) {
        let army = &self.board.armies[side];
        let Roll { teams, leaders } = &force.roll;
        for team in army.all {
            self.lay_out_team(side, team, &teams[team]);
        }
        for leader in army.all_leaders() {
            self.lay_out_leader(side, leader, &leaders[leader]);
        }
        let troops = &mut self.state.sides[side];
        troops.morale = force.morale;
        troops.credit = force.credit;
        for first in army.firsts {
            troops.teams[first].grenades = teams[first].grenades;
            troops.teams[first].has_charge = teams[first].has_charge;
            self.state.counts.recycled += i32::from(teams[first].recycled);
        }
    }

    fn lay_out_team(&mut self, side: Side, team: Team, entry: &TeamEntry) {
        let only = Teams::only(team);
        if self.state.is_asleep && entry.markers.by_eye + entry.markers.by_light > 0 {
            self.state.suspicion.marked.add(team);
            self.state.suspicion.sightings[team].due = entry.markers;
        }
        let troops = &mut self.state.sides[side];
        troops.reserve -= only.when(entry.whereabouts != Whereabouts::Reserve);
        if let Whereabouts::Left(exit) = entry.whereabouts {
            troops.teams[team].men = entry.men;
            troops.has_exited = true;
            self.state.exited[exit].add(team);
        }
        let Whereabouts::At(at) = entry.whereabouts else { return };
        self.muster(side, only, at, None);
        let troops = &mut self.state.sides[side];
        troops.alter(team, |state| {
            state.men = entry.men;
            state.figures = entry.men;
            state.shock = entry.shock;
            state.damage = entry.damage;
        });
        troops.pinned |= only.when(entry.is_pinned);
        troops.carrying |= only.when(entry.boat == Some(Boat::Carried));
        troops.afloat |= only.when(entry.boat == Some(Boat::Afloat));
        if let Some(facing) = entry.facing {
            troops.bearings[team].facing = facing.into();
        }
        if let Some(aim) = entry.covering {
            troops.covering.add(team);
            troops.bearings[team].aim = aim.into();
        }
    }

    fn lay_out_leader(&mut self, side: Side, leader: Leader, entry: &LeaderEntry) {
        let troops = &mut self.state.sides[side];
        if entry.station != Station::Reserve {
            troops.seniors_off.remove(leader);
        }
        let (with, at) = match entry.station {
            Station::Reserve | Station::Lost => return,
            Station::With(team) if troops.on_table().has(team) => (Some(team), troops.at(team)),
            Station::With(team) => {
                troops.leaders[leader].left_with = MaybeTeam::new(Some(team));
                return;
            }
            Station::Alone(at) => (None, at),
        };
        self.appoint(side, leader);
        self.attach(side, leader, with, at);
        self.state.sides[side].leaders[leader].orders = entry.orders;
    }

    fn lay_out_points(&mut self, side: Side, force: &Force) {
        self.state.sides[side].points.clear();
        self.state.sides[side].kept = Set::NONE;
        for point in &force.points {
            let Some(point) = point else {
                self.place_edge_point(side);
                continue;
            };
            let troops = &mut self.state.sides[side];
            if point.is_kept {
                troops.kept.add(troops.points.len());
            }
            troops.points.push(point.at);
        }
        self.survey_points(side);
    }

    /// Gives the outcome a side's losses so far, and the units that it has had in play.
    fn count_so_far(&mut self, side: Side, roll: &Roll) {
        let army = &self.board.armies[side];
        for team in army.all {
            let unit = army.unit(team);
            let entry = &roll.teams[team];
            self.cx.outcome.lose_earlier(side, army.teams[team].force, unit, entry.lost);
            self.count_whereabouts(unit, entry.whereabouts);
            if let Some(at) = entry.whereabouts.point() {
                self.claim(side, at);
            }
        }
        for (info, entry) in army.leaders.iter().zip(&roll.leaders) {
            let Some(unit) = info.unit else { continue };
            self.cx.outcome.lose_earlier(side, info.force, unit, entry.lost);
            let whereabouts = match entry.station {
                Station::Reserve => Whereabouts::Reserve,
                Station::With(team) => roll.teams[team].whereabouts,
                Station::Alone(at) => Whereabouts::At(at),
                Station::Lost => Whereabouts::Lost,
            };
            self.count_whereabouts(unit, whereabouts);
        }
    }

    fn count_whereabouts(&mut self, unit: usize, whereabouts: Whereabouts) {
        let outcome = &mut self.cx.outcome;
        match whereabouts {
            Whereabouts::At(_) => outcome.enter(unit),
            Whereabouts::Left(_) => outcome.units[unit].entered = true,
            // One in reserve that has losses is of a squad that is yet to come back.
            Whereabouts::Reserve if outcome.units[unit].lost == 0 => {}
            Whereabouts::Reserve | Whereabouts::Lost => outcome.destroy(unit),
        }
    }

    fn recall(&mut self, side: Side, fact: Fact) {
        self.tell(side, Event::Recalled(fact));
    }

    #[cold]
    fn tell_position(&mut self, position: &Position) {
        let Position { clock, night, boats, .. } = position;
        self.recall(
            self.state.phasing,
            Fact::Clock { turn: clock.turn, phase: clock.phase, repeating: clock.repeating },
        );
        let weather = Fact::Weather {
            natural_turns: night.natural_turns,
            is_asleep: night.is_asleep,
            is_raining: position.is_raining,
            burning: position.burning,
        };
        self.recall(ATTACKER, weather);
        self.recall(ATTACKER, Fact::Boats { in_reserve: boats.in_reserve, lying: boats.lying.len() as u8 });
        self.recall(ATTACKER, Fact::Score(position.score));
        for side in Side::BOTH {
            self.tell_force(side, &position.forces[side]);
        }
    }

    fn tell_force(&mut self, side: Side, force: &Force) {
        let steps_lost = self.cx.outcome.row.steps_lost[side];
        self.recall(side, Fact::Force { morale: force.morale, credit: force.credit, steps_lost });
        for point in 0..self.state.sides[side].points.len() {
            let troops = &self.state.sides[side];
            let at = troops.kept.has(point).then(|| troops.points[point]);
            self.recall(side, Fact::Point { point, at });
        }
        for team in self.board.armies[side].all {
            self.tell_team(side, team, &force.roll.teams[team]);
        }
        for leader in self.state.sides[side].leaders_on {
            let troops = &self.state.sides[side];
            let fact =
                Fact::Leader { leader, at: troops.leader_at(leader), with: troops.leaders[leader].with };
            self.recall(side, fact);
        }
    }

    fn tell_team(&mut self, side: Side, team: Team, entry: &TeamEntry) {
        let fact = match entry.whereabouts {
            Whereabouts::Reserve => None,
            Whereabouts::Lost => Some(Fact::Lost(team)),
            Whereabouts::Left(_) => Some(Fact::Left(team)),
            Whereabouts::At(at) => Some(Fact::Team {
                team,
                at,
                men: entry.men,
                shock: entry.shock,
                is_pinned: entry.is_pinned,
                is_carrying: entry.boat == Some(Boat::Carried),
                is_afloat: entry.boat == Some(Boat::Afloat),
            }),
        };
        let count = entry.markers.by_eye + entry.markers.by_light;
        let markers = (self.state.is_asleep && count > 0).then_some(Fact::Markers { team, count });
        fact.into_iter().chain(markers).for_each(|fact| self.recall(side, fact));
    }
}
