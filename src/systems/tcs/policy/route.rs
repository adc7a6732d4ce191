//! A way to a goal, with each hex's few useful steps ranked ahead of time.

use crate::hex::{Cell, Dir, Field};
use crate::systems::tcs::board::{Board, Means, PROHIBITED};

/// How far uphill a unit on foot will step to get around something.
const DETOUR: u32 = 7;

/// A side to leave by, and how much longer that makes the way than the best side does.
#[derive(Clone, Copy, Debug)]
pub struct Turning {
    pub dir: Dir,
    /// [`Turning::NONE`] where a hex has fewer turnings.
    pub longer: u8,
}

impl Turning {
    pub const NONE: u8 = u8::MAX;
}

#[derive(Debug)]
pub struct Route {
    pub field: Field,
    /// By cell. There are none where no step leads downhill.
    turnings: Vec<[Turning; 4]>,
}

impl Route {
    pub fn new(board: &Board, means: Means, field: Field) -> Route {
        let grid = board.grid();
        let mut turnings = vec![[Turning { dir: Dir::North, longer: Turning::NONE }; 4]; grid.size()];
        for cell in grid.cells() {
            let here = u32::from(field.at(cell));
            let mut steps: Vec<(u32, u32, Dir)> = Vec::new();
            for dir in Dir::ALL {
                let (there, cost) =
                    (u32::from(field.at(grid.step(cell, dir))), board.ground(cell).cost(means, dir));
                if cost != PROHIBITED && there < here + if means == Means::Foot { DETOUR } else { 0 } {
                    steps.push((there + u32::from(cost), there, dir));
                }
            }
            steps.sort_by_key(|&(length, ..)| length);
            if steps.iter().any(|&(_, there, _)| there < here) {
                for (turning, &(length, _, dir)) in turnings[cell.index()].iter_mut().zip(&steps) {
                    *turning = Turning { dir, longer: (length - steps[0].0).min(200) as u8 };
                }
            }
        }
        Route { field, turnings }
    }

    #[inline(always)]
    pub fn turnings(&self, cell: Cell) -> &[Turning; 4] {
        &self.turnings[cell.index()]
    }

    #[inline(always)]
    pub fn ends_at(&self, cell: Cell) -> bool {
        self.field.at(cell) == 0
    }
}
