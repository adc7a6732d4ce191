//! The figures for reports/overlord.md.

use super::changes::Values;
use super::{Result, compare, keep_chart, sandtable};
use serde_json::{Value, json};
use std::path::Path;

const SCENARIOS: [&str; 3] = ["campaign", "british-sector", "us-sector"];
const CAMPAIGN: &str = "overlord/campaign";
const PLAYOUTS: u32 = 10_000;
/// For the tables with many arms.
const FEWER: u32 = 4_000;
/// The Allies' chance in each game of invasion day, in percent.
const ODDS: [u32; 3] = [30, 50, 80];

/// Also writes the page's charts. `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let policies = ["allied", "german"].map(|side| {
        ["historical", "cautious", "aggressive", "random"].map(|name| format!("policy:{side}={name}"))
    });
    let both_historical = ["policy:allied=historical+policy:german=historical".to_owned()];
    let policies = [policies.as_flattened(), &both_historical].concat();
    let scenarios = SCENARIOS.map(|id| compare(&format!("overlord/{id}"), FEWER, &policies, &[], folder));
    let scenarios: Vec<Value> = scenarios.into_iter().collect::<Result<_>>()?;

    let trust = |id| super::trust(&format!("overlord/{id}"), [PLAYOUTS, FEWER / 4], &folder.join(id));
    let studies: Vec<Value> = SCENARIOS.map(trust).into_iter().collect::<Result<_>>()?;

    let variants = super::variants(CAMPAIGN, PLAYOUTS, folder)?;
    let option = |odds: u32| {
        let [beach, airborne] = ["beach", "airborne"].map(|games| format!("invasion.{games}_odds={odds}"));
        let arms = ["invasion-option-1", "invasion-option-2"].map(String::from);
        compare(CAMPAIGN, PLAYOUTS, &arms, &["--set", &beach, "--set", &airborne], folder)
    };
    let options: Vec<Value> = ODDS.into_iter().map(option).collect::<Result<_>>()?;

    let mut readings = Values::new(sandtable(&["show", CAMPAIGN])?).ends(&["rulings.", "combat."]);
    // These two cannot change who wins the campaign as it stands.
    readings.retain(|arm| !arm.contains("level_by") && !arm.contains("lost_beach"));
    let rulings = compare(CAMPAIGN, FEWER, &readings, &[], folder)?;
    keep_chart(folder, "forest", "overlord-rulings")?;
    let arms = || rulings["arms"].as_array().into_iter().flatten();
    let helps = arms().filter(|arm| arm["delta"]["vp"]["low"].as_f64().is_some_and(|low| low > 0.0));
    let kindest = helps.filter_map(|arm| arm["name"].as_str()).collect::<Vec<_>>().join("+");
    let kindest = compare(CAMPAIGN, FEWER, &[kindest], &[], folder)?;

    keep_chart(&folder.join("campaign/run"), "map", "overlord-map")?;
    Ok(json!({
        "scenarios": scenarios, "ids": SCENARIOS, "variants": variants, "options": options, "odds_list": ODDS,
        "studies": studies, "rulings": rulings, "kindest": kindest["arms"][0],
    }))
}
