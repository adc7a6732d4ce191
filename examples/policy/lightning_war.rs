//! Lightning War: fires on any moving force that its shells can reach by next turn, and otherwise does as `best` would.

use sandtable::lightning_war::{Batteries, Call, LightningWar, Order, Point, Policy, Shell, Sighting, View};
use sandtable::{Dice, PolicyStart};

pub const NAME: &str = "snap-shots";

pub fn make(start: PolicyStart<'_, LightningWar>) -> Box<dyn Policy + '_> {
    Box::new(SnapShots { best: start.best })
}

#[derive(Clone)]
struct SnapShots<'a> {
    best: Box<dyn Policy + 'a>,
}

/// A call on where a force will be next turn, if any battery can land its shells by then.
fn snap_shot(view: View, enemy: Sighting) -> Option<Call> {
    let aim = enemy.at + enemy.step;
    let mut calls = view.ready().iter().flat_map(|battery| {
        let batteries = Batteries::only(battery);
        let call = move |caller| Call {
            batteries,
            caller,
            aim,
            shell: Shell::HighExplosive,
            converged: false,
            turns: 1,
        };
        view.callers().iter().map(call)
    });
    calls.find(|&call| view.accepts(call).is_some_and(|terms| terms.delay == 1))
}

impl Policy for SnapShots<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.best
    }

    fn order(&mut self, view: View, dice: &mut Dice) -> Option<Order> {
        let mut call = None;
        view.sightings(view.callers(), |enemy| {
            if call.is_none() && enemy.step != Point::default() {
                call = snap_shot(view, enemy);
            }
        });
        call.map(Order::Call).or_else(|| self.best.order(view, dice))
    }
}
