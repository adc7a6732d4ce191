//! Each round's plan: which goal each unit makes for, how near it must get, and how hard it presses.

use super::costs::BARRED;
use super::goals::{BANKS, Goals};
use super::heuristic::Heuristic;
use super::targets::{Goal, MOST_GOALS};
use crate::board::{ATTACKER, DEFENDER, Features, Mobility, POINT, Traits};
use crate::state::Marks;
use crate::units::{MOST_UNITS, UnitId, Units};
use crate::view::{Holders, View};
use sandtable_core::{Lots, Side};
use sandtable_geometry::hex::Cell;

pub(super) const HEX: i32 = POINT as i32;
/// The pull of a goal that is not to be chosen.
const NEVER: i16 = i16::MIN;
const MOST_PULL: i16 = 10_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Aim {
    pub(crate) goal: u8,
    /// The sixths from there as the round began.
    pub(crate) left: i16,
    /// It is content within this many sixths of it.
    pub(crate) radius: i16,
    /// The points that each hex nearer is worth.
    pub(crate) press: i16,
}

impl Aim {
    /// Whether a unit that has yet to move in this round is as near as it need be.
    #[inline]
    pub(crate) fn is_reached(&self) -> bool {
        self.left <= self.radius
    }
}

/// How a goal stands in this round.
#[derive(Clone, Copy, Default)]
struct Errand {
    cell: Cell,
    /// It must be taken.
    is_wanted: bool,
    /// It must be taken before a bridge is blown.
    is_rush: bool,
    is_exit: bool,
    /// More press, toward an exit, or an objective that is nobody's or pays by the round.
    race: i16,
}

#[derive(Clone)]
pub struct Aims {
    pub(super) aims: [Option<Aim>; MOST_UNITS],
    /// By goal: what draws the next unit, and by how much each unit lessens that.
    pulls: [i16; MOST_GOALS],
    crowding: [i16; MOST_GOALS],
    /// By goal: what those who are sent to it make of it.
    errands: [Errand; MOST_GOALS],
    /// A bit for each goal that somebody must stand in.
    vacant: u16,
    /// By stretch of land and goal: [`BARRED`] if it cannot be walked to, and else 0.
    barred: [[i16; MOST_GOALS]; BANKS],
    /// By stretch of land: a bit for each that could be walked to when `barred` was worked out.
    joined: [u16; BANKS],
    /// Those who were given their aims in the air, and have yet to be looked for on the ground.
    pub(crate) airborne: Units,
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
            errands: [Errand::default(); MOST_GOALS],
            vacant: 0,
            barred: [[0; MOST_GOALS]; BANKS],
            joined: [0; BANKS],
            airborne: Units::NONE,
            is_appraised: false,
            is_winning: false,
            lots: Lots::default(),
            objective: None,
            lead: None,
        }
    }
}

/// The rounds that a unit could wait, and still get so many sixths in time.
pub(super) fn spare_rounds(view: &View, left: i32, speed: u8) -> i32 {
    i32::from(view.board.rounds - view.round()) - (left + HEX) / (i32::from(speed.max(1)) * HEX)
}

/// Whose a goal is, with nobody in it. One that is worth nothing to take is ours.
fn keeper(view: &View, goal: &Goal, holders: Holders) -> Option<Side> {
    match goal.objective {
        Some(objective) => holders.of(objective),
        None if goal.bridge.or(goal.detonator).is_some() => view.spot(goal.cell).holder.or(Some(DEFENDER)),
        None if goal.pays > 0 => view.spot(goal.cell).holder,
        None => Some(view.side),
    }
}

/// The goal that is a live detonator in this hex, which nobody leaves.
fn live_detonator(goals: &Goals, view: &View, cell: Cell) -> Option<usize> {
    goals
        .all
        .iter()
        .position(|goal| goal.cell == cell && goal.detonator.is_some_and(|bridge| view.is_mined(bridge)))
}

