//! The sectors in play, their links, and what is printed on them.

use super::ALLIED;
use super::charts::{Charts, Terrain};
use crate::sets::{By, Id, Links, MOST, Sector, Sectors};
use crate::spec::{ObjectiveSpec, SectorSpec, Spec};
use sandtable_input::{Diagnostics, Name, Result, TableOr, find};

pub(crate) const MOST_ZONES: usize = 4;

/// A nation's part of the map. One that is not in play has no sectors.
#[derive(Debug)]
pub(crate) struct Zone {
    pub(crate) id: String,
    pub(crate) sectors: Sectors,
    pub(crate) opening_supply: u8,
    pub(crate) beach_supply: u8,
    pub(crate) mulberries: u8,
    pub(crate) air: u8,
    pub(crate) cruisers: u8,
}

/// Every set holds only sectors that are in play.
#[derive(Debug)]
pub(crate) struct Map {
    /// Of all the file's sectors, as are `names`.
    pub(crate) ids: Vec<String>,
    pub(crate) names: Vec<String>,
    pub(crate) all: Sectors,
    pub(crate) zones: Vec<Zone>,
    pub(crate) zone: By<Sector, u8>,
    pub(crate) terrain: By<Sector, Terrain>,
    /// What each is worth to its holder, as a player reckons it.
    pub(crate) vp: By<Sector, i32>,
    /// In the file's order.
    pub(crate) objectives: Vec<Sector>,
    /// The place of each among the file's, some of which may not be in play.
    pub(crate) listed: Vec<usize>,
    /// The objectives that the file gives to the first side.
    pub(crate) granted: Sectors,
    pub(crate) links: Links,
    pub(crate) roads: Links,
    pub(crate) safe_roads: Links,
    /// The sectors that have a link that is no road.
    pub(crate) off_road: Sectors,
    pub(crate) beaches: Sectors,
    pub(crate) defended: Sectors,
    pub(crate) fortified: Sectors,
    pub(crate) ports: Sectors,
    pub(crate) entry_points: Sectors,
    pub(crate) doubtful: Sectors,
    /// Where the area guns stand, and where they serve.
    pub(crate) gun_sites: Sectors,
    pub(crate) gun_cover: Sectors,
    pub(crate) cruiser_cover: Sectors,
}

impl Map {
    /// It gives `None` if a fault leaves it unknown which sectors are in play, or where units come on.
    pub(crate) fn new(spec: &Spec, charts: &Charts, faults: &mut Diagnostics) -> Option<Map> {
        let fits = (2..=MOST).contains(&spec.sectors.len());
        faults.keep(spec.sectors.place.require(fits, format!("there must be 2 to {MOST} sectors")))?;
        let mut terrain = By::default();
        for (sector, listed) in sectors(spec) {
            let at = faults.keep(listed.terrain.among("terrain", &charts.terrains));
            terrain[sector] = Terrain::new(at.unwrap_or_default());
        }
        let zone = zone_of_each(spec, faults);
        let zones = zones(spec, zone.as_ref(), faults);
        let neighbours = neighbours(spec, faults);
        let roads = roads(spec, neighbours.as_deref(), faults);
        let safe_roads = safe_roads(spec, roads.as_deref(), faults);
        let objectives = objectives(spec, faults);

        let all = zones.iter().flatten().fold(Sectors::NONE, |all, zone| all | zone.sectors);
        let mut in_play = |names: &[Name]| {
            let listed = faults.keep_all(names.iter().map(|name| spec.sector(name)))?;
            Some(Sectors::from_iter(listed) & all)
        };
        let beaches = in_play(&spec.map.beaches);
        let entry_points = in_play(&spec.map.entry_points);
        let ports = in_play(&spec.map.ports).unwrap_or_default();
        let defended = in_play(&spec.map.defended).unwrap_or_default();
        let fortified = in_play(&spec.map.fortified).unwrap_or_default();
        let doubtful = in_play(&spec.map.doubtful).unwrap_or_default();
        let gun_sites = in_play(&spec.map.area_guns).unwrap_or_default();
        let beaches = beaches?;
        let is_inland = |name: &Name| {
            name.place.require(!beaches.has(spec.sector(name)?), format!("`{}` is a beach", name.value))
        };
        faults.keep_all(spec.map.ports.iter().map(is_inland));
        faults.keep_all(spec.map.entry_points.iter().map(is_inland))?;

        let [links, roads, safe_roads] = [neighbours, roads, safe_roads]
            .map(|pairs| Links::new(pairs.into_iter().flatten().filter(|&(a, b)| all.has(a) && all.has(b))));
        let mut map = Map {
            ids: spec.sectors.keys().cloned().collect(),
            names: spec.sectors.values().map(|sector| sector.name.clone()).collect(),
            all,
            zones: zones?,
            zone: zone?,
            terrain,
            vp: By::default(),
            objectives: Vec::new(),
            listed: Vec::new(),
            granted: Sectors::NONE,
            gun_cover: links.within(gun_sites, all, 1),
            cruiser_cover: links.within(beaches, all, spec.limits.cruiser_reach),
            off_road: all.filter(|sector| links.of(sector) != roads.of(sector)),
            links,
            roads,
            safe_roads,
            beaches,
            defended,
            fortified,
            ports,
            entry_points: entry_points?,
            doubtful,
            gun_sites,
        };
        for (sector, at) in objectives.into_iter().filter(|&(sector, _)| all.has(sector)) {
            map.objectives.push(sector);
            map.listed.push(at);
            if let TableOr::Table(ObjectiveSpec { held_by: Some(name), .. }) = &spec.objectives[at].value
                && spec.side(name) == Ok(ALLIED)
            {
                faults.keep(
                    name.place.require(!map.entry_points.has(sector), "this is the other side's entry point"),
                );
                map.granted.add(sector);
            }
        }
        Some(map)
    }

