//! A side's units on the board.

use super::ranges::Ranges;
use super::{Ruler, check_each};
use crate::spec::{Exposure, ForceSpec, Protection, Quarter, Shelter, Spec, UnitSpec};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::plane::{Crowd, Point};
use sandtable_geometry::{Id, Set, id};
use sandtable_input::{At, Name, Place, Result};
use std::cmp::Reverse;

id!(
    /// One of a side's squads, vehicles, observers or gun crews.
    Unit
);
/// Some of one side's units.
pub type Units = Set<Unit>;
/// Where one side's units stand.
pub type Places = Crowd<Unit>;

const MOST_UNITS: usize = 64;
const MOST_ROUTE_POINTS: usize = 32;

#[derive(Default)]
pub struct UnitInfo {
    /// As a position spells it, unless another unit has it too.
    pub id: String,
    pub name: String,
    /// Its place among its side's forces. Observers and gun crews have none.
    pub force: Option<usize>,
    /// The units of its force, or else itself alone.
    pub fellows: Units,
    /// Its place among the formations of the report.
    pub formation: usize,
    /// How many its force's route has.
    pub route_points: u8,
    /// Its men, or 1: at full strength, and at the start.
    pub steps: u8,
    pub starts_with: u8,
    /// It leaves the field with this many.
    pub breaks_at: u8,
    /// A vehicle's.
    pub armour: Option<Exposure>,
    pub speed: i32,
    /// The turns that an observer or a crew needs before a move.
    pub takes_down: u8,
    /// The turns that it needs after one.
    pub sets_up: u8,
    pub fire: i32,
    pub range: i32,
    pub anti_tank: i32,
    pub anti_tank_range: i32,
}

impl UnitInfo {
    /// A unit of a kind that the scenario lists, under that kind's name.
    pub(super) fn of_kind(spec: &Spec, kind: &Name) -> Result<UnitInfo> {
        let own: &At<UnitSpec> = &spec.units[kind.among("unit", spec.units.keys())?];
        own.place
            .require(own.men.is_some() != own.vehicle.is_some(), "a unit has either `men` or a `vehicle`")?;
        let steps = own.men.map_or(1, |men| men.0);
        Ok(UnitInfo {
            id: String::new(),
            name: own.name.clone(),
            force: None,
            fellows: Units::NONE,
            formation: 0,
            route_points: 0,
            starts_with: steps,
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
        })
    }

    /// How far it goes in a turn, from ground that takes a percentage off its move.
    #[inline]
    pub fn reach(&self, slowed: u8) -> i32 {
        (self.speed as u32 * (100 - u32::from(slowed)) / 100) as i32
    }
}

/// A force that has been checked, and has yet to join its side.
pub struct ForceEntry<'s> {
    spec: &'s ForceSpec,
    side: Side,
    route: Vec<Point>,
    /// Each has the place of the figure that asks for it.
    units: Vec<At<UnitInfo>>,
}

impl<'s> ForceEntry<'s> {
    pub(super) fn read_all(
        spec: &'s Spec,
        ruler: &Ruler,
        faults: &mut Diagnostics,
    ) -> Option<Vec<ForceEntry<'s>>> {
        check_each(spec.forces.iter(), |(id, force)| ForceEntry::read(spec, id, force, ruler, faults))
    }

    fn read(
        spec: &Spec,
        force_id: &str,
        force: &'s ForceSpec,
        ruler: &Ruler,
        faults: &mut Diagnostics,
    ) -> Option<ForceEntry<'s>> {
        let side = faults.keep(force.side.among("side", spec.sides.keys()));
        let route = ruler.points(&force.route, faults).and_then(|route| {
            let is_in_range = (1..=MOST_ROUTE_POINTS).contains(&route.len());
            faults.keep(force.route.place.require(is_in_range, "a route has 1 to 32 points")).map(|()| route)
        });
        let wanted = force.units.iter().filter(|(_, count)| count.0 > 0);
        let kinds = faults.keep_all(wanted.map(|(id, count)| -> Result<Vec<At<UnitInfo>>> {
            let model = UnitInfo::of_kind(spec, &At { value: id.clone(), place: count.place.clone() })?;
            let unit = |number| {
                let name = format!("{} {} {number}", force.name, model.name.to_lowercase());
                let id = format!("{force_id}_{id}_{number}");
                At { value: UnitInfo { id, name, ..model }, place: count.place.clone() }
            };
            Ok((1..=count.0).map(unit).collect())
        }));
        let mut units: Vec<At<UnitInfo>> = kinds?.into_iter().flatten().collect();
        // Nothing in play goes by the order of the keys.
        units.sort_by_key(|unit| {
            (unit.armour, Reverse(unit.steps), unit.fire, unit.anti_tank, unit.range, unit.speed)
        });
        faults.keep(take_losses(&mut units, &force.lost))?;
        Some(ForceEntry { spec: force, side: Side::BOTH[side?], route: route?, units })
    }
}

