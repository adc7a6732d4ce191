//! Confidence intervals, as plain functions. Each is two-sided, and at 95% unless it takes a `z` or a `risk`.

mod bounds;
mod bracket;
mod correlation;
mod difference;
mod matrix;
mod spread;

pub use bounds::{Bounded, exact_rate};
pub use bracket::Bracket;
pub use correlation::correlation;
pub use difference::{Paired, independent};
pub use matrix::equilibrium;
pub use spread::{middle, quantile, without_noise};

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal, StudentsT};

/// The 97.5th percentile of the standard normal distribution.
pub const Z: f64 = 1.959_963_984_540_054;

/// The standard normal deviate that a `share` of all lie under.
pub fn normal_quantile(share: f64) -> f64 {
    Normal::standard().inverse_cdf(share)
}

/// The share of the standard normal distribution that lies under a deviate.
pub fn normal_share(deviate: f64) -> f64 {
    Normal::standard().cdf(deviate)
}

/// The chance that the squares of so many standard normal deviates add up to more than `sum`.
pub fn chi_square_tail(sum: f64, freedom: usize) -> f64 {
    ChiSquared::new(freedom as f64).map_or(1.0, |distribution| distribution.sf(sum))
}

/// The normal deviate at which `tests` two-sided intervals all hold, but for a chance of `risk` (Bonferroni).
pub fn z_for(risk: f64, tests: usize) -> f64 {
    Normal::standard().inverse_cdf(1.0 - risk / 2.0 / tests.max(1) as f64)
}

/// An estimate and the bounds of its interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl Interval {
    /// Half the distance between the bounds.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The interval of so many times the value, which may be a negative number.
    pub fn times(self, factor: f64) -> Self {
        // Adding zero turns a negative zero into a plain one.
        let [value, low, high] = [self.value, self.low, self.high].map(|part| part * factor + 0.0);
        Self { value, low: low.min(high), high: low.max(high) }
    }

    /// One less the value: the other side's score.
    pub fn opposite(self) -> Self {
        Self { value: 1.0 - self.value, low: 1.0 - self.high, high: 1.0 - self.low }
    }

    /// About the same interval at another normal deviate.
    pub fn at(self, z: f64) -> Self {
        let stretch = |bound: f64| self.value + (bound - self.value) * z / Z;
        Self { value: self.value, low: stretch(self.low), high: stretch(self.high) }
    }

    /// Whether a value lies between the bounds, or on one.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The same interval, cut to the values that are possible.
    pub fn within(self, least: f64, most: f64) -> Self {
        Self { value: self.value, low: self.low.max(least), high: self.high.min(most) }
    }
}

/// The weighted sum of independent estimates, whose distances to their bounds add in squares.
pub fn weighted(parts: impl Iterator<Item = (f64, Interval)>) -> Interval {
    let mut value = 0.0;
    let mut under = 0.0;
    let mut over = 0.0;
    for (weight, part) in parts {
        let part = part.times(weight);
        value += part.value;
        under += (part.value - part.low).powi(2);
        over += (part.high - part.value).powi(2);
    }
    Interval { value, low: value - under.sqrt(), high: value + over.sqrt() }
}

/// Wilson's score interval for a rate (Newcombe 1998, Statistics in Medicine 17:857, method 3).
pub fn wilson(count: u64, trials: u64) -> Interval {
    score_at(Z, count, 0, trials)
}

