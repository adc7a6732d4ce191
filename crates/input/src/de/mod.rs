//! Typed reading of the tree through serde, with errors placed at the value that caused them.
//!
//! What is generic here is compiled for each type that a system reads, so it is kept small and out of line.

mod at;
mod recovery;
mod required;
mod spelling;

pub(crate) use at::NumberedOr;
pub use at::{At, TableOr};
pub use recovery::is_slip;
pub(crate) use recovery::note_unless_echo;
pub(crate) use spelling::{NO, YES};

use crate::node::{Node, Value};
use crate::{InputError, Result, find};
use recovery::Recovery;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

/// A struct's keys, as serde lists them.
type Fields = &'static [&'static str];
/// A key of a table, and its value.
type Entry<'a> = (&'a str, &'a Node);

impl Node {
    /// Reads it as a `T`, and stops at the first fault. A key that `T` does not have is one.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        self.placed(T::deserialize(NodeReader { node: self, recovery: None }))
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.or_at(&self.place))
    }
}

/// Gives one value to serde.
#[derive(Clone, Copy)]
struct NodeReader<'a> {
    node: &'a Node,
    /// Without it, the first fault ends the reading.
    recovery: Option<&'a Recovery>,
}

impl<'a> NodeReader<'a> {
    /// Reads an entry or an item of this value. `siblings` are all the entries of a table.
    #[inline(never)]
    fn part<'de, S: DeserializeSeed<'de>>(
        self,
        node: &Node,
        siblings: &[Entry],
        seed: S,
    ) -> Result<S::Value> {
        let mut seed = Some(seed);
        let mut value = None;
        self.read_part(node, siblings, &mut |reader| {
            value = seed.take().map(|seed| seed.deserialize(reader)).transpose()?;
            Ok(())
        })?;
        Ok(value.expect("a part that has no fault was read"))
    }

    #[inline(never)]
    fn read_part(
        self,
        node: &Node,
        siblings: &[Entry],
        read: &mut dyn FnMut(NodeReader) -> Result<()>,
    ) -> Result<()> {
        let stand_in = self.recovery.and_then(|recovery| recovery.stand_in(node));
        let reader = NodeReader { node: stand_in.as_ref().unwrap_or(node), ..self };
        node.placed(read(reader)).map_err(|error| {
            let error = recovery::suspect_new_entry(error, node, siblings);
            if let Some(recovery) = self.recovery {
                recovery.blame(node, siblings, &error);
            }
            error
        })
    }

    fn is_read(self, part: &Node) -> bool {
        self.recovery.is_none_or(|recovery| !recovery.leaves_out(part))
    }

    fn table<'de, V: Visitor<'de>>(self, entries: &[Entry], visitor: V) -> Result<V::Value> {
        if self.node.is_table() {
            return self.node.placed(visitor.visit_map(Entries { table: self, entries, next: 0 }));
        }
        Err(self.no_table())
    }

    #[inline(never)]
    fn no_table(self) -> InputError {
        if let Some(recovery) = self.recovery {
            recovery.note_lost_table();
        }
        self.node.expected("a table")
    }

    /// The entries of a struct, each under its field's own spelling.
    fn fields(self, fields: Fields) -> Result<Vec<Entry<'a>>> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut strays = Vec::new();
        for (key, node) in self.node.entries() {
            let field = match self.recovery {
                Some(recovery) => recovery.field(key, fields),
                None => field(key, fields),
            };
            match field {
                Ok(field) if entries.iter().all(|&(other, _)| other != field) => entries.push((field, node)),
                Ok(_) => strays.push(((key, node), node.place.error("this key is given twice"))),
                Err(error) => strays.push(((key, node), stray(error, node))),
            }
        }
        match self.recovery {
            Some(recovery) => recovery.note_strays(self.node, strays, fields, &mut entries),
            None => strays.into_iter().try_for_each(|(_, error)| Err(error))?,
        }
        Ok(entries)
    }
}

fn field(key: &str, fields: Fields) -> Result<&'static str> {
    let exact = fields.iter().position(|field| *field == key);
    Ok(fields[exact.map_or_else(|| find("key", key, fields), Ok)?])
}

/// Places the error for an unknown key.
fn stray(error: InputError, node: &Node) -> InputError {
    let error = error.or_at(&node.place);
    match error.advice().filter(|_| node.place.is_in_spreadsheet()) {
        Some(help) => error
            .help(format!("{help} (this is a heading; that of a column of your own notes starts with `#`)")),
        None => error,
    }
}

