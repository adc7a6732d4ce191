//! Where the playtests stand among the games that the ranges give as they are stated: each game, and the whole table.

use super::draws::Draw;
use super::likelihood::{Expectation, Judge};
use super::playtests::Game;
use super::results::{Noted, Playtest};
use super::situation::Situation;
use crate::seeds::Seeds;
use indexmap::IndexMap;
use rayon::prelude::*;

/// The most draws that the table is set against, as the work grows with their square.
const MOST_DRAWS: usize = 400;

pub(super) fn of_games(games: &[Game], situations: &[Situation], draws: &[Draw]) -> Vec<Playtest> {
    let mut sorted: IndexMap<(usize, usize), Vec<f64>> = IndexMap::new();
    let mut playtest = |game: &Game| {
        let situation = &situations[game.situation];
        let noted = |(&measure, &value): (&usize, &f64)| {
            let simulated = sorted.entry((game.situation, measure)).or_insert_with(|| {
                let mut all: Vec<f64> = draws
                    .iter()
                    .flat_map(|draw| draw.sample(game.situation).values(measure))
                    .copied()
                    .collect();
                all.sort_by(f64::total_cmp);
                all
            });
            let under = simulated.partition_point(|&other| other < value) as f64 / simulated.len() as f64;
            let through = simulated.partition_point(|&other| other <= value) as f64 / simulated.len() as f64;
            let gauge = situation.gauge(measure);
            let noted = Noted {
                value: gauge.spell(value),
                percentile: (under + through) / 2.0,
                share: through - under,
                // An estimate may move the bounds, so what the draws reach is possible too.
                is_possible: gauge.allows(value)
                    || through > under
                    || gauge.is_count() && under > 0.0 && through < 1.0,
            };
            (situation.name_of(measure), noted)
        };
        let variants = situation.simulation.inputs().variants.clone();
        Playtest { line: game.line, variants, noted: game.noted.iter().map(noted).collect() }
    };
    games.iter().map(&mut playtest).collect()
}

/// The share of made-up tables, one from each draw, that the other draws account for no better than for the real one
/// (Lemaire and others 2016, arXiv:1601.04096). `judges` are those of the playtests.
pub(super) fn of_table(judges: &[Judge], draws: &[Draw], seeds: Seeds) -> f64 {
    let draws = &draws[..draws.len().min(MOST_DRAWS)];
    let expect = |draw: &Draw| -> Vec<Expectation> {
        judges.iter().map(|judge| judge.expectation(draw.sample(judge.block.situation))).collect()
    };
    let expectations: Vec<Vec<Expectation>> = draws.iter().map(expect).collect();
    let likeness = |table: &[Vec<[f64; 2]>], own: usize| {
        let others = expectations.iter().enumerate().filter(|&(at, _)| at != own);
        let logs: Vec<f64> = others
            .map(|(_, blocks)| blocks.iter().zip(table).map(|(block, ends)| block.log_chance(ends)).sum())
            .collect();
        let best = logs.iter().copied().fold(f64::MIN, f64::max);
        best + logs.iter().map(|log| (log - best).exp()).sum::<f64>().ln()
    };
    let real: Vec<Vec<[f64; 2]>> = judges.iter().map(|judge| judge.block.ends.clone()).collect();
    let real = likeness(&real, draws.len());
    let is_as_odd = |&at: &usize| {
        likeness(&made_up(judges, &draws[at], seeds.branch("table", at as u64)), at) <= real + 1e-9
    };
    (0..draws.len()).into_par_iter().filter(is_as_odd).count() as f64 / draws.len() as f64
}

/// By block: the averages of a table that has the real one's blanks, and a draw's games in place of the real ones.
fn made_up(judges: &[Judge], draw: &Draw, seeds: Seeds) -> Vec<Vec<[f64; 2]>> {
    let mut dice = seeds.dice();
    let mut stand_ins: IndexMap<usize, usize> = IndexMap::new();
    let mut averages = |judge: &Judge| {
        let block = judge.block;
        let sample = draw.sample(block.situation);
        let average = |(&measure, games): (&usize, &Vec<usize>)| {
            let stand_in = |&game: &usize| {
                *stand_ins.entry(game).or_insert_with(|| dice.below(sample.games() as u32) as usize)
            };
            let sum: f64 = games.iter().map(stand_in).map(|at| sample.values(measure)[at]).sum();
            [sum / games.len() as f64; 2]
        };
        block.measures.iter().zip(&block.games).map(average).collect()
    };
    judges.iter().map(&mut averages).collect()
}
