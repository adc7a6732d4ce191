//! Lines of sight, spotting, special terrain (1.5) and weather (1.6).

use super::*;
use crate::board::Targets;
use proptest::prelude::*;

fn bare(patch: &str) -> Sandbox {
    sandbox(&["grenadier_platoon at 10.10"], &["rifle_platoon at 10.15"], patch)
}

fn hillock(hex: &str, height: i32) -> String {
    format!("map.hillocks.\"{hex}\" = {{ hex = \"{hex}\", height = {height} }}\n")
}

#[test]
fn an_obstacle_blocks_the_line_through_it_but_not_into_it() {
    let table = bare(&terrain("farm", "10.12"));
    assert!(table.sees("10.10", "10.12") && table.sees("10.12", "10.15") && !table.sees("10.10", "10.13"));
}

#[test]
fn a_line_along_a_hexside_is_blocked_only_if_both_hexes_block() {
    assert!(bare(&terrain("woods", "11.10")).sees("10.10", "12.10"));
    assert!(!bare(&(terrain("woods", "11.10") + &terrain("woods", "11.11"))).sees("10.10", "12.10"));
}

#[test]
fn night_hides_all_beyond_two_hexes() {
    let table = bare(NIGHT);
    assert!(table.sees("10.10", "10.12") && !table.sees("10.10", "10.13"));
}

#[test]
fn the_spotting_range_moves_along_the_ladder() {
    let farm = terrain("farm", "10.15");
    for (patch, status, range) in [
        ("", Status::empty(), 3),
        ("", Status::MOVING, 4),
        ("", Status::FIRED, 12),
        (farm.as_str(), Status::DUG_IN, 1),
        (NIGHT, Status::empty(), 0),
        (NIGHT, Status::FIRED, 4),
        ("clock.first_turn = \"0620\"", Status::SHAKEN, 1),
    ] {
        let mut table = bare(patch);
        table.set(1, status);
        let target = table.referee.view(GERMAN).exposure(table.cell("10.15"), Targets::SOFT);
        assert_eq!(table.referee.board.charts.spotting_range(target.rung), range, "{patch} {status:?}");
    }
}

#[test]
fn rule_1_5a_a_gully_sees_and_is_seen_from_the_next_hex_only_and_so_is_the_cutting_of_1_5c() {
    for kind in ["gully", "cutting"] {
        let table = bare(&terrain(kind, "10.12"));
        assert!(table.sees("10.11", "10.12") && table.sees("10.12", "10.11") && table.sees("10.10", "10.15"));
        assert!(!table.sees("10.10", "10.12") && !table.sees("10.12", "10.10"));
    }
}

#[test]
fn rule_1_5a_entering_a_gully_draws_overwatch_and_moving_along_it_does_not() {
    let gully = terrain("gully", "10.11") + &terrain("gully", "10.12");
    for (ruling, along) in [("", &[][..]), ("rulings.overwatch_along_gullies = true", &[11])] {
        let mut table = sandbox(
            &["grenadier_platoon at 10.10"],
            &["rifle_platoon at 10.14"],
            &format!("{gully}{ruling}"),
        );
        table.set(0, Status::MOVING);
        table.watch(BRITISH);
        table.order(GERMAN, north(0), &[], &[11]);
        assert_eq!(table.rows(), ["4"]);
        table.order(GERMAN, north(0), &[], along);
        assert!(table.used(Special::Gully));
    }
}

#[test]
fn rule_1_5a_a_mortar_fires_out_of_a_gully_and_into_one_only_with_a_spotter_next_to_it() {
    let german = ["mortar_81mm at 10.05", "grenadier_platoon at 10.13", "grenadier_platoon at 10.14"];
    let mut table = sandbox(
        &german,
        &["rifle_platoon at 10.15"],
        &(terrain("gully", "10.05") + &terrain("gully", "10.15")),
    );
    let firers = ids(&[0]);
    let target = table.cell("10.15");
    table.refuses(GERMAN, Order::Fire { firers: &firers, spotters: &ids(&[1]), target }, "cannot see");
    table.order(GERMAN, Order::Fire { firers: &firers, spotters: &ids(&[2]), target }, &[11], &[]);
    assert_eq!(table.rows(), ["1"]);
}

