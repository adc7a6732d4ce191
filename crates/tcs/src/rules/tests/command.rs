//! Op sheets up to the moment that they take effect, and reserves.

use super::*;
use SheetKind::{Attack, HastyDefence, Move, PreparedDefence};

const FAR: [&str; 1] = ["rifle_platoon at 24.24"];
const PLATOON: [&str; 1] = ["grenadier_platoon at 10.10"];

fn weighted_turns(table: &Sandbox, force: u16) -> u16 {
    let staff = &table.referee.state.staffs[table.referee.board.force(force).side];
    staff.sheet(staff.task(force).draft.unwrap()).weighted_turns
}

#[test]
fn the_command_chart_gives_the_rolls_of_the_series() {
    let table = sandbox(&PLATOON, &FAR, "");
    let needs = |kind, rating, turns| table.referee.board.command.needs(kind, rating, turns);
    assert_eq!(
        [0, 1, 5, 6, 9, 60, 61, 500].map(|turns| needs(Attack, 5, turns)),
        [0, 66, 66, 65, 64, 32, 24, 24].map(|roll| Some(roll).filter(|&roll| roll > 0))
    );
    assert_eq!(
        [Move, HastyDefence, Attack, PreparedDefence].map(|kind| needs(kind, 4, 12)),
        [44, 52, 55, 64].map(Some)
    );
    // Dashes, and each row past the eighth one column to the left.
    assert_eq!([7, 8, 9, 10].map(|rating| needs(Attack, rating, 12)), [Some(65), Some(65), None, None]);
    assert_eq!([8, 9, 10, 30].map(|rating| needs(Attack, rating, 61)), [Some(46), Some(52), Some(54), None]);
}

#[test]
fn a_draft_gains_three_unassigned_two_assigned_or_by_night_one_in_action_and_vehicles_treble() {
    let more = force("idle", "german", "", &["grenadier_platoon at 02.20"])
        + &force("tanks", "german", "", &["panther at 04.20"]);
    for (clock, gains) in [("", [2, 3, 9]), (NIGHT, [2, 2, 6])] {
        let mut table = sandbox(&PLATOON, &["rifle_platoon at 10.11"], &format!("{clock}{more}"));
        table.phase(Phase::Command, GERMAN);
        (0..3).for_each(|force| table.command(GERMAN, Order::Draw(draft(Attack, &[0], &[force])), &[]));
        table.next_command(GERMAN);
        assert_eq!([0, 1, 2].map(|force| weighted_turns(&table, force)), gains);
        // Being fired on counts, and so does firing.
        for (firer, hex) in [(3, "10.10"), (0, "10.11")] {
            let before = weighted_turns(&table, 0);
            table.phase(Phase::Action, table.referee.board.counter(UnitId(firer)).side);
            table.fire(&[firer], hex, &[11]);
            table.next_command(GERMAN);
            assert_eq!(weighted_turns(&table, 0), before + 1);
        }
    }
}

#[test]
fn rule_1_8a_a_force_does_what_its_sheet_says_until_a_new_one_makes_its_roll() {
    let patch = "rulings.orders_margin = 1\nobjectives.north.hexes = \"10.24\"";
    let mut table = sandbox(&PLATOON, &FAR, patch);
    let redirect = Order::Draw(draft(Attack, &[1], &[0]));
    table.refuses(GERMAN, redirect, "another phase");
    table.phase(Phase::Command, GERMAN);
    table.command(GERMAN, redirect, &[]);
    table.refuses(GERMAN, redirect, "no sheet may be drawn");
    table.refuses(GERMAN, Order::Implement(1), "too few weighted turns");
    // Prep rating 3 and size 1, in the first column: 65.
    table.next_command(GERMAN);
    table.command(GERMAN, Order::Implement(1), &[6, 4]);
    table.refuses(GERMAN, Order::Implement(1), "once a turn");
    table.phase(Phase::Action, GERMAN);
    assert_eq!(table.walk(0, Pace::CrossCountry), 1);
    table.next_command(GERMAN);
    table.command(GERMAN, Order::Implement(1), &[6, 5]);
    table.phase(Phase::Action, GERMAN);
    assert_eq!(
        (table.walk(0, Pace::CrossCountry), table.referee.state.staffs[GERMAN].sheet(0).stage),
        (6, Stage::Over)
    );
    assert!(table.used(Special::FirstSidePrep) && !table.used(Special::SecondSidePrep));
}

