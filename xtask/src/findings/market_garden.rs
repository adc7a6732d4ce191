//! The figures for reports/market-garden.md.

use super::changes::Values;
use super::{Result, compare, keep_chart, sandtable};
use serde_json::{Value, json};
use std::path::Path;

const SCENARIO: &str = "market-garden/bridge-too-far";
const PLAYOUTS: u32 = 4_000;
/// For the tables with many arms.
const FEWER: u32 = 1_000;
/// The guesses that keep most Germans from the first bridge.
const KINDEST: &str = "boards-in-rows+entries-at-arnhem+rulings.wreck_closes_road=false";

/// Also writes the page's charts. `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let variants = super::variants(SCENARIO, PLAYOUTS, folder)?;
    let policies = ["allied", "german"]
        .map(|side| ["cautious", "aggressive", "random"].map(|name| format!("policy:{side}={name}")));
    let policies = compare(SCENARIO, FEWER, policies.as_flattened(), &[], folder)?;
    let mut readings = Values::new(sandtable(&["show", SCENARIO])?).ends(&["rulings.", "turns.", "command."]);
    readings.extend(super::guesses(SCENARIO)?);
    readings.push(KINDEST.to_owned());
    let readings = compare(SCENARIO, FEWER, &readings, &[], folder)?;
    let fewer = |garrisons: &[&str]| {
        garrisons.iter().map(|units| format!("forces.{units}=0")).collect::<Vec<_>>().join("+")
    };
    let groups = [
        "red_group.units.panther",
        "red_group.units.stug",
        "yellow_group.units.panzer_iv",
        "blue_group.units.tiger",
    ];
    let garrisons = ["eindhoven_garrison.units.panzer_iv", "nijmegen_garrison.units.panzer_iv"];
    let changes = [
        ("16 rounds", "turns.rounds=16".to_owned()),
        ("No tanks among the German reinforcements", fewer(&groups)),
        ("No Panzer IVs in the garrisons", fewer(&garrisons)),
        ("No tanks among the reinforcements, and 16 rounds", fewer(&groups) + "+turns.rounds=16"),
    ];
    let remedies = compare(SCENARIO, FEWER, &changes.clone().map(|(_, arm)| arm), &[], folder)?;
    let study = super::trust(SCENARIO, [PLAYOUTS, FEWER / 4], folder)?;
    keep_chart(&folder.join("run"), "timeline", "market-garden-timeline")?;
    Ok(json!({
        "variants": variants, "policies": policies, "readings": readings, "studies": [study],
        "remedies": remedies, "remedy_names": changes.map(|(name, _)| name),
    }))
}
