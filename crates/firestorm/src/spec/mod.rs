//! What scenario files say, before names are resolved and figures checked against each other.

mod charts;
mod counts;
mod invasion;
mod map;
mod scoring;

pub(crate) use charts::*;
pub(crate) use invasion::*;
pub(crate) use map::*;
pub(crate) use scoring::*;

use crate::sets::{Id, Sector};
use sandtable_core::Side;
use sandtable_input::scoring::OptionSpec;
use sandtable_input::{At, InputError, Keyed, LevelSpec, Name, TableOr, name_all};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

/// What a scenario's `kind` says that it is.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Campaign,
    Battle,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SideSpec {
    #[serde(default)]
    pub(crate) name: String,
}

/// One battle.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct BattleSpec {
    #[serde(rename = "kind")]
    _kind: Kind,
    #[serde(default)]
    pub(crate) edition: String,
    pub(crate) sides: Keyed<SideSpec>,
    pub(crate) terrains: At<Keyed<TerrainSpec>>,
    pub(crate) classes: Keyed<ClassSpec>,
    pub(crate) combat: CombatSpec,
    pub(crate) rulings: BattleRulings,
    pub(crate) terrain: Name,
    pub(crate) attacker: TroopsSpec,
    pub(crate) defender: TroopsSpec,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct TroopsSpec {
    /// Classes.
    pub(crate) units: At<Vec<Name>>,
    #[serde(default)]
    pub(crate) modifier: At<i8>,
}

/// A campaign.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spec {
    #[serde(rename = "kind")]
    _kind: Option<Kind>,
    /// The name by which a policy's plans know this scenario.
    #[serde(default)]
    pub(crate) id: String,
    #[serde(default)]
    pub(crate) edition: String,
    pub(crate) sides: Keyed<SideSpec>,
    pub(crate) terrains: At<Keyed<TerrainSpec>>,
    pub(crate) classes: Keyed<ClassSpec>,
    pub(crate) combat: CombatSpec,
    pub(crate) modifiers: ModifiersSpec,
    pub(crate) zones: At<Keyed<ZoneSpec>>,
    pub(crate) zones_in_play: At<Vec<Name>>,
    pub(crate) sectors: At<Keyed<SectorSpec>>,
    pub(crate) map: MapSpec,
    /// By sector. A number is the VP of whoever holds it at the end.
    pub(crate) objectives: Keyed<TableOr<ObjectiveSpec, u8>>,
    pub(crate) formations: Keyed<FormationSpec>,
    pub(crate) rounds: At<Keyed<RoundSpec>>,
    /// The round with which the game ends. Left out, it is the last of `rounds`.
    pub(crate) last_round: Option<At<u8>>,
    pub(crate) battles: BattlesSpec,
    #[serde(default)]
    pub(crate) weather: At<Keyed<WeatherSpec>>,
    pub(crate) supply: Supply,
    pub(crate) limits: LimitsSpec,
    pub(crate) scoring: At<ScoringTable>,
    #[serde(default)]
    pub(crate) options: Keyed<OptionSpec>,
    pub(crate) victory: At<Keyed<LevelSpec>>,
    pub(crate) invasion: Option<InvasionSpec>,
    pub(crate) rulings: Rulings,
}

impl Spec {
    pub(crate) fn side(&self, name: &Name) -> Result<Side, InputError> {
        Ok(Side::BOTH[name.among("side", self.sides.keys())?])
    }

    /// Its place among the zones.
    pub(crate) fn zone(&self, name: &Name) -> Result<usize, InputError> {
        name.among("zone", self.zones.keys())
    }

    /// It may not be in play.
    pub(crate) fn sector(&self, name: &Name) -> Result<Sector, InputError> {
        name.among("sector", self.sectors.keys()).map(Sector::new)
    }

    /// Names that the files leave out are made from the ids.
    pub(crate) fn fill_in_names(&mut self) {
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
pub(crate) struct RoundSpec {
    #[serde(default)]
    pub(crate) name: String,
    /// The side that has every arrow without a roll.
    pub(crate) initiative: Option<Name>,
    /// What the first side adds to its roll.
    #[serde(default)]
    pub(crate) bonus: i8,
    pub(crate) ties: Option<Name>,
    #[serde(default)]
    pub(crate) rolls_weather: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct BattlesSpec {
    pub(crate) dice: At<u8>,
    pub(crate) plus: At<u8>,
    /// In place of the roll: this many arrows a zone, all placed before any is fought. 0 is off.
    #[serde(default)]
    pub(crate) at_once_in_each_zone: At<u8>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct WeatherSpec {
    #[serde(default)]
    pub(crate) name: String,
    /// The lowest roll of one die.
    pub(crate) from: At<u8>,
    #[serde(default)]
    pub(crate) grounds_air: bool,
    #[serde(default)]
    pub(crate) stops_ships: bool,
    #[serde(default)]
    pub(crate) stops_mulberries: bool,
    #[serde(default)]
    pub(crate) gunnery: At<i8>,
    /// These add to and replace the round's.
    #[serde(default)]
    pub(crate) bonus: i8,
    pub(crate) ties: Option<Name>,
    pub(crate) wrecks_mulberry_on: Option<At<u8>>,
}

/// Supply points to commit a unit.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Cost {
    #[serde(deserialize_with = "price")]
    pub(crate) attack: u8,
    #[serde(deserialize_with = "price")]
    pub(crate) defence: u8,
}

fn price<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let points = u8::deserialize(deserializer)?;
    (points < 100).then_some(points).ok_or_else(|| D::Error::custom(format!("{points} is outside 0 to 99")))
}

/// Allied supply points, spent and gained.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Supply {
    pub(crate) infantry: Cost,
    pub(crate) artillery: Cost,
    pub(crate) armour: Cost,
    pub(crate) cruiser: Cost,
    pub(crate) landing: u8,
    pub(crate) mulberry: u8,
    pub(crate) mulberries_after_round: u8,
    pub(crate) port: u8,
    pub(crate) drop_zone: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct LimitsSpec {
    pub(crate) cruiser_reach: u8,
    pub(crate) advance: u8,
    pub(crate) strategic_move: At<u8>,
    pub(crate) allied_exploitations: u8,
    pub(crate) german_exploitations: u8,
    pub(crate) german_loss_returns_up_to: At<u8>,
}

/// What the victory bands measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LevelBy {
    Margin,
    /// The winner's own VP.
    Total,
}

/// Which empty enemy sectors an exploitation can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Exploitation {
    None,
    Undefended,
    AnyEmpty,
}

/// Readings of unclear rules. docs/games/firestorm/README.md explains each.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Rulings {
    pub(crate) ties_to_attacker: bool,
    pub(crate) cruiser_takes_slot: bool,
    pub(crate) level_by: LevelBy,
    pub(crate) arrive_after_battles: bool,
    pub(crate) most_battles: At<u8>,
    pub(crate) exploitation: Exploitation,
    pub(crate) units_fight_again: bool,
    pub(crate) attack_from_taken: bool,
    pub(crate) attack_from_empty: bool,
    pub(crate) scattered_beside_unit: bool,
    pub(crate) town_takes_slot: bool,
    pub(crate) fortified_is_defended: bool,
    pub(crate) area_guns_attack: bool,
    pub(crate) supply_accumulates: bool,
    pub(crate) nations_share_supply: bool,
    pub(crate) stacking: At<u8>,
    pub(crate) doubtful_sectors_allied: bool,
    pub(crate) lost_beach_by_land: bool,
    #[serde(default)]
    pub(crate) cut_off_always_lost: bool,
}
