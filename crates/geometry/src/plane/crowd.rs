//! Where up to 64 things stand, indexed so that those near a point are found without a look at the rest.

use super::{Point, Rect, shift_for};
use crate::{Id, Set};

const STRIPS: usize = 16;

/// Things that stand on a table.
#[derive(Clone, Copy, Debug)]
pub struct Crowd<I> {
    places: [Point; 64],
    /// For each axis and strip: those in the strips before it.
    before: [[Set<I>; STRIPS + 1]; 2],
    shift: u8,
}

impl<I: Id> Crowd<I> {
    /// An empty table.
    #[inline]
    pub fn new(size: Point) -> Crowd<I> {
        Crowd {
            places: [Point::default(); 64],
            before: [[Set::NONE; STRIPS + 1]; 2],
            shift: shift_for(size, STRIPS as i32),
        }
    }

    #[inline]
    fn strip(&self, coordinate: i32) -> usize {
        (coordinate >> self.shift).clamp(0, STRIPS as i32 - 1) as usize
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
            let old = if is_new { STRIPS } else { self.strip(old) };
            let new = self.strip(new);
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
        let span = |axis: usize, low, high| {
            self.before[axis][self.strip(high) + 1] - self.before[axis][self.strip(low)]
        };
        span(0, low.x, high.x) & span(1, low.y, high.y)
    }

    /// All that are in a rectangle.
    #[inline]
    pub fn inside(&self, rect: Rect) -> Set<I> {
        self.near(rect).filter(|id| rect.holds(self.at(id)))
    }

    /// Those of `among` that are within `reach` of a point.
    #[inline]
    pub fn within(&self, reach: i32, point: Point, among: Set<I>) -> Set<I> {
        (self.near(Rect::around(point, Point::new(reach, reach))) & among)
            .filter(|id| self.at(id).is_within(reach, point))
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
