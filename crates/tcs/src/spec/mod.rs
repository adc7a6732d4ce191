//! What scenario files say, before names are resolved and figures checked against each other.

mod charts;
mod command;
mod defaults;
mod forces;
mod map;

mod victory;

pub use charts::*;
pub use command::*;
pub use forces::*;
pub use map::*;

pub use victory::*;

pub use sandtable_input::{Bands, Colour, Keyed, LevelSpec, Name, Points, Time};

use indexmap::IndexMap;
use sandtable_input::{At, Roll};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spec {
    /// The name by which a policy's plans know this scenario.
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub edition: String,
    pub sides: Keyed<SideSpec>,
    #[serde(default)]
    pub start: Start,
    pub clock: At<Clock>,
    pub weather: At<Keyed<WeatherSpec>>,
    pub rulings: Rulings,
    #[serde(default)]
    pub special_rules: IndexMap<Special, At<SpecialSpec>>,
    pub fire: FireChart,
    pub point_fire: PointFireChart,
    pub morale: MoraleChart,
    pub spotting: SpottingChart,
    pub close_combat: CloseCombat,
    pub movement: Movement,
    pub command: CommandChart,
    pub mines: Mines,
    pub artillery: ArtilleryChart,
    pub terrain: At<Keyed<TerrainSpec>>,
    pub roads: IndexMap<RoadKind, Costs>,
    pub map: At<MapSpec>,
    pub area: Option<Area>,
    pub counters: Keyed<CounterSpec>,
    #[serde(default)]
    pub formations: Keyed<FormationSpec>,
    #[serde(default)]
    pub batteries: Keyed<BatterySpec>,
    #[serde(default)]
    pub long_guns: Keyed<LongGunSpec>,
    #[serde(default)]
    pub towers: Keyed<TowerSpec>,
    pub forces: At<Keyed<ForceSpec>>,
    pub infiltration: Option<Infiltration>,
    pub preparation: Option<Preparation>,
    #[serde(default)]
    pub objectives: At<Keyed<ObjectiveSpec>>,
    pub scoring: Option<ScoringSpec>,
    #[serde(default)]
    pub options: Keyed<OptionSpec>,
    pub victory: At<Keyed<LevelSpec>>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Start {
    /// Left out, it is the second side.
    pub sets_up_first: Option<Name>,
    /// Who chooses the order of play in the first turn. Left out, it is the first side.
    pub initiative: Option<Name>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Clock {
    pub first_turn: Time,
    /// Other times fall in the 24 hours from this one. Left out, it is `first_turn`.
    pub zero_hour: Option<Time>,
    /// How many turns are played. Left out, play ends with `last_turn`.
    pub turns: Option<At<u16>>,
    /// The time of the last turn.
    pub last_turn: Option<At<Time>>,
    /// Rolled on the hour.
    pub weather_dice: Roll,
    pub day_minutes: At<u16>,
    pub night_minutes: At<u16>,
    pub dawn: Time,
    pub day: Time,
    pub dusk: Time,
    pub night: At<Time>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct WeatherSpec {
    #[serde(default)]
    pub name: String,
    /// The lowest roll that brings it.
    pub from: u8,
    pub visibility: At<u8>,
    /// How long it lasts before it turns to `then`.
    pub minutes: Option<u16>,
    pub then: Option<Name>,
}

/// Readings of unclear rules.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rulings {
    pub start_dug_in: bool,
    pub whole_companies: bool,
    pub whole_objective: bool,
    pub return_fire: bool,
    pub overwatch_along_gullies: bool,
    pub suppressed_fire_adjacent_only: bool,
    pub reduced_weapons_fire_at_half: bool,
    pub small_stacks_evade_artillery: bool,
    pub no_shoot_costs_ammunition: bool,
    /// A stack that is whole and steady does not surrender to a barrage that takes no step.
    #[serde(default)]
    pub fresh_units_outlast_shelling: bool,
    pub vehicles_road_bound: bool,
    pub rejoin_turns: u8,
    pub weapons_count_as_one_step: bool,
    pub at_bonus_for_gunfire: bool,
    /// How far units may stray from the ground between where they start a leg and its end.
    pub orders_margin: u8,
    /// A force that began farther than this from its sheet's rally point rallies where it began.
    pub rally_range: u8,
    /// The most places on one op sheet.
    pub sheet_places: At<u8>,
}

/// A mechanic whose use is counted. The data gives each its number in the game's rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    FrontLine,
    RoadBound,
    IllumScatter,
    Gully,
    Ditch,
    Earthworks,
    Crest,
    Hillock,
    Weather,
    GunTransport,
    InfantryGunShells,
    SpecialB,
    FirstSideArtillery,
    SecondSideArtillery,
    FirstSideAmmunition,
    SecondSideAmmunition,
    LightMortarSmoke,
    DefenceArea,
    SupportUnits,
    Preparation,
    Infiltration,
    Engineers,
    SetUp,
    EntryArea,
    StartingMorale,
    Minefields,
    Tower,
    LateDefence,
    FirstSidePrep,
    SecondSidePrep,
    SheetLimit,
    FirstSideIntent,
    SecondSideIntent,
    RegimentalGuns,
    ReadyRoll,
    Reinforcements,
}

impl Special {
    /// The bits of an outcome from this one up are those of the options.
    pub const FIRST_OPTION: u8 = 48;

    /// Its bit in an outcome.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << self as u8
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SpecialSpec {
    pub id: String,
    pub title: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Infiltration {
    pub side: Name,
    /// Of each battalion, or with `by_group` of each group of formations.
    pub platoons: u8,
    #[serde(default)]
    pub by_group: bool,
    pub allowances: At<u8>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Preparation {
    pub side: Name,
    /// At each of the enemy's defence areas.
    pub batteries: u8,
    pub good_shoot: u8,
    pub rockets: Option<Rockets>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rockets {
    pub inner_radius: u8,
    pub inner_strength: u8,
    pub outer_radius: At<u8>,
    pub outer_strength: u8,
    pub vehicle_kill: u8,
    pub vehicle_bonus: i8,
}