/// Each man is taken from the unit that has most.
fn take_losses(units: &mut [At<UnitInfo>], lost: &At<u16>) -> Result<()> {
    for taken in 0..lost.value {
        let able = units.iter_mut().filter(|unit| unit.starts_with > unit.breaks_at + 1);
        let unit = able.max_by_key(|unit| unit.starts_with);
        let cause = || {
            lost.place
                .error(format!("this force can lose at most {taken} men before a unit leaves the field"))
        };
        unit.ok_or_else(cause)?.value.starts_with -= 1;
    }
    Ok(())
}

/// The way from the middle of a side's starting points to that of its enemy's. The first side faces north if that is unclear.
pub(super) fn facing(forces: &[ForceEntry], side: Side) -> Quarter {
    let middle = |side: Side| {
        let starts = || forces.iter().filter(|force| force.side == side).map(|force| force.route[0]);
        starts().fold(Point::default(), |sum, start| sum + start).scaled(1, starts().count().max(1) as i32)
    };
    let gap = middle(Side::Second) - middle(Side::First);
    let quarters = [Quarter::West, Quarter::East, Quarter::South, Quarter::North].into_iter();
    let first = quarters.max_by_key(|quarter| quarter.depth(gap)).unwrap_or(Quarter::North);
    if side == Side::First { first } else { first.opposite() }
}

/// The point of a leg of a route that is nearest to another.
pub fn nearest_on_leg(from: Point, to: Point, point: Point) -> Point {
    let (along, _) = point.beside(from, to);
    from.towards(to, along.max(0))
}

pub struct Force {
    pub name: String,
    /// Its place among the scenario's forces.
    pub formation: usize,
    pub units: Units,
    /// In its line, which has one for each unit.
    pub places: u8,
    pub route: Vec<Point>,
    pub starts: u8,
    pub starts_down: bool,
    pub shelter: Option<Exposure>,
}

pub struct Troops {
    /// Those past the first `count` are blanks.
    pub units: [UnitInfo; MOST_UNITS],
    pub count: usize,
    pub forces: Vec<Force>,
    /// Those of the forces.
    pub line: Units,
    pub vehicles: Units,
    /// Those of the line that can harm vehicles.
    pub anti_tank: Units,
    /// Of those of the line that can harm men, and of those that can harm vehicles.
    pub ranges: Ranges,
    pub anti_tank_ranges: Ranges,
    /// The greatest of their speeds.
    pub fastest: i32,
    /// By turn: those whose force has yet to set off. It ends when all have.
    waiting: Vec<Units>,
    pub observers: Units,
    pub crews: Units,
    /// The place of its observers and crews among the formations, which is after the scenario's forces.
    pub gunners: usize,
}

