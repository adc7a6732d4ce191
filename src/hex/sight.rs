//! Which hexes see which: a window of bits around each cell, one word to a column.

use super::{Cell, CellSet, Grid, Hex};

/// The longest sight line that a window holds.
pub const LONGEST_SIGHT: u8 = 31;

/// A symmetric relation between cells that are at most `radius` apart.
#[derive(Clone, Debug)]
pub struct SightTable {
    radius: usize,
    stride: isize,
    /// For each cell, a word for each column from west to east; bit `radius` is the cell's own `r`.
    windows: Vec<u64>,
    /// The same layout for each reach from 0 to `radius`: the hexes within it.
    disks: Vec<u64>,
}

impl SightTable {
    /// A table in which nothing sees anything. `radius` is at most [`LONGEST_SIGHT`].
    pub fn new(grid: &Grid, radius: u8) -> SightTable {
        let width = 2 * usize::from(radius) + 1;
        let mut table = SightTable {
            radius: radius.into(),
            stride: grid.stride() as isize,
            windows: vec![0; grid.size() * width],
            disks: vec![0; (usize::from(radius) + 1) * width],
        };
        for reach in 0..=radius {
            for offset in Hex::default().disk(reach) {
                let (word, bit) = table.place(reach.into(), offset);
                table.disks[word] |= bit;
            }
        }
        table
    }

    #[inline]
    fn place(&self, window: usize, offset: Hex) -> (usize, u64) {
        let from_edge = |along: i16| self.radius.wrapping_add_signed(along.into());
        (window * (2 * self.radius + 1) + from_edge(offset.q), 1 << from_edge(offset.r))
    }

    /// Records that `a` and `b`, which lies `offset` from it, see each other.
    pub fn join(&mut self, a: Cell, b: Cell, offset: Hex) {
        for (cell, offset) in [(a, offset), (b, Hex::default() - offset)] {
            let (word, bit) = self.place(cell.index(), offset);
            self.windows[word] |= bit;
        }
    }

    /// Whether `from` sees the hex at `offset`, which must lie within the table's radius.
    #[inline]
    pub fn sees(&self, from: Cell, offset: Hex) -> bool {
        let (word, bit) = self.place(from.index(), offset);
        self.windows[word] & bit != 0
    }

    /// Calls `visit` with each member of `among` within `reach` that `from` sees, and its range.
    #[inline]
    pub fn scan(&self, from: Cell, reach: u32, among: &CellSet, mut visit: impl FnMut(Cell, u32)) {
        let reach = self.radius.min(reach as usize);
        let columns = |window: usize| {
            let middle = window * (2 * self.radius + 1) + self.radius;
            middle - reach..middle + reach + 1
        };
        let seen = self.windows[columns(from.index())].iter().zip(&self.disks[columns(reach)]);
        let mut first = from.index() as isize - reach as isize * self.stride - self.radius as isize;
        for (q, (seen, disk)) in (-(reach as i16)..).zip(seen) {
            let mut hits = seen & disk & among.window(first);
            while hits != 0 {
                let bit = hits.trailing_zeros() as i16;
                hits &= hits - 1;
                let offset = Hex { q, r: bit - self.radius as i16 };
                visit(Cell((first + isize::from(bit)) as u16), offset.distance(Hex::default()));
            }
            first += self.stride;
        }
    }

    /// Whether `from` sees any member of `among` within `reach`.
    #[inline]
    pub fn any(&self, from: Cell, reach: u32, among: &CellSet) -> bool {
        let mut found = false;
        self.scan(from, reach, among, |_, _| found = true);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(24))]
        #[test]
        fn a_scan_finds_what_a_search_finds(tall in 1..14i16, radius in 1..=LONGEST_SIGHT, reach in 0..9u32) {
            let grid = Grid::new(3..=12, 1..=tall);
            let related = |a: Cell, b: Cell| {
                a != b && !(a.0 + b.0).is_multiple_of(3) && grid.distance(a, b) <= radius.into()
            };
            let mut table = SightTable::new(&grid, radius);
            for a in grid.cells() {
                for b in grid.cells().filter(|&b| a < b && related(a, b)) {
                    table.join(a, b, grid.hex(b) - grid.hex(a));
                }
            }
            let among = CellSet::of(&grid, grid.cells().step_by(2));
            for from in grid.cells() {
                let mut found = Vec::new();
                table.scan(from, reach, &among, |cell, range| found.push((cell, range)));
                let expected = among.iter().map(|cell| (cell, grid.distance(from, cell)));
                prop_assert!(expected.filter(|&(cell, range)| related(from, cell) && range <= reach).eq(found));
            }
        }
    }
}
