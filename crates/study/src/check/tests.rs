//! Suites of the lottery, from their files to their results.

use super::*;
use crate::toy::lottery::{SCENARIO, registry};
use serde_json::json;

struct Suite(tempfile::TempDir);

impl Suite {
    fn new() -> Suite {
        Suite(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn baseline(&self) -> String {
        std::fs::read_to_string(self.0.path().join("odds.baseline.json")).unwrap()
    }

    /// Plays a suite of one case, which has these `keys` and by default the built-in scenario.
    fn play(&self, keys: &str, update: bool) -> Result<CaseResult, Error> {
        let scenario =
            if keys.contains("scenario") { String::new() } else { format!("scenario = \"{SCENARIO}\"") };
        self.write("odds.toml", &format!("format = 1\n[[case]]\nname = \"a\"\n{scenario}\n{keys}"));
        let registry = registry();
        let plan =
            plan(&registry, &self.0.path().join("odds.toml"), &CheckOptions::default().with_update(update))?;
        Ok(plan.play(&Batch::new(1).with_threads(1), &|_| {})?.cases.remove(0))
    }

    fn record(&self, keys: &str) -> CaseResult {
        self.play(keys, true).unwrap()
    }

    fn check(&self, keys: &str) -> CaseResult {
        self.play(keys, false).unwrap()
    }

    /// As format 1 had it.
    fn write_old_baseline(&self, summary: &crate::Summary) {
        let [red, blue] = ["red", "blue"].map(|side| summary.outcomes[side].count);
        let mut inputs = json!({
            "system": "\"lottery\"", "playouts": "1000", "sides.red": "\"Red\"", "sides.blue": "\"Blue\"",
            "odds.wins": "123", "odds.unfinished": "0", "odds.prize": "500", "odds.idle": "0", "other.case": "1",
        });
        for side in ["red", "blue"] {
            for (path, value) in [("system", "\"lottery\""), ("skill", "0"), ("stall", "0")] {
                inputs[format!("{side} policy: {path}")] = value.into();
            }
        }
        let case = json!({
            "version": summary.version, "seed": 1, "playouts": summary.playouts, "fingerprint": summary.fingerprint,
            "outcomes": { "red": red, "blue": blue, "draw": 0 }, "levels": { "Blue": blue, "Cut off": 0, "Red": red },
            "own_inputs": { "odds.wins": summary.set["odds.wins"], "other.case": null },
        });
        self.write(
            "odds.baseline.json",
            &json!({ "format": 1, "cases": { "a": case }, "inputs": inputs }).to_string(),
        );
    }
}

#[test]
fn a_band_that_holds_the_true_mean_passes_though_samples_have_no_spread_and_one_that_is_off_fails() {
    let suite = Suite::new();
    let failures = |prize: u32, playouts: u32| {
        let keys = format!("set.odds.prize = {prize}\nplayouts = {playouts}\nexpect.vp = [0.95, 0.99]");
        (0..100).filter(|seed| !suite.record(&format!("{keys}\nseed = {seed}")).passed).count()
    };
    // A quarter of these samples are all ones.
    assert_eq!(failures(972, 50), 0);
    assert!(failures(900, 1000) >= 90);
}

#[test]
fn a_band_on_a_rare_rate_is_not_failed_by_one_playout() {
    let suite = Suite::new();
    let cases = (0..100).map(|seed| {
        suite.record(&format!("set.odds.wins = 8\nplayouts = 10\nexpect.red = [0, 0.8]\nseed = {seed}"))
    });
    let with_a_win: Vec<_> = cases.filter(|case| case.odds[0].new.count == 1).collect();
    assert!(!with_a_win.is_empty() && with_a_win.iter().all(|case| case.passed));
}

#[test]
fn unfinished_games_do_not_bring_a_score_into_its_band() {
    let suite = Suite::new();
    let passes = |unfinished: u32, band: &str| {
        suite.record(&format!("set.odds.unfinished = {unfinished}\nplayouts = 2000\nexpect.{band}")).passed
    };
    assert!(passes(30, "score = [40, 60]") && !passes(970, "score = [40, 60]"));
    assert!(passes(30, "unfinished = [0, 5]") && !passes(100, "unfinished = [0, 5]"));
}

#[test]
fn a_case_with_no_playouts_has_enough_for_its_tolerance() {
    let suite = Suite::new();
    let recorded = suite.record("");
    assert!(recorded.warnings.is_empty() && recorded.summary.playouts >= recorded.playouts_needed.unwrap());
    assert!(!suite.check("set.odds.wins = 540\nseed = 2").passed);
    assert!(suite.check("set.odds.wins = 515\nseed = 2").passed);
    assert_eq!(suite.record("tolerance = 50").summary.playouts, 1000);
}

#[test]
fn pinned_odds_fail_on_vp_and_open_odds_do_not() {
    let suite = Suite::new();
    for (wins, is_pinned) in [(0, true), (500, false)] {
        let keys = format!("playouts = 2000\ntolerance = 4\nset.odds.wins = {wins}");
        suite.record(&keys);
        assert!(suite.check(&format!("{keys}\nseed = 2")).passed);
        let hurt = suite.check(&format!("{keys}\nset.odds.prize = 350"));
        assert_eq!(hurt.passed, !is_pinned);
        let drifted: Vec<&str> =
            hurt.means.iter().filter(|mean| mean.drifted).map(|mean| &*mean.subject).collect();
        assert_eq!(drifted, if is_pinned { &["vp"][..] } else { &[] });
    }
}

#[test]
fn a_baseline_of_the_first_format_opens_whole_and_says_what_it_cannot_test() {
    let suite = Suite::new();
    suite.write_old_baseline(&suite.record("set.odds.wins = 20\nplayouts = 1000").summary);
    let same = suite.check("set.odds.wins = 20");
    assert!(same.passed && same.unchanged && same.summary.playouts > 1000);
    assert!(same.changes.is_empty() && same.means.is_empty(), "{:?}", same.changes);
    assert!(
        same.warnings.iter().any(|warning| warning.contains("VP and losses is not tested until `--update`"))
    );
    let changed = suite.check("set.odds.wins = 300\npolicies.blue = \"random\"");
    assert!(!changed.passed && !changed.unchanged);
    assert_eq!(changed.changes, ["odds.wins was 20, and is 300", "blue policy: skill was 0, and is -200"]);
}

#[test]
fn a_small_baseline_still_says_which_values_changed() {
    let suite = Suite::new();
    let mine =
        |lines: &str| suite.write("mine.toml", &format!("format = 1\ninclude = \"{SCENARIO}\"\n{lines}"));
    let changes =
        |keys: &str| suite.check(&format!("scenario = \"mine.toml\"\nplayouts = 100\n{keys}")).changes;
    mine("odds.prize = 400");
    suite.record("scenario = \"mine.toml\"\nplayouts = 100");
    assert!(
        suite.baseline().lines().count() < 20 && !suite.baseline().contains("odds.wins"),
        "{}",
        suite.baseline()
    );
    assert_eq!(changes(""), [""; 0]);
    assert_eq!(changes("set.odds.wins = 1"), ["odds.wins was 500, and is 1"]);
    assert_eq!(
        changes("variants = [\"generous\"]"),
        ["the variant was nothing, and is generous", "odds.wins was 500, and is 700"]
    );
    assert_eq!(
        changes("policies.red = \"random\""),
        ["the red policy was best, and is random", "red policy: skill was 0, and is -200"]
    );
    mine("odds.wins = 2\nnotes.a = 1");
    assert_eq!(
        changes(""),
        ["odds.wins was 500, and is 2", "odds.prize was 400, and is 500", "notes.a was nothing, and is 1"]
    );
}

#[test]
fn a_large_table_of_the_users_is_kept_as_its_hash() {
    let suite = Suite::new();
    let mine = |last: u32| {
        let notes: String = (0..200).map(|at| format!("notes.n{at} = {}\n", at.min(last))).collect();
        suite.write("mine.toml", &format!("format = 1\ninclude = \"{SCENARIO}\"\n{notes}"));
    };
    let keys = "scenario = \"mine.toml\"\nplayouts = 100";
    mine(200);
    suite.record(keys);
    assert!(suite.baseline().lines().count() < 20);
    mine(198);
    assert_eq!(suite.check(keys).changes, ["`notes` differs, in values that the baseline does not keep"]);
}

#[test]
fn a_spoiled_baseline_is_refused_and_a_newer_one_is_not_replaced() {
    let suite = Suite::new();
    suite.record("playouts = 100");
    let sound = suite.baseline();
    for (old, new, words) in [
        ("\"playouts\": 100", "\"playouts\": 99", "do not add up"),
        ("\"range\":[-1,2]", "\"range\":[2,-1]", "does not fit its range"),
        ("\"seed\"", "<<<<<<<", "line 6"),
    ] {
        suite.write("odds.baseline.json", &sound.replace(old, new));
        let error = suite.play("playouts = 100", false).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("--update"), "{error}");
    }
    suite.write("odds.baseline.json", r#"{"format": 3}"#);
    assert!(suite.play("", true).unwrap_err().to_string().contains("upgrade sandtable"));
}
