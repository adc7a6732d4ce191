//! A whole map of hexes: their names, and the shapes that the files draw with them.

use super::{At, Diagnostics, FaultKind, InputError, Keyed, Name, Place, Result, Zone, find};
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
    columns: i16,
    /// Each sheet's letter and rows, from south to north.
    sheets: Vec<(String, i16)>,
    zones: Vec<(String, Vec<Hex>)>,
}

impl Atlas {
    /// `sheets` have at most [`Grid::LONGEST_SIDE`] rows in all. `shapes` counts all that is drawn on the map but its zones.
    pub fn new(
        columns: i16,
        sheets: Vec<(String, i16)>,
        zones: &Keyed<Zone>,
        (shapes, place): (usize, &Place),
    ) -> Result<Atlas> {
        let rows = sheets.iter().map(|&(_, rows)| rows).sum();
        let mut atlas = Atlas { grid: Grid::new(1..=columns, 1..=rows), columns, sheets, zones: Vec::new() };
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
        [Hex::at(1, 1), Hex::at(self.columns, self.sheets.iter().map(|&(_, rows)| rows).sum())]
    }

    /// Splits `A23` into the sheet's place and the number. One sheet needs no letter.
    fn sheet_and_number(&self, text: &str) -> std::result::Result<(usize, Option<i16>), InputError> {
        let (letter, number) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let sheet = match letter {
            "" if self.sheets.len() == 1 => 0,
            _ if self.sheets[0].0.is_empty() => {
                return Err(InputError::new(format!(
                    "`{text}` has a letter, and this map's hexes have none"
                ))
                .help("write a hex like `08.05`"));
            }
            _ => find("map sheet", letter, self.sheets.iter().map(|(letter, _)| letter))?,
        };
        Ok((sheet, number.trim_start_matches('.').trim().parse().ok()))
    }

    fn rows_below(&self, sheet: usize) -> i16 {
        self.sheets[..sheet].iter().map(|&(_, rows)| rows).sum()
    }

    /// The row of the joined map that `A22` names.
    pub fn row(&self, text: &str, place: &Place) -> Result<i16> {
        let (sheet, row) = self.sheet_and_number(text).map_err(|error| error.or_at(place))?;
        let (letter, rows) = &self.sheets[sheet];
        let row = row.filter(|row| (1..=*rows).contains(row));
        let row = row.ok_or_else(|| {
            place.error(format!("`{text}` is not a row from {letter}01 to {letter}{rows:02}"))
        })?;
        Ok(self.rows_below(sheet) + row)
    }

    /// The hex that `A23.22` names.
    pub fn hex(&self, name: &Name) -> Result<Hex> {
        self.parse_hex(name).map_err(|error| match error.kind() {
            FaultKind::Other => error.of_kind(FaultKind::NoSuchHex { name: name.value.clone() }),
            _ => error,
        })
    }

    fn hexes(&self, names: &[Name]) -> Result<Vec<Hex>> {
        Diagnostics::gather(names.iter().map(|name| self.hex(name)))
    }

    fn parse_hex(&self, name: &Name) -> Result<Hex> {
        let malformed = || {
            let example = self.name(Hex::at(1, 1));
            name.place
                .error(format!("`{}` is not a hex", name.value))
                .help(format!("write it like `{example}`"))
        };
        // Without a mark, as in `0823` or a spreadsheet's `823`, the last two digits are the row.
        let digits = name.trim_start_matches(char::is_alphabetic).trim_start();
        let run_together =
            (3..=4).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        let parts =
            name.split_once(['.', ',']).or_else(|| run_together.then(|| name.split_at(name.len() - 2)));
        let (front, row_text) = parts.ok_or_else(malformed)?;
        let (sheet, column) = self.sheet_and_number(front).map_err(|error| error.or_at(&name.place))?;
        let (column, row) = column.zip(row_text.trim().parse::<i16>().ok()).ok_or_else(malformed)?;
        let rows = self.sheets[sheet].1;
        let is_number = front.parse::<u8>().is_ok() && row_text.len() == 1 && name.place.is_in_spreadsheet();
        if is_number && (10..=rows).contains(&(10 * row)) {
            let cause = format!(
                "`{}` is ambiguous: a spreadsheet drops the last 0 of {column:02}.{row}0, so it may be that or {column:02}.0{row}",
                name.value
            );
            return Err(name.place.error(cause).help(format!(
                "leave out the dot, as in `{column:02}{row}0`, or format the column as text"
            )));
        }
        let nearest = Hex::at(column.clamp(1, self.columns), self.rows_below(sheet) + row.clamp(1, rows));
        if (1..=self.columns).contains(&column) && (1..=rows).contains(&row) {
            return Ok(nearest);
        }
        let cause = format!(
            "{} is off the map, whose sheet has {} columns and {rows} rows",
            name.value, self.columns
        );
        Err(name.place.error(cause).help(format!("the nearest hex is `{}`", self.name(nearest))))
    }

    /// The column that a grid's heading names.
    pub(crate) fn column(&self, text: &str, place: &Place) -> Result<i16> {
        let column = text.parse().ok().filter(|column| (1..=self.columns).contains(column));
        column.ok_or_else(|| {
            place
                .error(format!("`{text}` is not a column from 1 to {}", self.columns))
                .help("head each column with its number, or raise `map.columns`")
        })
    }

    /// The sheet's letter and the row on it.
    fn sheet_row(&self, row: i16) -> (&str, i16) {
        let sheet = (1..self.sheets.len()).take_while(|&sheet| self.rows_below(sheet) < row).count();
        (&self.sheets[sheet].0, row - self.rows_below(sheet))
    }

    /// Such as `A23.22`.
    pub fn name(&self, hex: Hex) -> String {
        let (letter, row) = self.sheet_row(hex.row());
        format!("{letter}{:02}.{row:02}", hex.column())
    }

    /// The hexes of the straight lines from each name to the next.
    pub fn chain(&self, names: &[Name]) -> Result<Vec<Hex>> {
        if let Some(name) = names.get(MOST_CORNERS) {
            return Err(name.place.error(format!("a chain may list at most {MOST_CORNERS} hexes")));
        }
        let corners = self.hexes(names)?;
        let mut chain: Vec<Hex> = corners.first().copied().into_iter().collect();
        for pair in corners.windows(2) {
            let on_map = pair[0].line(pair[1], 1).all(|hex| self.grid.cell(hex).is_some());
            chain.extend(pair[0].line(pair[1], if on_map { 1 } else { -1 }).skip(1));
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

    /// The hexes of a part of the map, numbered at its edges. `look` gives a hex's ground and height.
    pub fn scene(&self, grid: &Grid, look: impl Fn(Cell) -> (usize, i32)) -> Scene {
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
        let corner = hexes().next().unwrap_or_default();
        let row_label = |hex: Hex| {
            let (sheet, row) = self.sheet_row(hex.row());
            (hex.centre().1, format!("{sheet}.{row:02}").trim_start_matches('.').to_owned())
        };
        Scene {
            sites: grid.cells().map(site).collect(),
            columns: hexes()
                .filter(|hex| hex.row() == corner.row())
                .map(|hex| (hex.centre().0, format!("{:02}", hex.column())))
                .collect(),
            rows: hexes().filter(|hex| hex.column() == corner.column()).map(row_label).collect(),
            ..Scene::default()
        }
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
