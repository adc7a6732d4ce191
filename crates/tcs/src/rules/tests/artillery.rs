//! Off-map artillery, smoke and illumination.

use super::*;
use crate::orders::{Mission, Shell};
use crate::spec::Marker;

const GOOD: u8 = 66;
const BAD: u8 = 31;
const SCATTER: u8 = 15;
const NO_SHOOT: u8 = 11;

/// The last unit, a British platoon at 10.15, observes.
fn battle(german: &[&str], patch: &str) -> Sandbox {
    let mut table = sandbox(german, &["rifle_platoon at 10.15"], patch);
    table.phase(Phase::Artillery, BRITISH);
    table
}

fn mission(table: &Sandbox, battery: u8, shell: Shell, hex: &str) -> Mission {
    let observer = Spotter::Unit(UnitId(table.referee.state.open.units.len() as u16 - 1));
    Mission { battery, battalion: false, shell, observer, target: table.cell(hex) }
}

fn call(table: &mut Sandbox, shell: Shell, hex: &str, rolls: &[u8]) {
    table.order(BRITISH, Order::Mission(mission(table, 0, shell, hex)), rolls, &[]);
}

fn rounds_left(table: &Sandbox) -> u16 {
    table.referee.view(BRITISH).rounds_left(0, Shell::He)
}

#[test]
fn a_barrage_attacks_its_hex_and_the_six_around_it_whoever_is_there() {
    let german = ["grenadier_platoon at 10.14", "grenadier_platoon at 10.13", "grenadier_platoon at 10.12"];
    let mut table = battle(&german, "");
    call(&mut table, Shell::He, "10.14", &[GOOD, 11, 11, 21, 11]);
    let hexes: Vec<Cell> = table.shots().iter().map(|shot| shot.target).collect();
    assert_eq!(hexes, ["10.13", "10.14", "10.15"].map(|hex| table.cell(hex)));
    // Morale 3, +1 in a barrage and +1 for fire from above.
    assert_eq!((table.rows()[0].as_str(), table.checks()[0].0, rounds_left(&table)), ("14-16", 5, 3));
    assert!(table.used(Special::SecondSideArtillery) && !table.used(Special::FirstSideArtillery));
}

#[test]
fn a_bad_shoot_is_half_a_good_one_a_scatter_is_a_bad_one_elsewhere_and_no_shoot_is_free() {
    let german = ["grenadier_platoon at 10.12", "grenadier_platoon at 10.08"];
    for (rolls, hit, left) in
        [(&[BAD, 11][..], Some("10.12"), 3), (&[SCATTER, 4, 4, 11], Some("10.08"), 3), (&[NO_SHOOT], None, 4)]
    {
        let mut table = battle(&german, "");
        call(&mut table, Shell::He, "10.12", rolls);
        assert_eq!(
            table.shots().first().map(|shot| (shot.target, shot.strength)),
            hit.map(|hex| (table.cell(hex), 8))
        );
        assert_eq!(rounds_left(&table), left);
        table.refuses(BRITISH, Order::Mission(mission(&table, 0, Shell::He, "10.12")), "one mission a turn");
    }
}

#[test]
fn rule_2_1a_fast_fire_doubles_strength_for_three_rounds_and_a_calibre_shares_its_ammunition() {
    let mut table = battle(&["panther at 10.12", "machine_gun at 10.12"], "");
    call(&mut table, Shell::Fast, "10.12", &[GOOD, 56, 11]);
    assert_eq!((table.shots()[0].strength, table.unit(0).steps, rounds_left(&table)), (32, 0, 1));
    table.refuses(BRITISH, Order::Mission(mission(&table, 1, Shell::Fast, "10.12")), "ammunition");
    table.order(BRITISH, Order::Mission(mission(&table, 1, Shell::He, "10.12")), &[GOOD, 11], &[]);
    assert!(table.used(Special::SecondSideAmmunition));
}

#[test]
fn rule_3_1_german_batteries_fire_their_own_calibre_until_its_rounds_of_3_1b_are_gone() {
    let mut table = battle(&["grenadier_platoon at 10.12"], "sides.german.ammunition.150mm.he = 1");
    let target = table.cell("10.15");
    let mission = |battery| {
        Order::Mission(Mission {
            battery,
            battalion: false,
            shell: Shell::He,
            observer: Spotter::Unit(UnitId(0)),
            target,
        })
    };
    table.refuses(GERMAN, mission(3), "ammunition");
    table.order(GERMAN, mission(0), &[GOOD, 11, 11], &[]);
    assert_eq!(table.rows(), ["26-32"]);
    table.refuses(GERMAN, mission(1), "ammunition");
    assert!(table.used(Special::FirstSideArtillery) && table.used(Special::FirstSideAmmunition));
}

