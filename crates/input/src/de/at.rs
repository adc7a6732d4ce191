//! Types that ask the reader for more than serde has words for: a value's place, and whether it is a table.

use crate::{FaultKind, Place, Result, find};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt::{self, Display};
use std::marker::PhantomData;

/// The name by which [`At`] asks for a value's place.
pub(super) const AT: &str = "$at";
/// The name by which [`TableOr`] asks whether a value is a table.
pub(super) const TABLE_OR: &str = "$table_or";
/// The name by which it asks whether a value is a table whose keys are all numbers.
pub(super) const NUMBERED_OR: &str = "$numbered_or";

/// A value with its place, for checks that come after reading.
#[derive(Clone, Debug, Default)]
pub struct At<T> {
    /// What was read.
    pub value: T,
    /// Where it was written.
    pub place: Place,
}

impl<T> std::ops::Deref for At<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

/// One that is about to be written, and so has no place.
impl<T> From<T> for At<T> {
    fn from(value: T) -> At<T> {
        At { value, place: Place::default() }
    }
}

impl<T: Serialize> Serialize for At<T> {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        self.value.serialize(out)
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
        let error = self.place.error(format!("{} is outside {least} to {most}", self.value));
        Err(error.of_kind(FaultKind::OutOfRange))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(AT, AtVisitor(PhantomData))
    }
}

/// Takes a map of one entry, from the place to the value.
struct AtVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AtVisitor<T> {
    type Value = At<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value with its place")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pair: A) -> std::result::Result<At<T>, A::Error> {
        let (place, value) = pair.next_entry()?.ok_or_else(|| Error::missing_field(AT))?;
        Ok(At { value, place })
    }
}

/// What may be written as a table or in some other way.
#[derive(Clone, Debug, schemars::JsonSchema)]
#[schemars(untagged)]
pub enum TableOr<T, U> {
    #[expect(missing_docs, reason = "a description would go into every schema")]
    Table(T),
    #[expect(missing_docs, reason = "a description would go into every schema")]
    Other(U),
}

impl<'de, T: Deserialize<'de>, U: Deserialize<'de>> Deserialize<'de> for TableOr<T, U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(TABLE_OR, EitherVisitor(PhantomData))
    }
}

/// As [`TableOr`], where only a table whose keys are all numbers is a `T`.
pub(crate) struct NumberedOr<T, U>(pub TableOr<T, U>);

impl<'de, T: Deserialize<'de>, U: Deserialize<'de>> Deserialize<'de> for NumberedOr<T, U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(NUMBERED_OR, EitherVisitor(PhantomData)).map(NumberedOr)
    }
}

/// Takes a table as `Some`, and anything else as a newtype.
struct EitherVisitor<T, U>(PhantomData<(T, U)>);

impl<'de, T: Deserialize<'de>, U: Deserialize<'de>> Visitor<'de> for EitherVisitor<T, U> {
    type Value = TableOr<T, U>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table or another value")
    }

    fn visit_some<D: Deserializer<'de>>(self, table: D) -> std::result::Result<Self::Value, D::Error> {
        T::deserialize(table).map(TableOr::Table)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        other: D,
    ) -> std::result::Result<Self::Value, D::Error> {
        U::deserialize(other).map(TableOr::Other)
    }
}
