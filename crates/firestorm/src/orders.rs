//! What a side can decide.

use crate::sets::{Sector, UnitId, Units};
use sandtable_core::Side;

/// An attack on a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The side that places it.
    pub attacker: Side,
    /// The sector that it starts from. `None` is the sea.
    pub from: Option<Sector>,
    /// The sector attacked.
    pub to: Sector,
}

impl Arrow {
    /// Where a side's units in the battle stand. `None` is the sea.
    #[inline]
    pub fn base(self, side: Side) -> Option<Sector> {
        if side == self.attacker { self.from } else { Some(self.to) }
    }
}

/// What a side commits to a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Force {
    /// The units that it puts at risk.
    pub units: Units,
    /// Whether it uses the zone's aircraft.
    pub air: bool,
    /// Whether it uses the zone's cruiser.
    pub cruiser: bool,
}

/// An exploitation, a landing or a strategic move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The unit that goes.
    pub unit: UnitId,
    /// Where it is to go.
    pub to: Sector,
}

/// An answer that a policy has given, which it may be asked to explain.
#[derive(Clone, Copy, Debug)]
pub enum Decision {
    /// It placed this arrow.
    Attack(Arrow),
    /// It committed a force.
    Commit {
        /// The battle.
        arrow: Arrow,
        /// What it committed.
        force: Force,
        /// For a defender, the attacker's strength.
        against: Option<i32>,
    },
    /// It picked a refuge.
    Retreat,
    /// It followed up a victory.
    Advance {
        /// The sector that they leave.
        from: Sector,
        /// Those that go.
        units: Units,
    },
    /// It exploited so.
    Exploit(Move),
    /// It sited a Mulberry here.
    Mulberry(Sector),
    /// It landed a unit.
    Land,
    /// It made this strategic move.
    March(Move),
}
