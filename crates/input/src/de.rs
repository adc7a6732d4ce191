//! Typed reading of the tree through serde, with errors placed at the value that caused them.

use super::node::{Node, Value};
use super::{InputError, Place, Result, find};
use sandtable_core::FaultKind;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use std::fmt::Display;

/// The name by which [`At`] asks for a value's place.
const AT: &str = "$at";
/// The name by which [`TableOr`] asks whether a value is a table.
const TABLE_OR: &str = "$table_or";

/// A value with its place, for checks that come after reading.
#[derive(Clone, Debug, Default)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
}

impl<T> std::ops::Deref for At<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl At<String> {
    /// The position of this name among `known`, each of which is a `what`.
    pub fn among<S: AsRef<str>>(&self, what: &str, known: impl IntoIterator<Item = S>) -> Result<usize> {
        find(what, self, known).map_err(|error| error.or_at(&self.place))
    }
}

impl<T: Copy + PartialOrd + Display> At<T> {
    /// The value, if it is from `least` to `most`.
    pub fn within(&self, least: T, most: T) -> Result<T> {
        if least <= self.value && self.value <= most {
            return Ok(self.value);
        }
        let nearest = if self.value > most { most } else { least };
        let error = self.place.error(format!("{} is outside {least} to {most}", self.value));
        Err(error.clue(FaultKind::Outside(nearest.to_string())))
    }
}

/// What may be written as a table or in some other way.
#[derive(Clone, Debug, schemars::JsonSchema)]
#[schemars(untagged)]
pub enum TableOr<T, U> {
    Table(T),
    Other(U),
}

impl<'de, T: Deserialize<'de>, U: Deserialize<'de>> Deserialize<'de> for TableOr<T, U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Either<T, U>(std::marker::PhantomData<(T, U)>);
        impl<'de, T: Deserialize<'de>, U: Deserialize<'de>> Visitor<'de> for Either<T, U> {
            type Value = TableOr<T, U>;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a table or another value")
            }
            fn visit_some<D: Deserializer<'de>>(
                self,
                table: D,
            ) -> std::result::Result<Self::Value, D::Error> {
                T::deserialize(table).map(TableOr::Table)
            }
            fn visit_newtype_struct<D: Deserializer<'de>>(
                self,
                other: D,
            ) -> std::result::Result<Self::Value, D::Error> {
                U::deserialize(other).map(TableOr::Other)
            }
        }
        deserializer.deserialize_newtype_struct(TABLE_OR, Either(std::marker::PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Pair<T>(std::marker::PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Pair<T> {
            type Value = At<T>;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a value with its place")
            }
            fn visit_map<A: de::MapAccess<'de>>(self, mut pair: A) -> std::result::Result<At<T>, A::Error> {
                let (place, value) =
                    pair.next_entry::<String, T>()?.ok_or_else(|| de::Error::missing_field(AT))?;
                Ok(At { value, place: Place(place.into()) })
            }
        }
        deserializer.deserialize_newtype_struct(AT, Pair(std::marker::PhantomData))
    }
}

impl Node {
    /// Reads it as a `T`. A key that `T` does not have is an error.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        self.placed(T::deserialize(self))
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.or_at(&self.place))
    }

    fn expected(&self, wanted: impl Display) -> InputError {
        let found = if let Value::Table(_) = self.value { "a table".to_owned() } else { self.literal() };
        self.place.error(format!("expected {wanted}, found {}", found.chars().take(80).collect::<String>()))
    }

    fn whole(&self, least: i64, most: i64) -> Result<i64> {
        let whole = match &self.value {
            Value::Whole(whole) => Some(*whole),
            Value::Decimal(decimal) if decimal.fract() == 0.0 => Some(*decimal as i64),
            Value::Text(_) => {
                self.number()?.filter(|number| number.fract() == 0.0).map(|number| number as i64)
            }
            _ => None,
        };
        let whole = whole.ok_or_else(|| self.expected("a whole number"))?;
        Some(whole).filter(|whole| (least..=most).contains(whole)).ok_or_else(|| {
            let error = self.expected(format!("a whole number from {least} to {most}"));
            error.clue(FaultKind::Outside(whole.clamp(least, most).to_string()))
        })
    }

    /// A number of any kind, or text that spells one with a decimal point or comma.
    pub fn number(&self) -> Result<Option<f64>> {
        let text = match &self.value {
            Value::Whole(whole) => return Ok(Some(*whole as f64)),
            Value::Decimal(decimal) => return Ok(Some(*decimal)),
            Value::Text(text) => text.replace(['−', '–'], "-").replace(',', "."),
            _ => return Ok(None),
        };
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        if number.is_some_and(|number| number.abs() >= 1.0)
            && text.split_once('.').is_some_and(|(_, rest)| rest.len() == 3)
        {
            let cause =
                format!("{} is ambiguous: its mark may be for decimals or for thousands", self.literal());
            return Err(self
                .place
                .error(cause)
                .help("write thousands with no mark, and at most two decimals"));
        }
        Ok(number)
    }

    /// The items of a list. A lone value is a list of one, and text is split at commas and semicolons.
    fn listed(&self) -> std::borrow::Cow<'_, [Node]> {
        let Value::Text(text) = &self.value else { return self.items().into() };
        let is_hex = |(column, row): (&str, &str)| {
            column.trim_start_matches(char::is_alphabetic).parse::<u8>().is_ok() && row.parse::<u8>().is_ok()
        };
        let marks: &[char] =
            if text.contains(';') || text.split_once(',').is_some_and(is_hex) { &[';'] } else { &[','] };
        let parts = text.split(marks).map(str::trim).filter(|part| !part.is_empty());
        parts.map(|part| Node::new(Value::Text(part.to_owned()), &self.place)).collect()
    }

    fn table<'de, V: Visitor<'de>>(&self, entries: Vec<(&str, &Node)>, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Table(_) => self.placed(visitor.visit_map(Entries { entries, read: 0 })),
            _ => Err(self.expected("a table")),
        }
    }
}

