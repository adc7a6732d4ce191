//! `check`.

use super::*;

/// A suite in a folder of its own, whose one case plays the scenario beside it.
fn suite(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("ci/mine.toml", &format!("format = 1\ninclude = \"{MICKS}\""));
    desk.write("ci/odds.toml", &format!("format = 1\n\n[[case]]\nname = \"<micks> | co\"\nscenario = \"mine.toml\"\nplayouts = 400\n{more}\n"));
    desk
}

#[test]
fn a_missing_baseline_or_case_is_no_pass_and_a_recorded_one_passes_until_the_odds_drift() {
    let desk = suite("tolerance = 5");
    assert!(desk.exits("check ci/odds.toml", 2).contains("`sandtable check ci/odds.toml --update`"));
    assert!(
        desk.exits("check ci/odds.toml --update", 0)
            .contains("playouts are too few to see this tolerance; it needs")
    );
    let recorded = desk.read("ci/odds.baseline.json");
    assert_eq!(desk.json("check ci/odds.toml")["cases"][0]["unchanged"], true);

    // Other dice are no drift, and a shorter game is.
    desk.write("ci/odds.toml", &(desk.read("ci/odds.toml") + "seed = 2\n"));
    assert!(desk.exits("check ci/odds.toml", 0).contains("passed"));
    desk.write("ci/mine.toml", &format!("format = 1\ninclude = \"{MICKS}\"\nclock.turns = 2"));
    let text = desk.exits("check ci/odds.toml --junit out.xml --markdown out.md", 1);
    for shown in [&text, &desk.read("out.xml"), &desk.read("out.md")] {
        assert!(
            shown.contains("german moved from") && shown.contains("clock.turns was 10, and is 2"),
            "{shown}"
        );
    }
    assert!(desk.read("out.xml").contains(r#"failures="1""#) && !desk.read("out.xml").contains("<micks>"));
    assert!(!desk.read("out.md").contains("<micks> |") && desk.read("ci/odds.baseline.json") == recorded);

    desk.write("ci/odds.toml", &desk.read("ci/odds.toml").replace("<micks>", "renamed"));
    assert!(desk.exits("check ci/odds.toml", 2).contains("no baseline for the case `renamed | co`"));
}

#[test]
fn a_band_is_tested_even_by_update_and_when_nothing_has_changed() {
    let bands = "expect = { german = [5, 95], vp = [0, 3], steps_lost.british = [0, 46], objectives.a23_01 = [0, 100], \"German victory\" = [5, 95] }";
    suite(bands).exits("check ci/odds.toml --update", 0);
    for (band, words) in [
        ("german = [95, 100]", "outside the expected 95 to 100%"),
        ("steps_lost_german = [0, 5]", "outside the expected 0 to 5"),
    ] {
        let desk = suite(&format!("expect = {{ {band} }}"));
        assert!(desk.exits("check ci/odds.toml --update", 1).contains(words));
        assert!(desk.exits("check ci/odds.toml", 1).contains(words));
    }
}

#[test]
fn a_case_takes_variants_policies_and_settings_as_a_run_does() {
    let desk = suite(
        "seed = 7\nvariants = [\"naval-gunfire\"]\npolicies = { british = \"lax.toml\", german = \"cautious\" }\nset = { \"clock.turns\" = 4 }",
    );
    desk.write("ci/lax.toml", "format = 1\ninclude = \"random\"");
    let run = desk.json(&format!("run {MICKS} -n 400 --seed 7 --variant naval-gunfire --policy british=random --policy german=cautious --set clock.turns=4 --out out"));
    assert_eq!(
        desk.json("check ci/odds.toml --update")["cases"][0]["summary"]["fingerprint"],
        run["fingerprint"]
    );
}

#[test]
fn a_bad_suite_or_baseline_exits_2_with_its_place() {
    for (more, words) in [
        (
            "tolerence = 2",
            "ci/odds.toml:7: case.tolerence: unknown key `tolerence`\n  help: did you mean `tolerance`?",
        ),
        ("tolerance = -1", "ci/odds.toml:7"),
        ("expect = { germn = [1, 2] }", "did you mean `german`?"),
        ("expect = { german = [60, 40] }", "[least, most]"),
        ("expect = { german = [0, 140] }", "in percent"),
        ("variants = [\"elephants\"]", "ci/odds.toml:3: case `<micks> | co`: --variant"),
        ("[[case]]\nname = \"<MICKS> | co\"\nscenario = \"mine.toml\"", "another case has this name"),
    ] {
        let message = suite(more).exits("check ci/odds.toml --update", 2);
        assert!(message.contains(words), "{message}");
    }
    let desk = suite("");
    assert!(desk.exits("check ci/odds.toml --update --junit ci/odds.toml", 2).contains("it is an input"));
    for (baseline, line, words) in
        [("<<<<<<< HEAD", "", "--update"), (r#"{"format": 3}"#, " --update", "upgrade sandtable")]
    {
        desk.write("ci/odds.baseline.json", baseline);
        assert!(desk.exits(&format!("check ci/odds.toml{line}"), 2).contains(words));
    }
}

#[test]
fn a_band_that_holds_the_true_mean_passes_though_the_sample_has_no_spread() {
    let desk = Desk::new();
    // The true mean is 35/36.
    let case = "name = \"a\"\nscenario = \"overlord/battle\"\nset = { \"attacker.modifier\" = 2 }\nplayouts = 100\nseed = 91";
    desk.write(
        "odds.toml",
        &format!("format = 1\n[[case]]\n{case}\ntolerance = 50\nexpect = {{ vp = [0.95, 0.99] }}"),
    );
    let case = &desk.json("check odds.toml --update")["cases"][0];
    assert_eq!([&case["passed"], &case["summary"]["vp"]["sd"]], [&json!(true), &json!(0.0)]);
    assert!(case["summary"]["vp"]["low"].as_f64().unwrap() < 35.0 / 36.0);
}

#[test]
fn what_hurts_a_side_that_never_wins_fails_on_vp_or_losses() {
    let desk = Desk::new();
    let case =
        format!("name = \"a\"\nscenario = \"{}\"\nplayouts = 200\ntolerance = 4", market_garden::SCENARIO);
    desk.write("odds.toml", &format!("format = 1\n[[case]]\n{case}\n"));
    desk.text("check odds.toml --update");
    assert!(desk.read("odds.baseline.json").lines().count() < 18);
    desk.write("odds.toml", &(desk.read("odds.toml") + "policies.allied = \"random\""));
    let text = desk.exits("check odds.toml", 1);
    assert!(text.contains("steps_lost_german moved from") && !text.contains("points"), "{text}");
    assert!(text.contains("the allied policy was best, and is random"), "{text}");
}
