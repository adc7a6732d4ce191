//! Between the names that a map prints and the hexes that are played on.

use super::numbering::{Axis, Numbering};
use super::{FaultKind, InputError, Name, Place, Result, find};
use sandtable_geometry::hex::Hex;

/// A hex as the printed map has it: its column from the west, and its row from the south of all sheets. Each is from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Printed {
    /// From the west.
    pub column: i16,
    /// From the south.
    pub row: i16,
}

#[derive(Debug)]
struct Sheet {
    letter: String,
    rows: Axis,
    /// The rows of the sheets to its south.
    below: i16,
}

/// The names of a map's hexes, columns and rows.
#[derive(Debug)]
pub struct HexNames {
    numbering: Numbering,
    columns: Axis,
    /// From south to north.
    sheets: Vec<Sheet>,
    /// What is added to a line's place so that those which are shifted are even, as [`Hex::at`] has them.
    stagger: i16,
}

impl HexNames {
    /// `sheets` has each one's letter and rows, from south to north, and is not empty.
    pub fn new(
        numbering: Numbering,
        columns: i16,
        sheets: Vec<(String, i16)>,
        place: &Place,
    ) -> Result<HexNames> {
        place.require(
            !numbering.has_letters() || sheets[0].0.is_empty(),
            "a map has letters for its `sheets` or in its `numbering`, not both",
        )?;
        let mut below = 0;
        let sheet = |(letter, rows): (String, i16)| {
            below += rows;
            Sheet { letter, rows: numbering.rows(rows), below: below - rows }
        };
        let sheets: Vec<Sheet> = sheets.into_iter().map(sheet).collect();
        let columns = numbering.columns(columns);
        let staggered = if numbering.is_pointy() { sheets[0].rows } else { columns };
        let stagger = numbering.is_shifted(staggered.number(1)).into();
        Ok(HexNames { numbering, columns, sheets, stagger })
    }

    /// The printed map's north-east corner.
    pub fn extent(&self) -> Printed {
        Printed { column: self.columns.count, row: self.sheets.iter().map(|sheet| sheet.rows.count).sum() }
    }

    /// The hex that is played on.
    pub fn played(&self, Printed { column, row }: Printed) -> Hex {
        match self.numbering.is_pointy() {
            true => Hex::at(row + self.stagger, column),
            false => Hex::at(column + self.stagger, row),
        }
    }

    /// Where a hex is on the printed map.
    pub fn printed(&self, hex: Hex) -> Printed {
        let line = hex.column() - self.stagger;
        match self.numbering.is_pointy() {
            true => Printed { column: hex.row(), row: line },
            false => Printed { column: line, row: hex.row() },
        }
    }

    /// A point of the plane of [`Hex::centre`], as east and north on the printed map.
    pub fn drawn(&self, (x, y): (f64, f64)) -> (f64, f64) {
        if self.numbering.is_pointy() { (y, x) } else { (x, y) }
    }

    /// An offset as it would be if the numbers rose with a hex's column and row. Doing it twice undoes it.
    pub(super) fn as_numbered(&self, Hex { q, r }: Hex) -> Hex {
        let mut descends = [self.columns.descends, self.sheets[0].rows.descends];
        if self.numbering.is_pointy() {
            descends.reverse();
        }
        match descends {
            [false, false] => Hex { q, r },
            [true, false] => Hex { q: -q, r: q + r },
            [false, true] => Hex { q, r: -q - r },
            [true, true] => Hex { q: -q, r: -r },
        }
    }

    fn sheet_of(&self, row: i16) -> &Sheet {
        self.sheets.iter().rfind(|sheet| sheet.below < row).unwrap_or(&self.sheets[0])
    }

    /// Such as `A23.22`, or `C7`.
    pub fn name(&self, hex: Hex) -> String {
        let Printed { column, row } = self.printed(hex);
        let sheet = self.sheet_of(row);
        let (digits, mark) = if self.numbering.has_letters() { (1, "") } else { (2, ".") };
        let mut parts = [self.columns.label(column, digits), sheet.rows.label(row - sheet.below, digits)];
        if self.numbering.row_leads() {
            parts.reverse();
        }
        format!("{}{}", sheet.letter, parts.join(mark))
    }

    /// For the edge of a drawing.
    pub(super) fn column_label(&self, column: i16) -> String {
        self.columns.label(column, 2)
    }

    /// For the edge of a drawing.
    pub(super) fn row_label(&self, row: i16) -> String {
        let sheet = self.sheet_of(row);
        format!("{}.{}", sheet.letter, sheet.rows.label(row - sheet.below, 2))
            .trim_start_matches('.')
            .to_owned()
    }

