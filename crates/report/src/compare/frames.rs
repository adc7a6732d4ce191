//! A comparison's tidy tables.

use crate::frames::{as_csv, estimates, labelled, stacked, table, text, vp_rates, whole};
use indexmap::IndexMap;
use polars::prelude::*;
use sandtable_study::compare::{Comparison, Diff};

/// The tables, in the order of [`csv_files`].
pub const NAMES: [&str; 5] = ["arms", "deltas", "prices", "effects", "vp"];

pub fn csv_files(comparison: &Comparison) -> [PolarsResult<Vec<u8>>; 5] {
    [arms, deltas, prices, effects, vp].map(|frame| as_csv(frame(comparison)))
}

fn changes<'a>(names: [&str; 3], diffs: impl Iterator<Item = &'a Diff>) -> [Column; 3] {
    estimates(names, diffs.map(|diff| Some(diff.interval())))
}

/// A row for each arm.
fn arms(comparison: &Comparison) -> PolarsResult<DataFrame> {
    let arms = || comparison.arms.iter();
    table([
        text("arm", arms().map(|arm| arm.name.as_str())),
        text("verdict", arms().map(|arm| arm.verdict.as_str())),
        Column::new(
            "playouts_to_settle".into(),
            arms().map(|arm| arm.playouts_to_settle.map(|count| count as i64)).collect::<Vec<_>>(),
        ),
        Column::new("score".into(), arms().map(|arm| arm.run.summary.score.value).collect::<Vec<_>>()),
        Column::new("vp".into(), arms().map(|arm| arm.run.summary.vp.mean).collect::<Vec<_>>()),
    ])
}

/// A row for each arm and measure.
fn deltas(comparison: &Comparison) -> PolarsResult<DataFrame> {
    let first = comparison.base.simulation.inputs().header.sides[0].as_str();
    let group = |arm: &str, measure: &str, diffs: Vec<(&str, &Diff)>| {
        let (subjects, diffs): (Vec<&str>, Vec<&Diff>) = diffs.into_iter().unzip();
        let mut columns = vec![text("subject", subjects.into_iter())];
        columns.extend(changes(["change", "low", "high"], diffs.iter().copied()));
        columns
            .push(Column::new("narrowed".into(), diffs.iter().map(|diff| diff.narrowed).collect::<Vec<_>>()));
        labelled("arm", arm, labelled("measure", measure, table(columns)?)?)
    };
    stacked(comparison.arms.iter().flat_map(|arm| {
        [
            group(&arm.name, "score", vec![(first, &arm.delta.score)]),
            group(&arm.name, "vp", vec![(first, &arm.delta.vp)]),
            group(&arm.name, "outcome", by_subject(&arm.delta.outcomes)),
            group(&arm.name, "steps_lost", by_subject(&arm.delta.steps_lost)),
            group(&arm.name, "objective", by_subject(&arm.delta.objectives)),
        ]
    }))
}

fn by_subject(diffs: &IndexMap<String, Diff>) -> Vec<(&str, &Diff)> {
    diffs.iter().map(|(subject, diff)| (subject.as_str(), diff)).collect()
}

/// A row for each arm that has a price.
fn prices(comparison: &Comparison) -> PolarsResult<DataFrame> {
    let rows = || comparison.arms.iter().filter_map(|arm| Some((arm, arm.price.as_ref()?)));
    let mut columns = vec![
        text("arm", rows().map(|(arm, _)| arm.name.as_str())),
        text("buyer", rows().map(|(_, price)| price.buyer.as_str())),
        whole("printed", rows().map(|(_, price)| price.printed.into())),
        Column::new("paid_rate".into(), rows().map(|(_, price)| price.paid.rate).collect::<Vec<_>>()),
    ];
    columns.extend(changes(["fair", "fair_low", "fair_high"], rows().map(|(_, price)| &price.fair)));
    columns.extend(changes(
        ["score_before", "score_before_low", "score_before_high"],
        rows().map(|(_, price)| &price.score_before),
    ));
    columns.extend(changes(
        ["score_after", "score_after_low", "score_after_high"],
        rows().map(|(arm, _)| &arm.delta.score),
    ));
    table(columns)
}

/// A row for each main effect and interaction.
fn effects(comparison: &Comparison) -> PolarsResult<DataFrame> {
    let effects = || comparison.effects.iter();
    let names: Vec<String> = effects().map(|effect| effect.factors.join(" x ")).collect();
    let mut columns = vec![
        text("effect", names.iter().map(String::as_str)),
        whole("order", effects().map(|effect| effect.factors.len() as i64)),
    ];
    columns.extend(changes(["score", "score_low", "score_high"], effects().map(|effect| &effect.score)));
    columns.extend(changes(["vp", "vp_low", "vp_high"], effects().map(|effect| &effect.vp)));
    table(columns)
}

/// A row for the base, whose name is empty, and each arm, and each total that it can score.
fn vp(comparison: &Comparison) -> PolarsResult<DataFrame> {
    let runs = std::iter::once(("", &comparison.base))
        .chain(comparison.arms.iter().map(|arm| (arm.name.as_str(), &arm.run)));
    stacked(runs.map(|(name, run)| labelled("arm", name, vp_rates(run.tally.vp.bars(), run.tally.playouts)?)))
}
