//! Geometry for games that are played with a tape measure. Lengths are whole ticks, whose size each system chooses.

mod crowd;
mod layers;
mod packed;
mod point;
mod rect;
mod strips;

pub use crowd::Crowd;
pub use layers::Layers;
pub use packed::PackedPoint;
pub use point::Point;
pub use rect::Rect;

/// The longest side of a table, in ticks. A squared distance then fits in an `i32`.
pub const LONGEST: i32 = 16_000;

/// The right shift that brings every coordinate up to `size` under `strips`.
#[inline]
fn shift_for(size: Point, strips: i32) -> u8 {
    (0..16).find(|shift| size.x.max(size.y) >> shift < strips).unwrap_or(16)
}

#[cfg(test)]
mod tests;
