//! The map as the files give it.

use super::{Colour, Cover, Keyed, Name, Points, Special};
use crate::input::At;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct TerrainSpec {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoadKind {
    Primary,
    Secondary,
    Tertiary,
    Railway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Compass {
    North,
    East,
    South,
    West,
}

#[derive(Debug, Deserialize)]
pub struct MapSpec {
    pub columns: At<i16>,
    /// The rows of each sheet, from south to north.
    pub sheets: At<Keyed<i16>>,
    /// The terrain of hexes that no feature covers.
    pub ground: Name,
    pub lowest_contour: i16,
    pub contour_interval: u8,
    /// By row: a digit or letter for each column.
    #[serde(default)]
    pub heights: Keyed<String>,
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

/// Hexes that are listed, joined by straight lines, or enclosed.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Zone {
    pub name: Option<String>,
    pub hexes: Vec<Name>,
    pub along: Vec<Name>,
    pub outline: Vec<Name>,
}

/// A [`Zone`] of one terrain.
#[derive(Debug, Deserialize)]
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

#[derive(Debug, Deserialize)]
pub struct Road {
    pub kind: RoadKind,
    pub along: Vec<Name>,
}

#[derive(Debug, Deserialize)]
pub struct Crest {
    pub side: Compass,
    pub along: Vec<Name>,
}

#[derive(Debug, Deserialize)]
pub struct Hillock {
    pub hex: Name,
    pub height: i16,
}

/// A line that `side` holds, and that its enemy cannot enter.
#[derive(Debug, Deserialize)]
pub struct FrontLine {
    pub side: Name,
    pub along: Vec<Name>,
    /// Any hex on the holder's side of it.
    pub behind: Name,
}

/// The corners of the part of the map that is in play.
#[derive(Debug, Deserialize)]
pub struct Area {
    pub south_west: Name,
    pub north_east: Name,
}
