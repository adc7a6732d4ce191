//! Where a value came from.

use super::{InputError, Result, printable};
use serde::de::value::MapDeserializer;
use serde::de::{Deserialize, Deserializer, Error, IntoDeserializer, MapAccess, Visitor};
use std::fmt::{self, Display};
use std::sync::Arc;

/// A file that values are read from.
#[derive(Clone, Copy, Debug)]
pub struct SourceFile<'a> {
    /// As messages give it. It must be printable.
    pub name: &'a str,
    /// The program carries it.
    pub is_built_in: bool,
    /// Its lines are rows of cells.
    pub is_spreadsheet: bool,
}

impl SourceFile<'_> {
    /// The place of the value at a dotted `path`, which must be printable. `offset` tells apart the values of one line.
    pub fn place(self, line: usize, offset: usize, path: &str) -> Place {
        let colon = if path.is_empty() { "" } else { ": " };
        let spot = Spot {
            name_length: self.name.len(),
            line,
            offset,
            is_built_in: self.is_built_in,
            is_spreadsheet: self.is_spreadsheet,
        };
        Place(Arc::new(Parts { label: format!("{}:{line}{colon}{path}", self.name), spot: Some(spot) }))
    }
}

/// `file:line: path`, or an option of the command line. It is cheap to copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(Arc<Parts>);

#[derive(Debug, Default, PartialEq, Eq)]
struct Parts {
    label: String,
    spot: Option<Spot>,
}

/// A position in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    /// Of the file's name, with which the label starts.
    name_length: usize,
    line: usize,
    offset: usize,
    is_built_in: bool,
    is_spreadsheet: bool,
}

impl Place {
    /// One that is in no file.
    pub fn new(label: impl AsRef<str>) -> Place {
        Place(Arc::new(Parts { label: printable(label.as_ref()), spot: None }))
    }

    /// As messages give it.
    pub fn as_str(&self) -> &str {
        &self.0.label
    }

    /// The name of its file, and its line or row from 1.
    pub fn file_and_line(&self) -> Option<(&str, usize)> {
        let spot = self.0.spot?;
        Some((self.as_str().get(..spot.name_length)?, spot.line))
    }

    /// The name of its file.
    pub fn file(&self) -> Option<&str> {
        Some(self.file_and_line()?.0)
    }

    /// The dotted path of a value in a file.
    pub fn path(&self) -> Option<&str> {
        let (file, line) = self.file_and_line()?;
        self.as_str().get(format!("{file}:{line}: ").len()..)
    }

    /// Whether it is in a file that the program carries.
    pub fn is_built_in(&self) -> bool {
        self.0.spot.is_some_and(|spot| spot.is_built_in)
    }

    /// Whether it is a row or a cell.
    pub fn is_in_spreadsheet(&self) -> bool {
        self.0.spot.is_some_and(|spot| spot.is_spreadsheet)
    }

    /// Whether both are one position in a file, whatever their paths.
    pub(super) fn is_same_spot(&self, other: &Place) -> bool {
        self.0.spot == other.0.spot && self.file() == other.file()
    }

    /// An error here.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).or_at(self)
    }

    /// Fails here with `cause` unless `fine`.
    pub fn require(&self, fine: bool, cause: impl Display) -> Result<()> {
        if fine { Ok(()) } else { Err(self.error(cause)) }
    }
}

/// A place passes through serde, to a type that keeps it, as a map from its label to the fields of its spot.
impl<'de, 'a, E: Error> IntoDeserializer<'de, E> for &'a Place {
    type Deserializer = MapDeserializer<'de, std::iter::Once<(&'a str, Vec<usize>)>, E>;

    fn into_deserializer(self) -> Self::Deserializer {
        let fields = self.0.spot.map(|spot| {
            vec![
                spot.name_length,
                spot.line,
                spot.offset,
                spot.is_built_in.into(),
                spot.is_spreadsheet.into(),
            ]
        });
        MapDeserializer::new(std::iter::once((self.as_str(), fields.unwrap_or_default())))
    }
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Place, D::Error> {
        deserializer.deserialize_map(PlaceVisitor)
    }
}

struct PlaceVisitor;

impl<'de> Visitor<'de> for PlaceVisitor {
    type Value = Place;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a place")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Place, A::Error> {
        let (label, fields): (String, Vec<usize>) = map.next_entry()?.unwrap_or_default();
        let spot =
            fields.try_into().ok().map(|[name_length, line, offset, built_in, spreadsheet]: [usize; 5]| {
                Spot {
                    name_length,
                    line,
                    offset,
                    is_built_in: built_in != 0,
                    is_spreadsheet: spreadsheet != 0,
                }
            });
        Ok(Place(Arc::new(Parts { label, spot })))
    }
}
