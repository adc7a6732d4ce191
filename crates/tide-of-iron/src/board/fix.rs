//! Ranges by one subtraction and one look-up.

use sandtable_geometry::hex::Hex;

/// By the difference of two fixes: the hexes between them.
static RANGES: [u8; 1 << 16] = {
    let mut ranges = [0; 1 << 16];
    let mut offset = 0;
    while offset < ranges.len() {
        let r = offset as i8 as i32;
        let q = ((offset as i32 - r) >> 8) as i8 as i32;
        ranges[offset] = ((q.abs() + r.abs() + (q + r).abs()) / 2) as u8;
        offset += 1;
    }
    ranges
};

/// A hex's two coordinates in one word. No map is so large that either differs by more than 127.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fix(u16);

impl Fix {
    pub(crate) fn of(hex: Hex) -> Fix {
        Fix((hex.q << 8).wrapping_add(hex.r) as u16)
    }

    /// In hexes.
    #[inline]
    pub(crate) fn range(self, other: Fix) -> u32 {
        RANGES[usize::from(self.0.wrapping_sub(other.0))].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::LONGEST_SIDE;

    #[test]
    fn a_range_is_the_distance_from_each_corner_of_the_largest_map() {
        let edges = [0, 1, LONGEST_SIDE, LONGEST_SIDE + 1];
        let span = || 0..=LONGEST_SIDE + 1;
        for from in edges.into_iter().flat_map(|column| edges.map(|row| Hex::at(column, row))) {
            for to in span().flat_map(|column| span().map(move |row| Hex::at(column, row))) {
                assert_eq!(Fix::of(from).range(Fix::of(to)), from.distance(to));
            }
        }
    }
}
