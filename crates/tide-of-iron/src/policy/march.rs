//! Where a unit could move to: along the way to its goal, or into cover beside it.

use super::commander::Commander;
use super::heuristic::POINT_VALUE;
use super::intelligence::{Danger, class_of};
use super::ways::{Sides, Way};
use crate::board::{Mobility, POINT, Traits};
use crate::orders::{Route, Step};
use crate::state::Marks;
use crate::units::{UnitId, Units};
use crate::view::{March, Pace, View};
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir};

const HEX: i32 = POINT as i32;
/// The steps of a move that may bring it no nearer.
const SIDESTEPS: u8 = 2;
/// The hexes of progress that it is worth to get a bridge truck into the river.
const BRIDGE_HEXES: i32 = 12;

/// The 64ths of a hit from which a tank wants another beside it, and the hexes within which one counts.
const DANGEROUS: u16 = 32;
const TROOP: u32 = 2;

/// An end for a move: so many steps along the way, and perhaps one to the side.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    steps: u8,
    aside: Option<Dir>,
    pub(crate) cell: Cell,
    /// Over staying put.
    pub(crate) value: i32,
}

impl Default for Stop {
    /// No move at all.
    fn default() -> Stop {
        Stop { steps: 0, aside: None, cell: Cell::NOWHERE, value: i32::MIN }
    }
}

#[derive(Default)]
pub struct Options {
    way: Route,
    pub(crate) advance: Stop,
    /// The best that leaves it able to attack.
    pub(crate) fighting: Stop,
    /// Each with the hex that it could assault from there.
    pub(crate) assaults: ArrayVec<(Stop, Cell), 8>,
}

impl Options {
    pub(crate) fn route(&self, stop: Stop) -> Route {
        let mut route = self.way.clone();
        route.truncate(stop.steps.into());
        route.extend(stop.aside.map(Step::Go));
        route
    }
}

/// One unit's view of the ground. Each worth is a value.
struct Walker<'a> {
    commander: &'a Commander<'a>,
    view: View<'a>,
    traits: Traits,
    class: usize,
    goal: Cell,
    ways: &'a [Way],
    radius: i16,
    /// The worth of a sixth of a point nearer, and of ending in the goal.
    press: i32,
    arrival: i32,
    /// What it loses by a 64th of a hit where it stops, and by one of op fire on the way.
    stake: i32,
    gauntlet: i32,
    /// The most 64ths that it fears, as the enemy has others to shoot at too.
    worst: i32,
    /// The worth of having a target, and under fire of each die of cover and each friend less in the hex.
    engage: i32,
    cover: i32,
    bunching: i32,
    fighting: [u16; 2],
    /// For a tank: what it costs to face fire with no other tank near, and the others.
    alone: i32,
    fellows: Units,
    /// For light vehicles and trucks: the way to the column's goal, and how near to that it may stop.
    limit: Option<(&'a [Way], i16)>,
    /// A hex in which it must leave room for tanks.
    reserved: Cell,
    /// The worth of the hex that it starts in, less all that it has gained on the way besides ground.
    base: i32,
}

