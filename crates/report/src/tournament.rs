//! What there is to say of a tournament.

use super::account::{Account, Contents, Part};
use super::digest::{Table, row};
use super::figures::{percent, signed, whole_percent};
use super::trials::{self, span};
use super::verdict;
use super::{charts, frames};
use sandtable_core::{Layout, Side};
use sandtable_study::Verdict;
use sandtable_study::tournament::{Ranking, Tournament};

/// What a tournament's folder holds.
pub const CONTENTS: Contents = Contents { kind: "tournament", table: "cells", charts: &["matrix"] };

/// A tournament in words, tables and a chart.
pub fn account<'a>(layout: &'a Layout, tournament: &'a Tournament) -> Account<'a> {
    let Tournament { cells, ranking, provenance, .. } = tournament;
    let [first, second] = layout.sides.each_ref().map(|side| side.name.as_str());
    let [headline, grounds] = match ranking {
        Some(ranking) => finding(layout, ranking),
        None => [
            "Interrupted".to_owned(),
            format!("{} pairs were played, which is too few to rank the policies.", cells.len()),
        ],
    };
    let mut parts = vec![Part {
        text: format!(
            "The {first} score, with its 95% interval. {first} policies are down the side, and {second} ones across."
        ),
        chart: Some(("matrix", charts::matrix(layout, tournament))),
        table: matrix(tournament),
        ..Part::default()
    }];
    parts.extend(ranking.iter().map(|ranking| standings(layout, ranking)));
    parts.extend(trials::prices(
        &tournament.arms,
        "over the pairs of competent policies, with the luck of the dice in them",
    ));
    // A cell with arms was played by itself, and then again as their base.
    let playouts = cells.iter().map(|cell| match cell.odds.arms.len() as u64 {
        0 => cell.odds.playouts,
        arms => cell.odds.playouts * (2 + arms),
    });
    let names = [0, 1].map(|side| {
        frames::text(
            ["first_policy", "second_policy"][side],
            cells.iter().map(|cell| cell.policies[side].as_str()),
        )
    });
    Account {
        layout,
        input_hash: &provenance.input_hash,
        headline,
        favoured: ranking.as_ref().and_then(|ranking| ranking.finding.favoured()),
        grounds,
        method: "Every pair played the same seeds. A policy is competent if it is not `random`, and scores within 10 points of its side's best against the other side's choice.",
        parts,
        facts: ranking
            .iter()
            .flat_map(remarks)
            .chain([("Played", trials::scope(provenance, playouts.sum(), tournament.interrupted))])
            .collect(),
        warnings: tournament.warnings.clone(),
        frame: frames::table(
            names.into_iter().chain(trials::columns(cells.iter().map(|cell| trials::result(&cell.odds)))),
        ),
    }
}

fn finding(layout: &Layout, ranking: &Ranking) -> [String; 2] {
    let verdict = verdict::verdict_in(layout, ranking.finding);
    let [score, interval] = percent(ranking.equilibrium);
    let headline = match ranking {
        _ if !ranking.finding.is_decided() => verdict,
        Ranking { survives_all: true, .. } => format!("{verdict}, whichever policies play"),
        Ranking { survives: true, .. } => format!("{verdict}, whichever competent policies play"),
        Ranking { overturned: true, .. } => format!("{verdict}, but that depends on the policies"),
        _ => format!("{verdict}, but not every pair of competent policies shows it"),
    };
    let mut grounds = format!(
        "When both sides choose well, the {} side scores {score} (95% interval {interval}). Between competent policies it scores {}, and between any but `random`, {}.",
        layout.sides[Side::First].name,
        span(ranking.competent_range),
        span(ranking.full_range)
    );
    if ranking.finding == Verdict::Unfinished {
        grounds += &format!(" {}", verdict::unfinished_advice(layout));
    }
    [headline, grounds]
}

fn matrix(tournament: &Tournament) -> Table {
    let rows = &tournament.policies[0];
    let columns = &tournament.policies[1];
    let line = |(name, cells): (&String, &[sandtable_study::tournament::Cell])| {
        let figures = cells
            .iter()
            .map(|cell| percent(cell.odds.score.interval()))
            .map(|[score, interval]| format!("{score} ({interval})"));
        row(name, figures)
    };
    let header: Vec<&str> = std::iter::once("").chain(columns.iter().map(String::as_str)).collect();
    Table::new(&header, rows.iter().zip(tournament.cells.chunks(columns.len())).map(line))
}

fn standings(layout: &Layout, ranking: &Ranking) -> Part {
    let rows = layout.sides.iter().zip(ranking.standings.values()).flat_map(|(side, standings)| {
        let mut standings: Vec<_> = standings.iter().collect();
        standings.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
        standings.into_iter().map(|standing| {
            let rest =
                [whole_percent(standing.share), if standing.competent { "yes" } else { "no" }.to_owned()];
            row(format!("{} {}", side.name, standing.name), percent(standing.score).into_iter().chain(rest))
        })
    });
    Part {
        heading: "Standings",
        text: "Each policy's own score when the other side chooses well, and how often its own side should choose it.".to_owned(),
        table: Table::new(&["Policy", "Score", "95% interval", "Chosen", "Competent"], rows),
        ..Part::default()
    }
}

fn remarks(ranking: &Ranking) -> [(&'static str, String); 2] {
    let upsets = ranking.upsets.iter().map(|upset| {
        let [gain, interval] = signed(upset.gain.times(100.0));
        format!("{} {} scores {gain} points ({interval})", upset.side, upset.policy)
    });
    let upsets = match upsets.collect::<Vec<_>>()[..] {
        [] => "none: against `best`, no policy surely scores over 2 points more than `best` does".to_owned(),
        ref upsets => format!("against `best`, in place of `best`, {}", upsets.join("; ")),
    };
    let ring: Vec<String> =
        ranking.cycle.iter().chain(ranking.cycle.first()).map(|pair| pair.join(" v ")).collect();
    [("Upsets", upsets), ("Cycle", ring.join(", then "))]
}
