//! From a comparison to its folder and to the terminal.

mod answer;
mod digest;
mod frames;

use super::charts::{self, Chart};
use super::html;
use super::terminal::{block, closed, strong};
use crate::digest::{Table, extent, policies, scope};
use crate::verdict::Judged;
use sandtable_input::printable;
use sandtable_study::Error;
use sandtable_study::compare::{Comparison, Design};
use sandtable_study::store::DrawnFile;
use serde_json::json;

const CHARTS: [&str; 2] = ["forest", "vp"];

pub(crate) fn names() -> Vec<String> {
    let tables = frames::NAMES.map(crate::frames::file_name);
    tables.into_iter().chain(CHARTS.map(charts::file_name)).chain([html::PAGE.to_owned()]).collect()
}

pub(crate) fn draw(comparison: &Comparison, design: &Design) -> Result<Vec<DrawnFile>, Error> {
    let mut files = Vec::new();
    for (name, csv) in frames::NAMES.into_iter().zip(frames::csv_files(comparison)) {
        files.push(DrawnFile::new(crate::frames::file_name(name), csv)?);
    }
    let mut drawn = Vec::new();
    let names: Vec<String> = comparison.arms.iter().map(|arm| answer::name(comparison, arm)).collect();
    let charts = [charts::compare::forest(comparison, &names), charts::compare::vp(comparison, &names)];
    for (name, chart) in CHARTS.into_iter().zip(charts) {
        files.push(Chart::file(name, &chart)?);
        drawn.extend(chart);
    }
    files.push(DrawnFile::new(html::PAGE, page(comparison, design, &drawn))?);
    Ok(files)
}

fn page(comparison: &Comparison, design: &Design, drawn: &[Chart]) -> Result<String, minijinja::Error> {
    let layout = digest::layout(comparison);
    let base = &comparison.base;
    let details: Vec<_> = comparison
        .arms
        .iter()
        .map(|arm| (answer::name(comparison, arm), digest::details(comparison, arm)))
        .collect();
    let in_words = |mut table: Table| {
        table.rows.iter_mut().for_each(|row| row[0] = answer::in_words(comparison, &row[0]));
        table
    };
    let facts = json!({
        "title": layout.title,
        "edition": layout.edition,
        "first": layout.sides[0].name,
        "colour": charts::css_colour(None),
        "answers": answer::answers(comparison),
        "players": Judged::from(base).players(),
        "base": digest::base(comparison),
        "extent": printable(&extent(base)),
        "policies": printable(&policies(base)),
        "summary": base.summary,
        "warnings": digest::warnings(comparison),
        "pairing": digest::pairing(comparison),
        "command": digest::command(comparison, design),
        "charts": { "forest": drawn[0], "vp": drawn[1] },
        "details": details,
        "tables": {
            "changes": in_words(digest::changes(comparison)),
            "prices": in_words(digest::prices(comparison)),
            "priced_scores": in_words(digest::priced_scores(comparison)),
            "effects": in_words(digest::effects(comparison)),
        },
    });
    html::render(include_str!("comparison.html"), &facts)
}

/// With `bold`, the headline and headings are in ANSI bold.
pub fn summary(comparison: &Comparison, bold: bool) -> String {
    let base = &comparison.base;
    let mut lines: Vec<String> =
        answer::answers(comparison).iter().map(|answer| strong(answer, bold)).collect();
    lines.extend([digest::base(comparison), String::new()]);
    let tables = [digest::changes, digest::prices, digest::priced_scores, digest::losses, digest::effects];
    if base.summary.playouts > 0 {
        lines.extend(tables.iter().flat_map(|table| block(&table(comparison), bold)));
    }
    let facts = [
        ("Pairing", digest::pairing(comparison)),
        ("Policies", policies(base)),
        ("Players", Judged::from(base).players()),
        ("Estimates", base.summary.estimated_inputs.join(", ")),
        (
            "Played",
            format!(
                "{}, and the same with each change, in {:.1} s",
                scope(base),
                base.summary.timing.wall_seconds
            ),
        ),
    ];
    closed(lines, facts, &digest::warnings(comparison))
}
