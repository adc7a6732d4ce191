//! A whole map of hexes, and the shapes that the files draw with them.

use super::{At, Diagnostics, HexNames, Keyed, Name, Place, Printed, Result, Zone};
use sandtable_core::scene::{Scene, Site};
use sandtable_geometry::hex::{Cell, CellSet, Dir, Field, Grid, Hex};
use std::collections::BTreeSet;

const MOST_SHAPES: usize = 2000;
const MOST_CORNERS: usize = 1000;

/// The sheets of a map, joined north to south, and its named zones.
#[derive(Debug)]
pub struct Atlas {
    /// All its hexes.
    pub grid: Grid,
    /// What it prints for each hex, column and row.
    pub names: HexNames,
    zones: Vec<(String, Vec<Hex>)>,
}

impl Atlas {
    /// It has at most [`Grid::LONGEST_SIDE`] columns and rows. `shapes` counts all that is drawn on it but its zones.
    pub fn new(names: HexNames, zones: &Keyed<Zone>, shapes: usize, place: &Place) -> Result<Atlas> {
        let [low, high] = corners(&names);
        let grid = Grid::new(low.column()..=high.column(), low.row()..=high.row());
        let mut atlas = Atlas { grid, names, zones: Vec::new() };
        place.require(
            shapes + zones.len() <= MOST_SHAPES,
            format!("there may be at most {MOST_SHAPES} features, roads, crests and zones"),
        )?;
        atlas.zones =
            Diagnostics::gather(zones.iter().map(|(id, zone)| Ok((id.clone(), atlas.hexes_of(zone)?))))?;
        Ok(atlas)
    }

    fn hexes_of(&self, zone: &Zone) -> Result<Vec<Hex>> {
        let region = self.region(&zone.hexes, &zone.along, &zone.outline);
        let mut hexes = BTreeSet::new();
        let parts = std::iter::once(region).chain(zone.blocks.iter().map(|corners| self.block(corners)));
        Diagnostics::gather(parts.map(|part| part.map(|part| hexes.extend(part))))?;
        Ok(hexes.into_iter().collect())
    }

    /// The south-west and north-east corners.
    pub fn corners(&self) -> [Hex; 2] {
        corners(&self.names)
    }

    /// The hex that `A23.22` names.
    pub fn hex(&self, name: &Name) -> Result<Hex> {
        self.names.hex(name)
    }

    fn hexes(&self, names: &[Name]) -> Result<Vec<Hex>> {
        Diagnostics::gather(names.iter().map(|name| self.hex(name)))
    }

    /// Such as `A23.22`.
    pub fn name(&self, hex: Hex) -> String {
        self.names.name(hex)
    }

    /// Along a hexside it leans by the map's numbers, so that a map that is numbered otherwise is the same map.
    fn line(&self, from: Hex, to: Hex, lean: i32) -> impl Iterator<Item = Hex> {
        let offsets = Hex::default().line(self.names.as_numbered(to - from), lean);
        offsets.map(move |offset| from + self.names.as_numbered(offset))
    }

    /// The hexes of the straight lines from each name to the next.
    pub fn chain(&self, names: &[Name]) -> Result<Vec<Hex>> {
        if let Some(name) = names.get(MOST_CORNERS) {
            return Err(name.place.error(format!("a chain may list at most {MOST_CORNERS} hexes")));
        }
        let corners = self.hexes(names)?;
        let mut chain: Vec<Hex> = corners.first().copied().into_iter().collect();
        for pair in corners.windows(2) {
            let on_map = self.line(pair[0], pair[1], 1).all(|hex| self.grid.cell(hex).is_some());
            chain.extend(self.line(pair[0], pair[1], if on_map { 1 } else { -1 }).skip(1));
        }
        Ok(chain)
    }

