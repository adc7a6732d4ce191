//! The ways in which a number, a switch or a list may be written.

use crate::node::{Node, Value};
use crate::{FaultKind, InputError, Result};
use std::borrow::Cow;
use std::fmt::Display;

/// The words for true, in any letter case.
pub(crate) const YES: [&str; 5] = ["true", "yes", "y", "x", "1"];
/// The words for false.
pub(crate) const NO: [&str; 4] = ["false", "no", "n", "0"];

impl Node {
    pub(super) fn expected(&self, wanted: impl Display) -> InputError {
        let found = if self.is_table() { "a table".to_owned() } else { self.literal() };
        let found: String = found.chars().take(80).collect();
        self.place.error(format!("expected {wanted}, found {found}")).of_kind(FaultKind::WrongType)
    }

    pub(super) fn whole(&self, least: i64, most: i64) -> Result<i64> {
        if let Some(written) = &self.written {
            self.refuse_thousands(written)?;
        }
        let whole = match self.value {
            Value::Whole(whole) => Some(whole),
            _ => self.number()?.filter(|number| number.fract() == 0.0).map(|number| number as i64),
        };
        let whole = whole.ok_or_else(|| self.expected("a whole number"))?;
        if (least..=most).contains(&whole) {
            return Ok(whole);
        }
        Err(self.expected(format!("a whole number from {least} to {most}")).of_kind(FaultKind::OutOfRange))
    }

    /// A number of any kind, or text that spells one with a decimal point or comma.
    pub fn number(&self) -> Result<Option<f64>> {
        match &self.value {
            Value::Whole(whole) => Ok(Some(*whole as f64)),
            Value::Decimal(decimal) => Ok(Some(*decimal)),
            Value::Text(text) => self.refuse_thousands(text).map(|()| spelt_number(text)),
            _ => Ok(None),
        }
    }

    /// `10.000` is ten to some, and ten thousand to others.
    fn refuse_thousands(&self, text: &str) -> Result<()> {
        let has_three_decimals = text.split_once(['.', ',']).is_some_and(|(_, rest)| rest.len() == 3);
        if has_three_decimals && spelt_number(text).is_some_and(|number| number.abs() >= 1.0) {
            let cause = format!("\"{text}\" is ambiguous: its mark may be for decimals or for thousands");
            return Err(self
                .place
                .error(cause)
                .help("write thousands with no mark, and at most two decimals"));
        }
        Ok(())
    }

    pub(super) fn flag(&self) -> Result<bool> {
        match self.as_setting().to_lowercase().as_str() {
            word if YES.contains(&word) => Ok(true),
            word if NO.contains(&word) => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// The items of a list. A lone value is a list of one, and text is split at semicolons or else commas.
    pub(super) fn listed(&self) -> Result<Cow<'_, [Node]>> {
        match (&self.value, &self.written) {
            (Value::Whole(whole), Some(written)) => {
                let cause =
                    format!("`{written}` is ambiguous: it may be the number {whole}, or a list of two");
                Err(self.place.error(cause).help(format!("write `{whole}`, or put a space after the comma")))
            }
            (Value::Text(text), _) if text.contains(';') || is_one_hex(text) => {
                Ok(self.split(text, ';').into())
            }
            (Value::Text(text), _) => Ok(self.split(text, ',').into()),
            _ => Ok(self.items().into()),
        }
    }

    /// The items of a list of a known length, which tells a pair such as `0,2` from a hex or a decimal.
    pub(super) fn tuple(&self, length: usize) -> Result<Cow<'_, [Node]>> {
        let items = match (&self.value, self.written.as_deref()) {
            (Value::Whole(_), Some(text)) => self.split(text, ',').into(),
            (Value::Text(text), _) if length > 1 && is_one_hex(text) => self.split(text, ',').into(),
            _ => self.listed()?,
        };
        if items.len() == length { Ok(items) } else { Err(self.expected(format!("a list of {length}"))) }
    }

    fn split(&self, text: &str, mark: char) -> Vec<Node> {
        let parts = text.split(mark).map(str::trim).filter(|part| !part.is_empty());
        parts.map(|part| Node::new(Value::Text(part.to_owned()), &self.place)).collect()
    }
}

fn spelt_number(text: &str) -> Option<f64> {
    let text = text.replace(['−', '–'], "-").replace(',', ".");
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Such as `8,01`, from a spreadsheet with decimal commas. `101,102` is two.
fn is_one_hex(text: &str) -> bool {
    text.split_once(',').is_some_and(|(front, row)| {
        let column = front.trim_start_matches(char::is_alphabetic);
        column.parse::<u8>().is_ok() && row.parse::<u8>().is_ok() && column.len().min(row.len()) < 3
    })
}
