//! Points for losses, and the sudden victory.

use super::*;
use crate::event::Cause;

const TABLES: &str = "scoring.losses.theirs = { name = \"B\", side = \"british\", formations = \"b\", cumulative = true, vp = { 3 = 10, 7 = 15 } }\n\
    scoring.losses.ours = { name = \"G\", side = \"german\", foot_only = true, vp = { 2 = -5, 4 = -10 } }\n";

fn after_losses(patch: &str, losses: &[(u16, u8)]) -> (i32, [u32; 2]) {
    let german = ["grenadier_platoon at 05.05", "mortar_81mm at 05.06", "panther at 05.07"];
    let british = ["rifle_platoon at 20.20", "machine_gun at 20.21", "six_pounder at 20.22"];
    let guests = force("guests", "british", "", &["rifle_platoon at 22.22"]);
    let mut table = sandbox(&german, &british, &format!("{TABLES}{guests}{patch}"));
    for &(unit, steps) in losses {
        table.referee.take_losses(&mut [UnitId(unit)].into_iter().collect(), steps, Cause::Artillery);
    }
    (table.vp(), [0, 1].map(|count| table.referee.state.open.totals.lost[count]))
}

#[test]
fn awards_add_up_and_the_penalty_is_the_one_band_reached() {
    assert_eq!(after_losses("", &[(3, 2), (0, 1)]), (0, [2, 1]));
    assert_eq!(after_losses("", &[(3, 3), (0, 2)]), (5, [3, 2]));
    assert_eq!(after_losses("", &[(3, 5), (4, 2), (0, 3), (1, 1)]), (15, [7, 4]));
    assert_eq!(after_losses("", &[(0, 5)]), (-10, [0, 5]));
}

#[test]
fn guns_vehicles_and_unlisted_formations_do_not_count() {
    assert_eq!(after_losses("", &[(2, 1), (5, 1), (6, 5)]), (0, [0, 0]));
}

#[test]
fn under_the_other_reading_each_weapon_counts_one_step_when_it_is_gone() {
    let ruling = "rulings.weapons_count_as_one_step = true";
    assert_eq!(after_losses(ruling, &[(4, 1), (1, 1), (2, 1)]).1, [0, 0]);
    assert_eq!(after_losses(ruling, &[(3, 2), (4, 2), (5, 1), (1, 2), (2, 1)]).1, [4, 1]);
}

#[test]
fn a_sudden_victory_comes_on_the_hour_and_tests_the_net_total() {
    let patch = format!("{TABLES}scoring.sudden_victory = 10");
    let mut table = sandbox(&["grenadier_platoon at 05.05"], &["rifle_platoon at 20.20"], &patch);
    table.referee.take_losses(&mut [UnitId(1)].into_iter().collect(), 3, Cause::Artillery);
    // Turn 4 is 1000.
    assert_eq!([2, 3, 4, 5].map(|turn| table.referee.is_won_before(turn)), [false, false, true, false]);
    table.referee.take_losses(&mut [UnitId(0)].into_iter().collect(), 2, Cause::Artillery);
    assert!(!table.referee.is_won_before(4));
}
