//! What a calibration finds.

use crate::experiment::Provenance;
use crate::trial::Extent;
use indexmap::IndexMap;
use sandtable_core::stats::Interval;
use sandtable_input::SavedCalibration;
use serde::Serialize;
use serde_json::Value;

/// One real game, and where it falls among the games that the ranges give as they are stated.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Playtest {
    /// Its line or row in the spreadsheet, from 1.
    pub line: usize,
    /// Those that were in play.
    pub variants: Vec<String>,
    /// By column.
    pub noted: IndexMap<String, Noted>,
}

/// One figure of a real game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Noted {
    /// As playouts.parquet would have it.
    pub value: Value,
    /// The share of the simulated games that have less, and half of those that have the same.
    pub percentile: f64,
    /// The share that have just the same.
    pub share: f64,
    /// False if the rules do not allow it.
    pub is_possible: bool,
}

/// What a [`Figure`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FigureKind {
    /// The playtests' average.
    Average,
    /// Their standard deviation.
    Spread,
    /// A band on one game.
    Game,
    /// A band on the mean of many games.
    Mean,
}

/// How a [`Figure`] stands to the calibrated simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Agreement {
    /// It is within the middle 95%.
    Fits,
    /// It is outside, as one figure in twenty is by luck.
    Unusual,
    /// It is further out than luck would put any of the figures.
    Misfit,
}

/// One figure of the evidence, against the simulation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The column, or the name of the band.
    pub name: String,
    /// The scenario, with its changes and policies. It is empty for the one that is calibrated.
    pub situation: String,
    /// What it is of.
    pub kind: FigureKind,
    /// Whether it is a share of the games. One of `winner` is the first side's score.
    pub is_rate: bool,
    /// What the evidence says.
    pub noted: Extent,
    /// The median and the middle 95% of what the simulation gives in its place, with the ranges as they are stated.
    pub before: Interval,
    /// The same, once the evidence is weighed.
    pub after: Interval,
    /// Twice the chance that the simulation then reaches it or goes beyond, and at most 1.
    pub chance: f64,
    /// What that chance comes to.
    pub agreement: Agreement,
    /// It was left out of the fit.
    pub is_test: bool,
    /// What the evidence gives as its reason.
    pub reason: String,
}

impl Figure {
    /// Whether it is from a file of evidence, and not from playtests.
    pub fn is_band(&self) -> bool {
        matches!(self.kind, FigureKind::Game | FigureKind::Mean)
    }
}

/// One column of the playtests, game by game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scatter {
    /// The column.
    pub name: String,
    /// As in a [`Figure`].
    pub situation: String,
    /// Those of the real games.
    pub values: Vec<f64>,
    /// The median and the middle 95% of single simulated games.
    pub before: Interval,
    /// The same, once the evidence is weighed.
    pub after: Interval,
}

/// What is believed of an estimate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Belief {
    /// A number, or a setting as text. For a table it is the name of a guess, or `as drawn`.
    pub value: Value,
    /// The low end of a number's range.
    pub low: Option<f64>,
    /// The high end of a number's range.
    pub high: Option<f64>,
    /// By setting, where there are few: its share of the draws.
    pub shares: IndexMap<String, f64>,
}

/// What the evidence says of an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bearing {
    /// It shifts or narrows it.
    Moved,
    /// It could have, but leaves it much as it was.
    Unmoved,
    /// It depends on it too little to tell.
    Unseen,
}

/// One estimate, before and after.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// That of a value, or of a table that has other guesses.
    pub path: String,
    /// As the scenario states it.
    pub before: Belief,
    /// The median and the middle 95% of the draws, or the commonest setting. It is as before, unless it moved.
    pub after: Belief,
    /// Whether it moved.
    pub bearing: Bearing,
    /// The share of the draws that would have to change for the new to be like the old.
    pub change: f64,
}

/// What some more playtests would teach of the score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// Those to play with.
    pub variants: Vec<String>,
    /// How many games this is for.
    pub games: usize,
    /// About the share of its width that the range would lose, if all the usual columns were noted.
    pub narrowing: f64,
    /// The same, if only the winner were.
    pub by_winner_alone: f64,
    /// The column that teaches most beside the winner.
    pub note: Option<String>,
}

/// The result of a calibration. It serialises as `calibrate.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// What was played.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// By side.
    pub policies: IndexMap<String, String>,
    /// In all, but for any fit.
    pub playouts: u64,
    /// How many that all differ the kept joint draws are worth.
    pub draws: usize,
    /// In the spreadsheet's order.
    pub games: Vec<Playtest>,
    /// Whether the simulation fits all the evidence. `None` if it was interrupted.
    pub agrees: Option<bool>,
    /// A sentence on each way in which it does not.
    pub misfits: Vec<String>,
    /// The first side's score: the median and the middle 95% over the estimates as they are stated.
    pub before: Option<Interval>,
    /// The same, once the evidence is weighed.
    pub after: Option<Interval>,
    /// Those of the playtests, and then the bands.
    pub figures: Vec<Figure>,
    /// Those that moved first, the greatest change first.
    pub estimates: Vec<Shift>,
    /// The one that teaches most first.
    pub next_playtests: Vec<Lesson>,
    /// It then has only what was finished.
    pub interrupted: bool,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
    /// The playtests' columns that are counts.
    #[serde(skip)]
    pub scatters: Vec<Scatter>,
    #[serde(skip)]
    pub(super) saved: Option<SavedCalibration>,
}

impl Calibration {
    /// The text of a file to include, with the narrowed values and their joint draws. `None` if it was interrupted.
    pub fn toml(&self) -> Option<String> {
        self.saved.as_ref().map(SavedCalibration::toml)
    }
}
