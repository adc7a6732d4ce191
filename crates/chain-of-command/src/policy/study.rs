//! What a heuristic player works out once, from the table and the charts.

use super::doctrine::Doctrine;
use crate::board::Board;
use crate::spec::{Cover, INCH};
use sandtable_core::Side;
use sandtable_geometry::plane::{Crowd, Point};

/// Values are kept in 36ths of a point. A kill is worth 20 points, and a shock 10.
pub const POINT: i32 = 36;
/// Between the places in a piece of cover.
const SPACING: i32 = 6 * INCH;

pub struct Study {
    pub doctrine: Doctrine,
    /// A hundred times the value of one fire die: by the target's cover, and then by a bit each for long range, high
    /// explosive, and a target that is keeping down, afloat, shaky or small.
    pub harm: [[i32; 64]; 3],
    /// Places in cover, with their cover: in the southern half of the table, and in the northern.
    pub posts: [(Crowd<usize>, [Cover; 64]); 2],
    /// How far east the attack could go in, each with its merit.
    pub crossings: Vec<(i32, i32)>,
    /// How far north no sentry can see in the dark.
    pub unseen_line: i32,
}

impl Study {
    pub fn new(board: &Board, side: Side, doctrine: Doctrine) -> Study {
        let fire = &board.fire;
        let enemy = &board.armies[side.enemy()];
        let sixths = |needs: u8| 7 - i32::from(needs);
        let harm = |needs: u8, cover| {
            let kills_on = fire.kills_on.of(cover).0;
            sixths(needs) * 10 * (sixths(kills_on) + sixths(fire.shocks_on.of(cover).0.min(kills_on)))
        };
        let weights = doctrine.targets;
        let value = |cover: Cover, facts: usize| {
            let [is_far, explosive, is_down, afloat, shaky, small] =
                std::array::from_fn(|bit| (facts >> bit & 1) as i32);
            let needs = [fire.close, fire.effective][is_far as usize].of(enemy.quality).0;
            let more = afloat * weights.afloat.0 + shaky * weights.shaky.0 + small * weights.small.0;
            harm(needs, cover.shifted(is_down - explosive)) * (100 + more)
        };
        let sentries = enemy.teams.iter().filter_map(|team| team.post);
        Study {
            harm: [Cover::Open, Cover::Light, Cover::Hard]
                .map(|cover| std::array::from_fn(|facts| value(cover, facts))),
            posts: [false, true].map(|is_north| posts(board, side, is_north)),
            crossings: crossings(board, side, &doctrine),
            unseen_line: sentries
                .map(|post| post.y - board.night.visibility.0 - INCH)
                .min()
                .unwrap_or(i32::MAX),
            doctrine,
        }
    }
}

/// They lie just inside the edge of each piece that faces the enemy. Those nearest the middle of the table are kept.
fn posts(board: &Board, side: Side, is_north: bool) -> (Crowd<usize>, [Cover; 64]) {
    let ground = &board.ground;
    let table = &board.ground.table;
    let middle = ground.river.as_ref().map_or(table.size.y / 2, |river| river.banks[1]);
    let cover =
        |point| ground.bank_of(point).map_or(Cover::Open, |_| ground.terrain(ground.piece_at(point)).cover);
    let mut all = Vec::new();
    for rect in (0..table.kinds.len()).map(|piece| table.layers.rect(piece)) {
        let size = rect.high - rect.low;
        let front = [rect.high.y - INCH.min(size.y / 2), rect.low.y + INCH.min(size.y / 2)][side];
        let columns = (size.x / SPACING).max(1);
        let rows = (size.y / SPACING / 2).max(1);
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
            let back = row * 2 * SPACING * (2 * side as i32 - 1);
            all.push(Point::new(rect.low.x + size.x * (2 * column + 1) / (2 * columns), front + back));
        }
    }
    all.retain(|&point| (point.y >= middle) == is_north && cover(point) != Cover::Open);
    all.sort_by_key(|point| (point.y - middle).abs());
    let mut crowd = Crowd::new(table.size);
    all.iter().take(64).enumerate().for_each(|(at, &point)| crowd.put(at, point));
    (crowd, std::array::from_fn(|at| all.get(at).map_or(Cover::Open, |&point| cover(point))))
}

fn crossings(board: &Board, side: Side, doctrine: &Doctrine) -> Vec<(i32, i32)> {
    let ground = &board.ground;
    let enemy = &board.armies[side.enemy()];
    let weights = &doctrine.crossing;
    let size = ground.table.size;
    let river = ground.river.as_ref();
    let merit = |east: i32| {
        let way =
            river.map_or([size.y / 3, size.y / 2], |river| river.banks).map(|north| Point::new(east, north));
        let sees = |post: Point| {
            way.iter()
                .filter(|&&at| post.is_within(board.night.visibility.0, at) && ground.is_clear(post, at))
                .count()
        };
        let watchers: usize = enemy.teams.iter().filter_map(|team| team.post).map(sees).sum();
        let to_point = enemy.points.iter().map(|point| point.distance(way[1])).min().unwrap_or(0);
        let to_bridge = river
            .and_then(|river| river.bridges.iter().map(|(middle, _)| (middle - east).abs()).min())
            .unwrap_or(0);
        -(watchers as i32 * weights.watchers.0
            + (to_point * weights.near_point.0 + to_bridge * weights.near_bridge.0) / INCH)
    };
    (1..36).map(|part| size.x * part / 36).map(|east| (east, merit(east))).collect()
}
