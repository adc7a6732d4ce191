//! What a side may ask of its units. The rules check each order, and refuse and count a wrong one.

use super::board::UnitId;
use super::spec::{Marker, SheetKind};
use sandtable_geometry::hex::{Cell, Dir};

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

/// Who observes for artillery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spotter {
    Unit(UnitId),
    /// The team in a tower (1.5f).
    Tower(u8),
}

/// An op sheet as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Draft<'a> {
    pub kind: SheetKind,
    /// Places to reach or take, in order. A defence names one.
    pub route: &'a [u16],
    pub forces: &'a [u16],
    /// Those of `forces` that wait until they are released.
    pub reserves: &'a [u16],
    /// It fails when its forces have lost this percentage of their steps, from 1 to 100.
    pub fails_at: u8,
    /// Where they then go, which must be in the rear. Left out, it is back to where they began.
    pub rally: Option<Cell>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mission {
    pub battery: u8,
    /// Join the unused batteries of its battalion, for a wider zone.
    pub battalion: bool,
    pub shell: Shell,
    pub observer: Spotter,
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
    /// In set-up: the defence area of a force that has a choice of them (2.4).
    Join {
        force: u16,
        area: u16,
    },
    /// Writes an op sheet. One written in set-up is in effect from the start.
    Draw(Draft<'a>),
    /// Rolls for the sheet in a slot to take effect.
    Implement(u16),
    /// Throws a draft away, or declares that a sheet in effect has failed.
    Scrap(u16),
    /// Rolls to release a reserve: to its sheet, or if it has none to a defence area.
    Release {
        force: u16,
        area: Option<u16>,
    },
    Watch(Watch),
    Mission(Mission),
    /// One warship or railway gun (4.1a, 4.2a).
    LongShot {
        gun: u8,
        observer: Option<Spotter>,
        target: Cell,
    },
    /// Leaves the map from the exit zone.
    Exit(UnitId),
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
