//! The runner, proved on Risk battles, whose odds are known (Osborne 2003).

use super::*;
use sandtable_core::{Formation, Level, Metric};

fn risk(armies: u32) -> Setup {
    failing_risk(armies, 0)
}

/// One playout in so many panics.
fn failing_risk(armies: u32, fails_one_in: u32) -> Setup {
    let layout = Layout {
        levels: Side::BOTH
            .map(|side| Level { name: format!("{side:?}"), winner: Some(side), from: 0 })
            .into(),
        vp: Metric { id: "armies left".into(), least: 0, most: armies as i32, vp_source: None },
        formations: Side::BOTH.map(|side| Formation { name: "army".into(), side, steps: armies }).into(),
        causes: vec!["battle".into()],
        turns: vec!["start".into()],
        sites: 1,
        ..Layout::default()
    };
    crate::toy::toy(layout, move |key, outcome| {
        if key.dice(1, 0).below(fails_one_in) == 1 {
            std::panic::resume_unwind(Box::new("planted"));
        }
        let mut dice = key.dice(0, 0);
        let mut armies = [armies; 2];
        while !armies.contains(&0) {
            let rolls = [armies[0].min(3), armies[1].min(2)].map(|count| {
                let mut faces: Vec<u8> = (0..count).map(|_| dice.die()).collect();
                faces.sort_by(|a, b| b.cmp(a));
                faces
            });
            for (attack, defence) in rolls[0].iter().zip(&rolls[1]) {
                let loser = if attack > defence { Side::Second } else { Side::First };
                armies[loser] -= 1;
                outcome.lose(loser, loser as usize, 0, 0, 1);
            }
        }
        outcome.row.vp = armies[0] as i32;
        outcome.row.level = u8::from(armies[0] == 0);
    })
}

fn play(game: &Setup, batch: &Batch, threads: usize) -> (Played, Vec<Row>) {
    let batch = Batch { threads: NonZeroUsize::new(threads), ..batch.clone() };
    let mut rows = Vec::new();
    let played = run::<std::io::Error>(game, &batch, &mut |more| {
        rows.extend_from_slice(more);
        Ok(())
    });
    (played.unwrap(), rows)
}

#[test]
fn the_intervals_cover_the_known_odds() {
    for (armies, odds) in [(1, 0.416_667), (3, 0.470_251), (5, 0.506_203), (10, 0.567_593)] {
        let tally = play(&risk(armies), &Batch::new(40_000), 2).0.tally;
        let found = stats::wilson(tally.levels[0], tally.playouts);
        assert!((found.value - odds).abs() < 1.5 * found.half_width(), "{armies}: {found:?}");
    }
}

#[test]
fn tally_and_rows_are_those_of_one_playout_after_another_at_any_thread_count() {
    let game = risk(5);
    let mut expected = Tally::new(game.layout());
    let mut rows = Vec::new();
    for playout in 0..3_333 {
        let mut alone = game.game(PlayoutKey::new(1, playout));
        let course = Course::follow(&mut *alone, game.layout(), playout, &mut Position::default());
        expected.courses.extend((playout < Course::MOST_KEPT).then_some(course));
        expected.add(game.layout(), playout, alone.outcome()).unwrap();
        rows.push(alone.outcome().row.clone());
    }
    for threads in [1, 2, 5] {
        let (played, found) = play(&game, &Batch::new(3_333), threads);
        assert_eq!((&played.tally, played.stopped, &found), (&expected, Stopped::Count, &rows));
    }
    let mut vp: Vec<i32> = rows.iter().map(|row| row.vp).collect();
    vp.sort_unstable();
    assert_eq!([0, 50, 95, 100].map(|p| expected.vp.percentile(p)), [vp[0], vp[1666], vp[3166], vp[3332]]);
    assert_eq!(rows[expected.median_playout().unwrap() as usize].vp, vp[1666]);
    assert_eq!(rows[expected.best.unwrap().playout as usize].steps_lost, [0, 5]);
    assert_eq!(rows[expected.worst.unwrap().playout as usize].steps_lost, [5, 0]);
}

#[test]
fn precision_stops_at_the_same_count_at_any_thread_count() {
    let batch = Batch { precision: Some(0.01), ..Batch::new(1_000_000) };
    for threads in [1, 2, 5] {
        let played = play(&risk(5), &batch, threads).0;
        assert_eq!((played.stopped, played.tally.playouts), (Stopped::Precision, 9_750));
    }
}

#[test]
fn a_fault_names_the_lowest_failing_playout_and_keeps_those_before_it() {
    let game = failing_risk(3, 700);
    let playout = (0..).find(|&i| PlayoutKey::new(1, i).dice(1, 0).below(700) == 1).unwrap();
    for threads in [1, 5] {
        let played = play(&game, &Batch::new(50_000), threads).0;
        assert_eq!(played.fault, Some(Fault { playout, cause: "planted".into() }));
        assert_eq!(played.tally, play(&risk(3), &Batch::new(playout), 1).0.tally);
    }
}

