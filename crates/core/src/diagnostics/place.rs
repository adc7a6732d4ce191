//! Where a value came from.

use super::{InputError, Result, printable};
use std::fmt::Display;
use std::sync::Arc;

/// `file:line: key`, or an option of the command line.
///
/// It is one string, which serde can carry: the label, and for a file a second line of the length of
/// its name, the line, and a number that tells apart the values of one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(pub Arc<str>);

impl Place {
    pub fn new(label: impl AsRef<str>) -> Place {
        Place(printable(label.as_ref()).into())
    }

    /// `file` and `path` must be printable.
    pub fn in_file(file: &str, line: usize, path: &str, serial: usize) -> Place {
        let colon = if path.is_empty() { "" } else { ": " };
        Place(format!("{file}:{line}{colon}{path}\n{} {line} {serial}", file.len()).into())
    }

    /// As [`Place::in_file`], for a cell under a column's heading.
    pub fn in_cell(file: &str, line: usize, path: &str, column: usize) -> Place {
        Place(format!("{} cell", Place::in_file(file, line, path, column).0).into())
    }

    pub fn as_str(&self) -> &str {
        self.0.split('\n').next().unwrap_or_default()
    }

    pub fn file_and_line(&self) -> Option<(&str, usize)> {
        let mut numbers = self.0.split_once('\n')?.1.split(' ').map(|number| number.parse().ok());
        Some((&self.0[..numbers.next()??], numbers.next()??))
    }

    /// The dotted path of a value in a file.
    pub fn path(&self) -> Option<&str> {
        Some(self.as_str()[self.file_and_line()?.0.len()..].split_once(": ")?.1)
    }

    pub fn is_built_in(&self) -> bool {
        self.0.starts_with("built-in ")
    }

    pub fn is_in_spreadsheet(&self) -> bool {
        self.0.split_once('\n').is_some_and(|(_, numbers)| numbers.ends_with("cell"))
    }

    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).or_at(self)
    }

    /// Fails here with `cause` unless `fine`.
    pub fn require(&self, fine: bool, cause: impl Display) -> Result<()> {
        if fine { Ok(()) } else { Err(self.error(cause)) }
    }
}
