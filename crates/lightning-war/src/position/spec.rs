//! What a position's file says, before its ids are resolved and its figures checked.

use crate::orders::Way;
use crate::spec::{MOST_TURNS, Shell};
use sandtable_input::{At, Keyed, Name, Within};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Whole metres east and north of the south-west corner: two figures for a point, and four for an area.
pub type Figures = At<Vec<i32>>;
type Turns = Within<u8, 1, { MOST_TURNS as i32 }>;

/// A game of Lightning War at the end of a turn.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PositionSpec {
    /// The VP that `each_turn` has added to the total so far. Left out, it is 0.
    pub turn_vp: Option<At<i32>>,
    /// The areas that are on fire, each as two opposite corners. Some battery must then have `phosphorus_spent`. Left
    /// out, nothing burns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fires: Vec<Figures>,
    /// Each squad, vehicle, observer and gun crew, by its id.
    pub units: Keyed<UnitEntry>,
    /// Each battery, by its id. A gun on the board has the id of its crew.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub batteries: Keyed<BatteryEntry>,
    /// The side that holds each objective, or `none`. One that is left out is held as at set-up.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub objectives: Keyed<Name>,
    /// The turn in which each objective first changed hands, which starts and stops the lines of a plan. Left out, any
    /// change was in the position's turn.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub fallen: Keyed<u8>,
    /// The calls whose fire is not over, under any names. List each side's in the order in which they were made.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub calls: Keyed<CallEntry>,
    /// What is known of the lines of the scenario's plans, each as `SIDE_LINE`.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub aims: Keyed<AimEntry>,
    /// The lines that the players added to their plans, under any names.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub plan: Keyed<LineEntry>,
    /// The screens of smoke, under any names.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub smoke: Keyed<SmokeEntry>,
    /// For each side, a list of the points that its batteries have ranged in on. It replaces the scenario's
    /// `registered`, which stand if it is left out.
    pub ranged: Keyed<Vec<RangedEntry>>,
    /// For each side, a list of what its intelligence reported before play. Left out, the reports are drawn afresh.
    pub reports: Keyed<Vec<ReportEntry>>,
    /// For each side, what else it has done so far.
    pub sides: Keyed<SideEntry>,
}

/// A unit on the board, or one that has gone from it.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct UnitEntry {
    /// Where it is, as `[east, north]` in whole metres. Left out, it is where its player sets it up.
    pub at: Option<Figures>,
    /// Its men, or 1 for a vehicle. With 0 it is lost. Left out, it has all that it began with.
    pub steps: Option<At<u8>>,
    /// Whether it has gone to ground or, for a vehicle, buttoned up. Left out, it has not.
    pub down: Option<bool>,
    /// Whether the enemy cannot yet pick it out. Left out, an observer is hidden, and so is a unit that has not `moved`
    /// and whose force has not set off.
    pub hidden: Option<bool>,
    /// What its men are dug into. Left out, it keeps what the scenario gives unless it has `moved` or its force has set
    /// off. An observer or a crew keeps it within its zone.
    pub shelter: Option<At<ShelterWord>>,
    /// Its move in this turn, in metres east and north. Left out, it stood still.
    pub moved: Option<[Within<i32, -2000, 2000>; 2]>,
    /// The leg of its force's route that it is on, from 1. At the route's end it is one more than the last leg. Left
    /// out, it is on the nearest leg.
    pub leg: Option<At<u8>>,
    /// Its place in its force's line, from 1 on the force's own left. Left out, the units take their places in the
    /// order in which they stand.
    pub place: Option<At<u8>>,
    /// The point that an observer or a crew is making for. Left out, it stays where it is.
    pub sent_to: Option<Figures>,
    /// The turn in which an observer's or a crew's post is ready, or in which it can leave if it has been sent on.
    pub ready: Option<At<u8>>,
    /// The id of the exit by which it has left the board.
    pub exit: Option<Name>,
}

/// What men have dug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShelterWord {
    /// They have only what the ground gives.
    None,
    /// They have dug in.
    Foxholes,
    /// They have dug in under a roof.
    Roofed,
}

/// A battery.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct BatteryEntry {
    /// What the battery is doing. Left out, it is `ready`, or `to_come` before the turn in which it arrives.
    pub state: Option<BatteryWord>,
    /// The turn at whose start a take-down, a move or a set-up is over. Left out, it has just begun.
    pub until: Option<At<u16>>,
    /// The turns of fire that it has left. With no `spent` either, it has them all.
    pub ammunition: Option<At<u8>>,
    /// The turns of fire that it has used, in place of `ammunition`.
    pub spent: Option<At<u8>>,
    /// How many of the turns of fire that it has used were white phosphorus. Left out, none were.
    pub phosphorus_spent: Option<At<u8>>,
    /// The turn in which rockets can fire again. Left out, they are loaded.
    pub loaded: Option<At<u16>>,
    /// Its metres from the board. Left out, it is the scenario's distance, or else its player chooses.
    pub distance: Option<At<i32>>,
    /// The point from which its next correction is measured.
    pub last_aim: Option<Figures>,
}

