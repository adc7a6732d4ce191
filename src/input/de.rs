//! Typed reading of the tree through serde, with errors placed at the value that caused them.

use super::node::{Node, Value};
use super::{InputError, Place, Result, find, unknown};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use std::fmt::Display;

/// The name by which [`At`] asks for a value's place.
const AT: &str = "$at";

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
        let fine = least <= self.value && self.value <= most;
        self.place.require(fine, format_args!("{} is outside {least} to {most}", self.value))?;
        Ok(self.value)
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
                Ok(At { value, place: Place::new(place) })
            }
        }
        deserializer.deserialize_newtype_struct(AT, Pair(std::marker::PhantomData))
    }
}

impl de::Error for InputError {
    fn custom<T: Display>(message: T) -> Self {
        InputError::new(message)
    }

    fn missing_field(field: &'static str) -> Self {
        InputError::new(format!("`{field}` is missing"))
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
            Value::Text(text) => text.replace('−', "-").parse().ok(),
            _ => None,
        };
        let whole = whole.ok_or_else(|| self.expected("a whole number"))?;
        Some(whole)
            .filter(|whole| (least..=most).contains(whole))
            .ok_or_else(|| self.expected(format!("a whole number from {least} to {most}")))
    }

    fn table<'de, V: Visitor<'de>>(
        &self,
        entries: Vec<(&'de str, &'de Node)>,
        visitor: V,
    ) -> Result<V::Value> {
        match self.value {
            Value::Table(_) => self.placed(visitor.visit_map(Entries { entries, read: 0 })),
            _ => Err(self.expected("a table")),
        }
    }
}

struct Entries<'de> {
    entries: Vec<(&'de str, &'de Node)>,
    read: usize,
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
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
            match self.entries.iter().find(fuller).filter(|_| error.to_string().ends_with("is missing")) {
                Some((other, _)) => error.or_help(format!("`{key}` is a new entry; did you mean `{other}`?")),
                None => error,
            }
        })
    }
}

/// A table's key, or a word that names one of an enum's variants.
struct Key<'de>(&'de str);

impl<'de> Deserializer<'de> for Key<'de> {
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

impl<'de> IntoDeserializer<'de, InputError> for &'de Node {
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

impl<'de> Deserializer<'de> for &'de Node {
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
            Value::Text(text) if matches!(text.to_lowercase().as_str(), "true" | "yes") => true,
            Value::Text(text) if matches!(text.to_lowercase().as_str(), "false" | "no") => false,
            _ => return Err(self.expected("true or false")),
        })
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
            AT => visitor.visit_map(MapDeserializer::new([(self.place.as_str(), self)].into_iter())),
            _ => visitor.visit_newtype_struct(self),
        })
    }

    /// A lone value reads as a list of one.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(SeqDeserializer::new(self.items().iter()).deserialize_any(visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match &self.value {
            Value::List(items) if items.len() == length => self.deserialize_seq(visitor),
            _ => Err(self.expected(format!("a list of {length}"))),
        }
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
        let field =
            |(key, node): (&str, &'de Node)| match fields.iter().find(|&&field| field == super::fold(key)) {
                Some(field) => Ok((*field, node)),
                None => node.placed(Err(unknown("key", key, fields))),
            };
        self.table(self.entries().map(field).collect::<Result<_>>()?, visitor)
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
        i64 u64 f32 f64 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}