#[test]
fn battalion_fire_uses_each_battery_on_one_roll_and_reaches_two_hexes() {
    let mut table = battle(&["grenadier_platoon at 10.10", "grenadier_platoon at 10.09"], "");
    table.order(
        BRITISH,
        Order::Mission(Mission { battalion: true, ..mission(&table, 0, Shell::He, "10.12") }),
        &[GOOD, 11],
        &[],
    );
    assert_eq!((table.shots()[0].target, rounds_left(&table)), (table.cell("10.10"), 2));
    table.refuses(BRITISH, Order::Mission(mission(&table, 1, Shell::He, "10.12")), "one mission a turn");
}

#[test]
fn continuous_fire_attacks_what_enters_its_zone_until_clean_up() {
    let mut table = battle(&["2 grenadier_platoon at 10.10"], "");
    call(&mut table, Shell::Continuous, "10.12", &[GOOD]);
    table.phase(Phase::Action, GERMAN);
    table.order(GERMAN, north(0), &[], &[11]);
    assert_eq!((table.rows(), rounds_left(&table)), (vec!["21-25".to_owned()], 2));
    table.next_turn();
    table.order(GERMAN, north(1), &[], &[]);
}

#[test]
fn a_mission_falls_where_it_was_placed_though_an_earlier_one_has_shaken_its_observer() {
    let mut table = battle(&["grenadier_platoon at 10.10"], "");
    table.call(BRITISH, Order::Mission(mission(&table, 0, Shell::He, "10.14")));
    assert!(table.shots().is_empty());
    table.order(
        BRITISH,
        Order::Mission(mission(&table, 1, Shell::He, "10.10")),
        &[GOOD, 21, 26, GOOD, 11],
        &[],
    );
    assert_eq!(table.checks(), [(5, Reaction::Suppressed)]);
    assert_eq!(table.shots()[1].target, table.cell("10.10"));
}

#[test]
fn the_rounds_of_a_placed_mission_are_set_aside_until_it_is_known_to_be_no_shoot() {
    let mut table = battle(&["grenadier_platoon at 10.10"], "");
    table.call(BRITISH, Order::Mission(mission(&table, 0, Shell::Fast, "10.10")));
    table.refuses(BRITISH, Order::Mission(mission(&table, 1, Shell::Fast, "10.10")), "ammunition");
    table.rolling([&[], &[NO_SHOOT]], |referee| referee.resolve_calls(BRITISH));
    assert_eq!(rounds_left(&table), 4);
}

#[test]
fn illumination_comes_too_late_for_the_missions_of_its_own_phase() {
    let mut table = battle(&["grenadier_platoon at 10.10"], NIGHT);
    table.call(BRITISH, Order::Mission(mission(&table, 0, Shell::Illum, "10.10")));
    table.refuses(BRITISH, Order::Mission(mission(&table, 1, Shell::He, "10.10")), "cannot see");
}

#[test]
fn an_observer_calls_only_so_many_missions_and_another_may_call_the_rest() {
    let british = ["machine_gun at 10.15", "rifle_platoon at 10.15"];
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &british, "artillery.observer_missions = 1");
    table.phase(Phase::Artillery, BRITISH);
    table.call(BRITISH, Order::Mission(mission(&table, 0, Shell::He, "10.10")));
    let second = mission(&table, 1, Shell::He, "10.10");
    table.refuses(BRITISH, Order::Mission(second), "all the missions");
    table.call(BRITISH, Order::Mission(Mission { observer: Spotter::Unit(UnitId(1)), ..second }));
}

#[test]
fn a_hex_takes_only_so_many_barrages_in_a_phase_and_as_many_in_the_next() {
    let german = ["grenadier_platoon at 10.10", "grenadier_platoon at 10.08"];
    let both = [GOOD, 11, GOOD, 11, 11];
    for (most, rolls, hexes) in
        [(1, &both[..4], &["10.10", "10.08"][..]), (2, &both, &["10.10", "10.08", "10.10"])]
    {
        let mut table = battle(&german, &format!("artillery.overlapping_barrages = {most}"));
        for _ in 0..2 {
            table.call(BRITISH, Order::Mission(mission(&table, 0, Shell::He, "10.11")));
            table.order(BRITISH, Order::Mission(mission(&table, 1, Shell::He, "10.09")), rolls, &[]);
            let hit: Vec<Cell> = table.shots().iter().map(|shot| shot.target).collect();
            assert_eq!(hit, hexes.iter().map(|hex| table.cell(hex)).collect::<Vec<_>>());
            table.next_turn();
            table.phase(Phase::Artillery, BRITISH);
        }
    }
}

