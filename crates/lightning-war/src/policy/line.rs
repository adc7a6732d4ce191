//! Where each unit stands in its force's line.

use super::briefing::Briefing;
use crate::board::Unit;
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Dice;
use sandtable_geometry::plane::Point;

/// Weapons and vehicles go to the wing that he has chosen. Or else they go to both flanks or to the centre, and his
/// dice say which flank has the odd one.
pub fn line_up(briefing: &Briefing, view: View, line: &mut [Unit], dice: &mut Dice) {
    let mut units: ArrayVec<Unit, 64> = line.iter().copied().collect();
    // A force's units are numbered from its riflemen to its vehicles.
    units.sort_unstable_by_key(|unit| unit.0);
    let right = view.army().facing.turned(Point::new(1, 0));
    let wing = briefing.weapons.merit((right.x.into(), right.y.into()), 1.0);
    if wing != 0 {
        line.copy_from_slice(&units);
    } else {
        if !briefing.doctrine.siting.flanks {
            units.reverse();
        }
        let left = units.iter().skip(1).step_by(2).rev();
        let dealt = left.chain(units.iter().step_by(2));
        line.iter_mut().zip(dealt).for_each(|(place, &unit)| *place = unit);
    }
    if wing < 0 || wing == 0 && dice.chance(50) {
        line.reverse();
    }
}
