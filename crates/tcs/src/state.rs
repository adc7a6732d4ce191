//! All that changes in a playout, and the part of it that lies open on the table.

use super::board::{Board, Counter, Light, MOST_COUNTS, MOST_SUPPORTS, STACK_UNITS, UnitId};
use super::conditions::Conditions;
use super::event::Cause;
use super::staff::Staff;
use super::view::View;
use arrayvec::ArrayVec;
use bitflags::bitflags;
use sandtable_core::Side;
use sandtable_core::scoring::Scorecard;
use sandtable_geometry::hex::{Cell, Presence, Sightline};
use sandtable_geometry::{Bounded, clone_by_field};
use std::ops::Range;

/// All that changes in a game. A policy sees its side's part through a [`View`].
#[derive(Debug)]
pub struct State {
    pub(crate) next: Next,
    pub(crate) open: Open,
    pub(crate) staffs: [Staff; 2],
    /// The weather rolled for this hour.
    pub(crate) weather: u8,
    /// The hex in which an assault is being fought.
    pub(crate) assaulted: Option<Cell>,
    /// The fire that called for the morale check in hand.
    pub(crate) unnerved_by: Cause,
    /// Overwatch triggers so far.
    pub(crate) triggers: u32,
    /// A stack of the lines to the hexes that may answer each trigger in hand.
    pub(crate) watchers: Bounded<Sightline>,
}

clone_by_field!(State: next, open, staffs, weather, assaulted, unnerved_by, triggers, watchers);

impl State {
    pub(crate) fn new(board: &Board) -> State {
        State {
            next: Next::Plotting,
            open: Open::new(board),
            staffs: Side::BOTH.map(|side| Staff::new(board, side)),
            weather: 0,
            assaulted: None,
            unnerved_by: Cause::AreaFire,
            triggers: 0,
            watchers: Bounded::new(2 * board.roster.counters.len()),
        }
    }

    /// The game as one side sees it.
    #[inline]
    pub fn view<'a>(&'a self, board: &'a Board, side: Side) -> View<'a> {
        View { board, open: &self.open, staff: &self.staffs[side], side }
    }
}

/// The part of the sequence of play that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Plotting,
    SetUp,
    Infiltration,
    Preparation,
    Command,
    Artillery,
    FirstAction,
    SecondAction,
    CleanUp,
}

/// The units of one hex, or of one order.
pub type Stack = ArrayVec<UnitId, STACK_UNITS>;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Status: u16 {
        /// In Move Mode; without it, in Fire Mode.
        const MOVING = 1;
        const DUG_IN = 2;
        const FIRED = 4;
        /// Suppressed or paralyzed.
        const SHAKEN = 8;
        /// With [`Status::DUG_IN`]: on a defence that was prepared during play (1.7).
        const SHALLOW = 16;
        /// Has used its action this turn.
        const DONE = 32;
        /// Has entered a hex this turn.
        const MOVED = 64;
        /// Has done so by track or wheel.
        const DRIVING = 128;
        /// Has no orders: it is on no op sheet, or has left its defence area (2.3).
        const UNASSIGNED = 256;
        /// On a move sheet, or in reserve.
        const RESTRAINED = 512;
        const PARALYZED = 1024;
        /// Has given up its overwatch by firing, which an MG does not.
        const OFF_WATCH = 2048;

        /// Its orders allow no fire action and no assault.
        const MAY_NOT_ATTACK = Self::UNASSIGNED.bits() | Self::RESTRAINED.bits();

        /// What the clean-up phase removes.
        const THIS_TURN = Self::FIRED.bits() | Self::OFF_WATCH.bits() | Self::DONE.bits() | Self::MOVED.bits()
            | Self::DRIVING.bits();
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct UnitState {
    /// [`Cell::NOWHERE`] before it enters, and after it is lost or has left.
    pub cell: Cell,
    /// The next unit in its hex.
    next: UnitId,
    pub status: Status,
    /// Sixths of a movement point spent this turn.
    pub spent: u16,
    pub steps: u8,
    /// The formation whose morale and mortars it shares.
    pub battalion: u16,
    /// The last trigger that it answered with overwatch.
    pub answered: u32,
}

impl UnitState {
    #[inline]
    pub fn on_map(&self) -> bool {
        self.cell != Cell::NOWHERE
    }

    /// Whether its state lets it fire overwatch.
    #[inline]
    pub fn is_watching(&self) -> bool {
        !self.is(Status::MOVING | Status::OFF_WATCH | Status::PARALYZED)
    }

    /// Whether it still has its fire action.
    #[inline]
    pub fn may_fire(&self) -> bool {
        !self.is(Status::MOVING | Status::PARALYZED | Status::DONE | Status::MAY_NOT_ATTACK)
    }

    /// Whether it has any of `status`.
    #[inline]
    pub fn is(&self, status: Status) -> bool {
        self.status.intersects(status)
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Marks: u8 {
        const SMOKE = 1;
        /// Under continuous fire.
        const BARRAGE = 2;
        const LIT = 4;
        const MINED = 8;
        /// Has taken this phase's area fire action.
        const AREA_SHOT = 16;
        const POINT_SHOT = 32;
        /// Is in [`Open::marked`].
        const LISTED = 64;
    }
}

/// What is in and on one hex.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Contents {
    top: UnitId,
    /// Whose its units are.
    pub side: Option<Side>,
    pub marks: Marks,
    /// What its units count against the stacking limit.
    pub steps: u8,
    pub vehicles: u8,
    /// Clean-up phases until its smoke has gone.
    pub smoke: u8,
    /// The barrages that have attacked it in this phase.
    pub barrages: u8,
}

/// A part of a turn, or of what comes before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    /// Before play: the preparation is plotted.
    Plotting,
    /// Before play: units and minefields are placed.
    SetUp,
    /// Before play: a few platoons move.
    Infiltration,
    /// Before play: the plotted shoots are fired.
    Preparation,
    /// Op sheets are written and rolled for.
    Command,
    /// The guns off the map fire.
    Artillery,
    /// Units move and fire.
    Action,
}

