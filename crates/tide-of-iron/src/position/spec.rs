//! What a position's file says, before names are resolved and figures checked.

use sandtable_input::{At, Keyed, Name, Within};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// The table after a round's status phase.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct PositionSpec {
    /// The side that acts first in the next round. Left out, it is the one with more on its initiative card.
    pub initiative: Option<Name>,
    /// The units, by id. Each is `at` a hex, is `aboard` a vehicle, has `left_by` an exit, has not entered, or has no
    /// `steps`.
    pub units: Keyed<UnitSpec>,
    /// The side that holds each objective, or `none`. This overrides a side's `controls`.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub objectives: Keyed<Name>,
    /// Each side's command, hexes and cards, by the side's id.
    pub sides: Keyed<SidePosition>,
    /// The markers on the map.
    pub map: Markers,
    /// What has happened to each of the scenario's bridges, by id. Left out, nothing has.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub bridges: Keyed<BridgePosition>,
    /// The hex of each Bailey bridge that stands, by the id of its truck. The truck needs no line in `units` unless it
    /// is damaged or lost.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub bailey_bridges: Keyed<Name>,
    /// The round in which the weather let a force go, by the force's id.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub weather: Keyed<u8>,
    /// The counts that the table does not show. VP for losses and exits follow from `units`.
    pub so_far: Counts,
}

/// A unit is `at` a hex, `aboard` a vehicle, has `left_by` an exit, is `waiting`, or has no `steps`.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct UnitSpec {
    /// The unit's hex, if it is on the map.
    pub at: Option<Name>,
    /// The id of the vehicle that carries it, if any does.
    pub aboard: Option<Name>,
    /// The exit by which it has left the map, if it has.
    pub left_by: Option<Name>,
    /// How many figures a squad has, or 1 for a vehicle. It is 0 for a unit that is lost. Left out, it is as at the
    /// start.
    pub steps: Option<u8>,
    /// Which figures a squad has. Left out, its losses have come in the usual order.
    pub figures: Option<Vec<Name>>,
    /// A vehicle's level of damage, if it has any.
    pub damage: Option<Damage>,
    /// Its tokens. A unit that has not entered is `waiting`, or `held_up` if it was due and found no room. Left out, it
    /// has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub state: Vec<Token>,
    /// All the steps that it has lost. Give it only where a medic has restored some, or a gun has been taken back.
    pub lost: Option<u8>,
    /// Its place in its hex's stack, which settles only the order of the dice. A saved position has it, and you may
    /// leave it out.
    pub stack: Option<u8>,
    /// The hex in which a concealed squad set up. Give it only if the squad has moved since.
    pub set_up_in: Option<Name>,
}

/// A vehicle's level of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Damage {
    Light,
    Heavy,
}

/// A unit's state. One that is `waiting` has not entered, and one that is `held_up` was due and found no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Token {
    Pinned,
    Disrupted,
    Entrenched,
    OpFire,
    Concealed,
    Waiting,
    HeldUp,
}

pub type Command = Within<u16, 0, 9999>;

#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct SidePosition {
    /// Its unspent command. Left out, it is 0.
    pub command: Command,
    /// The command on its initiative card. Left out, it is 0.
    pub initiative_card: Command,
    /// All the command hexes, bridges and objectives that it controls. Left out, they are those that it starts with or
    /// stands in.
    pub controls: Option<Vec<Name>>,
    /// The strategy cards in its hand that it has yet to pay for. Left out, they are drawn for each playout.
    pub hand: Option<Vec<Name>>,
    /// The cards in its hand that it has paid for, and that made no contact. Left out, there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub paid: Vec<Name>,
    /// The cards that it has used. Left out, there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub played: Vec<Name>,
    /// The hexes of its concealment markers whose units you do not know. Each hides one unit that `units` leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub concealed: Vec<Name>,
    /// Whether it has already placed its op fire. Otherwise, if none of its units is in op fire, its policy places
    /// some.
    #[serde(skip_serializing_if = "Not::not")]
    pub op_fire_placed: bool,
}

/// Each is a list of hexes.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Markers {
    /// The hexes with entrenchments, listed once for each. Left out, they are the scenario's.
    pub entrenchments: Option<Vec<Name>>,
    /// The hexes with razor wire. Left out, they are the scenario's.
    pub wire: Option<Vec<Name>>,
    /// The hexes with minefields. Left out, they are the scenario's.
    pub mines: Option<Vec<Name>>,
    /// The hexes with smoke, which lasts through the next round. Left out, there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub smoke: Vec<Name>,
    /// The hexes whose buildings have been wrecked. Left out, there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ruins: Vec<Name>,
    /// The hexes with destroyed vehicles, listed once for each. They count only on a narrow road. Left out, there are
    /// none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrecks: Vec<Name>,
}

#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct BridgePosition {
    /// Whether it has been blown.
    pub blown: bool,
    /// Whether the first side has been on it, which makes it harder to blow.
    pub crossed: bool,
    /// Whether it is safe from demolition, as its charges have been lifted or its detonator taken.
    pub safe: bool,
}

#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Counts {
    /// What objectives have paid round by round: the first side's VP less the second's. Left out, it is 0.
    pub turn_vp: Option<At<i32>>,
    /// How many attempts have been made to blow a bridge. Left out, it is 0.
    pub demolition_attempts: Option<At<u16>>,
    /// How many Bailey bridges have been built. Left out, it is the number that stand.
    pub bailey_bridges_built: Option<At<u16>>,
    /// The steps that were lost in landing. Left out, it is 0.
    pub landing_losses: Option<At<u16>>,
    /// How far the force of the scenario's `progress` has come, in hexes. Left out, it is where its leading unit is.
    pub advance: Option<At<u16>>,
}
