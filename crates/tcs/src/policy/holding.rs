//! Objectives that must not be left: their garrisons, and the dash for an empty one.

use super::tactician::Tactician;
use crate::board::{Means, Role, Traits, UnitId};
use crate::state::Status;
use crate::view::View;
use sandtable_geometry::hex::{Cell, Nearby};

impl Tactician<'_> {
    #[inline]
    pub(super) fn is_sole_garrison(&self, view: View, id: UnitId) -> bool {
        let cell = view.unit(id).cell;
        self.board.ground(cell).traits.contains(Traits::OBJECTIVE)
            && view
                .open
                .stack(cell)
                .all(|(other, _)| other == id || Role::of(self.board.counter(other)) != Role::Troops)
            && self.is_threatened(view, cell)
    }

    /// Whether the enemy is near enough to an objective hex for it to need a garrison.
    fn is_threatened(&self, view: View, cell: Cell) -> bool {
        let reach = self.study.doctrine.movement.hold.max(Nearby::FARTHEST);
        self.board.sight.table.near(cell, reach.into(), view.enemies()).next().is_some()
    }

    /// Sends the nearest foot unit to each empty objective hex that is lost or threatened.
    pub(super) fn choose_runners(&mut self, view: View) {
        self.runners.clear();
        let board = self.board;
        let study = self.study;
        for goal in study.objective_hexes().iter().filter(|goal| view.open.is_empty(goal.cell)) {
            let ours =
                view.holds(goal.place as u8) || view.open.control[goal.cell.index()] == Some(view.side);
            if ours && !self.is_threatened(view, goal.cell) {
                continue;
            }
            let mut nearest = None;
            let reach = study.doctrine.movement.reaction.into();
            for line in board.sight.table.near(goal.cell, reach, view.friends()) {
                for (id, unit) in view.open.stack(line.cell) {
                    let role = Role::of(board.counter(id));
                    let free = !unit.is(Status::SHAKEN | Status::DONE | Status::RESTRAINED)
                        && !self.reserved[id.index()];
                    if free
                        && matches!(role, Role::Troops | Role::Mortar)
                        && !self.is_sole_garrison(view, id)
                        && view.orders_allow(id, goal.cell, goal.cell, Means::Foot)
                    {
                        let key =
                            (line.range + 2 * u32::from(role == Role::Mortar), self.unit_lots().of(id), id);
                        nearest = Some(nearest.map_or(key, |best| key.min(best)));
                    }
                }
            }
            if let Some((.., id)) = nearest {
                self.send_runner(id, goal.cell);
            }
        }
    }

    pub(super) fn send_runner(&mut self, unit: UnitId, cell: Cell) {
        if let Some(goal) = self.study.objective_hexes().iter().find(|goal| goal.cell == cell) {
            self.reserved[unit.index()] = true;
            self.runners.push((unit, goal));
        }
    }
}