    /// A sector of the file, which may not be in play.
    pub(crate) fn sector(&self, name: &Name) -> Result<Sector> {
        name.among("sector", &self.ids).map(Sector::new)
    }

    pub(crate) fn name(&self, sector: Sector) -> &str {
        &self.names[sector.index()]
    }

    /// The place of a sector's zone among the zones.
    #[inline]
    pub(crate) fn zone_of(&self, sector: Sector) -> usize {
        usize::from(self.zone[sector]) % MOST_ZONES
    }

    /// The zones in play, each with its place among all.
    pub(crate) fn zones_in_play(&self) -> impl Iterator<Item = (usize, &Zone)> {
        self.zones.iter().enumerate().filter(|(_, zone)| !zone.sectors.is_empty())
    }
}

fn sectors(spec: &Spec) -> impl Iterator<Item = (Sector, &SectorSpec)> {
    spec.sectors.values().enumerate().map(|(at, listed)| (Sector::new(at), &listed.value))
}

/// Each objective's sector, with its place among the file's objectives.
fn objectives(spec: &Spec, faults: &mut Diagnostics) -> Vec<(Sector, usize)> {
    let objectives = spec.objectives.iter().enumerate().filter_map(|(at, (name, listed))| {
        let sector = find("sector", name, spec.sectors.keys()).map_err(|fault| fault.or_at(&listed.place));
        Some((Sector::new(faults.keep(sector)?), at))
    });
    objectives.collect()
}

fn zone_of_each(spec: &Spec, faults: &mut Diagnostics) -> Option<By<Sector, u8>> {
    let zones = faults.keep_all(spec.sectors.values().map(|sector| spec.zone(&sector.zone)))?;
    Some(By::from_fn(|sector: Sector| zones.get(sector.index()).map_or(0, |&zone| zone as u8)))
}

fn zones(spec: &Spec, zone_of: Option<&By<Sector, u8>>, faults: &mut Diagnostics) -> Option<Vec<Zone>> {
    let played = faults.keep_all(spec.zones_in_play.iter().map(|name| spec.zone(name)));
    let fits = spec.zones.len() <= MOST_ZONES;
    faults.keep(spec.zones.place.require(fits, format!("there may be {MOST_ZONES} zones at most")))?;
    let played = played?;
    let zone_of = zone_of?;
    let all: Sectors = sectors(spec).map(|(sector, _)| sector).collect();
    let zones = spec.zones.iter().enumerate().map(|(at, (id, zone))| Zone {
        id: id.clone(),
        sectors: all.filter(|sector| usize::from(zone_of[sector]) == at).when(played.contains(&at)),
        opening_supply: zone.opening_supply,
        beach_supply: zone.beach_supply,
        mulberries: zone.mulberries,
        air: zone.air,
        cruisers: zone.cruisers,
    });
    let zones: Vec<Zone> = zones.collect();
    let has_ground = zones.iter().any(|zone| !zone.sectors.is_empty());
    faults.keep(spec.zones_in_play.place.require(has_ground, "no sector is in play"))?;
    Some(zones)
}

/// The two ends of a link, in either order.
type Pair = (Sector, Sector);

fn joins(pairs: &[Pair], a: Sector, b: Sector) -> bool {
    pairs.contains(&(a, b)) || pairs.contains(&(b, a))
}

fn neighbours(spec: &Spec, faults: &mut Diagnostics) -> Option<Vec<Pair>> {
    let listed =
        sectors(spec).flat_map(|(from, listed)| listed.neighbours.iter().map(move |name| (from, name)));
    faults.keep_all(listed.map(|(from, name)| {
        let to = spec.sector(name)?;
        name.place.require(to != from, "a sector is not its own neighbour")?;
        Ok((from, to))
    }))
}

fn roads(spec: &Spec, neighbours: Option<&[Pair]>, faults: &mut Diagnostics) -> Option<Vec<Pair>> {
    let listed =
        sectors(spec).flat_map(|(from, listed)| listed.no_road_to.iter().map(move |name| (from, name)));
    let tracks = faults.keep_all(listed.map(|(from, name)| {
        let to = spec.sector(name)?;
        let is_linked = neighbours.is_none_or(|pairs| joins(pairs, from, to));
        name.place.require(is_linked, format!("`{}` is no neighbour", name.value))?;
        Ok((from, to))
    }))?;
    Some(neighbours?.iter().copied().filter(|&(a, b)| !joins(&tracks, a, b)).collect())
}

fn safe_roads(spec: &Spec, roads: Option<&[Pair]>, faults: &mut Diagnostics) -> Option<Vec<Pair>> {
    let legs = spec.map.safe_roads.values().flat_map(|chain| chain.windows(2));
    faults.keep_all(legs.map(|leg| {
        let from = spec.sector(&leg[0])?;
        let to = spec.sector(&leg[1])?;
        let cause = format!("no road joins `{}` to `{}`", leg[0].value, leg[1].value);
        leg[1].place.require(roads.is_none_or(|pairs| joins(pairs, from, to)), cause)?;
        Ok((from, to))
    }))
}
