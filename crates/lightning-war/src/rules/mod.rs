//! The rules, a file to a chapter. The text has only the artillery phase: `movement` and `firefight` are ours.

mod aiming;
mod barrage;
mod batteries;
mod calls;
mod counterbattery;
mod effects;
mod firefight;
mod intelligence;
mod movement;
mod plans;
mod sequence;
mod set_up;
mod smoke;
mod streams;

pub use aiming::lay_mission;
pub use intelligence::Intelligence;
pub use streams::Streams;

use super::LightningWar;
use super::board::Board;
use super::event::{Event, Rule};
use super::policy::Policy;
use super::state::State;
use super::view::View;
use sandtable_core::{Context, Dice, Side};

/// What every rule works on.
pub struct Referee<'r, 'a> {
    pub board: &'a Board,
    pub state: &'r mut State,
    pub cx: &'r mut Context<'a, LightningWar>,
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
        self.cx.explain(side, |policy| policy.explain());
        answer
    }

    #[inline]
    pub fn tell(&mut self, side: Side, event: Event) {
        self.cx.tell(self.board, self.state, || (side, event));
    }

    #[inline]
    fn count(&mut self, rule: Rule, took_effect: bool) {
        self.cx.count_rule(rule as u8, took_effect);
    }

    /// Gives `legal` back, and counts a refusal if it is false.
    fn allows(&mut self, side: Side, legal: bool, what: &'static str) -> bool {
        if !legal {
            self.cx.refuse(self.board, self.state, side, (side, Event::Refused(what)));
        }
        legal
    }

    /// Notes for the report's map that a side was the last to be at a site.
    #[inline]
    pub fn take_ground(&mut self, side: Side, site: u32) {
        self.cx.outcome.control[site as usize] = Some(side);
    }
}

#[cfg(test)]
mod tests;
