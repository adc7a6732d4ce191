//! Intervals that keep their promise at any sample size, for tests whose false alarms are counted.
//!
//! Each takes the `risk` that it misses the true value, which is split evenly between its two ends.

use super::Interval;
use serde::{Deserialize, Serialize};
use statrs::function::factorial::ln_binomial;

/// The greatest value from 0 to `most` that is ruled out, where all below such a value are too.
fn last_ruled_out(most: f64, is_ruled_out: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    let mut high = most;
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        if is_ruled_out(middle) { low = middle } else { high = middle }
    }
    low
}

/// The chance of `count` or more in `trials`, at a rate under `count / trials`.
fn binomial_tail(count: u64, trials: u64, rate: f64) -> f64 {
    let misses = (trials - count) as f64;
    let mut term = (ln_binomial(trials, count) + count as f64 * rate.ln() + misses * (-rate).ln_1p()).exp();
    let mut sum = term;
    for next in count + 1..=trials {
        term *= (trials - next + 1) as f64 / next as f64 * rate / (1.0 - rate);
        sum += term;
        if term <= sum * 1e-12 {
            break;
        }
    }
    sum
}

/// The exact interval for a rate (Clopper and Pearson 1934, Biometrika 26:404).
pub fn exact_rate(count: u64, trials: u64, risk: f64) -> Interval {
    let share = |count: u64| count as f64 / trials.max(1) as f64;
    let low = |count: u64| match count {
        0 => 0.0,
        _ => last_ruled_out(share(count), |rate| binomial_tail(count, trials, rate) <= risk / 2.0),
    };
    Interval { value: share(count), low: low(count), high: 1.0 - low(trials - count) }
}

/// What is kept of a sample of a variable that has bounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounded {
    /// The sample's mean.
    pub mean: f64,
    /// The sample's standard deviation.
    pub sd: f64,
    /// The least and the most that are possible.
    pub range: [i32; 2],
}

impl Bounded {
    /// An interval for the true mean, from a sample of `count` whole numbers. It holds whatever their distribution is.
    pub fn interval(&self, count: u64, risk: f64) -> Interval {
        let [least, most] = self.range.map(f64::from);
        if most - least == 1.0 {
            // With only two values, the mean is a rate.
            let rate = exact_rate(((self.mean - least) * count as f64).round() as u64, count, risk);
            return Interval { value: self.mean, low: least + rate.low, high: least + rate.high };
        }
        let variance = self.sd.powi(2) * count.saturating_sub(1) as f64 / count.max(1) as f64;
        let floor = |mean: f64| least_mean(count, mean, variance, risk / 2.0);
        Interval {
            value: self.mean,
            low: least + floor(self.mean - least),
            high: most - floor(most - self.mean),
        }
    }
}

