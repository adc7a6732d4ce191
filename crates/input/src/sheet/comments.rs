//! Tells a comment, or a row that `#` leaves out, from a row that starts with a name such as `#4 Commando`.

use super::headings::Headings;
use super::row::Row;
use crate::{Colour, fold};

/// The headings of columns whose cells may be any text.
const FREE_TEXT: [&str; 2] = ["name", "title"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RowKind {
    Entry,
    Comment,
    /// It could be either.
    Unclear,
}

/// What the other rows of a sheet say of one that starts with `#`.
pub(super) struct Comments<'a> {
    headings: Headings<'a>,
    /// Some first cell starts with a digit, so `#4` may be `4` left out.
    has_digits: bool,
    /// Some first cell is like `3 Commando`, so `#4 Commando` may be `4 Commando` left out.
    has_numbered: bool,
}

/// A number and then words.
fn is_numbered(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

impl<'a> Comments<'a> {
    pub fn new(headings: Headings<'a>, rows: &[Row]) -> Comments<'a> {
        Comments {
            headings,
            has_digits: headings.is_grid() || rows.iter().any(|row| starts_with_digit(row.text(0))),
            has_numbered: rows.iter().any(|row| is_numbered(row.text(0))),
        }
    }

    pub fn kind_of(&self, row: &Row) -> RowKind {
        let Some(rest) = row.text(0).strip_prefix('#') else { return RowKind::Entry };
        let is_ruler = row.cells.iter().all(|cell| cell.text.chars().all(|letter| letter == '#'));
        if row.cells[0].flaw.is_some() && !is_ruler {
            RowKind::Entry
        } else if row.cells.len() == 1 || rest.starts_with('#') || self.headings.at(0).is_empty() {
            RowKind::Comment
        } else if self.headings.key == 0 {
            self.by_id(rest)
        } else {
            self.by_other_cell(rest, row)
        }
    }

    /// `rest` follows the `#` in the column of ids.
    fn by_id(&self, rest: &str) -> RowKind {
        if is_numbered(rest) {
            if self.has_numbered { RowKind::Unclear } else { RowKind::Entry }
        } else if starts_with_digit(rest) && !self.has_digits {
            RowKind::Unclear
        } else {
            RowKind::Comment
        }
    }

    /// `rest` follows the `#` in a first column that is not that of ids.
    fn by_other_cell(&self, rest: &str, row: &Row) -> RowKind {
        let heading = fold(self.headings.at(0));
        let is_name = FREE_TEXT.contains(&heading.as_str());
        let is_number = rest.parse::<u32>().is_ok();
        let is_prose = rest.is_empty() || rest.starts_with(' ');
        let is_entry = Colour::try_from(row.text(0).to_owned()).is_ok()
            || is_name && (is_numbered(rest) && !self.has_numbered || is_number)
            || heading == "#" && is_number;
        let may_be_entry = is_numbered(rest)
            || is_name && starts_with_digit(rest.trim_start())
            || !is_prose && (is_name || self.headings.is_remark(0))
            || rest.is_empty() && heading == "symbol";
        if is_entry {
            RowKind::Entry
        } else if may_be_entry && row.cell(self.headings.key).is_some() {
            RowKind::Unclear
        } else {
            RowKind::Comment
        }
    }
}
