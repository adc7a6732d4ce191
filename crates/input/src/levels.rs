//! A scenario's levels of victory, and what is suspect in them.

use super::{At, Diagnostics, InputError, Keyed, Name, Result, name_or_id};
use sandtable_core::{Level, Side};
use serde::Deserialize;
use std::ops::RangeInclusive;

/// A level of victory.
#[derive(Debug, Deserialize, schemars::JsonSchema)]
pub struct LevelSpec {
    /// The level's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The lowest VP total that gives this level. A total under every level counts as the lowest level.
    pub from: i16,
    /// The highest VP total of this level. It is optional, and serves only to warn of a gap or an overlap.
    pub to: Option<At<i16>>,
    /// The side that wins at this level, or `draw`.
    pub winner: Name,
}

/// In rising order, each with its name.
fn named(table: &Keyed<LevelSpec>) -> Vec<(String, &At<LevelSpec>)> {
    let mut levels: Vec<_> = table
        .iter()
        .map(|(id, level)| {
            let mut name = level.name.clone();
            name_or_id(&mut name, id);
            (name, level)
        })
        .collect();
    levels.sort_by_key(|(_, level)| level.from);
    levels
}

/// Checks a `victory` table, and gives its levels in rising order.
pub fn levels<'a>(
    table: &At<Keyed<LevelSpec>>,
    sides: impl Iterator<Item = &'a String> + Clone,
) -> Result<Vec<Level>> {
    table.place.require((1..=64).contains(&table.len()), "there must be 1 to 64 victory levels")?;
    let mut names = Vec::new();
    Diagnostics::gather(named(table).into_iter().map(|(name, level)| {
        let winner = level.winner.among("side", sides.clone().map(String::as_str).chain(["draw"]))?;
        level.place.require(!names.contains(&name), "another level has the same `name`")?;
        names.push(name.clone());
        level.to.iter().try_for_each(|to| to.within(level.from, i16::MAX).map(drop))?;
        Ok(Level { name, winner: Side::BOTH.get(winner).copied(), from: level.from.into() })
    }))
}

/// Gaps, overlaps, and levels that hold none of the `totals` that can be scored, which are in rising order.
pub fn level_warnings(table: &Keyed<LevelSpec>, totals: &[i32]) -> Vec<InputError> {
    let levels = named(table);
    let mut warnings = Vec::new();
    let Some(&least) = totals.first() else { return warnings };
    let most = totals[totals.len() - 1];
    for (at, (name, level)) in levels.iter().enumerate() {
        let from = i32::from(level.from);
        let next = levels.get(at + 1);
        let last = next.map_or(i32::MAX, |(_, next)| i32::from(next.from) - 1);
        let to = level.to.as_ref().map(|to| i32::from(to.value));
        let mut warn = |cause: String, help: String| warnings.push(level.place.error(cause).help(help));
        if let Some((other, _)) = next.filter(|_| to.unwrap_or(from) > last) {
            let shared = span(last + 1..=to.unwrap_or(from));
            warn(
                format!("`{name}` and `{other}` overlap at {shared} VP, which count as `{other}`"),
                format!("start `{other}` at {}", to.unwrap_or(from) + 1),
            );
        } else if let Some(to) = to.filter(|&to| to < last.min(most)) {
            let end = if next.is_some() { last } else { most };
            warn(
                format!(
                    "there is a gap after `{name}`: no level has {} VP, which count as `{name}`",
                    span(to + 1..=end)
                ),
                format!("end it at {end}, or add a level"),
            );
        }
        // Totals under 0 come from penalties, and printed tables leave them to the lowest level.
        if at == 0 && least.max(0) < from {
            warn(
                format!(
                    "there is a gap before `{name}`: no level has {} VP, which count as `{name}`",
                    span(least..=from - 1)
                ),
                format!("add a level from {least}"),
            );
        }
        let held = if at == 0 { i32::MIN } else { from }..=last;
        if from <= last && !totals.iter().any(|total| held.contains(total)) {
            let why = if from > most {
                format!("needs {from} VP, and only {most} can be scored")
            } else if last < least {
                format!("needs {last} VP or fewer, and at least {least} are always scored")
            } else {
                format!("needs {} VP, and no total that can be scored is among those", span(from..=last))
            };
            warn(format!("`{name}` {why}"), "change its `from`, or what scores".to_owned());
        }
    }
    warnings
}

fn span(range: RangeInclusive<i32>) -> String {
    let (first, last) = range.into_inner();
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}
