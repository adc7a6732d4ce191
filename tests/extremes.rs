//! A scenario in which any numbers are zero or extreme is refused, or gives a whole report with finite figures.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use sandtable::rules::input::{BuiltInFiles, Library};
use sandtable::{Batch, Effort, Request};
use std::path::Path;

const SYSTEMS: [&str; 6] =
    ["tcs", "firestorm", "tide-of-iron", "chain-of-command", "lightning-war", "ancients"];
/// A value that is refused gives way to the next.
const LADDERS: [&[i64]; 3] =
    [&[0, 1], &[65_535, 16_000, 1000, 255, 120, 60, 20, 6], &[-32_768, -1000, -100, -10, -1]];

/// Plays a few games into a folder, and reads every file of the report.
#[track_caller]
fn assert_reports(request: &Request, playouts: u64) {
    let folder = tempfile::tempdir().unwrap();
    let summary =
        sandtable::load(request).unwrap().run_into(&Batch::new(playouts).with_audit(true), folder.path());
    assert_eq!(summary.unwrap().playouts, playouts, "{request:?}");
    let charts = folder.path().join("charts").read_dir().unwrap().map(|chart| chart.unwrap().path());
    let others = ["report.html", "vp.csv", "losses.csv", "objectives.csv", "timeline.csv"];
    for path in charts.chain(others.map(|name| folder.path().join(name))) {
        let text = std::fs::read_to_string(&path).unwrap();
        let is_wild = |word: &str| ["NaN", "inf", "2147483647", "2147483648"].contains(&word);
        assert!(!text.split(|c: char| !c.is_alphanumeric()).any(is_wild), "{}: {request:?}", path.display());
    }
}

/// A system's template, and the paths of the numbers that it gives itself, which are those that a designer edits.
fn template(system: &str) -> (Request, Vec<String>) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("scenarios/templates/{system}/scenario.toml"));
    let mut files = BuiltInFiles::default();
    files.add(format!("series/{system}.toml"), "format = 1");
    let (_, tree) = Library::new("scenario", files).open(path.to_str().unwrap()).unwrap();
    let leaves = tree.leaves().into_iter().filter(|(keys, _)| keys[0] != "variants");
    let numbers = leaves.filter(|(_, leaf)| leaf.literal().parse::<i64>().is_ok());
    (
        Request::new(path.to_str().unwrap()).fit(Effort::None),
        numbers.map(|(keys, _)| keys.join(".")).collect(),
    )
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("SANDTABLE_CASES").map_or(40, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1944),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]
    #[test]
    fn any_zero_or_extreme_numbers_are_refused_or_drawn(
        system in prop::sample::select(&SYSTEMS[..]),
        changes in prop::collection::vec((any::<Index>(), prop::sample::select(&LADDERS[..])), 1..6),
        playouts in 1..4u64,
    ) {
        let (mut request, numbers) = template(system);
        for (path, ladder) in changes {
            let mut changed = ladder.iter().map(|value| request.clone().set(path.get(&numbers), value.to_string()));
            request = changed.find(|changed| sandtable::load(changed).is_ok()).unwrap_or(request);
        }
        assert_reports(&request, playouts);
    }
}

#[test]
fn a_map_on_which_nothing_happens_is_drawn_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lull.toml");
    let lull = r#"format = 1
        include = "series/tcs"
        clock = { first_turn = "1200", turns = 2 }
        sides = { east = { rear = "east" }, west = { rear = "west" } }
        map = { columns = 30, rows = 8 }
        scoring.losses.toll = { side = "west", vp = { 2 = 1 } }
        forces.one = { side = "east", units = ["rifle_platoon at 29.04"] }
        forces.other = { side = "west", units = ["rifle_platoon at 02.04"] }
        victory = { held = { from = 0, winner = "west" }, bled = { from = 1, winner = "east" } }"#;
    std::fs::write(&path, lull).unwrap();
    let request = Request::new(path.to_str().unwrap()).fit(Effort::None);
    assert_reports(&request, 3);
    sandtable::load(&request).unwrap().run_into(&Batch::new(3), folder.path().join("run")).unwrap();
    let map = std::fs::read_to_string(folder.path().join("run/charts/map.svg")).unwrap();
    assert!(map.matches("<polygon").count() >= 30 * 8);
}
