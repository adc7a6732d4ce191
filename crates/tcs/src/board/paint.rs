//! The terrain and the height that the files give each hex: from the grids, the features and single hexes.

use crate::spec::{MapSpec, Name, Spec};
use sandtable_geometry::hex::{Grid, Hex};
use sandtable_input::{At, Atlas, InputError, Result};

/// The map's sheets, joined.
pub fn atlas(map: &At<MapSpec>) -> Result<Atlas> {
    let columns = map.columns.within(1, Grid::LONGEST_SIDE)?;
    let mut sheets = Vec::new();
    match (&map.rows, map.sheets.is_empty()) {
        (Some(rows), true) => sheets.push((String::new(), rows.within(1, Grid::LONGEST_SIDE)?)),
        (None, false) => {}
        (None, true) => return Err(InputError::missing("rows").or_at(&map.place)),
        (Some(rows), false) => {
            return Err(rows
                .place
                .error("give `rows` or `sheets`, not both")
                .help("to replace an included map, add `remove = \"map\"`"));
        }
    }
    for (letter, rows) in map.sheets.iter() {
        rows.place.require(letter.chars().all(char::is_alphabetic), "a sheet is named by letters alone")?;
        sheets.push((letter.to_uppercase(), rows.within(1, Grid::LONGEST_SIDE)?));
    }
    let rows: i32 = sheets.iter().map(|&(_, rows)| i32::from(rows)).sum();
    At { value: rows, place: map.sheets.place.clone() }.within(1, Grid::LONGEST_SIDE.into())?;
    Atlas::new(
        columns,
        sheets,
        &map.zones,
        (map.features.len() + map.roads.len() + map.crests.len(), &map.place),
    )
}

/// Hexes with their place among the kinds of terrain. A later one lies over an earlier.
pub fn terrain(spec: &Spec, atlas: &Atlas) -> Result<Vec<(Hex, u8)>> {
    let map = &spec.map;
    let kinds = spec.terrain.iter().map(|(id, kind)| (id, &kind.symbol));
    let single = map.hexes.iter().map(|(name, patch)| (name, &patch.place, patch.terrain.as_ref()));
    atlas.paint(kinds, &map.terrain, &map.features, single)
}

/// Hexes with their contours above the lowest. A later one lies over an earlier.
pub fn levels(spec: &Spec, atlas: &Atlas) -> Result<Vec<(Hex, u8)>> {
    let map = &spec.map;
    let lowest = f64::from(map.lowest_contour);
    let interval = f64::from(map.contour_interval.within(1, u8::MAX)?);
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
    let mut hexes = atlas.read_grid(&map.heights, metres, digit)?;
    for (name, patch) in &map.hexes {
        let hex = atlas.hex(&At { value: name.clone(), place: patch.place.clone() })?;
        hexes.extend(patch.height.as_ref().map_or(Ok(None), metres)?.map(|level| (hex, level)));
    }
    Ok(hexes)
}
