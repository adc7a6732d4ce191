//! A playout's events in words that a player can follow on the map.

use super::board::{ATTACKER, Board, DEFENDER, ProfileId, Traits};
use super::event::{Action, BridgeNews, Cause, Drift, Event, Marker, Placing, Throw};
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

impl<'a> Log<'a> {
    pub fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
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
        (depth, kind): (u8, &'static str),
        side: Option<Side>,
        units: Units,
        cells: &[Cell],
        text: String,
    ) -> &mut LogEntry {
        if let Some(side) = self.turn.take().filter(|_| depth > 1) {
            self.write((1, "turn"), Some(side), Units::NONE, &[], format!("{} action turn", self.side(side)));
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
    fn of(&mut self, how: (u8, &'static str), unit: UnitId, text: &str) -> &mut LogEntry {
        let cells = [self.places[unit.index()]];
        self.write(how, Some(unit.side()), Units::only(unit), &cells, format!("{} {text}", self.name(unit)))
    }

    fn plain(
        &mut self,
        how: (u8, &'static str),
        side: impl Into<Option<Side>>,
        cells: &[Cell],
        text: String,
    ) -> &mut LogEntry {
        self.write(how, side.into(), Units::NONE, cells, text)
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
                self.write((2, "move"), Some(unit.side()), Units::only(unit), &[from, cell], text);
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
            (depth, kind),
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
            Action::Special(Task::Disarm) => ("special", "lifts the charges".to_owned()),
            Action::Special(Task::Haul(gun, _)) => ("special", format!("hauls {}", self.name(gun))),
            Action::Special(Task::Demolish(at)) => (
                "special",
                format!("fires the charges on {}, for {} command", bridge(at), self.board.demolition.cost.0),
            ),
            Action::Special(Task::Build) => ("special", "starts to build its bridge".to_owned()),
            Action::Special(Task::Lift(_)) => ("special", "starts to take up its bridge".to_owned()),
        };
        self.of((2, kind), unit, &text);
    }

    fn hurt(&mut self, unit: UnitId, left: ProfileId, steps: u8, cause: Cause) {
        let profile = self.board.profile(left);
        let is_vehicle = self.board.profile(self.board.roster.counter(unit).profile).is(Traits::VEHICLE);
        let text = match (left == ProfileId::GONE, cause) {
            (true, Cause::Rout) => "is routed".to_owned(),
            (true, Cause::Carrier) => "is lost with its vehicle".to_owned(),
            (true, Cause::Landing) => "is lost in the landing".to_owned(),
            (true, Cause::Demolition) => "goes down with the bridge".to_owned(),
            (true, Cause::Abandoned) => "has nowhere to be pushed, and is abandoned".to_owned(),
            (true, _) if is_vehicle => "is destroyed".to_owned(),
            (true, _) => "is wiped out".to_owned(),
            _ if profile.is(Traits::HEAVY_DAMAGE) => "is heavily damaged".to_owned(),
            _ if is_vehicle => "is lightly damaged".to_owned(),
            _ if steps == 0 => "loses its weapon".to_owned(),
            _ => format!("loses {}, and has {} left", plural(steps, "figure"), profile.steps),
        };
        self.of((3, if steps > 0 { "loss" } else { "damage" }), unit, &text).steps =
            (steps > 0).then_some(steps.into());
    }

    fn combat(&mut self, event: Event) {
        let kind = |suppressive: bool| if suppressive { "suppressive" } else { "normal" };
        match event {
            Event::Fired { attack, op_fire, throw } => {
                let lead = attack.lead;
                let target = attack.shot.target;
                let cell = self.places[target.index()];
                let with = self.with(lead.side(), attack.supports);
                let text = format!(
                    "{}{with} {} at {} in {}, range {}, {}: {}",
                    self.name(lead),
                    if op_fire { "takes op fire" } else { "fires" },
                    self.name(target),
                    self.hex(cell),
                    self.board.distance(self.places[lead.index()], cell),
                    kind(attack.shot.suppressive),
                    dice(throw)
                );
                let how = if op_fire { (3, "op_fire") } else { (2, "fire") };
                self.write(how, Some(lead.side()), attack.supports | Units::only(lead), &[cell], text).roll =
                    Some(throw.successes);
            }
            Event::Shelled { barrage, throw } => {
                let lead = barrage.lead;
                let with = self.with(barrage.lead.side(), barrage.supports);
                let text = format!(
                    "{}{with} shells {}, {}: {}",
                    self.name(lead),
                    self.hex(barrage.cell),
                    kind(barrage.suppressive),
                    dice(throw)
                );
                self.write(
                    (2, "barrage"),
                    Some(lead.side()),
                    barrage.supports | Units::only(lead),
                    &[barrage.cell],
                    text,
                )
                .roll = Some(throw.successes);
            }
            Event::Assaulted { unit, supports, cell, attack, reply, cover } => {
                let name = self.name(unit);
                let with = self.with(unit.side(), supports);
                let text = format!(
                    "{name}{with} assaults {}: {}; cover stops {}; the defenders answer with {}",
                    self.hex(cell),
                    dice(attack),
                    dice(cover),
                    dice(reply)
                );
                self.write((2, "assault"), Some(unit.side()), supports | Units::only(unit), &[cell], text)
                    .roll = Some(attack.successes);
            }
            Event::Defended { unit, throw, hits, .. } => {
                let defence = if throw.dice == 0 {
                    "has no defence".to_owned()
                } else {
                    format!("defends with {}", dice(throw))
                };
                self.of((3, "defence"), unit, &format!("{defence}: {}", plural(hits, "hit"))).roll =
                    Some(throw.successes);
            }
            Event::Shaken { unit, disrupted } => {
                _ = self.of((3, "suppression"), unit, if disrupted { "is disrupted" } else { "is pinned" })
            }
            Event::Hurt { unit, profile, steps, cause } => self.hurt(unit, profile, steps, cause),
            Event::Healed { unit, roll, .. } => {
                let result =
                    if roll >= self.board.dice.heal.0 { "gets a figure back" } else { "is no better" };
                self.of((3, "healing"), unit, &format!("{result}, on a roll of {roll}")).roll = Some(roll);
            }
            _ => self.affairs(event),
        }
    }

    fn affairs(&mut self, event: Event) {
        let board = self.board;
        let card = |side: Side, card: u8| &board.roster.armies[side].cards[usize::from(card)].spec;
        match event {
            Event::Drew { side, card: at } => {
                _ = self.plain(
                    (2, "draw"),
                    side,
                    &[],
                    format!("{} card drawn: {}", self.side(side), card(side, at).name),
                )
            }
            Event::Called { side, card: at, cell, cost, roll } => {
                let spec = card(side, at);
                let hex = self.hex(cell);
                let text = format!(
                    "{} {} on {hex}, for {cost} command, rolls {roll} for contact on {}+",
                    self.side(side),
                    spec.name,
                    spec.contact.0
                );
                self.plain((2, "card"), side, &[cell], text).roll = Some(roll);
            }
            Event::Struck { side, drift, throw, .. } => {
                self.plain(
                    (3, "strike"),
                    side,
                    &[drift.cell],
                    format!("It {}: {}", self.drift(drift), dice(throw)),
                )
                .roll = Some(throw.successes);
            }
            Event::Demolition { bridge, roll, needs } => {
                let text = format!("It rolls {roll}, and needs {needs}+");
                self.plain((3, "demolition"), DEFENDER, &[board.stakes.bridges[bridge].cell], text).roll =
                    Some(roll);
            }
            Event::Bridge { bridge, news } => {
                let (side, text) = match news {
                    BridgeNews::Crossed => (ATTACKER, "has been crossed, and is now harder to blow"),
                    BridgeNews::DetonatorSmashed => (ATTACKER, "is safe: its detonator is smashed"),
                    BridgeNews::Disarmed => (ATTACKER, "is safe: its charges are lifted"),
                    BridgeNews::Blown => (DEFENDER, "is blown"),
                };
                let bridge = &board.stakes.bridges[bridge];
                self.plain((3, "bridge"), side, &[bridge.cell], format!("{} {text}", bridge.label.name));
            }
            Event::Bailey { truck, cell, stands } => {
                let text = format!(
                    "The Bailey bridge at {} {}",
                    self.hex(cell),
                    if stands { "is open" } else { "is taken up" }
                );
                self.write((2, "bailey"), Some(truck.side()), Units::only(truck), &[cell], text);
            }
            Event::Control { cell, side } => {
                _ = self.plain(
                    (3, "control"),
                    side,
                    &[cell],
                    format!("{} control of {}", self.side(side), self.hex(cell)),
                )
            }
            Event::Income { side, command, bid } => {
                self.plain(
                    (2, "command"),
                    side,
                    &[],
                    format!(
                        "{} command: {command} gained, {bid} put on the initiative card",
                        self.side(side)
                    ),
                );
            }
            Event::Initiative(side) => {
                _ = self.plain((2, "initiative"), side, &[], format!("{} initiative", self.side(side)))
            }
            Event::Ended { level } => {
                _ = self.plain(
                    (1, "end"),
                    None,
                    &[],
                    format!("The result: {}", board.stakes.levels[usize::from(level)].level.name),
                )
            }
            _ => {}
        }
    }
}

impl Observer<Event> for Log<'_> {
    fn notice(&mut self, event: &Event) {
        match *event {
            Event::Round(round) => {
                self.round = round;
                self.plain(
                    (0, "round"),
                    None,
                    &[],
                    if round == 0 { "Set-up".to_owned() } else { format!("Round {round}") },
                );
            }
            Event::Turn(side) => self.turn = Some(side),
            Event::CommandPhase => _ = self.plain((1, "phase"), None, &[], "Command phase".to_owned()),
            Event::StatusPhase => _ = self.plain((1, "phase"), None, &[], "Status phase".to_owned()),
            Event::Refused { side, what } => {
                _ = self.plain(
                    (2, "refused"),
                    side,
                    &[],
                    format!("Refused: an illegal {} {what}", self.side(side)),
                )
            }
            Event::Weather { force, roll, needs } => {
                let force = &self.board.roster.forces[force];
                let result = if roll >= needs { "they fly" } else { "they wait" };
                self.plain(
                    (2, "weather"),
                    force.side,
                    &[],
                    format!("{}: a roll of {roll} for the weather, on {needs}+; {result}", force.name),
                )
                .roll = Some(roll);
            }
            Event::Dropped { unit, drift } => {
                self.places[unit.index()] = drift.cell;
                self.of(
                    (2, "drop"),
                    unit,
                    &format!("aims for {}, {}", self.hex(drift.aim), self.drift(drift)),
                )
                .roll = Some(drift.roll);
            }
            Event::HardLanding { unit, throw } => {
                self.of((3, "landing"), unit, &format!("comes down badly: {}", dice(throw))).roll =
                    Some(throw.successes)
            }
            Event::Placed { unit, cell, how } => self.placed(unit, cell, how),
            Event::Concealed(unit) => _ = self.of((3, "concealed"), unit, "is concealed"),
            Event::Revealed(unit) => _ = self.of((3, "revealed"), unit, "is revealed"),
            Event::Watching { side, units } => {
                self.reasons[side] = None;
                self.write(
                    (2, "op_fire_placed"),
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
                self.of((2, "mount"), unit, &format!("is aboard {}", self.name(carrier)));
            }
            Event::Dismounted { unit, cell } => {
                self.places[unit.index()] = cell;
                self.of((2, "dismount"), unit, &format!("dismounts in {}", self.hex(cell)));
            }
            Event::Entrenched(unit) => _ = self.of((2, "entrench"), unit, "gets into an entrenchment"),
            Event::Pushed { unit, cell } => {
                let text = format!("{} clears the road in {}", self.name(unit), self.hex(cell));
                self.write((2, "push"), Some(unit.side()), Units::only(unit), &[cell], text);
            }
            Event::Marked { cell, marker } => {
                let text = match marker {
                    Marker::Entrenchment => "An entrenchment is dug",
                    Marker::Wire => "Wire is laid",
                    Marker::WireCut => "The wire is cleared",
                    Marker::Smoke => "Smoke is laid",
                    Marker::Ruin => "The building is wrecked",
                };
                self.plain((3, "marker"), None, &[cell], format!("{text} in {}", self.hex(cell)));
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
