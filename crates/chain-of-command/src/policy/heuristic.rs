//! A heuristic player's weights, and the values that follow from them and the charts.

use super::doctrine::Doctrine;
use super::lanes::Lanes;
use crate::board::{ATTACKER, Board};
use crate::spec::Cover;
use sandtable_core::record::bits;
use sandtable_core::{Choices, Side};

/// Values are kept in 36ths of a point. A kill is worth 20 points, and a shock 10.
pub(crate) const POINT: i32 = 36;

/// All that the value of a fire die depends on, besides the target's cover.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub is_far: bool,
    pub is_explosive: bool,
    /// The target is tactical or pinned, on land.
    pub is_down: bool,
    pub is_afloat: bool,
    pub is_shaky: bool,
    pub is_small: bool,
}

impl Shot {
    const KINDS: usize = 64;

    #[inline]
    fn index(self) -> usize {
        bits([self.is_far, self.is_explosive, self.is_down, self.is_afloat, self.is_shaky, self.is_small])
            .into()
    }

    fn from_index(index: usize) -> Shot {
        let [is_far, is_explosive, is_down, is_afloat, is_shaky, is_small] =
            std::array::from_fn(|bit| index >> bit & 1 != 0);
        Shot { is_far, is_explosive, is_down, is_afloat, is_shaky, is_small }
    }
}

pub(crate) struct Heuristic {
    pub doctrine: Doctrine,
    pub attacks: bool,
    pub lanes: Lanes,
    /// By cover, and then by kind of shot.
    harm: [[i32; Shot::KINDS]; 3],
}

impl Heuristic {
    pub fn new(board: &Board, side: Side, role: Side, doctrine: Doctrine, choices: &Choices) -> Heuristic {
        let fire = &board.fire;
        let quality = board.armies[side.enemy()].quality;
        let weights = doctrine.targets;
        let sixths = |needs: u8| 7 - i32::from(needs);
        let harm = |cover: Cover, shot: Shot| {
            let hits_on = if shot.is_far { fire.effective } else { fire.close }.of(quality).0;
            let cover = cover.shifted(i32::from(shot.is_down) - i32::from(shot.is_explosive));
            let kills_on = fire.kills_on.of(cover).0;
            let harms_on = fire.shocks_on.of(cover).0.min(kills_on);
            let percent = 100
                + i32::from(shot.is_afloat) * weights.afloat.0
                + i32::from(shot.is_shaky) * weights.shaky.0
                + i32::from(shot.is_small) * weights.small.0;
            sixths(hits_on) * 10 * (sixths(kills_on) + sixths(harms_on)) * percent
        };
        let row = |cover| std::array::from_fn(|index| harm(cover, Shot::from_index(index)));
        Heuristic {
            harm: [Cover::Open, Cover::Light, Cover::Hard].map(row),
            lanes: Lanes::new(board, side, choices),
            attacks: role == ATTACKER,
            doctrine,
        }
    }

    /// A hundred times the value of one fire die.
    #[inline]
    pub fn harm(&self, cover: Cover, shot: Shot) -> i32 {
        self.harm[cover as usize][shot.index()]
    }
}
