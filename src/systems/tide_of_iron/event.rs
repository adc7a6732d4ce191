//! What the rules tell observers, and the rules whose use is counted.

use super::board::ProfileId;
use super::orders::{Attack, Barrage, Task};
use super::units::{UnitId, Units};
use crate::engine::Side;
use crate::hex::{Cell, Dir};

/// Its number is its bit in an outcome. The decks follow the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Command,
    Initiative,
    OpFire,
    RapidOpFire,
    CombinedFire,
    FireAndMove,
    Suppression,
    Rout,
    Rally,
    Assault,
    AreaAttack,
    VehicleDamage,
    ThickArmour,
    Concussive,
    Overrun,
    Transport,
    GunHauled,
    GunCaptured,
    AntiTank,
    Flamethrower,
    Medic,
    Entrenchment,
    DoubleTime,
    LaySmoke,
    Camouflage,
    RazorWire,
    Buildings,
    ConcealedVehicles,
    ParatroopDrift,
    LandingLosses,
    RiverLanding,
    GliderDrift,
    GliderCrash,
    Reinforcements,
    Weather,
    Demolition,
    LateDemolition,
    Detonator,
    Disarming,
    Bailey,
    BaileyLifted,
    NarrowRoads,
    Pushing,
    SoftGround,
}

impl Rule {
    pub const FIRST_DECK: u8 = Rule::SoftGround as u8 + 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Fire,
    OpFire,
    Rout,
    Assault,
    Mortars,
    Cards,
    Landing,
    Carrier,
    Demolition,
    Abandoned,
}

impl Cause {
    pub const IDS: [&str; 10] = [
        "fire",
        "op_fire",
        "rout",
        "assault",
        "mortars",
        "cards",
        "landing",
        "with_vehicle",
        "demolition",
        "abandoned",
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Advance,
    Fire,
    FireAndMove,
    Assault,
    OpFire,
    Rest,
    Special(Task),
}

/// Some dice, each of which succeeds on `needs` or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Throw {
    pub dice: u8,
    pub needs: u8,
    pub successes: u8,
}

/// The two dice of a drift, and where it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drift {
    pub aim: Cell,
    pub roll: u8,
    pub dir: Dir,
    pub cell: Cell,
}

/// Why a unit is in a new hex, when it has not paid to go there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    SetUp,
    Entry,
    Landing,
    /// It was stopped where it cannot stay.
    FallBack,
    Retreat,
    Advance,
    Haul,
    Pushed,
    Capture,
    /// A Bailey truck comes back to its bridge, and then leaves it.
    Lifting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Entrenchment,
    Wire,
    WireCut,
    Smoke,
    Ruin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BridgeNews {
    Crossed,
    DetonatorSmashed,
    Disarmed,
    Blown,
}

/// Each is told after the change that it tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Round 0 is the set-up.
    Round(u8),
    Turn(Side),
    CommandPhase,
    /// Tokens have been taken off.
    StatusPhase,
    Refused {
        side: Side,
        what: &'static str,
    },

    Weather {
        force: usize,
        roll: u8,
        needs: u8,
    },
    /// For a glider, `unit` is the first aboard.
    Dropped {
        unit: UnitId,
        drift: Drift,
    },
    HardLanding {
        unit: UnitId,
        throw: Throw,
    },
    Placed {
        unit: UnitId,
        cell: Cell,
        how: Placing,
    },
    Concealed(UnitId),
    Revealed(UnitId),
    Watching {
        side: Side,
        units: Units,
    },

    Acts {
        unit: UnitId,
        action: Action,
    },
    Stepped {
        unit: UnitId,
        cell: Cell,
    },
    /// It has ended its move.
    Halted(UnitId),
    Mounted {
        unit: UnitId,
        carrier: UnitId,
    },
    Dismounted {
        unit: UnitId,
        cell: Cell,
    },
    Entrenched(UnitId),
    Pushed {
        unit: UnitId,
        cell: Cell,
    },
    Marked {
        cell: Cell,
        marker: Marker,
    },

    Fired {
        attack: Attack,
        op_fire: bool,
        throw: Throw,
    },
    Shelled {
        barrage: Barrage,
        throw: Throw,
    },
    Assaulted {
        unit: UnitId,
        supports: Units,
        cell: Cell,
        attack: Throw,
        reply: Throw,
        cover: Throw,
    },
    /// `throw` counts the die that thick armour turns.
    Defended {
        unit: UnitId,
        throw: Throw,
        hits: u8,
        suppressive: bool,
    },
    Shaken {
        unit: UnitId,
        disrupted: bool,
    },
    /// Figures lost, or damage. The unit may be gone.
    Hurt {
        unit: UnitId,
        profile: ProfileId,
        steps: u8,
        cause: Cause,
    },
    Healed {
        unit: UnitId,
        roll: u8,
        profile: ProfileId,
    },

    Drew {
        side: Side,
        card: u8,
    },
    Called {
        side: Side,
        card: u8,
        cell: Cell,
        cost: u8,
        roll: u8,
    },
    Struck {
        side: Side,
        card: u8,
        drift: Drift,
        throw: Throw,
    },

    Demolition {
        bridge: usize,
        roll: u8,
        needs: u8,
    },
    Bridge {
        bridge: usize,
        news: BridgeNews,
    },
    Bailey {
        truck: UnitId,
        cell: Cell,
        stands: bool,
    },

    Control {
        cell: Cell,
        side: Side,
    },
    Income {
        side: Side,
        command: u16,
        bid: u16,
    },
    Initiative(Side),
    Ended {
        level: u8,
    },
}
