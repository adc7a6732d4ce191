//! From advice to its folder and to the terminal.

use super::account::{Account, Contents, Part};
use super::digest::{Table, row};
use super::figures::{percent, whole_percent};
use super::trials::{self, span};
use super::{charts, frames};
use polars::prelude::{Column, DataFrame, PolarsResult};
use sandtable_core::{Layout, Side};
use sandtable_input::printable;
use sandtable_study::advise::{Advice, AdviceEnding, Lead, Suggestion};
use sandtable_study::trial::Extent;

/// What its folder holds.
pub const CONTENTS: Contents = Contents { kind: "advise", table: "edits", charts: &["edits"] };
/// The most untested edits that are listed.
const MOST_OTHERS: usize = 10;

/// Advice in words, tables and a chart.
pub fn account<'a>(layout: &'a Layout, advice: &'a Advice) -> Account<'a> {
    let [headline, grounds] = finding(layout, advice);
    let mut parts: Vec<Part> =
        (1..).zip(&advice.edits).map(|(rank, edit)| instructions(layout, rank, edit)).collect();
    parts.extend(chart(layout, advice));
    parts.extend(listed(
        layout,
        "Edits that did not hold",
        "These came into the band at first, and left it when they were tested.",
        advice.rejected.iter().map(|tested| &tested.edit),
    ));
    parts.extend(listed(
        layout,
        "Greater edits",
        "These came into the band too, in a few playouts with the unchanged players. They were not tested.",
        advice.others.iter().take(MOST_OTHERS),
    ));
    let is_interrupted = advice.result == AdviceEnding::Interrupted;
    let of_edits = (1..).zip(&advice.edits).flat_map(|(rank, edit)| {
        let new = edit.warnings.iter().filter(|warning| !advice.warnings.contains(warning));
        new.map(move |warning| format!("with edit {rank}, {warning}"))
    });
    Account {
        layout,
        input_hash: &advice.provenance.input_hash,
        headline,
        favoured: None,
        grounds,
        method: "Each design lever was moved until the score came into the band. The smallest such edits were then played on fresh dice, with any fitted players fitted to them again. An edit's size is the share that it changes of the game's length, of a side's strength or of the VP at stake.",
        parts,
        facts: vec![
            ("Levers", format!("{} tried, counting each direction", advice.levers)),
            ("Played", trials::scope(&advice.provenance, advice.playouts, is_interrupted)),
        ],
        warnings: advice.warnings.iter().cloned().chain(of_edits).collect(),
        frame: frame(advice),
    }
}

fn words(edit: &Lead) -> String {
    edit.words.join(". ")
}

/// A headline, and a sentence or two.
fn finding(layout: &Layout, advice: &Advice) -> [String; 2] {
    let side = &layout.sides[Side::First].name;
    let band = span(Extent { low: advice.band.low, high: advice.band.high });
    let now = advice.score.map(|score| {
        let [score, interval] = percent(score.interval());
        format!("As it stands, the {side} side scores {score} (95% interval {interval}), and the balanced band is {band}.")
    });
    let now = now.unwrap_or_default();
    let score = |tested: &Suggestion| percent(tested.edit.score.interval())[0].clone();
    match (advice.result, advice.edits.first()) {
        (AdviceEnding::Balanced, _) => ["No edit is needed".to_owned(), now],
        (AdviceEnding::Found, Some(best)) => {
            [words(&best.edit), format!("{now} With this edit it scores {}.", score(best))]
        }
        (AdviceEnding::Interrupted, _) => {
            ["Interrupted".to_owned(), format!("{now} The search was not finished.")]
        }
        (_, nearest) => {
            let nearest = nearest.map(|nearest| format!(" The nearest edit makes it {}.", score(nearest)));
            let next = "`sandtable run` gives the reasons, and `sandtable tune` searches any other value.";
            [
                "No small edit brings it into the band".to_owned(),
                format!("{now}{} {next}", nearest.unwrap_or_default()),
            ]
        }
    }
}

fn instructions(layout: &Layout, rank: usize, tested: &Suggestion) -> Part {
    let [score, interval] = percent(tested.edit.score.interval());
    let side = &layout.sides[Side::First].name;
    let miss = if tested.in_band { "" } else { ", which misses the band" };
    let range = span(tested.range);
    let is_fitted = tested.range != tested.edit.score.interval().into();
    let errors = if is_fitted {
        format!("dice {interval}%; players {range}")
    } else {
        format!("95% interval {interval}")
    };
    let places = tested.places.iter().map(|place| printable(&place.text));
    Part {
        heading: if rank == 1 { "The edits, the best first" } else { "" },
        text: format!(
            "{rank}. {}. The {side} side then scores {score} ({errors}){miss}.",
            words(&tested.edit)
        ),
        steps: places.chain([format!("then check it: `{}`", tested.command)]).collect(),
        ..Part::default()
    }
}

fn chart(layout: &Layout, advice: &Advice) -> Option<Part> {
    let now = ("As it stands".to_owned(), advice.score.filter(|_| !advice.edits.is_empty())?.interval());
    let edits = advice.edits.iter().map(|tested| (words(&tested.edit), tested.edit.score.interval()));
    let title = format!("{} score", layout.sides[Side::First].name);
    let chart = charts::scores(title, std::iter::once(now).chain(edits));
    Some(Part { chart: Some(("edits", chart)), is_detail: true, ..Part::default() })
}

fn listed<'a>(
    layout: &Layout,
    heading: &'static str,
    text: &str,
    edits: impl Iterator<Item = &'a Lead>,
) -> Option<Part> {
    let line =
        |edit: &Lead| row(words(edit), [percent(edit.score.interval())[0].clone(), whole_percent(edit.size)]);
    let score = format!("{} score", layout.sides[Side::First].name);
    let table = Table::new(&["Edit", &score, "Size"], edits.map(line));
    (!table.rows.is_empty()).then(|| Part { heading, text: text.to_owned(), table, ..Part::default() })
}

/// A row for each edit.
fn frame(advice: &Advice) -> PolarsResult<DataFrame> {
    let tested = advice.edits.iter().chain(&advice.rejected);
    let tested = tested.map(|tested| (&tested.edit, if tested.in_band { "confirmed" } else { "missed" }));
    let (edits, states): (Vec<&Lead>, Vec<&str>) =
        tested.chain(advice.others.iter().map(|edit| (edit, "untested"))).unzip();
    let arm = |edit: &Lead| {
        let set = edit.set.iter().map(|(path, value)| format!("{path}={value}"));
        edit.variants.iter().cloned().chain(set).collect::<Vec<_>>().join("+")
    };
    let spelt = |name: &str, spell: &dyn Fn(&Lead) -> String| {
        Column::new(name.into(), edits.iter().map(|edit| spell(edit)).collect::<Vec<_>>())
    };
    let mut columns = vec![
        spelt("edit", &words),
        spelt("arm", &arm),
        frames::text("state", states.into_iter()),
        Column::new("size".into(), edits.iter().map(|edit| edit.size).collect::<Vec<_>>()),
    ];
    columns.extend(frames::estimates(
        ["score", "low", "high"],
        edits.iter().map(|edit| Some(edit.score.interval())),
    ));
    frames::table(columns)
}