#[test]
fn rule_1_8b_the_british_prep_rating_is_5_then_4_from_0400_and_3_from_0800() {
    let board = sandbox(&PLATOON, &FAR, &format!("{NIGHT}clock.turns = 15")).referee.board;
    let rating = |side: Side, time: &str| {
        let turn = board.schedule.turns.iter().rposition(|turn| turn.time.to_string() == time).unwrap();
        board.command.sides[side].prep[turn]
    };
    assert_eq!(["2300", "0300", "0400", "0740", "0800"].map(|time| rating(BRITISH, time)), [5, 5, 4, 4, 3]);
    assert_eq!(["2300", "0800"].map(|time| rating(GERMAN, time)), [3, 3]);
    // A scenario that starts at 0900 has the last rating from the first.
    assert_eq!(sandbox(&PLATOON, &FAR, "").referee.view(BRITISH).prep_rating(), 3);
}

#[test]
fn rule_1_8c_seven_german_and_five_british_sheets_may_be_in_effect_besides_the_defence_areas() {
    for (side, id, limit) in [(GERMAN, "german", 7), (BRITISH, "british", 5)] {
        let more: String = (0..8)
            .map(|at| {
                force(&format!("f{at}"), id, "", &[&format!("machine_gun at 2{}.0{}", side as u8, at + 1)])
            })
            .collect();
        let mut table =
            sandbox(&PLATOON, &["rifle_platoon at 12.12"], &format!("{DEFENDED}clock.turns = 30\n{more}"));
        let first = 1 + side as u16;
        let mut next = first..;
        while table.referee.view(side).sheets_free() > 0 {
            table.implement(side, draft(Attack, &[0], &[next.next().unwrap()]));
        }
        assert_eq!(
            (
                table.referee.state.staffs[side].sheets_at(Stage::InEffect).count(),
                table.used(Special::SheetLimit)
            ),
            (limit, true)
        );
        table.phase(Phase::Command, side);
        table.command(side, Order::Draw(draft(Move, &[0], &[next.start])), &[]);
        table.next_command(side);
        table.refuses(side, Order::Implement(limit as u16), "all the sheets");
        // A sheet that takes the place of another needs no room.
        table.implement(side, draft(Move, &[0], &[first]));
        assert_eq!(table.referee.view(side).sheets_free(), 0);
    }
}

#[test]
fn rule_1_8d_an_attack_on_what_the_commander_names_follows_his_intent() {
    for (takes, follows) in [("corner", true), ("box", false)] {
        let table = sandbox(&PLATOON, &FAR, &format!("sides.german.command.takes = \"{takes}\""));
        assert_eq!(table.used(Special::FirstSideIntent), follows);
    }
}

#[test]
fn rule_1_8e_the_last_garrison_of_a_place_to_be_held_at_all_costs_cannot_be_ordered_away() {
    let patch = format!(
        "{DEFENDED}objectives.town.hexes = \"10.10\"\nsides.british.command.holds = \"town\"\n{}forces.more.defends = \"box\"",
        force("more", "british", "", &["rifle_platoon at 12.12"])
    );
    let mut table = Sandbox::empty(&["grenadier_platoon at 01.24"], &["rifle_platoon at 10.10"], &patch);
    table.set_up();
    table.next_command(BRITISH);
    assert!(table.used(Special::SecondSideIntent));
    table.refuses(BRITISH, Order::Draw(draft(Move, &[0], &[1, 2])), "at all costs");
    table.command(BRITISH, Order::Draw(draft(Move, &[0], &[2])), &[]);
    table.refuses(BRITISH, Order::Draw(draft(Attack, &[0], &[1])), "at all costs");
    table.implement(BRITISH, Draft { fails_at: 1, ..draft(HastyDefence, &[1], &[1]) });
    table.referee.take_losses(&mut [UnitId(1)].into_iter().collect(), 3, crate::event::Cause::Artillery);
    table.next_command(BRITISH);
    table.refuses(BRITISH, Order::Scrap(1), "at all costs");
    assert_eq!(table.duty(1), Duty::Sheet(HastyDefence));
}

#[test]
fn rules_2_4_and_3_5_size_counts_companies_and_vehicle_groups_but_no_attachment() {
    let patch = [
        "formations.g.group = \"kg\"\nforces.second = { name = \"2\", formation = \"g\", units = \"3 grenadier_platoon at 02.02\" }\n",
        "forces.third = { name = \"3\", formation = \"g\", units = [\"3 grenadier_platoon at 03.02\", \"3 mortar_81mm at 04.02\"] }\n",
        &force("tanks", "german", "", &["6 panther at 05.02"]),
        &force("support", "german", "attaches = \"anywhere\",", &["4 machine_gun at 06.02"]),
        &force(
            "sappers",
            "german",
            "attaches = \"group\", group = \"kg\",",
            &["3 engineer_platoon at 07.02"],
        ),
        &force(
            "strangers",
            "german",
            "attaches = \"group\", group = \"other\",",
            &["3 engineer_platoon at 08.02"],
        ),
    ];
    let table = sandbox(&["3 grenadier_platoon at 01.02"], &FAR, &patch.concat());
    let sheets: [&[u16]; 8] = [&[0], &[0, 2], &[0, 1, 2], &[0, 3], &[0, 4], &[0, 5], &[0, 6], &[5]];
    assert_eq!(
        sheets.map(|forces| table.referee.view(GERMAN).board.sheet_size(forces)),
        [1, 2, 2, 2, 1, 1, 2, 1]
    );
}

