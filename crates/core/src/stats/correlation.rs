//! How closely two figures go together.

use super::{Interval, Z};

/// Pearson's correlation of some pairs, with Fisher's interval. `None` unless there are four, and both figures vary.
pub fn correlation(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> Option<Interval> {
    let count = pairs.clone().count() as f64;
    let mean_x = pairs.clone().map(|(x, _)| x).sum::<f64>() / count;
    let mean_y = pairs.clone().map(|(_, y)| y).sum::<f64>() / count;
    let sum =
        |term: fn(f64, f64) -> f64| pairs.clone().map(|(x, y)| term(x - mean_x, y - mean_y)).sum::<f64>();
    let scale = (sum(|x, _| x * x) * sum(|_, y| y * y)).sqrt();
    (count > 3.0 && scale > 1e-9).then(|| {
        let value = (sum(|x, y| x * y) / scale).clamp(-1.0, 1.0);
        let bound = |way: f64| (value.atanh() + way * Z / (count - 3.0).sqrt()).tanh();
        Interval { value, low: bound(-1.0), high: bound(1.0) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first set of Anscombe (1973), The American Statistician 27:17.
    #[test]
    fn it_is_the_published_one_and_there_is_none_for_a_constant() {
        let x = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
        let y = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
        let Interval { value, low, high } = correlation(x.into_iter().zip(y)).unwrap();
        assert_eq!([value, low, high].map(|part| format!("{part:.3}")), ["0.816", "0.424", "0.951"]);
        assert_eq!(correlation(x.into_iter().zip([0.1; 11])), None);
    }
}
