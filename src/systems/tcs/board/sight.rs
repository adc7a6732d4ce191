//! Lines of sight over bare terrain, traced once. Darkness, weather, smoke and gullies come later.

use super::ground::{Terrain, Traits};
use crate::hex::{Cell, CellSet, Dir, Grid, Hex, SightTable};
use crate::systems::tcs::spec::Special;
use rayon::prelude::*;

/// What stops a line of sight, from the least to the most final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Block {
    Nothing,
    Crest,
    Hillock,
    Ground,
}

/// The steps of one straight line, each with the offset that it reaches.
type Chain = Vec<(Dir, Hex)>;

/// Pairs of hexes that only one special rule hides from each other.
#[derive(Debug)]
pub struct Hidden {
    pub rule: Special,
    pub pairs: SightTable,
    /// The hexes that are in some pair.
    pub ends: CellSet,
}

#[derive(Debug)]
pub struct Sight {
    pub table: SightTable,
    pub hidden: [Hidden; 2],
    radius: i16,
    /// By offset: its one chain, or its two if it runs along a hexside.
    chains: Vec<Vec<Chain>>,
}

impl Sight {
    pub fn new(terrain: &Terrain, radius: u8) -> Sight {
        let grid = &terrain.grid;
        let hidden = |rule| Hidden { rule, pairs: SightTable::new(grid, radius), ends: CellSet::new(grid) };
        let span = -i16::from(radius)..=i16::from(radius);
        let offsets = span.clone().flat_map(|q| span.clone().map(move |r| Hex { q, r }));
        let mut sight = Sight {
            table: SightTable::new(grid, radius),
            hidden: [Special::Crest, Special::Hillock].map(hidden),
            radius: radius.into(),
            chains: offsets.map(chains_to).collect(),
        };
        let onward: Vec<Hex> =
            Hex::default().disk(radius).filter(|&offset| offset > Hex::default()).collect();
        let block = |from: Cell, offset: Hex| {
            let to = grid.cell(grid.hex(from) + offset)?;
            sight.chains(offset).iter().map(|chain| trace(terrain, (from, 0), to, chain)).min()
        };
        let cells: Vec<Cell> = grid.cells().collect();
        let blocks: Vec<Vec<Block>> = cells
            .par_iter()
            .map(|&from| onward.iter().map(|&offset| block(from, offset).unwrap_or(Block::Ground)).collect())
            .collect();
        for (from, blocks) in cells.into_iter().zip(blocks) {
            for (&offset, block) in onward.iter().zip(blocks) {
                let to = grid.shifted(from, offset);
                match block {
                    Block::Nothing => sight.table.join(from, to, offset),
                    Block::Ground => {}
                    block => {
                        let hidden = &mut sight.hidden[usize::from(block == Block::Hillock)];
                        hidden.pairs.join(from, to, offset);
                        hidden.ends.insert(from);
                        hidden.ends.insert(to);
                    }
                }
            }
        }
        sight
    }

    /// Whether the terrain leaves two hexes in sight of each other.
    pub fn joins(&self, grid: &Grid, from: Cell, to: Cell) -> bool {
        let range = grid.distance(from, to);
        range <= 1 || range <= self.radius as u32 && self.table.sees(from, grid.hex(to) - grid.hex(from))
    }

    /// The hexes in sight from some metres above a hex.
    pub fn outlook(&self, terrain: &Terrain, from: Cell, above: u8) -> CellSet {
        let grid = &terrain.grid;
        let open = |&to: &Cell| {
            let chains = self.chains(grid.hex(to) - grid.hex(from));
            to == from
                || chains
                    .iter()
                    .any(|chain| trace(terrain, (from, above.into()), to, chain) == Block::Nothing)
        };
        CellSet::of(grid, grid.disk(grid.hex(from), self.radius as u8).filter(open))
    }

    /// The chains of the line to an offset within the radius.
    #[inline]
    pub fn chains(&self, offset: Hex) -> &[Chain] {
        &self.chains[((offset.q + self.radius) * (2 * self.radius + 1) + offset.r + self.radius) as usize]
    }
}

fn chains_to(offset: Hex) -> Vec<Chain> {
    let chain = |lean| {
        let hexes: Vec<Hex> = Hex::default().line(offset, lean).collect();
        hexes.windows(2).map(|pair| (pair[0].toward(pair[1]), pair[1])).collect()
    };
    let mut chains = vec![chain(1), chain(-1)];
    chains.dedup();
    chains
}

/// The eye is `above` metres over the ground at `from`.
fn trace(terrain: &Terrain, (from, above): (Cell, i32), to: Cell, chain: &Chain) -> Block {
    let height = |cell: Cell| terrain.relief[cell.index()].ground;
    let (near, far, length) = (height(from) + above, height(to), chain.len() as i32);
    let (mut at, mut block) = (from, Block::Nothing);
    for (step, &(dir, _)) in (1..length).zip(chain) {
        let next = terrain.grid.step(at, dir);
        if terrain.relief[next.index()].top * length > near * (length - step) + far * step {
            if !terrain.ground[next.index()].traits.contains(Traits::HILLOCK) {
                return Block::Ground;
            }
            block = Block::Hillock;
        }
        // 1.5d: a crest at either end's own hexside is no block, nor is one that either end overlooks.
        let crest = terrain.ground[at.index()].crests >> dir as u8 & 1 != 0;
        if crest && at != from && near.max(far) <= height(at).max(height(next)) {
            block = block.max(Block::Crest);
        }
        at = next;
    }
    block
}
