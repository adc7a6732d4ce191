//! Each experiment as a library call, mostly on one battle whose odds are known exactly.

use sandtable::{
    Batch, Catalog, CheckOptions, CompareOptions, Effort, Ending, Request, SensitivityOptions, SweepOptions,
    TournamentOptions, TrainOptions, TuneOptions,
};
use std::sync::atomic::Ordering::Relaxed;

const SECTOR: &str = "overlord/us-sector";

/// One die against one: the attacker wins 15 times in 36, and 21, 26 and 30 times with a modifier of 1, 2 and 3.
/// One that makes no fit, and has `best` for its default.
fn catalog() -> Catalog {
    Catalog::new().with_fit(Effort::None)
}

fn battle() -> Request {
    Request::new("overlord/battle").set("attacker.units", "infantry")
}

#[track_caller]
fn assert_near(score: f64, in_36: f64) {
    assert!((score - in_36 / 36.0).abs() < 0.015, "{score} is not {in_36} in 36");
}

#[test]
fn compare_gives_what_an_arm_is_worth() {
    let options = CompareOptions::new(["attacker.modifier=2"]);
    let comparison = catalog().compare(&battle(), &options, &Batch::new(20_000)).unwrap();
    assert_near(comparison.base.score.value, 15.0);
    assert_near(comparison.arms[0].delta.score.value, 11.0);
    assert_eq!(comparison.arms[0].verdict, "favours attacker");
    let error = catalog().compare(&battle(), &CompareOptions::new(["attacker.modifer=2"]), None).unwrap_err();
    assert!(error.to_string().starts_with("--arm attacker.modifer=2"), "{error}");
}

#[test]
fn check_records_a_baseline_and_then_fails_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    let suite = folder.path().join("odds.toml");
    let write = |modifier: i32| {
        let case =
            format!("name = \"a\"\nscenario = \"overlord/battle\"\nset.attacker.modifier = {modifier}");
        std::fs::write(&suite, format!("format = 1\n[[case]]\n{case}\nplayouts = 5000")).unwrap();
    };
    let catalog = catalog();
    let update = CheckOptions::default().with_update(true);
    write(0);
    let interrupted = Batch::new(1);
    interrupted.interrupt.store(true, Relaxed);
    assert_eq!(catalog.check(&suite, &update, &interrupted).unwrap().interrupted_in.as_deref(), Some("a"));
    assert!(catalog.check(&suite, &CheckOptions::default(), None).is_err());
    assert!(catalog.check(&suite, &update, None).unwrap().updated);
    assert!(catalog.check(&suite, &CheckOptions::default(), None).unwrap().cases[0].unchanged);
    write(-2);
    let report = catalog.check(&suite, &CheckOptions::default(), None).unwrap();
    assert!(!report.passed);
    assert_eq!(report.cases[0].changes, ["attacker.modifier was 0, and is -2"]);
}

#[test]
fn sweep_gives_the_odds_at_each_value() {
    let options = SweepOptions::default().vary("attacker.modifier", "0..2");
    let sweep = catalog().sweep(&battle(), &options, &Batch::new(20_000)).unwrap();
    assert_eq!(sweep.points.len(), 3);
    for (point, wins) in sweep.points.iter().zip([15.0, 21.0, 26.0]) {
        assert_near(point.summary.score.value, wins);
    }
    assert!(catalog().sweep(&battle(), &SweepOptions::default(), None).is_err());
}

#[test]
fn tune_finds_the_value_for_a_target() {
    let options = TuneOptions::new("attacker.modifier", "-5..5").with_target("defender", 10.0 / 36.0);
    let tuning = catalog().tune(&battle(), &options, &Batch::new(20_000)).unwrap();
    assert_eq!((tuning.result, tuning.value.as_str()), (Ending::Reached, "2"));
    assert!(catalog().tune(&battle(), &options.with_target("defender", 50.0), None).is_err());
}

#[test]
fn each_cell_of_a_tournament_is_the_run_that_it_names() {
    let catalog = catalog();
    let batch = Batch::new(20);
    let tournament =
        catalog.tournament(&Request::new(SECTOR), &TournamentOptions::default(), &batch).unwrap();
    let cell = &tournament.cells[7];
    let request =
        cell.policies.iter().fold(Request::new(SECTOR), |request, (side, name)| request.policy(side, name));
    assert_eq!(cell.odds.fingerprint, catalog.load(&request).unwrap().run(&batch).unwrap().fingerprint);
    assert!(tournament.ranking.is_some() && cell.odds.fingerprint != tournament.cells[0].odds.fingerprint);
}

#[test]
fn train_gives_a_policy_that_can_be_played() {
    let catalog = catalog();
    let options = TrainOptions::new("allied").with_only(["cuts"]);
    let training = catalog.train(&Request::new(SECTOR), &options, &Batch::new(1000)).unwrap();
    assert!(training.generations > 0 && training.playouts <= 1000 && training.gain.is_some());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trained.toml");
    std::fs::write(&file, training.policy_toml()).unwrap();
    let trained = catalog.load(&Request::new(SECTOR).policy("allied", file.to_string_lossy())).unwrap();
    assert_eq!(trained.run(&Batch::new(5)).unwrap().playouts, 5);
}

#[test]
fn sensitivity_finds_the_estimate_that_overturns_the_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("unsure.toml");
    let modifier = "attacker.modifier = { value = 3, source = \"estimated\", range = [1, 3] }";
    let certain = "attacker.units = \"infantry\"\ncombat.dice = 1\nrulings.ties_to_attacker = false";
    std::fs::write(&file, format!("format = 1\ninclude = \"overlord/battle\"\n{certain}\n{modifier}"))
        .unwrap();
    let options = SensitivityOptions::default().with_draws(10);
    let study =
        catalog().sensitivity(&Request::new(file.to_string_lossy()), &options, &Batch::new(4000)).unwrap();
    let swing = &study.estimates[0];
    assert!(swing.path == "attacker.modifier" && swing.overturns && study.holds_singly == Some(false));
    assert_near(swing.range.low, 21.0);
    assert_near(swing.range.high, 30.0);
}
