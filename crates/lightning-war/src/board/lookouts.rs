//! What can be seen from each part of the zone where a side's observers start.

use super::Board;
use sandtable_core::Side;
use sandtable_geometry::plane::{Point, Rect};

/// The metres between the places that are looked at.
const MESH: i32 = 100;
/// A wider zone has a coarser mesh.
const MOST_STEPS_ACROSS: i32 = 24;
/// To the right and ahead of each objective. A side wants to see the ground about one that it must take, and that
/// before one that it holds.
const ATTACKERS_MARKS: &[Point] =
    &[Point::new(0, 0), Point::new(-200, -100), Point::new(200, -100), Point::new(0, -200)];
const DEFENDERS_MARKS: &[Point] = &[
    Point::new(0, 300),
    Point::new(-200, 500),
    Point::new(200, 500),
    Point::new(0, 700),
    Point::new(0, 1000),
];

/// A place for a post.
pub struct Lookout {
    pub at: Point,
    /// The metres to all the marks.
    pub distance: i32,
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
        let facing = board.armies[side].facing;
        let objectives = board.objectives.iter().zip(&board.scoring.prizes);
        let mut places: Vec<(Point, bool)> =
            objectives.map(|(own, prize)| (own.at, prize.holder == Some(side))).collect();
        if places.is_empty() {
            // With nothing to hold, it watches the ground where its own troops will end.
            let forces = board.armies[side].troops.forces.iter();
            places.extend(forces.filter_map(|force| Some((*force.route.last()?, force.route.len() == 1))));
        }
        let around = |(at, is_ours): (Point, bool)| {
            let offsets = if is_ours { DEFENDERS_MARKS } else { ATTACKERS_MARKS };
            offsets.iter().map(move |&offset| (at + facing.turned(offset)).kept_on(board.ground.table.size))
        };
        let marks: Vec<Point> = places.into_iter().flat_map(around).collect();
        let lookout = |at: Point| {
            let is_seen =
                |mark: Point| at.is_within(board.fight.sight.0, mark) && board.ground.is_clear(at, mark);
            Lookout {
                at,
                distance: marks.iter().map(|mark| mark.distance(at)).sum(),
                sees: (0..marks.len()).filter(|&mark| is_seen(marks[mark])).collect(),
            }
        };
        Lookouts { places: mesh(board.armies[side].zone).map(lookout).collect(), marks: marks.len() }
    }
}

/// The places of a zone that are looked at, from west to east and then from south to north.
pub(super) fn mesh(zone: Rect) -> impl Iterator<Item = Point> {
    let along = |low: i32, high: i32| {
        let step = MESH.max((high - low) / MOST_STEPS_ACROSS);
        (low + (high - low) % step / 2..=high).step_by(step as usize)
    };
    along(zone.low.x, zone.high.x)
        .flat_map(move |x| along(zone.low.y, zone.high.y).map(move |y| Point::new(x, y)))
}
