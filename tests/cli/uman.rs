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

#[test]
fn games_that_a_cap_cuts_off_are_unfinished_and_make_no_balance() {
    let desk = Desk::new();
    let line = format!("run {SCENARIO} --set limits.phases=10 -n 400 --out run");
    let text = desk.text(&line);
    assert!(text.starts_with("Undecided, as games were left unfinished"), "{text}");
    assert!(
        text.contains("raise `limits.phases`")
            && text.contains("- The cap on their length")
            && !text.contains("As a game")
    );
    for shown in [&text, &desk.read("run/report.html")] {
        assert!(shown.contains("limits.phases") && !shown.contains("would settle it"), "{shown}");
    }
    for shown in [&text, &desk.read("run/report.html"), &desk.read("run/charts/outcomes.svg")] {
        assert!(shown.contains("Unfinished") && !shown.contains("Draw"), "{shown}");
    }
    let summary = desk.json(&line);
    assert_eq!(summary["unfinished"], summary["outcomes"]["draw"]);
    assert!(summary["unfinished"]["rate"].as_f64().unwrap() > 0.9);
    assert!(summary["verdict"] == "undecided" && summary["playouts_to_settle"].is_null());
}

#[test]
fn every_experiment_says_when_unfinished_games_leave_it_undecided() {
    let desk = Desk::new();
    for line in [
        format!("compare {SCENARIO} --arm limits.phases=10"),
        format!("sweep {SCENARIO} --vary limits.phases=5,10 --vary limits.turns=100,150"),
        format!("tune {SCENARIO} --vary limits.phases=5..10"),
        format!("tournament {SCENARIO} --set limits.phases=10"),
    ] {
        let text = desk.text(&format!("{line} -n 40"));
        let headline = text.lines().next().unwrap();
        assert!(
            headline.contains("as games were left unfinished") && text.contains("raise `limits.phases`"),
            "{text}"
        );
    }
}
