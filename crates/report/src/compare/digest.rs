//! A comparison in sentences and small tables, which the terminal and the page both show.

use crate::digest::{Table, no_winner, row};
use crate::figures::{number, percent, roughly, signed};
use crate::trials::span;
use crate::verdict::{NO_PLAYOUTS, UNFINISHED, UNPLAYED, unfinished_advice};
use indexmap::IndexMap;
use sandtable_core::{Layout, Side};
use sandtable_input::printable;
use sandtable_study::compare::{Arm, Comparison, Design, Diff, Finding};
use sandtable_study::quoted;

pub fn layout<'a>(comparison: &Comparison<'a>) -> &'a Layout {
    comparison.base.simulation.layout()
}

/// A change in a rate, in points.
pub fn points(change: &Diff) -> [String; 2] {
    signed(change.interval().times(100.0))
}

fn verdict(layout: &Layout, arm: &Arm) -> String {
    match arm.finding {
        Finding::NoDifference => "No practical difference".to_owned(),
        Finding::Favours(side) => format!("Favours the {} side", layout.sides[side].name),
        Finding::Undecided(playouts) => format!("Undecided without about {} playouts", roughly(playouts)),
        Finding::Unfinished => UNFINISHED.to_owned(),
        Finding::Close => "Within the luck of fitting".to_owned(),
        Finding::Hidden => "Cannot be shown here".to_owned(),
        Finding::Unplayed => UNPLAYED.to_owned(),
    }
}

pub fn base(comparison: &Comparison) -> String {
    let summary = &comparison.base.summary;
    if summary.playouts == 0 {
        return NO_PLAYOUTS.to_owned();
    }
    let name = &layout(comparison).sides[Side::First].name;
    let [score, bounds] = percent(summary.score.interval());
    let bounds =
        if summary.players.is_some() { format!("players {}", span(summary.range.players)) } else { bounds };
    let advice = match comparison.arms.iter().any(|arm| arm.finding == Finding::Unfinished) {
        true => format!(" {}", unfinished_advice(layout(comparison))),
        false => String::new(),
    };
    let estimates = summary.range.estimates.map(|range| format!(" The estimates allow {}.", span(range)));
    format!(
        "{}, as it stands: the {name} side scores {score} ({bounds}) with a mean of {} VP.{}{advice}",
        layout(comparison).title,
        number(summary.vp.interval())[0],
        estimates.unwrap_or_default()
    )
}

pub fn changes(comparison: &Comparison) -> Table {
    let rows = comparison.arms.iter().map(|arm| {
        let figures = points(&arm.delta.score).into_iter().chain(signed(arm.delta.vp.interval()));
        row(printable(&arm.name), figures.chain([verdict(layout(comparison), arm)]))
    });
    Table::new(&["Change", "Score, points", "95% interval", "VP", "95% interval", "Verdict"], rows)
}

pub fn prices(comparison: &Comparison) -> Table {
    let rows = comparison.arms.iter().filter_map(|arm| {
        let price = arm.price.as_ref()?;
        let buyer = layout(comparison).sides.iter().find(|side| side.id == price.buyer)?.name.clone();
        let figures = [buyer, price.printed.to_string()].into_iter().chain(number(price.fair.interval()));
        Some(row(printable(&arm.name), figures.chain(percent(price.paid.interval()).into_iter().take(1))))
    });
    Table::new(&["Price in VP", "Buyer", "Printed", "Fair", "95% interval", "Paid in"], rows)
}

pub fn priced_scores(comparison: &Comparison) -> Table {
    let rows = comparison.arms.iter().filter_map(|arm| {
        Some(row(
            printable(&arm.name),
            [&arm.price.as_ref()?.score_before, &arm.delta.score].into_iter().flat_map(points),
        ))
    });
    Table::new(&["Score, points", "Before its price", "95% interval", "After it", "95% interval"], rows)
}

