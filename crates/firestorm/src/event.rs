//! What the rules tell an observer, and the rules whose use is counted.

use crate::board::{ALLIED, GERMAN};
use crate::orders::{Arrow, Force, Move};
use crate::sets::{Sector, Sectors, UnitId, Units};
use sandtable_core::{Side, special_rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Round 0 is the set-up.
    Round(u8),
    /// A part of the position from which the game is taken up. These come before all else.
    Stated(Fact),
    /// The position is whole, and stands at the end of this round.
    TakenUp(u8),
    StrategicPhase,
    /// A game of invasion day, by its place on the board.
    Invasion {
        game: usize,
        winner: Side,
        decisive: bool,
    },
    /// These units wait at sea, as their beach is German.
    Offshore(Units),
    Weather {
        roll: u8,
        kind: u8,
    },
    Battles {
        roll: u8,
        count: u8,
    },
    /// There are no rolls in a round in which one side has every arrow.
    Initiative {
        rolls: Option<[u8; 2]>,
        winner: Side,
    },
    /// The side with the initiative places no arrow.
    Passed(Side),
    Arrow(Arrow),
    Supply {
        sector: Sector,
        points: i32,
        why: Flow,
    },
    /// Each array is by side.
    Fought {
        arrow: Arrow,
        forces: [Force; 2],
        strengths: [Strength; 2],
        rolls: [u8; 2],
        winner: Side,
    },
    /// The roll to destroy.
    Tested {
        side: Side,
        unit: UnitId,
        roll: u8,
        needs: u8,
    },
    /// `roll` decides whether a German unit returns.
    Destroyed {
        side: Side,
        unit: UnitId,
        cause: Cause,
        returns: bool,
        roll: Option<u8>,
    },
    Captured {
        side: Side,
        sector: Sector,
    },
    Placed {
        side: Side,
        units: Units,
        to: Sector,
        how: Placing,
    },
    /// A strategic move, which ends at `ends` or in the pool.
    Marched {
        side: Side,
        order: Move,
        sectors: u8,
        roll: Option<u8>,
        ends: Option<Sector>,
    },
    /// Over the stacking limit after its side's moves, it goes to the pool.
    Crowded {
        side: Side,
        unit: UnitId,
    },
    Withdrawn {
        side: Side,
        unit: UnitId,
    },
    MulberryBuilt(Sector),
    MulberryTested {
        sector: Sector,
        roll: u8,
        needs: u8,
    },
    Scored {
        award: Award,
        vp: u8,
    },
    Refused {
        side: Side,
        what: &'static str,
    },
}

/// A part of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The Germans have all the other sectors. The `unclaimed` ones score for neither side.
    Ground {
        allied: Sectors,
        unclaimed: Sectors,
    },
    /// `lost` counts the times that it has been destroyed.
    Unit {
        side: Side,
        unit: UnitId,
        whereabouts: Whereabouts,
        lost: u8,
    },
    Stock {
        sector: Sector,
        points: u16,
    },
    Sources {
        depots: Sectors,
        mulberries: Sectors,
    },
    /// What invasion day has left for the first round.
    Setbacks {
        stranded: Units,
        batteries: Sectors,
    },
    Awarded {
        award: Award,
        vp: i32,
    },
    /// What objectives have added to the lead, round by round.
    Paid(i32),
}

/// Where a unit is as a round ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Whereabouts {
    /// It has not arrived.
    #[default]
    Coming,
    At(Sector),
    Offshore,
    Pool,
    Withdrawn,
    /// It does not return.
    Destroyed,
}

/// Why a stock of supply changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Income,
    /// For a battle, an exploitation or a landing.
    Spent,
    /// By a game of invasion day.
    Invasion,
    Raid,
    Storm,
    /// Captured, or not carried over.
    Lapsed,
}

/// How units came to a sector, other than by a strategic move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    Retreat,
    Advance,
    Exploitation,
    Reinforcement,
    /// From off a beach that has just been taken.
    Ashore,
    /// By a game of invasion day.
    Invasion,
}

