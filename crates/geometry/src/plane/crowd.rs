//! Where up to 64 things stand, indexed so that those near a point are found without a look at the rest.

use super::{Point, Rect};
use crate::{Id, Set};

const STRIPS: usize = 16;
/// The binary places of a scale.
const FRACTION: u32 = 24;

/// Things that stand on a table.
#[derive(Clone, Copy, Debug)]
pub struct Crowd<I> {
    places: [Point; 64],
    /// For each axis and strip: those in the strips before it.
    before: [[Set<I>; STRIPS + 1]; 2],
    /// For each axis: the strips to a tick.
    scales: [i32; 2],
}

impl<I: Id> Crowd<I> {
    /// An empty table.
    #[inline]
    pub fn new(size: Point) -> Crowd<I> {
        Crowd {
            places: [Point::default(); 64],
            before: [[Set::NONE; STRIPS + 1]; 2],
            scales: [size.x, size.y].map(|length| ((STRIPS as i32) << FRACTION) / (length + 1)),
        }
    }

    /// The number of a coordinate's strip, as if the strips went on beyond the table.
    #[inline]
    fn scaled(&self, axis: usize, coordinate: i32) -> i64 {
        (i64::from(coordinate) * i64::from(self.scales[axis])) >> FRACTION
    }

    #[inline]
    fn strip(&self, axis: usize, coordinate: i32) -> usize {
        self.scaled(axis, coordinate).clamp(0, STRIPS as i64 - 1) as usize
    }

    /// All that are between two coordinates on an axis, and perhaps others. A span that is wholly off the table wraps
    /// round, which only adds to the others.
    #[inline]
    fn span(&self, axis: usize, low: i32, high: i32) -> Set<I> {
        let first = self.scaled(axis, low).max(0) as usize % STRIPS;
        let last = (self.scaled(axis, high) as usize).min(STRIPS - 1);
        self.before[axis][last + 1] - self.before[axis][first]
    }

    /// All that are on the table.
    #[inline]
    pub fn all(&self) -> Set<I> {
        self.before[0][STRIPS]
    }

    /// Where one is, or last was.
    #[inline]
    pub fn at(&self, id: I) -> Point {
        self.places[id.index()]
    }

    /// Puts one on the table, or moves it.
    #[inline]
    pub fn put(&mut self, id: I, point: Point) {
        let old = std::mem::replace(&mut self.places[id.index()], point);
        let is_new = !self.all().has(id);
        let mut shift = |axis: usize, old: i32, new: i32| {
            let old = if is_new { STRIPS } else { self.strip(axis, old) };
            let new = self.strip(axis, new);
            for strip in old.min(new)..old.max(new) {
                self.before[axis][strip + 1].flip(id);
            }
        };
        shift(0, old.x, point.x);
        shift(1, old.y, point.y);
    }

    /// Takes one off the table.
    #[inline]
    pub fn remove(&mut self, id: I) {
        self.before.as_flattened_mut().iter_mut().for_each(|strip| strip.remove(id));
    }

    /// All that are in a rectangle, and perhaps some that nearly are.
    #[inline]
    pub fn near(&self, Rect { low, high }: Rect) -> Set<I> {
        self.span(0, low.x, high.x) & self.span(1, low.y, high.y)
    }

    /// Those of `among` that are in the square that reaches so far from a point, and perhaps some that nearly are.
    #[inline]
    fn around(&self, reach: i32, point: Point, among: Set<I>) -> Set<I> {
        let abreast = self.span(1, point.y - reach, point.y + reach) & among;
        if abreast.is_empty() { abreast } else { self.span(0, point.x - reach, point.x + reach) & abreast }
    }

    /// All that are in a rectangle.
    #[inline]
    pub fn inside(&self, rect: Rect) -> Set<I> {
        self.near(rect).filter(|id| rect.holds(self.at(id)))
    }

    /// Those of `among` that are within `reach` of a point.
    #[inline]
    pub fn within(&self, reach: i32, point: Point, among: Set<I>) -> Set<I> {
        self.around(reach, point, among).filter(|id| self.at(id).is_within(reach, point))
    }

    /// Whether any of `among` is within `reach` of a point.
    #[inline]
    pub fn any_within(&self, reach: i32, point: Point, among: Set<I>) -> bool {
        self.around(reach, point, among).iter().any(|id| self.at(id).is_within(reach, point))
    }

    /// The nearest of `among`, and of those the first.
    #[inline]
    pub fn nearest(&self, point: Point, among: Set<I>) -> Option<I> {
        let mut nearest = None;
        let mut least = i32::MAX;
        for id in among {
            let squared = self.at(id).squared(point);
            if squared < least {
                least = squared;
                nearest = Some(id);
            }
        }
        nearest
    }
}
