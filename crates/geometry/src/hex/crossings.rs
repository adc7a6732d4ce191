//! The hexes that each line of sight crosses, as masks on a [`Presence`], so that smoke is found in a few ANDs.

use super::presence::{BEFORE, Shift};
use super::{Cell, Hex, LONGEST_SIGHT, Offset, Presence, Sightline};

/// So many hexes of a line fit in one block.
const STRETCH: usize = 8;
const STRETCHES: usize = (LONGEST_SIGHT as usize - 1).div_ceil(STRETCH);

/// One block's part of a line.
#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    shift: Shift,
    /// A line along a hexside has two chains of hexes. Any other has the same one twice.
    chains: [u64; 2],
}

impl Stretch {
    fn new(chains: [&[Hex]; 2]) -> Stretch {
        let least = |axis: fn(&Hex) -> i16| chains.into_iter().flatten().map(axis).min().unwrap_or(0);
        let corner = Hex { q: least(|hex| hex.q), r: least(|hex| hex.r) };
        let bit = |&hex: &Hex| 1u64 << (8 * (hex.q - corner.q) + hex.r - corner.r);
        Stretch {
            shift: Shift::of(corner + Hex { q: BEFORE, r: BEFORE }),
            chains: chains.map(|chain| chain.iter().map(bit).sum()),
        }
    }
}

/// By offset: what lies between the two ends of a line.
#[derive(Debug)]
pub struct Crossings(Vec<[Stretch; STRETCHES]>);

impl Crossings {
    /// For the lines of up to `radius` hexes, which is at most [`LONGEST_SIGHT`].
    pub fn new(radius: u8) -> Crossings {
        let origin = Hex::default();
        let mut lines = vec![[Stretch::default(); STRETCHES]; Offset::COUNT];
        for end in origin.disk(radius) {
            let between = |lean| origin.line(end, lean).filter(|&hex| hex != origin && hex != end).collect();
            let [left, right]: [Vec<Hex>; 2] = [1, -1].map(between);
            let parts = left.chunks(STRETCH).zip(right.chunks(STRETCH));
            for (stretch, (left, right)) in lines[Offset::of(end).index()].iter_mut().zip(parts) {
                *stretch = Stretch::new([left, right]);
            }
        }
        Crossings(lines)
    }

    /// Whether each chain of a line from a hex has a member of `by` between its ends.
    #[inline]
    pub fn is_barred(&self, from: Cell, line: Sightline, by: &Presence) -> bool {
        let patch = by.patch(from);
        let mut met = [0; 2];
        let mut between = line.range as isize - 1;
        for stretch in &self.0[line.offset.index()] {
            if between <= 0 {
                break;
            }
            between -= STRETCH as isize;
            let block = patch.block(stretch.shift);
            met[0] |= block & stretch.chains[0];
            met[1] |= block & stretch.chains[1];
        }
        met[0] != 0 && met[1] != 0
    }
}

#[cfg(test)]
mod tests {
    use super::super::Grid;
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(12))]

        #[test]
        fn a_line_is_barred_when_a_walk_along_each_chain_is(sparseness in 3..40usize, column in 1..=40i16, row in 1..=40i16) {
            let grid = Grid::new(1..=40, 1..=40);
            let smoke = Presence::of(&grid, grid.cells().step_by(sparseness));
            let crossings = Crossings::new(LONGEST_SIGHT);
            let start = Hex::at(column, row);
            let from = grid.cell(start).unwrap();
            for to in grid.disk(start, LONGEST_SIGHT) {
                let is_smoked = |cell: Cell| cell != from && cell != to && smoke.contains(cell);
                let meets_smoke = |lean| start.line(grid.hex(to), lean).filter_map(|hex| grid.cell(hex)).any(is_smoked);
                let line = Sightline::between(&grid, from, to);
                prop_assert_eq!(crossings.is_barred(from, line, &smoke), meets_smoke(1) && meets_smoke(-1));
            }
        }
    }
}
