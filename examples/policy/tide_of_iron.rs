//! A policy for Tide of Iron.

use sandtable::tide_of_iron::{Attack, Manner, Order, Policy, Shot, TideOfIron, UnitId, Units, View};
use sandtable::{Dice, PolicyStart};

/// What `--policy` calls it.
pub const NAME: &str = "sure-shots";

/// Makes the policy for one playout.
pub fn make(start: PolicyStart<'_, TideOfIron>) -> Box<dyn Policy + '_> {
    Box::new(SureShots { best: start.best })
}

/// Takes any shot with at least four more dice than its target has, and otherwise does as `best` would.
#[derive(Clone)]
struct SureShots<'a> {
    best: Box<dyn Policy + 'a>,
}

fn sure_shot(view: View, lead: UnitId, target: UnitId) -> Option<Attack> {
    let attack = Attack { lead, supports: Units::NONE, shot: Shot { target, ..Shot::default() } };
    let dice = view.attack_dice(&attack, Manner::Concentrated)?.dice;
    (dice >= view.defence_dice(target, false)? + 4).then_some(attack)
}

impl Policy for SureShots<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.best
    }

    fn act(&mut self, view: View, dice: &mut Dice) -> Order {
        let mut firers = view.friends().filter(|&unit| view.can_concentrate(unit));
        match firers.find_map(|lead| view.enemies().find_map(|target| sure_shot(view, lead, target))) {
            Some(attack) => Order::Fire(attack),
            None => self.best.act(view, dice),
        }
    }
}
