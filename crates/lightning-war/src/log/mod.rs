//! A playout's events in words that a player can follow on the board.

mod position;

use super::board::{ATTACKER, Batteries, Battery, Board, Unit};
use super::event::{Cause, Event, Phase};
use super::orders::{Aim, Call, Line, Way};
use super::spec::{self, Shell};
use super::state::Activity;
use sandtable_core::record::{Gesture, Position, plural};
use sandtable_core::{LogEntry, Observer, Record, Side};
use sandtable_geometry::plane::Point;

pub struct Log<'a> {
    board: &'a Board,
    record: &'a mut Record,
    turn: u8,
    /// The phase that has begun, until something happens in it.
    phase: Option<Phase>,
    /// Where each unit is, as far as the events have told.
    places: [[Point; 64]; 2],
    /// The side of the event that is being told.
    side: Side,
    /// For each side's next order.
    reasons: [Option<String>; 2],
}

/// The kinds of entry that can tell of a policy's decision.
const ORDERS: [&str; 5] = ["call", "plot", "send", "site", "counterbattery"];

fn shell(shell: Shell) -> &'static str {
    ["high explosive", "airburst", "smoke", "white phosphorus"][shell as usize]
}

impl<'a> Log<'a> {
    pub fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
        Log {
            board,
            record,
            turn: 0,
            phase: None,
            places: [[Point::default(); 64]; 2],
            side: ATTACKER,
            reasons: [None, None],
        }
    }

    fn place(&self, point: Point) -> String {
        self.board.ground.table.name(point)
    }

    fn guns(&self, side: Side, batteries: Batteries) -> String {
        let army = &self.board.armies[side];
        let names: Vec<String> =
            batteries.iter().map(|battery| army.guns.batteries[battery].name.to_lowercase()).collect();
        format!("{} {}", army.label.name, names.join(", "))
    }

    fn write(&mut self, depth: u8, kind: &'static str, points: &[Point], text: String) -> &mut LogEntry {
        if let Some(phase) = self.phase.take().filter(|_| depth > 1) {
            self.write(1, "phase", &[], ["Artillery", "Movement", "Direct fire"][phase as usize].into());
        }
        let entry = LogEntry {
            turn: self.turn.into(),
            side: (depth > 1).then(|| self.board.armies[self.side].label.id.clone()),
            reason: ORDERS.contains(&kind).then(|| self.reasons[self.side].take()).flatten(),
            gesture: match kind {
                "move" => Gesture::Move,
                "fire" => Gesture::Fire,
                "spotting_round" => Gesture::Barrage,
                "barrage" => Gesture::Sweep,
                _ => Gesture::Plain,
            },
            kind,
            depth,
            text,
            ..self.board.ground.table.entry(points)
        };
        self.record.entries.push_mut(entry)
    }

    /// An entry that starts with a unit's name.
    fn of_unit(
        &mut self,
        depth: u8,
        kind: &'static str,
        unit: Unit,
        points: &[Point],
        text: &str,
    ) -> &mut LogEntry {
        let name = &self.board.armies[self.side].troops.units[unit].name;
        let piece = self.board.number(self.side, unit);
        let entry = self.write(depth, kind, points, format!("{name} {text}"));
        entry.units = vec![name.clone()];
        entry.pieces = vec![piece];
        entry
    }

    /// An entry that starts with the names of batteries.
    fn of_guns(
        &mut self,
        depth: u8,
        kind: &'static str,
        batteries: Batteries,
        points: &[Point],
        text: &str,
    ) -> &mut LogEntry {
        let guns = &self.board.armies[self.side].guns;
        let entry = self.write(depth, kind, points, format!("{}: {text}", self.guns(self.side, batteries)));
        entry.units = batteries.iter().map(|battery| guns.batteries[battery].name.clone()).collect();
        entry
    }

    fn plotted(&mut self, line: Line) {
        let objective = |at: u8| &self.board.objectives[usize::from(at)].label.name;
        let start = line.after.map_or(format!("from turn {}", line.turn), |at| {
            format!("from {} after {} falls", plural(line.turn, "turn"), objective(at))
        });
        let until = line.until.map_or(String::new(), |at| format!(", or until {} falls", objective(at)));
        let (points, task) = match line.aim {
            Aim::Point(aim) => (vec![aim], format!("{} on {}", shell(line.shell), self.place(aim))),
            _ => (Vec::new(), "counterbattery fire".to_owned()),
        };
        self.of_guns(
            2,
            "plot",
            line.batteries,
            &points,
            &format!("planned {task} for {} {start}{until}", plural(line.turns, "turn")),
        );
    }

    fn called(&mut self, call: Call, way: Way, due: u16) {
        let ways = [
            "to plan",
            "by estimate",
            "from the map",
            "as a platoon's call",
            "as a correction",
            "as a registered point",
            "direct",
        ];
        let guns = self.guns(self.side, call.batteries);
        let sheaf = if call.converged { ", converged" } else { "" };
        let fire = format!("{} of {}{sheaf}", plural(call.turns, "turn"), shell(call.shell));
        let text = format!(
            "calls {guns} on {} {}: {fire}, due in turn {due}",
            self.place(call.aim),
            ways[way as usize]
        );
        self.of_unit(2, "call", call.caller, &[call.aim], &text);
    }

    /// Only the changes that no other entry tells of.
    fn changed(&mut self, battery: Battery, activity: Activity, was_shifting: bool) {
        let text = match activity {
            Activity::InTransit => "on the road",
            Activity::SettingUp => "setting up",
            Activity::TakingDown => "taking down",
            Activity::Waiting if was_shifting => "ready",
            _ => return,
        };
        self.of_guns(2, "battery", Batteries::only(battery), &[], text);
    }

    fn artillery(&mut self, event: Event) {
        match event {
            Event::Reported(report) => {
                let text = format!(
                    "{} intelligence reports an enemy at {}",
                    self.board.armies[self.side].label.name,
                    self.place(report.at)
                );
                self.write(2, "report", &[report.at], text);
            }
            Event::Sited { battery, distance, band } => {
                let guns = &self.board.armies[self.side].guns;
                let only = Batteries::only(battery);
                let weapon = spec::describe(guns.batteries[battery].calibre, guns.batteries[battery].kind);
                let place = if guns.direct.has(battery) {
                    "on the board".to_owned()
                } else if guns.mortars.has(battery) {
                    format!("{distance} m behind the edge")
                } else {
                    format!("{distance} m away, at {} range", ["short", "medium", "long"][band as usize])
                };
                self.of_guns(2, "site", only, &[], &format!("{weapon}s {place}"));
            }
            Event::Plotted(line) => self.plotted(line),
            Event::Changed { battery, from, activity } => {
                self.changed(battery, activity, from == Activity::SettingUp)
            }
            Event::Called { call, way, due } => self.called(call, way, due),
            Event::SpottingRound { batteries, at } => {
                let text = format!("a spotting round at {}", self.place(at));
                self.of_guns(2, "spotting_round", batteries, &[at], &text);
            }
            Event::Landed { batteries, way, shell: kind, aim, zone, rounds } => {
                let size = zone.high - zone.low;
                let planned = if way == Way::Plan { " to plan" } else { "" };
                let fall = format!(
                    "{} by {} m at {}, {} m from the aim",
                    size.x,
                    size.y,
                    self.place(zone.centre()),
                    zone.centre().distance(aim)
                );
                let text = format!("{rounds} rounds of {}{planned} on {fall}", shell(kind));
                self.of_guns(2, "barrage", batteries, &zone.corners(), &text).figures.strength = Some(rounds);
            }
            Event::Screen { cloud, until } => {
                _ = self.write(
                    3,
                    "smoke",
                    &[cloud.centre()],
                    format!("Smoke lies about {} through turn {until}", self.place(cloud.centre())),
                )
            }
            Event::Ignited(fire) => {
                _ = self.write(
                    3,
                    "blaze",
                    &[fire.centre()],
                    format!("A fire starts at {}", self.place(fire.centre())),
                )
            }
            Event::Replied { battery, at, hit } => {
                let result = if hit.any() {
                    format!("forces {} to move", self.guns(self.side.enemy(), hit))
                } else {
                    "forces none to move".to_owned()
                };
                self.of_guns(
                    2,
                    "counterbattery",
                    Batteries::only(battery),
                    &[],
                    &format!("answers {} of the enemy's batteries, and {result}", at.len()),
                );
            }
            _ => {}
        }
    }
}

