//! The rows of one sheet of a workbook, with each cell as the text that a CSV would have.

use super::row::{Cell, Flaw, MOST_CELLS, Row};
use super::{ods, xlsx};
use crate::{InputError, Result, find};
use calamine::{Data, ExcelDateTime, Sheet, SheetType, SheetVisible};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

/// In MB: all of a workbook once it is unpacked, and the text of a sheet's cells.
pub(super) const LARGEST_UNPACKED: usize = 64;
/// As in every spreadsheet program.
const MOST_ROWS: u32 = 1 << 20;
const SECONDS_A_DAY: f64 = 86_400.0;

/// The kinds of workbook that can be read.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Xlsx,
    Ods,
}

/// An `include` that names a workbook, as in `forces.xlsx#Counters`.
pub(crate) struct Reference<'a> {
    pub file: &'a str,
    pub format: Format,
    pub sheet: Option<&'a str>,
}

impl Reference<'_> {
    /// `None` for any other file.
    pub fn parse(include: &str) -> Option<Reference<'_>> {
        let mut ends = include.match_indices('#').map(|(at, _)| at).chain([include.len()]);
        ends.find_map(|end| {
            let file = include[..end].trim_end();
            let format = match file.rsplit_once('.')?.1.to_lowercase().as_str() {
                "xlsx" | "xlsm" => Format::Xlsx,
                "ods" => Format::Ods,
                _ => return None,
            };
            let sheet = include.get(end + 1..).map(str::trim).filter(|sheet| !sheet.is_empty());
            Some(Reference { file, format, sheet })
        })
    }

    /// The sheet's own name, and its rows.
    pub fn read(&self, bytes: &[u8]) -> Result<(String, Vec<Row>)> {
        self.check_size(bytes)?;
        let (name, grid) = match self.format {
            Format::Xlsx => xlsx::read(self, bytes)?,
            Format::Ods => ods::read(self, bytes)?,
        };
        Ok((name, grid.into_rows()))
    }

    /// The sizes that a file states are no proof, so each part is also unpacked, as far as it says that it goes.
    fn check_size(&self, bytes: &[u8]) -> Result<()> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| self.damaged(error))?;
        let mut total = 0u64;
        for at in 0..archive.len() {
            let part = archive.by_index(at).map_err(|error| self.damaged(error))?;
            let stated = part.size();
            total = total.saturating_add(stated);
            if total > (LARGEST_UNPACKED << 20) as u64 {
                return Err(self.too_large());
            }
            let found = std::io::copy(&mut part.take(stated + 1), &mut std::io::sink());
            if found.map_err(|error| self.damaged(error))? > stated {
                return Err(self.damaged("a part is longer than it says"));
            }
        }
        Ok(())
    }

    /// The text of one file in the workbook's archive.
    pub(super) fn part(&self, bytes: &[u8], name: &str) -> Result<String> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| self.damaged(error))?;
        let part = archive.by_name(name).map_err(|error| self.damaged(error))?;
        std::io::read_to_string(part).map_err(|error| self.damaged(error))
    }

    /// The position of the sheet that is meant. A hidden one must be named.
    pub(super) fn choose(&self, sheets: &[Sheet]) -> Result<usize> {
        let names = || sheets.iter().map(|sheet| sheet.name.as_str());
        let listed = format!("its sheets are `{}`", names().collect::<Vec<_>>().join("`, `"));
        if let Some(wanted) = self.sheet {
            let exact = names().position(|name| name == wanted);
            return exact
                .map_or_else(|| find("sheet", wanted, names()), Ok)
                .map_err(|error| error.help(listed));
        }
        let is_shown =
            |sheet: &Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
        match (0..sheets.len()).filter(|&at| is_shown(&sheets[at])).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ if sheets.is_empty() => Err(self.damaged("it has no sheet")),
            _ => Err(InputError::new(format!("no sheet of {} is named; {listed}", self.file))
                .help(format!("name one, as in `{}#{}`", self.file, sheets[0].name))),
        }
    }

    pub(super) fn damaged(&self, cause: impl Display) -> InputError {
        InputError::new(format!("cannot read {} as a workbook: {cause}", self.file))
            .help("save it again as .xlsx or .ods, with no password")
    }

    pub(super) fn too_large(&self) -> InputError {
        InputError::new(format!("{} unpacks to over the limit of {LARGEST_UNPACKED} MB", self.file))
            .help("move the sheet to a workbook of its own")
    }
}

/// A block of cells, from 0.
pub(super) struct Area {
    pub rows: RangeInclusive<u32>,
    pub columns: RangeInclusive<u32>,
}

