//! What a player has chosen for one table: the lane that he attacks along, or where along his edge he comes on.

use crate::board::{ATTACKER, Board};
use sandtable_core::{Choice, Choices, Side};

/// The table is cut into so many, from west to east.
const LANES: usize = 6;
const LANE: &str = "lane";
const POINT: &str = "point";
/// The merit that each point of a choice adds to a crossing.
const LANE_WEIGHT: i32 = 3;

/// What a side may choose.
pub(crate) fn offered(board: &Board, side: Side) -> Vec<Choice> {
    let (kind, count) = kind_and_count(board, side);
    (1..=count).map(|number| Choice::new(kind, &number.to_string())).collect()
}

fn kind_and_count(board: &Board, side: Side) -> (&'static str, usize) {
    if board.stakes.role(side) == ATTACKER { (LANE, LANES) } else { (POINT, board.armies[side].edge_points) }
}

/// An attacker's liking for each lane, or how far east a defender shifts each point on his edge.
pub(crate) struct Lanes {
    chosen: Vec<i32>,
    width: i32,
}

impl Lanes {
    pub fn new(board: &Board, side: Side, choices: &Choices) -> Lanes {
        let (kind, count) = kind_and_count(board, side);
        let chosen = (1..=count).map(|number| choices.of(kind, &number.to_string()));
        Lanes { chosen: chosen.collect(), width: board.ground.table.size.x }
    }

    /// What his liking adds to an attack that goes in so far east.
    pub fn merit(&self, east: i32) -> i32 {
        let lane = (east * LANES as i32 / (self.width + 1)) as usize;
        self.chosen.get(lane).map_or(0, |liking| LANE_WEIGHT * liking)
    }

    /// Where a point goes that would be so far east. It moves by up to half the table.
    pub fn shifted(&self, point: usize, east: i32) -> i32 {
        let shift = self.chosen.get(point).map_or(0, |shift| self.width * shift / (2 * Choice::MOST));
        (east + shift).clamp(0, self.width)
    }
}
