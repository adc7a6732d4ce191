//! Morale checks and their results.

use super::*;
use crate::board::Reaction::{Paralyzed, Retreat, Steady, Suppressed, Surrender};

const FIRER: [&str; 1] = ["grenadier_platoon at 10.08"];

#[test]
fn the_worst_unit_rolls_for_the_stack_with_its_losses_cover_and_the_night() {
    // Mortar 4 and a step lost; dug in -2, cover -1, night +1.
    let patch = format!("{DEFENDED}{NIGHT}{}", terrain("farm", "10.09"));
    let mut table = sandbox(&FIRER, &["rifle_platoon at 10.09", "mortar_3in at 10.09 -1"], &patch);
    table.fire(&[0], "10.09", &[61, 42]);
    assert_eq!(table.checks(), [(3, Suppressed)]);
    assert!(table.unit(1).is(Status::SHAKEN) && table.unit(2).is(Status::SHAKEN));
}

#[test]
fn a_paralyzed_unit_takes_two_actions_to_recover_and_a_suppressed_one_fires_but_does_not_move() {
    let mut table = sandbox(&FIRER, &["rifle_platoon at 10.10"], "");
    table.fire(&[0], "10.10", &[31, 66]);
    assert_eq!(table.checks(), [(3, Paralyzed)]);
    table.refuses(
        BRITISH,
        Order::Fire { firers: &ids(&[1]), spotters: &[], target: table.cell("10.08") },
        "no fire action",
    );
    table.order(BRITISH, Order::Recover(UnitId(1)), &[], &[]);
    table.next_turn();
    table.refuses(BRITISH, north(1), "shaken");
    table.fire(&[1], "10.08", &[11]);
    assert_eq!(table.rows(), ["4"]);
    table.next_turn();
    table.order(BRITISH, Order::Recover(UnitId(1)), &[], &[]);
    table.next_turn();
    assert_eq!(table.walk(1, Pace::CrossCountry), 3);
}

#[test]
fn a_retreat_runs_three_hexes_away_costs_a_step_and_the_guns_and_ends_suppressed() {
    let mut table = sandbox(&FIRER, &["rifle_platoon at 10.10", "six_pounder at 10.10"], "");
    table.fire(&[0], "10.10", &[31, 65]);
    assert_eq!(table.checks(), [(3, Retreat)]);
    let platoon = table.unit(1);
    let grid = table.referee.board.grid();
    assert_eq!(
        (platoon.steps, table.unit(2).steps, grid.distance(platoon.cell, table.cell("10.08"))),
        (4, 0, 5)
    );
    assert_eq!(platoon.status, Status::SHAKEN);
}

#[test]
fn a_retreat_that_must_pass_the_enemy_is_fatal_by_day_and_not_by_night() {
    let german = [
        "grenadier_platoon at 10.09",
        "machine_gun at 10.12",
        "machine_gun at 12.10",
        "machine_gun at 08.10",
    ];
    for (patch, rolls, steps) in [("", [21, 65], 0), (NIGHT, [46, 63], 4)] {
        let mut table = sandbox(&german, &["rifle_platoon at 10.10"], patch);
        table.fire(&[0], "10.10", &rolls);
        assert_eq!((table.checks()[0].1, table.unit(4).steps), (Retreat, steps));
    }
}

#[test]
fn a_stack_surrenders_only_with_the_enemy_near() {
    for (hex, reaction, steps) in [("10.11", Surrender, 0), ("10.13", Paralyzed, 1)] {
        let mut table =
            sandbox(&["3 grenadier_platoon at 10.08"], &[&format!("rifle_platoon at {hex} -4")], "");
        table.set(3, Status::FIRED);
        table.fire(&[0, 1, 2], hex, &[35, 66]);
        assert_eq!((table.checks(), table.unit(3).steps), (vec![(7, reaction)], steps));
    }
}

