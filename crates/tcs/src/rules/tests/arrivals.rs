//! Reinforcements, the Tiger roll, deliveries of shells, and the exit.

use super::*;
use crate::orders::Shell;

const FAR: [&str; 1] = ["rifle_platoon at 24.01"];

#[test]
fn rule_5_1e_a_reinforcement_enters_by_its_edges_behind_the_line_once_it_has_its_time_and_a_sheet() {
    let patch = format!(
        "{ROAD}map.front_line = {{ side = \"german\", along = [\"01.12\", \"24.12\"], behind = \"01.24\" }}\n{}\
        forces.tanks.enters_by = [\"north\", \"south\"]\nforces.tanks.arrives = \"1000\"",
        force("tanks", "german", "", &["panther"])
    );
    let enter =
        |table: &Sandbox, hex| Order::Enter { unit: UnitId(1), cell: table.cell(hex), pace: Pace::Drive };
    let mut unordered = sandbox(&["grenadier_platoon at 02.20"], &FAR, &patch);
    (0..3).for_each(|_| unordered.next_turn());
    unordered.refuses(GERMAN, enter(&unordered, "10.24"), "no op sheet");

    let mut table = sandbox(&["grenadier_platoon at 02.20"], &FAR, &patch);
    table.implement(GERMAN, draft(SheetKind::Attack, &[0], &[1]));
    table.next_turn();
    table.refuses(GERMAN, enter(&table, "10.24"), "too early");
    table.next_turn();
    for (hex, words) in [("10.01", "entry area"), ("10.23", "entry area"), ("11.24", "by road")] {
        table.refuses(GERMAN, enter(&table, hex), words);
    }
    table.order(GERMAN, enter(&table, "10.24"), &[], &[]);
    assert!(table.used(Special::Reinforcements));
}

#[test]
fn rule_3_4_a_die_plus_three_tigers_are_ready_and_the_rest_are_no_loss() {
    for (die, ready) in [(1, 4), (6, 9)] {
        let mut table = Sandbox::empty(
            &["9 tiger"],
            &FAR,
            "forces.german.enters = \"box\"\nforces.german.ready_die_plus = 3",
        );
        table.referee.cx.dice.staff.script(&[die]);
        table.referee.roll_for_readiness();
        let waiting = (0..9).filter(|&unit| table.referee.view(GERMAN).awaits_entry(UnitId(unit))).count();
        table.referee.score();
        let row = &table.referee.cx.outcome.row;
        assert_eq!((waiting, row.metrics.last(), row.steps_lost), (ready as usize, Some(&ready), [0, 0]));
        assert!(table.used(Special::ReadyRoll));
    }
}

#[test]
fn rules_2_1a_and_3_1b_shells_are_delivered_at_their_time() {
    let patch = "sides.british.resupply.0940 = { 25pdr = { he = 7, smoke = 2 } }\nsides.german.resupply.0920 = { 150mm.he = 5 }";
    let mut table = sandbox(&["grenadier_platoon at 02.20"], &FAR, patch);
    for expected in [[14, 4, 1], [14, 11, 3], [14, 11, 3]] {
        table.next_turn();
        table.referee.take_deliveries();
        let stocks = [(GERMAN, Shell::He), (BRITISH, Shell::He), (BRITISH, Shell::Smoke)];
        assert_eq!(stocks.map(|(side, shell)| table.referee.view(side).rounds_left(0, shell)), expected);
    }
}

#[test]
fn rule_5_1b_the_exit_scores_when_its_whole_quota_has_left_under_one_sheet() {
    let patch = format!(
        "{ROAD}scoring.exit = {{ zone = \"box\", vp = 20, troops = 2, mortars = 1, tanks = 1 }}\n{}",
        force("tanks", "german", "", &["panther at 10.10"])
    );
    let german = [
        "grenadier_platoon at 10.10",
        "machine_gun at 10.10",
        "mortar_81mm at 10.10",
        "grenadier_platoon at 10.07",
    ];
    for (sheets, vp) in [(&[&[0, 1][..]][..], 20), (&[&[0], &[1]], 0)] {
        let mut table = sandbox(&german, &FAR, &patch);
        table.refuses(GERMAN, Order::Exit(UnitId(0)), "does not lead off the map");
        let exit = [table.place("box")];
        sheets.iter().for_each(|forces| table.implement(GERMAN, draft(SheetKind::Move, &exit, forces)));
        table.refuses(GERMAN, Order::Exit(UnitId(3)), "not in the exit zone");
        for unit in [0, 1, 2, 4] {
            assert_eq!(table.vp(), 0);
            table.order(GERMAN, Order::Exit(UnitId(unit)), &[], &[]);
        }
        assert_eq!(
            (table.vp(), table.unit(0).on_map(), table.referee.cx.outcome.row.steps_lost),
            (vp, false, [0, 0])
        );
    }
}
