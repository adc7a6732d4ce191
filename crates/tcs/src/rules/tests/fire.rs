//! Area fire, point fire, overwatch and mortars.

use super::*;

#[test]
fn strength_11_at_range_4_on_six_steps_moving_in_the_open_is_row_14_to_16() {
    let mut table = sandbox(
        &["grenadier_platoon at 10.10", "rifle_platoon at 10.10"],
        &["rifle_platoon at 10.14", "six_pounder at 10.14"],
        "",
    );
    table.set(2, Status::MOVING);
    table.fire(&[0, 1], "10.14", &[11]);
    assert_eq!((table.shots()[0].strength, table.rows()), (11, vec!["14-16".to_owned()]));
}

#[test]
fn strength_18_at_range_4_on_eight_steps_in_cover_is_row_11_to_13() {
    let mut table = sandbox(
        &["3 grenadier_platoon at 10.10"],
        &["2 rifle_platoon at 10.14 -2"],
        &terrain("farm", "10.14"),
    );
    table.set(3, Status::FIRED);
    table.fire(&[0, 1, 2], "10.14", &[11]);
    assert_eq!(table.rows(), ["11-13"]);
}

#[test]
fn a_panther_at_range_8_is_row_6_and_the_shermans_reply_is_row_2() {
    let mut table = sandbox(&["panther at 10.10"], &["2 sherman at 10.18"], "");
    table.order(GERMAN, Order::PointFire { firers: &ids(&[0]), target: table.cell("10.18") }, &[54], &[]);
    assert_eq!((table.rows(), table.unit(1).steps + table.unit(2).steps), (vec!["6".to_owned()], 1));
    let survivor = if table.unit(1).steps > 0 { 1 } else { 2 };
    table.order(
        BRITISH,
        Order::PointFire { firers: &ids(&[survivor]), target: table.cell("10.10") },
        &[62],
        &[],
    );
    assert_eq!((table.rows(), table.unit(0).steps, table.checks()), (vec!["2".to_owned()], 1, vec![]));
}

#[test]
fn a_gun_five_short_of_the_armour_has_no_shot() {
    let mut table = sandbox(&["elefant at 10.10"], &["sherman at 10.12"], "counters.sherman.gun = 1");
    table.refuses(BRITISH, Order::PointFire { firers: &ids(&[1]), target: table.cell("10.10") }, "no shot");
}

#[test]
fn infantry_add_half_their_steps_at_range_1() {
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &["rifle_platoon at 10.11"], "");
    table.fire(&[0], "10.11", &[11]);
    assert_eq!((table.shots()[0].strength, table.rows()), (9, vec!["14-16".to_owned()]));
}

#[test]
fn fire_through_hexsides_that_are_not_neighbours_is_cross_fire() {
    for (second, row, morale) in [("12.11", "14-16", 3), ("12.13", "33-40", 5), ("10.14", "33-40", 5)] {
        let german = ["grenadier_platoon at 10.10", &format!("grenadier_platoon at {second}")];
        let mut table = sandbox(&german, &["rifle_platoon at 10.12"], "");
        table.fire(&[0, 1], "10.12", &[if row == "14-16" { 21 } else { 11 }, 11]);
        assert_eq!((table.rows(), table.checks()[0].0), (vec![row.to_owned()], morale), "{second}");
    }
}

#[test]
fn an_unspotted_target_takes_the_bracketed_shift_and_a_small_stack_its_own() {
    // Dug in, it is spotted at 2. Strength 12 is row 9; -5 unspotted, and -3 for two steps.
    let mut table = sandbox(&["2 grenadier_platoon at 10.07"], &["machine_gun at 10.10"], DEFENDED);
    table.fire(&[0, 1], "10.10", &[11]);
    assert_eq!(table.rows(), ["1"]);
}

