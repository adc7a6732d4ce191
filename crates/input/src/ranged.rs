//! Values that may lie anywhere in a range: a scenario's estimates, and a policy's weights.

use super::Result;
use super::node::{Node, Value};

/// A value with its range. The range is stretched, if need be, to hold it.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranged {
    /// Its dotted path.
    pub path: String,
    /// As `--set` takes it.
    pub value: String,
    span: Span,
}

#[derive(Clone, Debug, PartialEq)]
enum Span {
    /// The least, the value and the most.
    Whole([f64; 3]),
    Decimal([f64; 3]),
    /// Switches, words and lists: the ends, with the value between them if it is neither.
    Choice(Vec<String>),
}

/// A value and the ends of its range, each as `--set` takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stated {
    /// The value.
    pub value: String,
    /// The low end.
    pub low: String,
    /// The high end.
    pub high: String,
}

impl Node {
    /// Its range, if it has one. `path` is its own.
    pub(super) fn own_range(&self, path: &str) -> Option<Ranged> {
        Some(Ranged::new(path.to_owned(), self, self.range.as_deref()?))
    }

    /// Gives it another value and range, of the kind that it has.
    pub(super) fn restate(&mut self, stated: &Stated) {
        let is_decimal = self.own_range("").is_some_and(|ranged| matches!(ranged.span, Span::Decimal(_)));
        let read = |text: &str| match text.parse() {
            Ok(decimal) if is_decimal => Value::Decimal(decimal),
            _ => self.replacement(text, &self.place),
        };
        let value = read(&stated.value);
        let ends = [&stated.low, &stated.high].map(|end| Node::new(read(end), &self.place));
        self.value = value;
        self.range = Some(ends.into());
        self.written = None;
    }

    /// Each value in this tree that has a range.
    pub fn ranged(&self) -> Vec<Ranged> {
        let each = |(path, leaf): (Vec<&str>, &Node)| {
            leaf.range.as_ref().and_then(|_| leaf.own_range(&path.join(".")))
        };
        self.leaves().into_iter().filter_map(each).filter(|ranged| !ranged.ends().is_empty()).collect()
    }

    /// Takes the ranges off all the values that come from built-in files.
    pub(super) fn trust_built_in(&mut self) {
        if self.place.is_built_in() {
            self.range = None;
        }
        if let Value::Table(entries) = &mut self.value {
            entries.values_mut().for_each(|(_, inner)| inner.trust_built_in());
        }
    }

    /// As `--set`, but the value keeps its range and its place, and any path may be added.
    pub fn retune(&mut self, path: &str, text: &str) -> Result<()> {
        let place = self.place.clone();
        let entry = path.split('.').try_fold(self, |table, key| table.entry(key, &place));
        let entry =
            entry.ok_or_else(|| place.error(format!("`{path}` leads through a value, not a table")))?;
        entry.value = entry.replacement(text, &entry.place);
        entry.written = None;
        Ok(())
    }
}

impl Ranged {
    pub(super) fn new(path: String, node: &Node, [low, high]: &[Node; 2]) -> Ranged {
        let number = |node: &Node| match node.value {
            Value::Whole(whole) => Some(whole as f64),
            Value::Decimal(decimal) => Some(decimal),
            _ => None,
        };
        let three = [low, node, high];
        let span = match three.map(number) {
            [Some(low), Some(value), Some(high)] => {
                let numbers = [low.min(high).min(value), value, low.max(high).max(value)];
                let is_whole = three.iter().all(|node| matches!(node.value, Value::Whole(_)));
                if is_whole { Span::Whole(numbers) } else { Span::Decimal(numbers) }
            }
            _ => {
                let mut choices: Vec<String> = three.map(Node::as_setting).into();
                choices.dedup();
                Span::Choice(choices)
            }
        };
        Ranged { path, value: node.as_setting(), span }
    }

    /// The value and both ends.
    pub fn stated(&self) -> Stated {
        Stated { value: self.value.clone(), low: self.at(0.0), high: self.at(1.0) }
    }

    /// Whether its settings are numbers, and not switches, words or lists.
    pub fn is_number(&self) -> bool {
        !matches!(self.span, Span::Choice(_))
    }

