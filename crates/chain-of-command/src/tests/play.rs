//! How `best` plays a platoon's attack, and what must not move its odds.

use super::HARNESS;
use sandtable_study::Simulation;
use sandtable_testkit::score;

const GARRISON: &str = "sergeant = 1, german_squad = 3, mortar = 1";

/// `east` moves each point along the table.
fn farm(east: fn(i32) -> i32, garrison: &str, changes: &str) -> Simulation {
    let area =
        |west: i32, south: i32, far: i32, north: i32| format!("{:?}", [east(west), south, east(far), north]);
    let text = format!(
        r#"format = 1
include = "series/chain-of-command"
title = "Farm"
sides = {{ blue = {{ morale = 10 }}, red = {{ morale = 9 }} }}
table.width = 72
table.depth = 48
table.features.wood = {{ terrain = "woods", area = {} }}
table.features.scrub = {{ terrain = "scrub", area = {} }}
table.features.house = {{ terrain = "cottage", area = {} }}
jump_off.wood = {{ side = "blue", at = [{}, 10] }}
jump_off.scrub = {{ side = "blue", at = [{}, 10] }}
jump_off.farm = {{ side = "red", at = [{}, 38] }}
forces.platoon = {{ side = "blue", units = {{ officer = 1, soviet_squad = 4, mortar = 1, maxim = 1 }} }}
forces.garrison = {{ side = "red", units = {{ {garrison} }} }}
"#,
        area(6, 6, 22, 18),
        area(48, 8, 64, 18),
        area(30, 31, 37, 37),
        east(14),
        east(56),
        east(34),
    );
    HARNESS.load_text(&text, changes)
}

/// How often some units are given an order for a reason.
fn orders(game: &Simulation, playouts: u64, units: &str, reason: &str) -> usize {
    let events = (0..playouts).flat_map(|playout| game.replay(1, playout, true).events);
    events
        .filter(|event| {
            event.text.contains(units) && event.reason.as_ref().is_some_and(|why| why.contains(reason))
        })
        .count()
}

#[test]
fn the_order_of_a_forces_keys_changes_no_game() {
    let reordered = "mortar = 1, german_squad = 3, sergeant = 1";
    let [one, other] = [GARRISON, reordered].map(|units| score(&farm(|x| x, units, ""), 300));
    assert_eq!(one, other);
}

/// The farm, and its mirror image.
pub(super) fn turned() -> Vec<Simulation> {
    vec![farm(|x| x, GARRISON, ""), farm(|x| 72 - x, GARRISON, "")]
}

#[test]
fn anti_tank_rifles_stay_off_the_table_until_there_is_a_vehicle() {
    let rifles = format!("{GARRISON}, anti_tank_rifle = 3");
    let [without, with] = [GARRISON, &rifles].map(|units| score(&farm(|x| x, units, ""), 2000));
    assert!(with < without + 0.02, "{with} against {without}");
    let arrivals =
        |changes| orders(&farm(|x| x, &rifles, changes), 10, "Anti-tank rifle", "wanted on the table");
    let [before_men, before_tanks] = ["", "forces.platoon.units.t_26=2"].map(arrivals);
    assert!(before_tanks > 2 * before_men, "{before_men} and {before_tanks}");
}

#[test]
fn shaken_men_leave_a_firefight_that_they_are_losing() {
    assert!(orders(&farm(|x| x, GARRISON, ""), 200, "", "losing the firefight") > 0);
}
