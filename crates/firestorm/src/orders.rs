//! What a side can decide.

use super::sets::{Sector, UnitId, Units};
use sandtable_core::Side;

/// An attack on a sector. It has no `from` when it comes from the sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub attacker: Side,
    pub from: Option<Sector>,
    pub to: Sector,
}

impl Arrow {
    /// Where a side's units in the battle stand.
    #[inline(always)]
    pub fn base(self, side: Side) -> Option<Sector> {
        if side == self.attacker { self.from } else { Some(self.to) }
    }
}

/// What a side commits to a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Force {
    pub units: Units,
    pub air: bool,
    pub cruiser: bool,
}

/// A unit and where it is to go, in an exploitation, a landing or a strategic move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub unit: UnitId,
    pub to: Sector,
}

/// An answer that a policy has given, which it may be asked to explain.
#[derive(Clone, Copy, Debug)]
pub enum Decision {
    Attack(Arrow),
    /// With the attacker's strength, for a defender.
    Commit(Arrow, Force, Option<i32>),
    Retreat,
    Advance {
        from: Sector,
        units: Units,
    },
    Exploit(Move),
    Mulberry(Sector),
    Land,
    March(Move),
}
