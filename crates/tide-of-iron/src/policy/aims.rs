//! Each round's plan: which goal each unit makes for, how near it must get, and how hard it presses.

use super::goals::{BANKS, MOST_GOALS};
use super::heuristic::{BARRED, Heuristic};
use crate::board::{ATTACKER, DEFENDER, Features, Mobility, POINT, Traits};
use crate::state::Marks;
use crate::units::{MOST_UNITS, UnitId, Units};
use crate::view::View;
use sandtable_geometry::hex::Cell;

const HEX: i32 = POINT as i32;
/// The pull of a goal that is not to be chosen.
const NEVER: i16 = i16::MIN;
const MOST_PULL: i16 = 10_000;

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub(crate) goal: u8,
    /// It is content within this many sixths of it.
    pub(crate) radius: i16,
    /// The points that each hex nearer is worth.
    pub(crate) press: i16,
}

#[derive(Clone)]
pub struct Aims {
    aims: [Option<Aim>; MOST_UNITS],
    /// By goal: what draws the next unit, and by how much each unit lessens that.
    pulls: [i16; MOST_GOALS],
    crowding: [i16; MOST_GOALS],
    /// A bit for each goal that must be taken, and for each that somebody must stand in.
    wanted: u16,
    vacant: u16,
    /// By stretch of land and goal: [`BARRED`] if it cannot be walked to, and else 0.
    barred: [[i16; MOST_GOALS]; BANKS],
    pub(crate) is_appraised: bool,
    /// The goal of the column, if there is one.
    pub(crate) objective: Option<usize>,
    /// The hex of the first side's leading tank.
    pub(crate) lead: Option<Cell>,
}

impl Default for Aims {
    fn default() -> Aims {
        Aims {
            aims: [None; MOST_UNITS],
            pulls: [NEVER; MOST_GOALS],
            crowding: [0; MOST_GOALS],
            wanted: 0,
            vacant: 0,
            barred: [[0; MOST_GOALS]; BANKS],
            is_appraised: false,
            objective: None,
            lead: None,
        }
    }
}

impl Aims {
    #[inline]
    pub(crate) fn of(&self, unit: UnitId) -> Option<Aim> {
        self.aims[unit.number()]
    }

    /// Works out what draws units to each goal.
    pub(crate) fn appraise(&mut self, heuristic: &Heuristic, view: View) {
        let goals = &heuristic.goals;
        let weights = &heuristic.doctrine.goals;
        let side = view.side;
        let mut threats = 0u128;
        let tanks = view.exposed() & view.board.roster.armies[side.enemy()].tanks;
        for enemy in view.theirs().on_map.of(side.enemy()) {
            threats = threats.wrapping_add(goals.near[view.at(enemy).index()] << u8::from(tanks.has(enemy)));
        }
        let threats = threats.to_le_bytes();
        let held = view.objectives_held();
        self.lead = goals.rendezvous.last().and_then(|last| {
            let tanks = view.board.roster.armies[ATTACKER].tanks
                & if side == ATTACKER { view.ours().on_map } else { view.exposed() };
            let mobile = tanks.of(ATTACKER).filter(|&tank| view.profile(tank).movement > 0);
            mobile
                .map(|tank| view.at(tank))
                .min_by_key(|&cell| goals.left(last.goal, Mobility::Tracked, cell))
        });
        let lead = self.lead;
        self.wanted = 0;
        self.vacant = 0;
        self.is_appraised = true;
        for (at, goal) in goals.all.iter().enumerate().filter(|(_, goal)| !goal.is_zone) {
            let spot = view.spot(goal.cell);
            let threat = i32::from(threats[at]);
            let is_attackers =
                goal.objective.map_or(spot.holder == Some(ATTACKER), |objective| held >> objective & 1 != 0);
            let is_ours = spot.has(side) || !spot.has(side.enemy()) && is_attackers == (side == ATTACKER);
            let [has_detonator, has_charges] = [goal.detonator, goal.bridge]
                .map(|bridge| bridge.is_some_and(|bridge| view.is_mined(bridge)));
            let worth = heuristic.worths[at]
                + (2 * i32::from(has_detonator) + i32::from(has_charges && side == ATTACKER))
                    * weights.detonator.0
                    / 2;
            let is_quiet = is_ours && threat == 0 && !has_detonator;
            let pull = if is_quiet {
                worth * weights.quiet.0 / 100
            } else {
                worth + threat.min(8) * weights.threat.0 * i32::from(worth > 0)
            };
            let pull =
                pull - lead.map_or(0, |lead| view.board.distance(lead, goal.cell) as i32) * weights.remote.0;
            self.pulls[at] = pull.clamp((-MOST_PULL).into(), MOST_PULL.into()) as i16;
            self.crowding[at] = (weights.crowding.0 * 4 / (4 + threat.min(12))) as i16;
            let is_unsafe = spot.is(Marks::WATER) || has_charges && side == DEFENDER;
            self.wanted |= u16::from(!is_ours && !spot.is(Marks::WATER)) << at;
            self.vacant |= u16::from(
                !spot.has(side) && !is_unsafe && (!is_quiet || spot.holder != Some(side) && goal.pays > 0),
            ) << at;
        }
        let mut joined: [u16; BANKS] = std::array::from_fn(|bank| 1 << bank);
        for &(_, banks) in goals.crossings.iter().filter(|(cell, _)| !view.spot(*cell).is(Marks::WATER)) {
            let all = joined.iter().filter(|&&group| group & banks != 0).fold(0, |all, group| all | group);
            joined.iter_mut().filter(|group| **group & all != 0).for_each(|group| *group = all);
        }
        for (barred, group) in self.barred.iter_mut().zip(joined).take(goals.banks) {
            barred
                .iter_mut()
                .zip(&goals.all)
                .for_each(|(barred, goal)| *barred = BARRED * i16::from(goal.banks & group == 0));
        }
    }

