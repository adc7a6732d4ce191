//! What a side may ask of its units. The rules check each order, and refuse and count a wrong one.

use super::board::UnitId;
use super::spec::{Marker, SheetKind};
use super::state::Phase;
use sandtable_geometry::hex::{Cell, Dir};

/// Why an order is illegal.
pub type Refusal = &'static str;

/// How a unit pays for a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// On foot, ignoring roads.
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
    /// High explosive.
    He,
    /// High explosive at several times the strength and the ammunition.
    Fast,
    /// High explosive that goes on for the turn.
    Continuous,
    /// It blocks sight through its zone.
    Smoke,
    /// It lights its zone at night.
    Illum,
}

impl Shell {
    #[inline]
    pub(crate) fn is_explosive(self) -> bool {
        matches!(self, Shell::He | Shell::Fast | Shell::Continuous)
    }

    /// Which of a calibre's three stocks it draws on.
    #[inline]
    pub(crate) fn stock(self) -> usize {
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
    /// A steady unit that `spots`.
    Unit(UnitId),
    /// The team in a tower (1.5f).
    Tower(u8),
}

/// An op sheet as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Draft<'a> {
    /// Its mission.
    pub kind: SheetKind,
    /// Places to reach or take, in order. A defence names one.
    pub route: &'a [u16],
    /// From 1 to 64 forces of its own side.
    pub forces: &'a [u16],
    /// Those of `forces` that wait until they are released.
    pub reserves: &'a [u16],
    /// It fails when its forces have lost this percentage of their steps, from 1 to 100.
    pub fails_at: u8,
    /// Where they then go, which must be in the rear. Left out, it is back to where they began.
    pub rally: Option<Cell>,
}

/// What one battery, or its battalion, is to fire.
#[derive(Clone, Copy, Debug)]
pub struct Mission {
    /// Numbered from 0 for each side.
    pub battery: u8,
    /// Join the unused batteries of its battalion, for a wider zone.
    pub battalion: bool,
    /// What it fires.
    pub shell: Shell,
    /// Who sees the target.
    pub observer: Spotter,
    /// The centre of its zone.
    pub target: Cell,
}

/// What a side may ask. Forces, places, defence areas and the slots of sheets have the numbers that its `View` gives.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each order's comment explains its fields")]
pub enum Order<'a> {
    /// Before any set-up: a shoot of the preparation, or without a battery the rockets (3.1a).
    Plot { battery: Option<u8>, target: Cell },
    /// In set-up: puts a unit in a hex, in Move Mode or else in Fire Mode.
    Place { unit: UnitId, cell: Cell, moving: bool },
    /// In set-up: lays one minefield.
    LayMines(Cell),
    /// In set-up: the defence area of a force that has a choice of them (2.4).
    Join { force: u16, area: u16 },
    /// Writes an op sheet. One written in set-up is in effect from the start.
    Draw(Draft<'a>),
    /// Rolls for the sheet in a slot to take effect.
    Implement(u16),
    /// Throws a draft away, or declares that a sheet in effect has failed.
    Scrap(u16),
    /// Rolls to release a reserve: to its sheet, or if it has none to a defence area.
    Release { force: u16, area: Option<u16> },
    /// Changes the standing order for overwatch, in any phase.
    Watch(Watch),
    /// In the artillery phase: places one mission. They all fall, in order, when the policy has placed its last.
    Mission(Mission),
    /// Likewise, the shot of one warship or railway gun (4.1a, 4.2a).
    LongShot { gun: u8, observer: Option<Spotter>, target: Cell },
    /// Leaves the map from the exit zone.
    Exit(UnitId),
    /// Brings a unit onto the map, through a hex of its entry area.
    Enter { unit: UnitId, cell: Cell, pace: Pace },
    /// One hex, going into Move Mode first if need be.
    Step { unit: UnitId, dir: Dir, pace: Pace },
    /// One hex for a carrier or truck and a gun in its hex (1.9).
    Tow { unit: UnitId, gun: UnitId, dir: Dir },
    /// Go into Fire Mode, which ends the unit's turn.
    Halt(UnitId),
    /// Area fire. A mortar that cannot see needs one of `spotters`.
    Fire { firers: &'a [UnitId], spotters: &'a [UnitId], target: Cell },
    /// Fire by guns at the vehicles in a hex.
    PointFire { firers: &'a [UnitId], target: Cell },
    /// A platoon's attack on a vehicle in the next hex.
    AtRoll { unit: UnitId, target: Cell },
    /// Smoke or illumination from a mortar or gun, which may be its own spotter.
    Mark { unit: UnitId, spotter: UnitId, target: Cell, marker: Marker },
    /// An assault by platoons, from any hexes next to the target.
    Assault { units: &'a [UnitId], target: Cell },
    /// Gives up a unit's action to recover its morale, which draws overwatch.
    Recover(UnitId),
    /// Work on a minefield in the next hex.
    Breach { unit: UnitId, cell: Cell },
}

impl Order<'_> {
    /// Refuses an order that is given in the wrong phase.
    #[inline(always)]
    pub(crate) fn check_phase(&self, phase: Phase) -> Result<(), Refusal> {
        let is_due = match self {
            Order::Watch(_) => true,
            Order::Plot { .. } => phase == Phase::Plotting,
            Order::Place { .. } | Order::LayMines(_) | Order::Join { .. } => phase == Phase::SetUp,
            Order::Draw(_) => matches!(phase, Phase::SetUp | Phase::Command),
            Order::Implement(_) | Order::Scrap(_) | Order::Release { .. } => phase == Phase::Command,
            Order::Mission(_) | Order::LongShot { .. } => phase == Phase::Artillery,
            Order::Enter { .. } | Order::Step { .. } | Order::Halt(_) => {
                matches!(phase, Phase::Infiltration | Phase::Action)
            }
            Order::Exit(_)
            | Order::Tow { .. }
            | Order::Fire { .. }
            | Order::PointFire { .. }
            | Order::AtRoll { .. }
            | Order::Mark { .. }
            | Order::Assault { .. }
            | Order::Recover(_)
            | Order::Breach { .. } => phase == Phase::Action,
        };
        if is_due { Ok(()) } else { Err("that order belongs to another phase") }
    }
}
