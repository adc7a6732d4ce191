//! What a side can tell its units to do.

use super::units::{UnitId, Units};
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir};

/// One use of movement points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Go(Dir),
    /// A tank clears one wreck from the next hex of the road.
    Push(Dir),
    /// Into a vehicle in the same hex, which ends the move.
    Mount(UnitId),
    Dismount,
    /// Into an entrenchment in the same hex.
    Entrench,
    CutWire,
    LaySmoke,
}

pub type Route = ArrayVec<Step, 30>;

/// Direct fire on one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shot {
    pub target: UnitId,
    pub suppressive: bool,
    /// It counts as long range, which may bring more figures to bear.
    pub long: bool,
    /// In op fire: the machine guns fire alone, and may fire again.
    pub rapid: bool,
}

/// A shot by one unit at full firepower, and by its supports at half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub lead: UnitId,
    pub supports: Units,
    pub shot: Shot,
}

/// Mortars' fire on a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrage {
    pub lead: UnitId,
    pub supports: Units,
    pub cell: Cell,
    pub suppressive: bool,
}

/// A special action. Each fatigues its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Dig,
    LayWire,
    Heal(UnitId),
    Disarm,
    /// A squad moves a gun of its hex, and goes with it.
    Haul(UnitId, Dir),
    Demolish(usize),
    Build,
    /// The truck of a Bailey bridge takes it up, and will leave by this side.
    Lift(Dir),
}

/// One action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Advance {
        unit: UnitId,
        route: Route,
    },
    Fire(Attack),
    Barrage(Barrage),
    FireAndMove {
        unit: UnitId,
        route: Route,
        shot: Shot,
        fires_first: bool,
    },
    /// Those in `advance` enter the hex if it falls.
    Assault {
        unit: UnitId,
        route: Route,
        cell: Cell,
        supports: Units,
        advance: Units,
    },
    OpFire(UnitId),
    Rest(UnitId),
    Special(UnitId, Task),
    Card {
        card: u8,
        cell: Cell,
    },
    /// The side is done for the round.
    Pass,
}

impl Order {
    /// The unit that it activates.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Order::Advance { unit, .. } | Order::FireAndMove { unit, .. } | Order::Assault { unit, .. } => {
                Some(unit)
            }
            Order::Fire(Attack { lead, .. }) | Order::Barrage(Barrage { lead, .. }) => Some(lead),
            Order::OpFire(unit) | Order::Rest(unit) | Order::Special(unit, _) => Some(unit),
            Order::Card { .. } | Order::Pass => None,
        }
    }
}

/// Where a unit sets up or enters, or aims to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    At(Cell),
    Concealed(Cell),
    Aboard(UnitId),
}
