//! One conformance suite for every rule system, and what their own tests share.
//!
//! A system's tests keep a [`Harness`] in a `static`, describe the system in a [`Conformance`], and hand that to
//! [`conformance_tests!`].

mod conformance;
mod forgery;
mod harness;
mod witness;

pub use conformance::{Accidents, Conformance, Contest, Secrets};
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

/// The first side's score in so many playouts.
pub fn score(game: &Simulation, playouts: u64) -> f64 {
    game.run(&Batch::new(playouts)).unwrap().score.value
}

/// Fails unless each copy of a scenario scores within four standard errors of the first, which must not be one-sided.
#[track_caller]
pub fn assert_same_odds(copies: &[Simulation], playouts: u64) {
    let scores: Vec<f64> = copies.iter().map(|copy| score(copy, playouts)).collect();
    let allowed = 4.0 * (2.0 * scores[0] * (1.0 - scores[0]) / playouts as f64).sqrt();
    let agree = scores.iter().all(|other| (other - scores[0]).abs() <= allowed);
    assert!(agree && (0.05..0.95).contains(&scores[0]), "{scores:?}");
}

/// How many cases a slow property test draws: `usual`, or as many as `SANDTABLE_CASES` says.
pub fn cases(usual: u32) -> u32 {
    std::env::var("SANDTABLE_CASES").map_or(usual, |cases| cases.parse().unwrap())
}
