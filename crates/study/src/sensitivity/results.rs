//! What a test of the estimates finds.

use crate::experiment::Provenance;
use crate::trial::{Extent, Odds, PriceRange};
use crate::{Band, Simulation, Verdict};
use indexmap::IndexMap;
use sandtable_core::Side;
use sandtable_core::stats::{self, Bracket, Interval};
use serde::Serialize;

/// One setting of one estimate, played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// A value, or the name of a variant that is another guess.
    pub value: String,
    /// What came of it.
    #[serde(flatten)]
    pub odds: Odds,
}

/// One estimate that changes play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Swing {
    /// That of a value, or of a table that has other guesses.
    pub path: String,
    /// What the scenario has. `None` for a table.
    pub value: Option<String>,
    /// Those that changed play.
    pub settings: Vec<Setting>,
    /// The first side's scores over its settings and the base.
    pub range: Extent,
    /// It was measured again on fresh seeds, and these are those results.
    pub confirmed: bool,
    /// One of its confirmed settings gives another verdict, and not just none.
    pub overturns: bool,
    /// How far its settings move the merit.
    #[serde(skip)]
    pub(super) size: f64,
    /// Its place among the estimates.
    #[serde(skip)]
    pub(super) estimate: usize,
}

/// Every estimate drawn at once, many times over.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Together {
    /// Those that were played.
    pub draws: usize,
    /// In all.
    pub playouts: u64,
    /// The median and the middle 95% of the draws' scores, with the luck of the dice taken out.
    pub score: Interval,
    /// The same of their mean VP.
    pub vp: Interval,
    /// By verdict: the share of the draws that give it. `undecided` is there if unfinished games leave any so.
    pub verdicts: IndexMap<String, f64>,
    /// The score's whole interval gives the base's verdict.
    pub holds: bool,
    /// In rising order.
    pub scores: Vec<f64>,
}

/// The result of a test of the estimates. It serialises as `sensitivity.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sensitivity {
    /// What was played.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The scores that count as balanced.
    pub band: Band,
    /// By side.
    pub policies: IndexMap<String, String>,
    /// In all.
    pub playouts: u64,
    /// On the seeds of the confirmed estimates. `None` if it was interrupted at once.
    pub base: Option<Odds>,
    /// The confirmed ones first, each kind by the size of its effect.
    pub estimates: Vec<Swing>,
    /// The verdict is decided, and every confirmed setting gives it.
    pub holds_singly: Option<bool>,
    /// Up to five estimates whose effect is beyond doubt, the greatest first.
    pub type_in_first: Vec<String>,
    /// Those that changed no playout that was tried.
    pub inert: Vec<String>,
    /// By table: the estimated values that have no range, and so were not varied.
    pub unranged: IndexMap<String, usize>,
    /// `None` if no draw was played.
    pub together: Option<Together>,
    /// Their ranges are the middle 95% of the draws.
    pub arms: Vec<PriceRange>,
    /// It then has the stages that were done.
    pub interrupted: bool,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
}

/// The median and the middle 95% of the true values behind some estimates, however their unfinished games
/// would have ended. `None` without any.
pub(crate) fn middle(measured: &[Bracket]) -> Option<Interval> {
    let of = |part: fn(&Bracket) -> Interval| stats::middle(&measured.iter().map(part).collect::<Vec<_>>());
    (!measured.is_empty()).then(|| Interval {
        value: of(|it| it.central).value,
        low: of(|it| it.least).low,
        high: of(|it| it.most).high,
    })
}

impl Together {
    /// `held` is the verdict on `base` as it stands. `None` without any draws.
    pub(super) fn new(draws: &[Odds], base: &Simulation, held: Verdict) -> Option<Together> {
        let band = base.band();
        let mut measured: Vec<Bracket> = draws.iter().map(|odds| odds.bracket).collect();
        let score = middle(&measured)?;
        measured.sort_by(|a, b| a.central.value.total_cmp(&b.central.value));
        let scores = stats::without_noise(&measured.iter().map(|score| score.central).collect::<Vec<_>>());
        let decided = [Verdict::Favours(Side::First), Verdict::Balanced, Verdict::Favours(Side::Second)];
        let mut counts: IndexMap<String, u32> =
            decided.map(|verdict| (verdict.words(base.layout()), 0)).into();
        for (score, measured) in scores.iter().zip(&measured) {
            let verdict = Verdict::at(score - measured.margin(), score + measured.margin(), band);
            *counts.entry(verdict.words(base.layout())).or_default() += 1;
        }
        let share = |(verdict, count)| (verdict, f64::from(count) / draws.len() as f64);
        Some(Together {
            draws: draws.len(),
            playouts: draws.iter().map(|odds| odds.playouts).sum(),
            score,
            vp: stats::middle(&draws.iter().map(|odds| odds.vp.interval()).collect::<Vec<_>>()),
            verdicts: counts.into_iter().map(share).collect(),
            holds: held.is_decided() && Verdict::at(score.low, score.high, band) == held,
            scores,
        })
    }
}
