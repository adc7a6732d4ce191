//! Whether a scenario is balanced: the first side's score against a band.

use sandtable_core::stats::{self, Bracket, Interval};
use sandtable_core::{Layout, Side};
use serde::Serialize;

/// The scores of the first side that count as balanced, as fractions. The default is 0.4 to 0.6.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Band {
    /// The least balanced score.
    pub low: f64,
    /// The greatest balanced score.
    pub high: f64,
}

impl Band {
    /// `None` unless `0 <= low < high <= 1`.
    pub fn new(low: f64, high: f64) -> Option<Band> {
        (0.0 <= low && low < high && high <= 1.0).then_some(Band { low, high })
    }

    /// The verdict that every score from `low` to `high` gives, if there is one.
    fn verdict_on(self, low: f64, high: f64) -> Option<Verdict> {
        if self.low <= low && high <= self.high {
            Some(Verdict::Balanced)
        } else if low > self.high {
            Some(Verdict::Favours(Side::First))
        } else {
            (high < self.low).then_some(Verdict::Favours(Side::Second))
        }
    }
}

impl Default for Band {
    fn default() -> Band {
        Band { low: 0.4, high: 0.6 }
    }
}

/// What a score says of a scenario's balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its whole interval is in the band.
    Balanced,
    /// Its whole interval is outside the band.
    Favours(Side),
    /// With the playouts that would settle it if the score stayed where it is, if any would.
    Undecided(Option<u64>),
    /// It depends on how the unfinished games would have ended, so more playouts cannot settle it.
    Unfinished,
    /// It depends on what the fitted players could still gain, so more playouts cannot settle it.
    Close,
    /// There was no playout.
    Unplayed,
}

impl Verdict {
    /// The verdict on the first side's score in so many playouts.
    pub fn new(score: Bracket, playouts: u64, band: Band) -> Verdict {
        Verdict::with_gains(score, [0.0; 2], playouts, band)
    }

    /// The same, where each side's players could still gain so much.
    pub fn with_gains(score: Bracket, gains: [f64; 2], playouts: u64, band: Band) -> Verdict {
        let Interval { low, high, .. } = score.interval();
        let [up, down] = gains;
        let on = |low: f64, high: f64| band.verdict_on((low - down).max(0.0), (high + up).min(1.0));
        if playouts == 0 {
            return Verdict::Unplayed;
        } else if let Some(verdict) = on(low, high) {
            return verdict;
        } else if on(score.least.value, score.most.value).is_none() {
            let is_for_the_cap = score.margin() > 0.0 && 2.0 * score.margin() >= up + down;
            return if is_for_the_cap || up + down == 0.0 { Verdict::Unfinished } else { Verdict::Close };
        }
        let gap = |edge: f64| {
            let gain = if edge > score.central.value { up } else { down };
            (score.central.value - edge).abs() - score.margin() - gain
        };
        let edge = if gap(band.low) < gap(band.high) { band.low } else { band.high };
        Verdict::Undecided((gap(edge) > 1e-5).then(|| stats::trials_for(edge, gap(edge)).max(playouts + 1)))
    }

    /// What a score would give if the dice had no luck in them, and unfinished games left it from `least` to `most`.
    pub fn at(least: f64, most: f64, band: Band) -> Verdict {
        band.verdict_on(least, most).unwrap_or(Verdict::Unfinished)
    }

    /// Whether it is `balanced`, or favours a side.
    pub fn is_decided(self) -> bool {
        matches!(self, Verdict::Balanced | Verdict::Favours(_))
    }

    /// The side that it favours.
    pub fn favoured(self) -> Option<Side> {
        if let Verdict::Favours(side) = self { Some(side) } else { None }
    }

    /// Whether this and `held` are both decided, and differ.
    pub fn overturns(self, held: Verdict) -> bool {
        self.is_decided() && held.is_decided() && self != held
    }

    /// `balanced`, `favours <side>` or `undecided`, and `none` without a playout.
    pub fn words(self, layout: &Layout) -> String {
        match self {
            Verdict::Balanced => "balanced".to_owned(),
            Verdict::Favours(side) => format!("favours {}", layout.sides[side].id),
            Verdict::Undecided(_) | Verdict::Unfinished | Verdict::Close => "undecided".to_owned(),
            Verdict::Unplayed => "none".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(wins: u64, playouts: u64) -> Verdict {
        with_unfinished(wins, 0, playouts)
    }

    fn with_unfinished(wins: u64, unfinished: u64, playouts: u64) -> Verdict {
        Verdict::new(Bracket::score(wins, 0, unfinished, playouts), playouts, Band::default())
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

    #[test]
    fn a_verdict_must_hold_however_the_unfinished_games_would_have_ended() {
        assert_eq!(with_unfinished(20, 970, 1000), Verdict::Unfinished);
        assert_eq!(with_unfinished(590_000, 40_000, 1_000_000), Verdict::Unfinished);
        assert_eq!(with_unfinished(480, 40, 1000), Verdict::Balanced);
        assert_eq!(with_unfinished(700, 300, 1000), Verdict::Favours(Side::First));
        // Its wins alone must clear the band.
        assert_eq!(with_unfinished(61, 20, 100), Verdict::Undecided(Some(9_220)));
        assert_eq!(with_unfinished(61 * 93, 20 * 93, 9_300), Verdict::Favours(Side::First));
    }

    #[test]
    fn a_verdict_must_hold_whatever_each_side_could_still_gain() {
        let verdict = |wins, gains| {
            Verdict::with_gains(Bracket::score(wins, 0, 0, 10_000), gains, 10_000, Band::default())
        };
        assert_eq!(verdict(5_600, [0.02, 0.1]), Verdict::Balanced);
        assert_eq!(verdict(5_600, [0.05, 0.0]), Verdict::Close);
        assert_eq!(verdict(6_400, [0.3, 0.02]), Verdict::Favours(Side::First));
        assert_eq!(verdict(6_400, [0.0, 0.05]), Verdict::Close);
        assert_eq!(verdict(6_400, [0.0, 0.035]), Verdict::Undecided(Some(36_879)));
    }

    #[test]
    fn no_playouts_give_no_verdict_even_where_the_band_holds_every_score() {
        assert_eq!(
            Verdict::new(Bracket::score(0, 0, 0, 0), 0, Band::new(0.0, 1.0).unwrap()),
            Verdict::Unplayed
        );
    }
}
