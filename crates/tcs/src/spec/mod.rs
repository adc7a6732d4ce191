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
    /// The name by which a policy's plans know this scenario. Left out, it has none.
    #[serde(default)]
    pub id: String,
    /// The edition of the rules that it is played by, for reports. Left out, none is named.
    #[serde(default)]
    pub edition: String,
    /// The two sides, in order. Victory points (VP) are counted for the first.
    pub sides: Keyed<SideSpec>,
    /// Who sets up first, and who has the first initiative.
    #[serde(default)]
    pub start: Start,
    /// When play starts and ends, how long a turn is, and the hours of daylight.
    pub clock: At<Clock>,
    /// The kinds of weather, by id. The weather is rolled on the hour.
    pub weather: At<Keyed<WeatherSpec>>,
    /// Switches that choose between readings of unclear rules.
    pub rulings: Rulings,
    /// The rules whose use a run counts and reports, by kind of mechanic. Left out, none is counted.
    #[serde(default)]
    pub special_rules: IndexMap<Special, At<SpecialSpec>>,
    /// The Fire Table and its shifts. A shift moves fire along the table's rows, and a positive one helps the firer.
    pub fire: FireChart,
    /// The chart for point fire, which is a gun's fire at vehicles.
    pub point_fire: PointFireChart,
    /// The Morale Table and its modifiers. Lower morale is better.
    pub morale: MoraleChart,
    /// The chart of spotting ranges. A target starts on a rung of a ladder of ranges, and each condition moves it up or
    /// down.
    pub spotting: SpottingChart,
    /// The figures for assaults, and for infantry's anti-tank (AT) rolls.
    pub close_combat: CloseCombat,
    /// Stacking limits, and what slopes and darkness do to movement.
    pub movement: Movement,
    /// The command chart, which says how soon an op sheet (a written order) takes effect.
    pub command: CommandChart,
    /// What minefields do, and how long they take to clear.
    pub mines: Mines,
    /// The charts for off-map guns, smoke and illumination.
    pub artillery: ArtilleryChart,
    /// The kinds of terrain, by id.
    pub terrain: At<Keyed<TerrainSpec>>,
    /// The movement points that a hex costs along each kind of road.
    pub roads: IndexMap<RoadKind, Costs>,
    /// The map's size, terrain, heights, roads and zones.
    pub map: At<MapSpec>,
    /// The part of the map that is in play. Left out, all of it is.
    pub area: Option<Area>,
    /// The kinds of counter, by id.
    pub counters: Keyed<CounterSpec>,
    /// The order of battle above the forces, such as battalions, by id. Left out, each side is one formation.
    #[serde(default)]
    pub formations: Keyed<FormationSpec>,
    /// The off-map batteries, by id. Left out, there are none.
    #[serde(default)]
    pub batteries: Keyed<BatterySpec>,
    /// Warships and railway guns, by id. They fire by day, need no ammunition and always scatter. Left out, there are
    /// none.
    #[serde(default)]
    pub long_guns: Keyed<LongGunSpec>,
    /// Towers with a team that observes for artillery and has no counter, by id. Left out, there are none.
    #[serde(default)]
    pub towers: Keyed<TowerSpec>,
    /// The forces, by id. A force is a group of units that set up and take orders together.
    pub forces: At<Keyed<ForceSpec>>,
    /// A move that some platoons of one side make before play. Left out, there is none.
    pub infiltration: Option<Infiltration>,
    /// A bombardment that one side plots before any set-up and fires before play. It uses no ammunition. Left out,
    /// there is none.
    pub preparation: Option<Preparation>,
    /// The places that score, by id. Left out, there are none.
    #[serde(default)]
    pub objectives: At<Keyed<ObjectiveSpec>>,
    /// What scores besides objectives, and what ends the game early. Left out, only objectives and the prices of
    /// options that bring nothing score.
    pub scoring: Option<ScoringSpec>,
    /// The prices of optional rules. A variant's patch adds an entry under the variant's own id. Left out, nothing is
    /// charged.
    #[serde(default)]
    pub options: Keyed<OptionSpec>,
    /// The levels of victory, by id.
    pub victory: At<Keyed<LevelSpec>>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Start {
    /// The side that sets up first. Left out, it is the second side.
    pub sets_up_first: Option<Name>,
    /// The side that chooses the order of play in the first turn. Left out, it is the first side.
    pub initiative: Option<Name>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Clock {
    /// The time of the first turn.
    pub first_turn: Time,
    /// All other times fall in the 24 hours from this one. Left out, it is `first_turn`.
    pub zero_hour: Option<Time>,
    /// How many turns are played. Left out, play ends with `last_turn`.
    pub turns: Option<At<u16>>,
    /// The time of the last turn. Give this or `turns`.
    pub last_turn: Option<At<Time>>,
    /// The dice that are rolled for the weather on the hour.
    pub weather_dice: Roll,
    /// The minutes in a turn by day and in twilight, from 1 to 60.
    pub day_minutes: At<u16>,
    /// The minutes in a turn at night, from 1 to 60.
    pub night_minutes: At<u16>,
    /// The time at which night ends and twilight begins.
    pub dawn: Time,
    /// The time at which full daylight begins.
    pub day: Time,
    /// The time at which evening twilight begins.
    pub dusk: Time,
    /// The time at which night begins.
    pub night: At<Time>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct WeatherSpec {
    /// Its name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// The lowest roll of `clock.weather_dice` that brings it.
    pub from: u8,
    /// How far units can see in it, in hexes.
    pub visibility: At<u8>,
    /// The minutes that it lasts before it turns to `then`. Left out, it lasts the hour.
    pub minutes: Option<u16>,
    /// The weather that follows it after `minutes`.
    pub then: Option<Name>,
}

/// Readings of unclear rules.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rulings {
    /// Whether units on a prepared defence start dug in. In A Raging Storm only scenarios 4 and 5 leave this in doubt:
    /// they do not say so, but are of the same prepared line. Built in: true.
    pub start_dug_in: bool,
    /// Whether each force's `absent` units are in play. Built in: false.
    pub whole_companies: bool,
    /// Whether a side must take every hex of an objective to take it. Built in: true.
    pub whole_objective: bool,
    /// Whether, after the overwatch on a move, each hex of the moving side may fire back at the nearest hex that fired.
    /// Built in: true, but false in A Raging Storm by its calibration.
    pub return_fire: bool,
    /// Whether moving along a gully draws overwatch from afar, as entering it does. Built in: false.
    pub overwatch_along_gullies: bool,
    /// Whether suppressed units can fire only at the next hex, as we recall v3.1 of the rules. Built in: false.
    pub suppressed_fire_adjacent_only: bool,
    /// Whether a machine gun or mortar that has lost a step fires at half strength. Built in: false.
    pub reduced_weapons_fire_at_half: bool,
    /// Whether the negative shifts of `fire.stacking`, for 4 steps or fewer, apply to barrages. Built in: true.
    pub small_stacks_evade_artillery: bool,
    /// Whether a fire mission that fails to adjust still uses its ammunition. Built in: false.
    pub no_shoot_costs_ammunition: bool,
    /// Whether a whole and steady stack is paralyzed, and does not surrender, under a barrage that takes no step. Left
    /// out, it is false.
    #[serde(default)]
    pub fresh_units_outlast_shelling: bool,
    /// Whether vehicles can enter only road and railway hexes. Built in: false, but true in A Raging Storm by its rule
    /// 1.3.
    pub vehicles_road_bound: bool,
    /// The turns within which a unit that was driven out of its defence area must return, to have its orders again.
    /// Built in: 3.
    pub rejoin_turns: u8,
    /// Whether, in the VP for losses, each counter but a platoon counts as one step once it is gone. Guns and carriers
    /// then count too, unless the count is `foot_only`. Built in: false.
    pub weapons_count_as_one_step: bool,
    /// Whether a counter's `at_roll_bonus` also helps point fire at it. Built in: false.
    pub at_bonus_for_gunfire: bool,
    /// The hexes by which units may stray from the ground between where they stood and their op sheet's next place.
    /// Built in: 4.
    pub orders_margin: u8,
    /// A force that began more than this many hexes from its op sheet's rally point rallies where it began. Built in:
    /// 16.
    pub rally_range: u8,
    /// The most places on one op sheet. Built in: 4.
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
    /// The rule's number in the game's rulebook, under which a run reports it.
    pub id: String,
    /// The rule's name in reports.
    pub title: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Infiltration {
    /// The side that infiltrates.
    pub side: Name,
    /// How many platoons of each battalion may move.
    pub platoons: u8,
    /// Whether `platoons` is for each battle `group` of formations instead. Left out, it is for each battalion.
    #[serde(default)]
    pub by_group: bool,
    /// How many movement allowances each platoon may spend, from 1 to 10.
    pub allowances: At<u8>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Preparation {
    /// The side that fires it.
    pub side: Name,
    /// How many batteries fire at each of the enemy's defence areas.
    pub batteries: u8,
    /// The lowest roll of one die that gives a battery a good shoot. A lower roll is a bad shoot.
    pub good_shoot: u8,
    /// One salvo of rockets, which is aimed anywhere and scatters. Left out, there is none.
    pub rockets: Option<Rockets>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rockets {
    /// The radius of the inner zone, in hexes.
    pub inner_radius: u8,
    /// The fire strength in the inner zone.
    pub inner_strength: u8,
    /// The radius of the whole salvo, in hexes.
    pub outer_radius: At<u8>,
    /// The fire strength outside the inner zone.
    pub outer_strength: u8,
    /// The lowest roll of two dice that destroys a vehicle in the inner zone.
    pub vehicle_kill: u8,
    /// What is added to the roll for `vehicle_kill`.
    pub vehicle_bonus: i8,
}
