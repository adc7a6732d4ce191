//! What the files put on a map of hexes: grids, features and single hexes.

use super::de::NumberedOr;
use super::{At, Atlas, Diagnostics, Keyed, Name, Place, Printed, Result, TableOr, fold};
use sandtable_geometry::hex::Hex;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// A row of the map: by column, or as a letter for each.
pub type GridRow<T> = TableOr<Keyed<T>, String>;

/// Reads a table whose keys are hexes. Without quotes, TOML and `--set` read the key `B08.23` as a table `B08`
/// that holds `23`, so a table of numbers is a column of hexes.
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
            let mut add = |mut name: String, patch| {
                // `"08.23"` and `08.23` are two keys, and the later must lie over the earlier and not replace it.
                while hexes.contains_key(&name) {
                    name.push(' ');
                }
                hexes.insert(name, patch);
            };
            while let Some(key) = entries.next_key::<String>()? {
                if key.contains(['.', ',']) {
                    add(key, entries.next_value()?);
                    continue;
                }
                match entries.next_value::<NumberedOr<Keyed<T>, At<T>>>()?.0 {
                    TableOr::Table(rows) => {
                        rows.into_iter().for_each(|(row, patch)| add(format!("{key}.{row}"), patch))
                    }
                    TableOr::Other(patch) => add(key, patch),
                }
            }
            Ok(hexes)
        }
    }
    deserializer.deserialize_map(Hexes(PhantomData))
}

/// A set of hexes. It has all those that its `hexes`, `along`, `outline` and `blocks` give.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Zone {
    /// An optional name for people to read.
    pub name: Option<String>,
    /// Single hexes that belong to it. Left out, there are none.
    pub hexes: Vec<Name>,
    /// Hexes that are joined in order by straight lines. Every hex on those lines belongs to it.
    pub along: Vec<Name>,
    /// The corner hexes of a closed shape, in order. Its rim and every hex inside belong to it.
    pub outline: Vec<Name>,
    /// Rectangles of hexes that belong to it, each given by two opposite corners, as in `[["01.01",
    /// "04.06"]]`.
    pub blocks: Vec<At<Vec<Name>>>,
}

/// A patch of one terrain. It covers all the hexes that its `hexes`, `along` and `outline` give.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Feature {
    /// The id or the symbol of one of the scenario's kinds of terrain.
    pub terrain: Name,
    /// An optional name, which the TCS writes on the map.
    pub name: Option<String>,
    /// Single hexes that belong to it. Left out, there are none.
    #[serde(default)]
    pub hexes: Vec<Name>,
    /// Hexes that are joined in order by straight lines. Every hex on those lines belongs to it.
    #[serde(default)]
    pub along: Vec<Name>,
    /// The corner hexes of a closed shape, in order. Its rim and every hex inside belong to it.
    #[serde(default)]
    pub outline: Vec<Name>,
}

/// The rows of spreadsheets so far, by what each names. A file may lie over another, but not over itself.
struct Named<'a, T>(BTreeMap<(&'a str, T), usize>);

impl<'a, T: Ord> Named<'a, T> {
    fn add(&mut self, named: T, text: &str, place: &'a Place) -> Result<()> {
        let Some((file, line)) = place.file_and_line().filter(|_| place.is_in_spreadsheet()) else {
            return Ok(());
        };
        match *self.0.entry((file, named)).or_insert(line) {
            first if first == line => Ok(()),
            first => Err(place
                .error(format!("`{text}` is also in line {first}, spelt another way"))
                .help("remove one of them")),
        }
    }
}

