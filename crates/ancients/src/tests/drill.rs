//! A few pieces, one turn of the top side's, and scripted answers and dice.

use super::HARNESS;
use crate::rules::{Candidate, Referee};
use crate::state::{State, Turn};
use crate::*;
use sandtable_core::{Context, Dice, PlayoutKey, Side};
use sandtable_testkit::Loaded;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

/// Both sides' answers, in order: `G3>G4` moves a unit and `@G3>G4` a leader, `G4xG5` battles, `F6` picks a hex or a
/// unit, `evade` and `strike` answer an attack, and `take` takes all flags. Without one, it does the least.
#[derive(Clone)]
struct Script(Rc<RefCell<VecDeque<String>>>);

pub fn hex(name: &str) -> Hex {
    Hex::named(name).unwrap_or(Hex::OFF)
}

fn piece(view: View, name: &str) -> Option<Piece> {
    name.strip_prefix('@').map_or_else(|| view.piece_at(hex(name)), |name| view.state.leader_at[hex(name)])
}

impl Script {
    fn next<T>(&self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let answer = read(self.0.borrow().front()?)?;
        self.0.borrow_mut().pop_front();
        Some(answer)
    }
}

impl Policy for Script {
    fn orders(&mut self, view: View, _: &mut Dice) -> Pieces {
        let words = self.0.borrow();
        let actors = words.iter().filter_map(|word| piece(view, word.split_once(['>', 'x'])?.0));
        actors.collect::<Pieces>() & view.pieces(TOP)
    }

    fn rally(&mut self, view: View, units: Pieces, _: &mut Dice) -> Piece {
        self.next(|word| piece(view, word)).unwrap_or(units.lead())
    }

    fn next_move(&mut self, view: View, _: &mut Dice) -> Option<Move> {
        self.next(|word| {
            word.split_once('>').and_then(|(from, to)| Some(Move { piece: piece(view, from)?, to: hex(to) }))
        })
    }

    fn next_battle(&mut self, view: View, _: &mut Dice) -> Option<Attack> {
        self.next(|word| {
            word.split_once('x')
                .and_then(|(from, at)| Some(Attack { unit: piece(view, from)?, target: piece(view, at)? }))
        })
    }

    fn respond(&mut self, _: View, _: Attack, _: &mut Dice) -> Response {
        let named = |word: &str| {
            [("evade", Response::Evade), ("strike", Response::FirstStrike)]
                .into_iter()
                .find(|known| known.0 == word)
        };
        self.next(named).map_or(Response::Stand, |(_, response)| response)
    }

    fn ignore_flags(&mut self, _: View, flags: Flags, _: &mut Dice) -> u8 {
        self.next(|word| (word == "take").then_some(0)).unwrap_or(flags.ignorable)
    }

    fn place(&mut self, view: View, piece: Piece, hexes: Hexes, _: Passage, _: &mut Dice) -> Hex {
        let least = Some(view.hex(piece)).filter(|&here| hexes.has(here)).or(hexes.iter().next());
        self.next(|word| if word == "off" { Some(Hex::OFF) } else { Hex::named(word) }).or(least).unwrap()
    }

    fn bonus_combat(&mut self, view: View, _: Piece, dice: &mut Dice) -> Option<Piece> {
        self.next_battle(view, dice).map(|attack| attack.target)
    }
}

pub struct Drill {
    pub loaded: Loaded<Ancients>,
    pub state: State,
}

