//! Whole playouts of the built-in scenarios.

mod conformance;
mod play;
mod positions;
mod secrets;
mod tables;

use crate::state::Stage;
use crate::{LightningWar, View};
use sandtable_core::{AnyGame, Dice, PlayoutKey, Progress, Side};
use sandtable_input::Request;
use sandtable_study::Summary;
use sandtable_testkit::{Harness, Loaded, changed};

use proptest::prelude::*;

pub static HARNESS: Harness<LightningWar> = Harness::new(crate::entry);

const SUPPORT: &str = "lightning-war/fire-support";
pub const PREPARED: &str = "lightning-war/prepared-attack";
const VARIANTS: [&str; 8] = [
    "",
    "airburst",
    "no-airburst",
    "no-counterbattery",
    "short-range",
    "long-range",
    "white-phosphorus",
    "preregistered",
];
const NATIONS: [&str; 7] = ["us", "uk", "germany", "soviet", "italy", "japan", "france"];

pub fn loaded(scenario: &str, changes: &str) -> Loaded<LightningWar> {
    HARNESS.loaded(&changed(Request::new(scenario), changes))
}

/// Runs a check before each turn of some varied games, for each side. `start` makes what it keeps through a game.
pub fn at_each_turn<T>(start: impl Fn() -> T, mut check: impl FnMut(&mut T, View, &mut Dice)) {
    let dice = &mut PlayoutKey::new(3, 0).dice(0, 0);
    for changes in
        ["", "white-phosphorus attacker.nation=uk", "attacker:random defender:random defender.nation=soviet"]
    {
        let loaded = loaded(SUPPORT, changes);
        for playout in 0..10 {
            let mut game = loaded.game(playout);
            let mut kept = [start(), start()];
            while game.advance() == Progress::Playing {
                for side in Side::BOTH.into_iter().filter(|_| game.state.next == Stage::Artillery) {
                    check(&mut kept[side], View::new(loaded.board(), &game.state, side), dice);
                }
            }
        }
    }
}

fn run(scenario: &str, changes: &str, playouts: u64) -> Summary {
    HARNESS.audited(&changed(Request::new(scenario), changes), playouts)
}

#[test]
fn the_delay_of_a_call_is_its_nations_and_nothing_with_no_calls() {
    let delay = |changes: &str| run(SUPPORT, changes, 40).metrics["call_delay_attacker"];
    let [british, german, soviet] = ["uk", "germany", "soviet nations.soviet.guns.mortars.ammunition=0"]
        .map(|nation| delay(&format!("attacker.nation={nation}")));
    assert_eq!((british.min, british.max, soviet.max), (1, 1, 0));
    assert!(german.mean > 1.5 && delay("attacker.nation=uk date=1940-05-20").mean > 1.5);
}

#[test]
fn a_fault_is_refused_with_its_cause() {
    let cases = [
        (
            "nations.germany.guns.field.calibre=light",
            "Germany has no light howitzer: the Artillery Types Table gives it only to us, soviet, italy",
        ),
        ("nations.us.guns.field.calibre=very_light", "the Artillery Types Table has no very light howitzer"),
        ("nations.us.guns.field.distance=10001", "its range is 0 to 10000 m"),
        ("nations.us.guns.mortars.direct=true", "cannot fire direct"),
        ("attacker.nation=germny", "did you mean `germany`?"),
        ("date=10/01/1945", "with its year first"),
        ("date=1945-02-30", "the calendar has no"),
        ("attacker.plan.farm.guns=corps", "unknown asset"),
        ("attacker.plan.farm.on=a1", "unknown enemy force"),
        ("attacker.plan.farm.at=1,1", "one of `at`, `on`"),
        ("no-airburst attacker.plan.farm.shell=airburst", "no airburst fuzes"),
        ("forces.a1.units.squad=60", "at most 64 units"),
        ("forces.a1.route=1,2,3", "two figures"),
    ];
    HARNESS.assert_faults(PREPARED, false, &cases);
}

fn faulty_paths(changes: &str) -> Vec<String> {
    HARNESS.faulty_paths(&changed(Request::new(PREPARED), changes))
}

