//! The hexes in which each unit would best set up or land, ranked before play.

use super::doctrine::Doctrine;
use super::goals::{FAR, Goals};
use crate::board::{Board, DEFENDER, Features, Force, Mobility, POINT, Profile, Traits};
use crate::spec::{Conveyance, Operation};
use crate::units::{UnitId, Units};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};
use std::cmp::Reverse;
use std::sync::Arc;

/// The hexes kept for a landing near each goal.
const LANDING_SITES: usize = 10;

/// Hexes with their points, the best first.
pub type Ranking = Arc<[(Cell, i32)]>;

/// A squad's own charge.
#[derive(Clone, Copy, Debug)]
pub enum Duty {
    Guard(Cell),
    Serve(UnitId),
}

pub struct Posts {
    /// By the unit's number on its side.
    pub rankings: Vec<Ranking>,
    pub duties: Vec<Option<Duty>>,
    /// By force and goal: the hexes to aim for from the air.
    pub landings: Vec<Vec<Ranking>>,
    /// The squads that each force conceals, so that the last to set up has its share.
    pub hidden_each: u32,
}

fn ranked(scored: impl Iterator<Item = (Cell, i32)>, most: usize) -> Ranking {
    let mut all: Vec<(Cell, i32)> = scored.collect();
    all.sort_by_key(|&(_, points)| Reverse(points));
    all.into_iter().take(most).collect()
}

impl Posts {
    pub fn new(board: &Board, side: Side, doctrine: &Doctrine, goals: &Goals) -> Posts {
        let roster = &board.roster;
        let counters = &board.roster.armies[side].counters;
        let mut is_drop_zone = vec![false; goals.locales.len()];
        let drops = roster.forces.iter().filter(|force| force.side != side && force.by != Conveyance::Ground);
        drops.flat_map(|force| &force.zone).for_each(|cell| is_drop_zone[cell.index()] = true);
        let scout = Scout { board, side, doctrine, goals, is_drop_zone };
        let mut rankings = Vec::<Ranking>::new();
        let mut duties = vec![None; counters.len()];
        for (at, counter) in counters.iter().enumerate() {
            let force = &roster.forces[counter.force];
            let profile = board.profile(counter.profile);
            let is_placed = force.by == Conveyance::Ground && !counter.is_booty;
            let cells =
                force.zone.iter().filter(|&&cell| is_placed && board.terrain.bears(cell, profile.mobility));
            rankings.push(
                match counters[..at]
                    .last()
                    .filter(|last| (last.force, last.kind) == (counter.force, counter.kind))
                {
                    Some(_) => rankings[at - 1].clone(),
                    None => ranked(cells.map(|&cell| (cell, scout.post(force, profile, cell))), usize::MAX),
                },
            );
        }
        let own =
            || roster.forces.iter().filter(|force| force.side == side && force.by == Conveyance::Ground);
        own().filter(|force| force.mounts.is_empty()).for_each(|force| scout.detail(force, &mut duties));
        let sites = |force: &Force| {
            let goals = (0..goals.all.len()).filter(|_| force.side == side && force.by != Conveyance::Ground);
            goals
                .map(|goal| {
                    ranked(
                        force.zone.iter().map(|&aim| (aim, scout.landing(force, goal, aim))),
                        LANDING_SITES,
                    )
                })
                .collect()
        };
        let hides = |force: &&Force| {
            force.round == 0
                && force.units.of(side).any(|unit| roster.counter(unit).may(Operation::Camouflage))
        };
        let hidden_each =
            u32::from(board.camouflage.squads).div_ceil(own().filter(hides).count().max(1) as u32);
        Posts { rankings, duties, landings: roster.forces.iter().map(sites).collect(), hidden_each }
    }
}

struct Scout<'a> {
    board: &'a Board,
    side: Side,
    doctrine: &'a Doctrine,
    goals: &'a Goals,
    is_drop_zone: Vec<bool>,
}

