//! The fits that are shipped are those of today's rules and policies.

use sandtable::{Catalog, Request};
use serde_json::Value;

#[test]
fn every_built_in_scenario_and_variant_has_a_current_fit() {
    let listed =
        std::process::Command::new(env!("CARGO_BIN_EXE_sandtable")).args(["list", "--json"]).output();
    let listed: Value = serde_json::from_slice(&listed.unwrap().stdout).unwrap();
    let catalog = Catalog::new().with_cache(None);
    let mut stale = Vec::new();
    for scenario in listed["scenarios"].as_array().unwrap() {
        let name = scenario["name"].as_str().unwrap();
        let variants = scenario["variants"].as_array().unwrap().iter().map(Value::as_str);
        for variant in std::iter::once(None).chain(variants) {
            let request = variant.into_iter().fold(Request::new(name), Request::variant);
            if !catalog.has_current_shipped_fit(&request).unwrap() {
                stale.push((name, variant));
            }
        }
    }
    assert!(stale.is_empty(), "make these again with `cargo xtask players`: {stale:?}");
    let changed = Request::new("overlord/us-sector").set("rulings.ties_to_attacker", "true");
    assert!(!catalog.has_current_shipped_fit(&changed).unwrap());
}