pub fn losses(comparison: &Comparison) -> Table {
    let rows = comparison.arms.iter().map(|arm| {
        row(printable(&arm.name), arm.delta.steps_lost.values().flat_map(|lost| signed(lost.interval())))
    });
    let [first, second] = layout(comparison).sides.each_ref().map(|side| side.name.as_str());
    Table::new(&["Steps lost", first, "95% interval", second, "95% interval"], rows)
}

pub fn effects(comparison: &Comparison) -> Table {
    let rows = comparison.effects.iter().map(|effect| {
        row(
            printable(&effect.factors.join(" × ")),
            points(&effect.score).into_iter().chain(signed(effect.vp.interval())),
        )
    });
    Table::new(&["Main effect or interaction", "Score, points", "95% interval", "VP", "95% interval"], rows)
}

/// Each measure of an arm, with how much pairing narrowed its interval.
pub fn details(comparison: &Comparison, arm: &Arm) -> Table {
    let layout = layout(comparison);
    let delta = &arm.delta;
    let mut measures = vec![("Score, points".to_owned(), &delta.score, 100.0)];
    let wins = layout.sides.iter().map(|side| format!("{} wins", side.name));
    let outcomes = wins.chain(no_winner(layout).map(str::to_owned)).zip(delta.outcomes.values());
    measures.extend(outcomes.map(|(name, diff)| (format!("{name}, points"), diff, 100.0)));
    measures.push(("VP".to_owned(), &delta.vp, 1.0));
    measures.extend(
        layout
            .sides
            .iter()
            .zip(delta.steps_lost.values())
            .map(|(side, diff)| (format!("{} steps lost", side.name), diff, 1.0)),
    );
    let held = layout
        .objectives
        .iter()
        .filter_map(|objective| Some((&objective.name, delta.objectives.get(&objective.id)?)));
    measures.extend(held.map(|(name, diff)| (format!("{name} held, points"), diff, 100.0)));
    let rows = measures.into_iter().map(|(name, diff, scale)| {
        row(
            name,
            signed(diff.interval().times(scale))
                .into_iter()
                .chain([diff.narrowed.map_or("-".to_owned(), share)]),
        )
    });
    Table::new(&["Measure", "Change", "95% interval", "Narrowed by shared dice"], rows)
}

fn share(fraction: f64) -> String {
    format!("{}%", (100.0 * fraction).floor() as i64)
}

/// Nothing without a playout.
pub fn pairing(comparison: &Comparison) -> String {
    if comparison.base.summary.playouts == 0 {
        return String::new();
    }
    let extent = |pick: for<'a> fn(&'a Arm) -> &'a Diff| {
        let narrowed = || comparison.arms.iter().filter_map(|arm| pick(arm).narrowed);
        match [f64::min, f64::max].map(|end| share(narrowed().reduce(end).unwrap_or(0.0))) {
            [least, most] if least == most => least,
            [least, most] => format!("{least} to {most}"),
        }
    };
    format!(
        "Shared dice narrowed the intervals by {} for the score, and by {} for VP.",
        extent(|arm| &arm.delta.score),
        extent(|arm| &arm.delta.vp)
    )
}

/// The base's, and then each other one with the arms that have it.
pub fn warnings(comparison: &Comparison) -> Vec<String> {
    let of_base = &comparison.base.summary.warnings;
    let mut others: IndexMap<&String, Vec<&str>> = IndexMap::new();
    for arm in &comparison.arms {
        for warning in arm.run.summary.warnings.iter().filter(|warning| !of_base.contains(warning)) {
            others.entry(warning).or_default().push(&arm.name);
        }
    }
    let others =
        others.iter().map(|(warning, arms)| printable(&format!("in {}, {warning}", arms.join(" and in "))));
    of_base.iter().cloned().chain(others).collect()
}

/// The command that plays exactly these playouts again.
pub fn command(comparison: &Comparison, design: &Design) -> String {
    let base = &comparison.base;
    let arms = design.asked.iter().map(|arm| format!(" --arm {}", quoted(arm)));
    let factorial = if design.factorial { " --factorial" } else { "" };
    format!("{}{}{factorial} {}", base.simulation.command("compare"), arms.collect::<String>(), base.extent())
}
