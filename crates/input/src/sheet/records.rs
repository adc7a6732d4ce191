//! A spreadsheet read as a list: a record for each row, none of which needs an id.

use super::headings::Headings;
use super::row::Row;
use super::{check_value, typed};
use crate::library::Origin;
use crate::{At, BuiltInFiles, Diagnostics, Library, Node, Place, Reader, Result, fold};
use sandtable_core::SourceFile;
use std::path::PathBuf;

/// The rows of a spreadsheet under its headings.
#[derive(Debug)]
pub struct Records {
    /// The file on disk.
    pub files: Vec<PathBuf>,
    /// Of the columns that are read. Those of remarks are not.
    pub headings: Vec<At<String>>,
    /// Those that have anything in a column that is read.
    pub rows: Vec<Record>,
}

/// One row.
#[derive(Debug)]
pub struct Record {
    /// From 1.
    pub line: usize,
    /// Of the whole row.
    pub place: Place,
    /// By heading. A cell that shows a formula's failure is an error, which matters only if it is used.
    pub cells: Vec<Option<Result<Node>>>,
}

impl Records {
    /// Reads a CSV file, or a workbook's sheet as in `games.xlsx#March`. Its headings are the first row that has `key`.
    pub fn read(path: &str, key: &str) -> Result<Records> {
        let mut reader = Reader::default();
        let library = Library::new("spreadsheet", BuiltInFiles::default());
        let here = Origin::Disk(PathBuf::new());
        let (name, rows) = reader.rows(&library, path, &here, &|rows| Some(headed(rows, key)?.row))?;
        let file = SourceFile { name: &name, is_built_in: false, is_spreadsheet: true };
        let Some(headings) = headed(&rows, key) else {
            let place = file.place(rows.first().map_or(1, |row| row.line), 0, "");
            let error = place.error(format!("no column is headed `{key}`"));
            return Err(error.help("put a row of headings above the other rows"));
        };
        let top = file.place(headings.row.line, 0, "");
        headings.check(&top)?;
        let below = &rows[rows.partition_point(|row| row.line <= headings.row.line)..];
        let has_numbers =
            below.iter().any(|row| row.text(0).starts_with(|first: char| first.is_ascii_digit()));
        let sheet = Sheet { file, headings, has_numbers };
        let records = Diagnostics::gather(below.iter().map(|row| sheet.record(row)))?;
        let heading = |column| At {
            value: headings.at(column).to_owned(),
            place: file.place(headings.row.line, column, ""),
        };
        Ok(Records {
            files: reader.files,
            headings: sheet.columns().map(heading).collect(),
            rows: records.into_iter().flatten().collect(),
        })
    }
}

fn headed<'a>(rows: &'a [Row], key: &str) -> Option<Headings<'a>> {
    let is_comment = |row: &Row| row.text(0).starts_with('#') && row.text(0) != "#";
    let of = |row: &'a Row| {
        let cell = row.cells.iter().find(|cell| fold(&cell.text) == key)?;
        Some(Headings { row, key: cell.column })
    };
    let top = || rows.iter().take(Headings::LAST_ROW);
    // A first column of remarks may be headed `# game`.
    top().filter(|row| !is_comment(row)).find_map(of).or_else(|| top().find_map(of))
}

struct Sheet<'a> {
    file: SourceFile<'a>,
    headings: Headings<'a>,
    /// Some first cell starts with a digit, so `#4` may be `4` left out.
    has_numbers: bool,
}

impl Sheet<'_> {
    fn columns(&self) -> impl Iterator<Item = usize> {
        let all = self.headings.row.cells.iter().map(|cell| cell.column);
        all.filter(|&column| !self.headings.is_remark(column))
    }

    /// A first cell such as `#4` numbers its row, and any other that starts with `#` leaves it out.
    fn is_left_out(&self, row: &Row, place: &Place) -> Result<bool> {
        let Some(rest) = row.text(0).strip_prefix('#') else { return Ok(false) };
        let is_number = rest.trim_start().parse::<u32>().is_ok() && row.cells.len() > 1;
        if is_number && self.has_numbers {
            let cause =
                format!("`{}` is ambiguous: its `#` may number the row, or may leave it out", row.text(0));
            return Err(place
                .error(cause)
                .help("to leave it out, start it with `##`; to keep it, take out the `#`"));
        }
        let is_failed_formula = row.cells[0].flaw.is_some() && !rest.starts_with('#');
        Ok(!is_number && !is_failed_formula)
    }

    fn record(&self, row: &Row) -> Result<Option<Record>> {
        let place = self.file.place(row.line, 0, "");
        if self.is_left_out(row, &place)? || self.headings.are_repeated_by(row) {
            return Ok(None);
        }
        let first = self.headings.row.cells[0].column;
        let is_stray = |column: usize| column > first && self.headings.at(column).is_empty();
        if let Some(cell) = row.cells.iter().find(|cell| is_stray(cell.column)) {
            let cause = format!("`{}` is in column {}, which has no heading", cell.text, cell.column + 1);
            let help = "if a comma split a cell, put that cell in quotes; else head the column `notes`";
            return Err(place.error(cause).help(help));
        }
        let node = |column: usize| {
            let cell = row.cell(column)?;
            let place = self.file.place(row.line, column, self.headings.at(column));
            Some(check_value(cell, &place).map(|()| Node::new(typed(&cell.text), &place)))
        };
        let cells: Vec<_> = self.columns().map(node).collect();
        Ok(cells.iter().any(Option::is_some).then_some(Record { line: row.line, place, cells }))
    }
}
