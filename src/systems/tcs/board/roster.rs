//! Every counter in play, the forces that they belong to, and where each may set up.

use super::charts::Trajectory;
use super::ground::{Means, Terrain};
use super::side_named;
use crate::engine::Side;
use crate::hex::{Cell, CellSet, Field};
use crate::input::{At, Result, find};
use crate::systems::tcs::spec::{Class, CounterSpec, ForceSpec, Marker, Name, Spec, UnitLine};
use bitflags::bitflags;
use std::ops::Range;

const MOST_UNITS: usize = 10_000;

/// A counter's place in the roster and in the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub u16);

impl UnitId {
    pub const NONE: UnitId = UnitId(u16::MAX);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

bitflags! {
    /// Kinds of target. A counter is of one kind.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Targets: u8 {
        const TROOPS = 1;
        /// "Special B": an area target that overwatch and assault may treat as a point target (1.10b).
        const GUN = 2;
        /// B-0.
        const TRUCK = 4;
        /// B-1: immune to area fire that includes infantry.
        const LIGHT = 8;
        const ARMOUR = 16;

        const WITH_MORALE = Self::TROOPS.bits() | Self::GUN.bits();
        /// What any area fire harms.
        const SOFT = Self::WITH_MORALE.bits() | Self::TRUCK.bits();
        const VEHICLES = Self::TRUCK.bits() | Self::LIGHT.bits() | Self::ARMOUR.bits();
    }
}

/// What is printed on a counter, and whom it answers to.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Counter {
    pub side: Side,
    pub class: Class,
    pub target: Targets,
    pub trajectory: Trajectory,
    pub force: u16,
    pub formation: u16,
    /// The formation whose morale and mortars it shares.
    pub battalion: u16,
    /// Its force's place among the defence areas.
    pub area: Option<u16>,
    pub steps: u8,
    pub fire: u8,
    pub gun: u8,
    pub range: u8,
    /// The longest shot: twice `range` for a point weapon.
    pub reach: u8,
    pub morale: u8,
    pub defence: u8,
    /// Its rung on the spotting ladder.
    pub rung: u8,
    /// Allowances in sixths of a point; 0 where it has none.
    pub foot: u8,
    pub drive: u8,
    pub traction: Means,
    pub spots: bool,
    pub engineer: bool,
    pub smoke: bool,
    pub illum: bool,
    /// What its shells need on two dice to destroy a vehicle (1.10a).
    pub shell_kill: Option<u8>,
}

/// How a unit comes into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    At(Cell),
    /// Anywhere in its force's zone.
    Free,
    /// Off the map, to enter through its force's zone.
    Enters,
}

#[derive(Clone, Debug)]
pub struct Posting {
    pub name: String,
    pub start: Start,
    pub steps: u8,
}

#[derive(Clone, Debug)]
pub struct Force {
    pub id: String,
    pub name: String,
    pub side: Side,
    pub units: Range<u16>,
    /// Its place among the defence areas.
    pub area: Option<usize>,
    /// Where it sets up or enters.
    pub zone: CellSet,
}

#[derive(Clone, Debug)]
pub struct Formation {
    pub id: String,
    pub name: String,
    pub side: Side,
    pub battalion_morale: u8,
}

/// A battalion defence area (2.3).
#[derive(Debug)]
pub struct DefenceArea {
    pub zone: usize,
    pub side: Side,
    pub cells: Vec<Cell>,
    /// Hexes to the area; 0 inside it.
    pub distance: Field,
}

#[derive(Debug, Default)]
pub struct Roster {
    pub counters: Vec<Counter>,
    pub postings: Vec<Posting>,
    pub forces: Vec<Force>,
    /// Those with units in play, and those that units are attached to.
    pub formations: Vec<Formation>,
    pub areas: Vec<DefenceArea>,
    /// Each side's units are numbered together.
    sides: [Range<u16>; 2],
}

