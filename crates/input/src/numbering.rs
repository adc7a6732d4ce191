//! How a printed map numbers its hexes.

use super::Within;
use schemars::JsonSchema;
use serde::Deserialize;

/// How the printed map numbers its hexes.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Numbering {
    /// Whether a hex has a side (`flat`) or a corner (`pointy`) to the north. Left out, it is `flat`.
    top: Top,
    /// Which columns of flat hexes sit half a hex north, or which rows of pointy hexes sit half a hex east.
    /// The letter A counts as 1. Left out, it is `even`.
    shifted: Parity,
    /// The edge of the map that has the first row. Left out, it is `south`.
    rows_from: RowEdge,
    /// The edge of the map that has the first column. Left out, it is `west`.
    columns_from: ColumnEdge,
    /// The number of the first row, unless rows have letters. Left out, it is 1.
    first_row: Within<i16, 0, 1>,
    /// The number of the first column, unless columns have letters. Left out, it is 1.
    first_column: Within<i16, 0, 1>,
    /// Whether the column or the row comes first in a name such as `08.23`. Letters always come first. Left
    /// out, it is `columns`.
    leads: Lines,
    /// Whether the columns or the rows have letters, so that a hex is written like `C7`. Left out, both have
    /// numbers.
    letters: Option<Lines>,
    /// The letters that follow Z: AA, BB, CC (`doubled`) or AA, AB, AC (`counted`). Left out, it is
    /// `doubled`.
    after_z: AfterZ,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Top {
    Flat,
    Pointy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Parity {
    Even,
    Odd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum RowEdge {
    South,
    North,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ColumnEdge {
    West,
    East,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Lines {
    Columns,
    Rows,
}

/// `AA, BB, CC`, or `AA, AB, AC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum AfterZ {
    Doubled,
    Counted,
}

impl Default for Numbering {
    fn default() -> Numbering {
        Numbering {
            top: Top::Flat,
            shifted: Parity::Even,
            rows_from: RowEdge::South,
            columns_from: ColumnEdge::West,
            first_row: Within(1),
            first_column: Within(1),
            leads: Lines::Columns,
            letters: None,
            after_z: AfterZ::Doubled,
        }
    }
}

impl Numbering {
    /// A map of pointy hexes is played with north and east exchanged, and is drawn as it is printed.
    pub fn is_pointy(&self) -> bool {
        self.top == Top::Pointy
    }

    pub(super) fn has_letters(&self) -> bool {
        self.letters.is_some()
    }

    /// Whether a hex's name starts with its row.
    pub(super) fn row_leads(&self) -> bool {
        self.letters.unwrap_or(self.leads) == Lines::Rows
    }

    pub(super) fn is_shifted(&self, number: i16) -> bool {
        (number % 2 == 0) == (self.shifted == Parity::Even)
    }

    pub(super) fn columns(&self, count: i16) -> Axis {
        self.axis(Lines::Columns, count, self.first_column.0, self.columns_from == ColumnEdge::East)
    }

    pub(super) fn rows(&self, count: i16) -> Axis {
        self.axis(Lines::Rows, count, self.first_row.0, self.rows_from == RowEdge::North)
    }

    fn axis(&self, lines: Lines, count: i16, first: i16, descends: bool) -> Axis {
        let letters = (self.letters == Some(lines)).then_some(self.after_z);
        Axis { count, first: if letters.is_some() { 1 } else { first }, descends, letters }
    }
}

/// The columns of a map, or the rows of one sheet. A line's place is counted from 1, from the west or the south.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub count: i16,
    first: i16,
    pub descends: bool,
    letters: Option<AfterZ>,
}

impl Axis {
    /// A letter counts as its place in the alphabet.
    pub fn number(self, place: i16) -> i16 {
        self.first + if self.descends { self.count - place } else { place - 1 }
    }

    pub fn has(self, number: i16) -> bool {
        (self.first..self.first + self.count).contains(&number)
    }

    /// That of the nearest line, for a number that it does not have.
    pub fn place(self, number: i16) -> i16 {
        let from_first = number.clamp(self.first, self.first + self.count - 1) - self.first;
        if self.descends { self.count - from_first } else { from_first + 1 }
    }

    /// The number that a label stands for, whether the map has it or not.
    pub fn read(self, label: &str) -> Option<i16> {
        let label = label.trim();
        match self.letters {
            None => label.parse().ok(),
            Some(after_z) => (1..1000).find(|&number| lettered(number, after_z).eq_ignore_ascii_case(label)),
        }
    }

    /// A number has at least so many `digits`.
    pub fn label(self, place: i16, digits: usize) -> String {
        let number = self.number(place);
        self.letters.map_or_else(|| format!("{number:0digits$}"), |after_z| lettered(number, after_z))
    }

    /// The labels of the first line and the last.
    pub fn ends(self, digits: usize) -> [String; 2] {
        [self.first, self.first + self.count - 1].map(|number| self.label(self.place(number), digits))
    }
}

fn lettered(number: i16, after_z: AfterZ) -> String {
    let rounds = (number - 1) / 26;
    let letter = char::from(b'A' + ((number - 1) % 26) as u8).to_string();
    match after_z {
        _ if rounds == 0 => letter,
        AfterZ::Doubled => letter.repeat(1 + rounds as usize),
        AfterZ::Counted => lettered(rounds, after_z) + &letter,
    }
}
