//! All that is computed once: the table, the river, both orders of battle and the charts.

mod ground;
mod roster;
mod warnings;

pub use ground::{Ground, Path};
pub use roster::{Army, Class, Leader, Leaders, Team, TeamInfo, Teams};

use super::spec::{self, Boats, Limits, Night, Rulings, Spec};
use crate::columns::Column;
use sandtable_core::{Named, Side};
use sandtable_geometry::plane::Point;
use sandtable_input::Result;

/// It comes from the south edge, with any boats.
pub const ATTACKER: Side = Side::First;
/// It has the sentries and the searchlights.
pub const DEFENDER: Side = Side::Second;

pub struct Board {
    pub ground: Ground,
    pub armies: [Army; 2],
    pub objectives: Vec<Objective>,
    pub lights: Lights,
    pub limits: Limits,
    pub night: Night,
    pub boats: Boats,
    pub command: spec::Command,
    pub movement: spec::Movement,
    pub fire: spec::Fire,
    pub close_combat: spec::CloseCombat,
    pub armour: spec::Armour,
    pub morale: spec::Morale,
    pub rulings: Rulings,
    /// The metrics that its playouts report.
    pub columns: Vec<Column>,
}

pub struct Objective {
    pub label: Named,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// It goes to a side that alone has unbroken men near it. A bridge's is its northern end.
    Point(Point),
    SquadsAcross(u32),
}

pub struct Lights {
    pub at: Vec<Point>,
    /// From the lamp to the end of the beam, for each face of the die.
    pub beams: spec::Six<Point>,
    pub length: i32,
    pub width: i32,
    /// How far from the beam's middle line a team is caught.
    pub catches: i32,
}

impl Board {
    pub fn new(spec: &Spec) -> Result<Board> {
        let ground = Ground::new(spec)?;
        let lights = &spec.searchlights;
        spec.objectives.place.require(spec.objectives.len() <= 16, "there may be at most 16 objectives")?;
        lights.at.place.require(lights.at.len() <= 16, "there may be at most 8 searchlights")?;
        Ok(Board {
            armies: [Army::new(spec, ATTACKER, &ground)?, Army::new(spec, DEFENDER, &ground)?],
            objectives: objectives(spec, &ground)?,
            lights: Lights {
                at: ground.table.points(&lights.at)?,
                beams: spec::Six(
                    lights.bearings.0.map(|degrees| Point::bearing(degrees.into(), lights.length.0)),
                ),
                length: lights.length.0,
                width: lights.width.0,
                catches: lights.width.0 / 2 + lights.team_spread.0,
            },
            limits: spec.limits,
            night: spec.night,
            boats: spec.boats,
            command: spec.command,
            movement: spec.movement,
            fire: spec.fire,
            close_combat: spec.close_combat.clone(),
            armour: spec.armour.clone(),
            morale: spec.morale.clone(),
            rulings: spec.rulings,
            columns: Column::all(spec),
            ground,
        })
    }

    /// The point of a side's own table edge that is straight behind another.
    #[inline(always)]
    pub fn home(&self, side: Side, point: Point) -> Point {
        Point::new(point.x, self.ground.table.size.y * side as i32)
    }

    pub fn has_boats(&self) -> bool {
        self.ground.river.is_some() && self.boats.count.0 > 0
    }
}

fn objectives(spec: &Spec, ground: &Ground) -> Result<Vec<Objective>> {
    let bridges = || spec.river.iter().flat_map(|river| river.bridges.keys());
    let each = spec.objectives.iter().map(|(id, objective)| {
        let aim = match (&objective.bridge, &objective.at, objective.squads_across, &ground.river) {
            (None, Some(at), None, _) => Aim::Point(ground.dry_point(at)?),
            (Some(bridge), None, None, Some(river)) => {
                Aim::Point(river.end(bridge.among("bridge", bridges())?, DEFENDER))
            }
            (None, None, Some(squads), Some(_)) => Aim::SquadsAcross(squads.0),
            (.., Some(_)) => {
                return Err(objective
                    .place
                    .error("an objective has one of `at`, `bridge` and `squads_across`"));
            }
            (.., None) => {
                return Err(objective.place.error("with no `river`, an objective has `at` and nothing else"));
            }
        };
        Ok(Objective { label: Named { id: id.clone(), name: objective.name.clone() }, aim })
    });
    each.collect()
}
