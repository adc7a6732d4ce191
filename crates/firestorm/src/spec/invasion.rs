//! Invasion day, as the files give it: tabletop games whose odds are an input.

use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::Deserialize;

/// Chances are the Allies', in percent.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct InvasionSpec {
    /// The first side's chance to win a `beach` or `raid` game, in percent.
    pub(crate) beach_odds: At<u8>,
    /// The first side's chance to win a `drop` or `battery` game, in percent.
    pub(crate) airborne_odds: At<u8>,
    /// The share of either side's wins that are decisive, in percent.
    pub(crate) decisive: At<u8>,
    /// The supply points that the first side gains by a decisive win in a `beach` or `raid` game.
    pub(crate) decisive_supply: u8,
    /// The games of invasion day, by id, up to 32. Left out, there are none.
    #[serde(default)]
    pub(crate) games: Keyed<GameSpec>,
    /// The second side's units that lost beaches bring on, by id. Left out, there are none.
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
    /// The game's name in reports.
    pub(crate) name: String,
    /// What is at stake: a `beach`, the supply of a `drop` zone, a `battery` that takes its zone's aircraft and
    /// cruisers for round 1, or a sector that one unit tries for in a `raid`.
    pub(crate) kind: GameKind,
    /// The sector in which it is fought.
    pub(crate) sector: Name,
    /// The first side's chance in this game, in percent. Left out, it is `beach_odds` or `airborne_odds`.
    pub(crate) odds: Option<At<u8>>,
    /// For a `beach`, the second side's unit that keeps it if the landing fails. Left out, the first side has the beach
    /// whatever happens.
    pub(crate) held_by: Option<Name>,
    /// The first side's unit that makes a `raid`. A raid needs one, and no other game has one.
    pub(crate) unit: Option<Name>,
    /// The supply points that a `raid` takes from each beach of its zone, win or lose. A win puts them in its sector.
    #[serde(default)]
    pub(crate) supply_from_each_beach: u8,
    /// The VP that the second side scores for a narrow win and for a decisive one. Left out, both are 0.
    #[serde(default)]
    pub(crate) forfeit: [u8; 2],
}

/// A German unit that lost beaches in its zone bring on.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ReserveSpec {
    /// The second side's unit that comes on. It must have no `at` in its formation.
    pub(crate) unit: Name,
    /// How many `beach` games the first side must lose in the unit's zone to bring it on.
    pub(crate) beaches_lost: At<u8>,
    /// The sector in which it is placed.
    pub(crate) at: Name,
}
