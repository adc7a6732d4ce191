//! What precedes turn 1: set-up (5.1), infiltration (3.3) and the preparation (3.1a).

use super::*;

const PREPARATION: &str = "preparation = { side = \"german\", batteries = 3, good_shoot = 4, rockets = { inner_radius = 3, \
    inner_strength = 30, outer_radius = 5, outer_strength = 15, vehicle_kill = 11, vehicle_bonus = 1 } }\n";
const INFILTRATION: &str = "infiltration = { side = \"german\", platoons = 3, allowances = 3 }\n";

#[test]
fn rule_5_1a_a_free_set_up_keeps_to_its_zone_and_its_own_side_of_the_line() {
    let patch = "forces.german.set_up = { within = 3, of = \"10.13\", columns = [1, 11] }\n\
        map.front_line = { side = \"german\", along = [\"01.12\", \"24.12\"], behind = \"01.24\" }";
    let mut table = Sandbox::empty(&["2 grenadier_platoon"], &["rifle_platoon at 10.05"], patch);
    table.phase(Phase::SetUp, GERMAN);
    let place = |table: &Sandbox, hex| Order::Place { unit: UnitId(0), cell: table.cell(hex), moving: false };
    for hex in ["10.11", "10.17", "12.13"] {
        table.refuses(GERMAN, place(&table, hex), "cannot set up");
    }
    table.order(GERMAN, place(&table, "10.12"), &[], &[]);
    table.refuses(GERMAN, place(&table, "10.13"), "free set-up");
    // The platoon that the policy forgot is set up for it, and counted.
    table.referee.finish_set_up(GERMAN);
    assert_eq!(
        (table.unit(1).on_map(), table.referee.cx.outcome.refused[GERMAN], table.used(Special::SetUp)),
        (true, 5, true)
    );
}

#[test]
fn rule_5_1a_listed_losses_are_the_total_for_the_hex_and_absent_platoons_join_listed_hexes() {
    let patch = "forces.british.absent = \"rifle_platoon\"\nrulings.whole_companies = true";
    let table = sandbox(&["3 mortar_81mm at 10.10 -1"], &["rifle_platoon at 10.15 -3"], patch);
    assert_eq!([0, 1, 2, 3, 4].map(|unit| table.unit(unit).steps), [2, 2, 1, 2, 5]);
    assert_eq!(table.unit(4).cell, table.cell("10.15"));
}

#[test]
fn rule_5_1b_units_enter_through_their_entry_area_and_keep_away_from_a_barred_zone() {
    let patch = "map.zones.door.along = [\"09.01\", \"11.01\"]\nforces.german.enters = \"door\"\n\
        sides.german.keep_away = { zone = \"box\", hexes = 3 }";
    let mut table = sandbox(&["grenadier_platoon", "panther"], &["rifle_platoon at 24.24"], patch);
    table.refuses(
        GERMAN,
        Order::Enter { unit: UnitId(0), cell: table.cell("10.02"), pace: Pace::CrossCountry },
        "entry area",
    );
    table.refuses(
        GERMAN,
        Order::Enter { unit: UnitId(1), cell: table.cell("10.01"), pace: Pace::Drive },
        "by road",
    );
    table.order(
        GERMAN,
        Order::Enter { unit: UnitId(0), cell: table.cell("10.01"), pace: Pace::CrossCountry },
        &[],
        &[],
    );
    assert_eq!((table.walk(0, Pace::CrossCountry), table.used(Special::EntryArea)), (4, true));
}

#[test]
fn rule_3_3_three_platoons_move_three_allowances_unseen_off_the_road_and_never_next_to_the_enemy() {
    let german = ["grenadier_platoon at 10.01", "3 grenadier_platoon at 05.01", "machine_gun at 15.01"];
    let mut table = Sandbox::empty(&german, &["rifle_platoon at 05.08"], &format!("{INFILTRATION}{ROAD}"));
    table.set_up();
    table.watch(BRITISH);
    table.phase(Phase::Infiltration, GERMAN);
    table.set(0, Status::MOVING);
    table.refuses(GERMAN, step(0, Dir::North, Pace::Road), "not by road");
    assert_eq!([4, 0, 1, 2, 3].map(|unit| table.walk(unit, Pace::CrossCountry)), [0, 18, 5, 5, 0]);
    table.refuses(
        GERMAN,
        Order::Fire { firers: &ids(&[3]), spotters: &[], target: table.cell("05.08") },
        "another phase",
    );
    assert!(table.used(Special::Infiltration));
}

