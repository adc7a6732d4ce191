//! What the rules tell their observers, and the rules whose use is counted.

use super::board::{Leader, Team, Teams};
use super::orders::{Actor, Arrival, Pace};
use super::position::Fact;
use super::spec::{Cover, Effect, Going, Loss, Setbacks};
use sandtable_core::{Side, special_rules};
use sandtable_geometry::plane::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

// Neither the scenario nor our sources number the rules, so the ids are words.
special_rules! {
    DoublePhase "double_phase" "Two sixes keep the phase",
    TurnEnd "turn_end" "Three sixes end the turn",
    RandomEvent "random_event" "Four sixes bring a random event",
    AddedDice "added_dice" "Command dice are added together",
    LostDice "lost_command_dice" "Low morale costs command dice",
    BoughtTurn "coc_end_turn" "A Chain of Command die ends the turn",
    Interrupt "coc_interrupt" "A Chain of Command die interrupts",
    Ambush "coc_ambush" "A Chain of Command die springs an ambush",
    PointMoved "coc_move_point" "A Chain of Command die moves a jump-off point",
    RollSkipped "coc_skip_roll" "A Chain of Command die spares a morale roll",
    SeniorOrders "senior_orders" "A senior leader gives orders",
    Rally "rally" "A leader rallies shock",
    Transfer "transfer" "A man changes teams",
    LeaderHit "leader_hit" "A leader is hit",
    LateArrival "late_arrival" "With no senior leader behind it, a unit fails to arrive",
    PointShut "point_shut" "An enemy shuts a jump-off point",
    PointLost "point_lost" "A jump-off point is captured",
    EdgeEntry "edge_entry" "With no jump-off point open, a unit walks on",
    EntryLimit "entry_limit" "A limit on entry is reached while others wait",
    Tactical "tactical" "Tactical movement",
    MoveAndFire "move_and_fire" "Moving and firing",
    AtTheDouble "at_the_double" "Moving at the double",
    Going "going" "Heavy going or an obstacle slows a move",
    Cover "cover" "Fire at a team in cover",
    SharedHits "shared_hits" "Hits are shared among teams",
    Mortar "unseen_target" "A mortar fires at what it cannot see",
    Overwatch "overwatch" "Fire from overwatch",
    CoveringFire "covering_fire" "Covering fire spoils an enemy's aim",
    Grenade "grenade" "A grenade is thrown",
    Pinned "pinned" "A unit is pinned",
    Broken "broken" "A unit breaks",
    Rout "rout" "A broken unit leaves the table",
    CloseCombat "close_combat" "Close combat",
    Flight "flight" "A unit runs from hopeless odds",
    AntiTank "anti_tank_fire" "Anti-tank fire",
    Charge "anti_tank_charge" "A charge is thrown at a vehicle",
    VehicleDamage "vehicle_damage" "A vehicle is damaged or knocked out",
    BailOut "bail_out" "A crew bails out",
    BoatCarried "boat_carried" "A boat is carried",
    BoatPickedUp "boat_picked_up" "A boat is picked up from the ground",
    BoatRowed "boat_rowed" "A boat is rowed",
    BoatSunk "boat_sunk" "A boat is sunk",
    BoatRecycled "boat_recycled" "A boat reaches the far bank, and goes back to the reserve",
    Recycling "recycling" "A lost squad comes back",
    ChosenRecycling "recycling_by_choice" "A squad is taken off to come back",
    Dawn "dawn" "Light comes",
    NoiseDouble "noise_at_the_double" "A roll to hear men running",
    NoiseVehicle "noise_vehicle" "A roll to hear a vehicle",
    NoiseFlatOut "noise_flat_out" "A roll to hear a vehicle going flat out",
    NoiseTank "noise_tank" "A tank is heard",
    NoiseFiring "noise_firing" "Firing is heard",
    NoiseAssault "noise_assault" "An assault before the alarm",
    Spotting "spotting" "A spotting marker is rolled for",
    Searchlight "searchlight" "A searchlight catches a team",
    Mines "mines" "A unit marches into a minefield",
    Exit "exit" "A unit leaves by an exit",
}

