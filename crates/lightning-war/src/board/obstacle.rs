//! A piece of terrain as it lies in the way of sight.

use sandtable_geometry::plane::{Point, Rect};

#[derive(Clone, Copy, Default)]
pub struct Obstacle {
    rect: Rect,
    /// In half metres, as is `reach`.
    centre: Point,
    /// From its centre to its north-east corner.
    reach: Point,
    /// How far into or out of it one can see.
    depth: i32,
}

impl Obstacle {
    pub fn new(rect: Rect, depth: i32) -> Obstacle {
        Obstacle { rect, centre: rect.low + rect.high, reach: rect.high - rect.low, depth }
    }

    /// Whether it meets the line from `a` to `b`, given that it overlaps the rectangle between them. Its centre is then
    /// no further from the line than its corners reach across it.
    #[inline]
    pub fn crosses(&self, a: Point, b: Point) -> bool {
        let line = b - a;
        let aside = line.cross(self.centre) - 2 * line.cross(a);
        aside.abs() <= line.x.abs() * self.reach.y + line.y.abs() * self.reach.x
    }

    /// Whether two points in it see each other.
    #[inline]
    pub fn shows_within(&self, a: Point, b: Point) -> bool {
        a.is_within(2 * self.depth, b)
    }

    /// Whether a point in it and a point outside it see each other.
    #[inline(never)]
    pub fn shows_out(&self, inside: Point, outside: Point) -> bool {
        // The line leaves by the first edge that it reaches, after `gap / span` of its length.
        let line = outside - inside;
        let length = i64::from(inside.squared(outside));
        let leaves = |span: i32, from: i32, low: i32, high: i32| {
            let gap = i64::from(if span < 0 { low } else { high } - from);
            gap * gap * length <= i64::from(self.depth * span).pow(2) && span != 0
        };
        let Rect { low, high } = self.rect;
        leaves(line.y, inside.y, low.y, high.y) || leaves(line.x, inside.x, low.x, high.x)
    }
}