impl Drill {
    /// `top | bottom | more lines`. A side is such as `HI G4, MI2 F4, @ G4`: a type with any blocks, or a leader.
    pub fn new(setting: &str) -> Drill {
        let parts: Vec<&str> = setting.split('|').chain([""]).collect();
        let mut text =
            format!("format = 1\nsystem = 'ancients'\nfirst = 'top'\n{}\n", parts[2].replace(';', "\n"));
        let mut hurt = Vec::new();
        for (side, pieces) in ["top", "bottom"].into_iter().zip(parts) {
            let mut lists = std::collections::BTreeMap::<String, Vec<&str>>::new();
            for (kind, at) in pieces.split(',').map(|piece| piece.trim().split_once(' ').unwrap()) {
                let code = kind.trim_end_matches(char::is_numeric);
                hurt.extend(kind[code.len()..].parse().map(|blocks: u8| (hex(at), blocks)));
                lists
                    .entry(if kind == "@" { "leaders".into() } else { format!("units.{code}") })
                    .or_default()
                    .push(at);
            }
            text.extend(lists.iter().map(|(key, hexes)| format!("sides.{side}.{key} = {hexes:?}\n")));
            let figures =
                [("cards", 3), ("banners", 9)].map(|(key, value)| (format!("sides.{side}.{key} "), value));
            let unstated: String = figures
                .iter()
                .filter(|(key, _)| !text.contains(key))
                .map(|(key, value)| format!("{key}= {value}\n"))
                .collect();
            text += &unstated;
        }
        let loaded = HARNESS.compile(&HARNESS.inputs_of(&text, "")).unwrap();
        let board = loaded.board();
        let mut state = State { number: 1, is_set_up: true, ..State::new(board) };
        board
            .roster
            .all()
            .iter()
            .for_each(|piece| state.put(board, piece, board.roster.profiles[piece].start));
        hurt.into_iter().for_each(|(at, blocks)| state.blocks[state.unit_at[at].unwrap()] = blocks);
        Drill { loaded, state }
    }

    pub fn view(&self) -> View<'_> {
        View { board: self.loaded.board(), state: &self.state, side: TOP }
    }

    pub fn card(&self, id: &str) -> Card {
        self.loaded.board().deck.all.iter().find(|&card| self.view().card_id(card) == id).unwrap()
    }

    /// Plays a card and then some answers, with dice of `l`, `m`, `h`, `s`, `+` for a helmet and `f`. It gives the
    /// pieces, with any banners, refusal and ending. All the dice must be rolled.
    #[track_caller]
    pub fn turn(&mut self, script: &str, dice: &str) -> String {
        let mut words: VecDeque<String> = script.split_whitespace().map(str::to_owned).collect();
        let card = self.card(&words.pop_front().unwrap());
        let strike = Cards::only(self.card("first_strike")).when(script.contains(" strike"));
        self.state.hands = [Cards::only(card), strike];
        self.state.deck -= strike.with(card);
        self.state.turn = Turn::of(TOP);
        let board = self.loaded.board();
        let answers = Script(Rc::new(RefCell::new(words)));
        let mut cx = Context::<Ancients>::new(
            board,
            self.loaded.layout(),
            PlayoutKey::new(1, 0),
            Side::BOTH.map(|_| Box::new(answers.clone()) as _),
        );
        cx.start_turn(1);
        cx.dice.rolls[TOP].script(
            &dice.chars().filter_map(|face| Some("lmhs+f".find(face)? as u8 + 1)).collect::<Vec<_>>(),
        );
        Referee::new(board, &mut self.state, &mut cx).resume(Candidate::Card(card));
        let view = self.view();
        let show = |piece: Piece| {
            let code = board.roster.ids[piece].split('_').nth(1).unwrap().to_uppercase();
            format!(
                "{} {}",
                if code == "LEADER" { "@".into() } else { format!("{code}{}", view.blocks(piece)) },
                view.hex(piece)
            )
        };
        let mut parts =
            Side::BOTH.map(|side| view.pieces(side).iter().map(show).collect::<Vec<_>>().join(", ")).to_vec();
        let [top, bottom] = Side::BOTH.map(|side| view.banners(side));
        parts.extend((top + bottom > 0).then(|| format!("{top}-{bottom}")));
        parts.extend(self.state.ending.map(|ending| format!("{ending:?}")));
        parts.extend((cx.outcome.refused != [0; 2]).then(|| "refused".to_owned()));
        parts.extend(
            (cx.outcome.refused == [0; 2] && !answers.0.borrow().is_empty()).then(|| "not asked".to_owned()),
        );
        parts.extend((cx.dice.rolls[TOP].unrolled() > 0).then(|| "dice left".to_owned()));
        parts.join(" | ")
    }
}

/// Each line is `setting => script => dice => result`.
#[track_caller]
pub fn assert_turns(lines: &str) {
    let wrong = |line: &str| {
        let [setting, script, dice, wanted] = line.split("=>").map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let found =
            std::panic::catch_unwind(|| Drill::new(setting).turn(script, dice)).unwrap_or("a panic".into());
        (found.trim() != wanted).then(|| format!("\n{line}\n    gave {found}"))
    };
    let wrong: String = lines.trim().lines().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{wrong}");
}