#[test]
fn a_unit_moves_or_fires_and_a_hex_takes_one_fire_action_a_phase() {
    let mut table = sandbox(&["3 grenadier_platoon at 10.10"], &["rifle_platoon at 10.13"], "");
    let target = table.cell("10.13");
    table.order(GERMAN, north(2), &[], &[]);
    table.order(GERMAN, Order::Halt(UnitId(2)), &[], &[]);
    table.refuses(GERMAN, Order::Fire { firers: &ids(&[2]), spotters: &[], target }, "no fire action");
    table.refuses(GERMAN, Order::Fire { firers: &ids(&[0, 0]), spotters: &[], target }, "twice");
    table.fire(&[0], "10.13", &[11]);
    table.refuses(GERMAN, north(0), "had its turn");
    table.refuses(GERMAN, Order::Fire { firers: &ids(&[1]), spotters: &[], target }, "one area fire action");
}

#[test]
fn a_hex_that_one_side_fired_on_can_be_fired_on_in_the_other_sides_phase() {
    let mut table = sandbox(
        &["2 grenadier_platoon at 10.10"],
        &["machine_gun at 10.11 -1", "rifle_platoon at 10.13"],
        "",
    );
    table.fire(&[0], "10.11", &[66]);
    table.order(GERMAN, north(1), &[], &[]);
    table.phase(Phase::Action, BRITISH);
    table.fire(&[3], "10.11", &[11]);
    assert_eq!(table.shots().len(), 1);
}

#[test]
fn a_carrier_ignores_fire_that_includes_infantry_and_a_tank_all_area_fire() {
    let mut table = sandbox(
        &["grenadier_platoon at 10.10", "machine_gun at 10.10"],
        &["bren_carrier at 10.12", "sherman at 12.10"],
        "",
    );
    table.refuses(
        GERMAN,
        Order::Fire { firers: &ids(&[0, 1]), spotters: &[], target: table.cell("10.12") },
        "harm nothing",
    );
    table.refuses(
        GERMAN,
        Order::Fire { firers: &ids(&[1]), spotters: &[], target: table.cell("12.10") },
        "harm nothing",
    );
    table.fire(&[1], "10.12", &[55]);
    assert_eq!((table.unit(2).steps, table.checks()), (0, vec![]));
}

#[test]
fn the_owner_places_the_first_loss_and_half_the_rest_and_the_firer_the_others() {
    let mut table =
        sandbox(&["3 grenadier_platoon at 10.10"], &["rifle_platoon at 10.13", "machine_gun at 10.13"], "");
    table.fire(&[0, 1, 2], "10.13", &[66, 11]);
    assert_eq!((table.shots()[0].hit.steps(), table.unit(3).steps, table.unit(4).steps), (4, 2, 1));
}

#[test]
fn overwatch_answers_each_hex_entered_until_the_mover_is_stopped() {
    let mut table = sandbox(&["grenadier_platoon at 10.09"], &["rifle_platoon at 10.15"], "");
    table.watch(BRITISH);
    // Moving, it is spotted at 4.
    table.order(GERMAN, north(0), &[], &[]);
    table.order(GERMAN, north(0), &[], &[11]);
    assert_eq!(table.rows(), ["6"]);
    table.order(GERMAN, north(0), &[], &[31, 34]);
    assert_eq!(table.checks(), [(4, Reaction::Suppressed)]);
    table.refuses(GERMAN, Order::Recover(UnitId(0)), "had its turn");
    assert!(!table.unit(1).is(Status::FIRED | Status::DONE));
}

#[test]
fn a_unit_that_has_fired_or_is_in_move_mode_keeps_no_watch() {
    for status in [Status::FIRED | Status::OFF_WATCH, Status::MOVING, Status::SHAKEN | Status::PARALYZED] {
        let mut table = sandbox(&["grenadier_platoon at 10.10"], &["rifle_platoon at 10.12"], "");
        table.watch(BRITISH);
        table.set(1, status);
        table.order(GERMAN, north(0), &[], &[]);
        assert!(table.shots().is_empty());
    }
}

