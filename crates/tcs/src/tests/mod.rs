//! The built-in scenarios and policies: their data against the rulebook, and whole playouts.

mod accidents;
mod campaigns;
mod commanders;
mod conformance;
mod inputs;
mod levers;
mod positions;
mod roles;
mod secrets;
mod tactics;

use super::board::{Board, Light, Start};
use super::spec::{Class, Spec};
use super::*;
use sandtable_core::Compiled;
use sandtable_input::{Inputs, Request};

use sandtable_study::runner::Batch;
use sandtable_testkit::Harness;

pub static HARNESS: Harness<Tcs> = Harness::new(crate::entry);

const SCENARIOS: [&str; 4] = ["duke-of-boots", "scotland-forever", "fighting-micks", "swords-of-sherwood"];
const CAMPAIGNS: [&str; 2] = ["high-price", "brigade-stands-firm"];
const VARIANTS: [&str; 4] = ["naval-gunfire", "company-h", "railway-guns", "elefants"];
const POLICIES: [&str; 5] = ["best", "random", "historical", "cautious", "aggressive"];

fn request(scenario: &str, [german, british]: [&str; 2], set: &[(&str, &str)]) -> Request {
    let request =
        Request::new(format!("raging-storm/{scenario}")).policy("german", german).policy("british", british);
    set.iter().fold(request, |request, &(path, value)| request.set(path, value))
}

pub(super) fn with_all_variants(scenario: &str, policies: [&str; 2]) -> Request {
    VARIANTS.into_iter().fold(request(scenario, policies, &[]), Request::variant)
}

pub(super) fn game(scenario: &str, set: &[(&str, &str)]) -> Compiled<Tcs> {
    HARNESS.loaded(&request(scenario, ["random"; 2], set)).compiled
}

fn whole_spec() -> Spec {
    Inputs::body(&HARNESS.resolve(&request(SCENARIOS[0], ["best"; 2], &[])).unwrap().scenario).read().unwrap()
}

#[test]
fn the_order_of_battle_has_628_counters_besides_the_options_and_the_printed_steps() {
    let spec = whole_spec();
    let count = |ids: &[&str], weigh: &dyn Fn(&str) -> u32| -> u32 {
        ids.iter()
            .flat_map(|&id| &spec.formations[id].units)
            .map(|(counter, count)| u32::from(count.value) * weigh(counter))
            .sum()
    };
    let all: Vec<&str> = spec.formations.keys().map(String::as_str).collect();
    assert_eq!(count(&all, &|_| 1) - count(&["company_h", "panzerjager_653"], &|_| 1), 628);
    let foot = |id: &str| {
        let counter = &spec.counters[id];
        u32::from(matches!(counter.class, Class::Infantry | Class::MachineGun | Class::Mortar))
            * u32::from(*counter.steps)
    };
    assert_eq!(count(&["dukes", "foresters", "ksli", "middlesex_c"], &foot), 169);
    let rest = [
        "irish_guards",
        "scots_guards",
        "grenadier_guards",
        "gordons",
        "recce",
        "middlesex_a",
        "middlesex_b",
    ];
    assert_eq!(count(&rest, &foot), 292);
    assert_eq!(spec.batteries.len(), 14 + 13);
}

#[test]
fn each_scenario_has_its_printed_clock_forces_ammunition_and_objectives() {
    let expected = [
        (11, "0700", [54, 28], [156, 70], [35, 45], "a23_22 a28_18 a21_19 a26_16"),
        (12, "0720", [44, 28], [145, 70], [40, 54], "b08_23 b12_19 b13_22 b18_19 b23_24"),
        (10, "1000", [39, 21], [95, 46], [40, 45], "a23_01 a29_04 b28_31"),
        (10, "1200", [51, 24], [135, 61], [45, 55], "a27_08 a27_09 a26_08 a30_08"),
    ];
    for (name, (turns, last, counters, steps, rounds, objectives)) in SCENARIOS.into_iter().zip(expected) {
        let Compiled { board, description: Description { layout, .. }, .. } = game(name, &[]);
        assert_eq!(
            (board.schedule.last_turn(), layout.turns.last().unwrap().as_str()),
            (turns, last),
            "{name}"
        );
        assert_eq!(Side::BOTH.map(|side| board.roster.units(side).count()), counters, "{name}");
        assert_eq!(Side::BOTH.map(|side| layout.steps(side)), steps, "{name}");
        assert_eq!([0, 1].map(|side| layout.metrics[side].most), rounds, "{name}");
        assert_eq!(
            layout.objectives.iter().map(|objective| objective.id.as_str()).collect::<Vec<_>>().join(" "),
            objectives
        );
    }
}

