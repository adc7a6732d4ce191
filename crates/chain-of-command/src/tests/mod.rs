//! Whole playouts of the built-in scenario.

mod conformance;
mod digest;
mod extremes;
mod play;
mod positions;
mod reports;
mod words;

use crate::ChainOfCommand;
use crate::board::Board;
use crate::rules::Referee;
use crate::state::State;
use sandtable_core::{Context, PlayoutKey, Progress, Side};
use sandtable_input::Request;
use sandtable_study::Summary;
use sandtable_testkit::{Harness, Loaded, cases, changed, seeded};

use proptest::prelude::*;

pub static HARNESS: Harness<ChainOfCommand> = Harness::new(crate::entry);

const SCENARIO: &str = "uman/river-crossing";
const VARIANTS: [&str; 5] = ["", "no-searchlights", "long-beam", "no-recycling", "daylight"];

fn request(changes: &str) -> Request {
    changed(Request::new(SCENARIO), changes)
}

pub fn loaded(changes: &str) -> Loaded<ChainOfCommand> {
    HARNESS.loaded(&request(changes))
}

/// Looks at the table between any two steps of some games, of good players and of random ones.
pub fn each_position(mut look: impl FnMut(&Board, &State)) {
    let games = [
        "",
        "daylight soviet:rush german:aggressive points-forward",
        "soviet:random german:random sections.soviet_squad.teams=mg34,riflemen,riflemen",
    ];
    for loaded in games.map(loaded) {
        let board = loaded.board();
        for playout in 0..20 {
            let policies = Side::BOTH.map(|side| loaded.players[side].policy(board, side));
            let cx = &mut Context::new(board, loaded.layout(), PlayoutKey::new(1, playout), policies);
            let state = &mut State::new(board);
            while Referee::new(board, state, cx).advance() == Progress::Playing {
                look(board, state);
            }
        }
    }
}

fn run(changes: &str, playouts: u64) -> Summary {
    HARNESS.audited(&request(changes), playouts)
}

#[test]
fn the_sides_have_the_printed_morale_sentries_and_points() {
    let [soviet, german] = loaded("").compiled.board.armies;
    assert_eq!((soviet.morale, soviet.edge_points, soviet.hands.len()), (35, 3, 3));
    assert_eq!((german.morale, german.points.len(), german.sentries.len()), (20, 3, 6));
    assert_eq!(german.sentries.filter(|team| german.teams[team].leader.is_some()).len(), 1);
}

#[test]
fn best_seldom_reaches_the_cap() {
    assert!(run("", 300).metrics["reached_cap"].mean < 0.05);
}

#[test]
fn a_game_that_reaches_a_cap_is_unfinished_and_its_alarm_phase_is_the_last() {
    let summary = run("limits.phases=3 soviet:sneak", 20);
    assert_eq!(summary.levels["Unfinished"].count, 20);
    assert_eq!(summary.metrics["reached_cap"].min, 1);
    assert_eq!(summary.metrics["alarm_phase"].min, 3);
    assert_eq!(summary.metrics["alarm_cause"].max, 0);
    assert_eq!(summary.vp.min, 15);
    for cap in ["limits.phases=3", "limits.turns=1"] {
        let loaded = loaded(cap);
        let (_, outcome) = loaded.witnessed(0);
        assert_eq!(loaded.layout().unfinished, Some(outcome.row.level.into()));
        assert!(HARNESS.transcript_of(&request(cap), |_| true).ends_with("is unfinished\n"));
    }
}

#[test]
fn the_state_grows_with_the_forces() {
    let bytes = |changes: &str| {
        let state = State::new(loaded(changes).board());
        let lists = state.sides.iter().map(|troops| {
            troops.teams.heap_bytes()
                + troops.bearings.heap_bytes()
                + troops.leaders.heap_bytes()
                + troops.broken_by.heap_bytes()
        });
        size_of::<State>() + lists.sum::<usize>() + state.suspicion.sightings.heap_bytes()
    };
    println!("{} inline, {} in all", size_of::<State>(), bytes(""));
    assert!(bytes("three-german-squads") < bytes(""));
    assert!(bytes("") < 6000, "{}", bytes(""));
}

