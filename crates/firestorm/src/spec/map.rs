//! The map and the order of battle, as the files give them.

use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::Deserialize;

/// A nation's part of the map, and what it has there.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ZoneSpec {
    pub(crate) opening_supply: u8,
    pub(crate) beach_supply: u8,
    pub(crate) mulberries: u8,
    pub(crate) air: u8,
    pub(crate) cruisers: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SectorSpec {
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) zone: Name,
    pub(crate) terrain: Name,
    /// East and north, for drawing.
    pub(crate) at: At<[f64; 2]>,
    #[serde(default)]
    pub(crate) neighbours: Vec<Name>,
    #[serde(default)]
    pub(crate) no_road_to: Vec<Name>,
}

/// Lists of sectors.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct MapSpec {
    pub(crate) beaches: Vec<Name>,
    pub(crate) defended: Vec<Name>,
    pub(crate) fortified: Vec<Name>,
    pub(crate) area_guns: Vec<Name>,
    pub(crate) ports: Vec<Name>,
    pub(crate) entry_points: Vec<Name>,
    pub(crate) doubtful: Vec<Name>,
    /// Each a chain.
    pub(crate) safe_roads: Keyed<Vec<Name>>,
    /// The outline of the drawing. Left out, it is a box around the sectors.
    pub(crate) coast: At<Vec<[f64; 2]>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct FormationSpec {
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) side: Name,
    pub(crate) zone: Name,
    pub(crate) units: Keyed<UnitSpec>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct UnitSpec {
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) class: Name,
    /// How many such units there are. Left out, there is one.
    pub(crate) count: Option<At<u8>>,
    #[serde(default)]
    pub(crate) mechanised: bool,
    /// Left out, only a game of invasion day brings it.
    pub(crate) at: Option<Name>,
    /// The list that it is on; 0 for D-Day.
    #[serde(default)]
    pub(crate) turn: u8,
    pub(crate) withdrawn_in: Option<At<u8>>,
    pub(crate) withdrawn_after: Option<At<u8>>,
}
