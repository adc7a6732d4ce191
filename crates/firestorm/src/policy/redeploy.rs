//! Strategic moves. Units are posted one at a time, the strongest first, where each adds most.

use super::evaluation::Evaluation;
use super::posts::Post;
use crate::board::{ALLIED, GERMAN, Lookups, Profile, SURE};
use crate::orders::Move;
use crate::sets::{By, MOST, Sector, Sectors, Set, Units};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Side;
use std::cmp::Reverse;

/// Where a strategic move from one sector can end.
#[derive(Clone, Copy, Default)]
struct Reach {
    all: Sectors,
    /// With no roll for interdiction.
    safe: Sectors,
}

/// The room that each sector will have, after the moves planned so far.
#[derive(Clone, Default)]
struct Crowding {
    /// It is under 0 where a retreat has overstacked.
    room: By<Sector, i8>,
    /// Those with none.
    full: Sectors,
}

impl Crowding {
    #[inline]
    fn new(view: View, side: Side, capacity: &By<Sector, i8>) -> Crowding {
        let mut room = *capacity;
        view.units(side).iter().for_each(|unit| room[view.place_of(side, unit)] -= 1);
        Crowding { full: room.at_most_zero(), room }
    }

    #[inline]
    fn enter(&mut self, sector: Sector) {
        self.room[sector] -= 1;
        if self.room[sector] == 0 {
            self.full.add(sector);
        }
    }

    #[inline]
    fn leave(&mut self, sector: Sector) {
        if self.room[sector] == 0 {
            self.full.remove(sector);
        }
        self.room[sector] += 1;
    }

    #[inline]
    fn is_over_limit(&self, sector: Sector) -> bool {
        self.room[sector] < 0
    }
}

/// A move that interdiction may stop.
#[derive(Clone, Copy)]
struct Gamble {
    order: Move,
    /// Its post without it.
    post_before: Post,
}

/// One side's strategic moves, which are planned many at a time.
#[derive(Clone, Default)]
pub(crate) struct Redeployment {
    moves: ArrayVec<Move, MOST>,
    /// How many of them have been handed out.
    made: usize,
    /// The last of them, if the rest of the plan waits on it.
    gamble: Option<Gamble>,
    /// The kind of unit that is being posted, as a place in the order of merit, and which of those are still to be.
    kind: usize,
    unposted: Units,
    /// The sectors that may need a garrison.
    sectors: Sectors,
    posts: By<Sector, Post>,
    crowding: Crowding,
    /// The sectors whose reach is known.
    known: Sectors,
    reaches: By<Sector, Reach>,
    /// The sectors from which a unit has found no far post worth the march.
    settled: Sectors,
    /// What a move must gain.
    inertia: i64,
    /// A unit that adds less than this looks for a far post.
    too_little: i64,
    /// What a unit's loss on the road costs.
    risk: i64,
}

impl Redeployment {
    /// The next planned move that is still legal. The policy that this is a fallback of may have upset the plan.
    #[inline]
    pub(crate) fn next_planned(&mut self, view: View, side: Side) -> Option<Move> {
        loop {
            let order = *self.moves.get(self.made)?;
            self.made += 1;
            if view.unmoved(side).has(order.unit) && view.has_room(side, order.to) {
                return Some(order);
            }
        }
    }

    /// The next move, for which it plans on if it must.
    #[inline]
    pub(crate) fn next_move(&mut self, evaluation: &Evaluation, view: View) -> Option<Move> {
        loop {
            if let Some(order) = self.next_planned(view, evaluation.side) {
                return Some(order);
            }
            let gamble = self.gamble.take()?;
            self.resume(evaluation, view, gamble);
        }
    }

    #[inline(never)]
    pub(crate) fn plan(&mut self, evaluation: &mut Evaluation, view: View) {
        self.set_out_posts(evaluation, view);
        match evaluation.side {
            ALLIED => self.post_units(evaluation, view, ALLIED),
            GERMAN => self.post_units(evaluation, view, GERMAN),
        }
    }

    /// Plans on, now that it is known how a move through interdiction has ended.
    #[inline(never)]
    fn resume(&mut self, evaluation: &Evaluation, view: View, gamble: Gamble) {
        let Move { unit, to } = gamble.order;
        let end = view.sector_of(GERMAN, unit);
        if end != Some(to) {
            self.posts[to] = gamble.post_before;
            self.crowding.leave(to);
            if let Some(end) = end {
                evaluation.join(&mut self.posts[end], unit);
                self.crowding.enter(end);
            }
        }
        self.post_units(evaluation, view, GERMAN);
    }

    /// The posts are the front, and the prizes just behind it, as far as any unit could ever march to them.
    fn set_out_posts(&mut self, evaluation: &mut Evaluation, view: View) {
        let side = evaluation.side;
        let links = &view.board.map.links;
        let own = view.state.held[side];
        let enemys = view.state.held[side.enemy()];
        let front = links.around(enemys) & own;
        let occupied = view.state.armies[side].occupied;
        let in_reach = view.ways(side).flood(occupied, view.passable(side) | occupied);
        self.sectors = (front | links.around(front) & own & evaluation.prizes.sectors) & in_reach;
        evaluation.set_out(view, self.sectors, links.around(self.sectors) & enemys, &mut self.posts);
        for unit in view.units(side) - view.unmoved(side) {
            evaluation.join(&mut self.posts[view.place_of(side, unit)], unit);
        }
        let doctrine = &evaluation.strategy.doctrine.posts;
        let has_time = view.state.round + 1 < view.board.calendar.last_round();
        self.inertia = SURE * doctrine.inertia.0;
        self.too_little = if has_time { self.inertia + SURE * doctrine.later.0 } else { i64::MIN };
        self.risk = SURE * evaluation.unit(side, true) * doctrine.interdiction.0 / 100;
        self.crowding = Crowding::new(view, side, &evaluation.lookups.room);
        self.known = Set::NONE;
        self.settled = Set::NONE;
        self.moves.clear();
        self.made = 0;
        self.gamble = None;
        self.kind = 0;
        self.unposted = Set::ALL;
    }

