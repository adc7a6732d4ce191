//! What scenario files say, before names are resolved and figures checked against each other.

mod charts;

pub(crate) use charts::*;

use sandtable_core::Side;
use sandtable_input::scoring::{OptionSpec, ScoringSpec, SideVp};
use sandtable_input::{
    At, Bands, Feature, GridRow, Keyed, Name, Numbering, Result, TableOr, UnitLine, UnitLines, Within, Zone,
    by_hex, name_all, unit_lines,
};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spec {
    /// The name by which policies know this scenario.
    #[serde(default, rename = "id")]
    _id: String,
    #[serde(default)]
    pub edition: String,
    pub turns: Turns,
    pub sides: Keyed<SideSpec>,
    pub map: At<MapSpec>,
    #[serde(default)]
    pub bridges: At<Keyed<BridgeSpec>>,
    #[serde(default)]
    pub objectives: At<Keyed<ObjectiveSpec>>,
    #[serde(default)]
    pub scoring: At<ScoringSpec<Name>>,
    #[serde(default)]
    pub options: Keyed<OptionSpec>,
    #[serde(default)]
    pub command: CommandSpec,
    pub forces: At<Keyed<ForceSpec>>,
    pub victory: At<Keyed<VictorySpec>>,
    pub progress: Option<ProgressSpec>,

    pub terrain: At<Keyed<TerrainSpec>>,
    pub figures: At<Keyed<FigureSpec>>,
    pub squads: Keyed<SquadSpec>,
    pub vehicles: Keyed<VehicleSpec>,
    #[serde(default)]
    pub decks: At<Keyed<DeckSpec>>,
    pub movement: Movement,
    pub dice: Rolls,
    pub hits: Thresholds,
    pub bonuses: Bonuses,
    pub cover: Covers,
    pub roads: Roads,
    pub landing: Landing,
    #[serde(default)]
    pub mines: Mines,
    pub demolition: Demolition,
    pub camouflage: Camouflage,
    pub rulings: Rulings,
}

impl Spec {
    pub(crate) fn side(&self, name: &Name) -> Result<Side> {
        Ok(Side::BOTH[name.among("side", self.sides.keys())?])
    }

    /// The ids of the kinds of unit: the squads, and then the vehicles.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = &String> {
        self.squads.keys().chain(self.vehicles.keys())
    }

    /// Names that the files leave out are made from the ids.
    pub(crate) fn fill_in_names(&mut self) {
        name_all(&mut self.sides, |side| &mut side.name);
        name_all(&mut self.bridges.value, |bridge| &mut bridge.name);
        name_all(&mut self.objectives.value, |objective| &mut objective.name);
        name_all(&mut self.forces.value, |force| &mut force.name);
        name_all(&mut self.victory.value, |level| &mut level.name);
        name_all(&mut self.squads, |squad| &mut squad.name);
        name_all(&mut self.vehicles, |vehicle| &mut vehicle.name);
        name_all(&mut self.decks.value, |deck| &mut deck.name);
        self.decks.value.values_mut().for_each(|deck| name_all(&mut deck.value.cards, |card| &mut card.name));
    }
}

pub(crate) const MOST_ROUNDS: u8 = 40;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Turns {
    pub rounds: Within<u8, 1, { MOST_ROUNDS as i32 }>,
    pub actions: Within<u8, 1, 99>,
    /// The side that starts with it. The first, if this is left out.
    pub initiative: Option<Name>,
}

/// An operations card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    DoubleTime,
    LaySmoke,
    Camouflage,
    LayRazorWire,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SideSpec {
    pub name: String,
    pub decks: Vec<Name>,
    /// The strategy cards that it starts with.
    pub cards: u8,
    pub operations: Vec<Operation>,
}

/// The most columns, and the most rows.
pub(crate) const LONGEST_SIDE: i16 = 80;

