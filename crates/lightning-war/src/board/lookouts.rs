//! What can be seen from each part of the zone where a side's observers start.

use super::{ATTACKER, Board};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

/// The metres between the places that are looked at.
const MESH: i32 = 100;
/// A wider zone has a coarser mesh.
const MOST_STEPS_ACROSS: i32 = 24;
/// From each objective: an attacker wants to see it and the ground about it, and a defender the ground before it.
const ATTACKERS_MARKS: &[Point] =
    &[Point::new(0, 0), Point::new(-200, -100), Point::new(200, -100), Point::new(0, -200)];
const DEFENDERS_MARKS: &[Point] = &[
    Point::new(0, -300),
    Point::new(-200, -500),
    Point::new(200, -500),
    Point::new(0, -700),
    Point::new(0, -1000),
];

/// A place for a post.
pub struct Lookout {
    pub at: Point,
    /// The numbers of the marks that can be seen from it.
    pub sees: Vec<usize>,
}

pub struct Lookouts {
    pub places: Vec<Lookout>,
    /// How many points there are that the side wants to watch.
    pub marks: usize,
}

impl Lookouts {
    pub(super) fn new(board: &Board, side: Side) -> Lookouts {
        let offsets = if side == ATTACKER { ATTACKERS_MARKS } else { DEFENDERS_MARKS };
        let around =
            |at: Point| offsets.iter().map(move |&offset| (at + offset).kept_on(board.ground.table.size));
        let marks: Vec<Point> = board.objectives.iter().flat_map(|objective| around(objective.at)).collect();
        let lookout = |at: Point| {
            let is_seen =
                |mark: Point| at.is_within(board.fight.sight.0, mark) && board.ground.is_clear(at, mark);
            Lookout { at, sees: (0..marks.len()).filter(|&mark| is_seen(marks[mark])).collect() }
        };
        let along = |low: i32, high: i32| {
            let step = MESH.max((high - low) / MOST_STEPS_ACROSS);
            (low + (high - low) % MESH / 2..=high).step_by(step as usize)
        };
        let zone = board.armies[side].zone;
        let mesh = along(zone.low.x, zone.high.x)
            .flat_map(|x| along(zone.low.y, zone.high.y).map(move |y| Point::new(x, y)));
        Lookouts { places: mesh.map(lookout).collect(), marks: marks.len() }
    }
}
