//! The figures of the core rules, as the files give them.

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
    /// A character that stands for it in the map's grid. Left out, the grid must name it in full.
    pub symbol: Option<Name>,
    /// Its colour on the map, such as `#86a96b`. Left out, the drawing chooses one.
    pub colour: Option<Colour>,
    /// The movement points that a squad pays to enter. Left out, squads enter only along a road.
    pub foot: Option<Points>,
    /// The movement points that a tank or light vehicle pays to enter. Left out, they enter only along a road.
    pub tracked: Option<Points>,
    /// The movement points that a truck pays to enter. Left out, trucks enter only along a road.
    pub wheeled: Option<Points>,
    /// The defence dice that it gives. Left out, it gives none.
    pub cover: Few,
    /// Its height, in levels. Off the road, no unit climbs or descends two at once. Left out, it is 0.
    pub level: Within<u8, 0, 2>,
    /// Whether it blocks a line of sight.
    pub blocks_sight: bool,
    /// Whether it slows a vehicle that enters it off the road.
    pub soft: bool,
    /// Whether it is a building, which concussive fire applies to and which can be wrecked. Nobody digs in it.
    pub is_building: bool,
    /// Whether it is a river, which only bridges cross.
    pub is_river: bool,
    /// Whether it is too wet to dig an entrenchment in.
    pub is_wet: bool,
    /// What can be concealed in it. Left out, nothing can.
    pub conceals: Vec<Hiders>,
    /// What can land in it unharmed. Left out, nothing can.
    pub safe_for: Vec<Landers>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct RoadCosts {
    /// The movement points that a squad pays for a hex of road.
    pub foot: Points,
    /// The movement points that a tank or light vehicle pays for a hex of road.
    pub tracked: Points,
    /// The movement points that a truck pays for a hex of road. It may be a fraction, such as `"1/3"`.
    pub wheeled: Points,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Movement {
    /// What a hex costs along a road.
    pub road: RoadCosts,
    /// The extra movement points to climb a level off the road.
    pub climb: Few,
    /// The most units in a hex.
    pub stack: Within<u8, 1, 4>,
    /// The most of those units that may be vehicles or guns.
    pub stack_vehicles: Within<u8, 1, 4>,
    /// The movement points that an officer adds to his squad.
    pub officer: Few,
    /// The movement points that the Double Time card adds to a squad's advance.
    pub double_time: Few,
    /// The movement points that a squad gives up to attack in the same action.
    pub squad_attacking: Few,
    /// The movement points that a vehicle gives up to attack in the same action.
    pub vehicle_attacking: Few,
    /// The movement points that a lightly damaged vehicle loses.
    pub light_damage: Few,
    /// The movement points to get into or out of a vehicle.
    pub mount: Few,
    /// The movement points to enter or leave an entrenchment.
    pub entrenchment: Few,
    /// The movement points for engineers or a tank to clear razor wire.
    pub cut_wire: Few,
    /// The movement points to lay smoke.
    pub lay_smoke: Few,
    /// The extra movement points that a tank pays for each enemy unit in a hex that it overruns.
    pub overrun: Few,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rolls {
    /// The least roll that succeeds in an attack at close range.
    pub close: Needs,
    /// The least roll that succeeds in an attack at normal range.
    pub normal: Needs,
    /// The least roll that succeeds in an attack at long range.
    pub long: Needs,
    /// The least roll that succeeds in an assault.
    pub assault: Needs,
    /// The least roll that succeeds in an area attack, by a mortar or a card.
    pub area: Needs,
    /// The least roll of a defence die that cancels a success.
    pub defence: Needs,
    /// The least roll with which a medic restores a figure.
    pub heal: Needs,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Thresholds {
    /// The suppressive hits that disrupt a steady squad. Fewer pin it.
    pub disrupt: Hits,
    /// The suppressive hits that rout a steady squad.
    pub rout: Hits,
    /// The suppressive hits that rout a pinned squad. Fewer disrupt it.
    pub rout_pinned: Hits,
    /// The hits that heavily damage an undamaged vehicle. Fewer damage it lightly.
    pub heavy_damage: Hits,
    /// The hits that destroy an undamaged vehicle.
    pub destroy: Hits,
    /// The hits that destroy a lightly damaged vehicle. Fewer damage it heavily.
    pub destroy_damaged: Hits,
    /// The successes of an area attack that clear razor wire from its hex.
    pub clear_wire: Hits,
    /// The successes that turn a building into a ruin, from a tank, a gun or a normal area attack.
    pub wreck_building: Within<u8, 1, 99>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Bonuses {
    /// The hexes of range that a unit gains by firing from higher ground.
    pub height_range: Within<u8, 0, 1>,
    /// The hexes of range, and the dice, that a tank or gun gains against a squad in a building.
    pub concussive: Within<u8, 0, 3>,
    /// The dice that a flamethrower adds to its squad's attack.
    pub flame_fire: Few,
    /// The dice that a flamethrower takes from its target's cover.
    pub flame_cover: Few,
    /// The range of a whole anti-tank squad against vehicles, in hexes.
    pub anti_tank_range: Range,
    /// The dice that an anti-tank squad adds against vehicles.
    pub anti_tank_fire: Few,
    /// The most units that may support an assault.
    pub assault_supports: Few,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Covers {
    /// The defence dice that an entrenched squad adds.
    pub entrenchment: Few,
    /// The defence dice that a gun adds in a hex with an entrenchment.
    pub gun_entrenchment: Few,
    /// The defence dice that a unit adds in smoke.
    pub smoke: Few,
    /// The defence dice that a medic gives each squad in his hex against normal attacks.
    pub medic: Few,
    /// The defence dice that an officer gives each squad in his hex against suppressive attacks.
    pub officer: Few,
    /// The defence dice that each elite figure gives its squad against suppressive attacks.
    pub elite: Few,
    /// The defence dice of a wrecked building, in place of its own if they are more.
    pub ruin: Few,
}

/// Readings of unclear rules.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Rulings {
    /// Whether a die equal to the drift number causes drift, as a lower one does. Built in: false.
    pub drift_on_equal: bool,
    /// Whether a force for round 3, say, comes at the start of that round and not at its end. Built in: false.
    pub arrive_before_actions: bool,
    /// Whether units may start the game in op fire. Built in: true.
    pub op_fire_at_set_up: bool,
    /// Whether a tie passes the initiative to the other side. Otherwise it stays where it is. Built in: true.
    pub tie_passes_initiative: bool,
    /// Whether an attempt to blow a bridge needs a fresh squad, and fatigues it. It costs an action either way. Built
    /// in: true.
    pub demolition_fatigues: bool,
    /// Whether any hex entered off the road slows a vehicle, and not only soft ground. Built in: false.
    pub any_road_exit_slows: bool,
    /// Whether a wreck closes a narrow road where a vehicle could not leave it, as on a bridge. Otherwise the vehicle
    /// gets past, and is slowed. Built in: true.
    #[serde(default = "yes")]
    pub wreck_closes_road: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Roads {
    /// Whether wrecks and heavily damaged vehicles obstruct a road.
    pub narrow: bool,
    /// The percentage of its movement that a vehicle keeps when it is slowed by a wreck or by soft ground.
    pub slowed_percent: Within<u8, 0, 100>,
    /// The percentage of its movement that a tank pays to push a wreck off the road.
    pub push_percent: Within<u8, 1, 100>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Landing {
    /// The drift number of paratroops. If a die is under it, they drift that die's number of hexes.
    pub paratroop_drift: Needs,
    /// The drift number of gliders. If a die is under it, a glider drifts half that die's number of hexes, and at least
    /// one.
    pub glider_drift: Needs,
    /// The dice that are rolled against paratroops who land on unsafe ground.
    pub dice: Few,
    /// The least roll with which each of those dice hits.
    pub hits_on: Needs,
}

/// The attack on a unit that moves into a minefield.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mines {
    /// The dice that are rolled against the unit, which has no defence. Left out, it is 4.
    pub dice: Few,
    /// The least roll with which each of those dice hits. Left out, it is 4.
    pub hits_on: Needs,
}

impl Default for Mines {
    fn default() -> Mines {
        Mines { dice: Within(4), hits_on: Within(4) }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Demolition {
    /// Whether bridges with a detonator can be blown.
    pub allowed: bool,
    /// The command that each attempt costs.
    pub cost: Within<u8, 1, 99>,
    /// The least roll of a die that blows the bridge.
    pub needs: Needs,
    /// The least roll that blows it once a unit of the first side has been on it.
    pub needs_once_crossed: Needs,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Camouflage {
    /// The most squads that the side may conceal.
    pub squads: u8,
    /// The most of those squads that may belong to one force.
    pub each_force: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct DeckSpec {
    /// The deck's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// Its kinds of card, by id. A deck is never refilled.
    pub cards: Keyed<CardSpec>,
}

fn yes() -> bool {
    true
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CardSpec {
    /// The card's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// How many copies the deck has.
    pub count: Within<u8, 0, 64>,
    /// The command that it costs to play.
    pub cost: Within<u8, 0, 99>,
    /// The least roll of a die that makes contact, so that the attack comes.
    pub contact: Needs,
    /// Its drift number. If a die is under it, the attack drifts that die's number of hexes.
    pub drift: Needs,
    /// The dice of its area attack.
    pub dice: Firepower,
    /// Whether its attack is suppressive and not normal.
    #[serde(default)]
    pub suppressive: bool,
    /// Whether it also strikes the six hexes around.
    #[serde(default)]
    pub wide: bool,
    /// Whether a unit of its side must see the hex that it is aimed at.
    #[serde(default = "yes")]
    pub needs_spotter: bool,
    /// Whether drawing it gives another draw.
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
    /// What kind of figure it is. A `machine_gun` or `mortar` is a crew, which fills two of a squad's four slots.
    pub role: Role,
    /// Its movement points. A squad moves as its slowest figure does.
    pub movement: Within<u8, 0, 12>,
    /// Its normal range against squads, in hexes. For a mortar, it is the range of a suppressive attack.
    pub infantry_range: Range,
    /// Its dice against squads. For a mortar, they are the dice of a suppressive attack.
    pub infantry_fire: Few,
    /// Its normal range against vehicles, in hexes. For a mortar, it is the range of a normal attack.
    pub vehicle_range: Range,
    /// Its dice against vehicles. For a mortar, they are the dice of a normal attack.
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
    /// The squad's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// Its figures, such as `["officer", "3 elite"]`. They may fill up to four slots, and a crew fills two.
    pub figures: At<Vec<Name>>,
    /// Its specialisation, which a squad with a crew cannot have. Left out, it has none.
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
    /// The vehicle's name in reports. Left out, it is made from the id.
    #[serde(default)]
    pub name: String,
    /// What kind of vehicle it is. A `light` one is a half-track or carrier. A `truck` is wheeled, and a `gun` moves
    /// only when a squad hauls it.
    pub class: VehicleClass,
    /// Its movement points. Left out, it is 0.
    #[serde(default)]
    pub movement: Within<u8, 0, 12>,
    /// Its defence dice, which are one fewer once it is damaged. Left out, it has none.
    #[serde(default)]
    pub armour: Within<u8, 0, 12>,
    /// Its normal range against squads, in hexes. Left out, it is 0.
    #[serde(default)]
    pub infantry_range: Range,
    /// Its dice against squads. Left out, it has none.
    #[serde(default)]
    pub infantry_fire: Firepower,
    /// Its normal range against vehicles, in hexes. Left out, it is 0.
    #[serde(default)]
    pub vehicle_range: Range,
    /// Its dice against vehicles. Left out, it has none.
    #[serde(default)]
    pub vehicle_fire: Firepower,
    /// How many squads it can carry. Left out, it carries none.
    #[serde(default)]
    pub carries: Few,
    /// Whether it carries a Bailey bridge. It then carries no squads.
    #[serde(default)]
    pub carries_bridge: bool,
    /// Whether it turns one failed defence die into a success.
    #[serde(default)]
    pub thick_armour: bool,
    /// Whether it is barred from moving and firing in one action.
    #[serde(default)]
    pub turretless: bool,
}
