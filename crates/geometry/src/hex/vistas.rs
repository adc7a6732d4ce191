//! What each hex sees, as a list. It suits a small map on which units stand still more than they move.

use super::{Cell, Grid, Hex};

/// For each hex, the others that it sees.
#[derive(Clone, Debug)]
pub struct Vistas {
    radius: u8,
    /// By offset: the hexes between, on each of the two sides that a line can lean to.
    between: Vec<[Vec<Hex>; 2]>,
    /// By cell: where its list starts, and after the last cell where the lists end.
    starts: Vec<u32>,
    cells: Vec<Cell>,
}

impl Vistas {
    /// Two hexes within `radius` see each other unless something `blocks` each line between them.
    /// It is given the two ends and a hex between, and must not depend on the ends' order.
    pub fn new(grid: &Grid, radius: u8, blocks: impl Fn(Cell, Cell, Cell) -> bool) -> Vistas {
        let origin = Hex::default();
        let span = || -i16::from(radius)..=radius.into();
        let inner = |to: Hex, lean| origin.line(to, lean).filter(|&hex| hex != origin && hex != to).collect();
        let between = span().flat_map(|q| span().map(move |r| [1, -1].map(|lean| inner(Hex { q, r }, lean))));
        let mut vistas = Vistas { radius, between: between.collect(), starts: vec![0], cells: Vec::new() };
        let mut lists = vec![Vec::new(); grid.size()];
        for from in grid.cells() {
            for to in grid.disk(grid.hex(from), radius).filter(|&to| to > from) {
                if vistas.is_clear(grid, from, to, |cell| blocks(from, to, cell)) {
                    lists[from.index()].push(to);
                    lists[to.index()].push(from);
                }
            }
        }
        for list in lists {
            vistas.cells.extend(list);
            vistas.starts.push(vistas.cells.len() as u32);
        }
        vistas
    }

    /// The other cells that one sees.
    #[inline]
    pub fn from(&self, cell: Cell) -> &[Cell] {
        &self.cells[self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize]
    }

    /// Whether two cells within the radius have a line on the map between them that nothing `blocks`.
    #[inline]
    pub fn is_clear(&self, grid: &Grid, from: Cell, to: Cell, blocks: impl Fn(Cell) -> bool) -> bool {
        let start = grid.hex(from);
        let radius = i16::from(self.radius);
        let Hex { q, r } = grid.hex(to) - start;
        let lines = &self.between[((q + radius) * (2 * radius + 1) + r + radius) as usize];
        lines
            .iter()
            .any(|line| line.iter().all(|&by| grid.cell(start + by).is_some_and(|cell| !blocks(cell))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(30))]
        #[test]
        fn a_hex_sees_those_to_which_some_line_is_open(walls in prop::collection::vec(prop::bool::weighted(0.25), 200)) {
            let grid = Grid::new(1..=8, 1..=9);
            let vistas = Vistas::new(&grid, 6, |_, _, cell| walls[cell.index()]);
            for (a, b) in grid.cells().flat_map(|a| grid.cells().map(move |b| (a, b))) {
                let is_open = |hex| grid.cell(hex).is_some_and(|cell| cell == a || cell == b || !walls[cell.index()]);
                let has_line = [1, -1].into_iter().any(|lean| grid.hex(a).line(grid.hex(b), lean).all(is_open));
                prop_assert_eq!(vistas.from(a).contains(&b), has_line && (1..=6).contains(&grid.distance(a, b)));
            }
        }
    }
}
