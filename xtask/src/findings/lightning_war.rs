//! The figures for reports/lightning-war.md.

use super::changes::Values;
use super::{Result, compare, keep_chart, sandtable};
use serde_json::{Value, json};
use std::path::Path;

const SCENARIOS: [&str; 2] = ["lightning-war/fire-support", "lightning-war/prepared-attack"];
const NATIONS: [&str; 7] = ["us", "uk", "germany", "soviet", "italy", "japan", "france"];
const PLAYOUTS: u32 = 5_000;
/// For the tables with many arms.
const FEWER: u32 = 2_500;

/// Also writes the page's chart. `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let pairs = NATIONS
        .map(|first| NATIONS.map(|second| format!("attacker.nation={first}+defender.nation={second}")));
    let policies = ["attacker", "defender"]
        .map(|side| ["cautious", "aggressive", "random"].map(|name| format!("policy:{side}={name}")));
    let mut scenarios = Vec::new();
    let mut studies = Vec::new();
    for scenario in SCENARIOS {
        scenarios.push(json!({
            "id": scenario.rsplit('/').next(),
            "nations": compare(scenario, FEWER, pairs.as_flattened(), &[], folder)?,
            "variants": super::variants(scenario, PLAYOUTS, folder)?,
            "policies": compare(scenario, PLAYOUTS, policies.as_flattened(), &[], folder)?,
        }));
        studies.push(super::trust(scenario, [PLAYOUTS, 1_000], folder)?);
    }
    // With the Americans' guns for all, only the way of calling them differs.
    let methods = ["british", "german", "soviet"].map(|method| format!("nations.us.method={method}"));
    let readings = Values::new(sandtable(&["show", SCENARIOS[0]])?).ends(&["rulings.", "effects.lethality"]);
    keep_chart(&folder.join("run"), "terrain", "lightning-war-terrain")?;
    Ok(json!({
        "nations": NATIONS, "scenarios": scenarios, "studies": studies,
        "methods": [compare(SCENARIOS[0], PLAYOUTS, &methods, &[], folder)?, compare(SCENARIOS[1], PLAYOUTS, &methods, &[], folder)?],
        "readings": compare(SCENARIOS[0], FEWER, &readings, &["--set", "attacker.nation=uk"], folder)?,
    }))
}
