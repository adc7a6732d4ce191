//! Fits of a game whose equilibrium is known, and the experiments that rest on them.

use super::batch;
use crate::check::{self, CheckOptions};
use crate::compare::{self, CompareOptions};
use crate::fit::{self, FitListener, FitNews, FitOptions, Fitter, Fitting};
use crate::runner::Batch;
use crate::toy::lottery::{SCENARIO, guessing_registry};
use crate::{Plan, Simulation, Summary};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::{Effort, Registry, Request};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn seat(registry: &Registry, request: &Request, batch: &Batch) -> Simulation {
    Fitter::new(registry, batch).seat(&Simulation::load(request, registry).unwrap()).unwrap()
}

/// A run, with the playouts of any fit that was made for it.
fn run(registry: &Registry, request: &Request, threads: usize) -> (Summary, u64) {
    let fitted = Arc::new(AtomicU64::new(0));
    let count = Arc::clone(&fitted);
    let mut batch = batch(20_000, 1).with_threads(threads);
    batch.fit_listener = FitListener::new(move |news| {
        if let FitNews::Played(more) = news {
            count.fetch_add(more, Relaxed);
        }
    });
    (seat(registry, request, &batch).run(&batch).unwrap(), fitted.load(Relaxed))
}

fn fit(trial: u64) -> Fitting {
    let registry = guessing_registry();
    let request = Request::new(SCENARIO).fit(Effort::Normal);
    let plan = fit::plan(&registry, &request, &FitOptions::default().with_trial(trial)).unwrap();
    plan.play(&batch(100_000, 1), &|_| {}).unwrap()
}

/// How often a side's saved mix picks 0.
fn picks_zero(fitting: &Fitting, side: Side) -> f64 {
    let library = guessing_registry().scenarios;
    let file = sandtable_input::Reader::open_text(&library, "mix.toml", &fitting.policy_toml(side)).unwrap();
    let members = file.members(&mut Diagnostics::default()).unwrap();
    let zeros =
        members.iter().filter(|member| member.policy.get("pick").is_some_and(|pick| pick.literal() == "0"));
    zeros.map(|member| f64::from(member.share)).sum::<f64>() / 100.0
}

#[test]
fn a_fit_finds_the_value_and_the_mixes_of_a_known_equilibrium() {
    let fittings: Vec<Fitting> = (0..3).map(fit).collect();
    // A game of pure guessing needs nearly all its rounds to settle, so one lucky search can leave it unsettled.
    assert!(fittings.iter().filter(|fitting| fitting.players.settled).count() >= 2);
    for fitting in &fittings {
        let mixes = Side::BOTH.map(|side| picks_zero(fitting, side));
        assert!((fitting.score.value - 0.48).abs() < 0.01, "{:?}", fitting.score);
        assert!((mixes[0] - 0.3).abs() <= 0.05 && (mixes[1] - 0.4).abs() <= 0.05, "{mixes:?}");
        let range = fitting.range.players;
        assert!(range.low < 0.48 && 0.48 < range.high, "{range:?}");
        let is_sure = fitting.verdict == "balanced" && range.high - range.low < 0.1;
        assert!(is_sure || !fitting.players.settled, "{range:?}");
    }
}

#[test]
fn the_range_over_the_estimates_overturns_a_verdict_and_names_its_cause() {
    let registry = guessing_registry();
    let request = Request::new(SCENARIO).fit(Effort::Normal);
    let (summary, _) = run(&registry, &request, 1);
    // The middle 95% of the luck is 28.5 points either way, less where a chance passes 0 or 1.
    let range = summary.range.estimates.unwrap();
    assert!((0.15..0.27).contains(&range.low) && (0.69..0.8).contains(&range.high), "{range:?}");
    assert_eq!((summary.verdict.as_str(), summary.holds), ("balanced", Some(false)));
    assert_eq!(summary.type_in_first, ["odds.luck"]);

    let (given, _) = run(&registry, &request.set("charts_given", "true"), 1);
    assert_eq!((given.range.estimates, given.holds), (None, None));
    assert_eq!((given.fingerprint, given.players), (summary.fingerprint, summary.players));
}

#[test]
fn a_fit_is_the_same_on_any_threads_and_with_any_cache_which_only_saves_time() {
    let request = Request::new(SCENARIO);
    let (plain, cost) = run(&guessing_registry(), &request, 1);
    let folder = tempfile::tempdir().unwrap();
    let mut registry = guessing_registry();
    let assert_costs = |registry: &Registry, threads, playouts| {
        let (summary, spent) = run(registry, &request, threads);
        assert_eq!((Summary { timing: plain.timing, ..summary }, spent), (plain.clone(), playouts));
    };
    registry.cache = Some(folder.path().join("cache"));
    assert_costs(&registry, 3, cost);
    assert_costs(&registry, 2, 0);

    for file in std::fs::read_dir(folder.path().join("cache")).unwrap().map(|file| file.unwrap().path()) {
        let text = std::fs::read_to_string(&file).unwrap();
        std::fs::write(file, text.replace("\"share\":", "\"share\":1").replace("\"low\":0.", "\"low\":0.0"))
            .unwrap();
    }
    assert_costs(&registry, 1, cost);
    registry.build = "another";
    assert_costs(&registry, 1, cost);
    std::fs::write(folder.path().join("file"), "").unwrap();
    registry.cache = Some(folder.path().join("file/cache"));
    assert_costs(&registry, 1, cost);
}

