//! Modes, costs, stacking, vehicles, mines, orders and objectives.

use super::*;

const FAR: [&str; 1] = ["rifle_platoon at 24.24"];

#[test]
fn going_into_move_mode_costs_half_the_allowance() {
    let mut table = sandbox(&["grenadier_platoon at 10.02"], &FAR, "");
    assert_eq!(table.walk(0, Pace::CrossCountry), 3);
    table.next_turn();
    assert_eq!(table.walk(0, Pace::CrossCountry), 6);
}

#[test]
fn terrain_contours_roads_and_the_night_ruling_set_the_pace() {
    let gully = "map.features.g = { terrain = \"gully\", along = [\"10.03\", \"10.20\"] }\n";
    let slope = format!("map.heights.t04 = \"{}\"\n", "1".repeat(24));
    let dark = format!("{NIGHT}movement.night_allowance_percent = 50");
    for (patch, pace, hexes) in [
        (gully, Pace::CrossCountry, 3),
        (&slope, Pace::CrossCountry, 4),
        (ROAD, Pace::Road, 12),
        (ROAD, Pace::CrossCountry, 6),
        (&dark, Pace::Road, 3),
    ] {
        let mut table = sandbox(&["grenadier_platoon at 10.02"], &FAR, patch);
        table.set(0, Status::MOVING);
        assert_eq!(table.walk(0, pace), hexes, "{patch}");
    }
}

#[test]
fn road_movement_is_two_shifts_worse_under_overwatch() {
    for (pace, row) in [(Pace::CrossCountry, "7-8"), (Pace::Road, "11-13")] {
        let mut table = sandbox(&["grenadier_platoon at 10.10"], &["rifle_platoon at 10.14"], ROAD);
        table.watch(BRITISH);
        table.order(GERMAN, step(0, Dir::North, pace), &[], &[11]);
        assert_eq!(table.rows(), [row]);
    }
}

#[test]
fn a_hex_holds_thirty_steps_six_vehicles_and_one_side() {
    let german =
        ["machine_gun at 10.10", "panther at 10.12", "6 grenadier_platoon at 10.11 -1", "6 panther at 10.13"];
    let mut table = sandbox(&german, &["rifle_platoon at 10.09"], ROAD);
    table.refuses(GERMAN, north(0), "full");
    table.refuses(GERMAN, step(1, Dir::North, Pace::Drive), "full");
    table.refuses(GERMAN, step(0, Dir::South, Pace::CrossCountry), "holds the enemy");
    table.order(GERMAN, step(1, Dir::South, Pace::Drive), &[], &[]);
}

#[test]
fn rule_1_2_british_units_that_enter_the_front_line_are_destroyed_and_germans_cross_it() {
    let line = "map.front_line = { side = \"german\", along = [\"01.12\", \"24.12\"], behind = \"01.24\" }";
    let mut table = sandbox(&["grenadier_platoon at 06.13"], &["rifle_platoon at 10.11"], line);
    (0..2).for_each(|_| table.order(GERMAN, step(0, Dir::South, Pace::CrossCountry), &[], &[]));
    table.order(BRITISH, north(1), &[], &[]);
    assert_eq!((table.unit(0).steps, table.unit(1).steps, table.used(Special::FrontLine)), (5, 0, true));
}

#[test]
fn rule_1_3_vehicles_keep_to_roads_and_railways_and_one_set_up_off_them_never_moves() {
    let railway = "map.roads.rail = { kind = \"railway\", along = [\"04.01\", \"04.24\"] }";
    let mut table = sandbox(
        &["panther at 10.02", "panther at 04.02", "panther at 11.05"],
        &FAR,
        &format!("{ROAD}{railway}"),
    );
    table.refuses(GERMAN, step(0, Dir::NorthEast, Pace::Drive), "by that means");
    table.refuses(GERMAN, north(0), "by that means");
    table.refuses(GERMAN, step(2, Dir::NorthWest, Pace::Drive), "by that means");
    assert_eq!(
        (table.walk(0, Pace::Drive), table.walk(1, Pace::Drive), table.used(Special::RoadBound)),
        (22, 8, true)
    );
}

