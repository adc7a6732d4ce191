//! A playout's events in words that a player can follow on the map.

mod position;
mod results;

use super::board::Board;
use super::event::{Action, Drift, Event, Marker, Placing, Throw};
use super::orders::Task;
use super::pieces;
use super::units::{MOST_UNITS, UnitId, Units};
use sandtable_core::record::{Gesture, Position, plural};
use sandtable_core::{LogEntry, Observer, Record, Side};
use sandtable_geometry::hex::Cell;

pub struct Log<'a> {
    board: &'a Board,
    record: &'a mut Record,
    round: u8,
    /// Where each unit is, as far as the events have told.
    places: [Cell; 2 * MOST_UNITS],
    /// The side whose action turn has begun, until it does something.
    turn: Option<Side>,
    /// For each side's next order.
    reasons: [Option<String>; 2],
}

/// The kinds of entry that can tell of a policy's decision.
const ORDERS: [&str; 8] = ["move", "fire", "op_fire", "barrage", "assault", "special", "card", "watch"];

fn dice(throw: Throw) -> String {
    format!("{} of {} dice on {}+", throw.successes, throw.dice, throw.needs)
}

/// Gives an entry the numbers of its throw.
fn set_throw(entry: &mut LogEntry, throw: Throw) {
    entry.roll = Some(throw.successes);
    entry.figures.strength = Some(throw.dice.into());
    entry.figures.needs = Some(throw.needs.into());
    entry.figures.hits = Some(throw.successes.into());
}

