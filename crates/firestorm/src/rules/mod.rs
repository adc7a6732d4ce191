//! The rules of the Generals Game, a file to a chapter. Page numbers are the Overlord booklet's.

mod arrows;
mod battle;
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
/// A `CAREFUL` referee checks each order and tells of each event. A game that nobody watches, between players that
/// vouch for their orders, needs neither, and comes out the same.
pub(crate) struct Referee<'r, 'a, const CAREFUL: bool> {
    pub(crate) board: &'a Board,
    pub(crate) state: &'r mut State,
    pub(crate) cx: &'r mut Context<'a, Firestorm>,
}

impl<'a, const CAREFUL: bool> Referee<'_, 'a, CAREFUL> {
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
    fn tell(&mut self, event: Event) {
        if CAREFUL {
            self.cx.tell(self.board, self.state, || event);
        }
    }

    /// Has a policy say why it decided so, if someone is listening.
    #[inline]
    fn explain(&mut self, side: Side, decision: impl FnOnce() -> Option<Decision>) {
        if CAREFUL && self.cx.is_watched() {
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

    /// Whether an order `is_legal`. One that is not is counted as refused.
    #[inline]
    fn allows(&mut self, side: Side, what: &'static str, is_legal: impl FnOnce(View) -> bool) -> bool {
        let is_allowed = !CAREFUL || is_legal(self.view());
        if !is_allowed {
            self.cx.refuse(self.board, self.state, side, Event::Refused { side, what });
        }
        is_allowed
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
