//! What each unit and each force did.

use super::figures;
use crate::digest::{Table, row};
use crate::figures::whole_percent;
use crate::frames::{estimates, table, text, whole};
use polars::prelude::*;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Moments, PARTS_OF_A_STEP, UnitTotals};
use sandtable_study::Run;

const HEADINGS: [&str; 6] = ["Fights in", "Shots", "Steps inflicted", "Steps lost", "Turns idle", "Survives"];

/// A row for each unit. Its figures are for a playout, whether or not it came into play.
pub fn frame(run: &Run) -> PolarsResult<DataFrame> {
    let layout = run.simulation.layout();
    let playouts = run.tally.playouts;
    let units = || layout.units.iter();
    let forces = || units().map(|unit| &layout.forces[unit.force]);
    let totals = || run.tally.participation.units.iter();
    let rate = |name: &str, count: &dyn Fn(&UnitTotals) -> u64| {
        let names = [name, &format!("{name}_low"), &format!("{name}_high")].map(str::to_owned);
        estimates(
            names.each_ref().map(String::as_str),
            totals().map(|unit| Some(stats::wilson(count(unit), playouts))),
        )
    };
    let mean = |name: &str, of: fn(&UnitTotals) -> Moments, parts: u32| {
        let found = |Moments { sum, squares }| {
            stats::mean(playouts, sum.into(), squares.into()).times(1.0 / f64::from(parts))
        };
        let column = |ending: &str, part: fn(Interval) -> f64| {
            let values = totals().map(of).map(found).map(part);
            figures(
                &format!("{name}{ending}"),
                values.map(|value| value.is_finite().then_some(value.max(0.0))),
            )
        };
        [column("", |mean| mean.value), column("_low", |mean| mean.low), column("_high", |mean| mean.high)]
    };
    let labels = [
        text("unit", units().map(|unit| unit.label.id.as_str())),
        text("name", units().map(|unit| unit.label.name.as_str())),
        text("side", forces().map(|force| layout.sides[force.side].id.as_str())),
        text("force", forces().map(|force| force.name.as_str())),
        whole("steps", units().map(|unit| unit.steps.into())),
        figures("turns", totals().map(|unit| Some(unit.turns as f64 / playouts.max(1) as f64))),
    ];
    let deeds = [
        mean("shots", |unit| unit.shots, 1),
        mean("steps_inflicted", |unit| unit.inflicted, PARTS_OF_A_STEP),
        mean("steps_lost", |unit| unit.lost, 1),
        mean("idle_turns", |unit| unit.idle_turns, 1),
        rate("survival", &|unit| playouts - unit.destroyed),
        rate("entered", &|unit| unit.entered),
        rate("fought", &|unit| unit.fought),
    ];
    table(labels.into_iter().chain(deeds.into_iter().flatten()))
}

/// The figures under [`HEADINGS`] for some units together, which fought in so many playouts.
fn deeds(run: &Run, units: &[usize], fought: u64) -> [String; 6] {
    let playouts = run.tally.playouts.max(1) as f64;
    let sum = |of: fn(&UnitTotals) -> u64| {
        units.iter().map(|&unit| of(&run.tally.participation.units[unit])).sum::<u64>() as f64
    };
    [
        whole_percent(fought as f64 / playouts),
        format!("{:.1}", sum(|unit| unit.shots.sum) / playouts),
        format!("{:.1}", sum(|unit| unit.inflicted.sum) / playouts / f64::from(PARTS_OF_A_STEP)),
        format!("{:.1}", sum(|unit| unit.lost.sum) / playouts),
        whole_percent(sum(|unit| unit.idle_turns.sum) / sum(|unit| unit.turns).max(1.0)),
        whole_percent(1.0 - sum(|unit| unit.destroyed) / playouts / units.len().max(1) as f64),
    ]
}

pub fn force_table(run: &Run) -> Table {
    let layout = run.simulation.layout();
    let mut forces: Vec<_> = layout.forces.iter().zip(&run.tally.participation.forces).collect();
    forces.sort_by_key(|(force, _)| force.side as usize);
    let rows = forces.into_iter().map(|(force, totals)| {
        row(
            format!("{}: {}", layout.sides[force.side].name, force.name),
            deeds(run, &force.units, totals.fought),
        )
    });
    Table::new(&[&["Force"], &HEADINGS[..]].concat(), rows)
}

pub fn unit_table(run: &Run) -> Table {
    let layout = run.simulation.layout();
    let rows =
        layout.units.iter().zip(&run.tally.participation.units).enumerate().map(|(at, (unit, totals))| {
            let side = &layout.sides[layout.forces[unit.force].side].name;
            row(format!("{side}: {}", unit.label.name), deeds(run, &[at], totals.fought))
        });
    Table::new(&[&["Unit"], &HEADINGS[..]].concat(), rows)
}
