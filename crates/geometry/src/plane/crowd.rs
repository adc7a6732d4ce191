//! Where up to 64 things stand, indexed so that those near a point are found without a look at the rest.

use super::{Point, Rect, shift_for};
use crate::{Id, Set};

const STRIPS: usize = 16;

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

    #[inline(always)]
    fn strip(&self, coordinate: i32) -> usize {
        (coordinate >> self.shift).clamp(0, STRIPS as i32 - 1) as usize
    }

    /// All that are on the table.
    #[inline(always)]
    pub fn all(&self) -> Set<I> {
        self.before[0][STRIPS]
    }

    /// Where one is, or last was.
    #[inline(always)]
    pub fn at(&self, id: I) -> Point {
        self.places[id.index()]
    }

    #[inline(always)]
    pub fn put(&mut self, id: I, point: Point) {
        let old = std::mem::replace(&mut self.places[id.index()], point);
        let is_new = !self.all().has(id);
        for (axis, old, new) in [(0, old.x, point.x), (1, old.y, point.y)] {
            let old = if is_new { STRIPS } else { self.strip(old) };
            let new = self.strip(new);
            for strip in old.min(new)..old.max(new) {
                self.before[axis][strip + 1].flip(id);
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, id: I) {
        self.before.as_flattened_mut().iter_mut().for_each(|strip| strip.remove(id));
    }

    /// All that are in a rectangle, and perhaps some that nearly are.
    #[inline(always)]
    pub fn near(&self, Rect { low, high }: Rect) -> Set<I> {
        let span = |axis: usize, low, high| {
            self.before[axis][self.strip(high) + 1] - self.before[axis][self.strip(low)]
        };
        span(0, low.x, high.x) & span(1, low.y, high.y)
    }

    /// Those of `among` that are within `reach` of a point.
    #[inline(always)]
    pub fn within(&self, reach: i32, point: Point, among: Set<I>) -> Set<I> {
        (self.near(Rect::around(point, Point::new(reach, reach))) & among)
            .filter(|id| self.at(id).is_within(reach, point))
    }

    /// The nearest of `among`, and of those the first.
    #[inline(always)]
    pub fn nearest(&self, point: Point, among: Set<I>) -> Option<I> {
        let mut least = u64::MAX;
        for id in among {
            least = least.min((self.at(id).squared(point) as u64) << 6 | id.index() as u64);
        }
        among.any().then(|| I::new(least as usize % 64))
    }
}
