//! The fire plan that a scenario gives a side.

use super::{Batteries, Ground, Guns};
use crate::spec::{Shell, Spec};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;
use sandtable_input::{Name, Result};

/// What a line of a plan is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Point(Point),
    /// Where intelligence puts one of the enemy's forces.
    Force(usize),
    /// Its batteries stand by to answer the enemy's.
    Counterbattery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub batteries: Batteries,
    pub aim: Aim,
    /// With `after`, it is counted from the turn in which that objective is first taken.
    pub turn: u8,
    pub turns: u8,
    pub after: Option<u8>,
    pub until: Option<u8>,
    pub shell: Shell,
    pub converged: bool,
}

impl Line {
    /// For a side, with those that its player adds.
    pub const MOST: usize = 96;
}

pub fn read(spec: &Spec, side: Side, ground: &Ground, guns: &Guns) -> Result<Vec<Line>> {
    let plan = &spec.arm(side).plan;
    plan.place.require(plan.len() <= 48, "a plan may have at most 48 lines")?;
    let is_enemy = |name: &Name| name.among("side", spec.sides.keys()) == Ok(side.enemy() as usize);
    let enemies = || spec.forces.iter().filter(|(_, force)| is_enemy(&force.side)).map(|(id, _)| id);
    let objective = |name: &Option<Name>| {
        name.as_ref().map(|name| Ok(name.among("objective", spec.objectives.keys())? as u8)).transpose()
    };
    let lines = plan.values().map(|line| {
        let batteries =
            guns.assets[line.guns.among("asset", guns.assets.iter().map(|asset| &asset.id))?].batteries;
        line.guns.place.require(
            (batteries & guns.direct).is_empty(),
            "a gun that fires direct takes no part in a plan",
        )?;
        line.place.require(
            line.shell != Shell::WhitePhosphorus || spec.artillery.white_phosphorus.0 > 0,
            "there is no white phosphorus: see `artillery.white_phosphorus`",
        )?;
        line.place.require(
            line.shell != Shell::Airburst || guns.batteries[batteries.lead()].has_airburst,
            "these guns have no airburst fuzes",
        )?;
        Ok(Line {
            batteries,
            aim: match (&line.at, &line.on, line.counterbattery) {
                (Some(at), None, false) => Aim::Point(ground.table.point(at)?),
                (None, Some(force), false) => Aim::Force(force.among("enemy force", enemies())?),
                (None, None, true) => Aim::Counterbattery,
                _ => {
                    return Err(line
                        .place
                        .error("a line of a plan has one of `at`, `on` and `counterbattery`"));
                }
            },
            turn: line.turn.0,
            turns: line.turns.0,
            after: objective(&line.after)?,
            until: objective(&line.until)?,
            shell: line.shell,
            converged: line.converged,
        })
    });
    lines.collect()
}
