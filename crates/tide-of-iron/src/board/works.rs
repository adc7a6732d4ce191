//! The entrenchments, wire and mines that are on the map at the start.

use super::terrain::cell_named;
use super::{Features, MOST_ENTRENCHMENTS, Terrain};
use crate::spec::MapSpec;
use sandtable_core::Diagnostics;
use sandtable_geometry::hex::Cell;
use sandtable_input::{Name, Result};

#[derive(Debug)]
pub struct Works {
    /// A hex is listed once for each that it has.
    pub(crate) entrenchments: Vec<Cell>,
    pub(crate) wire: Vec<Cell>,
    pub(crate) mines: Vec<Cell>,
}

impl Works {
    pub(crate) fn new(map: &MapSpec, terrain: &Terrain, faults: &mut Diagnostics) -> Option<Works> {
        let site = |name: &Name, barred: Features, why: &str| -> Result<Cell> {
            let cell = cell_named(&terrain.atlas, name)?;
            name.place.require(!terrain.ground[cell.index()].is(barred), format!("{} {why}", name.value))?;
            Ok(cell)
        };
        let mut dug = Vec::new();
        let entrenchments = faults.keep_all(map.entrenchments.iter().map(|name| {
            let cell = site(
                name,
                Features::UNDIGGABLE,
                "is a building, a river or wet, so it has no entrenchments",
            )?;
            dug.push(cell);
            let has_room = dug.iter().filter(|&&other| other == cell).count() <= MOST_ENTRENCHMENTS.into();
            name.place
                .require(has_room, format!("a hex may have at most {MOST_ENTRENCHMENTS} entrenchments"))?;
            Ok(cell)
        }));
        let [wire, mines] = [&map.wire, &map.mines].map(|names| {
            faults.keep_all(names.iter().map(|name| {
                let cell = site(name, Features::BUILDING, "is a building, so it has no wire or mines")?;
                let ground = &terrain.ground[cell.index()];
                let is_dry = !ground.is(Features::RIVER) || ground.is_bridge();
                name.place.require(is_dry, format!("{} is a river with no bridge", name.value))?;
                Ok(cell)
            }))
        });
        Some(Works { entrenchments: entrenchments?, wire: wire?, mines: mines? })
    }
}
