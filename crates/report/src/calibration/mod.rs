//! What there is to say of a calibration.

mod answer;
mod estimates;
mod evidence;

use super::account::{Account, Contents, Part};
use super::charts::spans::{self, Key, Span};
use super::digest::{self, Table, row};
use super::figures::whole_percent;
use super::trials;
use sandtable_core::{Layout, Side};
use sandtable_input::printable;
use sandtable_study::calibrate::{Calibration, Lesson};

/// What the folder of a calibration holds.
pub const CONTENTS: Contents =
    Contents { kind: "calibrate", table: "estimates", charts: &["odds", "games", "figures", "estimates"] };

/// The file to include, under a line that says where it came from. `None` if the calibration was interrupted.
pub fn saved_file(calibration: &Calibration) -> Option<String> {
    let scope = trials::scope(&calibration.provenance, calibration.playouts, false);
    Some(format!("# Written by `sandtable calibrate`, from {}.\n{}", printable(&scope), calibration.toml()?))
}

/// A calibration in words, tables and charts. `saved` says where its file is, if anywhere.
pub fn account<'a>(layout: &'a Layout, study: &'a Calibration, saved: Option<&str>) -> Account<'a> {
    let mut parts = Vec::new();
    parts.extend(odds(layout, study));
    parts.extend(evidence::figures(study));
    parts.extend(evidence::games(study));
    parts.extend(estimates::parts(study));
    parts.extend(next_playtests(study));
    let saved = saved.map(|file| format!("{file}, for the scenario to include")).unwrap_or_default();
    Account {
        layout,
        input_hash: &study.provenance.input_hash,
        headline: answer::headline(study),
        favoured: None,
        grounds: answer::grounds(layout, study),
        method: "Each draw of the estimates is weighed by how well its games bear out the evidence. The players are not fitted again for any draw. Ranges are the middle 95%.",
        parts,
        facts: vec![
            ("Estimates", estimates::count(study)),
            ("Play next", study.next_playtests.first().map(answer::next_playtest).unwrap_or_default()),
            ("Policies", digest::policies_in(layout, &study.policies)),
            ("Played", trials::scope(&study.provenance, study.playouts, study.interrupted)),
            ("Saved", saved),
        ],
        warnings: study.warnings.clone(),
        frame: estimates::frame(study),
    }
}

fn odds(layout: &Layout, study: &Calibration) -> Option<Part> {
    let span = Span {
        name: format!("{} score", layout.sides[Side::First].name),
        unit: "%",
        before: study.before?.times(100.0),
        after: study.after?.times(100.0),
        band: None,
        marks: Vec::new(),
    };
    let chart =
        spans::chart("The odds, with their range over the estimates", &Key { band: "", mark: "" }, &[span]);
    Some(Part { heading: "The odds", chart: Some(("odds", chart)), is_detail: true, ..Part::default() })
}

fn next_playtests(study: &Calibration) -> Option<Part> {
    let games = study.next_playtests.first()?.games;
    let line = |lesson: &Lesson| {
        let shares = [lesson.narrowing, lesson.by_winner_alone].map(whole_percent);
        row(
            answer::setting(&lesson.variants),
            shares.into_iter().chain([lesson.note.clone().unwrap_or_default()]),
        )
    };
    Some(Part {
        heading: "What to play next",
        text: format!(
            "About how much of its width the range would lose after {games} more games. The usual columns are the winner, VP, turns, losses and objectives."
        ),
        table: Table::new(
            &["Play", "With the usual columns", "With the winner alone", "Most worth noting"],
            study.next_playtests.iter().map(line),
        ),
        is_detail: true,
        ..Part::default()
    })
}
