//! The sectors in play, their links, and what is printed on them.

use super::charts::{Charts, Terrain};
use crate::sets::{By, Id, Links, MOST, Sector, Sectors};
use crate::spec::Spec;
use sandtable_input::{Name, Result, find};

pub const MOST_ZONES: usize = 4;

/// A nation's part of the map. One that is not in play has no sectors.
#[derive(Debug)]
pub struct Zone {
    pub sectors: Sectors,
    pub opening_supply: u8,
    pub beach_supply: u8,
    pub mulberries: u8,
    pub air: u8,
    pub cruisers: u8,
}

/// Every set holds only sectors that are in play.
#[derive(Debug)]
pub struct Map {
    /// Of all the file's sectors, as are `names`.
    pub ids: Vec<String>,
    pub names: Vec<String>,
    pub all: Sectors,
    pub zones: Vec<Zone>,
    pub zone: By<Sector, u8>,
    pub terrain: By<Sector, Terrain>,
    pub vp: By<Sector, i32>,
    /// In the file's order.
    pub objectives: Vec<Sector>,
    pub links: Links,
    pub roads: Links,
    pub safe_roads: Links,
    pub beaches: Sectors,
    pub defended: Sectors,
    pub fortified: Sectors,
    pub ports: Sectors,
    pub entry_points: Sectors,
    pub doubtful: Sectors,
    /// Where the area guns stand, and where they serve.
    pub gun_sites: Sectors,
    pub gun_cover: Sectors,
    pub cruiser_cover: Sectors,
}

impl Map {
    pub fn new(spec: &Spec, charts: &Charts) -> Result<Map> {
        let ids: Vec<String> = spec.sectors.keys().cloned().collect();
        let fits = (2..=MOST).contains(&ids.len());
        spec.sectors.place.require(fits, format!("there must be 2 to {MOST} sectors"))?;
        let mut zone = By::default();
        let mut terrain = By::default();
        for (at, sector) in spec.sectors.values().enumerate() {
            zone[Sector::new(at)] = sector.zone.among("zone", spec.zones.keys())? as u8;
            terrain[Sector::new(at)] = Terrain::new(sector.terrain.among("terrain", &charts.terrains)?);
        }
        let zones = zones(spec, &zone)?;
        let all = zones.iter().fold(Sectors::NONE, |all, zone| all | zone.sectors);
        let sector = |name: &Name| name.among("sector", &ids).map(Sector::new);
        let set = |names: &[Name]| Ok(names.iter().map(sector).collect::<Result<Sectors>>()? & all);
        let [links, roads, safe_roads] = links(spec, &sector)?
            .map(|pairs| Links::new(pairs.into_iter().filter(|&(a, b)| all.has(a) && all.has(b))));
        let mut vp = By::default();
        let mut objectives = Vec::new();
        for (name, worth) in &spec.objectives {
            let at = Sector::new(find("sector", name, &ids).map_err(|error| error.or_at(&worth.place))?);
            if all.has(at) {
                vp[at] = worth.value.into();
                objectives.push(at);
            }
        }
        let beaches = set(&spec.map.beaches)?;
        let gun_sites = set(&spec.map.area_guns)?;
        for name in spec.map.entry_points.iter().chain(&spec.map.ports) {
            name.place.require(!beaches.has(sector(name)?), format!("`{}` is a beach", name.value))?;
        }
        Ok(Map {
            names: spec.sectors.values().map(|sector| sector.name.clone()).collect(),
            defended: set(&spec.map.defended)?,
            fortified: set(&spec.map.fortified)?,
            ports: set(&spec.map.ports)?,
            entry_points: set(&spec.map.entry_points)?,
            doubtful: set(&spec.map.doubtful)?,
            gun_cover: links.within(gun_sites, all, 1),
            cruiser_cover: links.within(beaches, all, spec.limits.cruiser_reach),
            ids,
            all,
            zones,
            zone,
            terrain,
            vp,
            objectives,
            links,
            roads,
            safe_roads,
            beaches,
            gun_sites,
        })
    }

    /// A sector of the file, which may not be in play.
    pub fn sector(&self, name: &Name) -> Result<Sector> {
        name.among("sector", &self.ids).map(Sector::new)
    }

    pub fn name(&self, sector: Sector) -> &str {
        &self.names[sector.index()]
    }

    /// The place of a sector's zone among the zones.
    #[inline(always)]
    pub fn zone_of(&self, sector: Sector) -> usize {
        usize::from(self.zone[sector]) % MOST_ZONES
    }

    /// The zones in play, each with its place among all.
    pub fn zones_in_play(&self) -> impl Iterator<Item = (usize, &Zone)> {
        self.zones.iter().enumerate().filter(|(_, zone)| !zone.sectors.is_empty())
    }

    pub fn vp_of(&self, sectors: Sectors) -> i32 {
        sectors.iter().map(|sector| self.vp[sector]).sum()
    }
}

fn zones(spec: &Spec, zone_of: &By<Sector, u8>) -> Result<Vec<Zone>> {
    spec.zones
        .place
        .require(spec.zones.len() <= MOST_ZONES, format!("there may be {MOST_ZONES} zones at most"))?;
    let played = spec.zones_in_play.iter().map(|name| name.among("zone", spec.zones.keys()));
    let played: Vec<usize> = played.collect::<Result<_>>()?;
    let zones: Vec<Zone> = (spec.zones.values().enumerate())
        .map(|(at, zone)| Zone {
            sectors: (0..spec.sectors.len())
                .map(Sector::new)
                .filter(|&sector| usize::from(zone_of[sector]) == at && played.contains(&at))
                .collect(),
            opening_supply: zone.opening_supply,
            beach_supply: zone.beach_supply,
            mulberries: zone.mulberries,
            air: zone.air,
            cruisers: zone.cruisers,
        })
        .collect();
    let has_ground = zones.iter().any(|zone| !zone.sectors.is_empty());
    spec.zones_in_play.place.require(has_ground, "no sector is in play")?;
    Ok(zones)
}

/// The pairs that are neighbours, that a road joins, and that a safe road joins.
fn links(spec: &Spec, sector: &dyn Fn(&Name) -> Result<Sector>) -> Result<[Vec<(Sector, Sector)>; 3]> {
    let holds = |pairs: &[(Sector, Sector)], (a, b)| pairs.contains(&(a, b)) || pairs.contains(&(b, a));
    let each = || spec.sectors.values().enumerate().map(|(at, own)| (Sector::new(at), own));
    let mut links = Vec::new();
    let mut tracks = Vec::new();
    let mut safe = Vec::new();
    for (at, name) in each().flat_map(|(at, own)| own.neighbours.iter().map(move |name| (at, name))) {
        name.place.require(sector(name)? != at, "a sector is not its own neighbour")?;
        links.push((at, sector(name)?));
    }
    for (at, name) in each().flat_map(|(at, own)| own.no_road_to.iter().map(move |name| (at, name))) {
        name.place
            .require(holds(&links, (at, sector(name)?)), format!("`{}` is no neighbour", name.value))?;
        tracks.push((at, sector(name)?));
    }
    let roads: Vec<_> = links.iter().copied().filter(|&pair| !holds(&tracks, pair)).collect();
    for pair in spec.map.safe_roads.values().flat_map(|chain| chain.windows(2)) {
        let ends = (sector(&pair[0])?, sector(&pair[1])?);
        let cause = format!("no road joins `{}` to `{}`", pair[0].value, pair[1].value);
        pair[1].place.require(holds(&roads, ends), cause)?;
        safe.push(ends);
    }
    Ok([links, roads, safe])
}
