//! The terrain and the height that the files give each hex: from the grids, the features and single hexes.

use super::atlas::Atlas;
use crate::hex::Hex;
use crate::input::{At, Result, TableOr, fold};
use crate::systems::tcs::spec::{GridRow, Keyed, Name, Spec};

/// The filled hexes of a grid, each with what `cell` or `letter` makes of it.
fn read_grid<T>(
    atlas: &Atlas,
    rows: &Keyed<GridRow<T>>,
    cell: impl Fn(&At<T>) -> Result<Option<u8>>,
    letter: impl Fn(&Name) -> Result<Option<u8>>,
) -> Result<Vec<(Hex, u8)>> {
    let (mut hexes, columns) = (Vec::new(), atlas.corners()[1].column());
    for (name, At { value, place }) in rows {
        let row = atlas.row(name, place)?;
        let mut add =
            |column, found: Option<u8>| hexes.extend(found.map(|found| (Hex::at(column, row), found)));
        match value {
            TableOr::Table(cells) => {
                for (column, value) in cells {
                    add(atlas.column(column, &value.place)?, cell(value)?);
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

/// Hexes with their place among the kinds of terrain. A later one lies over an earlier.
pub fn terrain(spec: &Spec, atlas: &Atlas) -> Result<Vec<(Hex, u8)>> {
    let mut symbols: Vec<(String, u8)> = Vec::new();
    for (kind, symbol) in
        (0..).zip(spec.terrain.values()).filter_map(|(at, kind)| Some((at, kind.symbol.as_ref()?)))
    {
        let is_new = symbols.iter().all(|(other, _)| *other != fold(symbol));
        symbol
            .place
            .require(is_new && !symbol.is_empty(), "each kind of terrain needs a symbol of its own")?;
        symbols.push((fold(symbol), kind));
    }
    let kind = |name: &Name| match symbols.iter().find(|(symbol, _)| *symbol == fold(name)) {
        Some(&(_, kind)) => Ok(kind),
        None => name.among("terrain", spec.terrain.keys()).map(|kind| kind as u8),
    };
    let unless_blank =
        |name: &Name| Some(name).filter(|name| !matches!(name.as_str(), "." | "-")).map(kind).transpose();
    let mut hexes = read_grid(atlas, &spec.map.terrain, unless_blank, unless_blank)?;
    for feature in spec.map.features.values() {
        let kind = kind(&feature.terrain)?;
        hexes.extend(
            atlas
                .region(&feature.hexes, &feature.along, &feature.outline)?
                .into_iter()
                .map(|hex| (hex, kind)),
        );
    }
    for (name, patch) in &spec.map.hexes {
        let hex = atlas.hex(&At { value: name.clone(), place: patch.place.clone() })?;
        hexes.extend(patch.terrain.as_ref().map(kind).transpose()?.map(|kind| (hex, kind)));
    }
    Ok(hexes)
}

/// Hexes with their contours above the lowest. A later one lies over an earlier.
pub fn levels(spec: &Spec, atlas: &Atlas) -> Result<Vec<(Hex, u8)>> {
    let map = &spec.map;
    let (lowest, interval) =
        (f64::from(map.lowest_contour), f64::from(map.contour_interval.within(1, u8::MAX)?));
    let metres = |height: &At<f64>| {
        let height = height
            .within(lowest, lowest + 255.0 * interval)
            .map_err(|error| error.help("change `map.lowest_contour` or `map.contour_interval`"))?;
        Ok(Some(((height - lowest) / interval) as u8))
    };
    let digit = |letter: &Name| {
        let level = u8::from_str_radix(letter, 36).map(Some);
        level.map_err(|_| letter.place.error(format!("`{}` is not a digit or letter", letter.value)))
    };
    let mut hexes = read_grid(atlas, &map.heights, metres, digit)?;
    for (name, patch) in &map.hexes {
        let hex = atlas.hex(&At { value: name.clone(), place: patch.place.clone() })?;
        hexes.extend(patch.height.as_ref().map_or(Ok(None), metres)?.map(|level| (hex, level)));
    }
    Ok(hexes)
}
