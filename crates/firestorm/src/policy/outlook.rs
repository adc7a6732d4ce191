//! How much of the campaign is still to come, and what that makes ground, units and supply worth.

use super::doctrine::Doctrine;
use super::strategy::WORTH_OF_A_VP;
use crate::board::Board;
use sandtable_core::Side;

/// The whole of the campaign, as a share that is still to come.
pub(crate) const WHOLE: i64 = 256;
/// Once no more battles than this are left, ground and units start to lose their worth.
const HORIZON: i64 = 16;
/// With more battles than this left, the end is too far off to matter.
const FAR_OFF: i64 = 2 * HORIZON;

/// The worths that depend on the battles left in the game alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    /// Out of [`WHOLE`]: how much the future matters.
    pub(crate) future: i64,
    /// What a town's VP is worth, in parts of [`WHOLE`].
    pub(crate) vp: i64,
    /// What it costs to have a unit destroyed, by its side and by whether it is in supply.
    pub(crate) losses: [[i64; 2]; 2],
}

/// An outlook for each number of battles left.
#[derive(Debug)]
pub(crate) struct Outlooks([Outlook; FAR_OFF as usize + 1]);

impl Outlooks {
    pub(crate) fn new(board: &Board, doctrine: &Doctrine, own: Side) -> Outlooks {
        let early = doctrine.ground.early_town.0 * WHOLE / 100;
        let cut_off = 10 * i64::from(board.stakes.awards.unit_cut_off);
        Outlooks(std::array::from_fn(|left| {
            let left = left as i64;
            let future = left.min(HORIZON) * (WHOLE / HORIZON);
            let losses = Side::BOTH.map(|side| {
                let worth = if side == own { doctrine.battle.own_unit } else { doctrine.battle.enemy_unit };
                let loss = worth.0 * future / WHOLE + board.stakes.unit_cost[side];
                [loss + cut_off, loss]
            });
            Outlook { future, vp: WORTH_OF_A_VP * (WHOLE + (early - WHOLE) * left / FAR_OFF), losses }
        }))
    }

    #[inline]
    pub(crate) fn with_battles_left(&self, left: i64) -> &Outlook {
        &self.0[(left as usize).min(FAR_OFF as usize)]
    }
}
