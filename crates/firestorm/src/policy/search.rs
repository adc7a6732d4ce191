//! What a force is worth in a battle, and the search through the Allies' combinations of units and tokens.

use crate::board::{Odds, Points};
use crate::orders::Force;
use crate::sets::Units;

/// What one side stands to win and to lose in a battle.
#[derive(Clone, Copy)]
pub(super) struct Wager<'a> {
    pub(super) odds: &'a Odds,
    pub(super) defends: bool,
    /// The enemy's strength.
    pub(super) opposed: i32,
    pub(super) stake: i64,
    /// The worth of the enemy's force, and of each unit of our own.
    pub(super) kills: i64,
    pub(super) each: i64,
}

impl Wager<'_> {
    /// What it is worth to fight at a `strength` with so many `units`.
    #[inline]
    pub(super) fn worth(&self, strength: i32, units: u8) -> i64 {
        let risk = self.each * i64::from(units);
        if self.defends {
            let chances = self.odds.at(self.opposed - strength);
            chances.attacker_loss * self.kills - chances.defender_loss * risk - chances.win * self.stake
        } else {
            let chances = self.odds.at(strength - self.opposed);
            chances.defender_loss * self.kills - chances.attacker_loss * risk + chances.win * self.stake
        }
    }
}

/// The small figures of a force, a byte to each, so that one addition sums them all.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally(u64);

impl Tally {
    pub(super) const UNIT: Tally = Tally(1 << 16);
    pub(super) const AIR: Tally = Tally(1 << 24);
    pub(super) const CRUISER: Tally = Tally(1 << 32);

    /// No force's `value` comes to 256.
    #[inline]
    pub(super) fn of(kind: Tally, value: i32, slots: u8) -> Tally {
        Tally(kind.0 | (value as u64) << 8 | u64::from(slots))
    }

    #[inline]
    fn slots(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    fn value(self) -> i32 {
        ((self.0 >> 8) as u8).into()
    }

    #[inline]
    fn count(self, kind: Tally) -> u8 {
        (self.0 / kind.0) as u8
    }
}

/// An Allied force, or one candidate for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub(super) units: Units,
    pub(super) tally: Tally,
    pub(super) bill: Points,
    /// The worth of its supply and tokens, in parts of [`SURE`](crate::board::SURE).
    pub(super) cost: i64,
}

impl Choice {
    #[inline]
    fn and(self, other: Choice) -> Choice {
        Choice {
            units: self.units | other.units,
            tally: Tally(self.tally.0 + other.tally.0),
            bill: self.bill.plus(other.bill),
            cost: self.cost + other.cost,
        }
    }
}

/// The search for the best Allied force.
pub(super) struct Search<'a> {
    wager: Wager<'a>,
    funds: Points,
    highest: i64,
    units: Units,
    tally: Tally,
}

impl<'a> Search<'a> {
    /// The best of all combinations of the `candidates` that fit and can be paid for.
    #[inline]
    pub(super) fn best(wager: Wager<'a>, funds: Points, slots: u8, candidates: &[Choice]) -> Force {
        let highest = wager.worth(0, 0);
        let start = Search { wager, funds, highest, units: Units::NONE, tally: Tally::default() };
        let search = start.extended(Choice::default(), candidates, slots);
        let uses = |token| search.tally.count(token) > 0;
        Force { units: search.units, air: uses(Tally::AIR), cruiser: uses(Tally::CRUISER) }
    }

    /// Keeps a force if it is the best so far, and says whether it can be paid for.
    #[inline]
    fn weigh(&mut self, choice: Choice) -> bool {
        if !self.funds.covers(choice.bill) {
            return false;
        }
        let score = self.wager.worth(choice.tally.value(), choice.tally.count(Tally::UNIT)) - choice.cost;
        if score > self.highest {
            self.highest = score;
            self.units = choice.units;
            self.tally = choice.tally;
        }
        true
    }

    /// Weighs `so_far` with each of `rest`, and goes on from each such force that has a slot free.
    fn extended(mut self, so_far: Choice, mut rest: &[Choice], slots: u8) -> Search<'a> {
        while let Some((&next, others)) = rest.split_first() {
            rest = others;
            let choice = so_far.and(next);
            if self.weigh(choice) && choice.tally.slots() < slots {
                self = self.extended(choice, rest, slots);
            }
        }
        self
    }
}
