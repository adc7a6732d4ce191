//! The forces of the files, checked against the order of battle and the map, and made into a roster.

use super::charts::Trajectory;
use super::ground::{Means, Terrain};
use super::places::Places;
use super::roster::{Counter, DefenceArea, Force, Formation, Posting, Roster, Start, Targets};
use super::schedule::Schedule;
use super::{deployment, side_named};
use crate::spec::{Attaches, Class, CounterSpec, ForceSpec, Marker, Spec, UnitLine};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet};
use sandtable_input::{At, Result, find, fold};

const MOST_UNITS: usize = 10_000;

impl Roster {
    pub fn new(spec: &Spec, terrain: &Terrain, places: &Places, schedule: &Schedule) -> Result<Roster> {
        let kinds = spec.formations.len().max(spec.counters.len());
        spec.forces
            .place
            .require(kinds <= 2000, "there may be at most 2000 formations, and 2000 kinds of counter")?;
        let mut left = Vec::new();
        for formation in spec.formations.values() {
            let mut counts = vec![if formation.units.is_empty() { u16::MAX } else { 0 }; spec.counters.len()];
            for (id, count) in &formation.units {
                counts[find("counter", id, spec.counters.keys()).map_err(|e| e.or_at(&count.place))?] =
                    count.value;
            }
            side_named(spec, &formation.side)?;
            if let Some(attaches) = &formation.attaches {
                let named = match attaches.value {
                    Attaches::Anywhere => true,
                    Attaches::Group => formation.group.is_some(),
                    Attaches::Regiment => formation.regiment.is_some(),
                };
                attaches.place.require(named, "the formation does not say which it belongs to")?;
            }
            left.push(counts);
        }
        spec.forces.place.require(spec.forces.len() <= 2000, "there may be at most 2000 forces")?;
        let mut muster = Muster { spec, terrain, places, schedule, left, roster: Roster::default() };
        for side in Side::BOTH {
            let first = muster.roster.counters.len() as u16;
            let first_force = muster.roster.forces.len() as u16;
            for (id, force) in spec.forces.iter() {
                let formation = force.formation.among("formation", spec.formations.keys())?;
                if side_named(spec, &spec.formations[formation].side)? == side {
                    muster.add_force(id, force, formation, side)?;
                }
            }
            muster.roster.sides[side] = first..muster.roster.counters.len() as u16;
            muster.roster.commands[side] = first_force..muster.roster.forces.len() as u16;
            let name = &spec.sides[side as usize].name;
            spec.forces
                .place
                .require(!muster.roster.sides[side].is_empty(), format!("the {name} side has no units"))?;
        }
        Ok(muster.roster)
    }
}

