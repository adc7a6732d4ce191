//! The play area, hex by hex: cover, heights, movement costs and who may go where.

use super::{paint, side_named};
use crate::spec::{Area, Compass, Costs, Cover, Name, Points, Road, RoadKind, Spec, Special};
use bitflags::bitflags;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet, Dir, Grid, Hex, Slots};
use sandtable_input::{At, Atlas, Diagnostics, Result};
use std::sync::OnceLock;

/// The ways of paying for a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// On foot, ignoring roads.
    Foot,
    /// On foot, at the road rate where there is a road.
    FootOnRoad,
    Track,
    Wheel,
    /// By track, on primary and secondary roads alone (4.2b).
    Heavy,
}

impl Means {
    pub const DRIVING: [Means; 3] = [Means::Track, Means::Wheel, Means::Heavy];
}

/// The cost of a step that cannot be taken.
pub const PROHIBITED: u8 = u8::MAX;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u8 {
        const OPEN_TO_FIRST = 1;
        const OPEN_TO_SECOND = 2;
        /// On or behind the enemy's front line, where a unit is lost (1.2).
        const FATAL_TO_FIRST = 4;
        const FATAL_TO_SECOND = 8;
        /// A gully or cutting (1.5a, 1.5c).
        const SUNKEN = 16;
        const OBJECTIVE = 32;
        const HILLOCK = 64;
        const TOWER = 128;
    }
}

/// One hex of the play area.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    /// By means and side: sixths of a point to leave that way.
    costs: [[u8; 6]; 5],
    pub traits: Traits,
    pub cover: Cover,
    pub vehicle_cover: Cover,
    /// A bit for each side that a road crosses.
    pub roads: u8,
    /// A bit for each side that is a crest.
    pub crests: u8,
    pub rule: Option<Special>,
    pub terrain: u8,
    /// Contours above the lowest.
    level: u8,
}

impl Ground {
    #[inline]
    pub fn cost(&self, means: Means, dir: Dir) -> u8 {
        self.costs[means as usize][dir as usize]
    }

    /// As [`Ground::cost`], but that those on foot take a road over ground that they could not cross otherwise.
    #[inline]
    pub fn route_cost(&self, means: Means, dir: Dir) -> u8 {
        match self.cost(means, dir) {
            PROHIBITED if means == Means::Foot => self.cost(Means::FootOnRoad, dir),
            cost => cost,
        }
    }

    #[inline]
    pub fn open_to(&self, side: Side) -> bool {
        self.traits.bits() & Traits::OPEN_TO_FIRST.bits() << side as u8 != 0
    }

    #[inline]
    pub fn fatal_to(&self, side: Side) -> bool {
        self.traits.bits() & Traits::FATAL_TO_FIRST.bits() << side as u8 != 0
    }

    #[inline]
    pub fn is_sunken(&self) -> bool {
        self.traits.contains(Traits::SUNKEN)
    }

    /// Whether it matters who holds it: it has an objective or a tower.
    #[inline]
    pub fn is_prize(&self) -> bool {
        self.traits.intersects(Traits::OBJECTIVE | Traits::TOWER)
    }

    /// Whether a vehicle could leave it by some side.
    pub fn is_drivable(&self, means: Means) -> bool {
        self.costs[means as usize] != [PROHIBITED; 6]
    }

    pub fn has_crest(&self, dir: Dir) -> bool {
        self.crests >> dir as u8 & 1 != 0
    }

    #[inline]
    pub fn has_road(&self, dir: Dir) -> bool {
        self.roads >> dir as u8 & 1 != 0
    }
}

/// A hex's heights in metres.
#[derive(Clone, Copy, Debug)]
pub struct Relief {
    /// Where a unit stands.
    pub ground: i32,
    /// The top of what blocks sight.
    pub top: i32,
}

