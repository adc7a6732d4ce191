//! The forces of the files, checked against the order of battle and the map, and made into a roster.

use super::counters::{condition, counter, establishment, kind_named};
use super::deployment::Crowd;
use super::ground::Terrain;
use super::places::Places;
use super::roster::{Counter, DefenceArea, Force, Formation, Posting, Roster, Start};
use super::schedule::Schedule;
use super::{STACK_UNITS, deployment, side_named};
use crate::spec::{Class, ForceSpec, Spec};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet};
use sandtable_input::UnitLine;
use sandtable_input::{At, Diagnostics, Result, fold};

const MOST_UNITS: usize = 10_000;

impl Roster {
    /// A force with a fault is left out. Without the map or the clock, only the names in each force are checked.
    pub fn new(
        spec: &Spec,
        terrain: Option<&Terrain>,
        places: Option<&Places>,
        schedule: Option<&Schedule>,
        faults: &mut Diagnostics,
    ) -> Roster {
        let kinds = spec.formations.len().max(spec.counters.len());
        let limits = faults.keep_all([
            spec.forces
                .place
                .require(kinds <= 2000, "there may be at most 2000 formations, and 2000 kinds of counter"),
            spec.forces.place.require(spec.forces.len() <= 2000, "there may be at most 2000 forces"),
        ]);
        let stacking = [&spec.movement.stack_steps, &spec.movement.stack_vehicles];
        let stacking = faults.keep_all(stacking.map(|limit| limit.within(1, STACK_UNITS as u8)));
        if limits.is_none() {
            return Roster::default();
        }
        let left = spec.formations.values().map(|formation| establishment(spec, formation, faults)).collect();
        let charts_are_sound = stacking.is_some() && spec.spotting.check_ladder().is_ok();
        let forces: Vec<_> = spec
            .forces
            .iter()
            .filter_map(|(id, force)| NamedForce::new(spec, id, force, charts_are_sound, faults))
            .collect();
        let (Some(terrain), Some(places), Some(schedule), true) =
            (terrain, places, schedule, charts_are_sound)
        else {
            return Roster::default();
        };
        let mut muster = Muster { spec, terrain, places, schedule, left, roster: Roster::default() };
        for side in Side::BOTH {
            let first = muster.roster.counters.len() as u16;
            let first_force = muster.roster.forces.len() as u16;
            let added = faults.keep_all(
                forces.iter().filter(|force| force.side == side).map(|force| muster.add_or_leave_out(force)),
            );
            muster.roster.sides[side] = first..muster.roster.counters.len() as u16;
            muster.roster.commands[side] = first_force..muster.roster.forces.len() as u16;
            if added.is_some() && forces.len() == spec.forces.len() && muster.roster.sides[side].is_empty() {
                faults.fault(
                    spec.forces
                        .place
                        .error(format!("the {} side has no units", spec.sides[side as usize].name)),
                );
            }
        }
        let spare_hexes = |force: &Force| force.zone.iter().count().saturating_sub(force.hexes_needed);
        let setting_up = muster.roster.forces.iter().filter(|force| force.hexes_needed > 0);
        muster.roster.harmless_mines = setting_up.map(spare_hexes).min().unwrap_or(usize::MAX);
        muster.roster
    }
}

/// A force whose formation and counters are known.
struct NamedForce<'a> {
    id: &'a str,
    listed: &'a At<ForceSpec>,
    side: Side,
    /// Places in the order of battle: its own formation, and that whose morale and mortars it shares.
    formation: usize,
    host: usize,
    /// Each with its kind of counter.
    lines: Vec<(&'a At<UnitLine>, usize)>,
}

