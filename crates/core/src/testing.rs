//! What the property tests of every crate share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests that draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() }
}