#[test]
fn four_steps_from_one_fire_worsen_battalion_morale_and_a_low_die_on_the_hour_mends_it() {
    let mut table = sandbox(&["3 grenadier_platoon at 10.08"], &["rifle_platoon at 10.11"], "");
    table.fire(&[0, 1, 2], "10.11", &[66, 11]);
    assert_eq!(table.checks(), [(3 + 4 + 1, Steady)]);
    // The turns from 0920 to 1100.
    for (dice, left) in [(&[][..], 1), (&[], 1), (&[2], 1), (&[], 1), (&[], 1), (&[1], 0)] {
        table.next_turn();
        table.rolling([&[], dice], |referee| {
            Side::BOTH.into_iter().for_each(|side| referee.recover_battalions(side))
        });
        assert_eq!(table.referee.state.open.battalion_morale[1], left);
    }
    let noted: Vec<u8> = (0..3).map(|turn| table.referee.cx.outcome.morale(turn)[1]).collect();
    assert_eq!(noted, [0, 1, 1]);
}

#[test]
fn rule_5_1c_a_battalion_may_start_with_its_morale_worn() {
    let mut table = sandbox(&FIRER, &["rifle_platoon at 10.10"], "formations.b.battalion_morale = 2");
    table.fire(&[0], "10.10", &[31, 11]);
    assert_eq!((table.checks(), table.used(Special::StartingMorale)), (vec![(5, Steady)], true));
}

#[test]
fn rule_2_3_a_retreat_stays_in_the_defence_area_if_it_can() {
    let mut table = sandbox(&["grenadier_platoon at 10.11"], &["rifle_platoon at 10.13"], DEFENDED);
    table.fire(&[0], "10.13", &[51, 65]);
    assert_eq!((table.checks()[0].1, table.unit(1).status), (Retreat, Status::SHAKEN));
    assert_eq!(table.referee.board.area(0).distance.at(table.unit(1).cell), 0);
}

#[test]
fn rule_2_3_a_unit_driven_out_is_unassigned_unless_it_is_back_within_three_turns() {
    let narrow = format!("{DEFENDED}map.zones.box.outline = \"10.13\"\nmorale.retreat_hexes = 1");
    for (turns, unassigned) in [(3, false), (4, true)] {
        let mut table = sandbox(&["grenadier_platoon at 10.11"], &["rifle_platoon at 10.13"], &narrow);
        table.fire(&[0], "10.13", &[51, 65]);
        table.order(BRITISH, Order::Recover(UnitId(1)), &[], &[]);
        (0..turns).for_each(|_| table.next_turn());
        table.refuses(
            BRITISH,
            Order::Fire { firers: &ids(&[1]), spotters: &[], target: table.cell("10.11") },
            "no fire action",
        );
        let grid = table.referee.board.grid();
        let home = grid.hex(table.unit(1).cell).toward(grid.hex(table.cell("10.13")));
        table.order(BRITISH, step(1, home, Pace::CrossCountry), &[], &[]);
        assert_eq!(table.unit(1).is(Status::UNASSIGNED), unassigned);
    }
}

#[test]
fn rule_2_3_with_no_way_from_the_enemy_a_defender_retreats_south() {
    // In the corner of the map, every hex but the one to the south is nearer the enemy or held by him.
    let patch = format!("{DEFENDED}{NIGHT}map.zones.box.outline = \"01.24\"");
    let mut table = sandbox(
        &["grenadier_platoon at 02.23", "machine_gun at 02.24", "machine_gun at 02.22"],
        &["rifle_platoon at 01.24"],
        &patch,
    );
    table.rolling([&[], &[]], |referee| {
        referee.retreat(ids(&[3]).into_iter().collect(), Some(referee.state.open.unit(UnitId(2)).cell))
    });
    let ends = ["01.21", "02.21"].map(|hex| table.cell(hex));
    assert!(ends.contains(&table.unit(3).cell) && table.unit(3).is(Status::UNASSIGNED));
}

#[test]
fn a_retreat_runs_from_the_nearest_enemy_and_not_from_a_distant_firer() {
    let mut table =
        sandbox(&["mortar_81mm at 10.02", "machine_gun at 10.14"], &["rifle_platoon at 10.12"], "");
    table.fire(&[0], "10.12", &[42, 63]);
    assert_eq!(table.referee.board.grid().distance(table.unit(2).cell, table.cell("10.14")), 5);
}