/// The part of the map that is in play.
#[derive(Debug)]
pub struct Terrain {
    pub atlas: Atlas,
    pub grid: Grid,
    pub in_play: CellSet,
    pub ground: Slots<Ground>,
    pub relief: Vec<Relief>,
    pub roads: Vec<(RoadKind, Vec<Hex>)>,
    pub front_line: Vec<Hex>,
    /// The side that holds the front line.
    line_holder: Option<Side>,
    pub labels: Vec<(String, Vec<Hex>)>,
    /// By cell. A replay asks for each many times.
    names: Vec<OnceLock<String>>,
}

impl Terrain {
    /// What is drawn wrongly is left off, with its fault noted, so that the rest of the scenario can be checked.
    pub fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Terrain> {
        let atlas = paint::atlas(&spec.map, faults)?;
        let [south_west, north_east] =
            faults.keep(spec.area.as_ref().map_or(Ok(atlas.corners()), |area| corners(area, &atlas)))?;
        let grid = Grid::new(south_west.column()..=north_east.column(), south_west.row()..=north_east.row());
        faults.keep(
            spec.terrain
                .place
                .require(spec.terrain.len() <= 255, "there may be at most 255 kinds of terrain"),
        )?;
        let border = Ground {
            costs: [[PROHIBITED; 6]; 5],
            traits: Traits::empty(),
            cover: Cover::Open,
            vehicle_cover: Cover::Open,
            roads: 0,
            crests: 0,
            rule: None,
            terrain: faults.keep(spec.map.ground.among("terrain", spec.terrain.keys()))? as u8,
            level: 0,
        };
        let mut terrain = Terrain {
            names: vec![OnceLock::new(); grid.size()],
            in_play: CellSet::of(&grid, grid.cells()),
            ground: Slots::new(border, grid.size()),
            // The border blocks sight, so that no line slips along the outside of the map.
            relief: vec![Relief { ground: 0, top: 1 << 20 }; grid.size()],
            roads: Vec::new(),
            front_line: Vec::new(),
            line_holder: None,
            labels: Vec::new(),
            atlas,
            grid,
        };
        terrain.lay_features(spec, faults);
        terrain.raise_ground(spec, faults);
        faults.keep_all(spec.map.roads.values().map(|road| terrain.lay_road(spec, road)));
        terrain.price_steps(spec, faults);
        if terrain.has_zones(spec) {
            faults.keep_all(Side::BOTH.map(|side| terrain.keep_away(spec, side)));
        }
        faults.keep(terrain.draw_front_line(spec));
        Some(terrain)
    }

    /// It has none if any had a fault.
    pub fn has_zones(&self, spec: &Spec) -> bool {
        self.atlas.zones().len() == spec.map.zones.len()
    }

    /// The cell of a hex that must be in play.
    pub fn cell(&self, name: &Name) -> Result<Cell> {
        let hex = self.atlas.hex(name)?;
        self.grid.cell(hex).ok_or_else(|| {
            let nearest = self.grid.cells().min_by_key(|&cell| self.grid.hex(cell).distance(hex));
            let nearest = self.name(nearest.unwrap_or_default());
            let error = name.place.error(format!("{} is outside the play area", name.value));
            error.help(format!("the nearest hex in play is `{nearest}`")).meant(name, &nearest)
        })
    }

    /// The cells of those `hexes` that are in play.
    pub fn cells(&self, hexes: &[Hex]) -> Vec<Cell> {
        hexes.iter().filter_map(|&hex| self.grid.cell(hex)).collect()
    }

    pub fn name(&self, cell: Cell) -> String {
        let spell = || self.atlas.name(self.grid.hex(cell));
        self.names.get(cell.index()).map_or_else(spell, |name| name.get_or_init(spell).clone())
    }

    /// Whether a side may set up in a hex, as far as the front line goes.
    pub fn is_own_ground(&self, side: Side, cell: Cell) -> bool {
        let ground = &self.ground[cell.index()];
        ground.open_to(side)
            && !ground.fatal_to(side)
            && (self.line_holder != Some(side) || ground.fatal_to(side.enemy()))
    }

