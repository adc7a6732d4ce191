//! Batteries: their states, who calls them and with what delay, plans, ammunition and counterbattery fire.

use super::{Auditor, distance};
use crate::board::{Army, Batteries, Battery};
use crate::event::{Event, Fact};
use crate::orders::{Aim, Call, Line, Way};
use crate::spec::{GunType, Method, Shell};
use crate::state::Activity;
use crate::view::PendingCall;
use sandtable_core::{Check, Side, ensure};
use sandtable_geometry::plane::{Point, Rect};

#[derive(Clone, Default)]
struct BatteryRecord {
    activity: Activity,
    /// The turn in which it began that.
    since: u8,
    /// The turn in which that is over, where it began before a position.
    ends: Option<u16>,
    /// The turn in which it has reloaded after a salvo that was fired before a position.
    loaded: u16,
    distance: i32,
    /// In turns of fire.
    spent: u8,
    /// Those of them that were white phosphorus.
    phosphorus: u8,
    /// The last turn in which it fired.
    fired: Option<u8>,
    mission: Option<PendingCall>,
    /// Every point that it has ranged in on since it last moved.
    ranged: Vec<Point>,
    must_move: bool,
}

pub struct GunsRecord {
    batteries: [BatteryRecord; 64],
    plan: Vec<Line>,
}

impl GunsRecord {
    pub fn new(army: &Army) -> GunsRecord {
        GunsRecord {
            batteries: std::array::from_fn(|_| BatteryRecord {
                ranged: army.registered.clone(),
                ..BatteryRecord::default()
            }),
            plan: Vec::new(),
        }
    }
}