struct Muster<'a> {
    spec: &'a Spec,
    terrain: &'a Terrain,
    places: &'a Places,
    schedule: &'a Schedule,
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
            let regiment = listed.regiment.as_deref().map(fold);
            let group = listed.group.as_deref().map(fold);
            let by_group =
                group.is_some() && self.spec.infiltration.as_ref().is_some_and(|rule| rule.by_group);
            let leader =
                formations.iter().position(|other| by_group && other.side == side && other.group == group);
            formations.push(Formation {
                id: id.clone(),
                name: listed.name.clone(),
                side,
                battalion_morale: listed.battalion_morale,
                regiment,
                group,
                attaches: listed.attaches.as_ref().map(|attaches| attaches.value),
                infiltrates_with: leader.unwrap_or(formations.len()) as u16,
                platoons: 0,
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
        let defended: Vec<u16> =
            force.defends.iter().map(|zone| self.places.zone(self.terrain, zone)).collect::<Result<_>>()?;
        let mut zone = deployment::zone(self.terrain, self.places, force, side, &defended)?;
        if let Some(why) = self.absence(id, force, &zone)? {
            self.roster.absentees.push((id.to_owned(), why));
            return Ok(());
        }
        let chain = [self.roster.forces.len() as u16, self.enrol(formation, side)];
        let battalion = self.enrol(host, side);
        let areas: Vec<u16> = defended.iter().map(|&place| self.defence_area(place, side)).collect();
        if let [area] = areas[..] {
            self.roster.areas[usize::from(area)].battalion.get_or_insert(battalion);
        }
        let first = self.roster.counters.len();
        let absent = if spec.rulings.whole_companies { &force.absent[..] } else { &[] };
        let mut names = Vec::new();
        for line in force.units.iter().chain(absent) {
            let kind =
                find("counter", &line.counter, spec.counters.keys()).map_err(|e| e.or_at(&line.place))?;
            let left = self.left[formation][kind].checked_sub(line.count.into());
            self.left[formation][kind] = left.ok_or_else(|| {
                let id = &force.formation.value;
                let counter = &line.counter;
                let error =
                    line.place.error(format!("the order of battle has too few `{counter}` in `{id}`"));
                error.help(format!("raise `formations.{id}.units.{counter}`"))
            })?;
            let counter =
                counter(spec, &spec.counters[kind], spec.formations[formation].morale, side, chain)?;
            self.add_units(force, line, counter, &defended)?;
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
        let counters = &self.roster.counters[first..];
        let platoons = counters.iter().filter(|counter| counter.class == Class::Infantry).count() as u16;
        self.roster.formations[usize::from(chain[1])].platoons += platoons;
        let turn_at = |time: Option<_>| time.map_or(0, |time| self.schedule.turn_at(time));
        self.roster.forces.push(Force {
            id: id.to_owned(),
            name: force.name.clone(),
            side,
            units: first as u16..self.roster.counters.len() as u16,
            formation: chain[1],
            battalion,
            areas,
            reserve: force.reserve,
            zone,
            arrives: turn_at(force.arrives),
            // A sheet "from" the first turn is drawn in it, not before play.
            orders_from: force
                .orders_from
                .map_or(0, |time| self.schedule.turn_at(time).max((time == spec.clock.first_turn).into())),
            ready_die_plus: force.ready_die_plus.as_ref().map(|plus| plus.value),
            platoons,
            all_vehicles: counters.iter().all(|counter| counter.class.is_vehicle()),
        });
        Ok(())
    }

    /// Why an optional force cannot come into play, if it cannot. Any other force must.
    fn absence(&self, id: &str, force: &At<ForceSpec>, zone: &CellSet) -> Result<Option<String>> {
        let enters = force.enters.is_some() || !force.enters_by.is_empty();
        let timed = force.arrives.is_some() || force.ready_die_plus.is_some();
        force
            .place
            .require(enters || !timed, "`arrives` and `ready_die_plus` are for a force that enters")?;
        let mut optional = self.spec.options.values().flat_map(|option| &option.forces);
        if !enters || !optional.any(|name| fold(name) == fold(id)) {
            return Ok(None);
        }
        let late = force.arrives.filter(|&time| self.schedule.turn_at(time) > self.schedule.last_turn());
        Ok(match late {
            _ if zone.iter().next().is_none() => Some(format!("{} enters outside the play area", force.name)),
            Some(time) => {
                Some(format!("{} cannot come before {time}, which is after the last turn", force.name))
            }
            None => None,
        })
    }

    fn add_units(
        &mut self,
        force: &ForceSpec,
        line: &At<UnitLine>,
        counter: Counter,
        defended: &[u16],
    ) -> Result<()> {
        let place = &line.place;
        let start = match &line.hex {
            Some(hex) => {
                place.require(
                    force.arrives.is_none() && force.ready_die_plus.is_none(),
                    "a reinforcement cannot be given a hex: it comes on where its force `enters`",
                )?;
                let cell = self.terrain.cell(&At { value: hex.clone(), place: place.clone() })?;
                let ground = &self.terrain.ground[cell.index()];
                let allowed = ground.open_to(counter.side) && !ground.fatal_to(counter.side);
                place.require(
                    allowed,
                    format!("{hex} is behind the enemy's front line, or too near a zone to keep away from"),
                )?;
                let inside =
                    defended.iter().all(|&zone| self.places.named[usize::from(zone)].distance.at(cell) == 0);
                place.require(inside, format!("{hex} is outside the zone that the force defends"))?;
                self.check_stack(cell, line, &counter)?;
                Start::At(cell)
            }
            None if force.enters.is_some() || !force.enters_by.is_empty() => Start::Enters,
            None => Start::Free,
        };
        let count = u16::from(line.count);
        let lost = u16::from(line.lost);
        let spare = count * u16::from(counter.steps - 1);
        place
            .require(lost <= spare, format!("these units can lose at most {spare} steps and stay in play"))?;
        let fits = self.roster.counters.len() + usize::from(count) <= MOST_UNITS;
        place.require(fits, format!("there may be at most {MOST_UNITS} units"))?;
        for unit in 0..count {
            let steps = counter.steps - ((lost + unit) / count) as u8;
            self.roster.postings.push(Posting { name: String::new(), start, steps, place: place.clone() });
            self.roster.counters.push(counter);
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

    fn defence_area(&mut self, place: u16, side: Side) -> u16 {
        let areas = &mut self.roster.areas;
        areas.iter().position(|area| area.place == place && area.side == side).unwrap_or_else(|| {
            areas.push(DefenceArea { place, side, battalion: None });
            areas.len() - 1
        }) as u16
    }
}

/// `chain` is the unit's force and formation.
fn counter(
    spec: &Spec,
    printed: &At<CounterSpec>,
    parent_morale: u8,
    side: Side,
    chain: [u16; 2],
) -> Result<Counter> {
    let class = printed.class;
    let place = &printed.place;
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
    let [force, formation] = chain;
    let [gun, range] = [printed.gun, printed.range].map(Option::unwrap_or_default);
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
        steps: printed.steps.within(1, spec.movement.stack_steps.value)?,
        fire: printed.fire.unwrap_or(if class == Class::AntiTankGun { gun.div_ceil(2) } else { gun }),
        gun,
        range,
        reach: range.saturating_mul(if gun > 0 { 2 } else { 1 }),
        morale: printed.morale.unwrap_or(parent_morale.saturating_add(printed.morale_over_parent)),
        defence: printed.defence,
        rung: rung.ok_or_else(|| seen_at.place.error(format!("{} is not on the ladder", seen_at.value)))?,
        foot: printed.foot.unwrap_or_default().0,
        drive: printed.track.or(printed.wheel).unwrap_or_default().0,
        traction: match printed.track {
            _ if printed.main_roads_only => Means::Heavy,
            Some(_) => Means::Track,
            None => Means::Wheel,
        },
        at_roll_bonus: printed.at_roll_bonus,
        spots: printed.spots,
        engineer: printed.engineer,
        smoke: printed.markers.contains(&Marker::Smoke),
        illum: printed.markers.contains(&Marker::Illum),
        shell_kill: shells.map(|calibre| calibres[calibre].vehicle_kill),
    })
}
