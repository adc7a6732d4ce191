//! The map and the order of battle, as the files give them.

use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::Deserialize;

/// A nation's part of the map, and what it has there.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ZoneSpec {
    pub opening_supply: u8,
    pub beach_supply: u8,
    pub mulberries: u8,
    pub air: u8,
    pub cruisers: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SectorSpec {
    #[serde(default)]
    pub name: String,
    pub zone: Name,
    pub terrain: Name,
    /// East and north, for drawing.
    pub at: At<[f64; 2]>,
    #[serde(default)]
    pub neighbours: Vec<Name>,
    #[serde(default)]
    pub no_road_to: Vec<Name>,
}

/// Lists of sectors.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MapSpec {
    pub beaches: Vec<Name>,
    pub defended: Vec<Name>,
    pub fortified: Vec<Name>,
    pub area_guns: Vec<Name>,
    pub ports: Vec<Name>,
    pub entry_points: Vec<Name>,
    pub doubtful: Vec<Name>,
    /// Each a chain.
    pub safe_roads: Keyed<Vec<Name>>,
    /// The outline of the drawing. Left out, it is a box around the sectors.
    pub coast: At<Vec<[f64; 2]>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct FormationSpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    pub zone: Name,
    pub units: Keyed<UnitSpec>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct UnitSpec {
    #[serde(default)]
    pub name: String,
    pub class: Name,
    #[serde(default)]
    pub mechanised: bool,
    /// Left out, only a game of invasion day brings it.
    pub at: Option<Name>,
    /// The list that it is on; 0 for D-Day.
    #[serde(default)]
    pub turn: u8,
    pub withdrawn_in: Option<At<u8>>,
    pub withdrawn_after: Option<At<u8>>,
}
