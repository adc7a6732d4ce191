//! A policy's orders follow from what its side may know, and from nothing else.

use super::*;
use sandtable_core::LogEntry;

/// What a side writes down, and its enemy never sees.
const SECRET: [&str; 4] = ["plot", "sheet_drawn", "sheet_roll", "resupply"];

/// For each of some playouts: the first open event in which two games differ, and how many came before it.
fn first_differences(games: [Request; 2], playouts: u64) -> Vec<(usize, Option<[LogEntry; 2]>)> {
    let games = games.map(|request| HARNESS.load(&request).unwrap());
    let differ = |playout| {
        let [ours, theirs] = games.each_ref().map(|game| {
            let events = game.replay(1, playout, true).events.into_iter();
            events.filter(|event| event.depth > 1 && !SECRET.contains(&event.kind)).collect::<Vec<_>>()
        });
        let same = std::iter::zip(&ours, &theirs).take_while(|(a, b)| a.text == b.text).count();
        (same, std::iter::zip(ours, theirs).nth(same).map(<[_; 2]>::from))
    };
    (0..playouts).map(differ).collect()
}

/// The side whose secret it is acts on it, so the games part. But it must be that side which parts them.
#[track_caller]
fn assert_kept_from_the_enemy_of(side: &str, games: [Request; 2], playouts: u64, least_shared: usize) {
    let differences = first_differences(games, playouts);
    for (shared, events) in &differences {
        let is_own = |events: &[LogEntry; 2]| {
            events.iter().any(|event| event.depth == 2 && event.side.as_deref() == Some(side))
        };
        assert!(events.as_ref().is_none_or(is_own) && *shared >= least_shared, "after {shared}: {events:#?}");
    }
    assert!(differences.iter().any(|(_, events)| events.is_some()), "the secret made no difference at all");
}

#[test]
fn the_enemys_ammunition_changes_no_order_until_he_fires_it() {
    for side in ["british", "german"] {
        let path = format!("sides.{side}.ammunition.105mm.he");
        let games = ["3", "200"].map(|rounds| request(SCENARIOS[0], ["best"; 2], &[(&path, rounds)]));
        // The whole set-up is shared.
        assert_kept_from_the_enemy_of(side, games, 10, 82);
    }
}

#[test]
fn the_enemys_op_sheet_changes_no_order_until_it_takes_effect() {
    let plan = |place| {
        commanders::planned(&format!(
            r#"a = {{ forces = "ksli", mission = "move", route = "{place}", time = "0000", not_before = "0400" }}"#
        ))
    };
    let files = ["dukes", "foresters"].map(plan);
    let games = files.each_ref().map(|file| request(CAMPAIGNS[1], ["best", file.to_str().unwrap()], &[]));
    for (_, events) in first_differences(games.clone(), 4) {
        assert!(events.is_none_or(|[event, _]| event.turn >= 6));
    }
    assert_kept_from_the_enemy_of("british", games, 4, 500);
}

/// The control: the same comparison does see a side react to what lies open.
#[test]
fn but_what_the_enemy_can_see_does_change_his_orders() {
    let games =
        ["1", "30"].map(|fire| request(SCENARIOS[0], ["best"; 2], &[("counters.rifle_platoon.fire", fire)]));
    let is_german = |(_, events): &(usize, Option<[LogEntry; 2]>)| {
        events
            .as_ref()
            .is_some_and(|events| events.iter().all(|event| event.side.as_deref() == Some("german")))
    };
    assert!(first_differences(games, 20).iter().any(is_german));
}
