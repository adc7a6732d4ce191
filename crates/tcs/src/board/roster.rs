//! Every counter in play, the forces that they belong to, and where each may set up.

use super::charts::Trajectory;
use super::firepower::Firepower;
use super::ground::Means;
use crate::spec::{Attaches, Class};
use bitflags::bitflags;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, CellSet};
use sandtable_input::Place;
use std::ops::Range;

/// A counter, as orders name it.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub(crate) u16);

impl UnitId {
    pub(crate) const NONE: UnitId = UnitId(u16::MAX);

    /// Its number, counted from 0 through both sides.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

bitflags! {
    /// Kinds of target. A counter is of one kind.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Targets: u8 {
        const TROOPS = 1;
        /// "Special B": an area target that overwatch and assault may treat as a point target (1.10b).
        const GUN = 2;
        /// B-0.
        const TRUCK = 4;
        /// B-1: immune to area fire that includes infantry.
        const LIGHT = 8;
        const ARMOUR = 16;

        const WITH_MORALE = Self::TROOPS.bits() | Self::GUN.bits();
        /// What any area fire harms.
        const SOFT = Self::WITH_MORALE.bits() | Self::TRUCK.bits();
        const VEHICLES = Self::TRUCK.bits() | Self::LIGHT.bits() | Self::ARMOUR.bits();
    }
}

/// What is printed on a counter, and whom it answers to.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Counter {
    pub side: Side,
    pub class: Class,
    pub target: Targets,
    pub trajectory: Trajectory,
    pub force: u16,
    pub formation: u16,
    pub steps: u8,
    pub fire: u8,
    pub firepower: Firepower,
    pub gun: u8,
    pub range: u8,
    /// The longest shot: twice `range` for a point weapon.
    pub reach: u8,
    pub morale: u8,
    pub defence: u8,
    /// Its rung on the spotting ladder.
    pub rung: u8,
    /// Allowances in sixths of a point; 0 where it has none.
    pub foot: u8,
    pub drive: u8,
    pub traction: Means,
    pub spots: bool,
    pub engineer: bool,
    pub smoke: bool,
    pub illum: bool,
    /// What its shells need on two dice to destroy a vehicle (1.10a).
    pub shell_kill: Option<u8>,
    /// Added to AT rolls against it (4.2b).
    pub at_roll_bonus: i8,
}

/// How a unit comes into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    At(Cell),
    /// Anywhere in its force's zone.
    Free,
    /// Off the map, to enter through its force's zone.
    Enters,
}

impl Start {
    /// The hex that the scenario gives it, if it gives one.
    pub fn printed(self) -> Option<Cell> {
        if let Start::At(cell) = self { Some(cell) } else { None }
    }
}

/// What the scenario says of a unit on a printed hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Condition {
    #[default]
    Steady,
    Moving,
    DugIn,
    Suppressed,
    Paralyzed,
}

#[derive(Clone, Debug)]
pub struct Posting {
    /// Its key in a position: its force, its kind of counter, and its number among those.
    pub id: String,
    pub name: String,
    pub start: Start,
    pub steps: u8,
    pub state: Condition,
    /// Its line in the files.
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct Force {
    pub id: String,
    pub name: String,
    pub side: Side,
    pub units: Range<u16>,
    pub formation: u16,
    /// The formation whose morale and mortars it shares, unless it joins another's defence area.
    pub battalion: u16,
    /// The defence areas that it may start in.
    pub areas: Vec<u16>,
    /// It starts in reserve (5.1a d).
    pub reserve: bool,
    /// Where it sets up or enters.
    pub zone: CellSet,
    /// The first turn in which it may enter, and that in which a sheet may be drawn for it.
    pub arrives: u16,
    pub orders_from: u16,
    /// 3.4.
    pub ready_die_plus: Option<u8>,
    pub platoons: u16,
    pub all_vehicles: bool,
    /// So many empty hexes of its zone are sure to hold those of its units that have a free set-up.
    pub hexes_needed: usize,
}

impl Force {
    /// Whether it is there from the start. What comes later, an option above all, must not change how a game opens.
    pub fn opens(&self) -> bool {
        self.arrives == 0 && self.orders_from == 0
    }

    #[inline]
    pub fn units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.units.clone().map(UnitId)
    }
}

#[derive(Clone, Debug)]
pub struct Formation {
    pub id: String,
    pub name: String,
    pub side: Side,
    pub battalion_morale: u8,
    pub regiment: Option<String>,
    pub group: Option<String>,
    pub attaches: Option<Attaches>,
    /// The formation under which its infiltrators are counted (3.3).
    pub infiltrates_with: u16,
    /// Those in play.
    pub platoons: u16,
}

/// A battalion defence area (2.3).
#[derive(Debug)]
pub struct DefenceArea {
    pub place: u16,
    pub side: Side,
    /// The battalion whose area it is.
    pub battalion: Option<u16>,
}

#[derive(Debug, Default)]
pub struct Roster {
    pub counters: Vec<Counter>,
    pub postings: Vec<Posting>,
    pub forces: Vec<Force>,
    /// Those with units in play, and those that units are attached to.
    pub formations: Vec<Formation>,
    pub areas: Vec<DefenceArea>,
    /// The id of each optional force that cannot come into play, and why.
    pub absentees: Vec<(String, String)>,
    /// So many minefields leave every force room to set up, wherever they are laid.
    pub harmless_mines: usize,
    /// Each side's units are numbered together, and so are its forces.
    pub(super) sides: [Range<u16>; 2],
    pub(super) commands: [Range<u16>; 2],
}

impl Roster {
    #[inline]
    pub fn units(&self, side: Side) -> impl Iterator<Item = UnitId> + use<> {
        self.sides[side].clone().map(UnitId)
    }

    /// The numbers of a side's units.
    #[inline]
    pub fn numbers(&self, side: Side) -> &Range<u16> {
        &self.sides[side]
    }

    /// A side's forces, with their numbers.
    #[inline]
    pub fn forces_of(&self, side: Side) -> impl Iterator<Item = (u16, &Force)> + Clone {
        self.commands[side].clone().map(|number| (number, &self.forces[usize::from(number)]))
    }

    /// The steps with which a force starts.
    pub fn steps_of(&self, force: &Force) -> u32 {
        force.units().map(|id| u32::from(self.postings[id.index()].steps)).sum()
    }

    pub fn has_force(&self, side: Side, force: u16) -> bool {
        self.commands[side].contains(&force)
    }
}
