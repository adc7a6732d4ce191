//! Each hex's field of view, laid out so that it is written to sixteen hexes at a time.

use sandtable_geometry::hex::{Cell, Grid, Vistas};

/// The words of a table of two to a cell that a [`Patch`] can reach.
pub(crate) const PATCH_WORDS: usize = 256;

const PATCH_CELLS: usize = 16;

/// Some cells whose numbers are close. A patch with fewer repeats its last.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// The place of its first cell in a table of two words to a cell.
    pub(crate) start: u16,
    /// Each cell's, from there.
    pub(crate) offsets: [u8; PATCH_CELLS],
}

#[derive(Debug)]
pub struct Fields {
    /// By cell: where its patches start, and after the last cell where they end.
    starts: Vec<u32>,
    patches: Vec<Patch>,
}

impl Fields {
    pub(crate) fn new(grid: &Grid, vistas: &Vistas) -> Fields {
        let mut fields = Fields { starts: vec![0], patches: Vec::new() };
        let mut seen = Vec::new();
        for cell in 0..grid.size() as u16 {
            seen.clear();
            seen.extend(vistas.from(Cell(cell)).iter().map(|cell| 2 * cell.0));
            seen.sort_unstable();
            let mut rest = &seen[..];
            while let Some(&start) = rest.first() {
                let count = rest
                    .iter()
                    .take(PATCH_CELLS)
                    .take_while(|&&word| usize::from(word - start) < PATCH_WORDS)
                    .count();
                let offsets = std::array::from_fn(|at| (rest[at.min(count - 1)] - start) as u8);
                fields.patches.push(Patch { start, offsets });
                rest = &rest[count..];
            }
            fields.starts.push(fields.patches.len() as u32);
        }
        fields
    }

    /// The other cells that one sees.
    #[inline]
    pub(crate) fn from(&self, cell: Cell) -> &[Patch] {
        &self.patches[self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize]
    }
}
