use super::*;
use sandtable_core::PlayoutKey;
use std::sync::atomic::AtomicBool;

#[test]
fn twenty_games_narrow_the_range_which_still_holds_the_truth() {
    const TRIALS: u64 = 30;
    let folder = Folder::new();
    let base = Simulation::load(&Request::new(SCENARIO), &registry()).unwrap();
    let estimates = Estimate::all(&[base.inputs()]);
    let mut held = 0;
    let mut misfits = 0;
    let mut widths = [0.0; 2];
    for trial in 0..TRIALS {
        let mut dice = PlayoutKey::new(7, trial).dice(0, 0);
        let secrets = std::iter::repeat_with(|| Estimate::draw_all(&estimates, &mut dice, 0));
        let mut truths =
            secrets.map(|secret| Estimate::apply_all(&estimates, &secret, 0, Request::new(SCENARIO)));
        let truth = truths.find(|truth| Simulation::load(truth, &registry()).is_ok()).unwrap();
        let options = folder.playtests(table(&truth, 20, trial)).with_draws(100);
        let found = calibrate_with(&Request::new(SCENARIO), &options, |batch| batch.with_seed(trial));
        held += u64::from(found.after.unwrap().contains(true_score(&truth)));
        misfits += u64::from(found.agrees != Some(true));
        widths[0] += found.before.unwrap().half_width();
        widths[1] += found.after.unwrap().half_width();
    }
    assert!(held >= 26 && misfits <= 2, "held {held}, with {misfits} misfits");
    assert!(widths[1] < 0.4 * widths[0], "{widths:?}");
}

#[test]
fn it_says_which_estimates_moved_and_which_it_cannot_see() {
    let found = calibrate(&Folder::new().playtests(table(&truth(20, 10, 42.0, false), 20, 1)));
    let guard = shift(&found, "risk.guard");
    let [low, high] = [guard.after.low, guard.after.high].map(Option::unwrap);
    assert!(
        guard.bearing == Bearing::Moved && (33.0..42.0).contains(&low) && (42.0..50.0).contains(&high),
        "{guard:?}"
    );
    assert_eq!([guard.before.low, guard.before.high], [Some(10.0), Some(50.0)]);
    for path in ["idle.whim", "idle.mood", "idle"] {
        let idle = shift(&found, path);
        assert!(idle.bearing == Bearing::Unseen && idle.before == idle.after, "{idle:?}");
    }
    assert!(found.estimates.is_sorted_by_key(|shift| shift.bearing));
}

#[test]
fn winners_alone_give_the_odds_that_bayes_rule_does() {
    let sheet = format!("winner\n{}{}", "red\n".repeat(12), "blue\n".repeat(8));
    let after = calibrate(&Folder::new().playtests(sheet).with_draws(600)).after.unwrap();
    let base = Simulation::load(&Request::new(SCENARIO), &registry()).unwrap();
    let estimates = Estimate::all(&[base.inputs()]);
    let mut weighed: Vec<[f64; 2]> = Vec::new();
    for number in 0..1500 {
        let settings = Estimate::draw_all(&estimates, &mut PlayoutKey::new(3, number).dice(0, 0), 0);
        if let Ok(truth) = Simulation::load(
            &Estimate::apply_all(&estimates, &settings, 0, Request::new(SCENARIO)),
            &registry(),
        ) {
            let score = truth.run(&Batch::new(1000).with_seed(number).with_threads(1)).unwrap().score.value;
            weighed.push([score, score.powi(12) * (1.0 - score).powi(8)]);
        }
    }
    let total: f64 = weighed.iter().map(|[_, weight]| weight).sum();
    let under = |bound: f64| {
        weighed.iter().filter(|[score, _]| *score < bound).map(|[_, weight]| weight / total).sum::<f64>()
    };
    let shares = [after.low, after.value, after.high].map(under);
    assert!(
        (0.002..0.04).contains(&shares[0])
            && (0.4..0.6).contains(&shares[1])
            && (0.96..0.999).contains(&shares[2]),
        "{shares:?}"
    );
}

