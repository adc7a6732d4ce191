//! A suite's result for the terminal, for a CI test tab (JUnit) and for a pull request (Markdown).

use super::figures::{number, percent, thousands};
use super::terminal::{columns, fact, strong};
use sandtable_core::stats::Interval;
use sandtable_input::printable;
use sandtable_study::Rate;
use sandtable_study::check::{CaseResult, CheckReport, Expectation, MeanChange, RateChange};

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

fn headline(report: &CheckReport) -> String {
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
fn failures(case: &CaseResult) -> Vec<String> {
    let bands = case.expectations.iter().filter(|band| band.failed).map(missed_band);
    let rates = case.odds.iter().filter(|odds| odds.drifted).map(|odds| drifted_rate(case, odds));
    let means = case.means.iter().filter(|mean| mean.drifted).map(drifted_mean);
    bands.chain(rates).chain(means).collect()
}

fn missed_band(band: &Expectation) -> String {
    let Expectation { subject, value, low, high, least, most, .. } = band;
    let found = Interval { value: *value, low: *low, high: *high };
    if !band.is_rate {
        return format!("{subject} is {}, outside the expected {least} to {most}", number(found)[0]);
    }
    let [value, interval] = percent(found);
    let expected = format!("the expected {} to {}%", as_percent(*least), as_percent(*most));
    // Only unfinished games fail a band that the interval reaches.
    match low <= most && least <= high {
        true => format!("unfinished games leave {subject} anywhere from {interval}%, beyond {expected}"),
        false => format!("{subject} is {value}, outside {expected}"),
    }
}

fn drifted_rate(case: &CaseResult, odds: &RateChange) -> String {
    let unfinished = case.summary.unfinished;
    let is_unfinished = odds.subject == "draw" && unfinished.count > 0 && unfinished == odds.new;
    format!(
        "{} moved from {} to {}, beyond the tolerance of {} points",
        if is_unfinished { "unfinished" } else { &odds.subject },
        odds.old.map(rate).unwrap_or_default(),
        rate(odds.new),
        as_percent(case.tolerance)
    )
}

fn drifted_mean(MeanChange { subject, old, new, tolerance, .. }: &MeanChange) -> String {
    format!("{subject} moved from {old:.3} to {new:.3}, beyond its tolerance of {tolerance:.3}")
}

/// The cases of which there is anything to say, with that.
fn noted(report: &CheckReport) -> impl Iterator<Item = (&CaseResult, Vec<(&'static str, String)>)> {
    report.cases.iter().map(|case| (case, notes(case))).filter(|(_, notes)| !notes.is_empty())
}

/// What there is to say of a case, with a label for each line. What changed matters only if it failed.
fn notes(case: &CaseResult) -> Vec<(&'static str, String)> {
    let changes = case.changes.iter().filter(|_| !case.passed).map(|change| ("Changed", change.clone()));
    let warnings = case.warnings.iter().map(|warning| ("Warning", warning.clone()));
    failures(case).into_iter().map(|failure| ("Failed", failure)).chain(changes).chain(warnings).collect()
}

const HEADER: [&str; 6] = ["Case", "Result", "Playouts", "Wins of", "Baseline", "Now"];

fn row(case: &CaseResult) -> Vec<String> {
    let result = match (case.passed, case.unchanged) {
        (false, _) => "FAILED",
        (true, true) => "unchanged",
        (true, false) => "passed",
    };
    let RateChange { subject, old, new, .. } = &case.odds[0];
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
pub fn terminal(report: &CheckReport, bold: bool) -> String {
    let rows: Vec<_> = report.cases.iter().map(row).collect();
    let mut lines = vec![
        strong(&headline(report), bold),
        String::new(),
        columns(&HEADER.map(String::from), &rows, false),
    ];
    for (case, notes) in noted(report) {
        lines.extend([String::new(), strong(&case.name, bold)]);
        lines.extend(notes.iter().map(|(label, text)| fact(&format!("  {label}"), text)));
    }
    lines.extend(report.warnings.iter().flat_map(|warning| [String::new(), fact("Warning", warning)]));
    lines.join("\n") + "\n"
}

/// Each mark that could open markup, a mention or a table's cell becomes a character reference.
fn escaped(text: &str, marks: &str) -> String {
    let escape = |letter: char| match marks.contains(letter) {
        true => format!("&#{};", u32::from(letter)),
        false => letter.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

/// For a pull request's summary.
pub fn markdown(report: &CheckReport) -> String {
    let plain = |text: &str| escaped(text, "\\`*_[]<>&|~#@$!");
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut lines = vec![format!("## {} in {}", headline(report), plain(&report.suite)), String::new()];
    lines.extend([line(HEADER.map(String::from).into()), line(vec!["---".to_owned(); HEADER.len()])]);
    lines.extend(report.cases.iter().map(|case| line(row(case).iter().map(|cell| plain(cell)).collect())));
    for (case, notes) in noted(report) {
        lines.extend([String::new(), format!("### {}", plain(&case.name)), String::new()]);
        lines.extend(notes.iter().map(|(label, text)| format!("- **{label}:** {}", plain(text))));
    }
    lines.extend(report.warnings.iter().map(|warning| format!("\n**Warning:** {}", plain(warning))));
    lines.join("\n") + "\n"
}

/// For a CI test tab.
pub fn junit(report: &CheckReport) -> String {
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
