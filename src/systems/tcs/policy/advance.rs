//! Who moves where: infiltration, the approach, and the dash for an empty objective.

use super::march::March;
use super::posts::Role;
use super::tactician::Tactician;
use crate::engine::Dice;
use crate::hex::Cell;
use crate::systems::tcs::board::{Traits, UnitId};
use crate::systems::tcs::orders::{Order, Pace};
use crate::systems::tcs::spec::Class;
use crate::systems::tcs::state::{Marks, Status};
use crate::systems::tcs::view::{Hq, View};

impl<'a> Tactician<'a> {
    /// Whether a hex is free of mines and shellfire, and short of the enemy's front line.
    #[inline]
    pub(super) fn is_safe(&self, view: View, cell: Cell) -> bool {
        !view.open.marks(cell).intersects(Marks::MINED | Marks::BARRAGE)
            && !self.board.ground(cell).fatal_to(view.side)
    }

    #[inline]
    pub(super) fn is_sole_garrison(&self, view: View, id: UnitId) -> bool {
        let cell = view.unit(id).cell;
        self.board.ground(cell).traits.contains(Traits::OBJECTIVE)
            && view
                .open
                .stack(cell)
                .all(|(other, _)| other == id || Role::of(self.board.counter(other)) != Role::Troops)
            && view.is_near_enemy(cell, 3)
    }

    /// Sends the nearest foot unit to each empty objective hex that is lost or threatened.
    pub(super) fn choose_runners(&mut self, view: View) {
        self.runners.clear();
        let (board, study) = (self.board, self.study);
        for goal in study.goals.iter().filter(|goal| view.open.is_empty(goal.cell)) {
            if view.holds(goal.objective) && !view.is_near_enemy(goal.cell, 3) {
                continue;
            }
            let mut nearest = None;
            for cell in view.friends().iter() {
                let hexes = board.grid().distance(cell, goal.cell);
                if hexes > study.doctrine.movement.reaction.into() {
                    continue;
                }
                for (id, unit) in view.open.stack(cell) {
                    let role = Role::of(board.counter(id));
                    let free = !unit.is(Status::SHAKEN | Status::DONE) && !self.reserved[id.index()];
                    if free && matches!(role, Role::Troops | Role::Mortar) && !self.is_sole_garrison(view, id)
                    {
                        let key = (hexes + 2 * u32::from(role == Role::Mortar), id);
                        nearest = Some(nearest.map_or(key, |best| key.min(best)));
                    }
                }
            }
            if let Some((_, id)) = nearest {
                self.send_runner(id, goal.cell);
            }
        }
    }

    pub(super) fn send_runner(&mut self, unit: UnitId, cell: Cell) {
        if let Some(goal) = self.study.goals.iter().position(|goal| goal.cell == cell) {
            self.reserved[unit.index()] = true;
            self.runners.push((unit, goal as u16));
        }
    }

    /// 3.3. The list is entered at a random place, so that different platoons go.
    pub(super) fn send_infiltrators(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let units = || self.board.roster.units(self.study.side);
        let skipped = dice.below(units().count() as u32) as usize;
        for unit in units().skip(skipped).chain(units().take(skipped)) {
            if let Some(goal) = self.goal_of(unit).filter(|_| hq.view().may_infiltrate(unit)) {
                self.march(
                    hq,
                    March { unit, route: &goal.foot, pace: Pace::CrossCountry, stand_off: 2, wary: false },
                    dice,
                );
            }
        }
    }

    pub(super) fn advance(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let (board, study) = (self.board, self.study);
        self.survey(hq.view());
        for &(unit, goal) in &self.runners {
            let route = &study.goals[usize::from(goal)].foot;
            self.march(hq, March { unit, route, pace: Pace::CrossCountry, stand_off: 0, wary: false }, dice);
        }
        let view = hq.view();
        self.picked.clear();
        for unit in board.roster.units(study.side) {
            // A unit at rest in its defence area stays so.
            let state = view.unit(unit);
            let restless = board.counter(unit).area.is_none() | state.is(Status::MOVING | Status::UNASSIGNED);
            self.picked
                .offer((unit, 0), restless & !state.is(Status::SHAKEN | Status::DONE) & (state.steps > 0));
        }
        for &(unit, _) in self.picked.iter() {
            let (view, state) = (hq.view(), hq.view().unit(unit));
            if state.is(Status::SHAKEN) | (state.steps == 0) {
                continue;
            }
            match self.next_march(view, unit) {
                Some(march) => {
                    self.march(hq, march, dice);
                    let (view, mortar) = (hq.view(), board.counter(unit).class == Class::Mortar);
                    let free = view.unit(unit).on_map()
                        && view.unit(unit).status & (Status::MOVING | Status::DONE) == Status::MOVING;
                    if mortar && free && self.next_march(view, unit).is_none() {
                        hq.order(Order::Halt(unit));
                    }
                }
                None if state.is(Status::MOVING) && state.on_map() => hq.order(Order::Halt(unit)),
                None => self.breach(hq, unit),
            }
        }
    }

    /// Where a unit that has not fired should go, if anywhere.
    #[inline(always)]
    fn next_march(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let (board, movement) = (self.board, &self.study.doctrine.movement);
        let (counter, state) = (board.counter(unit), view.unit(unit));
        if let Some(area) = counter.area {
            let route = &self.study.ways_home[usize::from(area)];
            let strayed = !route.ends_at(state.cell) && counter.foot > 0;
            return strayed.then_some(March {
                unit,
                route,
                pace: Pace::CrossCountry,
                stand_off: 1,
                wary: false,
            });
        }
        let goal = self.goal_of(unit)?;
        let (role, hexes) = (Role::of(counter), board.grid().distance(state.cell, goal.cell));
        let content = match role {
            Role::Mortar => hexes + 4 <= counter.range.into(),
            _ => view.holds(goal.objective) && hexes <= 2 || self.is_sole_garrison(view, unit),
        };
        if state.on_map() && content {
            return None;
        }
        let on_road =
            !state.on_map() || board.ground(state.cell).roads != 0 || !board.rulings.vehicles_road_bound;
        let pace = if counter.drive > 0 && (on_road || counter.foot == 0) {
            Pace::Drive
        } else {
            Pace::CrossCountry
        };
        let stand_off = match counter.class {
            Class::Infantry if state.on_map() && self.is_pressed(view, unit) => 0,
            Class::Infantry => *movement.stand_off,
            Class::Mortar => 3,
            Class::MachineGun => *movement.weapons_stand_off,
            class if class.is_gun() => *movement.guns_stand_off,
            _ => *movement.vehicles_stand_off,
        };
        Some(March { unit, route: goal.route(pace.means(counter)), pace, stand_off, wary: hexes > 4 })
    }

    fn breach(&self, hq: &mut Hq, unit: UnitId) {
        let view = hq.view();
        let mut minefields = view.open.mines.iter().filter(|_| self.study.attacks());
        if let Some(&(cell, _)) = minefields.find(|&&(cell, _)| view.check_breach(unit, cell).is_ok()) {
            hq.order(Order::Breach { unit, cell });
        }
    }
}
