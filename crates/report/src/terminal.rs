//! A run as text for a terminal, with the verdict first.

use super::digest::{self, Table};
use super::figures::thousands;
use super::verdict::Judged;
use super::why;
use comfy_table::{CellAlignment, presets};
use sandtable_input::printable;
use sandtable_study::Run;

/// Columns without borders. All but the first are right-aligned if they hold `figures`.
pub fn columns(header: &[String], rows: &[Vec<String>], figures: bool) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    table
        .column_iter_mut()
        .skip(1)
        .filter(|_| figures)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

/// `text`, in ANSI bold if `bold`.
pub fn strong(text: &str, bold: bool) -> String {
    if bold { format!("\x1b[1m{text}\x1b[0m") } else { text.to_owned() }
}

/// A table's lines and a blank one, or nothing if it has no rows.
pub fn block(Table { header, rows }: &Table, bold: bool) -> Vec<String> {
    let text = columns(header, rows, true);
    let lines = text.split_once('\n').filter(|_| !rows.is_empty());
    lines.map(|(first, rest)| vec![strong(first, bold), rest.to_owned(), String::new()]).unwrap_or_default()
}

/// With `bold`, the verdict and headings are in ANSI bold.
pub fn summary(run: &Run, bold: bool) -> String {
    let strong = |text: &str| strong(text, bold);
    let judged = Judged::from(run);
    let summary = &run.summary;
    let layout = run.simulation.layout();
    let mut lines =
        vec![strong(&format!("{}: {}", judged.headline(), layout.title)), judged.grounds(), String::new()];
    if !summary.reasons.is_empty() {
        lines.push(strong("Why"));
        lines.extend(summary.reasons.iter().map(|reason| format!("- {reason}")).chain([String::new()]));
    }
    let tables = [digest::outcome_table, digest::totals_table, digest::vp_table, digest::objective_table];
    if summary.playouts > 0 {
        lines.extend(tables.iter().flat_map(|table| block(&table(run), bold)));
    }
    let timing = summary.timing;
    let rate = thousands((summary.playouts as f64 / timing.wall_seconds.max(1e-9)) as u64);
    let estimates = if summary.estimated_inputs.is_empty() {
        "none stated".to_owned()
    } else {
        summary.estimated_inputs.join(", ")
    };
    let facts = [
        ("As a game", why::rating(run)),
        ("Handicap", digest::handicap(run)),
        ("Policies", digest::policies(run)),
        ("Players", judged.players()),
        ("Estimates", estimates),
        ("Rules", layout.edition.clone()),
        ("Played", digest::scope(run)),
        (
            "Speed",
            format!("{:.1} s, {rate} playouts a second, threads: {}", timing.wall_seconds, timing.threads),
        ),
        ("Fingerprint", summary.fingerprint.clone()),
    ];
    closed(lines, facts, &summary.warnings)
}

/// `lines`, and then a closing list of the facts that have any text, and the warnings.
pub fn closed<'a>(
    mut lines: Vec<String>,
    facts: impl IntoIterator<Item = (&'a str, String)>,
    warnings: &[String],
) -> String {
    let facts = facts.into_iter().chain(warnings.iter().map(|warning| ("Warning", warning.clone())));
    lines.extend(facts.filter(|(_, text)| !text.is_empty()).map(|(name, text)| fact(name, &text)));
    lines.join("\n") + "\n"
}

/// One line of the closing list.
pub fn fact(name: &str, text: &str) -> String {
    format!("{name:<12} {}", printable(text))
}
