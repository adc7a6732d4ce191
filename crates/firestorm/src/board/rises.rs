//! How much one more unit raises a garrison's chance of winning, tabled so that it costs one load.

use super::odds::Odds;
use super::{Charts, MOST_VALUE};

/// The leads at which a unit adds anything. No two units can overturn one that is lower, and none is needed at one
/// that is higher.
const LEADS: std::ops::Range<i32> = -52..12;
/// A row has a place for each difference between two values.
const ROW: usize = 64;
/// The rows wrap round. No lead is so far outside [`LEADS`] as to come back among them.
const ROWS: usize = 256;
/// The most strength that an attacker is ever expected to have. No garrison can stand up to it.
pub(crate) const OVERWHELMING: i64 = 180;

/// A garrison's lead and the value that a unit must beat to add to it, as a place in [`Rises`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rung(i32);

impl Default for Rung {
    fn default() -> Rung {
        Rung::new(0)
    }
}

impl Rung {
    /// That of an attack with no units yet.
    #[inline]
    pub(crate) fn new(lead: i32) -> Rung {
        Rung((lead - LEADS.start) * ROW as i32 + i32::from(MOST_VALUE))
    }

    /// With more of a `lead`, and a higher value `to_beat`.
    #[inline]
    pub(crate) fn raised(self, lead: i32, to_beat: i32) -> Rung {
        Rung(self.0 + lead * ROW as i32 - to_beat)
    }
}

#[derive(Debug)]
pub(crate) struct Rises {
    table: [u16; ROW * ROWS],
    /// The lead at which an attacker has the chance that a defender has at none.
    even: i32,
}

impl Rises {
    pub(crate) fn new(charts: &Charts, odds: &Odds) -> Rises {
        let mut table = [0; ROW * ROWS];
        for (row, lead) in table.chunks_mut(ROW).zip(LEADS.start..LEADS.end) {
            for (rise, added) in row[MOST_VALUE as usize..].iter_mut().zip(0..=i32::from(MOST_VALUE)) {
                *rise = (odds.at(lead + added).win - odds.at(lead).win) as u16;
            }
        }
        Rises { table, even: if charts.rulings.ties_to_attacker { -1 } else { 1 } }
    }

    /// The rung of a defence with no units yet, against an attacker's `lead`.
    #[inline]
    pub(crate) fn defenders(&self, lead: i32) -> Rung {
        Rung::new(self.even - lead)
    }

    /// What a unit of this `value` adds to the chance of winning.
    #[inline]
    pub(crate) fn by(&self, rung: Rung, value: u8) -> i64 {
        self.table[(rung.0 + i32::from(value)) as usize % self.table.len()].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::campaign;

    #[test]
    fn a_rise_is_the_difference_of_two_chances() {
        for changes in ["", "combat.dice=2 rulings.ties_to_attacker=true"] {
            let game = campaign("campaign", changes);
            let lookups = game.board().lookups();
            let rises = &lookups.rises;
            let win = |lead: i32| lookups.odds.at(lead).win;
            for lead in -240..=160 {
                for (first, second) in [(0u8, 0u8), (3, 0), (4, 2), (20, 1), (20, 20)] {
                    let held = i32::from(first + second);
                    let rise = |rung: Rung, value| {
                        rises.by(rung.raised((first + second).into(), second.into()), value)
                    };
                    for value in 0..=MOST_VALUE as u8 {
                        let with = held + i32::from(value.saturating_sub(second));
                        assert_eq!(rise(Rung::new(lead), value), win(lead + with) - win(lead + held));
                        assert_eq!(
                            rise(rises.defenders(-lead), value),
                            win(-lead - held) - win(-lead - with)
                        );
                    }
                }
            }
        }
    }
}
