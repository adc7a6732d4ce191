//! The tests of a suite, and the playouts that they need.

use sandtable_core::Histogram;
use sandtable_core::stats::{self, Bounded, Interval};

/// The chance that a suite fails though no true figure has moved beyond its tolerance or band.
const FALSE_ALARMS: f64 = 0.01;
/// The chance of missing a shift of twice the tolerance, at the recommended size.
const MISSES: f64 = 0.1;
/// VP and each side's losses, which share the risk of one test.
const MEANS: f64 = 3.0;

/// A figure of so many playouts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample<T> {
    pub figure: T,
    pub playouts: u64,
}

impl Sample<Bounded> {
    /// Of a histogram's values, with any beyond `range` counted at its nearer end.
    pub fn within(histogram: &Histogram, range: [i32; 2]) -> Sample<Bounded> {
        let mut sum = 0;
        let mut squares = 0;
        for (value, count) in histogram.bars() {
            let value = i128::from(value.clamp(range[0], range[1]));
            sum += value * i128::from(count);
            squares += value * value * i128::from(count);
        }
        let playouts = histogram.total();
        let mean = sum as f64 / playouts.max(1) as f64;
        Sample { figure: Bounded { mean, sd: stats::deviation(playouts, sum, squares), range }, playouts }
    }

    /// Of a histogram's values, which could have been any that it has room for.
    pub fn of(histogram: &Histogram) -> Sample<Bounded> {
        Sample::within(histogram, [histogram.least, histogram.most()])
    }

    /// For a baseline. Its range is that of the values seen, and one more at each end, so that values which all
    /// agree can still drift. Later runs are held to it, as a range far beyond any game would blunt the test.
    pub fn as_seen(histogram: &Histogram) -> Sample<Bounded> {
        Sample::within(histogram, [histogram.percentile(0) - 1, histogram.percentile(100) + 1])
    }
}

/// Each test of a suite has an equal share of its false alarms (Bonferroni).
#[derive(Clone, Copy, Debug)]
pub(super) struct Thresholds {
    /// The chance that one test's interval misses the truth.
    risk: f64,
}

impl Thresholds {
    pub fn new(tests: usize) -> Thresholds {
        Thresholds { risk: FALSE_ALARMS / tests.max(1) as f64 }
    }

    pub fn rate(self, count: Sample<u64>) -> Interval {
        stats::exact_rate(count.figure, count.playouts, self.risk)
    }

    pub fn mean(self, sample: Sample<Bounded>) -> Interval {
        sample.figure.interval(sample.playouts, self.risk)
    }

    pub fn rate_has_drifted(self, old: Sample<u64>, new: Sample<u64>, tolerance: f64) -> bool {
        is_beyond(stats::independent(self.rate(old), self.rate(new)), tolerance)
    }

    pub fn mean_has_drifted(self, old: Sample<Bounded>, new: Sample<Bounded>, tolerance: f64) -> bool {
        let each = Thresholds { risk: self.risk / MEANS };
        is_beyond(stats::independent(each.mean(old), each.mean(new)), tolerance)
    }

    /// The playouts, for the baseline and the run alike, that catch a shift of twice the tolerance
    /// from `rate` nine times in ten. Nothing is enough for a tolerance of 0.
    pub fn playouts_needed(self, rate: f64, tolerance: f64) -> Option<u64> {
        let shifted = 0.5f64.clamp(rate - 2.0 * tolerance, rate + 2.0 * tolerance);
        let variance = rate * (1.0 - rate) + shifted * (1.0 - shifted);
        let z = stats::z_for(self.risk, 1);
        let deviates = z + stats::normal_quantile(1.0 - MISSES);
        // The exact interval is wider than the normal one near the ends, by about the second term.
        let playouts = variance * (deviates / tolerance).powi(2) + z * z / tolerance;
        (tolerance > 0.0).then(|| playouts.ceil() as u64)
    }
}

fn is_beyond(change: Interval, tolerance: f64) -> bool {
    change.high < -tolerance || change.low > tolerance
}

