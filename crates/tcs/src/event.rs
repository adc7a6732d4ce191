//! What the rules tell an observer. The events alone are enough to rebuild the table.

use super::board::{Hit, Reaction, Shoot, UnitId};
use super::orders::{Pace, Refusal, Shell};
use super::position::Past;
use super::spec::{Marker, SheetKind};
use super::staff::{Call, Plot};
use super::state::{Phase, Stack, State};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// How steps were lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    AreaFire,
    Mortars,
    PointFire,
    Overwatch,
    Assault,
    AtRoll,
    Artillery,
    Preparation,
    Mines,
    Retreat,
    Surrender,
    FrontLine,
}

impl Cause {
    /// The name of each, in order.
    pub const IDS: [&str; 12] = [
        "area_fire",
        "mortars",
        "point_fire",
        "overwatch",
        "assault",
        "anti_tank_roll",
        "artillery",
        "preparation",
        "mines",
        "retreat",
        "surrender",
        "front_line",
    ];
}

/// How a unit came into a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Own(Pace),
    Towed,
    Retreat,
    /// Into a hex won by assault.
    Advance,
}

/// One roll on the Fire Table, or point fire with a roll for each firer.
#[derive(Clone, Debug)]
pub struct Shot {
    pub side: Side,
    pub cause: Cause,
    /// Empty for artillery and mines.
    pub firers: Stack,
    pub spotters: Stack,
    pub target: Cell,
    pub point: bool,
    /// Area strength, or the steps that fire point fire.
    pub strength: u32,
    pub row: i32,
    pub roll: u8,
    pub hit: Hit,
    /// What each firer rolled and needed. Where there are any, `row` and `roll` mean nothing.
    pub gun_rolls: Vec<(u8, i32)>,
}

/// How an op sheet ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Done,
    Failed,
    /// Its player has declared it failed.
    CalledOff,
    /// Its last force has gone to another sheet.
    Replaced,
    /// It never took effect.
    Discarded,
}

/// What happens to a side's orders. A `sheet` is its serial number.
#[derive(Clone, Debug)]
pub enum Command {
    /// A force is on the nominal sheet of a defence area from the start.
    Posted {
        force: u16,
        area: u16,
    },
    Drawn {
        sheet: u16,
        kind: SheetKind,
        route: Vec<u16>,
        forces: Vec<u16>,
        reserves: Vec<u16>,
        size: u8,
        fails_at: u8,
        rally: Option<Cell>,
    },
    /// `needs` and `roll` are from 11 to 66.
    Rolled {
        sheet: u16,
        weighted_turns: u16,
        prep: u8,
        needs: u8,
        roll: u8,
    },
    InEffect {
        sheet: u16,
    },
    /// Its forces set out for a place from where they stand.
    Leg {
        sheet: u16,
        place: u16,
    },
    Ended {
        sheet: u16,
        how: Ending,
    },
    /// A regiment's guns are left on a sheet without its battalions (3.2).
    Detached {
        force: u16,
    },
    ReserveRoll {
        force: u16,
        area: Option<u16>,
        needs: u8,
        roll: u8,
    },
    /// 1.7.
    DugIn(UnitId),
}

/// A position, with all that it left unsaid drawn.
#[derive(Clone, Debug)]
pub struct Resumption {
    pub state: State,
    /// By unit.
    pub pasts: Vec<Past>,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// The game starts from a position. Nothing comes before this.
    TakenUp(Box<Resumption>),
    Turn(u16),
    Weather {
        kind: u8,
        roll: Option<u8>,
    },
    /// `side` won the right to choose, and chose who goes first.
    Initiative {
        phase: Phase,
        side: Side,
        first: Side,
    },
    Phase {
        phase: Phase,
        side: Side,
    },
    Plotted {
        side: Side,
        plot: Plot,
    },
    Placed {
        unit: UnitId,
        cell: Cell,
        moving: bool,
        dug_in: bool,
    },
    Mined {
        side: Side,
        cell: Cell,
    },
    Command(Side, Command),
    /// Only the first `ready` units of a force are in the game (3.4).
    Mustered {
        force: u16,
        roll: u8,
        ready: u16,
    },
    /// One of the side's deliveries, by its place among them.
    Resupplied {
        side: Side,
        delivery: usize,
    },
    Exited {
        unit: UnitId,
        cell: Cell,
    },
    TowerTaken {
        tower: u8,
        side: Side,
    },
    /// The number of a kind of long gun is rolled for this turn.
    LongGunsReady {
        gun: u8,
        roll: u8,
        count: u8,
    },
    LongShot {
        gun: u8,
        target: Cell,
        roll: u8,
        shoot: Shoot,
        landed: Option<Cell>,
    },
    /// The rockets have fallen behind their own front line (3.1a).
    FriendlyFire,
    /// `from` is [`Cell::NOWHERE`] for a unit that enters the map.
    Moved {
        unit: UnitId,
        from: Cell,
        to: Cell,
        travel: Travel,
    },
    Halted(UnitId),
    /// A plotted shoot lands.
    Prepared {
        side: Side,
        plot: Plot,
        roll: Option<u8>,
        shoot: Shoot,
        landed: Option<Cell>,
    },
    /// A mission or a long shot is placed.
    Called(Side, Call),
    /// One falls. `rounds` is the cost to each battery. A shell that scatters off the map lands nowhere.
    Mission {
        side: Side,
        batteries: u64,
        shell: Shell,
        rounds: u16,
        target: Cell,
        roll: u8,
        shoot: Shoot,
        landed: Option<Cell>,
    },
    MarkerFired {
        unit: UnitId,
        spotter: UnitId,
        target: Cell,
        marker: Marker,
        landed: Option<Cell>,
    },
    /// Smoke or light, or without a marker continuous fire, covers these hexes.
    Covered {
        marker: Option<Marker>,
        cells: Vec<Cell>,
    },
    Assault {
        units: Stack,
        target: Cell,
    },
    /// The assault of `side` has not taken its hex.
    Repulsed {
        side: Side,
        target: Cell,
    },
    Shot(Shot),
    /// Two dice against one vehicle or gun.
    KillRoll {
        side: Side,
        cause: Cause,
        firer: Option<UnitId>,
        victim: UnitId,
        needs: i32,
        roll: u8,
    },
    Loss {
        unit: UnitId,
        cell: Cell,
        steps: u8,
        cause: Cause,
    },
    Morale {
        units: Stack,
        value: i32,
        roll: u8,
        reaction: Reaction,
    },
    BattalionMorale {
        formation: u16,
        value: u8,
    },
    Recovered(UnitId),
    Assigned {
        unit: UnitId,
        assigned: bool,
    },
    Breaching {
        unit: UnitId,
        cell: Cell,
        cleared: bool,
    },
    Captured {
        objective: u8,
        side: Side,
    },
    Refused {
        side: Side,
        reason: Refusal,
    },
    CleanUp,
    /// `metrics` are those of the board's columns.
    End {
        ammunition: [Vec<[u16; 3]>; 2],
        vp: i32,
        metrics: Vec<i32>,
    },
}
