//! Whether a scenario is balanced: the first side's score against a band.

use sandtable_core::stats::{self, Interval};
use sandtable_core::{Layout, Side};
use serde::Serialize;

/// The scores of the first side that count as balanced, as fractions. The default is 0.4 to 0.6.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Band {
    pub low: f64,
    pub high: f64,
}

impl Band {
    /// `None` unless `0 <= low < high <= 1`.
    pub fn new(low: f64, high: f64) -> Option<Band> {
        (0.0 <= low && low < high && high <= 1.0).then_some(Band { low, high })
    }
}

impl Default for Band {
    fn default() -> Band {
        Band { low: 0.4, high: 0.6 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Balanced,
    Favours(Side),
    /// With the playouts that would settle it if the score stayed where it is, if any would.
    Undecided(Option<u64>),
}

impl Verdict {
    pub fn new(score: Interval, playouts: u64, band: Band) -> Verdict {
        if band.low <= score.low && score.high <= band.high {
            return Verdict::Balanced;
        } else if score.low > band.high {
            return Verdict::Favours(Side::First);
        } else if score.high < band.low {
            return Verdict::Favours(Side::Second);
        }
        let edge = if (score.value - band.low).abs() < (score.value - band.high).abs() {
            band.low
        } else {
            band.high
        };
        let gap = (score.value - edge).abs();
        Verdict::Undecided((gap > 1e-5).then(|| stats::trials_for(edge, gap).max(playouts + 1)))
    }

    /// What a score would give if it were exact.
    pub fn at(score: f64, band: Band) -> Verdict {
        Verdict::new(Interval { value: score, low: score, high: score }, 1, band)
    }

    pub fn is_decided(self) -> bool {
        !matches!(self, Verdict::Undecided(_))
    }

    pub fn favoured(self) -> Option<Side> {
        if let Verdict::Favours(side) = self { Some(side) } else { None }
    }

    /// Whether this is a verdict, and another than `held`.
    pub fn overturns(self, held: Verdict) -> bool {
        self.is_decided() && self != held
    }

    /// `balanced`, `favours <side>` or `undecided`.
    pub fn words(self, layout: &Layout) -> String {
        match self {
            Verdict::Balanced => "balanced".to_owned(),
            Verdict::Favours(side) => format!("favours {}", layout.sides[side].id),
            Verdict::Undecided(_) => "undecided".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(wins: u64, playouts: u64) -> Verdict {
        Verdict::new(stats::wilson(wins, playouts), playouts, Band::default())
    }

    #[test]
    fn a_verdict_needs_the_whole_interval_on_one_side_of_the_bands_edge() {
        assert_eq!(verdict(500, 1000), Verdict::Balanced);
        assert_eq!(verdict(640, 1000), Verdict::Favours(Side::First));
        assert_eq!(verdict(0, 1000), Verdict::Favours(Side::Second));
        assert_eq!(verdict(600, 1000), Verdict::Undecided(None));
    }

    #[test]
    fn the_projected_playouts_do_settle_it() {
        assert_eq!(verdict(61, 100), Verdict::Undecided(Some(9_220)));
        assert_eq!(verdict(61 * 93, 9_300), Verdict::Favours(Side::First));
        assert!(matches!(verdict(61 * 91, 9_100), Verdict::Undecided(_)));
    }
}
