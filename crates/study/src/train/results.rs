//! What a training finds.

use crate::compare::Diff;
use crate::experiment::Provenance;
use crate::runner::Stopped;
use sandtable_core::stats::Interval;
use sandtable_input::{Node, as_toml, printable};
use serde::Serialize;

/// A weight that was changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Revision {
    /// Its path in the policy.
    pub path: String,
    /// What it was.
    pub from: String,
    /// What it is.
    pub to: String,
}

/// The trained side's own score, before and after, against one opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Matchup {
    /// The other side's policy.
    pub opponent: String,
    /// Its share of the playouts.
    pub share: f64,
    /// Those of each of the two policies against it.
    pub playouts: u64,
    /// With the policy that the search started from.
    pub before: Interval,
    /// With the trained policy.
    pub after: Interval,
    /// The one less the other, on the same seeds.
    pub gain: Diff,
    /// The change in the first side's VP.
    pub vp: Diff,
}

/// How the search stood at a review, on seeds that every review shares.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The generations before it.
    pub generation: u64,
    /// Those of the search so far.
    pub playouts: u64,
    /// The trained side's own, with its unfinished games counted as lost.
    pub score: f64,
    /// The first side's mean.
    pub vp: f64,
    /// It was the best so far.
    pub kept: bool,
}

/// The result of a training. It serialises as the JSON of `train`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Training {
    /// What was played.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The side whose policy was trained.
    pub side: String,
    /// The policy that the search started from.
    pub start: String,
    /// How many it could change.
    pub weights: usize,
    /// Those of the search, without the test's.
    pub playouts: u64,
    /// How many the search had.
    pub generations: u64,
    /// Why there were no more.
    pub stopped: Stopped,
    /// In order.
    pub reviews: Vec<Review>,
    /// How the trained policy differs from the start.
    pub changes: Vec<Revision>,
    /// In the side's own score, on unseen seeds and over all opponents. `None` if it was interrupted.
    pub gain: Option<Interval>,
    /// Empty if it was interrupted.
    pub opponents: Vec<Matchup>,
    #[serde(skip)]
    pub(super) policy: Node,
}

impl Training {
    /// The trained policy as the text of a file. It includes nothing, so no later change to its start moves it.
    pub fn policy_toml(&self) -> String {
        let title =
            format!("`{}`, trained for the {} side of {}", self.start, self.side, self.provenance.scenario);
        let title = serde_json::json!(printable(&title));
        let mut policy = self.policy.clone();
        policy.take("title");
        as_toml(&policy).replacen('\n', &format!("\ntitle = {title}\n"), 1)
    }
}