impl Default for Troops {
    fn default() -> Troops {
        Troops {
            units: std::array::from_fn(|_| UnitInfo::default()),
            count: 0,
            forces: Vec::new(),
            line: Units::NONE,
            vehicles: Units::NONE,
            anti_tank: Units::NONE,
            ranges: Ranges::default(),
            anti_tank_ranges: Ranges::default(),
            fastest: 0,
            waiting: Vec::new(),
            observers: Units::NONE,
            crews: Units::NONE,
            gunners: 0,
        }
    }
}

impl Troops {
    pub const MOST_FORCES: usize = 32;

    /// `forces` are those of both sides.
    pub(super) fn new(spec: &Spec, side: Side, forces: &[ForceEntry]) -> Result<Troops> {
        let mut troops = Troops { gunners: forces.len() + side as usize, ..Troops::default() };
        for (formation, entry) in forces.iter().enumerate().filter(|(_, entry)| entry.side == side) {
            let mut units = Units::NONE;
            for unit in &entry.units {
                let info = UnitInfo {
                    id: unit.id.clone(),
                    name: unit.name.clone(),
                    force: Some(troops.forces.len()),
                    formation,
                    route_points: entry.route.len() as u8,
                    ..unit.value
                };
                units.add(troops.add(info, &unit.place)?);
            }
            units.iter().for_each(|unit| troops.units[unit].fellows = units);
            troops.line |= units;
            let starts = usize::from(entry.spec.starts.0);
            troops.waiting.resize(troops.waiting.len().max(starts), Units::NONE);
            troops.waiting[..starts].iter_mut().for_each(|waiting| *waiting |= units);
            troops.forces.push(Force {
                name: entry.spec.name.clone(),
                formation,
                units,
                places: units.len() as u8,
                route: entry.route.clone(),
                starts: entry.spec.starts.0,
                starts_down: entry.spec.down,
                shelter: entry.spec.shelter.map(|shelter| match shelter {
                    Shelter::Foxholes => Exposure::Foxholes,
                    Shelter::Roofed => Exposure::Roofed,
                }),
            });
        }
        let armed = troops.line.filter(|unit| troops.units[unit].fire > 0);
        troops.anti_tank = troops.line.filter(|unit| troops.units[unit].anti_tank > 0);
        troops.ranges = Ranges::new(armed, |unit| troops.units[unit].range);
        troops.anti_tank_ranges = Ranges::new(troops.anti_tank, |unit| troops.units[unit].anti_tank_range);
        let id = &spec.sides.keys()[side as usize];
        spec.forces.place.require(
            troops.line.any() && troops.forces.len() <= Troops::MOST_FORCES,
            format!("`{id}` must have some units, in at most 32 forces"),
        )?;
        Ok(troops)
    }

    /// `place` is blamed for one unit too many.
    pub(super) fn add(&mut self, info: UnitInfo, place: &Place) -> Result<Unit> {
        place.require(
            self.count < MOST_UNITS,
            "a side may have at most 64 units, with its observers and any guns on the board",
        )?;
        let unit = Unit::new(self.count);
        self.vehicles |= Units::only(unit).when(info.armour.is_some());
        self.fastest = self.fastest.max(info.speed);
        let formation = if info.force.is_some() { info.formation } else { self.gunners };
        self.units[unit] = UnitInfo { formation, fellows: Units::only(unit), ..info };
        self.count += 1;
        Ok(unit)
    }

    /// Its observers and crews, which its officer posts and moves.
    #[inline]
    pub fn eyes(&self) -> Units {
        self.observers | self.crews
    }

    /// Those whose force sets off after some turn.
    #[inline]
    pub fn waiting(&self, turn: u8) -> Units {
        self.waiting.get(usize::from(turn)).copied().unwrap_or_default()
    }

    /// Whether any of its forces has a route to follow.
    pub fn advances(&self) -> bool {
        self.forces.iter().any(|force| force.route.len() > 1)
    }

    pub fn all(&self) -> Units {
        self.line | self.eyes()
    }

    pub fn steps(&self, units: Units) -> u32 {
        units.sum(|unit| self.units[unit].starts_with.into()) as u32
    }
}
