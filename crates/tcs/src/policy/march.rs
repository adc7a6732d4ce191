//! One unit's move: a walk down its route, planned so that it does not end in a stack, then made.

use super::heading::Heading;
use super::tactician::Tactician;
use crate::board::{Bearing, Means, PROHIBITED, Route, Turning, UnitId};
use crate::orders::{Order, Pace};
use crate::spec::Class;
use crate::state::{Phase, Status, UnitState};
use crate::view::{Hq, View};
use arrayvec::ArrayVec;
use sandtable_core::{Dice, Lots};
use sandtable_geometry::hex::{Cell, Dir, Nearby};

/// A hex's lot counts for up to four sixths of a point on foot, which spreads units over ways of about equal length.
const LOTS_TO_A_SIXTH: i32 = 64;
/// The harm for which a route pays `fear` sixths of a point.
const FEARED_HARM: i32 = 16;
/// A vehicle that wants an escort has one when a platoon is this near.
const ESCORT_WITHIN: u32 = 2;

#[derive(Clone, Copy)]
pub struct March<'a> {
    pub unit: UnitId,
    pub heading: Heading<'a>,
    pub pace: Pace,
    /// It stops on coming this near the enemy. At 0 nothing stops it.
    pub stand_off: u8,
    /// It also stops on seeing him within this range.
    pub post: u8,
    /// Its goal is far enough off to be worth skirting the enemy for.
    pub wary: bool,
}

