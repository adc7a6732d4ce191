//! How far true values differ, when each is measured with noise.

use super::{Interval, Z, weighted};

/// The measured values, in rising order, drawn toward their mean until they vary only as much as the
/// true ones are estimated to: their variance less the noise's (Louis 1984, JASA 79:393).
pub fn without_noise(measured: &[Interval]) -> Vec<f64> {
    let count = measured.len() as f64;
    let mean = measured.iter().map(|one| one.value).sum::<f64>() / count;
    let variance =
        measured.iter().map(|one| (one.value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
    let noise = measured.iter().map(|one| (one.half_width() / Z).powi(2)).sum::<f64>() / count;
    // Their mean is itself unsure by this much, so the values never shrink to a point.
    let kept = ((variance - noise).max(variance / count) / variance.max(f64::MIN_POSITIVE)).sqrt();
    let mut values: Vec<f64> = measured.iter().map(|one| mean + kept * (one.value - mean)).collect();
    values.sort_by(f64::total_cmp);
    values
}

/// What a `share` of one or more values lie under. They are in rising order.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let at = share * (values.len() - 1) as f64;
    values[at as usize] + at.fract() * (values[at.ceil() as usize] - values[at as usize])
}

/// The median of the true values behind one or more measured ones, and the ends of their middle 95%.
/// It is never narrower than the interval of their mean.
pub fn middle(measured: &[Interval]) -> Interval {
    let values = without_noise(measured);
    let mean = weighted(measured.iter().map(|&one| (1.0 / measured.len() as f64, one)));
    let [low, value, high] = [0.025, 0.5, 0.975].map(|share| quantile(&values, share));
    Interval { value, low: low.min(mean.low), high: high.max(mean.high) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PlayoutKey;

    /// 2,000 true rates evenly from `low` to `high` percent, each measured in 100 trials.
    fn recovered(low: u32, high: u32) -> Interval {
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        let measure = |_| {
            let rate = (low + dice.below(high - low + 1)) as u8;
            crate::stats::wilson((0..100).filter(|_| dice.chance(rate)).count() as u64, 100)
        };
        middle(&(0..2000).map(measure).collect::<Vec<_>>())
    }

    #[test]
    fn the_luck_of_the_dice_is_taken_out_and_a_real_spread_is_not() {
        // As measured, equal rates would spread over 40 to 60.
        let equal = recovered(50, 50);
        let wide = recovered(20, 80);
        assert!(equal.low > 0.46 && equal.high < 0.54 && equal.low < equal.high, "{equal:?}");
        assert!((wide.low - 0.215).abs() < 0.025 && (wide.high - 0.785).abs() < 0.025, "{wide:?}");
        assert!(middle(&[crate::stats::wilson(0, 1); 2]).high > 0.5);
    }
}
