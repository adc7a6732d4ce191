//! The rows of comparisons and sweeps, and the events of many playouts.

use super::*;

const SUPPORT: &str = "lightning-war/fire-support";

#[test]
fn each_arm_has_the_rows_of_its_own_run_through_shards_and_resuming() {
    let desk = Desk::new();
    let compare = format!("compare {SUPPORT} --arm turns=9 --arm policy:attacker=cautious --rows");
    desk.text(&format!("{compare} -n 130 --out whole"));
    for (file, options) in [("", ""), ("-arm-1", " --set turns=9"), ("-arm-2", " --policy attacker=cautious")]
    {
        desk.text(&format!("run {SUPPORT}{options} -n 130 --out run"));
        assert_eq!(desk.parquet(&format!("whole/playouts{file}.parquet")), desk.rows("run"));
    }
    ["1", "2"]
        .iter()
        .for_each(|shard| _ = desk.text(&format!("{compare} -n 70 --shard {shard}/2 --out s{shard}")));
    desk.text("merge s1 s2 --out parts");
    desk.text(&format!("{compare} -n 130 --out parts --resume"));
    desk.assert_same("parts", "whole");

    let without = format!("{} -n 130 --out whole", compare.trim_end_matches(" --rows"));
    assert!(desk.exits(&format!("{without} --resume"), 2).contains("was started with --rows"));
    desk.text(&without);
    assert!(
        !desk.path("whole/playouts.parquet").exists() && !desk.path("whole/playouts-arm-1.parquet").exists()
    );
}

#[test]
fn a_killed_comparison_goes_on_to_the_rows_of_an_unbroken_one() {
    let desk = Desk::new();
    let compare = format!("compare {SUPPORT} --arm turns=9 --rows");
    resume::kill(resume::under_way(&desk, &compare, "killed", 1));
    let playouts = resume::saved(&desk, "killed").unwrap() + 60;
    desk.text(&format!("{compare} -n {playouts} --out killed --resume"));
    desk.text(&format!("{compare} -n {playouts} --out whole"));
    desk.assert_same("killed", "whole");
}

#[test]
fn each_setting_has_the_rows_of_its_own_run() {
    let desk = Desk::new();
    desk.text(&format!("sweep {SUPPORT} --vary turns=8,12 -n 60 --rows --out sweep"));
    desk.text(&format!("run {SUPPORT} --set turns=12 -n 60 --out run"));
    assert_eq!(desk.parquet("sweep/playouts-setting-2.parquet"), desk.rows("run"));
    assert_ne!(desk.parquet("sweep/playouts-setting-1.parquet"), desk.rows("run"));
}

#[test]
fn the_events_of_each_system_are_those_of_its_replays_on_any_number_of_threads() {
    for system in SYSTEMS {
        let desk = Desk::with_template(system);
        let log = desk.json("events s -n 35 --seed 4 --out all");
        desk.text("events s -n 35 --seed 4 --threads 1 --out one");
        let all = desk.parquet("all/events.parquet");
        assert!(
            all.equals_missing(&desk.parquet("one/events.parquet")) && log["events"] == all.height(),
            "{system}"
        );

        desk.text("events s --playout 33 --seed 4 --out some");
        let some = desk.parquet("some/events.parquet");
        let replay = desk.json("replay s --playout 33 --seed 4");
        for column in ["turn", "roll", "steps", "strength", "shift", "range", "needs", "hits"] {
            let told: Vec<Option<f64>> =
                items(&replay["events"]).iter().map(|event| event[column].as_f64()).collect();
            let kept = some.column(column).unwrap().cast(&DataType::Float64).unwrap();
            assert!(kept.f64().unwrap().iter().eq(told), "{system}: {column}");
        }
    }
}

/// Each is a system, a kind of event, a figure, and the words on either side of it.
const FIGURES: [[&str; 5]; 10] = [
    ["firestorm", "test", "needs", "lost on ", "+"],
    ["tide-of-iron", "fire", "range", "range ", ","],
    ["tide-of-iron", "fire", "strength", " of ", " dice"],
    ["tide-of-iron", "defence", "hits", ": ", " hit"],
    ["chain-of-command", "hits", "hits", "takes ", " hit"],
    ["lightning-war", "fire", "range", ", ", " m off"],
    ["lightning-war", "barrage", "strength", ": ", " rounds"],
    ["ancients", "attack", "strength", "with ", " di"],
    ["ancients", "fire", "hits", "for ", " hit"],
    ["tcs", "morale", "strength", "Morale ", " for"],
];

#[test]
fn an_events_figures_are_those_in_its_words() {
    for [system, kind, figure, before, after] in FIGURES {
        let replay = Desk::with_template(system).json("replay s --playout 1");
        let events: Vec<&Value> =
            items(&replay["events"]).iter().filter(|event| event["kind"] == kind).collect();
        assert!(!events.is_empty(), "{system}: {kind}");
        for event in events {
            let words = format!("{before}{}{after}", event[figure].as_f64().unwrap());
            assert!(event["text"].as_str().unwrap().contains(&words), "{words}: {event}");
        }
    }
}

#[test]
fn the_range_of_a_shot_in_the_tcs_is_from_where_its_farthest_firer_last_stood() {
    let replay = Desk::with_template("tcs").json("replay s --playout 2");
    // Even columns sit half a hex north of odd ones.
    let axial = |hex: &Value| {
        let (column, row) = hex.as_str().unwrap().split_once('.').unwrap();
        let column: i64 = column.parse().unwrap();
        (column, row.parse::<i64>().unwrap() - (column + 1) / 2)
    };
    let mut places = std::collections::HashMap::new();
    let mut shots = 0;
    for event in items(&replay["events"]) {
        match event["kind"].as_str().unwrap() {
            "set_up" | "move" | "retreat" => {
                places.insert(&event["units"][0], axial(items(&event["places"]).last().unwrap()));
            }
            "fire" | "overwatch" => {
                let (q, r) = axial(&event["places"][0]);
                let ranges =
                    items(&event["units"]).iter().map(|unit| (places[unit].0 - q, places[unit].1 - r));
                let farthest = ranges.map(|(q, r)| q.abs().max(r.abs()).max((q + r).abs())).max();
                assert_eq!(event["range"].as_f64(), farthest.map(|hexes| hexes as f64), "{event}");
                shots += 1;
            }
            _ => {}
        }
    }
    assert!(shots > 20);
}
