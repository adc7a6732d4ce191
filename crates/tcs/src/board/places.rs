//! What an op sheet can name: objectives, zones and single hexes, each with the roads that lead to it.

use super::ground::{Means, PROHIBITED, Terrain};
use super::sight::Sight;
use super::victory::Objective;
use crate::spec::{Name, Spec};
use sandtable_core::Side;
use sandtable_geometry::hex::{Bounds, Cell, Field};
use sandtable_input::{Diagnostics, Result, fold};
use std::ops::Range;
use std::sync::OnceLock;

const MOST_PLACES: usize = 250;
/// What a vehicle would drive, in sixths of a point, to be one hex nearer a place.
const HEX_NEARER: u16 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    /// It has the same number among the places as among the objectives.
    Objective,
    /// With its number among the map's zones.
    Zone(usize),
    Hex,
}

#[derive(Debug)]
pub struct Place {
    pub id: String,
    pub name: String,
    pub kind: PlaceKind,
    /// At least one.
    pub cells: Vec<Cell>,
    pub centre: Cell,
    pub extent: Bounds,
    /// Hexes to it; 0 inside.
    pub distance: Field,
    /// By side and means of driving. Few are ever asked for.
    drives: [[OnceLock<Field>; 3]; 2],
}

impl Place {
    fn new(terrain: &Terrain, id: &str, name: &str, kind: PlaceKind, cells: Vec<Cell>) -> Place {
        let grid = &terrain.grid;
        let sample = || cells.iter().step_by(cells.len().div_ceil(100));
        let spread = |&&cell: &&Cell| sample().map(|&other| grid.distance(cell, other)).sum::<u32>();
        let mut extent = Bounds::EMPTY;
        cells.iter().for_each(|&cell| extent.include(grid.hex(cell)));
        Place {
            id: id.to_owned(),
            name: name.to_owned(),
            kind,
            centre: cells.iter().min_by_key(spread).copied().unwrap_or_default(),
            extent,
            distance: Field::new(grid, cells.iter().map(|&cell| (cell, 0)), |_, _| Some(1)),
            drives: Default::default(),
            cells,
        }
    }

    /// Falls along the way that a vehicle takes, to the hex that best commands the place.
    #[inline]
    pub fn drive(&self, terrain: &Terrain, sight: &Sight, side: Side, means: Means) -> &Field {
        let slot = (means as usize).saturating_sub(Means::Track as usize);
        self.drives[side][slot].get_or_init(|| self.survey_roads(terrain, sight, side, means))
    }

    #[cold]
    fn survey_roads(&self, terrain: &Terrain, sight: &Sight, side: Side, means: Means) -> Field {
        let grid = &terrain.grid;
        let ground = |cell: Cell| &terrain.ground[cell.index()];
        let posts = grid.cells().filter(|&post| ground(post).is_drivable(means)).map(|post| {
            let range = grid.distance(post, self.centre);
            let shortfall = match self.kind {
                PlaceKind::Objective if sight.joins(grid, post, self.centre) => {
                    range.max(1) as u16 * HEX_NEARER
                }
                PlaceKind::Objective => (range as u16 + 2) * HEX_NEARER,
                _ => self.distance.at(post) * HEX_NEARER + range as u16 * HEX_NEARER / 4,
            };
            (post, shortfall)
        });
        Field::new(grid, posts, |from, dir| {
            let cost = ground(from).cost(means, dir);
            let next = ground(grid.step(from, dir));
            (cost != PROHIBITED && next.open_to(side) && !next.fatal_to(side)).then_some(cost.into())
        })
    }
}

/// Something for each place, which is worked out when it is first asked for.
#[derive(Debug)]
pub struct ByPlace<T>(Vec<OnceLock<Box<T>>>);

impl<T> ByPlace<T> {
    pub fn new(places: usize) -> ByPlace<T> {
        ByPlace(std::iter::repeat_with(OnceLock::new).take(places).collect())
    }