pub type Extent = Within<i16, 2, { LONGEST_SIDE as i32 }>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct MapSpec {
    pub columns: Extent,
    pub rows: Extent,
    #[serde(default)]
    pub numbering: Numbering,
    /// The terrain of hexes that are given no other.
    pub ground: Name,
    /// By row: a table of each column's terrain or its symbol, or text with a symbol or `.` for each.
    #[serde(default)]
    pub terrain: Keyed<GridRow<String>>,
    /// Single hexes, which lie over all else.
    #[serde(default, deserialize_with = "by_hex")]
    #[schemars(with = "Keyed<TableOr<HexPatch, Keyed<HexPatch>>>")]
    pub hexes: Keyed<HexPatch>,
    #[serde(default)]
    pub features: Keyed<Feature>,
    #[serde(default)]
    pub roads: Keyed<RoadSpec>,
    #[serde(default)]
    pub zones: Keyed<Zone>,
    /// The hexes that start with an entrenchment. One that is listed twice has two.
    #[serde(default)]
    pub entrenchments: Vec<Name>,
    /// The hexes that start with razor wire.
    #[serde(default)]
    pub wire: Vec<Name>,
    /// The hexes that start with a minefield.
    #[serde(default)]
    pub mines: Vec<Name>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct HexPatch {
    pub terrain: Name,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct RoadSpec {
    pub along: At<Vec<Name>>,
    /// It is drawn wider.
    #[serde(default)]
    pub main: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct BridgeSpec {
    #[serde(default)]
    pub name: String,
    pub hex: Name,
    /// The hex from which the second side can blow it.
    pub detonator: Option<Name>,
}

/// A `hex`, or any crossing of the river that a `bridge` spans.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ObjectiveSpec {
    #[serde(default)]
    pub name: String,
    pub hex: Option<Name>,
    pub bridge: Option<Name>,
    /// The side that starts with it, or `none`. Left out, it counts as the second side's until a unit takes it.
    pub held_by: Option<Name>,
    /// For holding it at the end: a table by side, or a number for the first side.
    pub vp: Option<SideVp>,
    /// The same, for each round at whose end it is held.
    pub each_turn: Option<SideVp>,
}

/// The hexes that pay command to whoever controls them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CommandSpec {
    /// A hex that is listed twice pays twice.
    pub hexes: At<Vec<Name>>,
    pub pays: Few,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Conveyance {
    #[default]
    Ground,
    Parachute,
    Glider,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForceSpec {
    #[serde(default)]
    pub name: String,
    pub side: Name,
    /// How many it has of each squad and vehicle, or lines such as `2 rifles at 05.07 -1 entrenched`.
    #[serde(deserialize_with = "unit_lines")]
    #[schemars(with = "UnitLines")]
    pub units: Vec<At<UnitLine>>,
    /// Where those that are given no hex set up, enter or aim to land.
    pub zone: Option<Name>,
    #[serde(default)]
    pub by: Conveyance,
    /// Its units are dealt out among these.
    pub gliders: Option<Within<u8, 1, 128>>,
    /// The round that brings it. 0 is the set-up.
    pub round: Option<At<u8>>,
    /// Or, from each round on, the least roll that does.
    pub weather: Option<At<Bands<Needs>>>,
    #[serde(default)]
    pub on_roads: bool,
    /// Its squads start aboard its vehicles of these kinds.
    #[serde(default)]
    pub mounted_in: Vec<Name>,
    /// Operations cards of its side that it cannot use.
    #[serde(default)]
    pub without: Vec<Operation>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct VictorySpec {
    #[serde(default)]
    pub name: String,
    /// A side, or `draw`.
    pub winner: Name,
    /// The least VP total.
    pub from: Option<i16>,
    /// Objectives that the first side must hold.
    #[serde(default)]
    pub hold: Vec<Name>,
    /// Bridges that must have been blown.
    #[serde(default)]
    pub blown: Vec<Name>,
    pub tanks: Option<At<TanksSpec>>,
    /// It ends the game in the first round that meets it.
    #[serde(default)]
    pub at_once: bool,
}

/// Tanks that the first side must have in a `zone`, or on an `objective`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct TanksSpec {
    pub count: Within<u8, 1, 128>,
    pub zone: Option<Name>,
    pub objective: Option<Name>,
    pub force: Option<Name>,
}

/// The force whose advance along a road the timeline shows.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ProgressSpec {
    pub force: Name,
    pub road: Name,
}