impl Scout<'_> {
    /// What a hex is worth to a unit that starts in it.
    fn post(&self, force: &Force, profile: &Profile, cell: Cell) -> i32 {
        let board = self.board;
        let weights = &self.doctrine.set_up;
        let ground = self.board.ground(cell);
        let objectives = (0..self.goals.all.len()).filter(|&goal| self.goals.all[goal].objective.is_some());
        let nearest = objectives.map(|goal| self.goals.left(goal, profile.mobility, cell)).min().unwrap_or(0);
        let near = -nearest.min(100 * i32::from(POINT)) * weights.near.0 / i32::from(POINT);
        if self.side != DEFENDER || force.round > 0 {
            return near + i32::from(ground.cover) * weights.cover.0 / 4;
        }
        let mut field = 0;
        for &seen in board.terrain.vistas.from(cell) {
            let range = board.distance(cell, seen);
            let is_approach = self.goals.locales[seen.index()].is_approach;
            let [soft, hard] = profile.fire.map(|fire| i32::from(fire.at(range)));
            let is_by_goal =
                self.goals.all.iter().any(|goal| !goal.is_zone && board.distance(goal.cell, seen) <= 1);
            field += i32::from(is_approach) * hard * weights.ambush.0
                + i32::from(self.is_drop_zone[seen.index()]) * soft * weights.drop_zone.0
                + i32::from(is_by_goal) * soft.max(hard) * weights.overwatch.0;
        }
        let is_vehicle = profile.is(Traits::VEHICLE);
        let hides = ground.is(if is_vehicle { Features::HIDES_VEHICLES } else { Features::HIDES_SQUADS });
        let blocks =
            self.goals.locales[cell.index()].is_approach && profile.is(Traits::TANK | Traits::ENGINEER);
        // Nobody stands on a bridge that he means to blow.
        let is_doomed = ground.is(Features::RIVER) && ground.is(Features::WIRED) && board.demolition.allowed;
        near + field / 100
            + i32::from(ground.cover + u8::from(hides)) * weights.cover.0
            + i32::from(blocks) * weights.block.0
            - i32::from(is_doomed) * 100_000
    }

    /// The stoutest squads guard the detonators in their force's zone, and the weakest serve its guns.
    fn detail(&self, force: &Force, duties: &mut [Option<Duty>]) {
        let board = self.board;
        let side = self.side;
        let profile = |unit: UnitId| board.profile(board.roster.counter(unit).profile);
        let mut free: Units = (force.units & board.roster.armies[side].squads)
            .of(side)
            .filter(|&unit| !profile(unit).is(Traits::MORTAR))
            .collect();
        let strength = |&unit: &UnitId| {
            profile(unit).fire[0].at(1) + u8::from(profile(unit).is(Traits::OFFICER | Traits::ENGINEER))
        };
        for gun in force.units.of(side).filter(|&unit| profile(unit).is(Traits::GUN)) {
            if let Some(crew) = free.of(side).min_by_key(strength) {
                free.remove(crew);
                duties[crew.number()] = Some(Duty::Serve(gun));
            }
        }
        let detonators = board
            .stakes
            .bridges
            .iter()
            .filter_map(|bridge| bridge.detonator)
            .filter(|cell| side == DEFENDER && force.zone.contains(cell));
        for cell in detonators.flat_map(|cell| {
            std::iter::repeat_n(
                cell,
                self.doctrine.set_up.guards.0.min(board.movement.stack.0.into()) as usize,
            )
        }) {
            if let Some(guard) = free.of(side).max_by_key(strength) {
                free.remove(guard);
                duties[guard.number()] = Some(Duty::Guard(cell));
            }
        }
    }

    /// The mean points of aiming at a hex, over the 36 throws of the drift dice.
    fn landing(&self, force: &Force, goal: usize, aim: Cell) -> i32 {
        let board = self.board;
        let weights = &self.doctrine.set_up;
        let is_glider = force.by == Conveyance::Glider;
        let (number, safe, loss) = match is_glider {
            true => (board.landing.glider_drift.0, Features::SAFE_FOR_GLIDERS, 8),
            false => (board.landing.paratroop_drift.0, Features::SAFE_FOR_PARATROOPS, 1),
        };
        let outcome = |(roll, dir): (u8, Dir)| {
            let cell = board.drifted(aim, dir, board.drift_hexes(roll, number, is_glider));
            let left = self.goals.left(goal, Mobility::Foot, cell);
            let hexes = if left == i32::from(FAR) {
                board.distance(cell, self.goals.all[goal].cell) as i32 + 2
            } else {
                left / i32::from(POINT)
            };
            -hexes * weights.near.0 - i32::from(!board.ground(cell).is(safe)) * loss * weights.landing.0
        };
        (1..=6).flat_map(|roll| Dir::ALL.map(|dir| (roll, dir))).map(outcome).sum::<i32>() / 36
    }
}