    /// Goes as far as the next move that risks interdiction. `side` is our own, as a constant.
    #[inline(always)]
    fn post_units(&mut self, evaluation: &Evaluation, view: View, side: Side) {
        while let Some(&kind) = evaluation.army.kinds.get(self.kind) {
            let profile = &evaluation.army.profiles[kind.lead()];
            let mut waiting = self.unposted & view.unmoved(side) & kind;
            while let Some(unit) = waiting.first() {
                let from = view.place_of(side, unit);
                let to = self.destination(evaluation, view, side, profile, from);
                // Its like that is there already stays, so that two do not just change places.
                let staying = (view.stack(side, to) & waiting).lowest();
                if staying.any() {
                    self.posts[to].join(profile);
                    waiting -= staying;
                    continue;
                }
                let order = Move { unit, to };
                let is_gamble = side == GERMAN && !self.reaches[from].safe.has(to);
                if is_gamble {
                    self.gamble = Some(Gamble { order, post_before: self.posts[to] });
                }
                self.posts[to].join(profile);
                waiting -= waiting.lowest();
                self.crowding.leave(from);
                self.crowding.enter(to);
                self.moves.push(order);
                if is_gamble {
                    self.unposted -= kind - waiting;
                    return;
                }
            }
            self.kind += 1;
        }
    }

    #[inline(always)]
    fn reach(&mut self, view: View, side: Side, from: Sector) -> Reach {
        if !self.known.has(from) {
            let reach = view.reach(side, from);
            let safe = if side == GERMAN { view.safe_reach(from) | view.ways(side).of(from) } else { reach };
            self.known.add(from);
            self.reaches[from] = Reach { all: reach.without(from), safe };
        }
        self.reaches[from]
    }

    #[inline(always)]
    fn destination(
        &mut self,
        evaluation: &Evaluation,
        view: View,
        side: Side,
        profile: &Profile,
        from: Sector,
    ) -> Sector {
        let Reach { all: reach, safe } = self.reach(view, side, from);
        let gain = |sector: Sector| self.posts[sector].gain(&evaluation.lookups.rises, profile);
        let staying = if self.sectors.has(from) { gain(from) } else { 0 };
        let mut chosen = from;
        let mut highest = if self.crowding.is_over_limit(from) { -1 } else { staying + self.inertia };
        let open = (reach & self.sectors) - self.crowding.full;
        for to in if side == GERMAN { open & safe } else { open } {
            let score = gain(to);
            if score >= highest && (score > highest || evaluation.is_luckier(to, chosen)) {
                chosen = to;
                highest = score;
            }
        }
        // At least a third of the moves through interdiction go astray.
        let half_again = |score: i64| (3 * score + 1) >> 1;
        let mut worth_the_risk = half_again(highest);
        for to in (open - safe).when(side == GERMAN) {
            let gain = gain(to);
            if gain >= worth_the_risk {
                let sixths_astray = i64::from(evaluation.lookups.distance[from][to].clamp(2, 6));
                let score = gain - (gain * sixths_astray + self.risk * (sixths_astray - 1)) / 6;
                if score >= highest && (score > highest || evaluation.is_luckier(to, chosen)) {
                    chosen = to;
                    highest = score;
                    worth_the_risk = half_again(highest);
                }
            }
        }
        let is_idle = highest < self.too_little || !self.sectors.has(chosen);
        if is_idle && !self.settled.has(from) {
            return self.stage(evaluation, view, profile, from, highest).unwrap_or(chosen);
        }
        chosen
    }

    /// The first leg toward a post out of reach, if one promises more than `highest`. If none tempts a unit from
    /// its post, later units that add as much do not look.
    #[inline(never)]
    fn stage(
        &mut self,
        evaluation: &Evaluation,
        view: View,
        profile: &Profile,
        from: Sector,
        highest: i64,
    ) -> Option<Sector> {
        let side = evaluation.side;
        let Lookups { distance, rises, .. } = evaluation.lookups;
        let Reach { all: reach, safe } = self.reaches[from];
        let promise =
            |goal: Sector| self.posts[goal].gain(rises, profile) / i64::from(distance[from][goal].max(1));
        let far = (view.ways(side).flood(reach, view.passable(side)) - reach.with(from)) & self.sectors;
        let goal = evaluation.best_of(far, promise).filter(|&(_, promise)| promise > highest);
        if goal.is_none() && far.any() && self.sectors.has(from) {
            self.too_little = self.too_little.min(highest);
        }
        self.settled |= Set::only(from).when(goal.is_none());
        let (goal, _) = goal?;
        let merit = |stage| (Reverse(distance[goal][stage]), safe.has(stage));
        evaluation.best_of(reach - self.crowding.full, merit).map(|(stage, _)| stage)
    }
}