/// The filled cells of a sheet, by row and column from 0.
#[derive(Default)]
pub(super) struct Grid {
    cells: BTreeMap<(u32, u32), Cell>,
    /// How many cells were put, and their bytes.
    count: usize,
    length: usize,
}

impl Grid {
    /// A percentage keeps its sign, so that 50% is not taken for 0.5.
    pub fn put(&mut self, position: (u32, u32), data: &Data, is_percentage: bool) -> Result<()> {
        let column = position.1 as usize;
        let cell = match data {
            Data::Error(error) => Some(Cell::flawed(column, &error.to_string(), Flaw::ErrorValue)),
            Data::Float(number) if is_percentage => {
                Cell::new(column, &format!("{}%", decimal(number * 100.0)))
            }
            Data::Float(number) => Cell::new(column, &decimal(*number)),
            Data::DateTime(moment) => Cell::new(column, &serial_moment(moment)),
            Data::DateTimeIso(moment) => Cell::new(column, iso_moment(moment)),
            Data::DurationIso(duration) => {
                Cell::new(column, &iso_duration(duration).unwrap_or(duration.clone()))
            }
            _ => Cell::new(column, &data.to_string().replace(['\u{a0}', '\r'], " ")),
        };
        cell.map_or(Ok(()), |cell| self.insert(position, cell))
    }

    /// Puts a formula that has no result.
    pub fn put_uncalculated(&mut self, position: (u32, u32)) -> Result<()> {
        self.insert(position, Cell::flawed(position.1 as usize, "=…", Flaw::NotCalculated))
    }

    /// Gives all the cells of a merged block the value that it shows, which only its first cell holds.
    pub fn merge(&mut self, area: &Area) -> Result<()> {
        let Some(first) = self.cells.get(&(*area.rows.start(), *area.columns.start())).cloned() else {
            return Ok(());
        };
        for row in area.rows.clone().take_while(|_| !area.columns.is_empty()) {
            for column in area.columns.clone() {
                self.insert((row, column), Cell { column: column as usize, ..first.clone() })?;
            }
        }
        Ok(())
    }

    fn insert(&mut self, position: (u32, u32), cell: Cell) -> Result<()> {
        self.count += 1;
        self.length += cell.text.len();
        if self.count > MOST_CELLS {
            return Err(super::too_many_cells());
        } else if position.0 >= MOST_ROWS || self.length > LARGEST_UNPACKED << 20 {
            let cause =
                format!("a sheet may have at most {MOST_ROWS} rows and {LARGEST_UNPACKED} MB of text");
            return Err(InputError::new(cause));
        }
        self.cells.insert(position, cell);
        Ok(())
    }

    fn into_rows(self) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for ((row, _), cell) in self.cells {
            let line = row as usize + 1;
            match rows.last_mut().filter(|last| last.line == line) {
                Some(last) => last.cells.push(cell),
                None => rows.push(Row { line, cells: vec![cell] }),
            }
        }
        rows
    }
}

/// To the 15 digits that a spreadsheet keeps. Three decimals get a fourth, since as text they could be thousands.
fn decimal(number: f64) -> String {
    let text = format!("{number:.14e}").parse().unwrap_or(number).to_string();
    let has_three =
        number.abs() >= 1.0 && text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    if has_three { text + "0" } else { text }
}

/// `08:40`, with seconds only if there are any.
fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as i64;
    let minutes = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    if seconds % 60 == 0 { minutes } else { format!("{minutes}:{:02}", seconds % 60) }
}

/// From a count of days, which for a time of day is a fraction.
fn serial_moment(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days <= 1.0 {
        return clock(days * SECONDS_A_DAY);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if days.fract() == 0.0 { date } else { format!("{date} {}", clock(days.fract() * SECONDS_A_DAY)) }
}

/// A date has no midnight after it, and a time of day has no day zero before it.
fn iso_moment(moment: &str) -> &str {
    let moment = moment.trim_end_matches('Z');
    let time = moment.strip_prefix("1899-12-30T").or(moment.strip_prefix("1899-12-31T"));
    time.or(moment.strip_suffix("T00:00:00")).unwrap_or(moment)
}

/// From such as `PT08H40M00S`.
fn iso_duration(duration: &str) -> Option<String> {
    let mut rest = duration.strip_prefix("PT")?;
    let mut seconds = 0.0;
    for (letter, unit) in [('H', 3600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((number, after)) = rest.split_once(letter) {
            seconds += number.parse::<f64>().ok()? * unit;
            rest = after;
        }
    }
    rest.is_empty().then(|| clock(seconds))
}