impl<'a> March<'a> {
    /// One that stops for nothing.
    pub fn on_foot(unit: UnitId, route: &'a Route) -> March<'a> {
        March {
            unit,
            heading: Heading::Along(route),
            pace: Pace::CrossCountry,
            stand_off: 0,
            post: 0,
            wary: false,
        }
    }
}

/// One of a hex's turnings, as a unit rates it.
#[derive(Clone, Copy)]
struct Step {
    dir: Dir,
    cost: i32,
    /// The harm that it expects on entering, if it has reckoned that.
    danger: Option<i32>,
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
        if is_free(state) && state.is(Status::MOVED) && view.open.phase == Phase::Action {
            self.charge(hq, unit);
        }
        let view = hq.view();
        let state = view.unit(unit);
        if is_free(state)
            && state.is(Status::MOVING)
            && (view.open.phase == Phase::Action || state.is(Status::MOVED))
        {
            // A vehicle in Move Mode cannot answer what drives up to it.
            let range =
                if is_vehicle { Nearby::FARTHEST } else { self.study.doctrine.movement.deploy_range.0 };
            let exposed = balked || view.is_near_enemy(state.cell, range) || self.goes_to_ground(view, unit);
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

    /// Says whether it stops short of the enemy's fire, or at a post from which it sees him.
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
        let lots = Lots::draw(dice);
        let mut from = state.cell;
        let mut came_from = Cell::NOWHERE;
        let mut clear_to = 0;
        let hides =
            matches!(heading, Heading::Along(route) if std::ptr::eq(route, &self.study.survey.shelter.route));
        let timid = !acts || counter.class.is_vehicle();
        let mut balked = false;
        let tolerance = if stand_off > 0 && !timid { self.tolerance(view, unit) } else { None };
        while allowance > 0 && !path.is_full() && (path.is_empty() || spent < allowance) {
            if view.is_near_enemy(from, stand_off) && !(edges && path.is_empty())
                || hides && !self.study.survey.shelter.can_hide_better(from)
            {
                break;
            }
            if self.is_post(view, from, march.post) && (path.is_empty() || clear_to == path.len()) {
                balked = true;
                break;
            }
            let Some(Step { dir, danger, .. }) = self.next_step(view, march, came_from, from, lots) else {
                break;
            };
            let ground = board.ground(from);
            let next = board.grid().step(from, dir);
            // Roads are quick, and a trap under fire. Some ground can be crossed in no other way.
            let is_only_way = ground.cost(Means::Foot, dir) == PROHIBITED;
            let is_quiet = || !view.is_near_enemy(next, 3) && danger.is_none_or(|danger| danger == 0);
            let by_road = walks && acts && ground.has_road(dir) && (is_only_way || is_quiet());
            let pace = if by_road { Pace::Road } else { march.pace };
            if ground.cost(pace.means(counter), dir) == PROHIBITED {
                break;
            }
            let danger = || danger.unwrap_or_else(|| self.dangers.on_foot(view, unit, next));
            spent += u16::from(ground.cost(pace.means(counter), dir));
            if spent > allowance && !(walks && fresh && path.is_empty()) {
                break;
            } else if timid && self.holds_back(view, unit, next)
                || tolerance.is_some_and(|most| danger() > most)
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

    /// Whether a hex sees the enemy within some range.
    #[inline]
    fn is_post(&self, view: View, cell: Cell, range: u8) -> bool {
        let is_seen = |enemy, range| {
            (range <= view.seen_within(enemy) && view.is_clear(cell, enemy, range)).then_some(())
        };
        range > 0 && self.board.sight.table.find(cell, range.into(), view.enemies(), is_seen).is_some()
    }

    /// The unit's goal, and the bearings of its friends next to that, if the enemy is in it and it is near a hex.
    #[inline]
    fn to_outflank(&self, view: View, unit: UnitId, from: Cell) -> Option<(Cell, u16)> {
        let goal = self.aim_of(unit)?.cell;
        let is_near = view.enemies().contains(goal) && self.board.grid().distance(from, goal) <= 3;
        let sides = is_near.then(|| view.friends().nearby(goal).sides())?;
        Some((goal, sides.fold(0, |bearings, side| bearings | Bearing::of(side).bit())))
    }

    /// The legal turning that is shortest, allowing for friends, enemies and their fire.
    #[inline(always)]
    fn next_step(&self, view: View, march: March, came_from: Cell, from: Cell, lots: Lots) -> Option<Step> {
        let grid = self.board.grid();
        let March { unit, heading, pace, .. } = march;
        let friends = view.friends().nearby(from);
        let enemies = view.enemies().nearby(from);
        let means = pace.means(self.board.counter(unit));
        let movement = &self.study.doctrine.movement;
        let walks = pace != Pace::Drive;
        let fear = if walks && view.open.phase == Phase::Action { i32::from(movement.fear) } else { 0 };
        let beset = if enemies.within(3) { self.to_outflank(view, unit, from) } else { None };
        let outflanks = |cell: Cell| {
            beset.is_some_and(|(goal, others)| {
                grid.distance(cell, goal) <= 2 && self.board.bearing(goal, cell).crosses(others)
            })
        };
        let avoidance = i32::from(movement.avoidance) * i32::from(march.wary);
        let mut best: Option<Step> = None;
        for Turning { dir, longer } in heading.turnings(self.board, from, means) {
            if longer == Turning::NONE {
                continue;
            }
            let next = grid.step(from, dir);
            let sixths = i32::from(longer)
                + i32::from(movement.crowding) * i32::from(friends.has(dir))
                + avoidance * i32::from(enemies.within_2_of(dir))
                - i32::from(movement.flank) * i32::from(outflanks(next));
            let is_better = |cost: i32| best.is_none_or(|best| cost < best.cost);
            if !is_better(LOTS_TO_A_SIXTH * sixths) {
                continue;
            }
            let lot = lots.of(next.index());
            let mut cost = LOTS_TO_A_SIXTH * sixths + if walks { lot } else { lot / 4 };
            // Fire on one unit hits all in its hex, so near the enemy it does not even pass through a stack.
            let piles_up = || {
                enemies.within_2_of(dir)
                    && self.crowding(view, unit, next) > 1
                    && !heading.ends_at(grid, next)
            };
            let is_open = is_better(cost)
                && next != came_from
                && !piles_up()
                && view.has_room(unit, next)
                && view.is_safe(next)
                && view.orders_allow(unit, from, next, means);
            if is_open {
                let danger = (fear > 0).then(|| self.dangers.on_foot(view, unit, next));
                cost += LOTS_TO_A_SIXTH * fear * danger.unwrap_or(0) / FEARED_HARM;
                if is_better(cost) {
                    best = Some(Step { dir, cost, danger });
                }
            }
        }
        best
    }

    /// Infiltrators keep clear of their own rockets. Vehicles keep clear of fresh wrecks and, until late, of guns
    /// that can hurt them and of an enemy that no platoon has come up to.
    #[inline]
    fn holds_back(&self, view: View, unit: UnitId, next: Cell) -> bool {
        if view.open.phase == Phase::Infiltration {
            return self.is_under_rockets(view, next) || view.is_near_enemy(next, 1);
        }
        let movement = &self.study.doctrine.movement;
        let danger = || self.dangers.driving(view, unit, next);
        let is_alone = || movement.escort && view.is_near_enemy(next, 1) && !self.has_escort(view, next);
        self.traps.get().contains(&next) && view.turns_left() > 1
            || view.turns_left() > movement.hurry.into()
                && (danger() > movement.vehicles_nerve.into() || is_alone())
    }

    fn has_escort(&self, view: View, cell: Cell) -> bool {
        let mut has_escort = false;
        self.board.sight.table.scan_all(cell, ESCORT_WITHIN, view.friends(), |near, _| {
            has_escort |=
                view.open.stack(near).any(|(id, _)| self.board.counter(id).class == Class::Infantry);
        });
        has_escort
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
            let key = Some((std::cmp::Reverse(256 * way + dice.below(256 * 32)), cell));
            if key > best && view.is_safe(cell) && view.check_entry(unit, cell, pace).is_ok() {
                best = key;
            }
        }
        if let Some((_, cell)) = best {
            hq.order(Order::Enter { unit, cell, pace });
        }
    }
}
