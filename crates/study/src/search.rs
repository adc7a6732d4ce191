//! The cross-entropy method in a unit cube (Rubinstein and Kroese 2004), for a fitness that is noisy.
//!
//! Candidates come in mirrored pairs, so that a weight which does not matter stays where it is on
//! average. The update is smoothed, and the spread has a floor (Szita and Lőrincz 2006).

use sandtable_core::Dice;

/// The share of a generation to which the next is fitted. The better count for more.
const ELITE: f64 = 0.375;
/// How far the mean and the variance move toward the elite's.
const MEAN_PACE: f64 = 0.7;
const VARIANCE_PACE: f64 = 0.2;
/// The least deviation, as a share of a range.
const LEAST_DEVIATION: f64 = 0.07;
/// A weight with few settings keeps a deviation of this share of one, so that it can still change.
const LEAST_GRAINS: f64 = 0.3;

/// A search in progress.
pub struct Search {
    /// Each weight's position in its range, from 0 to 1.
    pub mean: Vec<f64>,
    deviation: Vec<f64>,
    grains: Vec<f64>,
}

/// Nearly a normal deviate, from sums alone, so that platforms agree.
fn deviate(dice: &mut Dice) -> f64 {
    (0..12).map(|_| f64::from(dice.below(1 << 16)) + 0.5).sum::<f64>() / 65536.0 - 6.0
}

impl Search {
    /// For each weight: where it starts, and the share of its range that one setting takes up. The first
    /// candidates have a deviation of `spread`, as a share of each range.
    pub fn new(weights: impl Iterator<Item = (f64, f64)>, spread: f64) -> Search {
        let (mean, grains): (Vec<f64>, Vec<f64>) = weights.unzip();
        Search {
            deviation: grains.iter().map(|grain| spread.max(LEAST_GRAINS * grain)).collect(),
            mean,
            grains,
        }
    }

    /// A generation. A candidate may lie outside the cube, and then stands for the nearest point in it.
    pub fn sample(&self, candidates: usize, dice: &mut Dice) -> Vec<Vec<f64>> {
        let pair = |_| {
            let step: Vec<f64> = self.deviation.iter().map(|deviation| deviation * deviate(dice)).collect();
            [1.0, -1.0]
                .map(|sign| self.mean.iter().zip(&step).map(|(mean, step)| mean + sign * step).collect())
        };
        (0..candidates / 2).flat_map(pair).collect()
    }

    /// Moves toward the fittest of a generation, at a share of the usual `pace`. One in which all are alike teaches nothing.
    pub fn learn(&mut self, candidates: &[Vec<f64>], fitness: &[f64], pace: f64) {
        if fitness.iter().all(|&other| other == fitness[0]) {
            return;
        }
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        order.sort_by(|&a, &b| fitness[b].total_cmp(&fitness[a]));
        let elite = (ELITE * candidates.len() as f64) as usize;
        let total = (elite * (elite + 1) / 2) as f64;
        for (at, (mean, deviation)) in self.mean.iter_mut().zip(&mut self.deviation).enumerate() {
            let steps = || {
                (1..=elite)
                    .rev()
                    .zip(&order)
                    .map(|(weight, &one)| (weight as f64 / total, candidates[one][at] - *mean))
            };
            let step: f64 = steps().map(|(weight, step)| weight * step).sum();
            let square: f64 = steps().map(|(weight, step)| weight * step * step).sum();
            let variance = (1.0 - VARIANCE_PACE) * *deviation * *deviation
                + VARIANCE_PACE * (square - step * step).max(0.0);
            *deviation = variance.sqrt().max(LEAST_DEVIATION).max(LEAST_GRAINS * self.grains[at]);
            *mean = (*mean + pace * MEAN_PACE * step).clamp(0.0, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::PlayoutKey;

    #[test]
    fn it_climbs_a_hill_of_twenty_weights_through_noise() {
        let mut search = Search::new([(0.1, 0.0); 20].into_iter(), 0.2);
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        let height = |point: &[f64]| -point.iter().map(|part| (part - 0.7).powi(2)).sum::<f64>();
        for _ in 0..30 {
            let candidates = search.sample(32, &mut dice);
            let fitness: Vec<f64> =
                candidates.iter().map(|one| height(one) + 0.1 * deviate(&mut dice)).collect();
            search.learn(&candidates, &fitness, 1.0);
        }
        // It started at -7.2.
        assert!(height(&search.mean) > -0.2, "{:?}", search.mean);
    }
}
