//! What the tests of the rule systems share.

#![allow(missing_docs)]

mod harness;

pub use harness::Harness;

use sandtable_core::{Audit, Check, Hosted, Observer, Outcome, PlayoutKey};
use sandtable_input::Request;
use sandtable_study::Summary;

pub use sandtable_core::testing::seeded;

/// Each change is a variant, `path=value` or `side:policy`.
pub fn changed(request: Request, changes: &str) -> Request {
    changes.split_whitespace().fold(request, |request, change| {
        match (change.split_once('='), change.split_once(':')) {
            (Some((path, value)), _) => request.set(path, value),
            (_, Some((side, policy))) => request.policy(side, policy),
            _ => request.variant(change),
        }
    })
}

/// Fails unless a count is within four standard errors of what an exact chance gives.
#[track_caller]
pub fn assert_odds(count: u32, trials: u32, chance: f64) {
    let (count, expected) = (f64::from(count), f64::from(trials) * chance);
    assert!(
        (count - expected).abs() <= 4.0 * (expected * (1.0 - chance)).sqrt(),
        "{count} against {expected}"
    );
}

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

/// A part of the breach that is wanted, and what [`forge`] makes.
pub type Forgery<Event> = (&'static str, fn(&mut Event) -> bool);

/// The events and the outcome of a playout.
pub fn witnessed<H: Hosted<Event: Clone>>(game: &H, playout: u64) -> (Vec<H::Event>, Outcome) {
    let (mut witness, mut outcome) = (Vec::new(), Outcome::new(game.layout()));
    game.play(&mut game.seat(), PlayoutKey::new(1, playout), &mut outcome, Some(&mut witness));
    (witness, outcome)
}

pub fn verdict<H: Hosted>(game: &H, events: &[H::Event], outcome: &Outcome) -> Check {
    let mut auditor = game.auditor();
    events.iter().for_each(|event| auditor.notice(event));
    auditor.verdict(outcome)
}

/// Fails unless some true playouts pass their audit, and each forgery in the first that it fits is caught as it should be.
pub fn assert_caught<H: Hosted<Event: Clone>>(game: &H, playouts: u64, forgeries: &[Forgery<H::Event>]) {
    let games: Vec<_> = (0..playouts).map(|playout| witnessed(game, playout)).collect();
    games.iter().for_each(|(events, outcome)| verdict(game, events, outcome).unwrap());
    let missed = forgeries.iter().filter_map(|&(wanted, forge)| {
        let forged = games.iter().find_map(|(events, outcome)| {
            let mut events = events.clone();
            events.iter_mut().any(forge).then(|| verdict(game, &events, outcome))
        });
        let is_caught = matches!(&forged, Some(Err(breach)) if breach.contains(wanted));
        (!is_caught).then(|| format!("{wanted}: {forged:?}"))
    });
    assert_eq!(missed.collect::<Vec<_>>(), [""; 0]);
}

/// Fails unless no order was refused in these runs, and each rule that they list took effect and is on its page.
/// Gives the number of rules.
pub fn assert_every_rule_fires(runs: impl Iterator<Item = Summary>, page: &str) -> usize {
    let mut counts = std::collections::BTreeMap::new();
    for summary in runs {
        assert_eq!(summary.refused_orders.values().sum::<u64>(), 0, "{:?}", summary.policies);
        summary.rules.into_iter().for_each(|(id, rate)| *counts.entry(id).or_insert(0) += rate.count);
    }
    let lacking = counts.iter().filter(|&(id, &count)| count == 0 || !page.contains(&format!("`{id}`")));
    assert_eq!(lacking.collect::<Vec<_>>(), [], "dead, or not in the manual");
    counts.len()
}
