//! Writes a game down. A key that would only repeat its default is left out.

use super::crowding::{Spot, objection};
use super::spec::{Boat, BoatsSpec, Harm, NightSpec, PointLine, PositionSpec, SideLine, UnitLine};
use crate::board::{ATTACKER, Board, Leader, Team};
use crate::state::{State, Step};
use sandtable_core::{Layout, Outcome, Side};
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;
use sandtable_input::position::holders_table;
use sandtable_input::{At, Figures, Keyed, Name, Within};

pub(super) struct Writer<'a> {
    pub board: &'a Board,
    pub layout: &'a Layout,
    pub state: &'a State,
    pub outcome: &'a Outcome,
}

fn unless<T: PartialEq>(usual: T, value: T) -> Option<At<T>> {
    (value != usual).then(|| value.into())
}

fn flag(holds: bool) -> Option<bool> {
    holds.then_some(true)
}

fn list<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.collect::<Vec<T>>()).filter(|items| !items.is_empty())
}

fn name(id: &str) -> Name {
    id.to_owned().into()
}

impl Writer<'_> {
    pub fn position(&self) -> PositionSpec {
        let Writer { board, state, .. } = *self;
        let repeating = if let Step::TurnStart { repeating } = state.next { repeating } else { Set::NONE };
        let passes = state.turn > 0 && repeating.is_empty();
        let next = if passes { state.phasing.enemy() } else { state.phasing };
        let side_line = |side: Side| {
            let troops = &state.sides[side];
            let line = SideLine { morale: Some(troops.morale.into()), chain: Some(Within(troops.credit)) };
            (board.armies[side].id.clone(), line.into())
        };
        PositionSpec {
            phases: Some(state.phase.into()),
            next: Some(name(&board.armies[next].id)),
            repeating: list(repeating.iter().map(|hand| (hand + 1).into())),
            turn_vp: unless(0, state.score.by_turn),
            rain: flag(state.is_raining),
            aircraft: flag(state.grounded_until > state.phase),
            burning: list(state.burning.iter().map(|piece| name(&board.ids.features[piece]))),
            sides: Side::BOTH.into_iter().map(side_line).collect(),
            night: (board.night.surprise || board.night.turns.0 > 0).then(|| self.night()),
            boats: board.has_boats().then(|| self.boats().into()),
            jump_off: Side::BOTH.into_iter().flat_map(|side| self.points(side)).collect(),
            objectives: holders_table(self.layout, |objective| state.score.holder(objective)),
            units: Side::BOTH.into_iter().flat_map(|side| self.units(side)).collect(),
        }
    }

    fn figures(&self, point: Point) -> Figures {
        [point.x, point.y].map(|ticks| self.board.ground.table.length(ticks)).to_vec().into()
    }

    fn night(&self) -> NightSpec {
        let counts = &self.state.counts;
        NightSpec {
            natural_turns: Some(self.state.natural_turns.into()),
            alarm: self.board.night.surprise.then(|| (!self.state.is_asleep).into()),
            alarm_cause: counts.alarm,
            alarm_phase: counts.alarm_phase.map(At::from),
            squads_across_at_alarm: unless(0, counts.across_at_alarm),
            dawn_phase: counts.dawn_phase.map(At::from),
        }
    }

    fn boats(&self) -> BoatsSpec {
        BoatsSpec {
            lying: self.state.boats_lying.iter().map(|&at| self.figures(at)).collect(),
            sunk: unless(0, self.state.counts.boats_sunk),
        }
    }

    fn points(&self, side: Side) -> Keyed<PointLine> {
        let troops = &self.state.sides[side];
        let line = |point: usize| PointLine {
            at: troops.points.get(point).map(|&at| self.figures(at)),
            lost: flag(!troops.kept.has(point)),
        };
        self.board.ids.points[side]
            .iter()
            .enumerate()
            .map(|(point, id)| (id.clone(), line(point).into()))
            .collect()
    }

    fn id(&self, unit: usize) -> String {
        self.layout.units[unit].label.id.clone()
    }

    /// Each section is followed by its leader, unless he waits with it. The senior leaders come last.
    fn units(&self, side: Side) -> Keyed<UnitLine> {
        let army = &self.board.armies[side];
        let leader_line =
            |leader: Leader| Some((self.id(army.leaders[leader].unit?), self.leader(side, leader).into()));
        let mut lines = Keyed::new();
        for first in army.firsts {
            for team in army.sections[first] {
                lines.insert(self.id(army.unit(team)), self.team(side, team).into());
            }
            lines.extend(
                army.teams[first].leader.filter(|_| !self.is_waiting(side, first)).and_then(leader_line),
            );
        }
        lines.extend(army.seniors.iter().filter_map(leader_line));
        lines
    }

    /// A squad that was lost in this turn is back in reserve before anything else happens.
    fn is_waiting(&self, side: Side, team: Team) -> bool {
        let troops = &self.state.sides[side];
        (troops.reserve | troops.returning).has(team)
    }

    fn team(&self, side: Side, team: Team) -> UnitLine {
        let troops = &self.state.sides[side];
        let exits = &self.board.stakes.scoring.exits;
        let exit =
            (0..exits.len()).find(|&exit| exits[exit].side == side && self.state.exited[exit].has(team));
        let mut line = if troops.on_table().has(team) {
            self.standing(side, team)
        } else if self.is_waiting(side, team) {
            UnitLine { reserve: Some(true), ..UnitLine::default() }
        } else {
            UnitLine {
                exit: exit.map(|exit| name(&self.board.ids.exits[exit])),
                steps: Some(troops.teams[team].men.into()),
                ..UnitLine::default()
            }
        };
        if self.board.armies[side].firsts.has(team) {
            line.recycled = unless(0, self.times_recycled(side, team));
        }
        if side == ATTACKER && self.state.is_asleep {
            let due = self.state.suspicion.sightings[team].due;
            line.markers = (due.by_eye > 0).then_some(Within(due.by_eye));
            line.beam_markers = (due.by_light > 0).then_some(Within(due.by_light));
        }
        line
    }

    /// Each time has cost all the men of the section, besides those that it lacks now.
    fn times_recycled(&self, side: Side, first: Team) -> u16 {
        let army = &self.board.armies[side];
        let section = army.sections[first];
        let full = section.sum(|team| army.teams[team].men.into());
        let lost = section.sum(|team| self.outcome.units[army.unit(team)].lost as i32);
        let left = section.sum(|team| self.state.sides[side].teams[team].men.into());
        let lacking = if self.is_waiting(side, first) { 0 } else { full - left };
        ((lost - lacking) / full) as u16
    }

    fn spot(&self, side: Side, team: Team) -> Option<Spot> {
        let troops = &self.state.sides[side];
        troops.on_table().has(team).then(|| Spot { at: troops.at(team), is_afloat: troops.afloat.has(team) })
    }

    /// A team on the table.
    fn standing(&self, side: Side, team: Team) -> UnitLine {
        let army = &self.board.armies[side];
        let info = &army.teams[team];
        let troops = &self.state.sides[side];
        let own = &troops.teams[team];
        let bearings = &troops.bearings[team];
        let is_pinned = troops.pinned.has(team);
        let is_vehicle = army.vehicles.has(team);
        let seems_pinned = !is_vehicle && troops.shock(own.group) > troops.figures(own.group);
        let facing = Point::from(bearings.facing);
        let faces_forward = facing == Point::new(0, [1, -1][side]);
        let commander = info.leader.filter(|_| is_vehicle);
        let mut line = UnitLine {
            at: Some(self.figures(troops.at(team))),
            steps: Some(own.men.into()),
            shock: unless(0, own.shock),
            pinned: (is_pinned || seems_pinned).then_some(is_pinned),
            facing: (!faces_forward).then(|| self.figures(facing)),
            covering: troops.covering.has(team).then(|| self.figures(bearings.aim.into())),
            damage: list(Harm::ALL.into_iter().filter(|harm| own.damage.contains(harm.damage()))),
            orders: commander.and_then(|leader| self.orders(side, leader)),
            anyway: flag(objection(self.board, side, team, |side, team| self.spot(side, team)).is_some()),
            ..UnitLine::default()
        };
        // What a section has is written with the first of its teams that is on the table.
        if (info.mates & troops.on_table()).lead() == team {
            let stores = &troops.teams[info.mates.lead()];
            let issued = if army.squads.has(team) { self.board.fire.grenades.0 } else { 0 };
            let carried = troops.carrying.has(team).then_some(Boat::Carried);
            line.boat = carried.or(troops.afloat.has(team).then_some(Boat::Afloat)).map(At::from);
            line.grenades = unless(issued, stores.grenades);
            line.charge = unless(info.charge > 0, stores.has_charge);
        }
        line
    }

    fn orders(&self, side: Side, leader: Leader) -> Option<At<u8>> {
        unless(self.board.armies[side].leaders[leader].orders, self.state.sides[side].leaders[leader].orders)
    }

    fn leader(&self, side: Side, leader: Leader) -> UnitLine {
        let army = &self.board.armies[side];
        let troops = &self.state.sides[side];
        let own = &troops.leaders[leader];
        let is_on = troops.leaders_on.has(leader);
        let with = own.with.or(own.left_with.get());
        let is_waiting = troops.seniors_off.has(leader);
        UnitLine {
            at: (is_on && with.is_none()).then(|| self.figures(own.at.into())),
            with: with.map(|team| self.id(army.unit(team)).into()),
            reserve: flag(is_waiting),
            steps: (!is_on && with.is_none() && !is_waiting).then(|| 0.into()),
            orders: self.orders(side, leader).filter(|_| is_on),
            ..UnitLine::default()
        }
    }
}
