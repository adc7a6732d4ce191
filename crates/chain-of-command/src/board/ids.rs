//! The ids by which a position names the things of a scenario.

use crate::spec::Spec;
use sandtable_core::{Side, fold};

pub(crate) struct Ids {
    pub features: Vec<String>,
    pub exits: Vec<String>,
    /// By side: the scenario's jump-off points, and then those that its player places, as in `blue_edge_1`.
    pub points: [Vec<String>; 2],
}

impl Ids {
    pub(super) fn new(spec: &Spec) -> Ids {
        let mut taken = spec.jump_off.keys().map(|id| fold(id)).collect();
        let points = |side: Side| {
            let fixed = spec.jump_off.iter().filter(|(_, point)| spec.side_named(&point.side) == Ok(side));
            let side_id = &spec.sides.keys()[side as usize];
            let numbers = 1..=spec.sides[side as usize].edge_points.0;
            let placed = numbers.map(|number| unique(&format!("{side_id}_edge_{number}"), &mut taken));
            fixed.map(|(id, _)| id.clone()).chain(placed).collect()
        };
        Ids {
            features: spec.table.features.keys().cloned().collect(),
            exits: spec.scoring.iter().flat_map(|scoring| scoring.exits.keys()).cloned().collect(),
            points: Side::BOTH.map(points),
        }
    }
}

/// An id, with a number after it if it is `taken`. It is then added to those.
pub(crate) fn unique(id: &str, taken: &mut Vec<String>) -> String {
    let mut free = id.to_owned();
    let mut number = 1;
    while taken.contains(&fold(&free)) {
        number += 1;
        free = format!("{id}_{number}");
    }
    taken.push(fold(&free));
    free
}
