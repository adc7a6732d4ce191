//! What only one side knows: its op sheets, its plots and its ammunition.

use super::board::{Board, LongGun, MOST_SUPPORTS, SHEET_PLACES};
use super::orders::{Draft, Mission, Spotter, Watch};
use super::spec::SheetKind;
use arrayvec::ArrayVec;
use sandtable_core::Side;
use sandtable_geometry::hex::{Bounds, Cell};
use sandtable_geometry::{Bounded, clone_by_field};

/// The most forces on one op sheet.
pub const SHEET_FORCES: usize = 64;

/// The places of an op sheet, in order.
pub type Itinerary = ArrayVec<u16, SHEET_PLACES>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Drawn, and gaining weighted turns.
    Drafted,
    InEffect,
    /// Its slot is free.
    Over,
}

#[derive(Clone, Debug)]
pub struct OpSheet {
    /// Counted from 1, in the order that a side draws them.
    pub serial: u16,
    pub stage: Stage,
    pub kind: SheetKind,
    pub route: Itinerary,
    /// Those whose [`Task`] names it.
    pub forces: ArrayVec<u16, SHEET_FORCES>,
    /// The place of the route that it is now making for.
    pub leg: u8,
    pub size: u8,
    pub all_vehicles: bool,
    /// It fails when its forces have lost this percentage of their steps.
    pub fails_at: u8,
    pub rally: Option<Cell>,
    pub weighted_turns: u16,
    /// The last turn in which it was rolled for.
    pub rolled: u16,
    /// The units that have left by the exit under it, by kind.
    pub exited: [u16; 3],
}

impl OpSheet {
    /// A draft, as it is first written.
    pub fn new(board: &Board, serial: u16, draft: Draft, size: u8) -> OpSheet {
        let Draft { kind, route, forces, fails_at, rally, .. } = draft;
        OpSheet {
            serial,
            stage: Stage::Drafted,
            kind,
            route: route.iter().copied().collect(),
            forces: forces.iter().copied().collect(),
            leg: 0,
            size,
            all_vehicles: forces.iter().all(|&force| board.force(force).all_vehicles),
            fails_at,
            rally,
            weighted_turns: 0,
            rolled: 0,
            exited: [0; 3],
        }
    }

    #[inline]
    pub fn place(&self) -> u16 {
        self.route[usize::from(self.leg)]
    }

    #[inline]
    pub fn is_on_last_leg(&self) -> bool {
        usize::from(self.leg) + 1 == self.route.len()
    }
}

/// The orders that a force is under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// It has never had orders, and stays where it is.
    Unordered,
    /// On the nominal sheet of this defence area (2.3).
    Area(u16),
    /// It stays where it is until it is released.
    Reserve,
    /// On an op sheet in effect, of this type.
    Sheet(SheetKind),
    /// Its sheet is done or has failed. It keeps to the place that it reached, or rallies.
    Unassigned,
}

/// What one force is to do.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub duty: Duty,
    /// Its sheet in effect, and the one that is being prepared, as slots of [`Staff::sheets`].
    pub sheet: Option<u16>,
    pub draft: Option<u16>,
    /// The draft holds it in reserve.
    pub drafted_as_reserve: bool,
    /// What it is making for, or holds.
    pub place: Option<u16>,
    /// The ground that it keeps near, unless it is in a defence area.
    pub ground: Bounds,
    /// Where it stood or entered when its sheet took effect, and the steps that it had.
    pub rally: Bounds,
    pub steps_then: u32,
    /// It has fired or been fired on since the last command phase.
    pub engaged: bool,
    /// The last turn in which its release from reserve was rolled for.
    pub rolled: u16,
    /// A position has given it its orders, so its player does not give it any in taking that up.
    pub is_given: bool,
}

impl Task {
    const BLANK: Task = Task {
        duty: Duty::Unordered,
        sheet: None,
        draft: None,
        drafted_as_reserve: false,
        place: None,
        ground: Bounds::EMPTY,
        rally: Bounds::EMPTY,
        steps_then: 0,
        engaged: false,
        rolled: 0,
        is_given: false,
    };
}

/// A shoot of the preparation. Without a battery it is the rockets.
#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub battery: Option<u8>,
    pub target: Cell,
}

/// A mission that the rules allow, and what it comes to.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub mission: Mission,
    /// A bit for each battery that fires.
    pub batteries: u64,
    /// What it costs each of them.
    pub rounds: u16,
    /// The observer's.
    pub range: u32,
}

impl Firing {
    /// The rounds of all its batteries.
    pub fn cost(&self) -> u16 {
        self.rounds * self.batteries.count_ones() as u16
    }
}

/// Fire that has been placed in an artillery phase, and has yet to fall.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Batteries(Firing),
    LongGun { gun: u8, observer: Option<Spotter>, target: Cell },
}

impl Call {
    #[inline]
    pub fn observer(&self) -> Option<Spotter> {
        match *self {
            Call::Batteries(Firing { mission, .. }) => Some(mission.observer),
            Call::LongGun { observer, .. } => observer,
        }
    }
}

