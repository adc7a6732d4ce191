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
    /// The name by which policies know this scenario. Left out, it has none.
    #[serde(default, rename = "id")]
    _id: String,
    /// The rules that it is played by, as reports name them. Left out, none are named.
    #[serde(default)]
    pub edition: String,
    /// The length of the game, and who starts.
    pub turns: Turns,
    /// The two sides, by id. The conditions of victory are the first side's, and the second has any detonators.
    pub sides: Keyed<SideSpec>,
    /// The hexes, with their terrain, roads and zones.
    pub map: At<MapSpec>,
    /// The bridges that are objectives or can be blown, by id. Left out, none is.
    #[serde(default)]
    pub bridges: At<Keyed<BridgeSpec>>,
    /// The hexes and bridges that are fought for, by id. Left out, there are none.
    #[serde(default)]
    pub objectives: At<Keyed<ObjectiveSpec>>,
    /// VP for losses and exits, and what ends the game early. An exit's `zone` is one of the map's. Left out, only
    /// objectives score.
    #[serde(default)]
    pub scoring: At<ScoringSpec<Name>>,
    /// The price in VP of each variant that a side must buy, by the variant's id. Left out, variants are free.
    #[serde(default)]
    pub options: Keyed<OptionSpec>,
    /// The hexes that pay command, the points that buy cards, demolitions and the initiative. Left out, nobody gains
    /// any.
    #[serde(default)]
    pub command: CommandSpec,
    /// The groups of units that set up or arrive together, by id.
    pub forces: At<Keyed<ForceSpec>>,
    /// The levels of victory, by id, from the worst for the first side to the best. The last whose conditions are met
    /// is the result.
    pub victory: At<Keyed<VictorySpec>>,
    /// A force whose advance along a road the timeline follows. Left out, none is followed.
    pub progress: Option<ProgressSpec>,

    /// The kinds of terrain, by id.
    pub terrain: At<Keyed<TerrainSpec>>,
    /// The kinds of figure that make up squads, by id. One must have the role `regular`.
    pub figures: At<Keyed<FigureSpec>>,
    /// The kinds of squad, by id.
    pub squads: Keyed<SquadSpec>,
    /// The kinds of vehicle and gun, by id.
    pub vehicles: Keyed<VehicleSpec>,
    /// The decks of strategy cards, by id. Every card is an area attack. Left out, there are none.
    #[serde(default)]
    pub decks: At<Keyed<DeckSpec>>,
    /// Costs in movement points, changes to a unit's movement, and limits on stacking.
    pub movement: Movement,
    /// The least roll of a die that succeeds, for each kind of roll. A 7 never does.
    pub dice: Rolls,
    /// The hits or successes that each effect takes.
    pub hits: Thresholds,
    /// What height, special weapons and support add to an attack.
    pub bonuses: Bonuses,
    /// Defence dice, besides those of terrain.
    pub cover: Covers,
    /// The rules for narrow roads and soft ground.
    pub roads: Roads,
    /// How paratroops and gliders drift, and what a bad landing costs.
    pub landing: Landing,
    /// The attack on a unit that moves into a minefield. Left out, it is 4 dice that hit on 4 or more.
    #[serde(default)]
    pub mines: Mines,
    /// How the second side blows bridges.
    pub demolition: Demolition,
    /// How many squads a side with the Camouflage card may conceal.
    pub camouflage: Camouflage,
    /// The switches, each of which chooses a reading of an unclear rule.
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
    /// How many rounds the game lasts.
    pub rounds: Within<u8, 1, { MOST_ROUNDS as i32 }>,
    /// How many actions a side takes before the other has its turn.
    pub actions: Within<u8, 1, 99>,
    /// The side that starts with the initiative. Left out, it is the first.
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
    /// The side's name in reports. Left out, it is made from the id.
    pub name: String,
    /// The decks that it draws strategy cards from. Left out, it has none.
    pub decks: Vec<Name>,
    /// How many strategy cards it starts with. Left out, it is 0.
    pub cards: u8,
    /// Its operations cards, which are in effect all game. Left out, it has none.
    pub operations: Vec<Operation>,
}

/// The most columns, and the most rows.
pub(crate) const LONGEST_SIDE: i16 = 80;