/// How far a mean may move, where a rate may move by `tolerance`. It is the shift that would move an even game
/// by as much, if that game were decided by a normal variable with this `deviation`.
pub(super) fn mean_tolerance(tolerance: f64, deviation: f64) -> Option<f64> {
    (tolerance < 0.5).then(|| deviation * stats::normal_quantile(0.5 + tolerance))
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::PlayoutKey;

    /// The chance of each count in so many playouts.
    fn binomial(playouts: u64, rate: f64) -> Vec<f64> {
        let mut chances = vec![1.0];
        for _ in 0..playouts {
            let lost = chances.iter().map(|chance| chance * (1.0 - rate)).chain([0.0]);
            let won = [0.0].into_iter().chain(chances.iter().map(|chance| chance * rate));
            chances = lost.zip(won).map(|(lost, won)| lost + won).collect();
        }
        chances
    }

    /// The exact chance of an alarm, where the baseline and the run have these sizes and true rates.
    fn chance_of(alarms: &[Vec<bool>], sizes: [u64; 2], rates: [f64; 2]) -> f64 {
        let [old, new] = [0, 1].map(|at| binomial(sizes[at], rates[at]));
        let given = |alarms: &Vec<bool>| {
            new.iter().zip(alarms).filter(|&(_, &alarm)| alarm).map(|(chance, _)| chance).sum::<f64>()
        };
        old.iter().zip(alarms).map(|(chance, alarms)| chance * given(alarms)).sum()
    }

    /// For each count in the baseline and each in the run: whether that is drift.
    fn alarms(sizes: [u64; 2], tolerance: f64, interval: impl Fn(Sample<u64>) -> Interval) -> Vec<Vec<bool>> {
        let [old, new] = sizes.map(|playouts| {
            (0..=playouts).map(|figure| interval(Sample { figure, playouts })).collect::<Vec<_>>()
        });
        let against = |&old: &Interval| {
            new.iter().map(|&new| is_beyond(stats::independent(old, new), tolerance)).collect()
        };
        old.iter().map(against).collect()
    }

    /// Of values that are 0 or 2.
    fn as_mean(Sample { figure, playouts }: Sample<u64>) -> Sample<Bounded> {
        let sd = 2.0 * stats::deviation(playouts, figure.into(), figure.into());
        Sample {
            figure: Bounded { mean: 2.0 * figure as f64 / playouts as f64, sd, range: [0, 2] },
            playouts,
        }
    }

    #[test]
    fn drift_in_a_rate_or_a_mean_keeps_its_false_alarm_rate_at_any_sizes() {
        let thresholds = Thresholds::new(1);
        for sizes in [[1, 1], [5, 5], [300, 3], [10, 200], [40, 40], [200, 200]] {
            for tolerance in [0.0, 0.05] {
                let of_rates = alarms(sizes, tolerance, |count| thresholds.rate(count));
                let of_means = alarms(sizes, tolerance, |count| thresholds.mean(as_mean(count)).times(0.5));
                for rate in [0.0, 0.001, 0.01, 0.03, 0.1, 0.3, 0.5, 0.8, 0.94] {
                    for alarms in [&of_rates, &of_means] {
                        let chance = chance_of(alarms, sizes, [rate, rate + tolerance]);
                        assert!(chance <= FALSE_ALARMS, "{sizes:?}, {rate} by {tolerance}: {chance}");
                    }
                }
            }
        }
    }

    #[test]
    fn twice_the_tolerance_is_caught_nine_times_in_ten_at_the_size_that_is_recommended() {
        for thresholds in [3, 300].map(Thresholds::new) {
            for rate in [0.0, 0.02, 0.1, 0.4, 0.5] {
                let sizes = [thresholds.playouts_needed(rate, 0.1).unwrap(); 2];
                let alarms = alarms(sizes, 0.1, |count| thresholds.rate(count));
                let caught = chance_of(&alarms, sizes, [rate, rate + 0.2]);
                assert!(caught >= 1.0 - MISSES, "{thresholds:?}, from {rate}: {caught}");
            }
        }
    }

    fn histogram(playouts: u32, mut value: impl FnMut() -> usize) -> Histogram {
        let mut counts = vec![0; 1001];
        (0..playouts).for_each(|_| counts[value()] += 1);
        Histogram { least: 0, counts }
    }

    fn has_drifted(thresholds: Thresholds, old: &Histogram, new: &Histogram, tolerance: f64) -> bool {
        let old = Sample::as_seen(old);
        let tolerance = mean_tolerance(tolerance, old.figure.sd).unwrap();
        thresholds.mean_has_drifted(old, Sample::within(new, old.figure.range), tolerance)
    }

    #[test]
    fn a_skewed_mean_that_has_not_moved_keeps_its_false_alarm_rate_though_the_baseline_sets_its_range() {
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        for (sizes, rare) in [([2, 500], 30), ([20, 500], 10), ([100, 100], 2), ([500, 5], 10)] {
            let mut value = || if dice.chance(rare) { dice.below(1000) as usize } else { 3 };
            let is_alarm = |_: &u32| {
                let [old, new] = sizes.map(|playouts| histogram(playouts, &mut value));
                has_drifted(Thresholds::new(1), &old, &new, 0.0)
            };
            let alarms = (0..500).filter(is_alarm).count();
            assert!(alarms <= 5, "{sizes:?}: {alarms}");
        }
    }

    #[test]
    fn a_large_suite_of_small_cases_catches_two_fifths_off_the_mean_vp_and_not_a_shift_within_the_tolerance()
    {
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        // Each of four objectives is held with a chance in 100.
        let mut games = |chance| histogram(1800, || (0..4).filter(|_| dice.chance(chance)).count());
        let mut alarms = |chance| {
            (0..100).filter(|_| has_drifted(Thresholds::new(320), &games(18), &games(chance), 0.04)).count()
        };
        assert_eq!(alarms(17), 0);
        let caught = alarms(11);
        assert!(caught >= 90, "{caught}");
    }
}
