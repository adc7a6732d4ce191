//! Rectangles that lie square to the table's edges.

use super::Point;
use sandtable_core::Dice;

/// A rectangle, with its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The south-west corner.
    pub low: Point,
    /// The north-east corner.
    pub high: Point,
}

impl Rect {
    /// By any two opposite corners.
    #[inline]
    pub fn between(a: Point, b: Point) -> Rect {
        Rect { low: Point::new(a.x.min(b.x), a.y.min(b.y)), high: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// It reaches `half` each way from its centre.
    #[inline]
    pub fn around(centre: Point, half: Point) -> Rect {
        Rect { low: centre - half, high: centre + half }
    }

    /// Its middle, to a whole tick.
    #[inline]
    pub fn centre(self) -> Point {
        (self.low + self.high).scaled(1, 2)
    }

    /// The least rectangle that holds both it and a point.
    #[inline]
    pub fn with(self, point: Point) -> Rect {
        Rect { low: Rect::between(self.low, point).low, high: Rect::between(self.high, point).high }
    }

    /// One of its points, at random.
    #[inline]
    pub fn anywhere(self, dice: &mut Dice) -> Point {
        let size = self.high - self.low;
        self.low + Point::new(dice.below(size.x as u32 + 1) as i32, dice.below(size.y as u32 + 1) as i32)
    }

    /// Its corners, anticlockwise from the south-west.
    pub fn corners(self) -> [Point; 4] {
        [self.low, Point::new(self.high.x, self.low.y), self.high, Point::new(self.low.x, self.high.y)]
    }

    /// Whether a point is in it or on its edge.
    #[inline]
    pub fn holds(self, point: Point) -> bool {
        self.overlaps(Rect { low: point, high: point })
    }

    /// Whether the two have any point in common.
    #[inline]
    pub fn overlaps(self, other: Rect) -> bool {
        (self.low.x <= other.high.x)
            && (other.low.x <= self.high.x)
            && (self.low.y <= other.high.y)
            && (other.low.y <= self.high.y)
    }

    /// Whether any of the line from `a` to `b` is in it.
    #[inline]
    pub fn meets(self, a: Point, b: Point) -> bool {
        // In half ticks, the centre is no further from the line than the corners reach across it.
        let line = b - a;
        let size = self.high - self.low;
        let centre = self.low + self.high - a - a;
        self.overlaps(Rect::between(a, b))
            && (line.cross(centre).abs() <= line.x.abs() * size.y + line.y.abs() * size.x)
    }

    /// Whether a line that meets it is one of sight: out of it or into it from no more than `depth`, or within it for
    /// twice that. It is the same both ways.
    #[inline]
    pub fn shows_through(self, depth: i32, a: Point, b: Point) -> bool {
        let (inside, outside) = match (self.holds(a), self.holds(b)) {
            (false, false) => return false,
            (true, true) => return a.is_within(2 * depth, b),
            (true, false) => (a, b),
            (false, true) => (b, a),
        };
        // The line leaves by the first edge that it reaches, after `gap / span` of its length.
        let line = outside - inside;
        let length = i64::from(inside.squared(outside));
        let leaves = |span: i32, low: i32, high: i32| {
            let gap = i64::from(if span < 0 { low } else { high });
            span != 0 && gap * gap * length <= (i64::from(depth) * i64::from(span)).pow(2)
        };
        let low = inside - self.low;
        let high = self.high - inside;
        leaves(line.x, low.x, high.x) || leaves(line.y, low.y, high.y)
    }

    /// The length of a line that is more than half a tick inside it, or 0 if none is.
    /// Auditors use it, as it shares no arithmetic with the tests that the rules use.
    #[inline]
    pub fn chord(self, a: Point, b: Point) -> f64 {
        if self.high.x - self.low.x < 2 || self.high.y - self.low.y < 2 {
            return 0.0;
        }
        // On one axis, the shares of the line at which it comes in and goes out.
        let span = |from: i32, to: i32, low: i32, high: i32| {
            let edges = [f64::from(low) + 0.5, f64::from(high) - 0.5];
            let [one, other] = edges.map(|edge| (edge - f64::from(from)) / f64::from(to - from));
            one.min(other)..one.max(other)
        };
        let across = span(a.x, b.x, self.low.x, self.high.x);
        let along = span(a.y, b.y, self.low.y, self.high.y);
        let share = across.end.min(along.end).min(1.0) - across.start.max(along.start).max(0.0);
        share.max(0.0) * f64::from(a.squared(b)).sqrt()
    }

    /// How far a line that meets it runs before it does, rounded down.
    #[inline]
    pub fn entry(self, a: Point, b: Point) -> i32 {
        let gap = a.nearest_in(self) - a;
        let line = b - a;
        let along = |gap: i32, span: i32| gap.abs() * a.distance(b) / span.abs().max(1);
        along(gap.x, line.x).max(along(gap.y, line.y))
    }
}

impl Point {
    /// The nearest point of a rectangle.
    #[inline]
    pub fn nearest_in(self, rect: Rect) -> Point {
        Point::new(self.x.max(rect.low.x).min(rect.high.x), self.y.max(rect.low.y).min(rect.high.y))
    }
}
