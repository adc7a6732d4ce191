//! No experiment makes a claim of unfinished games, or of no games.

use super::batch;
use crate::compare::{self, CompareOptions, Comparison, ComparisonSummary, Design, Differences};
use crate::runner::{Played, Stopped};
use crate::sensitivity::{self, SensitivityOptions};
use crate::sweep::tune::{self, Ending, TuneOptions};
use crate::sweep::{self, SweepOptions};
use crate::tournament::{self, TournamentOptions};
use crate::toy::lottery::{COMPILES, SCENARIO, registry};
use crate::train::{self, TrainOptions};
use crate::warning::Warning;
use crate::{Error, Plan, Simulation, Timing, Verdict};
use sandtable_core::Tally;
use sandtable_input::Request;

fn lottery(wins: u32, unfinished: u32) -> Request {
    Request::new(SCENARIO).set("odds.wins", wins.to_string()).set("odds.unfinished", unfinished.to_string())
}

fn play<P: Plan>(plan: Result<P, Error>, playouts: u64) -> P::Result {
    plan.unwrap().play(&batch(playouts, 1), &|_| {}).unwrap()
}

fn compare(request: &Request, arms: &[&str]) -> ComparisonSummary {
    play(compare::plan(&registry(), request, &CompareOptions::new(arms.iter().copied())), 4000)
}

#[test]
fn unfinished_games_stay_draws_in_the_figures_and_give_no_verdict() {
    let summary = Simulation::load(&lottery(800, 970), &registry()).unwrap().run(&batch(4000, 1)).unwrap();
    assert_eq!(summary.unfinished, summary.outcomes["draw"]);
    assert!((summary.unfinished.rate - 0.97).abs() < 0.01 && (summary.score.value - 0.509).abs() < 0.01);
    assert!(summary.score.low < 0.03 && summary.score.high > 0.99);
    assert_eq!((summary.verdict.as_str(), summary.playouts_to_settle), ("undecided", None));
    // Blue wins under 1% of the games, but might have won nearly all.
    assert!(
        summary.warnings.len() == 1 && summary.warnings[0].ends_with("raise `odds.cap`"),
        "{:?}",
        summary.warnings
    );
}

#[test]
fn no_playouts_give_finite_figures_and_no_verdict() {
    let base = Simulation::load(&lottery(500, 0), &registry()).unwrap();
    let run = || {
        let played = Played { tally: Tally::new(base.layout()), stopped: Stopped::Fault, fault: None };
        base.conclude(&batch(10, 1), played, Timing::new(0.0, 0.0, 1))
    };
    let design = Design { asked: vec!["arm".into()], factorial: true, arms: Vec::new() };
    let differences = Differences::new(&[base.layout(); 2], true);
    let comparison = Comparison::new(run(), vec![run()], &design, &differences).summary();
    let figures = format!("{comparison:?}");
    assert!(!figures.contains("NaN") && !figures.contains(": inf") && !figures.contains("-inf"), "{figures}");
    let ComparisonSummary { base, arms, .. } = comparison;
    assert_eq!([&base.verdict, &arms[0].verdict], ["none"; 2]);
    assert!(
        base.playouts_to_settle.is_none() && arms[0].playouts_to_settle.is_none() && base.handicap.is_none()
    );
    assert_eq!(base.warnings, [Warning::Failed.to_string()]);
}

#[test]
fn a_mean_with_no_spread_claims_no_certainty() {
    let comparison = compare(&lottery(500, 0).set("odds.prize", "1000"), &["odds.wins=600"]);
    let vp = comparison.base.vp;
    assert!(vp.mean == 1.0 && vp.high == 1.0 && (0.998..1.0).contains(&vp.low), "{vp:?}");
    let change = comparison.arms[0].delta.vp;
    assert!(change.value == 0.0 && change.low < 0.0 && change.high > 0.0, "{change:?}");
}

#[test]
fn an_arm_that_only_cuts_games_off_favours_nobody() {
    let arms = compare(&lottery(800, 0), &["odds.unfinished=970", "odds.unfinished=30+odds.wins=600"]).arms;
    assert!(arms[0].delta.score.value < -0.25 && arms[0].delta.score.high > 0.0);
    assert_eq!((arms[0].verdict.as_str(), arms[0].playouts_to_settle), ("undecided", None));
    assert_eq!(arms[1].verdict, "favours blue");
    let options = CompareOptions::new(["odds.unfinished=970", "odds.idle=1"]).with_factorial(true);
    let effects = play(compare::plan(&registry(), &lottery(800, 0), &options), 1000).effects;
    assert!(effects[0].score.value < -0.25 && effects[0].score.high > 0.0, "{effects:?}");
}