#[test]
fn independent_faults_are_all_found_in_one_pass() {
    let changes = [
        "table.features.farm.terrain=swamp",
        "objectives.wood.at=9000,1",
        "forces.a1.side=atacker",
        "forces.a2.route=1,2,3",
        "forces.village.units.sqad=1",
        "nations.us.guns.field.distance=10001",
        "attacker.plan.farm.guns=corps",
        "attacker.plan.farm.until=vilage",
        "defender.nation=germny",
        "defender.zone=1,2",
        "victory.breakthrough.winner=nobody",
    ];
    let paths = changes.map(|change| change.split_once('=').unwrap().0);
    assert_eq!(faulty_paths(&changes.join(" ")), paths);
}

#[test]
fn no_fault_only_echoes_another() {
    // A plan names the first three, and every point depends on the last.
    for change in [
        "forces.farm.side=defnder",
        "attacker.nation=usa",
        "nations.us.guns.field.distance=-1",
        "table.width=5",
    ] {
        assert_eq!(faulty_paths(change), [change.split_once('=').unwrap().0]);
    }
}

#[test]
fn what_is_suspect_is_warned_of() {
    let cases = [
        ("artillery.airburst=true date=1944-12-15", "no guns here can use airburst fuzes on 1944-12-15"),
        ("objectives.wood.at=100,1700", "no attacker's route"),
        ("attacker.plan.wood.turn=40", "after the last"),
        ("attacker.plan.wood.turns=30", "asks 32 turns of fire of `field`, which has 16"),
    ];
    HARNESS.assert_faults(PREPARED, true, &cases);
}

/// A change here is a change of play. Accept it only if that is what was meant.
#[test]
fn fingerprints() {
    let nations = NATIONS.map(|nation| format!("attacker.nation={nation} defender.nation={nation}"));
    let changes = || {
        VARIANTS
            .into_iter()
            .chain(nations.iter().map(String::as_str))
            .chain(["attacker:random defender:random"])
    };
    let lines = [SUPPORT, PREPARED].into_iter().flat_map(|scenario| {
        changes()
            .map(move |changes| format!("{scenario} {changes} {}\n", run(scenario, changes, 10).fingerprint))
    });
    insta::assert_snapshot!(lines.collect::<String>());
}

#[test]
fn transcript() {
    insta::assert_snapshot!(HARNESS.transcript_of(&Request::new(PREPARED), |event| event.turn <= 8
        && event.kind != "move"
        && event.kind != "set_up"));
}

const SWITCHES: [&str; 20] = [
    "white-phosphorus",
    "preregistered",
    "attacker:random",
    "defender:random",
    "rulings.corrections_walk=false",
    "rulings.british_by_echelon=true",
    "rulings.spotting_takes_a_turn=true",
    "attacker.posts_ready=false",
    "defender.may_plan=true",
    "defender.ammunition=1000",
    "wind.strength=strong wind.towards=south",
    "smoke.lasts.light=0",
    "artillery.moves_in=0",
    "calibres.medium.set_up=0",
    "counterbattery.chance.short=60 counterbattery.chance.medium=60",
    "nations.germany.guns.field.self_propelled=true nations.germany.guns.field.from=east",
    "nations.us.guns.field.arrives=2 nations.soviet.guns.infantry_guns.arrives=3",
    "nations.uk.guns.field.size=regiment",
    "effects.lethality=600",
    "ground.spacing=0",
];

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(sandtable_testkit::cases(60)))]
    #[test]
    fn any_mix_of_rulings_plays_cleanly(switches in prop::sample::subsequence(&SWITCHES[..], 0..12), nations in [0..4usize, 0..4usize], is_prepared: bool) {
        let changes = format!("{} attacker.nation={} defender.nation={}", switches.join(" "), NATIONS[nations[0]], NATIONS[nations[1]]);
        prop_assert_eq!(run(if is_prepared { PREPARED } else { SUPPORT }, &changes, 8).refused_orders.values().sum::<u64>(), 0);
    }
}