    /// Splits `A23` into its sheet and the rest. One sheet needs no letter.
    fn on_sheet<'a>(&self, text: &'a str) -> std::result::Result<(&Sheet, &'a str), InputError> {
        if self.numbering.has_letters() {
            return Ok((&self.sheets[0], text));
        }
        let (letter, rest) = split_letters(text);
        let sheet = match letter {
            "" if self.sheets.len() == 1 => 0,
            _ if self.sheets[0].letter.is_empty() => {
                let error = InputError::new(format!("`{text}` has a letter, and this map's hexes have none"));
                return Err(error.help("write a hex like `08.05`, or set `map.numbering.letters`"));
            }
            _ => find("map sheet", letter, self.sheets.iter().map(|sheet| &sheet.letter))?,
        };
        Ok((&self.sheets[sheet], rest.trim_start_matches('.')))
    }

    /// The row of the joined map that `A22` names.
    pub fn row(&self, text: &str, place: &Place) -> Result<i16> {
        let (sheet, label) = self.on_sheet(text).map_err(|error| error.or_at(place))?;
        let Some(number) = sheet.rows.read(label).filter(|&number| sheet.rows.has(number)) else {
            let [first, last] = sheet.rows.ends(2);
            let letter = &sheet.letter;
            return Err(place.error(format!("`{text}` is not a row from {letter}{first} to {letter}{last}")));
        };
        Ok(sheet.below + sheet.rows.place(number))
    }

    /// The column that a grid's heading names.
    pub fn column(&self, text: &str, place: &Place) -> Result<i16> {
        let Some(number) = self.columns.read(text).filter(|&number| self.columns.has(number)) else {
            let [first, last] = self.columns.ends(1);
            let error = place.error(format!("`{text}` is not a column from {first} to {last}"));
            return Err(error.help("head each column with its number, or raise `map.columns`"));
        };
        Ok(self.columns.place(number))
    }

    /// The number that a column's label stands for, whether the map has it or not.
    pub fn column_number(&self, label: &Name) -> Result<i16> {
        self.columns
            .read(label)
            .ok_or_else(|| label.place.error(format!("`{}` is not a column", label.value)))
    }

    /// The number of a hex's column. A letter counts as its place in the alphabet.
    pub fn column_number_of(&self, hex: Hex) -> i16 {
        self.columns.number(self.printed(hex).column)
    }

    /// The hex that `A23.22` names.
    pub fn hex(&self, name: &Name) -> Result<Hex> {
        self.parse(name).map_err(|error| match error.kind() {
            FaultKind::Other => error.of_kind(FaultKind::NoSuchHex { name: name.value.clone() }),
            _ => error,
        })
    }

    /// The two parts of a name, of which the first has any letters.
    fn split<'a>(&self, name: &'a str) -> Option<(&'a str, &'a str)> {
        if self.numbering.has_letters() {
            let (letters, rest) = split_letters(name.trim());
            return Some((letters, rest.trim_start_matches(['.', ',', '-'])));
        }
        // Without a mark, as in `0823` or a spreadsheet's `823`, the last two digits are the second part.
        let digits = split_letters(name).1.trim_start();
        let run_together =
            (3..=4).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        name.split_once(['.', ',']).or_else(|| run_together.then(|| name.split_at(name.len() - 2)))
    }

    fn parse(&self, name: &Name) -> Result<Hex> {
        let malformed = || {
            let example = self.name(self.played(Printed { column: 1, row: 1 }));
            let error = name.place.error(format!("`{}` is not a hex", name.value));
            error.help(format!("write it like `{example}`"))
        };
        let (front, back) = self.split(name).ok_or_else(malformed)?;
        let (sheet, label) = self.on_sheet(front).map_err(|error| error.or_at(&name.place))?;
        let row_leads = self.numbering.row_leads();
        let [leading, trailing] =
            if row_leads { [sheet.rows, self.columns] } else { [self.columns, sheet.rows] };
        let (first, second) = leading.read(label).zip(trailing.read(back)).ok_or_else(malformed)?;
        let is_number = front.parse::<u8>().is_ok() && back.len() == 1 && name.place.is_in_spreadsheet();
        if is_number && second > 0 && trailing.has(10 * second) {
            let cause = format!(
                "`{}` is ambiguous: a spreadsheet drops the last 0 of {first:02}.{second}0, so it may be that or {first:02}.0{second}",
                name.value
            );
            let help =
                format!("leave out the dot, as in `{first:02}{second}0`, or format the column as text");
            return Err(name.place.error(cause).help(help));
        }
        let [column, row] = if row_leads { [second, first] } else { [first, second] };
        let nearest = self
            .played(Printed { column: self.columns.place(column), row: sheet.below + sheet.rows.place(row) });
        if leading.has(first) && trailing.has(second) {
            return Ok(nearest);
        }
        let cause = format!(
            "{} is off the map, whose sheet has {} columns and {} rows",
            name.value, self.columns.count, sheet.rows.count
        );
        Err(name.place.error(cause).help(format!("the nearest hex is `{}`", self.name(nearest))))
    }
}

fn split_letters(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()))
}