/// What a battery is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BatteryWord {
    /// It arrives when the scenario says, or in the next turn if that time is past.
    ToCome,
    /// It is in position, and may have a call.
    Ready,
    /// It is packing up to move.
    TakingDown,
    /// It is moving to a new position.
    OnTheRoad,
    /// It has arrived, and cannot fire yet.
    SettingUp,
}

/// A call for fire.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct CallEntry {
    /// The ids of the batteries that fire on this call.
    pub batteries: At<Vec<Name>>,
    /// The point that is aimed at.
    pub at: Figures,
    /// The turn of its first shells. If that is past, its fire has begun.
    pub due: At<u16>,
    /// The turns of fire that are left. Left out, there is one.
    pub turns: Option<Turns>,
    /// What the batteries fire. Left out, it is high explosive.
    pub shell: Option<Shell>,
    /// Whether the beaten zone is narrowed to half its width. Left out, it is not.
    pub converged: Option<bool>,
    /// The id of the unit that called. Left out, it is the battery's own observer or crew, or else its side's first.
    pub caller: Option<Name>,
    /// The turn in which the call was made. Left out, it is as late as it can be.
    pub called: Option<At<u8>>,
    /// How the fire is aimed, which cannot be `plan`. Left out, it is the way in which this caller calls a new point.
    pub way: Option<At<Way>>,
    /// The middle of its beaten zone. Left out, it is rolled afresh.
    pub falls: Option<Figures>,
}

/// A line of the scenario's plan.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct AimEntry {
    /// Where intelligence put the force that it is aimed on. Left out, that is drawn afresh.
    pub at: Option<Figures>,
    /// The middle of its beaten zone, once it has begun. Left out, it is rolled afresh.
    pub falls: Option<Figures>,
}

/// A line that a player added to his plan.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct LineEntry {
    /// The ids of the batteries that carry out the line.
    pub batteries: At<Vec<Name>>,
    /// The point that is aimed at.
    pub at: Option<Figures>,
    /// True, in place of `at`, has the batteries stand by to answer the enemy's.
    pub counterbattery: Option<bool>,
    /// Its first turn. With `after`, it is counted from the turn in which that objective first changes hands.
    pub turn: Turns,
    /// How many turns it lasts in all.
    pub turns: Turns,
    /// The id of an objective that must change hands before the line starts. Left out, the line waits for none.
    pub after: Option<Name>,
    /// The id of an objective whose change of hands stops the line early. Left out, it lasts all its `turns`.
    pub until: Option<Name>,
    /// What the batteries fire. Left out, it is high explosive.
    pub shell: Option<Shell>,
    /// Whether the beaten zone is narrowed to half its width. Left out, it is not.
    pub converged: Option<bool>,
    /// The middle of its beaten zone, once it has begun. Left out, it is rolled afresh.
    pub falls: Option<Figures>,
}

/// A screen of smoke.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct SmokeEntry {
    /// The area of the screen, as two opposite corners in whole metres.
    pub area: Figures,
    /// The last turn through which it lies. Left out, it was laid in this turn.
    pub until: Option<At<u8>>,
}

/// A point that batteries have ranged in on.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct RangedEntry {
    /// The point, as `[east, north]` in whole metres.
    pub at: Figures,
    /// The ids of the batteries that have ranged in on it and not moved since. Left out, they are all that are `ready`
    /// off the board.
    pub by: Option<At<Vec<Name>>>,
}

/// Enemy troops, as intelligence has them.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct ReportEntry {
    /// Where the enemy troops are said to be, as `[east, north]` in whole metres.
    pub at: Figures,
    /// Whether they are said to be in foxholes or under a roof. Left out, they are not.
    pub dug_in: Option<bool>,
}

/// What a side has done so far. Its counts are only reported, and each is 0 if it is left out.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct SideEntry {
    /// True says that its player added no lines but those under `plan`. Left out, a side that has none there plans
    /// afresh.
    pub has_planned: Option<bool>,
    /// How many of its calls have landed. It is only reported, and is 0 if left out.
    pub calls: Option<At<i32>>,
    /// The turns that those calls took in all. It is only reported, and is 0 if left out.
    pub call_turns: Option<At<i32>>,
    /// The times that one of its batteries has been forced to move. It is only reported, and is 0 if left out.
    pub displaced: Option<At<i32>>,
    /// The steps that it has lost to its own shells. It is only reported, and is 0 if left out.
    pub friendly_losses: Option<At<i32>>,
}