struct Entries<'a> {
    table: NodeReader<'a>,
    entries: &'a [Entry<'a>],
    next: usize,
}

impl<'a> Entries<'a> {
    #[inline(never)]
    fn next_to_read(&mut self) -> Option<Entry<'a>> {
        self.next += 1 + self.entries[self.next..].iter().position(|(_, node)| self.table.is_read(node))?;
        Some(self.entries[self.next - 1])
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = InputError;

    #[inline(never)]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some((key, node)) = self.next_to_read() else { return Ok(None) };
        node.placed(seed.deserialize(Key(key))).map(Some)
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        self.table.part(self.entries[self.next - 1].1, self.entries, seed)
    }
}

struct Items<'a> {
    list: NodeReader<'a>,
    items: std::slice::Iter<'a, Node>,
    /// Each item is in the tree, and its position means nothing, so the list can do without a faulty one.
    are_separate: bool,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = InputError;

    #[inline(never)]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let list = self.list;
        if self.are_separate {
            return self
                .items
                .find(|item| list.is_read(item))
                .map(|item| list.part(item, &[], seed))
                .transpose();
        }
        self.items.next().map(|node| node.placed(seed.deserialize(NodeReader { node, ..list }))).transpose()
    }
}

/// A table's key.
struct Key<'a>(&'a str);

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: Fields, visitor: V) -> Result<V::Value> {
        visitor.visit_enum(words[find("word", self.0, words)?].into_deserializer())
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// A value as a map of one entry, from its place to itself.
struct Placed<'a> {
    reader: NodeReader<'a>,
    has_given_place: bool,
}

impl<'de> de::MapAccess<'de> for Placed<'_> {
    type Error = InputError;

    #[inline(never)]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        if std::mem::replace(&mut self.has_given_place, true) {
            return Ok(None);
        }
        seed.deserialize((&self.reader.node.place).into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(self.reader)
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let most = i64::try_from(<$type>::MAX).unwrap_or(i64::MAX);
            visitor.visit_i64(self.node.whole(<$type>::MIN as i64, most)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for NodeReader<'_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.node.placed(match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Whole(whole) => visitor.visit_i64(*whole),
            Value::Decimal(decimal) => visitor.visit_f64(*decimal),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        })
    }

    whole_numbers!(deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32, deserialize_i64 i64);
    whole_numbers!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.node.flag()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.node.number()?.ok_or_else(|| self.node.expected("a number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.node.placed(match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Whole(whole) => visitor.visit_string(whole.to_string()),
            _ => Err(self.node.expected("text in quotes")),
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value> {
        let node = self.node;
        let is_numbered = || node.entries().all(|(key, _)| key.parse::<u16>().is_ok());
        node.placed(match name {
            at::AT => visitor.visit_map(Placed { reader: self, has_given_place: false }),
            at::TABLE_OR if node.is_table() => visitor.visit_some(self),
            at::NUMBERED_OR if node.is_table() && is_numbered() => visitor.visit_some(self),
            _ => visitor.visit_newtype_struct(self),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let items = self.node.listed()?;
        let are_separate = matches!(self.node.value, Value::List(_));
        self.node.placed(visitor.visit_seq(Items { list: self, items: items.iter(), are_separate }))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let items = self.node.tuple(length)?;
        self.node.placed(visitor.visit_seq(Items { list: self, items: items.iter(), are_separate: false }))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.table(&self.node.entries().collect::<Vec<_>>(), visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: Fields, visitor: V) -> Result<V::Value> {
        let entries = self.fields(fields)?;
        self.table(&entries, visitor).inspect_err(|error| {
            if let Some(recovery) = self.recovery {
                recovery.note_missing(self.node, error, fields, &entries);
            }
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: Fields, visitor: V) -> Result<V::Value> {
        let Value::Text(word) = &self.node.value else {
            return Err(self.node.expected(format!("one of `{}`", words.join("`, `"))));
        };
        let found = self.node.placed(find("word", word, words)).map(|at| words[at]);
        let word = match (found, self.recovery) {
            (Err(error), Some(recovery)) => recovery.respell(error, words)?,
            (found, _) => found?,
        };
        visitor.visit_enum(word.into_deserializer())
    }

    forward_to_deserialize_any! {
        f32 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}