#[test]
fn faults_in_independent_parts_are_all_found_and_none_is_echoed() {
    let paths = |changes: &[&str]| {
        let mut paths = HARNESS.faulty_paths(&request(&changes.join(" ")));
        paths.sort();
        paths
    };
    let independent = [
        "forces.german_1.side=finnish",
        "forces.soviet_1.units.tiger=1",
        "forces.soviet_2.units.panther=1",
        "jump_off.west.at=36,36",
        "objectives.east_bridge.bridge=south",
        "posts.far_east.section=picket",
        "searchlights.at=500,1",
        "table.features.mill.terrain=wods",
        "table.features.orchard.area=1,2,3",
        "teams.mg34.arm=musket",
        "teams.mg34.weapon=gatling",
        "vehicles.t_26.gun=railgun",
    ];
    assert_eq!(paths(&independent), independent.map(|change| change.split_once('=').unwrap().0));
    assert_eq!(paths(&["table.width=1"]), ["table.width"]);
    assert_eq!(paths(&["river.at=70"]), ["river"]);
    assert_eq!(
        paths(&["forces.soviet_1.units.soviet_squad=64"]).len(),
        2,
        "too many teams, and too many leaders"
    );
    assert_eq!(paths(&["sections.gun_45mm.leader=nobody"]), [""; 0], "no force has one");
}

#[test]
fn sneaking_puts_off_the_alarm_and_one_hand_a_side_lengthens_the_night() {
    let [sneak, rush, one] =
        ["soviet:sneak", "soviet:rush", "soviet:sneak sides.soviet.hands=1 sides.german.hands=1"]
            .map(|changes| run(changes, 100).metrics);
    assert!(sneak["alarm_phase"].low > 3.0 * rush["alarm_phase"].high);
    assert!(one["dawn_phase"].low > 1.5 * sneak["dawn_phase"].high);
}

#[test]
fn a_fault_is_refused_with_its_cause() {
    let cases = [
        ("jump_off.west.at=36,36", "in the river"),
        ("jump_off.west.at=200,60", "off the table"),
        ("table.features.mill.area=1,2,3", "four figures"),
        ("table.features.mill.terrain=wods", "did you mean `woods`?"),
        ("river.at=70", "leaves no bank"),
        ("forces.soviet_1.units.soviet_squad=60", "at most 64"),
        ("forces.soviet_1.units.tiger=1", "unknown unit"),
        ("teams.mg34.crew=4", "more than its `men`"),
        ("morale.setbacks.point_lost=1,2", "6 faces"),
        ("objectives.foothold.bridge=west", "one of `at`"),
        ("night.visibility=-1", "outside 0 to 400"),
    ];
    HARNESS.assert_faults(SCENARIO, false, &cases);
}

#[test]
fn what_is_suspect_is_warned_of() {
    let cases = [
        ("sides.soviet.edge_points=0", "no jump-off points"),
        ("sides.german.hands=4", "more `hands` than forces"),
        ("searchlights.at=70,70", "no sentry starts beside"),
    ];
    HARNESS.assert_faults(SCENARIO, true, &cases);
}

/// A change here is a change of play. Accept it only if that is what was meant.
#[test]
fn fingerprints() {
    let line = |changes: &str| format!("{changes} {}\n", run(changes, 20).fingerprint);
    insta::assert_snapshot!(
        VARIANTS.into_iter().chain(["soviet:random german:random"]).map(line).collect::<String>()
    );
}

#[test]
fn transcript() {
    let mut lines = 0..250;
    insta::assert_snapshot!(HARNESS.transcript_of(&request("soviet:rush"), |_| lines.next().is_some()));
}

const SWITCHES: [&str; 22] = [
    "points-forward",
    "soviet:random",
    "german:random",
    "sides.soviet.hands=1",
    "sides.german.hands=2",
    "sides.soviet.quality=green",
    "sides.german.quality=elite",
    "sides.soviet.one_unit_per=point",
    "sides.german.recycles=true",
    "rulings.whole_side_repeats=true",
    "rulings.bought_turns_are_natural=true",
    "rulings.squads_act_on_one=true",
    "rulings.sentries_cost_morale=false",
    "boats.survivors_lost=false",
    "boats.rowing_dice=2 boats.count=16",
    "river.width=3",
    "command.points=1",
    "command.room=0",
    "night.surprise=false",
    "teams.sentry.men=2",
    "sections.soviet_squad.teams=mg34,riflemen,riflemen",
    "limits.turns=4",
];

proptest! {
    #![proptest_config(seeded(cases(40)))]
    #[test]
    fn any_mix_of_rulings_plays_cleanly(switches in prop::sample::subsequence(&SWITCHES[..], 0..12)) {
        prop_assert_eq!(run(&switches.join(" "), 10).refused_orders.values().sum::<u64>(), 0);
    }
}