#[test]
fn night_turns_last_an_hour_and_44_turns_from_2300_end_at_1800() {
    let turns = game(SCENARIOS[0], &[("clock.turns", "44")]).board.schedule.turns;
    let at = |turn: usize| (turns[turn].time.to_string(), turns[turn].light);
    assert_eq!(
        [at(7), at(8), at(11), at(44)].map(|(time, light)| format!("{time} {light:?}")),
        ["0500 Night", "0600 Twilight", "0700 Day", "1800 Twilight"]
    );
    assert_eq!(turns[1..].iter().filter(|turn| turn.light == Light::Night).count(), 7);
}

#[test]
fn printed_vehicles_stand_on_roads() {
    let mut vehicles = 0;
    for board in SCENARIOS.map(|name| game(name, &[]).board) {
        for (counter, posting) in board.roster.counters.iter().zip(&board.roster.postings) {
            if let (true, Start::At(cell)) = (counter.class.is_vehicle(), posting.start) {
                assert_ne!(board.ground(cell).roads, 0, "{}", posting.name);
                vehicles += 1;
            }
        }
    }
    assert_eq!(vehicles, 4);
}

#[test]
fn the_whole_map_has_one_road_net_and_defence_areas_on_the_british_side() {
    use sandtable_geometry::hex::Field;
    let board = game(SCENARIOS[0], &[("area.south_west", "B01.01"), ("area.north_east", "A62.34")]).board;
    let cell = |hex: &str| {
        board.terrain.cell(&sandtable_input::At { value: hex.to_owned(), ..Default::default() }).unwrap()
    };
    let net = Field::new(board.grid(), [(cell("B19.01"), 0)], |from, dir| {
        board.ground(from).has_road(dir).then_some(1)
    });
    assert!(
        board
            .grid()
            .cells()
            .all(|cell| (board.ground(cell).roads != 0) == (net.at(cell) != Field::UNREACHABLE))
    );
    for hex in ["B28.11", "A29.04", "B37.29", "A27.01", "A28.01", "A29.01", "B17.08", "B25.10"] {
        assert_ne!(board.ground(cell(hex)).roads, 0, "{hex}");
    }
    for (id, hexes) in board.terrain.atlas.zones() {
        assert!(
            board
                .terrain
                .cells(hexes)
                .iter()
                .all(|&cell| board.ground(cell).fatal_to(Side::Second) == (id == "entry_area_1")),
            "{id}"
        );
    }
}

#[test]
fn every_ruling_can_be_switched_and_changes_the_play() {
    let switched = [
        ("rulings.start_dug_in", "false"),
        ("rulings.whole_companies", "true"),
        ("rulings.return_fire", "true"),
        ("rulings.overwatch_along_gullies", "true"),
        ("rulings.suppressed_fire_adjacent_only", "true"),
        ("rulings.reduced_weapons_fire_at_half", "true"),
        ("rulings.small_stacks_evade_artillery", "false"),
        ("rulings.no_shoot_costs_ammunition", "true"),
        ("rulings.vehicles_road_bound", "false"),
        ("point_fire.method", "per_firer"),
    ];
    let play = |set| HARNESS.audited(&request(SCENARIOS[2], ["best", "random"], set), 30).fingerprint;
    let base = play(&[]);
    for switch in &switched {
        assert_ne!(play(std::slice::from_ref(switch)), base, "{switch:?}");
    }
}

#[test]
fn best_does_better_than_random_on_both_sides_of_every_scenario() {
    for scenario in SCENARIOS {
        let vp = |policies| {
            HARNESS.load(&request(scenario, policies, &[])).unwrap().run(&Batch::new(250)).unwrap().vp
        };
        let both = vp(["best"; 2]);
        assert!(
            vp(["random", "best"]).high < both.low && both.high < vp(["best", "random"]).low,
            "{scenario}"
        );
    }
}

/// A change of play shows here as a diff to read. A change of speed must leave it alone.
#[test]
fn fingerprints_and_a_transcript_are_as_recorded() {
    let mut lines = Vec::new();
    for (scenario, policy) in
        SCENARIOS.into_iter().flat_map(|scenario| POLICIES.map(|policy| (scenario, policy)))
    {
        let summary =
            HARNESS.load(&request(scenario, [policy; 2], &[])).unwrap().run(&Batch::new(50)).unwrap();
        lines.push(format!("{scenario} {policy} {}", summary.fingerprint));
    }
    for (scenario, policy) in
        CAMPAIGNS.into_iter().flat_map(|scenario| ["best", "historical"].map(|policy| (scenario, policy)))
    {
        let summary =
            HARNESS.load(&with_all_variants(scenario, [policy; 2])).unwrap().run(&Batch::new(6)).unwrap();
        lines.push(format!("{scenario} {policy} {}", summary.fingerprint));
    }
    insta::assert_snapshot!("fingerprints", lines.join("\n"));
    let replay = HARNESS
        .load(&request(SCENARIOS[2], ["best"; 2], &[("clock.turns", "2")]))
        .unwrap()
        .replay(1, 0, true);
    let transcript: Vec<String> =
        replay.events.iter().map(|event| "  ".repeat(event.depth.into()) + &event.text).collect();
    insta::assert_snapshot!("transcript", transcript.join("\n"));
}
