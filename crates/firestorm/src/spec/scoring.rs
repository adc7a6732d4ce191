//! What scores, as the files give it.

use sandtable_input::scoring::{LossSpec, SideVp, SuddenSpec};
use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ObjectiveSpec {
    /// The side that starts with it, or `none`. Left out, the first side has its beaches and the sectors of its units,
    /// and the second has the rest.
    pub(crate) held_by: Option<Name>,
    /// The VP for holding it at the end: a table by side, or a number for the first side alone. With neither this nor
    /// `each_turn`, it is worth 1 to the first side.
    pub(crate) vp: Option<SideVp>,
    /// The VP for holding it as each round ends: a table by side, or a number for the first side alone. Left out, there
    /// are none.
    pub(crate) each_turn: Option<SideVp>,
}

/// The VP for the campaign's own events, and the counts that every system has.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ScoringTable {
    /// The VP for each enemy unit that is destroyed out of supply, or has no retreat.
    pub(crate) unit_cut_off: u8,
    /// The second side's VP for each attack that it wins on a beach.
    pub(crate) beach_raid: u8,
    /// The first side's VP for each attack that it wins on an entry point.
    pub(crate) entry_point: u8,
    /// The second side's VP for each attack from the sea that fails.
    pub(crate) failed_landing: u8,
    /// The game ends with a round in which the first side's lead is at least this many VP. Left out, no lead ends it.
    pub(crate) sudden_victory: Option<i16>,
    /// The game ends with a round in which the first side's lead is at most this many VP. Left out, no deficit ends it.
    pub(crate) sudden_defeat: Option<i16>,
    /// Conditions that give a side its greatest victory as a round ends, by id. Left out, there are none.
    #[serde(default)]
    pub(crate) sudden: At<Keyed<SuddenSpec>>,
    /// VP for a side's losses, by id. A step is a unit, and `forces` names formations. Left out, there are none.
    #[serde(default)]
    pub(crate) losses: At<Keyed<LossSpec>>,
}
