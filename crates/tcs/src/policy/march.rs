//! One unit's move: a walk down its route, planned so that it does not end in a stack, then made.

use super::heading::Heading;
use super::tactician::Tactician;
use crate::board::Turning;
use crate::board::UnitId;
use crate::orders::{Order, Pace};
use crate::spec::Class;
use crate::state::{Phase, Status, UnitState};
use crate::view::{Hq, View};
use arrayvec::ArrayVec;
use sandtable_core::Dice;
use sandtable_geometry::hex::{Cell, Dir, Nearby};

/// What keeps an enemy from overwatch, or spoils it.
const UNREADY: Status = Status::SHAKEN.union(Status::FIRED).union(Status::MOVING);

#[derive(Clone, Copy)]
pub struct March<'a> {
    pub unit: UnitId,
    pub heading: Heading<'a>,
    pub pace: Pace,
    /// It stops on coming this near the enemy. At 0 nothing stops it.
    pub stand_off: u8,
    /// Its goal is far enough off to be worth skirting the enemy for.
    pub wary: bool,
}

/// One of a hex's four turnings with its cost, in one word. The cheapest is the least, and then the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice(u32);

impl Choice {
    const NONE: Choice = Choice(u32::MAX);

    fn new(cost: u32, turning: usize) -> Choice {
        Choice(4 * cost + turning as u32)
    }

    fn turning(self) -> Option<usize> {
        (self != Choice::NONE).then_some(self.0 as usize % 4)
    }
}

