//! A side's units on the board.

use super::Ground;
use crate::spec::{Exposure, Protection, Shelter, Spec};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;
use sandtable_geometry::{Id, Set, id};
use sandtable_input::{At, Name, Place, Result};

id!(Unit);
pub type Units = Set<Unit>;

pub struct UnitInfo {
    pub name: String,
    /// Its place among its side's forces. Observers and gun crews have none.
    pub force: Option<usize>,
    /// From its force's route.
    pub offset: Point,
    /// Its men, or 1.
    pub steps: u8,
    /// It leaves the field with this many.
    pub breaks_at: u8,
    /// A vehicle's.
    pub armour: Option<Exposure>,
    pub speed: i32,
    /// The turns that an observer or a crew needs before a move, and after it.
    pub takes_down: u8,
    pub sets_up: u8,
    pub fire: i32,
    pub range: i32,
    pub anti_tank: i32,
    pub anti_tank_range: i32,
}

pub struct Force {
    pub name: String,
    /// Its place among the scenario's forces.
    pub formation: usize,
    pub units: Units,
    pub route: Vec<Point>,
    pub starts: u8,
    pub shelter: Option<Exposure>,
}

#[derive(Default)]
pub struct Troops {
    pub units: Vec<UnitInfo>,
    pub forces: Vec<Force>,
    /// Those of the forces.
    pub line: Units,
    pub vehicles: Units,
    pub observers: Units,
    pub crews: Units,
    /// The place of its observers and crews among the formations, which is after the scenario's forces.
    pub gunners: usize,
}

impl Troops {
    pub fn new(spec: &Spec, side: Side, ground: &Ground) -> Result<Troops> {
        let mut troops = Troops { gunners: spec.forces.len() + side as usize, ..Troops::default() };
        for (formation, force) in spec.forces.values().enumerate() {
            if force.side.among("side", spec.sides.keys())? != side as usize {
                continue;
            }
            let route = ground.table.points(&force.route)?;
            let mut units = Units::NONE;
            force.route.place.require((1..=32).contains(&route.len()), "a route has 1 to 32 points")?;
            for (id, count) in &force.units {
                let kind = At { value: id.clone(), place: count.place.clone() };
                for number in 1..=count.0 {
                    units.add(troops.add(
                        spec,
                        &kind,
                        &|kind| format!("{} {} {number}", force.name, kind.to_lowercase()),
                        &count.place,
                    )?);
                }
            }
            for (at, unit) in (0..).zip(units) {
                let info = &mut troops.units[unit.index()];
                info.force = Some(troops.forces.len());
                info.offset = Point::new((2 * at + 1 - units.len() as i32) * spec.ground.spacing.0 / 2, 0);
            }
            let shelter = force.shelter.map(|shelter| {
                if shelter == Shelter::Roofed { Exposure::Roofed } else { Exposure::Foxholes }
            });
            troops.line |= units;
            troops.forces.push(Force {
                name: force.name.clone(),
                formation,
                units,
                route,
                starts: force.starts.0,
                shelter,
            });
        }
        let id = &spec.sides.keys()[side as usize];
        spec.forces.place.require(
            troops.line.any() && troops.forces.len() <= 32,
            format!("`{id}` must have some units, in at most 32 forces"),
        )?;
        Ok(troops)
    }

    /// `name` makes the unit's from that of its kind.
    pub(super) fn add(
        &mut self,
        spec: &Spec,
        kind: &Name,
        name: &dyn Fn(&str) -> String,
        place: &Place,
    ) -> Result<Unit> {
        place.require(
            self.units.len() < 64,
            "a side may have at most 64 units, with its observers and any guns on the board",
        )?;
        let own = &spec.units[kind.among("unit", spec.units.keys())?];
        let unit = Unit::new(self.units.len());
        own.place
            .require(own.men.is_some() != own.vehicle.is_some(), "a unit has either `men` or a `vehicle`")?;
        let steps = own.men.map_or(1, |men| men.0);
        self.vehicles |= Units::only(unit).when(own.vehicle.is_some());
        self.units.push(UnitInfo {
            name: name(&own.name),
            force: None,
            offset: Point::default(),
            steps,
            breaks_at: ((i32::from(steps) * spec.ground.breaks_at.0 / 100) as u8).min(steps - 1),
            armour: own.vehicle.map(|protection| match protection {
                Protection::Soft => Exposure::Soft,
                Protection::Thin => Exposure::Thin,
                Protection::Tank => Exposure::Tank,
            }),
            speed: own.speed.0,
            takes_down: 0,
            sets_up: spec.calls.post.0,
            fire: own.fire.0,
            range: own.range.0,
            anti_tank: own.anti_tank.0,
            anti_tank_range: own.anti_tank_range.0,
        });
        Ok(unit)
    }

    pub fn all(&self) -> Units {
        self.line | self.observers | self.crews
    }

    pub fn steps(&self, units: Units) -> u32 {
        units.sum(|unit| self.units[unit].steps.into()) as u32
    }

    pub fn formation(&self, unit: Unit) -> usize {
        self.units[unit].force.map_or(self.gunners, |force| self.forces[force].formation)
    }
}