struct Entries<'a> {
    entries: Vec<(&'a str, &'a Node)>,
    read: usize,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = InputError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.entries.get(self.read).map(|&(key, node)| node.placed(seed.deserialize(Key(key)))).transpose()
    }

    /// A misspelt id makes a new entry that lacks most keys, so its error names the likely one.
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (key, node) = self.entries[self.read];
        self.read += 1;
        node.placed(seed.deserialize(node)).map_err(|error| {
            let fuller = |&&(other, its): &&(&str, &Node)| {
                its.entries().count() > node.entries().count() && strsim::damerau_levenshtein(key, other) <= 2
            };
            match self
                .entries
                .iter()
                .find(fuller)
                .filter(|_| matches!(error.clue.as_deref(), Some(FaultKind::Missing(_))))
            {
                Some((other, _)) if error.place() == Some(&node.place) => {
                    error.or_help(format!("`{key}` is a new entry; did you mean `{other}`?"))
                }
                _ => error,
            }
        })
    }
}

/// A table's key, or a word that names one of an enum's variants.
struct Key<'a>(&'a str);

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(words[find("word", self.0, words)?].into_deserializer())
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, InputError> for &Node {
    type Deserializer = Self;
    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.visit_i64(self.whole(<$type>::MIN.into(), <$type>::MAX.into())?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &Node {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(match &self.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Whole(whole) => visitor.visit_i64(*whole),
            Value::Decimal(decimal) => visitor.visit_f64(*decimal),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        })
    }

    whole_numbers!(deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32);
    whole_numbers!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(match &self.value {
            Value::Flag(flag) => *flag,
            _ => match self.as_setting().to_lowercase().as_str() {
                "true" | "yes" | "y" | "x" | "1" => true,
                "false" | "no" | "n" | "0" => false,
                _ => return Err(self.expected("true or false")),
            },
        })
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number()?.ok_or_else(|| self.expected("a number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(match &self.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Whole(whole) => visitor.visit_string(whole.to_string()),
            _ => Err(self.expected("text in quotes")),
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value> {
        self.placed(match name {
            AT => visitor.visit_map(MapDeserializer::new([(&*self.place.0, self)].into_iter())),
            TABLE_OR if matches!(self.value, Value::Table(_)) => visitor.visit_some(self),
            _ => visitor.visit_newtype_struct(self),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(SeqDeserializer::new(self.listed().iter()).deserialize_any(visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        if self.listed().len() != length {
            return Err(self.expected(format!("a list of {length}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.table(self.entries().collect(), visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut entries: Vec<(&str, &Node)> = Vec::new();
        for (key, node) in self.entries() {
            let stray = |error: InputError| match error.advice().filter(|_| node.place.is_in_spreadsheet()) {
                Some(help) => error.help(format!(
                    "{help} (this is a heading; that of a column of your own notes starts with `#`)"
                )),
                None => error,
            };
            let field = fields[node.placed(find("key", key, fields).map_err(stray))?];
            node.place
                .require(entries.iter().all(|&(other, _)| other != field), "this key is given twice")?;
            entries.push((field, node));
        }
        self.table(entries, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match &self.value {
            Value::Text(word) => self.placed(Key(word).deserialize_enum(name, words, visitor)),
            _ => Err(self.expected(format!("one of `{}`", words.join("`, `")))),
        }
    }

    forward_to_deserialize_any! {
        i64 u64 f32 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}