#[test]
fn rule_3_2_a_regiments_guns_are_under_orders_only_with_one_of_its_battalions() {
    let patch = [
        "formations.g.regiment = \"104\"\n",
        &force(
            "guns",
            "german",
            "attaches = \"regiment\", regiment = \"104\",",
            &["infantry_gun_75mm at 05.05"],
        ),
        &force("others", "german", "regiment = \"145\",", &["grenadier_platoon at 06.06"]),
    ];
    let mut table = sandbox(&PLATOON, &FAR, &patch.concat());
    table.phase(Phase::Command, GERMAN);
    for forces in [&[1][..], &[1, 2]] {
        table.refuses(GERMAN, Order::Draw(draft(Attack, &[0], forces)), "of that regiment");
    }
    table.implement(GERMAN, draft(Attack, &[0], &[0, 1, 2]));
    assert_eq!((table.duty(1), table.used(Special::RegimentalGuns)), (Duty::Sheet(Attack), true));
    table.implement(GERMAN, draft(Move, &[0], &[0]));
    assert_eq!([1, 2].map(|force| table.duty(force)), [Duty::Unassigned, Duty::Sheet(Attack)]);
}

#[test]
fn rule_5_1a_limits_what_is_drawn_before_play_and_for_whom() {
    let patch = format!(
        "sides.british.command.sheets_at_start = false\n{}forces.late.enters = \"box\"\nforces.late.orders_from = \"0920\"",
        force("late", "german", "", &["panther"])
    );
    let mut table = Sandbox::empty(&PLATOON, &FAR, &patch);
    table.phase(Phase::SetUp, GERMAN);
    table.refuses(GERMAN, Order::Draw(draft(PreparedDefence, &[0], &[0])), "before play");
    table.refuses(GERMAN, Order::Draw(draft(Attack, &[0; 5], &[0])), "too many");
    table.refuses(GERMAN, Order::Draw(draft(Attack, &[0], &[2])), "its own side");
    table.refuses(BRITISH, Order::Draw(draft(Attack, &[0], &[2])), "no sheet may be drawn");
    table.set_up();
    // A force with no orders stays put, and may not fire.
    assert_eq!((table.duty(2), table.unit(2).is(Status::UNASSIGNED)), (Duty::Unordered, true));
    table.next_command(GERMAN);
    table.refuses(GERMAN, Order::Draw(draft(Attack, &[0], &[1])), "no sheet may be drawn");
    table.phase(Phase::Action, BRITISH);
    table.refuses(BRITISH, step(2, Dir::South, Pace::CrossCountry), "orders do not let it");
    table.next_command(GERMAN);
    table.command(GERMAN, Order::Draw(draft(Attack, &[0], &[1])), &[]);
}

#[test]
fn rule_5_1a_a_reserve_takes_up_a_sheet_and_waits_for_a_die_over_the_prep_rating() {
    let patch = format!(
        "{DEFENDED}{}forces.spare.reserve = true",
        force("spare", "british", "", &["rifle_platoon at 10.03"])
    );
    let mut table = sandbox(&["grenadier_platoon at 01.24"], &["rifle_platoon at 10.10"], &patch);
    let release = Order::Release { force: 2, area: Some(0) };
    for (die, hexes, free) in [(3, 0, 4), (4, 3, 5)] {
        table.next_command(BRITISH);
        table.command(BRITISH, release, &[die]);
        table.refuses(BRITISH, release, "no reserve, or it has been rolled for");
        table.phase(Phase::Action, BRITISH);
        assert_eq!(
            (table.walk(2, Pace::CrossCountry), table.referee.view(BRITISH).sheets_free()),
            (hexes, free)
        );
    }
}

#[test]
fn a_sheets_own_reserve_is_released_to_that_sheet_alone() {
    let mut table = sandbox(&PLATOON, &FAR, &force("spare", "german", "", &["grenadier_platoon at 10.03"]));
    table.implement(GERMAN, Draft { reserves: &[1], ..draft(Attack, &[0], &[0, 1]) });
    assert!(table.walk(1, Pace::CrossCountry) == 0 && !table.referee.view(GERMAN).may_fire(UnitId(1)));
    table.next_command(GERMAN);
    table.refuses(GERMAN, Order::Release { force: 1, area: Some(0) }, "its own sheet");
    table.command(GERMAN, Order::Release { force: 1, area: None }, &[4]);
    assert_eq!(table.duty(1), Duty::Sheet(Attack));
}
