//! Each round's plan: which goal each unit makes for, how near it must get, and how hard it presses.

use super::goals::{BANKS, Goals};
use super::heuristic::Heuristic;
use super::lulls::Standing;
use super::targets::MOST_GOALS;
use crate::board::{ATTACKER, DEFENDER, Features, Mobility, POINT, Traits};
use crate::units::{MOST_UNITS, UnitId, Units};
use crate::view::View;
use sandtable_core::Lots;
use sandtable_geometry::hex::Cell;

pub(super) const HEX: i32 = POINT as i32;
/// The pull of a goal that is not to be chosen.
const NEVER: i16 = i16::MIN;
pub(super) const MOST_PULL: i16 = 10_000;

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

    /// Whether it has ground to gain.
    #[inline]
    pub(crate) fn presses_on(&self) -> bool {
        !self.is_reached() && self.press > 0
    }
}

/// How a goal stands in this round.
#[derive(Clone, Copy, Default)]
pub struct Errand {
    pub(super) cell: Cell,
    /// It must be taken.
    pub(super) is_wanted: bool,
    /// It must be taken before a bridge is blown.
    pub(super) is_rush: bool,
    pub(super) is_exit: bool,
    /// There is nothing to take: it is open water, or full of ours.
    pub(super) is_closed: bool,
    /// More press, toward an exit, or an objective that is nobody's or pays by the round.
    pub(super) race: i16,
}

#[derive(Clone)]
pub struct Aims {
    pub(super) aims: [Option<Aim>; MOST_UNITS],
    /// By goal: what draws the next unit, and by how much each unit lessens that.
    pub(super) pulls: [i16; MOST_GOALS],
    pub(super) crowding: [i16; MOST_GOALS],
    /// By goal: what those who are sent to it make of it.
    pub(super) errands: [Errand; MOST_GOALS],
    /// A bit for each goal that somebody must stand in.
    pub(super) vacant: u16,
    /// By stretch of land and goal: [`BARRED`](super::costs::BARRED) if it cannot be walked to, and else 0.
    pub(super) barred: [[i16; MOST_GOALS]; BANKS],
    /// By stretch of land: a bit for each that could be walked to when `barred` was worked out.
    pub(super) joined: [u16; BANKS],
    /// Those who were given their aims in the air, and have yet to be looked for on the ground.
    pub(crate) airborne: Units,
    pub(crate) is_appraised: bool,
    /// Nothing need change for the side to win.
    pub(super) is_winning: bool,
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

/// The goal that is a live detonator in this hex, which nobody leaves.
fn live_detonator(goals: &Goals, view: &View, cell: Cell) -> Option<usize> {
    goals
        .all
        .iter()
        .position(|goal| goal.cell == cell && goal.detonator.is_some_and(|bridge| view.is_mined(bridge)))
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

    /// How a unit in a hex stands, whose fire is worth so much.
    #[inline]
    pub(crate) fn standing(&self, cell: Cell, aim: Aim, fire: i32) -> Standing {
        let is_goal_closed = self.errands[usize::from(aim.goal) % MOST_GOALS].is_closed;
        Standing { cell, aim, fire, is_goal_closed }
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

    /// Gives a unit in a hex the goal that draws it most. A rider counts distances at a quarter, and trusts to be bridged across.
    #[inline]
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
    #[inline]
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
                self.aims[unit.number()] = way_out(heuristic, view, unit);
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

/// The aim of a vehicle that has nothing better to do than to leave by its side's nearest exit.
fn way_out(heuristic: &Heuristic, view: &View, vehicle: UnitId) -> Option<Aim> {
    let goals = &heuristic.goals;
    let exits = (0..goals.all.len()).filter(|&goal| goals.all[goal].exit == Some(view.side));
    let ways =
        exits.map(|goal| (goals.left(goal, view.profile(vehicle).mobility, view.whereabouts(vehicle)), goal));
    let (left, goal) = ways.min()?;
    let press = heuristic.doctrine.march.drive.0 + heuristic.doctrine.goals.race.0;
    Some(Aim { goal: goal as u8, left: left as i16, radius: 0, press: press as i16 })
}
