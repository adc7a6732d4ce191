//! The rules, a file to a chapter. The text has only the artillery phase: `movement` and `firefight` are ours.

mod barrage;
mod batteries;
mod calls;
mod counterbattery;
mod effects;
mod firefight;
mod movement;
mod plans;
mod sequence;
mod set_up;
mod smoke;

use super::board::Board;
use super::event::{Event, Rule};
use super::pieces;
use super::state::State;
use super::view::{Policy, View};
use sandtable_core::{Dice, Observer, Outcome, PlayoutKey, Side};
use sandtable_geometry::plane::Point;

/// A turn's dice, by purpose and side, so that two arms share each kind of luck for as long as they can.
pub struct Streams {
    /// A side's intelligence, and the fall of its shells.
    pub aim: [Dice; 2],
    /// What its shells do.
    pub shells: [Dice; 2],
    /// Its troops' fire and rallying.
    pub ground: [Dice; 2],
    pub policies: [Dice; 2],
}

impl Streams {
    fn new(key: PlayoutKey, turn: u8) -> Streams {
        let pair = |purpose| [key.dice(purpose, turn.into()), key.dice(purpose + 1, turn.into())];
        Streams { aim: pair(0), shells: pair(2), ground: pair(4), policies: pair(6) }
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
    observer: Option<&'a mut dyn Observer<(Side, Event)>>,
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
        Play { board, state, key, dice: Streams::new(key, 0), players, outcome, observer }
    }

    #[inline(always)]
    fn view(&self, side: Side) -> View<'_> {
        View::new(self.board, self.state, side)
    }

    /// Its policy's reason goes to anyone who is listening.
    #[inline(always)]
    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let answer = question(
            self.players[side],
            View::new(self.board, self.state, side),
            &mut self.dice.policies[side],
        );
        if let Some(observer) = &mut self.observer {
            std::hint::cold_path();
            observer.overhear(side, &|| self.players[side].explain());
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

    /// A normal error east and north, with these standard deviations.
    #[inline(always)]
    fn error(&mut self, side: Side, spread: Point) -> Point {
        let slices = self.dice.aim[side].below(1 << 16) as usize;
        let part = |slice: usize, spread: i32| i32::from(self.board.normal[slice % 256]) * spread / 256;
        Point::new(part(slices, spread.x), part(slices >> 8, spread.y))
    }
}

#[cfg(test)]
mod tests;
