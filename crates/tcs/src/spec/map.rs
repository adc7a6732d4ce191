//! The map as the files give it.

use super::{Colour, Cover, Keyed, Name, Points, Special};
use sandtable_input::{At, Feature, GridRow, Numbering, TableOr, Zone, by_hex};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct TerrainSpec {
    /// A letter that stands for it in the map's grid.
    pub symbol: Option<Name>,
    pub cover: Cover,
    /// Where it differs from `cover`.
    pub vehicle_cover: Option<Cover>,
    /// Metres above the ground that block sight.
    #[serde(default)]
    pub obstacle: u8,
    /// Metres added to the ground.
    #[serde(default)]
    pub raises: u8,
    /// Seen from, and seeing, only the next hex.
    #[serde(default)]
    pub sunken: bool,
    pub foot: Option<Points>,
    pub track: Option<Points>,
    pub wheel: Option<Points>,
    /// The special rule that counts as used when a unit enters it.
    pub rule: Option<Special>,
    pub colour: Option<Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoadKind {
    Primary,
    Secondary,
    Tertiary,
    Railway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    /// The same point on the board, which has north and east exchanged where the printed hexes are pointy.
    pub fn played(self, numbering: &Numbering) -> Compass {
        match self {
            _ if !numbering.is_pointy() => self,
            Compass::North => Compass::East,
            Compass::East => Compass::North,
            Compass::South => Compass::West,
            Compass::West => Compass::South,
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct MapSpec {
    pub columns: At<i16>,
    /// For a map of one sheet, whose hexes have no letter.
    pub rows: Option<At<i16>>,
    /// Or the rows of each sheet by its letter, from south to north.
    #[serde(default)]
    pub sheets: At<Keyed<i16>>,
    #[serde(default)]
    pub numbering: Numbering,
    /// The terrain of hexes that are given no other.
    pub ground: Name,
    /// In metres.
    pub lowest_contour: i16,
    pub contour_interval: At<u8>,
    /// By row: a table of each column's terrain or its symbol, or text with a symbol or `.` for each.
    #[serde(default)]
    pub terrain: Keyed<GridRow<String>>,
    /// By row: a table of each column's metres, or text with a digit or letter for each: its contours above the lowest.
    #[serde(default)]
    pub heights: Keyed<GridRow<f64>>,
    /// Single hexes, which lie over all else.
    #[serde(default, deserialize_with = "by_hex")]
    #[schemars(with = "Keyed<TableOr<HexPatch, Keyed<HexPatch>>>")]
    pub hexes: Keyed<HexPatch>,
    #[serde(default)]
    pub features: Keyed<Feature>,
    #[serde(default)]
    pub roads: Keyed<Road>,
    #[serde(default)]
    pub crests: Keyed<Crest>,
    #[serde(default)]
    pub hillocks: Keyed<Hillock>,
    #[serde(default)]
    pub zones: Keyed<Zone>,
    pub front_line: Option<FrontLine>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct HexPatch {
    pub terrain: Option<Name>,
    /// In metres.
    pub height: Option<At<f64>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Road {
    pub kind: RoadKind,
    pub along: Vec<Name>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Crest {
    pub side: Compass,
    pub along: Vec<Name>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Hillock {
    pub hex: Name,
    pub height: i16,
}

/// A line that `side` holds, and that its enemy cannot enter.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct FrontLine {
    pub side: Name,
    pub along: Vec<Name>,
    /// Any hex on the holder's side of it.
    pub behind: Name,
}

/// The corners of the part of the map that is in play.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Area {
    pub south_west: Name,
    pub north_east: Name,
}