    /// Gives a unit in a hex the goal that draws it most. A rider counts distances at a quarter, and trusts to be bridged across.
    #[inline(always)]
    pub(crate) fn assign(&mut self, heuristic: &Heuristic, view: View, unit: UnitId, cell: Cell) -> usize {
        let costs = heuristic.costs[view.profile(unit).mobility as usize][cell.index()];
        let barred = &self.barred[usize::from(heuristic.goals.locales[cell.index()].bank) % BANKS];
        let costs = match view.ours().aboard.has(unit) {
            true => costs.map(|cost| cost / 4),
            false => std::array::from_fn(|goal| costs[goal].max(barred[goal])),
        };
        self.choose(heuristic, view, unit, cell, costs)
    }

    /// The same, from what the distance to each goal costs.
    #[inline(always)]
    pub(crate) fn choose(
        &mut self,
        heuristic: &Heuristic,
        view: View,
        unit: UnitId,
        cell: Cell,
        costs: [i16; MOST_GOALS],
    ) -> usize {
        let goals = &heuristic.goals;
        let doctrine = &heuristic.doctrine;
        let profile = view.profile(unit);
        let scores: [i16; MOST_GOALS] =
            std::array::from_fn(|goal| self.pulls[goal].saturating_sub(costs[goal]));
        let best = scores.into_iter().fold(i16::MIN, i16::max);
        let stays = |&old: &usize| {
            i32::from(scores[old % MOST_GOALS]) + doctrine.goals.inertia.0 >= best.into()
                && self.pulls[old % MOST_GOALS] > NEVER
        };
        let is_post = |&goal: &usize| {
            goals.all[goal].cell == cell
                && goals.all[goal].detonator.is_some_and(|bridge| view.is_mined(bridge))
        };
        // Nobody leaves a detonator that is live.
        let is_guard = view.side == DEFENDER && view.board.ground(cell).is(Features::WIRED);
        let guarded = is_guard.then(|| (0..goals.all.len()).find(is_post)).flatten();
        let kept = guarded.or_else(|| self.of(unit).map(|aim| usize::from(aim.goal)).filter(stays));
        let goal = kept.or_else(|| scores.iter().position(|&score| score == best)).unwrap_or(0) % MOST_GOALS;
        self.pulls[goal] = self.pulls[goal].saturating_sub(self.crowding[goal]).max(-MOST_PULL);
        let is_wanted = self.wanted >> goal & 1 != 0;
        let is_rush = is_wanted
            && goals.all[goal]
                .detonator
                .or(goals.all[goal].bridge)
                .is_some_and(|bridge| view.is_mined(bridge));
        let hexes = match () {
            () if cell == goals.all[goal].cell => 0,
            () if !is_wanted => doctrine.goals.leash.0,
            () if profile.is(Traits::MORTAR) => {
                heuristic.rating(view.profile_id(unit)).mortar_reach as i32 - 1
            }
            () if profile.is(Traits::HEAVY_WEAPON | Traits::GUN) => 3,
            () => 0,
        };
        let press = match () {
            () if profile.is(Traits::VEHICLE) => doctrine.march.drive,
            () if is_rush => doctrine.march.rush,
            () => doctrine.march.haste,
        };
        self.aims[unit.number()] =
            Some(Aim { goal: goal as u8, radius: (hexes * HEX) as i16, press: press.0 as i16 });
        goal
    }

