//! A playout's events in words that a player can follow on the table.

mod actions;
mod command;
mod effects;
mod position;

use crate::board::{ATTACKER, Board, Leader, Team, Teams};
use crate::event::Event;
use crate::pieces;
use sandtable_core::record::{Gesture, Position};
use sandtable_core::{LogEntry, Observer, Record, Side};
use sandtable_geometry::plane::Point;

/// How far an entry is indented.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Turn,
    Phase,
    Action,
    Effect,
}

pub(crate) struct Log<'a> {
    board: &'a Board,
    record: &'a mut Record,
    turn: u16,
    /// Where each team is, as far as the events have told.
    places: [[Point; 64]; 2],
    /// The side of the event that is being told.
    side: Side,
    /// For each side's next order.
    reasons: [Option<String>; 2],
}

/// The kinds of entry that can tell of a policy's decision.
const ORDERS: [&str; 13] = [
    "move",
    "fire",
    "deploy",
    "point",
    "watch",
    "covering",
    "rally",
    "transfer",
    "grenade",
    "beam",
    "launch",
    "chain",
    "withdrawal",
];

impl<'a> Log<'a> {
    pub fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
        Log {
            board,
            record,
            turn: 0,
            places: [[Point::default(); 64]; 2],
            side: ATTACKER,
            reasons: [None, None],
        }
    }

    /// A section by its name, if these are all of its teams.
    fn names(&self, side: Side, mut teams: Teams) -> String {
        let mut names = Vec::new();
        while let Some(team) = teams.first() {
            let info = &self.board.armies[side].teams[team];
            let is_whole = info.mates.is_within(teams);
            teams -= if is_whole { info.mates } else { Teams::only(team) };
            names.push(if is_whole { info.section.as_str() } else { &info.name });
        }
        names.join(" and ")
    }

    fn enemy_name(&self, team: Team) -> String {
        let army = &self.board.armies[self.side.enemy()];
        format!("{} {}", army.name, army.teams[team].name)
    }

    fn enemy_at(&self, team: Team) -> Point {
        self.places[self.side.enemy()][team]
    }

    fn place(&self, point: Point) -> String {
        self.board.ground.table.name(point)
    }

    fn write(&mut self, depth: Depth, kind: &'static str, points: &[Point], text: String) -> &mut LogEntry {
        let entry = LogEntry {
            turn: self.turn,
            side: (depth != Depth::Turn).then(|| self.board.armies[self.side].id.clone()),
            reason: ORDERS.contains(&kind).then(|| self.reasons[self.side].take()).flatten(),
            gesture: match kind {
                "move" | "retreat" => Gesture::Move,
                "fire" | "grenade" | "covering" => Gesture::Fire,
                "close_combat" => Gesture::Attack,
                "barrage" => Gesture::Barrage,
                "beam" => Gesture::Sweep,
                _ => Gesture::Plain,
            },
            kind,
            depth: depth as u8,
            text,
            ..self.board.ground.table.entry(points)
        };
        self.record.entries.push_mut(entry)
    }

    /// An entry that starts with the names of some teams.
    fn of(
        &mut self,
        depth: Depth,
        kind: &'static str,
        teams: Teams,
        points: &[Point],
        text: &str,
    ) -> &mut LogEntry {
        let board = self.board;
        let side = self.side;
        let text = format!("{} {text}", self.names(self.side, teams));
        let entry = self.write(depth, kind, points, text);
        entry.units = teams.iter().map(|team| board.armies[side].teams[team].name.clone()).collect();
        entry.pieces = teams.iter().map(|team| pieces::of_team(board, side, team)).collect();
        entry
    }

    /// Something that teams do, at or towards some points.
    fn action(&mut self, kind: &'static str, teams: Teams, points: &[Point], text: &str) -> &mut LogEntry {
        self.of(Depth::Action, kind, teams, points, text)
    }

    /// Something that happens to a team where it stands.
    fn effect(&mut self, kind: &'static str, team: Team, text: &str) -> &mut LogEntry {
        self.of(Depth::Effect, kind, Teams::only(team), &[self.places[self.side][team]], text)
    }

    fn of_leader(&mut self, depth: Depth, kind: &'static str, leader: Leader, text: &str) -> &mut LogEntry {
        let board = self.board;
        let side = self.side;
        let name = &board.armies[side].leaders[leader].name;
        let entry = self.write(depth, kind, &[], format!("{name} {text}"));
        entry.units = vec![name.clone()];
        entry.pieces = pieces::of_leader(board, side, leader).into_iter().collect();
        entry
    }
}

impl Observer<(Side, Event)> for Log<'_> {
    fn notice(&mut self, &(side, event): &(Side, Event)) {
        self.side = side;
        if let Event::Recalled(fact) = event {
            return self.tell_of_position(fact);
        }
        self.tell_of_command(event);
        self.tell_of_action(event);
        self.tell_of_effect(event);
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }

    fn overhear(&mut self, side: Side, reason: &dyn Fn() -> Option<String>) {
        self.reasons[side] = reason();
    }
}
