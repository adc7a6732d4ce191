//! The terrain.

use crate::hex::{Hex, Hexes};
use crate::spec::{Ground, Spec, Stops, Terrain};
use sandtable_core::Diagnostics;

/// A hex that is further off, or that no way leads to, is taken to be so far.
const FARTHEST: u8 = 14;

pub(crate) struct Map {
    pub terrain: [Terrain; Hex::COUNT],
    /// A bit for each protected edge.
    pub ramparts: [u8; Hex::COUNT],
    grounds: [Ground; Terrain::Barrier as usize + 1],
    pub passable: Hexes,
    pub barred_to_machines: Hexes,
    pub stops_all: Hexes,
    /// Those that stop all, too.
    pub stops_mounted: Hexes,
    pub blocks_sight: Hexes,
    pub hills: Hexes,
    pub marsh: Hexes,
    /// By two hexes: the steps between them, round what is impassable.
    pub steps: Box<[[u8; Hex::COUNT]; Hex::COUNT]>,
}

impl Map {
    pub(super) fn new(spec: &Spec, faults: &mut Diagnostics) -> Map {
        let mut grounds = [Ground::default(); _];
        spec.charts.terrain.iter().for_each(|(&kind, &ground)| grounds[kind as usize] = ground);
        let mut listed = [None; Hex::COUNT];
        for (&kind, name) in
            spec.terrain.iter().flat_map(|(kind, names)| names.iter().map(move |name| (kind, name)))
        {
            let Some(hex) = faults.keep(Hex::read(name)) else { continue };
            if let Some(other) = listed[hex].replace(kind).filter(|&other| other != kind) {
                let kinds = format!("{other:?} and {kind:?}").to_lowercase();
                faults.fault(
                    name.place
                        .error(format!("{hex} is listed as both {kinds}"))
                        .help("a hex has one terrain"),
                );
            }
        }
        let terrain = listed.map(Option::unwrap_or_default);
        let mut ramparts = [0; Hex::COUNT];
        for (&edge, names) in &spec.ramparts {
            names
                .iter()
                .filter_map(|name| faults.keep(Hex::read(name)))
                .for_each(|hex| ramparts[hex] |= 1 << edge as u8);
        }
        let of_kind = |kind| Hexes::BOARD.iter().filter(|&hex| terrain[hex] == kind).collect();
        let those = |is_one: fn(Ground) -> bool| {
            Hexes::BOARD.iter().filter(|&hex| is_one(grounds[terrain[hex] as usize])).collect()
        };
        let passable = those(|ground| !ground.impassable);
        let mut steps = Box::new([[FARTHEST; Hex::COUNT]; Hex::COUNT]);
        Hexes::BOARD.iter().for_each(|hex| steps[hex] = hex.only().distances(passable, FARTHEST));
        Map {
            steps,
            passable,
            barred_to_machines: those(|ground| ground.bars_machines),
            stops_all: those(|ground| ground.stops == Some(Stops::All)),
            stops_mounted: those(|ground| ground.stops.is_some()),
            blocks_sight: those(|ground| ground.blocks_sight),
            hills: of_kind(Terrain::Hill),
            marsh: of_kind(Terrain::Marsh),
            terrain,
            ramparts,
            grounds,
        }
    }

    pub fn ground(&self, terrain: Terrain) -> &Ground {
        &self.grounds[terrain as usize]
    }
}
