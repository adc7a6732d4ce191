//! Which pieces of terrain lie at a point or between two, to the metre.

use sandtable_geometry::Set;
use sandtable_geometry::plane::{LONGEST, Point, Rect};

/// With an entry for each of these, a table needs no check of its bounds.
const COORDINATES: usize = (LONGEST as usize + 1).next_power_of_two();
const STRETCHES: usize = 1 << u8::BITS;

/// Some of the table's pieces of terrain.
pub type Pieces = Set<usize>;

/// One edge of the table, cut into stretches wherever a piece starts or ends.
struct Axis {
    /// By coordinate.
    stretches: [u8; COORDINATES],
    /// By stretch: the pieces that start in it or before, and those that end in it or after.
    started: [Pieces; STRETCHES],
    unfinished: [Pieces; STRETCHES],
}

impl Axis {
    fn new(rects: &[Rect], along: fn(Point) -> i32) -> Axis {
        let mut cuts: Vec<i32> =
            rects.iter().flat_map(|rect| [along(rect.low), along(rect.high) + 1]).collect();
        cuts.extend([0, COORDINATES as i32]);
        cuts.sort_unstable();
        cuts.dedup();
        let mut axis = Axis {
            stretches: [0; COORDINATES],
            started: [Pieces::NONE; STRETCHES],
            unfinished: [Pieces::NONE; STRETCHES],
        };
        let all: Pieces = (0..rects.len()).collect();
        for (stretch, ends) in cuts.windows(2).enumerate() {
            axis.stretches[ends[0] as usize..ends[1] as usize].fill(stretch as u8);
            axis.started[stretch] = all.filter(|piece| along(rects[piece].low) <= ends[0]);
            axis.unfinished[stretch] = all.filter(|piece| along(rects[piece].high) >= ends[0]);
        }
        axis
    }

    /// The pieces that reach into the span between two coordinates, and those that reach each of its ends.
    #[inline]
    fn span(&self, a: i32, b: i32) -> Span {
        let [a, b] = [a, b].map(|coordinate| usize::from(self.stretches[coordinate as usize % COORDINATES]));
        Span {
            between: (self.started[a] | self.started[b]) & (self.unfinished[a] | self.unfinished[b]),
            at_start: self.started[a] & self.unfinished[a],
            at_end: self.started[b] & self.unfinished[b],
        }
    }
}

/// The pieces about a line.
pub struct Span {
    /// Those that overlap the rectangle of which it is a diagonal.
    pub between: Pieces,
    /// Those that hold its first point.
    pub at_start: Pieces,
    /// Those that hold its last.
    pub at_end: Pieces,
}

pub struct Atlas {
    east: Axis,
    north: Axis,
}

impl Atlas {
    /// Of up to 64 pieces, all on the table.
    pub fn new(rects: &[Rect]) -> Atlas {
        Atlas { east: Axis::new(rects, |point| point.x), north: Axis::new(rects, |point| point.y) }
    }

    /// The pieces that hold a point of the table.
    #[inline]
    pub fn at(&self, point: Point) -> Pieces {
        self.span(point, point).at_start
    }

    #[inline]
    pub fn span(&self, start: Point, end: Point) -> Span {
        let east = self.east.span(start.x, end.x);
        let north = self.north.span(start.y, end.y);
        Span {
            between: east.between & north.between,
            at_start: east.at_start & north.at_start,
            at_end: east.at_end & north.at_end,
        }
    }
}
