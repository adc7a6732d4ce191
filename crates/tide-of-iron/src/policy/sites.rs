//! What there is to be said for each hex that a side's units could set up or land in, before any weight is put on it.

use super::goals::Goals;
use super::targets::Goal;
use super::ways::FAR;
use crate::board::{Board, Features, Force, Mobility, POINT, Profile, Traits};
use crate::spec::Conveyance;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

/// The ways in which the two dice of a drift can fall.
pub(crate) const DRIFTS: i32 = 36;

/// A hex for one kind of unit to start in.
#[derive(Clone, Copy, Default)]
pub struct Post {
    pub(crate) cell: Cell,
    /// The sixths of a point to the nearest objective.
    pub(crate) distance: i32,
    pub(crate) cover: i32,
    /// It is a set-up by something that the side has to keep. The rest matters only then.
    pub(crate) is_defence: bool,
    /// The dice that reach each hex in view, summed over the enemy's road, his drop zones, and the goals.
    pub(crate) ambush: i32,
    pub(crate) drop_zone: i32,
    pub(crate) overwatch: i32,
    pub(crate) hides: bool,
    pub(crate) blocks_road: bool,
    /// It is a bridge that the side means to blow.
    pub(crate) is_doomed: bool,
}

/// A hex to aim for from the air. Each figure is summed over all [`DRIFTS`].
#[derive(Clone, Copy)]
pub struct Landing {
    pub(crate) aim: Cell,
    /// From where it comes down to the goal.
    pub(crate) hexes: i32,
    /// 1 for a squad on bad ground, and 8 for a glider.
    pub(crate) hazard: i32,
}

pub struct Sites {
    /// For each run of like units of one force: how many there are, and their posts.
    pub(crate) posts: Vec<(usize, Vec<Post>)>,
    /// By force and goal.
    pub(crate) landings: Vec<Vec<Vec<Landing>>>,
}

impl Sites {
    pub(crate) fn new(board: &Board, side: Side, goals: &Goals) -> Sites {
        let roster = &board.roster;
        let mut is_drop_zone = vec![false; goals.locales.len()];
        let drops = roster.forces.iter().filter(|force| force.side != side && force.by != Conveyance::Ground);
        drops.flat_map(|force| &force.zone).for_each(|cell| is_drop_zone[cell.index()] = true);
        let scout = Scout { board, goals, is_drop_zone };
        let mut posts = Vec::new();
        let counters = &roster.armies[side].counters;
        for alike in counters.chunk_by(|a, b| (a.force, a.kind, a.hex) == (b.force, b.kind, b.hex)) {
            let force = &roster.forces[alike[0].force];
            let profile = board.profile(alike[0].profile);
            let is_placed = force.by == Conveyance::Ground && !alike[0].is_booty;
            let zone = if alike[0].hex.is_some() { alike[0].hex.as_slice() } else { &force.zone };
            let cells = zone.iter().filter(|&&cell| is_placed && board.terrain.bears(cell, profile.mobility));
            posts.push((alike.len(), cells.map(|&cell| scout.post(force, profile, cell)).collect()));
        }
        let landings = |force: &Force| {
            let goals = (0..goals.all.len()).filter(|_| force.side == side && force.by != Conveyance::Ground);
            // Nobody aims at bad ground while the zone has any that is good.
            let is_safe = |aim: &Cell| board.ground(*aim).is(safe_ground(force));
            let has_safe = force.zone.iter().any(is_safe);
            let aims = || force.zone.iter().filter(|aim| is_safe(aim) || !has_safe);
            goals.map(|goal| aims().map(|&aim| scout.landing(force, goal, aim)).collect()).collect()
        };
        Sites { posts, landings: roster.forces.iter().map(landings).collect() }
    }
}

fn safe_ground(force: &Force) -> Features {
    if force.by == Conveyance::Glider { Features::SAFE_FOR_GLIDERS } else { Features::SAFE_FOR_PARATROOPS }
}

struct Scout<'a> {
    board: &'a Board,
    goals: &'a Goals,
    is_drop_zone: Vec<bool>,
}

impl Scout<'_> {
    fn post(&self, force: &Force, profile: &Profile, cell: Cell) -> Post {
        let Scout { board, goals, .. } = *self;
        let ground = board.ground(cell);
        let side = force.side;
        let has_stakes = goals.all.iter().any(Goal::scores);
        let stakes = (0..goals.all.len()).filter(|&goal| goals.all[goal].scores() || !has_stakes);
        let is_kept = |goal: &Goal| match goal.objective {
            Some(at) => board.scoring.prizes[at].holder == Some(side),
            None => goal.exit != Some(side),
        };
        let nearest =
            stakes.map(|goal| (goals.left(goal, profile.mobility, cell), is_kept(&goals.all[goal]))).min();
        let (nearest, is_kept) = nearest.unwrap_or_default();
        let is_approach = |cell: Cell| goals.locales[cell.index()].is_approach[side.enemy()];
        let is_vehicle = profile.is(Traits::VEHICLE);
        let mut post = Post {
            cell,
            distance: nearest.min(100 * i32::from(POINT)),
            cover: ground.cover.into(),
            is_defence: is_kept && force.round == 0,
            hides: ground.is(if is_vehicle { Features::HIDES_VEHICLES } else { Features::HIDES_SQUADS }),
            blocks_road: is_approach(cell) && profile.is(Traits::TANK | Traits::ENGINEER),
            is_doomed: ground.is(Features::RIVER) && ground.is(Features::WIRED) && board.demolition.allowed,
            ..Post::default()
        };
        if post.is_defence {
            for &seen in board.terrain.vistas.from(cell) {
                let range = board.distance(cell, seen);
                let [soft, hard] = profile.fire.map(|fire| i32::from(fire.at(range)));
                let is_by_goal =
                    goals.all.iter().any(|goal| !goal.is_zone() && board.distance(goal.cell, seen) <= 1);
                post.ambush += i32::from(is_approach(seen)) * hard;
                post.drop_zone += i32::from(self.is_drop_zone[seen.index()]) * soft;
                post.overwatch += i32::from(is_by_goal) * soft.max(hard);
            }
        }
        post
    }

    fn landing(&self, force: &Force, goal: usize, aim: Cell) -> Landing {
        let Scout { board, goals, .. } = *self;
        let is_glider = force.by == Conveyance::Glider;
        let number = if is_glider { board.landing.glider_drift } else { board.landing.paratroop_drift };
        let safe = safe_ground(force);
        let mut landing = Landing { aim, hexes: 0, hazard: 0 };
        for roll in 1..=6 {
            for dir in Dir::ALL {
                let cell = board.drifted(aim, dir, board.drift_hexes(roll, number.0, is_glider));
                let left = goals.left(goal, Mobility::Foot, cell);
                landing.hexes += if left == i32::from(FAR) {
                    board.distance(cell, goals.all[goal].cell) as i32 + 2
                } else {
                    left / i32::from(POINT)
                };
                if !board.ground(cell).is(safe) {
                    landing.hazard += if is_glider { 8 } else { 1 };
                }
            }
        }
        landing
    }
}
