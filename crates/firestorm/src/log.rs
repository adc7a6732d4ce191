//! A playout's events in words that a player can follow on the map.

use crate::board::{ALLIED, Battles, Board, GERMAN};
use crate::event::{Award, Cause, Event, Fact, Flow, Placing, Strength, Whereabouts};
use crate::orders::{Arrow, Force, Move};
use crate::sets::{Id, Sector, Set, UnitId, Units};
use crate::state::State;
use sandtable_core::record::{Gesture, Position};
use sandtable_core::{LogEntry, Observer, Record, Side};

pub(crate) struct Log<'a> {
    board: &'a Board,
    record: &'a mut Record,
    /// Where units and supply are, as far as the events have told.
    state: State,
    /// A battle's payments come before it, and are told with it.
    spent: Vec<(Sector, i32)>,
    /// For each side's next order.
    reasons: [Option<String>; 2],
}

/// The kinds of entry that can tell of a policy's decision.
const ORDERS: [&str; 8] =
    ["arrow", "roll", "retreat", "advance", "exploitation", "arrival", "mulberry", "move"];

/// An entry in the making.
struct Line<'a> {
    board: &'a Board,
    entry: LogEntry,
}

impl Line<'_> {
    fn by(mut self, side: Side, units: Units) -> Self {
        self.entry.side = Some(self.board.roster.armies[side].id.clone());
        self.entry.units = units.iter().map(|unit| self.board.unit(side, unit).name.clone()).collect();
        self.entry.pieces = units.iter().map(|unit| self.board.number(side, unit)).collect();
        self
    }

    fn at(mut self, sectors: impl IntoIterator<Item = Sector>) -> Self {
        for sector in sectors {
            self.entry.places.push(self.board.map.name(sector).to_owned());
            self.entry.sites.push(sector.index());
        }
        self
    }

    fn roll(mut self, roll: impl Into<Option<u8>>) -> Self {
        self.entry.roll = roll.into();
        self
    }

    fn needs(mut self, needs: u8) -> Self {
        self.entry.figures.needs = Some(needs.into());
        self
    }
}