#[test]
fn an_interrupted_fit_keeps_its_last_round_and_goes_on_to_the_same_end() {
    let request = Request::new(SCENARIO);
    let (whole, cost) = run(&guessing_registry(), &request, 1);
    let folder = tempfile::tempdir().unwrap();
    let registry = Registry { cache: Some(folder.path().to_owned()), ..guessing_registry() };
    let mut stopping = batch(10, 1);
    let interrupt = Arc::clone(&stopping.interrupt);
    stopping.fit_listener = FitListener::new(move |news| {
        interrupt.fetch_or(matches!(news, FitNews::Round(round) if round.number == 2), Relaxed);
    });
    let part = seat(&registry, &request, &stopping).run(&stopping).unwrap();
    let players = part.players.unwrap();
    assert!(players.interrupted && !players.settled && players.rounds == 2 && part.holds.is_none());
    assert!(players.mix["red"][0].name.starts_with("round-1"));

    let (resumed, rest) = run(&registry, &request, 1);
    assert_eq!((resumed.fingerprint, resumed.players), (whole.fingerprint, whole.players));
    assert!(rest < cost - players.playouts + 100);
}

#[test]
fn players_adapt_to_an_arm_for_a_quarter_of_a_fit_and_an_idle_arm_differs_by_nothing() {
    let mut registry = guessing_registry();
    // With this, Red's pick of 2 is his best, and gives 70%. The base's players would still score 48%.
    let variant = "format = 1\ninclude = \"toy/lottery\"\nvariants.bold.patch.odds.picks = [[400, -300, 450], [-200, 100, 300], [200, 200, 200]]";
    registry.scenarios.files.add("toy/bold.toml", variant);
    let options = CompareOptions::new(["bold", "odds.idle=5", "odds.wins=500"]);
    let request = Request::new("toy/bold").fit(Effort::Normal);
    let compared =
        compare::plan(&registry, &request, &options).unwrap().play(&batch(50_000, 1), &|_| {}).unwrap();
    let [bold, idle, same] = &compared.arms[..] else { panic!() };

    let change = bold.delta.score;
    assert!((change.value - 0.22).abs() < 0.03 && change.low < 0.22 && 0.22 < change.high, "{change:?}");
    // The dice alone would give it under 0.6 of a point either way.
    assert!(change.high - change.low > 0.02, "{change:?}");
    let [base, adapted] = [&compared.base, &bold.summary].map(|summary| summary.players.as_ref().unwrap());
    assert!(adapted.adapted && !base.adapted && 4 * adapted.playouts <= base.playouts);
    assert_eq!(
        bold.summary.fingerprint,
        seat(&registry, &request.variant("bold"), &batch(1, 1)).run(&batch(50_000, 1)).unwrap().fingerprint
    );

    for arm in [idle, same] {
        assert_eq!((arm.delta.score.value, arm.verdict.as_str()), (0.0, "no difference"));
        assert_eq!(arm.summary.fingerprint, compared.base.fingerprint);
    }
}

#[test]
fn pinned_odds_cannot_show_a_change() {
    let request = Request::new(SCENARIO).set("odds.wins", "980").fit(Effort::None);
    let registry = guessing_registry();
    let plan =
        compare::plan(&registry, &request, &CompareOptions::new(["odds.wins=985", "odds.wins=500"])).unwrap();
    let arms = plan.play(&batch(20_000, 1), &|_| {}).unwrap().arms;
    assert_eq!([&arms[0].verdict, &arms[1].verdict], ["cannot show", "favours blue"]);
}

#[test]
fn a_check_plays_the_recorded_players_unless_its_case_asks_for_a_fit() {
    let folder = tempfile::tempdir().unwrap();
    let suite = folder.path().join("suite.toml");
    let registry = guessing_registry();
    let check = |more: &str, options: CheckOptions| {
        let case =
            format!("format = 1\n[[case]]\nname = 'a'\nscenario = '{SCENARIO}'\nplayouts = 20000\n{more}");
        std::fs::write(&suite, case).unwrap();
        check::plan(&registry, &suite, &options).unwrap().play(&batch(1, 1), &|_| {}).unwrap().cases.remove(0)
    };
    let recorded = check("", CheckOptions::default().with_update(true));
    assert!(recorded.summary.players.is_some());
    let again = check("", CheckOptions::default());
    assert!(again.unchanged && again.summary.players.is_none() && again.summary.policies["red"] == "fitted");

    let edited = check("set = { 'odds.wins' = 560 }", CheckOptions::default());
    assert!(!edited.passed && edited.summary.players.is_none());
    assert_eq!(edited.changes, ["odds.wins was 500, and is 560"]);
    let refitted = check("refit = true\nset = { 'odds.wins' = 510 }", CheckOptions::default());
    assert!(refitted.passed && refitted.summary.players.is_some());
    assert!(refitted.tolerance > again.tolerance, "the luck of the fits is allowed for");
    let far_off = check("refit = true\nset = { 'odds.wins' = 990 }", CheckOptions::default());
    assert!(!far_off.passed, "within {}", far_off.tolerance);
    assert!(far_off.summary.players.unwrap().adapted);

    check("", CheckOptions::default().with_update(true).with_fit(Effort::None));
    let by_best = check("", CheckOptions::default());
    assert!(by_best.unchanged && by_best.summary.policies["red"] == "best");
}
