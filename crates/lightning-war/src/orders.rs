//! What a player may ask for. He is the artillery officer: the troops follow their routes by themselves.

use super::board::{Batteries, Battery, Unit};
use super::spec::{Band, Shell};
use sandtable_geometry::plane::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A call for fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// Those that are to fire, as one.
    pub batteries: Batteries,
    /// An observer, the crew of a gun that fires direct, or any unit of an American platoon.
    pub caller: Unit,
    /// The point to be hit, which cannot be changed once the call is made.
    pub aim: Point,
    /// What is fired.
    pub shell: Shell,
    /// Whether the beaten zone is narrowed to half its width.
    pub converged: bool,
    /// The turns of fire, from 1.
    pub turns: u8,
}

/// What an officer may order at the start of an artillery phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Batteries that are waiting fire on a point.
    Call(Call),
    /// A battery packs up, and sets up again in a range band.
    Displace(Battery, Band),
    /// An observer or a gun's crew makes for a point.
    Send(Unit, Point),
}

/// How a mission is aimed, which sets its delay and its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// By a line of the fire plan.
    Plan,
    /// From a post, by eye and protractor.
    Estimate,
    /// By a British or American observer's map reference.
    Map,
    /// By a unit of an American platoon.
    Platoon,
    /// From the batteries' last aim, to a point nearby that is in sight.
    Correction,
    /// On a point that the batteries have ranged in on.
    Registered,
    /// By a gun on the board, at what its crew sees.
    Direct,
}

impl Way {
    /// Whether the fall of shot is known, which makes the fire more accurate.
    pub fn is_adjusted(self) -> bool {
        matches!(self, Way::Correction | Way::Registered | Way::Direct)
    }
}

/// What the rules make of a legal call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// How it would be aimed.
    pub way: Way,
    /// The turns until it lands, without any turn that a spotting round takes.
    pub delay: u8,
}

/// What a line of a plan is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Its batteries fire on a point.
    Point(Point),
    /// Where intelligence puts one of the enemy's forces. Only a scenario's own lines may have this.
    Force(usize),
    /// Its batteries stand by to answer the enemy's.
    Counterbattery,
}

/// A line of a fire plan, which is fixed before play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// Those that carry it out. None may be a gun that fires direct.
    pub batteries: Batteries,
    /// What they do.
    pub aim: Aim,
    /// Its first turn, from 1 to 120. With `after`, it is counted from the turn in which that objective falls.
    pub turn: u8,
    /// How many turns it lasts, from 1 to 120.
    pub turns: u8,
    /// An objective that must fall before it starts, by its place in the scenario's list.
    pub after: Option<u8>,
    /// An objective whose fall ends it.
    pub until: Option<u8>,
    /// What is fired.
    pub shell: Shell,
    /// Whether the beaten zone is narrowed to half its width.
    pub converged: bool,
}

impl Line {
    /// The most that a side's plan may have, with the scenario's own.
    pub const MOST: usize = 96;

    /// High explosive on an aim for some turns, whatever becomes of the objectives.
    pub fn new(batteries: Batteries, aim: Aim, turn: u8, turns: u8) -> Line {
        Line {
            batteries,
            aim,
            turn,
            turns,
            after: None,
            until: None,
            shell: Shell::HighExplosive,
            converged: false,
        }
    }
}
