//! The rules, a file to a chapter.

mod armour;
mod boats;
mod close_combat;
mod command;
mod credit;
mod deployment;
mod exits;
mod fire;
mod happenings;
mod losses;
mod mines;
mod morale;
mod movement;
mod night;
mod placing;
mod result;
mod sequence;
mod take_up;

use crate::ChainOfCommand;
use crate::board::{Board, Teams};
use crate::event::{Event, Rule};
use crate::policy::Policy;
use crate::state::State;
use crate::view::View;
use sandtable_core::{Context, Dice, Handful, PlayoutKey, Side};

/// A turn's dice, by purpose and side, so that two arms share each kind of luck for as long as they can.
#[derive(Clone)]
pub struct Streams {
    pub(crate) command: [Dice; 2],
    pub(crate) movement: [Dice; 2],
    /// A side's fire, with its effects.
    pub(crate) fire: [Dice; 2],
    pub(crate) morale: Dice,
    pub(crate) night: Dice,
    pub(crate) policies: [Dice; 2],
}

impl sandtable_core::Streams for Streams {
    fn new(key: PlayoutKey, turn: u16) -> Streams {
        let pair = |purpose| [key.dice(purpose, turn), key.dice(purpose + 1, turn)];
        let [morale, night] = pair(6);
        Streams { command: pair(0), movement: pair(2), fire: pair(4), morale, night, policies: pair(8) }
    }

    #[inline]
    fn policy(&mut self, side: Side) -> &mut Dice {
        &mut self.policies[side]
    }
}

/// How many of `count` dice show `needs` or more.
#[inline]
fn successes(dice: &mut Dice, count: u8, needs: u8) -> u8 {
    Handful::roll_by_nines(dice, count).successes(needs)
}

/// Applies the rules to one game.
pub(crate) struct Referee<'r, 'a> {
    pub board: &'a Board,
    pub state: &'r mut State,
    pub cx: &'r mut Context<'a, ChainOfCommand>,
    /// By side: the enemies whose attack on it is being resolved.
    assailants: [Teams; 2],
}

impl<'r, 'a> Referee<'r, 'a> {
    #[inline]
    pub fn new(board: &'a Board, state: &'r mut State, cx: &'r mut Context<'a, ChainOfCommand>) -> Self {
        Referee { board, state, cx, assailants: [Teams::NONE; 2] }
    }
}

impl Referee<'_, '_> {
    #[inline]
    fn view(&self, side: Side) -> View<'_> {
        View::new(self.board, self.state, side)
    }

    /// Its policy's reason goes to anyone who is listening.
    #[inline]
    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let view = View::new(self.board, self.state, side);
        let answer = self.cx.ask(side, |policy, dice| question(policy, view, dice));
        if self.cx.is_watched() {
            self.explain(side);
        }
        answer
    }

    #[cold]
    fn explain(&mut self, side: Side) {
        let view = View::new(self.board, self.state, side);
        self.cx.explain(side, |policy| policy.explain(view));
    }

    #[inline]
    fn tell(&mut self, side: Side, event: Event) {
        self.cx.tell(self.board, self.state, || (side, event));
    }

    #[inline]
    fn count(&mut self, rule: Rule, took_effect: bool) {
        self.cx.count_rule(rule as u8, took_effect);
    }

    /// Gives `legal` back, and counts a refusal if it is false.
    #[inline]
    fn allows(&mut self, side: Side, legal: bool, what: &'static str) -> bool {
        if !legal {
            self.cx.refuse(self.board, self.state, side, (side, Event::Refused(what)));
        }
        legal
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.state.beaten.is_some()
    }
}

#[cfg(test)]
mod tests;