impl<'a> Log<'a> {
    pub(crate) fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
        Log { board, record, reasons: [None, None], state: State::new(board), spent: Vec::new() }
    }

    fn line(&self, depth: u8, kind: &'static str, text: String) -> Line<'a> {
        let gesture = match kind {
            "move" | "retreat" | "advance" | "exploitation" => Gesture::Move,
            "arrow" => Gesture::Attack,
            _ => Gesture::Plain,
        };
        let entry =
            LogEntry { turn: self.state.round.into(), kind, text, depth, gesture, ..LogEntry::default() };
        Line { board: self.board, entry }
    }

    fn side(&self, side: Side) -> &'a str {
        &self.board.roster.armies[side].name
    }

    fn names(&self, side: Side, units: Units) -> String {
        units.iter().map(|unit| self.board.unit(side, unit).name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// Each side's stacks, as a round starts.
    fn position(&mut self) {
        for side in Side::BOTH {
            for sector in self.state.armies[side].occupied {
                let units = self.state.armies[side].stacks[sector];
                let text = format!(
                    "{} in {}: {}",
                    self.side(side),
                    self.board.map.name(sector),
                    self.names(side, units)
                );
                self.record.entries.push(self.line(2, "position", text).by(side, units).at([sector]).entry);
            }
        }
    }

    /// Keeps as much of a position as later lines need.
    fn learn(&mut self, fact: Fact) {
        match fact {
            Fact::Unit { side, unit, whereabouts: Whereabouts::At(sector), .. } => {
                self.state.armies[side].place(unit, sector);
            }
            Fact::Unit { side, unit, .. } => self.state.armies[side].lift(unit),
            Fact::Stock { sector, points } => self.state.stock[sector] = points,
            _ => {}
        }
    }

    /// What has been paid since this was last asked.
    fn payments(&mut self) -> String {
        let each = self
            .spent
            .drain(..)
            .map(|(sector, points)| format!("{points} from {}", self.board.map.name(sector)));
        let each: Vec<String> = each.collect();
        if each.is_empty() { String::new() } else { format!(" (supply: {})", each.join(", ")) }
    }

    fn arrow(&self, arrow: Arrow) -> String {
        let map = &self.board.map;
        let to = arrow.to;
        let terrain = self.board.charts.terrains[map.terrain[to].index()].replace(['-', '_'], " ");
        let from = arrow.from.map_or("the sea", |from| map.name(from));
        format!("{} attack on {} ({terrain}) from {from}", self.side(arrow.attacker), map.name(to))
    }

    fn total(&mut self, arrow: Arrow, side: Side, force: Force, strength: Strength, roll: u8) -> Line<'a> {
        let weather = &self.board.calendar.weathers[usize::from(self.state.weather)];
        let terrain = self.board.map.terrain[arrow.to].index();
        let units = force.units.iter().map(|unit| {
            (self.board.unit(side, unit).name.as_str(), weather.values[side][terrain][unit].into())
        });
        let tokens =
            [("air", weather.air[terrain], force.air), ("cruiser", weather.cruiser[terrain], force.cruiser)];
        let tokens =
            tokens.into_iter().filter_map(|(name, value, used)| Some((name, value.filter(|_| used)?)));
        let others = [
            ("defended", strength.defended),
            ("fortified", strength.fortified),
            ("scattered defenders", strength.scattered),
            ("area 88s", strength.area_guns),
            ("destroyer", strength.destroyer),
            ("out of supply", strength.out_of_supply),
        ];
        let parts = units.chain(tokens).chain(others.into_iter().filter(|&(_, value)| value != 0));
        let parts: String = parts.map(|(name, value): (&str, i32)| format!(", {name} {value:+}")).collect();
        let paid = if side == ALLIED { self.payments() } else { String::new() };
        let text =
            format!("{} rolls {roll}{parts} = {}{paid}", self.side(side), i32::from(roll) + strength.total());
        let mut line = self.line(3, "roll", text).by(side, force.units).at([arrow.to]).roll(roll);
        line.entry.figures.strength = Some(strength.committed);
        line.entry.figures.shift = Some(strength.total() - strength.committed);
        line
    }

    fn supply(&mut self, sector: Sector, points: i32, why: Flow) -> Option<Line<'a>> {
        self.state.stock[sector] = (i32::from(self.state.stock[sector]) + points) as u16;
        let (depth, why) = match why {
            Flow::Spent => {
                match self.spent.iter_mut().find(|(other, _)| *other == sector) {
                    Some((_, sum)) => *sum -= points,
                    None => self.spent.push((sector, -points)),
                }
                return None;
            }
            Flow::Income => (2, "landed"),
            Flow::Invasion => (3, "by invasion day"),
            Flow::Raid => (3, "in the raid"),
            Flow::Storm => (2, "in the storm"),
            Flow::Lapsed => (2, "lapsed"),
        };
        let name = self.board.map.name(sector);
        let now = self.state.stock[sector];
        Some(
            self.line(depth, "supply", format!("Supply at {name}: {points:+} {why}, now {now}"))
                .by(ALLIED, Set::NONE)
                .at([sector]),
        )
    }

    fn destroyed(
        &mut self,
        side: Side,
        unit: UnitId,
        cause: Cause,
        returns: bool,
        roll: Option<u8>,
    ) -> Line<'a> {
        let how = match cause {
            Cause::Battle => "is destroyed",
            Cause::OutOfSupply => "is destroyed out of supply",
            Cause::NoRetreat => "has no retreat",
            Cause::BeachRaid => "is destroyed on the beach",
            Cause::Interdiction => "is destroyed on the road",
        };
        let die = roll.map(|roll| format!(", rolls {roll}")).unwrap_or_default();
        let fate = if returns { "goes to the pool" } else { "is gone for good" };
        let place = self.state.armies[side].on_map.has(unit).then_some(self.state.armies[side].at[unit]);
        self.state.armies[side].lift(unit);
        let text = format!("{} {how}{die}, and {fate}", self.board.unit(side, unit).name);
        let mut line = self.line(3, "loss", text).by(side, Set::only(unit)).at(place).roll(roll);
        line.entry.steps = Some(1);
        line
    }

    fn placed(&mut self, side: Side, units: Units, to: Sector, how: Placing) -> Line<'a> {
        let army = &mut self.state.armies[side];
        let from = (units & army.on_map).first().map(|unit| army.at[unit]);
        units.iter().for_each(|unit| army.place(unit, to));
        let (depth, kind, verb) = match how {
            Placing::Retreat => (3, "retreat", "Retreat to"),
            Placing::Advance => (3, "advance", "Advance into"),
            Placing::Exploitation => (2, "exploitation", "Exploitation into"),
            Placing::Reinforcement => (2, "arrival", "Arrival at"),
            Placing::Ashore => (3, "arrival", "Ashore at"),
            Placing::Invasion => (3, "arrival", "Placed in"),
        };
        let text =
            format!("{verb} {}: {}{}", self.board.map.name(to), self.names(side, units), self.payments());
        self.line(depth, kind, text).by(side, units).at(from.into_iter().chain([to]))
    }

    fn marched(
        &mut self,
        side: Side,
        Move { unit, to }: Move,
        sectors: u8,
        roll: Option<u8>,
        ends: Option<Sector>,
    ) -> Line<'a> {
        let map = &self.board.map;
        let from = self.state.armies[side].at[unit];
        let die =
            roll.map(|roll| format!("; interdiction roll {roll} against {sectors}")).unwrap_or_default();
        let halt = ends.filter(|&end| end != to).map(|end| format!(", so it halts in {}", map.name(end)));
        ends.into_iter().for_each(|end| self.state.armies[side].place(unit, end));
        let name = &self.board.unit(side, unit).name;
        let text = format!(
            "{name} moves from {} to {}{die}{}",
            map.name(from),
            map.name(to),
            halt.unwrap_or_default()
        );
        self.line(2, "move", text).by(side, Set::only(unit)).at([from].into_iter().chain(ends)).roll(roll)
    }

    fn removed(&mut self, side: Side, unit: UnitId, kind: &'static str, what: &str) -> Line<'a> {
        self.state.armies[side].lift(unit);
        self.line(2, kind, format!("{} {what}", self.board.unit(side, unit).name)).by(side, Set::only(unit))
    }

    fn describe(&mut self, event: Event) -> Option<Line<'a>> {
        let board = self.board;
        let map = &board.map;
        let at_once = matches!(board.calendar.battles, Battles::AtOnce(_));
        Some(match event {
            Event::Round(round) => {
                self.state.round = round;
                self.state.weather = 0;
                let name = &board.calendar.rounds[usize::from(round)].name;
                let text = match round {
                    0 => name.clone(),
                    _ if *name == round.to_string() => format!("Round {round}"),
                    _ => format!("Round {round}: {name}"),
                };
                self.record.entries.push(self.line(0, "turn", text).entry);
                self.record.entries.push(self.line(1, "phase", "Position".into()).entry);
                self.position();
                (round == 0).then(|| self.line(1, "phase", "The landings".into()))?
            }
            Event::Stated(fact) => {
                self.learn(fact);
                return None;
            }
            Event::TakenUp(round) => {
                self.state.round = round;
                let text =
                    if round == 0 { "After the landings".into() } else { format!("After round {round}") };
                self.record.entries.push(self.line(0, "turn", text).entry);
                self.record.entries.push(self.line(1, "phase", "Position".into()).entry);
                self.position();
                return None;
            }
            Event::StrategicPhase => self.line(1, "phase", "Strategic phase".into()),
            Event::Invasion { game, winner, decisive } => {
                let game = &board.invasion.games[game];
                let how = if decisive { "decisive" } else { "narrow" };
                let text = format!("{}: a {how} {} win", game.name, self.side(winner));
                self.line(2, "invasion", text).by(winner, Set::NONE).at([game.sector])
            }
            Event::Offshore(units) => {
                units.iter().for_each(|unit| self.state.armies[ALLIED].lift(unit));
                self.line(3, "offshore", format!("Left at sea: {}", self.names(ALLIED, units)))
                    .by(ALLIED, units)
            }
            Event::Weather { roll, kind } => {
                self.state.weather = kind;
                let name = &board.calendar.weathers[usize::from(kind)].name;
                self.line(1, "weather", format!("Weather roll {roll}: {name}")).roll(roll)
            }
            Event::Battles { count, .. } if at_once => {
                self.line(1, "phase", format!("{count} arrows, all placed at once"))
            }
            Event::Battles { roll, count } => {
                self.line(1, "phase", format!("{count} battles, on a roll of {roll}")).roll(roll)
            }
            Event::Initiative { rolls, winner } => {
                let [allied, german] = rolls?;
                let first = self.side(ALLIED);
                let second = self.side(GERMAN);
                let text = format!(
                    "Initiative: {first} rolls {allied} and {second} {german}; {} wins it",
                    self.side(winner)
                );
                self.line(2, "initiative", text).by(winner, Set::NONE)
            }
            Event::Passed(side) => self
                .line(2, "pass", format!("The {} side places no arrow", self.side(side)))
                .by(side, Set::NONE),
            Event::Arrow(arrow) => {
                let line = self.line(2, "arrow", self.arrow(arrow));
                line.by(arrow.attacker, Set::NONE).at(arrow.from.into_iter().chain([arrow.to]))
            }
            Event::Supply { sector, points, why } => self.supply(sector, points, why)?,
            Event::Fought { arrow, forces, strengths, rolls, winner } => {
                self.record.entries.extend(
                    at_once.then(|| self.line(2, "battle", format!("Battle: {}", self.arrow(arrow))).entry),
                );
                for side in [arrow.attacker, arrow.attacker.enemy()] {
                    let line = self.total(arrow, side, forces[side], strengths[side], rolls[side]);
                    self.record.entries.push(line.entry);
                }
                let text = if winner == arrow.attacker { "The attack wins" } else { "The attack fails" };
                self.line(3, "result", text.into()).by(winner, Set::NONE).at([arrow.to])
            }
            Event::Tested { side, unit, roll, needs } => {
                let text = format!("{} tests, lost on {needs}+: {roll}", board.unit(side, unit).name);
                self.line(3, "test", text).by(side, Set::only(unit)).roll(roll).needs(needs)
            }
            Event::Destroyed { side, unit, cause, returns, roll } => {
                self.destroyed(side, unit, cause, returns, roll)
            }
            Event::Captured { side, sector } => {
                let worth = Some(map.vp[sector]).filter(|&vp| vp > 0).map(|vp| format!(" ({vp} VP)"));
                let text =
                    format!("{}{} is now {}", map.name(sector), worth.unwrap_or_default(), self.side(side));
                self.line(3, "capture", text).by(side, Set::NONE).at([sector])
            }
            Event::Placed { side, units, to, how } => self.placed(side, units, to, how),
            Event::Marched { side, order, sectors, roll, ends } => {
                self.marched(side, order, sectors, roll, ends)
            }
            Event::Crowded { side, unit } => {
                self.removed(side, unit, "stacking", "is over the stacking limit, and goes to the pool")
            }
            Event::Withdrawn { side, unit } => self.removed(side, unit, "withdrawal", "is withdrawn"),
            Event::MulberryBuilt(sector) => self
                .line(2, "mulberry", format!("A Mulberry is built at {}", map.name(sector)))
                .by(ALLIED, Set::NONE)
                .at([sector]),
            Event::MulberryTested { sector, roll, needs } => {
                let fate = if roll >= needs { "is wrecked" } else { "stands" };
                let text =
                    format!("The Mulberry at {} rolls {roll} against {needs}+, and {fate}", map.name(sector));
                self.line(3, "mulberry", text).by(ALLIED, Set::NONE).at([sector]).roll(roll).needs(needs)
            }
            Event::Scored { award, vp } => {
                let why = match award {
                    Award::EntryPoint => "beating an entry point",
                    Award::BeachRaid => "a raid on a beach",
                    Award::FailedLanding => "a failed landing",
                    Award::GermanCutOff | Award::AlliedCutOff => "a unit cut off",
                };
                self.line(3, "score", format!("{vp} {} VP for {why}", self.side(award.side())))
                    .by(award.side(), Set::NONE)
            }
            Event::Refused { side, what } => self
                .line(2, "refused", format!("Refused: an illegal {} {what}", self.side(side)))
                .by(side, Set::NONE),
        })
    }
}

impl Observer<Event> for Log<'_> {
    fn notice(&mut self, event: &Event) {
        let from = self.record.entries.len();
        let line = self.describe(*event);
        self.record.entries.extend(line.map(|line| line.entry));
        for entry in self.record.entries[from..].iter_mut().filter(|entry| ORDERS.contains(&entry.kind)) {
            let is_first = entry.side.as_ref() == Some(&self.board.roster.armies[Side::First].id);
            entry.reason = self.reasons[usize::from(!is_first)].take();
        }
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }

    fn overhear(&mut self, side: Side, reason: &dyn Fn() -> Option<String>) {
        self.reasons[side] = reason();
    }
}