    pub(crate) fn plan(&mut self, heuristic: &Heuristic, view: View) {
        self.appraise(heuristic, view);
        let goals = &heuristic.goals;
        let ours = view.ours();
        let side = view.side;
        let column = if side == ATTACKER { self.send_tanks(heuristic, view) } else { Units::NONE };
        // By goal: the nearest squad, which goes in if somebody must.
        let mut nearest: [Option<(i32, UnitId)>; MOST_GOALS] = [None; MOST_GOALS];
        let fighters = (ours.on_map | ours.aboard) - column;
        let mut trucks = Units::NONE;
        for unit in fighters.of(side) {
            let profile = view.profile(unit);
            let cell = view.whereabouts(unit);
            if profile.is(Traits::TRUCK) || view.load(unit) > 0 {
                self.aims[unit.number()] = None;
                trucks.add(unit);
                continue;
            }
            let goal = self.assign(heuristic, view, unit, cell);
            if !profile.is(Traits::VEHICLE) && !view.holds(cell, Traits::GUN) {
                let entry = (
                    goals.left(goal, Mobility::Foot, cell)
                        + i32::from(profile.is(Traits::HEAVY_WEAPON)) * 3 * HEX,
                    unit,
                );
                nearest[goal] = Some(nearest[goal].map_or(entry, |other| other.min(entry)));
            }
        }
        for (_, unit) in
            (0..MOST_GOALS).filter(|goal| self.vacant >> goal & 1 != 0).filter_map(|goal| nearest[goal])
        {
            self.aims[unit.number()].iter_mut().for_each(|aim| aim.radius = 0);
        }
        for (squad, carrier) in ours.aboard.of(side).filter_map(|squad| Some((squad, view.carrier(squad)?))) {
            let radius = (heuristic.doctrine.column.dismount.0 * HEX / 3) as i16;
            let press = heuristic.doctrine.march.drive.0 as i16;
            if !column.has(carrier) {
                self.aims[carrier.number()] = self.of(squad).map(|aim| Aim { radius, press, ..aim });
            }
        }
        self.send_bridges(
            heuristic,
            view,
            trucks.of(side).filter(|&truck| view.profile(truck).is(Traits::BRIDGING)).collect(),
        );
    }

    /// Notes where a unit is going, if that makes it the leading tank.
    #[inline]
    pub(crate) fn follow(&mut self, heuristic: &Heuristic, view: View, unit: UnitId, to: Cell) {
        if let Some(goal) = self.objective.filter(|_| view.profile(unit).is(Traits::TANK)) {
            self.lead = self
                .lead
                .into_iter()
                .chain([to])
                .min_by_key(|&cell| heuristic.goals.left(goal, Mobility::Tracked, cell));
        }
    }

    /// A press that grows as the rounds to spare run out.
    fn urgency(heuristic: &Heuristic, view: View, left: i32, speed: u8) -> i32 {
        let spare =
            i32::from(view.board.rounds - view.round()) - (left + HEX) / (i32::from(speed.max(1)) * HEX);
        let last_chance = i32::from((-1..=1).contains(&spare)) * heuristic.doctrine.column.deadline.0;
        100 + last_chance + heuristic.doctrine.column.hurry.0 * 3 / (3 + spare.max(0) * spare.max(0))
    }

