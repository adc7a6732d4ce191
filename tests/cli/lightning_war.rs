//! Lightning War through the commands.

use super::*;

pub const SCENARIO: &str = "lightning-war/fire-support";
pub const PREPARED: &str = "lightning-war/prepared-attack";

#[test]
fn a_run_takes_its_nations_and_date_and_has_its_columns() {
    let desk = Desk::new();
    let summary = desk.json(&format!("run {SCENARIO} -n 20 --audit --set attacker.nation=UK --set defender.nation=soviet --set date=1944-06-25 --out run"));
    let rows = desk.rows("run");
    assert_eq!(numbers(&rows, "call_delay_attacker"), [1.0; 20]);
    assert!(
        ["rounds_fired", "batteries_displaced", "friendly_losses"]
            .iter()
            .all(|id| summary["metrics"][format!("{id}_defender")].is_object())
    );
    assert!(desk.read("run/report.html").contains("Britain against the Soviet Union, 1944-06-25"));
    assert_eq!(
        desk.json("run run/inputs/scenario.toml -n 20 --out again")["fingerprint"],
        summary["fingerprint"]
    );
}

#[test]
fn a_german_light_howitzer_is_refused_with_its_line_and_the_reason() {
    let desk = Desk::new();
    desk.write("mine.toml", &format!("format = 1\ninclude = '{SCENARIO}'\n[defender.guns]\nfield = {{ type = 'howitzer', calibre = 'light', ammunition = 5 }}\n"));
    let error = desk.exits("run mine.toml", 2);
    assert!(
        ["mine.toml:4", "Germany has no light howitzer", "has the medium howitzer"]
            .iter()
            .all(|part| error.contains(part)),
        "{error}"
    );
}

#[test]
fn a_designers_line_of_a_plan_is_fired_when_it_says() {
    let desk = Desk::new();
    desk.write("mine.toml", &format!("format = 1\ninclude = '{PREPARED}'\nattacker.may_plan = false\n[attacker.plan]\nmine = {{ guns = 'medium', at = [200, 900], turn = 1, turns = 1 }}\n"));
    let events = desk.json("replay mine.toml --playout 0")["events"].take();
    let first = events.as_array().unwrap().iter().find(|event| event["kind"] == "barrage").unwrap();
    assert_eq!((&first["turn"], &first["units"]), (&json!(1), &json!(["Medium battery"])));
}

#[test]
fn the_seven_variants_are_its_arms_and_each_changes_the_play() {
    let comparison = Desk::new().json(&format!(
        "compare {SCENARIO} -n 40 --policy attacker=cautious --policy defender=aggressive --out run"
    ));
    let arms = comparison["arms"].as_array().unwrap();
    let names: Vec<_> = arms.iter().map(|arm| arm["name"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        [
            "airburst",
            "no-airburst",
            "no-counterbattery",
            "short-range",
            "long-range",
            "white-phosphorus",
            "preregistered",
        ]
    );
    assert!(arms.iter().all(|arm| arm["summary"]["fingerprint"] != comparison["base"]["fingerprint"]));
}
