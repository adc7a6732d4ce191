//! The figures for reports/raging-storm.md.

use super::changes::Values;
use super::{Result, chart, keep_chart, reports, study};
use crate::calibration;
use serde_json::{Value, json};
use std::path::Path;

const SHORT: [&str; 4] = ["duke-of-boots", "scotland-forever", "fighting-micks", "swords-of-sherwood"];
const CAMPAIGNS: [&str; 2] = ["brigade-stands-firm", "high-price"];
const LONG: &str = "raging-storm/high-price";
const OPTIONS: [&str; 4] = ["naval-gunfire", "company-h", "railway-guns", "elefants"];

/// The playouts for each kind of table.
struct Sizes {
    balance: u32,
    variants: u32,
    readings: u32,
    pairs: u32,
}

const SHORT_SIZES: Sizes = Sizes { balance: 10_000, variants: 4_000, readings: 1_500, pairs: 500 };
const CAMPAIGN_SIZES: Sizes = Sizes { balance: 4_000, variants: 2_000, readings: 300, pairs: 100 };

fn compare(scenario: &str, playouts: u32, arms: &[String], more: &[&str], folder: &Path) -> Result<Value> {
    super::compare(&format!("raging-storm/{scenario}"), playouts, arms, more, folder)
}

fn values(scenario: &str) -> Result<Values> {
    super::sandtable(&["show", &format!("raging-storm/{scenario}")]).map(Values::new)
}

fn measure(scenario: &str, folder: &Path) -> Result<Value> {
    let name = format!("raging-storm/{scenario}");
    let is_campaign = CAMPAIGNS.contains(&scenario);
    let sizes = if is_campaign { CAMPAIGN_SIZES } else { SHORT_SIZES };
    let readings = values(scenario)?.readings();
    let (labels, arms): (Vec<String>, Vec<String>) = readings.into_iter().unzip();
    let variants = super::variants(&name, sizes.variants, folder)?;
    let trust = super::trust(&name, [sizes.balance, sizes.pairs], folder)?;
    if scenario == "high-price" {
        keep_chart(folder, "forest", "high-price-variants")?;
        keep_chart(folder, "vp", "high-price-vp")?;
    } else if scenario == SHORT[0] {
        keep_chart(&folder.join("tournament"), "matrix", "duke-of-boots-matrix")?;
    }
    Ok(json!({
        "id": scenario,
        "trust": trust,
        "is_campaign": is_campaign,
        "rest": compare(scenario, sizes.readings, &arms, &[], folder)?,
        "labels": labels,
        "variants": variants,
    }))
}

/// Also writes the page's charts. `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let scenarios = SHORT.iter().chain(&CAMPAIGNS).map(|scenario| measure(scenario, folder));
    let scenarios: Vec<Value> = scenarios.collect::<Result<_>>()?;
    let historical = ["--policy", "german=historical", "--policy", "british=historical", "--fit", "none"];
    let history = study("run", LONG, 1_000, &[], &historical, &folder.join("history"))?;
    let doubted = study(
        "sensitivity",
        LONG,
        200,
        &OPTIONS.map(String::from),
        &["--draws", "120"],
        &folder.join("doubted"),
    )?;
    std::fs::write(reports().join("charts/balance.svg"), chart::balance(&scenarios)?)?;
    Ok(
        json!({ "scenarios": scenarios, "history": history, "doubted": doubted, "calibration": calibration::last()? }),
    )
}
