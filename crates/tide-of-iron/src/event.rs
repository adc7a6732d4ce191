//! What the rules tell observers, and the rules whose use is counted.

use super::board::{Bearing, ProfileId};
use super::cards::Cards;
use super::orders::{Attack, Barrage, Task};
use super::state::{Charges, Marks};
use super::units::{UnitId, Units};
use sandtable_core::{Side, special_rules};
use sandtable_geometry::hex::{Cell, Dir};

// Neither the rulebook nor the scenario numbers its rules, so the ids are words. The decks follow the last.
special_rules! {
    Command "command" "Objectives pay command",
    Initiative "initiative" "The initiative changes hands",
    OpFire "op_fire" "Opportunity fire",
    RapidOpFire "rapid_op_fire" "A machine gun stays in op fire",
    CombinedFire "combined_fire" "Combined fire",
    FireAndMove "fire_and_movement" "Fire and movement",
    Suppression "suppression" "Suppressive attacks",
    Rout "rout" "A squad is routed",
    Rally "rally" "An officer rallies a pinned squad",
    Assault "assault" "Assaults",
    AreaAttack "area_attack" "Area attacks",
    VehicleDamage "vehicle_damage" "Damage to vehicles",
    ThickArmour "thick_armour" "Thick armour",
    Concussive "concussive_fire" "Tanks and guns against buildings",
    Overrun "overrun" "Overruns",
    Transport "transport" "A squad dismounts",
    GunHauled "gun_hauled" "A gun is moved",
    GunCaptured "gun_captured" "A gun is captured",
    AntiTank "anti_tank" "Anti-tank squads",
    Flamethrower "flamethrower" "Flamethrowers",
    Medic "medic" "A medic restores a figure",
    Entrenchment "entrenchment" "Engineers dig",
    DoubleTime "double_time" "Double Time",
    LaySmoke "lay_smoke" "Lay Smoke",
    Camouflage "camouflage" "Concealed squads",
    RazorWire "lay_razor_wire" "Lay Razor Wire",
    Buildings "destructible_buildings" "A building is wrecked",
    ConcealedVehicles "concealed_vehicles" "Vehicles concealed in woods",
    ParatroopDrift "paratroop_drift" "Paratroops drift",
    LandingLosses "landing_losses" "Paratroops are lost in landing",
    RiverLanding "river_landing" "Paratroops land in a river",
    GliderDrift "glider_drift" "A glider drifts",
    GliderCrash "glider_crash" "A glider crashes",
    Reinforcements "reinforcements" "Reinforcements enter",
    Weather "weather_roll" "The roll for the weather",
    Demolition "demolition" "An attempt to blow a bridge",
    LateDemolition "late_demolition" "An attempt on a bridge that has been crossed",
    Detonator "detonator_taken" "A detonator is smashed",
    Disarming "disarming" "Engineers lift the charges",
    Bailey "bailey_bridge" "A Bailey bridge is built",
    BaileyLifted "bailey_lifted" "A Bailey bridge is taken up",
    NarrowRoads "narrow_roads" "A vehicle goes round a wreck",
    Pushing "pushing_wrecks" "A tank pushes a wreck aside",
    SoftGround "soft_ground" "Soft ground slows a vehicle",
    Mines "mines" "A unit moves into a minefield",
    Exit "exit" "A unit leaves by an exit",
}

impl Rule {
    pub const FIRST_DECK: u8 = Rule::Exit as u8 + 1;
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
    Mines,
}

impl Cause {
    pub const IDS: [&str; 11] = [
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
        "mines",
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
    MinesCleared,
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

/// Where a unit is that has come into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    At(Cell),
    Aboard(UnitId),
    /// It has left by this exit.
    Left(u8),
    /// It is a truck whose bridge stands in this hex.
    Bridging(Cell),
    Lost,
}

/// A part of the position from which a game starts. The round comes first, and vehicles before their passengers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The last that has been played.
    Round {
        round: u8,
        initiative: Side,
        turn_vp: i32,
    },
    /// Told of each hex that has or had a marker, a bridge or a holder.
    Hex {
        cell: Cell,
        marks: Marks,
        hulks: u8,
        trenches: u8,
        holder: Option<Side>,
    },
    Bridge {
        bridge: usize,
        charges: Charges,
    },
    /// The weather has let this force go.
    Sent(usize),
    Command {
        side: Side,
        unspent: u16,
        bid: u16,
    },
    Cards {
        side: Side,
        drawn: Cards,
        hand: Cards,
        paid: Cards,
    },
    Unit {
        unit: UnitId,
        profile: ProfileId,
        whereabouts: Whereabouts,
        bearing: Bearing,
        in_op_fire: bool,
        concealed: bool,
        lost: u8,
    },
}

/// Each is told after the change that it tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// These come before all others, in a game that starts from a position.
    Given(Fact),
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
    /// It has just come into play, and is pinned, disrupted or entrenched as the scenario says.
    Readied {
        unit: UnitId,
        entrenched: bool,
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
    /// It has moved into a minefield, and each success is a hit.
    Mined {
        unit: UnitId,
        throw: Throw,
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

    Left {
        unit: UnitId,
        exit: usize,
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
