//! How each side's policies have fared against each of the other's.

use super::arena::Played;
use super::equilibrium;
use super::merit::Merit;
use sandtable_core::Side;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The least tolerance, in standard errors of a policy's payoff.
const ERRORS: f64 = 0.5;
/// What is spread over a side's shares when playouts are dealt out, so that one with none can still show its worth.
const DOUBT: f64 = 0.4;
const FEWEST_IN_A_CELL: u64 = 3;

/// The sums of one pairing's games.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Cell {
    playouts: u64,
    halves: [u64; 2],
    vp: i64,
    vp_squares: f64,
    exchange: f64,
}

impl Cell {
    /// By side.
    fn payoffs(&self, merit: &Merit) -> [f64; 2] {
        let playouts = self.playouts.max(1) as f64;
        let extra = merit.extra(self.vp as f64 / playouts, self.exchange / playouts);
        Side::BOTH.map(|side| self.halves[side] as f64 / 2.0 / playouts + extra * [1.0, -1.0][side])
    }

    /// That of the payoff of one of its games.
    fn variance(&self, merit: &Merit) -> f64 {
        let playouts = self.playouts.max(1) as f64;
        let score = (self.halves[0] as f64 + 1.0) / (2.0 * playouts + 2.0);
        let mean_vp = self.vp as f64 / playouts;
        let vp_deviation = (self.vp_squares / playouts - mean_vp * mean_vp).max(0.0).sqrt();
        let of_vp = merit.extra(vp_deviation, 0.0) - merit.extra(0.0, 0.0);
        score * (1.0 - score) + of_vp * of_vp
    }
}

/// A row for each of the first side's policies, and a column for each of the second's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Matrix(Vec<Vec<Cell>>);

/// More playouts for the cell of a row and a column.
pub(super) struct TopUp {
    pub pair: [usize; 2],
    pub playouts: Range<u64>,
}

impl Matrix {
    /// Makes room for so many policies of each side.
    pub fn grow(&mut self, [rows, columns]: [usize; 2]) {
        self.0.resize(rows, Vec::new());
        self.0.iter_mut().for_each(|row| row.resize(columns, Cell::default()));
    }

    pub fn remove(&mut self, side: Side, at: usize) {
        match side {
            Side::First => _ = self.0.remove(at),
            Side::Second => self.0.iter_mut().for_each(|row| _ = row.remove(at)),
        }
    }

    pub fn add(&mut self, [row, column]: [usize; 2], games: &[Played]) {
        let cell = &mut self.0[row][column];
        for game in games {
            cell.playouts += 1;
            Side::BOTH.into_iter().for_each(|side| cell.halves[side] += u64::from(game.halves[side]));
            cell.vp += i64::from(game.vp);
            cell.vp_squares += f64::from(game.vp) * f64::from(game.vp);
            cell.exchange += game.exchange();
        }
    }

    pub fn has_played(&self, side: Side, at: usize) -> bool {
        let cell = if side == Side::First { &self.0[at][0] } else { &self.0[0][at] };
        cell.playouts > 0
    }

    fn cells(&self) -> impl Iterator<Item = ([usize; 2], &Cell)> + Clone {
        let rows = self.0.iter().enumerate();
        rows.flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, cell)| ([row, column], cell))
        })
    }

    /// Deals out about so many playouts, most of them to the cells that the `mixes` play and that have had fewest.
    pub fn deal(&self, playouts: u64, mixes: &[Vec<f64>; 2]) -> Vec<TopUp> {
        let doubt = mixes.each_ref().map(|mix| DOUBT / mix.len() as f64);
        let top_ups = |level: f64| {
            self.cells().map(move |(pair @ [row, column], cell)| {
                let weight = (mixes[0][row] + doubt[0]) * (mixes[1][column] + doubt[1]);
                let wanted = ((level * weight) as u64).max(FEWEST_IN_A_CELL);
                TopUp { pair, playouts: cell.playouts..wanted.max(cell.playouts) }
            })
        };
        let cost =
            |level: f64| top_ups(level).map(|more| more.playouts.end - more.playouts.start).sum::<u64>();
        let mut level = 1.0;
        while cost(level * 1.05) <= playouts {
            level *= 1.05;
        }
        top_ups(level).filter(|more| !more.playouts.is_empty()).collect()
    }

    /// How much it matters which policy of the `mixes` meets which: the standard deviation of a cell's score, less
    /// what its row, its column and its dice explain. It is great in a game of hide and seek.
    pub fn guesswork(&self, mixes: &[Vec<f64>; 2]) -> f64 {
        let merit = Merit::default();
        let score = |cell: &Cell| cell.payoffs(&merit)[Side::First];
        let mut means = mixes.each_ref().map(|mix| vec![0.0; mix.len()]);
        for ([row, column], cell) in self.cells() {
            means[0][row] += mixes[1][column] * score(cell);
            means[1][column] += mixes[0][row] * score(cell);
        }
        let value: f64 = means[0].iter().zip(&mixes[0]).map(|(mean, chance)| mean * chance).sum();
        let square = |([row, column], cell): ([usize; 2], &Cell)| {
            let surprise = score(cell) - means[0][row] - means[1][column] + value;
            let of_dice = cell.variance(&merit) / cell.playouts.max(1) as f64;
            mixes[0][row] * mixes[1][column] * (surprise * surprise - of_dice)
        };
        self.cells().map(square).sum::<f64>().max(0.0).sqrt()
    }

    /// Each side's chance of playing each of its policies. The `tolerance` grows by what the cells leave in doubt.
    pub fn solve(&self, merit: &Merit, tolerance: f64) -> [Vec<f64>; 2] {
        let cells = || self.cells().map(|(_, cell)| cell);
        let sizes = [self.0.len(), self.0[0].len()];
        let playouts: u64 = cells().map(|cell| cell.playouts).sum();
        let variance =
            cells().map(|cell| cell.playouts as f64 * cell.variance(merit)).sum::<f64>() / playouts as f64;
        let of_a_policy = playouts as f64 / sizes[0].max(sizes[1]) as f64;
        let error = (variance / of_a_policy).sqrt();
        let payoffs: Vec<[f64; 2]> = cells().map(|cell| cell.payoffs(merit)).collect();
        equilibrium::solve(&payoffs, sizes, tolerance.max(ERRORS * error))
    }
}
