//! The planning layer, and a designer's own plans.

use super::*;
use std::collections::HashSet;

/// A policy file: `best` with some sheets for the second campaign.
pub fn planned(sheets: &str) -> tempfile::TempPath {
    let path = tempfile::Builder::new().suffix(".toml").tempfile().unwrap().into_temp_path();
    std::fs::write(&path, format!("format = 1\ninclude = \"best\"\n[plans.brigade-stands-firm]\n{sheets}"))
        .unwrap();
    path
}

/// The turn and words of each event whose kind starts so.
fn log(request: &Request, playout: u64, kind: &str) -> Vec<(u16, String)> {
    let replay = HARNESS.load(request).unwrap().replay(1, playout, true);
    assert!(replay.fault.is_none() && replay.events.iter().all(|event| event.kind != "refused"));
    replay
        .events
        .into_iter()
        .filter(|event| event.kind.starts_with(kind))
        .map(|event| (event.turn, event.text))
        .collect()
}

#[test]
fn plans_vary_from_playout_to_playout() {
    let simulation = HARNESS.load(&request(CAMPAIGNS[0], ["best"; 2], &[("clock.turns", "1")])).unwrap();
    let opening = |playout| -> Vec<String> {
        let events = simulation.replay(1, playout, false).events.into_iter();
        events
            .filter(|event| event.turn == 0 && event.kind == "sheet_drawn")
            .map(|event| event.text)
            .collect()
    };
    assert!((0..12).map(opening).collect::<HashSet<_>>().len() >= 10);
}

#[test]
fn a_plans_sheets_are_drawn_at_their_time_or_trigger_and_wait_for_their_roll() {
    let file = planned(
        r#"probe = { forces = "ii_725", mission = "attack", route = ["A33.21", "ksli"], fails_at = 1 }
        again = { forces = "ii_725", mission = "move", route = "A40.28", after = "probe" }
        late = { forces = "ii_71", mission = "attack", route = "dukes", time = "0100", not_before = "0600" }
        leave = { forces = "ksli", mission = "move", route = "foresters", when_steps_lost = { brigade = 20 } }"#,
    );
    let policy = file.to_str().unwrap();
    let events = log(&request(CAMPAIGNS[1], [policy; 2], &[]), 0, "sheet");
    let turn = |words: &str| {
        events.iter().find(|(_, text)| text.contains(words)).unwrap_or_else(|| panic!("{words}")).0
    };
    assert_eq!(turn("attack A33.21, then the KSLI's area"), 0);
    assert_eq!(turn("II-725: move to A40.28"), turn("Op sheet 1 has failed"));
    assert_eq!(turn("for II-71"), 3);
    let late = &events.iter().find(|(_, text)| text.contains("for II-71")).unwrap().1;
    assert_eq!(turn(&format!("{}, with", late.split(" is drawn").next().unwrap())), 8);
    assert!(turn("for KSLI: move to the Foresters' area") > 1);
}

#[test]
fn a_plan_that_cannot_be_followed_is_refused_with_its_line() {
    let sheet = |more: &str| format!("a = {{ mission = \"attack\", {more} }}");
    let crowd: String = (0..8)
        .map(|at| format!("s{at} = {{ forces = \"i_104\", mission = \"attack\", route = \"ksli\" }}\n"))
        .collect();
    for (sheets, words) in [
        (sheet(r#"forces = "i_105", route = "ksli""#), "did you mean `i_104`"),
        (sheet(r#"forces = ["i_104", "dukes"], route = "ksli""#), "all of one side"),
        (sheet(r#"forces = "i_104", route = "kslii""#), "did you mean `ksli`"),
        (sheet(r#"forces = "i_104", route = "B20.20""#), "outside the play area"),
        (sheet(r#"forces = "i_104", route = []"#), "may name 1 to 4"),
        (sheet(r#"forces = ["i_104", "weapons_145"], route = "ksli""#), "of its own regiment"),
        (sheet(r#"forces = "i_104", route = "ksli", reserves = "ii_104""#), "among its `forces`"),
        (sheet(r#"forces = "i_104", route = "ksli", after = "a""#), "unknown earlier sheet"),
        (sheet(r#"forces = "i_104", route = "ksli", rally = "A28.10""#), "own side of the front line"),
        (
            r#"a = { forces = "rtr_46", mission = "hasty_defence", route = "ksli" }"#.into(),
            "give it a move or an attack there first",
        ),
        (crowd, "only 7 op sheets"),
    ] {
        let file = planned(&sheets);
        let error =
            HARNESS.load(&request(CAMPAIGNS[1], [file.to_str().unwrap(); 2], &[])).err().unwrap().to_string();
        assert!(error.contains(words) && error.contains(".toml:"), "{error}");
    }
}

#[test]
fn a_plan_may_name_a_variants_force_and_is_warned_of_a_time_that_never_comes() {
    let file = planned(
        r#"big = { forces = "elefants", mission = "move", route = "ksli" }
        never = { forces = "ii_71", mission = "attack", route = "ksli", time = "1900" }"#,
    );
    let base = request(CAMPAIGNS[1], [file.to_str().unwrap(), "best"], &[]);
    assert!(HARNESS.audited(&base, 1).warnings[0].contains("`never` falls after the last turn"));
    assert!(
        log(&base.variant("elefants"), 0, "sheet_drawn")
            .iter()
            .any(|(_, text)| text.contains("for Pz Jg 653: move to"))
    );
}

#[test]
fn the_commanders_redirect_commit_and_counterattack() {
    let simulation = HARNESS.load(&request(CAMPAIGNS[0], ["best"; 2], &[])).unwrap();
    let events: Vec<_> = (0..6).flat_map(|playout| simulation.replay(1, playout, false).events).collect();
    let happens = |side: &str, words: &[&str]| {
        events.iter().any(|event| {
            event.turn > 0
                && event.side.as_deref() == Some(side)
                && words.iter().all(|word| event.text.contains(word))
        })
    };
    assert!(
        happens("german", &["is drawn", "I-1", "attack"])
            && happens("german", &["Tiger", "enters"])
            && happens("german", &["Panther", "enters"])
    );
    assert!(happens("british", &["294 Bty", "released"]) && happens("british", &["Sherman", "enters"]));
    assert!(
        happens("british", &["London Scottish", "enters"]) && happens("british", &["is drawn", "attack"])
    );
}

#[test]
fn best_does_better_than_random_on_both_sides_of_each_campaign() {
    for scenario in CAMPAIGNS {
        let run =
            |policies| HARNESS.load(&request(scenario, policies, &[])).unwrap().run(&Batch::new(40)).unwrap();
        let both = run(["best"; 2]);
        let german = run(["random", "best"]);
        let british = run(["best", "random"]);
        assert!(german.vp.high < both.vp.low && both.vp.mean < british.vp.mean, "{scenario}");
    }
}
