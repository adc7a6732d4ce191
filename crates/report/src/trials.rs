//! Words and columns that the studies of many settings share.

use super::account::Part;
use super::digest::{self, Table, row};
use super::figures::{number, signed, thousands, whole_percent};
use super::frames;
use polars::prelude::Column;
use sandtable_core::Layout;
use sandtable_study::trial::{Extent, Odds, PriceRange};
use sandtable_study::{Mean, Provenance, Score, Verdict};

/// Scores from one to another.
pub fn span(Extent { low, high }: Extent) -> String {
    let [low, high] = [low, high].map(whole_percent);
    if low == high { low } else { format!("{low} to {high}") }
}

pub fn scope(provenance: &Provenance, playouts: u64, interrupted: bool) -> String {
    let scenario = digest::changed(&provenance.scenario, &provenance.variants, &provenance.set);
    format!(
        "{} playouts of {scenario}, seed {}{}",
        thousands(playouts),
        provenance.seed,
        if interrupted { ", interrupted" } else { "" }
    )
}

/// A verdict for a table. It says so where unfinished games leave it undecided.
pub fn verdict(layout: &Layout, finding: Verdict) -> String {
    match finding {
        Verdict::Favours(side) => format!("favours {}", layout.sides[side].name),
        Verdict::Unfinished => "undecided (unfinished)".to_owned(),
        _ => finding.words(layout),
    }
}

/// `over` says what the ranges are of. `None` if there are no arms.
pub fn prices(arms: &[PriceRange], over: &str) -> Option<Part> {
    let line = |PriceRange { name, worth, score_range, fair_range, .. }: &PriceRange| {
        let priced =
            worth.printed.zip(worth.fair).zip(*fair_range).map(|((printed, fair), Extent { low, high })| {
                let [fair, interval] = number(fair.interval());
                let verdict = match f64::from(printed) {
                    printed if printed > high => "too dear throughout",
                    printed if printed < low => "too cheap throughout",
                    _ => "within the range",
                };
                [
                    printed.to_string(),
                    format!("{fair} ({interval})"),
                    format!("{low:.1} to {high:.1}"),
                    verdict.to_owned(),
                ]
            });
        let change = [
            signed(worth.score.interval().times(100.0))[0].clone(),
            format!("{:+.1} to {:+.1}", 100.0 * score_range.low, 100.0 * score_range.high),
        ];
        row(name, change.into_iter().chain(priced.unwrap_or(["none", "", "", ""].map(String::from))))
    };
    (!arms.is_empty()).then(|| Part {
        heading: "What the changes are worth",
        text: format!("What each change adds to the first side's score, in points, and its fair price in VP. Ranges are {over}."),
        table: Table::new(&["Change", "Adds", "Range", "Printed price", "Fair price", "Range", "The printed price is"], arms.iter().map(line)),
        ..Part::default()
    })
}

/// The columns for some settings' results, each of which is its playouts, score, VP and verdict.
pub fn columns<'a>(results: impl Iterator<Item = (u64, Score, Mean, &'a str)> + Clone) -> Vec<Column> {
    let mut columns = vec![frames::whole("playouts", results.clone().map(|result| result.0 as i64))];
    columns.extend(frames::estimates(
        ["score", "low", "high"],
        results.clone().map(|result| Some(result.1.interval())),
    ));
    columns.extend(frames::estimates(
        ["vp", "vp_low", "vp_high"],
        results.clone().map(|result| Some(result.2.interval())),
    ));
    columns.push(frames::text("verdict", results.map(|result| result.3)));
    columns
}

/// What [`columns`] takes.
pub fn result(odds: &Odds) -> (u64, Score, Mean, &str) {
    (odds.playouts, odds.score, odds.vp, &odds.verdict)
}
