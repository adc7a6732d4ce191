//! What the rules tell an observer. The events alone are enough to rebuild the table.

use super::board::{Hit, Reaction, Shoot, UnitId};
use super::orders::{Pace, Refusal, Shell};
use super::spec::Marker;
use super::state::{Phase, Plot, Stack};
use crate::engine::Side;
use crate::hex::Cell;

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

/// One roll on the Fire Table.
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
}

#[derive(Clone, Debug)]
pub enum Event {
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
    Ordered {
        force: u16,
        goals: Vec<u8>,
    },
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
    /// `rounds` is the cost to each battery. A shell that scatters off the map lands nowhere.
    Mission {
        side: Side,
        batteries: u64,
        shell: Shell,
        rounds: u16,
        observer: UnitId,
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
    End {
        ammunition: [Vec<[u16; 3]>; 2],
    },
}