impl Commander<'_> {
    /// Whether a unit is as near its goal as it need be.
    #[inline]
    pub(crate) fn is_posted(&self, view: View, unit: UnitId) -> bool {
        self.aims.of(unit).is_none_or(|aim| {
            self.heuristic.goals.left(aim.goal.into(), view.profile(unit).mobility, view.at(unit))
                <= aim.radius.into()
        })
    }

    /// A passenger stays aboard while its goal is far, its vehicle safe, and the column either moving or out of walking distance.
    pub(crate) fn rides_on(&self, view: View, unit: UnitId, carrier: UnitId, has_moved: bool) -> bool {
        let cell = view.at(carrier);
        let vehicle = view.profile(carrier);
        let left = self
            .aims
            .of(unit)
            .map_or(0, |aim| self.heuristic.goals.left(aim.goal.into(), Mobility::Foot, cell));
        let walk = self.heuristic.doctrine.column.dismount.0 * HEX * if has_moved { 1 } else { 2 };
        vehicle.movement > 0
            && left > walk
            && i32::from(self.danger(view, class_of(vehicle), cell).all) * 100
                <= 64 * self.heuristic.doctrine.column.bail_out.0
    }

    /// An engineer that ends its move under fire lays smoke, and stops a hex short to do so if the fire is heavy.
    pub(crate) fn with_smoke(&self, view: View, unit: UnitId, route: Route, stop: Stop) -> Route {
        let is_engineer = view.profile(unit).is(Traits::ENGINEER);
        let danger = if is_engineer && !route.is_full() { self.danger(view, 0, stop.cell).all } else { 0 };
        let screened = |steps: &[Step]| {
            let end = steps
                .iter()
                .try_fold(view.march(unit, Pace::Advance), |march, &step| view.stride(march, step))?;
            view.stride(end, Step::LaySmoke).filter(|_| view.can_stop(&end))?;
            Some(steps.iter().copied().chain([Step::LaySmoke]).collect())
        };
        if danger < 64 {
            return route;
        }
        let is_heavy = i32::from(danger) * self.heuristic.doctrine.march.screen.0 >= 64 * 100;
        let shorter = route.split_last().filter(|(_, steps)| is_heavy && !steps.is_empty());
        screened(&route).or_else(|| screened(shorter?.1)).unwrap_or(route.clone())
    }

    #[inline(always)]
    pub(crate) fn options(&self, view: View, unit: UnitId) -> Options {
        let profile = view.profile(unit);
        let mut options = Options::default();
        let is_content = || {
            view.ours().on_map.has(unit)
                && self.is_posted(view, unit)
                && view.lookouts(view.side.enemy(), view.at(unit), view.theirs().on_map).is_empty()
        };
        if profile.movement > 0 && !is_content() {
            self.explore(view, unit, &mut options);
        }
        options
    }

    #[inline(never)]
    fn explore(&self, view: View, unit: UnitId, options: &mut Options) {
        let heuristic = self.heuristic;
        let profile = view.profile(unit);
        let Some(aim) = self.aims.of(unit) else { return };
        let weights = &heuristic.doctrine.march;
        let load = i32::from(view.load(unit));
        let class = class_of(profile);
        let is_transport = profile.is(Traits::TRUCK) || load > 0;
        let goal = heuristic.goals.all[usize::from(aim.goal)].cell;
        let stake = (heuristic.rating(view.profile_id(unit)).stake + 15 * load)
            * [weights.caution, weights.vehicle_caution, weights.tank_caution][class].0
            * POINT_VALUE
            / 6400
            * heuristic.caution
            / 100;
        let front = |goal: usize| {
            let ways = heuristic.goals.ways(goal, Mobility::Tracked);
            Some((ways, ways[self.aims.lead?.index()].left + (heuristic.doctrine.column.gap.0 * HEX) as i16))
        };
        let arrival = if view.spot(goal).is(Marks::WATER) {
            BRIDGE_HEXES * i32::from(aim.press)
        } else {
            weights.seize.0
        };
        let mut walker = Walker {
            commander: self,
            view,
            traits: profile.traits,
            class,
            goal,
            ways: heuristic.goals.ways(aim.goal.into(), profile.mobility),
            radius: aim.radius,
            press: i32::from(aim.press) * POINT_VALUE / HEX,
            arrival: arrival * POINT_VALUE * i32::from(aim.radius == 0),
            stake,
            gauntlet: stake * weights.gauntlet.0 / 100,
            worst: if is_transport { i32::MAX } else { weights.worst.0 * 64 / 100 },
            engage: POINT_VALUE
                * if class == 2 {
                    weights.tank_engage.0
                } else {
                    weights.engage.0 * i32::from(!is_transport)
                },
            cover: weights.cover.0 * POINT_VALUE,
            bunching: weights.bunching.0 * POINT_VALUE,
            alone: weights.alone.0 * POINT_VALUE,
            fellows: if class == 2 {
                (view.board.roster.armies[view.side].tanks & view.ours().on_map) - Units::only(unit)
            } else {
                Units::NONE
            },
            fighting: view.allowance(unit, Pace::Fighting),
            limit: self.aims.objective.filter(|_| class == 1).and_then(front),
            reserved: if class == 2 { Cell::NOWHERE } else { heuristic.reserved },
            base: 0,
        };
        walker.walk(view.march(unit, Pace::Advance), options);
    }
}

