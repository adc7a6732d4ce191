//! What a heuristic officer works out once, from his doctrine, the ground and his own troops.

use super::doctrine::Doctrine;
use crate::board::{Battery, BatteryInfo, Board, Lookout, Unit};
use sandtable_core::{Choice, Choices, Lean, Side};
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
    pub batteries: Vec<Battery>,
    pub weapons: Lean,
    /// For each battery, the thousandths of its zone that a turn's rounds cover.
    pub coverage: Vec<i32>,
    /// The metres in a turn that troops are expected to go.
    pub pace: i32,
    /// Each objective, with the percentage of their worth that the targets nearest to it have. Empty if all is 100.
    aims: Vec<(Point, i32)>,
}

impl Briefing {
    pub fn new(board: &Board, side: Side, doctrine: Doctrine, choices: &Choices) -> Briefing {
        let army = &board.armies[side];
        let coverage = |info: &BatteryInfo| {
            let deadly = i64::from(board.effects.lethality.0) * i64::from(info.rounds * info.area);
            let zone = info.usual_zone();
            (10 * deadly / i64::from(zone.x * zone.y)).min(2000) as i32
        };
        let speeds = army.troops.line.iter().map(|unit| army.troops.units[unit].speed);
        let walk = speeds.filter(|&speed| speed > 0).min().unwrap_or(USUAL_PACE);
        let aims = board.objectives.iter().map(|objective| (objective.at, choices.aim(&objective.label.id)));
        let has_aims = aims.clone().any(|(_, percent)| percent != 100);
        let mut batteries: Vec<Battery> = army.guns.all.iter().collect();
        batteries.sort_by_key(|&battery| {
            let info = &army.guns.batteries[battery];
            (info.echelon, Reverse(coverage(info)), Reverse(info.ammunition), &info.name)
        });
        let mut eyes: Vec<Unit> = army.troops.eyes().iter().collect();
        eyes.sort_by_key(|&unit| {
            batteries.iter().position(|&battery| army.guns.batteries[battery].eyes == Some(unit))
        });
        Briefing {
            eyes,
            batteries,
            weapons: choices.lean(WEAPONS),
            aims: aims.filter(|_| has_aims).collect(),
            posts: choose_posts(board, side, &doctrine, choices),
            coverage: army.guns.batteries.iter().map(coverage).collect(),
            pace: doctrine.plan.pace.0.max(1) * walk / 100 + 1,
            doctrine,
        }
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
