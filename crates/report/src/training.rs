//! A training as a policy file, and as text for a terminal.

use super::digest::{Table, row};
use super::figures::{percent, signed, whole_percent};
use super::terminal::{block, closed, strong};
use super::trials;
use sandtable_core::{Layout, Side};
use sandtable_input::printable;
use sandtable_study::runner::Stopped;
use sandtable_study::train::Training;

/// The trained policy, under a line that says where it came from.
pub fn policy_file(training: &Training) -> String {
    format!(
        "# Written by `sandtable train`, from {}.\n{}",
        printable(&scope(training)),
        training.policy_toml()
    )
}

fn scope(training: &Training) -> String {
    trials::scope(&training.provenance, training.playouts, training.stopped == Stopped::Interrupt)
}

/// With `bold`, the headline and headings are in ANSI bold.
pub fn text(layout: &Layout, training: &Training, file: &str, bold: bool) -> String {
    let Training { side, start, changes, weights, generations, .. } = training;
    let (headline, grounds) = match training.gain.map(|gain| (gain, signed(gain.times(100.0)))) {
        None => (
            "Interrupted",
            "The best policy so far is saved. Its gain is not measured: `compare` can do that.".to_owned(),
        ),
        Some(_) if changes.is_empty() => {
            ("No gain", format!("The search found nothing better than `{start}`, which is saved as it was."))
        }
        Some((gain, [points, interval])) => (
            if gain.low > 0.0 {
                "A better policy"
            } else if gain.high < 0.0 {
                "A worse policy"
            } else {
                "No clear gain"
            },
            format!(
                "On seeds that the search never saw, the {side} side scores {points} points (95% interval {interval}) over `{start}`."
            ),
        ),
    };
    let mut lines =
        vec![strong(&format!("{headline}: {}", layout.title), bold), printable(&grounds), String::new()];
    let matchups = training.opponents.iter().map(|matchup| {
        let scores = [
            whole_percent(matchup.share),
            percent(matchup.before)[0].clone(),
            percent(matchup.after)[0].clone(),
        ];
        row(
            &matchup.opponent,
            scores
                .into_iter()
                .chain(signed(matchup.gain.interval().times(100.0)))
                .chain([signed(matchup.vp.interval())[0].clone()]),
        )
    });
    let vp = format!("{} VP", layout.sides[Side::First].name);
    lines.extend(block(
        &Table::new(&["Against", "Share", "Before", "After", "Gain", "95% interval", &vp], matchups),
        bold,
    ));
    let facts = [
        ("Changed", format!("{} of {weights} weights, in {generations} generations", changes.len())),
        ("Played", scope(training)),
        (
            "Saved",
            format!("{file}; play it with --policy {}", sandtable_study::quoted(&format!("{side}={file}"))),
        ),
    ];
    closed(lines, facts, &[])
}
