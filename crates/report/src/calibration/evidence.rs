//! The evidence against the simulation: each figure, and each real game.

use crate::account::Part;
use crate::charts::spans::{self, Key, Span};
use crate::digest::{Table, row};
use crate::figures::whole_percent;
use indexmap::IndexSet;
use sandtable_core::stats::Interval;
use sandtable_input::printable;
use sandtable_study::calibrate::{Agreement, Calibration, Figure, FigureKind, Noted, Playtest, Scatter};
use sandtable_study::trial::Extent;
use serde_json::Value;

/// A longer table of games is left to the page.
const MOST_IN_TERMINAL: usize = 40;
/// The most that are noted in one table of games.
const COLUMNS: usize = 5;

fn labelled(name: &str, situation: &str) -> String {
    if situation.is_empty() { name.to_owned() } else { format!("{name} ({situation})") }
}

fn label(figure: &Figure) -> String {
    let name = match figure.kind {
        FigureKind::Average => format!("{}, average", figure.name),
        FigureKind::Spread => format!("{}, spread", figure.name),
        FigureKind::Game | FigureKind::Mean if figure.is_test => format!("Test: {}", figure.name),
        FigureKind::Game | FigureKind::Mean => figure.name.clone(),
    };
    // A band has a name of its own, and its reason says where it is from.
    labelled(&name, if figure.is_band() { "" } else { &figure.situation })
}

/// A spread is shown only if it is out of the ordinary.
pub fn figures(study: &Calibration) -> Vec<Part> {
    let is_shown =
        |figure: &&Figure| figure.kind != FigureKind::Spread || figure.agreement != Agreement::Fits;
    let shown: Vec<&Figure> = study.figures.iter().filter(is_shown).collect();
    if shown.is_empty() {
        return Vec::new();
    }
    let line = |figure: &&Figure| {
        let ranges = [figure.noted, figure.before.into(), figure.after.into()];
        let agreement = match figure.agreement {
            Agreement::Fits => "fits",
            Agreement::Unusual => "unusual",
            Agreement::Misfit => "MISFIT",
        };
        row(
            label(figure),
            ranges.map(|range| figure.spell(range.low, range.high)).into_iter().chain([agreement.to_owned()]),
        )
    };
    let spans: Vec<Span> = shown.iter().map(|figure| span(figure)).collect();
    let key = Key { band: "band", mark: "the table" };
    let compared = Part {
        heading: "The evidence against the simulation",
        text: "What the simulation gives for each figure, before the evidence is weighed and after. A figure of the winner or of an objective is the first side's. One in twenty is unusual by luck.".to_owned(),
        chart: Some(("figures", spans::chart("Each figure, and what the simulation gives for it", &key, &spans))),
        table: Table::new(&["Figure", "Evidence", "Before", "After", "It is"], shown.iter().map(line)),
        ..Part::default()
    };
    let mut parts = vec![compared];
    for figure in study.figures.iter().filter(|figure| figure.is_band()) {
        let text = [labelled(&label(figure), &figure.situation), figure.reason.clone()];
        if !figure.reason.is_empty() || !figure.situation.is_empty() {
            let heading = if parts.len() == 1 { "Where the bands are from" } else { "" };
            parts.push(Part { heading, text: text.join(". "), is_detail: true, ..Part::default() });
        }
    }
    parts
}

fn span(figure: &Figure) -> Span {
    let factor = if figure.is_rate { 100.0 } else { 1.0 };
    let scaled = |range: Interval| range.times(factor);
    let noted = Extent { low: factor * figure.noted.low, high: factor * figure.noted.high };
    Span {
        name: label(figure),
        unit: if figure.is_rate { "%" } else { "" },
        before: scaled(figure.before),
        after: scaled(figure.after),
        band: figure.is_band().then_some(noted),
        marks: if figure.is_band() { Vec::new() } else { vec![noted.low] },
    }
}

/// The first columns with a chart, and then any others in tables of their own.
pub fn games(study: &Calibration) -> Vec<Part> {
    let mut columns: IndexSet<&str> =
        study.games.iter().flat_map(|game| game.noted.keys().map(String::as_str)).collect();
    columns.sort_by_key(|column| (*column != "winner", column.starts_with("objective_")));
    let columns = Vec::from_iter(columns);
    let part = |columns: &[&str]| Part {
        table: table_of(&study.games, columns),
        is_detail: true,
        ..Part::default()
    };
    let mut parts: Vec<Part> = columns.chunks(COLUMNS).map(part).collect();
    let span = |scatter: &Scatter| Span {
        name: labelled(&scatter.name, &scatter.situation),
        unit: "",
        before: scatter.before,
        after: scatter.after,
        band: None,
        marks: scatter.values.clone(),
    };
    let spans: Vec<Span> = study.scatters.iter().map(span).collect();
    let key = Key { band: "", mark: "a real game" };
    if let Some(first) = parts.first_mut() {
        first.heading = "Where each game falls";
        first.text = "Each game among those that the estimates give as they are stated. A count has its percentile, and anything else the share of games that end so.".to_owned();
        first.chart = (!spans.is_empty())
            .then(|| ("games", spans::chart("The real games among single simulated ones", &key, &spans)));
        first.is_detail = study.games.len() > MOST_IN_TERMINAL;
    }
    parts
}

fn table_of(games: &[Playtest], columns: &[&str]) -> Table {
    let has_variants = games.iter().any(|game| !game.variants.is_empty());
    let header: Vec<&str> = ["Line"]
        .into_iter()
        .chain(has_variants.then_some("Variants"))
        .chain(columns.iter().copied())
        .collect();
    let line = |game: &Playtest| {
        let cells = columns.iter().map(|column| game.noted.get(*column).map(cell).unwrap_or_default());
        row(game.line.to_string(), has_variants.then(|| game.variants.join(", ")).into_iter().chain(cells))
    };
    Table::new(&header, games.iter().map(line))
}

fn cell(noted: &Noted) -> String {
    let value = match &noted.value {
        Value::String(text) => printable(text),
        Value::Bool(is_held) => if *is_held { "yes" } else { "no" }.to_owned(),
        number => number.to_string(),
    };
    let standing = match noted.value.is_number() {
        _ if !noted.is_possible => "impossible".to_owned(),
        true if noted.percentile == 0.0 => "under all".to_owned(),
        true if noted.percentile == 1.0 => "over all".to_owned(),
        true => format!("p{:02}", ((100.0 * noted.percentile).round() as u32).clamp(1, 99)),
        false => whole_percent(noted.share),
    };
    format!("{value} ({standing})")
}