impl Tactician<'_> {
    pub(super) fn march(&self, hq: &mut Hq, march: March, dice: &mut Dice) {
        let unit = march.unit;
        let grid = self.board.grid();
        if hq.view().awaits_entry(unit) {
            self.enter(hq, march, dice);
        }
        let is_free = |state: &UnitState| state.on_map() && !state.is(Status::SHAKEN | Status::DONE);
        if !is_free(hq.view().unit(unit)) {
            return;
        }
        let mut path = ArrayVec::new();
        let balked = self.plan(hq.view(), march, dice, &mut path);
        let gun = self.gun_in_tow(hq.view(), unit);
        let held = hq.view().open.score.held;
        // A policy in Rust may have started it off by other means.
        let has_moved = hq.view().unit(unit).is(Status::MOVED);
        let mut reached = Cell::NOWHERE;
        for &(dir, pace) in &path {
            // Fire on the way may have stopped it or driven others into its path, and a capture moves orders on.
            let view = hq.view();
            let state = view.unit(unit);
            if !is_free(state)
                || view.open.score.held != held
                || !view.has_room(unit, grid.step(state.cell, dir))
            {
                break;
            }
            reached = grid.step(state.cell, dir);
            match gun {
                None if has_moved && view.check_step(unit, dir, pace).is_err() => break,
                None => hq.order(Order::Step { unit, dir, pace }),
                Some(gun) if view.check_tow(unit, gun, dir).is_ok() => {
                    hq.order(Order::Tow { unit, gun, dir })
                }
                Some(_) => break,
            }
        }
        let view = hq.view();
        let state = view.unit(unit);
        let is_vehicle = self.board.counter(unit).class.is_vehicle();
        if is_vehicle && state.steps == 0 {
            let [rest @ .., _] = self.traps.get();
            self.traps.set([reached, rest[0], rest[1], rest[2]]);
        }
        if is_free(state)
            && state.is(Status::MOVING)
            && (view.open.phase == Phase::Action || state.is(Status::MOVED))
        {
            // A vehicle in Move Mode cannot answer what drives up to it.
            let range =
                if is_vehicle { Nearby::FARTHEST } else { self.study.doctrine.movement.deploy_range.0 };
            let exposed = balked || view.is_near_enemy(state.cell, range);
            if exposed || path.is_empty() || march.heading.ends_at(self.board.grid(), state.cell) {
                hq.order(Order::Halt(unit));
                if let Some(gun) =
                    gun.filter(|&gun| is_free(hq.view().unit(gun)) && hq.view().unit(gun).is(Status::MOVING))
                {
                    hq.order(Order::Halt(gun));
                }
            }
        }
    }

    #[inline]
    pub(super) fn tows(&self, unit: UnitId) -> bool {
        matches!(self.board.counter(unit).class, Class::Truck | Class::Carrier)
    }

    #[inline]
    pub(super) fn needs_tow(&self, unit: UnitId) -> bool {
        let counter = self.board.counter(unit);
        counter.foot == 0 && counter.drive == 0
    }

    /// A gun of a tug's own force, in its hex, that goes nowhere without it (1.9).
    #[inline]
    pub(super) fn gun_in_tow(&self, view: View, tug: UnitId) -> Option<UnitId> {
        let cell = Some(view.unit(tug).cell).filter(|_| self.tows(tug))?;
        let own = |&gun: &UnitId| {
            self.needs_tow(gun) && self.board.counter(gun).force == self.board.counter(tug).force
        };
        view.open.stack(cell).map(|(id, _)| id).find(own)
    }

    /// Says whether it stops short of the enemy's fire.
    fn plan(&self, view: View, march: March, dice: &mut Dice, path: &mut ArrayVec<(Dir, Pace), 64>) -> bool {
        let board = self.board;
        let March { unit, heading, stand_off, .. } = march;
        let counter = board.counter(unit);
        let state = view.unit(unit);
        let acts = view.open.phase == Phase::Action;
        let (mut spent, allowance) = view.allowance(state, counter, march.pace);
        let walks = march.pace != Pace::Drive;
        let fresh = !state.is(Status::MOVED);
        // A platoon that stands off at 2 or 3 and found nothing to shoot at edges closer.
        let edges = counter.class == Class::Infantry && stand_off > 1 && acts;
        // Random bits, which spread units over ways of about equal length.
        let mut whim = if walks { dice.below(u32::MAX) } else { 0 };
        let mut from = state.cell;
        let mut came_from = Cell::NOWHERE;
        let mut clear_to = 0;
        let hides =
            matches!(heading, Heading::Along(route) if std::ptr::eq(route, &self.study.survey.shelter.route));
        let timid = !acts || counter.class.is_vehicle();
        let mut balked = false;
        let careful = stand_off > 0 && self.study.doctrine.movement.nerve < u8::MAX;
        while allowance > 0 && !path.is_full() && (path.is_empty() || spent < allowance) {
            if view.is_near_enemy(from, stand_off) && !(edges && path.is_empty())
                || hides && !self.study.survey.shelter.can_hide_better(from)
            {
                break;
            }
            whim = whim.rotate_right(7);
            let Some(dir) = self.next_step(view, march, came_from, from, whim) else { break };
            let ground = board.ground(from);
            let next = board.grid().step(from, dir);
            // Roads are quick, and a trap under fire.
            let pace = if walks && acts && ground.has_road(dir) && !view.is_near_enemy(next, 3) {
                Pace::Road
            } else {
                march.pace
            };
            spent += u16::from(ground.cost(pace.means(counter), dir));
            if spent > allowance && !(walks && fresh && path.is_empty()) {
                break;
            } else if timid && self.holds_back(view, unit, next)
                || careful && !timid && self.is_swept(view, next)
            {
                balked = acts;
                break;
            }
            path.push((dir, pace));
            came_from = from;
            from = next;
            if self.crowding(view, unit, next) <= 1 || heading.ends_at(self.board.grid(), next) {
                clear_to = path.len();
            }
        }
        path.truncate(clear_to);
        balked
    }

    /// Whether the enemy has more unshaken fire ready within two hexes of a hex than troops should walk into.
    #[inline]
    fn is_swept(&self, view: View, next: Cell) -> bool {
        let board = self.board;
        let mut fire = 0;
        if view.is_near_enemy(next, 2) {
            board.sight.table.scan(next, 2, view.enemies(), |cell, _| {
                fire += view
                    .open
                    .stack(cell)
                    .map(|(id, unit)| u32::from(board.counter(id).fire) * u32::from(!unit.is(UNREADY)))
                    .sum::<u32>();
            });
        }
        fire > self.study.doctrine.movement.nerve.into()
    }

    /// The legal turning that is shortest, allowing for friends and enemies.
    #[inline(always)]
    fn next_step(&self, view: View, march: March, came_from: Cell, from: Cell, whim: u32) -> Option<Dir> {
        let grid = self.board.grid();
        let March { unit, heading, pace, .. } = march;
        let friends = view.friends().nearby(from);
        let enemies = view.enemies().nearby(from);
        let turnings = heading.turnings(self.board, from, pace.means(self.board.counter(unit)));
        let movement = &self.study.doctrine.movement;
        let crowding = u32::from(movement.crowding);
        let avoidance = u32::from(movement.avoidance) * u32::from(march.wary);
        let mut choices = [Choice::NONE; 4];
        for (at, &Turning { dir, longer }) in turnings.iter().enumerate() {
            let dislike =
                crowding * u32::from(friends.has(dir)) + avoidance * u32::from(enemies.within_2_of(dir));
            if longer != Turning::NONE {
                choices[at] = Choice::new(u32::from(longer) + dislike + (whim >> (2 * at)) % 4, at);
            }
        }
        loop {
            let at = choices.into_iter().fold(Choice::NONE, Choice::min).turning()?;
            let dir = turnings[at].dir;
            let next = grid.step(from, dir);
            choices[at] = Choice::NONE;
            // Fire on one unit hits all in its hex, so near the enemy it does not even pass through a stack.
            let piles_up = enemies.within_2_of(dir)
                && self.crowding(view, unit, next) > 1
                && !heading.ends_at(self.board.grid(), next);
            if !piles_up
                && next != came_from
                && view.has_room(unit, next)
                && view.is_safe(next)
                && view.orders_allow(unit, from, next, pace.means(self.board.counter(unit)))
            {
                return Some(dir);
            }
        }
    }

    /// Infiltrators keep clear of their own rockets, and vehicles of guns that are ready for them and of fresh wrecks.
    #[inline]
    fn holds_back(&self, view: View, unit: UnitId, next: Cell) -> bool {
        if view.open.phase == Phase::Infiltration {
            return self.is_under_rockets(view, next) || view.is_near_enemy(next, 1);
        }
        let board = self.board;
        let movement = &self.study.doctrine.movement;
        let mut covered = self.traps.get().contains(&next) && view.turns_left() > 1;
        if board.counter(unit).class.is_vehicle() && view.turns_left() > movement.hurry.into() {
            board.sight.table.scan(
                next,
                view.visibility(next).min(movement.gun_respect.into()),
                view.enemies(),
                |cell, _| {
                    covered |=
                        view.open.stack(cell).any(|(id, gun)| board.counter(id).gun > 0 && !gun.is(UNREADY));
                },
            );
        }
        covered
    }

    /// By one of the nearer hexes of its entry area.
    fn enter(&self, hq: &mut Hq, March { unit, heading, pace, .. }: March, dice: &mut Dice) {
        let view = hq.view();
        let mut best = None;
        for cell in self.board.force_of(unit).zone.iter() {
            if pace == Pace::Drive
                && self.board.ground(cell).roads == 0
                && self.board.rulings.vehicles_road_bound
            {
                continue;
            }
            let way = if let Heading::Along(route) = heading { route.field.at(cell).into() } else { 0u32 };
            let key = Some((std::cmp::Reverse(way + dice.below(32)), cell));
            if key > best && view.is_safe(cell) && view.check_entry(unit, cell, pace).is_ok() {
                best = key;
            }
        }
        if let Some((_, cell)) = best {
            hq.order(Order::Enter { unit, cell, pace });
        }
    }
}
