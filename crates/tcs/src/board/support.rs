//! What serves a side's artillery without a counter: long guns (4.1a, 4.2a) and towers (1.5f).

use super::ground::{Terrain, Traits};
use super::side_named;

use crate::spec::{Calibre, LongGunSpec, Spec};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet};
use sandtable_input::{Diagnostics, Result};

/// The most kinds of long gun, and the most towers.
pub const MOST_SUPPORTS: usize = 8;

#[derive(Debug)]
pub struct LongGun {
    pub id: String,
    pub name: String,
    pub side: Side,
    pub shell: Calibre,
    /// A bit for each kind of weather in which it fires.
    pub weather: u64,
    /// `None` where it is rolled each turn.
    pub count: Option<u8>,
    pub once_an_hour: bool,
    pub needs_observer: bool,
    pub as_range: u8,
    pub scatter_less: u8,
    pub radius: u8,
    pub leaves_smoke: bool,
}

impl LongGun {
    /// In one turn. A number that is rolled is half a die.
    pub fn most_shots(&self) -> usize {
        self.count.unwrap_or(3).into()
    }
}

#[derive(Debug)]
pub struct Tower {
    pub id: String,
    pub name: String,
    pub cell: Cell,
    pub height: u8,
    pub side: Side,
    /// What the terrain lets its team see.
    pub outlook: CellSet,
}

pub fn long_guns(spec: &Spec, faults: &mut Diagnostics) -> Option<Vec<LongGun>> {
    if let Some(gun) = spec.long_guns.values().nth(MOST_SUPPORTS) {
        faults.fault(gun.place.error("there may be at most 8 kinds of long gun"));
    }
    faults.keep_all(spec.long_guns.iter().map(|(id, gun)| long_gun(spec, id, gun)))
}

fn long_gun(spec: &Spec, id: &str, gun: &LongGunSpec) -> Result<LongGun> {
    let calibres = &spec.artillery.calibres;
    let mut weather = 0;
    for name in &gun.weather {
        weather |= 1u64.unbounded_shl(name.among("weather", spec.weather.keys())? as u32);
    }
    Ok(LongGun {
        id: id.to_owned(),
        name: gun.name.clone(),
        side: side_named(spec, &gun.side)?,
        shell: *calibres[gun.calibre.among("calibre", calibres.keys())?],
        weather,
        count: gun.count.as_ref().map(|count| count.within(1, 20)).transpose()?,
        once_an_hour: gun.once_an_hour,
        needs_observer: gun.needs_observer,
        as_range: gun.as_range,
        scatter_less: gun.scatter_less,
        radius: gun.zone_radius.within(0, 3)?,
        leaves_smoke: gun.leaves_smoke,
    })
}

/// Those in play, as yet without their outlook. Also marks them on `terrain`.
pub fn towers(spec: &Spec, terrain: &mut Terrain, faults: &mut Diagnostics) -> Vec<Tower> {
    let mut towers = Vec::new();
    for (id, tower) in &spec.towers {
        let cell = faults.keep(terrain.atlas.hex(&tower.hex)).and_then(|hex| terrain.grid.cell(hex));
        let Some((cell, side)) = cell.zip(faults.keep(side_named(spec, &tower.side))) else { continue };
        faults.keep(tower.place.require(towers.len() != MOST_SUPPORTS, "there may be at most 8 towers"));
        terrain.ground[cell.index()].traits |= Traits::TOWER;
        let outlook = CellSet::new(&terrain.grid);
        towers.push(Tower {
            id: id.clone(),
            name: tower.name.clone(),
            cell,
            height: tower.height,
            side,
            outlook,
        });
    }
    towers
}
