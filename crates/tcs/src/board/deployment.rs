//! The hexes in which a force may set up, or through which it enters (5.1).

use super::ground::Terrain;
use super::places::Places;
use super::roster::{Counter, Posting, Roster, Start};
use crate::spec::{Compass, ForceSpec, Movement, Name, SetUp, Spec};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet};
use sandtable_input::{At, Diagnostics, Printed, Result};
use std::collections::BTreeMap;

/// `defended` has the places of the defence areas that it may start in.
pub fn zone(
    terrain: &Terrain,
    places: &Places,
    force: &At<ForceSpec>,
    side: Side,
    defended: &[u16],
) -> Result<CellSet> {
    let grid = &terrain.grid;
    force.place.require(!force.reserve || defended.is_empty(), "a force in reserve cannot also defend")?;
    if force.enters.is_some() || !force.enters_by.is_empty() {
        let alone = force.set_up.is_none() && defended.is_empty() && !force.reserve;
        force.place.require(alone, "a force that enters cannot also set up, defend or be in reserve")?;
        let by_edge = |&cell: &Cell| {
            terrain.is_own_ground(side, cell)
                && force.enters_by.iter().any(|&edge| is_on_edge(terrain, cell, edge))
        };
        let mut doors: Vec<Cell> = grid.cells().filter(by_edge).collect();
        if let Some(entry) = &force.enters {
            doors.extend(terrain.cells(terrain.atlas.zone(entry)?.1));
        }
        return Ok(CellSet::of(
            grid,
            doors.into_iter().filter(|cell| terrain.ground[cell.index()].open_to(side)),
        ));
    }
    let mut cells: Vec<Cell> = match defended {
        [] => grid.cells().collect(),
        _ => defended
            .iter()
            .flat_map(|&place| places.named[usize::from(place)].cells.iter().copied())
            .collect(),
    };
    cells.retain(|&cell| terrain.is_own_ground(side, cell));
    let Some(limits) = &force.set_up else { return Ok(CellSet::of(grid, cells)) };
    let mut zone = CellSet::new(grid);
    for limits in std::iter::successors(Some(limits), |limits| limits.or.as_deref()) {
        within(terrain, limits, cells.clone())?.into_iter().for_each(|cell| zone.insert(cell));
    }
    Ok(zone)
}

/// By side: the minefields that the scenario lays. One with a fault is left out.
pub fn printed_mines(
    spec: &Spec,
    terrain: &Terrain,
    roster: &Roster,
    faults: &mut Diagnostics,
) -> [Vec<Cell>; 2] {
    let mut mined = CellSet::new(&terrain.grid);
    Side::BOTH.map(|side| {
        let lay = |name: &Name| {
            let cell = terrain.cell(name)?;
            let place = &name.place;
            place.require(
                terrain.is_own_ground(side, cell),
                "mines go on a side's own side of the front line",
            )?;
            place.require(!mined.contains(cell), "this hex is mined twice")?;
            let is_empty = roster.postings.iter().all(|posting| posting.start != Start::At(cell));
            place.require(is_empty, "a unit starts in this hex")?;
            mined.insert(cell);
            for force in roster.forces.iter().filter(|force| force.zone.contains(cell)) {
                let left = force.zone.iter().filter(|&cell| !mined.contains(cell)).count();
                place.require(
                    left >= force.hexes_needed,
                    format!("this leaves `{}` too few hexes to set up in", force.id),
                )?;
            }
            Ok(cell)
        };
        spec.sides[side as usize].mines.iter().map(lay).filter_map(|laid| faults.keep(laid)).collect()
    })
}

fn is_on_edge(terrain: &Terrain, cell: Cell, edge: Compass) -> bool {
    let (east, north) = match edge {
        Compass::North => (0, 1),
        Compass::East => (1, 0),
        Compass::South => (0, -1),
        Compass::West => (-1, 0),
    };
    let names = &terrain.atlas.names;
    let Printed { column, row } = names.printed(terrain.grid.hex(cell));
    terrain.grid.cell(names.played(Printed { column: column + east, row: row + north })).is_none()
}

fn within(terrain: &Terrain, limits: &At<SetUp>, mut cells: Vec<Cell>) -> Result<Vec<Cell>> {
    let grid = &terrain.grid;
    let atlas = &terrain.atlas;
    if let Some(zone) = &limits.zone {
        let hexes = atlas.zone(zone)?.1;
        cells.retain(|&cell| hexes.binary_search(&grid.hex(cell)).is_ok());
    }
    limits.place.require(limits.within.is_some() == limits.of.is_some(), "`within` and `of` go together")?;
    if let Some((within, of)) = limits.within.zip(limits.of.as_ref()) {
        let centre = atlas.hex(of)?;
        cells.retain(|&cell| grid.hex(cell).distance(centre) <= within.into());
    }
    let names = &atlas.names;
    let between = |one: i16, other: i16| one.min(other)..=one.max(other);
    if let Some([first, last]) = &limits.columns {
        let columns = between(names.column_number(first)?, names.column_number(last)?);
        cells.retain(|&cell| columns.contains(&names.column_number_of(grid.hex(cell))));
    }
    if let Some([first, last]) = &limits.rows {
        let rows = between(names.row(first, &first.place)?, names.row(last, &last.place)?);
        cells.retain(|&cell| rows.contains(&names.printed(grid.hex(cell)).row));
    }
    Ok(cells)
}

/// The units of a force that have a free set-up, as the stacking limit counts them.
#[derive(Default)]
pub struct Crowd {
    /// By size in steps: how many there are.
    units: BTreeMap<usize, usize>,
    vehicles: usize,
}

impl Crowd {
    pub fn of(postings: &[Posting], counters: &[Counter]) -> Crowd {
        let mut crowd = Crowd::default();
        for (posting, counter) in
            postings.iter().zip(counters).filter(|(posting, _)| posting.start == Start::Free)
        {
            *crowd.units.entry(posting.steps.into()).or_default() += 1;
            crowd.vehicles += usize::from(counter.class.is_vehicle());
        }
        crowd
    }

    fn steps(&self) -> usize {
        self.units.iter().map(|(size, count)| size * count).sum()
    }

    /// With fewer hexes than this, they cannot all be placed.
    pub fn fewest_hexes(&self, limits: &Movement) -> usize {
        let most_steps = usize::from(*limits.stack_steps);
        let by_size = self.units.iter().map(|(size, count)| count.div_ceil(most_steps / size));
        let by_vehicles = self.vehicles.div_ceil(usize::from(*limits.stack_vehicles));
        by_size.chain([by_vehicles, self.steps().div_ceil(most_steps)]).max().unwrap_or(0)
    }

    /// With so many hexes they can all be placed, in any order.
    pub fn enough_hexes(&self, limits: &Movement) -> usize {
        let largest = self.units.keys().max().copied().unwrap_or(1);
        // A hex turns a unit away only when it has this many steps, or all its vehicles.
        let full = usize::from(*limits.stack_steps) + 1 - largest;
        let hexes = self.steps().div_ceil(full) + self.vehicles / usize::from(*limits.stack_vehicles);
        hexes.min(self.units.values().sum())
    }
}