    /// The ends of the range that are not the value itself.
    pub fn ends(&self) -> Vec<String> {
        let own = self.at(self.position());
        let mut ends = vec![self.at(0.0), self.at(1.0)];
        ends.dedup();
        ends.retain(|end| *end != own);
        ends
    }

    /// The share of the range that one setting takes up; 0 for decimals.
    pub fn grain(&self) -> f64 {
        match &self.span {
            Span::Whole([low, _, high]) => 1.0 / (high - low + 1.0),
            Span::Decimal(_) => 0.0,
            Span::Choice(choices) => 1.0 / choices.len() as f64,
        }
    }

    /// Where the value lies, from 0 to 1.
    pub fn position(&self) -> f64 {
        self.position_of(&self.value).unwrap_or(0.5)
    }

    /// Where another setting lies, or the nearer end. `None` if it is no setting of this kind.
    pub fn position_of(&self, setting: &str) -> Option<f64> {
        let position = match &self.span {
            Span::Whole([low, ..]) => (setting.parse::<f64>().ok()? - low + 0.5) * self.grain(),
            Span::Decimal([low, _, high]) => {
                (setting.parse::<f64>().ok()? - low) / (high - low).max(f64::MIN_POSITIVE)
            }
            Span::Choice(choices) => {
                (choices.iter().position(|choice| choice == setting)? as f64 + 0.5) * self.grain()
            }
        };
        Some(position.clamp(0.0, 1.0))
    }

    /// The setting at a position, or at the nearer end. A decimal has six digits.
    pub fn at(&self, position: f64) -> String {
        let position = position.clamp(0.0, 1.0);
        match &self.span {
            Span::Whole([low, _, high]) => {
                ((low + (position / self.grain()).floor()).min(*high) as i64).to_string()
            }
            Span::Decimal([low, _, high]) => {
                let value = low + position * (high - low);
                format!("{value:.5e}").parse().unwrap_or(value).to_string()
            }
            Span::Choice(choices) => {
                choices[((position / self.grain()) as usize).min(choices.len() - 1)].clone()
            }
        }
    }

    /// The setting for a `chance` from 0 to 1. A number is as likely to be under the value as over it,
    /// and each choice is as likely as any other.
    pub fn drawn(&self, chance: f64) -> String {
        let middle = if matches!(self.span, Span::Choice(_)) { 0.5 } else { self.position() };
        self.at(if chance < 0.5 {
            2.0 * chance * middle
        } else {
            middle + (2.0 * chance - 1.0) * (1.0 - middle)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::Reader;
    use proptest::prelude::*;

    fn ranged(text: &str) -> Vec<super::Ranged> {
        let library = crate::Registry::new("").scenarios;
        Reader::open_text(&library, "a.toml", &format!("format = 1\n{text}")).unwrap().ranged()
    }

    #[test]
    fn each_kind_of_value_has_the_ends_that_differ_from_it() {
        let text = "a = { value = 3, range = [1, 3] }\nb.c = { value = true, range = [false, true] }\n\
            d = { value = \"x\", range = [\"w\", \"y\"] }\ne = { value = 0.5, range = [0.1, 2] }\nf = { value = 1, range = [1, 1] }\ng = 4";
        let ends: Vec<String> =
            ranged(text).iter().map(|it| format!("{}: {}", it.path, it.ends().join(" "))).collect();
        assert_eq!(ends, ["a: 1", "b.c: false", "d: w y", "e: 0.1 2"]);
    }

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(200))]
        #[test]
        fn a_draw_keeps_to_the_range_and_the_value_is_its_median(
            low in -500i64..500, under in 0i64..300, over in 1i64..300, chance in 0.0..1.0,
        ) {
            let value = low + under;
            let high = low + under + over;
            let it = ranged(&format!("a = {{ value = {value}, range = [{low}, {high}] }}")).remove(0);
            let within = if chance < 0.5 { low..=value } else { value..=high };
            prop_assert!(within.contains(&it.drawn(chance).parse().unwrap()));
            prop_assert_eq!([it.at(0.0), it.at(it.position()), it.at(1.0)], [low, value, high].map(|n| n.to_string()));
        }
    }
}
