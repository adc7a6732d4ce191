//! The rules, a file to a chapter.

mod armour;
mod boats;
mod close_combat;
mod command;
mod deployment;
mod fire;
mod happenings;
mod losses;
mod morale;
mod movement;
mod night;
mod sequence;

use super::board::Board;
use super::event::{Event, Rule};
use super::pieces;
use super::state::State;
use super::view::{Policy, View};
use sandtable_core::{Dice, Observer, Outcome, PlayoutKey, Side};

/// A turn's dice, by purpose and side, so that two arms share each kind of luck for as long as they can.
pub struct Streams {
    pub command: [Dice; 2],
    pub movement: [Dice; 2],
    /// A side's fire, with its effects.
    pub fire: [Dice; 2],
    pub morale: Dice,
    pub night: Dice,
    pub policies: [Dice; 2],
}

impl Streams {
    fn new(key: PlayoutKey, turn: u16) -> Streams {
        let pair = |purpose| [key.dice(purpose, turn), key.dice(purpose + 1, turn)];
        let [morale, night] = pair(6);
        Streams { command: pair(0), movement: pair(2), fire: pair(4), morale, night, policies: pair(8) }
    }
}

/// How many of `count` dice show `needs` or more.
#[inline(always)]
fn successes(dice: &mut Dice, count: u8, needs: u8) -> u8 {
    let mut successes = 0;
    for _ in 0..count {
        successes += u8::from(dice.die() >= needs);
    }
    successes
}

/// One playout in progress.
pub struct Play<'a> {
    board: &'a Board,
    state: &'a mut State,
    key: PlayoutKey,
    dice: Streams,
    players: [&'a mut dyn Policy; 2],
    outcome: &'a mut Outcome,
    observer: Option<&'a mut dyn Observer<(Side, Event)>>,
    /// The side whose phase it is.
    phasing: Side,
}

impl<'a> Play<'a> {
    /// `state` is as at the start.
    pub fn new(
        board: &'a Board,
        state: &'a mut State,
        key: PlayoutKey,
        players: [&'a mut dyn Policy; 2],
        outcome: &'a mut Outcome,
        observer: Option<&'a mut dyn Observer<(Side, Event)>>,
    ) -> Play<'a> {
        let phasing =
            if board.armies[1].morale > board.armies[0].morale { Side::Second } else { Side::First };
        Play { board, state, key, dice: Streams::new(key, 0), players, outcome, observer, phasing }
    }

    #[inline(always)]
    fn view(&self, side: Side) -> View<'_> {
        View { board: self.board, now: self.state, side }
    }

    /// Its policy's reason goes to anyone who is listening.
    #[inline(always)]
    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let view = View { board: self.board, now: self.state, side };
        let answer = question(self.players[side], view, &mut self.dice.policies[side]);
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            observer.overhear(side, &|| self.players[side].explain(view));
        }
        answer
    }

    #[inline(always)]
    fn tell(&mut self, side: Side, event: Event) {
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            observer.notice(&(side, event));
            observer.look(&|position| pieces::describe(self.board, self.state, position));
        }
    }

    #[inline(always)]
    fn count(&mut self, rule: Rule, took_effect: bool) {
        self.outcome.rules |= u64::from(took_effect) << rule as u8;
    }

    /// Gives `legal` back, and counts a refusal if it is false.
    #[inline(always)]
    fn allows(&mut self, side: Side, legal: bool, what: &'static str) -> bool {
        if !legal {
            std::hint::cold_path();
            self.outcome.refused[side] += 1;
            self.tell(side, Event::Refused(what));
        }
        legal
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.state.beaten.is_some()
    }
}

#[cfg(test)]
mod tests;
