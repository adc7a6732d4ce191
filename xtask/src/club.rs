//! Fits the three figures of `club` to the recorded results, and again with each battle left out in turn.

use crate::best::rewrite;
use crate::findings::{Result, reports};
use crate::records::Record;
use sandtable::{Batch, Request, Score};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const SIZES: [u16; 5] = [5, 15, 25, 40, 60];
const SPREADS: [u16; 3] = [50, 200, 600];
const HASTES: [u16; 4] = [0, 50, 120, 250];
/// For each battle at each point of that grid.
const PLAYOUTS: u64 = 1500;
const SEED: u64 = 2;
/// What no choice of figures would explain, as a standard deviation. It keeps the most played battles from deciding all.
const MISFIT: f64 = 0.07;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Figures {
    size: u16,
    spread: u16,
    haste: u16,
}

impl Figures {
    /// The top side's score when both sides play by them.
    pub fn score(self, record: &Record, batch: &Batch) -> Result<Score> {
        let Figures { size, spread, haste } = self;
        let file = tempfile::NamedTempFile::with_suffix(".toml")?;
        let mistakes = format!("mistakes = {{ size = {size}, spread = {spread}, haste = {haste} }}");
        std::fs::write(&file, format!("format = 1\ninclude = 'club'\n{mistakes}"))?;
        let policy = file.path().to_string_lossy();
        let request = Request::new(record.scenario()).policy("top", &*policy).policy("bottom", &*policy);
        Ok(sandtable::load(&request)?.run(&batch.for_odds_alone())?.score)
    }
}

/// The figures for all the records, and for all but each one.
#[derive(Serialize, Deserialize)]
pub struct Fit {
    pub all: Figures,
    pub without: Vec<Figures>,
}

fn kept() -> PathBuf {
    reports().join("ancients-club.json")
}

pub fn last() -> Result<Fit> {
    Ok(serde_json::from_str(&std::fs::read_to_string(kept())?)?)
}

/// The squared error of a score, over the variance that it would have in any case.
fn miss(score: f64, record: &Record) -> f64 {
    (score - record.rate().value).powi(2) / (0.25 / record.plays as f64 + MISFIT * MISFIT)
}

/// The mean of the figures that were tried, each weighted by its likelihood. Many explain the records about as well,
/// so the very best of them is largely luck. Sizes and spreads are averaged as ratios.
fn likely(tried: &[(Figures, Vec<f64>)], left_out: Option<usize>) -> Figures {
    let weight =
        |misses: &[f64]| (-(misses.iter().sum::<f64>() - left_out.map_or(0.0, |at| misses[at])) / 2.0).exp();
    let total: f64 = tried.iter().map(|(_, misses)| weight(misses)).sum();
    let mean = |of: fn(&Figures) -> f64| {
        tried.iter().map(|(figures, misses)| weight(misses) * of(figures)).sum::<f64>() / total
    };
    Figures {
        size: mean(|figures| f64::from(figures.size).ln()).exp().round() as u16,
        spread: mean(|figures| f64::from(figures.spread).ln()).exp().round() as u16,
        haste: mean(|figures| figures.haste.into()).round() as u16,
    }
}

pub fn write() -> Result<()> {
    let records = Record::all()?;
    let batch = Batch::new(PLAYOUTS).with_seed(SEED);
    let mut tried = Vec::new();
    for size in SIZES {
        for figures in
            SPREADS.into_iter().flat_map(|spread| HASTES.map(|haste| Figures { size, spread, haste }))
        {
            let misses = records.iter().map(|record| Ok(miss(figures.score(record, &batch)?.value, record)));
            tried.push((figures, misses.collect::<Result<Vec<f64>>>()?));
        }
    }
    let all = likely(&tried, None);
    let without = (0..records.len()).map(|at| likely(&tried, Some(at))).collect();
    std::fs::write(kept(), serde_json::to_string(&Fit { all, without })? + "\n")?;
    let settings =
        [("mistakes.size", all.size), ("mistakes.spread", all.spread), ("mistakes.haste", all.haste)];
    rewrite("ancients/club.toml", &settings.map(|(path, value)| (path, value.to_string())).into())
}
