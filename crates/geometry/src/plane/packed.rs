//! A point in half the room.

use super::Point;

/// A point of a table, or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedPoint {
    x: i16,
    y: i16,
}

impl From<Point> for PackedPoint {
    #[inline]
    fn from(point: Point) -> PackedPoint {
        PackedPoint { x: point.x as i16, y: point.y as i16 }
    }
}

impl From<PackedPoint> for Point {
    #[inline]
    fn from(packed: PackedPoint) -> Point {
        Point::new(packed.x.into(), packed.y.into())
    }
}