    #[inline]
    pub fn get(&self, place: u16, work_out: impl FnOnce() -> T) -> &T {
        self.0[usize::from(place)].get_or_init(|| Box::new(work_out()))
    }
}

/// Places are numbered from the objectives, through the zones in play, to each cell of the map.
#[derive(Debug)]
pub struct Places {
    /// The objectives and zones.
    pub named: Vec<Place>,
    hexes: ByPlace<Place>,
}

impl Places {
    pub fn new(
        spec: &Spec,
        terrain: &Terrain,
        objectives: &[Objective],
        faults: &mut Diagnostics,
    ) -> Option<Places> {
        if !terrain.has_zones(spec) {
            return None;
        }
        let mut places: Vec<Place> = Vec::new();
        for Objective { label, cells, .. } in objectives {
            places.push(Place::new(terrain, &label.id, &label.name, PlaceKind::Objective, cells.clone()));
        }
        for (number, ((id, hexes), zone)) in
            terrain.atlas.zones().iter().zip(spec.map.zones.values()).enumerate()
        {
            let cells = terrain.cells(hexes);
            faults.keep(
                zone.place.require(
                    places.iter().all(|place| fold(&place.id) != fold(id)),
                    "an objective has this id",
                ),
            );
            let too_many = format!("there may be at most {MOST_PLACES} objectives and zones in all");
            faults.keep(zone.place.require(places.len() < MOST_PLACES, too_many))?;
            if !cells.is_empty() {
                let name = zone.name.as_ref().unwrap_or(id);
                places.push(Place::new(terrain, id, name, PlaceKind::Zone(number), cells));
            }
        }
        Some(Places { hexes: ByPlace::new(places.len() + terrain.grid.size()), named: places })
    }

    #[inline]
    pub fn get(&self, terrain: &Terrain, place: u16) -> &Place {
        self.named.get(usize::from(place)).unwrap_or_else(|| self.hex(terrain, place))
    }

    #[cold]
    fn hex(&self, terrain: &Terrain, place: u16) -> &Place {
        self.hexes.get(place, || {
            let cell = Cell(place - self.numbers().end);
            let name = terrain.name(cell);
            Place::new(terrain, &name, &name, PlaceKind::Hex, vec![cell])
        })
    }

    /// The numbers of the objectives and zones.
    #[inline]
    pub fn numbers(&self) -> Range<u16> {
        0..self.named.len() as u16
    }

    /// One more than the highest number of any place.
    pub fn count(&self) -> usize {
        self.hexes.0.len()
    }

    /// The number of a single hex in play.
    pub fn of_hex(&self, cell: Cell) -> u16 {
        self.numbers().end.saturating_add(cell.0)
    }

    /// Whether a number, from anywhere, is a place's.
    pub fn has(&self, terrain: &Terrain, place: u16) -> bool {
        place.checked_sub(self.numbers().end).is_none_or(|cell| terrain.in_play.contains(Cell(cell)))
    }

    /// The number of an objective, or of a zone in play.
    pub fn named(&self, name: &Name) -> Result<u16> {
        Ok(name.among("objective or zone in play", self.named.iter().map(|place| &place.id))? as u16)
    }

    /// The number of a zone, which must be in play.
    pub fn zone(&self, terrain: &Terrain, name: &Name) -> Result<u16> {
        let kind = PlaceKind::Zone(terrain.atlas.zone(name)?.0);
        let found = self.named.iter().position(|place| place.kind == kind);
        Ok(found.ok_or_else(|| name.place.error("no hex of that zone is in play"))? as u16)
    }

    /// As [`Places::named`], or else the number of a hex.
    pub fn named_or_hex(&self, terrain: &Terrain, name: &Name) -> Result<u16> {
        let named = self.named(name);
        if named.is_ok() || !name.contains('.') && terrain.atlas.hex(name).is_err() {
            return named;
        }
        Ok(self.of_hex(terrain.cell(name)?))
    }
}
