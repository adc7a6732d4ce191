//! Which of up to 64 things lie in each run of strips along one axis.

use crate::{Id, Set};

/// Strips that are so many apart share their members, so no strip is out of range.
pub(super) const RING: i32 = 32;
const TWO_LAPS: usize = 2 * RING as usize;

/// For each strip in two laps of the ring, those that have been passed an odd number of times on the way to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strips<I>([Set<I>; TWO_LAPS]);

impl<I: Id> Strips<I> {
    /// With everything in strip 0.
    pub fn new() -> Strips<I> {
        Strips(std::array::from_fn(|strip| Set::ALL.when((1..=RING as usize).contains(&strip))))
    }

    #[inline]
    fn before(&self, strip: i32) -> Set<I> {
        self.0[strip as usize % TWO_LAPS]
    }

    /// Takes one over the near edge of a strip, in either direction.
    #[inline]
    fn cross(&mut self, id: I, strip: i32) {
        let first_lap = strip as usize % RING as usize;
        self.0[first_lap].flip(id);
        self.0[first_lap + RING as usize].flip(id);
    }

    /// Moves one from a strip to another, which is most often the same or the next.
    #[inline]
    pub fn carry(&mut self, id: I, from: i32, to: i32) {
        if from != to {
            self.cross(id, from.max(to));
            if from.abs_diff(to) > 1 {
                self.carry_past(id, from, to);
            }
        }
    }

    #[cold]
    fn carry_past(&mut self, id: I, from: i32, to: i32) {
        (from.min(to) + 1..from.max(to)).for_each(|strip| self.cross(id, strip));
    }

    /// Those in a run of no more than [`RING`] strips.
    #[inline]
    pub fn between(&self, first: i32, last: i32) -> Set<I> {
        self.before(last + 1).differences(self.before(first))
    }

    /// The first and the last strips of the ring that have any of `among`.
    #[inline]
    pub fn bounds(&self, among: Set<I>) -> [i32; 2] {
        let mut first = 0;
        let mut last = 0;
        for leap in (0..RING.ilog2()).rev().map(|power| 1 << power) {
            first += if self.between(0, first + leap - 1).meets(among) { 0 } else { leap };
            last += if among.is_within(self.between(0, last + leap - 1)) { 0 } else { leap };
        }
        [first, last]
    }
}
