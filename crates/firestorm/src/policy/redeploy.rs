//! Landings and strategic moves. Units are posted one at a time, the strongest first, where each adds most.

use super::evaluation::Evaluation;
use super::posts::{Post, Targets};
use crate::board::{ALLIED, GERMAN, SURE};
use crate::orders::Move;
use crate::sets::{By, Sector, Sectors, Set, UnitId, Units};
use crate::spec::Arm;
use crate::view::View;

/// Where a strategic move from one sector can end.
#[derive(Clone, Copy, Default)]
struct Reach {
    all: Sectors,
    /// With no roll for interdiction.
    safe: Sectors,
}

/// One side's strategic moves, in progress.
#[derive(Clone, Default)]
pub(crate) struct Redeployment {
    /// The next unit to be posted and the next that may land, as places in the order of merit.
    next: usize,
    next_afloat: usize,
    /// The units that have their posts.
    posted: Units,
    /// The sectors that may need a garrison.
    sectors: Sectors,
    posts: By<Sector, Post>,
    /// Those with no room, but for those that are `stale` and where the `moving` unit has ended.
    full: Sectors,
    stale: Sectors,
    moving: Option<UnitId>,
    /// The sectors whose reach is known.
    known: Sectors,
    reaches: By<Sector, Reach>,
    /// The sectors from which a unit has found no far post worth the march.
    settled: Sectors,
}

impl Redeployment {
    /// The posts are the front, and the prizes within two sectors behind it.
    pub(crate) fn plan(&mut self, evaluation: &mut Evaluation, view: View, targets: &mut Targets) {
        let side = evaluation.side;
        let links = &view.board.map.links;
        let own = view.state.held[side];
        let army = &view.state.armies[side];
        let front = links.around(view.state.held[side.enemy()]) & own;
        let behind =
            (links.within(front, own, 2) - front).iter().filter(|&sector| evaluation.is_prize(sector));
        self.sectors = front | behind.collect();
        self.next = 0;
        self.posted = view.state.turn.moved[side];
        self.known = Set::NONE;
        self.settled = Set::NONE;
        self.full = Set::NONE;
        self.stale = army.occupied;
        self.sectors.iter().for_each(|sector| self.posts[sector] = evaluation.post(view, sector, targets));
        for unit in army.on_map & view.state.turn.moved[side] {
            evaluation.join(&mut self.posts[army.at[unit]], unit);
        }
    }

    pub(crate) fn next_move(&mut self, evaluation: &Evaluation, view: View) -> Option<Move> {
        let side = evaluation.side;
        let stale = self.stale | self.moving.map_or(Set::NONE, |unit| Set::only(view.place_of(side, unit)));
        self.full =
            (self.full - stale) | stale.iter().filter(|&sector| view.room(side, sector) == 0).collect();
        while let Some(&unit) = evaluation.army.by_merit.get(self.next) {
            if (view.unmoved(side) - self.posted).has(unit) {
                let from = view.place_of(side, unit);
                let to = self.destination(evaluation, view, unit, from);
                // As a fallback, it may not have seen the moves that filled that sector.
                if to != from && view.room(side, to) == 0 {
                    self.full.add(to);
                    continue;
                }
                // Its like that is there already stays, so that two do not just change places.
                let twin = ((view.stack(side, to) & evaluation.army.twins[unit]) - self.posted)
                    .first()
                    .filter(|_| to != from);
                let garrison = twin.unwrap_or(unit);
                evaluation.join(&mut self.posts[to], garrison);
                self.posted.add(garrison);
                if to != from && twin.is_none() {
                    self.stale = Set::only(from);
                    self.moving = Some(unit);
                    return Some(Move { unit, to });
                }
            } else {
                self.next += 1;
            }
        }
        None
    }

