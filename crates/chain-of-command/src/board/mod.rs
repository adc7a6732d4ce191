//! All that is computed once: the table, the river, both orders of battle and the charts.

mod firepower;
mod forces;
mod ground;
mod ids;
mod map;
mod roster;
mod screens;
pub(crate) mod stakes;
mod survey;
mod warnings;

pub(crate) use ground::{Bridge, Ground, Path, River};
pub(crate) use ids::unique;
pub(crate) use roster::{Army, Class, TeamInfo};
pub use roster::{Leader, Leaders, Team, Teams};
pub(crate) use survey::{Crossing, Survey};

use super::spec::{self, Boats, Limits, MOST_POINTS, Night, ObjectiveSpec, Rulings, Spec};
use crate::columns::Column;
use ids::Ids;
use map::Map;
use sandtable_core::{Diagnostics, Named, Side};
use sandtable_geometry::plane::Point;
use sandtable_input::At;
use stakes::Stakes;
use std::sync::OnceLock;

/// It comes from the south edge, with any boats.
pub(crate) const ATTACKER: Side = Side::First;
/// It has the sentries and the searchlights.
pub(crate) const DEFENDER: Side = Side::Second;

pub struct Board {
    pub(crate) ground: Ground,
    pub(crate) armies: [Army; 2],
    pub(crate) objectives: Vec<Objective>,
    pub(crate) stakes: Stakes,
    pub(crate) lights: Lights,
    pub(crate) limits: Limits,
    pub(crate) night: Night,
    pub(crate) boats: Boats,
    pub(crate) command: spec::Command,
    pub(crate) movement: spec::Movement,
    pub(crate) fire: spec::Fire,
    pub(crate) close_combat: spec::CloseCombat,
    pub(crate) armour: spec::Armour,
    pub(crate) morale: spec::Morale,
    pub(crate) rulings: Rulings,
    /// The metrics that its playouts report.
    pub(crate) columns: Vec<Column>,
    pub(crate) ids: Ids,
    /// Only heuristic players need these.
    surveys: [OnceLock<Survey>; 2],
}

pub(crate) struct Objective {
    pub label: Named,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    /// It goes to a side that alone has unbroken men near it. A bridge's is its northern end.
    Point(Point),
    SquadsAcross(u32),
}

pub(crate) struct Lights {
    pub at: Vec<Point>,
    /// From the lamp to the end of the beam, for each face of the die.
    pub beams: spec::Six<Point>,
    pub length: i32,
    pub width: i32,
    /// How far from the beam's middle line a team is caught.
    pub catches: i32,
}

impl Lights {
    /// Whether a light's beam catches a team at a point, if nothing is in the way. One of no length catches nobody.
    pub fn beam_reaches(&self, light: usize, roll: u8, point: Point) -> bool {
        let lamp = self.at[light];
        let (along, across) = point.beside(lamp, lamp + self.beams[roll]);
        self.length > 0 && (0..=self.length).contains(&along) && across <= self.catches
    }
}

impl Board {
    /// Checks each independent part of a scenario, and notes all their faults.
    pub(crate) fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Board> {
        let map = Map::new(spec, faults);
        let forces = forces::by_side(spec, &map, faults);
        let [attacker, defender] = Side::BOTH.map(|side| {
            let points = jump_off_points(spec, side, &map, faults);
            let forces =
                forces[side].as_ref().filter(|forces| roster::check_size(spec, side, forces, faults));
            Some(Army::new(spec, side, forces?, points?))
        });
        let objectives = objectives(spec, &map, faults);
        let lights = &spec.searchlights;
        let lamps = map.points(&lights.at, faults);
        faults.keep(lights.at.place.require(lights.at.len() <= 16, "there may be at most 8 searchlights"))?;
        let mut armies = [attacker?, defender?];
        let first_defender = armies[ATTACKER].number_units(0);
        armies[DEFENDER].number_units(first_defender);
        Some(Board {
            stakes: Stakes::new(spec, &map, &armies, faults)?,
            ground: map.into_ground(spec)?,
            armies,
            objectives: objectives?,
            lights: Lights {
                at: lamps?,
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
            ids: Ids::new(spec),
            surveys: Default::default(),
        })
    }

    /// What a side makes of the ground. It is worked out when it is first wanted.
    pub(crate) fn survey(&self, side: Side) -> &Survey {
        self.surveys[side].get_or_init(|| Survey::new(self, side))
    }

    /// The point of a side's own table edge that is straight behind another.
    #[inline]
    pub(crate) fn home(&self, side: Side, point: Point) -> Point {
        Point::new(point.x, self.ground.table.size.y * side as i32)
    }

    pub(crate) fn has_boats(&self) -> bool {
        self.ground.river.is_some() && self.boats.count.0 > 0
    }
}

/// Those that the scenario places for a side.
fn jump_off_points(spec: &Spec, side: Side, map: &Map, faults: &mut Diagnostics) -> Option<Vec<Point>> {
    let own = &spec.sides[side as usize];
    let mut points = Vec::new();
    let mut are_all_owned = true;
    for point in spec.jump_off.values() {
        let at = map.dry_point(&point.at, faults);
        match faults.keep(spec.side_named(&point.side)) {
            Some(owner) if owner == side => points.push(at),
            Some(_) => {}
            None => are_all_owned = false,
        }
    }
    let are_few = points.len() + own.edge_points.0 <= MOST_POINTS;
    faults.keep(own.place.require(are_few, "a side may have at most 6 jump-off points"))?;
    points.into_iter().collect::<Option<_>>().filter(|_| are_all_owned)
}

fn aim(objective: &At<ObjectiveSpec>, spec: &Spec, map: &Map, faults: &mut Diagnostics) -> Option<Aim> {
    let cause = match (&objective.bridge, &objective.at, objective.squads_across, &spec.river) {
        (None, Some(at), None, _) => return map.dry_point(at, faults).map(Aim::Point),
        (Some(bridge), None, None, Some(river)) => {
            let bridge = faults.keep(bridge.among("bridge", river.bridges.keys()))?;
            return Some(Aim::Point(map.river.as_ref()?.end(bridge, DEFENDER)));
        }
        (None, None, Some(squads), Some(_)) => return Some(Aim::SquadsAcross(squads.0)),
        (.., Some(_)) => "an objective has one of `at`, `bridge` and `squads_across`",
        (.., None) => "with no `river`, an objective has `at` and nothing else",
    };
    faults.fault(objective.place.error(cause));
    None
}

fn objectives(spec: &Spec, map: &Map, faults: &mut Diagnostics) -> Option<Vec<Objective>> {
    let mut all = Vec::new();
    for (id, objective) in spec.objectives.iter() {
        let label = Named { id: id.clone(), name: objective.name.clone() };
        all.push(aim(objective, spec, map, faults).map(|aim| Objective { label, aim }));
    }
    faults.keep(spec.objectives.place.require(all.len() <= 16, "there may be at most 16 objectives"))?;
    all.into_iter().collect()
}