/// The goal that the enemy's units are nearest to, taken together.
fn quarry(heuristic: &Heuristic, view: &View) -> Option<usize> {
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

    /// Whether a unit that has yet to move in this round has nowhere to go.
    #[inline]
    pub(crate) fn is_posted(&self, unit: UnitId) -> bool {
        self.aims[unit.number()].as_ref().is_none_or(Aim::is_reached)
    }

    #[inline]
    pub(crate) fn cell_of(&self, aim: &Aim) -> Cell {
        self.errands[usize::from(aim.goal) % MOST_GOALS].cell
    }

    /// Measures how far those who came by air have to go from where they came down.
    pub(crate) fn note_landings(&mut self, heuristic: &Heuristic, view: &View) {
        for unit in (std::mem::take(&mut self.airborne) & view.ours().on_map).of(view.side) {
            if let Some(aim) = &mut self.aims[unit.number()] {
                aim.left =
                    heuristic.goals.left(aim.goal.into(), view.profile(unit).mobility, view.at(unit)) as i16;
            }
        }
    }

    /// Works out what draws units to each goal.
    pub(crate) fn appraise(&mut self, heuristic: &Heuristic, view: &View) {
        let goals = &heuristic.goals;
        let weights = &heuristic.doctrine.goals;
        let side = view.side;
        let mut threats = [0u8; MOST_GOALS];
        let tanks = view.exposed() & view.board.roster.armies[side.enemy()].tanks;
        // A tank counts twice.
        for enemies in [view.theirs().on_map, tanks] {
            for enemy in enemies.of(side.enemy()) {
                let near = &goals.near[view.at(enemy).index()];
                threats = std::array::from_fn(|goal| threats[goal].saturating_add(near[goal]));
            }
        }
        let holders = view.holders();
        self.is_winning = view.is_winning(holders);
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
        self.vacant = 0;
        self.is_appraised = true;
        for (at, goal) in goals.all.iter().enumerate() {
            if goal.is_zone() {
                self.errands[at].cell = goal.cell;
                continue;
            }
            let spot = view.spot(goal.cell);
            let threat = i32::from(threats[at]);
            let is_sought = quarry == Some(at) || goal.exit == Some(side);
            let is_ours = !is_sought
                && (spot.has(side) || !spot.has(side.enemy()) && keeper(view, goal, holders) == Some(side));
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
            let is_wanted = !is_ours && !spot.is(Marks::WATER);
            let is_open =
                |at: usize| holders.of(at).is_none() || view.board.scoring.prizes[at].each_turn != [0; 2];
            let is_exit = goal.exit == Some(side);
            self.errands[at] = Errand {
                cell: goal.cell,
                is_wanted,
                is_rush: is_wanted && if goal.detonator.is_some() { has_detonator } else { has_charges },
                is_exit,
                race: if is_exit || goal.objective.is_some_and(is_open) { weights.race.0 as i16 } else { 0 },
            };
            self.vacant |= u16::from(
                !spot.has(side) && !is_unsafe && (!is_quiet || spot.holder != Some(side) && goal.pays > 0),
            ) << at;
        }
        self.find_barred(&heuristic.goals, view);
    }

    /// Notes which goals cannot be walked to from each stretch of land, by the map's bridges that stand.
    fn find_barred(&mut self, goals: &Goals, view: &View) {
        let standing = goals.crossings.iter().filter(|(cell, _)| !view.spot(*cell).is(Marks::WATER));
        let mut joined: [u16; BANKS] = std::array::from_fn(|bank| 1 << bank);
        for &(_, banks) in standing {
            let all = joined.iter().fold(0, |all, &group| all | if group & banks != 0 { group } else { 0 });
            joined = joined.map(|group| if group & all != 0 { all } else { group });
        }
        if std::mem::replace(&mut self.joined, joined) == joined {
            return;
        }
        for (barred, group) in self.barred.iter_mut().zip(joined).take(goals.banks) {
            for (barred, goal) in barred.iter_mut().zip(&goals.all) {
                *barred = BARRED * i16::from(goal.banks & group == 0);
            }
        }
    }

    /// Gives a unit in a hex the goal that draws it most. A rider counts distances at a quarter, and trusts to be bridged across.
    #[inline(always)]
    pub(crate) fn assign(&mut self, heuristic: &Heuristic, view: &View, unit: UnitId, cell: Cell) -> usize {
        let costs = heuristic.costs.from(cell, view.profile(unit).mobility);
        let barred = &self.barred[usize::from(heuristic.goals.locales[cell.index()].bank) % BANKS];
        let costs = match view.carrier(unit).is_some() {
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
        view: &View,
        unit: UnitId,
        cell: Cell,
        costs: [i16; MOST_GOALS],
    ) -> usize {
        let goals = &heuristic.goals;
        let doctrine = &heuristic.doctrine;
        let profile = view.profile(unit);
        let scores: [i16; MOST_GOALS] =
            std::array::from_fn(|goal| self.pulls[goal].saturating_sub(costs[goal]));
        let stays = |&old: &usize| {
            // No score is so high that this overflows.
            let bar = scores[old] + doctrine.goals.inertia.0 as i16;
            !scores.iter().fold(false, |is_beaten, &score| is_beaten | (score > bar))
                && self.pulls[old] > NEVER
        };
        let is_guard = view.side == DEFENDER && view.board.ground(cell).is(Features::WIRED);
        let guarded = if is_guard { live_detonator(goals, view, cell) } else { None };
        let kept =
            guarded.or_else(|| self.of(unit).map(|aim| usize::from(aim.goal) % MOST_GOALS).filter(stays));
        let goal = kept.unwrap_or_else(|| self.best_of(&scores, goals.all.len())) % MOST_GOALS;
        self.pulls[goal] =
            (i32::from(self.pulls[goal]) - i32::from(self.crowding[goal])).max((-MOST_PULL).into()) as i16;
        let errand = &self.errands[goal];
        let left = goals.left(goal, profile.mobility, cell);
        let hexes = match () {
            () if cell == errand.cell || errand.is_exit => 0,
            () if !errand.is_wanted => doctrine.goals.leash.0,
            () if !profile.is(Traits::HEAVY_WEAPON | Traits::GUN) => 0,
            () if profile.is(Traits::MORTAR) => {
                heuristic.rating(view.profile_id(unit)).arms.mortar_reach as i32 - 1
            }
            () => 3,
        };
        let mut press = match () {
            () if profile.is(Traits::VEHICLE) => doctrine.march.drive.0,
            () if errand.is_rush => doctrine.march.rush.0,
            () => doctrine.march.haste.0,
        };
        if errand.is_wanted {
            press += i32::from(errand.race);
            // A side that is behind presses more as its time runs out. One in the air has yet to start.
            if !self.is_winning && cell != Cell::NOWHERE {
                let spare = spare_rounds(view, left, profile.movement);
                press += doctrine.goals.clock.0 * 3 / (3 + spare.max(0).pow(2));
            }
        }
        self.aims[unit.number()] = Some(Aim {
            goal: goal as u8,
            left: left as i16,
            radius: (hexes * HEX) as i16,
            press: press as i16,
        });
        goal
    }

    /// The one of the first so many goals that scores most. Lots settle a tie.
    #[inline(never)]
    fn best_of(&self, scores: &[i16; MOST_GOALS], count: usize) -> usize {
        let best = scores.iter().copied().fold(i16::MIN, i16::max);
        (0..count.min(MOST_GOALS))
            .filter(|&goal| scores[goal] == best)
            .max_by_key(|&goal| self.lots.of(goal))
            .unwrap_or(0)
    }

    pub(crate) fn plan(&mut self, heuristic: &Heuristic, view: &View) {
        self.appraise(heuristic, view);
        let goals = &heuristic.goals;
        let ours = view.ours();
        let side = view.side;
        let column = if side == ATTACKER { self.send_tanks(heuristic, view) } else { Units::NONE };
        // By goal: the nearest squad, which goes in if somebody must.
        let mut nearest: [Option<(i32, UnitId)>; MOST_GOALS] = [None; MOST_GOALS];
        let fighters = (ours.on_map | ours.aboard) - column;
        let mut bridgers = Units::NONE;
        for unit in fighters.of(side) {
            let profile = view.profile(unit);
            let cell = view.whereabouts(unit);
            if profile.is(Traits::TRUCK) || view.load(unit) > 0 {
                self.aims[unit.number()] = None;
                bridgers.set(unit, profile.is(Traits::BRIDGING));
                continue;
            }
            let goal = self.assign(heuristic, view, unit, cell);
            let has_gun = || view.spot(cell).vehicles > 0 && view.holds(cell, Traits::GUN);
            if self.vacant >> goal & 1 != 0 && !profile.is(Traits::VEHICLE) && !has_gun() {
                let entry = (
                    goals.left(goal, Mobility::Foot, cell)
                        + i32::from(profile.is(Traits::HEAVY_WEAPON)) * 3 * HEX,
                    unit,
                );
                nearest[goal] = Some(nearest[goal].map_or(entry, |other| other.min(entry)));
            }
        }
        for &(_, unit) in nearest[..goals.all.len()].iter().flatten() {
            self.aims[unit.number()].iter_mut().for_each(|aim| aim.radius = 0);
        }
        for (squad, carrier) in ours.aboard.of(side).filter_map(|squad| Some((squad, view.carrier(squad)?))) {
            let radius = (heuristic.doctrine.column.dismount.0 * HEX / 3) as i16;
            let press = heuristic.doctrine.march.drive.0 as i16;
            if !column.has(carrier) {
                self.aims[carrier.number()] = self.of(squad).map(|aim| {
                    let left =
                        goals.left(aim.goal.into(), view.profile(carrier).mobility, view.at(carrier)) as i16;
                    Aim { left, radius, press, ..aim }
                });
            }
        }
        if !bridgers.is_empty() {
            self.send_bridges(heuristic, view, bridgers);
        }
    }
}
