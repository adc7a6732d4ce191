//! What `advise` finds.

use super::confirming::WANTED;
use super::scan::Candidate;
use super::trial::Trial;
use crate::sweep::tune::Edit;
use crate::trial::Extent;
use crate::{Band, Provenance, Score};
use indexmap::IndexMap;
use sandtable_input::Inputs;
use serde::Serialize;

/// How a search for edits ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AdviceEnding {
    /// The scenario is in the band as it stands.
    Balanced,
    /// An edit brings it into the band, and has been confirmed.
    Found,
    /// No edit that was tried does.
    OutOfReach,
    /// It was told to stop.
    Interrupted,
}

/// One or more changes to a scenario, and how they played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lead {
    /// The values to replace, by path, as `--set` takes them.
    pub set: IndexMap<String, String>,
    /// The variants to add.
    pub variants: Vec<String>,
    /// Each change, in a sentence with no full stop.
    pub words: Vec<String>,
    /// How much it changes, as a share of the game's length, of a side's strength or of the VP at stake.
    pub size: f64,
    /// The first side's.
    pub score: Score,
}

impl Lead {
    pub(super) fn new(candidate: Candidate) -> Lead {
        let edits = candidate.edits();
        Lead {
            set: edits.iter().flat_map(|edit| edit.set.clone()).collect(),
            variants: edits.iter().filter_map(|edit| edit.variant.clone()).collect(),
            words: edits.iter().map(|edit| edit.words.clone()).collect(),
            size: candidate.size(),
            score: candidate.trial.score,
        }
    }
}

/// An edit that has been tested with players that were fitted to it, on fresh seeds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The edit, with its score in that test.
    #[serde(flatten)]
    pub edit: Lead,
    /// Where the score may lie, for what the players could still gain.
    pub range: Extent,
    /// Whether the score lay in the band.
    pub in_band: bool,
    /// Where to make each change.
    pub places: Vec<Edit>,
    /// The command that repeats the test, once the changes that it does not itself make are made in the files.
    pub command: String,
    /// Those of the test.
    pub warnings: Vec<String>,
}

impl Suggestion {
    pub(super) fn new(
        base: &Inputs,
        candidate: &Candidate,
        trial: Trial,
        in_band: bool,
        command: String,
    ) -> Suggestion {
        let edit = Lead { score: trial.score, ..Lead::new(candidate.clone()) };
        let values = edit.set.iter().map(|(path, value)| Edit::new(base, path, value));
        let places = values.chain(edit.variants.iter().map(|name| Edit::of_variant(base, name))).collect();
        Suggestion { edit, range: trial.range, in_band, places, command, warnings: trial.warnings }
    }
}

/// The result of `advise`. It serialises as `advise.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// What was played.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The scores that count as balanced.
    pub band: Band,
    /// How it ended.
    pub result: AdviceEnding,
    /// The first side's, as the scenario stands. `None` if it was interrupted before that was known.
    pub score: Option<Score>,
    /// Those that held, the smallest first. If none did, the nearest misses.
    pub edits: Vec<Suggestion>,
    /// The others that were tested and did not hold.
    pub rejected: Vec<Suggestion>,
    /// Greater edits that came into the band with the unchanged players, and were not tested.
    pub others: Vec<Lead>,
    /// How many levers were tried, counting each direction as one.
    pub levers: usize,
    /// How many were played in all, besides those of the fits.
    pub playouts: u64,
    /// Those of the scenario as it stands.
    pub warnings: Vec<String>,
}

impl Advice {
    pub(super) fn new(provenance: Provenance, band: Band, levers: usize) -> Advice {
        Advice {
            provenance,
            band,
            result: AdviceEnding::Interrupted,
            score: None,
            edits: Vec::new(),
            rejected: Vec::new(),
            others: Vec::new(),
            levers,
            playouts: 0,
            warnings: Vec::new(),
        }
    }
}

/// Puts the tested edits in order, and takes out those that did not hold. If none did, the nearest stay.
pub(super) fn ranked(edits: &mut Vec<Suggestion>, band: Band) -> Vec<Suggestion> {
    let miss = |tested: &Suggestion| (tested.edit.score.value - band.low.midpoint(band.high)).abs();
    edits.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
    if !edits.iter().any(|tested| tested.in_band) {
        return edits.split_off(edits.len().min(WANTED));
    }
    let rejected = edits.extract_if(.., |tested| !tested.in_band).collect();
    edits.sort_by(|a, b| a.edit.size.total_cmp(&b.edit.size));
    rejected
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::stats::wilson;

    fn tested(size: f64, wins: u64) -> Suggestion {
        let score = Score::new(wilson(wins, 100));
        let edit = Lead { set: IndexMap::new(), variants: Vec::new(), words: Vec::new(), size, score };
        let in_band = (40..=60).contains(&wins);
        let range = score.interval().into();
        Suggestion { edit, range, in_band, places: Vec::new(), command: String::new(), warnings: Vec::new() }
    }

    #[test]
    fn the_edits_that_held_go_by_size_and_the_others_are_taken_out() {
        let mut edits = vec![tested(0.3, 50), tested(0.1, 58), tested(0.05, 70), tested(0.2, 47)];
        let rejected = ranked(&mut edits, Band::default());
        assert_eq!(edits.iter().map(|tested| tested.edit.size).collect::<Vec<_>>(), [0.1, 0.2, 0.3]);
        assert_eq!(rejected[0].edit.size, 0.05);
    }
}
