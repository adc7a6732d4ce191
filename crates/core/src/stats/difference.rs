//! Intervals for the difference between two runs: on shared dice, or as independent samples.

use super::{Interval, bounded_mean, mean, score_at};
use serde::{Deserialize, Serialize};

/// `new` less `old`, from their own intervals and their correlation (Newcombe 1998, Statistics in
/// Medicine 17:873 and 17:2635, method 10 of each).
fn combine(old: Interval, new: Interval, correlation: f64) -> Interval {
    let reach = |a: f64, b: f64| (a * a + b * b - 2.0 * correlation * a * b).max(0.0).sqrt();
    let value = new.value - old.value;
    Interval {
        value,
        low: value - reach(new.value - new.low, old.high - old.value),
        high: value + reach(new.high - new.value, old.value - old.low),
    }
}

/// `new` less `old`, for samples that share nothing.
pub fn independent(old: Interval, new: Interval) -> Interval {
    combine(old, new, 0.0)
}

/// Exact sums over pairs of whole numbers: the base's, then an arm's.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Paired {
    count: u64,
    sums: [i128; 2],
    squares: [i128; 2],
    products: i128,
}

impl Paired {
    /// Counts a pair.
    #[inline]
    pub fn add(&mut self, pair: [i32; 2]) {
        let pair = pair.map(i64::from);
        self.count += 1;
        for (at, value) in pair.into_iter().enumerate() {
            self.sums[at] += i128::from(value);
            self.squares[at] += i128::from(value * value);
        }
        self.products += i128::from(pair[0] * pair[1]);
    }

    /// Adds other pairs.
    pub fn merge(&mut self, other: &Paired) {
        self.count += other.count;
        self.sums = [0, 1].map(|at| self.sums[at] + other.sums[at]);
        self.squares = [0, 1].map(|at| self.squares[at] + other.squares[at]);
        self.products += other.products;
    }

    /// Each run's own mean.
    pub fn means(&self) -> [Interval; 2] {
        [0, 1].map(|at| mean(self.count, self.sums[at], self.squares[at]))
    }

    /// The paired interval of the change in the mean, where no pair can differ by more than `span`.
    pub fn mean_change(&self, span: f64) -> Interval {
        let squares = self.squares[0] + self.squares[1] - 2 * self.products;
        bounded_mean(self.count, self.sums[1] - self.sums[0], squares, -span, span)
    }

    /// Each run's own score, where a value is 2 for a win, 1 for a draw and 0 for a loss.
    pub fn scores(&self, z: f64) -> [Interval; 2] {
        [0, 1].map(|at| {
            let sum = self.sums[at] as u64;
            let squares = self.squares[at] as u64;
            score_at(z, (squares - sum) / 2, 2 * sum - squares, self.count)
        })
    }

    /// The change in that score. A positive correlation is corrected for continuity, so that runs
    /// which never differ do not claim certainty.
    pub fn score_change(&self, z: f64) -> Interval {
        let count = i128::from(self.count);
        let [old, new] = self.scores(z);
        let scatter = |at: usize| (count * self.squares[at] - self.sums[at] * self.sums[at]) as f64;
        let shared = count * self.products - self.sums[0] * self.sums[1];
        let shared = if shared > 0 { (shared - 2 * count).max(0) } else { shared };
        let spread = (scatter(0) * scatter(1)).sqrt();
        combine(old, new, if spread > 0.0 { shared as f64 / spread } else { 0.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Z, wilson};

    #[track_caller]
    fn assert_bounds(found: Interval, low: f64, high: f64) {
        assert!((found.low - low).abs() < 6e-5 && (found.high - high).abs() < 6e-5, "{found:?}");
    }

    #[test]
    fn independent_rates_match_newcombe() {
        assert_bounds(independent(wilson(48, 80), wilson(56, 70)), 0.0524, 0.3339);
        assert_bounds(independent(wilson(3, 10), wilson(9, 10)), 0.1705, 0.8090);
        assert_bounds(independent(wilson(0, 20), wilson(10, 10)), 0.6791, 1.0);
    }

    fn cells(counts: [usize; 4]) -> Paired {
        let mut paired = Paired::default();
        for (pair, count) in [[2, 2], [0, 2], [2, 0], [0, 0]].into_iter().zip(counts) {
            (0..count).for_each(|_| paired.add(pair));
        }
        paired
    }

    #[test]
    fn paired_rates_match_newcombe() {
        assert_bounds(cells([36, 12, 2, 0]).score_change(Z), 0.0569, 0.3404);
        assert_bounds(cells([20, 12, 2, 16]).score_change(Z), 0.0562, 0.3292);
    }

    #[test]
    fn runs_that_never_differ_change_by_exactly_nothing_but_claim_no_certainty() {
        for counts in [[30, 0, 0, 20], [0, 0, 0, 50], [1, 0, 0, 0]] {
            let change = cells(counts).score_change(Z);
            assert!(change.value == 0.0 && change.low < -0.01 && change.high > 0.01, "{change:?}");
        }
    }
}
