//! What settles a battle, as the files give it.

use sandtable_input::{At, Bands, Colour, Keyed};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct TerrainSpec {
    pub(crate) colour: Option<Colour>,
}

/// What a class of unit is, for supply, exploitation and loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Arm {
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
    pub(crate) fn is_ground(self) -> bool {
        matches!(self, Arm::Infantry | Arm::Artillery | Arm::Armour)
    }
}

/// By terrain. Where there is none, it cannot be used.
pub(crate) type ValuesSpec = Keyed<i8>;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ClassSpec {
    pub(crate) arm: Arm,
    /// It pays for supply as armour does.
    #[serde(default)]
    pub(crate) mechanised: bool,
    pub(crate) values: ValuesSpec,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct CombatSpec {
    pub(crate) slots: At<u8>,
    pub(crate) dice: At<u8>,
    /// By the gap between the totals.
    pub(crate) destroy: Bands<DestroySpec>,
}

/// The least roll that destroys a unit. Left out, there is no roll.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct DestroySpec {
    pub(crate) loser: Option<At<u8>>,
    pub(crate) winner: Option<At<u8>>,
}

/// The rulings that a single battle needs.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct BattleRulings {
    pub(crate) ties_to_attacker: bool,
    pub(crate) cruiser_takes_slot: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ModifiersSpec {
    pub(crate) defended: At<i8>,
    pub(crate) fortified: At<i8>,
    pub(crate) scattered: ValuesSpec,
    pub(crate) area_guns: ValuesSpec,
    pub(crate) out_of_supply: At<i8>,
}
