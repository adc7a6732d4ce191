//! What the distance to each goal takes from its pull.

use super::doctrine::Doctrine;
use super::goals::Goals;
use super::targets::MOST_GOALS;
use super::ways::FAR;
use crate::board::{Mobility, POINT};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// The cost of a goal that cannot be reached.
pub(crate) const BARRED: i16 = 20_000;

/// The sixths of a point beyond which a goal is far: three rounds of walking.
const NEAR: i32 = 12 * POINT as i32;

/// Points, by mobility, cell and goal.
pub struct Costs([Vec<[i16; MOST_GOALS]>; 3]);

impl Costs {
    pub(crate) fn new(goals: &Goals, side: Side, doctrine: &Doctrine) -> Costs {
        let by_distance: Vec<i16> = (0..=goals.longest).map(|left| cost(doctrine, left)).collect();
        let table = |distances: &Vec<[i16; MOST_GOALS]>| {
            let mut table = vec![[BARRED; MOST_GOALS]; distances.len()];
            for (at, goal) in goals.all.iter().enumerate().take(MOST_GOALS) {
                // A side that must get out makes for its exit, however far that is.
                let counts = i16::from(goal.exit != Some(side));
                for (costs, lefts) in table.iter_mut().zip(distances) {
                    if let Some(cost) = by_distance.get(lefts[at] as usize) {
                        costs[at] = cost * counts;
                    }
                }
            }
            table
        };
        Costs(goals.distances.each_ref().map(table))
    }

    #[inline]
    pub(crate) fn from(&self, cell: Cell, mobility: Mobility) -> &[i16; MOST_GOALS] {
        &self.0[mobility as usize][cell.index()]
    }
}

/// What so many sixths to a goal take from its pull.
pub(crate) fn cost(doctrine: &Doctrine, left: i16) -> i16 {
    if left == FAR {
        BARRED
    } else {
        let beyond = (i32::from(left) - NEAR).max(0);
        let cost = i32::from(left) * doctrine.goals.distance.0 + beyond * doctrine.goals.far.0;
        (cost / i32::from(POINT)).min(BARRED.into()) as i16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_the_cost_of_each_distance() {
        let loaded = crate::tests::loaded("");
        let goals = Goals::new(loaded.board());
        let doctrine = loaded.players[Side::Second].heuristic.as_ref().unwrap().doctrine;
        let costs = Costs::new(&goals, Side::First, &doctrine);
        for (cell, mobility) in loaded
            .board()
            .terrain
            .grid()
            .cells()
            .flat_map(|cell| Mobility::ALL.map(|mobility| (cell, mobility)))
        {
            let plain = std::array::from_fn(|goal| cost(&doctrine, goals.left(goal, mobility, cell) as i16));
            assert_eq!(*costs.from(cell, mobility), plain);
        }
    }
}
