//! What settles a battle, as the files give it.

use sandtable_input::{At, Bands, Colour, Keyed};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct TerrainSpec {
    pub colour: Option<Colour>,
}

/// What a class of unit is, for supply, exploitation and loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    #[default]
    Infantry,
    Artillery,
    Armour,
    Air,
    Destroyer,
    Cruiser,
}

impl Arm {
    /// Whether it stands on the map, and can be destroyed.
    pub fn is_ground(self) -> bool {
        matches!(self, Arm::Infantry | Arm::Artillery | Arm::Armour)
    }
}

/// By terrain. Where there is none, it cannot be used.
pub type ValuesSpec = Keyed<i8>;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ClassSpec {
    pub arm: Arm,
    /// It pays for supply as armour does.
    #[serde(default)]
    pub mechanised: bool,
    pub values: ValuesSpec,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct CombatSpec {
    pub slots: At<u8>,
    pub dice: At<u8>,
    /// By the gap between the totals.
    pub destroy: Bands<DestroySpec>,
}

/// The least roll that destroys a unit. Left out, there is no roll.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct DestroySpec {
    pub loser: Option<At<u8>>,
    pub winner: Option<At<u8>>,
}

/// The rulings that a single battle needs.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct BattleRulings {
    pub ties_to_attacker: bool,
    pub cruiser_takes_slot: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ModifiersSpec {
    pub defended: At<i8>,
    pub fortified: At<i8>,
    pub scattered: ValuesSpec,
    pub area_guns: ValuesSpec,
    pub out_of_supply: At<i8>,
}
