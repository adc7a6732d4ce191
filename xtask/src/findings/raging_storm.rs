//! The figures for reports/raging-storm.md.

use super::changes::Values;
use super::{Result, chart, reports};
use serde_json::{Value, json};
use std::path::Path;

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

fn compare(scenario: &str, playouts: u32, arms: &[String], more: &[&str], folder: &Path) -> Result<Value> {
    super::compare(&format!("raging-storm/{scenario}"), playouts, arms, more, folder)
}

fn values(scenario: &str) -> Result<Values> {
    super::sandtable("show", &format!("raging-storm/{scenario}"), &[]).map(Values::new)
}

fn measure(scenario: &str, playouts: u32, folder: &Path) -> Result<Value> {
    let values = values(scenario)?;
    let readings = values.readings();
    let ends = values.calibration_ends();
    let arms: Vec<String> = readings.iter().chain(&ends).map(|(_, arm)| arm.clone()).collect();
    let random = ["german", "british"].map(|side| format!("policy:{side}=random"));
    let is_campaign = playouts < VARIANT_PLAYOUTS;
    let variants =
        compare(scenario, if is_campaign { VARIANT_PLAYOUTS } else { playouts }, &[], &[], folder)?;
    if scenario == "high-price" {
        std::fs::copy(folder.join("charts/forest.svg"), reports().join("charts/high-price-variants.svg"))?;
        std::fs::copy(folder.join("charts/vp.svg"), reports().join("charts/high-price-vp.svg"))?;
    }
    let names = variants["arms"].as_array().into_iter().flatten().filter_map(|arm| arm["name"].as_str());
    let (playouts_of_studies, priced) = match scenario {
        "high-price" => ([400, 120], names.map(String::from).collect()),
        _ => ([playouts, playouts / 8], Vec::new()),
    };
    let kept = (scenario == SCENARIOS[0].0).then_some(scenario);
    Ok(json!({
        "id": scenario,
        "trust": super::trust(&format!("raging-storm/{scenario}"), playouts_of_studies, &priced, kept, folder)?,
        "is_campaign": is_campaign,
        "main": compare(scenario, PLAYOUTS, &random, &[], folder)?,
        "rest": compare(scenario, playouts, &arms, &[], folder)?,
        "labels": readings.iter().chain(&ends).map(|(label, _)| label).collect::<Vec<_>>(),
        "variants": variants,
    }))
}

/// Also writes the page's charts. `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let scenarios = SCENARIOS.iter().map(|&(scenario, playouts)| measure(scenario, playouts, folder));
    let scenarios: Vec<Value> = scenarios.collect::<Result<_>>()?;
    let ends = values("high-price")?.calibration_ends();
    let arms: Vec<String> = ends.iter().map(|(_, arm)| arm.clone()).collect();
    let historical = ["--policy", "german=historical", "--policy", "british=historical"];
    let history = compare("high-price", 2_000, &arms, &historical, folder)?;
    std::fs::write(reports().join("charts/balance.svg"), chart::balance(&scenarios)?)?;
    Ok(json!({ "scenarios": scenarios, "history": history, "ends": ends }))
}
