//! Where an officer's own forces are, and where they are going.

use crate::board::{Troops, Units};
use crate::view::View;
use sandtable_geometry::plane::{LONGEST, Point, Rect};

/// So many forces are measured at once, in loops that the compiler vectorises.
const LANES: usize = 8;
/// Where a force is that has no units: further from any point that is asked about than any reach.
const NOWHERE: i32 = LONGEST + LONGEST / 2;

/// Along one axis: the ground that each of some forces stands on, and its step.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Extents {
    low: [i16; LANES],
    high: [i16; LANES],
    step: [i16; LANES],
}

impl Extents {
    const NONE: Extents = Extents { low: [NOWHERE as i16; _], high: [NOWHERE as i16; _], step: [0; _] };

    #[inline]
    fn set(&mut self, lane: usize, low: i32, high: i32, step: i32) {
        self.low[lane] = low as i16;
        self.high[lane] = high as i16;
        self.step[lane] = step as i16;
    }

    /// From a coordinate to all that each force covers in some turns.
    #[inline]
    fn gaps(&self, at: i16, turns: i16) -> [i16; LANES] {
        std::array::from_fn(|lane| {
            let low = self.low[lane] + self.step[lane].min(0) * turns;
            let high = self.high[lane] + self.step[lane].max(0) * turns;
            at.max(low).min(high) - at
        })
    }
}

#[derive(Clone, Copy)]
struct Block {
    east: Extents,
    north: Extents,
}

/// Each force is taken to be the rectangle that its units stand on, and to repeat the longest of their last moves.
#[derive(Clone)]
pub struct Friends {
    blocks: [Block; Troops::MOST_FORCES / LANES],
    blocks_used: usize,
    /// Those that were on the board, and those that had just moved, when he last took note.
    on_board: Units,
    moving: Units,
    /// Those whose forces have changed since they were measured.
    stale: Units,
}

impl Friends {
    pub fn new() -> Friends {
        Friends {
            blocks: [Block { east: Extents::NONE, north: Extents::NONE }; _],
            blocks_used: 0,
            on_board: Units::NONE,
            moving: Units::NONE,
            stale: Units::ALL,
        }
    }

    /// For a new game, or after a turn of which he took no note.
    pub fn forget(&mut self) {
        self.stale = Units::ALL;
    }

    /// Once in each turn, he notes who has moved, halted or gone.
    #[inline]
    pub fn take_note(&mut self, view: View) {
        let ours = view.ours();
        self.stale |= self.moving | ours.moving | (self.on_board - ours.on_board());
        self.on_board = ours.on_board();
        self.moving = ours.moving;
    }

    /// Brings every force up to date.
    #[inline(never)]
    pub fn measure(&mut self, view: View) {
        let ours = view.ours();
        let troops = &view.army().troops;
        self.blocks_used = troops.forces.len().div_ceil(LANES);
        let mut stale = std::mem::take(&mut self.stale) & troops.line;
        while let Some(unit) = stale.first() {
            let info = &troops.units[unit];
            stale -= info.fellows;
            let mut places = (info.fellows & ours.on_board()).iter().map(|unit| ours.at(unit));
            let first = places.next().unwrap_or(Point::new(NOWHERE, NOWHERE));
            let Rect { low, high } = places.fold(Rect::between(first, first), Rect::with);
            let steps = (info.fellows & ours.moving).iter().map(|unit| ours.courses.step(unit));
            let step = steps.max_by_key(|step| step.dot(*step)).unwrap_or_default();
            let force = info.force.unwrap_or_default() % Troops::MOST_FORCES;
            let Block { east, north } = &mut self.blocks[force / LANES];
            east.set(force % LANES, low.x, high.x, step.x);
            north.set(force % LANES, low.y, high.y, step.y);
        }
    }

    /// Whether any of his men are within some metres of a point, or will be in up to three turns. They must have been
    /// measured, and the point be no more than a move off the table.
    #[inline(always)]
    pub fn are_near(&self, point: Point, turns: u8, metres: i32) -> bool {
        for block in self.blocks.iter().take(self.blocks_used) {
            let east = block.east.gaps(point.x as i16, turns.into()).map(i32::from);
            let north = block.north.gaps(point.y as i16, turns.into()).map(i32::from);
            let is_near =
                |lane: usize| east[lane] * east[lane] + north[lane] * north[lane] <= metres * metres;
            if (0..LANES).fold(false, |any, lane| any | is_near(lane)) {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::at_each_turn;

    fn plainly_near(view: View, point: Point, turns: u8, metres: i32) -> bool {
        view.army().troops.forces.iter().any(|force| {
            let units = || (force.units & view.units()).iter().map(|unit| view.unit(unit));
            let Some(first) = units().next() else { return false };
            let extent = units().fold(Rect::between(first.at, first.at), |extent, unit| extent.with(unit.at));
            let step = units().map(|unit| unit.step).max_by_key(|step| step.dot(*step)).unwrap();
            let ahead = step.scaled(turns.into(), 1);
            let swept = extent.with(extent.low + ahead).with(extent.high + ahead);
            point.nearest_in(swept).is_within(metres, point)
        })
    }

    #[test]
    fn forces_that_are_kept_up_are_where_a_fresh_look_finds_them() {
        at_each_turn(Friends::new, |friends, view, dice| {
            friends.take_note(view);
            if dice.chance(30) {
                return;
            }
            friends.measure(view);
            for _ in 0..20 {
                let point = view.table().anywhere(dice);
                let turns = dice.below(4) as u8;
                let metres = dice.below(500) as i32;
                assert_eq!(friends.are_near(point, turns, metres), plainly_near(view, point, turns, metres));
            }
        });
    }
}
