//! What a side can read off the table before play: where there is cover, and where the river might be crossed.

use super::{Board, Ground};
use crate::spec::{Cover, INCH};
use sandtable_core::Side;
use sandtable_geometry::plane::{Crowd, Point};

/// Between the places in a piece of cover.
const SPACING: i32 = 6 * INCH;

/// It depends on no policy's weights, so all players share it.
pub(crate) struct Survey {
    /// In the southern half of the table, and in the northern.
    pub shelters: [Shelters; 2],
    pub crossings: Vec<Crossing>,
    /// How far north no sentry can see in the dark.
    pub unseen_line: i32,
}

/// Up to 64 places in cover.
pub(crate) struct Shelters {
    pub places: Crowd<usize>,
    pub cover: [Cover; 64],
}

/// A place where the attack could go in.
pub(crate) struct Crossing {
    pub east: i32,
    /// The sentries who see the near bank there, and those who see the far one.
    pub watchers: i32,
    /// The distance to the enemy's nearest jump-off point.
    pub to_point: i32,
    /// The distance to the nearest bridge.
    pub to_bridge: i32,
}

impl Survey {
    pub(super) fn new(board: &Board, side: Side) -> Survey {
        let sentries = board.armies[side.enemy()].teams.iter().filter_map(|team| team.post);
        let unseen_lines = sentries.map(|post| post.y - board.night.visibility.0 - INCH);
        let width = board.ground.table.size.x;
        Survey {
            shelters: [false, true].map(|is_north| shelters(board, side, is_north)),
            crossings: (1..36).map(|part| crossing(board, side, width * part / 36)).collect(),
            unseen_line: unseen_lines.min().unwrap_or(i32::MAX),
        }
    }

    /// The halves of the table that may have cover on the same bank as a point.
    #[inline]
    pub fn shelters_for(&self, ground: &Ground, point: Point) -> &[Shelters] {
        match ground.bank_of(point) {
            _ if ground.river.is_none() => &self.shelters,
            Some(bank) => std::slice::from_ref(&self.shelters[bank]),
            None => &[],
        }
    }
}

/// They lie just inside the edge of each piece that faces the enemy. Those nearest the middle of the table are kept.
fn shelters(board: &Board, side: Side, is_north: bool) -> Shelters {
    let ground = &board.ground;
    let table = &ground.table;
    let middle = ground.river.as_ref().map_or(table.size.y / 2, |river| river.banks[1]);
    let mut all = Vec::new();
    for rect in (0..table.kinds.len()).map(|piece| table.layers.rect(piece)) {
        let size = rect.high - rect.low;
        let inset = INCH.min(size.y / 2);
        let front = [rect.high.y - inset, rect.low.y + inset][side];
        let backwards = [-1, 1][side];
        let columns = (size.x / SPACING).max(1);
        let rows = (size.y / SPACING / 2).max(1);
        for column in 0..columns {
            let east = rect.low.x + size.x * (2 * column + 1) / (2 * columns);
            all.extend((0..rows).map(|row| Point::new(east, front + backwards * row * 2 * SPACING)));
        }
    }
    all.retain(|&point| (point.y >= middle) == is_north && ground.cover_at(point) != Cover::Open);
    all.sort_by_key(|point| (point.y - middle).abs());
    let mut shelters = Shelters { places: Crowd::new(table.size), cover: [Cover::Open; 64] };
    for (at, &point) in all.iter().take(64).enumerate() {
        shelters.places.put(at, point);
        shelters.cover[at] = ground.cover_at(point);
    }
    shelters
}

fn crossing(board: &Board, side: Side, east: i32) -> Crossing {
    let ground = &board.ground;
    let enemy = &board.armies[side.enemy()];
    let depth = ground.table.size.y;
    let river = ground.river.as_ref();
    let banks =
        river.map_or([depth / 3, depth / 2], |river| river.banks).map(|north| Point::new(east, north));
    let banks_seen = |post: Point| {
        let is_seen =
            |&&at: &&Point| post.is_within(board.night.visibility.0, at) && ground.is_clear(post, at);
        banks.iter().filter(is_seen).count() as i32
    };
    let bridges = river.iter().flat_map(|river| &river.bridges);
    Crossing {
        east,
        watchers: enemy.teams.iter().filter_map(|team| team.post).map(banks_seen).sum(),
        to_point: enemy.points.iter().map(|point| point.distance(banks[1])).min().unwrap_or(0),
        to_bridge: bridges.map(|bridge| (bridge.east - east).abs()).min().unwrap_or(0),
    }
}
