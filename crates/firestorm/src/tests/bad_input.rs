//! What is refused on loading, and that nothing panics.

use super::{HARNESS, request};
use proptest::prelude::*;
use sandtable_input::{Diagnostics, Setup};
use sandtable_testkit::Batch;

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let cases = [
        (
            "battle",
            "attacker.units=air terrain=town",
            "--set attacker.units: `air` cannot be used in `town` terrain",
        ),
        ("battle", "defender.units=tigre", "did you mean `tiger`?"),
        ("battle", "terrain=bocage", "unknown terrain `bocage`"),
        ("battle", "attacker.units=tiger,tiger,elite", "commits 2 units at most, and this has 3"),
        ("battle", "attacker.units=destroyer,destroyer", "one `destroyer` at most"),
        ("battle", "attacker.modifier=21", "21 is outside -20 to 20"),
        ("campaign", "sectors.gold.neighbours=junno", "did you mean `juno`?"),
        ("campaign", "sectors.gold.neighbours=gold", "not its own neighbour"),
        ("campaign", "sectors.gold.no_road_to=cherbourg", "`cherbourg` is no neighbour"),
        ("campaign", "sectors.russy.no_road_to=omaha", "no road joins `omaha` to `russy`"),
        ("campaign", "map.entry_points=gold", "`gold` is a beach"),
        ("campaign", "zones_in_play=", "no sector is in play"),
        ("campaign", "formations.us.units.infantry_2.at=gold", "arrives at a beach of its zone"),
        ("campaign", "formations.facing_us.units.infantry_352.at=omaha", "starts in enemy hands"),
        ("campaign", "formations.us.units.infantry_2.class=air", "tokens, not units"),
        ("us-sector", "formations.us.units.infantry_1.at=gold", "not in play"),
        ("campaign", "weather.light_rain.from=2", "no weather has `from = 1`"),
        ("campaign", "rulings.stacking=0", "0 is outside 1 to 64"),
        ("campaign", "tournament battles.at_once_in_each_zone=33", "33 is outside 0 to 32"),
        ("campaign", "invasion-option-1 invasion.beach_odds=101", "101 is outside 0 to 100"),
        ("campaign", "invasion-option-1 invasion.games.gold.sector=bayeux", "needs a beach"),
        ("campaign", "invasion-option-1 invasion.games.gold.held_by=juno_garrison", "another game brings it"),
        ("campaign", "invasion-option-2 invasion.reserves.panzers.at=sword", "needs a German sector"),
        ("campaign", "pointe-du-hoc invasion.games.pointe_du_hoc.sector=russy", "an empty German sector"),
    ];
    for (scenario, changes, wanted) in cases {
        let error = HARNESS
            .load(&request(scenario, changes))
            .err()
            .map(|error| error.to_string())
            .unwrap_or_default();
        assert!(error.contains(wanted), "{changes}: {error}");
    }
}

/// Fails unless the faults of some `changes` are at the paths of the `mistakes` among them, and nowhere else.
#[track_caller]
fn assert_faults_are(scenario: &str, changes: &str, mistakes: &[&str]) {
    let mut found = HARNESS.faulty_paths(&request(scenario, &format!("{changes} {}", mistakes.join(" "))));
    let mut wanted: Vec<&str> = mistakes.iter().map(|mistake| mistake.split_once('=').unwrap().0).collect();
    found.sort();
    wanted.sort_unstable();
    assert_eq!(found, wanted);
}

#[test]
fn independent_mistakes_are_all_found_in_one_pass() {
    let mistakes = [
        "formations.us.units.infantry_1.class=infantree",
        "formations.us.units.infantry_2.at=gold",
        "formations.facing_us.units.infantry_352.at=omaha",
        "formations.british.zone=britain",
        "sectors.bayeux.terrain=city",
        "sectors.gold.neighbours=junno",
        "map.ports=cherburg",
        "map.defended=bayeaux",
        "classes.tiger.values.open=21",
        "combat.slots=9",
        "modifiers.defended=50",
        "rounds.2.ties=allies_",
        "weather.light_rain.from=0",
        "battles.dice=9",
        "limits.strategic_move=7",
        "invasion.beach_odds=101",
    ];
    assert_faults_are("campaign", "invasion-option-1", &mistakes);
    let mistakes =
        ["terrain=bocage", "attacker.units=tigre", "attacker.modifier=21", "defender.units=pantehr"];
    assert_faults_are("battle", "", &mistakes);
}

#[test]
fn a_wrong_objective_is_found_beside_mistakes_in_the_map_and_the_forces() {
    let scenario = r#"
        format = 1
        include = "overlord/campaign"
        map.beaches = ["gold", "juno", "sword", "omaha", "uta"]
        objectives.paris = 100
        formations.us.units.infantry_1.at = "omah"
    "#;
    let mut faults = Diagnostics::default();
    assert!(Setup::compile(&HARNESS.inputs_of(scenario, ""), &mut faults).is_none());
    let paths: Vec<_> = faults.faults().iter().map(|fault| fault.place().unwrap().path().unwrap()).collect();
    assert_eq!(paths, ["objectives.paris", "map.beaches", "formations.us.units.infantry_1.at"]);
}

#[test]
fn a_mistake_in_what_much_depends_on_has_no_echo() {
    for mistake in [
        "map.beaches=gold,juno,sword,omaha,uta",
        "map.entry_points=gold",
        "sectors.omaha.zone=usa_",
        "sectors.russy.neighbours=nowhere",
        "zones_in_play=brittish",
        "formations.facing_us.side=germans_",
        "formations.facing_us.units.omaha_garrison.class=infantree",
        "formations.us.units.airborne_82.at=nowhere",
        "invasion.games.gold.sector=nowhere",
    ] {
        assert_faults_are("campaign", "invasion-option-1", &[mistake]);
    }
    assert_faults_are("battle", "", &["combat.slots=0"]);
}

#[test]
fn each_mistake_in_a_plan_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.toml");
    let plan = r#"
        format = 1
        include = "best"
        [plans.overlord.allied]
        aim_vp = 10
        others = 100
        mulberries = ["bayeux"]
        aims = { 1 = ["bayeaux"], 2 = ["bayeux"], 9 = ["bayeux"] }
    "#;
    std::fs::write(&path, plan).unwrap();
    let found = HARNESS.faulty_paths(&request("campaign", "").policy("allied", path.to_string_lossy()));
    assert_eq!(found, ["mulberries", "aims.1", "aims.9"].map(|key| format!("plans.overlord.allied.{key}")));
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(150))]
    #[test]
    fn any_figure_is_refused_or_plays_cleanly(
        picks in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[-128, -1, 0, 1, 2, 4, 6, 20, 64, 127, 255][..])), 1..4),
    ) {
        let mut request = request("campaign", "invasion-option-1 pointe-du-hoc");
        let scenario = HARNESS.resolve(&request).unwrap().scenario;
        let is_rule = |path: &[&str]| !["classes", "formations", "objectives", "playouts"].contains(&path[0]);
        let mut figures = scenario.leaves();
        figures.retain(|(path, node)| is_rule(path) && node.literal().parse::<i32>().is_ok());
        for (pick, value) in picks {
            request = request.set(pick.get(&figures).0.join("."), value.to_string());
        }
        if let Ok(simulation) = HARNESS.load(&request) {
            let batch = Batch::new(3).with_audit(true);
            let refused = simulation.run(&batch).map(|summary| summary.refused_orders.values().sum::<u64>());
            prop_assert_eq!(refused.map_err(|error| error.to_string()), Ok(0));
        }
    }
}
