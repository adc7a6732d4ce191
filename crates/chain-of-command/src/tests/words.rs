//! Games that are played for VP, in the words that all systems share, and the bench that is written in them.

use super::HARNESS;
use sandtable_input::Request;
use sandtable_testkit::{Summary, changed};

const TEMPLATE: &str = "templates/chain-of-command/scenario";

fn bench(name: &str, changes: &str, playouts: u64) -> Summary {
    HARNESS.audited(&changed(Request::new(HARNESS.bench(name)), changes), playouts)
}

#[test]
fn every_policy_plays_the_bench_within_the_rules() {
    HARNESS.assert_bench_is_sound(&[
        "meeting",
        "counterattack",
        "attrition",
        "breakout",
        "held-out/brickworks",
    ]);
}

#[test]
fn objectives_that_start_with_neither_side_score_for_nobody_until_they_are_taken() {
    let [first_phase, whole] = ["limits.phases=1", ""].map(|changes| bench("meeting", changes, 200));
    assert_eq!((first_phase.vp.mean, first_phase.score.value), (0.0, 0.5));
    let taken: f64 = whole.objectives.values().map(|objective| objective.rate).sum();
    assert!((0.3..2.5).contains(&taken), "{taken}");
}

#[test]
fn the_second_side_attacks_when_the_first_holds_the_objectives() {
    assert!(bench("counterattack", "", 200).score.value < 0.6);
    let unbreakable =
        bench("counterattack", "sides.holders.morale=100 sides.relief.morale=100 limits.phases=200", 50);
    assert!(
        unbreakable.objectives.values().all(|objective| objective.rate < 0.9),
        "{:?}",
        unbreakable.objectives
    );
}

#[test]
fn where_only_losses_score_there_is_a_fight_and_the_vp_are_the_men_lost() {
    let summary = bench("attrition", "", 100);
    let lost = |side: &str| summary.steps_lost[side].mean;
    assert!(lost("patrol") + lost("outpost") > 10.0);
    assert!((summary.vp.mean - (lost("outpost") - lost("patrol"))).abs() < 1e-9);
}

#[test]
fn a_side_whose_morale_is_gone_loses_whatever_its_vp() {
    let changes = "victory.raid.from=900 limits.phases=600 sides.outpost.morale=1 sides.patrol.morale=60";
    assert!(bench("attrition", changes, 50).score.value > 0.9);
}

#[test]
fn a_count_wins_as_the_turn_ends() {
    let changes = "scoring.sudden.both.winner=holders limits.phases=600";
    let [sudden, usual] = [changes, "limits.phases=600"].map(|changes| bench("counterattack", changes, 200));
    assert!(sudden.score.value > usual.score.value + 0.2);
    assert!(sudden.metrics["phases"].mean < usual.metrics["phases"].mean);
}

#[test]
fn a_post_starts_without_the_men_that_it_has_lost() {
    let steps = |changes| {
        let request = changed(Request::new(HARNESS.bench("counterattack")), changes);
        HARNESS.loaded(&request).layout().formations[0].steps
    };
    assert_eq!(steps("posts.trench.lost=0") - steps(""), 4);
}

#[test]
fn vp_that_could_not_count_are_refused() {
    HARNESS.assert_faults(TEMPLATE, false, &[("objectives.farmhouse.vp=2", "a table `victory`")]);
    let exit = "scoring.exits.road.side=south scoring.exits.road.each=1 scoring.exits.road.zone=[0,44,72,90]";
    let cases = [(exit, "off the table"), ("victory.north_victory.winner=draw", "each side needs a level")];
    HARNESS.assert_faults(&HARNESS.bench("meeting"), false, &cases);
    HARNESS.assert_faults(
        &HARNESS.bench("counterattack"),
        false,
        &[("posts.trench.lost=40", "outside"), ("posts.trench.shock=40", "outside")],
    );
}

#[test]
fn a_post_starts_with_its_shock() {
    let [fresh, pinned] = ["", "posts.trench.shock=11"]
        .map(|shock| bench("counterattack", &format!("limits.phases=1 {shock}"), 20).rules["pinned"].rate);
    assert!(fresh < 0.5 && pinned == 1.0, "{fresh}, {pinned}");
}

#[test]
fn a_side_with_an_exit_makes_for_it_and_is_not_beaten_once_it_has_all_left() {
    let alone = "night.visibility=0 night.turns=200 forces.screen.units.german_squad=0 posts.farm.at=[1,1] sides.ring.morale=100";
    let summary = bench("breakout", alone, 50);
    assert!(summary.metrics["phases"].mean < 60.0 && summary.score.value > 0.95, "{summary:?}");
    assert!(summary.vp.mean > 4.0 && summary.vp.mean <= 5.0, "{}", summary.vp.mean);
}

#[test]
fn a_player_goes_round_mines_where_he_can_and_through_them_where_he_cannot() {
    let mined = |area: &str| {
        let changes = format!("table.features.mines.area={area} limits.phases=200");
        bench("breakout", &changes, 100).rules["mines"].rate
    };
    assert!(mined("[24,20,48,24]") < 0.15 && mined("[0,12,72,16]") > 0.95);
}