#[test]
fn rule_1_9_a_gun_drives_on_roads_is_hauled_two_hexes_off_them_or_waits_for_a_tow() {
    let british = [
        "six_pounder at 10.02",
        "six_pounder at 05.02",
        "seventeen_pounder at 10.01",
        "bren_carrier at 10.01",
        "bren_carrier at 10.03",
    ];
    let mut table = sandbox(&["grenadier_platoon at 24.24"], &british, ROAD);
    table.set(2, Status::MOVING);
    assert_eq!([table.walk(2, Pace::Drive), table.walk(2, Pace::CrossCountry)], [0, 2]);
    assert_eq!([table.walk(3, Pace::Drive), table.walk(3, Pace::CrossCountry)], [0, 0]);
    table.refuses(BRITISH, Order::Tow { unit: UnitId(4), gun: UnitId(1), dir: Dir::North }, "in its hex");
    (0..2).for_each(|_| {
        table.order(BRITISH, Order::Tow { unit: UnitId(4), gun: UnitId(3), dir: Dir::North }, &[], &[])
    });
    assert_eq!((table.unit(3).cell, table.used(Special::GunTransport)), (table.cell("10.03"), true));
    table.refuses(BRITISH, Order::Tow { unit: UnitId(5), gun: UnitId(3), dir: Dir::North }, "had its turn");
    assert_eq!(table.walk(1, Pace::Drive), 22);
    table.refuses(BRITISH, step(1, Dir::SouthEast, Pace::CrossCountry), "by that means");
}

#[test]
fn rule_2_3_units_move_within_their_defence_area_and_lose_their_trenches_by_it() {
    let mut table = sandbox(
        &["grenadier_platoon at 01.05"],
        &["rifle_platoon at 10.13", "bren_carrier at 10.10"],
        DEFENDED,
    );
    assert!(
        table.unit(1).is(Status::DUG_IN)
            && !table.unit(2).is(Status::DUG_IN)
            && table.used(Special::DefenceArea)
    );
    assert_eq!(table.walk(1, Pace::CrossCountry), 1);
    assert!(!table.unit(1).is(Status::DUG_IN));
    table.refuses(BRITISH, north(1), "orders");
}

#[test]
fn rule_5_1d_mines_stop_and_attack_what_enters_until_infantry_breach_them() {
    let german = ["2 grenadier_platoon at 10.10", "panther at 10.10"];
    let mut table = Sandbox::empty(&german, &FAR, &format!("{ROAD}sides.british.minefields = 1"));
    let cell = table.cell("10.11");
    table.set_up();
    table.order(BRITISH, Order::LayMines(cell), &[], &[]);
    table.refuses(BRITISH, Order::LayMines(table.cell("10.12")), "no minefield");
    table.next_turn();
    table.order(GERMAN, north(0), &[], &[11]);
    assert_eq!(table.rows(), ["14-16"]);
    table.refuses(GERMAN, north(0), "had its turn");
    table.order(GERMAN, step(2, Dir::North, Pace::Drive), &[], &[45]);
    assert_eq!(table.unit(2).steps, 0);
    for _ in 0..3 {
        assert_eq!(table.referee.state.open.mines.len(), 1);
        table.order(GERMAN, Order::Breach { unit: UnitId(1), cell }, &[], &[]);
        table.next_turn();
    }
    assert_eq!((table.walk(1, Pace::CrossCountry), table.used(Special::Minefields)), (3, true));
}

#[test]
fn an_objective_belongs_to_the_side_that_last_entered_all_its_hexes() {
    let objective = "objectives.corner.hexes = [\"10.11\", \"10.12\"]\n";
    for (ruling, held) in [("", [0, 1, 1, 0]), ("rulings.whole_objective = false", [1, 1, 1, 1])] {
        let mut table = sandbox(
            &["grenadier_platoon at 10.10"],
            &["rifle_platoon at 11.11"],
            &format!("{objective}{ruling}"),
        );
        let moves = [
            (GERMAN, north(0)),
            (GERMAN, north(0)),
            (GERMAN, north(0)),
            (BRITISH, step(1, Dir::NorthWest, Pace::CrossCountry)),
        ];
        let found = moves.map(|(side, order)| {
            table.order(side, order, &[], &[]);
            table.referee.state.open.score.held[0]
        });
        assert_eq!(found, held);
    }
}

#[test]
fn orders_for_the_enemys_units_or_for_nothing_are_refused() {
    let mut table = sandbox(&["grenadier_platoon at 10.24"], &FAR, "");
    let nobody = UnitId(9999);
    let nowhere = Cell(60_000);
    table.refuses(GERMAN, north(1), "not this side's");
    table.refuses(GERMAN, north(0), "by that means");
    table.refuses(GERMAN, Order::Recover(nobody), "not this side's");
    table.refuses(GERMAN, Order::Fire { firers: &ids(&[0]), spotters: &[], target: nowhere }, "no enemy");
    table.refuses(GERMAN, Order::Assault { units: &[], target: nowhere }, "1 to 32");
    table.refuses(GERMAN, Order::Enter { unit: nobody, cell: nowhere, pace: Pace::Road }, "no unit");
}

#[test]
fn a_policy_that_never_stops_is_a_fault() {
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &FAR, "");
    let endless = sandtable_study::runner::guarded(|| {
        loop {
            table.referee.obey(GERMAN, Order::Watch(Watch::default()));
        }
    });
    assert_eq!(endless, Err("a policy is stuck: it gives orders without end".to_owned()));
}
