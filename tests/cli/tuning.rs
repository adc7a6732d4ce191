//! `sweep`, `tune` and the handicap, on one battle whose odds are known exactly.

use super::*;

/// One die against one, with the units' values equal: a lead of `m` wins `wins(m)` times in 36.
const EVEN: &str = "overlord/battle --set attacker.units=infantry -n 20k";

fn wins(lead: i32) -> f64 {
    (1..=6).flat_map(|ours| (1..=6).filter(move |&theirs| ours + lead > theirs)).count() as f64 / 36.0
}

#[test]
fn each_point_of_a_sweep_is_the_run_that_it_names() {
    let desk = Desk::new();
    let sweep = desk
        .json(&format!("sweep {EVEN} --vary attacker.modifier=-2..2:2 --vary defender.modifier=0,1 --out o"));
    let points = sweep["points"].as_array().unwrap();
    for (point, lead) in points.iter().zip([-2, -3, 0, -1, 2, 1]) {
        assert!((point["summary"]["score"]["value"].as_f64().unwrap() - wins(lead)).abs() < 0.012, "{point}");
    }
    let run = desk.json(&format!("run {EVEN} --set attacker.modifier=2 --set defender.modifier=1"));
    assert_eq!(without_timing(points[5]["summary"].clone()), without_timing(run));
    assert_eq!(numbers(&desk.table("o/points.csv"), "attacker.modifier"), [-2.0, -2.0, 0.0, 0.0, 2.0, 2.0]);
    assert!(desk.read("o/report.html").contains(&desk.read("o/charts/odds.svg")));
}

#[test]
fn a_bad_setting_is_refused_before_any_playout() {
    let desk = Desk::new();
    assert!(
        desk.exits(&format!("sweep {EVEN} --vary attacker.modifier=0..21 --out o"), 2)
            .contains("--vary attacker.modifier=21")
    );
    assert!(
        desk.exits(&format!("sweep {EVEN} --vary attacker.modifier=0..5000 --out o"), 2)
            .contains("limit of 1000")
    );
    assert!(
        desk.exits(&format!("tune {EVEN} --vary attacker.modifer=0..5 --out o"), 2)
            .contains("did you mean `modifier`")
    );
    assert!(!desk.path("o").exists());
}

#[test]
fn tune_confirms_on_fresh_seeds_and_says_when_no_value_will_do() {
    let desk = Desk::new();
    let tune = |range: &str, target: &str| {
        desk.json(&format!("tune {EVEN} --vary attacker.modifier={range} --target {target}"))
    };
    let found = tune("-20..20", "defender=28");
    assert_eq!(
        [&found["result"], &found["value"], &found["confirmation"]["seed"]],
        [&json!("reached"), &json!("2"), &json!(2)]
    );
    assert!((found["score"]["value"].as_f64().unwrap() - (1.0 - wins(2))).abs() < 0.012);
    assert!(found["edit"]["text"].as_str().unwrap().contains("--set attacker.modifier=2"));
    // 15 and 21 times in 36.
    assert_eq!(tune("-20..20", "attacker=50")["result"], "between");
    let beyond = tune("-5..-1", "attacker=50");
    assert_eq!(
        [&beyond["result"], &beyond["value"], &beyond["edit"]],
        [&json!("out_of_reach"), &json!("-1"), &Value::Null]
    );
}

#[test]
fn the_handicap_is_what_moving_the_levels_by_as_much_gives() {
    let desk = Desk::with_template("firestorm");
    let run = desk.json("run s -n 2000");
    let vp = run["handicap"]["vp"].as_i64().unwrap();
    let score = &run["handicap"]["score"];
    let moved = [("garrison_victory.to", -1), ("draw.from", 0), ("draw.to", 0), ("invader_victory.from", 1)];
    let moved: String =
        moved.iter().map(|(path, edge)| format!(" --set victory.{path}={}", edge - vp)).collect();
    assert_eq!(&desk.json(&format!("run s -n 2000{moved}"))["score"], score);
    assert!(vp != 0 && (score["value"].as_f64().unwrap() - 0.5).abs() < 0.05, "{run}");
    assert!(desk.json(&format!("run {EVEN}"))["handicap"].is_null());
}