    /// The union of listed hexes, a chain and a filled outline, in order and without repeats.
    pub fn region(&self, hexes: &[Name], along: &[Name], outline: &[Name]) -> Result<Vec<Hex>> {
        Diagnostics::gather([hexes, along, outline].map(|names| self.hexes(names)))?;
        let mut region = self.hexes(hexes)?;
        region.extend(self.chain(along)?);
        if let Some(first) = outline.first() {
            let rim = self.chain(&[outline, std::slice::from_ref(first)].concat())?;
            let [south_west, north_east] = self.corners();
            let on_edge = |hex: Hex| {
                [south_west, north_east]
                    .iter()
                    .any(|corner| corner.column() == hex.column() || corner.row() == hex.row())
            };
            let outside = self.flood(self.grid.cells().filter(|&cell| on_edge(self.grid.hex(cell))), &rim);
            region.extend(
                self.grid.cells().filter(|&cell| !outside.contains(cell)).map(|cell| self.grid.hex(cell)),
            );
        }
        region.sort_unstable();
        region.dedup();
        Ok(region)
    }

    /// The rectangle between two opposite corners.
    fn block(&self, corners: &At<Vec<Name>>) -> Result<Vec<Hex>> {
        corners
            .place
            .require(corners.len() == 2, "a block is two opposite corners, such as [\"01.01\", \"04.06\"]")?;
        let ends = self.hexes(corners)?;
        let span = |of: fn(Hex) -> i16| of(ends[0]).min(of(ends[1]))..=of(ends[0]).max(of(ends[1]));
        Ok(span(Hex::column).flat_map(|column| span(Hex::row).map(move |row| Hex::at(column, row))).collect())
    }

    /// The cells that can be reached from `starts` without entering `wall`.
    pub fn flood(&self, starts: impl Iterator<Item = Cell>, wall: &[Hex]) -> CellSet {
        let wall = CellSet::of(&self.grid, wall.iter().filter_map(|&hex| self.grid.cell(hex)));
        let starts = starts.filter(|&cell| !wall.contains(cell)).map(|cell| (cell, 0));
        let field = Field::new(&self.grid, starts, |from, _: Dir| (!wall.contains(from)).then_some(0));
        CellSet::of(&self.grid, self.grid.cells().filter(|&cell| field.at(cell) != Field::UNREACHABLE))
    }

    /// The hexes of a part of the map and the `rest` of its scene, as it is printed. `look` gives a hex's ground and height.
    pub fn scene(&self, grid: &Grid, look: impl Fn(Cell) -> (usize, i32), rest: Scene) -> Scene {
        let site = |cell: Cell| {
            let hex = grid.hex(cell);
            let (ground, height) = look(cell);
            Site {
                index: cell.index(),
                centre: hex.centre(),
                outline: Dir::ALL.map(|dir| hex.edge(dir)[0]).into(),
                ground,
                height,
                name: None,
                marks: Vec::new(),
                number: self.name(hex),
            }
        };
        let hexes = || grid.cells().map(|cell| grid.hex(cell));
        let corner = self.names.printed(hexes().next().unwrap_or_default());
        let places = || hexes().map(|hex| (self.names.printed(hex), self.names.drawn(hex.centre())));
        let south_edge = places().filter(|(place, _)| place.row == corner.row);
        let west_edge = places().filter(|(place, _)| place.column == corner.column);
        let mut scene = Scene {
            sites: grid.cells().map(site).collect(),
            columns: south_edge.map(|(place, (x, _))| (x, self.names.column_label(place.column))).collect(),
            rows: west_edge.map(|(place, (_, y))| (y, self.names.row_label(place.row))).collect(),
            ..rest
        };
        scene.move_points(|point| self.names.drawn(point));
        scene
    }

    /// Each zone's id and hexes.
    pub fn zones(&self) -> &[(String, Vec<Hex>)] {
        &self.zones
    }

    /// A named zone's place among the zones, and its hexes.
    pub fn zone(&self, name: &Name) -> Result<(usize, &[Hex])> {
        let at = name.among("zone", self.zones.iter().map(|(id, _)| id))?;
        Ok((at, &self.zones[at].1))
    }
}

fn corners(names: &HexNames) -> [Hex; 2] {
    [Printed { column: 1, row: 1 }, names.extent()].map(|corner| names.played(corner))
}
