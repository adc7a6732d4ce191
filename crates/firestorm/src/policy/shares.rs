//! The percentages of a doctrine, in a form that takes no division to apply.

use super::doctrine::{Doctrine, Posts};
use crate::board::{OVERWHELMING, SURE};

/// A fraction, in parts of 4096.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share(i64);

impl Share {
    const BITS: u32 = 12;

    /// The nearest to `parts` out of `whole`.
    fn new(parts: i64, whole: i64) -> Share {
        Share(((parts << Share::BITS) + whole / 2) / whole)
    }

    /// Rounded down.
    #[inline]
    pub(crate) fn of(self, worth: i64) -> i64 {
        (worth * self.0) >> Share::BITS
    }
}

#[derive(Debug)]
pub(crate) struct Shares {
    pub(crate) own_cuts: Share,
    pub(crate) hollow: Share,
    /// As `hollow`, for one unit, which cannot hold both the sector that it takes and its own.
    pub(crate) lone: Share,
    pub(crate) defence: Share,
    /// Half the spread.
    pub(crate) whim: Share,
}

impl Shares {
    pub(crate) fn new(Doctrine { cuts, battle, .. }: &Doctrine) -> Shares {
        Shares {
            own_cuts: Share::new(cuts.own.0, 100),
            hollow: Share::new(battle.hollow.0.min(100), 100),
            lone: Share::new(battle.hollow.0.clamp(75, 100), 100),
            defence: Share::new(battle.defence.0, 100),
            whim: Share::new(battle.whim.0, 200),
        }
    }
}

/// What a garrison's battles count for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    pub(crate) strike: Share,
    pub(crate) hold: Share,
    /// For a prize behind the front.
    pub(crate) hold_in_depth: Share,
    /// The chance that any further unit is taken to add to both.
    pub(crate) spare: i64,
}

impl Stance {
    /// An even chance of the initiative, in 36ths.
    pub(crate) const EVEN: i64 = 18;

    /// A side that is sure of the `initiative` counts striking for half as much again, and holding for half.
    pub(crate) fn new(posts: &Posts, initiative: i64) -> Stance {
        let strike = Stance::EVEN + initiative;
        let hold = 3 * Stance::EVEN - initiative;
        let whole = 100 * 2 * Stance::EVEN;
        Stance {
            strike: Share::new(posts.strike.0 * strike, whole),
            hold: Share::new(posts.hold.0 * hold, whole),
            hold_in_depth: Share::new(posts.hold.0 * hold * posts.depth.0, 100 * whole),
            spare: posts.spare.0 * (SURE / 1000),
        }
    }
}

/// The strength that is expected to attack a post, by that of the best two enemy units next door.
#[derive(Debug)]
pub(crate) struct Threats([u16; 64]);

impl Threats {
    /// A `percent` of that, and some `tenths` of a point.
    pub(crate) fn new(percent: i64, tenths: i64) -> Threats {
        let threat = |near: usize| (near as i64 * percent + 10 * tenths + 50) / 100;
        Threats(std::array::from_fn(|near| threat(near).min(OVERWHELMING) as u16))
    }

    #[inline]
    pub(crate) fn beside(&self, near: i32) -> i32 {
        self.0[near as usize % self.0.len()].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threat_is_a_share_of_the_units_next_door_and_some_tenths_besides() {
        let threats = Threats::new(24, 11);
        assert_eq!([0, 1, 2, 8, 40].map(|near| threats.beside(near)), [1, 1, 2, 3, 11]);
        assert_eq!(i64::from(Threats::new(1000, 1000).beside(40)), OVERWHELMING);
    }
}
