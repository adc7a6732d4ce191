//! A spreadsheet read as a table: an entry for each row, and a key for each column.

mod comments;
pub(crate) mod delimited;
mod headings;
mod ods;
pub(crate) mod records;
mod row;
pub(crate) mod workbook;
mod xlsx;

use crate::node::{Node, Value};
use crate::{Diagnostics, InputError, Place, Result, fold};
use comments::{Comments, RowKind};
use headings::Headings;
pub(crate) use row::Row;
use row::{Cell, Flaw, MOST_CELLS};
use sandtable_core::SourceFile;
use std::collections::HashMap;

/// Keys that mean something in every table.
const RESERVED: [&str; 3] = ["include", "source", "value"];

/// `table` is the one that includes the sheet, whose path and source it takes. A faulty row goes to `faults`.
pub(crate) fn read(file: SourceFile, rows: &[Row], table: &Node, faults: &mut Diagnostics) -> Result<Node> {
    let within = table.place.path().unwrap_or_default();
    let Some(headings) = Headings::find(rows) else {
        let help = "head the column that names each row `id`, or in a map's grid `row`";
        let line = rows.first().map_or(1, |row| row.line);
        return Err(file.place(line, 0, within).error("no row of headings was found").help(help));
    };
    let top = file.place(headings.row.line, 0, within);
    headings.check(&top)?;
    let (titles, below) = rows.split_at(rows.partition_point(|row| row.line < headings.row.line));
    let comments = Comments::new(headings, below);
    let is_entry = |row: &&Row| comments.kind_of(row) != RowKind::Comment;
    let mut sheet = Sheet {
        file,
        within,
        headings,
        entries: Node { source: table.source, ..Node::empty_table(&table.place) },
        ids: HashMap::new(),
    };
    let listed: Vec<&Row> = below.iter().filter(is_entry).filter(|row| sheet.has_content(row)).collect();
    titles
        .iter()
        .filter(|row| !row.text(0).starts_with('#'))
        .try_for_each(|row| sheet.check_title(row, &listed))?;
    if listed.is_empty() {
        return Err(top
            .error("there are no rows under these headings")
            .help("add some, or take out its `include`"));
    }
    for row in listed {
        let added = match comments.kind_of(row) {
            RowKind::Unclear => Err(sheet.unclear(row)),
            _ => sheet.add(row),
        };
        if faults.keep(added).is_none() {
            match row.cell(headings.key).filter(|id| id.flaw.is_none()) {
                Some(id) => {
                    [&id.text, id.text.trim_start_matches('#')].into_iter().for_each(|id| faults.gaps.add(id))
                }
                None => faults.gaps.add_unread(),
            }
        }
    }
    Ok(sheet.entries)
}

/// The headings of a sheet that fills a table.
pub(crate) fn find_headings(rows: &[Row]) -> Option<&Row> {
    Headings::find(rows).map(|headings| headings.row)
}

fn too_many_cells() -> InputError {
    InputError::new(format!("a spreadsheet may have at most {MOST_CELLS} cells"))
}

/// The form in which ids and headings are compared. `7` and `07` are the same.
fn identity(name: &str) -> String {
    name.parse::<i64>().map_or_else(|_| fold(name), |number| number.to_string())
}

fn check_value(cell: &Cell, place: &Place) -> Result<()> {
    let Cell { text, column, .. } = cell;
    match cell.flaw {
        None => Ok(()),
        Some(Flaw::ErrorValue) => Err(place
            .error(format!("`{text}` in column {} is a spreadsheet's error value", column + 1))
            .help("mend the cell's formula, or type its value")),
        Some(Flaw::NotCalculated) => Err(place
            .error(format!("the formula in column {} was saved without its result", column + 1))
            .help("open the workbook in a spreadsheet program, have it recalculate, and save it")),
    }
}

/// A table that is being filled from rows.
struct Sheet<'a> {
    file: SourceFile<'a>,
    /// The path of the table.
    within: &'a str,
    headings: Headings<'a>,
    entries: Node,
    /// The line of each id so far, by its [`identity`].
    ids: HashMap<String, usize>,
}

impl<'a> Sheet<'a> {
    fn place(&self, row: &Row, column: usize, keys: &str) -> Place {
        let dot = if keys.is_empty() { "" } else { "." };
        self.file.place(row.line, column, &format!("{}{dot}{}", self.within, keys.to_lowercase()))
    }

    /// The cells that are read, but for the id.
    fn values(&self, row: &'a Row) -> impl Iterator<Item = &'a Cell> + use<'a> {
        let headings = self.headings;
        row.cells.iter().filter(move |cell| cell.column != headings.key && !headings.is_remark(cell.column))
    }

    fn has_content(&self, row: &'a Row) -> bool {
        let is_filled = row.cell(self.headings.key).is_some() || self.values(row).next().is_some();
        is_filled && !self.headings.are_repeated_by(row)
    }

