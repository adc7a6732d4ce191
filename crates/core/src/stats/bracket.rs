//! The score of a run in which a cap may have cut games off. Each of those could have gone either way.

use super::{Interval, score};
use crate::{Layout, Side, Tally};

/// An estimate that depends on how the unfinished games would have ended. Without any, its three parts are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bracket {
    /// With the unfinished games counted as draws.
    pub central: Interval,
    /// With them all counted so as to lower it.
    pub least: Interval,
    /// With them all counted so as to raise it.
    pub most: Interval,
}

impl Bracket {
    /// A side's score. The `draws` are finished games.
    pub fn score(wins: u64, draws: u64, unfinished: u64, trials: u64) -> Bracket {
        Bracket {
            central: score(wins, draws + unfinished, trials),
            least: score(wins, draws, trials),
            most: score(wins + unfinished, draws, trials),
        }
    }

    /// The first side's score in a tally.
    pub fn of(layout: &Layout, tally: &Tally) -> Bracket {
        let unfinished = tally.unfinished(layout);
        let draws = tally.wins(layout, None) - unfinished;
        Bracket::score(tally.wins(layout, Some(Side::First)), draws, unfinished, tally.playouts)
    }

    /// An estimate that the unfinished games could move by `margin` either way.
    /// The margin's own upper bound widens the two ends, so that its luck is allowed for too.
    pub fn around(central: Interval, margin: Interval) -> Bracket {
        let moved = |by: f64, under: f64, over: f64| Interval {
            value: central.value + by,
            low: central.low + under,
            high: central.high + over,
        };
        Bracket {
            central,
            least: moved(-margin.value, -margin.high, -margin.low),
            most: moved(margin.value, margin.low, margin.high),
        }
    }

    /// The interval that holds however the unfinished games would have ended.
    pub fn interval(&self) -> Interval {
        Interval { value: self.central.value, low: self.least.low, high: self.most.high }
    }

    /// How far the unfinished games could move the value either way. No number of playouts narrows this.
    pub fn margin(&self) -> f64 {
        (self.most.value - self.least.value) / 2.0
    }

    /// A side's own score, where this is the first side's.
    pub fn for_side(self, side: Side) -> Bracket {
        match side {
            Side::First => self,
            Side::Second => Bracket {
                central: self.central.opposite(),
                least: self.most.opposite(),
                most: self.least.opposite(),
            },
        }
    }

    /// This less `old`, for samples that share nothing.
    pub fn less(&self, old: &Bracket) -> Bracket {
        Bracket {
            central: super::independent(old.central, self.central),
            least: super::independent(old.most, self.least),
            most: super::independent(old.least, self.most),
        }
    }

    /// Each part changed alike, by a function that keeps their order.
    pub fn map(self, change: impl Fn(Interval) -> Interval) -> Bracket {
        Bracket { central: change(self.central), least: change(self.least), most: change(self.most) }
    }
}

/// An estimate that no unfinished game bears on.
impl From<Interval> for Bracket {
    fn from(central: Interval) -> Bracket {
        Bracket { central, least: central, most: central }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::wilson;

    #[test]
    fn unfinished_games_keep_the_value_and_widen_the_interval_to_both_their_endings() {
        let found = Bracket::score(20, 0, 970, 1000);
        let expected = Interval { value: 0.505, low: wilson(20, 1000).low, high: wilson(990, 1000).high };
        assert_eq!(found.interval(), expected);
        assert!((found.for_side(Side::Second).least.value - 0.01).abs() < 1e-12);
        assert_eq!(Bracket::score(300, 200, 0, 1000), score(300, 200, 1000).into());
    }
}
