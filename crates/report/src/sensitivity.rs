//! What there is to say of a test of the estimates.

use super::account::{Account, Contents, Part};
use super::digest::{self, Table, row};
use super::figures::{number, percent, thousands, whole_percent};
use super::trials::{self, span};
use super::verdict;
use super::{charts, frames};
use polars::prelude::Column;
use sandtable_core::{Layout, Side};
use sandtable_study::Verdict;
use sandtable_study::sensitivity::{Sensitivity, Swing, Together};
use sandtable_study::trial::{Extent, Odds};

/// What the folder of a test of the estimates holds.
pub const CONTENTS: Contents =
    Contents { kind: "sensitivity", table: "estimates", charts: &["tornado", "together"] };

/// A test of the estimates in words, tables and charts.
pub fn account<'a>(layout: &'a Layout, study: &'a Sensitivity) -> Account<'a> {
    let (confirmed, rest) =
        study.estimates.split_at(study.estimates.partition_point(|swing| swing.confirmed));
    let [headline, grounds] = finding(layout, study);
    let mut parts = Vec::new();
    if let Some(base) = study.base.as_ref().filter(|_| !confirmed.is_empty()) {
        parts.push(Part {
            heading: "One at a time",
            text: format!(
                "The estimates that matter most, each at the ends of its range, on {} fresh playouts.",
                thousands(base.playouts)
            ),
            chart: Some(("tornado", charts::tornado(layout, study.band, base, confirmed))),
            table: table(layout, confirmed),
            ..Part::default()
        });
    }
    parts.extend(study.together.iter().map(|together| all_together(layout, study, together)));
    parts.extend(trials::prices(&study.arms, "the middle 95% of the draws of all estimates"));
    parts.extend((!rest.is_empty()).then(|| Part {
        heading: "The other estimates",
        text: "These were played once, on fewer playouts, so much of what they show is the luck of the dice.".to_owned(),
        table: table(layout, rest),
        is_detail: true,
        ..Part::default()
    }));
    let settings = || {
        study.estimates.iter().flat_map(|swing| swing.settings.iter().map(move |setting| (swing, setting)))
    };
    let keys = [
        frames::text("path", settings().map(|(swing, _)| swing.path.as_str())),
        frames::text("value", settings().map(|(swing, _)| swing.value.as_deref().unwrap_or_default())),
        frames::text("setting", settings().map(|(_, setting)| setting.value.as_str())),
        Column::new("confirmed".into(), settings().map(|(swing, _)| swing.confirmed).collect::<Vec<_>>()),
    ];
    let unranged = study
        .unranged
        .iter()
        .map(|(table, count)| format!("{count} in {table}"))
        .collect::<Vec<_>>()
        .join(", ");
    Account {
        layout,
        input_hash: &study.provenance.input_hash,
        headline,
        favoured: study.base.as_ref().and_then(|base| base.finding.favoured()),
        grounds,
        method: "Estimates vary over the ranges that the scenario states. The policies are not trained again for any setting.",
        parts,
        facts: vec![
            ("Type in", study.type_in_first.join(", ")),
            (
                "Varied",
                format!(
                    "{} estimates changed play, and {} did not",
                    study.estimates.len(),
                    study.inert.len()
                ),
            ),
            (
                "Not varied",
                if unranged.is_empty() { unranged } else { format!("estimates with no range: {unranged}") },
            ),
            ("Policies", digest::policies_in(layout, &study.policies)),
            ("Played", trials::scope(&study.provenance, study.playouts, study.interrupted)),
        ],
        warnings: study.warnings.clone(),
        frame: frames::table(
            keys.into_iter()
                .chain(trials::columns(settings().map(|(_, setting)| trials::result(&setting.odds)))),
        ),
    }
}

fn finding(layout: &Layout, study: &Sensitivity) -> [String; 2] {
    let Some((base, singly)) = study.base.as_ref().zip(study.holds_singly).filter(|_| !study.interrupted)
    else {
        return ["Interrupted".to_owned(), "This has the settings that were played.".to_owned()];
    };
    let verdict = verdict::verdict_in(layout, base.finding);
    let [score, interval] = percent(base.score.interval());
    let headline = match (singly, study.together.as_ref().is_none_or(|together| together.holds)) {
        _ if !base.finding.is_decided() => verdict,
        (true, true) => format!("{verdict}, throughout the estimates"),
        (true, false) => format!("{verdict}, unless several estimates are wrong"),
        _ if study.estimates.iter().any(|swing| swing.overturns) => {
            format!("{verdict}, but one estimate can change that")
        }
        _ => format!("{verdict}, but one estimate can leave it undecided"),
    };
    let confirmed = || study.estimates.iter().filter(|swing| swing.confirmed);
    let mut grounds =
        format!("The {} side scores {score} (95% interval {interval}).", layout.sides[Side::First].name);
    if let Some(range) = Extent::of(confirmed().flat_map(|swing| [swing.range.low, swing.range.high])) {
        grounds += &format!(" With one estimate wrong it scores {}.", span(range));
    }
    if let Some(Together { score, .. }) = study.together {
        grounds += &format!(
            " With all of them unsure, the 95% interval is {}.",
            span(Extent { low: score.low, high: score.high })
        );
    }
    if base.finding == Verdict::Unfinished {
        grounds += &format!(" {}", verdict::unfinished_advice(layout));
    }
    [headline, grounds]
}

fn table(layout: &Layout, swings: &[Swing]) -> Table {
    let figures = |odds: &Odds| {
        percent(odds.score.interval())
            .into_iter()
            .chain([number(odds.vp.interval())[0].clone(), trials::verdict(layout, odds.finding)])
    };
    let rows = swings.iter().flat_map(|swing| {
        swing.settings.iter().enumerate().map(move |(at, setting)| {
            let [path, value] = [&swing.path, swing.value.as_deref().unwrap_or("as drawn")]
                .map(|text| if at == 0 { text } else { "" });
            row(path, [value.to_owned(), setting.value.clone()].into_iter().chain(figures(&setting.odds)))
        })
    });
    let score = format!("{} score", layout.sides[Side::First].name);
    Table::new(&["Estimate", "Is", "Tried", &score, "95% interval", "VP", "Verdict"], rows)
}

fn all_together(layout: &Layout, study: &Sensitivity, together: &Together) -> Part {
    let Together { draws, score, vp, verdicts, .. } = together;
    let verdicts: Vec<String> =
        verdicts.iter().map(|(verdict, &share)| format!("`{verdict}` in {}", whole_percent(share))).collect();
    Part {
        heading: "All together",
        text: format!(
            "In {draws} draws of every estimate at once, the median score is {}, and the verdict is {}. Mean VP run from {:.1} to {:.1}.",
            whole_percent(score.value),
            verdicts.join(", "),
            vp.low,
            vp.high
        ),
        chart: Some(("together", charts::together(layout, study.band, together))),
        ..Part::default()
    }
}
