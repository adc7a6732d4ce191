//! The rows of a spreadsheet that was saved as text.

use super::headings::Headings;
use super::row::{Cell, MOST_CELLS, Row};
use crate::Result;
use sandtable_core::SourceFile;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A row as the file has it.
struct Record<'a> {
    row: Row,
    raw: &'a str,
    /// Its cells, with the blank ones.
    width: usize,
}

/// Finds the row of headings, by which the separator is told.
pub(crate) type FindHeadings<'a> = &'a dyn Fn(&[Row]) -> Option<&Row>;

/// Those that are not blank.
pub(crate) fn rows(file: SourceFile, text: &str, find: FindHeadings) -> Result<Vec<Row>> {
    let separator = separator(file, text, find);
    let mut rows = Vec::new();
    let mut count = 0;
    for record in records(file, text, separator) {
        let record = record?;
        check_quotes(file, &record, separator.into())?;
        count += record.row.cells.len();
        if count > MOST_CELLS {
            return Err(super::too_many_cells().or_at(&file.place(record.row.line, 0, "")));
        } else if !record.row.cells.is_empty() {
            rows.push(record.row);
        }
    }
    Ok(rows)
}

/// A title may have any separator in it, so the right one is that which gives the most headings.
fn separator(file: SourceFile, text: &str, find: FindHeadings) -> u8 {
    let headings = |separator: &u8| {
        let rows = records(file, text, *separator).flatten().map(|record| record.row);
        let mut count = 0;
        let top = rows.filter(|row| !row.cells.is_empty()).take(Headings::LAST_ROW).take_while(|row| {
            count += row.cells.len();
            count <= MOST_CELLS
        });
        find(&top.collect::<Vec<_>>()).map(|headings| headings.cells.len())
    };
    SEPARATORS.into_iter().rev().max_by_key(headings).unwrap_or(b',')
}

fn records<'a>(file: SourceFile, text: &'a str, separator: u8) -> impl Iterator<Item = Result<Record<'a>>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut fields = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let start = reader.position().clone();
        match reader.read_record(&mut fields) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(error) => return Some(Err(file.place(start.line() as usize, 0, "").error(error))),
        }
        let with_blanks =
            text.get(start.byte() as usize..reader.position().byte() as usize).unwrap_or_default();
        let raw = with_blanks.trim_start_matches('\n');
        let line = start.line() as usize + with_blanks.len() - raw.len();
        let filled = fields.iter().enumerate().filter(|(_, field)| !field.is_empty());
        let cells =
            filled.filter_map(|(column, field)| Cell::new(column, field)).take(MOST_CELLS + 1).collect();
        Some(Ok(Record { row: Row { line, cells }, raw, width: fields.len() }))
    })
}

/// The reader of CSV lets a quote run on to the next one or to the end of the file, which swallows cells and rows.
fn check_quotes(file: SourceFile, record: &Record, separator: char) -> Result<()> {
    let ends = [separator, '\n'];
    let mut rest = record.raw;
    loop {
        let fault = |cause: &str, help: &str| {
            let line = record.row.line + record.raw[..record.raw.len() - rest.len()].matches('\n').count();
            Err(file.place(line, 0, "").error(cause).help(help))
        };
        if let Some(opened) = rest.strip_prefix('"') {
            let help = "close the quote or take it out; a quote within a quoted cell is written twice";
            let Some((quoted, after)) = split_at_closing_quote(opened) else {
                return fault("a quote is opened here and never closed", help);
            };
            let ends_cell = after.split(ends).next().is_some_and(|trailing| trailing.trim().is_empty());
            if !ends_cell && quoted.contains(ends) {
                return fault("a quote is opened here, and the next one is not at the end of a cell", help);
            } else if holds_rows(quoted, separator, record.width) {
                let help =
                    "close the quote on this line, or if this is really one cell, take out its line breaks";
                return fault("a quote is opened here, and runs on over what look like other rows", help);
            }
            rest = after;
        } else {
            let cell = rest.split(ends).next().unwrap_or_default().trim();
            if cell.starts_with('"') && cell.matches('"').count() == 1 && !record.raw.starts_with('#') {
                let help = "take out the space before the quote, and close it";
                return fault("a quote that follows a space does not hold its cell together", help);
            }
        }
        let Some((_, next)) = rest.split_once(separator) else { return Ok(()) };
        rest = next;
    }
}

fn split_at_closing_quote(opened: &str) -> Option<(&str, &str)> {
    let mut at = 0;
    loop {
        at += opened[at..].find('"')?;
        if !opened[at..].starts_with("\"\"") {
            return Some((&opened[..at], &opened[at + 1..]));
        }
        at += 2;
    }
}

/// Whether a cell of several lines has the separators of a row in it. Those of prose have a space after them.
fn holds_rows(quoted: &str, separator: char, width: usize) -> bool {
    let after_each = || quoted.split(separator).skip(1);
    let tight = after_each().filter(|after| !after.starts_with([' ', '\n'])).count();
    let is_like_row = |line: &str| width > 3 && line.matches(separator).count() == width - 1;
    quoted.contains('\n') && (tight >= (width - 1).clamp(1, 3) || quoted.lines().skip(1).any(is_like_row))
}