pub type Extent = Within<i16, 2, { LONGEST_SIDE as i32 }>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct MapSpec {
    /// The width of the map, in hexes.
    pub columns: Extent,
    /// The height of the map, in hexes.
    pub rows: Extent,
    /// How the hexes are named. Left out, a hex is `column.row`, and rows rise northward.
    #[serde(default)]
    pub numbering: Numbering,
    /// The terrain of hexes that are given no other.
    pub ground: Name,
    /// A grid of terrain, by row. A row is a table of each column's terrain or symbol, or text with a symbol or `.` for
    /// each hex. Left out, all is `ground`.
    #[serde(default)]
    pub terrain: Keyed<GridRow<String>>,
    /// The terrain of single hexes, by hex. These lie over all else.
    #[serde(default, deserialize_with = "by_hex")]
    #[schemars(with = "Keyed<TableOr<HexPatch, Keyed<HexPatch>>>")]
    pub hexes: Keyed<HexPatch>,
    /// Shapes of one terrain, by id. They lie over the grid.
    #[serde(default)]
    pub features: Keyed<Feature>,
    /// The roads, by id. A road through a river hex is a bridge.
    #[serde(default)]
    pub roads: Keyed<RoadSpec>,
    /// Named sets of hexes, by id, for forces, exits and conditions of victory.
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
    /// The hex's terrain.
    pub terrain: Name,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct RoadSpec {
    /// Two or more hexes. The road runs in a straight line from each to the next.
    pub along: At<Vec<Name>>,
    /// Whether it is drawn wider. This has no effect on play.
    #[serde(default)]
    pub main: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct BridgeSpec {
    /// The bridge's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// Its hex, which must be a river hex with a road through it.
    pub hex: Name,
    /// The hex from which the second side can blow it. Left out, it cannot be blown.
    pub detonator: Option<Name>,
}

/// A `hex`, or any crossing of the river that a `bridge` spans.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ObjectiveSpec {
    /// The objective's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The hex to hold. Give this or `bridge`.
    pub hex: Option<Name>,
    /// The bridge to hold, for which any crossing of the same river will do. Give this or `hex`.
    pub bridge: Option<Name>,
    /// The side that controls its hex from the start, or `none`. Left out, it counts as the second side's until a unit
    /// takes it.
    pub held_by: Option<Name>,
    /// The VP for holding it at the end: a table by side, or a number for the first side alone. With neither this nor
    /// `each_turn`, it is worth 1 to the first side.
    pub vp: Option<SideVp>,
    /// The VP for holding it as each round ends: a table by side, or a number for the first side alone. Left out, there
    /// are none.
    pub each_turn: Option<SideVp>,
}

/// The hexes that pay command to whoever controls them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CommandSpec {
    /// The hexes that pay command to the side that controls them. One that is listed twice pays twice.
    pub hexes: At<Vec<Name>>,
    /// The command that each hex pays a round. Left out, it is 0.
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
    /// The force's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The side that it belongs to.
    pub side: Name,
    /// A table of how many it has of each squad and vehicle, or a list of lines such as `2 rifles at 05.07 -1
    /// entrenched`.
    #[serde(deserialize_with = "unit_lines")]
    #[schemars(with = "UnitLines")]
    pub units: Vec<At<UnitLine>>,
    /// The zone in which its units set up, enter or aim to land. It may be left out if every unit has a hex.
    pub zone: Option<Name>,
    /// How it arrives. Left out, it comes by ground.
    #[serde(default)]
    pub by: Conveyance,
    /// How many gliders its units are dealt out among. A force has this only if it comes by glider, and then must.
    pub gliders: Option<Within<u8, 1, 128>>,
    /// The round that brings it, where 0 is the set-up. With neither this nor `weather`, it is there from the set-up.
    pub round: Option<At<u8>>,
    /// In place of `round`, the least roll of a die that brings it, from each round on. With `{ 4 = 5, 5 = 4 }` it
    /// needs a 5 in round 4, and then a 4.
    pub weather: Option<At<Bands<Needs>>>,
    /// Whether it uses only the road hexes of its zone.
    #[serde(default)]
    pub on_roads: bool,
    /// The kinds of its vehicles that its squads start aboard. They must have room for all. Left out, the squads need
    /// not start aboard.
    #[serde(default)]
    pub mounted_in: Vec<Name>,
    /// The operations cards of its side that it cannot use. Left out, it uses them all.
    #[serde(default)]
    pub without: Vec<Operation>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct VictorySpec {
    /// The level's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The side that wins at this level, or `draw`.
    pub winner: Name,
    /// The least total of VP that it needs, as the first side's less the second's. Left out, VP do not matter.
    pub from: Option<i16>,
    /// The objectives that the first side must hold. Left out, it needs none.
    #[serde(default)]
    pub hold: Vec<Name>,
    /// The bridges that must have been blown. Left out, it needs none.
    #[serde(default)]
    pub blown: Vec<Name>,
    /// The tanks that the first side must have in some place. Left out, it needs none.
    pub tanks: Option<At<TanksSpec>>,
    /// Whether the game ends with the first round that meets this level.
    #[serde(default)]
    pub at_once: bool,
}

/// Tanks that the first side must have in a `zone`, or on an `objective`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct TanksSpec {
    /// How many tanks must be there.
    pub count: Within<u8, 1, 128>,
    /// The zone that they must be in. Give this or `objective`.
    pub zone: Option<Name>,
    /// The objective whose hex they must be on. Give this or `zone`.
    pub objective: Option<Name>,
    /// The force that they must belong to. Left out, any of the first side's tanks count.
    pub force: Option<Name>,
}

/// The force whose advance along a road the timeline shows.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ProgressSpec {
    /// A force of the first side. Its leading tank is followed, or its leading unit if it has no tanks.
    pub force: Name,
    /// The road along which its advance is measured, in hexes.
    pub road: Name,
}
