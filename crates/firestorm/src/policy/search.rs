//! What a force is worth in a battle, and the search through the Allies' combinations of units and tokens.

use crate::board::Odds;
use crate::orders::Force;
use crate::rules::Points;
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
    #[inline(always)]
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
    /// The worth of its supply and tokens, in parts of [`SURE`].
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
    slots: u8,
    highest: i64,
    units: Units,
    tally: Tally,
}

impl Search<'_> {
    /// Weighs `so_far` with each of `rest`, and goes `deeper` from each such force that has a slot free.
    #[inline(always)]
    fn extend(&mut self, so_far: Choice, mut rest: &[Choice], deeper: impl Fn(&mut Self, Choice, &[Choice])) {
        while let Some((&next, others)) = rest.split_first() {
            rest = others;
            let choice = so_far.and(next);
            if self.funds.covers(choice.bill) {
                let score =
                    self.wager.worth(choice.tally.value(), choice.tally.count(Tally::UNIT)) - choice.cost;
                if score > self.highest {
                    self.highest = score;
                    self.units = choice.units;
                    self.tally = choice.tally;
                }
                if choice.tally.slots() < self.slots {
                    deeper(self, choice, rest);
                }
            }
        }
    }

    /// The best of all combinations of the `candidates` that fit and can be paid for. The first two levels, which are
    /// all that most games have, take no call.
    #[inline(always)]
    pub(super) fn best(wager: Wager, funds: Points, slots: u8, candidates: &[Choice]) -> Force {
        let highest = wager.worth(0, 0);
        let mut search = Search { wager, funds, slots, highest, units: Units::NONE, tally: Tally::default() };
        search.extend(
            Choice::default(),
            candidates,
            #[inline(always)]
            |search, one, rest| search.extend(one, rest, Search::complete),
        );
        let uses = |token| search.tally.count(token) > 0;
        Force { units: search.units, air: uses(Tally::AIR), cruiser: uses(Tally::CRUISER) }
    }

    #[cold]
    fn complete(&mut self, so_far: Choice, rest: &[Choice]) {
        self.extend(so_far, rest, Search::complete);
    }
}
