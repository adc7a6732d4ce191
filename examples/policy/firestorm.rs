//! A Firestorm general who attacks where the odds are best, and leaves every other decision to `best`.

use sandtable::firestorm::{Arrow, Firestorm, Policy, Sectors, View};
use sandtable::{Dice, PolicyStart, Side};

/// What `--policy` calls it.
pub const NAME: &str = "least-resistance";

/// Makes the policy for one playout.
pub fn make(start: PolicyStart<'_, Firestorm>) -> Box<dyn Policy + '_> {
    Box::new(LineOfLeastResistance { side: start.side, best: start.best })
}

#[derive(Clone)]
struct LineOfLeastResistance<'a> {
    side: Side,
    best: Box<dyn Policy + 'a>,
}

impl Policy for LineOfLeastResistance<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.best
    }

    fn attack(&mut self, view: View, targets: Sectors, _: &mut Dice) -> Option<Arrow> {
        view.arrows(self.side, targets).max_by_key(|&arrow| {
            let lead = strongest(view, arrow, self.side) - strongest(view, arrow, self.side.enemy());
            (lead, view.sector_vp(arrow.to))
        })
    }
}

/// The most that a side could add to its roll.
fn strongest(view: View, arrow: Arrow, side: Side) -> i32 {
    let forces = view.forces(arrow, side).into_iter();
    forces.map(|force| view.strength(arrow, side, force).total()).max().unwrap_or(0)
}
