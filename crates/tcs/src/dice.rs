//! The streams of dice, each keyed by its purpose and turn.

use sandtable_core::{Dice, PlayoutKey, Side, Streams};

/// What a stream of dice is for. The numbers are part of every result: never change them.
#[derive(Clone, Copy)]
pub enum Purpose {
    Weather = 0,
    Initiative = 1,
    FirstFire = 2,
    SecondFire = 3,
    FirstPolicy = 4,
    SecondPolicy = 5,
    Arrivals = 6,
    FirstCommand = 7,
    SecondCommand = 8,
    FirstPlanning = 9,
    SecondPlanning = 10,
}

impl Purpose {
    pub fn dice(self, key: PlayoutKey, turn: u16) -> Dice {
        key.dice(self as u8, turn)
    }
}

/// One turn's dice. Those for the weather and for a policy's planning are used up within a phase, so are not kept.
#[derive(Clone, Debug)]
pub struct TurnDice {
    /// By side: for fire and all that follows from it.
    pub(crate) fire: [Dice; 2],
    pub(crate) initiative: Dice,
    /// For what arrives as the turn starts, and then for the side whose command phase it is.
    pub(crate) staff: Dice,
    policies: [Dice; 2],
}

impl Streams for TurnDice {
    fn new(key: PlayoutKey, turn: u16) -> TurnDice {
        let dice = |purpose: Purpose| purpose.dice(key, turn);
        TurnDice {
            fire: [Purpose::FirstFire, Purpose::SecondFire].map(dice),
            initiative: dice(Purpose::Initiative),
            staff: dice(Purpose::Arrivals),
            policies: [Purpose::FirstPolicy, Purpose::SecondPolicy].map(dice),
        }
    }

    fn policy(&mut self, side: Side) -> &mut Dice {
        &mut self.policies[side]
    }
}
