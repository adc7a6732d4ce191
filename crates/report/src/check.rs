//! A suite's result for the terminal, for a CI test tab (JUnit) and for a pull request (Markdown).

use super::figures::{number, percent, thousands};
use super::terminal::{columns, fact, strong};
use sandtable_core::stats::Interval;
use sandtable_input::printable;
use sandtable_study::Rate;
use sandtable_study::check::{Expectation, Odds, Report, Verdict};

fn with_bounds([value, bounds]: [String; 2]) -> String {
    format!("{value} ({bounds})")
}

fn rate(rate: Rate) -> String {
    with_bounds(percent(rate.interval()))
}

/// As the suite writes it.
fn as_percent(fraction: f64) -> f64 {
    (fraction * 1e8).round() / 1e6
}

fn headline(report: &Report) -> String {
    let failed = report.cases.iter().filter(|case| !case.passed).count();
    let all = report.cases.len();
    let cases = if all == 1 { "1 case".to_owned() } else { format!("{all} cases") };
    match (failed, report.updated) {
        (0, true) => format!("Recorded the baseline of {cases}"),
        (0, false) => format!("Passed: {cases}"),
        (_, true) => format!("Failed: {failed} of {cases}, though the baseline is recorded"),
        (_, false) => format!("Failed: {failed} of {cases}"),
    }
}

/// Why a case failed, a sentence for each cause.
fn failures(case: &Verdict) -> Vec<String> {
    let drift = |odds: &Odds| {
        let old = odds.old.map(rate).unwrap_or_default();
        let points = as_percent(case.tolerance);
        format!(
            "{} moved from {old} to {}, beyond the tolerance of {points} points",
            odds.subject,
            rate(odds.new)
        )
    };
    let miss = |band: &Expectation| {
        let found = Interval { value: band.value, low: band.low, high: band.high };
        let ends = [band.least, band.most];
        let (found, [least, most], unit) = if band.is_rate {
            (percent(found), ends.map(as_percent), "%")
        } else {
            (number(found), ends, "")
        };
        format!("{} is {}, outside the expected {least} to {most}{unit}", band.subject, found[0])
    };
    let drifts = case.odds.iter().filter(|odds| odds.drifted).map(drift);
    case.expectations.iter().filter(|band| band.failed).map(miss).chain(drifts).collect()
}

/// What there is to say of a case, with a label for each line. What changed matters only if it failed.
fn notes(case: &Verdict) -> Vec<(&'static str, String)> {
    let changes = case.changes.iter().filter(|_| !case.passed).map(|change| ("Changed", change.clone()));
    let warnings = case.warnings.iter().map(|warning| ("Warning", warning.clone()));
    failures(case).into_iter().map(|failure| ("Failed", failure)).chain(changes).chain(warnings).collect()
}

const HEADER: [&str; 6] = ["Case", "Result", "Playouts", "Wins of", "Baseline", "Now"];

fn row(case: &Verdict) -> Vec<String> {
    let result = match (case.passed, case.unchanged) {
        (false, _) => "FAILED",
        (true, true) => "unchanged",
        (true, false) => "passed",
    };
    let Odds { subject, old, new, .. } = &case.odds[0];
    vec![
        case.name.clone(),
        result.to_owned(),
        thousands(case.summary.playouts),
        subject.clone(),
        old.map_or("-".to_owned(), rate),
        rate(*new),
    ]
}

/// With `bold`, the headline and the cases' names are in ANSI bold.
pub fn terminal(report: &Report, bold: bool) -> String {
    let rows: Vec<_> = report.cases.iter().map(row).collect();
    let mut lines = vec![
        strong(&headline(report), bold),
        String::new(),
        columns(&HEADER.map(String::from), &rows, false),
    ];
    for (case, notes) in
        report.cases.iter().map(|case| (case, notes(case))).filter(|(_, notes)| !notes.is_empty())
    {
        lines.extend([String::new(), strong(&case.name, bold)]);
        lines.extend(notes.iter().map(|(label, text)| fact(&format!("  {label}"), text)));
    }
    lines.extend(report.warnings.iter().flat_map(|warning| [String::new(), fact("Warning", warning)]));
    lines.join("\n") + "\n"
}

/// Each mark that could open markup, a mention or a table's cell becomes a character reference.
fn escaped(text: &str, marks: &str) -> String {
    printable(text)
        .chars()
        .map(
            |letter| {
                if marks.contains(letter) { format!("&#{};", u32::from(letter)) } else { letter.to_string() }
            },
        )
        .collect()
}

pub fn markdown(report: &Report) -> String {
    let plain = |text: &str| escaped(text, "\\`*_[]<>&|~#@$!");
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut lines = vec![format!("## {} in {}", headline(report), plain(&report.suite)), String::new()];
    lines.extend([line(HEADER.map(String::from).into()), line(vec!["---".to_owned(); HEADER.len()])]);
    lines.extend(report.cases.iter().map(|case| line(row(case).iter().map(|cell| plain(cell)).collect())));
    for (case, notes) in
        report.cases.iter().map(|case| (case, notes(case))).filter(|(_, notes)| !notes.is_empty())
    {
        lines.extend([String::new(), format!("### {}", plain(&case.name)), String::new()]);
        lines.extend(notes.iter().map(|(label, text)| format!("- **{label}:** {}", plain(text))));
    }
    lines.extend(report.warnings.iter().map(|warning| format!("\n**Warning:** {}", plain(warning))));
    lines.join("\n") + "\n"
}

pub fn junit(report: &Report) -> String {
    let plain = |text: &str| escaped(text, "<>&\"'");
    let suite = plain(&report.suite);
    let failed = report.cases.iter().filter(|case| !case.passed).count();
    let seconds: f64 = report.cases.iter().map(|case| case.summary.timing.wall_seconds).sum();
    let totals =
        format!(r#"tests="{}" failures="{failed}" errors="0" time="{seconds:.3}""#, report.cases.len());
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite name=\"{suite}\" {totals}>\n"
    );
    for case in &report.cases {
        let text: String =
            notes(case).iter().map(|(label, text)| format!("{label}: {}\n", plain(text))).collect();
        let seconds = case.summary.timing.wall_seconds;
        xml += &format!(
            "    <testcase name=\"{}\" classname=\"{suite}\" time=\"{seconds:.3}\">\n",
            plain(&case.name)
        );
        xml += &match failures(case).first() {
            Some(first) => format!("      <failure message=\"{}\">{text}</failure>\n", plain(first)),
            None => format!(
                "      <system-out>{} wins {}\n{text}</system-out>\n",
                plain(&case.odds[0].subject),
                rate(case.odds[0].new)
            ),
        };
        xml += "    </testcase>\n";
    }
    xml + "  </testsuite>\n</testsuites>\n"
}
