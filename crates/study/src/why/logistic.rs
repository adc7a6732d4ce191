//! Logistic regression with a ridge, by Newton's method.

use nalgebra::{DMatrix, DVector};

/// The ridge on each weight of a feature that has been scaled to a deviation of one.
const RIDGE: f64 = 1.0;
const MOST_STEPS: usize = 12;
const SMALL_STEP: f64 = 0.01;

/// The chance of something, from some features.
#[derive(Clone, Debug)]
pub(super) struct Logistic {
    /// The place, mean and deviation of each feature that varied.
    scales: Vec<(usize, f64, f64)>,
    /// The constant first.
    weights: DVector<f64>,
}

fn chance_at(odds: f64) -> f64 {
    1.0 / (1.0 + (-odds).exp())
}

impl Logistic {
    /// Each case is its features and its result, from 0 to 1. With no case, the chance is a half.
    pub fn fit(cases: &[(Vec<f64>, f64)]) -> Logistic {
        let count = cases.len() as f64;
        let scale = |at: usize| {
            let values = || cases.iter().map(|(features, _)| features[at]);
            let mean = values().sum::<f64>() / count;
            let deviation = (values().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt();
            (deviation > 0.0).then_some((at, mean, deviation))
        };
        let scales: Vec<_> =
            (0..cases.first().map_or(0, |(features, _)| features.len())).filter_map(scale).collect();
        let mut model = Logistic { weights: DVector::zeros(scales.len() + 1), scales };
        // Half a case each way keeps the constant finite where all are alike.
        let rate = (cases.iter().map(|(_, result)| result).sum::<f64>() + 0.5) / (count + 1.0);
        model.weights[0] = (rate / (1.0 - rate)).ln();
        let rows: Vec<(Vec<f64>, f64)> =
            cases.iter().map(|(features, result)| (model.scaled(features).collect(), *result)).collect();
        for _ in 0..MOST_STEPS {
            let Some(step) = model.step(&rows) else { break };
            let length = step.amax();
            // A long step can overshoot where one result is rare.
            model.weights += step / length.max(1.0);
            if length < SMALL_STEP {
                break;
            }
        }
        model
    }

    fn scaled(&self, features: &[f64]) -> impl Iterator<Item = f64> {
        let scaled = self.scales.iter().map(|&(at, mean, deviation)| (features[at] - mean) / deviation);
        std::iter::once(1.0).chain(scaled)
    }

    fn chance_of(&self, scaled: impl Iterator<Item = f64>) -> f64 {
        chance_at(scaled.zip(self.weights.as_slice()).map(|(value, weight)| value * weight).sum())
    }

    fn step(&self, rows: &[(Vec<f64>, f64)]) -> Option<DVector<f64>> {
        let size = self.weights.len();
        let mut slope = -RIDGE * &self.weights;
        let mut curvature = DMatrix::from_diagonal_element(size, size, RIDGE);
        let constant = chance_at(self.weights[0]);
        slope[0] = 0.5 - constant;
        curvature[(0, 0)] = constant * (1.0 - constant);
        for (row, result) in rows {
            let chance = self.chance_of(row.iter().copied());
            // Only the lower triangle is read.
            for (at, column) in curvature.as_mut_slice().chunks_exact_mut(size).enumerate() {
                slope[at] += (result - chance) * row[at];
                let weight = chance * (1.0 - chance) * row[at];
                column[at..].iter_mut().zip(&row[at..]).for_each(|(cell, value)| *cell += weight * value);
            }
        }
        Some(curvature.cholesky()?.solve(&slope))
    }

    pub fn chance(&self, features: &[f64]) -> f64 {
        self.chance_of(self.scaled(features))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_curve_that_the_results_follow_and_ignores_a_constant() {
        let truth = |x: f64| chance_at(0.5 * x - 3.0);
        let cases: Vec<_> =
            (0..2_000).map(|at| f64::from(at % 10)).map(|x| (vec![7.0, x], truth(x))).collect();
        let model = Logistic::fit(&cases);
        for x in [0.0, 6.0, 9.0] {
            assert!((model.chance(&[0.0, x]) - truth(x)).abs() < 0.005);
        }
    }

    #[test]
    fn results_that_are_all_alike_are_not_certain_and_none_are_even() {
        let chance = Logistic::fit(&vec![(vec![1.0], 1.0); 99]).chance(&[1.0]);
        assert!((chance - 0.995).abs() < 1e-6);
        assert_eq!(Logistic::fit(&[]).chance(&[1.0]), 0.5);
    }
}
