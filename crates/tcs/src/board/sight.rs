//! Lines of sight over bare terrain, traced once. Darkness, weather, smoke and gullies come later.

use super::ground::{Terrain, Traits};
use crate::spec::Special;
use rayon::prelude::*;
use sandtable_geometry::hex::{Cell, CellSet, Crossings, Dir, Grid, Hex, SightTable};
use std::iter::zip;

/// What stops a line of sight, from the least to the most final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Block {
    Nothing,
    Crest,
    Hillock,
    Ground,
}

impl Block {
    /// Its bit among the marks of all that a line meets.
    const fn mark(self) -> u8 {
        1 << self as u8 >> 1
    }

    fn worst(marks: u8) -> Block {
        let met = |block: &Block| marks >= block.mark();
        [Block::Ground, Block::Hillock, Block::Crest].into_iter().find(met).unwrap_or(Block::Nothing)
    }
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
    pub crossings: Crossings,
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
            crossings: Crossings::new(radius),
            hidden: [Special::Crest, Special::Hillock].map(hidden),
            radius: radius.into(),
            chains: offsets.map(chains_to).collect(),
        };
        let onward: Vec<Hex> =
            Hex::default().disk(radius).filter(|&offset| offset > Hex::default()).collect();
        let profile = Profile::new(terrain);
        let swept: Vec<Vec<u8>> = onward
            .par_iter()
            .map(|&offset| {
                let chains = sight.chains(offset).iter().map(|chain| profile.sweep(grid, chain));
                let clearer = |one: Vec<u8>, other: Vec<u8>| zip(one, other).map(|(a, b)| a.min(b)).collect();
                chains.reduce(clearer).unwrap_or_default()
            })
            .collect();
        let cells: Vec<Cell> = grid.cells().collect();
        for (offset, marks) in zip(onward, swept) {
            for &from in cells.iter().filter(|from| marks[from.index()] < Block::Ground.mark()) {
                let Some(to) = grid.cell(grid.hex(from) + offset) else { continue };
                match Block::worst(marks[from.index()]) {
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
                || chains.iter().any(|chain| trace(terrain, from, above.into(), to, chain) == Block::Nothing)
        };
        CellSet::of(grid, grid.disk(grid.hex(from), self.radius as u8).filter(open))
    }

    /// The chains of the line to an offset within the radius.
    fn chains(&self, offset: Hex) -> &[Chain] {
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

/// The terrain as plain arrays by cell, so that one line is traced from every cell at once in vector instructions.
struct Profile {
    ground: Vec<i32>,
    top: Vec<i32>,
    /// The mark of a line that passes below the top.
    marks: Vec<i32>,
    /// By hexside: the height of its crest, or the least of numbers.
    crests: [Vec<i32>; 6],
}

impl Profile {
    fn new(terrain: &Terrain) -> Profile {
        let ground: Vec<i32> = terrain.relief.iter().map(|relief| relief.ground).collect();
        let crests = Dir::ALL.map(|dir| {
            let mut heights = vec![i32::MIN; ground.len()];
            for cell in terrain.grid.cells() {
                if terrain.ground[cell.index()].has_crest(dir) {
                    let beyond = terrain.grid.step(cell, dir);
                    heights[cell.index()] = ground[cell.index()].max(ground[beyond.index()]);
                }
            }
            heights
        });
        let block =
            |traits: Traits| if traits.contains(Traits::HILLOCK) { Block::Hillock } else { Block::Ground };
        Profile {
            top: terrain.relief.iter().map(|relief| relief.top).collect(),
            marks: terrain.ground.iter().map(|ground| block(ground.traits).mark().into()).collect(),
            ground,
            crests,
        }
    }

    /// By cell, the marks of what [`trace`] meets on a chain from it. They mean nothing where the chain ends off the map.
    fn sweep(&self, grid: &Grid, chain: &Chain) -> Vec<u8> {
        let size = self.ground.len();
        let length = chain.len();
        let mut swept = vec![Block::Ground.mark(); size];
        let shifts: Vec<isize> =
            std::iter::once(0).chain(chain.iter().map(|&(_, offset)| grid.shift(offset) as isize)).collect();
        let (back, on) = shifts.iter().fold((0, 0), |(back, on), &shift| (shift.min(back), shift.max(on)));
        let (first, Some(count)) = (back.unsigned_abs(), size.checked_sub(on.abs_diff(back))) else {
            return swept;
        };
        let from = |step: usize| first.wrapping_add_signed(shifts[step]);
        let ends = || zip(&self.ground[first..][..count], &self.ground[from(length)..]);
        // Heights are multiplied by the length, so that the line's is a whole number at each step.
        let tops: Vec<i32> = self.top.iter().map(|top| top * length as i32).collect();
        let mut line: Vec<i32> = ends().map(|(near, _)| near * length as i32).collect();
        let slope: Vec<i32> = ends().map(|(near, far)| far - near).collect();
        let higher: Vec<i32> = ends().map(|(near, far)| *near.max(far)).collect();
        let mut met = vec![0; count];
        for (step, &(dir, _)) in zip(1..length, chain) {
            let ahead = zip(&tops[from(step)..], &self.marks[from(step)..]);
            for ((met, (line, slope)), (top, mark)) in zip(&mut met, zip(&mut line, &slope)).zip(ahead) {
                *line += slope;
                *met |= mark & -i32::from(*top > *line);
            }
            if step > 1 {
                let crests = &self.crests[dir as usize][from(step - 1)..];
                for (met, (higher, crest)) in zip(&mut met, zip(&higher, crests)) {
                    *met |= i32::from(Block::Crest.mark()) & -i32::from(higher <= crest);
                }
            }
        }
        zip(&mut swept[first..], met).for_each(|(swept, met)| *swept = met as u8);
        swept
    }
}

/// The eye is `above` metres over the ground at `from`.
fn trace(terrain: &Terrain, from: Cell, above: i32, to: Cell, chain: &Chain) -> Block {
    let height = |cell: Cell| terrain.relief[cell.index()].ground;
    let near = height(from) + above;
    let far = height(to);
    let length = chain.len() as i32;
    let mut at = from;
    let mut block = Block::Nothing;
    for (step, &(dir, _)) in (1..length).zip(chain) {
        let next = terrain.grid.step(at, dir);
        if terrain.relief[next.index()].top * length > near * (length - step) + far * step {
            if !terrain.ground[next.index()].traits.contains(Traits::HILLOCK) {
                return Block::Ground;
            }
            block = Block::Hillock;
        }
        // 1.5d: a crest at either end's own hexside is no block, nor is one that either end overlooks.
        let crest = terrain.ground[at.index()].has_crest(dir);
        if crest && at != from && near.max(far) <= height(at).max(height(next)) {
            block = block.max(Block::Crest);
        }
        at = next;
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::tests::game;

    #[test]
    fn a_sweep_meets_what_each_line_meets() {
        let Board { terrain, sight, .. } = game("high-price", &[]).board;
        let grid = &terrain.grid;
        let profile = Profile::new(&terrain);
        let mut met = [false; 4];
        let offsets = Hex::default().disk(sight.radius as u8).filter(|&offset| offset != Hex::default());
        for offset in offsets.step_by(7) {
            for chain in sight.chains(offset) {
                let marks = profile.sweep(grid, chain);
                for from in grid.cells() {
                    let Some(to) = grid.cell(grid.hex(from) + offset) else { continue };
                    let block = trace(&terrain, from, 0, to, chain);
                    assert_eq!(Block::worst(marks[from.index()]), block, "{from:?} to {to:?}");
                    met[block as usize] = true;
                }
            }
        }
        assert_eq!(met, [true; 4]);
    }
}
