//! What a position's file says, before names are resolved and figures checked.

use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A campaign at the end of a round, after its arrivals and strategic moves.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PositionSpec {
    /// The beaches that have a Mulberry.
    pub(super) mulberries: Vec<Name>,
    /// The supply points spent so far, which only the report uses.
    pub(super) supply_spent: At<u32>,
    /// By id.
    pub(super) units: Keyed<UnitLine>,
    /// By sector: the side that holds it, or `none` while it scores for neither.
    pub(super) objectives: Keyed<Name>,
    /// By sector: the side that holds it. Left out, it is the side with a unit there, or else the one that started with it.
    pub(super) sectors: Keyed<Name>,
    /// By beach or other depot: its supply points. Left out, it has a round's income, or in turn 0 its opening supply.
    pub(super) supply: Keyed<u16>,
    /// By zone: the Mulberries that it has still to build. Left out, these are all that are not standing.
    pub(super) mulberries_due: Keyed<u8>,
    /// The VP scored so far.
    pub(super) vp: VpSpec,
    /// By side: its attacks so far, which only the report uses.
    pub(super) attacks: Keyed<AttacksSpec>,
    /// In turn 0: what the games of invasion day have left.
    pub(super) invasion_day: Option<At<InvasionDaySpec>>,
}

/// One unit.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub(super) struct UnitLine {
    /// Its sector, if it is on the map.
    pub(super) at: Option<Name>,
    /// 1, or 0 if it is destroyed and does not return.
    pub(super) steps: Option<At<u8>>,
    /// Where it is if it is off the map, or what ails it.
    pub(super) state: Option<UnitState>,
    /// The times that it has been destroyed. Left out, that is once with no steps, and else never.
    pub(super) lost: Option<At<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum UnitState {
    /// It has not arrived, and keeps to the scenario's turn.
    Coming,
    /// It waits to land or to return.
    Pool,
    /// It waits off its beach, which the enemy holds.
    Offshore,
    /// It has left the campaign.
    Withdrawn,
    /// It is on the map after a lost drop, and cannot attack in the first round.
    Stranded,
}

/// Objectives that pay at the end and losses are counted from the rest of the position.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct VpSpec {
    /// The first side's, for attacks won on entry points.
    pub(super) entry_point: At<i32>,
    /// The second side's, for attacks won on beaches.
    pub(super) beach_raid: At<i32>,
    /// The second side's, for landings that failed.
    pub(super) failed_landing: At<i32>,
    /// By the side that scored them: those for enemy units cut off.
    pub(super) unit_cut_off: Keyed<i32>,
    /// What objectives have paid round by round: the first side's VP less the second's.
    pub(super) each_turn: At<i32>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct AttacksSpec {
    /// All that it has made.
    pub(super) made: At<u16>,
    /// Those that it has won.
    pub(super) won: At<u16>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct InvasionDaySpec {
    /// The drop zones whose game was lost, and that give no supply.
    pub(super) lost_drops: Vec<Name>,
    /// The sectors whose batteries still fire.
    pub(super) batteries: Vec<Name>,
}
