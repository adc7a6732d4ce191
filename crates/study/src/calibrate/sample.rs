//! Some simulated games of one situation, under one draw of the estimates.

use nalgebra::{DMatrix, DVector};

/// A row for each game, and a column for each measure.
#[derive(Clone)]
pub(super) struct Sample(pub DMatrix<f64>);

impl Sample {
    pub fn games(&self) -> usize {
        self.0.nrows()
    }

    /// A measure's value in each game.
    pub fn values(&self, measure: usize) -> &[f64] {
        &self.0.as_slice()[measure * self.games()..][..self.games()]
    }

    pub fn mean(&self, measure: usize) -> f64 {
        mean(self.values(measure))
    }

    pub fn means(&self, measures: &[usize]) -> DVector<f64> {
        DVector::from_iterator(measures.len(), measures.iter().map(|&measure| self.mean(measure)))
    }

    /// How some measures vary together from game to game.
    pub fn covariance(&self, measures: &[usize]) -> DMatrix<f64> {
        let entry =
            |row: usize, column: usize| covariance(self.values(measures[row]), self.values(measures[column]));
        DMatrix::from_fn(measures.len(), measures.len(), entry)
    }

    /// Its first and its last games, which share no luck.
    pub fn halves(&self) -> [Sample; 2] {
        let half = self.games() / 2;
        [self.0.rows(0, half), self.0.rows(half, self.games() - half)].map(|rows| Sample(rows.into_owned()))
    }
}

/// 0 without any values.
pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Of two figures of the same things. It is 0 for fewer than two.
pub(super) fn covariance(first: &[f64], second: &[f64]) -> f64 {
    let [first_mean, second_mean] = [first, second].map(mean);
    let products = first.iter().zip(second).map(|(a, b)| (a - first_mean) * (b - second_mean));
    products.sum::<f64>() / (first.len().max(2) - 1) as f64
}

pub(super) fn variance(values: &[f64]) -> f64 {
    covariance(values, values)
}