#[derive(Debug)]
pub struct Staff {
    /// By force. The enemy's stay blank.
    pub tasks: Vec<Task>,
    pub sheets: Bounded<OpSheet>,
    pub sheets_drawn: u16,
    /// Whether it had a draft at the end of its last command phase.
    pub is_drafting: bool,
    pub plots: Bounded<Plot>,
    /// By calibre, then shell.
    pub ammunition: Vec<[u16; 3]>,
    /// A bit for each battery that has had its mission this turn.
    pub batteries_used: u64,
    /// In the order that they were placed.
    pub calls: Bounded<Call>,
    /// By kind of long gun: the shots that it has left for now.
    pub long_shots: [u8; MOST_SUPPORTS],
    pub minefields: u8,
    /// By formation: platoons that have infiltrated.
    pub infiltrators: Vec<u8>,
    pub watch: Watch,
}

clone_by_field!(Staff: tasks, sheets, sheets_drawn, is_drafting, plots, ammunition, batteries_used, calls, long_shots, minefields, infiltrators, watch);

impl Staff {
    pub fn new(board: &Board, side: Side) -> Staff {
        let army = &board.armies[side];
        let roster = &board.roster;
        Staff {
            tasks: vec![Task::BLANK; roster.forces.len()],
            sheets: Bounded::new(2 * roster.forces.len()),
            sheets_drawn: 0,
            plots: Bounded::new(1 + roster.areas.len() * army.batteries.len()),
            ammunition: army.ammunition.clone(),
            batteries_used: 0,
            calls: Bounded::new(
                army.batteries.len() + board.long_guns.iter().map(LongGun::most_shots).sum::<usize>(),
            ),
            long_shots: [0; MOST_SUPPORTS],
            minefields: army.minefields,
            is_drafting: false,
            infiltrators: vec![0; roster.formations.len()],
            watch: Watch::default(),
        }
    }

    /// Files a draft that has been checked, and gives its slot.
    pub fn write(&mut self, board: &Board, serial: u16, draft: Draft, size: u8) -> u16 {
        let Draft { forces, reserves, .. } = draft;
        let sheet = OpSheet::new(board, serial, draft, size);
        let free = self.sheets_at(Stage::Over).next().map(|(slot, _)| slot);
        let slot = free.unwrap_or(self.sheets.len() as u16);
        match free {
            Some(slot) => *self.sheet_mut(slot) = sheet,
            None => self.sheets.push(sheet),
        }
        for force in forces {
            let task = self.task_mut(*force);
            task.draft = Some(slot);
            task.drafted_as_reserve = reserves.contains(force);
        }
        slot
    }

    /// Removes every trace of its drafts and of the sheets that are over.
    pub fn keep_only_sheets_in_effect(&mut self) {
        self.sheets.retain(|sheet| sheet.stage == Stage::InEffect);
        self.sheets.sort_unstable_by_key(|sheet| sheet.serial);
        for task in &mut self.tasks {
            task.draft = None;
            task.drafted_as_reserve = false;
            task.engaged = false;
        }
        for (slot, sheet) in (0..).zip(self.sheets.iter()) {
            sheet.forces.iter().for_each(|&force| self.tasks[usize::from(force)].sheet = Some(slot));
        }
    }

    /// Only a side with a draft needs to know which of its forces are in action.
    pub fn note_drafts(&mut self) {
        let is_drafting = self.sheets_at(Stage::Drafted).next().is_some();
        self.is_drafting = is_drafting;
    }

    #[inline]
    pub fn task(&self, force: u16) -> &Task {
        &self.tasks[usize::from(force)]
    }

    #[inline]
    pub fn task_mut(&mut self, force: u16) -> &mut Task {
        &mut self.tasks[usize::from(force)]
    }

    #[inline]
    pub fn sheet(&self, slot: u16) -> &OpSheet {
        &self.sheets[usize::from(slot)]
    }

    #[inline]
    pub fn sheet_mut(&mut self, slot: u16) -> &mut OpSheet {
        &mut self.sheets[usize::from(slot)]
    }

    /// The forces that a sheet holds in reserve, or as a draft is to.
    pub fn reserves_of(&self, sheet: &OpSheet) -> impl Iterator<Item = u16> {
        sheet.forces.iter().copied().filter(move |&force| match sheet.stage {
            Stage::Drafted => self.task(force).drafted_as_reserve,
            _ => self.task(force).duty == Duty::Reserve,
        })
    }

    /// Its drafts and its sheets in effect, with their slots.
    pub fn live_sheets(&self) -> impl Iterator<Item = (u16, &OpSheet)> {
        (0..).zip(self.sheets.iter()).filter(|(_, sheet)| sheet.stage != Stage::Over)
    }

    /// The sheets at a stage, with their slots.
    #[inline]
    pub fn sheets_at(&self, stage: Stage) -> impl Iterator<Item = (u16, &OpSheet)> {
        (0..).zip(self.sheets.iter()).filter(move |(_, sheet)| sheet.stage == stage)
    }
}
