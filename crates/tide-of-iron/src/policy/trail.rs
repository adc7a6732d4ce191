//! Following the way to a goal, and getting round what is in it.

use super::aims::HEX;
use super::danger::Class;
use super::march::{Options, WAY};
use super::walker::{Leg, Site, Walker};
use crate::board::{Allowance, POINT, Traits};
use crate::orders::Step;
use crate::state::Marks;
use arrayvec::ArrayVec;
use sandtable_geometry::hex::{Cell, Dir};

/// The steps of a move that may bring it no nearer.
const SIDESTEPS: u8 = 2;
/// The most steps along the way, which leaves room in a route for what may follow.
const MOST_STEPS: usize = 26;

impl Walker<'_> {
    /// Follows the way as far as the unit can, or need, and offers each end that it passes.
    #[inline(always)]
    pub(crate) fn walk(&self, options: &mut Options) {
        let view = self.view;
        let actor = self.actor;
        let enemy = view.side.enemy();
        let can_assault = !actor.is(Traits::VEHICLE | Traits::HEAVY_WEAPON);
        let mut site = self.site(actor.cell);
        let mut danger = self.outlook.at(actor.cell);
        let mut leg = self.start(site, danger);
        if actor.is_aboard {
            if !self.dismount(&mut leg, options) {
                return;
            }
        } else if actor.is(Traits::HEAVY_WEAPON) && !options.wants(self.hope(&leg, site), || false) {
            // It cannot fire on the move, and nothing within reach could beat its fire.
            return;
        } else if danger.all() > 0 && can_assault {
            for dir in Dir::ALL {
                let cell = view.board.step(actor.cell, dir);
                if view.spot(cell).has(enemy) {
                    self.offer_assault(&leg, cell, options);
                }
            }
        } else if danger.all() > 0 && actor.is(Traits::TRUCK) {
            self.offer_escapes(&leg, options);
        }
        let storms_goal = can_assault && view.spot(self.goal).has(enemy);
        // The legs that end under fire with cover beside them.
        let mut forks = ArrayVec::<Leg, MOST_STEPS>::new();
        let mut sidesteps = 0;
        let mut last = actor.cell;
        while usize::from(leg.steps) < MOST_STEPS {
            let Site { cell, way, .. } = site;
            if way.has_shelter && danger.all() > 0 && self.class != Class::Soft && leg.march.has_points(2) {
                forks.push(leg);
            }
            if i32::from(way.left) <= self.radius && view.can_stop(&leg.march) {
                break;
            }
            let Some(first) = way.steps.first(|| self.lots.of(cell.index())) else { break };
            let next = view.board.step(cell, first);
            if self.would_overtake(cell, next) {
                break;
            }
            let is_by_goal = storms_goal && view.board.distance(cell, self.goal) == 1;
            if is_by_goal && cell != actor.cell {
                self.offer_assault(&leg, self.goal, options);
            }
            let ahead = view.spot(next);
            let step = if view.is_plain(&leg.march, ahead) && way.left > 0 {
                if !view.go_plain(&mut leg.march, first) {
                    break;
                }
                site = Site { cell: next, way: &self.ways[next.index()], spot: ahead };
                last = cell;
                Step::Go(first)
            } else {
                std::hint::cold_path();
                if can_assault && !is_by_goal && cell != actor.cell && ahead.has(enemy) {
                    self.offer_assault(&leg, next, options);
                }
                let Some(step) = self.way_round(&mut leg, first, last, &mut sidesteps) else { break };
                site = self.site(leg.march.at);
                last = if site.cell == cell { last } else { cell };
                step
            };
            options.way[usize::from(leg.steps) % WAY] = step;
            leg.steps += 1;
            danger = self.face(&mut leg, site);
            self.offer(&leg, site, None, danger, options);
        }
        // The furthest are the likeliest, and may spare a look at the rest.
        for fork in forks.iter().rev() {
            self.offer_shelters(fork, options);
        }
        options.is_watched = leg.risk > 0;
    }

    /// Says whether the unit can get out of its vehicle.
    #[cold]
    fn dismount(&self, leg: &mut Leg, options: &mut Options) -> bool {
        let can_dismount = self.view.take(&mut leg.march, Step::Dismount);
        if can_dismount {
            options.way[0] = Step::Dismount;
            leg.steps += 1;
            self.offer(leg, self.site(leg.march.at), None, self.outlook.at(leg.march.at), options);
        }
        can_dismount
    }

    /// Whether a step takes transport further past the place where it must wait. A bridge truck drives on to the river.
    #[inline]
    fn would_overtake(&self, from: Cell, to: Cell) -> bool {
        self.limit.is_some_and(|(ways, least)| {
            ways[to.index()].left < least.min(ways[from.index()].left) && !self.actor.is(Traits::BRIDGING)
        })
    }

    /// A tank clears what it can from the `first` choice of step. Otherwise the unit takes the best step that is open,
    /// and stops if it is merely out of points.
    #[inline(never)]
    fn way_round(&self, leg: &mut Leg, first: Dir, last: Cell, sidesteps: &mut u8) -> Option<Step> {
        let view = self.view;
        let cell = leg.march.at;
        let way = &self.ways[cell.index()];
        let is_blocked = view.spot(view.board.step(cell, first)).hulks > 0;
        if self.class == Class::Tank && is_blocked && view.take(&mut leg.march, Step::Push(first)) {
            leg.outlay -= self.commander.heuristic.doctrine.column.push.0 * HEX * self.press;
            // Half of a smaller allowance is less, so a push is planned only as part of an advance.
            leg.fighting = Allowance::default();
            return Some(Step::Push(first));
        }
        let furthest = if *sidesteps < SIDESTEPS { way.left + POINT as i16 } else { way.left - 1 };
        for dir in way.steps.starting_with(first).take(4) {
            let to = view.board.step(cell, dir);
            let left = self.ways[to.index()].left;
            if left > furthest || to == last {
                continue;
            }
            let spot = view.spot(to);
            if spot.is(Marks::WATER) && !(to == self.goal && self.actor.is(Traits::BRIDGING))
                || self.class != Class::Tank && spot.has(view.side.enemy())
            {
                continue;
            }
            if dir != first {
                leg.march = leg.march.unshoved();
            }
            if view.go(&mut leg.march, dir) {
                *sidesteps += u8::from(left >= way.left);
                return Some(Step::Go(dir));
            }
            if spot.count == 0 && spot.hulks == 0 && !spot.is(Marks::WATER) {
                break;
            }
        }
        None
    }
}
