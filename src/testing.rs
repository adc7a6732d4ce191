//! What the unit tests share.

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
