//! What a heuristic officer works out once, from the ground and his own troops.

use super::doctrine::Doctrine;
use crate::board::{ATTACKER, Board};
use crate::spec::Shell;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

/// Between the places that are looked at for posts, and the least between two posts.
const MESH: i32 = 100;

pub struct Study {
    pub doctrine: Doctrine,
    /// For observers, the best first. Each adds as much as it can to what those before it see.
    pub posts: Vec<Point>,
    /// For each battery: its best shell against men, and in thousandths the share of its zone that a turn's rounds cover.
    pub batteries: Vec<(Shell, i32)>,
    /// A walking pace, in a turn.
    pub pace: i32,
}

impl Study {
    pub fn new(board: &Board, side: Side, doctrine: Doctrine) -> Study {
        let army = &board.armies[side];
        let lethality = i64::from(board.effects.lethality.0);
        let batteries = army.guns.batteries.iter().map(|info| {
            let cover = 10 * lethality * i64::from(info.rounds * info.area)
                / i64::from(info.zones[1].x * info.zones[1].y);
            (if info.has_airburst { Shell::Airburst } else { Shell::HighExplosive }, cover.min(2000) as i32)
        });
        let speeds =
            army.troops.line.iter().map(|unit| army.troops.units[unit].speed).filter(|&speed| speed > 0);
        Study {
            posts: posts(board, side, &doctrine),
            batteries: batteries.collect(),
            pace: speeds.min().unwrap_or(MESH),
            doctrine,
        }
    }
}

/// An attacker wants to see the objectives and the ground about them, and a defender the ground before them.
fn posts(board: &Board, side: Side, doctrine: &Doctrine) -> Vec<Point> {
    let zone = board.armies[side].zone;
    let ground = &board.ground;
    let offsets: &[(i32, i32)] = if side == ATTACKER {
        &[(0, 0), (-2, -1), (2, -1), (0, -2)]
    } else {
        &[(0, -3), (-2, -5), (2, -5), (0, -7), (0, -10)]
    };
    let around = |at: Point| {
        offsets.iter().map(move |&(east, north)| {
            (at + Point::new(east, north).scaled(MESH, 1)).kept_on(ground.table.size)
        })
    };
    let marks: Vec<Point> = board.objectives.iter().flat_map(|objective| around(objective.at)).collect();
    let along = |low: i32, high: i32| {
        (low + (high - low) % MESH / 2..=high).step_by(((high - low) / 24).max(MESH) as usize)
    };
    let places = along(zone.low.x, zone.high.x)
        .flat_map(|x| along(zone.low.y, zone.high.y).map(move |y| Point::new(x, y)));
    let sees = |at: Point| {
        marks
            .iter()
            .map(|&mark| at.is_within(board.fight.sight.0, mark) && ground.is_clear(at, mark))
            .collect::<Vec<_>>()
    };
    let mut places: Vec<(Point, Vec<bool>)> = places.map(|at| (at, sees(at))).collect();
    let mut watchers = vec![0; marks.len()];
    let mut posts = Vec::new();
    while posts.len() < 16 {
        let merit = |(at, seen): &(Point, Vec<bool>)| {
            let view: i32 = seen
                .iter()
                .zip(&watchers)
                .map(|(&is_seen, count)| i32::from(is_seen) * 1200 / (2 + count))
                .sum();
            view + (if side == ATTACKER { at.y } else { -at.y }) * doctrine.siting.forward.0 / 100
        };
        let Some(best) = (0..places.len()).max_by_key(|&at| merit(&places[at])) else { break };
        let (at, seen) = places.swap_remove(best);
        watchers.iter_mut().zip(seen).for_each(|(count, is_seen)| *count += i32::from(is_seen));
        posts.push(at);
    }
    posts
}
