//! Whole numbers in bars of one width, so that a wide or gappy distribution still reads as a shape.

use sandtable_core::Histogram;
use std::ops::{Range, RangeInclusive};

const MOST_BARS: i32 = 120;

pub struct Bins {
    /// The lowest value of the first.
    start: i32,
    /// All values that occur are a multiple of this apart.
    step: i32,
    pub width: i32,
    pub count: i32,
}

impl Bins {
    /// A bar for each value.
    pub fn singly(span: RangeInclusive<i32>) -> Bins {
        Bins { start: *span.start(), step: 1, width: 1, count: span.end() - span.start() + 1 }
    }

    /// Bars that hold `values`, of which there is at least one.
    pub fn around(values: impl Iterator<Item = i32> + Clone) -> Bins {
        let start = values.clone().min().unwrap_or(0);
        let end = values.clone().max().unwrap_or(0);
        let step = values.fold(0, |step, value| common_factor(step, value - start)).max(1);
        let width = step * ((end - start) / step / MOST_BARS + 1);
        Bins { start, step, width, count: (end - start) / width + 1 }
    }

    /// The values of each bar.
    pub fn each(&self) -> impl Iterator<Item = Range<i32>> + '_ {
        (0..self.count).map(|at| self.start + at * self.width).map(|from| from..from + self.width)
    }

    /// Where a bar, or a run of them, is drawn.
    pub fn edges(&self, values: &Range<i32>) -> [f64; 2] {
        [values.start, values.end].map(|value| f64::from(value) - f64::from(self.step) / 2.0)
    }

    pub fn axis(&self) -> Range<f64> {
        let [left, right] = self.edges(&(self.start..self.start + self.count * self.width));
        left - 0.1..right + 0.1
    }
}

/// The values that occurred.
pub fn seen(histogram: &Histogram) -> impl Iterator<Item = i32> + Clone + '_ {
    (histogram.least..).zip(&histogram.counts).filter(|&(_, &count)| count > 0).map(|(value, _)| value)
}

/// How often a value occurred.
pub fn count(histogram: &Histogram, value: i32) -> u64 {
    usize::try_from(value - histogram.least)
        .ok()
        .and_then(|at| histogram.counts.get(at))
        .copied()
        .unwrap_or(0)
}

fn common_factor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn points_that_come_in_tens_get_a_bar_for_each_ten() {
        let bins = Bins::around([-20, 10, 30].into_iter());
        assert_eq!((bins.width, bins.count, bins.edges(&(10..20))), (10, 6, [5.0, 15.0]));
    }

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(200))]
        #[test]
        fn every_value_is_in_one_of_a_few_bars(values in prop::collection::vec(-5000..5000, 1..30)) {
            let bins = Bins::around(values.iter().copied());
            prop_assert!(bins.count <= MOST_BARS);
            for value in &values {
                prop_assert_eq!(bins.each().filter(|bar| bar.contains(value)).count(), 1);
            }
        }
    }
}
