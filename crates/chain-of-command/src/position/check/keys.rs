//! Which keys each kind of unit can have.

use crate::position::spec::UnitLine;
use sandtable_input::{At, Result};

const MEN: [&str; 6] = ["pinned", "boat", "grenades", "charge", "recycled", "reserve"];
const TEAMS: [&str; 9] =
    ["at", "exit", "steps", "shock", "facing", "covering", "markers", "beam_markers", "anyway"];
const VEHICLES: [&str; 3] = ["damage", "orders", "reserve"];
const LEADERS: [&str; 4] = ["with", "reserve", "steps", "orders"];
const ON_THE_TABLE: [&str; 6] = ["shock", "pinned", "facing", "covering", "damage", "boat"];

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Men,
    Vehicle,
    Junior,
    Senior,
}

impl Kind {
    fn has(self, key: &str) -> bool {
        match self {
            Kind::Men => TEAMS.contains(&key) || MEN.contains(&key),
            Kind::Vehicle => TEAMS.contains(&key) || VEHICLES.contains(&key),
            Kind::Junior => LEADERS.contains(&key),
            Kind::Senior => LEADERS.contains(&key) || key == "at",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Kind::Men => "a team of men",
            Kind::Vehicle => "a vehicle",
            Kind::Junior => "a junior leader",
            Kind::Senior => "a senior leader",
        }
    }
}

fn stated(line: &UnitLine) -> impl Iterator<Item = &'static str> {
    let keys = [
        ("at", line.at.is_some()),
        ("with", line.with.is_some()),
        ("reserve", line.reserve == Some(true)),
        ("exit", line.exit.is_some()),
        ("steps", line.steps.is_some()),
        ("shock", line.shock.as_ref().is_some_and(|shock| **shock > 0)),
        ("pinned", line.pinned == Some(true)),
        ("facing", line.facing.is_some()),
        ("covering", line.covering.is_some()),
        ("damage", line.damage.is_some()),
        ("orders", line.orders.is_some()),
        ("boat", line.boat.is_some()),
        ("grenades", line.grenades.is_some()),
        ("charge", line.charge.is_some()),
        ("recycled", line.recycled.is_some()),
        ("markers", line.markers.is_some()),
        ("beam_markers", line.beam_markers.is_some()),
        ("anyway", line.anyway.is_some()),
    ];
    keys.into_iter().filter(|&(_, is_stated)| is_stated).map(|(key, _)| key)
}

fn refuse(line: &At<UnitLine>, what: &str, is_stray: impl Fn(&str) -> bool) -> Result<()> {
    let stray = stated(line).find(|key| is_stray(key));
    stray.map_or(Ok(()), |key| Err(line.place.error(format!("{what} has no `{key}`"))))
}

/// Fails unless a line has only keys of its kind of unit, and no more than one place.
pub(super) fn require_fitting(line: &At<UnitLine>, kind: Kind) -> Result<()> {
    refuse(line, kind.name(), |key| !kind.has(key))?;
    let places: Vec<&str> =
        stated(line).filter(|key| ["at", "with", "reserve", "exit"].contains(key)).collect();
    line.place.require(places.len() < 2, format!("a unit cannot have both `{}`", places.join("` and `")))
}

/// For a team that is in reserve, or has left.
pub(super) fn require_off_table(line: &At<UnitLine>) -> Result<()> {
    refuse(line, "a unit that is off the table", |key| ON_THE_TABLE.contains(&key))
}
