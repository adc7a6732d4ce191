//! Tunes a system's `best` by self-play, on both sides of its bench, its template and its built-in scenarios.
//!
//! The scenarios under `held-out` take no part.

mod file;
mod table;

pub use file::rewrite;

use crate::findings::{Result, sandtable};
use sandtable::{Catalog, Effort, Request};
use sandtable_core::{PlayoutKey, Side};
use sandtable_input::{Limits, Ranged, Registry};
use sandtable_study::Simulation;
use sandtable_study::search::Search;
use std::collections::BTreeMap;
use std::path::Path;
use table::Table;

const GENERATIONS: usize = 120;
/// The result is the mean of the last so many generations.
const AVERAGED: usize = 40;
const POPULATION: usize = 32;
/// How far the first candidates lie from the start, as a share of each range.
const SPREAD: f64 = 0.12;
/// The same, for an opponent who is to play otherwise.
const STRANGE: f64 = 0.25;
/// The share of the search's usual pace, as a generation's games are few.
const PACE: f64 = 0.5;

/// Each weight by its path.
type Weights = BTreeMap<String, Ranged>;

fn scenarios(system: &str) -> Result<Vec<String>> {
    let bench = Path::new(env!("CARGO_MANIFEST_DIR")).join("../benches/scenarios").join(system);
    let mut names = vec![format!("templates/{system}/scenario")];
    for entry in std::fs::read_dir(&bench).map_err(|error| format!("{}: {error}", bench.display()))? {
        let path = entry?.path();
        names.extend(path.is_file().then(|| path.to_string_lossy().into_owned()));
    }
    let listed = sandtable(&["list"])?;
    let built_in = listed["scenarios"].as_array().into_iter().flatten().filter(|one| one["system"] == system);
    names.extend(built_in.filter_map(|one| one["name"].as_str()).map(String::from));
    names.sort();
    Ok(names)
}

/// A weight with many settings is searched by its square root, as its small values differ most.
fn power(weight: &Ranged) -> f64 {
    if weight.grain() < 0.1 { 2.0 } else { 1.0 }
}

fn weights(game: &Simulation, side: Side, registry: &Registry) -> Result<Vec<Ranged>> {
    let inputs = game.inputs();
    let role = game.board()?.role(side);
    Ok(Limits::of(inputs.system.name, registry)?.figures(inputs, side, role, &inputs.policies[side].1, &[]))
}

/// Tunes it, and writes its file again.
pub fn tune(system: &str) -> Result<()> {
    let registry = file::with_best_on_disk(Catalog::new(), system)?.into_registry();
    let mut tables = Vec::new();
    for scenario in scenarios(system)? {
        let game = Simulation::load(&Request::new(scenario).fit(Effort::None), &registry)?;
        for side in Side::BOTH {
            tables.push(Table::new(game.clone(), side, weights(&game, side, &registry)?));
        }
    }
    let all = tables.iter().flat_map(|table| &table.weights);
    let weights: Weights = all.map(|weight| (weight.path.clone(), weight.clone())).collect();
    let settings = |point: &[f64]| -> BTreeMap<&str, String> {
        weights
            .iter()
            .zip(point)
            .map(|((path, weight), &at)| (path.as_str(), weight.at(at.max(0.0).powf(power(weight)))))
            .collect()
    };
    let start = |weight: &Ranged| (weight.position().powf(1.0 / power(weight)), weight.grain());
    let mut search = Search::new(weights.values().map(start), SPREAD);
    let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
    let mut means = Vec::new();
    for generation in 0..GENERATIONS {
        means.push(search.mean.clone());
        // It meets its earlier selves and strangers in turn, so that it does not learn to beat one style alone.
        let earlier = &means[generation - dice.below(generation as u32 / 2 + 1) as usize];
        let strangers = Search::new(earlier.iter().map(|&at| (at, 0.0)), STRANGE).sample(2, &mut dice);
        let opponent = settings(if generation % 2 == 0 { earlier } else { &strangers[0] });
        let points = search.sample(POPULATION, &mut dice);
        let candidates: Vec<_> = points.iter().map(|point| settings(point)).collect();
        let merits = table::merits(&tables, &candidates, &opponent, generation as u64)?;
        search.learn(&points, &merits, PACE);
        eprint!("\rgeneration {} of {GENERATIONS}", generation + 1);
    }
    eprintln!();
    let last = &means[GENERATIONS - AVERAGED..];
    let mean = |at: usize| last.iter().map(|point| point[at]).sum::<f64>() / AVERAGED as f64;
    rewrite(&file::name(system), &settings(&(0..weights.len()).map(mean).collect::<Vec<_>>()))
}