impl Roster {
    pub fn new(spec: &Spec, terrain: &Terrain) -> Result<Roster> {
        let mut left = Vec::new();
        for formation in spec.formations.values() {
            let mut counts = vec![0; spec.counters.len()];
            for (id, count) in &formation.units {
                counts[find("counter", id, spec.counters.keys()).map_err(|e| e.or_at(&count.place))?] =
                    count.value;
            }
            side_named(spec, &formation.side)?;
            left.push(counts);
        }
        spec.forces.place.require(spec.forces.len() <= 2000, "there may be at most 2000 forces")?;
        let mut muster = Muster { spec, terrain, left, roster: Roster::default() };
        for side in Side::BOTH {
            let first = muster.roster.counters.len() as u16;
            for (id, force) in spec.forces.iter() {
                let formation = force.formation.among("formation", spec.formations.keys())?;
                if side_named(spec, &spec.formations[formation].side)? == side {
                    muster.add_force(id, force, formation, side)?;
                }
            }
            muster.roster.sides[side] = first..muster.roster.counters.len() as u16;
            let name = &spec.sides[side as usize].name;
            spec.forces
                .place
                .require(!muster.roster.sides[side].is_empty(), format!("the {name} side has no units"))?;
        }
        Ok(muster.roster)
    }

    #[inline]
    pub fn units(&self, side: Side) -> impl Iterator<Item = UnitId> + use<> {
        self.sides[side].clone().map(UnitId)
    }
}

struct Muster<'a> {
    spec: &'a Spec,
    terrain: &'a Terrain,
    /// By formation and counter: what the order of battle still has to give.
    left: Vec<Vec<u16>>,
    roster: Roster,
}

