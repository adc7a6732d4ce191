//! What an op sheet can name: objectives, zones and single hexes, each with the roads that lead to it.

use super::ground::{Means, PROHIBITED, Terrain};
use super::sight::Sight;
use super::victory::Objective;
use crate::spec::{Name, Spec};
use sandtable_core::Side;
use sandtable_geometry::hex::{Bounds, Cell, Field};
use sandtable_input::{Result, fold};
use std::ops::Deref;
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
    fn new(terrain: &Terrain, (id, name): (&str, &str), kind: PlaceKind, cells: Vec<Cell>) -> Place {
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

/// The objectives, then the zones in play, then the hexes that policies' plans name.
#[derive(Debug)]
pub struct Places(Vec<Place>);

impl Deref for Places {
    type Target = [Place];
    #[inline]
    fn deref(&self) -> &[Place] {
        &self.0
    }
}

impl Places {
    pub fn new(spec: &Spec, terrain: &Terrain, objectives: &[Objective]) -> Result<Places> {
        let mut places: Vec<Place> = Vec::new();
        for Objective { label, cells, .. } in objectives {
            places.push(Place::new(terrain, (&label.id, &label.name), PlaceKind::Objective, cells.clone()));
        }
        for (number, ((id, hexes), zone)) in
            terrain.atlas.zones().iter().zip(spec.map.zones.values()).enumerate()
        {
            let cells = terrain.cells(hexes);
            zone.place.require(
                places.iter().all(|place| fold(&place.id) != fold(id)),
                "an objective has this id",
            )?;
            zone.place.require(places.len() < MOST_PLACES, too_many())?;
            if !cells.is_empty() {
                let name = zone.name.as_ref().unwrap_or(id);
                places.push(Place::new(terrain, (id, name), PlaceKind::Zone(number), cells));
            }
        }
        Ok(Places(places))
    }

    /// The number of an objective, or of a zone in play.
    pub fn named(&self, name: &Name) -> Result<u16> {
        let ids = self.iter().filter(|place| place.kind != PlaceKind::Hex).map(|place| &place.id);
        Ok(name.among("objective or zone in play", ids)? as u16)
    }

    /// The number of a zone, which must be in play.
    pub fn zone(&self, terrain: &Terrain, name: &Name) -> Result<u16> {
        let kind = PlaceKind::Zone(terrain.atlas.zone(name)?.0);
        let found = self.iter().position(|place| place.kind == kind);
        Ok(found.ok_or_else(|| name.place.error("no hex of that zone is in play"))? as u16)
    }

    /// As [`Places::named`], but a hex becomes a place too.
    pub fn named_or_hex(&mut self, terrain: &Terrain, name: &Name) -> Result<u16> {
        let named = self.named(name);
        if named.is_ok() || !name.contains('.') && terrain.atlas.hex(name).is_err() {
            return named;
        }
        let cell = terrain.cell(name)?;
        let known = self.iter().position(|place| place.kind == PlaceKind::Hex && place.centre == cell);
        if known.is_none() {
            name.place.require(self.len() < MOST_PLACES, too_many())?;
            let hex = terrain.name(cell);
            self.0.push(Place::new(terrain, (&hex, &hex), PlaceKind::Hex, vec![cell]));
        }
        Ok(known.unwrap_or(self.len() - 1) as u16)
    }
}

fn too_many() -> String {
    format!("there may be at most {MOST_PLACES} objectives, zones and hexes of routes in all")
}
