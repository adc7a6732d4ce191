//! Pieces of terrain, indexed so that a line is tested against the few that lie near it.

use super::{Point, Rect, shift_for};
use crate::Set;

const STRIPS: usize = 256;

/// Up to 64 rectangles. A later one lies over an earlier.
#[derive(Clone, Debug)]
pub struct Layers {
    rects: [Rect; 64],
    shift: u8,
    /// For each axis and strip: the pieces that start in it or before, and those that end in it or after.
    started: [[Set<usize>; STRIPS]; 2],
    unfinished: [[Set<usize>; STRIPS]; 2],
}

impl Layers {
    /// The most pieces that a table may have.
    pub const MOST: usize = 64;

    /// The index of some pieces on a table of this size.
    pub fn new(size: Point, pieces: &[Rect]) -> Layers {
        let shift = shift_for(size, STRIPS as i32);
        let table = |is_in: &dyn Fn(&Rect, i32) -> bool| {
            std::array::from_fn(|strip| {
                (0..pieces.len()).filter(|&at| is_in(&pieces[at], strip as i32)).collect()
            })
        };
        Layers {
            rects: std::array::from_fn(|at| pieces.get(at).copied().unwrap_or_default()),
            shift,
            started: [
                table(&|rect, at| rect.low.x >> shift <= at),
                table(&|rect, at| rect.low.y >> shift <= at),
            ],
            unfinished: [
                table(&|rect, at| rect.high.x >> shift >= at),
                table(&|rect, at| rect.high.y >> shift >= at),
            ],
        }
    }

    /// The area of a piece, by its place in the list.
    #[inline]
    pub fn rect(&self, piece: usize) -> Rect {
        self.rects[piece % Layers::MOST]
    }

    /// All that overlap a part of the table, and perhaps some that nearly do.
    #[inline]
    pub fn near(&self, part: Rect) -> Set<usize> {
        let strip = |coordinate: i32| (coordinate >> self.shift) as usize % STRIPS;
        self.started[0][strip(part.high.x)]
            & self.unfinished[0][strip(part.low.x)]
            & self.started[1][strip(part.high.y)]
            & self.unfinished[1][strip(part.low.y)]
    }

    /// The top piece at a point of the table.
    #[inline]
    pub fn at(&self, point: Point) -> Option<usize> {
        self.near(Rect { low: point, high: point }).filter(|piece| self.rect(piece).holds(point)).last()
    }

    /// Those of `pieces` that a line on the table meets.
    #[inline]
    pub fn along(&self, a: Point, b: Point, pieces: Set<usize>) -> Set<usize> {
        (self.near(Rect::between(a, b)) & pieces).filter(|piece| self.rect(piece).meets(a, b))
    }
}
