//! What each force is making for. An aim is kept from phase to phase until it is gained, or its orders change.

use super::commander::Commander;
use super::tactician::Tactician;
use crate::board::{Goal, PlaceKind, UnitId};
use crate::spec::SheetKind;
use crate::staff::Duty;
use crate::view::View;
use sandtable_geometry::hex::{Cell, RankedCell};

/// An attack clears the enemy from so many hexes around an objective.
const CLEARED_WITHIN: u32 = 2;

#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub goal: &'a Goal,
    /// The hex to take: the goal's, or that of an enemy to be cleared from the place.
    pub cell: Cell,
    pub attacks: bool,
    /// An attack has an enemy hex to clear, or a hex to take.
    pub unfinished: bool,
}

impl<'a> Tactician<'a> {
    pub(super) fn choose_aims(&mut self, view: View) {
        for (force, _) in self.board.roster.forces_of(view.side) {
            let task = view.staff.task(force);
            let attacks = task.duty == Duty::Sheet(SheetKind::Attack);
            let Some(place) = task.place.filter(|_| view.is_alive(force)) else {
                self.aims[usize::from(force)] = None;
                continue;
            };
            let is_current = |aim: &Aim| {
                aim.goal.place == place
                    && aim.attacks == attacks
                    && (!attacks || self.is_still_to_gain(view, aim))
            };
            if !self.aims[usize::from(force)].as_ref().is_some_and(is_current) {
                let goal = &self.study.walks.goals(self.board, place)[0];
                let idle = Aim { goal, cell: goal.cell, attacks, unfinished: false };
                self.aims[usize::from(force)] =
                    Some(if attacks { self.take_aim(view, force, idle) } else { idle });
            }
        }
    }

    #[inline]
    fn is_untaken(&self, view: View, place: u16) -> bool {
        self.board.place(place).kind == PlaceKind::Objective && !view.holds(place as u8)
    }

    #[inline]
    fn is_still_to_gain(&self, view: View, aim: &Aim) -> bool {
        aim.unfinished
            && match self.is_untaken(view, aim.goal.place) {
                true => aim.cell == aim.goal.cell && view.open.control[aim.cell.index()] != Some(view.side),
                false => view.open.is_held_by(view.side.enemy(), aim.cell),
            }
    }

    /// The nearest hex of an objective that is still to be taken, or else the nearest enemy at the place.
    fn take_aim(&self, view: View, force: u16, idle: Aim<'a>) -> Aim<'a> {
        let number = idle.goal.place;
        let place = self.board.place(number);
        let mut from = None;
        let mut ranked = |cell: Cell| {
            let from = *from.get_or_insert_with(|| Commander::position(view, force).unwrap_or(place.centre));
            RankedCell::new(self.with_lot(self.board.grid().distance(from, cell) as i32, cell), cell)
        };
        if self.is_untaken(view, number) {
            let goals = self.study.walks.goals(self.board, number).iter();
            let untaken = goals.filter(|goal| view.open.control[goal.cell.index()] != Some(view.side));
            let goal = untaken.min_by_key(|goal| ranked(goal.cell)).unwrap_or(idle.goal);
            return Aim { goal, cell: goal.cell, unfinished: true, ..idle };
        }
        let cells = place.cells.iter().copied();
        let nearest = if place.kind == PlaceKind::Objective {
            let around =
                cells.flat_map(|cell| self.board.sight.table.near(cell, CLEARED_WITHIN, view.enemies()));
            around.map(|line| ranked(line.cell)).min()
        } else {
            cells.filter(|&cell| view.open.is_held_by(view.side.enemy(), cell)).map(ranked).min()
        };
        nearest.map_or(idle, |nearest| Aim { cell: nearest.cell(), unfinished: true, ..idle })
    }

    /// Whether any force has ground still to take.
    pub(super) fn is_advancing(&self) -> bool {
        self.aims.iter().flatten().any(|aim| aim.attacks && aim.unfinished)
    }

    #[inline]
    pub(super) fn aim_of(&self, unit: UnitId) -> Option<&Aim<'a>> {
        self.aims[usize::from(self.board.counter(unit).force)].as_ref()
    }
}
