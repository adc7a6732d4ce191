//! The tests of a suite, and the playouts that they need.

use sandtable_core::stats::{self, Interval};

/// The chance that a suite fails though no true rate has moved beyond its tolerance or band.
const FALSE_ALARMS: f64 = 0.01;
/// The chance of missing a shift of twice the tolerance, at the recommended size.
const MISSES: f64 = 0.1;

/// A count among so many playouts.
pub type Sample = (u64, u64);

/// Every interval of a suite is widened alike, for the number of its tests.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub z: f64,
}

impl Judge {
    pub fn new(tests: usize) -> Judge {
        Judge { z: stats::z_for(FALSE_ALARMS, tests) }
    }

    pub fn rate(self, (count, playouts): Sample) -> Interval {
        stats::score_at(self.z, count, 0, playouts)
    }

    /// Whether a widened interval lies wholly outside a band.
    pub fn is_outside(interval: Interval, [least, most]: [f64; 2]) -> bool {
        interval.high < least || interval.low > most
    }

    pub fn has_drifted(self, old: Sample, new: Sample, tolerance: f64) -> bool {
        Judge::is_outside(stats::independent(self.rate(old), self.rate(new)), [-tolerance, tolerance])
    }

    /// The playouts, for the baseline and the run alike, that catch a shift of twice the tolerance
    /// from `rate` nine times in ten. Nothing is enough for a tolerance of 0.
    pub fn playouts_needed(self, rate: f64, tolerance: f64) -> Option<u64> {
        let shifted = 0.5f64.clamp(rate - 2.0 * tolerance, rate + 2.0 * tolerance);
        let variance = rate * (1.0 - rate) + shifted * (1.0 - shifted);
        let deviates = self.z + stats::z_for(2.0 * MISSES, 1);
        // Wilson's interval is wider than the normal one near the ends, by about the second term.
        let playouts = variance * (deviates / tolerance).powi(2) + self.z * self.z / tolerance;
        (tolerance > 0.0).then(|| playouts.ceil() as u64)
    }
}