impl Observer<(Side, Event)> for Log<'_> {
    fn notice(&mut self, &(side, event): &(Side, Event)) {
        self.side = side;
        match event {
            Event::Turn(turn) => {
                self.turn = turn;
                self.write(0, "turn", &[], format!("Turn {turn}"));
            }
            Event::Resumed(fact) => self.resumed(fact),
            Event::Phase(phase) => self.phase = Some(phase),
            Event::Placed { unit, at } => {
                self.places[side][unit] = at;
                self.of_unit(2, "set_up", unit, &[at], &format!("starts at {}", self.place(at)));
            }
            Event::Sent { unit, to } => {
                _ = self.of_unit(2, "send", unit, &[to], &format!("is sent to {}", self.place(to)))
            }
            Event::Moved { unit, from, to } => {
                self.places[side][unit] = to;
                self.of_unit(2, "move", unit, &[from, to], &format!("moves to {}", self.place(to)));
            }
            Event::Shot { unit, target, hit } => {
                let name = &self.board.armies[side.enemy()].troops.units[target].name;
                let at = self.places[side.enemy()][target];
                let range = at.distance(self.places[side][unit]);
                let text = format!("fires at {name}, {range} m off{}", if hit { ", and hits" } else { "" });
                let entry = self.of_unit(2, "fire", unit, &[at], &text);
                entry.figures.range = Some(range.into());
                entry.figures.hits = Some(hit.into());
                entry.target = Some(name.clone());
            }
            Event::Shelled { unit, exposure, chance, hits, is_own } => {
                let places = [
                    "standing",
                    "prone",
                    "in woods",
                    "in a building",
                    "in foxholes",
                    "under a roof",
                    "unarmoured",
                    "thinly armoured",
                    "armoured",
                ];
                let whose = if is_own { "its own side's" } else { "the" };
                let percent = f64::from(chance) / 655.36;
                let text = format!(
                    "is under {whose} shells, {}: {} at {percent:.1}% each",
                    places[exposure as usize],
                    plural(hits, "hit")
                );
                self.of_unit(3, "shelled", unit, &[self.places[side][unit]], &text).figures.hits =
                    Some(hits.into());
            }
            Event::Down(unit) => _ = self.of_unit(3, "down", unit, &[], "is down"),
            Event::Up(unit) => _ = self.of_unit(3, "up", unit, &[], "is up again"),
            Event::Lost { unit, steps, cause } => {
                let verb = match cause {
                    Cause::Surrender => "gives up, with",
                    Cause::Fled => "leaves the field, with",
                    _ => "loses",
                };
                self.of_unit(
                    3,
                    "loss",
                    unit,
                    &[self.places[side][unit]],
                    &format!("{verb} {}", plural(steps, "step")),
                )
                .steps = Some(steps.into());
            }
            Event::Objective { objective } => {
                let own = &self.board.objectives[objective];
                let was_ours = self.board.scoring.prizes[objective].holder == Some(self.side);
                let text = format!("{} is {}", own.label.name, if was_ours { "retaken" } else { "taken" });
                self.write(3, "objective", &[own.at], text);
            }
            Event::Left { unit, exit } => {
                let name = &self.board.armies[self.side].troops.units[unit].name;
                let text = format!("{name} leaves the board, for {} VP", self.board.scoring.exits[exit].each);
                self.write(3, "exit", &[self.board.exits[exit].centre()], text);
            }
            Event::Refused(what) => {
                _ = self.write(2, "refused", &[], format!("An illegal {what} is refused"))
            }
            other => self.artillery(other),
        }
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }

    fn overhear(&mut self, side: Side, reason: &dyn Fn() -> Option<String>) {
        self.reasons[side] = reason();
    }
}
