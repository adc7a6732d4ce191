//! Chain of Command through the commands.

use super::*;

pub const SCENARIO: &str = "uman/river-crossing";

#[test]
fn a_run_has_its_columns_and_its_vp_are_the_margin_in_morale() {
    let desk = Desk::new();
    let summary = desk.json(&format!("run {SCENARIO} -n 20 --audit --out run"));
    assert_eq!(keys(&summary["objectives"]), "west_bridge east_bridge foothold");
    assert!(keys(&summary["metrics"]).ends_with("squads_across_at_alarm squads_recycled boats_sunk"));
    let rows = desk.rows("run");
    let [soviet, german, vp] = ["soviet_morale", "german_morale", "vp"].map(|column| numbers(&rows, column));
    assert!((0..20).all(|row| vp[row] == soviet[row] - german[row]));
    assert!(desk.read("run/charts/terrain.svg").contains("Terrain, in inches"));
    let replay = desk.json(&format!("replay {SCENARIO} --playout 7"));
    let events = replay["events"].as_array().unwrap().iter().filter(|event| event["side"] == "soviet");
    assert_eq!(
        events.filter_map(|event| event["steps"].as_f64()).sum::<f64>(),
        numbers(&rows, "steps_lost_soviet")[7]
    );
    let again = desk.json("run run/inputs/scenario.toml -n 20 --out again");
    assert_eq!(again["fingerprint"], summary["fingerprint"]);
}

#[test]
fn the_four_variants_are_its_arms_and_each_changes_the_play() {
    let comparison = Desk::new().json(&format!("compare {SCENARIO} -n 60 --policy soviet=sneak --out run"));
    let arms = comparison["arms"].as_array().unwrap();
    assert_eq!(
        arms.iter().map(|arm| arm["name"].as_str().unwrap()).collect::<Vec<_>>(),
        ["no-searchlights", "long-beam", "no-recycling", "daylight"]
    );
    assert!(arms.iter().all(|arm| arm["summary"]["fingerprint"] != comparison["base"]["fingerprint"]));
    let most = |arm: usize, metric: &str| &arms[arm]["summary"]["metrics"][metric]["max"];
    assert_eq!([most(0, "alarm_by_searchlight"), most(2, "squads_recycled"), most(3, "dawn_phase")], [0; 3]);
}
