//! The map as the files give it.

use super::{Colour, Cover, Keyed, Name, Points, Special};
use sandtable_input::{At, Feature, GridRow, Numbering, TableOr, Zone, by_hex};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct TerrainSpec {
    /// A letter that stands for it in the map's grid. Left out, it has none.
    pub symbol: Option<Name>,
    /// How well it protects troops. `billiard_table` is the worst cover, and `protective` the best.
    pub cover: Cover,
    /// How well it protects vehicles. Left out, it is the same as `cover`.
    pub vehicle_cover: Option<Cover>,
    /// The height in metres to which it blocks sight, above the ground. Left out, it is 0.
    #[serde(default)]
    pub obstacle: u8,
    /// The metres that it adds to the height of the ground. Left out, it is 0.
    #[serde(default)]
    pub raises: u8,
    /// Whether a unit in it sees, and is seen from, only the next hex, as in a gully. Left out, it is false.
    #[serde(default)]
    pub sunken: bool,
    /// The movement points to enter it on foot, such as `2` or `"1/3"`. Left out, it is prohibited.
    pub foot: Option<Points>,
    /// The movement points for tracked vehicles to enter it. Left out, it is prohibited.
    pub track: Option<Points>,
    /// The movement points for wheeled vehicles to enter it. Left out, it is prohibited.
    pub wheel: Option<Points>,
    /// The kind of special rule that counts as used when a unit enters it. Left out, none does.
    pub rule: Option<Special>,
    /// Its colour on drawn maps, such as `"#8fb583"`. Left out, the program picks one.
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
    /// The number of columns of hexes.
    pub columns: At<i16>,
    /// The number of rows, for a map of one sheet. Give this or `sheets`.
    pub rows: Option<At<i16>>,
    /// The number of rows on each map sheet by its letter, from south to north, such as `{ B = 34, A = 34 }`. Give this
    /// or `rows`.
    #[serde(default)]
    pub sheets: At<Keyed<i16>>,
    /// How the hexes are laid out and named. Left out, a name is a column counted from the west and a row counted from
    /// the south.
    #[serde(default)]
    pub numbering: Numbering,
    /// The terrain of hexes that are given no other.
    pub ground: Name,
    /// The height of the lowest contour, in metres.
    pub lowest_contour: i16,
    /// The metres between one contour and the next.
    pub contour_interval: At<u8>,
    /// A grid of terrain, by row. A row is a line of text with a symbol or `.` for each hex, or a spreadsheet's row of
    /// terrains or symbols. Hexes left out are `ground`.
    #[serde(default)]
    pub terrain: Keyed<GridRow<String>>,
    /// A grid of heights, by row. A row is a spreadsheet's row of metres, or a line with a digit or letter for each
    /// hex, which counts contours above the lowest. Hexes left out are at the lowest.
    #[serde(default)]
    pub heights: Keyed<GridRow<f64>>,
    /// The terrain or height of single hexes, by hex. These lie over the grids and the features.
    #[serde(default, deserialize_with = "by_hex")]
    #[schemars(with = "Keyed<TableOr<HexPatch, Keyed<HexPatch>>>")]
    pub hexes: Keyed<HexPatch>,
    /// Terrain that is painted over a shape, such as a gully along a chain of hexes, by id.
    #[serde(default)]
    pub features: Keyed<Feature>,
    /// Roads and railways, by id.
    #[serde(default)]
    pub roads: Keyed<Road>,
    /// Lines of hexsides that block sight, by id.
    #[serde(default)]
    pub crests: Keyed<Crest>,
    /// Hexes of an exact height, by id.
    #[serde(default)]
    pub hillocks: Keyed<Hillock>,
    /// Named shapes, for set-up, entry, exit and orders.
    #[serde(default)]
    pub zones: Keyed<Zone>,
    /// A line that one side holds and its enemy cannot cross. Left out, there is none.
    pub front_line: Option<FrontLine>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct HexPatch {
    /// The hex's terrain. Left out, it is unchanged.
    pub terrain: Option<Name>,
    /// The hex's height in metres. Left out, it is unchanged.
    pub height: Option<At<f64>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Road {
    /// The kind of road. A `tertiary` road is a track.
    pub kind: RoadKind,
    /// The hexes that it runs through, joined by straight lines.
    pub along: Vec<Name>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Crest {
    /// The side of the hexes on which the crest lies.
    pub side: Compass,
    /// The hexes that it runs beside, joined by straight lines.
    pub along: Vec<Name>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Hillock {
    /// The hillock's hex.
    pub hex: Name,
    /// Its exact height, in metres.
    pub height: i16,
}

/// A line that `side` holds, and that its enemy cannot enter.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct FrontLine {
    /// The side that holds the line.
    pub side: Name,
    /// Its hexes from one edge of the map to another, joined by straight lines.
    pub along: Vec<Name>,
    /// Any hex on the holder's side of it.
    pub behind: Name,
}

/// The corners of the part of the map that is in play.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Area {
    /// The hex at the south-west corner.
    pub south_west: Name,
    /// The hex at the north-east corner.
    pub north_east: Name,
}
