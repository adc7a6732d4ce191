//! The cells of an OpenDocument workbook.
//!
//! calamine lays out every sheet in full as it opens the file, and a few bytes can repeat a cell a billion
//! times. So the file's outline is read first, which also finds what calamine does not tell.

use super::workbook::{Area, Grid, LARGEST_UNPACKED, Reference};
use crate::{InputError, Result};
use calamine::{Ods, Reader};
use quick_xml::events::{BytesStart, Event};
use std::collections::HashSet;
use std::io::Cursor;

/// The most cells, filled or not, from A1 to the last filled row and column of all the sheets.
const LARGEST_EXTENT: u64 = 2_000_000;

/// The sheet's own name, and its cells.
pub(super) fn read(reference: &Reference, bytes: &[u8]) -> Result<(String, Grid)> {
    let damaged = |error| reference.damaged(error);
    let outlines = outlines(reference, &reference.part(bytes, "content.xml")?)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let name = book.sheets_metadata()[reference.choose(book.sheets_metadata())?].name.clone();
    let position = book.sheet_names().iter().rposition(|other| *other == name);
    let outline =
        position.and_then(|at| outlines.get(at)).ok_or_else(|| reference.damaged("a sheet has no name"))?;
    let mut grid = Grid::default();

    let values = book.worksheet_range(&name).map_err(damaged)?;
    let (top, left) = values.start().unwrap_or_default();
    for (row, column, data) in values.used_cells() {
        let position = (top + row as u32, left + column as u32);
        grid.put(position, data, outline.percentages.contains(&position))?;
    }
    outline.uncalculated.iter().try_for_each(|&position| grid.put_uncalculated(position))?;
    outline.merged.iter().try_for_each(|area| grid.merge(area))?;
    Ok((name, grid))
}

/// What a sheet's tags say, without its values.
#[derive(Default)]
struct Outline {
    /// Up to the last that is filled.
    rows: u32,
    columns: u32,
    merged: Vec<Area>,
    percentages: HashSet<(u32, u32)>,
    uncalculated: Vec<(u32, u32)>,
}

/// A walk through the tags of all the sheets.
#[derive(Default)]
struct Walk {
    done: Vec<Outline>,
    /// The cells within the extent of those.
    extent: u64,
    sheet: Outline,
    row: u32,
    /// The times that the row in hand is repeated.
    row_repeats: u32,
    column: u32,
    /// The copies of the cell in hand, or 0 if it is blank.
    copies: u64,
    /// Those copies, if it is a formula that has shown no result yet. One whose result is blank has a paragraph.
    pending: Vec<(u32, u32)>,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}

fn count(tag: &BytesStart, name: &str) -> u32 {
    let stated = attribute(tag, name).map(|number| number.parse().unwrap_or(u32::MAX));
    stated.unwrap_or(1).max(1)
}

fn outlines(reference: &Reference, xml: &str) -> Result<Vec<Outline>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut walk = Walk::default();
    // What the filled cells would take if each copy were written out.
    let mut length = 0u64;
    loop {
        let start = reader.buffer_position();
        let mut spaces = 0;
        match reader.read_event().map_err(|error| reference.damaged(error))? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => walk.row_repeats = count(&tag, "table:number-rows-repeated"),
                "table:table-cell" | "table:covered-table-cell" => walk.cell(reference, &tag)?,
                "text:s" => spaces = count(&tag, "text:c").into(),
                _ => {}
            },
            Event::End(tag) => walk.close(tag.name().as_ref()),
            Event::Eof => return Ok(walk.done),
            _ => {}
        }
        length += walk.copies * (reader.buffer_position() - start + spaces);
        if length > (LARGEST_UNPACKED << 20) as u64 {
            return Err(reference.too_large());
        }
    }
}

impl Walk {
    fn cell(&mut self, reference: &Reference, tag: &BytesStart) -> Result<()> {
        let first = self.column;
        self.column = first.saturating_add(count(tag, "table:number-columns-repeated"));
        let has_value = tag.attributes().flatten().any(|attribute| attribute.key.as_ref().contains("value"));
        let has_formula = attribute(tag, "table:formula").is_some();
        if !has_value && !has_formula {
            return Ok(());
        }
        let rows = self.row..self.row.saturating_add(self.row_repeats);
        let columns = first..self.column;
        self.sheet.rows = rows.end;
        self.sheet.columns = self.sheet.columns.max(columns.end);
        if self.extent + self.sheet.extent() > LARGEST_EXTENT {
            let cause =
                format!("the sheets of {} stretch over more than {LARGEST_EXTENT} cells", reference.file);
            return Err(InputError::new(cause)
                .help("clear what lies far from the rest, or move the sheet to a workbook of its own"));
        }
        self.copies = (rows.len() * columns.len()) as u64;
        let positions = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
        if attribute(tag, "office:value-type").as_deref() == Some("percentage") {
            self.sheet.percentages.extend(positions);
        } else if !has_value {
            self.pending.extend(positions);
        }
        let last_row = self.row.saturating_add(count(tag, "table:number-rows-spanned") - 1);
        let last_column = first.saturating_add(count(tag, "table:number-columns-spanned") - 1);
        if last_row > self.row || last_column > first {
            self.sheet.merged.push(Area { rows: self.row..=last_row, columns: first..=last_column });
        }
        Ok(())
    }

    fn close(&mut self, tag: &str) {
        match tag {
            "table:table-cell" | "table:covered-table-cell" => {
                self.copies = 0;
                self.sheet.uncalculated.append(&mut self.pending);
            }
            "text:p" => self.pending.clear(),
            "table:table-row" => {
                self.row = self.row.saturating_add(self.row_repeats);
                self.column = 0;
            }
            "table:table" => {
                self.extent += self.sheet.extent();
                self.done.push(std::mem::take(&mut self.sheet));
                self.row = 0;
            }
            _ => {}
        }
    }
}

impl Outline {
    fn extent(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns)
    }
}
