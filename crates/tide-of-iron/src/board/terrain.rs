//! The map: what each hex is, what a step costs, and what is seen from where.

use super::fields::Fields;
use super::{Fix, Mobility};
use crate::spec::{Hiders, Landers, MapSpec, Spec, TerrainSpec};
use bitflags::bitflags;
use sandtable_core::Diagnostics;
use sandtable_geometry::hex::{Cell, Dir, Field, Grid, Hex, Slots, Vistas};
use sandtable_input::{At, Atlas, HexNames, Keyed, Name, Points, Result, Zone};

/// Movement is counted in sixths of a point.
pub(crate) const POINT: u16 = 6;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Features: u16 {
        const ON_MAP = 1;
        const BUILDING = 1 << 1;
        const RIVER = 1 << 2;
        const WET = 1 << 3;
        const ROAD = 1 << 4;
        const BLOCKS_SIGHT = 1 << 5;
        const HIDES_SQUADS = 1 << 6;
        const HIDES_VEHICLES = 1 << 7;
        const SAFE_FOR_PARATROOPS = 1 << 8;
        const SAFE_FOR_GLIDERS = 1 << 9;
        /// It has an objective marker of any kind.
        const MARKER = 1 << 10;
        /// A named bridge or its detonator, which the first side's arrival changes.
        const WIRED = 1 << 11;
        const SOFT = 1 << 12;

        const UNDIGGABLE = Self::BUILDING.bits() | Self::RIVER.bits() | Self::WET.bits();
    }
}

/// The cost of a step in sixths, and whether it slows a vehicle. A cost of 0 bars it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    pub(crate) cost: u8,
    pub(crate) slows: bool,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Ground {
    pub(crate) hex: Hex,
    pub(crate) fix: Fix,
    pub(crate) features: Features,
    pub(crate) kind: u8,
    pub(crate) level: u8,
    pub(crate) cover: u8,
    /// A bit for each side that a road leaves by.
    pub(crate) roads: u8,
    /// Hexes with the same number are joined: rivers by water, and the rest by land.
    pub(crate) region: u16,
}

impl Ground {
    #[inline]
    pub(crate) fn is(&self, any: Features) -> bool {
        self.features.intersects(any)
    }

    /// Whether a road leaves by this side.
    #[inline]
    pub(crate) fn has_road(&self, dir: Dir) -> bool {
        self.roads >> dir as u8 & 1 != 0
    }

    pub(crate) fn is_bridge(&self) -> bool {
        self.features.contains(Features::RIVER | Features::ROAD)
    }
}

#[derive(Debug)]
pub struct Terrain {
    pub(crate) atlas: Atlas,
    pub(crate) kinds: Vec<TerrainSpec>,
    pub(crate) ground: Slots<Ground>,
    /// By mobility, cell and side. Rivers are priced as if they were bridged.
    tolls: [Slots<[Toll; 6]>; 3],
    pub(crate) vistas: Vistas,
    /// The same, as the lookouts are kept up from it.
    pub(crate) fields: Fields,
    pub(crate) roads: Vec<Vec<Cell>>,
}

