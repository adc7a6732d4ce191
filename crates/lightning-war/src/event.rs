//! What the rules tell their observers, and the rules whose use is counted.

use super::board::{Batteries, Battery, Unit};
use super::orders::{Call, Line, Way};
use super::spec::{Band, Exposure, Shell};
use super::state::{Activity, BatteryState, Cloud, Report};
use sandtable_core::{Side, special_rules};
use sandtable_geometry::plane::{Point, Rect};

// The text does not number its rules, so the ids are words.
special_rules! {
    Transport "transport" "A battery is on the road",
    SetUp "set_up" "A battery finishes setting up",
    TakeDown "take_down" "A battery is taken down",
    Ammunition "ammunition" "A battery fires its last round",
    MortarRange "mortar_range" "A mortar's band is measured",
    Post "observation_post" "An observer sets up a post during play",
    ObserverLost "observer_lost" "An observer is lost",
    Estimate "estimated_call" "A first mission by eye and protractor",
    Correction "correction" "Fire is corrected",
    Registered "registered_point" "Fire on a point that has been ranged in",
    BritishCall "british_call" "A British call from the map",
    AmericanCall "american_call" "An American observer's call",
    HigherEchelon "higher_echelon" "A call waits for division or corps",
    PlatoonCall "platoon_call" "An American platoon's call",
    Massed "massed_fire" "Several batteries fire on one point",
    Direct "direct_fire" "A gun fires direct",
    Plan "fire_plan" "Fire to a plan",
    PlanPhase "plan_phase" "An objective starts or stops a line of a plan",
    Intelligence "faulty_intelligence" "Planned shells find no enemy",
    Spotting "spotting_round" "A spotting round falls",
    Converged "converged_sheaf" "A converged sheaf",
    Rockets "rockets" "A salvo of rockets",
    Personnel "personnel_effects" "Shells hit men",
    Vehicles "vehicle_effects" "Shells knock out a vehicle",
    MovedThrough "moved_through" "A unit moves through a beaten zone",
    Friendly "friendly_fire" "Shells hit their own side",
    Airburst "airburst" "Airburst shells",
    Smoke "smoke" "A smoke screen",
    Phosphorus "white_phosphorus" "White phosphorus",
    Fires "fires" "Buildings or woods catch fire",
    Counterbattery "counterbattery" "Counterbattery fire",
    Displaced "displacement" "Counterbattery fire forces a battery to move",
    ToGround "going_to_ground" "Direct fire sends men to ground",
    WaitsForLift "waiting_for_the_lift" "Troops wait for their own fire to lift",
    AntiTank "anti_tank_fire" "Direct fire knocks out a vehicle",
    Surrender "surrender" "Men who are down give up",
    Breaks "breaking" "A unit leaves the field",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Artillery,
    OwnArtillery,
    DirectFire,
    Surrender,
    Fled,
}

impl Cause {
    pub const IDS: [&str; 5] = ["artillery", "own_artillery", "direct_fire", "surrender", "fled"];
}

/// Each is told after it has happened, and concerns the side that is told with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// In place of the set-up, in a game that starts from a position.
    Resumed(Fact),
    Turn(u8),
    Phase(Phase),
    Placed {
        unit: Unit,
        at: Point,
    },
    Reported(Report),
    /// Where a battery stands, or is on its way to.
    Sited {
        battery: Battery,
        distance: i32,
        band: Band,
    },
    /// A line on a force has the point where it was reported.
    Plotted(Line),
    Changed {
        battery: Battery,
        from: Activity,
        activity: Activity,
    },
    Called {
        call: Call,
        way: Way,
        due: u16,
    },
    Sent {
        unit: Unit,
        to: Point,
    },
    SpottingRound {
        batteries: Batteries,
        at: Point,
    },
    Landed {
        batteries: Batteries,
        way: Way,
        shell: Shell,
        aim: Point,
        zone: Rect,
        rounds: i32,
    },
    Screen {
        cloud: Rect,
        until: u8,
    },
    Ignited(Rect),
    /// The chance for each step is in 65,536ths.
    Shelled {
        unit: Unit,
        exposure: Exposure,
        chance: u32,
        hits: u8,
        is_own: bool,
    },
    /// A battery spends a turn's shells on the enemy's, and forces some to move.
    Replied {
        battery: Battery,
        at: Batteries,
        hit: Batteries,
    },
    Moved {
        unit: Unit,
        from: Point,
        to: Point,
    },
    Shot {
        unit: Unit,
        target: Unit,
        hit: bool,
    },
    Down(Unit),
    Up(Unit),
    Lost {
        unit: Unit,
        steps: u8,
        cause: Cause,
    },
    /// The side has taken it.
    Objective {
        objective: usize,
    },
    Left {
        unit: Unit,
        exit: usize,
    },
    Refused(&'static str),
    Ended,
}

/// A part of the position from which a game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It is told first: the turn that has ended, and what objectives have paid turn by turn.
    Turn {
        turn: u8,
        turn_vp: i32,
    },
    Objective {
        objective: usize,
        holder: Option<Side>,
        taken: Option<u8>,
    },
    Unit {
        unit: Unit,
        steps: u8,
        whereabouts: Whereabouts,
        is_down: bool,
    },
    Battery {
        battery: Battery,
        state: BatteryState,
    },
    Ranged {
        batteries: Batteries,
        at: Point,
    },
    /// The call has the turns that are left to it, of which the first is `due`.
    Call {
        call: Call,
        way: Way,
        due: u16,
    },
    Line(Line),
    Smoke(Cloud),
    Fire(Rect),
}

/// Where a unit is as a turn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    At(Point),
    /// By this exit.
    Left(usize),
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Artillery,
    Movement,
    Fire,
}