#[test]
fn rule_1_5b_a_ditch_is_cover_and_hides_nothing() {
    let mut table =
        sandbox(&["grenadier_platoon at 10.13"], &["rifle_platoon at 10.16"], &terrain("ditch", "10.15"));
    table.order(BRITISH, step(1, Dir::South, Pace::CrossCountry), &[], &[]);
    table.fire(&[0], "10.15", &[11]);
    assert_eq!((table.rows(), table.used(Special::Ditch)), (vec!["7-8".to_owned()], true));
}

#[test]
fn rule_1_5c_the_embankment_stands_ten_metres_higher() {
    let mut table = bare(&(terrain("embankment", "10.11") + &terrain("farm", "10.13")));
    assert!(!table.sees("10.10", "10.12"));
    // From its top the line passes a 5 m farm at 5 m when the target is twice as far, and lower when nearer.
    assert!(table.sees("10.11", "10.15") && !table.sees("10.11", "10.14"));
    table.order(GERMAN, north(0), &[], &[]);
    assert!(table.used(Special::Earthworks));
}

#[test]
fn rule_1_5d_a_crest_blocks_at_its_own_level_but_not_for_units_next_to_it_or_above_it() {
    let crest = "map.crests.c = { side = \"north\", along = [\"08.12\", \"12.12\"] }\n";
    let mut table = bare(crest);
    assert!(!table.sees("10.10", "10.15") && !table.sees("10.11", "10.14"));
    assert!(table.sees("10.12", "10.15") && table.sees("10.10", "10.13"));
    table.next_turn();
    assert!(table.used(Special::Crest) && !table.used(Special::Hillock));
    assert!(bare(&format!("{crest}{}", hillock("10.10", 9))).sees("10.10", "10.15"));
}

#[test]
fn rule_1_5e_a_hillock_has_its_exact_height() {
    assert!(bare(&hillock("10.12", 5)).sees("10.10", "10.15"));
    let mut table = bare(&hillock("10.12", 6));
    assert!(!table.sees("10.10", "10.15") && table.sees("10.12", "10.15"));
    table.next_turn();
    assert!(table.used(Special::Hillock));
}

#[test]
fn rule_1_6_weather_is_rolled_on_the_hour_and_heavy_rain_lasts_twenty_minutes() {
    let mut table = bare("");
    let mut hours = std::collections::BTreeMap::new();
    for playout in 0..3600 {
        table.referee.cx.reseed(PlayoutKey::new(1, playout));
        let hour = [1, 2, 3].map(|turn| {
            table.referee.start_turn(turn);
            table.referee.roll_weather();
            table.referee.state.open.visibility
        });
        *hours.entry(hour).or_insert(0) += 1;
    }
    assert_eq!(hours.keys().collect::<Vec<_>>(), [&[3, 8, 8], &[6, 6, 6], &[8, 8, 8], &[20, 20, 20]]);
    assert!(
        hours
            .values()
            .zip([300, 600, 1200, 1500])
            .all(|(found, expected): (&i32, i32)| (found - expected).abs() < 90),
        "{hours:?}"
    );
    table.referee.state.open.set_visibility(table.referee.board, 3);
    assert!(table.used(Special::Weather) && table.sees("10.10", "10.13") && !table.sees("10.10", "10.14"));
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(4))]
    #[test]
    fn sight_is_the_same_from_either_end(features in prop::collection::btree_map((5..15u8, 5..15u8), 0..5usize, 25)) {
        let kinds = ["woods", "farm", "gully", "embankment", "town"];
        let patch: String = features.iter().map(|((column, row), &kind)| terrain(kinds[kind], &format!("{column}.{row}"))).collect();
        let table = bare(&(patch + "map.crests.c = { side = \"east\", along = [\"07.05\", \"11.15\"] }"));
        let view = table.referee.view(GERMAN);
        let grid = table.referee.board.grid();
        for (a, b) in grid.cells().flat_map(|a| grid.cells().map(move |b| (a, b))) {
            prop_assert_eq!(view.sees(a, b, grid.distance(a, b)), view.sees(b, a, grid.distance(a, b)));
        }
    }
}
