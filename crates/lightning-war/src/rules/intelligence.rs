//! What a side is told of the enemy before play.

use crate::board::{Board, Troops};
use crate::orders::Aim;
use crate::spec::MOST_FALSE_REPORTS;
use crate::state::Report;
use arrayvec::ArrayVec;
use sandtable_core::{Dice, Side};
use sandtable_geometry::plane::{Point, Rect};

pub struct Intelligence {
    /// Where each enemy force is believed to be, reported or not.
    believed: ArrayVec<Point, { Troops::MOST_FORCES }>,
    /// In order from the nearest to the furthest, so that a player cannot tell which are false.
    pub reports: ArrayVec<Report, { Intelligence::MOST_REPORTS }>,
}

impl Intelligence {
    pub const MOST_REPORTS: usize = Troops::MOST_FORCES + MOST_FALSE_REPORTS as usize;

    /// Each enemy force may be reported, near where it is, and some reports are of nothing.
    pub fn gather(board: &Board, side: Side, dice: &mut Dice) -> Intelligence {
        let quality = board.armies[side].intelligence;
        let forces = &board.armies[side.enemy()].troops.forces;
        let spread = Point::new(quality.error.0, quality.error.0);
        let mut known = Intelligence { believed: ArrayVec::new(), reports: ArrayVec::new() };
        for force in forces {
            let at = (force.route[0] + board.normal_error(spread, dice)).kept_on(board.ground.table.size);
            known.believed.push(at);
            if dice.chance(quality.found.0 as u8) && force.units.any() {
                known.reports.push(Report { at, is_dug_in: force.shelter.is_some() });
            }
        }
        let first = known.believed[0];
        let area = known.believed.iter().fold(Rect::between(first, first), |area, &at| area.with(at));
        for _ in 0..quality.false_reports.0 {
            let at = area.anywhere(dice);
            let like = &forces[dice.below(forces.len() as u32) as usize];
            known.reports.push(Report { at, is_dug_in: like.shelter.is_some() });
        }
        let facing = board.armies[side].facing;
        known.reports.sort_unstable_by_key(|report| {
            (facing.depth(report.at), report.at.x, report.at.y, report.is_dug_in)
        });
        known
    }

    /// An aim on a force becomes the point where the force is believed to be.
    pub fn resolve(&self, aim: Aim) -> Aim {
        if let Aim::Force(force) = aim { Aim::Point(self.believed[force]) } else { aim }
    }
}