/// A continuous fire, which attacks what enters its zone.
#[derive(Clone, Copy, Debug)]
pub struct Barrage {
    pub side: Side,
    /// A bit for each battery that fires it.
    pub batteries: u64,
    pub centre: Cell,
    pub radius: u8,
    pub strength: u32,
    /// Two dice that destroy a vehicle.
    pub kill: Option<i32>,
}

/// The running counts from which the score and the metrics are made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// By count of losses.
    pub lost: [u32; MOST_COUNTS],
    pub exited: bool,
    pub friendly_fire: bool,
    pub rounds: [u32; 2],
    pub assaults: u32,
    /// Op sheets that took effect during play.
    pub sheets: [u32; 2],
    /// The bit of each optional rule that has taken effect.
    pub extras: u64,
}

/// What both players can see. Counters and minefields lie face up in this series.
#[derive(Debug)]
pub struct Open {
    pub turn: u16,
    /// In a game that starts from a position: the turn at whose end that stands.
    pub taken_up: Option<u16>,
    pub light: Light,
    pub phase: Phase,
    /// Who goes first in this phase.
    pub first_mover: Side,
    pub weather: u8,
    /// How far the weather lets anyone see.
    pub visibility: u8,
    pub conditions: Conditions,
    /// What allowances are multiplied by in this phase.
    pub allowance_percent: u16,
    pub units: Vec<UnitState>,
    /// By unit: the turn in which it last left its defence area.
    pub left_in: Vec<u16>,
    pub contents: Vec<Contents>,
    pub occupied: [Presence; 2],
    /// By cell: the side that entered it last.
    pub control: Vec<Option<Side>>,
    /// Who holds each objective, and what those have paid by the turn.
    pub score: Scorecard,
    /// By formation.
    pub battalion_morale: Vec<u8>,
    /// By force: the steps that it has on the map or still to come.
    pub strength: Vec<u32>,
    /// By force: the units that it had ready (3.4).
    pub ready: Vec<u16>,
    /// By tower: whose it is, and the turn from which his team is in it.
    pub towers: [(Side, u16); MOST_SUPPORTS],
    pub totals: Totals,
    /// Each minefield, with the actions spent on breaching it.
    pub mines: Bounded<(Cell, u8)>,
    pub barrages: Bounded<Barrage>,
    /// The cells with marks for the clean-up phase to lift.
    pub marked: Bounded<Cell>,
    pub smoke: Presence,
}

const OFF_MAP: UnitState = UnitState {
    cell: Cell::NOWHERE,
    next: UnitId::NONE,
    status: Status::MOVING,
    spent: 0,
    steps: 0,
    battalion: 0,
    answered: 0,
};
const BARE: Contents = Contents {
    top: UnitId::NONE,
    side: None,
    marks: Marks::empty(),
    steps: 0,
    vehicles: 0,
    smoke: 0,
    barrages: 0,
};

clone_by_field!(
    Open: turn, taken_up, light, phase, first_mover, weather, visibility, conditions, allowance_percent, units, left_in,
    contents, occupied, control, score, battalion_morale, strength, ready, towers, totals, mines, barrages, marked, smoke
);

impl Open {
    fn new(board: &Board) -> Open {
        let grid = board.grid();
        let roster = &board.roster;
        let unit = |id: UnitId| UnitState {
            steps: roster.postings[id.index()].steps,
            battalion: board.force_of(id).battalion,
            ..OFF_MAP
        };
        let mines_of =
            |side: Side| usize::from(board.armies[side].minefields) + board.printed_mines[side].len();
        let nobody = Presence::new(grid);
        let mut open = Open {
            turn: 0,
            taken_up: None,
            light: board.schedule.turns[0].light,
            phase: Phase::Plotting,
            first_mover: Side::First,
            weather: 0,
            visibility: 0,
            conditions: Conditions::new(&board.charts),
            allowance_percent: 100,
            units: Side::BOTH.into_iter().flat_map(|side| roster.units(side)).map(unit).collect(),
            left_in: vec![0; roster.counters.len()],
            contents: vec![BARE; grid.size()],
            occupied: [nobody.clone(), nobody.clone()],
            control: vec![None; grid.size()],
            score: board.victory.terms.start(),
            battalion_morale: roster.formations.iter().map(|formation| formation.battalion_morale).collect(),
            strength: roster.forces.iter().map(|force| roster.steps_of(force)).collect(),
            ready: roster.forces.iter().map(|force| force.units.len() as u16).collect(),
            towers: Default::default(),
            totals: Totals::default(),
            mines: Bounded::new(Side::BOTH.map(mines_of).iter().sum()),
            barrages: Bounded::new(board.armies.iter().map(|army| army.batteries.len()).sum()),
            marked: Bounded::new(grid.size()),
            smoke: nobody,
        };
        for (team, tower) in open.towers.iter_mut().zip(&board.towers) {
            *team = (tower.side, 0);
        }
        open.set_visibility(board, board.schedule.best_visibility);
        open
    }

