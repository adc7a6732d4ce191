//! A fit as policy files, and as text for a terminal.

use super::terminal::{block, closed, strong};
use super::trials;
use super::verdict::Judged;
use sandtable_core::{Layout, Side};
use sandtable_input::printable;
use sandtable_study::fit::{Fitting, Round};
use sandtable_study::thousands;

/// A side's mix, under a line that says where it came from.
pub fn policy_file(fitting: &Fitting, side: Side) -> String {
    let players = &fitting.players;
    let scope = trials::scope(&fitting.provenance, players.playouts, players.interrupted);
    let scope = scope.replacen(&format!(", seed {}", fitting.provenance.seed), "", 1);
    format!("# Written by `sandtable fit`, from {}.\n{}", printable(&scope), fitting.policy_toml(side))
}

/// One line on how a fit stands.
pub fn round(layout: &Layout, round: &Round) -> String {
    let gains =
        Side::BOTH.map(|side| format!("{} {:.1}", layout.sides[side].name, 100.0 * round.gain[side].value));
    format!(
        "Round {}, after {} playouts: the {} side scores {:.1}%. Points gained: {}",
        round.number,
        thousands(round.playouts),
        layout.sides[Side::First].name,
        100.0 * round.score,
        gains.join(", ")
    )
}

/// `saved` says where its files are, if anywhere. With `bold`, the headline and headings are in ANSI bold.
pub fn text(layout: &Layout, fitting: &Fitting, saved: String, bold: bool) -> String {
    let judged = Judged { layout, summary: &fitting.summary, verdict: fitting.finding };
    let mut lines = vec![
        strong(&format!("{}: {}", judged.headline(), layout.title), bold),
        judged.grounds(),
        String::new(),
    ];
    lines.extend(block(&judged.mixes(), bold));
    let played = trials::scope(&fitting.provenance, fitting.summary.playouts, false);
    closed(
        lines,
        [("Players", judged.players()), ("Played", played), ("Saved", saved)],
        &fitting.summary.warnings,
    )
}
