//! A general for Commands & Colors: Ancients who never gives ground, and leaves every other decision to `best`.

use sandtable::ancients::{Ancients, Attack, Flags, Policy, Response, View};
use sandtable::{Dice, PolicyStart};

/// What `--policy` calls it.
pub const NAME: &str = "stand-fast";

/// Makes the policy for one playout.
pub fn make(start: PolicyStart<'_, Ancients>) -> Box<dyn Policy + '_> {
    Box::new(StandFast { best: start.best })
}

#[derive(Clone)]
struct StandFast<'a> {
    best: Box<dyn Policy + 'a>,
}

impl Policy for StandFast<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.best
    }

    fn respond(&mut self, view: View, attack: Attack, _: &mut Dice) -> Response {
        if view.can_respond(attack, Response::FirstStrike) { Response::FirstStrike } else { Response::Stand }
    }

    fn ignore_flags(&mut self, _: View, flags: Flags, _: &mut Dice) -> u8 {
        flags.ignorable
    }
}
