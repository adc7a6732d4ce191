//! One conformance suite for every rule system, and what their own tests share.
//!
//! A system's tests keep a [`Harness`] in a `static`, describe the system in a [`Conformance`], and hand that to
//! [`conformance_tests!`].

mod conformance;
mod forgery;
mod harness;
mod witness;

pub use conformance::{Conformance, Contest, Secrets};
pub use forgery::Forgery;
pub use harness::{Harness, Loaded, changed};
pub use sandtable_core::testing::seeded;
pub use sandtable_study::runner::Batch;
pub use sandtable_study::{Simulation, Summary};
pub use witness::Witness;

/// Fails unless a count is within four standard errors of what an exact chance gives.
#[track_caller]
pub fn assert_odds(count: u32, trials: u32, chance: f64) {
    let expected = f64::from(trials) * chance;
    let allowed = 4.0 * (expected * (1.0 - chance)).sqrt();
    assert!((f64::from(count) - expected).abs() <= allowed, "{count} against {expected}");
}

/// How many cases a slow property test draws: `usual`, or as many as `SANDTABLE_CASES` says.
pub fn cases(usual: u32) -> u32 {
    std::env::var("SANDTABLE_CASES").map_or(usual, |cases| cases.parse().unwrap())
}
