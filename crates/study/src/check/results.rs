//! What a check finds.

use crate::{Rate, Summary};
use serde::Serialize;

/// One rate, then and now.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RateChange {
    /// An outcome's id, or a level's name.
    pub subject: String,
    /// `None` when the baseline is being recorded.
    pub old: Option<Rate>,
    /// What it is now.
    pub new: Rate,
    /// It has clearly moved by more than the case's tolerance.
    pub drifted: bool,
}

/// One mean, then and now.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MeanChange {
    /// `vp`, or `steps_lost_<side>`.
    pub subject: String,
    /// In the baseline.
    pub old: f64,
    /// What it is now.
    pub new: f64,
    /// How far it may move, in its own units.
    pub tolerance: f64,
    /// It has clearly moved by more.
    pub drifted: bool,
}

/// One band of `expect`. Rates are fractions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// What it bounds.
    pub subject: String,
    /// Whether that is a rate or the score, and no mean.
    pub is_rate: bool,
    /// The band's low end.
    pub least: f64,
    /// The band's high end.
    pub most: f64,
    /// What was measured.
    pub value: f64,
    /// The low end of its interval, which is widened for the size of the suite.
    pub low: f64,
    /// The high end of that interval.
    pub high: f64,
    /// It is clearly outside the band, or for the score, the unfinished games could clearly put it there.
    pub failed: bool,
}

/// The result of one case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CaseResult {
    /// As the suite gives it.
    pub name: String,
    /// Nothing drifted, and no band failed.
    pub passed: bool,
    /// Every playout of the baseline was the same again, so drift was not tested.
    pub unchanged: bool,
    /// How far a rate may move, as a fraction.
    pub tolerance: f64,
    /// Each outcome, and each level that is only a part of one.
    pub odds: Vec<RateChange>,
    /// VP and each side's losses, where the odds are pinned and the baseline has them.
    pub means: Vec<MeanChange>,
    /// Each band.
    pub expectations: Vec<Expectation>,
    /// What differs from the baseline in the inputs or the version, in words.
    pub changes: Vec<String>,
    /// The playouts that would see a shift of twice the tolerance nine times in ten.
    pub playouts_needed: Option<u64>,
    /// What a reader should know before trusting the result.
    pub warnings: Vec<String>,
    /// The case's run.
    pub summary: Summary,
}

/// The result of a check. It serialises as what `check --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// The version of this layout.
    pub format: u32,
    /// The suite's path.
    pub suite: String,
    /// Every case was played, and passed.
    pub passed: bool,
    /// The baseline was recorded.
    pub updated: bool,
    /// In the suite's order.
    pub cases: Vec<CaseResult>,
    /// About the suite as a whole.
    pub warnings: Vec<String>,
    /// The case in which it was told to stop. It then has the cases before that one, and has recorded nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interrupted_in: Option<String>,
}
