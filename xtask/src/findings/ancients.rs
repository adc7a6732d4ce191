//! The figures for reports/ancients.md.

use super::{Result, compare, reports, scatter, study};
use crate::club;
use crate::records::Record;
use sandtable::Batch;
use sandtable_core::stats::{Interval, correlation};
use serde_json::{Value, json};
use std::path::Path;

const PLAYOUTS: u32 = 10_000;
/// Each policy, with its playouts of each battle. A game between two that search takes an eighth of a second.
const POLICIES: [(&str, u32); 4] =
    [("best", PLAYOUTS), ("fitted", PLAYOUTS), ("search", 300), ("club", PLAYOUTS)];
/// The other reading of each point on which the sources differ.
const READINGS: [&str; 5] = [
    "ford_slows_advance=true",
    "counter_keeps_section=false",
    "inspired_unit_anywhere=false",
    "camp_die_before_cap=false",
    "camp_guards_attacker=true",
];

fn interval(score: &Value) -> Interval {
    let [value, low, high] = ["value", "low", "high"].map(|key| score[key].as_f64().unwrap_or(f64::NAN));
    Interval { value, low, high }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// How near some scores come to the records.
fn agreement(name: &str, scores: &[Interval], records: &[Record]) -> Value {
    let pairs: Vec<(f64, f64)> =
        scores.iter().zip(records).map(|(ours, record)| (ours.value, record.rate().value)).collect();
    json!({
        "name": name,
        "scores": scores,
        "error": mean(pairs.iter().map(|(ours, theirs)| (ours - theirs).abs())),
        "correlation": correlation(pairs.iter().copied()),
        "lean": mean(scores.iter().map(|score| (score.value - 0.5).abs())),
    })
}

/// Also writes the page's chart. `folder` is for scratch.
pub fn facts(folder: &Path) -> Result<Value> {
    let records = Record::all()?;
    let rates: Vec<Interval> = records.iter().map(Record::rate).collect();
    let mut columns = Vec::new();
    for (policy, playouts) in POLICIES {
        let [top, bottom] = ["top", "bottom"].map(|side| format!("{side}={policy}"));
        let options = ["--no-rows", "--policy", &top, "--policy", &bottom];
        let play = |record: &Record| {
            Ok(interval(&study("run", &record.scenario(), playouts, &[], &options, folder)?["score"]))
        };
        columns.push((policy, records.iter().map(play).collect::<Result<Vec<_>>>()?));
    }
    let fit = club::last()?;
    let batch = Batch::new(PLAYOUTS.into());
    let unseen = fit
        .without
        .iter()
        .zip(&records)
        .map(|(figures, record)| Ok(figures.score(record, &batch)?.interval()));
    columns.push(("club, left out of its fit", unseen.collect::<Result<_>>()?));
    std::fs::write(
        reports().join("charts/ancients.svg"),
        scatter::panels(&rates, [0, 1, 2, 4].map(|at| &columns[at]))?,
    )?;

    let total: f64 = rates.iter().map(|rate| rate.value).sum();
    let others_mean = |rate: &Interval| (total - rate.value) / (rates.len() - 1) as f64;
    let arms = READINGS.map(|reading| format!("rulings.{reading}"));
    let club = ["--policy", "top=club", "--policy", "bottom=club"];
    let readings =
        records.iter().map(|record| compare(&record.scenario(), PLAYOUTS / 5, &arms, &club, folder));
    let battles = records
        .iter()
        .map(|record| json!({ "title": record.title, "plays": record.plays, "address": record.address }));
    Ok(json!({
        "battles": battles.collect::<Vec<_>>(),
        "recorded": agreement("recorded", &rates, &records),
        "policies": columns.iter().map(|(name, scores)| agreement(name, scores, &records)).collect::<Vec<_>>(),
        "playouts": POLICIES.map(|(_, playouts)| playouts),
        "guess": mean(rates.iter().map(|rate| (rate.value - others_mean(rate)).abs())),
        // The mean size of a normal error is 0.8 of its standard deviation.
        "noise": mean(rates.iter().map(|rate| 0.8 * rate.half_width() / 1.96)),
        "figures": fit.all,
        "readings": readings.collect::<Result<Vec<_>>>()?,
    }))
}
