//! Checks one force of the files, before its units are given counters.

use super::draft::Draft;
use super::{Features, Profiles, Terrain};
use crate::spec::{Conveyance, ForceSpec, MOST_ROUNDS, Spec};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Result};
use std::collections::BTreeMap;

/// A force with its names resolved.
pub struct CheckedForce<'a> {
    pub(crate) id: &'a str,
    pub(crate) given: &'a ForceSpec,
    pub(crate) side: Side,
    pub(crate) drafts: Vec<Draft<'a>>,
    pub(crate) mounted_in: Vec<usize>,
    pub(crate) zone: Vec<Cell>,
    pub(crate) round: u8,
}

impl<'a> CheckedForce<'a> {
    /// Without `profiles` or `terrain`, it checks the rest and gives `None`.
    pub(crate) fn new(
        id: &'a str,
        given: &'a At<ForceSpec>,
        spec: &Spec,
        profiles: Option<&Profiles>,
        terrain: Option<&Terrain>,
        faults: &mut Diagnostics,
    ) -> Option<CheckedForce<'a>> {
        let side = faults.keep(spec.side(&given.side));
        let mounted_in = faults.keep_all(given.mounted_in.iter().map(|name| {
            let kind = name.among("vehicle", spec.kinds())?;
            let place = &given.mounted_in[0].place;
            place
                .require(given.by == Conveyance::Ground, "a force that comes by air cannot start mounted")?;
            Ok(kind)
        }));
        let zone = faults
            .keep(given.zone.as_ref().map(|name| name.among("zone", spec.map.zones.keys())).transpose());
        let zone = zone.zip(terrain).map(|(zone, terrain)| {
            let mut cells = zone.map_or(Vec::new(), |zone| terrain.zone(zone));
            cells.retain(|cell| !given.on_roads || terrain.ground[cell.index()].is(Features::ROAD));
            cells
        });
        let drafts = faults.keep_all(given.units.iter().map(|line| Draft::new(line, given, spec, terrain)));
        let has_gliders = faults.keep(given.place.require(
            given.gliders.is_some() == (given.by == Conveyance::Glider),
            "`gliders` and `by = \"glider\"` go together",
        ));
        let round = faults.keep(first_round(given));

        let profiles = profiles?;
        let drafts = drafts?;
        let has_room = mounted_in
            .as_ref()
            .and_then(|carriers| faults.keep(check_room(given, &drafts, carriers, profiles)));
        let zone = zone?;
        let terrain = terrain?;
        faults.keep_all(drafts.iter().map(|draft| draft.check(profiles, terrain)))?;
        faults.keep(check_ground(given, &drafts, &zone, profiles, terrain))?;
        has_gliders.and(has_room)?;
        Some(CheckedForce { id, given, side: side?, drafts, mounted_in: mounted_in?, zone, round: round? })
    }
}

fn first_round(force: &ForceSpec) -> Result<u8> {
    match (&force.round, &force.weather) {
        (Some(round), Some(_)) => {
            Err(round.place.error("a force comes in a `round` or by the `weather`, not both"))
        }
        (Some(round), None) => round.within(0, MOST_ROUNDS),
        (None, Some(weather)) => {
            let start = At { value: weather.start(0), place: weather.place.clone() };
            Ok(start.within(1, MOST_ROUNDS.into())? as u8)
        }
        (None, None) => Ok(0),
    }
}

/// A force that starts mounted needs a place aboard for each squad.
fn check_room(force: &ForceSpec, drafts: &[Draft], carriers: &[usize], profiles: &Profiles) -> Result<()> {
    let Some(first) = force.mounted_in.first() else { return Ok(()) };
    let mut room = 0;
    let mut squads = 0;
    for &Draft { kind, line, .. } in drafts {
        if profiles.kinds[kind].vehicle.is_none() {
            squads += u32::from(line.count);
        } else if carriers.contains(&kind) {
            room += u32::from(line.count) * u32::from(profiles.whole(kind).carries);
        }
    }
    first.place.require(
        squads <= room,
        format!("these vehicles have room for {room} squads, and the force has {squads}"),
    )
}

fn check_ground(
    force: &ForceSpec,
    drafts: &[Draft],
    zone: &[Cell],
    profiles: &Profiles,
    terrain: &Terrain,
) -> Result<()> {
    let Some(zone_name) = &force.zone else { return Ok(()) };
    drafts.iter().filter(|draft| draft.hex.is_none()).try_for_each(|&Draft { kind, .. }| {
        let has_ground = zone.iter().any(|&cell| terrain.bears(cell, profiles.whole(kind).mobility));
        let name = &profiles.kinds[kind].name;
        zone_name.place.require(has_ground, format!("this zone has no hex that `{name}` can start in"))
    })
}

/// The units that the scenario puts in one hex at the set-up must fit there.
pub(super) fn check_stacks(forces: &[(usize, CheckedForce)], spec: &Spec, profiles: &Profiles) -> Result<()> {
    let mut stacks = BTreeMap::new();
    for (_, force) in forces.iter().filter(|(_, force)| force.round == 0) {
        for draft in &force.drafts {
            let Some(cell) = draft.hex else { continue };
            let (side, units, vehicles) = stacks.entry(cell).or_insert((force.side, 0, 0));
            *units += u32::from(draft.line.count);
            *vehicles +=
                u32::from(draft.line.count) * u32::from(profiles.kinds[draft.kind].vehicle.is_some());
            let [most, most_vehicles] = [spec.movement.stack.0, spec.movement.stack_vehicles.0];
            let place = &draft.line.place;
            place.require(*side == force.side, "the other side has a unit in this hex")?;
            place.require(
                *units <= most.into() && *vehicles <= most_vehicles.into(),
                format!("a hex holds at most {most} units, of which {most_vehicles} may be vehicles"),
            )?;
        }
    }
    Ok(())
}
