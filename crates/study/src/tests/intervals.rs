//! The statistics of `compare`, by simulation on a game whose odds are known.

use super::batch;
use crate::compare::pairing::{self, Measure};
use crate::runner::{self, Batch, Stopped};
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Layout, Level, Metric, Side};
use sandtable_input::Setup;

/// One number from 0 to 999 is drawn. The first side wins under `wins`, and draws for `draws` more.
/// One playout in four draws it from the game's `own` dice, so that arms agree only in part.
fn lottery(wins: u32, draws: u32, own: u8) -> Setup {
    let winners = [Some(Side::Second), None, Some(Side::First)];
    let layout = Layout {
        levels: (0..)
            .zip(winners)
            .map(|(from, winner)| Level { name: format!("{winner:?}"), winner, from })
            .collect(),
        vp: Metric { most: 2, ..Metric::default() },
        turns: vec!["start".into()],
        ..Layout::default()
    };
    crate::toy::toy(layout, move |key, outcome| {
        let mut shared = key.dice(0, 0);
        let number = if shared.below(4) == 0 { key.dice(own, 1).below(1000) } else { shared.below(1000) };
        outcome.row.level = u8::from(number < wins) + u8::from(number < wins + draws);
        outcome.row.vp = outcome.row.level.into();
    })
}

fn covers(interval: Interval, truth: f64) -> u32 {
    u32::from(interval.low <= truth && truth <= interval.high)
}

#[test]
fn plain_and_paired_intervals_cover_about_95_percent_also_when_precision_stops_the_run() {
    let base = lottery(300, 200, 1);
    let arm = lottery(380, 150, 2);
    for (playouts, precision) in [(400, None), (100_000, Some(0.025))] {
        let mut covered = [0; 5];
        for seed in 0..1000 {
            let batch = Batch { precision, ..batch(playouts, seed) };
            let (played, paired) = pairing::play(&[&base, &arm], false, &batch, &mut |_| {}).unwrap();
            assert_eq!(played[0].stopped == Stopped::Precision, precision.is_some());
            let alone = runner::run::<std::io::Error>(&base, &batch, &mut |_| Ok(())).unwrap().tally;
            let change = |measure| paired.arms[0].change(measure)[0];
            let found = [
                covers(stats::wilson(alone.levels[2], alone.playouts), 0.3),
                covers(stats::score(alone.levels[2], alone.levels[1], alone.playouts), 0.4),
                covers(change(Measure::Outcome(Some(Side::First))), 0.08),
                covers(change(Measure::Score), 0.055),
                covers(change(Measure::Vp), 0.11),
            ];
            covered.iter_mut().zip(found).for_each(|(sum, more)| *sum += more);
        }
        // Three standard errors of a count of 950 in 1,000.
        assert!(covered.iter().all(|count| (929..=971).contains(count)), "{precision:?}: {covered:?}");
    }
}

#[test]
fn pairing_narrows_an_interval_and_an_equal_arm_differs_by_exactly_nothing() {
    let games = [lottery(500, 0, 1), lottery(500, 0, 1), lottery(520, 0, 2)];
    let (_, paired) =
        pairing::play(&[&games[0], &games[1], &games[2]], false, &batch(5_000, 1), &mut |_| {}).unwrap();
    assert!(paired.arms[0].sums.iter().all(|&(measure, _)| paired.arms[0].change(measure)[0].value == 0.0));
    // The arms differ in 14% of playouts, against 50% of independent ones.
    let [narrow, wide] = paired.arms[1].change(Measure::Score).map(Interval::half_width);
    assert!((narrow / wide - (0.14f64 / 0.5).sqrt()).abs() < 0.03, "{narrow} {wide}");
}

#[test]
fn a_factorial_design_finds_main_effects_and_their_interaction() {
    // One factor adds 10 points, the other 20, and both together 6 more than that.
    let games = [300, 400, 500, 660].map(|wins| lottery(wins, 0, 1));
    let (_, paired) =
        pairing::play(&games.each_ref().map(|game| game as &Setup), true, &batch(40_000, 1), &mut |_| {})
            .unwrap();
    let points = [1, 2, 3].map(|bits| paired.contrasts[bits].sums[0] as f64 / 2.0 / 400.0);
    assert!(
        points
            .into_iter()
            .zip([2.0 * 13.0, 2.0 * 23.0, 6.0])
            .all(|(found, truth)| (found - truth).abs() < 1.2),
        "{points:?}"
    );
}
