//! A playout's events in words that a player can follow on the map.

use crate::board::{Board, SIDE_IDS};
use crate::describe::goal_name;
use crate::event::{Blow, Cause, Event, Faces, Happening};
use crate::hex::Hex;
use crate::orders::{Attack, Card, Cards, Passage, Piece, Pieces};
use crate::state::Ending;
use sandtable_core::record::{Figures, Gesture, Position, plural};
use sandtable_core::{LogEntry, Observer, Record, Side};

pub(crate) struct Log<'a> {
    board: &'a Board,
    record: &'a mut Record,
    turn: u16,
    /// As far as the events have told.
    at: [Hex; 64],
    hands: [Cards; 2],
    /// For the next card.
    reason: Option<String>,
}

/// Such as `2 swords, 1 flag`.
fn shown(faces: Faces) -> String {
    let names = ["light", "medium", "heavy", "sword", "helmet", "flag"];
    let each = (0..6).filter(|&face| faces[face] > 0);
    let each = each.map(|face| {
        if face < 3 { format!("{} {}", faces[face], names[face]) } else { plural(faces[face], names[face]) }
    });
    each.reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "nothing".into())
}

impl<'a> Log<'a> {
    pub(crate) fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
        Log { board, record, turn: 0, at: [Hex::OFF; 64], hands: Default::default(), reason: None }
    }

    fn name(&self, piece: Piece) -> &'a str {
        &self.board.roster.names[piece]
    }

    /// Adds an entry about some pieces, of which the first acts or suffers.
    fn add(
        &mut self,
        depth: u8,
        kind: &'static str,
        text: String,
        pieces: &[Piece],
        hexes: &[Hex],
    ) -> &mut LogEntry {
        let hexes = hexes.iter().filter(|&&hex| hex != Hex::OFF);
        let side = pieces.first().map(|&piece| SIDE_IDS[self.board.roster.profiles[piece].side].to_owned());
        let entry = LogEntry {
            units: pieces.iter().map(|&piece| self.name(piece).to_owned()).collect(),
            pieces: pieces.iter().map(|piece| piece.0.into()).collect(),
            places: hexes.clone().map(Hex::to_string).collect(),
            sites: hexes.map(|hex| hex.index()).collect(),
            turn: self.turn,
            ..LogEntry { kind, side, text, depth, ..LogEntry::default() }
        };
        self.record.entries.push_mut(entry)
    }

    fn add_for(&mut self, side: Side, depth: u8, kind: &'static str, text: String) -> &mut LogEntry {
        let entry = self.add(depth, kind, text, &[], &[]);
        entry.side = Some(SIDE_IDS[side].into());
        entry
    }

    fn add_about(&mut self, piece: Piece, kind: &'static str, what: &str) -> &mut LogEntry {
        self.add(3, kind, format!("{} {what}", self.name(piece)), &[piece], &[self.at[piece]])
    }

    fn moved(&mut self, piece: Piece, from: Hex, to: Hex, passage: Passage) {
        let roster = &self.board.roster;
        let leader = roster.leaders.iter().find(|&leader| self.at[leader] == from && leader != piece);
        let pieces: Vec<Piece> = [piece].into_iter().chain(leader).collect();
        pieces.iter().for_each(|&piece| self.at[piece] = to);
        let (kind, verb, depth) = match passage {
            Passage::Ordered => ("move", "moves", 2),
            Passage::Retreat => ("retreat", "retreats", 3),
            Passage::Evade => ("evade", "evades", 3),
            Passage::Advance | Passage::LastAdvance => ("advance", "advances", 3),
            Passage::ExtraHex => ("advance", "rides on", 3),
        };
        let end = if to == Hex::OFF { "off the board".to_owned() } else { format!("to {to}") };
        let company = if leader.is_some() { ", with its leader" } else { "" };
        let text = format!("{} {verb} from {from} {end}{company}", self.name(piece));
        self.add(depth, kind, text, &pieces, &[from, to]).gesture = Gesture::Move;
    }

    fn rolled(&mut self, Attack { unit, target }: Attack, blow: Blow, dice: u8, hits: u8, result: String) {
        let (kind, verb, depth) = match blow {
            Blow::Fire => ("fire", "fires at", 2),
            Blow::Attack => ("attack", "attacks", 2),
            Blow::Bonus => ("attack", "follows up against", 2),
            Blow::BattleBack => ("battle_back", "battles back against", 3),
            Blow::FirstStrike => ("first_strike", "strikes first at", 2),
            Blow::Rampage => ("rampage", "rampages into", 3),
            Blow::Escape => ("escape", "tries to catch", 3),
        };
        let text = format!("{} {verb} {}{result}", self.name(unit), self.name(target));
        let figures = Figures {
            strength: Some(dice.into()),
            range: Some(self.at[unit].distance(self.at[target]).into()),
            hits: Some(hits.into()),
            ..Figures::default()
        };
        let name = self.name(target);
        let entry = self.add(depth, kind, text, &[unit], &[self.at[target]]);
        entry.figures = figures;
        entry.target = Some(name.to_owned());
        entry.gesture = if blow == Blow::Fire { Gesture::Fire } else { Gesture::Attack };
    }

    fn ordered(&mut self, pieces: Pieces) {
        let pieces: Vec<Piece> = pieces.iter().collect();
        let names: Vec<&str> = pieces.iter().map(|&piece| self.name(piece)).collect();
        let text = if names.is_empty() {
            "Nobody is ordered".into()
        } else {
            format!("Ordered: {}", names.join(", "))
        };
        self.add(2, "orders", text, &pieces, &[]);
    }
}

