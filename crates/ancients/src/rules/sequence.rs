//! The set-up, and the sequence of a turn.

use super::{Played, Referee};
use crate::event::{Happening, Rule};
use crate::hex::Hex;
use crate::orders::{Card, Move};
use crate::spec::Effect;
use crate::state::{Ending, Turn};
use sandtable_core::{Dice, Progress, Side};

/// The purpose of the stream from which cards are drawn. The dice and the policies have those before it.
const CARDS: u8 = 4;

/// An answer from which a game can be played on.
#[derive(Clone, Copy)]
pub enum Candidate {
    Card(Card),
    Move(Move),
}

impl Referee<'_, '_> {
    /// Sets the game up, or plays its next turn.
    pub fn play(&mut self) -> Progress {
        if !self.state.is_set_up {
            for piece in self.board.roster.all() {
                self.state.put(self.board, piece, self.profile(piece).start);
            }
            return self.take_up();
        }
        self.state.number += 1;
        self.state.turn = Turn::of(self.board.side_in(self.state.number));
        self.cx.start_turn(self.state.number);
        self.tell(Happening::Turn { number: self.state.number, side: self.state.turn.side });
        let played = self.score_captures().and_then(|()| {
            let card = self.choose_card();
            self.play_card(card)
        });
        self.conclude(played)
    }

    /// Starts play from the state as it stands, and fills both hands.
    pub fn take_up(&mut self) -> Progress {
        self.state.is_set_up = true;
        self.start_policies();
        self.tell(Happening::SetUp { turn: self.state.number, command: self.state.command });
        for piece in self.board.roster.all() {
            let hex = self.state.at[piece];
            let left = self.state.gone.has(piece);
            let lost = self.state.lost(self.board, piece);
            self.tell(Happening::Placed { piece, hex, blocks: self.state.blocks[piece], lost, left });
            self.note_control(piece);
            self.cx.outcome.enter(piece.0.into());
            match hex {
                Hex::OFF if left => self.cx.outcome.leave(piece.0.into()),
                Hex::OFF => self.cx.outcome.destroy(piece.0.into()),
                _ => {}
            }
        }
        let mut dice = self.cx.key().dice(CARDS, self.state.number);
        for side in Side::BOTH {
            self.state.hands[side].iter().for_each(|card| self.tell(Happening::Drew { side, card }));
        }
        Side::BOTH.into_iter().for_each(|side| self.fill_hand(side, &mut dice));
        let played = self.open_score();
        self.conclude(played)
    }

    /// Carries out an answer that a search is trying, and the rest of its turn.
    pub fn resume(&mut self, candidate: Candidate) -> Progress {
        self.start_policies();
        let played = match candidate {
            Candidate::Card(card) => self.play_card(card),
            Candidate::Move(order) => self.make_move(order).and_then(|()| self.carry_out()),
        };
        self.conclude(played)
    }

    fn start_policies(&mut self) {
        for side in Side::BOTH {
            self.ask(side, |policy, _, dice| policy.start_game(dice));
        }
    }

    fn play_card(&mut self, card: Card) -> Played {
        self.give_orders(card);
        self.carry_out()
    }

    fn carry_out(&mut self) -> Played {
        self.move_pieces()?;
        self.fight_battles()?;
        let turn = &mut self.state.turn;
        turn.are_battles_over = true;
        if turn.command.effect == Effect::MoveFireMove {
            turn.may_move = (turn.ordered & self.state.on_board) - turn.stopped;
            self.move_pieces()?;
        }
        self.count_majorities()?;
        self.draw_cards();
        if self.state.number == self.board.last_turn { Err(Ending::Unfinished) } else { Ok(()) }
    }

    fn draw_cards(&mut self) {
        let Turn { side, played, command, .. } = self.state.turn;
        let mut dice = self.cx.key().dice(CARDS, self.state.number);
        self.fill_hand(side.enemy(), &mut dice);
        self.state.discards |= played;
        if command.effect == Effect::Spartacus {
            self.state.deck |= std::mem::take(&mut self.state.discards);
        }
        let grows = self.state.command[side] < self.board.armies[side].most_cards;
        self.state.command[side] += u8::from(grows);
        self.count(Rule::GrowingHand, grows);
        self.fill_hand(side, &mut dice);
    }

    fn fill_hand(&mut self, side: Side, dice: &mut Dice) {
        while self.state.hands[side].len() < self.state.command[side].into()
            && let Some(card) = self.state.draw(side, dice)
        {
            self.tell(Happening::Drew { side, card });
        }
    }

    fn conclude(&mut self, played: Played) -> Progress {
        self.cx.outcome.held[usize::from(self.state.number)] = self.view().objectives();
        let Err(ending) = played else { return Progress::Playing };
        self.state.ending = Some(ending);
        self.tell(Happening::Ended(ending));
        self.fill_in_row(ending);
        Progress::Over
    }
}
