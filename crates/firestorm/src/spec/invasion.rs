//! Invasion day, as the files give it: tabletop games whose odds are an input.

use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::Deserialize;

/// Chances are the Allies', in percent.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct InvasionSpec {
    pub(crate) beach_odds: At<u8>,
    pub(crate) airborne_odds: At<u8>,
    /// The share of either side's wins that are decisive.
    pub(crate) decisive: At<u8>,
    pub(crate) decisive_supply: u8,
    #[serde(default)]
    pub(crate) games: Keyed<GameSpec>,
    #[serde(default)]
    pub(crate) reserves: Keyed<ReserveSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameKind {
    Beach,
    /// Lost, it leaves the units in its sector without supply.
    Drop,
    /// Lost, it keeps its zone's aircraft and cruisers busy in the first round.
    Battery,
    /// One unit tries for a sector that is no beach.
    Raid,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct GameSpec {
    pub(crate) name: String,
    pub(crate) kind: GameKind,
    pub(crate) sector: Name,
    pub(crate) odds: Option<At<u8>>,
    /// The German unit that keeps a lost beach. Without one, the Allies have it whatever happens.
    pub(crate) held_by: Option<Name>,
    /// The unit that makes a raid.
    pub(crate) unit: Option<Name>,
    #[serde(default)]
    pub(crate) supply_from_each_beach: u8,
    /// The German's VP for a narrow and for a decisive win.
    #[serde(default)]
    pub(crate) forfeit: [u8; 2],
}

/// A German unit that lost beaches in its zone bring on.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ReserveSpec {
    pub(crate) unit: Name,
    pub(crate) beaches_lost: At<u8>,
    pub(crate) at: Name,
}