impl<'a> Log<'a> {
    pub(crate) fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
        Log {
            board,
            record,
            round: 0,
            places: [Cell::NOWHERE; 2 * MOST_UNITS],
            turn: None,
            reasons: [None, None],
        }
    }

    fn name(&self, unit: UnitId) -> &'a str {
        &self.board.roster.counter(unit).name
    }

    fn side(&self, side: Side) -> &'a str {
        &self.board.roster.armies[side].name
    }

    fn hex(&self, cell: Cell) -> String {
        self.board.hex_name(cell)
    }

    fn with(&self, side: Side, supports: Units) -> String {
        let names: Vec<&str> = supports.of(side).map(|unit| self.name(unit)).collect();
        if names.is_empty() { String::new() } else { format!(", with {},", names.join(" and ")) }
    }

    fn drift(&self, drift: Drift) -> String {
        match self.board.distance(drift.aim, drift.cell) {
            0 => format!("rolls {}, and is on target", drift.roll),
            hexes => format!("rolls {}, and drifts {hexes} to {}", drift.roll, self.hex(drift.cell)),
        }
    }

    fn write(
        &mut self,
        depth: u8,
        kind: &'static str,
        side: Option<Side>,
        units: Units,
        cells: &[Cell],
        text: String,
    ) -> &mut LogEntry {
        if let Some(side) = self.turn.take().filter(|_| depth > 1) {
            self.write(1, "turn", Some(side), Units::NONE, &[], format!("{} action turn", self.side(side)));
        }
        let members = || units.of(side.unwrap_or_default());
        let gesture = match kind {
            "move" | "retreat" | "advance" => Gesture::Move,
            "fire" | "op_fire" => Gesture::Fire,
            "assault" => Gesture::Attack,
            "barrage" | "strike" => Gesture::Barrage,
            _ => Gesture::Plain,
        };
        let entry = LogEntry {
            turn: self.round.into(),
            side: side.map(|side| self.board.roster.armies[side].id.clone()),
            units: members().map(|unit| self.name(unit).to_owned()).collect(),
            pieces: members().map(|unit| pieces::number(self.board, unit)).collect(),
            places: cells.iter().map(|&cell| self.hex(cell)).collect(),
            sites: cells.iter().map(|cell| cell.index()).collect(),
            reason: side.filter(|_| ORDERS.contains(&kind)).and_then(|side| self.reasons[side].take()),
            kind,
            depth,
            gesture,
            text,
            ..LogEntry::default()
        };
        self.record.entries.push_mut(entry)
    }

    /// An entry that starts with a unit's name, in its hex.
    fn of(&mut self, depth: u8, kind: &'static str, unit: UnitId, text: &str) -> &mut LogEntry {
        let cells = [self.places[unit.index()]];
        self.write(
            depth,
            kind,
            Some(unit.side()),
            Units::only(unit),
            &cells,
            format!("{} {text}", self.name(unit)),
        )
    }

    fn plain(
        &mut self,
        depth: u8,
        kind: &'static str,
        side: impl Into<Option<Side>>,
        cells: &[Cell],
        text: String,
    ) -> &mut LogEntry {
        self.write(depth, kind, side.into(), Units::NONE, cells, text)
    }

    /// A move that nothing has broken into goes on in the same entry.
    fn step(&mut self, unit: UnitId, cell: Cell) {
        let from = std::mem::replace(&mut self.places[unit.index()], cell);
        let piece = pieces::number(self.board, unit);
        let name = self.hex(cell);
        match self.record.entries.last_mut().filter(|last| last.kind == "move" && last.pieces == [piece]) {
            Some(last) => {
                last.text += &format!(", {name}");
                last.places.push(name);
                last.sites.push(cell.index());
            }
            None => {
                let text = format!("{} moves from {} to {name}", self.name(unit), self.hex(from));
                self.write(2, "move", Some(unit.side()), Units::only(unit), &[from, cell], text);
            }
        }
    }

    fn placed(&mut self, unit: UnitId, cell: Cell, how: Placing) {
        let from = std::mem::replace(&mut self.places[unit.index()], cell);
        let hex = self.hex(cell);
        let (depth, kind, verb) = match how {
            Placing::SetUp => (2, "set_up", "sets up in"),
            Placing::Entry => (2, "arrival", "enters at"),
            Placing::Landing => (3, "arrival", "lands in"),
            Placing::FallBack => (3, "retreat", "has no room to stay, and falls back to"),
            Placing::Retreat => (3, "retreat", "retreats to"),
            Placing::Advance => (3, "advance", "advances into"),
            Placing::Haul => (3, "advance", "goes to"),
            Placing::Pushed => (3, "retreat", "is pushed into"),
            Placing::Capture => (3, "capture", "is manned in"),
            Placing::Lifting => (3, "bailey", "is put in"),
        };
        let cells = if matches!(kind, "retreat" | "advance") { &[from, cell][..] } else { &[cell][..] };
        self.write(
            depth,
            kind,
            Some(unit.side()),
            Units::only(unit),
            cells,
            format!("{} {verb} {hex}", self.name(unit)),
        );
    }

    fn acts(&mut self, unit: UnitId, action: Action) {
        let bridge = |at: usize| &self.board.stakes.bridges[at].label.name;
        let (kind, text) = match action {
            Action::Advance | Action::Fire | Action::FireAndMove | Action::Assault => return,
            Action::OpFire => ("watch", "goes into op fire".to_owned()),
            Action::Rest => ("rest", "does nothing".to_owned()),
            Action::Special(Task::Dig) => ("special", "digs".to_owned()),
            Action::Special(Task::LayWire) => ("special", "lays wire".to_owned()),
            Action::Special(Task::Heal(patient)) => ("special", format!("tends {}", self.name(patient))),
            Action::Special(Task::Disarm) => ("special", "lifts the explosives in its hex".to_owned()),
            Action::Special(Task::Haul(gun, _)) => ("special", format!("hauls {}", self.name(gun))),
            Action::Special(Task::Demolish(at)) => (
                "special",
                format!("fires the charges on {}, for {} command", bridge(at), self.board.demolition.cost.0),
            ),
            Action::Special(Task::Build) => ("special", "starts to build its bridge".to_owned()),
            Action::Special(Task::Lift(_)) => ("special", "starts to take up its bridge".to_owned()),
        };
        self.of(2, kind, unit, &text);
    }
}