    fn lay_features(&mut self, spec: &Spec, faults: &mut Diagnostics) {
        for (hex, kind) in faults.keep(paint::terrain(spec, &self.atlas)).unwrap_or_default() {
            self.grid.cell(hex).iter().for_each(|cell| self.ground[cell.index()].terrain = kind);
        }
        for feature in spec.map.features.values() {
            let Some(name) = feature.name.clone() else { continue };
            let hexes = faults.keep(self.atlas.region(&feature.hexes, &feature.along, &feature.outline));
            self.labels.extend(hexes.map(|hexes| (name, hexes)));
        }
        for cell in self.grid.cells() {
            let ground = &mut self.ground[cell.index()];
            let kind = &spec.terrain[usize::from(ground.terrain)];
            ground.cover = kind.cover;
            ground.vehicle_cover = kind.vehicle_cover.unwrap_or(kind.cover);
            ground.rule = kind.rule;
            ground.traits = Traits::OPEN_TO_FIRST | Traits::OPEN_TO_SECOND;
            ground.traits.set(Traits::SUNKEN, kind.sunken);
        }
    }

    fn raise_ground(&mut self, spec: &Spec, faults: &mut Diagnostics) {
        let map = &spec.map;
        for (hex, level) in paint::levels(spec, &self.atlas, faults) {
            self.grid.cell(hex).iter().for_each(|cell| self.ground[cell.index()].level = level);
        }
        let mut exact = vec![None; self.grid.size()];
        for hillock in map.hillocks.values() {
            if let Some(cell) = faults.keep(self.atlas.hex(&hillock.hex)).and_then(|hex| self.grid.cell(hex))
            {
                exact[cell.index()] = Some(hillock.height.into());
                self.ground[cell.index()].traits |= Traits::HILLOCK;
            }
        }
        for cell in self.grid.cells() {
            let ground = &self.ground[cell.index()];
            let kind = &spec.terrain[usize::from(ground.terrain)];
            let midway = (2 * i32::from(ground.level) + 1) * i32::from(map.contour_interval.value) / 2;
            let ground = exact[cell.index()].unwrap_or(i32::from(map.lowest_contour) + midway)
                + i32::from(kind.raises);
            self.relief[cell.index()] = Relief { ground, top: ground + i32::from(kind.obstacle) };
        }
        for crest in map.crests.values() {
            let chain = faults.keep(self.atlas.chain(&crest.along)).unwrap_or_default();
            for (hex, &dir) in chain
                .iter()
                .flat_map(|hex| facing(crest.side.played(&map.numbering)).iter().map(move |dir| (*hex, dir)))
            {
                if !chain.contains(&hex.step(dir)) {
                    self.both_sides(hex, dir, |ground, dir| ground.crests |= 1 << dir as u8);
                }
            }
        }
    }

    /// Changes the two hexes of a hexside, where both are in play.
    fn both_sides(&mut self, hex: Hex, dir: Dir, change: impl Fn(&mut Ground, Dir)) {
        if let (Some(near), Some(far)) = (self.grid.cell(hex), self.grid.cell(hex.step(dir))) {
            change(&mut self.ground[near.index()], dir);
            change(&mut self.ground[far.index()], dir.opposite());
        }
    }

    fn lay_road(&mut self, spec: &Spec, road: &At<Road>) -> Result<()> {
        let chain = self.atlas.chain(&road.along)?;
        let &Costs { foot, track, wheel } = spec
            .roads
            .get(&road.kind)
            .ok_or_else(|| road.place.error("`roads` gives no costs for this kind"))?;

        for pair in chain.windows(2) {
            self.both_sides(pair[0], pair[0].toward(pair[1]), |ground, dir| {
                ground.roads |= 1 << dir as u8;
                let heavy = track.filter(|_| road.kind <= RoadKind::Secondary);
                for (costs, points) in ground.costs[1..].iter_mut().zip([foot, track, wheel, heavy]) {
                    costs[dir as usize] = costs[dir as usize].min(price(points, 0));
                }
            });
        }
        self.roads.push((road.kind, chain));
        Ok(())
    }