impl Terrain {
    /// Nothing is seen beyond `sight` hexes.
    pub(crate) fn new(spec: &Spec, sight: u8, faults: &mut Diagnostics) -> Option<Terrain> {
        let map = &spec.map;
        faults.keep(
            spec.terrain
                .place
                .require(spec.terrain.len() <= 100, "there may be at most 100 kinds of terrain"),
        )?;
        let atlas = faults.keep(atlas(map, &map.zones));
        let numbering = numbering(map)?;
        let plain = faults.keep(map.ground.among("terrain", spec.terrain.keys()));
        let painted = faults.keep(numbering.paint(
            spec.terrain.iter().map(|(id, kind)| (id, &kind.symbol)),
            &map.terrain,
            &map.features,
            map.hexes.iter().map(|(name, patch)| (name, &patch.place, Some(&patch.terrain))),
        ));
        let roads = faults.keep_all(map.roads.values().map(|road| {
            let hexes = numbering.chain(&road.along)?;
            let chain: Vec<Cell> = hexes.into_iter().filter_map(|hex| numbering.grid.cell(hex)).collect();
            road.along.place.require(chain.len() > 1, "a road needs two hexes or more")?;
            Ok(chain)
        }))?;
        let plain = plain? as u8;
        let atlas = atlas?;
        let grid = &atlas.grid;
        let kinds = spec.terrain.values().map(|kind| kind.value.clone()).collect::<Vec<_>>();
        let mut ground = Slots::new(Ground::default(), grid.size());
        for (hex, kind) in grid.cells().map(|cell| (grid.hex(cell), plain)).chain(painted?) {
            if let Some(cell) = grid.cell(hex) {
                ground[cell.index()] = describe(hex, kind, &kinds[usize::from(kind)]);
            }
        }
        for chain in &roads {
            for pair in chain.windows(2).filter(|pair| grid.distance(pair[0], pair[1]) == 1) {
                let dir = grid.hex(pair[0]).toward(grid.hex(pair[1]));
                for (cell, dir) in [(pair[0], dir), (pair[1], dir.opposite())] {
                    ground[cell.index()].roads |= 1 << dir as u8;
                    ground[cell.index()].features |= Features::ROAD;
                }
            }
        }
        number_regions(grid, &mut ground);
        let mut tolls = Mobility::ALL.map(|_| Slots::new([Toll::default(); 6], grid.size()));
        for cell in grid.cells() {
            let toll = |mobility, dir| {
                toll(
                    spec,
                    &kinds,
                    &ground[cell.index()],
                    dir,
                    &ground[grid.step(cell, dir).index()],
                    mobility,
                )
            };
            for mobility in Mobility::ALL {
                tolls[mobility as usize][cell.index()] = Dir::ALL.map(|dir| toll(mobility, dir));
            }
        }
        let vistas = Vistas::new(grid, sight, |a, b, between| blocks(&ground, a, b, between));
        let fields = Fields::new(grid, &vistas);
        Some(Terrain { kinds, ground, tolls, vistas, fields, roads, atlas })
    }

    #[inline]
    pub(crate) fn grid(&self) -> &Grid {
        &self.atlas.grid
    }

    /// The cells of a zone, in order, by its place in the files.
    pub(crate) fn zone(&self, zone: usize) -> Vec<Cell> {
        let (_, hexes) = &self.atlas.zones()[zone];
        let mut cells: Vec<Cell> = hexes.iter().filter_map(|&hex| self.grid().cell(hex)).collect();
        cells.sort_unstable();
        cells
    }

    #[inline]
    pub(crate) fn toll(&self, from: Cell, dir: Dir, mobility: Mobility) -> Toll {
        self.tolls[mobility as usize][from.index()][dir as usize]
    }

    /// What a hex costs with no help from a road.
    pub(crate) fn off_road(&self, cell: Cell, mobility: Mobility) -> Option<u8> {
        off_road(&self.kinds[usize::from(self.ground[cell.index()].kind)], mobility)
    }

    /// Whether a unit can be put there, rivers apart.
    pub(crate) fn bears(&self, cell: Cell, mobility: Mobility) -> bool {
        let ground = &self.ground[cell.index()];
        ground.is(Features::ROAD) || ground.is(Features::ON_MAP) && self.off_road(cell, mobility).is_some()
    }

    /// The sixths of a point from each cell to the nearest goal, by the bridges that the map starts with.
    /// A step that slows a vehicle counts a third more.
    pub(crate) fn field(&self, goals: &[Cell], mobility: Mobility) -> Field {
        Field::new(self.grid(), goals.iter().map(|&cell| (cell, 0)), |from, dir| {
            self.effort(from, dir, mobility)
        })
    }

    /// What [`Terrain::field`] counts for one step.
    pub(crate) fn effort(&self, from: Cell, dir: Dir, mobility: Mobility) -> Option<u16> {
        let is_water = |cell: Cell| {
            self.ground[cell.index()].is(Features::RIVER) && !self.ground[cell.index()].is_bridge()
        };
        let Toll { cost, slows } = self.toll(from, dir, mobility);
        (cost > 0 && !is_water(from) && !is_water(self.grid().step(from, dir)))
            .then(|| u16::from(cost) * (3 + u16::from(slows)) / 3)
    }

    /// Whether two cells that see each other still do, when those that are `smoky` block too.
    pub(crate) fn sees_through(&self, a: Cell, b: Cell, smoky: impl Fn(Cell) -> bool) -> bool {
        self.vistas.is_clear(self.grid(), a, b, |cell| smoky(cell) || blocks(&self.ground, a, b, cell))
    }
}

fn atlas(map: &At<MapSpec>, zones: &Keyed<Zone>) -> Result<Atlas> {
    let shapes = map.features.len() + map.roads.len();
    let names = HexNames::new(map.numbering, map.columns.0, vec![(String::new(), map.rows.0)], &map.place)?;
    Atlas::new(names, zones, shapes, &map.place)
}

