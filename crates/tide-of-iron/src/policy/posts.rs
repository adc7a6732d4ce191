//! The hexes in which each unit would best set up or land, ranked before play.

use super::costs::{BARRED, cost};
use super::doctrine::{Doctrine, SettingUp};
use super::sites::{DRIFTS, Landing, Post};
use super::survey::Survey;
use super::targets::MOST_GOALS;
use crate::board::{Board, DEFENDER, Force, Mobility, POINT, Traits};
use crate::spec::{Conveyance, Operation};
use crate::units::{UnitId, Units};
use sandtable_core::{Choices, Side};
use sandtable_geometry::hex::Cell;
use std::cmp::Reverse;
use std::sync::Arc;

/// The hexes kept for a landing near each goal.
const LANDING_SITES: usize = 10;
/// The points for each hex in the way that a set-up leans, at the most.
const MOST_PULL: f64 = 30.0;

/// Hexes with their points, the best first.
pub type Ranking = Arc<[(Cell, i32)]>;

/// A squad's own charge.
#[derive(Clone, Copy, Debug)]
pub enum Duty {
    Guard(Cell),
    Serve(UnitId),
}

/// For a force that comes by air, by goal.
pub struct Drops {
    /// The hexes to aim for.
    pub(crate) aims: Vec<Ranking>,
    /// What the distance from the best of them takes from its pull.
    pub(crate) costs: [i16; MOST_GOALS],
}

pub struct Posts {
    /// By the unit's number on its side.
    pub(crate) rankings: Vec<Ranking>,
    pub(crate) duties: Vec<Option<Duty>>,
    /// By force.
    pub(crate) drops: Vec<Drops>,
    /// The squads that each force conceals, so that the last to set up has its share.
    pub(crate) hidden_each: u32,
}

/// The best so many, with any that tie with the last of them.
fn ranked(scored: impl Iterator<Item = (Cell, i32)>, most: usize) -> Ranking {
    let mut all: Vec<(Cell, i32)> = scored.collect();
    all.sort_by_key(|&(_, points)| Reverse(points));
    let least = all.get(most - 1).map_or(i32::MIN, |&(_, points)| points);
    all.into_iter().take_while(|&(_, points)| points >= least).collect()
}

impl Posts {
    pub(crate) fn new(
        board: &Board,
        side: Side,
        doctrine: &Doctrine,
        choices: &Choices,
        survey: &Survey,
    ) -> Posts {
        let sites = &survey.sites[side];
        let roster = &board.roster;
        let weights = &doctrine.set_up;
        let pull = |force: &Force| {
            let lean = choices.lean(&force.id);
            move |cell: Cell| {
                lean.merit(board.terrain.atlas.names.drawn(board.ground(cell).hex.centre()), MOST_PULL)
            }
        };
        let mut rankings = Vec::new();
        for (count, posts) in &sites.posts {
            let pull = pull(&roster.forces[roster.armies[side].counters[rankings.len()].force]);
            let points = posts.iter().map(|post| (post.cell, post_points(post, weights) + pull(post.cell)));
            rankings.extend(std::iter::repeat_n(ranked(points, usize::MAX), *count));
        }
        let own =
            || roster.forces.iter().filter(|force| force.side == side && force.by == Conveyance::Ground);
        let mut duties = vec![None; rankings.len()];
        for force in own().filter(|force| force.mounts.is_empty()) {
            detail(board, force, weights.guards.0, &mut duties);
        }
        let best_landings = |(force, by_goal): (&Force, &Vec<Vec<Landing>>)| {
            let pull = pull(force);
            let points =
                |landing: &Landing| (landing.aim, landing_points(landing, weights) + pull(landing.aim));
            let aims: Vec<Ranking> =
                by_goal.iter().map(|landings| ranked(landings.iter().map(points), LANDING_SITES)).collect();
            let left =
                |goal: usize| Some(survey.goals.left(goal, Mobility::Foot, aims.get(goal)?.first()?.0));
            let costs =
                std::array::from_fn(|goal| left(goal).map_or(BARRED, |left| cost(doctrine, left as i16)));
            Drops { aims, costs }
        };
        let drops = roster.forces.iter().zip(&sites.landings).map(best_landings).collect();
        let hides = |force: &&Force| {
            force.round == 0
                && force.units.of(side).any(|unit| roster.counter(unit).may(Operation::Camouflage))
        };
        let hidden_each =
            u32::from(board.camouflage.squads).div_ceil(own().filter(hides).count().max(1) as u32);
        Posts { rankings, duties, drops, hidden_each }
    }
}

fn post_points(post: &Post, weights: &SettingUp) -> i32 {
    let near = -post.distance * weights.near.0 / i32::from(POINT);
    if !post.is_defence {
        return near + post.cover * weights.cover.0 / 4;
    }
    let field_of_fire = post.ambush * weights.ambush.0
        + post.drop_zone * weights.drop_zone.0
        + post.overwatch * weights.overwatch.0;
    near + field_of_fire / 100
        + (post.cover + i32::from(post.hides)) * weights.cover.0
        + i32::from(post.blocks_road) * weights.block.0
        - i32::from(post.is_doomed) * 100_000
}

fn landing_points(landing: &Landing, weights: &SettingUp) -> i32 {
    -(landing.hexes * weights.near.0 + landing.hazard * weights.landing.0) / DRIFTS
}

/// The stoutest squads guard the detonators in their force's zone, and the weakest serve its guns.
fn detail(board: &Board, force: &Force, guards: i32, duties: &mut [Option<Duty>]) {
    let side = force.side;
    let profile = |unit: UnitId| board.profile(board.roster.counter(unit).profile);
    let mut free: Units = ((force.units & board.roster.armies[side].squads) - board.roster.printed[side])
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
    for cell in detonators
        .flat_map(|cell| std::iter::repeat_n(cell, guards.min(board.movement.stack.0.into()) as usize))
    {
        if let Some(guard) = free.of(side).max_by_key(strength) {
            free.remove(guard);
            duties[guard.number()] = Some(Duty::Guard(cell));
        }
    }
}
