//! Distance fields: the cost from every cell to a goal, so that a route is a walk downhill.

use super::{Cell, Dir, Grid, RankedCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The least cost of reaching a goal from each cell.
#[derive(Clone, Debug)]
pub struct Field(Vec<u16>);

impl Field {
    /// The value of a cell from which no goal can be reached.
    pub const UNREACHABLE: u16 = u16::MAX;

    /// Spreads out from `goals`, each with the cost of ending there (Dijkstra's algorithm).
    /// `cost` prices leaving a cell by one side, or forbids it.
    pub fn new(
        grid: &Grid,
        goals: impl IntoIterator<Item = (Cell, u16)>,
        cost: impl Fn(Cell, Dir) -> Option<u16>,
    ) -> Field {
        let mut best = vec![Field::UNREACHABLE; grid.size()];
        let mut open = BinaryHeap::new();
        let offer = |best: &mut [u16], open: &mut BinaryHeap<_>, cell: Cell, total: u16| {
            if total < best[cell.index()] {
                best[cell.index()] = total;
                open.push(Reverse(RankedCell::new(total, cell)));
            }
        };
        goals.into_iter().for_each(|(cell, total)| offer(&mut best, &mut open, cell, total));
        while let Some(Reverse(nearest)) = open.pop() {
            let total = nearest.rank() as u16;
            let cell = nearest.cell();
            if total > best[cell.index()] {
                continue;
            }
            for dir in Dir::ALL {
                let Some(from) = grid.neighbour(cell, dir) else { continue };
                if best[from.index()] > total
                    && let Some(step) = cost(from, dir.opposite())
                {
                    offer(&mut best, &mut open, from, total.saturating_add(step));
                }
            }
        }
        Field(best)
    }

    /// The least cost from a cell.
    #[inline]
    pub fn at(&self, cell: Cell) -> u16 {
        self.0[cell.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Hex;

    #[test]
    fn a_field_counts_hexes_and_stops_at_a_wall() {
        let grid = Grid::new(1..=9, 1..=9);
        let goal = grid.cell(Hex::at(2, 4)).unwrap();
        let field = Field::new(&grid, [(goal, 0)], |from, _| (grid.hex(from).column() != 6).then_some(1));
        for cell in grid.cells() {
            let cut_off = grid.hex(cell).column() >= 6;
            let expected = if cut_off { Field::UNREACHABLE } else { grid.distance(cell, goal) as u16 };
            assert_eq!(field.at(cell), expected);
        }
    }
}