#[test]
fn a_ruling_spares_a_fresh_stack_from_surrendering_to_shells_that_hit_nobody() {
    let ruling = "rulings.fresh_units_outlast_shelling = true";
    for (patch, fire, reaction) in
        [("", 21, Reaction::Surrender), (ruling, 21, Reaction::Paralyzed), (ruling, 42, Reaction::Surrender)]
    {
        let mut table = battle(
            &["grenadier_platoon at 10.12"],
            &format!("{NIGHT}{patch}\nspotting.night_visibility = 3"),
        );
        call(&mut table, Shell::He, "10.12", &[GOOD, fire, 66]);
        assert_eq!(table.checks()[0].1, reaction, "{patch} {fire}");
    }
}

#[test]
fn an_observer_must_be_steady_and_see_the_hex() {
    let mut table = battle(&["grenadier_platoon at 10.12"], &terrain("gully", "10.12"));
    table.refuses(BRITISH, Order::Mission(mission(&table, 0, Shell::He, "10.12")), "cannot see");
    table.set(1, Status::SHAKEN);
    table.refuses(BRITISH, Order::Mission(mission(&table, 0, Shell::He, "10.13")), "cannot observe");
    // 1.5a (c): a zone that happens to reach into the gully attacks it.
    table.set(1, Status::empty());
    call(&mut table, Shell::He, "10.13", &[GOOD, 11]);
    assert_eq!(table.rows(), ["7-8"]);
}

#[test]
fn smoke_blocks_sight_through_it_for_two_turns() {
    let mut table = battle(&["grenadier_platoon at 10.08"], "");
    call(&mut table, Shell::Smoke, "10.12", &[GOOD]);
    assert!(table.sees("10.15", "10.13") && !table.sees("10.15", "10.12"));
    for clear in [false, true] {
        table.next_turn();
        assert_eq!(table.sees("10.15", "10.08"), clear);
    }
}

#[test]
fn rule_1_4_illumination_scatters_by_two_dice_on_the_mortars_table_and_lights_two_hexes_around() {
    for (rolls, lit, dark) in [(&[3][..], "10.11", "10.06"), (&[2, 4, 1], "10.06", "10.11")] {
        let mut table = battle(&["grenadier_platoon at 01.05"], NIGHT);
        call(&mut table, Shell::Illum, "10.09", rolls);
        assert!(table.sees("10.15", lit) && !table.sees("10.15", dark));
        assert_eq!(table.used(Special::IllumScatter), rolls.len() > 1);
        table.next_turn();
        assert!(!table.sees("10.15", lit));
    }
}

#[test]
fn rule_2_2_three_inch_mortars_fire_smoke_and_no_illumination() {
    let mut table =
        sandbox(&["grenadier_platoon at 10.08"], &["mortar_3in at 10.15", "mortar_4_2in at 10.15"], "");
    let target = table.cell("10.12");
    let mark = |unit, marker| Order::Mark { unit: UnitId(unit), spotter: UnitId(unit), target, marker };
    table.refuses(BRITISH, mark(1, Marker::Illum), "no such round");
    table.order(BRITISH, mark(2, Marker::Illum), &[6], &[]);
    assert!(!table.used(Special::LightMortarSmoke));
    table.order(BRITISH, mark(1, Marker::Smoke), &[6], &[]);
    assert!(table.used(Special::LightMortarSmoke) && !table.sees("10.15", "10.08"));
}

#[test]
fn rule_1_5f_the_tower_spots_for_the_guns_of_whoever_last_entered_it_on_foot_from_the_next_turn() {
    let patch = format!(
        "{ROAD}{}towers.bell = {{ name = \"Bell\", hex = \"10.11\", height = 10, side = \"british\" }}",
        terrain("farm", "10.09")
    );
    let german = ["grenadier_platoon at 10.12", "panther at 10.12", "grenadier_platoon at 10.05"];
    let mut table = sandbox(&german, &["rifle_platoon at 11.11"], &patch);
    let far = table.cell("10.05");
    let tower = Spotter::Tower(0);
    let spots = |table: &Sandbox| {
        Side::BOTH.map(|side| table.referee.view(side).check_observer(tower, far, false).is_ok())
    };
    // It looks over a farm that hides the hex from the ground.
    assert_eq!((spots(&table), table.sees("10.11", "10.05")), ([false, true], false));
    table.phase(Phase::Artillery, BRITISH);
    table.order(
        BRITISH,
        Order::Mission(Mission {
            battery: 0,
            battalion: false,
            shell: Shell::He,
            observer: tower,
            target: far,
        }),
        &[NO_SHOOT],
        &[],
    );
    assert!(table.used(Special::Tower));

    table.phase(Phase::Action, GERMAN);
    table.order(GERMAN, step(1, Dir::South, Pace::Drive), &[], &[]);
    assert_eq!(spots(&table), [false, true]);
    table.order(GERMAN, step(0, Dir::South, Pace::CrossCountry), &[], &[]);
    assert_eq!(spots(&table), [false, false]);
    table.next_turn();
    assert_eq!(spots(&table), [true, false]);
}
