//! A set of cells, one bit each.

use super::{Cell, Grid, LONGEST_SIGHT};

/// Bits for the cells of one grid, with empty words at both ends so that a window may overhang.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    words: Vec<u64>,
    /// The empty words at each end.
    margin: usize,
}

impl CellSet {
    pub fn new(grid: &Grid) -> CellSet {
        let margin = (usize::from(LONGEST_SIGHT) + 1) * (grid.stride() + 1) / 64 + 2;
        CellSet { words: vec![0; grid.size().div_ceil(64) + 2 * margin], margin }
    }

    pub fn of(grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> CellSet {
        let mut set = CellSet::new(grid);
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[self.margin + cell.index() / 64] >> (cell.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.words[self.margin + cell.index() / 64] |= 1 << (cell.0 % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.words[self.margin + cell.index() / 64] &= !(1 << (cell.0 % 64));
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    #[inline]
    fn inner(&self) -> &[u64] {
        &self.words[self.margin..self.words.len() - self.margin]
    }

    /// The members, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        members(self.inner().iter().copied())
    }

    /// The members that `other` has too, in order.
    #[inline]
    pub fn shared<'a>(&'a self, other: &'a CellSet) -> impl Iterator<Item = Cell> + 'a {
        members(self.inner().iter().zip(other.inner()).map(|(a, b)| a & b))
    }

    /// The 64 bits from cell number `first`, which may lie a sight line outside the grid.
    #[inline]
    pub(super) fn window(&self, first: isize) -> u64 {
        let bit = (first + self.margin as isize * 64) as usize;
        let pair = &self.words[bit / 64..bit / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bit % 64)) as u64
    }

    /// Becomes the cells of `inside` that are in `core` or next to it.
    pub fn grow_from(&mut self, core: &CellSet, inside: &CellSet, grid: &Grid) {
        let stride = grid.stride() as isize;
        let inner = self.margin..self.words.len() - self.margin;
        for (word, (out, inside)) in self.words[inner].iter_mut().zip(inside.inner()).enumerate() {
            let first = word as isize * 64;
            let near = [0, 1, -1, stride, stride - 1, -stride, 1 - stride]
                .into_iter()
                .fold(0, |near, step| near | core.window(first + step));
            *out = near & inside;
        }
    }
}

#[inline]
fn members(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = Cell> {
    let (mut word, mut base) = (0u64, 0u16.wrapping_sub(64));
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            base = base.wrapping_add(64);
        }
        let bit = word.trailing_zeros() as u16;
        word &= word - 1;
        Some(Cell(base + bit))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn growing_adds_exactly_the_neighbours(tall in 1..80i16, picks: [prop::sample::Index; 4]) {
            let grid = Grid::new(1..=7, 1..=tall);
            let all: Vec<Cell> = grid.cells().collect();
            let core = picks.map(|pick| *pick.get(&all));
            let mut grown = CellSet::new(&grid);
            grown.grow_from(&CellSet::of(&grid, core), &CellSet::of(&grid, grid.cells()), &grid);
            let near = |cell: &Cell| core.iter().any(|&seed| grid.distance(seed, *cell) <= 1);
            prop_assert!(grown.iter().eq(grid.cells().filter(near)));
        }
    }
}
