//! The rules, a file to a chapter.

mod arrivals;
mod assault;
mod bridges;
mod cards;
mod command;
mod fire;
mod losses;
mod movement;
mod sequence;
mod special;

use super::board::Board;
use super::event::{Event, Rule, Throw};
use super::pieces;
use super::state::State;
use super::units::Units;
use super::view::{Policy, View};
use sandtable_core::{Dice, Observer, Outcome, PlayoutKey, Side};

/// A round's dice, by purpose, so that two arms share each kind of luck for as long as they can.
pub struct Streams {
    pub weather: Dice,
    pub landing: Dice,
    pub demolition: Dice,
    pub draws: [Dice; 2],
    /// Each side's attacks, with the defence against them.
    pub fire: [Dice; 2],
    pub policies: [Dice; 2],
}

impl Streams {
    fn new(key: PlayoutKey, round: u8) -> Streams {
        let dice = |purpose| key.dice(purpose, round.into());
        Streams {
            weather: dice(0),
            landing: dice(1),
            demolition: dice(2),
            draws: [dice(3), dice(4)],
            fire: [dice(5), dice(6)],
            policies: [dice(7), dice(8)],
        }
    }
}

#[inline(always)]
fn roll(dice: &mut Dice, count: u8, needs: u8) -> Throw {
    Throw { dice: count, needs, successes: (0..count).map(|_| u8::from(dice.die() >= needs)).sum() }
}

/// One playout in progress.
pub struct Play<'a> {
    board: &'a Board,
    state: &'a mut State,
    key: PlayoutKey,
    dice: Streams,
    players: [&'a mut dyn Policy; 2],
    outcome: &'a mut Outcome,
    observer: Option<&'a mut dyn Observer<Event>>,
}

impl<'a> Play<'a> {
    /// `state` is as at the start.
    pub fn new(
        board: &'a Board,
        state: &'a mut State,
        key: PlayoutKey,
        players: [&'a mut dyn Policy; 2],
        outcome: &'a mut Outcome,
        observer: Option<&'a mut dyn Observer<Event>>,
    ) -> Play<'a> {
        Play { board, state, key, dice: Streams::new(key, 0), players, outcome, observer }
    }

    #[inline(always)]
    fn view(&self, side: Side) -> View<'_> {
        View::new(self.board, self.state, side)
    }

    #[inline(always)]
    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        question(self.players[side], View::new(self.board, self.state, side), &mut self.dice.policies[side])
    }

    /// Asks for an order, a placement or op fire placements, at which a policy takes in what has altered.
    #[inline(always)]
    fn brief<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let answer = self.ask(side, question);
        self.state.now.armies[side.enemy()].altered = Units::NONE;
        answer
    }

    #[inline(always)]
    fn tell(&mut self, event: Event) {
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            observer.notice(&{ event });
            observer.look(&|position| pieces::describe(self.board, self.state, position));
        }
    }

    /// Has a policy say why it decided as it just did, if someone is listening.
    #[inline(always)]
    fn hear(&mut self, side: Side) {
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            observer.overhear(side, &|| self.players[side].explain(View::new(self.board, self.state, side)));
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
            self.refuse(side, what);
        }
        legal
    }

    #[cold]
    fn refuse(&mut self, side: Side, what: &'static str) {
        self.outcome.refused[side] += 1;
        self.tell(Event::Refused { side, what });
    }
}

#[cfg(test)]
mod tests;
