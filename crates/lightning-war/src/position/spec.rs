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
    /// What objectives have added to the first side's total so far, where they pay by the turn.
    pub turn_vp: Option<At<i32>>,
    /// The areas that are on fire.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fires: Vec<Figures>,
    /// Each squad, vehicle, observer and gun crew, by its id.
    pub units: Keyed<UnitEntry>,
    /// Each battery, by its id. A gun on the board has the id of its crew.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub batteries: Keyed<BatteryEntry>,
    /// The side that holds each objective, or `none`.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub objectives: Keyed<Name>,
    /// The turn in which each objective first changed hands, which starts and stops the lines of a plan.
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    pub fallen: Keyed<u8>,
    /// The calls whose fire is not over, under any names, with each side's in the order in which they were made.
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
    /// By side: the points that its batteries have ranged in on. Left out, they are the scenario's `registered`.
    pub ranged: Keyed<Vec<RangedEntry>>,
    /// By side: what its intelligence said before play. Left out, it is drawn afresh.
    pub reports: Keyed<Vec<ReportEntry>>,
    /// By side: what else it has done so far.
    pub sides: Keyed<SideEntry>,
}

/// A unit on the board, or one that has gone from it.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct UnitEntry {
    /// Where it is. Left out, it is where its player sets it up.
    pub at: Option<Figures>,
    /// Its men, or 1 for a vehicle. With 0 it is lost. Left out, it has all that it began with.
    pub steps: Option<At<u8>>,
    /// It has gone to ground, or buttoned up.
    pub down: Option<bool>,
    /// The enemy cannot pick it out. Left out, it is hidden if it is an observer or has had no reason to move.
    pub hidden: Option<bool>,
    /// Left out, it is what the scenario gives, if the unit has had no reason to move.
    pub shelter: Option<At<ShelterWord>>,
    /// Its move in this turn, in metres east and north. Left out, it stood still.
    pub moved: Option<[Within<i32, -2000, 2000>; 2]>,
    /// The points of its force's route that it has reached, counting the start. Left out, it is on the nearest leg.
    pub leg: Option<At<u8>>,
    /// Its place in its force's line, from 1 on the force's own left. Left out, it goes by where the units are.
    pub place: Option<At<u8>>,
    /// The point that an observer or a crew is making for.
    pub sent_to: Option<Figures>,
    /// The turn in which an observer's or a crew's post is ready, or in which it can leave if it has been sent on.
    pub ready: Option<At<u8>>,
    /// The exit by which it has left the board.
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
    /// Left out, it is `ready`, or `to_come` before the turn in which it arrives.
    pub state: Option<BatteryWord>,
    /// The turn at whose start a take-down, a move or a set-up is over. Left out, it has just begun.
    pub until: Option<At<u16>>,
    /// The turns of fire that it has left.
    pub ammunition: Option<At<u8>>,
    /// In place of `ammunition`: the turns of fire that it has used.
    pub spent: Option<At<u8>>,
    /// How many of the turns that it has used were white phosphorus.
    pub phosphorus_spent: Option<At<u8>>,
    /// The turn in which rockets can fire again.
    pub loaded: Option<At<u16>>,
    /// From the board. Left out, it is the scenario's, or its player chooses.
    pub distance: Option<At<i32>>,
    /// The point from which a correction is measured.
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
    /// The ids of those that fire as one.
    pub batteries: At<Vec<Name>>,
    /// The point that is aimed at.
    pub at: Figures,
    /// The turn of its first shells. If that is past, its fire has begun.
    pub due: At<u16>,
    /// The turns of fire that are left. Left out, there is one.
    pub turns: Option<Turns>,
    /// Left out, it is high explosive.
    pub shell: Option<Shell>,
    /// The beaten zone is narrowed to half its width.
    pub converged: Option<bool>,
    /// The id of the unit that called. Left out, it is the battery's own observer or crew, or else its side's first.
    pub caller: Option<Name>,
    /// The turn in which it was made. Left out, it is as late as it can be.
    pub called: Option<At<u8>>,
    /// How it is aimed. Left out, it is as its nation calls a new point.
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
    /// The ids of those that carry it out.
    pub batteries: At<Vec<Name>>,
    /// The point that is aimed at.
    pub at: Option<Figures>,
    /// In place of `at`: its batteries stand by to answer the enemy's.
    pub counterbattery: Option<bool>,
    /// Its first turn. With `after`, it is counted from the turn in which that objective first changes hands.
    pub turn: Turns,
    /// How many turns it lasts in all.
    pub turns: Turns,
    /// An objective that must fall before it starts.
    pub after: Option<Name>,
    /// An objective whose fall ends it.
    pub until: Option<Name>,
    /// Left out, it is high explosive.
    pub shell: Option<Shell>,
    /// The beaten zone is narrowed to half its width.
    pub converged: Option<bool>,
    /// The middle of its beaten zone, once it has begun. Left out, it is rolled afresh.
    pub falls: Option<Figures>,
}

/// A screen of smoke.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct SmokeEntry {
    /// Two opposite corners.
    pub area: Figures,
    /// The last turn through which it lies. Left out, it was laid in this turn.
    pub until: Option<At<u8>>,
}

/// A point that batteries have ranged in on.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct RangedEntry {
    /// Where it is.
    pub at: Figures,
    /// The ids of those that have, and have not moved since. Left out, they are all that are `ready` off the board.
    pub by: Option<At<Vec<Name>>>,
}

/// Enemy troops, as intelligence has them.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct ReportEntry {
    /// Where they are said to be.
    pub at: Figures,
    /// They are said to be in foxholes or under a roof.
    pub dug_in: Option<bool>,
}

/// What a side has done so far. Its counts are only reported, and each is 0 if it is left out.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct SideEntry {
    /// Its player added no lines but those under `plan`. Left out, a side that has none there plans afresh.
    pub has_planned: Option<bool>,
    /// Its calls whose fire has landed.
    pub calls: Option<At<i32>>,
    /// The turns that those took in all.
    pub call_turns: Option<At<i32>>,
    /// The times that one of its batteries has been forced to move.
    pub displaced: Option<At<i32>>,
    /// The steps that it has lost to its own shells.
    pub friendly_losses: Option<At<i32>>,
}
