//! The rules, a file to a chapter.

mod combat;
mod command;
mod dice;
mod elephants;
mod leaders;
mod momentum;
mod movement;
mod retreat;
mod sequence;
mod victory;

pub(crate) use dice::{Fighter, Roll};
pub(crate) use movement::Pace;
pub(crate) use sequence::Candidate;

use crate::board::{Board, Profile};
use crate::event::{Event, Faces, Happening, Rule};
use crate::hex::{Hex, Hexes};
use crate::orders::{Passage, Piece, Pieces};
use crate::state::{Ending, State};
use crate::view::View;
use crate::{Ancients, Policy};
use sandtable_core::{Context, Dice, Handful, Side};

/// The game ends in the instant that a side has its banners, so any step may be the last.
type Played<T = ()> = Result<T, Ending>;

/// Applies the rules to a game. Each chapter adds its own methods.
pub(crate) struct Referee<'r, 'a> {
    board: &'a Board,
    state: &'r mut State,
    cx: &'r mut Context<'a, Ancients>,
    /// The leaders who have been tested for the roll in hand.
    tested: Pieces,
    /// The unit that is on its way, and so holds nothing.
    passing: Option<Piece>,
    /// Losses are falling all at once, so no banner ends the game yet.
    is_simultaneous: bool,
    /// The defender in the combat in hand has played First Strike.
    has_struck_first: bool,
}

impl<'r, 'a> Referee<'r, 'a> {
    pub fn new(board: &'a Board, state: &'r mut State, cx: &'r mut Context<'a, Ancients>) -> Self {
        Referee {
            board,
            state,
            cx,
            tested: Pieces::NONE,
            passing: None,
            is_simultaneous: false,
            has_struck_first: false,
        }
    }

    /// That of the side whose turn it is.
    fn view(&self) -> View<'_> {
        View { board: self.board, state: self.state, side: self.state.turn.side }
    }

    fn profile(&self, piece: Piece) -> &'a Profile {
        &self.board.roster.profiles[piece]
    }

    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let view = View { board: self.board, state: self.state, side };
        self.cx.ask(side, |policy, dice| question(policy, view, dice))
    }

    /// Has a piece's owner pick one of some hexes, of which there is at least one.
    fn choose_hex(&mut self, piece: Piece, hexes: Hexes, passage: Passage) -> Hex {
        let side = self.profile(piece).side;
        if hexes.has_several() {
            let chosen = self.ask(side, |policy, view, dice| policy.place(view, piece, hexes, passage, dice));
            if self.allows(side, hexes.has(chosen), "hex") {
                return chosen;
            }
        }
        let here = self.state.at[piece];
        hexes.iter().find(|&hex| hex == here || !hexes.has(here)).unwrap_or(here)
    }

    fn tell(&mut self, happening: Happening) {
        self.cx.tell(self.board, self.state, || Event(happening));
    }

    /// Counts a rule if it `took_effect`.
    fn count(&mut self, rule: Rule, took_effect: bool) {
        self.cx.count_rule(rule as u8, took_effect);
    }

    /// Gives `is_legal` back, and counts a refusal if it is false.
    fn allows(&mut self, side: Side, is_legal: bool, what: &'static str) -> bool {
        if !is_legal {
            self.cx.refuse(self.board, self.state, side, Event(Happening::Refused { side, what }));
        }
        is_legal
    }

    fn roll(&mut self, dice: u8) -> Faces {
        Handful::roll_by_nines(&mut self.cx.dice.rolls[self.state.turn.side], dice).faces()
    }

    /// Notes that a piece's side was the last in its hex.
    fn note_control(&mut self, piece: Piece) {
        let side = self.state.on_board.has(piece).then_some(self.profile(piece).side);
        self.cx.outcome.control[self.state.at[piece].index()] = side;
    }

    /// Moves a leader, or a unit with any leader of its own.
    fn shift(&mut self, piece: Piece, to: Hex, passage: Passage) {
        let from = self.state.at[piece];
        for moving in self.view().leader_of(piece).into_iter().chain([piece]) {
            self.state.put(self.board, moving, to);
            self.cx.outcome.act(moving.0.into());
            if to == Hex::OFF {
                self.state.gone.add(moving);
                self.cx.outcome.leave(moving.0.into());
            }
        }
        self.note_control(piece);
        self.tell(Happening::Moved { piece, from, to, passage });
    }
}