/// What a side adds to its roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strength {
    /// Units, aircraft and the cruiser.
    pub committed: i32,
    /// For Germans in a defended town.
    pub defended: i32,
    /// For Germans in a fortified city.
    pub fortified: i32,
    /// For Germans who defend open country without a unit.
    pub scattered: i32,
    /// For Germans near their area guns.
    pub area_guns: i32,
    /// For Allies on a beach.
    pub destroyer: i32,
    /// For a side that is cut off, and usually under 0.
    pub out_of_supply: i32,
}

impl Strength {
    /// The sum of its parts.
    #[inline]
    pub fn total(self) -> i32 {
        let garrison = self.defended + self.fortified + self.scattered + self.area_guns;
        self.committed + garrison + self.destroyer + self.out_of_supply
    }
}

/// Why a unit was destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Battle,
    OutOfSupply,
    NoRetreat,
    BeachRaid,
    Interdiction,
}

impl Cause {
    pub(crate) const IDS: [&str; 5] =
        ["battle", "battle_out_of_supply", "no_retreat", "beach_raid", "interdiction"];
}

/// An event that scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Award {
    EntryPoint,
    GermanCutOff,
    BeachRaid,
    AlliedCutOff,
    FailedLanding,
}

impl Award {
    pub(crate) const ALL: [Award; 5] =
        [Award::EntryPoint, Award::GermanCutOff, Award::BeachRaid, Award::AlliedCutOff, Award::FailedLanding];

    /// The side that gains by it.
    pub(crate) fn side(self) -> Side {
        if matches!(self, Award::EntryPoint | Award::GermanCutOff) { ALLIED } else { GERMAN }
    }
}

// The booklet numbers no rules, so their ids are words. docs/games/firestorm/README.md says when each takes effect.
special_rules! {
    Initiative "initiative" "The roll for each arrow",
    Weather "weather" "The round of bad weather",
    HeavyStorm "heavy_storm" "A storm that stops the Mulberries",
    Scattered "scattered" "Scattered defenders",
    Defended "defended" "Defended towns",
    Fortified "fortified" "Fortified cities",
    AreaGuns "area_guns" "The area 88s",
    Air "air" "Air support",
    Cruiser "cruiser" "A cruiser's fire",
    Destroyer "destroyer" "A destroyer off a beach",
    SupplyCost "supply_cost" "Supply paid to fight",
    OutOfSupply "out_of_supply" "A battle out of supply",
    PortGarrison "port_garrison" "A besieged port stays in supply",
    DropZone "drop_zone" "Supply from a drop zone",
    Mulberry "mulberry" "A Mulberry is built",
    MulberryLost "mulberry_lost" "A Mulberry is wrecked",
    Port "port" "Supply through a port",
    RollToDestroy "roll_to_destroy" "The roll to destroy",
    CutOff "cut_off" "A unit destroyed out of supply",
    GermanPool "german_pool" "A unit returns by a random entry point",
    GermanLoss "german_loss" "A destroyed unit fails to return",
    Retreat "retreat" "Retreat",
    NoRetreat "no_retreat" "A unit with no retreat",
    Advance "advance" "Advance after a battle",
    BeachRaid "beach_raid" "A raid on a beach",
    EntryPoint "entry_point" "VP for an entry point",
    Withdrawal "withdrawal" "Withdrawals",
    Exploitation "exploitation" "Exploitation",
    Landing "landing" "Reinforcements pay to land",
    Diversion "diversion" "An arrival finds its entry point lost",
    StrategicMove "strategic_move" "Strategic moves",
    Interdiction "interdiction" "A move is stopped from the air",
    SafeRoad "safe_road" "A move on a safe road",
    Stacking "stacking" "A unit over the stacking limit",
    Tournament "tournament" "Arrows placed at once",
    InvasionSupply "invasion_supply" "Supply for a decisive landing",
    LostBeach "lost_beach" "A beach stays in enemy hands",
    SeaLanding "sea_landing" "An attack from the sea",
    Reserves "reserves" "Reserves for a lost beach",
    LostDrop "lost_drop" "Airborne without supply",
    Battery "battery" "A battery keeps aircraft and ships busy",
    AirborneExploitation "airborne_exploitation" "Exploitation before the first round",
    Raid "ranger_landing" "A landing away from the beaches",
}
