//! What scores, as the files give it.

use sandtable_input::scoring::{LossSpec, SideVp, SuddenSpec};
use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ObjectiveSpec {
    /// Left out, the beaches and the units on the map decide it.
    pub(crate) held_by: Option<Name>,
    /// For holding it at the end.
    pub(crate) vp: Option<SideVp>,
    /// For holding it as each round ends.
    pub(crate) each_turn: Option<SideVp>,
}

/// The VP for the campaign's own events, and the counts that every system has.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ScoringTable {
    pub(crate) unit_cut_off: u8,
    pub(crate) beach_raid: u8,
    pub(crate) entry_point: u8,
    pub(crate) failed_landing: u8,
    /// The lead at or over which the game ends with the round.
    pub(crate) sudden_victory: Option<i16>,
    /// The lead at or under which it does.
    pub(crate) sudden_defeat: Option<i16>,
    #[serde(default)]
    pub(crate) sudden: At<Keyed<SuddenSpec>>,
    /// A step is a unit.
    #[serde(default)]
    pub(crate) losses: At<Keyed<LossSpec>>,
}
