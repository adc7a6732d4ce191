//! What the distance and the terrain make of sight between two points, and a table of it between stations.

use super::{Board, Station};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;
use std::sync::atomic::{AtomicU8, Ordering};

/// An entry that has yet to be worked out.
const UNKNOWN: u8 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Blocked = 1,
    /// Unless smoke or a fire is in the way.
    Clear,
    /// At close quarters, nothing hides.
    Close,
}

impl Board {
    #[inline(never)]
    pub(crate) fn sight(&self, a: Point, b: Point) -> Sight {
        if a.is_within(self.fight.close_within.0, b) {
            Sight::Close
        } else if a.is_within(self.fight.sight.0, b) && self.ground.is_clear(a, b) {
            Sight::Clear
        } else {
            Sight::Blocked
        }
    }
}

/// An entry for each station of one side with each of the other. It is filled in when a game first needs it, and depends
/// on the board alone, so it is the same whichever game that is.
#[derive(Default)]
pub struct Sightlines {
    entries: Box<[AtomicU8]>,
    /// One for each of the second side's stations.
    columns: usize,
}

impl Sightlines {
    /// For so many stations of each side.
    pub(super) fn new([first, second]: [usize; 2]) -> Sightlines {
        Sightlines { entries: (0..first * second).map(|_| AtomicU8::new(UNKNOWN)).collect(), columns: second }
    }

    #[inline]
    fn entry(&self, side: Side, ours: Station, theirs: Station) -> &AtomicU8 {
        let (first, second) = if side == Side::First { (ours, theirs) } else { (theirs, ours) };
        &self.entries[first.index() * self.columns + second.index()]
    }

    /// Between one of a side's stations and one of its enemy's.
    #[inline]
    pub fn noted(&self, side: Side, ours: Station, theirs: Station) -> Noted {
        Noted(self.entry(side, ours, theirs).load(Ordering::Relaxed))
    }

    /// Nothing is noted of a point that is not a station, nor of close quarters, which are quick to tell.
    #[inline]
    pub fn note(&self, side: Side, ours: Station, theirs: Station, sight: Sight) {
        if ours != Station::NONE && theirs != Station::NONE && sight != Sight::Close {
            self.entry(side, ours, theirs).store(sight as u8, Ordering::Relaxed);
        }
    }
}

/// A [`Sight`], or nothing yet.
#[derive(Clone, Copy)]
pub struct Noted(u8);

impl Noted {
    #[inline]
    pub fn is(self, sight: Sight) -> bool {
        self.0 == sight as u8
    }
}
