//! Whole playouts of the built-in scenarios.

mod bad_input;
mod battle;
mod conformance;
mod deeds;
mod levers;
mod positions;
mod view;
mod words;

use crate::Firestorm;
use crate::board::{ALLIED, Board, GERMAN};
use crate::sets::Sector;
use crate::state::State;
use proptest::prelude::*;
use sandtable_core::{PlayoutKey, Side};
use sandtable_input::Request;
use sandtable_testkit::{Batch, Harness, Loaded, Summary};

pub(crate) static HARNESS: Harness<Firestorm> = Harness::new(crate::entry);

const CAMPAIGNS: [&str; 3] = ["campaign", "british-sector", "us-sector"];
const VARIANTS: [&str; 5] = ["", "invasion-option-1", "invasion-option-2", "pointe-du-hoc", "tournament"];

pub(crate) fn request(scenario: &str, changes: &str) -> Request {
    sandtable_testkit::changed(Request::new(format!("overlord/{scenario}")), changes)
}

pub(crate) fn campaign(scenario: &str, changes: &str) -> Loaded<Firestorm> {
    HARNESS.loaded(&request(scenario, changes))
}

/// A position in which a sector has changed hands.
pub(crate) fn flipped(board: &Board, mut state: State, sector: Sector) -> State {
    state.held.iter_mut().for_each(|held| held.flip(sector));
    state.depots = (state.depots | board.map.beaches) & state.held[ALLIED];
    state.trace_capture(board, sector);
    state
}

/// Positions that each differ from the last by one sector, taken at random.
pub(crate) fn shifting_fronts(board: &Board) -> impl Iterator<Item = State> {
    let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
    let next = move |state: &State| Some(flipped(board, *state, board.map.all.pick(&mut dice)?));
    std::iter::successors(Some(State::new(board)), next).take(2000)
}

fn run(scenario: &str, changes: &str, playouts: u64, audit: bool) -> Summary {
    let summary =
        HARNESS.load(&request(scenario, changes)).unwrap().run(&Batch::new(playouts).with_audit(audit));
    summary.unwrap_or_else(|error| panic!("{scenario} {changes}: {error}"))
}

#[test]
fn the_units_are_those_of_the_token_sheet_and_the_towns_are_worth_180_in_each_zone() {
    let game = campaign("campaign", "");
    assert_eq!(
        game.layout().formations.iter().map(|formation| formation.steps).collect::<Vec<_>>(),
        [25, 22, 17, 15]
    );
    assert_eq!((game.layout().steps(GERMAN), game.layout().objectives.len()), (32, 11));
    for (scenario, steps, towns) in [("british-sector", [25, 17], 5), ("us-sector", [22, 15], 6)] {
        let game = campaign(scenario, "");
        let layout = game.layout();
        let map = &game.board().map;
        assert_eq!(
            (
                Side::BOTH.map(|side| layout.steps(side)),
                layout.objectives.len(),
                map.all.iter().map(|sector| map.vp[sector]).sum::<i32>()
            ),
            (steps, towns, 180)
        );
    }
}

#[test]
fn every_policy_plays_every_scenario_and_variant_cleanly() {
    let policies = ["best", "random", "historical", "cautious", "aggressive"];
    for (scenario, shift) in CAMPAIGNS.into_iter().zip(0..) {
        for (at, variant) in VARIANTS.into_iter().enumerate() {
            let allied = policies[(at + shift) % 5];
            let german = policies[(at + 2 * shift) % 5];
            let summary = run(scenario, &format!("{variant} allied:{allied} german:{german}"), 30, true);
            assert_eq!(summary.refused_orders.values().sum::<u64>(), 0, "{scenario} {variant}");
        }
    }
}

#[test]
fn the_allies_place_as_many_arrows_as_the_initiative_odds_give() {
    let summary = run("campaign", "allied:random german:random", 4000, false);
    let storm = (5.0 * 15.0 + 10.0) / 6.0;
    let expected = [("battles", 55.0), ("allied_attacks", 11.0 * (36.0 + 26.0 + storm + 15.0 + 26.0) / 36.0)];
    for (metric, exact) in expected {
        let mean = summary.metrics[metric];
        assert!((mean.mean - exact).abs() < 2.0 * (mean.high - mean.mean), "{metric}: {mean:?}");
    }
}

#[test]
fn a_playout_with_invasion_day_and_a_plan_is_the_same_on_any_thread_and_in_a_replay() {
    let simulation = HARNESS.load(&request("campaign", "invasion-option-1 allied:historical")).unwrap();
    let fingerprint = |threads| simulation.run(&Batch::new(260).with_threads(threads)).unwrap().fingerprint;
    let replays = (0..260).map(|playout| simulation.replay(1, playout, false).row.hash(playout));
    assert_eq!(
        [1, 2, 5].map(fingerprint),
        [(); 3].map(|()| format!("{:016x}", replays.clone().fold(0, u64::wrapping_add)))
    );
}

#[test]
fn the_parts_of_the_lead_add_up_to_it() {
    let summary = run("campaign", "invasion-option-1", 100, false);
    let [allied, german] = ["allied_vp", "german_vp"].map(|id| summary.metrics[id].mean);
    let parts: f64 = summary.metrics.values().take(7).map(|part| part.mean).sum();
    assert!((parts - summary.vp.mean).abs() < 1e-9 && (allied - german - summary.vp.mean).abs() < 1e-9);
}