    pub fn set_visibility(&mut self, board: &Board, hexes: u8) {
        self.visibility = hexes;
        self.conditions.set_light(&board.charts, self.light, hexes);
    }

    #[inline]
    pub fn unit(&self, unit: UnitId) -> &UnitState {
        &self.units[unit.index()]
    }

    /// Those with some numbers.
    #[inline]
    pub fn units_in(
        &self,
        numbers: &Range<u16>,
    ) -> impl Iterator<Item = (UnitId, &UnitState)> + Clone + use<'_> {
        let first = usize::from(numbers.start);
        let units = self.units[first..numbers.end.into()].iter().enumerate();
        units.map(move |(at, unit)| (UnitId((first + at) as u16), unit))
    }

    /// All that is true of any of those.
    #[inline]
    pub fn any_status(&self, numbers: &Range<u16>) -> Status {
        self.units_in(numbers).fold(Status::empty(), |any, (_, unit)| any | unit.status)
    }

    #[inline]
    pub fn unit_mut(&mut self, unit: UnitId) -> &mut UnitState {
        &mut self.units[unit.index()]
    }

    #[inline]
    pub fn marks(&self, cell: Cell) -> Marks {
        self.contents[cell.index()].marks
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.contents[cell.index()].top == UnitId::NONE
    }

    #[inline]
    pub fn is_held_by(&self, side: Side, cell: Cell) -> bool {
        self.contents[cell.index()].side == Some(side)
    }

    #[inline]
    pub fn steps_in(&self, cell: Cell) -> u32 {
        self.contents[cell.index()].steps.into()
    }

    /// The units in a hex, the last to arrive first.
    #[inline]
    pub fn stack(&self, cell: Cell) -> impl Iterator<Item = (UnitId, &UnitState)> {
        let mut next = self.contents[cell.index()].top;
        std::iter::from_fn(move || {
            // `UnitId::NONE` is past the end.
            let unit = self.units.get(next.index())?;
            Some((std::mem::replace(&mut next, unit.next), unit))
        })
    }

    /// Puts a unit that is in no hex into one.
    #[inline]
    pub fn put(&mut self, id: UnitId, counter: &Counter, cell: Cell) {
        let unit = &mut self.units[id.index()];
        let contents = &mut self.contents[cell.index()];
        unit.cell = cell;
        unit.next = std::mem::replace(&mut contents.top, id);
        contents.steps += unit.steps;
        contents.vehicles += u8::from(counter.class.is_vehicle());
        if contents.side.replace(counter.side).is_none() {
            self.occupied[counter.side].insert(cell);
        }
    }

    /// Takes steps from a unit on the map, and the unit off it if they were its last.
    #[inline]
    pub fn reduce(&mut self, id: UnitId, counter: &Counter, steps: u8) {
        let unit = &mut self.units[id.index()];
        unit.steps -= steps;
        self.contents[unit.cell.index()].steps -= steps;
        self.strength[usize::from(counter.force)] -= u32::from(steps);
        if unit.steps == 0 {
            self.lift(id, counter);
        }
    }

    /// Takes a unit out of its hex.
    #[inline]
    pub fn lift(&mut self, id: UnitId, counter: &Counter) {
        let UnitState { cell, next, steps, .. } = self.units[id.index()];
        self.units[id.index()].cell = Cell::NOWHERE;
        let contents = &mut self.contents[cell.index()];
        contents.steps -= steps;
        contents.vehicles -= u8::from(counter.class.is_vehicle());
        let top = &mut contents.top;
        if *top == id {
            *top = next;
            if next == UnitId::NONE {
                contents.side = None;
                self.occupied[counter.side].remove(cell);
            }
            return;
        }
        let mut above = *top;
        while self.units[above.index()].next != id {
            above = self.units[above.index()].next;
        }
        self.units[above.index()].next = next;
    }

    /// Adds marks that the clean-up phase will lift.
    #[inline]
    pub fn mark(&mut self, cell: Cell, marks: Marks) {
        let contents = &mut self.contents[cell.index()];
        if !contents.marks.contains(Marks::LISTED) {
            self.marked.push(cell);
        }
        contents.marks |= marks | Marks::LISTED;
    }
}