#[test]
fn rule_3_1a_rockets_always_scatter_and_hit_with_30_to_three_hexes_and_15_to_five() {
    let british = [
        "sherman at 10.12",
        "rifle_platoon at 10.15",
        "sherman at 10.16",
        "rifle_platoon at 10.17",
        "rifle_platoon at 10.18",
    ];
    let mut table = Sandbox::empty(&["grenadier_platoon at 10.08"], &british, PREPARATION);
    let plot = Order::Plot { battery: None, target: table.cell("10.10") };
    table.order(GERMAN, plot, &[], &[]);
    table.refuses(GERMAN, plot, "no rockets");
    table.set_up();
    table.refuses(GERMAN, plot, "another phase");
    // North two hexes. The firer's own platoon is under them, and only the inner tank is rolled for.
    table.rolling([&[1, 2, 11, 46, 11, 11, 11], &[]], |referee| referee.fire_preparation(GERMAN));
    let hits: Vec<_> = table.shots().iter().map(|shot| (shot.target, shot.strength)).collect();
    assert_eq!(
        hits,
        [("10.08", 15), ("10.15", 30), ("10.17", 15)].map(|(hex, strength)| (table.cell(hex), strength))
    );
    assert_eq!((table.unit(1).steps, table.unit(3).steps, table.used(Special::Preparation)), (0, 1, true));
}

#[test]
fn rule_3_1a_three_batteries_fire_free_and_unspotted_at_each_defence_area_and_4_or_more_is_good() {
    let mut table = Sandbox::empty(
        &["grenadier_platoon at 24.24"],
        &["rifle_platoon at 10.10"],
        &format!("{PREPARATION}{DEFENDED}"),
    );
    let plot =
        |table: &Sandbox, battery, hex| Order::Plot { battery: Some(battery), target: table.cell(hex) };
    table.refuses(GERMAN, plot(&table, 0, "10.15"), "defence area");
    table.order(GERMAN, plot(&table, 0, "10.10"), &[], &[]);
    table.refuses(GERMAN, plot(&table, 0, "10.10"), "this one already");
    table.order(GERMAN, plot(&table, 1, "10.11"), &[], &[]);
    table.order(GERMAN, plot(&table, 3, "10.14"), &[], &[]);
    table.refuses(GERMAN, plot(&table, 2, "10.10"), "has its batteries");
    table.set_up();
    table.rolling([&[4, 11, 3, 11, 6], &[]], |referee| referee.fire_preparation(GERMAN));
    assert_eq!(table.shots().iter().map(|shot| shot.strength).collect::<Vec<_>>(), [30, 15]);
    assert_eq!(table.referee.state.staffs[GERMAN].ammunition, table.referee.board.armies[GERMAN].ammunition);
    assert!(table.referee.state.open.marked.is_empty());
}

#[test]
fn rule_3_3_in_a_campaign_the_limit_is_for_a_whole_group() {
    let patch = format!(
        "infiltration = {{ side = \"german\", platoons = 1, allowances = 3, by_group = true }}\nformations.g.group = \"kg\"\n{}{}",
        force("kin", "german", "group = \"KG\",", &["grenadier_platoon at 12.02"]),
        force("other", "german", "", &["grenadier_platoon at 14.02"])
    );
    let mut table = Sandbox::empty(&["grenadier_platoon at 10.02"], &["rifle_platoon at 24.24"], &patch);
    table.set_up();
    table.phase(Phase::Infiltration, GERMAN);
    table.order(GERMAN, north(0), &[], &[]);
    assert_eq!([1, 2].map(|unit| table.referee.view(GERMAN).may_infiltrate(UnitId(unit))), [false, true]);
}

#[test]
fn rule_3_1a_rockets_that_fall_on_or_behind_their_own_line_forfeit_three_points() {
    let patch = format!(
        "{PREPARATION}scoring.friendly_fire = 3\nmap.front_line = {{ side = \"german\", along = [\"01.12\", \"24.12\"], behind = \"01.24\" }}"
    );
    // One die for the direction, where 1 is north, and one for the distance.
    for (distance, vp) in [(1, 0), (2, -3), (5, -3)] {
        let mut table = Sandbox::empty(&["grenadier_platoon at 24.24"], &["rifle_platoon at 24.01"], &patch);
        table.order(GERMAN, Order::Plot { battery: None, target: table.cell("09.10") }, &[], &[]);
        table.set_up();
        table.rolling([&[1, distance], &[]], |referee| referee.fire_preparation(GERMAN));
        assert_eq!(table.vp(), vp);
    }
}

#[test]
fn rule_2_4_support_joins_the_defence_area_and_the_battalion_of_its_players_choice() {
    let patch = format!(
        "{DEFENDED}map.zones.yard.hexes = \"20.20\"\n{}forces.guns.defends = [\"yard\", \"box\"]",
        force("guns", "british", "attaches = \"anywhere\",", &["machine_gun"])
    );
    let mut table = Sandbox::empty(&["grenadier_platoon at 01.24"], &["mortar_3in at 10.10"], &patch);
    table.phase(Phase::SetUp, BRITISH);
    table.referee.place_printed(BRITISH);
    let place = |table: &Sandbox, hex| Order::Place { unit: UnitId(2), cell: table.cell(hex), moving: false };
    table.order(BRITISH, Order::Join { force: 2, area: 0 }, &[], &[]);
    table.refuses(BRITISH, Order::Join { force: 2, area: 1 }, "cannot choose");
    table.refuses(BRITISH, place(&table, "20.20"), "cannot set up");
    table.order(BRITISH, place(&table, "12.12"), &[], &[]);
    assert!(table.unit(2).is(Status::DUG_IN) && table.referee.view(BRITISH).directs(UnitId(2), UnitId(1)));
}
