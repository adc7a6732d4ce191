//! A second system gets every command from the shared layers.

use super::*;

const BATTLE: &str = "overlord/battle --set attacker.units=tiger,infantry --set defender.units=medium";

#[test]
fn a_campaign_has_a_map_of_its_sectors_and_rows_that_replay() {
    let desk = Desk::new();
    let summary = desk.json("run overlord/campaign -n 200 --audit --out run");
    assert_eq!(keys(&summary["outcomes"]), "allied german draw");
    let map = desk.read("run/charts/map.svg");
    assert!(map.contains("ends in Allied hands") && map.contains("Cherbourg") && map.contains("100%"));
    let rows = desk.rows("run");
    let totals = desk.table("run/vp.csv");
    assert!(numbers(&totals, "count").iter().all(|&count| count > 0.0));
    let replay = desk.json("replay overlord/campaign --playout 7");
    assert_eq!(replay["outcome"]["vp"].as_f64(), Some(numbers(&rows, "vp")[7]));
    let events = replay["events"].as_array().unwrap();
    let losses = events.iter().filter(|event| event["kind"] == "loss" && event["side"] == "german");
    assert_eq!(losses.count() as f64, numbers(&rows, "steps_lost_german")[7]);
    let again =
        "run run/inputs/scenario.toml --policy allied=run/inputs/first-policy.toml -n 200 --out again";
    assert_eq!(desk.json(again)["fingerprint"], summary["fingerprint"]);
}

#[test]
fn a_battle_has_no_map_and_refuses_a_unit_that_the_terrain_bars() {
    let desk = Desk::new();
    let wins =
        &desk.json(&format!("run {BATTLE} --set terrain=open -n 20000 --out run"))["outcomes"]["attacker"];
    assert!((wins["rate"].as_f64().unwrap() - 26.0 / 36.0).abs() < 0.012);
    assert!(!desk.read("run/report.html").contains("The battlefield"));
    let error = desk.exits("run overlord/battle --set terrain=town --set attacker.units=air", 2);
    assert!(error.contains("`air` cannot be used in `town` terrain"));
}

#[test]
fn its_variants_are_compared_without_prices() {
    let desk = Desk::new();
    let comparison = desk.json("compare overlord/us-sector -n 100 --out run");
    let arms = comparison["arms"].as_array().unwrap();
    let names: Vec<&str> = arms.iter().map(|arm| arm["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["invasion-option-1", "invasion-option-2", "pointe-du-hoc", "tournament"]);
    assert!(arms.iter().all(|arm| arm["price"].is_null()));
}
