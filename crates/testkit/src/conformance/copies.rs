//! A game is a value: a copy plays on as the original does, and can be rid of what one side cannot know.

use super::Conformance;
use crate::Witness;
use sandtable_core::{AnyGame, Game, PlayoutKey, Progress, Side, System};
use std::fmt::Debug;

/// The most cuts of one game at which it is copied.
const MOST_COPIES: usize = 12;

/// Copies of a game at its start, after its set-up, and at cuts spread over all of it. Each has the number of its cut.
fn copies<'a, S: System>(start: &Game<'a, S>) -> Vec<(usize, Game<'a, S>)> {
    let mut trial = start.clone();
    let cuts = std::iter::from_fn(|| (trial.advance() == Progress::Playing).then_some(())).count();
    assert!(cuts >= usize::from(trial.outcome().row.turns), "it has fewer cuts than turns");
    // An odd stride comes to each phase of a turn in time, more often than an even one.
    let stride = (cuts / MOST_COPIES) | 1;
    let mut game = start.clone();
    let mut copies = Vec::new();
    for cut in 0..=cuts {
        if cut % stride == 0 || cut == 1 {
            copies.push((cut, game.clone()));
        }
        game.advance();
    }
    copies
}

impl<S: System<Event: Clone + Debug>> Conformance<S> {
    /// The copy has the same events from its cut on, and the same outcome.
    pub fn a_copy_at_any_cut_plays_on_as_the_unbroken_game(&self) {
        for scenario in self.typed_scenarios() {
            for (playout, policies) in (0..).zip([["best", "best"], ["random", "aggressive"]]) {
                let loaded = self.harness.loaded(&scenario.played_by(policies));
                let witness = Witness::default();
                let mut unbroken = loaded.game(playout);
                unbroken.context.watch(witness.clone());
                let mut by_cut = Vec::new();
                let mut progress = Progress::Playing;
                while progress == Progress::Playing {
                    progress = unbroken.advance();
                    by_cut.push(format!("{:?}", witness.take()));
                }
                for (cut, mut copy) in copies(&loaded.game(playout)) {
                    copy.context.watch(witness.clone());
                    for events in &by_cut[cut..] {
                        copy.advance();
                        assert!(
                            format!("{:?}", witness.take()) == *events,
                            "{:?} from cut {cut}",
                            scenario.request
                        );
                    }
                    assert_eq!(copy.outcome(), unbroken.outcome(), "{:?} from cut {cut}", scenario.request);
                }
            }
        }
    }

    /// Copies of one position that are given other keys end differently, and leave the original as it was.
    pub fn copies_with_other_dice_go_their_own_ways(&self) {
        for scenario in self.typed_scenarios() {
            let loaded = self.harness.loaded(&scenario.request);
            let (_, mut original) = copies(&loaded.game(0)).swap_remove(1);
            let end = |seed| {
                let mut copy = original.copy();
                copy.reseed(PlayoutKey::new(seed, 0));
                copy.play_out().unwrap();
                copy.outcome().row.clone()
            };
            assert_eq!(end(2), end(2));
            assert!((3..9).any(|seed| end(seed) != end(2)), "{:?}", scenario.request);
            original.play_out().unwrap();
            assert_eq!(*original.outcome(), loaded.witnessed(0).1);
        }
    }

    /// What the side knows stays, what comes out does not depend on the secrets that went in, and the game can
    /// still be played to its end.
    pub fn resampling_draws_again_all_that_a_side_cannot_know_and_nothing_else(&self) {
        let dice = |seed| PlayoutKey::new(seed, 0).dice(0, 0);
        let mut changed_any = false;
        for scenario in self.typed_scenarios() {
            let loaded = self.harness.loaded(&scenario.request);
            let whole = |game: &Game<S>| (self.secrets.whole)(loaded.board(), &game.state);
            let copies = copies(&loaded.game(0));
            for ((cut, game), side) in copies.iter().flat_map(|copy| Side::BOTH.map(|side| (copy, side))) {
                let known = |game: &Game<S>| (self.secrets.known)(loaded.board(), &game.state, side);
                let place = format!("{:?} at cut {cut} for {side:?}", scenario.request);
                let mut once = game.clone();
                once.resample(side, &mut dice(1));
                assert!(known(&once) == known(game), "what is known has changed: {place}");
                changed_any |= whole(&once) != whole(game);

                let mut twice = game.clone();
                twice.resample(side, &mut dice(2));
                twice.resample(side, &mut dice(1));
                assert!(whole(&twice) == whole(&once), "a secret shows through: {place}");
                once.play_out().unwrap();
            }
        }
        assert_eq!(changed_any, self.secrets.any);
    }
}
