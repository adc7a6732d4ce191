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
    /// Each unit, by its id.
    pub units: Keyed<UnitSpec>,
    /// The side that holds each objective, or `none`.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub objectives: Keyed<Name>,
    /// Each side's command, hexes and cards.
    pub sides: Keyed<SidePosition>,
    /// The markers on the map.
    pub map: Markers,
    /// What has happened to each of the scenario's bridges.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub bridges: Keyed<BridgePosition>,
    /// By the id of its truck: the hex of each Bailey bridge that stands.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub bailey_bridges: Keyed<Name>,
    /// By force: the round in which the weather let it go.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub weather: Keyed<u8>,
    /// The counts that the table does not show.
    pub so_far: Counts,
}

/// A unit is `at` a hex, `aboard` a vehicle, has `left_by` an exit, is `waiting`, or has no `steps`.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct UnitSpec {
    /// Its hex.
    pub at: Option<Name>,
    /// The id of the vehicle that carries it.
    pub aboard: Option<Name>,
    /// The exit by which it has left the map.
    pub left_by: Option<Name>,
    /// A squad's figures, or 1 for a vehicle. It is 0 for a unit that is lost. Left out, it is as at the start.
    pub steps: Option<u8>,
    /// Which figures a squad has, where its losses have not come in the usual order.
    pub figures: Option<Vec<Name>>,
    /// A vehicle's.
    pub damage: Option<Damage>,
    /// Its tokens.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub state: Vec<Token>,
    /// All the steps that it has lost, where a medic has restored some or a gun has been taken back.
    pub lost: Option<u8>,
    /// Its place in its hex's stack, which settles only the order of the dice.
    pub stack: Option<u8>,
    /// Where a concealed squad set up, if it has moved since.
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
    /// Its unspent command.
    pub command: Command,
    /// The command on its initiative card.
    pub initiative_card: Command,
    /// All the command hexes, bridges and objectives that it controls. Left out, they are those that it starts
    /// with or stands in.
    pub controls: Option<Vec<Name>>,
    /// The strategy cards in its hand that it has yet to pay for. Left out, they are drawn for each playout.
    pub hand: Option<Vec<Name>>,
    /// Those in its hand that it has paid for, and that made no contact.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub paid: Vec<Name>,
    /// Those that it has used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub played: Vec<Name>,
    /// The hexes of its concealment markers whose units are not known. Each hides one that `units` leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub concealed: Vec<Name>,
    /// It has placed its op fire, even if no unit is in op fire. Otherwise its policy then does so.
    #[serde(skip_serializing_if = "Not::not")]
    pub op_fire_placed: bool,
}

/// Each is a list of hexes.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Markers {
    /// A hex is listed once for each. Left out, they are the scenario's.
    pub entrenchments: Option<Vec<Name>>,
    /// Left out, it is the scenario's.
    pub wire: Option<Vec<Name>>,
    /// Left out, they are the scenario's.
    pub mines: Option<Vec<Name>>,
    /// It lasts through the next round.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub smoke: Vec<Name>,
    /// The buildings that have been wrecked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ruins: Vec<Name>,
    /// A hex is listed once for each destroyed vehicle. They count only on a narrow road.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrecks: Vec<Name>,
}

#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct BridgePosition {
    /// It has been blown.
    pub blown: bool,
    /// The first side has been on it, which makes it harder to blow.
    pub crossed: bool,
    /// Its charges have been lifted, or its detonator smashed.
    pub safe: bool,
}

#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Counts {
    /// What objectives have paid round by round: the first side's VP less the second's.
    pub turn_vp: Option<At<i32>>,
    /// The attempts to blow a bridge.
    pub demolition_attempts: Option<At<u16>>,
    /// Left out, they are those that stand.
    pub bailey_bridges_built: Option<At<u16>>,
    /// The steps that were lost in landing.
    pub landing_losses: Option<At<u16>>,
    /// The hexes that the scenario's `progress` has come. Left out, it is where its leading unit is.
    pub advance: Option<At<u16>>,
}
