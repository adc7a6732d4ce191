//! The figures for reports/uman.md.

use super::changes::Values;
use super::{Result, compare, keep_chart, sandtable};
use serde_json::{Value, json};
use std::path::Path;

const SCENARIO: &str = "uman/river-crossing";
const PLAYOUTS: u32 = 5_000;
/// For the tables with many arms.
const FEWER: u32 = 2_000;

/// Also writes the page's chart. `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let arms = |arms: &[&str]| arms.iter().map(ToString::to_string).collect::<Vec<_>>();
    let pace = |more: &[&str]| {
        let options = [&["--policy", "soviet=sneak"], more].concat();
        compare(SCENARIO, PLAYOUTS, &arms(&["policy:soviet=rush"]), &options, folder)
    };
    let one_hand = ["--set", "sides.soviet.hands=1", "--set", "sides.german.hands=1"];
    let paces = [pace(&[])?, pace(&["--set", "sides.soviet.one_unit_per=point"])?, pace(&one_hand)?];
    let variants = super::variants(SCENARIO, PLAYOUTS, folder)?;
    let crossing = compare(SCENARIO, PLAYOUTS, &[], &["--policy", "soviet=sneak"], folder)?;
    let policies = ["soviet", "german"]
        .map(|side| ["cautious", "aggressive", "random"].map(|name| format!("policy:{side}={name}")));
    let policies = compare(SCENARIO, FEWER, policies.as_flattened(), &[], folder)?;
    let mut readings = Values::new(sandtable(&["show", SCENARIO])?).ends(&["sides.", "rulings.", "river."]);
    readings.push("sides.soviet.hands=1+sides.german.hands=1".to_owned());
    readings.extend(super::guesses(SCENARIO)?);
    let readings = compare(SCENARIO, FEWER, &readings, &[], folder)?;
    let study = super::trust(SCENARIO, [PLAYOUTS, FEWER / 4], folder)?;
    keep_chart(&folder.join("run"), "map", "uman-map")?;
    Ok(
        json!({ "paces": paces, "variants": variants, "crossing": crossing, "policies": policies, "readings": readings, "studies": [study] }),
    )
}
