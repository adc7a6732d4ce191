//! Writes down all of a game, with both sides' secrets.

use super::spec::{
    AimEntry, BatteryEntry, BatteryWord, CallEntry, Figures, LineEntry, PositionSpec, RangedEntry,
    ReportEntry, ShelterWord, SideEntry, SmokeEntry, UnitEntry,
};
use crate::board::{Army, Batteries, Battery, Board, Unit};
use crate::event::Whereabouts;
use crate::orders::Aim;
use crate::spec::Exposure;
use crate::state::{Activity, Camp, Mission, Plotted, State};
use sandtable_core::{Layout, Side};
use sandtable_geometry::plane::{Point, Rect};
use sandtable_input::position::holders_table;
use sandtable_input::{At, Name, Within};

pub fn position(board: &Board, layout: &Layout, state: &State) -> PositionSpec {
    let mut spec = PositionSpec {
        turn_vp: unless_default(state.score.by_turn).map(At::from),
        fires: state.fires.iter().copied().map(area).collect(),
        objectives: holders_table(layout, |objective| state.score.holder(objective)),
        ..PositionSpec::default()
    };
    for (objective, taken) in layout.objectives.iter().zip(state.taken) {
        spec.fallen.extend(taken.map(|turn| (objective.id.clone(), turn.into())));
    }
    for (number, cloud) in (1..).zip(state.smoke.iter().filter(|cloud| cloud.last_turn > state.turn)) {
        let entry = SmokeEntry { area: area(cloud.area), until: Some(cloud.last_turn.into()) };
        spec.smoke.insert(format!("screen_{number}"), entry.into());
    }
    for side in Side::BOTH {
        let writer = Writer {
            board,
            layout,
            side,
            army: &board.armies[side],
            camp: &state.camps[side],
            turn: state.turn,
        };
        writer.add_forces(&mut spec);
        writer.add_papers(&mut spec);
    }
    spec
}

/// A unit that has left did so by the first exit that holds its last place.
pub fn whereabouts(board: &Board, side: Side, camp: &Camp, unit: Unit) -> Whereabouts {
    let at = camp.at(unit);
    if camp.on_board().has(unit) {
        return Whereabouts::At(at);
    }
    let mut exits = board.scoring.exits.iter().zip(&board.exits);
    let exit = exits.position(|(exit, area)| exit.side == side && area.holds(at));
    exit.filter(|_| camp.units[unit].steps > 0).map_or(Whereabouts::Lost, Whereabouts::Left)
}

fn unless_default<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

fn point(point: Point) -> Figures {
    vec![point.x, point.y].into()
}

fn area(Rect { low, high }: Rect) -> Figures {
    vec![low.x, low.y, high.x, high.y].into()
}

/// Writes one side's part.
struct Writer<'a> {
    board: &'a Board,
    layout: &'a Layout,
    side: Side,
    army: &'a Army,
    camp: &'a Camp,
    turn: u8,
}

