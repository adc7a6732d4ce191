//! All that users stored with a released build opens whole. tests/released/README.md says how it was made.

use super::*;
use std::path::Path;

const SYSTEMS: [&str; 5] = ["tcs", "firestorm", "tide-of-iron", "chain-of-command", "lightning-war"];

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

fn format_1() -> Desk {
    let desk = Desk::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format-1"), desk.0.path());
    let archive = flate2::read::GzDecoder::new(fs::File::open(desk.path("written.tar.gz")).unwrap());
    tar::Archive::new(archive).unpack(desk.0.path()).unwrap();
    desk
}

/// Every count, name and estimate of an old document is in the new one. How intervals and advice are worked out
/// may change, and keys may be added.
#[track_caller]
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(entries) => {
            let derived = ["low", "high", "narrowed", "playouts_to_settle", "timing"];
            for (key, inner) in entries.iter().filter(|(key, _)| !derived.contains(&key.as_str())) {
                assert_holds(&new[key], inner, &format!("{path}.{key}"));
            }
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, item)| assert_holds(&new[at], item, path))
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn scenarios_and_trained_policies_have_every_value_that_their_baseline_recorded() {
    let desk = format_1();
    for system in SYSTEMS {
        assert_eq!(desk.json(&format!("validate scenarios/{system}"))["valid"], true);
    }
    let baseline = desk.read("suite.baseline.json");
    let report: Value = serde_json::from_slice(&desk.output("check suite.toml --json").stdout).unwrap();
    assert_eq!(report["cases"].as_array().unwrap().len(), 6);
    // Each opponent is a `best` that now has other weights, and some systems have new switches and figures for field works.
    let opponents = ["red policy: ", "garrison policy: ", "attacker policy: ", "defender policy: "];
    for case in report["cases"].as_array().unwrap() {
        let added: &[&str] = match case["name"].as_str().unwrap() {
            "tcs" => {
                &["artillery.observer_missions", "artillery.overlapping_barrages", "rulings.fresh_units_"]
            }
            "firestorm" => &["rulings.cut_off_always_lost"],
            "tide-of-iron" => &["mines.", "rulings.wreck_closes_road"],
            "chain-of-command" => &["terrain.entrenchment.", "terrain.wire.", "terrain.minefield."],
            _ => &[],
        };
        // A scenario's changes are listed first, so none is among those that are left off after an opponent's.
        let changes = case["changes"].as_array().unwrap().iter().map(|change| change.as_str().unwrap());
        let is_opponents = |change: &str| opponents.iter().any(|start| change.starts_with(start));
        for change in changes.take_while(|change| !is_opponents(change)) {
            let is_added =
                change.contains("was nothing") && added.iter().any(|start| change.starts_with(start));
            // The fuzes now go by the date, unless a file withholds them.
            let is_lifted = change.starts_with("artillery.airburst was false");
            // The TCS is now played by one edition.
            let is_edition = ["edition was", "artillery.fast_strength_percent was 300"]
                .iter()
                .any(|start| change.starts_with(start));
            assert!(is_added || is_lifted || is_edition, "{change}");
        }
        // A single battle leaves its players nothing to decide.
        assert!(case["name"] != "battle" || case["unchanged"] == true);
    }
    assert_eq!(desk.read("suite.baseline.json"), baseline);
}

#[test]
fn an_old_baseline_still_fails_an_edit_and_names_it() {
    let desk = format_1();
    desk.write("suite.toml", &desk.read("suite.toml").replace("modifier\" = 2", "modifier\" = 0"));
    assert!(desk.exits("check suite.toml", 1).contains("attacker.modifier was 2, and is 0"));
}

#[test]
fn a_suite_may_still_call_unfinished_games_by_their_old_name() {
    let desk = format_1();
    let case = "[[case]]\nname = \"a\"\nscenario = \"scenarios/chain-of-command\"\nplayouts = 50\nset.limits.phases = 2";
    for (band, code) in [("[90, 100]", 0), ("[0, 10]", 1)] {
        desk.write("cap.toml", &format!("format = 1\n{case}\nexpect.\"Draw at the cap\" = {band}\n"));
        desk.exits("check cap.toml --update", code);
    }
}