impl<'a> NamedForce<'a> {
    fn new(
        spec: &Spec,
        id: &'a str,
        listed: &'a At<ForceSpec>,
        charts_are_sound: bool,
        faults: &mut Diagnostics,
    ) -> Option<NamedForce<'a>> {
        let absent = if spec.rulings.whole_companies { &listed.absent[..] } else { &[] };
        let lines = faults.keep_all(listed.units.iter().chain(absent).map(|line| {
            let kind = kind_named(spec, &line.counter, &line.place)?;
            if charts_are_sound {
                counter(spec, &spec.counters[kind], 0, Side::First)?;
            }
            Ok((line, kind))
        }));
        // One that could be given no formation has had its fault noted.
        let name = Some(&listed.formation).filter(|name| !name.is_empty())?;
        let formation = faults.keep(name.among("formation", spec.formations.keys()))?;
        let side = faults.keep(side_named(spec, &spec.formations[formation].side))?;
        let host = listed.attached_to.as_ref().map_or(Ok(formation), |name| {
            let host = name.among("formation", spec.formations.keys())?;
            let is_own = side_named(spec, &spec.formations[host].side)? == side;
            name.place.require(is_own, "that formation is the enemy's").map(|()| host)
        });
        Some(NamedForce { id, listed, side, formation, host: faults.keep(host)?, lines: lines? })
    }

    /// The id of each of its units, as in `a_company_platoon_2`. A lone one has a number too, so that it keeps its id
    /// when it is given company.
    fn unit_ids(&self, spec: &Spec) -> Vec<String> {
        let kinds: Vec<&String> = spec.counters.keys().collect();
        let mut counts = vec![0; kinds.len()];
        let units = self.lines.iter().flat_map(|&(line, kind)| std::iter::repeat_n(kind, line.count.into()));
        let id = |kind: usize| {
            counts[kind] += 1;
            fold(&format!("{}_{}_{}", self.id, kinds[kind], counts[kind]))
        };
        units.map(id).collect()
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

    fn add_or_leave_out(&mut self, force: &NamedForce) -> Result<()> {
        let units = self.roster.counters.len();
        self.add_force(force).inspect_err(|_| {
            self.roster.counters.truncate(units);
            self.roster.postings.truncate(units);
        })
    }

    fn add_force(&mut self, named: &NamedForce) -> Result<()> {
        let spec = self.spec;
        let NamedForce { id, listed: force, side, formation, host, .. } = *named;
        let defended: Vec<u16> =
            force.defends.iter().map(|zone| self.places.zone(self.terrain, zone)).collect::<Result<_>>()?;
        let mut zone = deployment::zone(self.terrain, self.places, force, side, &defended)?;
        if let Some(why) = self.absence(id, force, &zone)? {
            self.roster.absentees.push((id.to_owned(), why));
            return Ok(());
        }
        let enrolled = self.enrol(formation, side);
        let battalion = self.enrol(host, side);
        let areas: Vec<u16> = defended.iter().map(|&place| self.defence_area(place, side)).collect();
        if let [area] = areas[..] {
            self.roster.areas[usize::from(area)].battalion.get_or_insert(battalion);
        }
        let first = self.roster.counters.len();
        let mut names = Vec::new();
        for &(line, kind) in &named.lines {
            let left = self.left[formation][kind].checked_sub(line.count.into());
            self.left[formation][kind] = left.ok_or_else(|| {
                let id = &force.formation.value;
                let counter = &line.counter;
                let error =
                    line.place.error(format!("the order of battle has too few `{counter}` in `{id}`"));
                error.help(format!("raise `formations.{id}.units.{counter}`"))
            })?;
            let counter = counter(spec, &spec.counters[kind], spec.formations[formation].morale, side)?;
            let counter = Counter { force: self.roster.forces.len() as u16, formation: enrolled, ..counter };
            self.add_units(force, line, counter, &defended)?;
            names.extend(std::iter::repeat_n(&spec.counters[kind].name, line.count.into()));
        }
        let postings = &mut self.roster.postings[first..];
        for (posting, id) in postings.iter_mut().zip(named.unit_ids(spec)) {
            posting.id = id;
        }
        for (at, (posting, name)) in postings.iter_mut().zip(&names).enumerate() {
            let alike = |names: &[&String]| names.iter().filter(|other| *other == name).count();
            let number = if alike(&names) > 1 { format!(" {}", alike(&names[..=at])) } else { String::new() };
            posting.name = format!("{} {name}{number}", force.name);
        }
        if named.lines.len() > force.units.len() && force.units.iter().all(|line| line.hex.is_some()) {
            let listed = postings.iter().filter_map(|posting| posting.start.printed());
            zone = CellSet::of(&self.terrain.grid, listed);
        }
        let needs_zone = postings.iter().any(|posting| !matches!(posting.start, Start::At(_)));
        force
            .place
            .require(!needs_zone || zone.iter().next().is_some(), "no hex in play meets its set-up limits")?;
        let counters = &self.roster.counters[first..];
        let crowd = Crowd::of(postings, counters);
        let hexes = zone.iter().count();
        let cause = format!("its units cannot all set up in its {hexes} hexes within the stacking limit");
        force.place.require(crowd.fewest_hexes(&spec.movement) <= hexes, cause)?;
        let platoons = counters.iter().filter(|counter| counter.class == Class::Infantry).count() as u16;
        self.roster.formations[usize::from(enrolled)].platoons += platoons;
        let turn_at = |time: Option<_>| time.map_or(0, |time| self.schedule.turn_at(time));
        self.roster.forces.push(Force {
            id: id.to_owned(),
            name: force.name.clone(),
            side,
            units: first as u16..self.roster.counters.len() as u16,
            formation: enrolled,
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
            hexes_needed: crowd.enough_hexes(&spec.movement),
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
        let state = condition(line, &counter)?;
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
            self.roster.postings.push(Posting {
                id: String::new(),
                name: String::new(),
                start,
                steps,
                state,
                place: place.clone(),
            });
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
