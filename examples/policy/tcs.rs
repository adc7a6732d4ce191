//! A policy for the Tactical Combat Series.

use sandtable::tcs::{Hq, Order, Policy, Tcs};
use sandtable::{Dice, PolicyStart};

pub const NAME: &str = "massed-fire";

pub fn make(start: PolicyStart<'_, Tcs>) -> Box<dyn Policy + '_> {
    Box::new(MassedFire { best: start.best })
}

/// Every unit that can fires on the biggest stack in range. `best` then moves those that have not fired.
#[derive(Clone)]
struct MassedFire<'a> {
    best: Box<dyn Policy + 'a>,
}

impl Policy for MassedFire<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.best
    }

    fn act(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let side = hq.view().side();
        let mut enemies = hq.view().units(side.enemy());
        enemies.sort_by_key(|enemy| std::cmp::Reverse(enemy.steps));
        for target in enemies.iter().filter_map(|enemy| enemy.hex) {
            let view = hq.view();
            let near =
                view.around(target, 2).into_iter().flat_map(|hex| view.units_at(hex)).map(|unit| unit.id);
            let can_fire = |&id: &_| view.check(Order::Fire { firers: &[id], spotters: &[], target }).is_ok();
            let firers: Vec<_> = near.filter(can_fire).collect();
            let order = Order::Fire { firers: &firers, spotters: &[], target };
            if view.check(order).is_ok() {
                hq.order(order);
            }
        }
        self.best.act(hq, dice);
    }
}
