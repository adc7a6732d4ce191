//! The replay: events put into words that a player can follow with the charts beside them.

mod command;
mod position;
mod support;

use super::board::{Board, Condition, Light, Reaction, UnitId};
use super::event::{Cause, Event, Shot, Travel};
use super::orders::Pace;
use super::spec::Marker;
use super::staff::Plot;
use super::state::Phase;
use sandtable_core::record::{Figures, Gesture, Position};
use sandtable_core::{LogEntry, Observer, Record, Side};
use sandtable_geometry::hex::Cell;

pub struct Log<'a> {
    board: &'a Board,
    record: &'a mut Record,
    turn: u16,
    /// By unit.
    steps: Vec<u8>,
    paralyzed: Vec<bool>,
    cells: Vec<Cell>,
    /// The unit and manner of the last entry, while it is a move that the next may continue.
    moving: Option<(UnitId, Travel)>,
    /// The unit and cause of the last entry, while it is a loss.
    losing: Option<(UnitId, Cause)>,
    /// The heading of a phase in which nothing has happened yet.
    heading: Option<LogEntry>,
    /// For the next order.
    reason: Option<String>,
}

const ACTION: u8 = 2;
const EFFECT: u8 = 3;

impl<'a> Log<'a> {
    pub fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
        let steps = board.roster.postings.iter().map(|posting| posting.steps).collect();
        Log {
            board,
            record,
            reason: None,
            turn: 0,
            steps,
            paralyzed: vec![false; board.roster.counters.len()],
            cells: vec![Cell::NOWHERE; board.roster.counters.len()],
            moving: None,
            losing: None,
            heading: None,
        }
    }

    fn unit(&self, id: UnitId) -> &'a str {
        &self.board.roster.postings[id.index()].name
    }

    fn units(&self, ids: &[UnitId]) -> String {
        ids.iter().map(|&id| self.unit(id)).collect::<Vec<_>>().join(", ")
    }

    fn hex(&self, cell: Cell) -> String {
        self.board.terrain.name(cell)
    }

    fn army(&self, side: Side) -> &'a str {
        &self.board.armies[side].name
    }

    fn landing(&self, landed: Option<Cell>) -> String {
        landed.map_or("off the map".to_owned(), |cell| format!("on {}", self.hex(cell)))
    }

    fn plotted(&self, side: Side, plot: Plot) -> &'a str {
        plot.battery
            .map_or("Rockets", |battery| &self.board.armies[side].batteries[usize::from(battery)].name)
    }

    /// An entry whose side is that of its first unit.
    fn entry(
        &self,
        kind: &'static str,
        depth: u8,
        units: &[UnitId],
        places: &[Cell],
        text: String,
    ) -> LogEntry {
        LogEntry {
            turn: self.turn,
            kind,
            side: units.first().map(|&id| self.board.armies[self.board.counter(id).side].id.clone()),
            units: units.iter().map(|&id| self.unit(id).to_owned()).collect(),
            places: places.iter().map(|&cell| self.hex(cell)).collect(),
            pieces: units.iter().map(|id| id.index()).collect(),
            sites: places.iter().map(|cell| cell.index()).collect(),
            gesture: match kind {
                "move" | "retreat" => Gesture::Move,
                "fire" | "overwatch" | "marker" => Gesture::Fire,
                "assault" => Gesture::Attack,
                "barrage" => Gesture::Barrage,
                _ => Gesture::Plain,
            },
            text,
            depth,
            ..LogEntry::default()
        }
    }

    fn by(&self, side: Side, roll: Option<u8>, entry: LogEntry) -> LogEntry {
        LogEntry { side: Some(self.board.armies[side].id.clone()), roll, ..entry }
    }

    fn turn(&self) -> LogEntry {
        let turn = self.board.schedule.turns[usize::from(self.turn)];
        let light = match turn.light {
            Light::Day => "day",
            Light::Twilight => "twilight",
            Light::Night => "night",
        };
        let text = if self.turn == 0 {
            "Before play".to_owned()
        } else {
            format!("Turn {}, {} ({light})", self.turn, turn.time)
        };
        self.entry("turn", 0, &[], &[], text)
    }

    fn shot(&self, shot: &Shot) -> LogEntry {
        let firers = self.units(&shot.firers);
        let target = self.hex(shot.target);
        let spotted = if shot.spotters.is_empty() {
            String::new()
        } else {
            format!(", spotted by {}", self.units(&shot.spotters))
        };
        let (kind, depth, what) = match shot.cause {
            Cause::Overwatch => ("overwatch", EFFECT, format!("Overwatch by {firers} on {target}")),
            Cause::Assault => ("assault_fire", EFFECT, format!("{} fire in {target}", self.army(shot.side))),
            Cause::Mines => ("mines", EFFECT, format!("Mines in {target}")),
            Cause::Artillery | Cause::Preparation => ("barrage", EFFECT, format!("Shells hit {target}")),
            _ => ("fire", ACTION, format!("Fire on {target} by {firers}{spotted}")),
        };
        let charts = &self.board.charts;
        let row = match shot.row.min(charts.top_row()) {
            ..0 => "off the table".to_owned(),
            row => format!("row {}", charts.fire.table.label(row as usize)),
        };
        let (strength, entered) = match shot.point {
            true => (
                format!("point fire by {}", count(shot.strength, "step")),
                (*charts.point_fire.strength.at(shot.strength as i32)).into(),
            ),
            false => (format!("strength {}", shot.strength), shot.strength),
        };
        let shift = shot.row - charts.row(entered);
        let result = match shot.hit.steps() {
            0 if shot.hit.tests_morale() && !shot.point => "morale check".to_owned(),
            0 => "no effect".to_owned(),
            steps => count(steps.into(), "step"),
        };
        let guns: Vec<String> =
            shot.gun_rolls.iter().map(|(roll, needs)| format!("needs {needs}, roll {roll}")).collect();
        let roll = shot.gun_rolls.first().map_or(charts.fire.dice.shown(shot.roll), |&(roll, _)| roll);
        let text = match guns[..] {
            [] => format!("{what}: {strength}, shift {shift:+}, {row}, roll {roll}: {result}"),
            _ => format!("{what}: point fire, {}: {result}", guns.join("; ")),
        };
        let figures = Figures {
            strength: Some(shot.strength as i32),
            shift: guns.is_empty().then_some(shift),
            range: self.range(shot),
            needs: shot.gun_rolls.first().map(|&(_, needs)| needs),
            hits: Some(shot.hit.steps().into()),
        };
        let entry = LogEntry { figures, ..self.entry(kind, depth, &shot.firers, &[shot.target], text) };
        self.by(shot.side, Some(roll), entry)
    }

    /// That of the farthest firer. Both sides of an assault fight in one hex.
    fn range(&self, shot: &Shot) -> Option<f64> {
        let distance = |id: &UnitId| match shot.cause {
            Cause::Assault => 0,
            _ => self.board.terrain.grid.distance(self.cells[id.index()], shot.target),
        };
        shot.firers.iter().map(distance).max().map(f64::from)
    }

    /// A unit's hexes make one entry until something interrupts them.
    fn moved(&mut self, unit: UnitId, from: Cell, to: Cell, travel: Travel) -> LogEntry {
        self.cells[unit.index()] = to;
        let on_foot =
            |travel| if travel == Travel::Own(Pace::Road) { Travel::Own(Pace::CrossCountry) } else { travel };
        let step =
            format!(" {}{}", self.hex(to), if travel == Travel::Own(Pace::Road) { " (road)" } else { "" });
        let (kind, depth, verb) = match travel {
            _ if from == Cell::NOWHERE => ("move", ACTION, "enters at".to_owned()),
            Travel::Own(Pace::Drive) => ("move", ACTION, format!("drives from {} to", self.hex(from))),
            Travel::Own(_) => ("move", ACTION, format!("moves from {} to", self.hex(from))),
            Travel::Towed => ("move", EFFECT, format!("is towed from {} to", self.hex(from))),
            Travel::Retreat => ("retreat", EFFECT, format!("runs from {} to", self.hex(from))),
            Travel::Advance => ("move", EFFECT, "takes".to_owned()),
        };
        let continued = self.moving.replace((unit, on_foot(travel))) == Some((unit, on_foot(travel)));
        let start: Vec<Cell> = Some(from).filter(|&from| from != Cell::NOWHERE).into_iter().collect();
        let earlier = self.record.entries.pop_if(|_| continued);
        let mut entry = earlier.unwrap_or_else(|| {
            self.entry(kind, depth, &[unit], &start, format!("{} {verb}", self.unit(unit)))
        });
        entry.text += &step;
        entry.places.push(self.hex(to));
        entry.sites.push(to.index());
        entry
    }

    fn loss(&mut self, unit: UnitId, cell: Cell, steps: u8, cause: Cause) -> LogEntry {
        let continued = self.losing.replace((unit, cause)) == Some((unit, cause));
        let total = u32::from(steps)
            + self.record.entries.pop_if(|_| continued).and_then(|entry| entry.steps).unwrap_or(0);
        let left = &mut self.steps[unit.index()];
        *left = left.saturating_sub(steps);
        let left = if *left == 0 { "and is gone".to_owned() } else { format!("and has {left} left") };
        let how = match cause {
            Cause::Retreat => " in the rout",
            Cause::Surrender => " as prisoners",
            Cause::FrontLine => " on the enemy's front line",
            _ => "",
        };
        let text = format!("{} loses {}{how}, {left}", self.unit(unit), count(total, "step"));
        LogEntry { steps: Some(total), ..self.entry("loss", EFFECT, &[unit], &[cell], text) }
    }

    fn words(&mut self, event: &Event) -> Option<LogEntry> {
        let board = self.board;
        Some(match *event {
            Event::TakenUp(ref resumption) => {
                self.take_up(&resumption.state);
                return None;
            }
            Event::Turn(turn) => {
                self.turn = turn;
                self.heading = None;
                self.turn()
            }
            Event::Weather { kind, roll } => {
                let weather = &board.schedule.weather[usize::from(kind)];
                let rolled = roll.map(|roll| format!(" (roll {roll})")).unwrap_or_default();
                let text = format!(
                    "Weather: {}, visibility {} in the light{rolled}",
                    weather.name, weather.visibility
                );
                LogEntry { roll, ..self.entry("weather", 1, &[], &[], text) }
            }
            Event::Initiative { phase: Phase::Action, side, first } => {
                self.heading = None;
                let text = format!(
                    "{} initiative: goes {}",
                    self.army(side),
                    if side == first { "first" } else { "second" }
                );
                self.by(side, None, self.entry("initiative", 1, &[], &[], text))
            }
            Event::Phase { phase, side } => {
                let name = [
                    "plotting",
                    "set-up",
                    "infiltration",
                    "preparation",
                    "command",
                    "artillery",
                    "action phase",
                ][phase as usize];
                self.heading = Some(self.by(
                    side,
                    None,
                    self.entry("phase", 1, &[], &[], format!("{} {name}", self.army(side))),
                ));
                return None;
            }
            Event::Plotted { side, plot } => {
                let text = format!("{} plotted on {}", self.plotted(side, plot), self.hex(plot.target));
                self.by(side, None, self.entry("plot", ACTION, &[], &[plot.target], text))
            }
            Event::Placed { unit, cell, moving, dug_in } => {
                self.cells[unit.index()] = cell;
                let posture = if dug_in {
                    ", dug in"
                } else if moving {
                    ", in Move Mode"
                } else {
                    ""
                };
                let shaken = match self.board.roster.postings[unit.index()].state {
                    Condition::Suppressed => ", suppressed",
                    Condition::Paralyzed => ", paralyzed",
                    _ => "",
                };
                let text = format!(
                    "{} ({}) at {}{posture}{shaken}",
                    self.unit(unit),
                    count(self.steps[unit.index()].into(), "step"),
                    self.hex(cell)
                );
                self.entry("set_up", ACTION, &[unit], &[cell], text)
            }
            Event::Mined { side, cell } => self.by(
                side,
                None,
                self.entry(
                    "minefield",
                    ACTION,
                    &[],
                    &[cell],
                    format!("{} minefield at {}", self.army(side), self.hex(cell)),
                ),
            ),
            Event::Command(side, ref event) => self.command(side, event)?,
            Event::Mustered { .. }
            | Event::Resupplied { .. }
            | Event::Exited { .. }
            | Event::TowerTaken { .. }
            | Event::LongGunsReady { .. }
            | Event::LongShot { .. }
            | Event::FriendlyFire
            | Event::Prepared { .. }
            | Event::Called(..)
            | Event::Mission { .. }
            | Event::End { .. } => self.support(event)?,
            Event::Moved { unit, from, to, travel } => self.moved(unit, from, to, travel),
            Event::Halted(unit) => {
                match self.record.entries.pop_if(|_| self.moving.is_some_and(|(last, _)| last == unit)) {
                    Some(entry) => LogEntry { text: entry.text + ", and goes into Fire Mode", ..entry },
                    None => self.entry(
                        "mode",
                        ACTION,
                        &[unit],
                        &[],
                        format!("{} goes into Fire Mode", self.unit(unit)),
                    ),
                }
            }
            Event::MarkerFired { unit, target, marker, landed, .. } => {
                let round = if marker == Marker::Smoke { "smoke" } else { "illumination" };
                let text = format!(
                    "{} fires {round} at {}, which falls {}",
                    self.unit(unit),
                    self.hex(target),
                    self.landing(landed)
                );
                self.entry("marker", ACTION, &[unit], &[target], text)
            }
            Event::Assault { ref units, target } => self.entry(
                "assault",
                ACTION,
                units,
                &[target],
                format!("Assault on {} by {}", self.hex(target), self.units(units)),
            ),
            Event::Repulsed { side, target } => self.by(
                side,
                None,
                self.entry(
                    "repulse",
                    EFFECT,
                    &[],
                    &[target],
                    format!("The assault on {} fails", self.hex(target)),
                ),
            ),
            Event::Shot(ref shot) => self.shot(shot),
            Event::KillRoll { side, cause, firer, victim, needs, roll } => {
                let depth = if cause == Cause::AtRoll { ACTION } else { EFFECT };
                let attacker =
                    firer.map_or(if cause == Cause::Mines { "Mines" } else { "Shells" }, |id| self.unit(id));
                let text = format!(
                    "{attacker} against {}: needs {needs} on two dice, roll {roll}",
                    self.unit(victim)
                );
                let mut entry = self.entry("kill_roll", depth, firer.as_slice(), &[], text);
                entry.figures.needs = Some(needs);
                entry.target = Some(self.unit(victim).to_owned());
                self.by(side, Some(roll), entry)
            }
            Event::Loss { unit, cell, steps, cause } => self.loss(unit, cell, steps, cause),
            Event::Morale { ref units, value, roll, reaction } => {
                let result = match reaction {
                    Reaction::Steady => "no effect",
                    Reaction::Suppressed if units.iter().all(|unit| self.paralyzed[unit.index()]) => {
                        "stays paralyzed"
                    }
                    Reaction::Suppressed => "suppressed",
                    Reaction::Retreat => "retreat",
                    Reaction::Paralyzed => "paralyzed",
                    Reaction::Surrender => "surrender",
                };
                if reaction > Reaction::Suppressed {
                    units
                        .iter()
                        .for_each(|unit| self.paralyzed[unit.index()] = reaction == Reaction::Paralyzed);
                }
                let roll = self.board.charts.morale.dice.shown(roll);
                let text = format!("Morale {value} for {}, roll {roll}: {result}", self.units(units));
                let figures = Figures { strength: Some(value), ..Figures::default() };
                LogEntry { roll: Some(roll), figures, ..self.entry("morale", EFFECT, units, &[], text) }
            }
            Event::BattalionMorale { formation, value } => {
                let formation = &board.roster.formations[usize::from(formation)];
                let text = format!("Battalion morale of {} is now {value}", formation.name);
                self.by(formation.side, None, self.entry("battalion_morale", ACTION, &[], &[], text))
            }
            Event::Recovered(unit) => {
                let partly =
                    if std::mem::take(&mut self.paralyzed[unit.index()]) { " to suppressed" } else { "" };
                self.entry("recover", ACTION, &[unit], &[], format!("{} recovers{partly}", self.unit(unit)))
            }
            Event::Assigned { unit, assigned } => {
                let state = if assigned {
                    "is back in its defence area, under orders"
                } else {
                    "is out of its defence area, unassigned"
                };
                self.entry("assignment", EFFECT, &[unit], &[], format!("{} {state}", self.unit(unit)))
            }
            Event::Breaching { unit, cell, cleared } => {
                let text = format!(
                    "{} {} the minefield at {}",
                    self.unit(unit),
                    if cleared { "clears" } else { "works on" },
                    self.hex(cell)
                );
                self.entry("breach", ACTION, &[unit], &[cell], text)
            }
            Event::Captured { objective, side } => {
                let objective = &board.victory.objectives[usize::from(objective)];
                let text = format!("Objective {} is now {}", objective.label.name, self.army(side));
                self.by(side, None, self.entry("objective", EFFECT, &[], &objective.cells, text))
            }
            Event::Refused { side, reason } => self.by(
                side,
                None,
                self.entry("refused", ACTION, &[], &[], format!("An order is refused: {reason}")),
            ),
            Event::CleanUp => {
                self.heading = Some(self.entry("phase", 1, &[], &[], "Clean-up".to_owned()));
                return None;
            }
            Event::Initiative { .. } | Event::Covered { .. } => return None,
        })
    }
}

impl Observer<Event> for Log<'_> {
    fn notice(&mut self, event: &Event) {
        let entry = self.words(event);
        self.moving = self.moving.filter(|_| matches!(event, Event::Moved { .. }));
        self.losing = self.losing.filter(|_| matches!(event, Event::Loss { .. }));
        self.reason.take_if(|_| matches!(event, Event::Phase { .. } | Event::CleanUp));
        if let Some(mut entry) = entry {
            entry.reason = entry.reason.or(self.reason.take_if(|_| entry.depth == ACTION));
            self.record.entries.extend(self.heading.take().into_iter().chain([entry]));
        }
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }

    fn overhear(&mut self, _: Side, reason: &dyn Fn() -> Option<String>) {
        self.reason = reason();
    }
}

fn count(number: u32, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