impl Muster<'_> {
    /// The place in the roster of a formation of the order of battle.
    fn enrol(&mut self, formation: usize, side: Side) -> u16 {
        let formations = &mut self.roster.formations;
        let (id, listed) = self.spec.formations.get_index(formation).expect("the caller found it");
        formations.iter().position(|known| known.id == *id).unwrap_or_else(|| {
            formations.push(Formation {
                id: id.clone(),
                name: listed.name.clone(),
                side,
                battalion_morale: listed.battalion_morale,
            });
            formations.len() - 1
        }) as u16
    }

    fn add_force(&mut self, id: &str, force: &At<ForceSpec>, formation: usize, side: Side) -> Result<()> {
        let spec = self.spec;
        let mut host = formation;
        if let Some(name) = &force.attached_to {
            host = name.among("formation", spec.formations.keys())?;
            name.place.require(
                side_named(spec, &spec.formations[host].side)? == side,
                "that formation is the enemy's",
            )?;
        }
        let chain = [self.roster.forces.len() as u16, self.enrol(formation, side), self.enrol(host, side)];
        let area = force.defends.as_ref().map(|zone| self.defence_area(zone, side)).transpose()?;
        let mut zone = self.zone(force, side, area)?;
        let first = self.roster.counters.len();
        let absent = if spec.rulings.whole_companies { &force.absent[..] } else { &[] };
        let mut names = Vec::new();
        for line in force.units.iter().chain(absent) {
            let kind =
                find("counter", &line.counter, spec.counters.keys()).map_err(|e| e.or_at(&line.place))?;
            let left = self.left[formation][kind].checked_sub(line.count.into());
            self.left[formation][kind] = left.ok_or_else(|| {
                let (id, counter) = (&force.formation.value, &line.counter);
                let error =
                    line.place.error(format!("the order of battle has too few `{counter}` in `{id}`"));
                error.help(format!("raise `formations.{id}.units.{counter}`"))
            })?;
            let counter =
                counter(spec, &spec.counters[kind], spec.formations[formation].morale, side, chain)?;
            self.add_units(force, line, counter, area)?;
            names.extend(std::iter::repeat_n(&spec.counters[kind].name, line.count.into()));
        }
        let postings = &mut self.roster.postings[first..];
        for (at, (posting, name)) in postings.iter_mut().zip(&names).enumerate() {
            let alike = |names: &[&String]| names.iter().filter(|other| *other == name).count();
            let number = if alike(&names) > 1 { format!(" {}", alike(&names[..=at])) } else { String::new() };
            posting.name = format!("{} {name}{number}", force.name);
        }
        if !absent.is_empty() && force.units.iter().all(|line| line.hex.is_some()) {
            let listed =
                postings.iter().filter_map(|p| if let Start::At(cell) = p.start { Some(cell) } else { None });
            zone = CellSet::of(&self.terrain.grid, listed);
        }
        let needs_zone = postings.iter().any(|posting| !matches!(posting.start, Start::At(_)));
        force
            .place
            .require(!needs_zone || zone.iter().next().is_some(), "no hex in play meets its set-up limits")?;
        let units = first as u16..self.roster.counters.len() as u16;
        self.roster.forces.push(Force {
            id: id.to_owned(),
            name: force.name.clone(),
            side,
            units,
            area,
            zone,
        });
        Ok(())
    }

    fn add_units(
        &mut self,
        force: &ForceSpec,
        line: &At<UnitLine>,
        counter: Counter,
        area: Option<usize>,
    ) -> Result<()> {
        let place = &line.place;
        let start = match &line.hex {
            Some(hex) => {
                let cell = self.terrain.cell(&At { value: hex.clone(), place: place.clone() })?;
                let ground = &self.terrain.ground[cell.index()];
                let allowed = ground.open_to(counter.side) && !ground.fatal_to(counter.side);
                place.require(
                    allowed,
                    format!("{hex} is behind the enemy's front line, or too near a zone to keep away from"),
                )?;
                let inside = area.is_none_or(|area| self.roster.areas[area].distance.at(cell) == 0);
                place.require(inside, format!("{hex} is outside the zone that the force defends"))?;
                self.check_stack(cell, line, &counter)?;
                Start::At(cell)
            }
            None if force.enters.is_some() => Start::Enters,
            None => Start::Free,
        };
        let (count, lost) = (u16::from(line.count), u16::from(line.lost));
        let spare = count * u16::from(counter.steps - 1);
        place
            .require(lost <= spare, format!("these units can lose at most {spare} steps and stay in play"))?;
        let fits = self.roster.counters.len() + usize::from(count) <= MOST_UNITS;
        place.require(fits, format!("there may be at most {MOST_UNITS} units"))?;
        for unit in 0..count {
            let steps = counter.steps - ((lost + unit) / count) as u8;
            self.roster.postings.push(Posting { name: String::new(), start, steps });
            self.roster.counters.push(Counter { area: area.map(|area| area as u16), ..counter });
        }
        Ok(())
    }

    fn check_stack(&self, cell: Cell, line: &At<UnitLine>, counter: &Counter) -> Result<()> {
        let count = u32::from(line.count);
        let mut steps = (count * u32::from(counter.steps)).saturating_sub(line.lost.into());
        let mut vehicles = count * u32::from(counter.class.is_vehicle());
        let placed = self.roster.postings.iter().zip(&self.roster.counters);
        for (posting, other) in placed.filter(|(posting, _)| posting.start == Start::At(cell)) {
            line.place.require(
                other.side == counter.side,
                format_args!("{} is also the hex of the enemy's {}", self.terrain.name(cell), posting.name),
            )?;
            steps += u32::from(posting.steps);
            vehicles += u32::from(other.class.is_vehicle());
        }
        let limits = &self.spec.movement;
        let fits = steps <= limits.stack_steps.value.into() && vehicles <= limits.stack_vehicles.value.into();
        line.place.require(fits, "that hex would be over the stacking limit")
    }

    fn defence_area(&mut self, name: &Name, side: Side) -> Result<usize> {
        let (zone, hexes) = self.terrain.atlas.zone(name)?;
        let areas = &mut self.roster.areas;
        if let Some(known) = areas.iter().position(|area| area.zone == zone && area.side == side) {
            return Ok(known);
        }
        let cells = self.terrain.cells(hexes);
        name.place.require(!cells.is_empty(), "no hex of that zone is in play")?;
        let distance = Field::new(&self.terrain.grid, cells.iter().map(|&cell| (cell, 0)), |_, _| Some(1));
        areas.push(DefenceArea { zone, side, cells, distance });
        Ok(areas.len() - 1)
    }

    fn zone(&self, force: &At<ForceSpec>, side: Side, area: Option<usize>) -> Result<CellSet> {
        let (terrain, grid) = (self.terrain, &self.terrain.grid);
        if let Some(entry) = &force.enters {
            entry.place.require(
                force.set_up.is_none() && area.is_none(),
                "a force that enters cannot also set up or defend",
            )?;
            let cells = terrain.cells(terrain.atlas.zone(entry)?.1);
            return Ok(CellSet::of(
                grid,
                cells.into_iter().filter(|cell| terrain.ground[cell.index()].open_to(side)),
            ));
        }
        let mut cells =
            area.map_or_else(|| grid.cells().collect(), |area| self.roster.areas[area].cells.clone());
        cells.retain(|&cell| terrain.is_own_ground(side, cell));
        if let Some(limits) = &force.set_up {
            if let Some(zone) = &limits.zone {
                let hexes = terrain.atlas.zone(zone)?.1;
                cells.retain(|&cell| hexes.binary_search(&grid.hex(cell)).is_ok());
            }
            limits
                .place
                .require(limits.within.is_some() == limits.of.is_some(), "`within` and `of` go together")?;
            if let Some((within, of)) = limits.within.zip(limits.of.as_ref()) {
                let centre = terrain.atlas.hex(of)?;
                cells.retain(|&cell| grid.hex(cell).distance(centre) <= within.into());
            }
            if let Some([west, east]) = limits.columns {
                cells.retain(|&cell| (west..=east).contains(&grid.hex(cell).column()));
            }
        }
        Ok(CellSet::of(grid, cells))
    }
}