impl Auditor<'_> {
    pub(super) fn check_guns(&mut self, side: Side, event: Event) -> Check {
        let board = self.board;
        let army = &self.board.armies[side];
        match event {
            Event::Turn(_) | Event::Ended => {
                let is_left =
                    self.guns.iter().flat_map(|guns| &guns.batteries).any(|record| record.must_move);
                ensure(!is_left, "a battery that is hit stays where it is")
            }
            Event::Sited { battery, distance, .. } => {
                let info = &army.guns.batteries[battery];
                self.guns[side].batteries[battery].distance = distance;
                ensure(
                    info.distance.map_or((info.ranges[0]..=info.ranges[3]).contains(&distance), |fixed| {
                        fixed == distance
                    }),
                    "a battery is out of range",
                )
            }
            Event::Plotted(line) => {
                self.guns[side].plan.push(line);
                ensure(
                    self.turn == 0 && (army.may_plan || self.guns[side].plan.len() <= army.plan.len()),
                    "a plan is changed",
                )
            }
            Event::Changed { battery, from, activity } => self.change(side, battery, from, activity),
            Event::Called { call, way, due } => self.call(side, call, way, due),
            Event::Landed { batteries, way, shell, aim, zone, rounds } => {
                batteries.iter().try_for_each(|battery| self.land(side, battery, way, shell, aim))?;
                ensure(
                    rounds == batteries.sum(|battery| army.guns.batteries[battery].rounds),
                    "a barrage has the wrong rounds",
                )?;
                ensure(
                    self.is_zone_of(side, batteries, way, zone),
                    "a beaten zone is the wrong size, or lies the wrong way",
                )
            }
            Event::Replied { battery, at, hit } => {
                let info = &army.guns.batteries[battery];
                let own = &self.guns[side].batteries[battery];
                let is_planned = self.guns[side].plan.iter().any(|line| {
                    line.aim == Aim::Counterbattery && line.batteries.has(battery) && self.is_due(line)
                });
                ensure(
                    board.counterbattery.allowed
                        && own.activity == Activity::Waiting
                        && (info.method != Method::Soviet || is_planned),
                    "a battery replies that may not",
                )?;
                let is_fair_game = |enemy: Battery| {
                    let theirs = &self.guns[side.enemy()].batteries[enemy];
                    theirs.fired == Some(self.turn)
                        && theirs.activity != Activity::Waiting
                        && own.distance
                            + board.armies[side].facing.depth(board.ground.table.size).abs()
                            + theirs.distance
                            <= info.ranges[3]
                };
                ensure(
                    hit.is_within(at) && at.iter().all(is_fair_game),
                    "a reply is at a battery that is silent, or out of range",
                )?;
                hit.iter().for_each(|enemy| self.guns[side.enemy()].batteries[enemy].must_move = true);
                self.spend(side, battery, Shell::HighExplosive)
            }
            _ => Ok(()),
        }
    }

    /// Notes what a position says of a side's guns.
    pub(super) fn resume_guns(&mut self, side: Side, fact: Fact) -> Check {
        let guns = &mut self.guns[side];
        match fact {
            Fact::Battery { battery, state } => {
                let info = &self.board.armies[side].guns.batteries[battery];
                let too_many = "a battery has more shells than it began with";
                let phosphorus = self.board.artillery.white_phosphorus.0;
                guns.batteries[battery] = BatteryRecord {
                    activity: state.activity,
                    ends: state.activity.is_shifting().then_some(state.until),
                    loaded: state.loaded,
                    distance: state.distance,
                    spent: info.ammunition.checked_sub(state.ammunition).ok_or(too_many)?,
                    phosphorus: phosphorus.checked_sub(state.phosphorus).ok_or(too_many)?,
                    ranged: state.last_aim.into_iter().collect(),
                    ..BatteryRecord::default()
                };
            }
            Fact::Ranged { batteries, at } => {
                batteries.iter().for_each(|battery| guns.batteries[battery].ranged.push(at));
            }
            Fact::Call { call, due, .. } => {
                for battery in call.batteries {
                    guns.batteries[battery].mission = Some(PendingCall { call, due });
                }
            }
            Fact::Line(line) => guns.plan.push(line),
            _ => {}
        }
        Ok(())
    }

    fn change(&mut self, side: Side, battery: Battery, from: Activity, to: Activity) -> Check {
        let info = &self.board.armies[side].guns.batteries[battery];
        let record = &mut self.guns[side].batteries[battery];
        let took = self.turn.saturating_sub(record.since);
        let ends = record.ends.take();
        let has_taken = |turns: u8| ends.map_or(took == turns, |ends| ends == u16::from(self.turn));
        let is_in_order = match (record.activity, to) {
            (Activity::TakingDown, _) => to == Activity::InTransit && has_taken(info.take_down),
            (Activity::InTransit, _) => {
                to == Activity::SettingUp
                    && has_taken(if record.since == 0 {
                        info.arrives
                    } else {
                        self.board.artillery.moves_in.0
                    })
            }
            (Activity::SettingUp, _) => to == Activity::Waiting && has_taken(info.set_up),
            (_, Activity::InTransit) => self.turn == 0,
            _ => to != Activity::SettingUp,
        };
        // One that is hit starts to take down in the next turn.
        record.since =
            self.turn + u8::from(to == Activity::TakingDown && std::mem::take(&mut record.must_move));
        if matches!(to, Activity::TakingDown | Activity::InTransit) {
            record.mission = None;
            record.ranged = Vec::new();
        }
        ensure(
            std::mem::replace(&mut record.activity, to) == from && is_in_order,
            "a battery changes its state out of time",
        )
    }

    fn call(&mut self, side: Side, call: Call, way: Way, due: u16) -> Check {
        let board = self.board;
        let army = &self.board.armies[side];
        let calls = &self.board.calls;
        let lead = &army.guns.batteries[call.batteries.lead()];
        let is_seen = self.sees(self.at(side, call.caller)?, call.aim);
        let is_own = lead.eyes == Some(call.caller) && call.batteries.len() == 1;
        let is_observer = army.troops.observers.has(call.caller);
        let has_ranged = |reach: i32| {
            call.batteries.iter().all(|battery| {
                self.guns[side].batteries[battery]
                    .ranged
                    .iter()
                    .any(|&point| distance(point, call.aim) <= reach.into())
            })
        };
        let by_echelon = call
            .batteries
            .iter()
            .map(|battery| army.guns.batteries[battery].echelon)
            .max()
            .map_or(0, |echelon| calls.american.of(echelon).0);
        let may_call = match lead.method {
            Method::German => is_own,
            Method::Soviet => false,
            Method::British => is_observer && !call.converged,
            Method::American => is_observer || is_seen,
        };
        let (is_fit, delay) = match (way, lead.method) {
            (Way::Direct, _) => (is_own && is_seen && call.batteries.is_within(army.guns.direct), 0),
            (Way::Correction, _) => {
                (may_call && is_seen && has_ranged(calls.corrects_within.0), calls.correction.0)
            }
            (Way::Registered, _) => (may_call && has_ranged(calls.same_point.0), calls.registered.0),
            (Way::Estimate, Method::German) => (may_call && is_seen, calls.german.0),
            (Way::Map, Method::British) => {
                (may_call, if board.rulings.british_by_echelon { by_echelon } else { calls.british.0 })
            }
            (Way::Map | Way::Platoon, Method::American) => {
                (may_call && is_observer == (way == Way::Map), by_echelon)
            }
            _ => (false, 0),
        };
        ensure(is_fit, "a call is made in a way that its nation or its caller has not")?;
        let extra = i32::from(due) - i32::from(self.turn) - i32::from(delay);
        ensure(
            extra == 0 || extra == 1 && board.rulings.spotting_takes_a_turn,
            "a call has the wrong delay",
        )?;
        for battery in call.batteries {
            let record = &mut self.guns[side].batteries[battery];
            ensure(record.activity == Activity::Waiting, "a battery is called that is not waiting")?;
            record.mission = Some(PendingCall { call, due });
        }
        Ok(())
    }

    fn is_due(&self, line: &Line) -> bool {
        let taken = |objective: u8| self.taken[usize::from(objective)].map(i32::from);
        let start = line.after.map_or(Some(0), taken).map(|start| start + i32::from(line.turn));
        start.is_some_and(|start| (start..start + i32::from(line.turns)).contains(&self.turn.into()))
            && line.until.and_then(taken).is_none()
    }

    fn land(&mut self, side: Side, battery: Battery, way: Way, shell: Shell, aim: Point) -> Check {
        let guns = &self.guns[side];
        let turn = u16::from(self.turn);
        let is_ordered = match (way, guns.batteries[battery].activity) {
            (Way::Plan, Activity::FiringToPlan) => guns.plan.iter().any(|line| {
                line.batteries.has(battery)
                    && line.aim == Aim::Point(aim)
                    && line.shell == shell
                    && self.is_due(line)
            }),
            (_, Activity::FiringOnCall | Activity::FiringDirect) => {
                let is_now = |PendingCall { call, due }| {
                    call.aim == aim
                        && call.shell == shell
                        && (due..due + u16::from(call.turns)).contains(&turn)
                };
                guns.batteries[battery].mission.is_some_and(is_now)
            }
            _ => false,
        };
        ensure(is_ordered, "fire lands that was not ordered for this turn")?;
        self.guns[side].batteries[battery].ranged.push(aim);
        self.spend(side, battery, shell)
    }

    fn spend(&mut self, side: Side, battery: Battery, shell: Shell) -> Check {
        let info = &self.board.armies[side].guns.batteries[battery];
        let record = &mut self.guns[side].batteries[battery];
        let pause = if info.kind == GunType::Rocket { self.board.reload } else { 0 };
        ensure(
            record.fired.replace(self.turn).is_none_or(|last| self.turn - last > pause)
                && record.loaded <= self.turn.into(),
            "a battery fires again too soon",
        )?;
        record.spent += 1;
        record.phosphorus += u8::from(shell == Shell::WhitePhosphorus);
        let has_it =
            record.spent <= info.ammunition && record.phosphorus <= self.board.artillery.white_phosphorus.0;
        ensure(
            has_it && (shell != Shell::Airburst || info.has_airburst),
            "a battery fires shells that it does not have",
        )
    }

    /// Its width is that of one of the batteries, or half of it, and lies across the line of fire.
    fn is_zone_of(&self, side: Side, batteries: Batteries, way: Way, zone: Rect) -> bool {
        let guns = &self.board.armies[side].guns;
        let size = zone.high - zone.low;
        let charted = || batteries.iter().flat_map(|battery| guns.batteries[battery].zones);
        let fits = |width: i32, depth: i32| {
            charted().any(|own| [own.x / 2, own.x / 4].contains(&(width / 2)))
                && charted().any(|own| own.y / 2 == depth / 2)
        };
        let is_from_flank = guns.batteries[batteries.lead()].from.step(1).y == 0;
        (way == Way::Direct || !is_from_flank) && fits(size.x, size.y)
            || (way == Way::Direct || is_from_flank) && fits(size.y, size.x)
    }
}
