//! What a side can tell its units to do.

use super::units::{UnitId, Units};
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir};

/// One use of movement points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Into the next hex.
    Go(Dir),
    /// A tank clears one wreck from the next hex of the road.
    Push(Dir),
    /// Into a vehicle in the same hex, which ends the move.
    Mount(UnitId),
    /// Out of its vehicle, as the first step.
    Dismount,
    /// Into an entrenchment in the same hex.
    Entrench,
    /// A tank or engineers clear the wire in their hex.
    CutWire,
    /// Engineers lay smoke in their hex.
    LaySmoke,
}

/// The steps of one move.
pub type Route = ArrayVec<Step, 30>;

/// Direct fire on one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shot {
    /// The enemy.
    pub target: UnitId,
    /// It pins, and does not kill.
    pub suppressive: bool,
    /// It counts as long range, which may bring more figures to bear.
    pub long: bool,
    /// In op fire: the machine guns fire alone, and may fire again.
    pub rapid: bool,
}

/// A shot, and those who take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    /// It fires at full firepower.
    pub lead: UnitId,
    /// They add half of theirs.
    pub supports: Units,
    /// The target, and the kind of fire.
    pub shot: Shot,
}

/// Mortars' fire on a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrage {
    /// It fires at full firepower.
    pub lead: UnitId,
    /// They add half of theirs.
    pub supports: Units,
    /// A hex that a unit which is not fatigued sees.
    pub cell: Cell,
    /// It pins, and does not kill.
    pub suppressive: bool,
}

/// A special action. Each fatigues its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Engineers dig an entrenchment.
    Dig,
    /// Engineers lay razor wire.
    LayWire,
    /// A medic tries to restore a figure to a squad in his hex.
    Heal(UnitId),
    /// Engineers clear the minefield of their hex, or with none there lift the charges of its bridge.
    Disarm,
    /// A squad moves a gun of its hex, and goes with it.
    Haul(UnitId, Dir),
    /// A squad at a detonator tries to blow the bridge that has this place in the scenario.
    Demolish(usize),
    /// A truck in a river builds its Bailey bridge.
    Build,
    /// The truck of a Bailey bridge takes it up, and will leave by this side.
    Lift(Dir),
}

/// One action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// A move with the whole allowance.
    Advance {
        /// The unit that moves.
        unit: UnitId,
        /// Its steps.
        route: Route,
    },
    /// Concentrated fire.
    Fire(Attack),
    /// Concentrated fire by mortars.
    Barrage(Barrage),
    /// A shorter move, and a shot at half firepower.
    FireAndMove {
        /// The unit that does both.
        unit: UnitId,
        /// Its steps.
        route: Route,
        /// Its shot.
        shot: Shot,
        /// It fires before it moves.
        fires_first: bool,
    },
    /// A shorter move, and an assault on a hex beside its end.
    Assault {
        /// The squad that leads it.
        unit: UnitId,
        /// Its steps, if any.
        route: Route,
        /// The enemy's hex.
        cell: Cell,
        /// Other squads beside that hex.
        supports: Units,
        /// Those who enter the hex if it falls.
        advance: Units,
    },
    /// The unit goes into op fire.
    OpFire(UnitId),
    /// The unit is fatigued, and does nothing.
    Rest(UnitId),
    /// A special action.
    Special(UnitId, Task),
    /// A strategy card is played.
    Card {
        /// Its [number](crate::Card::number).
        card: u8,
        /// The hex that it is aimed at.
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
    /// In a hex of its zone.
    At(Cell),
    /// The same, under a marker.
    Concealed(Cell),
    /// In a vehicle of its force.
    Aboard(UnitId),
}
