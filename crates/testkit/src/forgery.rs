//! Tests an auditor with true games, and with games in which one event is forged.

use crate::{Loaded, Witness};
use sandtable_core::{AnyGame, Check, Observer, Outcome, System};

/// Changes the first event that matches a pattern, for an auditor to catch. It says whether it matched.
#[macro_export]
macro_rules! forge {
    ($pattern:pat $(if $guard:expr)? => $change:expr) => {
        |event| match event {
            $pattern $(if $guard)? => {
                $change;
                true
            }
            _ => false,
        }
    };
}

/// A part of the breach that is wanted, and what [`forge!`] makes.
pub type Forgery<Event> = (&'static str, fn(&mut Event) -> bool);

impl<S: System<Event: Clone>> Loaded<S> {
    /// The events and the outcome of a playout of seed 1.
    pub fn witnessed(&self, playout: u64) -> (Vec<S::Event>, Outcome) {
        let witness = Witness::default();
        let mut game = self.game(playout);
        game.context.watch(witness.clone());
        game.play_out().unwrap();
        (witness.take(), game.outcome().clone())
    }

    /// What the auditor makes of some events and an outcome.
    pub fn verdict(&self, events: &[S::Event], outcome: &Outcome) -> Check {
        let mut auditor = S::auditor(self.board());
        events.iter().for_each(|event| auditor.notice(event));
        auditor.verdict(outcome)
    }

    /// Fails unless some true playouts pass their audit, and each forgery is caught as it should be in the first
    /// playout that it fits.
    pub fn assert_caught(&self, playouts: u64, forgeries: &[Forgery<S::Event>]) {
        let games: Vec<_> = (0..playouts).map(|playout| self.witnessed(playout)).collect();
        games.iter().for_each(|(events, outcome)| self.verdict(events, outcome).unwrap());
        let missed = forgeries.iter().filter_map(|&(wanted, forge)| {
            let forged = games.iter().find_map(|(events, outcome)| {
                let mut events = events.clone();
                events.iter_mut().any(forge).then(|| self.verdict(&events, outcome))
            });
            let is_caught = matches!(&forged, Some(Err(breach)) if breach.contains(wanted));
            (!is_caught).then(|| format!("{wanted}: {forged:?}"))
        });
        assert_eq!(missed.collect::<Vec<_>>(), [""; 0]);
    }
}
