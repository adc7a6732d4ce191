//! Whole playouts of the built-in scenario.

mod bad_input;
mod caches;
mod conformance;
mod levers;
mod play;
mod positions;
mod secrets;
mod words;

use super::TideOfIron;
use super::board::Traits;
use super::spec::Role;
use sandtable_core::{AnyGame, PlayoutKey};
use sandtable_input::Request;
use sandtable_study::Summary;
use sandtable_study::runner::Batch;
use sandtable_testkit::{Harness, Loaded};

use proptest::prelude::*;

pub static HARNESS: Harness<TideOfIron> = Harness::new(crate::entry);

const SCENARIO: &str = "market-garden/bridge-too-far";
const TEMPLATE: &str = "templates/tide-of-iron/scenario";
const VARIANTS: [&str; 5] = ["", "no-demolitions", "no-bailey-bridges", "clear-weather", "firm-ground"];

/// Attack dice, what they need and defence dice; the mean hits; and the chances of at least 1, 3 and 4.
pub const EXACT_ATTACKS: [(u8, u8, u8, f64, [f64; 3]); 8] = [
    (4, 5, 0, 1.3333, [0.8025, 0.1111, 0.0123]),
    (4, 5, 2, 0.8422, [0.5501, 0.0549, 0.0055]),
    (4, 4, 0, 2.0000, [0.9375, 0.3125, 0.0625]),
    (4, 4, 3, 1.1505, [0.6551, 0.1204, 0.0185]),
    (8, 5, 4, 1.5053, [0.6920, 0.2353, 0.0919]),
    (8, 6, 4, 0.5411, [0.3508, 0.0402, 0.0080]),
    (10, 5, 4, 2.0964, [0.8019, 0.3835, 0.1959]),
    (13, 5, 4, 3.0392, [0.9040, 0.5957, 0.3930]),
];

fn request(changes: &str) -> Request {
    sandtable_testkit::changed(Request::new(SCENARIO), changes)
}

pub fn loaded(changes: &str) -> Loaded<TideOfIron> {
    HARNESS.loaded(&request(changes))
}

fn run(changes: &str, playouts: u64, audit: bool) -> Summary {
    let summary = HARNESS.load(&request(changes)).unwrap().run(&Batch::new(playouts).with_audit(audit));
    summary.unwrap_or_else(|error| panic!("{changes}: {error}"))
}

/// XXX Corps with the first `airborne` of the other Allied forces, against one squad in each garrison.
fn thinned(airborne: usize, changes: &str) -> String {
    let board = loaded("").compiled.board;
    let is_kept =
        |&(at, force): &(usize, &super::board::Force)| at <= airborne && force.side == super::board::ATTACKER;
    let others =
        board.roster.forces.iter().enumerate().filter(|force| !is_kept(force)).flat_map(|(_, force)| {
            let board = &board;
            let kinds = force.units.of(force.side).map(|unit| board.roster.counter(unit).kind);
            kinds.map(move |kind| {
                let id = &board.profiles.kinds[kind].id;
                format!("forces.{}.units.{id}={} ", force.id, u8::from(id == "leaders"))
            })
        });
    others.collect::<String>() + changes
}

#[test]
fn each_force_has_the_printed_figures_bases_and_vehicles() {
    let board = loaded("").compiled.board;
    let count = |force: &super::board::Force| {
        let profiles =
            || force.units.of(force.side).map(|unit| board.profile(board.roster.counter(unit).profile));
        let figures = |role| {
            profiles()
                .flat_map(|profile| &profile.figures)
                .filter(|&&figure| board.profiles.figures[usize::from(figure)].role == role)
                .count()
        };
        let [regular, elite, officer, mortar, mg] =
            [Role::Regular, Role::Elite, Role::Officer, Role::Mortar, Role::MachineGun].map(figures);
        let vehicles = profiles().filter(|profile| profile.is(Traits::VEHICLE)).count();
        [profiles().count() - vehicles, regular, elite, officer, mortar, mg, vehicles]
    };
    let printed = [
        [14, 36, 8, 4, 2, 2, 29],
        [9, 24, 6, 2, 1, 1, 0],
        [9, 24, 6, 2, 1, 1, 0],
        [12, 30, 8, 2, 2, 2, 0],
        [2, 8, 0, 0, 0, 0, 2],
        [2, 8, 0, 0, 0, 0, 2],
        [5, 6, 4, 2, 2, 2, 0],
        [8, 18, 4, 2, 2, 2, 5],
        [8, 18, 4, 2, 2, 2, 4],
        [9, 22, 4, 2, 2, 2, 4],
        [4, 16, 0, 0, 0, 0, 2],
        [4, 16, 0, 0, 0, 0, 2],
        [3, 12, 0, 0, 0, 0, 1],
    ];
    assert_eq!(board.roster.forces.iter().map(count).collect::<Vec<_>>(), printed);
}

