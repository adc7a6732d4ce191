//! Points, and the steps between them.

use std::ops::{Add, Sub};

/// East and north of the table's south-west corner, or a step from one point to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// East.
    pub x: i32,
    /// North.
    pub y: i32,
}

impl Add for Point {
    type Output = Point;
    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Point {
    /// The point so far east and north.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    /// A step of `length` on a bearing, in degrees clockwise from north. Rounding hides how platforms differ in `sin`.
    #[inline]
    pub fn bearing(degrees: i32, length: i32) -> Point {
        let (east, north) = f64::from(degrees).to_radians().sin_cos();
        let part = |share: f64| (share * f64::from(length) + 1e-6).round() as i32;
        Point::new(part(east), part(north))
    }

    /// The dot product of two steps.
    #[inline]
    pub fn dot(self, other: Point) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive where `other` lies to the left of this step.
    #[inline]
    pub fn cross(self, other: Point) -> i32 {
        self.x * other.y - self.y * other.x
    }

    /// The square of the distance.
    #[inline]
    pub fn squared(self, other: Point) -> i32 {
        (self - other).dot(self - other)
    }

    /// The distance, rounded down. A square root is exact on every platform.
    #[inline]
    pub fn distance(self, other: Point) -> i32 {
        f64::from(self.squared(other)).sqrt() as i32
    }

    /// Whether the distance is `reach` or less.
    #[inline]
    pub fn is_within(self, reach: i32, other: Point) -> bool {
        self.squared(other) <= reach * reach
    }

    /// This step, times `top` over `bottom`.
    #[inline]
    pub fn scaled(self, top: i32, bottom: i32) -> Point {
        Point::new(self.x * top / bottom, self.y * top / bottom)
    }

    /// The point that is `length` along the way to `goal`, or the goal if that is nearer or is this very point.
    #[inline]
    pub fn towards(self, goal: Point, length: i32) -> Point {
        let whole = self.distance(goal);
        if whole <= length || whole == 0 { goal } else { self + (goal - self).scaled(length, whole) }
    }

    /// The nearest point of a table of this size.
    #[inline]
    pub fn kept_on(self, size: Point) -> Point {
        Point::new(self.x.max(0).min(size.x), self.y.max(0).min(size.y))
    }

    /// Whether a step lies in the quarter circle that is centred on this one.
    #[inline]
    pub fn faces(self, step: Point) -> bool {
        self.dot(step) >= self.cross(step).abs()
    }

    /// How far it lies along the line from `from` to `to`, and how far to either side.
    #[inline]
    pub fn beside(self, from: Point, to: Point) -> (i32, i32) {
        let line = to - from;
        let step = self - from;
        let length = from.distance(to).max(1);
        (line.dot(step) / length, line.cross(step).abs() / length)
    }
}
