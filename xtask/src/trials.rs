//! Tries `calibrate` where the truth is known, for the table in docs/reference/evidence.md.

use crate::findings::{Result, sandtable};
use sandtable::polars::prelude::{CsvWriter, SerWriter};
use sandtable::{Batch, Catalog, Effort, Request};
use sandtable_core::PlayoutKey;
use sandtable_input::{Inputs, Ranged};
use serde_json::Value;
use std::path::Path;

const REAL_GAMES: u64 = 20;
/// For the true score, which is then good to about a point.
const TRUE_PLAYOUTS: u64 = 4_000;
/// That of the secret draws and their games. `calibrate` has others.
const SECRET_SEED: u64 = 1_944;
const CHANCES: u32 = 1 << 24;

/// What one calibration came to. The widths are in points.
struct Trial {
    before: f64,
    after: f64,
    holds_truth: bool,
    is_misfit: bool,
}

/// The scenario with every estimate drawn from its range.
fn secret(scenario: &str, estimates: &[Ranged], trial: u64) -> Request {
    let mut dice = PlayoutKey::new(SECRET_SEED, trial).dice(u8::MAX, 0);
    estimates.iter().fold(Request::new(scenario).fit(Effort::None), |request, estimate| {
        let chance = (f64::from(dice.below(CHANCES)) + 0.5) / f64::from(CHANCES);
        request.set(&estimate.path, estimate.drawn(chance))
    })
}

/// Whether a player would note this column.
fn is_noted(column: &str) -> bool {
    ["winner", "vp", "turns"].contains(&column)
        || ["steps_lost_", "objective_"].iter().any(|start| column.starts_with(start))
}

fn bounds(range: &Value) -> Result<[f64; 2]> {
    let bound = |end: &str| range[end].as_f64().ok_or("the calibration gave no range");
    Ok([bound("low")?, bound("high")?])
}

fn try_once(scenario: &str, truth: &Request, trial: u64, scratch: &Path) -> Result<Trial> {
    let simulation = sandtable::load(truth)?;
    let true_score = simulation.run(&Batch::new(TRUE_PLAYOUTS))?.score.value;
    let games = simulation.frames(&Batch::new(REAL_GAMES).with_seed(SECRET_SEED + trial))?.playouts;
    let noted = games.get_column_names_owned().into_iter().filter(|column| is_noted(column));
    let sheet = scratch.join("games.csv");
    CsvWriter::new(std::fs::File::create(&sheet)?).finish(&mut games.select(noted)?)?;

    let out = scratch.join("out");
    let [sheet, out] = [&sheet, &out].map(|path| path.to_string_lossy());
    let seed = trial.to_string();
    let files = ["calibrate", scenario, "--playtests", &sheet, "--out", &out];
    let found = sandtable(&[&files[..], &["--fit", "none", "--seed", &seed, "--force"]].concat())?;
    let [widest_low, widest_high] = bounds(&found["before"])?;
    let [low, high] = bounds(&found["after"])?;
    eprintln!("Trial {trial}: the truth is {true_score:.3}, and the range {low:.3} to {high:.3}");
    Ok(Trial {
        before: 100.0 * (widest_high - widest_low),
        after: 100.0 * (high - low),
        holds_truth: (low..=high).contains(&true_score),
        is_misfit: found["agrees"] != true,
    })
}

/// Prints a system's row of the table, from so many trials on its template.
pub fn print(system: &str, count: u64) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().join("template");
    let scenario = folder.to_string_lossy();
    sandtable(&["new", &scenario, "--system", system])?;
    let inputs = Inputs::resolve(&Request::new(&*scenario), &Catalog::new().into_registry())?;
    let estimates = inputs.scenario.ranged();
    let trials: Vec<Trial> = (1..=count)
        .map(|trial| try_once(&scenario, &secret(&scenario, &estimates, trial), trial, scratch.path()))
        .collect::<Result<_>>()?;
    let mean = |width: fn(&Trial) -> f64| trials.iter().map(width).sum::<f64>() / count as f64;
    let before = mean(|trial| trial.before);
    let after = mean(|trial| trial.after);
    let held = trials.iter().filter(|trial| trial.holds_truth).count();
    let misfits = trials.iter().filter(|trial| trial.is_misfit).count();
    println!("| {system} | {count} | {before:.0} | {after:.0} | {held} | {misfits} |");
    Ok(())
}