#[test]
fn best_clearly_beats_random_on_each_side() {
    let [both, allies, germans, neither] =
        ["", "german:random", "allied:random", "allied:random german:random"]
            .map(|changes| run(changes, 60, false));
    assert!(allies.score.value - neither.score.value > 0.5 && allies.score.value - both.score.value > 0.5);
    assert!(
        both.vp.low > germans.vp.high && both.steps_lost["german"].low > germans.steps_lost["german"].high
    );
}

#[test]
fn on_a_clear_road_the_tanks_reach_arnhem() {
    let simulation =
        HARNESS.load(&request(&thinned(3, "no-demolitions victory.allied_major.at_once=true"))).unwrap();
    let rows: Vec<_> = (0..10).map(|playout| simulation.replay(1, playout, true).row).collect();
    assert!(rows.iter().filter(|row| row.level == 3).count() >= 8, "{rows:?}");
}

#[test]
fn best_bridges_a_river_whose_bridge_is_blown() {
    let blown = "demolition.needs=1 demolition.needs_once_crossed=1 demolition.cost=1";
    let [with, without] =
        ["", "no-bailey-bridges"].map(|variant| run(&thinned(0, &format!("{blown} {variant}")), 20, true));
    assert!(
        with.metrics["nijmegen_bridge_blown"].mean > 0.9 && with.metrics["bailey_bridges_built"].mean > 0.9,
        "{:?}",
        with.metrics
    );
    assert!(
        with.objectives["nijmegen_bridge"].rate > 0.7 && without.objectives["nijmegen_bridge"].rate < 0.1
    );
}

#[test]
fn figures_with_no_firepower_or_range_lead_to_no_illegal_order() {
    for changes in
        ["figures.elite.infantry_fire=0", "figures.elite.infantry_range=0 figures.officer.infantry_range=0"]
    {
        HARNESS.audited(&sandtable_testkit::changed(Request::new(TEMPLATE), changes), 200);
    }
}

#[test]
fn the_poles_come_as_the_weather_odds_say() {
    let loaded = loaded(&thinned(0, "forces.xxx_corps.round=40 forces.poles.units.mg=1 turns.rounds=8"));
    let metrics = &loaded.layout().metrics;
    let column = metrics.iter().position(|metric| metric.id == "poles_arrival_round").unwrap();
    let mut game = loaded.game(0);
    let mut counts = [0.0; 8];
    let trials = 5400;
    for playout in 0..trials {
        game.restart(PlayoutKey::new(1, playout));
        game.play_out().unwrap();
        counts[game.outcome().row.metrics[column] as usize] += 1.0;
    }
    let exact = [1.0, 0.0, 0.0, 0.0, 9.0, 9.0, 6.0, 2.0].map(|share: f64| share / 27.0 * trials as f64);
    assert!(
        counts.iter().zip(exact).all(|(count, exact)| (count - exact).abs() <= 3.0 * exact.sqrt()),
        "{counts:?}"
    );
    let clear = run("clear-weather turns.rounds=5", 10, false).metrics["poles_arrival_round"];
    assert_eq!((clear.min, clear.max), (4, 4));
}