#[test]
fn a_run_and_a_comparison_are_drawn_again_and_keep_what_only_their_build_could_write() {
    let desk = format_1();
    for (folder, document, other) in
        [("run", "summary.json", "replays/best.html"), ("comparison", "comparison.json", "ledger.json")]
    {
        let kept = || [document, other].map(|name| desk.read(&format!("folders/{folder}/{name}")));
        let before = kept();
        fs::remove_file(desk.path(&format!("folders/{folder}/report.html"))).unwrap();
        assert_holds(
            &desk.json(&format!("report folders/{folder}")),
            &serde_json::from_str(&before[0]).unwrap(),
            folder,
        );
        assert!(kept() == before && desk.path(&format!("folders/{folder}/report.html")).exists());
    }
    assert!(desk.read("folders/run/report.html").contains("replays/best.html"));
}

#[test]
fn the_shards_of_an_older_build_merge_into_its_whole_result() {
    let desk = format_1();
    let stored = |name: &str| serde_json::from_str::<Value>(&desk.read(name)).unwrap();
    let merged = desk.json("merge folders/shard-2 folders/shard-1 --out run");
    assert_holds(&merged, &stored("folders/run/summary.json"), "run");
    assert_eq!((merged.get("shard"), &merged), (None, &stored("run/summary.json")));
    assert!(!merged["warnings"].to_string().contains("shard"));
    assert_eq!(desk.rows("run"), desk.rows("folders/run"));
    assert_holds(&stored("run/tally.json")["tally"], &stored("folders/run/tally.json")["tally"], "tally");
    assert!(
        desk.read("run/charts/map.svg").contains("<polygon")
            && !desk.read("run/report.html").contains("replays/")
    );
    assert_eq!(desk.json("report run"), merged);

    let merged = desk.json("merge folders/comparison-shard-1 folders/comparison-shard-2 --out comparison");
    assert_holds(&merged, &stored("folders/comparison/comparison.json"), "comparison");

    desk.text("run scenarios/firestorm -n 60 --shard 2/2 --out today");
    assert!(desk.exits("merge folders/shard-1 today --out mixed", 2).contains("is from another build"));
}

#[test]
fn a_checkpoint_of_an_older_build_is_protected_and_gives_every_playout_that_it_holds() {
    let desk = format_1();
    let run = "run scenarios/tide-of-iron -n 1M --out folders/checkpoint";
    assert!(desk.exits(run, 2).contains("--force"));
    assert!(desk.exits(&format!("{run} --resume"), 2).contains("is from another build"));
    let summary = desk.json("report folders/checkpoint");
    let found = ["playouts", "fingerprint", "stopped"].map(|key| summary[key].clone());
    assert_eq!(found, [json!(8450), json!("ba6333ede663f4e9"), json!("interrupt")]);
    assert_eq!(
        numbers(&desk.rows("folders/checkpoint"), "playout"),
        (0..8450).map(f64::from).collect::<Vec<_>>()
    );
    assert!(desk.read("folders/checkpoint/charts/terrain.svg").contains("<polygon"));
}

#[test]
fn what_an_older_build_wrote_is_replaced_only_where_it_is_known_to_be_cheap() {
    let desk = format_1();
    assert_eq!(desk.json("run scenarios/firestorm -n 5 --out folders/run")["playouts"], 5);
    assert!(
        desk.exits("run scenarios/firestorm -n 5 --out folders/sweep", 2).contains("cost cannot be told")
    );
    assert!(desk.exits("train scenarios/tcs --side blue --save policies/tcs.toml", 2).contains("--force"));
    desk.text("show scenarios/firestorm --map folders/map.svg --force");
}