#[test]
fn an_mg_that_has_fired_keeps_its_overwatch_and_a_platoon_does_not() {
    for (unit, replies) in [("machine_gun at 10.13", &[11][..]), ("rifle_platoon at 10.13", &[])] {
        let mut table = sandbox(&["grenadier_platoon at 10.10"], &[unit], "");
        table.watch(BRITISH);
        table.fire(&[1], "10.10", &[11]);
        table.order(GERMAN, north(0), &[], replies);
        assert_eq!(table.shots().len(), replies.len());
    }
}

#[test]
fn recovering_draws_overwatch_from_those_who_spot_the_unit_and_no_return_fire() {
    for (watcher, replies) in [("rifle_platoon at 10.13", &[11][..]), ("rifle_platoon at 10.14", &[])] {
        let mut table = sandbox(&["grenadier_platoon at 10.10"], &[watcher], "");
        Side::BOTH.into_iter().for_each(|side| table.watch(side));
        table.set(0, Status::SHAKEN);
        table.order(GERMAN, Order::Recover(UnitId(0)), &[], replies);
        assert_eq!((table.shots().len(), table.unit(0).is(Status::SHAKEN)), (replies.len(), false));
    }
}

#[test]
fn wet_ground_may_partly_protect_troops_and_never_vehicles() {
    let row = |target: &str, patch: &str| {
        let mut table = sandbox(&["panther at 10.10", "grenadier_platoon at 10.10"], &[target], patch);
        let target = table.cell("10.12");
        let order = match table.referee.board.counter(UnitId(2)).class.is_vehicle() {
            true => Order::PointFire { firers: &[UnitId(0)], target },
            false => Order::Fire { firers: &[UnitId(1)], spotters: &[], target },
        };
        table.order(GERMAN, order, &[11], &[]);
        table.shots()[0].row
    };
    for (target, change) in [("rifle_platoon at 10.12", -2), ("sherman at 10.12", 0)] {
        assert_eq!(row(target, "terrain.open.cover = \"partly_protective\"") - row(target, ""), change);
    }
}

#[test]
fn firing_draws_overwatch_and_overwatch_on_a_move_draws_return_fire() {
    let german = ["grenadier_platoon at 10.10", "machine_gun at 10.07"];
    for (patch, replies) in [("", &[11][..]), ("rulings.return_fire = false", &[])] {
        let mut table = sandbox(&german, &["machine_gun at 10.14"], patch);
        table.watch(BRITISH);
        table.watch(GERMAN);
        table.order(GERMAN, north(0), replies, &[11]);
        table.order(
            GERMAN,
            Order::Fire { firers: &ids(&[1]), spotters: &[], target: table.cell("10.14") },
            &[11],
            &[11],
        );
        assert_eq!(table.shots()[1].target, table.cell("10.07"));
    }
}

#[test]
fn return_fire_comes_after_all_the_overwatch_and_answers_only_the_nearest_hex() {
    let german = ["grenadier_platoon at 10.10", "machine_gun at 09.10", "machine_gun at 11.10"];
    let mut table = sandbox(&german, &["machine_gun at 10.13", "machine_gun at 10.14"], "");
    table.watch(BRITISH);
    table.watch(GERMAN);
    table.order(GERMAN, north(0), &[11, 11], &[11, 11]);
    let targets: Vec<Cell> = table.shots().iter().map(|shot| shot.target).collect();
    assert_eq!(targets, ["10.11", "10.11", "10.13", "10.13"].map(|hex| table.cell(hex)));
}

