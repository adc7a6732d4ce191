//! The words for what scores that all systems share, and the bench that is written in them.

use super::HARNESS;
use sandtable_input::Request;
use sandtable_testkit::{Batch, Summary, changed};

const TEMPLATE: &str = "templates/firestorm/scenario";

fn play(text: &str) -> Summary {
    let game = HARNESS.load_text(&format!("format = 1\ninclude = '{TEMPLATE}'\n{text}"), "");
    game.run(&Batch::new(200).with_audit(true)).unwrap()
}

#[test]
fn every_policy_plays_the_bench_within_the_rules() {
    HARNESS.assert_bench_is_sound(&["meeting", "counterattack", "attrition", "held-out/peninsula"]);
}

#[test]
fn a_table_that_pays_both_sides_alike_is_the_same_as_a_number() {
    let table = play("objectives.airfield = { vp = { invader = 30, garrison = 30 } }");
    assert_eq!(table.fingerprint, play("").fingerprint);
}

#[test]
fn a_beach_which_is_never_lost_pays_in_each_of_the_three_rounds() {
    assert_eq!(play("objectives.west_beach.each_turn.invader = 7").metrics["turn_vp"].mean, 21.0);
}

#[test]
fn losses_and_the_price_of_an_option_enter_the_lead() {
    let summary = play(
        "scoring.losses.kills = { side = 'garrison', each = 3 }\noptions.air = { buyer = 'invader', price = 4 }",
    );
    let mean = |id: &str| summary.metrics[id].mean;
    assert!((mean("kills_loss_vp") - 3.0 * summary.steps_lost["garrison"].mean).abs() < 1e-9);
    assert_eq!(mean("variant_vp"), -4.0);
    assert!((summary.vp.mean - (mean("invader_vp") - mean("garrison_vp"))).abs() < 1e-9);
}

#[test]
fn a_count_or_a_lead_ends_the_game_with_the_round() {
    let battles = |summary: &Summary| summary.metrics["battles"].mean;
    let by_count =
        play("objectives.west_beach = 0\nscoring.sudden.ashore = { winner = 'invader', objectives = 1 }");
    let by_lead = play("scoring.sudden_defeat = 500");
    let whole = battles(&play(""));
    assert!(
        by_count.score.value == 1.0 && battles(&by_count) < whole / 2.0 && battles(&by_lead) < whole / 2.0
    );
}

#[test]
fn an_objective_may_start_with_the_first_side() {
    let granted = changed(Request::new(TEMPLATE), "objectives.dunes.held_by=invader");
    let board = HARNESS.loaded(&granted).compiled.board;
    assert_eq!(board.lodgement.len(), 3);
    let cases = [
        ("objectives.west_beach.held_by=garrison", "starts with this sector"),
        ("objectives.north_jetty.held_by=invader", "entry point"),
    ];
    HARNESS.assert_faults(TEMPLATE, false, &cases);
}

#[test]
fn an_objective_that_starts_with_neither_side_pays_nobody_until_it_is_taken_or_fought_for() {
    let paid = |held_by: &str| {
        let objective =
            format!("objectives.north_jetty = {{ each_turn.garrison = 1, held_by = '{held_by}' }}");
        -play(&objective).metrics["turn_vp"].mean
    };
    assert!(0.0 < paid("none") && paid("none") < paid("garrison") - 0.1, "{}", paid("none"));
}