#[test]
fn an_arm_that_changes_nothing_gets_a_warning_and_only_equal_inputs_vouch_for_unfinished_games() {
    let arms = compare(&lottery(500, 50), &["odds.idle=0", "odds.idle=1", "odds.wins=510"]).arms;
    assert_eq!(arms[0].summary.warnings, [Warning::SameInputs.to_string()]);
    assert_eq!(arms[1].summary.warnings, [Warning::SamePlayouts.to_string()]);
    assert!(arms[2].summary.warnings.is_empty());
    assert_eq!([&arms[0].verdict, &arms[1].verdict], ["no difference", "undecided"]);
    let delta = &arms[0].delta;
    assert_eq!([delta.score.value, delta.vp.value, delta.vp.low, delta.vp.high], [0.0; 4]);
    assert!(delta.score.high < 0.002 && arms[1].delta.score.high > 0.04);
}

#[test]
fn cutting_games_off_balances_no_setting_and_reaches_no_target() {
    let registry = registry();
    let options = SweepOptions::default().vary("odds.unfinished", "0,970");
    let points = play(sweep::plan(&registry, &lottery(800, 0), &options), 2000).points;
    assert_eq!((points[0].summary.verdict.as_str(), points[1].finding), ("favours red", Verdict::Unfinished));
    assert!(points[0].distance_from(0.5) < points[1].distance_from(0.5));

    let tune = |request: Request, path| {
        play(tune::plan(&registry, &request, &TuneOptions::new(path, "0..1000")), 2000)
    };
    let stalled = tune(lottery(800, 0), "odds.unfinished");
    assert!(stalled.result == Ending::Unfinished && stalled.edit.is_none());
    let found = tune(lottery(800, 5), "odds.wins");
    assert!(found.result == Ending::Reached && found.value.parse::<i32>().unwrap().abs_diff(500) < 30);
}

#[test]
fn a_tournament_compiles_its_scenario_once_and_each_cell_is_the_run_that_it_names() {
    let registry = registry();
    let plan = tournament::plan(&registry, &lottery(700, 0), &TournamentOptions::default()).unwrap();
    assert_eq!(COMPILES.get(), 1);
    let played = plan.play(&batch(2000, 1), &|_| {}).unwrap();
    let alone = Simulation::load(&lottery(700, 0).policy("red", "random"), &registry).unwrap();
    assert_eq!(played.cells[2].odds.fingerprint, alone.run(&batch(2000, 1)).unwrap().fingerprint);
    assert!(played.ranking.is_some_and(|ranking| ranking.verdict == "favours red" && ranking.survives));

    let stalled = play(tournament::plan(&registry, &lottery(700, 970), &TournamentOptions::default()), 500);
    assert!(
        stalled.ranking.is_some_and(|ranking| ranking.finding == Verdict::Unfinished && !ranking.survives)
    );
    assert!(stalled.warnings[0].starts_with("for 4 of 4 pairs"), "{:?}", stalled.warnings);
}

#[test]
fn training_finds_skill_and_is_not_paid_for_stalling() {
    // Red mostly loses and gets no VP, so a stall would be worth a lot as a draw, or for its VP.
    let request = lottery(100, 0).set("odds.prize", "0");
    let trained = play(train::plan(&registry(), &request, &TrainOptions::new("red")), 200_000);
    let weight = |path: &str| {
        trained
            .changes
            .iter()
            .find(|change| change.path == path)
            .map_or(0, |change| change.to.parse().unwrap())
    };
    assert!(weight("skill") > 80 && weight("stall") < 30, "{:?}", trained.changes);
    assert!(trained.gain.is_some_and(|gain| gain.low > 0.04 && gain.high < 0.14), "{:?}", trained.gain);
}

#[test]
fn a_verdict_does_not_hold_through_an_estimate_that_leaves_the_games_unfinished() {
    let folder = tempfile::tempdir().unwrap();
    let study = |most: u32| {
        let file = folder.path().join("unsure.toml");
        let estimate =
            format!("odds.unfinished = {{ value = 0, source = \"estimated\", range = [0, {most}] }}");
        std::fs::write(&file, format!("format = 1\ninclude = \"{SCENARIO}\"\n{estimate}")).unwrap();
        let options = SensitivityOptions::default().with_draws(20);
        play(sensitivity::plan(&registry(), &Request::new(file.to_string_lossy()), &options), 2000)
    };
    let few = study(20);
    assert!(few.holds_singly == Some(true) && few.together.is_some_and(|together| together.holds));
    let many = study(970);
    assert!(many.holds_singly == Some(false) && !many.estimates[0].overturns);
    let together = many.together.unwrap();
    assert!(!together.holds && together.verdicts["undecided"] > 0.1, "{together:?}");
}
