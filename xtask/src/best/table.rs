//! One side of one scenario, at which candidates are tried.

use crate::findings::Result;
use rayon::prelude::*;
use sandtable_core::Side;
use sandtable_input::Ranged;
use sandtable_study::runner::Batch;
use sandtable_study::{Error, Simulation};
use std::collections::BTreeMap;

/// A candidate plays games of so many steps in all at each table, but never fewer than `FEWEST`. A table with
/// under `ENOUGH` counts for less, or its luck would drown the others.
const STEPS: u32 = 1800;
const FEWEST: u32 = 2;
const ENOUGH: u32 = 6;
/// What the margin in VP and that in losses count beside the score. They tell policies apart where a side cannot win.
const MARGIN: f64 = 0.5;

/// Each weight's setting, by its path.
pub type Settings<'a> = BTreeMap<&'a str, String>;

pub struct Table {
    game: Simulation,
    side: Side,
    pub weights: Vec<Ranged>,
}

impl Table {
    pub fn new(game: Simulation, side: Side, weights: Vec<Ranged>) -> Table {
        Table { game, side, weights }
    }

    /// A game of this scenario, with this side playing by some settings.
    fn seat(&self, game: &Simulation, settings: &Settings) -> std::result::Result<Simulation, Error> {
        let mut policy = self.game.inputs().policies[self.side].1.clone();
        for weight in &self.weights {
            policy.retune(&weight.path, &settings[weight.path.as_str()])?;
        }
        Ok(game.with_policy(self.side, policy)?)
    }

    fn merit(&self, game: &Simulation, settings: &Settings, seed: u64) -> std::result::Result<f64, Error> {
        let layout = game.layout();
        let steps = |side: Side| -> u32 {
            layout
                .formations
                .iter()
                .filter(|formation| formation.side == side)
                .map(|formation| formation.steps)
                .sum()
        };
        let playouts = (STEPS / (steps(Side::First) + steps(Side::Second))).max(FEWEST);
        let summary =
            self.seat(game, settings)?.run(&Batch::new(playouts.into()).with_seed(seed).with_threads(1))?;
        let vp = summary.vp.mean / f64::from((layout.vp.most - layout.vp.least).max(1));
        let lost = |side: Side| summary.steps_lost[side as usize].mean / f64::from(steps(side));
        let first = summary.score.value + MARGIN * (vp + (lost(Side::Second) - lost(Side::First)) / 2.0);
        let weight = f64::from(playouts.min(ENOUGH)) / f64::from(ENOUGH);
        Ok(weight * if self.side == Side::First { first } else { -first })
    }
}

/// How each candidate does against an opponent on the same dice, summed over the tables. They come in pairs of sides.
pub fn merits(tables: &[Table], candidates: &[Settings], opponent: &Settings, seed: u64) -> Result<Vec<f64>> {
    let faced = |at: usize| tables[at ^ 1].seat(&tables[at].game, opponent);
    let games = (0..tables.len()).map(faced).collect::<std::result::Result<Vec<_>, _>>()?;
    let merit = |settings: &Settings| -> std::result::Result<f64, Error> {
        tables.iter().zip(&games).map(|(table, game)| table.merit(game, settings, seed)).sum()
    };
    Ok(candidates.par_iter().map(merit).collect::<std::result::Result<_, _>>()?)
}
