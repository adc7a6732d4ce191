//! Tide of Iron through the commands.

use super::*;

pub const SCENARIO: &str = "market-garden/bridge-too-far";

#[test]
fn a_run_has_its_columns_and_a_timeline_of_the_advance() {
    let desk = Desk::new();
    let summary = desk.json(&format!("run {SCENARIO} -n 20 --audit --out run"));
    assert_eq!(keys(&summary["objectives"]), "eindhoven_bridge nijmegen_bridge arnhem_bridge arnhem_centre");
    assert!(keys(&summary["metrics"]).contains(
        "arnhem_bridge_blown demolition_attempts bailey_bridges_built landing_losses poles_arrival_round"
    ));
    assert!(summary["handicap"].is_null() && desk.read("run/charts/timeline.svg").contains("XXX Corps"));
    let last = desk
        .read("run/timeline.csv")
        .lines()
        .rfind(|line| line.contains(",advance,xxx_corps,"))
        .unwrap()
        .to_owned();
    let mean: f64 = last.split(',').nth(4).unwrap().parse().unwrap();
    assert!((mean - summary["metrics"]["xxx_corps_advance"]["mean"].as_f64().unwrap()).abs() < 1e-9);
    let replay = desk.json(&format!("replay {SCENARIO} --playout 7"));
    let losses = replay["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["kind"] == "loss" && event["side"] == "allied");
    assert_eq!(
        losses.map(|event| event["steps"].as_f64().unwrap()).sum::<f64>(),
        numbers(&desk.rows("run"), "steps_lost_allied")[7]
    );
    let again = desk.json("run run/inputs/scenario.toml -n 20 --out again");
    assert_eq!(again["fingerprint"], summary["fingerprint"]);
}

#[test]
fn the_four_variants_are_its_arms_and_each_changes_the_play() {
    let comparison = Desk::new().json(&format!("compare {SCENARIO} -n 40 --set demolition.cost=1 --out run"));
    let arms = comparison["arms"].as_array().unwrap();
    assert_eq!(
        arms.iter().map(|arm| arm["name"].as_str().unwrap()).collect::<Vec<_>>(),
        ["no-demolitions", "no-bailey-bridges", "clear-weather", "firm-ground"]
    );
    assert!(arms.iter().all(|arm| arm["summary"]["fingerprint"] != comparison["base"]["fingerprint"]));
    assert_eq!(
        [
            &arms[0]["summary"]["metrics"]["demolition_attempts"]["max"],
            &arms[1]["summary"]["metrics"]["bailey_bridges_built"]["max"]
        ],
        [0, 0]
    );
}