fn wilson_around(z: f64, rate: f64, trials: f64) -> Interval {
    let pull = z * z / trials;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let spread = z * ((rate * (1.0 - rate) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
    Interval {
        value: rate,
        low: if rate == 0.0 { 0.0 } else { (centre - spread).clamp(0.0, rate) },
        high: if rate == 1.0 { 1.0 } else { (centre + spread).clamp(rate, 1.0) },
    }
}

/// The interval for wins plus half the draws.
///
/// Draws make a score vary less than a rate, so this is Wilson's interval on the number of
/// win-or-lose trials that would vary as much. The draw rate is shrunk as Wilson shrinks a rate,
/// which keeps a run of nothing but draws from claiming certainty.
pub fn score(wins: u64, draws: u64, trials: u64) -> Interval {
    score_at(Z, wins, draws, trials)
}

/// Without draws it is Wilson's interval for a rate.
pub fn score_at(z: f64, wins: u64, draws: u64, trials: u64) -> Interval {
    if trials == 0 {
        return Interval { value: 0.0, low: 0.0, high: 1.0 };
    }
    let n = trials as f64;
    let value = (wins as f64 + draws as f64 / 2.0) / n;
    let as_rate = value * (1.0 - value);
    let variance = as_rate - draws as f64 / (n + z * z) / 4.0;
    wilson_around(z, value, if draws == 0 { n } else { n * as_rate / variance })
}

/// The sample standard deviation, from exact sums. Zero for fewer than two values.
pub fn deviation(count: u64, sum: i128, squares: i128) -> f64 {
    if count < 2 {
        return 0.0;
    }
    let scatter = squares * i128::from(count) - sum * sum;
    (scatter as f64 / count as f64 / (count - 1) as f64).sqrt()
}

/// The interval for the mean of values from `least` to `most`. It is Student's t, cut to that range.
///
/// Values that are all alike are no certainty: as many others as Wilson's interval allows could lie at either end.
pub fn bounded_mean(count: u64, sum: i128, squares: i128, least: f64, most: f64) -> Interval {
    let found = mean(count, sum, squares);
    let value = found.value.max(least).min(most);
    if found.half_width() > 0.0 {
        return Interval { value, ..found.within(least, most) };
    }
    let unseen = wilson(0, count).high;
    Interval { value, low: value - unseen * (value - least), high: value + unseen * (most - value) }
}

/// Student's t interval for a mean. One value bounds nothing, and values that are all alike give it no width.
pub fn mean(count: u64, sum: i128, squares: i128) -> Interval {
    let value = sum as f64 / count.max(1) as f64;
    let spread = match count {
        0 | 1 => f64::INFINITY,
        _ => t_quantile(count - 1) * deviation(count, sum, squares) / (count as f64).sqrt(),
    };
    Interval { value, low: value - spread, high: value + spread }
}

fn t_quantile(freedom: u64) -> f64 {
    let freedom = freedom as f64;
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(t) if freedom < 1000.0 => t.inverse_cdf(0.975),
        // The exact inverse is slow and loses digits out here, where the series has seven.
        _ => {
            Z + (Z.powi(3) + Z) / (4.0 * freedom)
                + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * freedom * freedom)
        }
    }
}

/// The trials that give a rate near `rate` the wanted half-width, by the normal approximation.
pub fn trials_for(rate: f64, half_width: f64) -> u64 {
    (Z * Z * rate * (1.0 - rate) / (half_width * half_width)).ceil() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[track_caller]
    fn close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
    }

    #[test]
    fn wilson_matches_newcombes_examples() {
        for (count, trials, low, high) in [
            (81, 263, 0.255_288_5, 0.366_209_6),
            (15, 148, 0.062_386_4, 0.160_487_2),
            (0, 20, 0.0, 0.161_125_2),
            (29, 29, 0.883_030_2, 1.0),
        ] {
            let interval = wilson(count, trials);
            close(interval.low, low);
            close(interval.high, high);
        }
    }

    #[test]
    fn even_odds_need_the_tabulated_playouts() {
        assert_eq!([0.01, 0.005, 0.001].map(|w| trials_for(0.5, w)), [9_604, 38_415, 960_365]);
    }

    #[test]
    fn the_t_interval_matches_the_tables() {
        // 1, 2, 3, 4, 5: standard error 0.7071068, t(4) = 2.7764451.
        close(mean(5, 15, 55).high, 4.963_243_2);
        close(t_quantile(1), 12.706_204_7);
        close(t_quantile(999), 1.962_341_5);
        close(t_quantile(1000), 1.962_339_1);
    }

    #[test]
    fn one_value_gives_the_whole_possible_range() {
        assert_eq!(mean(1, 3, 9).within(0.0, 4.0), Interval { value: 3.0, low: 0.0, high: 4.0 });
    }

    #[test]
    fn a_mean_with_no_spread_claims_no_certainty_and_one_of_nothing_is_its_whole_range() {
        let alike = bounded_mean(100, 100, 100, 0.0, 1.0);
        close(alike.low, wilson(100, 100).low);
        assert_eq!([alike.value, alike.high], [1.0; 2]);
        assert_eq!(bounded_mean(5, 15, 55, 0.0, 9.0), mean(5, 15, 55));
        assert_eq!(bounded_mean(0, 0, 0, 2.0, 4.0), Interval { value: 2.0, low: 2.0, high: 4.0 });
    }

    #[test]
    fn draws_narrow_a_score_as_they_narrow_its_variance() {
        // A quarter wins and half draws: variance 1/8.
        close(score(250_000, 500_000, 1_000_000).half_width(), Z * (0.125e-6_f64).sqrt());
        assert!(score(0, 100, 100).half_width() > 0.015);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn a_score_lies_in_its_interval(wins in 0..50u64, draws in 0..50u64, losses in 0..50u64) {
            let found = score(wins, draws, wins + draws + losses);
            prop_assert!(0.0 <= found.low && found.low <= found.value);
            prop_assert!(found.value <= found.high && found.high <= 1.0 && found.low < found.high);
        }
    }
}
