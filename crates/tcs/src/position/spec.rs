//! What a position's file says, before names are resolved.

use crate::spec::{Keyed, Name, SheetKind};
use sandtable_input::At;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A game of the Tactical Combat Series after a clean-up phase.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct PositionSpec {
    /// The kind of weather that was rolled for this hour. Left out, it is rolled.
    pub weather: Option<Name>,
    /// The hex of every minefield. Left out, they are laid as at set-up.
    pub mines: Option<Vec<Name>>,
    /// The units, by id. One that is left out starts as at set-up, or enters when the scenario says.
    pub units: Keyed<UnitEntry>,
    /// The side that holds each objective, or `none`. One that is left out is as at the start, unless the units in its
    /// hexes have taken it.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub objectives: Keyed<Name>,
    /// The side that last entered a hex, by hex. It matters only for an empty hex of an objective that is partly taken.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub last_in: Keyed<Name>,
    /// Each side's ammunition and its count of new op sheets.
    pub sides: Keyed<SideEntry>,
    /// The battalion morale of each formation. Left out, it is as at the start.
    pub morale: Keyed<u8>,
    /// The turns for which smoke still lasts, by hex. Left out, there is no smoke.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub smoke: Keyed<u8>,
    /// The actions that have been spent on clearing a minefield, by hex. Left out, there are none.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub breaching: Keyed<u8>,
    /// The side whose team is in each tower. Left out, it is as at the start.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub towers: Keyed<Name>,
    /// The shots left in this hour to each kind of long gun that fires once an hour. Left out, it has them all.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub long_guns: Keyed<u8>,
    /// What has been scored or counted so far, where the counters do not show it. The VP for losses come from the
    /// units.
    pub score: ScoreEntry,
    /// Op sheets and drafts, under any names. A force with no sheet in effect and no `duty` gets its orders from its
    /// side's policy.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub sheets: Keyed<SheetEntry>,
    /// Each force's orders, beyond what its op sheet says.
    pub forces: Keyed<ForceEntry>,
}

/// Where a unit is, and in what state.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct UnitEntry {
    /// Its hex. A unit with none is lost, has left by the exit, or is waiting to enter.
    pub at: Option<Name>,
    /// The steps that it has left, or 0 if it is lost. Left out, it has all that it started with.
    pub steps: Option<At<u8>>,
    /// Its states. `moving` is Move Mode, `dug_in_late` is on a defence prepared during play, and `exited` has left by
    /// the exit. Left out, it is steady, in Fire Mode and not dug in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub state: Vec<UnitWord>,
    /// The turn in which it retreated out of its defence area, if it is still unassigned for that.
    pub left_area: Option<At<u16>>,
    /// Its place in the order in which its side's counters are put down. This only settles ties, such as who takes a
    /// loss.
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
    /// The rounds left, by calibre. A stock that is left out has all that it has been given.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub ammunition: Keyed<RoundsLeft>,
    /// How many of its op sheets have taken effect during play, for the report. Left out, it is 0.
    pub new_sheets: Option<At<u32>>,
}

/// The rounds of one calibre.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct RoundsLeft {
    /// Rounds of high explosive. Left out, none has been fired.
    pub he: Option<At<u16>>,
    /// Rounds of smoke. Left out, none has been fired.
    pub smoke: Option<At<u16>>,
    /// Rounds of illumination. Left out, none has been fired.
    pub illum: Option<At<u16>>,
}

/// The VP and counts that the table does not show.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct ScoreEntry {
    /// The VP that objectives with `each_turn` have added to the first side's total. Left out, it is 0.
    pub turn_vp: Option<At<i32>>,
    /// Whether the VP of the exit are earned. Left out, they are if the units that have exited are enough.
    pub exit: Option<At<bool>>,
    /// Whether the first side's rockets fell behind its own front line. Left out, they did not.
    pub friendly_fire: Option<bool>,
    /// The options that have taken effect. One whose units have entered need not be listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options_used: Vec<Name>,
    /// How many assaults there have been, for the report. Left out, it is 0.
    pub assaults: Option<At<u32>>,
}

/// An op sheet in effect, or a draft.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
pub struct SheetEntry {
    /// The forces on the sheet, all of one side. Formations cannot be named here.
    pub forces: Vec<Name>,
    /// The type of the sheet.
    pub mission: SheetKind,
    /// The objectives, zones and hexes to go to, in order. A defence names one.
    pub route: Vec<Name>,
    /// How many places of its route it has passed. Left out, it is 0.
    pub passed: Option<At<u8>>,
    /// Those of its `forces` that are still held back. Left out, none is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reserves: Vec<Name>,
    /// The percentage of steps lost at which it fails. Left out, it is 100.
    pub fails_at: Option<At<u8>>,
    /// The hex to fall back on if it fails. Left out, its forces rally where they began.
    pub rally: Option<Name>,
    /// The weighted turns that it has gained, which makes it a draft. Left out, the sheet is in effect.
    pub weighted_turns: Option<u16>,
    /// The turn in which it took effect.
    pub since: Option<At<u16>>,
    /// Three counts of the units that have left by the exit under it: platoons and machine guns, mortars, and tanks.
    /// Left out, none has.
    pub exited: Option<At<[u16; 3]>>,
    /// Its place in the order in which its side reviews its sheets, from 0. Left out, it follows the last listed.
    pub slot: Option<At<u16>>,
}

/// A force's orders, beyond what its op sheet says.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct ForceEntry {
    /// What it does if it is on no op sheet in effect. An `unordered` force has had no orders and stays where it is. An
    /// `unassigned` one's sheet is done or has failed.
    pub duty: Option<At<DutyWord>>,
    /// The defence area that it `defends`, or else the objective, zone or hex that its last sheet took it to.
    pub place: Option<Name>,
    /// Hexes that span the ground to which its orders keep it. Left out, that is worked out from where it stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ground: Vec<Name>,
    /// Hexes that span where it stood when its sheet took effect. Left out, that is where it stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub began: Vec<Name>,
    /// The steps that it has lost since its sheet took effect. Left out, it is 0.
    pub lost: Option<u16>,
    /// Whether it fired or was fired on in the last turn, which slows its draft. Left out, it was not engaged.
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
