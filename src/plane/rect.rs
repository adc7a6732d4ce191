//! Rectangles that lie square to the table's edges.

use super::Point;

/// It includes its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub low: Point,
    pub high: Point,
}

impl Rect {
    /// By any two opposite corners.
    #[inline(always)]
    pub fn between(a: Point, b: Point) -> Rect {
        Rect { low: Point::new(a.x.min(b.x), a.y.min(b.y)), high: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// It reaches `half` each way from its centre.
    #[inline(always)]
    pub fn around(centre: Point, half: Point) -> Rect {
        Rect { low: centre - half, high: centre + half }
    }

    #[inline(always)]
    pub fn centre(self) -> Point {
        (self.low + self.high).scaled(1, 2)
    }

    pub fn corners(self) -> [Point; 4] {
        [self.low, Point::new(self.high.x, self.low.y), self.high, Point::new(self.low.x, self.high.y)]
    }

    #[inline(always)]
    pub fn holds(self, point: Point) -> bool {
        self.overlaps(Rect { low: point, high: point })
    }

    #[inline(always)]
    pub fn overlaps(self, other: Rect) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }

    /// Whether any of the line from `a` to `b` is in it.
    #[inline(always)]
    pub fn meets(self, a: Point, b: Point) -> bool {
        // In half ticks, the centre is no further from the line than the corners reach across it.
        let (line, size, centre) = (b - a, self.high - self.low, self.low + self.high - a - a);
        self.overlaps(Rect::between(a, b))
            & (line.cross(centre).abs() <= line.x.abs() * size.y + line.y.abs() * size.x)
    }

    /// How far a line that meets it runs before it does, rounded down.
    pub fn entry(self, a: Point, b: Point) -> i32 {
        let (gap, line) = (a.nearest_in(self) - a, b - a);
        let along = |gap: i32, span: i32| gap.abs() * a.distance(b) / span.abs().max(1);
        along(gap.x, line.x).max(along(gap.y, line.y))
    }
}

impl Point {
    #[inline(always)]
    pub fn nearest_in(self, rect: Rect) -> Point {
        Point::new(self.x.max(rect.low.x).min(rect.high.x), self.y.max(rect.low.y).min(rect.high.y))
    }
}
