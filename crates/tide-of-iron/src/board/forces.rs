//! Checks one force of the files, before its units are given counters.

use super::{Features, Profiles, Terrain};
use crate::spec::{Conveyance, ForceSpec, MOST_ROUNDS, Spec};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Result};

/// A force with its names resolved.
pub struct CheckedForce<'a> {
    pub(crate) id: &'a str,
    pub(crate) given: &'a ForceSpec,
    pub(crate) side: Side,
    /// Each kind of unit, and how many there are.
    pub(crate) kinds: Vec<(usize, &'a At<u8>)>,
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
        let zone = faults.keep(given.zone.among("zone", spec.map.zones.keys()));
        let zone = zone.zip(terrain).map(|(zone, terrain)| {
            let mut cells = terrain.zone(zone);
            cells.retain(|cell| !given.on_roads || terrain.ground[cell.index()].is(Features::ROAD));
            cells
        });
        let kinds = faults.keep_all(given.units.iter().map(|(name, count)| {
            let name = At { value: name.clone(), place: count.place.clone() };
            let kind = name.among("squad or vehicle", spec.kinds())?;
            let is_squad = kind < spec.squads.len();
            count.place.require(
                given.by != Conveyance::Parachute || is_squad,
                "only squads can come by parachute",
            )?;
            Ok((kind, count))
        }));
        let has_gliders = faults.keep(given.place.require(
            given.gliders.is_some() == (given.by == Conveyance::Glider),
            "`gliders` and `by = \"glider\"` go together",
        ));
        let round = faults.keep(first_round(given));

        let profiles = profiles?;
        let kinds = kinds?;
        let has_room = mounted_in
            .as_ref()
            .and_then(|carriers| faults.keep(check_room(given, &kinds, carriers, profiles)));
        let zone = zone?;
        faults.keep(check_ground(given, &kinds, &zone, profiles, terrain?))?;
        has_gliders.and(has_room)?;
        Some(CheckedForce { id, given, side: side?, kinds, mounted_in: mounted_in?, zone, round: round? })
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
fn check_room(
    force: &ForceSpec,
    kinds: &[(usize, &At<u8>)],
    carriers: &[usize],
    profiles: &Profiles,
) -> Result<()> {
    let Some(first) = force.mounted_in.first() else { return Ok(()) };
    let mut room = 0;
    let mut squads = 0;
    for &(kind, count) in kinds {
        if profiles.kinds[kind].vehicle.is_none() {
            squads += u32::from(count.value);
        } else if carriers.contains(&kind) {
            room += u32::from(count.value) * u32::from(profiles.whole(kind).carries);
        }
    }
    first.place.require(
        squads <= room,
        format!("these vehicles have room for {room} squads, and the force has {squads}"),
    )
}

fn check_ground(
    force: &ForceSpec,
    kinds: &[(usize, &At<u8>)],
    zone: &[Cell],
    profiles: &Profiles,
    terrain: &Terrain,
) -> Result<()> {
    kinds.iter().try_for_each(|&(kind, _)| {
        let has_ground = zone.iter().any(|&cell| terrain.bears(cell, profiles.whole(kind).mobility));
        let name = &profiles.kinds[kind].name;
        force.zone.place.require(has_ground, format!("this zone has no hex that `{name}` can start in"))
    })
}
