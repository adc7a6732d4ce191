//! What scenario files say, before names are resolved and figures checked against each other.

mod charts;
mod invasion;
mod map;

pub use charts::*;
pub use invasion::*;
pub use map::*;

use sandtable_input::{At, Keyed, LevelSpec, Name, name_all};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

/// What a scenario's `kind` says that it is.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Campaign,
    Battle,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SideSpec {
    #[serde(default)]
    pub name: String,
}

/// One battle.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct BattleSpec {
    #[serde(rename = "kind")]
    _kind: Kind,
    #[serde(default)]
    pub edition: String,
    pub sides: Keyed<SideSpec>,
    pub terrains: At<Keyed<TerrainSpec>>,
    pub classes: Keyed<ClassSpec>,
    pub combat: CombatSpec,
    pub rulings: BattleRulings,
    pub terrain: Name,
    pub attacker: TroopsSpec,
    pub defender: TroopsSpec,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct TroopsSpec {
    /// Classes.
    pub units: At<Vec<Name>>,
    #[serde(default)]
    pub modifier: At<i8>,
}

/// A campaign.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spec {
    #[serde(rename = "kind")]
    _kind: Option<Kind>,
    /// The name by which a policy's plans know this scenario.
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub edition: String,
    pub sides: Keyed<SideSpec>,
    pub terrains: At<Keyed<TerrainSpec>>,
    pub classes: Keyed<ClassSpec>,
    pub combat: CombatSpec,
    pub modifiers: ModifiersSpec,
    pub zones: At<Keyed<ZoneSpec>>,
    pub zones_in_play: At<Vec<Name>>,
    pub sectors: At<Keyed<SectorSpec>>,
    pub map: MapSpec,
    /// VP, by sector.
    pub objectives: Keyed<u8>,
    pub formations: Keyed<FormationSpec>,
    pub rounds: At<Keyed<RoundSpec>>,
    pub battles: BattlesSpec,
    #[serde(default)]
    pub weather: At<Keyed<WeatherSpec>>,
    pub supply: Supply,
    pub limits: LimitsSpec,
    pub scoring: Scoring,
    pub victory: At<Keyed<LevelSpec>>,
    pub invasion: Option<InvasionSpec>,
    pub rulings: Rulings,
}

impl Spec {
    /// Names that the files leave out are made from the ids.
    pub fn fill_in_names(&mut self) {
        name_all(&mut self.sides, |side| &mut side.name);
        name_all(&mut self.rounds.value, |round| &mut round.name);
        name_all(&mut self.weather.value, |weather| &mut weather.name);
        name_all(&mut self.sectors.value, |sector| &mut sector.name);
        name_all(&mut self.formations, |formation| &mut formation.name);
        for formation in self.formations.values_mut() {
            name_all(&mut formation.value.units, |unit| &mut unit.name);
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct RoundSpec {
    #[serde(default)]
    pub name: String,
    /// The side that has every arrow without a roll.
    pub initiative: Option<Name>,
    /// What the first side adds to its roll.
    #[serde(default)]
    pub bonus: i8,
    pub ties: Option<Name>,
    #[serde(default)]
    pub rolls_weather: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct BattlesSpec {
    pub dice: At<u8>,
    pub plus: At<u8>,
    /// In place of the roll: this many arrows a zone, all placed before any is fought. 0 is off.
    #[serde(default)]
    pub at_once_in_each_zone: At<u8>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct WeatherSpec {
    #[serde(default)]
    pub name: String,
    /// The lowest roll of one die.
    pub from: At<u8>,
    #[serde(default)]
    pub grounds_air: bool,
    #[serde(default)]
    pub stops_ships: bool,
    #[serde(default)]
    pub stops_mulberries: bool,
    #[serde(default)]
    pub gunnery: At<i8>,
    /// These add to and replace the round's.
    #[serde(default)]
    pub bonus: i8,
    pub ties: Option<Name>,
    pub wrecks_mulberry_on: Option<At<u8>>,
}

/// Supply points to commit a unit.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Cost {
    #[serde(deserialize_with = "price")]
    pub attack: u8,
    #[serde(deserialize_with = "price")]
    pub defence: u8,
}

fn price<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let points = u8::deserialize(deserializer)?;
    (points < 100).then_some(points).ok_or_else(|| D::Error::custom(format!("{points} is outside 0 to 99")))
}

/// Allied supply points, spent and gained.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Supply {
    pub infantry: Cost,
    pub artillery: Cost,
    pub armour: Cost,
    pub cruiser: Cost,
    pub landing: u8,
    pub mulberry: u8,
    pub mulberries_after_round: u8,
    pub port: u8,
    pub drop_zone: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct LimitsSpec {
    pub cruiser_reach: u8,
    pub advance: u8,
    pub strategic_move: At<u8>,
    pub allied_exploitations: u8,
    pub german_exploitations: u8,
    pub german_loss_returns_up_to: At<u8>,
}

/// VP for events.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Scoring {
    pub unit_cut_off: u8,
    pub beach_raid: u8,
    pub entry_point: u8,
    pub failed_landing: u8,
}

/// What the victory bands measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LevelBy {
    Margin,
    /// The winner's own VP.
    Total,
}

/// Which empty enemy sectors an exploitation can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Exploitation {
    None,
    Undefended,
    AnyEmpty,
}

/// Readings of unclear rules. docs/overlord.md explains each.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rulings {
    pub ties_to_attacker: bool,
    pub cruiser_takes_slot: bool,
    pub level_by: LevelBy,
    pub arrive_after_battles: bool,
    pub most_battles: At<u8>,
    pub exploitation: Exploitation,
    pub units_fight_again: bool,
    pub attack_from_taken: bool,
    pub attack_from_empty: bool,
    pub scattered_beside_unit: bool,
    pub town_takes_slot: bool,
    pub fortified_is_defended: bool,
    pub area_guns_attack: bool,
    pub supply_accumulates: bool,
    pub nations_share_supply: bool,
    pub stacking: At<u8>,
    pub doubtful_sectors_allied: bool,
    pub lost_beach_by_land: bool,
}
