//! What a player may ask for. He is the artillery officer: the troops follow their routes by themselves.

use super::board::{Batteries, Battery, Unit};
use super::spec::{Band, Shell};
use sandtable_geometry::plane::Point;

/// A call for fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub batteries: Batteries,
    /// An observer, the crew of a gun that fires direct, or any unit of an American platoon.
    pub caller: Unit,
    pub aim: Point,
    pub shell: Shell,
    pub converged: bool,
    /// Of fire.
    pub turns: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Call(Call),
    /// A battery packs up, and sets up again in a range band.
    Displace(Battery, Band),
    /// An observer or a gun's crew makes for a point.
    Send(Unit, Point),
}

/// How a mission is aimed, which sets its delay and its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Plan,
    /// From a post, by eye and protractor.
    Estimate,
    Map,
    Platoon,
    Correction,
    Registered,
    Direct,
}

impl Way {
    /// The fall of shot is known.
    pub fn is_adjusted(self) -> bool {
        matches!(self, Way::Correction | Way::Registered | Way::Direct)
    }
}
