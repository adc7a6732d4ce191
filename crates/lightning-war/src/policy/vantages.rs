//! Which objectives each observer has a near view of, kept for as long as he stays where he is.

use crate::board::{Sight, Unit, Units};
use crate::view::View;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

#[derive(Clone, Copy, Default)]
struct Vantage {
    at: Point,
    /// The objectives that are near enough and that the terrain does not hide.
    overlooks: Set<usize>,
}

#[derive(Clone)]
pub struct Vantages {
    known: Units,
    vantages: [Vantage; 64],
}

impl Vantages {
    pub fn new() -> Vantages {
        Vantages { known: Units::NONE, vantages: [Vantage::default(); _] }
    }

    pub fn forget(&mut self) {
        self.known = Units::NONE;
    }

    /// Whether a unit sees any of some objectives within `far`, which is the same at every call.
    pub fn has_in_view(&mut self, view: View, unit: Unit, far: i32, objectives: Set<usize>) -> bool {
        let at = view.ours().at(unit);
        let vantage = &mut self.vantages[unit];
        if !self.known.has(unit) || vantage.at != at {
            let is_overlooked = |&number: &usize| {
                let goal = view.objectives()[number].at;
                goal.is_within(far, at) && view.board().sight(at, goal) != Sight::Blocked
            };
            *vantage =
                Vantage { at, overlooks: (0..view.objectives().len()).filter(is_overlooked).collect() };
            self.known.add(unit);
        }
        let is_seen =
            |number: usize| view.screens().next().is_none() || view.sees(unit, view.objectives()[number].at);
        (vantage.overlooks & objectives).iter().any(is_seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::at_each_turn;

    #[test]
    fn a_vantage_that_is_kept_has_in_view_what_its_unit_sees() {
        at_each_turn(Vantages::new, |vantages, view, _| {
            for unit in view.units() {
                let mut open = view.untaken().iter().map(|number| view.objectives()[number].at);
                let sees = open.any(|goal| goal.is_within(900, view.unit(unit).at) && view.sees(unit, goal));
                assert_eq!(vantages.has_in_view(view, unit, 900, view.untaken()), sees);
            }
        });
    }
}