/// The map without its zones, which names hexes whatever else is wrong. [`Terrain::new`] reports its fault.
pub(crate) fn numbering(map: &At<MapSpec>) -> Option<Atlas> {
    atlas(map, &Keyed::new()).ok()
}

pub(crate) fn cell_named(atlas: &Atlas, name: &Name) -> Result<Cell> {
    Ok(atlas.grid.cell(atlas.hex(name)?).unwrap_or_default())
}

fn describe(hex: Hex, kind: u8, spec: &TerrainSpec) -> Ground {
    let features = [
        (Features::ON_MAP, true),
        (Features::BUILDING, spec.is_building),
        (Features::RIVER, spec.is_river),
        (Features::WET, spec.is_wet),
        (Features::SOFT, spec.soft),
        (Features::BLOCKS_SIGHT, spec.blocks_sight),
        (Features::HIDES_SQUADS, spec.conceals.contains(&Hiders::Squads)),
        (Features::HIDES_VEHICLES, spec.conceals.contains(&Hiders::Vehicles)),
        (Features::SAFE_FOR_PARATROOPS, spec.safe_for.contains(&Landers::Paratroops)),
        (Features::SAFE_FOR_GLIDERS, spec.safe_for.contains(&Landers::Gliders)),
    ];
    let features = features.into_iter().filter_map(|(feature, has)| has.then_some(feature)).collect();
    Ground {
        hex,
        fix: Fix::of(hex),
        features,
        kind,
        level: spec.level.0,
        cover: spec.cover.0,
        roads: 0,
        region: 0,
    }
}

fn number_regions(grid: &Grid, ground: &mut Slots<Ground>) {
    let mut regions = 0;
    let mut open = Vec::new();
    for start in grid.cells() {
        if ground[start.index()].region == 0 {
            let like = ground[start.index()].features & (Features::RIVER | Features::ON_MAP);
            regions += 1;
            open.push(start);
            while let Some(cell) = open.pop() {
                let here = &mut ground[cell.index()];
                if here.region == 0 && here.features & (Features::RIVER | Features::ON_MAP) == like {
                    here.region = regions;
                    open.extend(Dir::ALL.map(|dir| grid.step(cell, dir)));
                }
            }
        }
    }
}

fn off_road(kind: &TerrainSpec, mobility: Mobility) -> Option<u8> {
    [kind.foot, kind.tracked, kind.wheeled][mobility as usize]
        .filter(|_| !kind.is_river)
        .map(|Points(sixths)| sixths)
}

/// A bridge is entered and left by its road alone, and a Bailey bridge elsewhere from either bank.
fn toll(
    spec: &Spec,
    kinds: &[TerrainSpec],
    from: &Ground,
    dir: Dir,
    to: &Ground,
    mobility: Mobility,
) -> Toll {
    let road = spec.movement.road;
    if from.has_road(dir) {
        return Toll { cost: [road.foot, road.tracked, road.wheeled][mobility as usize].0, slows: false };
    }
    let is_barred = !to.is(Features::ON_MAP)
        || from.is_bridge()
        || to.is_bridge()
        || from.is(Features::RIVER) && to.is(Features::RIVER)
        || from.level.abs_diff(to.level) > 1;
    let cost = if to.is(Features::RIVER) {
        Some(POINT as u8)
    } else {
        off_road(&kinds[usize::from(to.kind)], mobility)
    };
    let climb = u8::from(to.level > from.level) * spec.movement.climb.0 * POINT as u8;
    Toll {
        cost: cost.filter(|_| !is_barred).map_or(0, |cost| cost.saturating_add(climb)),
        slows: mobility != Mobility::Foot && (to.is(Features::SOFT) || spec.rulings.any_road_exit_slows),
    }
}

/// Between equals, higher ground and obstacles at their level block. From above, ground as high as the higher
/// blocks, and anything lower hides only the hex just behind it.
fn blocks(ground: &Slots<Ground>, a: Cell, b: Cell, between: Cell) -> bool {
    let [a, b, between] = [a, b, between].map(|cell| &ground[cell.index()]);
    let (low, high) = if a.level <= b.level { (a, b) } else { (b, a) };
    let top = between.level + u8::from(between.is(Features::BLOCKS_SIGHT));
    match low.level == high.level {
        true => top > low.level,
        false => between.level >= high.level || top > low.level && between.hex.distance(low.hex) == 1,
    }
}