/// A lower bound on the true mean of a variable that is never negative, by betting (Waudby-Smith and Ramdas 2024,
/// JRSS B 86:1).
///
/// A gambler stakes a share `c` of his purse on each value `x`, which multiplies it by `1 - c + c x / m`. If the
/// true mean is at most `m`, he gains `1 / risk` times over with a chance of at most `risk` (Markov), and so do
/// several gamblers on average. Of all samples with this mean and variance, one of zeros and a single other
/// value pays least, as the logarithm's third derivative is positive. So that one stands in for the sample.
fn least_mean(count: u64, mean: f64, variance: f64, risk: f64) -> f64 {
    if count == 0 || mean <= 0.0 {
        return 0.0;
    }
    let peak = mean + variance / mean;
    let peaks = count as f64 * mean / peak;
    let zeros = count as f64 * variance / mean / peak;
    let stakes: Vec<f64> = (0..=2 * count.ilog2()).map(|step| 0.5f64.powf(f64::from(step) / 2.0)).collect();
    last_ruled_out(mean, |supposed| {
        let purse = |&stake: &f64| {
            let lost = if zeros > 0.0 { zeros * (-stake).ln_1p() } else { 0.0 };
            (lost + peaks * (stake * (peak / supposed - 1.0)).ln_1p()).exp()
        };
        stakes.iter().map(purse).sum::<f64>() * risk >= stakes.len() as f64
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{deviation, z_for};

    fn binomial(count: u64, trials: u64, rate: f64) -> f64 {
        ln_binomial(trials, count).exp()
            * rate.powi(count as i32)
            * (1.0 - rate).powi((trials - count) as i32)
    }

    /// A sample with so many of each value.
    fn sample(values: &[(i32, u64)], range: [i32; 2]) -> Bounded {
        let count = values.iter().map(|&(_, count)| count).sum();
        let sum = |power| {
            values.iter().map(|&(value, count)| i128::from(value).pow(power) * i128::from(count)).sum()
        };
        Bounded { mean: sum(1) as f64 / count as f64, sd: deviation(count, sum(1), sum(2)), range }
    }

    fn misses(interval: Interval, truth: f64) -> bool {
        truth < interval.low || interval.high < truth
    }

    #[test]
    fn the_exact_interval_matches_newcombes_examples() {
        for (count, trials, low, high) in [
            (81, 263, 0.2527, 0.3676),
            (15, 148, 0.0578, 0.1617),
            (0, 20, 0.0, 0.1684),
            (1, 29, 0.0009, 0.1776),
        ] {
            let found = exact_rate(count, trials, 0.05);
            assert!((found.low - low).abs() < 6e-5 && (found.high - high).abs() < 6e-5, "{found:?}");
        }
        let large = exact_rate(5_000_000, 10_000_000, 0.05);
        assert!(
            (large.half_width() / crate::stats::wilson(5_000_000, 10_000_000).half_width() - 1.0).abs()
                < 1e-3
        );
    }

    #[test]
    fn a_rate_and_a_mean_of_two_values_are_missed_no_more_often_than_the_risk_at_any_size() {
        for trials in [1, 2, 5, 20, 50, 100, 400] {
            let rates: Vec<_> = (0..=trials).map(|count| exact_rate(count, trials, 0.01)).collect();
            let means: Vec<_> = (0..=trials)
                .map(|count| {
                    sample(&[(2, count), (0, trials - count)], [0, 2]).interval(trials, 0.01).times(0.5)
                })
                .collect();
            for truth in (1..1000).map(|thousandths| f64::from(thousandths) / 1000.0) {
                for intervals in [&rates, &means] {
                    let missed = (0..=trials).filter(|&count| misses(intervals[count as usize], truth));
                    let chance: f64 = missed.map(|count| binomial(count, trials, truth)).sum();
                    assert!(chance <= 0.01, "{trials} trials at {truth}: {chance}");
                }
            }
        }
    }

    #[test]
    fn a_mean_that_rests_on_a_rare_great_value_is_missed_no_more_often_than_the_risk() {
        // 1 or 2 evenly, but now and then 1,000.
        for (trials, rare) in [(10, 0.05), (60, 0.002), (60, 0.03)] {
            let truth = 1.5 * (1.0 - rare) + 1000.0 * rare;
            let mut chance = 0.0;
            for great in 0..=trials {
                for twos in 0..=trials - great {
                    let values = [(1000, great), (2, twos), (1, trials - great - twos)];
                    if misses(sample(&values, [0, 1000]).interval(trials, 0.01), truth) {
                        chance += binomial(great, trials, rare) * binomial(twos, trials - great, 0.5);
                    }
                }
            }
            assert!(chance <= 0.01, "{trials} trials, {rare}: {chance}");
        }
    }

    #[test]
    fn the_bound_on_a_mean_is_about_half_as_wide_again_as_the_normal_one() {
        for (count, risk) in [(1_000, 0.002), (2_000, 2.5e-5), (100_000, 0.002)] {
            let found = Bounded { mean: 50.0, sd: 15.0, range: [0, 100] }.interval(count, risk);
            let normal = z_for(risk, 1) * 15.0 / (count as f64).sqrt();
            assert!(
                (1.2..1.65).contains(&(found.half_width() / normal)),
                "{count}: {found:?} against {normal}"
            );
        }
    }

    #[test]
    fn a_mean_that_has_only_two_possible_values_is_as_sharp_as_a_rate() {
        let found = sample(&[(3, 30), (4, 70)], [3, 4]).interval(100, 0.01);
        assert!((found.low - 3.0 - exact_rate(70, 100, 0.01).low).abs() < 1e-12, "{found:?}");
    }

    #[test]
    fn no_values_bound_nothing_and_no_spread_is_no_certainty() {
        let alike = Bounded { mean: 1.0, sd: 0.0, range: [0, 2] };
        assert_eq!(alike.interval(0, 0.01), Interval { value: 1.0, low: 0.0, high: 2.0 });
        let found = alike.interval(100, 0.01);
        assert!((0.9..0.95).contains(&found.low) && (1.05..1.1).contains(&found.high), "{found:?}");
    }
}
