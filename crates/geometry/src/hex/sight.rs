//! Which hexes see which: a window of bits around each cell, in the blocks of a [`Presence`].

use super::presence::{BEFORE, WIDTH, offset_of};
use super::{Cell, Grid, Hex, Presence};

/// The longest sight line that a window holds.
pub const LONGEST_SIGHT: u8 = 31;
const REACHES: usize = LONGEST_SIGHT as usize + 1;
/// Blocks from a window's middle to its edge.
const BLOCKS_OUT: i16 = (LONGEST_SIGHT as i16 + 7) / 8;
const BLOCKS_ACROSS: usize = 2 * BLOCKS_OUT as usize + 1;

/// One block of the window, the same for every cell.
#[derive(Clone, Debug)]
struct Block {
    anchor: Hex,
    /// From the start of the middle block to its own, in a [`Presence`].
    shift: i32,
    /// By reach: its hexes that lie within it.
    disks: [u64; REACHES],
    /// By bit: what to add to a cell's number, and the range.
    hexes: [(u16, u8); 64],
}

/// A symmetric relation between cells that are at most `radius` apart.
#[derive(Clone, Debug)]
pub struct SightTable {
    /// The nearest first, so that a short reach needs only the first few.
    blocks: Vec<Block>,
    /// By reach: the shift of each block that it touches, and its hexes within the reach.
    probes: [Vec<(i32, u64)>; REACHES],
    /// By position in the window: the block's place in `blocks`.
    places: [[u8; BLOCKS_ACROSS]; BLOCKS_ACROSS],
    /// By cell, then block.
    windows: Vec<u64>,
}

impl SightTable {
    /// A table in which nothing sees anything. `radius` is at most [`LONGEST_SIGHT`].
    pub fn new(grid: &Grid, radius: u8) -> SightTable {
        let block = |anchor: Hex| {
            let hexes: [(u16, u8); 64] = std::array::from_fn(|bit| {
                let offset = anchor + offset_of(bit);
                (grid.shifted(Cell(0), offset).0, offset.distance(Hex::default()) as u8)
            });
            let disk = |reach: usize| {
                (0..64)
                    .filter(|&bit| hexes[bit].1 <= radius.min(reach as u8))
                    .fold(0, |disk, bit| disk | 1 << bit)
            };
            Block {
                anchor,
                shift: i32::from(anchor.r) * WIDTH as i32 + i32::from(anchor.q),
                disks: std::array::from_fn(disk),
                hexes,
            }
        };
        let span = || (-BLOCKS_OUT..=BLOCKS_OUT).map(|blocks| 8 * blocks);
        let mut blocks: Vec<Block> =
            span().flat_map(|q| span().map(move |r| Hex { q, r })).map(block).collect();
        blocks.retain(|block| block.disks[REACHES - 1] != 0);
        blocks.sort_by_key(|block| block.disks.iter().position(|&disk| disk != 0));
        let mut places = [[0; BLOCKS_ACROSS]; BLOCKS_ACROSS];
        for (place, block) in blocks.iter().enumerate() {
            places[(block.anchor.q / 8 + BLOCKS_OUT) as usize][(block.anchor.r / 8 + BLOCKS_OUT) as usize] =
                place as u8;
        }
        SightTable {
            probes: std::array::from_fn(|reach| {
                blocks
                    .iter()
                    .map(|block| (block.shift, block.disks[reach]))
                    .filter(|&(_, disk)| disk != 0)
                    .collect()
            }),
            windows: vec![0; grid.size() * blocks.len()],
            blocks,
            places,
        }
    }

    /// The word and bit for an offset from a cell.
    #[inline]
    fn place(&self, cell: Cell, offset: Hex) -> (usize, u64) {
        let from_edge = |along: i16| (along + BEFORE + 8 * BLOCKS_OUT) as usize;
        let q = from_edge(offset.q);
        let r = from_edge(offset.r);
        (cell.index() * self.blocks.len() + usize::from(self.places[q / 8][r / 8]), 1 << (q % 8 * 8 + r % 8))
    }

