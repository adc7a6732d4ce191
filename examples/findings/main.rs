//! Writes reports/raging-storm.md and its charts again: `cargo run --release --example findings`.
//!
//! Every figure on the page comes from `sandtable compare --json`. The words are in page.md.

mod changes;
mod chart;

use changes::Values;
use serde_json::{Value, json};
use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each with the playouts for its lesser tables.
const SCENARIOS: [(&str, u32); 6] = [
    ("duke-of-boots", 4_000),
    ("scotland-forever", 4_000),
    ("fighting-micks", 4_000),
    ("swords-of-sherwood", 4_000),
    ("brigade-stands-firm", 1_000),
    ("high-price", 1_000),
];
/// For the balance, and for `best` against `random`.
const PLAYOUTS: u32 = 10_000;
const VARIANT_PLAYOUTS: u32 = 4_000;

/// Runs a command of sandtable's, which this program also is, and reads its JSON.
fn sandtable(verb: &str, scenario: &str, options: &[&str]) -> Result<Value> {
    let mut command = Command::new(std::env::current_exe()?);
    let output =
        command.args([verb, &format!("raging-storm/{scenario}"), "--json"]).args(options).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn compare(scenario: &str, playouts: u32, arms: &[String], more: &[&str], folder: &Path) -> Result<Value> {
    eprintln!("{scenario}: {playouts} playouts of each arm");
    let (playouts, folder) = (playouts.to_string(), folder.to_string_lossy());
    let arms = arms.iter().flat_map(|arm| ["--arm", arm]);
    let options: Vec<&str> =
        arms.chain(["-n", &playouts, "--out", &folder]).chain(more.iter().copied()).collect();
    sandtable("compare", scenario, &options)
}

fn measure(scenario: &str, playouts: u32, folder: &Path) -> Result<Value> {
    let values = Values::new(sandtable("show", scenario, &[])?);
    let policies = |names: &[&str]| -> Vec<String> {
        ["german", "british"]
            .iter()
            .flat_map(|side| names.iter().map(move |name| format!("policy:{side}={name}")))
            .collect()
    };
    let (doubts, ends) = (values.doubts(), values.calibration_ends());
    let arms = [
        policies(&["historical", "cautious", "aggressive"]),
        doubts.iter().chain(&ends).map(|(_, arm)| arm.clone()).collect(),
    ]
    .concat();
    let is_campaign = playouts < VARIANT_PLAYOUTS;
    let variants =
        compare(scenario, if is_campaign { VARIANT_PLAYOUTS } else { playouts }, &[], &[], folder)?;
    if scenario == "high-price" {
        std::fs::copy(folder.join("charts/forest.svg"), reports().join("charts/high-price-variants.svg"))?;
        std::fs::copy(folder.join("charts/vp.svg"), reports().join("charts/high-price-vp.svg"))?;
    }
    Ok(json!({
        "id": scenario,
        "is_campaign": is_campaign,
        "main": compare(scenario, PLAYOUTS, &policies(&["random"]), &[], folder)?,
        "rest": compare(scenario, playouts, &arms, &[], folder)?,
        "labels": doubts.iter().chain(&ends).map(|(label, _)| label).collect::<Vec<_>>(),
        "variants": variants,
    }))
}

fn reports() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("reports")
}

/// A fraction in percent. Only none is 0, and only all is 100.
fn percent(fraction: f64) -> String {
    let exact = fraction == 0.0 || fraction == 1.0;
    let texts = (if exact { 0 } else { 1 }..6).map(|decimals| format!("{:.decimals$}", 100.0 * fraction));
    texts.into_iter().find(|text| exact || !matches!(text.parse(), Ok(0.0 | 100.0))).unwrap_or_default()
}

fn write_page() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    std::fs::create_dir_all(reports().join("charts"))?;
    let scenarios = SCENARIOS.iter().map(|&(scenario, playouts)| measure(scenario, playouts, scratch.path()));
    let scenarios: Vec<Value> = scenarios.collect::<Result<_>>()?;
    let ends = Values::new(sandtable("show", "high-price", &[])?).calibration_ends();
    let arms: Vec<String> = ends.iter().map(|(_, arm)| arm.clone()).collect();
    let historical = ["--policy", "german=historical", "--policy", "british=historical"];
    let history = compare("high-price", 2_000, &arms, &historical, scratch.path())?;
    std::fs::write(reports().join("charts/balance.svg"), chart::balance(&scenarios)?)?;

    let mut templates = minijinja::Environment::new();
    templates.add_filter("percent", percent);
    templates.add_filter("fixed", |number: f64, decimals: usize| format!("{number:.decimals$}"));
    templates.add_filter("signed", |number: f64, decimals: usize| format!("{number:+.decimals$}"));
    let facts = json!({ "scenarios": scenarios, "history": history, "ends": ends });
    let page = templates.render_named_str(
        "page.md",
        include_str!("page.md"),
        minijinja::Value::from(minijinja::value::Serde(&facts)),
    )?;
    Ok(std::fs::write(reports().join("raging-storm.md"), page + "\n")?)
}

fn main() -> Result<ExitCode> {
    if std::env::args().len() > 1 {
        return Ok(sandtable::cli::main());
    }
    write_page().map(|()| ExitCode::SUCCESS)
}
