//! What a fit finds.

use super::space::Population;
use crate::trial::Extent;
use indexmap::IndexMap;
use sandtable_core::Side;
use sandtable_core::stats::Interval;
use sandtable_input::Effort;
use serde::{Deserialize, Serialize};

/// One round of a fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// From 1.
    pub number: u64,
    /// Those of the fit so far.
    pub playouts: u64,
    /// The first side's, between this round's mixes.
    pub score: f64,
    /// By side: what its better response gained over its mix, in its own score.
    pub gain: [Interval; 2],
    /// Its searches had their full length, as they do once the gains are small.
    pub is_full: bool,
    /// It was full, and neither side gained 3 points, or much in VP.
    pub is_quiet: bool,
    pub(crate) luck: Luck,
}

/// How far figures other than the score could differ under another fit, either way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Luck {
    pub vp: f64,
    pub steps_lost: [f64; 2],
    pub objectives: Vec<f64>,
}

impl Luck {
    /// The greater of each figure.
    pub fn or(mut self, other: &Luck) -> Luck {
        let ours = self.steps_lost.iter_mut().chain([&mut self.vp]).chain(&mut self.objectives);
        let theirs = other.steps_lost.iter().chain([&other.vp]).chain(&other.objectives);
        ours.zip(theirs).for_each(|(ours, theirs)| *ours = ours.max(*theirs));
        self
    }
}

/// How far the estimates move the score of the fitted players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Doubt {
    /// The middle 95% of the scores, with every estimate drawn at once. `None` where there are no estimates.
    pub range: Option<Extent>,
    /// Up to three estimates that surely move it, the greatest first.
    pub type_in_first: Vec<String>,
    /// In hex: hashes of the ranges and of the other guesses that were drawn from.
    pub ranges: String,
    pub guesses: String,
}

/// Both sides' fitted players, and all that is known of them. It is what the cache and a run folder keep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fit {
    /// In hex: a hash of the scenario's values and of the stock policies.
    pub key: String,
    pub effort: Effort,
    pub sides: [Population; 2],
    pub rounds: u64,
    pub playouts: u64,
    pub settled: bool,
    /// It was adapted from the players of the unchanged scenario.
    pub adapted: bool,
    /// It was cut short, and is not kept for another run.
    pub interrupted: bool,
    /// By side: what its searches last gained.
    pub gain: [Interval; 2],
    pub luck: Luck,
    /// The work that its range over the estimates may do.
    pub estimates_budget: u64,
    /// So many games between its policies, and in hex their hash. A scenario that plays them alike is no other to them.
    pub witness: (u64, String),
    /// `None` until it is worked out.
    pub doubt: Option<Doubt>,
}

/// One policy of a fitted mix.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MixShare {
    /// A stock policy, or the round that found it.
    pub name: String,
    /// Of the side's playouts, as a fraction.
    pub share: f64,
}

/// The fitted players of a run. It serialises as `players` in `summary.json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Players {
    /// The effort that was spent on them.
    pub fit: Effort,
    /// Those of the fit.
    pub rounds: u64,
    /// Those of the fit, without its range over the estimates.
    pub playouts: u64,
    /// Fresh responses gained under 3 points in each of the last two rounds.
    pub settled: bool,
    /// They were adapted from those of the unchanged scenario.
    pub adapted: bool,
    /// The fit was told to stop, and these are its best so far.
    pub interrupted: bool,
    /// By fitted side: what it could still gain in its own score, as far as the search can see.
    pub gain: IndexMap<String, Interval>,
    /// By fitted side, the greatest share first.
    pub mix: IndexMap<String, Vec<MixShare>>,
}

/// A search that found nothing does not show that there is less than this to gain.
const LEAST_UNSEEN: f64 = 0.015;

impl Fit {
    /// What a side could still gain. It is nothing only where there was nothing to search.
    pub fn gain_left(&self, side: Side) -> Interval {
        let found = self.gain[side];
        if self.rounds == 0 { found } else { Interval { high: found.high.max(LEAST_UNSEEN), ..found } }
    }

    /// `sides` has the id of each side that is played by it.
    pub fn players(&self, sides: [Option<&String>; 2]) -> Players {
        let fitted = || Side::BOTH.into_iter().filter_map(|side| Some((sides[side]?.clone(), side)));
        let mix = |side: Side| {
            let members = self.sides[side].mix();
            let mut mix: Vec<MixShare> = members
                .map(|member| MixShare { name: member.name.clone(), share: f64::from(member.share) / 100.0 })
                .collect();
            mix.sort_by(|a, b| b.share.total_cmp(&a.share));
            mix
        };
        Players {
            fit: self.effort,
            rounds: self.rounds,
            playouts: self.playouts,
            settled: self.settled,
            adapted: self.adapted,
            interrupted: self.interrupted,
            gain: fitted().map(|(id, side)| (id, self.gain_left(side))).collect(),
            mix: fitted().map(|(id, side)| (id, mix(side))).collect(),
        }
    }
}
