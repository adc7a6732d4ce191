//! From a comparison to its folder and to the terminal.

mod digest;
mod frames;

use super::folder::Folder;
use super::terminal::{block, closed, strong};
use super::{charts, html};
use crate::digest::{policies, scope};
use sandtable_input::printable;
use sandtable_study::Error;
use sandtable_study::compare::{Comparison, Design};
use serde_json::json;

const CHARTS: [&str; 2] = ["charts/forest.svg", "charts/vp.svg"];

pub fn drawn_files() -> Vec<String> {
    let others = CHARTS.into_iter().chain(["comparison.json", "report.html"]).map(str::to_owned);
    frames::NAMES.map(|name| format!("{name}.csv")).into_iter().chain(others).collect()
}

/// Of a comparison by another build, `comparison.json` is left as that build wrote it.
pub fn draw(comparison: &Comparison, design: &Design, folder: &mut Folder) -> Result<(), Error> {
    if comparison.base.simulation.can_play() {
        folder.keep("comparison.json", serde_json::to_string_pretty(comparison).map(|json| json + "\n"))?;
    }
    for (name, csv) in frames::NAMES.iter().zip(frames::csv_files(comparison)) {
        folder.write(&format!("{name}.csv"), csv)?;
    }
    let mut drawn = Vec::new();
    for (name, svg) in
        CHARTS.iter().zip([charts::compare::forest(comparison), charts::compare::vp(comparison)])
    {
        folder.write(name, svg.as_ref())?;
        drawn.extend(svg);
    }
    folder.write("report.html", page(comparison, design, &drawn))
}

fn page(comparison: &Comparison, design: &Design, drawn: &[String]) -> Result<String, minijinja::Error> {
    let (layout, base) = (digest::layout(comparison), &comparison.base);
    let details: Vec<_> =
        comparison.arms.iter().map(|arm| (printable(&arm.name), digest::details(comparison, arm))).collect();
    let facts = json!({
        "title": layout.title,
        "edition": layout.edition,
        "first": layout.sides[0].name,
        "colour": charts::css_colour(None),
        "headline": digest::headline(comparison),
        "base": digest::base(comparison),
        "scope": printable(&scope(base)),
        "policies": printable(&policies(base)),
        "summary": base.summary,
        "warnings": digest::warnings(comparison),
        "pairing": digest::pairing(comparison),
        "command": digest::command(comparison, design),
        "charts": { "forest": drawn[0], "vp": drawn[1] },
        "details": details,
        "tables": {
            "changes": digest::changes(comparison),
            "prices": digest::prices(comparison),
            "priced_scores": digest::priced_scores(comparison),
            "effects": digest::effects(comparison),
        },
    });
    html::render(include_str!("comparison.html"), &facts)
}

/// With `bold`, the headline and headings are in ANSI bold.
pub fn summary(comparison: &Comparison, bold: bool) -> String {
    let (base, title) = (&comparison.base, &digest::layout(comparison).title);
    let mut lines = vec![
        strong(&format!("{}: {title}", digest::headline(comparison)), bold),
        digest::base(comparison),
        String::new(),
    ];
    let tables = [digest::changes, digest::prices, digest::priced_scores, digest::losses, digest::effects];
    lines.extend(tables.iter().flat_map(|table| block(&table(comparison), bold)));
    let facts = [
        ("Pairing", digest::pairing(comparison)),
        ("Policies", policies(base)),
        ("Estimates", base.summary.estimated_inputs.join(", ")),
        (
            "Played",
            format!(
                "{}, and the same of each arm, in {:.1} s",
                scope(base),
                base.summary.timing.wall_seconds
            ),
        ),
    ];
    closed(lines, facts, &digest::warnings(comparison))
}