impl Atlas {
    /// The filled hexes of a grid, each with what `cell` or `letter` makes of it.
    pub fn read_grid<T>(
        &self,
        rows: &Keyed<GridRow<T>>,
        cell: impl Fn(&At<T>) -> Result<Option<u8>>,
        letter: impl Fn(&Name) -> Result<Option<u8>>,
    ) -> Result<Vec<(Hex, u8)>> {
        let mut named = Named(BTreeMap::new());
        let mut bad_columns = Vec::new();
        let rows = rows.iter().map(|(name, At { value, place })| {
            let row = self.names.row(name, place)?;
            named.add(row, name, place)?;
            let cells = match value {
                TableOr::Table(cells) => Diagnostics::gather(cells.iter().map(|(heading, value)| {
                    match self.names.column(heading, &value.place) {
                        Ok(column) => Ok(cell(value)?.map(|found| (column, found))),
                        // A wrong heading is one fault for all its rows.
                        Err(_) if bad_columns.contains(&heading) => Ok(None),
                        Err(fault) => {
                            bad_columns.push(heading);
                            Err(fault)
                        }
                    }
                }))?,
                TableOr::Other(text) => self.read_letters(text, place, &letter)?,
            };
            Ok(cells
                .into_iter()
                .flatten()
                .map(move |(column, found)| (self.names.played(Printed { column, row }), found)))
        });
        Ok(Diagnostics::gather(rows)?.into_iter().flatten().collect())
    }

    /// The column and value of each hex in a row of text, or `None` where it is blank.
    fn read_letters(
        &self,
        text: &str,
        place: &Place,
        read: impl Fn(&Name) -> Result<Option<u8>>,
    ) -> Result<Vec<Option<(i16, u8)>>> {
        let columns = self.names.extent().column;
        let letters = || text.chars().filter(|letter| !letter.is_whitespace());
        let count = letters().count();
        place.require(
            count == columns as usize,
            format!("this row has {count} hexes, and the map {columns} columns"),
        )?;
        Diagnostics::gather((1..).zip(letters()).map(|(column, letter)| {
            Ok(read(&At { value: letter.to_string(), place: place.clone() })?.map(|found| (column, found)))
        }))
    }

    /// Hexes with their place among the `kinds` of terrain, each an id and a symbol. A later one lies over an earlier.
    pub fn paint<'a>(
        &self,
        kinds: impl Iterator<Item = (&'a String, &'a Option<Name>)> + Clone,
        grid: &Keyed<GridRow<String>>,
        features: &Keyed<Feature>,
        single: impl Iterator<Item = (&'a String, &'a Place, Option<&'a Name>)>,
    ) -> Result<Vec<(Hex, u8)>> {
        let symbols = symbols(kinds.clone().map(|(_, symbol)| symbol))?;
        let kind = |name: &Name| match symbols.get(&fold(name)) {
            Some(&kind) => Ok(kind),
            None => name.among("terrain", kinds.clone().map(|(id, _)| id)).map(|kind| kind as u8),
        };
        let unless_blank =
            |name: &Name| Some(name).filter(|name| !matches!(name.as_str(), "." | "-")).map(kind).transpose();
        let features = features.values().map(|feature| {
            let kind = kind(&feature.terrain);
            let region = self.region(&feature.hexes, &feature.along, &feature.outline);
            let (kind, region) = Diagnostics::both(kind, region)?;
            Ok(region.into_iter().map(|hex| (hex, kind)).collect())
        });
        let mut named = Named(BTreeMap::new());
        let single = single.map(|(name, place, terrain)| {
            let hex = self.hex(&At { value: name.clone(), place: place.clone() });
            let (hex, kind) = Diagnostics::both(hex, terrain.map(kind).transpose())?;
            named.add(hex, name, place)?;
            Ok(kind.map(|kind| (hex, kind)).into_iter().collect())
        });
        let grid = self.read_grid(grid, unless_blank, unless_blank);
        Ok(Diagnostics::gather(std::iter::once(grid).chain(features).chain(single))?.concat())
    }
}

/// The place among the kinds of terrain of each folded symbol.
fn symbols<'a>(listed: impl Iterator<Item = &'a Option<Name>>) -> Result<BTreeMap<String, u8>> {
    let mut symbols = BTreeMap::new();
    for (kind, symbol) in listed.enumerate().filter_map(|(kind, symbol)| Some((kind, symbol.as_ref()?))) {
        let is_new = symbols.insert(fold(symbol), kind as u8).is_none();
        symbol
            .place
            .require(is_new && !symbol.is_empty(), "each kind of terrain needs a symbol of its own")?;
    }
    Ok(symbols)
}
