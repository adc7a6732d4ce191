//! The two campaigns and the variants: their data against the rulebook, and what a run says of them.

use super::*;
use sandtable_core::Level;

#[test]
fn each_campaign_has_its_printed_clock_forces_ammunition_and_points() {
    let objectives = "aprilia carroceto dung_farm bell_tower b29_11 vallelata_farm bridge_b28_11 crossroads bridge_a29_04 a26_16 a30_08";
    // Rounds are those at the start and those delivered.
    let expected = [
        (44, "1800", [342, 286], [240 + 50, 500 + 215], objectives, 60, [169, 292]),
        (20, "1000", [142, 85], [108 + 25, 167], "", 0, [169, 0]),
    ];
    for (name, (turns, last, counters, rounds, objectives, vp, steps)) in CAMPAIGNS.into_iter().zip(expected)
    {
        let Compiled { board, description: Description { layout, .. }, .. } = game(name, &[]);
        assert_eq!((board.schedule.last_turn(), layout.turns.last().unwrap().as_str()), (turns, last));
        assert_eq!(Side::BOTH.map(|side| board.roster.units(side).count()), counters, "{name}");
        assert_eq!([0, 1].map(|side| layout.metrics[side].most), rounds, "{name}");
        assert_eq!(
            layout.objectives.iter().map(|objective| objective.id.as_str()).collect::<Vec<_>>().join(" "),
            objectives
        );
        assert_eq!(
            (board.victory.terms.vp().most, [0, 1].map(|count| board.scoring.counts[count].steps)),
            (vp, steps)
        );
    }
    let other_reading = game(CAMPAIGNS[0], &[("rulings.weapons_count_as_one_step", "true")]).board;
    assert_eq!([0, 1].map(|count| other_reading.scoring.counts[count].steps), [175, 307]);
}

#[test]
fn the_loss_tables_and_the_seven_levels_are_as_printed() {
    let [long, short] = CAMPAIGNS.map(|name| game(name, &[]).board);
    let points = |board: &Board, count: usize, lost: &[u32]| -> Vec<i32> {
        lost.iter().map(|&lost| board.scoring.counts[count].vp(lost)).collect()
    };
    assert_eq!(points(&long, 0, &[34, 35, 69, 70, 169]), [0, 10, 10, 25, 25]);
    assert_eq!(points(&long, 1, &[59, 60, 119, 120]), [0, 5, 5, 15]);
    assert_eq!(points(&long, 2, &[79, 80, 139, 140, 199, 200]), [0, -5, -5, -10, -10, -15]);
    assert_eq!(points(&short, 0, &[34, 35, 70, 99, 100]), [0, 10, 25, 25, 45]);
    assert_eq!(points(&short, 2, &[39, 40, 80, 149, 150]), [0, -5, -10, -10, -15]);
    for (board, tops) in [(long, [15, 29, 44, 54, 69, 84]), (short, [4, 14, 19, 24, 29, 39])] {
        let level = |vp| Level::place_of(&board.victory.levels, vp);
        assert!(
            (0..).zip(tops).all(|(at, top)| [level(top), level(top + 1)] == [at, at + 1]) && level(-20) == 0
        );
        assert_eq!(
            board.victory.levels.iter().map(|level| level.winner).collect::<Vec<_>>(),
            [[Some(Side::Second); 3].as_slice(), &[None], &[Some(Side::First); 3]].concat()
        );
    }
}

#[test]
fn every_force_has_ground_to_set_up_on_and_every_vehicle_a_road_to_enter_by() {
    for name in CAMPAIGNS {
        let board = HARNESS.loaded(&with_all_variants(name, ["random"; 2])).compiled.board;
        for (force, counter) in board
            .roster
            .forces
            .iter()
            .flat_map(|force| force.units().map(move |id| (force, id)))
            .map(|(force, id)| (force, board.counter(id)))
        {
            let usable = |cell| {
                counter.foot > 0 || counter.drive == 0 || board.ground(cell).is_drivable(counter.traction)
            };
            assert!(force.zone.iter().any(usable), "{name}: {}", force.id);
        }
    }
}

#[test]
fn the_parts_of_the_score_add_up_and_each_variant_is_used_and_paid_for() {
    let summary = HARNESS.audited(&with_all_variants(CAMPAIGNS[0], ["best"; 2]), 12);
    let parts: f64 =
        summary.metrics.iter().filter(|(id, _)| id.ends_with("_vp")).map(|(_, part)| part.mean).sum();
    assert!((parts - summary.vp.mean).abs() < 1e-9);
    assert!(
        ["4.1a", "4.1b", "4.2a", "4.2b"].iter().all(|&rule| summary.rules[rule].count > 0),
        "{:?}",
        summary.rules
    );
    let paid = 2.0 - 2.0 - 4.0 + 3.0 * summary.rules["4.1b"].rate;
    assert!((summary.metrics["variant_vp"].mean - paid).abs() < 1e-9);
    let tigers = summary.metrics["tigers_ready"];
    assert!(4 <= tigers.min && tigers.min < tigers.max && tigers.max <= 9);
}

#[test]
fn a_variant_that_cannot_arrive_changes_nothing_has_no_price_and_says_why() {
    let cases = [
        (CAMPAIGNS[1], "company-h", "20", "enters outside the play area"),
        (CAMPAIGNS[1], "elefants", "19", "cannot come before 1000"),
        (CAMPAIGNS[1], "railway-guns", "9", "no turn is in daylight"),
    ];
    for (scenario, variant, turns, why) in cases {
        let base = request(scenario, ["best"; 2], &[("clock.turns", turns)]);
        let plain = HARNESS.audited(&base, 3);
        let varied = HARNESS.audited(&base.variant(variant), 3);
        assert_eq!(plain.fingerprint, varied.fingerprint);
        assert!(
            varied.warnings.iter().any(|warning| warning.contains("not applicable") && warning.contains(why)),
            "{:?}",
            varied.warnings
        );
    }
}

#[test]
fn a_variant_has_no_price_without_a_vp_table_and_one_that_lies_idle_is_reported() {
    let short = HARNESS.audited(&request(SCENARIOS[3], ["best"; 2], &[]).variant("elefants"), 20);
    assert!(
        short.rules["4.2b"].count > 0 && short.vp.min >= 0 && short.warnings[0].contains("no price here")
    );
    let idle =
        request(CAMPAIGNS[1], ["best"; 2], &[("sides.german.command.prep.2300", "20")]).variant("elefants");
    let idle = HARNESS.audited(&idle, 3);
    assert!(
        idle.warnings[0].contains("never took effect: its units need an op sheet")
            && idle.metrics["variant_vp"].max == -4
    );
}

#[test]
fn the_elefants_change_nothing_before_their_orders_can_be_drawn() {
    for policy in ["best", "random"] {
        let night = |request: &Request| -> Vec<String> {
            let events = HARNESS.load(request).unwrap().replay(3, 1, false).events;
            events.into_iter().take_while(|event| event.turn < 8).map(|event| event.text).collect()
        };
        let base = request(CAMPAIGNS[0], [policy; 2], &[]);
        assert!(night(&base) == night(&base.clone().variant("elefants")), "{policy}");
    }
}

#[test]
fn a_sudden_victory_ends_the_game_on_the_hour() {
    let summary =
        HARNESS.load(&request(CAMPAIGNS[1], ["best"; 2], &[("scoring.sudden_victory", "-20")])).unwrap();
    let replay = summary.replay(1, 0, true);
    assert!(
        replay.fault.is_none()
            && replay.row.turns == 1
            && replay.events.last().unwrap().text.contains("ends the game")
    );
}
