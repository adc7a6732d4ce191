//! Each round's plan: which goal each unit makes for, how near it must get, and how hard it presses.

use super::goals::BANKS;
use super::heuristic::{BARRED, Heuristic};
use super::targets::{Goal, MOST_GOALS};
use crate::board::{ATTACKER, DEFENDER, Features, Mobility, POINT, Traits};
use crate::state::Marks;
use crate::units::{MOST_UNITS, UnitId, Units};
use crate::view::View;
use sandtable_core::{Lots, Side};
use sandtable_geometry::hex::Cell;

pub(super) const HEX: i32 = POINT as i32;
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
    pub(super) aims: [Option<Aim>; MOST_UNITS],
    /// By goal: what draws the next unit, and by how much each unit lessens that.
    pulls: [i16; MOST_GOALS],
    crowding: [i16; MOST_GOALS],
    /// A bit for each goal that must be taken, and for each that somebody must stand in.
    wanted: u16,
    vacant: u16,
    /// By stretch of land and goal: [`BARRED`] if it cannot be walked to, and else 0.
    barred: [[i16; MOST_GOALS]; BANKS],
    pub(crate) is_appraised: bool,
    /// Nothing need change for the side to win.
    is_winning: bool,
    /// For this round's ties.
    pub(crate) lots: Lots,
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
            is_winning: false,
            lots: Lots::default(),
            objective: None,
            lead: None,
        }
    }
}

/// The rounds that a unit could wait, and still get so many sixths in time.
pub(super) fn spare_rounds(view: View, left: i32, speed: u8) -> i32 {
    i32::from(view.board.rounds - view.round()) - (left + HEX) / (i32::from(speed.max(1)) * HEX)
}

/// Whose a goal is, with nobody in it. One that is worth nothing to take is ours.
fn keeper(view: View, goal: &Goal) -> Option<Side> {
    match goal.objective {
        Some(objective) => view.holder(objective),
        None if goal.bridge.or(goal.detonator).is_some() => view.spot(goal.cell).holder.or(Some(DEFENDER)),
        None if goal.pays > 0 => view.spot(goal.cell).holder,
        None => Some(view.side),
    }
}

/// The goal that the enemy's units are nearest to, taken together.
fn quarry(heuristic: &Heuristic, view: View) -> Option<usize> {
    let goals = &heuristic.goals.all;
    let enemies = || view.theirs().on_map.of(view.side.enemy());
    let distance =
        |goal: &Goal| enemies().map(|enemy| view.board.distance(view.at(enemy), goal.cell)).sum::<u32>();
    let open = (0..goals.len()).filter(|&at| !goals[at].is_zone() && goals[at].exit != Some(view.side));
    enemies().next().and(open.min_by_key(|&at| distance(&goals[at])))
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
        self.is_winning = view.is_winning();
        let quarry = (heuristic.hunts && !self.is_winning).then(|| quarry(heuristic, view)).flatten();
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
        for (at, goal) in goals.all.iter().enumerate().filter(|(_, goal)| !goal.is_zone()) {
            let spot = view.spot(goal.cell);
            let threat = i32::from(threats[at]);
            let is_sought = quarry == Some(at) || goal.exit == Some(side);
            let is_ours =
                !is_sought && (spot.has(side) || !spot.has(side.enemy()) && keeper(view, goal) == Some(side));
            let [has_detonator, has_charges] = [goal.detonator, goal.bridge]
                .map(|bridge| bridge.is_some_and(|bridge| view.is_mined(bridge)));
            let worth = heuristic.worths[at].max(i32::from(quarry == Some(at)) * weights.objective.0)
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
            // Any number can leave by an exit.
            let crowding = weights.crowding.0 * i32::from(goal.exit != Some(side));
            self.crowding[at] = (crowding * 4 / (4 + threat.min(12))) as i16;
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
        let tied = (0..goals.all.len()).filter(|&goal| scores[goal % MOST_GOALS] == best);
        let goal = kept.or_else(|| tied.max_by_key(|&goal| self.lots.of(goal))).unwrap_or(0) % MOST_GOALS;
        self.pulls[goal] = self.pulls[goal].saturating_sub(self.crowding[goal]).max(-MOST_PULL);
        let is_wanted = self.wanted >> goal & 1 != 0;
        let is_rush = is_wanted
            && goals.all[goal]
                .detonator
                .or(goals.all[goal].bridge)
                .is_some_and(|bridge| view.is_mined(bridge));
        let hexes = match () {
            () if cell == goals.all[goal].cell || goals.all[goal].exit == Some(view.side) => 0,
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
        let press = press.0 + if is_wanted { self.hurry(heuristic, view, unit, cell, goal) } else { 0 };
        self.aims[unit.number()] =
            Some(Aim { goal: goal as u8, radius: (hexes * HEX) as i16, press: press as i16 });
        goal
    }

    /// More press, for a side that is behind as its time runs out, and at once for a race. One in the air has yet to start.
    fn hurry(&self, heuristic: &Heuristic, view: View, unit: UnitId, cell: Cell, goal: usize) -> i32 {
        let weights = &heuristic.doctrine.goals;
        let profile = view.profile(unit);
        let is_open =
            |at: usize| view.holder(at).is_none() || view.board.scoring.prizes[at].each_turn != [0; 2];
        let Goal { objective, exit, .. } = heuristic.goals.all[goal];
        let is_race = objective.is_some_and(is_open) || exit == Some(view.side);
        let race = i32::from(is_race) * weights.race.0;
        if self.is_winning || cell == Cell::NOWHERE {
            return race;
        }
        let spare = spare_rounds(view, heuristic.goals.left(goal, profile.mobility, cell), profile.movement);
        race + weights.clock.0 * 3 / (3 + spare.max(0).pow(2))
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
}
