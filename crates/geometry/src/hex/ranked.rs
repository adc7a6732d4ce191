//! A cell with a rank, in one word, so that a sort or a minimum compares integers.

use super::Cell;

/// They are in order of rank, and then of cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RankedCell(i64);

impl RankedCell {
    /// Puts a rank, such as a distance, on a cell.
    #[inline]
    pub fn new(rank: impl Into<i64>, cell: Cell) -> RankedCell {
        RankedCell(rank.into() << 16 | i64::from(cell.0))
    }

    /// The rank that it was given.
    #[inline]
    pub fn rank(self) -> i64 {
        self.0 >> 16
    }

    /// The cell that it ranks.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell(self.0 as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(256))]
        #[test]
        fn they_keep_their_parts_and_sort_as_pairs_do(pairs: [(i8, u16); 2]) {
            let [a, b] = pairs.map(|(rank, cell)| RankedCell::new(rank, Cell(cell)));
            prop_assert_eq!((a.rank(), a.cell()), (pairs[0].0.into(), Cell(pairs[0].1)));
            prop_assert_eq!(a.cmp(&b), pairs[0].cmp(&pairs[1]));
        }
    }
}
