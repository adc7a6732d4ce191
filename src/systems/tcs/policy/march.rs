//! One unit's move: a walk down its route, planned so that it does not end in a stack, then made.

use super::tactician::Tactician;
use crate::engine::Dice;
use crate::hex::{Cell, Dir, Field};
use crate::systems::tcs::board::{Means, PROHIBITED, UnitId};
use crate::systems::tcs::orders::{Order, Pace};
use crate::systems::tcs::spec::Class;
use crate::systems::tcs::state::{Phase, Status, Unit};
use crate::systems::tcs::view::{Hq, View};
use arrayvec::ArrayVec;

/// How far uphill on its route a unit on foot will step to get around something.
const DETOUR: i32 = 7;
/// The least that a hex costs off the road, in sixths.
const ONE_HEX: u16 = 6;

#[derive(Clone, Copy)]
pub struct March<'a> {
    pub unit: UnitId,
    pub route: &'a Field,
    pub pace: Pace,
    /// It stops on coming this near the enemy. At 0 nothing stops it.
    pub stand_off: u8,
    /// Its goal is far enough off to be worth skirting the enemy for.
    pub wary: bool,
}

/// A unit on its planned way.
struct Walker {
    /// As it would then be.
    state: Unit,
    came_from: Cell,
    /// Random bits, which spread units over routes of about equal length.
    whim: u32,
}