#[test]
fn a_value_outside_its_bounds_is_a_fault() {
    let mut layout = risk(3).layout().clone();
    layout.vp.most = 2;
    let game = crate::toy::toy(layout, |_, outcome| outcome.row.vp = 3);
    let fault = play(&game, &Batch::new(500), 1).0.fault.unwrap();
    assert_eq!(fault.cause, "armies left is 3, outside 0 to 2");
}

#[test]
fn an_interrupted_batch_is_a_shorter_batch() {
    let game = risk(3);
    let batch = Batch::new(Batch::MOST_PLAYOUTS);
    let played = run::<std::io::Error>(&game, &batch, &mut |_| {
        batch.interrupt.store(true, Relaxed);
        Ok(())
    });
    let played = played.unwrap();
    assert_eq!(played.stopped, Stopped::Interrupt);
    assert_eq!(played.tally, play(&game, &Batch::new(played.tally.playouts), 1).0.tally);
}

#[test]
fn a_batch_with_no_time_still_plays_one() {
    let played = play(&risk(3), &Batch { max_time: Some(Duration::ZERO), ..Batch::new(9_999) }, 2).0;
    assert_eq!((played.stopped, played.tally.playouts), (Stopped::Time, 1));
}

#[test]
fn an_error_from_the_sink_ends_the_batch() {
    let full = run(&risk(3), &Batch::new(Batch::MOST_PLAYOUTS), &mut |_| Err(std::io::Error::other("full")));
    assert_eq!(full.unwrap_err().to_string(), "full");
}

#[test]
fn games_played_together_are_as_played_alone_and_all_stop_at_the_lowest_fault_of_any() {
    let games = [risk(3), failing_risk(5, 400), risk(4)];
    let together = run_together::<std::io::Error>(
        &[&games[0], &games[1], &games[2]],
        &Batch::new(9_000),
        &mut |_, _| Ok(false),
    )
    .unwrap();
    let fault = play(&games[1], &Batch::new(9_000), 1).0.fault.unwrap();
    assert_eq!(
        together.iter().map(|played| played.fault.clone()).collect::<Vec<_>>(),
        [None, Some(fault.clone()), None]
    );
    for (game, played) in games.iter().zip(together) {
        assert_eq!(
            (played.tally, played.stopped),
            (play(game, &Batch::new(fault.playout), 1).0.tally, Stopped::Fault)
        );
    }
}

/// Playouts `first..end`, with a stop at each of `cuts` on the way.
fn in_stages(game: &Setup, batch: &Batch, first: u64, cuts: &[u64]) -> (Played, Vec<Row>) {
    let mut rows = Vec::new();
    let mut tally = Tally::new(game.layout());
    let mut stage = |playouts: u64, precision: Option<f64>| {
        let start = Start { first, tallies: vec![tally.clone()] };
        let played = run_from(start, &[game], &Batch { playouts, ..batch.clone() }, &mut |more, tallies| {
            rows.extend_from_slice(&more[0]);
            Ok::<_, std::io::Error>(
                precision.is_some_and(|wanted| is_within(game.layout(), &tallies[0], wanted)),
            )
        });
        let played = played.unwrap().remove(0);
        tally = played.tally.clone();
        played
    };
    cuts.iter().for_each(|&cut| _ = stage(cut, None));
    (stage(batch.playouts, batch.precision), rows)
}

proptest::proptest! {
    #![proptest_config(sandtable_core::testing::seeded(30))]
    #[test]
    fn slices_played_in_stages_add_up_to_the_unbroken_batch(
        cuts in proptest::collection::btree_set(1..=700u64, 3),
    ) {
        let game = risk(4);
        let cuts = Vec::from_iter(cuts);
        let (whole, rows) = play(&game, &Batch::new(700), 2);
        let (mut early, early_rows) = in_stages(&game, &Batch::new(cuts[1]), 0, &cuts[..2]);
        let (late, late_rows) = in_stages(&game, &Batch::new(700), cuts[1], &cuts[2..]);
        early.tally.merge(&late.tally);
        assert_eq!((&early.tally, late.stopped), (&whole.tally, Stopped::Count));
        assert_eq!([early_rows, late_rows].concat(), rows);
    }
}

#[test]
fn a_batch_that_was_cut_off_anywhere_stops_at_the_same_precision() {
    let batch = Batch { precision: Some(0.01), ..Batch::new(1_000_000) };
    for cut in [1, 9_749, 9_750] {
        let played = in_stages(&risk(5), &batch, 0, &[cut]).0;
        assert_eq!((played.stopped, played.tally.playouts), (Stopped::Precision, 9_750), "{cut}");
    }
}

#[test]
fn a_tally_fits_its_own_layout_alone() {
    let mut tally = play(&risk(3), &Batch::new(20), 1).0.tally;
    assert_eq!([3, 2, 4].map(|armies| tally.fits(risk(armies).layout())), [true, false, false]);
    tally.levels[0] += 1;
    assert!(!tally.fits(risk(3).layout()));
}
