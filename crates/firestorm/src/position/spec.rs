//! What a position's file says, before names are resolved and figures checked.

use sandtable_input::{At, Keyed, Name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A campaign at the end of a round, after its arrivals and strategic moves.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PositionSpec {
    /// The beaches that have a Mulberry. Left out, none has.
    pub(super) mulberries: Vec<Name>,
    /// The supply points spent so far, which only the report uses. Left out, it is 0.
    pub(super) supply_spent: At<u32>,
    /// The units, by id. One that should be in play and is left out gives a warning.
    pub(super) units: Keyed<UnitLine>,
    /// The side that holds each objective, by sector. One that started with `none` may still have that. Left out, it
    /// goes as in `sectors`.
    pub(super) objectives: Keyed<Name>,
    /// The side that holds each sector. Left out, it is the side with a unit there, or else the one that started with
    /// it.
    pub(super) sectors: Keyed<Name>,
    /// The supply points in each beach or port, or in turn 0 in each beach, drop zone or raid's sector. Left out, it
    /// has one round's income, or in turn 0 its opening supply.
    pub(super) supply: Keyed<u16>,
    /// How many Mulberries each zone has still to build. Left out, it is all that are not standing.
    pub(super) mulberries_due: Keyed<u8>,
    /// The VP scored so far. Those for losses and for objectives at the end are counted from the rest of the position.
    pub(super) vp: VpSpec,
    /// Each side's attacks so far, which only the report uses. Left out, it has made none.
    pub(super) attacks: Keyed<AttacksSpec>,
    /// What the games of invasion day have left, in turn 0 only. Left out, no drop was lost and no battery fires.
    pub(super) invasion_day: Option<At<InvasionDaySpec>>,
}

/// One unit.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub(super) struct UnitLine {
    /// The unit's sector. Left out, the unit needs a `state`, or `steps = 0`.
    pub(super) at: Option<Name>,
    /// 0 for a unit that is destroyed and does not return. Left out, it is 1.
    pub(super) steps: Option<At<u8>>,
    /// `coming` before it arrives, `pool` while it waits to land or return, `offshore` off an enemy beach, `withdrawn`,
    /// or in turn 0 `stranded` by a lost drop. Left out, it is on the map.
    pub(super) state: Option<UnitState>,
    /// How many times it has been destroyed. Left out, that is once if `steps` is 0, and otherwise never.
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
    /// The first side's VP for attacks won on entry points. Left out, it is 0.
    pub(super) entry_point: At<i32>,
    /// The second side's VP for attacks won on beaches. Left out, it is 0.
    pub(super) beach_raid: At<i32>,
    /// The second side's VP for landings that failed. Left out, it is 0.
    pub(super) failed_landing: At<i32>,
    /// The VP for enemy units cut off, by the side that scored them. Left out, they are 0.
    pub(super) unit_cut_off: Keyed<i32>,
    /// What objectives have paid round by round: the first side's VP less the second's. Left out, it is 0.
    pub(super) each_turn: At<i32>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct AttacksSpec {
    /// How many attacks the side has made. Left out, it is 0.
    pub(super) made: At<u16>,
    /// How many of them it has won. Left out, it is 0.
    pub(super) won: At<u16>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct InvasionDaySpec {
    /// The drop zones whose game was lost, which give no supply. Left out, there are none.
    pub(super) lost_drops: Vec<Name>,
    /// The sectors whose batteries still fire. Left out, there are none.
    pub(super) batteries: Vec<Name>,
}
