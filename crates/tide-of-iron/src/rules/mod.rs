//! The rules, a file to a chapter.

mod arrivals;
mod assault;
mod bridges;
mod cards;
mod command;
mod deeds;
mod fire;
mod losses;
mod movement;
mod resume;
mod sequence;
mod special;

use super::TideOfIron;
use super::board::Board;
use super::event::{Event, Rule, Throw};
use super::state::State;
use super::units::Units;
use super::view::{Policy, View};
use sandtable_core::{Context, Dice, Handful, PlayoutKey, Side, Streams};

/// A round's dice, by purpose, so that two arms share each kind of luck for as long as they can.
#[derive(Clone)]
pub struct RoundDice {
    pub(crate) weather: Dice,
    pub(crate) landing: Dice,
    pub(crate) demolition: Dice,
    pub(crate) draws: [Dice; 2],
    /// Each side's attacks, with the defence against them.
    pub(crate) fire: [Dice; 2],
    pub(crate) policies: [Dice; 2],
}

impl Streams for RoundDice {
    fn new(key: PlayoutKey, round: u16) -> RoundDice {
        let dice = |purpose| key.dice(purpose, round);
        RoundDice {
            weather: dice(0),
            landing: dice(1),
            demolition: dice(2),
            draws: [dice(3), dice(4)],
            fire: [dice(5), dice(6)],
            policies: [dice(7), dice(8)],
        }
    }

    #[inline]
    fn policy(&mut self, side: Side) -> &mut Dice {
        &mut self.policies[side]
    }
}

#[inline(never)]
fn roll(dice: &mut Dice, count: u8, needs: u8) -> Throw {
    Throw { dice: count, needs, successes: Handful::roll(dice, count).successes(needs) }
}

/// Applies the rules to a game, from one cut to the next.
pub struct Referee<'r, 'a> {
    pub(crate) board: &'a Board,
    pub(crate) state: &'r mut State,
    pub(crate) cx: &'r mut Context<'a, TideOfIron>,
}

impl Referee<'_, '_> {
    #[inline]
    fn view(&self, side: Side) -> View<'_> {
        View::new(self.board, self.state, side)
    }

    #[inline]
    fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Policy, View, &mut Dice) -> T) -> T {
        let view = View::new(self.board, self.state, side);
        self.cx.ask(side, |policy, dice| question(policy, view, dice))
    }

    /// Follows the question for an order, a placement or op fire placements, at which a policy takes in what has altered.
    #[inline]
    fn note_briefing(&mut self, side: Side) {
        self.state.now.armies[side.enemy()].altered = Units::NONE;
        self.state.now.armies[side].briefings += 1;
    }

    #[inline]
    fn tell(&mut self, event: Event) {
        self.cx.tell(self.board, self.state, move || event);
    }

    /// Has a policy say why it decided as it just did, if someone is listening.
    #[inline]
    fn hear(&mut self, side: Side) {
        self.cx.explain(side, |policy| policy.explain(View::new(self.board, self.state, side)));
    }

    #[inline]
    fn count(&mut self, rule: Rule, took_effect: bool) {
        self.cx.count_rule(rule as u8, took_effect);
    }

    /// Gives `legal` back, and counts a refusal if it is false.
    #[inline]
    fn allows(&mut self, side: Side, legal: bool, what: &'static str) -> bool {
        if !legal {
            self.cx.refuse(self.board, self.state, side, Event::Refused { side, what });
        }
        legal
    }
}

#[cfg(test)]
mod tests;
