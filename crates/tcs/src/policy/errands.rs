//! Who has anything to do in the moves of a phase, and in what order. The rest sleep.

use super::aims::Aim;
use super::tactician::Tactician;
use crate::board::{Role, Start, UnitId};
use crate::spec::{Class, SheetKind};
use crate::staff::{Duty, Task};
use crate::state::{Status, UnitState};
use crate::view::View;
use sandtable_core::Lots;
use sandtable_geometry::hex::Field;

/// All units so many hexes from their goals, or more, move in any order.
const FAR: u16 = 100;

/// A unit that has something to do in the moves of a phase. They are ordered by their turn to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Errand(u64);

impl Errand {
    /// One that does not march only halts, leaves the map or works on mines.
    fn new(turn: i32, unit: UnitId, marches: bool) -> Errand {
        Errand((turn as u64) << 32 | u64::from(marches) << 16 | u64::from(unit.0))
    }

    pub fn unit(self) -> UnitId {
        UnitId(self.0 as u16)
    }

    pub fn marches(self) -> bool {
        self.0 >> 16 & 1 != 0
    }
}

/// What the units of one force are content with.
#[derive(Clone, Copy)]
struct Station<'a> {
    aim: Aim<'a>,
    /// Hexes to the place.
    distance: &'a Field,
    rest: Rest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    /// Being within so many hexes of the place.
    Within(u16),
    Defending,
    Attacking,
}

impl<'a> Tactician<'a> {
    /// Lists those who have something to do, and lets the rest sleep. Vehicles go first, so that troops can shelter
    /// with them, and then the nearest to their goals, who can cover the rest.
    pub(super) fn list_errands(&mut self, view: View) {
        let board = self.board;
        let lots = self.unit_lots();
        self.errands.clear();
        for (force, listed) in board.roster.forces_of(view.side).filter(|&(force, _)| view.is_alive(force)) {
            // A unit at rest in its defence area stays so.
            let settled =
                matches!(view.staff.task(force).duty, Duty::Area(_) | Duty::Reserve | Duty::Unordered)
                    && !self.was_released(view, force);
            let is_awake = |unit: &UnitState| {
                (!settled || unit.is(Status::MOVING | Status::UNASSIGNED))
                    && !unit.is(Status::SHAKEN | Status::DONE)
            };
            let units = view.open.units_in(&listed.units);
            if settled && !view.open.any_status(&listed.units).intersects(Status::MOVING | Status::UNASSIGNED)
            {
                continue;
            }
            let station = self.station(view, force);
            let may_enter = view.may_enter(force);
            for (unit, state) in units {
                if state.steps == 0
                    || !is_awake(state)
                    || self.covering[unit.index()]
                    || !state.on_map() && !may_enter
                {
                    continue;
                }
                let marches = match &station {
                    Some(station) if self.lulls.holds(unit, station.aim.cell, view.open.turn) => continue,
                    Some(station) if self.must_close_in(station, unit) => !self.needs_tow(unit),
                    Some(station) => !self.is_content(station, unit, state),
                    None => self.drift(view, unit).is_some(),
                };
                let has_chore = |station: &Station| self.has_chore(view, station, unit, state);
                if marches || state.is(Status::MOVING) || station.as_ref().is_some_and(has_chore) {
                    let way = station.as_ref().map_or(0, |station| station.distance.at(state.cell).min(FAR));
                    let rank = way + if board.counter(unit).class.is_vehicle() { 0 } else { FAR + 1 };
                    self.errands.push(Errand::new(
                        Lots::COUNT * i32::from(rank) + lots.of(unit),
                        unit,
                        marches,
                    ));
                }
            }
        }
        self.errands.sort_unstable();
    }

    #[inline]
    fn station(&self, view: View, force: u16) -> Option<Station<'a>> {
        let aim = self.aims[usize::from(force)]?;
        let &Task { duty, sheet, .. } = view.staff.task(force);
        let is_exit = Some(aim.goal.place) == self.study.survey.exit;
        let goes_on = || sheet.is_some_and(|slot| !view.staff.sheet(slot).is_on_last_leg());
        let rest = match duty {
            Duty::Area(_) => Rest::Within(0),
            Duty::Sheet(SheetKind::Move) => Rest::Within(u16::from(!is_exit && !goes_on())),
            _ if !aim.attacks => Rest::Defending,
            _ if is_exit => Rest::Within(0),
            _ => Rest::Attacking,
        };
        Some(Station { aim, distance: &self.board.place(aim.goal.place).distance, rest })
    }

    /// Whether a unit is content nowhere, as its attack has ground still to take. Most who march are such.
    #[inline]
    fn must_close_in(&self, station: &Station, unit: UnitId) -> bool {
        station.rest == Rest::Attacking
            && station.aim.unfinished
            && self.board.counter(unit).class != Class::Mortar
    }

    /// Whether a unit is where its force's orders want it, or can go nowhere by itself.
    #[inline]
    fn is_content(&self, station: &Station, unit: UnitId, state: &UnitState) -> bool {
        let board = self.board;
        let counter = board.counter(unit);
        let role = Role::of(counter);
        let outside = || station.distance.at(state.cell);
        // What the scenario's author has sited stays there, though its sheet can name only one place. But a
        // defender's infantry that has no area, and no objective near, is wanted at one.
        let is_astray = || {
            role == Role::Troops
                && !self.study.attacks()
                && board.force_of(unit).areas.is_empty()
                && !board.victory.objectives.is_empty()
                && self.study.survey.importance[state.cell.index()] == 0
        };
        let is_sited = || board.roster.postings[unit.index()].start == Start::At(state.cell) && !is_astray();
        let is_there = match station.rest {
            Rest::Within(hexes) => outside() <= hexes,
            Rest::Defending => {
                outside() <= if role == Role::Troops { 2 } else { board.rulings.orders_margin.into() }
                    || is_sited()
            }
            Rest::Attacking if role == Role::Mortar => {
                board.grid().distance(state.cell, station.aim.cell) + 4 <= counter.range.into()
            }
            Rest::Attacking => !station.aim.unfinished && outside() <= 2,
        };
        is_there && state.on_map() || self.needs_tow(unit)
    }

    /// Whether a unit that is content might leave the map, or work on mines.
    #[inline]
    fn has_chore(&self, view: View, station: &Station, unit: UnitId, state: &UnitState) -> bool {
        let breaches = || station.aim.attacks && self.board.counter(unit).class == Class::Infantry;
        Some(station.aim.goal.place) == self.study.survey.exit
            || breaches() && state.on_map() && self.mines_beside(view, state.cell).is_some()
    }

    /// Whether a unit is where it wants to be.
    pub(super) fn has_arrived(&self, view: View, unit: UnitId) -> bool {
        match self.station(view, self.board.counter(unit).force) {
            Some(station) => self.is_content(&station, unit, view.unit(unit)),
            None => self.drift(view, unit).is_none(),
        }
    }

    /// Whether a force started in reserve and has since been sent to a defence area.
    fn was_released(&self, view: View, force: u16) -> bool {
        self.board.force(force).reserve && matches!(view.staff.task(force).duty, Duty::Area(_))
    }
}
