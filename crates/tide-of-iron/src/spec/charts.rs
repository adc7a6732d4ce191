//! The figures of the core rules, as the files give them. docs/games/tide-of-iron/files.md explains each.

use sandtable_input::{At, Colour, Keyed, Name, Points, Within};
use schemars::JsonSchema;
use serde::Deserialize;

/// The least roll of a die that succeeds. 7 never does.
pub type Needs = Within<u8, 1, 7>;
/// A few dice, hexes or points.
pub type Few = Within<u8, 0, 8>;
pub type Hits = Within<u8, 1, 8>;
pub type Range = Within<u8, 0, 11>;
pub type Firepower = Within<u8, 0, 20>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Landers {
    Paratroops,
    Gliders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hiders {
    Squads,
    Vehicles,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TerrainSpec {
    /// A letter that stands for it in the map's grid.
    pub symbol: Option<Name>,
    pub colour: Option<Colour>,
    pub foot: Option<Points>,
    pub tracked: Option<Points>,
    pub wheeled: Option<Points>,
    pub cover: Few,
    pub level: Within<u8, 0, 2>,
    pub blocks_sight: bool,
    /// It slows a vehicle that enters it off the road.
    pub soft: bool,
    pub is_building: bool,
    /// Only bridges cross it.
    pub is_river: bool,
    /// Nobody digs in it.
    pub is_wet: bool,
    pub conceals: Vec<Hiders>,
    pub safe_for: Vec<Landers>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct RoadCosts {
    pub foot: Points,
    pub tracked: Points,
    pub wheeled: Points,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Movement {
    pub road: RoadCosts,
    pub climb: Few,
    pub stack: Within<u8, 1, 4>,
    pub stack_vehicles: Within<u8, 1, 4>,
    pub officer: Few,
    pub double_time: Few,
    pub squad_attacking: Few,
    pub vehicle_attacking: Few,
    pub light_damage: Few,
    pub mount: Few,
    pub entrenchment: Few,
    pub cut_wire: Few,
    pub lay_smoke: Few,
    pub overrun: Few,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rolls {
    pub close: Needs,
    pub normal: Needs,
    pub long: Needs,
    pub assault: Needs,
    pub area: Needs,
    pub defence: Needs,
    pub heal: Needs,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Thresholds {
    pub disrupt: Hits,
    pub rout: Hits,
    pub rout_pinned: Hits,
    pub heavy_damage: Hits,
    pub destroy: Hits,
    pub destroy_damaged: Hits,
    pub clear_wire: Hits,
    pub wreck_building: Within<u8, 1, 99>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Bonuses {
    pub height_range: Within<u8, 0, 1>,
    pub concussive: Within<u8, 0, 3>,
    pub flame_fire: Few,
    pub flame_cover: Few,
    pub anti_tank_range: Range,
    pub anti_tank_fire: Few,
    pub assault_supports: Few,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Covers {
    pub entrenchment: Few,
    pub gun_entrenchment: Few,
    pub smoke: Few,
    pub medic: Few,
    pub officer: Few,
    pub elite: Few,
    pub ruin: Few,
}

/// Readings of unclear rules. docs/games/tide-of-iron/README.md explains each.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rulings {
    pub drift_on_equal: bool,
    pub arrive_before_actions: bool,
    pub op_fire_at_set_up: bool,
    pub tie_passes_initiative: bool,
    pub demolition_fatigues: bool,
    pub any_road_exit_slows: bool,
    #[serde(default = "yes")]
    pub wreck_closes_road: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Roads {
    pub narrow: bool,
    pub slowed_percent: Within<u8, 0, 100>,
    pub push_percent: Within<u8, 1, 100>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Landing {
    pub paratroop_drift: Needs,
    pub glider_drift: Needs,
    pub dice: Few,
    pub hits_on: Needs,
}

/// The attack on a unit that moves into a minefield.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mines {
    pub dice: Few,
    pub hits_on: Needs,
}

impl Default for Mines {
    fn default() -> Mines {
        Mines { dice: Within(4), hits_on: Within(4) }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Demolition {
    pub allowed: bool,
    pub cost: Within<u8, 1, 99>,
    pub needs: Needs,
    pub needs_once_crossed: Needs,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Camouflage {
    pub squads: u8,
    pub each_force: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct DeckSpec {
    #[serde(default)]
    pub name: String,
    pub cards: Keyed<CardSpec>,
}

fn yes() -> bool {
    true
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CardSpec {
    #[serde(default)]
    pub name: String,
    pub count: Within<u8, 0, 64>,
    pub cost: Within<u8, 0, 99>,
    pub contact: Needs,
    pub drift: Needs,
    pub dice: Firepower,
    #[serde(default)]
    pub suppressive: bool,
    #[serde(default)]
    pub wide: bool,
    #[serde(default = "yes")]
    pub needs_spotter: bool,
    #[serde(default)]
    pub extra_draw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    // In the order in which a squad gives them up.
    Regular,
    Elite,
    Mortar,
    MachineGun,
    Officer,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct FigureSpec {
    pub role: Role,
    pub movement: Within<u8, 0, 12>,
    pub infantry_range: Range,
    pub infantry_fire: Few,
    pub vehicle_range: Range,
    pub vehicle_fire: Few,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Specialisation {
    AntiTank,
    Engineer,
    Flamethrower,
    Medic,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SquadSpec {
    #[serde(default)]
    pub name: String,
    /// Each is a figure, or a number of them, such as `3 regular`.
    pub figures: At<Vec<Name>>,
    pub specialisation: Option<At<Specialisation>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VehicleClass {
    Tank,
    Light,
    Truck,
    Gun,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct VehicleSpec {
    #[serde(default)]
    pub name: String,
    pub class: VehicleClass,
    #[serde(default)]
    pub movement: Within<u8, 0, 12>,
    #[serde(default)]
    pub armour: Within<u8, 0, 12>,
    #[serde(default)]
    pub infantry_range: Range,
    #[serde(default)]
    pub infantry_fire: Firepower,
    #[serde(default)]
    pub vehicle_range: Range,
    #[serde(default)]
    pub vehicle_fire: Firepower,
    /// Squads.
    #[serde(default)]
    pub carries: Few,
    #[serde(default)]
    pub carries_bridge: bool,
    #[serde(default)]
    pub thick_armour: bool,
    #[serde(default)]
    pub turretless: bool,
}
