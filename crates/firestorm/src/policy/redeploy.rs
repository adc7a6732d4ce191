//! Landings and strategic moves. Units are posted one at a time, the strongest first, where each adds most.

use super::odds::SURE;
use super::posts::{Post, Targets};
use super::worth::Appraisal;
use crate::board::{ALLIED, Board, GERMAN, Terrain, Unit};
use crate::orders::Move;
use crate::sets::{By, Id, Sector, Sectors, Set, UnitId, Units};
use crate::spec::Arm;
use crate::view::View;
use sandtable_core::Side;

/// One side's strategic moves, in progress.
#[derive(Clone)]
pub struct Redeployment {
    /// The side's units, those that give most for their supply first.
    order: Vec<UnitId>,
    next: usize,
    /// For each unit, those that would do as well anywhere; and the units that have their posts.
    twins: By<UnitId, Units>,
    posted: Units,
    /// The place in that order of the next unit that may land.
    next_afloat: usize,
    /// The sectors that may need a garrison.
    sectors: Sectors,
    posts: By<Sector, Post>,
    /// Those with no room, but for those that are `stale` and where the `moving` unit has ended.
    full: Sectors,
    stale: Sectors,
    moving: Option<UnitId>,
    /// The sectors whose reach is known, and that reach with the part of it that is safe.
    surveyed: Sectors,
    reaches: By<Sector, [Sectors; 2]>,
    /// The sectors from which a unit has found no far post worth the march.
    settled: Sectors,
}

impl Redeployment {
    pub fn new(board: &Board, side: Side) -> Redeployment {
        let mut order: Vec<UnitId> = board.roster.armies[side].all.iter().collect();
        order.sort_by_key(|&unit| {
            let unit = board.unit(side, unit);
            let values = (0..board.charts.terrains.len()).filter_map(|at| unit.values.at(Terrain::new(at)));
            -100 * values.sum::<i32>() / (2 + i32::from(unit.cost.attack))
        });
        let army = &board.roster.armies[side];
        let traits = |unit: &Unit| (unit.values, unit.zone, unit.arm, unit.cost.attack, unit.cost.defence);
        Redeployment {
            order,
            next: 0,
            twins: By::from_fn(|unit| army.those(|other| traits(other) == traits(&army.units[unit]))),
            posted: Set::NONE,
            next_afloat: 0,
            sectors: Set::NONE,
            posts: By::default(),
            full: Set::NONE,
            stale: Set::NONE,
            moving: None,
            surveyed: Set::NONE,
            reaches: By::default(),
            settled: Set::NONE,
        }
    }

    /// The posts are the front, and the prizes within two sectors behind it.
    pub fn plan(&mut self, appraisal: &mut Appraisal, view: View, targets: &mut Targets) {
        let side = appraisal.side;
        let links = &view.board.map.links;
        let own = view.state.held[side];
        let army = &view.state.armies[side];
        let front = links.around(view.state.held[side.enemy()]) & own;
        let behind =
            (links.within(front, own, 2) - front).iter().filter(|&sector| appraisal.is_prize(sector));
        self.sectors = front | behind.collect();
        self.next = 0;
        self.posted = view.state.turn.moved[side];
        self.surveyed = Set::NONE;
        self.settled = Set::NONE;
        self.full = Set::NONE;
        self.stale = army.occupied;
        self.sectors.iter().for_each(|sector| self.posts[sector] = appraisal.post(view, sector, targets));
        for unit in army.on_map & view.state.turn.moved[side] {
            appraisal.join(&mut self.posts[army.at[unit]], unit);
        }
    }