    #[inline]
    fn destination(&mut self, evaluation: &Evaluation, view: View, unit: UnitId, from: Sector) -> Sector {
        let side = evaluation.side;
        let board = view.board;
        let doctrine = &evaluation.strategy.doctrine.posts;
        if !self.known.has(from) {
            let reach = view.reach(side, from);
            let safe = if side == GERMAN { view.safe_reach(from) | view.ways(side).of(from) } else { reach };
            self.known.add(from);
            self.reaches[from] = Reach { all: reach.without(from), safe };
        }
        let Reach { all: reach, safe } = self.reaches[from];
        let is_crowded = !board.is_roomy(from) && view.stack(side, from).len() > board.limits.stacking.into();
        let staying = evaluation.gain(&self.posts[from], unit) * i64::from(self.sectors.has(from));
        let staying = if is_crowded { -1 } else { staying + SURE * doctrine.inertia.0 };
        let open = (reach & self.sectors) - self.full;
        let mut chosen = from;
        let mut highest = staying;
        let mut weigh = |sector: Sector, score: i64| {
            let is_luckier = || (evaluation.lot(sector), sector.0) > (evaluation.lot(chosen), chosen.0);
            if score > highest || score == highest && is_luckier() {
                chosen = sector;
                highest = score;
            }
        };
        for to in open & safe {
            weigh(to, evaluation.gain(&self.posts[to], unit));
        }
        let risk = SURE * evaluation.unit(view, side, true) * doctrine.interdiction.0 / 100;
        for to in open - safe {
            let gain = evaluation.gain(&self.posts[to], unit);
            let sixths_astray = i64::from(evaluation.lookups.distance[from][to].clamp(2, 6));
            let expected_loss = (gain * sixths_astray + risk * (sixths_astray - 1)) / 6;
            weigh(to, gain - expected_loss);
        }
        let has_time = view.state.round + 1 < board.calendar.last_round();
        let gains_little = highest < SURE * (doctrine.inertia.0 + doctrine.later.0);
        let is_idle = has_time && gains_little || !self.sectors.has(chosen);
        if is_idle && !self.settled.has(from) {
            return self.stage(evaluation, view, unit, from, highest).unwrap_or(chosen);
        }
        chosen
    }

    /// The first leg toward a post out of reach, if one promises more than `highest`.
    fn stage(
        &mut self,
        evaluation: &Evaluation,
        view: View,
        unit: UnitId,
        from: Sector,
        highest: i64,
    ) -> Option<Sector> {
        let side = evaluation.side;
        let distance = &evaluation.lookups.distance;
        let Reach { all: reach, safe } = self.reaches[from];
        let far = view.ways(side).flood(reach, view.passable(side)) - reach.with(from);
        let promise =
            |goal: Sector| evaluation.gain(&self.posts[goal], unit) / i64::from(distance[from][goal].max(1));
        let goal = (far & self.sectors)
            .iter()
            .map(|goal| (promise(goal), goal))
            .max_by_key(|&(promise, goal)| (promise, evaluation.lot(goal)));
        let goal = goal.filter(|&(promise, _)| promise > highest);
        self.settled |= Set::only(from).when(goal.is_none());
        let (_, goal) = goal?;
        (reach - self.full)
            .iter()
            .min_by_key(|&stage| (distance[goal][stage], !safe.has(stage), evaluation.lot(stage)))
    }

    pub(crate) fn restart_landings(&mut self) {
        self.next_afloat = 0;
    }

    /// The next unit worth landing, on the beach that has most supply.
    pub(crate) fn next_landing(&mut self, evaluation: &Evaluation, view: View) -> Option<Move> {
        let supply = evaluation.strategy.doctrine.supply.as_ref();
        let afloat = view.afloat();
        let funds = view.funds(view.state.held[ALLIED]);
        let rest = evaluation.army.by_merit[self.next_afloat..].iter().inspect(|_| self.next_afloat += 1);
        rest.filter(|&&unit| afloat.has(unit)).find_map(|&unit| {
            let listed = view.board.unit(ALLIED, unit);
            let keep = supply.map_or(0, |supply| match listed.pays_as {
                Arm::Infantry => supply.land_infantry_above.0,
                Arm::Artillery => supply.land_artillery_above.0,
                _ => supply.land_armour_above.0,
            });
            let beaches =
                view.landing_beaches(unit).when(i64::from(funds.of(view.account(listed.zone))) > keep);
            let to = beaches.iter().max_by_key(|&beach| (view.state.stock[beach], evaluation.lot(beach)))?;
            Some(Move { unit, to })
        })
    }
}