impl Observer<Event> for Log<'_> {
    fn notice(&mut self, event: &Event) {
        let board = self.board;
        let side = board.side_in(self.turn);
        let card_name = |card: Card| board.deck.faces[card].name.as_str();
        match event.0 {
            Happening::SetUp { turn, .. } => {
                self.turn = turn;
                self.add(
                    0,
                    "turn",
                    if turn == 0 { "Set-up".into() } else { format!("After turn {turn}") },
                    &[],
                    &[],
                );
            }
            Happening::Placed { hex: Hex::OFF, .. } => {}
            Happening::Placed { piece, hex, .. } => {
                self.at[piece] = hex;
                self.add_about(piece, "position", &format!("stands on {hex}")).depth = 2;
            }
            Happening::Turn { number, side } => {
                self.turn = number;
                self.add_for(side, 0, "turn", format!("Turn {number}: {}", board.armies[side].name));
            }
            Happening::Drew { side, card } => self.hands[side].add(card),
            Happening::Played { card, copied, .. } => {
                self.hands[side].remove(card);
                let kept: Vec<&str> = self.hands[side].iter().map(card_name).collect();
                let kept =
                    if kept.is_empty() { String::new() } else { format!(" (keeping {})", kept.join(", ")) };
                let copy = copied.map(|copied| format!(", as {}", card_name(copied))).unwrap_or_default();
                let reason = self.reason.take();
                self.add_for(side, 1, "card", format!("Card: {}{copy}{kept}", card_name(card))).reason =
                    reason;
            }
            Happening::CardDice(faces) => {
                _ = self.add_for(side, 2, "roll", format!("The card's dice show {}", shown(faces)))
            }
            Happening::Rallied(unit) => _ = self.add_about(unit, "rally", "has a block back"),
            Happening::Ordered(pieces) => self.ordered(pieces),
            Happening::Moved { piece, from, to, passage } => self.moved(piece, from, to, passage),
            Happening::StruckFirst { side, card } => {
                self.hands[side].remove(card);
                self.add_for(
                    side,
                    2,
                    "reaction",
                    format!("{} card: {}", board.armies[side].name, card_name(card)),
                );
            }
            Happening::Rolled { attack, blow, is_evaded, dice, faces, hits, .. } => {
                let evasion = if is_evaded { ", which evades," } else { "" };
                let thrown = if dice == 1 { "1 die".to_owned() } else { format!("{dice} dice") };
                let result =
                    format!("{evasion} with {thrown}: {}, for {}", shown(faces), plural(hits, "hit"));
                self.rolled(attack, blow, dice, hits, result);
            }
            Happening::Tested { piece, in_marsh, faces } => {
                let risk = if in_marsh { "enters a marsh" } else { "is at risk" };
                self.add_about(piece, "test", &format!("{risk}: {}", shown(faces)));
            }
            Happening::Lost { unit, blocks, cause } => {
                let why = if cause == Cause::BlockedRetreat { ", as it cannot retreat" } else { "" };
                self.add_about(unit, "loss", &format!("loses {}{why}", plural(blocks, "block"))).steps =
                    Some(blocks.into());
            }
            Happening::Fell(piece) => {
                let fate = if board.roster.leaders.has(piece) { "is killed" } else { "is eliminated" };
                self.add_about(piece, "banner", &format!("{fate}, for a banner"));
                self.at[piece] = Hex::OFF;
            }
            Happening::Abandoned(unit) => _ = self.add_about(unit, "abandoned", "is abandoned"),
            Happening::Flagged { ignored: 0, .. } => {}
            Happening::Flagged { unit, ignored, .. } => {
                _ = self.add_about(unit, "flags", &format!("ignores {}", plural(ignored, "flag")))
            }
            Happening::Scored { goal, times } => {
                let goal = &board.goals[goal];
                let worth = plural(u32::from(times) * u32::from(goal.banners), "banner");
                self.add_for(
                    goal.side,
                    3,
                    "goal",
                    format!("{} now counts for {worth}", goal_name(board, goal)),
                );
            }
            Happening::Refused { side, what } => {
                _ = self.add_for(side, 2, "refused", format!("An illegal choice of {what} is refused"))
            }
            Happening::Ended(Ending::Won(side)) => {
                _ = self.add_for(
                    side,
                    1,
                    "end",
                    format!("The {} side has its banners", board.armies[side].name),
                )
            }
            Happening::Ended(Ending::Drawn) => {
                _ = self.add(1, "end", "Both sides have their banners at once".into(), &[], &[])
            }
            Happening::Ended(Ending::Unfinished) => {
                _ = self.add(1, "end", "The limit on turns is reached".into(), &[], &[])
            }
        }
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }

    fn overhear(&mut self, _: Side, reason: &dyn Fn() -> Option<String>) {
        self.reason = reason();
    }
}