/// What raised the alarm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Alarm {
    Running,
    Vehicle,
    Tank,
    Firing,
    Assault,
    Sentry,
    Searchlight,
}

impl Alarm {
    pub const IDS: [&str; 7] = ["running", "vehicle", "tank", "firing", "assault", "sentry", "searchlight"];
    /// In the same order, as reports have them.
    pub const NAMES: [&str; 7] =
        ["men running", "a vehicle", "a tank", "firing", "an assault", "a sentry", "a searchlight"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Fire,
    Explosive,
    CloseCombat,
    AntiTank,
    Drowned,
    Rout,
    Withdrawn,
}

impl Cause {
    pub const IDS: [&str; 7] =
        ["fire", "explosive", "close_combat", "anti_tank", "drowned", "rout", "withdrawn"];
}

/// What costs a side a roll against its Force Morale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    /// A team has no men left.
    TeamWipedOut,
    /// A team breaks.
    TeamBreaks,
    /// A squad loses its last team, or is taken off to come back.
    SectionWipedOut,
    /// A whole squad breaks.
    SectionBreaks,
    /// A junior leader is wounded.
    JuniorWounded,
    /// A junior leader is killed.
    JuniorKilled,
    /// A junior leader leaves the table with broken men.
    JuniorRouts,
    /// A senior leader is wounded.
    SeniorWounded,
    /// A senior leader is killed.
    SeniorKilled,
    /// A senior leader leaves the table with broken men.
    SeniorRouts,
    /// A support team or a vehicle is destroyed.
    SupportKilled,
    /// A support team breaks, or a crew bails out.
    SupportRouts,
    /// A jump-off point is captured.
    PointLost,
}

impl Setback {
    pub(crate) fn losses(self, table: &Setbacks) -> &Loss {
        match self {
            Setback::TeamWipedOut => &table.team_wiped_out,
            Setback::TeamBreaks => &table.team_breaks,
            Setback::SectionWipedOut => &table.section_wiped_out,
            Setback::SectionBreaks => &table.section_breaks,
            Setback::JuniorWounded => &table.junior_wounded,
            Setback::JuniorKilled => &table.junior_killed,
            Setback::JuniorRouts => &table.junior_routs,
            Setback::SeniorWounded => &table.senior_wounded,
            Setback::SeniorKilled => &table.senior_killed,
            Setback::SeniorRouts => &table.senior_routs,
            Setback::SupportKilled => &table.support_killed,
            Setback::SupportRouts => &table.support_routs,
            Setback::PointLost => &table.point_lost,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Setback::TeamWipedOut => "a team wiped out",
            Setback::TeamBreaks => "a broken team",
            Setback::SectionWipedOut => "a squad lost",
            Setback::SectionBreaks => "a broken squad",
            Setback::JuniorWounded => "a junior leader wounded",
            Setback::JuniorKilled => "a junior leader killed",
            Setback::JuniorRouts => "a junior leader routed",
            Setback::SeniorWounded => "a senior leader wounded",
            Setback::SeniorKilled => "a senior leader killed",
            Setback::SeniorRouts => "a senior leader routed",
            Setback::SupportKilled => "a support unit lost",
            Setback::SupportRouts => "a support unit routed",
            Setback::PointLost => "a jump-off point lost",
        }
    }
}

/// How a unit comes to fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// It has not moved.
    Standing,
    /// After a move of one die.
    Moving,
    /// After a vehicle's move of two.
    Driving,
    /// In answer to an enemy, from overwatch.
    Overwatch,
}