/// `chain` is the unit's force, formation and battalion.
fn counter(
    spec: &Spec,
    printed: &At<CounterSpec>,
    parent_morale: u8,
    side: Side,
    chain: [u16; 3],
) -> Result<Counter> {
    let (class, place) = (printed.class, &printed.place);
    let spotting = &spec.spotting;
    let seen_at = match class {
        Class::InfantryGun => &spotting.infantry_guns,
        _ if class.is_vehicle() => &spotting.vehicles,
        _ => &spotting.troops,
    };
    let rung = spotting
        .ladder
        .iter()
        .position(|&range| range == seen_at.value)
        .and_then(|rung| u8::try_from(rung).ok());
    place.require(printed.track.is_none() || printed.wheel.is_none(), "give `track` or `wheel`, not both")?;
    place.require(!class.is_vehicle() || printed.foot.is_none(), "a vehicle cannot move on foot")?;
    let calibres = &spec.artillery.calibres;
    let shells = printed.shells.as_ref().map(|name| name.among("calibre", calibres.keys())).transpose()?;
    let [force, formation, battalion] = chain;
    Ok(Counter {
        side,
        class,
        target: match (class, printed.defence) {
            _ if class.is_gun() => Targets::GUN,
            _ if !class.is_vehicle() => Targets::TROOPS,
            (_, 0) => Targets::TRUCK,
            (_, 1) => Targets::LIGHT,
            _ => Targets::ARMOUR,
        },
        trajectory: match class {
            Class::Infantry => Trajectory::Infantry,
            Class::Mortar => Trajectory::Mortar,
            Class::InfantryGun | Class::SelfPropelledGun => Trajectory::High,
            _ => Trajectory::Low,
        },
        force,
        formation,
        battalion,
        area: None,
        steps: printed.steps.within(1, spec.movement.stack_steps.value)?,
        fire: printed.fire.unwrap_or(if class == Class::AntiTankGun {
            printed.gun.div_ceil(2)
        } else {
            printed.gun
        }),
        gun: printed.gun,
        range: printed.range,
        reach: printed.range.saturating_mul(if printed.gun > 0 { 2 } else { 1 }),
        morale: printed.morale.unwrap_or(parent_morale.saturating_add(printed.morale_over_parent)),
        defence: printed.defence,
        rung: rung.ok_or_else(|| seen_at.place.error(format!("{} is not on the ladder", seen_at.value)))?,
        foot: printed.foot.unwrap_or_default().0,
        drive: printed.track.or(printed.wheel).unwrap_or_default().0,
        traction: if printed.track.is_some() { Means::Track } else { Means::Wheel },
        spots: printed.spots,
        engineer: printed.engineer,
        smoke: printed.markers.contains(&Marker::Smoke),
        illum: printed.markers.contains(&Marker::Illum),
        shell_kill: shells.map(|calibre| calibres[calibre].vehicle_kill),
    })
}