impl Walker<'_> {
    /// Whether the side has other tanks, and none is near a hex.
    #[inline]
    fn is_alone(&self, cell: Cell) -> bool {
        let view = self.view;
        !self.fellows.is_empty()
            && self.fellows.of(view.side).all(|tank| view.board.distance(view.at(tank), cell) > TROOP)
    }

    /// Some sides of a hex, in this round's order.
    #[inline(always)]
    fn ordered(&self, sides: &Sides, cell: Cell) -> [Option<Dir>; 6] {
        sides.in_order(|| self.commander.aims.lots.of(cell.index()))
    }

    /// What it is worth to end in a hex, and the danger there.
    #[inline(always)]
    fn weigh(&self, cell: Cell) -> (i32, Danger) {
        let spot = self.view.spot(cell);
        let danger = self.commander.danger(self.view, self.class, cell);
        let short = i32::from((self.ways[cell.index()].left - self.radius).clamp(0, 2000));
        let under_fire = i32::from(spot.cover) * self.cover
            - i32::from(spot.count) * self.bunching
            - i32::from(danger.all).min(self.worst) * self.stake
            - i32::from(danger.all >= DANGEROUS && self.is_alone(cell)) * self.alone;
        let bonus = i32::from(cell == self.goal) * self.arrival + i32::from(danger.has_target) * self.engage;
        (bonus + under_fire * i32::from(danger.all > 0) - short * self.press, danger)
    }

    /// Keeps an end to the move if it is the best so far, and gives it back if the unit could attack from there.
    #[inline(always)]
    fn offer(
        &self,
        march: &March,
        aside: Option<Dir>,
        worth: i32,
        watching: u8,
        options: &mut Options,
    ) -> Option<Stop> {
        let is_ahead = |(ways, least): (&[Way], i16)| {
            ways[march.at.index()].left < least && !self.view.spot(march.at).is(Marks::WATER)
        };
        let spot = self.view.spot(march.at);
        let is_reserved = march.at == self.reserved && (self.class == 1 || spot.count > spot.vehicles);
        if !self.view.can_stop(march) || self.limit.is_some_and(is_ahead) || is_reserved {
            return None;
        }
        let value = worth - i32::from(watching).min(self.worst) * self.gauntlet - self.base;
        let stop = Stop { steps: options.way.len() as u8, aside, cell: march.at, value };
        let can_fight = march.fits(self.fighting);
        options.advance = if value > options.advance.value { stop } else { options.advance };
        options.fighting = if can_fight && value > options.fighting.value { stop } else { options.fighting };
        (can_fight && !march.ended).then_some(stop)
    }

    /// Offers the first of some hexes beside one that is open, or for a truck all of them.
    #[inline(never)]
    fn offer_aside(&self, march: &March, dirs: &[Option<Dir>], risk: u8, options: &mut Options) {
        for &dir in dirs.iter().flatten() {
            if let Some(next) =
                self.view.go(march.unshoved(), dir).filter(|next| !self.view.spot(next.at).is(Marks::WATER))
            {
                let (worth, danger) = self.weigh(next.at);
                if self.offer(&next, Some(dir), worth, risk.max(danger.watching), options).is_some()
                    && !self.traits.contains(Traits::TRUCK)
                {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn offer_assault(&self, stop: Stop, cell: Cell, options: &mut Options) {
        if self.view.can_assault(cell) && self.view.can_storm(stop.cell, cell) {
            _ = options.assaults.try_push((stop, cell));
        }
    }

    #[inline(always)]
    fn walk(&mut self, mut march: March, options: &mut Options) {
        let view = self.view;
        let board = self.view.board;
        let locales = &self.commander.heuristic.goals.locales;
        let can_assault = !self.traits.intersects(Traits::VEHICLE | Traits::HEAVY_WEAPON);
        let (worth, mut danger) = self.weigh(march.at);
        // It does not crowd itself.
        self.base = worth + i32::from(danger.all > 0 && !march.aboard) * self.bunching;
        if march.aboard {
            let Some(next) = view.stride(march, Step::Dismount) else { return };
            march = next;
            options.way.push(Step::Dismount);
            self.offer(&march, None, worth, 0, options);
        } else if can_assault && danger.all > 0 {
            let here = Stop { steps: 0, aside: None, cell: march.at, value: 0 };
            Dir::ALL.into_iter().for_each(|dir| self.offer_assault(here, board.step(march.at, dir), options));
        } else if self.traits.contains(Traits::TRUCK) && danger.all > 0 {
            self.offer_aside(&march, &Dir::ALL.map(Some), 0, options);
        }
        // The most op fire that any hex so far would draw.
        let mut risk = 0;
        let mut sidesteps = 0;
        let mut last = march.at;
        while options.way.remaining_capacity() > 4 {
            let way = self.ways[march.at.index()];
            if danger.all > 0 && self.class != 1 && march.has_points(2) {
                let shelters = self.ordered(&locales[march.at.index()].shelters, march.at);
                self.offer_aside(&march, &shelters[..2], risk, options);
            }
            let steps = self.ordered(&way.steps, march.at);
            let Some(first) = steps[0].filter(|_| way.left > self.radius || !view.can_stop(&march)) else {
                return;
            };
            let ahead = view.spot(board.step(march.at, first));
            let is_plain =
                !ahead.has(view.side.enemy()) && ahead.hulks == 0 && !ahead.is(Marks::WATER) && way.left > 0;
            let step = if is_plain {
                view.go(march, first).map(|next| (Step::Go(first), next))
            } else {
                self.way_round(march, &steps[..4], last, &mut sidesteps)
            };
            let Some((step, next)) = step else { return };
            last = if next.at == march.at { last } else { march.at };
            march = next;
            options.way.push(step);
            if let Step::Push(_) = step {
                self.base -= self.commander.heuristic.doctrine.column.push.0 * HEX * self.press;
                // Half of a smaller allowance is less, so a push is planned only as part of an advance.
                self.fighting = [0; 2];
            }
            let worth;
            (worth, danger) = self.weigh(march.at);
            risk = risk.max(danger.watching);
            let stop = self.offer(&march, None, worth, risk, options);
            if let Some(stop) = stop.filter(|_| can_assault && danger.all > 0 && !march.snagged) {
                let ahead = self.ordered(&self.ways[march.at.index()].steps, march.at)[0]
                    .map(|dir| board.step(march.at, dir));
                let cell = if board.distance(march.at, self.goal) == 1 { Some(self.goal) } else { ahead };
                cell.into_iter().for_each(|cell| self.offer_assault(stop, cell, options));
            }
        }
    }

    /// A tank clears what it can. Otherwise, the best step that is open: a unit that is merely out of points stops.
    #[inline(never)]
    fn way_round(
        &self,
        march: March,
        steps: &[Option<Dir>],
        last: Cell,
        sidesteps: &mut u8,
    ) -> Option<(Step, March)> {
        let way = self.ways[march.at.index()];
        let push = steps[0].filter(|_| self.class == 2).map(Step::Push);
        if let Some(pushed) = push.and_then(|push| Some((push, self.view.stride(march, push)?))) {
            return Some(pushed);
        }
        for (rank, dir) in steps.iter().copied().flatten().enumerate() {
            let to = self.view.board.step(march.at, dir);
            let left = self.ways[to.index()].left;
            let spot = self.view.spot(to);
            if to != last && (left < way.left || *sidesteps < SIDESTEPS && left <= way.left + POINT as i16) {
                match self.view.go(if rank == 0 { march } else { march.unshoved() }, dir) {
                    Some(next) if !spot.is(Marks::WATER) || to == self.goal => {
                        *sidesteps += u8::from(left >= way.left);
                        return Some((Step::Go(dir), next));
                    }
                    None if spot.count == 0 && spot.hulks == 0 && !spot.is(Marks::WATER) => return None,
                    _ => {}
                }
            }
        }
        None
    }
}
