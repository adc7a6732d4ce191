//! What a position's file says, before names are resolved.

use crate::spec::{Keyed, Name, SheetKind};
use sandtable_input::At;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A game of the Tactical Combat Series after a clean-up phase.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct PositionSpec {
    /// The kind that was rolled for this hour. Left out, it is rolled.
    pub weather: Option<Name>,
    /// The hex of every minefield. Left out, they are laid as at set-up.
    pub mines: Option<Vec<Name>>,
    /// By id. One that is left out starts as at set-up, or enters when the scenario says.
    pub units: Keyed<UnitEntry>,
    /// Who holds each, or `none`. One that is left out is as at the start, unless units stand in it.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub objectives: Keyed<Name>,
    /// By hex: the side that entered it last. It matters for an empty hex of an objective that is partly taken.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub last_in: Keyed<Name>,
    /// By side.
    pub sides: Keyed<SideEntry>,
    /// By formation: its battalion morale. Left out, it is as at the start.
    pub morale: Keyed<u8>,
    /// By hex: the turns for which its smoke still lasts.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub smoke: Keyed<u8>,
    /// By the hex of a minefield: the actions that have been spent on breaching it.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub breaching: Keyed<u8>,
    /// By tower: the side whose team is in it.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub towers: Keyed<Name>,
    /// By kind of long gun that fires once an hour: the shots that it has left in this hour. Left out, it has them all.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub long_guns: Keyed<u8>,
    /// What has scored or been counted so far, where the table does not show it.
    pub score: ScoreEntry,
    /// Op sheets and drafts, under any names. A force that is on none in effect, and has no `duty`, is given its
    /// orders by its side's policy.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub sheets: Keyed<SheetEntry>,
    /// By force.
    pub forces: Keyed<ForceEntry>,
}

/// Where a unit is, and in what state.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct UnitEntry {
    /// Its hex. A unit with none is lost, has left by the exit, or is waiting to enter.
    pub at: Option<Name>,
    /// Those that it has left, or 0 if it is lost. Left out, it has all that it started with.
    pub steps: Option<At<u8>>,
    /// Left out, it is steady, in Fire Mode and not dug in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub state: Vec<UnitWord>,
    /// The turn in which it retreated out of its defence area, if it is still unassigned for that.
    pub left_area: Option<At<u16>>,
    /// Its place in the order in which its side's counters are put down, which settles ties, as of who takes a loss.
    pub order: Option<u16>,
}

/// A state of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnitWord {
    /// In Move Mode.
    Moving,
    /// On a defence that was prepared before play.
    DugIn,
    /// On one that was prepared during play.
    DugInLate,
    /// One recovery from steady.
    Suppressed,
    /// Two recoveries from steady.
    Paralyzed,
    /// It has left the map by the exit.
    Exited,
}

/// What a side has besides its counters.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct SideEntry {
    /// By calibre: the rounds left. A stock that is left out has all that it has been given.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub ammunition: Keyed<RoundsLeft>,
    /// How many of its op sheets have taken effect during play, for the report.
    pub new_sheets: Option<At<u32>>,
}

/// The rounds of one calibre.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct RoundsLeft {
    /// High explosive.
    pub he: Option<At<u16>>,
    /// Smoke.
    pub smoke: Option<At<u16>>,
    /// Illumination.
    pub illum: Option<At<u16>>,
}

/// The VP and counts that the table does not show.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct ScoreEntry {
    /// What objectives that pay `each_turn` have added to the first side's total. Left out, it is 0.
    pub turn_vp: Option<At<i32>>,
    /// Whether the VP of the exit are earned. Left out, they are if the units that have exited are enough.
    pub exit: Option<At<bool>>,
    /// Whether the first side's rockets fell behind its own front line.
    pub friendly_fire: Option<bool>,
    /// The options that have taken effect. One whose units have entered need not be listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options_used: Vec<Name>,
    /// How many there have been, for the report.
    pub assaults: Option<At<u32>>,
}

/// An op sheet in effect, or a draft.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
pub struct SheetEntry {
    /// Forces of one side.
    pub forces: Vec<Name>,
    /// Its type.
    pub mission: SheetKind,
    /// Objectives, zones and hexes, in order. A defence names one.
    pub route: Vec<Name>,
    /// How many places of its route it has passed.
    pub passed: Option<At<u8>>,
    /// Those of `forces` that are still held back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reserves: Vec<Name>,
    /// The percentage of steps lost at which it fails. Left out, it is 100.
    pub fails_at: Option<At<u8>>,
    /// The hex to fall back on then.
    pub rally: Option<Name>,
    /// Makes it a draft, not yet in effect, with so many weighted turns.
    pub weighted_turns: Option<u16>,
    /// The turn in which it took effect.
    pub since: Option<At<u16>>,
    /// The platoons and MGs, the mortars and the tanks that have left by the exit under it.
    pub exited: Option<At<[u16; 3]>>,
    /// Its place in the order in which its side reviews its sheets, from 0. Left out, it follows the last listed.
    pub slot: Option<At<u16>>,
}

/// A force's orders, beyond what its op sheet says.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct ForceEntry {
    /// For a force that is on no op sheet in effect.
    pub duty: Option<At<DutyWord>>,
    /// The defence area that it `defends`, or else the objective, zone or hex that its last sheet took it to.
    pub place: Option<Name>,
    /// Hexes that span the ground to which its orders keep it. Left out, that is worked out from where it stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ground: Vec<Name>,
    /// Hexes that span where it stood when its sheet took effect. Left out, that is where it stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub began: Vec<Name>,
    /// The steps that it has lost since then.
    pub lost: Option<u16>,
    /// Whether it fired or was fired on in the last turn, which slows its draft.
    pub engaged: Option<bool>,
    /// The formation whose morale and mortars it shares, if it has joined another's.
    pub battalion: Option<Name>,
    /// How many of its units were ready, if it has `ready_die_plus`. Left out, that is rolled.
    pub ready: Option<At<u16>>,
}

/// The orders of a force that is on no op sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DutyWord {
    /// It has had no orders, and stays where it is.
    Unordered,
    /// It is on the nominal sheet of the defence area that is its `place`.
    Defends,
    /// It waits to be released to a defence area.
    Reserve,
    /// Its sheet is done or has failed.
    Unassigned,
}
