//! What the files put on a map of hexes: grids, features and single hexes.

use super::{At, Atlas, Keyed, Name, Place, Result, TableOr, fold};
use sandtable_geometry::hex::Hex;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use std::marker::PhantomData;

/// A row of the map: by column, or as a letter for each.
pub type GridRow<T> = TableOr<Keyed<T>, String>;

/// Without quotes, TOML and `--set` read the key `B08.23` as a table `B08` that holds `23`.
pub fn by_hex<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> std::result::Result<Keyed<T>, D::Error> {
    struct Hexes<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for Hexes<T> {
        type Value = Keyed<T>;
        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a table of hexes")
        }
        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Self::Value, A::Error> {
            let mut hexes = Keyed::new();
            while let Some(key) = entries.next_key::<String>()? {
                if key.contains(['.', ',']) || key.trim_start_matches(char::is_alphabetic).len() > 3 {
                    hexes.insert(key, entries.next_value()?);
                } else {
                    let rows: Keyed<T> = entries.next_value()?;
                    hexes.extend(rows.into_iter().map(|(row, patch)| (format!("{key}.{row}"), patch)));
                }
            }
            Ok(hexes)
        }
    }
    deserializer.deserialize_map(Hexes(PhantomData))
}

/// Hexes that are listed, joined by straight lines, or enclosed.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Zone {
    pub name: Option<String>,
    pub hexes: Vec<Name>,
    pub along: Vec<Name>,
    pub outline: Vec<Name>,
    /// Rectangles, each by two opposite corners.
    pub blocks: Vec<At<Vec<Name>>>,
}

/// A [`Zone`] of one terrain.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Feature {
    pub terrain: Name,
    pub name: Option<String>,
    #[serde(default)]
    pub hexes: Vec<Name>,
    #[serde(default)]
    pub along: Vec<Name>,
    #[serde(default)]
    pub outline: Vec<Name>,
}

impl Atlas {
    /// The filled hexes of a grid, each with what `cell` or `letter` makes of it.
    pub fn read_grid<T>(
        &self,
        rows: &Keyed<GridRow<T>>,
        cell: impl Fn(&At<T>) -> Result<Option<u8>>,
        letter: impl Fn(&Name) -> Result<Option<u8>>,
    ) -> Result<Vec<(Hex, u8)>> {
        let mut hexes = Vec::new();
        let columns = self.corners()[1].column();
        for (name, At { value, place }) in rows {
            let row = self.row(name, place)?;
            let mut add =
                |column, found: Option<u8>| hexes.extend(found.map(|found| (Hex::at(column, row), found)));
            match value {
                TableOr::Table(cells) => {
                    for (column, value) in cells {
                        add(self.column(column, &value.place)?, cell(value)?);
                    }
                }
                TableOr::Other(text) => {
                    let letters = || text.chars().filter(|letter| !letter.is_whitespace());
                    let found = letters().count();
                    place.require(
                        found == columns as usize,
                        format!("this row has {found} hexes, and the map {columns} columns"),
                    )?;
                    for (column, value) in (1..).zip(letters()) {
                        add(column, letter(&At { value: value.to_string(), place: place.clone() })?);
                    }
                }
            }
        }
        Ok(hexes)
    }

    /// Hexes with their place among the `kinds` of terrain, each an id and a symbol. A later one lies over an earlier.
    pub fn paint<'a>(
        &self,
        kinds: impl Iterator<Item = (&'a String, &'a Option<Name>)> + Clone,
        grid: &Keyed<GridRow<String>>,
        features: &Keyed<Feature>,
        single: impl Iterator<Item = (&'a String, &'a Place, Option<&'a Name>)>,
    ) -> Result<Vec<(Hex, u8)>> {
        let mut symbols: Vec<(String, u8)> = Vec::new();
        for (kind, symbol) in
            (0..).zip(kinds.clone()).filter_map(|(at, (_, symbol))| Some((at, symbol.as_ref()?)))
        {
            let is_new = symbols.iter().all(|(other, _)| *other != fold(symbol));
            symbol
                .place
                .require(is_new && !symbol.is_empty(), "each kind of terrain needs a symbol of its own")?;
            symbols.push((fold(symbol), kind));
        }
        let kind = |name: &Name| match symbols.iter().find(|(symbol, _)| *symbol == fold(name)) {
            Some(&(_, kind)) => Ok(kind),
            None => name.among("terrain", kinds.clone().map(|(id, _)| id)).map(|kind| kind as u8),
        };
        let unless_blank =
            |name: &Name| Some(name).filter(|name| !matches!(name.as_str(), "." | "-")).map(kind).transpose();
        let mut hexes = self.read_grid(grid, unless_blank, unless_blank)?;
        for feature in features.values() {
            let kind = kind(&feature.terrain)?;
            hexes.extend(
                self.region(&feature.hexes, &feature.along, &feature.outline)?
                    .into_iter()
                    .map(|hex| (hex, kind)),
            );
        }
        for (name, place, terrain) in single {
            let hex = self.hex(&At { value: name.clone(), place: place.clone() })?;
            hexes.extend(terrain.map(kind).transpose()?.map(|kind| (hex, kind)));
        }
        Ok(hexes)
    }
}
