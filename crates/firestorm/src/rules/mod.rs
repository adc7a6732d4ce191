//! The rules of the Generals Game, a file to a chapter. Page numbers are the Overlord booklet's.

mod arrows;
mod battle;
mod deeds;
mod exploitation;
mod ground;
mod invasion;
mod losses;
mod movement;
mod reinforcements;
mod sequence;
mod supply;
mod victory;

pub use battle::Shelling;

use crate::Firestorm;
use crate::board::{Board, Round};
use crate::event::{Award, Event, Placing, Rule};
use crate::orders::Decision;
use crate::policy::Policy;
use crate::sets::{Sector, Units};
use crate::state::State;
use crate::view::View;
use sandtable_core::{Context, Dice, PlayoutKey, Side, Streams};

/// A round's dice, by purpose, so that two arms share each kind of luck for as long as they can.
#[derive(Clone)]
pub struct RoundDice {
    /// Invasion day, the weather and the number of battles.
    calendar: Dice,
    initiative: Dice,
    battle: Dice,
    losses: Dice,
    arrivals: Dice,
    interdiction: Dice,
    policies: [Dice; 2],
}

impl Streams for RoundDice {
    fn new(key: PlayoutKey, round: u16) -> RoundDice {
        let dice = |purpose| key.dice(purpose, round);
        RoundDice {
            calendar: dice(0),
            initiative: dice(1),
            battle: dice(2),
            losses: dice(3),
            arrivals: dice(4),
            interdiction: dice(5),
            policies: [dice(6), dice(7)],
        }
    }

    fn policy(&mut self, side: Side) -> &mut Dice {
        &mut self.policies[side]
    }
}

/// Applies the rules to a game. Each chapter adds its own methods.
///
/// A game that is not `WATCHED` has nobody to tell of its events, so the code that builds them is left out.
pub(crate) struct Referee<'r, 'a, const WATCHED: bool> {
    pub(crate) board: &'a Board,
    pub(crate) state: &'r mut State,
    pub(crate) cx: &'r mut Context<'a, Firestorm>,
}

impl<'a, const WATCHED: bool> Referee<'_, 'a, WATCHED> {
    #[inline]
    fn view(&self) -> View<'_> {
        View { board: self.board, state: self.state }
    }

    #[inline]
    fn round(&self) -> &'a Round {
        &self.board.calendar.rounds[usize::from(self.state.round)]
    }

    #[inline]
    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let view = View { board: self.board, state: self.state };
        self.cx.ask(side, |policy, dice| question(policy, view, dice))
    }

    #[inline]
    pub(crate) fn tell(&mut self, event: Event) {
        if WATCHED {
            self.cx.tell(self.board, self.state, || event);
        }
    }

    /// Has a policy say why it decided so, if someone is listening.
    #[inline]
    fn explain(&mut self, side: Side, decision: impl FnOnce() -> Option<Decision>) {
        if WATCHED {
            self.ask_why(side, decision());
        }
    }

    #[cold]
    fn ask_why(&mut self, side: Side, decision: Option<Decision>) {
        let view = View { board: self.board, state: self.state };
        self.cx.explain(side, |policy| policy.explain(view, decision?));
    }

    /// Counts a rule if it `took_effect`.
    #[inline]
    fn count(&mut self, rule: Rule, took_effect: bool) {
        self.cx.count_rule(rule as u8, took_effect);
    }

    /// Gives `is_legal` back, and counts a refusal if it is false.
    #[inline]
    fn allows(&mut self, side: Side, is_legal: bool, what: &'static str) -> bool {
        if !is_legal {
            self.refuse(side, what);
        }
        is_legal
    }

    #[cold]
    fn refuse(&mut self, side: Side, what: &'static str) {
        self.cx.refuse(self.board, self.state, side, Event::Refused { side, what });
    }

    /// Puts units in a sector, from wherever they were.
    #[inline]
    fn place(&mut self, side: Side, units: Units, to: Sector, how: Placing) {
        if !units.is_empty() {
            units.iter().for_each(|unit| self.state.armies[side].place(unit, to));
            self.tell(Event::Placed { side, units, to, how });
        }
    }

    /// Moves some of the units in one sector to another.
    #[inline]
    fn shift(&mut self, side: Side, units: Units, from: Sector, to: Sector, how: Placing) {
        if units.any() {
            self.state.armies[side].shift(units, from, to);
            self.note_moves(side, units);
            self.tell(Event::Placed { side, units, to, how });
        }
    }

    fn score(&mut self, award: Award, vp: u8) {
        if vp > 0 {
            self.state.vp[award as usize] += i32::from(vp);
            self.tell(Event::Scored { award, vp });
        }
    }
}

#[cfg(test)]
mod tests;
