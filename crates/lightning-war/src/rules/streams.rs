//! A turn's dice, by purpose and side, so that two arms share each kind of luck for as long as they can.

use sandtable_core::{Dice, PlayoutKey, Side};

/// The number of the first side's stream for each purpose. The second side's is the next.
const AIM: u8 = 0;
const SHELLS: u8 = 2;
const GROUND: u8 = 4;
const POLICIES: u8 = 6;

/// The guns' streams are seeded when they are first rolled, as many turns have no use for them.
#[derive(Clone)]
pub struct Streams {
    key: PlayoutKey,
    turn: u16,
    aim: [Option<Dice>; 2],
    shells: [Option<Dice>; 2],
    /// Each side's troops' fire and rallying.
    pub ground: [Dice; 2],
    policies: [Dice; 2],
}

impl Streams {
    /// A side's intelligence, and the fall of its shells.
    #[inline]
    pub fn aim(&mut self, side: Side) -> &mut Dice {
        self.aim[side].get_or_insert_with(|| self.key.dice(AIM + side as u8, self.turn))
    }

    /// What a side's shells do.
    #[inline]
    pub fn shells(&mut self, side: Side) -> &mut Dice {
        self.shells[side].get_or_insert_with(|| self.key.dice(SHELLS + side as u8, self.turn))
    }
}

impl sandtable_core::Streams for Streams {
    #[inline]
    fn new(key: PlayoutKey, turn: u16) -> Streams {
        let pair = |purpose| [key.dice(purpose, turn), key.dice(purpose + 1, turn)];
        Streams {
            key,
            turn,
            aim: [None, None],
            shells: [None, None],
            ground: pair(GROUND),
            policies: pair(POLICIES),
        }
    }

    #[inline]
    fn policy(&mut self, side: Side) -> &mut Dice {
        &mut self.policies[side]
    }
}