impl Observer<Event> for Log<'_> {
    fn notice(&mut self, event: &Event) {
        match *event {
            Event::Given(fact) => self.given(fact),
            Event::Round(round) => {
                self.round = round;
                self.plain(
                    0,
                    "round",
                    None,
                    &[],
                    if round == 0 { "Set-up".to_owned() } else { format!("Round {round}") },
                );
            }
            Event::Turn(side) => self.turn = Some(side),
            Event::CommandPhase => _ = self.plain(1, "phase", None, &[], "Command phase".to_owned()),
            Event::StatusPhase => _ = self.plain(1, "phase", None, &[], "Status phase".to_owned()),
            Event::Refused { side, what } => {
                _ = self.plain(
                    2,
                    "refused",
                    side,
                    &[],
                    format!("Refused: an illegal {} {what}", self.side(side)),
                )
            }
            Event::Weather { force, roll, needs } => {
                let force = &self.board.roster.forces[force];
                let result = if roll >= needs { "they fly" } else { "they wait" };
                let entry = self.plain(
                    2,
                    "weather",
                    force.side,
                    &[],
                    format!("{}: a roll of {roll} for the weather, on {needs}+; {result}", force.name),
                );
                entry.roll = Some(roll);
                entry.figures.needs = Some(needs.into());
            }
            Event::Dropped { unit, drift } => {
                self.places[unit.index()] = drift.cell;
                self.of(
                    2,
                    "drop",
                    unit,
                    &format!("aims for {}, {}", self.hex(drift.aim), self.drift(drift)),
                )
                .roll = Some(drift.roll);
            }
            Event::HardLanding { unit, throw } => {
                set_throw(self.of(3, "landing", unit, &format!("comes down badly: {}", dice(throw))), throw)
            }
            Event::Placed { unit, cell, how } => self.placed(unit, cell, how),
            Event::Readied { unit, entrenched } => {
                let bearing = self.board.roster.counter(unit).bearing;
                let states = [
                    ("pinned", bearing.pinned && !bearing.disrupted),
                    ("disrupted", bearing.disrupted),
                    ("entrenched", entrenched),
                    ("unable to dig in", bearing.entrenched && !entrenched),
                ];
                let states: Vec<&str> =
                    states.into_iter().filter_map(|(word, is)| is.then_some(word)).collect();
                self.of(3, "set_up", unit, &format!("starts {}", states.join(" and ")));
            }
            Event::Mined { unit, throw } if throw.dice == 0 => {
                _ = self.of(3, "mines", unit, "picks its way into a minefield")
            }
            Event::Mined { unit, throw } => {
                set_throw(self.of(3, "mines", unit, &format!("is stopped by mines: {}", dice(throw))), throw)
            }
            Event::Left { unit, exit } => {
                let vp = self.board.scoring.exits[exit].each;
                self.of(2, "exit", unit, &format!("leaves the map, for {vp} VP"));
            }
            Event::Concealed(unit) => _ = self.of(3, "concealed", unit, "is concealed"),
            Event::Revealed(unit) => _ = self.of(3, "revealed", unit, "is revealed"),
            Event::Watching { side, units } => {
                self.reasons[side] = None;
                self.write(
                    2,
                    "op_fire_placed",
                    Some(side),
                    units,
                    &[],
                    format!("{} in op fire: {}", self.side(side), plural(units.len() as u8, "unit")),
                );
            }
            Event::Acts { unit, action } => self.acts(unit, action),
            Event::Stepped { unit, cell } => self.step(unit, cell),
            Event::Halted(_) => {}
            Event::Mounted { unit, carrier } => {
                self.places[unit.index()] = self.places[carrier.index()];
                self.of(2, "mount", unit, &format!("is aboard {}", self.name(carrier)));
            }
            Event::Dismounted { unit, cell } => {
                self.places[unit.index()] = cell;
                self.of(2, "dismount", unit, &format!("dismounts in {}", self.hex(cell)));
            }
            Event::Entrenched(unit) => _ = self.of(2, "entrench", unit, "gets into an entrenchment"),
            Event::Pushed { unit, cell } => {
                let text = format!("{} clears the road in {}", self.name(unit), self.hex(cell));
                self.write(2, "push", Some(unit.side()), Units::only(unit), &[cell], text);
            }
            Event::Marked { cell, marker } => {
                let text = match marker {
                    Marker::Entrenchment => "An entrenchment is dug",
                    Marker::Wire => "Wire is laid",
                    Marker::WireCut => "The wire is cleared",
                    Marker::MinesCleared => "The mines are cleared",
                    Marker::Smoke => "Smoke is laid",
                    Marker::Ruin => "The building is wrecked",
                };
                self.plain(3, "marker", None, &[cell], format!("{text} in {}", self.hex(cell)));
            }
            other => self.combat(other),
        }
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }

    fn overhear(&mut self, side: Side, reason: &dyn Fn() -> Option<String>) {
        self.reasons[side] = reason();
    }
}
