//! How `best` plays scenarios of other kinds, and what must not move its odds.

use super::{HARNESS, SCENARIO};
use crate::board::Features;
use sandtable_input::Request;
use sandtable_study::Simulation;
use sandtable_testkit::{changed, score};

fn bench(name: &str, changes: &str) -> Request {
    changed(Request::new(HARNESS.bench(name)), changes)
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(HARNESS.bench(name)).unwrap()
}

#[test]
fn every_policy_plays_the_bench_within_the_rules() {
    HARNESS.assert_bench_is_sound(&[
        "meeting",
        "counterattack",
        "attrition",
        "breakout",
        "station",
        "held-out/quarry",
    ]);
}

#[test]
fn the_order_of_keys_and_forces_changes_no_game() {
    let text = text_of("meeting");
    let tanks = text.lines().find(|line| line.starts_with("west_tanks")).unwrap();
    let reordered = (text.replace(tanks, ""))
        .replace("[forces]", &format!("[forces]\n{tanks}"))
        .replace("leaders = 1, rifles = 3, engineers = 1", "engineers = 1, rifles = 3, leaders = 1");
    assert!(reordered.contains("engineers = 1, rifles = 3"));
    let [one, other] = [text, reordered].map(|text| score(&HARNESS.load_text(&text, ""), 300));
    assert_eq!(one, other);
}

/// The template, mirrored and turned.
pub(super) fn turned() -> Vec<Simulation> {
    // Each keeps every hex's name and neighbours, and moves it.
    let copies = [
        "",
        "map.numbering.columns_from=east",
        "map.numbering.rows_from=north map.numbering.shifted=odd",
        "map.numbering.columns_from=east map.numbering.rows_from=north map.numbering.shifted=odd",
    ];
    let load = |changes| HARNESS.load(&changed(Request::new(super::TEMPLATE), changes)).unwrap();
    copies.map(load).into()
}

#[test]
fn in_a_race_between_equals_only_the_first_move_tells_the_sides_apart() {
    let text = r#"format = 1
include = "series/tide-of-iron"
title = "Mirror"
turns = { rounds = 6, actions = 3 }
sides = { west = {}, east = {} }
map = { columns = 13, rows = 13, hexes."07.07".terrain = "building", zones.west.blocks = [["01.04", "01.10"]], zones.east.blocks = [["13.04", "13.10"]] }
objectives.house = { hex = "07.07", held_by = "none", vp = { west = 1, east = 1 } }
forces.west = { side = "west", zone = "west", units = { leaders = 1, rifles = 3, mg = 1 } }
forces.east = { side = "east", zone = "east", units = { leaders = 1, rifles = 3, mg = 1 } }
victory = { east.winner = "east", draw = { winner = "draw", from = 0 }, west = { winner = "west", from = 1 } }
"#;
    let first_to_move = |side| score(&HARNESS.load_text(text, &format!("turns.initiative={side}")), 3000);
    let both = first_to_move("west") + first_to_move("east");
    assert!((both - 1.0).abs() < 0.05, "{both}");
}

#[test]
fn the_second_side_attacks_when_the_first_holds_the_objectives() {
    let summary = HARNESS.audited(&bench("counterattack", ""), 200);
    assert!(summary.objectives.values().all(|objective| objective.rate < 0.8), "{:?}", summary.objectives);
}

#[test]
fn where_only_losses_score_there_is_a_fight() {
    let summary = HARNESS.audited(&bench("attrition", ""), 100);
    assert!(summary.steps_lost.values().all(|lost| lost.mean > 5.0), "{:?}", summary.steps_lost);
}

#[test]
fn a_side_that_scores_by_an_exit_makes_for_it() {
    assert!(HARNESS.audited(&bench("breakout", ""), 100).metrics["exit_vp"].mean < -3.0);
}

#[test]
fn no_drop_is_aimed_at_bad_ground() {
    let board = super::loaded("").compiled.board;
    let game = HARNESS.load(&Request::new(SCENARIO)).unwrap();
    let drops = game.replay(1, 0, false).events.into_iter().filter(|event| event.kind == "drop");
    let aims: Vec<String> =
        drops.map(|drop| drop.text.split("aims for ").nth(1).unwrap()[..5].to_owned()).collect();
    let safe =
        board.terrain.grid().cells().filter(|&cell| board.ground(cell).is(Features::SAFE_FOR_PARATROOPS));
    let safe: Vec<String> = safe.map(|cell| board.hex_name(cell)).collect();
    assert!(aims.len() > 20 && aims.iter().all(|aim| safe.contains(aim)), "{aims:?}");
}