#[test]
fn games_that_no_estimates_could_give_are_a_misfit() {
    let folder = Folder::new();
    let bloody = calibrate(&folder.playtests(table(&truth(40, 20, 85.0, false), 20, 1)));
    assert_eq!(bloody.agrees, Some(false));
    assert!(bloody.misfits.iter().any(|misfit| misfit.contains("`steps_lost_blue`")), "{:?}", bloody.misfits);
    assert!(bloody.games.iter().all(|game| game.noted["steps_lost_blue"].percentile > 0.95));

    let mixed = table(&truth(10, 5, 50.0, false), 10, 1) + &table(&truth(65, 30, 10.0, true), 10, 2);
    let mixed = calibrate(&folder.playtests(mixed));
    assert!(mixed.misfits.iter().any(|misfit| misfit.contains("standard deviation")), "{:?}", mixed.misfits);

    let impossible = calibrate(&folder.playtests("winner,vp\nred,3\nred,25\ndraw,\n"));
    assert_eq!(
        impossible.misfits[..2],
        [
            "Line 3 has 25 for `vp`, which cannot happen in this scenario.",
            "Line 4 has \"draw\" for `winner`, which cannot happen in this scenario."
        ]
    );
}

#[test]
fn games_of_a_variant_are_set_against_that_variant() {
    let folder = Folder::new();
    let foggy = table(&Request::new(SCENARIO).variant("fog"), 20, 1)
        .replace('\n', ",fog\n")
        .replacen(",fog", ",variant", 1);
    let found = calibrate(&folder.playtests(foggy));
    assert_eq!(found.agrees, Some(true));
    assert!(found.games.iter().all(|game| game.variants == ["fog"]));
    assert!(found.estimates.iter().all(|shift| shift.bearing == Bearing::Unseen), "{:?}", found.estimates);
    assert!(found.after.unwrap().half_width() > 0.9 * found.before.unwrap().half_width());
    let [first, last] = &found.next_playtests[..] else { panic!("{:?}", found.next_playtests) };
    assert!(
        first.variants.is_empty() && first.narrowing > 0.4 && first.narrowing > first.by_winner_alone,
        "{first:?}"
    );
    assert!(last.variants == ["fog"] && last.narrowing < 0.03, "{last:?}");
}

#[test]
fn without_estimates_the_games_are_only_checked() {
    let fixed = truth(40, 20, 30.0, false).set("idle.whim", "1").set("idle.mood", "calm");
    let folder = Folder::new();
    let check =
        |truth: &Request| calibrate_with(&fixed, &folder.playtests(table(truth, 20, 1)), |batch| batch);
    let same = check(&fixed);
    assert!(same.agrees == Some(true) && same.before == same.after && same.estimates.is_empty());
    assert!(same.warnings[0].contains("no value of the scenario has a range"));
    assert_eq!(check(&truth(40, 20, 45.0, false)).agrees, Some(false));
}

#[test]
fn it_follows_from_its_seed_and_not_from_the_threads() {
    let folder = Folder::new();
    let options = folder.playtests(table(&truth(20, 10, 42.0, false), 12, 1)).with_draws(40);
    let play = |seed: u64, threads: usize| {
        let found = calibrate_with(&Request::new(SCENARIO), &options, |batch| {
            batch.with_seed(seed).with_threads(threads)
        });
        (serde_json::to_string(&found).unwrap(), found.toml().unwrap())
    };
    assert_eq!(play(5, 1), play(5, 3));
    assert_ne!(play(5, 1).1, play(6, 1).1);
}

#[test]
fn an_interrupted_calibration_has_no_verdict_and_nothing_to_save() {
    let folder = Folder::new();
    let stopped = |batch| Batch { interrupt: AtomicBool::new(true).into(), ..batch };
    let found = calibrate_with(&Request::new(SCENARIO), &folder.playtests("winner\nred"), stopped);
    assert!(found.interrupted && found.agrees.is_none() && found.after.is_none() && found.toml().is_none());
}