impl Writer<'_> {
    fn unit_id(&self, unit: Unit) -> String {
        self.layout.units[self.board.number(self.side, unit)].label.id.clone()
    }

    fn battery_id(&self, battery: Battery) -> String {
        self.layout.units[self.army.guns.batteries[battery].number].label.id.clone()
    }

    fn battery_ids(&self, batteries: Batteries) -> At<Vec<Name>> {
        batteries.iter().map(|battery| self.battery_id(battery).into()).collect::<Vec<Name>>().into()
    }

    fn add_forces(&self, spec: &mut PositionSpec) {
        for unit in self.army.troops.all() {
            spec.units.insert(self.unit_id(unit), self.unit(unit).into());
        }
        for battery in self.army.guns.all {
            spec.batteries.insert(self.battery_id(battery), self.battery(battery).into());
        }
    }

    fn add_papers(&self, spec: &mut PositionSpec) {
        let side = &self.army.label.id;
        for (number, mission) in (1..).zip(self.camp.missions.iter()) {
            spec.calls.insert(format!("{side}_{number}"), self.call(mission).into());
        }
        for ((id, given), plotted) in
            self.army.plan_ids.iter().zip(&self.army.plan).zip(self.camp.plan.iter())
        {
            let at = aimed_at(plotted).filter(|_| matches!(given.aim, Aim::Force(_)));
            if at.is_some() || plotted.fall.is_some() {
                spec.aims
                    .insert(format!("{side}_{id}"), AimEntry { at, falls: plotted.fall.map(point) }.into());
            }
        }
        for (number, plotted) in (1..).zip(&self.camp.plan[self.army.plan.len()..]) {
            spec.plan.insert(format!("{side}_{number}"), self.line(plotted).into());
        }
        // An officer takes the first that will do, so their order is kept, with the gaps that new points fill.
        let ranged = self.camp.registered.iter();
        let ranged =
            ranged.map(|known| RangedEntry { at: point(known.at), by: Some(self.battery_ids(known.by)) });
        spec.ranged.insert(side.clone(), ranged.collect::<Vec<_>>().into());
        let reports = self.camp.reports.iter();
        let reports = reports
            .map(|report| ReportEntry { at: point(report.at), dug_in: unless_default(report.is_dug_in) });
        spec.reports.insert(side.clone(), reports.collect::<Vec<_>>().into());
        let counts = self.camp.counts;
        let entry = SideEntry {
            has_planned: unless_default(self.army.may_plan),
            calls: Some(counts.calls.into()),
            call_turns: Some(counts.call_turns.into()),
            displaced: Some(counts.displaced.into()),
            friendly_losses: Some(counts.friendly_losses.into()),
        };
        spec.sides.insert(side.clone(), entry.into());
    }

    fn unit(&self, unit: Unit) -> UnitEntry {
        let camp = self.camp;
        let state = camp.units[unit];
        let is_hidden = !camp.exposed.has(unit);
        let gone = UnitEntry { steps: Some(state.steps.into()), ..UnitEntry::default() };
        let at = Some(point(camp.at(unit)));
        match whereabouts(self.board, self.side, camp, unit) {
            Whereabouts::Lost => return UnitEntry { hidden: unless_default(is_hidden), ..gone },
            Whereabouts::Left(exit) => {
                return UnitEntry { at, exit: Some(self.board.exit_ids[exit].clone().into()), ..gone };
            }
            Whereabouts::At(_) => {}
        }
        let is_in_force = self.army.troops.line.has(unit);
        let shelter = match state.cover {
            Exposure::Foxholes => Some(ShelterWord::Foxholes),
            Exposure::Roofed => Some(ShelterWord::Roofed),
            _ => self.army.shelter(unit).map(|_| ShelterWord::None),
        };
        let step = camp.step(unit);
        UnitEntry {
            at,
            down: unless_default(camp.down.has(unit)),
            hidden: Some(is_hidden),
            shelter: shelter.map(At::from),
            moved: camp.moving.has(unit).then_some([Within(step.x), Within(step.y)]),
            leg: is_in_force.then(|| state.leg.into()),
            place: is_in_force.then(|| (state.place + 1).into()),
            sent_to: (!is_in_force && camp.marching.has(unit)).then(|| point(camp.courses.goal(unit))),
            ready: (state.posted > self.turn + 1).then(|| state.posted.into()),
            ..gone
        }
    }

    /// It gives the shells that are spent, so that a copy of the scenario with more of them has more left.
    fn battery(&self, battery: Battery) -> BatteryEntry {
        let info = &self.army.guns.batteries[battery];
        let state = self.camp.batteries[battery];
        let word = match state.activity {
            Activity::InTransit if state.until == u16::from(info.arrives) => BatteryWord::ToCome,
            Activity::InTransit => BatteryWord::OnTheRoad,
            Activity::SettingUp => BatteryWord::SettingUp,
            Activity::TakingDown => BatteryWord::TakingDown,
            _ => BatteryWord::Ready,
        };
        let phosphorus_spent = self.board.artillery.white_phosphorus.0 - state.phosphorus;
        BatteryEntry {
            state: Some(word),
            until: (state.activity.is_shifting() && word != BatteryWord::ToCome).then(|| state.until.into()),
            ammunition: None,
            spent: Some((info.ammunition - state.ammunition).into()),
            phosphorus_spent: unless_default(phosphorus_spent).map(At::from),
            loaded: (state.loaded > u16::from(self.turn) + 1).then(|| state.loaded.into()),
            distance: (info.distance != Some(state.distance)).then(|| state.distance.into()),
            last_aim: state.last_aim.map(point),
        }
    }

    fn call(&self, mission: &Mission) -> CallEntry {
        let call = mission.call;
        CallEntry {
            batteries: self.battery_ids(call.batteries),
            at: point(call.aim),
            due: mission.due.into(),
            turns: Some(Within(call.turns)),
            shell: unless_default(call.shell),
            converged: unless_default(call.converged),
            caller: Some(self.unit_id(call.caller).into()),
            called: Some(mission.called.into()),
            way: Some(mission.way.into()),
            falls: Some(point(mission.centre)),
        }
    }

    fn line(&self, plotted: &Plotted) -> LineEntry {
        let line = plotted.line;
        let objective = |at: u8| self.layout.objectives[usize::from(at)].id.clone().into();
        LineEntry {
            batteries: self.battery_ids(line.batteries),
            at: aimed_at(plotted),
            counterbattery: unless_default(line.aim == Aim::Counterbattery),
            turn: Within(line.turn),
            turns: Within(line.turns),
            after: line.after.map(objective),
            until: line.until.map(objective),
            shell: unless_default(line.shell),
            converged: unless_default(line.converged),
            falls: plotted.fall.map(point),
        }
    }
}

fn aimed_at(plotted: &Plotted) -> Option<Figures> {
    if let Aim::Point(at) = plotted.line.aim { Some(point(at)) } else { None }
}