#[test]
fn rule_1_10a_a_heavy_infantry_gun_rolls_against_each_vehicle_within_8() {
    let mut table = sandbox(
        &["infantry_gun_150mm at 10.10", "infantry_gun_75mm at 10.10"],
        &["2 sherman at 10.18", "sherman at 10.19"],
        "",
    );
    table.refuses(
        GERMAN,
        Order::Fire { firers: &ids(&[1]), spotters: &[], target: table.cell("10.18") },
        "harm nothing",
    );
    table.refuses(
        GERMAN,
        Order::Fire { firers: &ids(&[0]), spotters: &[], target: table.cell("10.19") },
        "harm nothing",
    );
    table.fire(&[0], "10.18", &[66, 56, 55]);
    assert_eq!(
        (table.unit(2).steps + table.unit(3).steps, table.used(Special::InfantryGunShells)),
        (1, true)
    );
}

#[test]
fn rule_1_10b_a_gun_is_a_point_target_to_overwatch_alone() {
    let mut table = sandbox(&["panther at 10.10"], &["six_pounder at 10.13"], "");
    table.refuses(GERMAN, Order::PointFire { firers: &ids(&[0]), target: table.cell("10.13") }, "no vehicle");
    table.watch(GERMAN);
    table.order(BRITISH, Order::PointFire { firers: &ids(&[1]), target: table.cell("10.10") }, &[11], &[31]);
    assert_eq!((table.shots()[1].point, table.rows()[1].as_str(), table.unit(1).steps), (true, "21-25", 0));
    assert!(table.used(Special::SpecialB));
}

#[test]
fn an_at_roll_needs_11_and_is_beyond_two_dice_against_an_escorted_tank() {
    for (british, roll, left) in [
        (&["sherman at 10.11"][..], 55, 1),
        (&["sherman at 10.11"], 56, 0),
        (&["sherman at 10.11", "rifle_platoon at 10.11"], 66, 1),
    ] {
        let mut table = sandbox(&["grenadier_platoon at 10.10"], british, "");
        table.order(GERMAN, Order::AtRoll { unit: UnitId(0), target: table.cell("10.11") }, &[roll], &[]);
        assert_eq!(table.unit(1).steps, left);
    }
}

#[test]
fn rule_2_4_mortars_fire_through_their_own_battalion_and_what_is_attached_to_it() {
    let support = "forces.support = { name = \"Support\", formation = \"middlesex_a\", units = \"bren_carrier at 10.12\" }\n";
    for attached in [false, true] {
        let patch = format!("{NIGHT}{support}")
            .replace(" }", if attached { ", attached_to = \"b\" }" } else { " }" });
        let mut table = sandbox(&["grenadier_platoon at 10.10"], &["mortar_3in at 10.24"], &patch);
        let firers = ids(&[1]);
        let spotters = ids(&[2]);
        let order = Order::Fire { firers: &firers, spotters: &spotters, target: table.cell("10.10") };
        if attached {
            // Strength 4 and -2 for night, whatever the range; +1 to morale for plunging fire.
            table.order(BRITISH, order, &[46, 11], &[]);
            assert_eq!(
                (table.rows(), table.checks()[0].0, table.used(Special::SupportUnits)),
                (vec!["2".to_owned()], 6, true)
            );
        } else {
            table.refuses(BRITISH, order, "cannot see");
        }
    }
}

#[test]
fn with_a_roll_for_each_firer_each_gun_destroys_a_vehicle_on_its_own_two_dice() {
    let mut table =
        sandbox(&["2 panther at 10.10"], &["3 sherman at 10.15"], "point_fire.method = \"per_firer\"");
    let target = table.cell("10.15");
    // Gun 5 against defence 3 adds 1, at normal range, in the open and in Fire Mode.
    table.referee.cx.dice.fire[GERMAN].script(&[4, 4, 3, 4]);
    table.referee.obey(GERMAN, Order::PointFire { firers: &ids(&[0, 1]), target });
    assert_eq!(table.shots()[0].gun_rolls, [(8, 8), (7, 8)]);
    assert_eq!([2, 3, 4].map(|id| table.unit(id).steps).iter().sum::<u8>(), 2);
}