    /// Records that `a` and `b`, which lies `offset` from it, see each other.
    #[inline]
    pub fn join(&mut self, a: Cell, b: Cell, offset: Hex) {
        for (word, bit) in [self.place(a, offset), self.place(b, Hex::default() - offset)] {
            self.windows[word] |= bit;
        }
    }

    /// Whether `from` sees the hex at `offset`, which must lie within the table's radius.
    #[inline]
    pub fn sees(&self, from: Cell, offset: Hex) -> bool {
        let (word, bit) = self.place(from, offset);
        self.windows[word] & bit != 0
    }

    /// Each block within `reach`, with the members of `among` in it that `from` sees.
    #[inline(always)]
    fn hits<'a>(
        &'a self,
        from: Cell,
        reach: u32,
        among: &'a Presence,
    ) -> impl Iterator<Item = (&'a Block, u64)> {
        let window = &self.windows[from.index() * self.blocks.len()..];
        self.near(from, reach, among).zip(window).map(|((block, near), seen)| (block, near & seen))
    }

    /// Each block within `reach`, with the members of `among` in it.
    #[inline(always)]
    fn near<'a>(
        &'a self,
        from: Cell,
        reach: u32,
        among: &'a Presence,
    ) -> impl Iterator<Item = (&'a Block, u64)> {
        let probes = &self.probes[(reach as usize).min(REACHES - 1)];
        let start = among.start(from);
        self.blocks
            .iter()
            .zip(probes)
            .map(move |(block, &(shift, disk))| (block, disk & among.block(start.wrapping_add_signed(shift))))
    }

    /// Tries each member of `among` within `reach` that `from` sees, with its range, until `test`
    /// gives an answer. Those within 3 come among the first.
    #[inline(always)]
    pub fn find<T>(
        &self,
        from: Cell,
        reach: u32,
        among: &Presence,
        mut test: impl FnMut(Cell, u32) -> Option<T>,
    ) -> Option<T> {
        for (block, mut hits) in self.hits(from, reach, among) {
            while hits != 0 {
                let (step, range) = block.hexes[hits.trailing_zeros() as usize % 64];
                hits &= hits - 1;
                if let found @ Some(_) = test(Cell(from.0.wrapping_add(step)), range.into()) {
                    return found;
                }
            }
        }
        None
    }

    /// Calls `visit` with each of them.
    #[inline(always)]
    pub fn scan(&self, from: Cell, reach: u32, among: &Presence, mut visit: impl FnMut(Cell, u32)) {
        self.find(from, reach, among, |cell, range| {
            visit(cell, range);
            None::<()>
        });
    }

    /// As [`SightTable::scan`], but whether they are seen or not. A member in `from` itself is among them.
    #[inline]
    pub fn scan_all(&self, from: Cell, reach: u32, among: &Presence, mut visit: impl FnMut(Cell, u32)) {
        for (block, mut hits) in self.near(from, reach, among) {
            while hits != 0 {
                let (step, range) = block.hexes[hits.trailing_zeros() as usize % 64];
                hits &= hits - 1;
                visit(Cell(from.0.wrapping_add(step)), range.into());
            }
        }
    }

    /// Whether any member is within `reach`, seen or not.
    #[inline]
    pub fn any_near(&self, from: Cell, reach: u32, among: &Presence) -> bool {
        self.near(from, reach, among).any(|(_, near)| near != 0)
    }

    /// Whether any is within `reach` that `from` sees.
    #[inline(always)]
    pub fn any(&self, from: Cell, reach: u32, among: &Presence) -> bool {
        self.hits(from, reach, among).fold(0, |all, (_, hits)| all | hits) != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(24))]
        #[test]
        fn a_scan_finds_what_a_search_finds(tall in 1..14i16, radius in 1..=LONGEST_SIGHT, reach in 0..20u32) {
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
            let among = Presence::of(&grid, grid.cells().step_by(2));
            for from in grid.cells() {
                let mut found = Vec::new();
                table.scan(from, reach, &among, |cell, range| found.push((cell, range)));
                found.sort_unstable();
                let expected = among.iter().map(|cell| (cell, grid.distance(from, cell)));
                prop_assert!(expected.filter(|&(cell, range)| related(from, cell) && range <= reach).eq(found));
            }
        }
    }
}