/// The dice of one shot: at close range, and at effective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Volley {
    pub dice: [u8; 2],
    pub explosive: bool,
    pub mortar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    EndTurn,
    Interrupt,
    Ambush,
    MovePoint,
    SkipRoll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Barrage(Point),
    Aircraft,
    /// In a piece of terrain, if there is a building left to burn.
    Fire(Option<usize>),
    Forced,
    Rain,
    Heartened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoatNews {
    Left(Point),
    PutDown,
    PickedUp,
    Launched,
    Landed,
    Sunk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nerve {
    Steady,
    Pinned,
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wound {
    Dead,
    Stunned,
    Light,
}

/// Why teams move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    March(Pace, Going),
    Row,
    Retreat,
}

/// Each is told after it has happened, and concerns the side that is told with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A part of the position from which the game starts.
    Recalled(Fact),
    Turn(u16),
    TurnEnds {
        natural: bool,
    },
    Dawn,
    Phase(u16),
    PhaseEnds,
    /// How many of a hand's dice show each face.
    Rolled {
        hand: usize,
        faces: [u8; 6],
    },
    Happened(Happening),
    Bought(Purchase),
    Point {
        point: usize,
        at: Point,
    },
    PointLost {
        point: usize,
        captured: bool,
    },
    /// It is paid for with `pips`.
    Activated {
        actor: Actor,
        pips: u8,
    },
    Delayed {
        actor: Actor,
        roll: u8,
    },
    /// With no arrival they start on the table.
    Placed {
        teams: Teams,
        at: Point,
        arrival: Option<Arrival>,
    },
    /// An ambusher goes back to the reserve.
    Withdrew(Team),
    /// A senior leader comes on or walks, or any leader changes teams.
    LeaderPlaced {
        leader: Leader,
        at: Point,
        with: Option<Team>,
    },
    /// The start of an order's action.
    Ordered(Teams),
    /// The first `points` of the `path`. Dice that were not rolled are 0.
    Moved {
        teams: Teams,
        motive: Motive,
        roll: [u8; 3],
        path: [Point; 4],
        points: u8,
    },
    /// Their march has ended in a minefield.
    Mined(Teams),
    /// A section or vehicle leaves by an exit, with the leaders who are with it.
    Left {
        teams: Teams,
        exit: usize,
    },
    Watching {
        teams: Teams,
        toward: Point,
    },
    Covering {
        teams: Teams,
        aim: Point,
    },
    Rallied(Team),
    Transferred {
        from: Team,
        to: Team,
    },
    Fired {
        teams: Teams,
        target: Team,
        manner: Manner,
        volley: Volley,
        needs: [u8; 2],
        hits: u8,
    },
    Threw {
        team: Team,
        target: Team,
        roll: u8,
        lands: bool,
    },
    /// Hits from a barrage, or from a grenade or exploding vehicle, against which there is no cover.
    Blast {
        team: Team,
        hits: u8,
        is_shelling: bool,
    },
    Struck {
        team: Team,
        cover: Cover,
        hits: u8,
        kills: u8,
        shock: u8,
    },
    Shocked {
        teams: Teams,
        shock: u8,
    },
    Killed {
        team: Team,
        men: u8,
        cause: Cause,
    },
    LeaderHit {
        leader: Leader,
        roll: u8,
        wound: Wound,
    },
    LeaderGone {
        leader: Leader,
        cause: Cause,
    },
    Nerve {
        teams: Teams,
        nerve: Nerve,
    },
    /// It has no men left, or they have fled.
    Gone(Team),
    Recycled {
        section: Teams,
        by_choice: bool,
    },
    Returned(Teams),
    /// The attacker's figures come first. With `flees`, that side does not stay to roll.
    Melee {
        teams: [Teams; 2],
        round: u8,
        dice: [u8; 2],
        kills: [u8; 2],
        flees: Option<usize>,
    },
    AimedAtArmour {
        team: Team,
        target: Team,
        manner: Manner,
        roll: u8,
        needs: i8,
    },
    Pierced {
        target: Team,
        dice: u8,
        needs: u8,
        strikes: u8,
        saves: u8,
    },
    Damaged {
        team: Team,
        roll: u8,
        effect: Effect,
    },
    Setback {
        setback: Setback,
        roll: u8,
        morale: i32,
    },
    /// The side has no units left, and so no Force Morale.
    Destroyed,
    Boat {
        teams: Teams,
        news: BoatNews,
    },
    Beam {
        light: usize,
        roll: u8,
    },
    Marked {
        teams: Teams,
        by_light: bool,
    },
    /// With no die, it is certain.
    Listened {
        team: Team,
        cause: Alarm,
        roll: Option<u8>,
        up_to: u8,
    },
    Alarm(Alarm),
    /// The side takes one.
    Objective(usize),
    Refused(&'static str),
    Ended {
        beaten: Option<Side>,
    },
}