impl Tactician<'_> {
    pub(super) fn march(&self, hq: &mut Hq, march: March, dice: &mut Dice) {
        let (unit, grid) = (march.unit, self.board.grid());
        if hq.view().awaits_entry(unit) {
            self.enter(hq, march, dice);
        }
        let is_free = |state: &Unit| state.on_map() && !state.is(Status::SHAKEN | Status::DONE);
        if !is_free(hq.view().unit(unit)) {
            return;
        }
        let mut path = ArrayVec::new();
        self.plan(hq.view(), march, dice, &mut path);
        for &(dir, pace) in &path {
            // Fire on the way may have stopped it, or driven others into its path.
            let (view, state) = (hq.view(), hq.view().unit(unit));
            if !is_free(state) || !view.has_room(unit, grid.step(state.cell, dir)) {
                break;
            }
            hq.order(Order::Step { unit, dir, pace });
        }
        let (view, state) = (hq.view(), hq.view().unit(unit));
        if is_free(state)
            && state.is(Status::MOVING)
            && (view.open.phase == Phase::Action || state.is(Status::MOVED))
        {
            let exposed = view.is_near_enemy(state.cell, *self.study.doctrine.movement.deploy_range);
            if exposed || path.is_empty() || march.route.at(state.cell) == 0 {
                hq.order(Order::Halt(unit));
            }
        }
    }

    fn plan(&self, view: View, march: March, dice: &mut Dice, path: &mut ArrayVec<(Dir, Pace), 64>) {
        let (board, March { unit, route, stand_off, .. }) = (self.board, march);
        let (counter, start) = (board.counter(unit), view.unit(unit));
        // A platoon that stands off at 2 or 3 and found nothing to shoot at edges closer.
        let edges = counter.class == Class::Infantry && stand_off > 1 && view.open.phase == Phase::Action;
        let (mut walker, mut clear_to) = (Walker { state: *start, came_from: Cell::NOWHERE, whim: 0 }, 0);
        while !path.is_full() && route.at(walker.state.cell) != 0 {
            let from = walker.state.cell;
            if view.is_near_enemy(from, stand_off) && !(edges && path.is_empty()) {
                break;
            }
            if walker.state.is(Status::MOVED)
                && march.pace != Pace::Drive
                && view.spend(&walker.state, counter, ONE_HEX, march.pace).is_err()
            {
                break;
            }
            walker.whim = if march.pace == Pace::Drive { 0 } else { dice.below(1 << 12) };
            let Some((dir, pace, spent)) = self.next_step(view, march, &walker) else { break };
            let next = board.grid().step(from, dir);
            if self.holds_back(view, unit, next) {
                break;
            }
            path.push((dir, pace));
            let driving = if pace == Pace::Drive { Status::DRIVING } else { Status::empty() };
            (walker.came_from, walker.state.cell, walker.state.spent) = (from, next, spent);
            walker.state.status |= Status::MOVING | Status::MOVED | driving;
            if route.at(next) == 0 || self.crowding(view, unit, next) <= 1 {
                clear_to = path.len();
            }
        }
        path.truncate(clear_to);
    }

    /// The legal step that is lowest on the route, allowing for friends and enemies, and what the
    /// unit will then have spent.
    #[inline(always)]
    fn next_step(&self, view: View, march: March, walker: &Walker) -> Option<(Dir, Pace, u16)> {
        let (board, March { unit, route, .. }, from) = (self.board, march, walker.state.cell);
        let (counter, ground, movement) =
            (board.counter(unit), board.ground(from), &self.study.doctrine.movement);
        let (friends, enemies, means) =
            (view.friends().nearby(from), view.enemies().nearby(from), march.pace.means(counter));
        let (here, crowding) = (i32::from(route.at(from)), i32::from(movement.crowding));
        let avoidance = if march.wary { i32::from(movement.avoidance) } else { 0 };
        let (limit, mut lowest) = (here + if means == Means::Foot { DETOUR } else { 0 }, here);
        let mut keys = [0; 6];
        for dir in Dir::ALL {
            let next = board.grid().step(from, dir);
            let (there, cost) = (i32::from(route.at(next)), ground.cost(means, dir));
            let there = if cost == PROHIBITED { limit } else { there };
            lowest = lowest.min(there);
            let dislike =
                crowding * i32::from(friends.has(dir)) + avoidance * i32::from(enemies.within_2_of(dir));
            let key = (there + i32::from(cost) + dislike + (walker.whim >> (2 * dir as u8) & 3) as i32) << 3
                | dir as i32;
            keys[dir as usize] =
                if (there < limit) & (next != walker.came_from) & !enemies.has(dir) { key } else { i32::MAX };
        }
        loop {
            let key = keys.into_iter().fold(i32::MAX, i32::min);
            if key == i32::MAX || lowest == here {
                return None;
            }
            let dir = Dir::ALL[(key % 8) as usize % 6];
            let next = board.grid().step(from, dir);
            keys[dir as usize] = i32::MAX;
            // Roads are quick, and a trap under fire.
            let quick = means == Means::Foot
                && ground.has_road(dir)
                && view.open.phase == Phase::Action
                && !view.is_near_enemy(next, 3);
            let pace = if quick { Pace::Road } else { march.pace };
            let spent = view
                .spend(&walker.state, counter, ground.cost(pace.means(counter), dir).into(), pace)
                .ok()?;
            // Fire on one unit hits all in its hex, so near the enemy it does not even pass through a stack.
            let blocked = friends.has(dir)
                && (!view.has_room(unit, next)
                    || route.at(next) != 0
                        && enemies.within_2_of(dir)
                        && self.crowding(view, unit, next) > 1);
            if !blocked && self.is_safe(view, next) && view.orders_allow(unit, from, next, pace) {
                return Some((dir, pace, spent));
            }
        }
    }

    /// Infiltrators keep clear of their own rockets, and vehicles of guns that are ready for them.
    #[inline]
    fn holds_back(&self, view: View, unit: UnitId, next: Cell) -> bool {
        if view.open.phase == Phase::Infiltration {
            return self.is_under_rockets(view, next) || view.is_near_enemy(next, 1);
        }
        let (board, movement, mut covered) = (self.board, &self.study.doctrine.movement, false);
        if board.counter(unit).class.is_vehicle() && view.turns_left() > movement.hurry.into() {
            board.sight.table.scan(
                next,
                view.visibility(next).min(movement.gun_respect.into()),
                view.enemies(),
                |cell, _| {
                    let unready = Status::SHAKEN | Status::FIRED | Status::MOVING;
                    covered |=
                        view.open.stack(cell).any(|(id, gun)| board.counter(id).gun > 0 && !gun.is(unready));
                },
            );
        }
        covered
    }

    /// By one of the nearer hexes of its entry area.
    fn enter(&self, hq: &mut Hq, March { unit, route, pace, .. }: March, dice: &mut Dice) {
        let (view, mut best) = (hq.view(), None);
        for cell in self.board.force_of(unit).zone.iter() {
            let key = Some((std::cmp::Reverse(u32::from(route.at(cell)) + dice.below(32)), cell));
            if key > best && self.is_safe(view, cell) && view.check_entry(unit, cell, pace).is_ok() {
                best = key;
            }
        }
        if let Some((_, cell)) = best {
            hq.order(Order::Enter { unit, cell, pace });
        }
    }
}
