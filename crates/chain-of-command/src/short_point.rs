//! A point or a step in half the room.

use sandtable_geometry::plane::Point;

/// It holds any point of a table, and any step between two.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShortPoint {
    x: i16,
    y: i16,
}

impl ShortPoint {
    #[inline]
    pub fn new(point: Point) -> ShortPoint {
        ShortPoint { x: point.x as i16, y: point.y as i16 }
    }

    #[inline]
    pub fn get(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}
