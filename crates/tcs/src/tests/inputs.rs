//! What a designer's files may say: faults, times, hexes and extreme figures.

use super::HARNESS;
use crate::Tcs;
use crate::event::{Cause, Event};
use sandtable_core::{Diagnostics, Side, System};
use sandtable_input::{Library, Request};
use sandtable_testkit::changed;

fn template(changes: &str) -> Request {
    changed(Request::new(Library::template(Tcs::NAME)), changes)
}

#[track_caller]
fn assert_faults(changes: &str, wanted: &[&str]) {
    let paths = HARNESS.faulty_paths(&template(changes));
    let is_found = |wanted: &&str| paths.iter().any(|path| path.starts_with(wanted));
    assert!(paths.len() == wanted.len() && wanted.iter().all(is_found), "{paths:?}");
}

#[test]
fn independent_faults_are_all_found_in_one_pass() {
    assert_faults(
        "forces.a_company.side=green forces.tanks.reserve=true forces.garrison.defends=vilage \
         map.roads.mill_lane.along=01.11;99.12 objectives.mill.hexes=40.40 mines.strength=1 artillery.zone_radius=11",
        &[
            "forces.a_company",
            "forces.tanks",
            "forces.garrison",
            "map.roads.mill_lane",
            "objectives.mill",
            "artillery.zone_radius",
        ],
    );
}

#[test]
fn no_fault_only_echoes_another() {
    assert_faults("forces.garrison.side=green", &["forces.garrison.side"]);
    assert_faults(
        "map.zones.village.outline=06.10;06.99;12.14 objectives.mill.hexes=40.40",
        &["map.zones.village", "objectives.mill"],
    );
    assert_faults("objectives.mill.hexes=40.40 sides.blue.command.takes=mill", &["objectives.mill"]);
    assert_faults("movement.stack_steps=0", &["movement.stack_steps"]);
    assert_faults("map.columns=0 forces.tanks.units.tnak=1", &["map.columns", "forces.tanks.units.tnak"]);
}

#[test]
fn each_faulty_sheet_of_a_plan_is_reported() {
    let file = super::commanders::planned(
        r#"a = { forces = "i_105", mission = "attack", route = "ksli" }
        b = { forces = "i_104", mission = "attack", route = "kslii" }
        c = { forces = "ii_104", mission = "attack", route = "ksli", after = "a" }"#,
    );
    let paths =
        HARNESS.faulty_paths(&super::request("brigade-stands-firm", [file.to_str().unwrap(), "best"], &[]));
    assert_eq!(paths, ["plans.brigade-stands-firm.a.forces", "plans.brigade-stands-firm.b.route"]);
}

#[test]
fn every_time_of_day_may_be_on_a_12_hour_clock() {
    let request =
        template("").set("clock.first_turn", "12:00:00 PM").set("forces.tanks.arrives", "01:00:00 PM");
    let loaded = HARNESS.loaded(
        &request.set("sides.blue.command.prep.12PM", "5").set("sides.blue.command.prep.12:40pm", "2"),
    );
    let board = loaded.board();
    assert_eq!(board.schedule.turns[1].time.to_string(), "1200");
    assert_eq!(board.roster.forces[1].arrives, 4);
    assert_eq!(board.command.sides[Side::First].prep[1..5], [5, 5, 2, 2]);
}

#[test]
fn a_hex_number_may_have_lost_its_leading_zero() {
    let board =
        HARNESS.loaded(&template("objectives.mill.hexes=101 map.hexes.101.terrain=woods")).compiled.board;
    let mill = board.victory.objectives[1].cells[0];
    assert!(board.terrain.name(mill) == "01.01" && board.ground(mill).cover.shelters());
}

#[test]
fn counters_with_no_fire_or_no_range_play_within_the_rules() {
    for changes in ["counters.platoon.fire=0", "counters.platoon.range=0", "counters.mortar.fire=0"] {
        for policies in ["", "blue:random red:random"] {
            HARNESS.audited(&template(&format!("{changes} {policies}")), 30);
        }
    }
}

#[test]
fn a_gun_with_no_area_fire_still_takes_its_point_fire() {
    let loaded = HARNESS.loaded(&template("counters.at_gun.fire=0 counters.tank.fire=0 forces.garrison.units.tank=3 forces.tanks.units.tank=6 blue:aggressive"));
    let is_point_fire = |event: &Event| matches!(event, Event::Shot(shot) if shot.cause == Cause::PointFire);
    assert!((0..60).any(|playout| loaded.witnessed(playout).0.iter().any(is_point_fire)));
}

#[test]
fn minefields_leave_every_force_room_to_set_up() {
    for policy in ["best", "random"] {
        let request = template(&format!("sides.red.minefields=255 red:{policy}"));
        let (events, outcome) = HARNESS.loaded(&request).witnessed(0);
        let placed = events.iter().filter(|event| matches!(event, Event::Placed { .. }));
        assert_eq!((placed.count(), outcome.refused), (7 + 5, [0; 2]), "{policy}");
    }
}

#[test]
fn a_force_that_cannot_fit_its_hexes_is_refused() {
    assert_faults("forces.garrison.units.platoon=255", &["forces.garrison"]);
}

#[test]
fn players_share_the_boards_survey_and_its_ways_on_foot() {
    let inputs = HARNESS.resolve(&template("")).unwrap();
    let compiled = HARNESS.compile(&inputs).unwrap().compiled;
    let walks = || match sandtable_input::player::<Tcs>(
        &compiled,
        Side::First,
        &inputs.policies[0].1,
        &mut Diagnostics::default(),
    ) {
        Some(crate::policy::Player::Heuristic(study)) => study.walks,
        _ => panic!("`best` is heuristic"),
    };
    assert!(std::sync::Arc::ptr_eq(&walks(), &walks()));
}
