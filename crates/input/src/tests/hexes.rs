//! Hexes as spreadsheets spell them.

use super::*;
use sandtable_geometry::hex::Hex;

#[derive(Debug, Deserialize)]
struct HexPatch {
    terrain: Option<Name>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Map {
    #[serde(deserialize_with = "by_hex")]
    hexes: Keyed<HexPatch>,
    grid: Keyed<GridRow<String>>,
    features: Keyed<Feature>,
}

/// The woods of a map of 120 columns and 12 rows that may include `a.csv`, or all its faults.
fn woods(toml: &str, csv: &str) -> std::result::Result<Vec<String>, Vec<String>> {
    let (_dir, opened) = folder(&[("s.toml", &format!("format = 1\n{toml}")), ("a.csv", csv)]);
    let map: Map = opened.unwrap().1.read().unwrap();
    let names =
        HexNames::new(Numbering::default(), 120, vec![(String::new(), 12)], &Place::default()).unwrap();
    let atlas = Atlas::new(names, &Keyed::new(), 0, &Place::default()).unwrap();
    let id = "woods".to_owned();
    let single = map.hexes.iter().map(|(name, patch)| (name, &patch.place, patch.terrain.as_ref()));
    let mut faults = Diagnostics::default();
    let painted = faults.keep(atlas.paint([(&id, &None)].into_iter(), &map.grid, &map.features, single));
    let names = |hexes: Vec<(Hex, u8)>| hexes.into_iter().map(|(hex, _)| atlas.name(hex)).collect();
    painted.map(names).ok_or_else(|| faults.faults().iter().map(InputError::cause).collect())
}

#[test]
fn a_hex_that_lost_its_leading_zero_is_read_as_a_key_and_as_a_value() {
    assert_eq!(
        woods("hexes.include = 'a.csv'", "id,terrain\n1212,woods\n101,woods").unwrap(),
        ["12.12", "01.01"]
    );
    assert_eq!(woods("hexes.101.terrain = 'woods'", "").unwrap(), ["01.01"]);
    assert_eq!(woods("hexes.101.05.terrain = 'woods'", "").unwrap(), ["101.05"]);
    assert_eq!(
        woods("features.a = { terrain = 'woods', hexes = [08.10, 0901, 901] }", "").unwrap(),
        ["08.10", "09.01"]
    );
    let listed = "id,terrain,hexes\na,woods,101\nb,woods,\"102,203\"\nc,woods,\"8,01\"";
    assert_eq!(woods("features.include = 'a.csv'", listed).unwrap(), ["01.01", "01.02", "02.03", "08.01"]);
}

#[test]
fn a_hex_that_a_sheet_spells_twice_is_a_fault_but_a_file_may_lie_over_a_sheet() {
    let faults = woods("hexes.include = 'a.csv'", "id,terrain\n101,woods\n1.01,woods").unwrap_err();
    assert_eq!(faults, ["`1.01` is also in line 2, spelt another way"]);
    let over = "hexes.include = 'a.csv'\nhexes.'1.01'.terrain = 'woods'";
    assert_eq!(woods(over, "id,terrain\n101,woods").unwrap(), ["01.01", "01.01"]);
}

#[test]
fn a_key_without_quotes_does_not_wipe_out_the_same_key_in_quotes() {
    assert_eq!(woods("hexes.'12.12'.terrain = 'woods'\nhexes.12.12 = {}", "").unwrap(), ["12.12"]);
}

#[test]
fn each_bad_hex_and_cell_is_a_fault_and_a_bad_heading_is_one() {
    let toml = "grid.include = 'a.csv'\nfeatures.a = { terrain = 'wood', along = ['01.13', 'x'] }";
    let faults = woods(toml, "row,1,2,121\n1,wods,,woods\n2,,wds,woods").unwrap_err();
    let wanted =
        ["`wods`", "`121` is not a column", "`wds`", "`wood`", "01.13 is off the map", "`x` is not a hex"];
    assert!(
        faults.len() == 6 && faults.iter().zip(wanted).all(|(fault, words)| fault.contains(words)),
        "{faults:?}"
    );
}
