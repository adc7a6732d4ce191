//! What a side may ask of its units. The rules check each order, and refuse and count a wrong one.

use super::board::UnitId;
use super::spec::Marker;
use crate::hex::{Cell, Dir};

/// Why an order is illegal.
pub type Refusal = &'static str;

/// How a unit pays for a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    CrossCountry,
    /// On foot at the road rate, where there is a road. That makes it a better target.
    Road,
    /// By track or wheel.
    Drive,
}

/// A side's standing order for overwatch, which is fired in the enemy's phase.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    /// Hold fire below this row of the Fire Table.
    pub least_row: i8,
    /// Hold area fire beyond this range.
    pub area_range: u8,
}

impl Default for Watch {
    fn default() -> Watch {
        Watch { least_row: 0, area_range: u8::MAX }
    }
}

/// What a battery fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    He,
    /// High explosive at several times the strength and the ammunition.
    Fast,
    /// High explosive that goes on for the turn.
    Continuous,
    Smoke,
    Illum,
}

impl Shell {
    /// Which of a calibre's three stocks it draws on.
    #[inline]
    pub fn stock(self) -> usize {
        match self {
            Shell::He | Shell::Fast | Shell::Continuous => 0,
            Shell::Smoke => 1,
            Shell::Illum => 2,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mission {
    pub battery: u8,
    /// Join the unused batteries of its battalion, for a wider zone.
    pub battalion: bool,
    pub shell: Shell,
    pub observer: UnitId,
    pub target: Cell,
}

#[derive(Clone, Copy, Debug)]
pub enum Order<'a> {
    /// Before any set-up: a shoot of the preparation, or without a battery the rockets (3.1a).
    Plot {
        battery: Option<u8>,
        target: Cell,
    },
    Place {
        unit: UnitId,
        cell: Cell,
        moving: bool,
    },
    LayMines(Cell),
    /// In set-up: a force's objectives, in order.
    Sheet {
        force: u16,
        goals: &'a [u8],
    },
    Watch(Watch),
    Mission(Mission),
    Enter {
        unit: UnitId,
        cell: Cell,
        pace: Pace,
    },
    /// One hex, going into Move Mode first if need be.
    Step {
        unit: UnitId,
        dir: Dir,
        pace: Pace,
    },
    /// One hex for a carrier or truck and a gun in its hex (1.9).
    Tow {
        unit: UnitId,
        gun: UnitId,
        dir: Dir,
    },
    /// Go into Fire Mode, which ends the unit's turn.
    Halt(UnitId),
    /// Area fire. A mortar that cannot see needs one of `spotters`.
    Fire {
        firers: &'a [UnitId],
        spotters: &'a [UnitId],
        target: Cell,
    },
    PointFire {
        firers: &'a [UnitId],
        target: Cell,
    },
    /// A platoon's attack on a vehicle in the next hex.
    AtRoll {
        unit: UnitId,
        target: Cell,
    },
    /// Smoke or illumination from a mortar or gun, which may be its own spotter.
    Mark {
        unit: UnitId,
        spotter: UnitId,
        target: Cell,
        marker: Marker,
    },
    /// From any hexes next to the target.
    Assault {
        units: &'a [UnitId],
        target: Cell,
    },
    Recover(UnitId),
    /// Work on a minefield in the next hex.
    Breach {
        unit: UnitId,
        cell: Cell,
    },
}