#[test]
fn a_plan_draws_its_side_toward_its_aims() {
    let taken = |policy: &str| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plan.toml");
        std::fs::write(&path, format!("format = 1\ninclude = \"best\"\n{policy}")).unwrap();
        let request = request("campaign", "").policy("allied", path.to_string_lossy());
        HARNESS.load(&request).unwrap().run(&Batch::new(200)).unwrap().objectives["cherbourg"].rate
    };
    let plan = |aim: &str| {
        format!(
            "[plans.overlord.allied]\naim_vp = 100\nothers = 100\naims = {{ 1 = [{aim}], 2 = [{aim}], 3 = [{aim}], 4 = [{aim}], 5 = [{aim}] }}"
        )
    };
    assert!(taken(&plan("'cherbourg'")) > taken(&plan("'caen_south'")) + 0.1);
}

#[test]
fn what_can_have_no_effect_is_warned_of() {
    let cases = [
        ("british-sector", "pointe-du-hoc", "never takes effect"),
        ("campaign", "invasion-option-1 invasion-option-2", "one or the other"),
        ("campaign", "invasion.beach_odds=80", "without a variant"),
        ("campaign", "tournament battles.plus=6", "roll and cap have no effect"),
        ("campaign", "formations.us.units.infantry_5.turn=6", "after the last round"),
        ("campaign", "classes.cruiser.arm=air", "`cruiser` is never used"),
        (
            "campaign",
            "invasion-option-2 invasion.reserves.paratroops.unit=panzer_reserve",
            "no game of invasion day brings it",
        ),
    ];
    let warnings = |scenario, changes| {
        HARNESS
            .load(&request(scenario, changes))
            .unwrap()
            .warnings()
            .iter()
            .map(ToString::to_string)
            .collect::<String>()
    };
    for (scenario, changes, wanted) in cases {
        assert!(warnings(scenario, changes).contains(wanted), "{changes}");
    }
    assert!(CAMPAIGNS.iter().all(|scenario| warnings(scenario, "allied:historical").is_empty()));
}

/// A change here is a change of play. Accept it only if that is what was meant.
#[test]
fn fingerprints() {
    let line = |(scenario, changes): (&str, &str)| {
        format!("{scenario} {changes} {}\n", run(scenario, changes, 100, false).fingerprint)
    };
    let others = [
        ("british-sector", ""),
        ("us-sector", ""),
        ("campaign", "allied:random german:random"),
        ("battle", ""),
    ];
    insta::assert_snapshot!(
        VARIANTS.map(|variant| ("campaign", variant)).into_iter().chain(others).map(line).collect::<String>()
    );
}

/// These reach plans, and rulings that the policies treat apart. A change here is a change of play too.
#[test]
fn other_policies_and_rulings_keep_their_fingerprints() {
    let fingerprint = |changes: &[&str]| run("campaign", &changes.join(" "), 40, false).fingerprint;
    let historical = ["allied:historical german:historical"];
    let narrow = ["allied:cautious german:aggressive", "combat.slots=1 rulings.stacking=1"];
    let wide = [
        "allied:aggressive german:cautious",
        "invasion-option-1 pointe-du-hoc",
        "combat.slots=3 combat.dice=2",
        "rulings.nations_share_supply=true rulings.cruiser_takes_slot=false",
    ];
    insta::assert_snapshot!([&historical[..], &narrow, &wide].map(fingerprint).join("\n"));
}

#[test]
fn transcript() {
    let request = request("british-sector", "invasion-option-1");
    insta::assert_snapshot!(HARNESS.transcript_of(&request, |event| event.turn < 3));
}

#[test]
fn a_state_is_small_and_holds_nothing_on_the_heap() {
    fn size_of_plain<T: Copy>() -> usize {
        size_of::<T>()
    }
    assert!(size_of_plain::<State>() <= 2200, "{}", size_of::<State>());
}

const SWITCHES: [&str; 27] = [
    "invasion-option-1",
    "invasion-option-2",
    "pointe-du-hoc",
    "tournament",
    "allied:random",
    "german:random",
    "combat.dice=2",
    "combat.slots=3",
    "rulings.ties_to_attacker=true",
    "rulings.cruiser_takes_slot=false",
    "rulings.level_by=total",
    "rulings.arrive_after_battles=true",
    "rulings.most_battles=10",
    "rulings.exploitation=any_empty",
    "rulings.units_fight_again=false",
    "rulings.attack_from_taken=false",
    "rulings.attack_from_empty=false",
    "rulings.scattered_beside_unit=true",
    "rulings.town_takes_slot=true",
    "rulings.fortified_is_defended=false",
    "rulings.supply_accumulates=false",
    "rulings.nations_share_supply=true",
    "rulings.stacking=1",
    "rulings.doubtful_sectors_allied=true",
    "rulings.lost_beach_by_land=true",
    "rulings.cut_off_always_lost=true",
    "sectors.gold.no_road_to=juno,russy,bayeux,roselle sectors.st_lo.no_road_to=periers,caumont,villiers_fossard",
];

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(60))]
    #[test]
    fn any_mix_of_rulings_and_variants_plays_cleanly(
        scenario in prop::sample::select(&CAMPAIGNS[..]),
        switches in prop::sample::subsequence(&SWITCHES[..], 0..14),
    ) {
        let summary = run(scenario, &switches.join(" "), 8, true);
        // With no auditor, the orders of the built-in generals are not checked.
        prop_assert_eq!(&run(scenario, &switches.join(" "), 8, false).fingerprint, &summary.fingerprint);
        prop_assert_eq!([ALLIED, GERMAN].map(|side| summary.refused_orders[side as usize]), [0, 0]);
    }
}
