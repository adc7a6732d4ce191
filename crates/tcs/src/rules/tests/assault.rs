//! Assaults.

use super::*;

fn assault(table: &mut Sandbox, units: &[u16], attacker: &[u8], defender: &[u8]) {
    table.order(
        GERMAN,
        Order::Assault { units: &ids(units), target: table.cell("10.11") },
        attacker,
        defender,
    );
}

#[test]
fn both_sides_fire_at_range_0_and_a_suppressed_attacker_falls_back() {
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &["rifle_platoon at 10.11"], DEFENDED);
    assault(&mut table, &[0], &[11], &[11, 34]);
    // 6 + 5 steps, +4, dug in -2; and 5 + 5 steps, +4, moving in the open +2.
    assert_eq!(table.rows(), ["17-20", "33-40"]);
    assert_eq!((table.unit(0).cell, table.checks()), (table.cell("10.10"), vec![(4, Reaction::Suppressed)]));
}

#[test]
fn rounds_go_on_until_the_defender_runs_and_the_attackers_take_the_hex() {
    let german = ["grenadier_platoon at 10.10", "grenadier_platoon at 11.11 -3"];
    let mut table = sandbox(&german, &["rifle_platoon at 10.11"], NIGHT);
    assault(&mut table, &[0, 1], &[11, 34, 11, 63], &[11, 11]);
    assert_eq!(table.checks(), [(4, Reaction::Suppressed), (4, Reaction::Retreat)]);
    assert_eq!([table.unit(0).cell, table.unit(1).cell], [table.cell("10.11"); 2]);
    assert_eq!((table.unit(0).status, table.referee.state.open.totals.assaults), (Status::DONE, 1));
}

#[test]
fn a_paralyzed_defender_that_fails_again_surrenders_and_mortars_do_not_fight() {
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &["mortar_3in at 10.11"], "");
    table.set(1, Status::SHAKEN | Status::PARALYZED);
    assault(&mut table, &[0], &[11, 26], &[]);
    assert_eq!((table.checks(), table.unit(0).cell), (vec![(5, Reaction::Surrender)], table.cell("10.11")));
}

#[test]
fn attackers_take_overwatch_on_the_way_in() {
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &["rifle_platoon at 10.11"], "");
    table.watch(BRITISH);
    assault(&mut table, &[0], &[], &[15, 34]);
    assert_eq!((table.rows(), table.unit(0).is(Status::SHAKEN)), (vec!["17-20".to_owned()], true));
}

#[test]
fn infantry_attack_a_tank_in_its_hex_with_at_rolls() {
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &["sherman at 10.11"], "");
    assault(&mut table, &[0], &[45, 46], &[11, 11]);
    assert_eq!((table.unit(1).steps, table.unit(0).cell), (0, table.cell("10.11")));
}

#[test]
fn rule_3_5_attacking_engineers_shift_one_row() {
    for (kind, row) in [("grenadier_platoon", "17-20"), ("engineer_platoon", "21-25")] {
        let mut table = sandbox(&[&format!("{kind} at 10.10")], &["rifle_platoon at 10.11"], DEFENDED);
        assault(&mut table, &[0], &[11], &[11, 34]);
        assert_eq!(
            (table.rows()[0].as_str(), table.used(Special::Engineers)),
            (row, kind == "engineer_platoon")
        );
    }
}
