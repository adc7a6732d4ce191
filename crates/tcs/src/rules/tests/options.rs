//! The optional rules (4.0), as the game's own variants bring them.

use super::*;
use crate::spec::Marker;

const TABLE: &str = "scoring.friendly_fire = 0\n";
const MIST: u8 = 0;
const RAIN: u8 = 2;

/// Starts the next turn in some weather, with any die for the number of guns.
fn dawn(table: &mut Sandbox, side: Side, weather: u8, die: &[u8]) -> u8 {
    table.next_turn();
    table.referee.state.open.weather = weather;
    table.referee.cx.dice.staff.script(die);
    table.referee.ready_long_guns();
    table.phase(Phase::Artillery, side);
    table.referee.view(side).long_shots(0)
}

fn took_effect(table: &Sandbox) -> bool {
    table.referee.cx.outcome.rules >> table.referee.board.scoring.extras[0].bit & 1 != 0
}

#[test]
fn rule_4_1a_half_a_die_of_warships_fire_by_day_in_mist_or_overcast_and_always_scatter() {
    let german = ["grenadier_platoon at 10.12", "grenadier_platoon at 10.07"];
    let mut table = sandbox(&german, &["rifle_platoon at 10.15"], &format!("# with naval-gunfire\n{TABLE}"));
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|die| dawn(&mut table, BRITISH, MIST + die % 2, &[die])),
        [1, 1, 2, 2, 3, 3]
    );
    assert_eq!((dawn(&mut table, BRITISH, RAIN, &[6]), table.vp()), (0, 2));

    dawn(&mut table, BRITISH, MIST, &[3]);
    let target = table.cell("10.12");
    let observer = Some(Spotter::Unit(UnitId(2)));
    table.refuses(BRITISH, Order::LongShot { gun: 0, observer: None, target }, "need an observer");
    // On the 4-6 row of the US line, 16 is no shoot and 43 the first good one. It goes 3 hexes south.
    table.order(BRITISH, Order::LongShot { gun: 0, observer, target }, &[16], &[]);
    assert!(!took_effect(&table));
    table.order(BRITISH, Order::LongShot { gun: 0, observer, target }, &[43, 4, 3, 11, 11], &[]);
    let shots: Vec<_> = table.shots().iter().map(|shot| (shot.target, shot.strength)).collect();
    assert_eq!((shots, took_effect(&table)), (vec![(table.cell("10.07"), 30)], true));
    table.refuses(BRITISH, Order::LongShot { gun: 0, observer, target }, "no such gun can fire");

    let mut night = sandbox(&german, &["rifle_platoon at 10.15"], &format!("# with naval-gunfire\n{NIGHT}"));
    assert_eq!(dawn(&mut night, BRITISH, MIST, &[6]), 0);
}

#[test]
fn rule_4_1b_company_h_costs_three_points_only_once_it_enters() {
    let patch = format!("# with company-h\n{TABLE}map.zones.entry_area_a.hexes = \"12.01\"");
    let mut table = sandbox(&["grenadier_platoon at 01.24"], &["rifle_platoon at 24.24"], &patch);
    table.implement(BRITISH, draft(SheetKind::Move, &[0], &[2]));
    assert_eq!((table.vp(), took_effect(&table)), (0, false));
    table.order(
        BRITISH,
        Order::Enter { unit: UnitId(2), cell: table.cell("12.01"), pace: Pace::CrossCountry },
        &[],
        &[],
    );
    assert_eq!((table.vp(), took_effect(&table)), (3, true));
}

#[test]
fn rule_4_2a_each_railway_gun_fires_once_an_hour_unspotted_at_one_hex_which_it_leaves_in_smoke() {
    let british = ["rifle_platoon at 20.20", "rifle_platoon at 20.21"];
    let mut table = sandbox(
        &["grenadier_platoon at 01.01"],
        &british,
        &format!("# with railway-guns\n{TABLE}objectives.corner.vp = 0\nclock.first_turn = \"0840\""),
    );
    let shoot = Order::LongShot { gun: 0, observer: None, target: table.cell("20.20") };
    assert_eq!((dawn(&mut table, GERMAN, MIST, &[]), table.vp()), (2, -2));
    // A die of 1 for the distance is no scatter at all.
    table.order(GERMAN, shoot, &[66, 1, 1, 11, 11], &[]);
    let covered = |event: &Event| matches!(event, Event::Covered { marker: Some(Marker::Smoke), cells } if *cells == [table.cell("20.20")]);
    assert!(
        table.shots().len() == 1
            && table.shots()[0].strength == 50
            && table.witness.events().iter().any(covered)
    );
    assert_eq!([RAIN, MIST, MIST].map(|weather| dawn(&mut table, GERMAN, weather, &[])), [0, 1, 2]);
}

#[test]
fn rule_4_2b_elefants_keep_to_main_roads_fire_at_half_and_are_easy_prey_for_infantry() {
    let roads = format!("{ROAD}map.roads.lane = {{ kind = \"tertiary\", along = [\"12.01\", \"12.24\"] }}\n");
    let german = ["elefant at 12.10", "panther at 12.03"];
    let patch = format!("# with elefants\n{TABLE}{roads}clock.first_turn = \"1000\"\n");
    let mut table = sandbox(&german, &["rifle_platoon at 12.11", "seventeen_pounder at 12.13"], &patch);
    let view = table.referee.view(GERMAN);
    let elefant = table.referee.board.counter(UnitId(0));
    assert_eq!(
        [0, 1].map(|unit| view.check_step(UnitId(unit), Dir::South, Pace::Drive).is_ok()),
        [false, true]
    );
    assert_eq!(
        (2 * elefant.fire, [0, 1].map(|tank| view.at_roll_needs(UnitId(6), UnitId(tank), false))),
        (elefant.gun, [9, 11])
    );

    table.implement(GERMAN, draft(SheetKind::Attack, &[0], &[1]));
    let enter =
        |table: &Sandbox, hex| Order::Enter { unit: UnitId(2), cell: table.cell(hex), pace: Pace::Drive };
    table.refuses(GERMAN, enter(&table, "12.24"), "by road");
    table.order(GERMAN, enter(&table, "10.24"), &[], &[]);
    assert_eq!((table.vp(), took_effect(&table)), (-4, true));

    let row = |ruling: bool| {
        let table = sandbox(
            &german,
            &["seventeen_pounder at 12.13"],
            &format!("rulings.at_bonus_for_gunfire = {ruling}"),
        );
        let view = table.referee.view(BRITISH);
        view.point_row(&ids(&[2]), &view.check_point_fire(&ids(&[2]), table.cell("12.10")).unwrap(), false)
    };
    assert_eq!(row(true), row(false) + 2);
}