    pub fn next_move(&mut self, appraisal: &Appraisal, view: View) -> Option<Move> {
        let side = appraisal.side;
        let stale = self.stale | self.moving.map_or(Set::NONE, |unit| Set::only(view.place_of(side, unit)));
        self.full =
            (self.full - stale) | stale.iter().filter(|&sector| view.room(side, sector) == 0).collect();
        while let Some(&unit) = self.order.get(self.next) {
            if (view.state.armies[side].on_map - self.posted).has(unit) {
                let from = view.place_of(side, unit);
                let to = self.destination(appraisal, view, unit, from);
                // Its like that is there already stays, so that two do not just change places.
                let twin =
                    ((view.stack(side, to) & self.twins[unit]) - self.posted).first().filter(|_| to != from);
                appraisal.join(&mut self.posts[to], twin.unwrap_or(unit));
                self.posted |= Set::only(twin.unwrap_or(unit));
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

    #[inline(always)]
    fn destination(&mut self, appraisal: &Appraisal, view: View, unit: UnitId, from: Sector) -> Sector {
        let side = appraisal.side;
        let board = view.board;
        let doctrine = &appraisal.study.doctrine.posts;
        if !self.surveyed.has(from) {
            let reach = view.reach(side, from);
            let safe = if side == GERMAN { view.safe_reach(from) | view.ways(side).of(from) } else { reach };
            self.surveyed = self.surveyed.with(from);
            self.reaches[from] = [reach.without(from), safe];
        }
        let [reach, safe] = self.reaches[from];
        let is_crowded = !board.is_roomy(from) & (view.stack(side, from).len() as u8 > board.limits.stacking);
        let staying = appraisal.gain(&self.posts[from], unit) * i64::from(self.sectors.has(from));
        let staying = if is_crowded { -1 } else { staying + SURE * doctrine.inertia.0 };
        // The gain is packed above the sector, so that the greatest is found without a branch.
        let open = (reach & self.sectors) - self.full;
        let mut best = staying << 8 | from.index() as i64;
        for to in open & safe {
            best = best.max(appraisal.gain(&self.posts[to], unit) << 8 | to.index() as i64);
        }
        let risk = SURE * appraisal.unit(view, side, true) * doctrine.interdiction.0 / 100;
        for to in open - safe {
            let gain = appraisal.gain(&self.posts[to], unit);
            let sixths_astray = i64::from(appraisal.study.distance[from][to].clamp(2, 6));
            best = best.max(
                (gain - (gain * sixths_astray + risk * (sixths_astray - 1)) / 6) << 8 | to.index() as i64,
            );
        }
        let chosen = Sector::new(best as u8 as usize);
        let highest = best >> 8;
        let has_time = view.state.round + 1 < board.calendar.last_round();
        let is_idle =
            has_time & (highest < SURE * (doctrine.inertia.0 + doctrine.later.0)) | !self.sectors.has(chosen);
        if is_idle & !self.settled.has(from) {
            return self.stage(appraisal, view, unit, from, highest).unwrap_or(chosen);
        }
        chosen
    }

    /// The first leg toward a post out of reach, if one promises more than `highest`.
    fn stage(
        &mut self,
        appraisal: &Appraisal,
        view: View,
        unit: UnitId,
        from: Sector,
        highest: i64,
    ) -> Option<Sector> {
        let side = appraisal.side;
        let distance = &appraisal.study.distance;
        let [reach, safe] = self.reaches[from];
        let far = view.ways(side).flood(reach, view.passable(side)) - reach.with(from);
        let promise =
            |goal: Sector| appraisal.gain(&self.posts[goal], unit) / i64::from(distance[from][goal].max(1));
        let goal =
            (far & self.sectors).iter().map(|goal| (promise(goal), goal)).max_by_key(|&(promise, _)| promise);
        let goal = goal.filter(|&(promise, _)| promise > highest);
        self.settled |= Set::only(from).when(goal.is_none());
        let (_, goal) = goal?;
        (reach - self.full).iter().min_by_key(|&stage| (distance[goal][stage], !safe.has(stage)))
    }

    pub fn restart_landings(&mut self) {
        self.next_afloat = 0;
    }

    /// The next unit worth landing, on the beach that has most supply.
    pub fn next_landing(&mut self, appraisal: &Appraisal, view: View) -> Option<Move> {
        let thrift = appraisal.study.doctrine.supply.as_ref();
        let afloat = view.afloat();
        let funds = view.funds(view.state.held[ALLIED]);
        let rest = self.order[self.next_afloat..].iter().inspect(|_| self.next_afloat += 1);
        rest.filter(|&&unit| afloat.has(unit)).find_map(|&unit| {
            let listed = view.board.unit(ALLIED, unit);
            let keep = thrift.map_or(0, |thrift| match listed.pays_as {
                Arm::Infantry => thrift.land_infantry_above.0,
                Arm::Artillery => thrift.land_artillery_above.0,
                _ => thrift.land_armour_above.0,
            });
            let beaches =
                view.landing_beaches(unit).when(i64::from(funds.of(view.account(listed.zone))) > keep);
            Some(Move { unit, to: beaches.iter().max_by_key(|&beach| view.state.stock[beach])? })
        })
    }
}