    /// Sorting a sheet can leave entries above its headings, where they would pass for titles.
    fn check_title(&self, title: &'a Row, listed: &[&Row]) -> Result<()> {
        let fits = title.cell(self.headings.key).is_some()
            && title.cells.iter().all(|cell| !self.headings.at(cell.column).is_empty());
        let is_telling = |cell: &&Cell| title.cells.len() > 2 || cell.text.parse::<i64>().is_err();
        let recurs = |cell: &Cell| listed.iter().any(|row| row.text(cell.column) == cell.text);
        let is_full = title.cells.len() > 2 && title.cells.len() == self.headings.row.cells.len();
        let has_figure = self.values(title).any(|cell| cell.text.parse::<i64>().is_ok());
        if fits && (is_full && has_figure || self.values(title).filter(is_telling).any(recurs)) {
            let cause = format!(
                "this row looks like an entry, but is above the headings in line {}",
                self.headings.row.line
            );
            return Err(self
                .place(title, 0, "")
                .error(cause)
                .help("move it under them, or start it with `#`"));
        }
        Ok(())
    }

    fn unclear(&self, row: &Row) -> InputError {
        let cause =
            format!("`{}` is ambiguous: its `#` may be part of it, or may leave the row out", row.text(0));
        let help = "to leave the row out, start it with `##`; to keep it, take out the `#` or put another column first";
        self.place(row, 0, "").error(cause).help(help)
    }

    /// Checks a row's id, and gives the place of its entry.
    fn check_id(&mut self, row: &Row) -> Result<Place> {
        let key = self.headings.key;
        let unnamed = self.place(row, key, "");
        let Some(cell) = row.cell(key) else {
            return Err(unnamed
                .error("this row has no id")
                .help("give it one, or start the row with `##` to leave it out"));
        };
        check_value(cell, &unnamed)?;
        let id = &cell.text;
        unnamed.require(id.len() <= 200, "an id may have at most 200 letters")?;
        let place = self.place(row, key, id);
        if fold(id) == fold(self.headings.at(key)) {
            let cause = format!("these headings differ from those in line {}", self.headings.row.line);
            return Err(unnamed.error(cause).help("give each table a sheet of its own"));
        } else if RESERVED.contains(&fold(id).as_str()) {
            return Err(place.error(format!("`{id}` is not free as an id")).help("choose another"));
        }
        match *self.ids.entry(identity(id)).or_insert(row.line) {
            first if first == row.line => Ok(place),
            first => Err(place
                .error(format!("`{id}` is also the id of line {first}"))
                .help("give each row its own id")),
        }
    }

    fn add(&mut self, row: &'a Row) -> Result<()> {
        let headings = self.headings;
        let place = self.check_id(row)?;
        let id = row.text(headings.key);
        let place_of = |cell: &Cell, keys: &str| self.place(row, cell.column, &format!("{id}.{keys}"));
        if let Some(Cell { text, column, .. }) =
            self.values(row).find(|cell| headings.at(cell.column).is_empty())
        {
            let help =
                "if a comma split a number or a list, put that cell in quotes; else head the column `notes`";
            return Err(place
                .error(format!("`{text}` is in column {}, which has no heading", column + 1))
                .help(help));
        }
        let node = |cell: &Cell| {
            let place = place_of(cell, headings.at(cell.column));
            check_value(cell, &place)?;
            Ok(Node {
                written: cell.written.as_deref().map(Into::into),
                ..Node::new(typed(&cell.text), &place)
            })
        };
        let (sources, cells): (Vec<&Cell>, Vec<&Cell>) =
            self.values(row).partition(|cell| headings.at(cell.column).eq_ignore_ascii_case("source"));
        let values = Diagnostics::gather(cells.iter().map(|cell| node(cell)))?;
        let source = sources.first().map(|cell| node(cell)?.read()).transpose()?.or(self.entries.source);
        let mut entry = Node { source, ..Node::empty_table(&place) };
        for (cell, value) in cells.into_iter().zip(values) {
            let keys = headings.at(cell.column);
            let mut ends = keys.match_indices('.').map(|(end, _)| end).chain([keys.len()]);
            let slot = ends.try_fold(&mut entry, |table, end| {
                table.entry(keys[..end].rsplit('.').next()?, &place_of(cell, &keys[..end]))
            });
            // No heading leads through another's value.
            if let Some(slot) = slot {
                *slot = Node { source, ..value };
            }
        }
        if let Some(slot) = self.entries.entry(id, &place) {
            *slot = entry;
        }
        Ok(())
    }
}

fn typed(text: &str) -> Value {
    match text.parse::<i64>() {
        Ok(whole) if whole.to_string() == text => Value::Whole(whole),
        _ => Value::Text(text.to_owned()),
    }
}