    /// Gives a cost to each step that no road has.
    fn price_steps(&mut self, spec: &Spec, faults: &mut Diagnostics) {
        let contour = faults.keep(spec.movement.contour.within(0, 10)).unwrap_or(0) * 6;
        for (from, dir) in self.grid.cells().flat_map(|cell| Dir::ALL.map(|dir| (cell, dir))) {
            let Some(to) = self.grid.cell(self.grid.hex(from).step(dir)) else { continue };
            let next = self.ground[to.index()];
            let ground = &mut self.ground[from.index()];
            let kind = &spec.terrain[usize::from(next.terrain)];
            let climb = if next.level == ground.level { 0 } else { contour };
            // 1.3: vehicles enter road hexes only. 5.1a (g): one set up elsewhere never moves.
            let drivable = !spec.rulings.vehicles_road_bound || ground.roads != 0 && next.roads != 0;
            let driving = |points: Option<Points>| points.filter(|_| drivable);
            for (costs, points) in
                ground.costs.iter_mut().zip([kind.foot, kind.foot, driving(kind.track), driving(kind.wheel)])
            {
                if costs[dir as usize] == PROHIBITED {
                    costs[dir as usize] = price(points, climb);
                }
            }
        }
    }

    fn keep_away(&mut self, spec: &Spec, side: Side) -> Result<()> {
        let Some(keep_away) = &spec.sides[side as usize].keep_away else { return Ok(()) };
        let zone = self.atlas.zone(&keep_away.zone)?.1;
        let too_near =
            |&cell: &Cell| zone.iter().any(|hex| hex.distance(self.grid.hex(cell)) < keep_away.hexes.into());
        for cell in self.grid.cells().filter(too_near) {
            self.ground[cell.index()].traits -= [Traits::OPEN_TO_FIRST, Traits::OPEN_TO_SECOND][side];
        }
        Ok(())
    }

    fn draw_front_line(&mut self, spec: &Spec) -> Result<()> {
        let Some(line) = &spec.map.front_line else { return Ok(()) };
        let holder = side_named(spec, &line.side)?;

        self.front_line = self.atlas.chain(&line.along)?;
        let whole = &self.atlas.grid;
        let mut behind =
            self.atlas.flood(whole.cell(self.atlas.hex(&line.behind)?).into_iter(), &self.front_line);
        line.behind
            .place
            .require(behind.iter().next().is_some(), "this hex is on the line, not behind it")?;
        self.front_line.iter().filter_map(|&hex| whole.cell(hex)).for_each(|cell| behind.insert(cell));
        let divides = whole.cells().any(|cell| !behind.contains(cell));
        line.behind
            .place
            .require(divides, "the front line does not divide the map; run it from edge to edge")?;
        self.line_holder = Some(holder);
        for cell in behind.iter().filter_map(|cell| self.grid.cell(whole.hex(cell))) {
            self.ground[cell.index()].traits |=
                [Traits::FATAL_TO_FIRST, Traits::FATAL_TO_SECOND][holder.enemy()];
        }
        Ok(())
    }
}

/// The south-west and north-east corners of a play area.
fn corners(area: &Area, atlas: &Atlas) -> Result<[Hex; 2]> {
    let low = atlas.hex(&area.south_west)?;
    let high = atlas.hex(&area.north_east)?;
    let ordered = low.column() <= high.column() && low.row() <= high.row();
    area.north_east.place.require(ordered, "this corner lies south or west of `south_west`")?;
    Ok([low, high])
}

fn price(points: Option<Points>, extra: u8) -> u8 {
    points.map_or(PROHIBITED, |points| points.0.saturating_add(extra).min(PROHIBITED - 1))
}

/// The hexsides that face a point of the compass.
pub fn facing(compass: Compass) -> &'static [Dir] {
    match compass {
        Compass::North => &[Dir::North, Dir::NorthEast, Dir::NorthWest],
        Compass::East => &[Dir::NorthEast, Dir::SouthEast],
        Compass::South => &[Dir::South, Dir::SouthEast, Dir::SouthWest],
        Compass::West => &[Dir::NorthWest, Dir::SouthWest],
    }
}
