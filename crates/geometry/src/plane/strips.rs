//! Which of up to 64 things lie in each run of strips along one axis.

use crate::{Id, Set};

/// A ring of `N` strips, which is a power of 2. Strips that are `N` apart share their members, so none is out of range.
///
/// For each strip in two laps, it has those that have been passed an odd number of times on the way there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strips<I, const N: usize>([[Set<I>; N]; 2]);

impl<I: Id, const N: usize> Strips<I, N> {
    /// With everything in strip 0.
    pub fn new() -> Self {
        const { assert!(N.is_power_of_two()) };
        let mut laps = [[Set::NONE; N]; 2];
        laps.as_flattened_mut()[1..=N].fill(Set::ALL);
        Strips(laps)
    }

    #[inline]
    fn before(&self, strip: i32) -> Set<I> {
        self.0.as_flattened()[strip as usize % (2 * N)]
    }

    /// Takes one over the near edge of a strip, in either direction.
    #[inline]
    fn cross(&mut self, id: I, strip: i32) {
        self.0.iter_mut().for_each(|lap| lap[strip as usize % N].flip(id));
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

    /// Those in a run of no more than `N` strips.
    #[inline]
    pub fn between(&self, first: i32, last: i32) -> Set<I> {
        self.before(last + 1).differences(self.before(first))
    }

    /// Those in a run of any length.
    #[inline]
    pub fn between_any(&self, first: i32, last: i32) -> Set<I> {
        if last - first < N as i32 { self.between(first, last) } else { Set::ALL }
    }

    /// The first and the last strips of the ring that have any of `among`.
    #[inline]
    pub fn bounds(&self, among: Set<I>) -> [i32; 2] {
        let mut first = 0;
        let mut last = 0;
        for leap in (0..N.ilog2()).rev().map(|power| 1 << power) {
            first += if self.between(0, first + leap - 1).meets(among) { 0 } else { leap };
            last += if among.is_within(self.between(0, last + leap - 1)) { 0 } else { leap };
        }
        [first, last]
    }
}
