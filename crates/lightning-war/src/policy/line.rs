//! Where each unit stands in its force's line.

use super::briefing::Briefing;
use crate::board::{Unit, Units};
use sandtable_core::Dice;

/// Weapons and vehicles go to the wing that he has chosen. Or else they go to both flanks or to the centre, and his
/// dice say which flank has the odd one.
pub fn line_up(briefing: &Briefing, line: &mut [Unit], dice: &mut Dice) {
    // A force's units are numbered from its riflemen to its vehicles.
    let units: Units = line.iter().copied().collect();
    let wing = briefing.weapons_to_right;
    let count = line.len();
    for (rank, unit) in units.iter().enumerate() {
        let from_centre = if briefing.doctrine.siting.flanks { rank } else { count - 1 - rank };
        // From the centre out, they are dealt to the right and to the left in turn.
        let dealt = if from_centre % 2 == 0 {
            count / 2 + from_centre / 2
        } else {
            count / 2 - from_centre.div_ceil(2)
        };
        line[if wing == 0 { dealt } else { rank }] = unit;
    }
    if wing < 0 || wing == 0 && dice.chance(50) {
        line.reverse();
    }
}
