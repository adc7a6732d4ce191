//! Movement: infiltration, the approach, and the dash for an empty objective.

use super::posts::Role;
use super::tactician::Tactician;
use crate::engine::Dice;
use crate::hex::{Cell, Dir, Field};
use crate::systems::tcs::board::{Means, PROHIBITED, Traits, UnitId};
use crate::systems::tcs::orders::{Order, Pace};
use crate::systems::tcs::spec::Class;
use crate::systems::tcs::state::{Marks, Phase, Status};
use crate::systems::tcs::view::{Hq, View};

/// How far uphill on its route a unit will step to get around something.
const DETOUR: i32 = 7;

/// One unit's move.
#[derive(Clone, Copy)]
struct March<'a> {
    unit: UnitId,
    route: &'a Field,
    pace: Pace,
    /// It stops on coming this near the enemy. At 0 nothing stops it.
    stand_off: u8,
}

impl<'a> Tactician<'a> {
    /// Whether a hex is free of mines and shellfire, and short of the enemy's front line.
    #[inline]
    pub(super) fn is_safe(&self, view: View, cell: Cell) -> bool {
        !view.open.marks(cell).intersects(Marks::MINED | Marks::BARRAGE) && !self.board.ground(cell).fatal_to(view.side)
    }

    #[inline]
    pub(super) fn is_sole_garrison(&self, view: View, id: UnitId) -> bool {
        let cell = view.unit(id).cell;
        self.board.ground(cell).traits.contains(Traits::OBJECTIVE)
            && view.open.stack(cell).all(|(other, _)| other == id || Role::of(self.board.counter(other)) != Role::Troops)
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
                    if free && matches!(role, Role::Troops | Role::Mortar) && !self.is_sole_garrison(view, id) {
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
                self.march(hq, March { unit, route: &goal.foot, pace: Pace::CrossCountry, stand_off: 2 }, dice);
            }
        }
    }

    pub(super) fn advance(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let (board, study) = (self.board, self.study);
        self.survey(hq.view());
        for &(unit, goal) in &self.runners {
            let route = &study.goals[usize::from(goal)].foot;
            self.march(hq, March { unit, route, pace: Pace::CrossCountry, stand_off: 0 }, dice);
        }
        for unit in board.roster.units(study.side) {
            let view = hq.view();
            let state = view.unit(unit);
            if state.is(Status::SHAKEN | Status::DONE) || state.steps == 0 {
                continue;
            }
            match self.next_march(view, unit) {
                Some(march) => self.march(hq, march, dice),
                None if state.is(Status::MOVING) && state.on_map() => hq.order(Order::Halt(unit)),
                None => self.breach(hq, unit),
            }
        }
    }

    /// Where a unit that has not fired should go, if anywhere.
    #[inline]
    fn next_march(&self, view: View, unit: UnitId) -> Option<March<'a>> {
        let (board, movement) = (self.board, &self.study.doctrine.movement);
        let (counter, state) = (board.counter(unit), view.unit(unit));
        if let Some(area) = board.force_of(unit).area {
            let route = &board.roster.areas[area].distance;
            let strayed = route.at(state.cell) > 0 && counter.foot > 0;
            return strayed.then_some(March { unit, route, pace: Pace::CrossCountry, stand_off: 1 });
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
        let on_road = !state.on_map() || board.ground(state.cell).roads != 0 || !board.rulings.vehicles_road_bound;
        let pace = if counter.drive > 0 && (on_road || counter.foot == 0) { Pace::Drive } else { Pace::CrossCountry };
        let stand_off = match counter.class {
            Class::Infantry if state.on_map() && self.is_pressed(view, unit) => 0,
            Class::Infantry => *movement.stand_off,
            Class::Mortar => 3,
            _ => *movement.weapons_stand_off,
        };
        Some(March { unit, route: goal.route(pace.means(counter)), pace, stand_off })
    }

    fn march(&self, hq: &mut Hq, march: March, dice: &mut Dice) {
        let March { unit, route, pace, stand_off } = march;
        let board = self.board;
        if hq.view().awaits_entry(unit) {
            self.enter(hq, march, dice);
        }
        let mut came_from = Cell::NOWHERE;
        loop {
            let view = hq.view();
            let state = view.unit(unit);
            if !state.on_map() || state.is(Status::SHAKEN | Status::DONE) {
                return;
            }
            let from = state.cell;
            let arrived = view.is_near_enemy(from, stand_off) && (stand_off == 1 || state.is(Status::MOVED) || board.counter(unit).class != Class::Infantry);
            if route.at(from) == 0 || arrived {
                break;
            }
            let Some(dir) = self.next_step(view, march, from, came_from) else { break };
            let next = board.grid().step(from, dir);
            // Roads are quick, and a trap under fire.
            let quick = pace == Pace::CrossCountry && board.ground(from).has_road(dir) && view.open.phase == Phase::Action && !view.is_near_enemy(next, 3);
            let pace = if quick { Pace::Road } else { pace };
            if view.check_step(unit, dir, pace).is_err() || self.holds_back(view, unit, next) {
                break;
            }
            hq.order(Order::Step { unit, dir, pace });
            came_from = from;
        }
        let view = hq.view();
        let (state, stayed) = (view.unit(unit), came_from == Cell::NOWHERE);
        let exposed = view.is_near_enemy(state.cell, *self.study.doctrine.movement.deploy_range) || route.at(state.cell) == 0;
        let may = view.open.phase == Phase::Action || state.is(Status::MOVED);
        if state.is(Status::MOVING) && may && (exposed || stayed) {
            hq.order(Order::Halt(unit));
        }
    }

    /// The neighbour that is lowest on the route, allowing for friends already there.
    #[inline]
    fn next_step(&self, view: View, march: March, from: Cell, came_from: Cell) -> Option<Dir> {
        let (board, March { unit, route, pace, .. }) = (self.board, march);
        let (ground, means) = (board.ground(from), pace.means(board.counter(unit)));
        let here = i32::from(route.at(from));
        let crowding = i32::from(self.study.doctrine.movement.crowding) * i32::from(view.is_near_enemy(from, 3));
        let (friends, enemies) = (view.friends().nearby(from), view.enemies().nearby(from));
        let (limit, mut downhill) = (here + if means == Means::Foot { DETOUR } else { 0 }, false);
        // A key is the height on the route and the side, with a bit for a stack not yet weighed.
        let mut keys = [0; 6];
        for dir in Dir::ALL {
            let next = board.grid().step(from, dir);
            let (there, cost) = (i32::from(route.at(next)), ground.cost(means, dir));
            let passable = (there < limit) & (cost != PROHIBITED);
            downhill |= passable & (there < here);
            let crowded = i32::from(friends.has(dir));
            let key = ((there + i32::from(cost) + crowding * crowded) << 3 | dir as i32) << 1 | crowded;
            keys[dir as usize] = if passable & (next != came_from) & !enemies.has(dir) { key } else { i32::MAX };
        }
        loop {
            let key = keys.into_iter().fold(i32::MAX, i32::min);
            if key == i32::MAX || !downhill {
                return None;
            }
            let side = (key >> 1 & 7) as usize;
            let (dir, next) = (Dir::ALL[side], board.grid().step(from, Dir::ALL[side]));
            keys[side] = i32::MAX;
            let heavy = if key & 1 != 0 && crowding > 0 { self.crowding(view, unit, next) - 1 } else { 0 };
            if heavy > 0 {
                let piles_up = march.stand_off > 0 && view.is_near_enemy(next, 2);
                keys[side] = if piles_up { i32::MAX } else { key - 1 + ((crowding * heavy) << 4) };
            } else if self.is_safe(view, next) && view.orders_allow(unit, from, next, pace) {
                return Some(dir);
            }
        }
    }

    /// Infiltrators keep clear of their own rockets, and vehicles of unsuppressed guns.
    #[inline]
    fn holds_back(&self, view: View, unit: UnitId, next: Cell) -> bool {
        if view.open.phase == Phase::Infiltration {
            return self.is_under_rockets(view, next);
        }
        let (board, mut covered) = (self.board, false);
        if board.counter(unit).class.is_vehicle() {
            let reach = view.visibility(next).min(self.study.doctrine.movement.gun_respect.into());
            board.sight.table.scan(next, reach, view.enemies(), |cell, _| {
                covered |= view.open.stack(cell).any(|(id, gun)| board.counter(id).gun > 0 && !gun.is(Status::SHAKEN | Status::FIRED | Status::MOVING));
            });
        }
        covered && view.turns_left() > self.study.doctrine.movement.hurry.into()
    }

    fn enter(&self, hq: &mut Hq, March { unit, route, pace, .. }: March, dice: &mut Dice) {
        let view = hq.view();
        let doors = self.board.force_of(unit).zone.iter().filter(|&cell| view.check_entry(unit, cell, pace).is_ok() && self.is_safe(view, cell));
        if let Some(cell) = doors.min_by_key(|&cell| u32::from(route.at(cell)) + dice.below(24)) {
            hq.order(Order::Enter { unit, cell, pace });
        }
    }

    fn breach(&self, hq: &mut Hq, unit: UnitId) {
        let view = hq.view();
        let mut minefields = view.open.mines.iter().filter(|_| self.study.attacks());
        if let Some(&(cell, _)) = minefields.find(|&&(cell, _)| view.check_breach(unit, cell).is_ok()) {
            hq.order(Order::Breach { unit, cell });
        }
    }
}
