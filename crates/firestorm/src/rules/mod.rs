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

pub use supply::Points;

use super::board::{Board, Round};
use super::event::{Award, Event, Placing, Rule};
use super::orders::Decision;
use super::pieces;
use super::sets::{Sector, Units};
use super::state::State;
use super::view::{Policy, View};
use sandtable_core::{Dice, Observer, Outcome, PlayoutKey, Side};

/// A round's dice, by purpose, so that two arms share each kind of luck for as long as they can.
pub struct Streams {
    /// Invasion day, the weather and the number of battles.
    pub calendar: Dice,
    pub initiative: Dice,
    pub battle: Dice,
    pub losses: Dice,
    pub arrivals: Dice,
    pub interdiction: Dice,
    pub policies: [Dice; 2],
}

impl Streams {
    fn new(key: PlayoutKey, round: u8) -> Streams {
        let dice = |purpose| key.dice(purpose, round.into());
        Streams {
            calendar: dice(0),
            initiative: dice(1),
            battle: dice(2),
            losses: dice(3),
            arrivals: dice(4),
            interdiction: dice(5),
            policies: [dice(6), dice(7)],
        }
    }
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
    /// `state` is as [`State::new`] makes it.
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
    fn view(&self) -> View<'_> {
        View { board: self.board, state: self.state }
    }

    #[inline(always)]
    fn round(&self) -> &'a Round {
        &self.board.calendar.rounds[usize::from(self.state.round)]
    }

    #[inline(always)]
    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let view = View { board: self.board, state: self.state };
        question(self.players[side], view, &mut self.dice.policies[side])
    }

    #[inline(always)]
    fn tell(&mut self, event: Event) {
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            observer.notice(&{ event });
            observer
                .look(&|position| pieces::describe(View { board: self.board, state: self.state }, position));
        }
    }

    /// Has a policy say why it decided so, if someone is listening.
    #[inline(always)]
    fn account(&mut self, side: Side, decision: impl Fn() -> Option<Decision>) {
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            let view = View { board: self.board, state: self.state };
            observer.overhear(side, &|| self.players[side].explain(view, decision()?));
        }
    }

    /// Counts a rule if it `took_effect`.
    #[inline(always)]
    fn count(&mut self, rule: Rule, took_effect: bool) {
        self.outcome.rules |= u64::from(took_effect) << rule as u8;
    }

    /// Gives `legal` back, and counts a refusal if it is false.
    #[inline(always)]
    fn allows(&mut self, side: Side, legal: bool, what: &'static str) -> bool {
        if !legal {
            self.outcome.refused[side] += 1;
            self.tell(Event::Refused { side, what });
        }
        legal
    }

    fn place(&mut self, side: Side, units: Units, to: Sector, how: Placing) {
        if !units.is_empty() {
            units.iter().for_each(|unit| self.state.armies[side].place(unit, to));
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
