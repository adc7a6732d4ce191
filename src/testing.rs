//! What the unit tests share.

use crate::engine::{Audit, Check, Hosted, Observer, Outcome, PlayoutKey};
use proptest::test_runner::{Config, RngSeed};

/// Property tests that draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() }
}

/// Each change is a variant, `path=value` or `side:policy`.
pub fn changed(request: crate::Request, changes: &str) -> crate::Request {
    changes.split_whitespace().fold(request, |request, change| {
        match (change.split_once('='), change.split_once(':')) {
            (Some((path, value)), _) => request.set(path, value),
            (_, Some((side, policy))) => request.policy(side, policy),
            _ => request.variant(change),
        }
    })
}

/// The inputs of a scenario that is given as text, with [`changed`]'s changes.
pub fn inputs_of(text: &str, changes: &str) -> crate::input::Inputs {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drill.toml");
    std::fs::write(&path, text).unwrap();
    crate::catalog::resolve(&changed(crate::Request::new(path.to_string_lossy()), changes)).unwrap()
}

/// An audited batch.
pub fn audited(request: &crate::Request, playouts: u64) -> crate::Summary {
    let summary =
        crate::load(request).unwrap().run(&crate::Batch { audit: true, ..crate::Batch::new(playouts) });
    summary.unwrap_or_else(|error| panic!("{request:?}: {error}"))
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
pub(crate) use forge;

/// A part of the breach that is wanted, and what [`forge`] makes.
pub type Forgery<Event> = (&'static str, fn(&mut Event) -> bool);

/// Keeps every event.
impl<Event: Clone> Observer<Event> for Vec<Event> {
    fn notice(&mut self, event: &Event) {
        self.push(event.clone());
    }
}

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
pub fn assert_every_rule_fires(runs: impl Iterator<Item = crate::Summary>, page: &str) -> usize {
    let mut counts = std::collections::BTreeMap::new();
    for summary in runs {
        assert_eq!(summary.refused_orders.values().sum::<u64>(), 0, "{:?}", summary.policies);
        summary.rules.into_iter().for_each(|(id, rate)| *counts.entry(id).or_insert(0) += rate.count);
    }
    let lacking = counts.iter().filter(|&(id, &count)| count == 0 || !page.contains(&format!("`{id}`")));
    assert_eq!(lacking.collect::<Vec<_>>(), [], "dead, or not in the manual");
    counts.len()
}

/// Fails unless each set of changes is refused, or with `warned` only warned of, in words that hold its phrase.
pub fn assert_faults(scenario: &str, warned: bool, cases: &[(&str, &str)]) {
    let said = |changes: &str| match crate::load(&changed(crate::Request::new(scenario), changes)) {
        Ok(simulation) => (true, simulation.doubts().iter().map(ToString::to_string).collect()),
        Err(error) => (false, error.to_string()),
    };
    assert_eq!(said(""), (true, String::new()));
    for (changes, wanted) in cases {
        let (loads, words) = said(changes);
        assert!(loads == warned && words.contains(wanted), "{changes}: {words}");
    }
}

/// Fails unless a batch has the same fingerprint on one thread, on three, and replayed one by one.
pub fn assert_same_everywhere(request: &crate::Request) {
    let simulation = crate::load(request).unwrap();
    let batch =
        |threads| crate::Batch { threads: std::num::NonZeroUsize::new(threads), ..crate::Batch::new(30) };
    let replays = (0..30)
        .map(|playout| simulation.replay(1, playout, false).row.hash(playout))
        .fold(0, u64::wrapping_add);
    assert_eq!(
        [1, 3].map(|threads| simulation.run(&batch(threads)).unwrap().fingerprint),
        [(); 2].map(|()| format!("{replays:016x}"))
    );
}

/// Some of the entries of the first playout's log.
pub fn transcript_of(
    request: &crate::Request,
    is_kept: impl FnMut(&&crate::engine::LogEntry) -> bool,
) -> String {
    let replay = crate::load(request).unwrap().replay(1, 0, true);
    replay
        .events
        .iter()
        .filter(is_kept)
        .map(|event| format!("{}{}\n", "  ".repeat(event.depth.into()), event.text))
        .collect()
}