#[test]
fn the_last_level_whose_conditions_hold_is_the_result() {
    let early = "turns.rounds=3 demolition.needs=1 demolition.needs_once_crossed=1 demolition.cost=1";
    let blown = run(&thinned(0, &format!("{early} german:cautious")), 10, true);
    let standing = run(&thinned(0, &format!("{early} no-demolitions")), 10, true);
    assert_eq!((blown.levels["German minor"].count, standing.levels["German major"].count), (10, 10));
    let won = run(&thinned(0, "no-demolitions victory.allied_major.tanks.count=3"), 10, true);
    assert_eq!(won.levels["Allied minor"].count, 10);
}

#[test]
fn the_timeline_follows_the_leading_tank_along_the_highway() {
    let loaded = loaded("");
    let advance = loaded.layout().advance.as_ref().unwrap();
    assert_eq!(advance.marks.iter().map(|(mile, _)| *mile).collect::<Vec<_>>(), [10, 24, 39, 51]);
    let (_, outcome) = loaded.witnessed(0);
    assert!(
        outcome.advance.is_sorted() && outcome.advance[0] <= 6 && outcome.advance[12] > 10,
        "{:?}",
        outcome.advance
    );
}

#[test]
fn each_guess_at_the_zones_and_entry_hexes_changes_the_play_on_either_map() {
    let guesses =
        ["boards-in-rows", "odd-boards-west", "entries-reversed", "entries-north", "entries-at-arnhem"];
    for map in ["", "short-corridor"] {
        let mut seen = vec![run(map, 2, true).fingerprint];
        for guess in guesses {
            let fingerprint = run(&format!("{map} {guess}"), 2, true).fingerprint;
            assert!(!seen.contains(&fingerprint), "{map} {guess}");
            seen.push(fingerprint);
        }
    }
}

/// A change here is a change of play. Accept it only if that is what was meant.
#[test]
fn fingerprints() {
    let line = |changes: &str| format!("{changes} {}\n", run(changes, 20, false).fingerprint);
    insta::assert_snapshot!(
        VARIANTS.into_iter().chain(["allied:random german:random"]).map(line).collect::<String>()
    );
}

#[test]
fn transcript() {
    let replay = HARNESS.load(&request("")).unwrap().replay(1, 0, true);
    let lines = replay.events.iter().filter(|event| event.turn == 1);
    insta::assert_snapshot!(
        lines.map(|event| format!("{}{}\n", "  ".repeat(event.depth.into()), event.text)).collect::<String>()
    );
}

const SWITCHES: [&str; 29] = [
    "short-corridor",
    "close-country",
    "boards-in-rows",
    "entries-north",
    "firm-ground",
    "allied:random",
    "german:random",
    "turns.initiative=german",
    "turns.actions=2",
    "rulings.drift_on_equal=true",
    "rulings.arrive_before_actions=true",
    "rulings.op_fire_at_set_up=false",
    "rulings.tie_passes_initiative=false",
    "rulings.demolition_fatigues=false",
    "rulings.any_road_exit_slows=true",
    "rulings.wreck_closes_road=false",
    "victory.allied_major.at_once=true",
    "roads.narrow=false",
    "movement.stack=2",
    "movement.stack_vehicles=3",
    "movement.mount=1",
    "demolition.cost=1",
    "command.pays=3",
    "hits.wreck_building=2 hits.clear_wire=1 hits.rout_pinned=2",
    "terrain.rough.level=1 terrain.hill.level=2",
    "terrain.woods.blocks_sight=false",
    "sides.german.operations=double_time,lay_smoke,camouflage,lay_razor_wire",
    "sides.allied.operations=double_time,lay_smoke,camouflage,lay_razor_wire",
    "forces.blue_group.units.bailey_truck=1 forces.blue_group.units.medics=2 forces.blue_group.units.gmc=1",
];

proptest! {
    #![proptest_config(sandtable_testkit::seeded(sandtable_testkit::cases(24)))]
    #[test]
    fn any_mix_of_rulings_plays_cleanly(switches in prop::sample::subsequence(&SWITCHES[..], 0..12)) {
        let mut switches = switches;
        if switches.starts_with(&SWITCHES[..2]) {
            switches.remove(1);
        }
        let summary = run(&switches.join(" "), 4, true);
        prop_assert_eq!(summary.refused_orders.values().sum::<u64>(), 0);
    }
}