    /// Tanks make for the least victory that needs them. Those that it can spare, or all if it is lost, go on to the next.
    fn send_tanks(&mut self, heuristic: &Heuristic, view: View) -> Units {
        let goals = &heuristic.goals;
        let board = view.board;
        let mut free = board.roster.armies[ATTACKER].tanks & view.ours().on_map;
        let all = free;
        let mut chosen = None;
        for rendezvous in &goals.rendezvous {
            let Some(wanted) = &board.stakes.levels[rendezvous.level].tanks else { continue };
            let left = |tank: UnitId| goals.left(rendezvous.goal, Mobility::Tracked, view.at(tank));
            let reach = |tank: UnitId| {
                i32::from(view.profile(tank).movement) * HEX * i32::from(board.rounds - view.round())
            };
            let able: Units =
                (free & wanted.units).of(ATTACKER).filter(|&tank| left(tank) <= reach(tank)).collect();
            let is_open = self.open_to_tanks(view, board.stakes.levels[rendezvous.level].hold);
            if chosen.is_some() && (able.len() < wanted.count || !is_open) {
                continue;
            }
            for tank in if chosen.is_none() { free } else { able }.of(ATTACKER) {
                let press = heuristic.doctrine.march.drive.0
                    * Aims::urgency(heuristic, view, left(tank), view.profile(tank).movement)
                    / 100;
                self.aims[tank.number()] =
                    Some(Aim { goal: rendezvous.goal as u8, radius: 0, press: press as i16 });
            }
            chosen = chosen.or(Some(rendezvous.goal));
            if able.len() >= wanted.count {
                // It keeps the slowest, and the fastest are free to go further.
                for _ in 0..wanted.count as i32 + heuristic.doctrine.column.spare_tanks.0 {
                    (able & free)
                        .of(ATTACKER)
                        .min_by_key(|&tank| reach(tank) - left(tank))
                        .into_iter()
                        .for_each(|tank| free.remove(tank));
                }
            }
        }
        self.objective = chosen;
        if chosen.is_some() { all } else { Units::NONE }
    }

    /// Whether the objectives that a level needs are all held, or at least not open water.
    fn open_to_tanks(&self, view: View, hold: u8) -> bool {
        let missing = hold & !view.objectives_held();
        view.board
            .stakes
            .objectives
            .iter()
            .enumerate()
            .all(|(at, objective)| missing >> at & 1 == 0 || !view.spot(objective.cell).is(Marks::WATER))
    }

    /// The nearest truck goes to each blown bridge in turn, and the rest follow the column.
    fn send_bridges(&mut self, heuristic: &Heuristic, view: View, mut trucks: Units) {
        let goals = &heuristic.goals;
        let side = view.side;
        let drive = heuristic.doctrine.march.drive.0 as i16;
        trucks = trucks.of(side).filter(|&truck| !view.spot(view.at(truck)).is(Marks::WATER)).collect();
        let is_gap = |&goal: &usize| {
            Some(view.spot(goals.all[goal].cell)).is_some_and(|spot| spot.is(Marks::WATER) && !spot.has(side))
        };
        let mut gaps = (0..goals.all.len())
            .filter(|&goal| goals.all[goal].bridge.is_some())
            .filter(is_gap)
            .fold(0u16, |bits, goal| bits | 1 << goal);
        while !trucks.is_empty() {
            let pairs = trucks.of(side).flat_map(|truck| {
                (0..goals.all.len()).filter(|goal| gaps >> goal & 1 != 0).map(move |goal| (truck, goal))
            });
            let Some((truck, goal)) =
                pairs.min_by_key(|&(truck, goal)| goals.left(goal, Mobility::Wheeled, view.at(truck)))
            else {
                break;
            };
            let onward = self
                .objective
                .map_or(0, |objective| goals.left(objective, Mobility::Tracked, goals.all[goal].cell));
            let press = heuristic.doctrine.column.nerve.0
                * Aims::urgency(heuristic, view, onward + 12 * HEX, 6)
                / 100;
            self.aims[truck.number()] = Some(Aim { goal: goal as u8, radius: 0, press: press as i16 });
            gaps &= !(1 << goal);
            trucks.remove(truck);
        }
        for truck in trucks.of(side) {
            self.aims[truck.number()] =
                self.objective.map(|goal| Aim { goal: goal as u8, radius: 0, press: drive });
        }
    }
}
