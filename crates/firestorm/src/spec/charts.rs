//! What settles a battle, as the files give it.

use sandtable_input::{At, Bands, Colour, Keyed};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct TerrainSpec {
    /// Its colour on the map, such as `#9fc083`. Left out, the drawing chooses one.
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
    /// What kind of thing it is. This decides its cost in supply, and whether it can exploit or be destroyed.
    pub(crate) arm: Arm,
    /// Whether its units pay for supply as armour does.
    #[serde(default)]
    pub(crate) mechanised: bool,
    /// What it adds to a battle roll, by terrain, from 0 to 20. It cannot be used in a terrain that has no value.
    pub(crate) values: ValuesSpec,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct CombatSpec {
    /// The most units that a side commits to a battle, from 1 to 4.
    pub(crate) slots: At<u8>,
    /// The dice that each side rolls in a battle: 1 or 2.
    pub(crate) dice: At<u8>,
    /// The rolls that destroy the units that fought, in bands of the gap between the two sides' totals.
    pub(crate) destroy: Bands<DestroySpec>,
}

/// The least roll that destroys a unit. Left out, there is no roll.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct DestroySpec {
    /// The least roll of a die that destroys each of the loser's units. Left out, they do not roll.
    pub(crate) loser: Option<At<u8>>,
    /// The least roll of a die that destroys each of the winner's units. Left out, they do not roll.
    pub(crate) winner: Option<At<u8>>,
}

/// The rulings that a single battle needs.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct BattleRulings {
    /// Whether the attacker wins a tied battle. Built in: false.
    pub(crate) ties_to_attacker: bool,
    /// Whether a cruiser fills one of its side's slots. Built in: true.
    pub(crate) cruiser_takes_slot: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ModifiersSpec {
    /// What the second side adds when it defends a sector of `map.defended`.
    pub(crate) defended: At<i8>,
    /// What the second side adds when it defends a sector of `map.fortified`.
    pub(crate) fortified: At<i8>,
    /// What scattered defenders add, by terrain, when the second side defends with no unit and no defended town.
    pub(crate) scattered: ValuesSpec,
    /// What the second side's area guns add, by terrain, in or next to a sector of `map.area_guns`.
    pub(crate) area_guns: ValuesSpec,
    /// What either side adds when it fights out of supply. A penalty is negative.
    pub(crate) out_of_supply: At<i8>,
}
