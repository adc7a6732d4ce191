//! Which hexes see which: a window of bits around each cell, in the blocks of a [`Presence`].

use super::presence::{BEFORE, Patch, Shift, offset_of};
use super::{Cell, Grid, Hex, Offset, Presence, Sightline};
use std::iter::Zip;
use std::slice::Iter;

/// The longest sight line that a window holds.
pub const LONGEST_SIGHT: u8 = 31;
const REACHES: usize = LONGEST_SIGHT as usize + 1;
/// Blocks from a window's middle to its edge.
const BLOCKS_OUT: i16 = (LONGEST_SIGHT as i16 + 7) / 8;
const BLOCKS_ACROSS: usize = 2 * BLOCKS_OUT as usize + 1;

/// The window of a hex that sees everything.
static OPEN_WINDOW: [u64; BLOCKS_ACROSS * BLOCKS_ACROSS] = [u64::MAX; BLOCKS_ACROSS * BLOCKS_ACROSS];

/// One block of the window, the same for every cell.
#[derive(Clone, Debug)]
struct Block {
    shift: Shift,
    /// By reach: its hexes that lie within it.
    disks: [u64; REACHES],
    /// By bit: the line to it from the cell that is numbered 0.
    lines: [Sightline; 64],
}

/// A symmetric relation between cells that are at most `radius` apart.
#[derive(Clone, Debug)]
pub struct SightTable {
    /// The nearest first, so that a short reach needs only the first few.
    blocks: Vec<Block>,
    /// By reach: how many blocks it touches.
    touched: [u8; REACHES],
    /// By position in the window: the block's place in `blocks`.
    places: [[u8; BLOCKS_ACROSS]; BLOCKS_ACROSS],
    /// By cell, then block.
    windows: Vec<u64>,
}

impl SightTable {
    /// A table in which nothing sees anything. `radius` is at most [`LONGEST_SIGHT`].
    pub fn new(grid: &Grid, radius: u8) -> SightTable {
        let block = |anchor: Hex| {
            let lines: [Sightline; 64] = std::array::from_fn(|bit| {
                let end = anchor + offset_of(bit);
                let range = end.distance(Hex::default());
                Sightline { cell: grid.shifted(Cell(0), end), offset: Offset::of(end), range }
            });
            let disk = |reach: usize| {
                (0..64)
                    .filter(|&bit| lines[bit].range <= radius.min(reach as u8).into())
                    .fold(0, |disk, bit| disk | 1 << bit)
            };
            (anchor, Block { shift: Shift::of(anchor), disks: std::array::from_fn(disk), lines })
        };
        let span = || (-BLOCKS_OUT..=BLOCKS_OUT).map(|blocks| 8 * blocks);
        let mut blocks: Vec<(Hex, Block)> =
            span().flat_map(|q| span().map(move |r| Hex { q, r })).map(block).collect();
        blocks.retain(|(_, block)| block.disks[REACHES - 1] != 0);
        blocks.sort_by_key(|(_, block)| block.disks.iter().position(|&disk| disk != 0));
        let mut places = [[0; BLOCKS_ACROSS]; BLOCKS_ACROSS];
        for (place, (anchor, _)) in blocks.iter().enumerate() {
            places[(anchor.q / 8 + BLOCKS_OUT) as usize][(anchor.r / 8 + BLOCKS_OUT) as usize] = place as u8;
        }
        let blocks: Vec<Block> = blocks.into_iter().map(|(_, block)| block).collect();
        SightTable {
            touched: std::array::from_fn(|reach| {
                blocks.partition_point(|block| block.disks[reach] != 0) as u8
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

    /// The lines from a hex to the members of `among` that it sees within `reach`. Those within 3 come among the first.
    #[inline]
    pub fn seen<'a>(&'a self, from: Cell, reach: u32, among: &'a Presence) -> Sightlines<'a> {
        self.through(&self.windows[from.index() * self.blocks.len()..], from, reach, among)
    }

    /// The same, but whether they are seen or not. A member in `from` itself is among them.
    #[inline]
    pub fn near<'a>(&'a self, from: Cell, reach: u32, among: &'a Presence) -> Sightlines<'a> {
        self.through(&OPEN_WINDOW, from, reach, among)
    }

    #[inline]
    fn through<'a>(
        &'a self,
        window: &'a [u64],
        from: Cell,
        reach: u32,
        among: &'a Presence,
    ) -> Sightlines<'a> {
        let reach = (reach as usize).min(REACHES - 1);
        let blocks = self.blocks[..self.touched[reach].into()].iter().zip(window);
        Sightlines { from, reach, patch: among.patch(from), blocks, block: &self.blocks[0], hits: 0 }
    }

    /// Whether a hex sees any member of `among` within `reach`.
    #[inline]
    pub fn any(&self, from: Cell, reach: u32, among: &Presence) -> bool {
        self.seen(from, reach, among).next().is_some()
    }
}

/// The iterator of [`SightTable::seen`].
#[derive(Clone)]
pub struct Sightlines<'a> {
    from: Cell,
    reach: usize,
    patch: Patch<'a>,
    /// Those still to be searched, each with its hexes that are in sight.
    blocks: Zip<Iter<'a, Block>, Iter<'a, u64>>,
    /// The one in hand, and its members that have yet to be given.
    block: &'a Block,
    hits: u64,
}

impl Iterator for Sightlines<'_> {
    type Item = Sightline;

    #[inline]
    fn next(&mut self) -> Option<Sightline> {
        while self.hits == 0 {
            let (block, in_sight) = self.blocks.next()?;
            self.block = block;
            self.hits = self.patch.block(block.shift) & block.disks[self.reach % REACHES] & in_sight;
        }
        let line = self.block.lines[self.hits.trailing_zeros() as usize % 64];
        self.hits &= self.hits - 1;
        Some(Sightline { cell: Cell(self.from.0.wrapping_add(line.cell.0)), ..line })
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
                let mut found: Vec<Sightline> = table.seen(from, reach, &among).collect();
                found.sort_unstable_by_key(|line| line.cell);
                let lines = among.iter().map(|cell| Sightline::between(&grid, from, cell));
                prop_assert!(lines.filter(|line| related(from, line.cell) && line.range <= reach).eq(found));
            }
        }
    }
}
