//! The row that says what each column holds.

use super::row::Row;
use crate::patch::DEEPEST_KEY;
use crate::{Place, Result, fold};

/// The heading of the column that names each row: of a list, and of a map's grid.
const KEYS: [&str; 2] = ["id", "row"];
/// Columns that are for people.
const REMARKS: [&str; 4] = ["note", "notes", "comment", "comments"];
const MOST_TITLE_ROWS: usize = 50;
const MOST_COLUMNS: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Headings<'a> {
    pub row: &'a Row,
    /// The column of ids.
    pub key: usize,
}

impl<'a> Headings<'a> {
    /// They are sought among so many rows, comments included.
    pub const LAST_ROW: usize = 1000;

    /// The first row that has an `id` among other cells, or numbers after a blank corner.
    pub fn find(rows: &'a [Row]) -> Option<Headings<'a>> {
        let top = || rows.iter().take(Headings::LAST_ROW);
        let mut plain = top().filter(|row| !row.text(0).starts_with('#')).take(MOST_TITLE_ROWS);
        // A column that numbers the rows may be headed `#`.
        plain.find_map(Headings::of).or_else(|| top().filter(|row| row.text(0) == "#").find_map(Headings::of))
    }

    fn of(row: &'a Row) -> Option<Headings<'a>> {
        let [first, _, ..] = &row.cells[..] else { return None };
        let named = row.cells.iter().find(|cell| KEYS.contains(&fold(&cell.text).as_str()));
        let is_grid = row.cells.iter().all(|cell| cell.text.parse::<u16>().is_ok());
        let corner = first.column.checked_sub(1).filter(|_| is_grid);
        Some(Headings { row, key: named.map(|cell| cell.column).or(corner)? })
    }

    /// Empty for a column that has none.
    pub fn at(self, column: usize) -> &'a str {
        self.row.text(column)
    }

    pub fn is_grid(self) -> bool {
        fold(self.at(self.key)) != "id"
    }

    /// Whether a column is for people, and is not read.
    pub fn is_remark(self, column: usize) -> bool {
        let heading = self.at(column);
        heading.starts_with('#') || REMARKS.iter().any(|remark| heading.eq_ignore_ascii_case(remark))
    }

    /// Whether a row is these headings again, as at the top of each page.
    pub fn are_repeated_by(self, row: &Row) -> bool {
        row.cells == self.row.cells
    }

    pub fn check(self, place: &Place) -> Result<()> {
        let cells = &self.row.cells;
        place.require(
            cells.len() <= MOST_COLUMNS,
            format!("a spreadsheet may have at most {MOST_COLUMNS} columns"),
        )?;
        let mut seen: Vec<Vec<String>> = Vec::new();
        for cell in cells {
            super::check_value(cell, place)?;
            if self.is_remark(cell.column) {
                continue;
            }
            let heading = &cell.text;
            let keys: Vec<String> = heading.split('.').map(super::identity).collect();
            place.require(keys.len() <= DEEPEST_KEY && heading.len() <= 200, "a heading is too long")?;
            if seen.iter().any(|other| other.starts_with(&keys) || keys.starts_with(other)) {
                return Err(place
                    .error(format!("two columns are for `{heading}`"))
                    .help("remove one of them"));
            }
            seen.push(keys);
        }
        Ok(())
    }
}
