//! The terrain and the height that the files give each hex: from the grids, the features and single hexes.

use crate::spec::{Keyed, MapSpec, Name, Spec};
use sandtable_geometry::hex::{Grid, Hex};
use sandtable_input::{At, Atlas, Diagnostics, HexNames, InputError, Result, Zone};

/// The map's sheets, joined. If a zone has a fault it has no zones, so that hexes can still be checked.
pub fn atlas(map: &At<MapSpec>, faults: &mut Diagnostics) -> Option<Atlas> {
    let columns = faults.keep(map.columns.within(1, Grid::LONGEST_SIDE));
    let sheets = faults.keep(sheets(map))?;
    let columns = columns?;
    let shapes = map.features.len() + map.roads.len() + map.crests.len();
    let with = |zones: &Keyed<Zone>| {
        let names = HexNames::new(map.numbering, columns, sheets.clone(), &map.place)?;
        Atlas::new(names, zones, shapes, &map.place)
    };
    faults.keep(with(&map.zones)).or_else(|| with(&Keyed::new()).ok())
}

/// Each sheet's letter and rows.
fn sheets(map: &At<MapSpec>) -> Result<Vec<(String, i16)>> {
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
    Ok(sheets)
}

/// Hexes with their place among the kinds of terrain. A later one lies over an earlier.
pub fn terrain(spec: &Spec, atlas: &Atlas) -> Result<Vec<(Hex, u8)>> {
    let map = &spec.map;
    let kinds = spec.terrain.iter().map(|(id, kind)| (id, &kind.symbol));
    let single = map.hexes.iter().map(|(name, patch)| (name, &patch.place, patch.terrain.as_ref()));
    atlas.paint(kinds, &map.terrain, &map.features, single)
}

/// Hexes with their contours above the lowest. A later one lies over an earlier.
pub fn levels(spec: &Spec, atlas: &Atlas, faults: &mut Diagnostics) -> Vec<(Hex, u8)> {
    let map = &spec.map;
    let lowest = f64::from(map.lowest_contour);
    let Some(interval) = faults.keep(map.contour_interval.within(1, u8::MAX)).map(f64::from) else {
        return Vec::new();
    };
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
    let mut hexes = faults.keep(atlas.read_grid(&map.heights, metres, digit)).unwrap_or_default();
    for (name, patch) in &map.hexes {
        let hex = faults.keep(atlas.hex(&At { value: name.clone(), place: patch.place.clone() }));
        let level = patch.height.as_ref().and_then(|height| faults.keep(metres(height))?);
        hexes.extend(hex.zip(level));
    }
    hexes
}
