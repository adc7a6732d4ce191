//! What a heuristic officer works out once, from his doctrine, the ground and his own troops.

use super::doctrine::Doctrine;
use super::gun::Gun;
use crate::board::{Board, Lookout, Unit};
use crate::view::{Sighting, View};
use sandtable_core::{Choice, Choices, Side};
use sandtable_geometry::plane::Point;
use std::cmp::Reverse;

/// Any more observers share them.
const MOST_POSTS: u32 = 16;
/// The metres in a turn that are taken for a walk, by a side whose own troops do not move.
const USUAL_PACE: i32 = 100;
/// The merit of each metre in the way that the posts lean, at the most.
const MOST_PULL: f64 = 4.0;
/// What leans, among the choices.
const OBSERVERS: &str = "observers";
const WEAPONS: &str = "weapons";

/// What an officer may choose: the objectives whose fight he helps most, where his observers stand, and the wing
/// that has the weapons.
pub fn offered(board: &Board) -> Vec<Choice> {
    let objectives = board.objectives.iter().map(|objective| objective.label.id.as_str());
    [Choice::aims(objectives), Choice::leans([OBSERVERS, WEAPONS].into_iter())].concat()
}

pub struct Briefing {
    pub doctrine: Doctrine,
    /// For observers and crews, the best first. Each adds as much as it can to what those before it see.
    pub posts: Vec<Point>,
    /// The observers and crews, in the order in which they are given those.
    pub eyes: Vec<Unit>,
    /// The order in which he thinks of his batteries, whatever that of the files: the lowest echelon's and the deadliest first.
    pub guns: Vec<Gun>,
    /// Positive if the weapons are to go to the right wing, and negative if to the left.
    pub weapons_to_right: i32,
    /// The metres in a turn that troops are expected to go.
    pub pace: i32,
    /// Whether any of his forces has a route to follow.
    pub advances: bool,
    /// Each objective, with the percentage of their worth that the targets nearest to it have. Empty if all is 100.
    aims: Vec<(Point, i32)>,
}

impl Briefing {
    pub fn new(board: &Board, side: Side, doctrine: Doctrine, choices: &Choices) -> Briefing {
        let army = &board.armies[side];
        let speeds = army.troops.line.iter().map(|unit| army.troops.units[unit].speed);
        let walk = speeds.filter(|&speed| speed > 0).min().unwrap_or(USUAL_PACE);
        let aims = board.objectives.iter().map(|objective| (objective.at, choices.aim(&objective.label.id)));
        let has_aims = aims.clone().any(|(_, percent)| percent != 100);
        let mut guns: Vec<Gun> = army.guns.all.iter().map(|battery| Gun::new(board, army, battery)).collect();
        guns.sort_by_key(|gun| {
            let info = &army.guns.batteries[gun.battery];
            (info.echelon, Reverse(gun.coverage), Reverse(info.ammunition), &info.name)
        });
        let mut eyes: Vec<Unit> = army.troops.eyes().iter().collect();
        eyes.sort_by_key(|&unit| guns.iter().position(|gun| gun.eyes == Some(unit)));
        let right = army.facing.turned(Point::new(1, 0));
        Briefing {
            advances: army.troops.advances(),
            eyes,
            guns,
            weapons_to_right: choices.lean(WEAPONS).merit((right.x.into(), right.y.into()), 1.0),
            aims: aims.filter(|_| has_aims).collect(),
            posts: choose_posts(board, side, &doctrine, choices),
            pace: doctrine.plan.pace.0.max(1) * walk / 100 + 1,
            doctrine,
        }
    }

    /// Where an enemy is expected to be in some turns.
    #[inline]
    pub fn led(&self, view: View, enemy: &Sighting, turns: u8) -> Point {
        let lead = enemy.step.scaled(i32::from(turns) * self.doctrine.calls.lead.0, 100);
        (enemy.at + lead).nearest_in(view.table())
    }

    /// The share of its worth that a target has, after his liking for that part of the table.
    #[inline]
    pub fn aimed(&self, target: Point, share: i32) -> i32 {
        let nearest = self.aims.iter().min_by_key(|(objective, _)| objective.squared(target));
        nearest.map_or(share, |(_, percent)| share * percent / 100)
    }
}

fn choose_posts(board: &Board, side: Side, doctrine: &Doctrine, choices: &Choices) -> Vec<Point> {
    let lean = choices.lean(OBSERVERS);
    let lookouts = board.lookouts(side);
    let mut unused: Vec<&Lookout> = lookouts.places.iter().collect();
    let mut watchers = vec![0; lookouts.marks];
    let mut posts = Vec::new();
    for _ in 0..board.armies[side].troops.eyes().len().min(MOST_POSTS) {
        let merit = |place: &Lookout| {
            let outlook: i32 = place.sees.iter().map(|&mark| 1200 / (2 + watchers[mark])).sum();
            let forward = board.armies[side].facing.depth(place.at - board.armies[side].zone.centre());
            let pull = lean.merit((place.at.x.into(), place.at.y.into()), MOST_PULL);
            let has_cover = board.ground.terrain_at(place.at).cover.is_some();
            (outlook + forward * doctrine.siting.forward.0 / 100 + pull, has_cover, Reverse(place.distance))
        };
        let Some(best) = (0..unused.len()).max_by_key(|&at| merit(unused[at])) else { break };
        let place = unused.swap_remove(best);
        place.sees.iter().for_each(|&mark| watchers[mark] += 1);
        posts.push(place.at);
    }
    posts
}
