//! How `best` plays scenarios of other kinds, what scores in them, and what must not move their odds.

use super::{HARNESS, SUPPORT, run};
use sandtable_study::Simulation;
use sandtable_study::runner::Batch;
use sandtable_testkit::score;

const TEMPLATE: &str = "templates/lightning-war/scenario";
const GARRISON: &str = "squad = 3, machine_gun = 2";

type Move = fn(i32, i32) -> (i32, i32);

/// An attack on a square board, each of whose points is moved by `place`.
fn hamlet(place: Move, garrison: &str, changes: &str) -> Simulation {
    let at = |points: &[(i32, i32)]| {
        format!("{:?}", points.iter().flat_map(|&(x, y)| <[i32; 2]>::from(place(x, y))).collect::<Vec<_>>())
    };
    let text = format!(
        r#"format = 1
include = "series/lightning-war"
title = "Hamlet"
date = 1944-07-18
turns = 18
sides = {{ blue = {{}}, red = {{}} }}
wind.strength = "calm"
table.width = 1200
table.depth = 1200
table.features.knoll = {{ terrain = "hill", area = {} }}
table.features.copse = {{ terrain = "woods", area = {} }}
attacker = {{ nation = "uk", zone = {}, guns.field = {{ type = "gun", calibre = "light", size = "battalion", ammunition = 5 }} }}
defender = {{ nation = "germany", zone = {}, guns.mortars = {{ type = "mortar", calibre = "light", ammunition = 4 }} }}
forces.left = {{ side = "blue", units = {{ squad = 3, machine_gun = 1 }}, route = {} }}
forces.right = {{ side = "blue", units.squad = 4, route = {} }}
forces.garrison = {{ side = "red", shelter = "foxholes", units = {{ {garrison} }}, route = {} }}
objectives.hamlet = {{ at = {} }}
victory = {{ red = {{ from = 0, winner = "red" }}, blue = {{ from = 1, winner = "blue" }} }}
"#,
        at(&[(100, 80), (300, 250)]),
        at(&[(720, 450), (880, 620)]),
        at(&[(0, 0), (1200, 300)]),
        at(&[(0, 900), (1200, 1200)]),
        at(&[(380, 200), (430, 900)]),
        at(&[(700, 150), (570, 900)]),
        at(&[(500, 880)]),
        at(&[(500, 900)]),
    );
    HARNESS.load_text(&text, changes)
}

fn as_it_is(x: i32, y: i32) -> (i32, i32) {
    (x, y)
}

#[test]
fn every_policy_plays_the_bench_within_the_rules() {
    HARNESS.assert_bench_is_sound(&["meeting", "counterattack", "attrition", "breakout", "held-out/ridge"]);
}

#[test]
fn the_order_of_a_forces_keys_changes_no_game() {
    let [one, other] =
        [GARRISON, "machine_gun = 2, squad = 3"].map(|units| score(&hamlet(as_it_is, units, ""), 300));
    assert_eq!(one, other);
}

/// The hamlet, mirrored and turned.
pub(super) fn turned() -> Vec<Simulation> {
    let places: [Move; 4] =
        [as_it_is, |x, y| (1200 - x, y), |x, y| (1200 - x, 1200 - y), |x, y| (y, 1200 - x)];
    places.map(|place| hamlet(place, GARRISON, "")).into()
}

#[test]
fn more_shells_never_cost_the_defender() {
    let with = |turns: u8| {
        let guns = ["mortars", "field"].map(|guns| format!("defender.guns.{guns}.ammunition={turns}"));
        run(TEMPLATE, &guns.join(" "), 1500).score.value
    };
    let scores = [0, 2, 6].map(with);
    assert!(scores.is_sorted_by(|fewer, more| *more < fewer + 0.02), "{scores:?}");
}

#[test]
fn counterbattery_fire_does_not_crowd_out_calls() {
    let game = HARNESS.load(&sandtable_input::Request::new(SUPPORT)).unwrap();
    let events: Vec<_> = (0..20).flat_map(|playout| game.replay(1, playout, false).events).collect();
    let count = |kind| {
        events.iter().filter(|event| event.kind == kind && event.side.as_deref() == Some("attacker")).count()
    };
    assert!(
        3 * count("call") > 2 * count("counterbattery") && count("counterbattery") > 0,
        "{} {}",
        count("call"),
        count("counterbattery")
    );
}

#[test]
fn losses_exits_and_turns_enter_the_total() {
    let summary = |name: &str| run(&HARNESS.bench(name), "", 100);
    let attrition = summary("attrition");
    let lost = |side: &str| attrition.steps_lost[side].mean;
    assert!(
        (attrition.vp.mean - (2.0 * lost("german") - lost("soviet"))).abs() < 1e-9 && lost("german") > 5.0
    );
    assert!(summary("breakout").metrics["exit_vp"].min < -3);
    let by_turn = summary("meeting").metrics["turn_vp"];
    assert!(by_turn.min < 0 && by_turn.max > 0);
}

#[test]
fn a_count_ends_the_game_at_once() {
    let game = hamlet(as_it_is, GARRISON, "scoring.sudden.blood.winner=red scoring.sudden.blood.steps=1");
    let summary = game.run(&Batch::new(50).with_audit(true)).unwrap();
    let last = game.replay(1, 0, true).events.pop().unwrap();
    assert!(summary.score.value < 0.05 && last.turn < 12, "{}", last.turn);
}

#[test]
fn a_force_may_start_short_of_men_and_gone_to_ground() {
    let steps = |changes| hamlet(as_it_is, GARRISON, changes).layout().formations[2].steps;
    assert_eq!(steps("") - steps("forces.garrison.lost=5"), 5);
    let events = hamlet(as_it_is, GARRISON, "forces.garrison.down=true").replay(1, 0, true).events;
    assert!(
        events
            .iter()
            .any(|event| event.turn == 1 && event.text.contains("Garrison") && event.text.contains(" up"))
    );
    HARNESS.assert_faults(TEMPLATE, false, &[("forces.garrison.lost=60", "can lose at most")]);
}
