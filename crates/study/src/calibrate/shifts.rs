//! What the evidence has done to each estimate, for the results and for the file that is saved.

use super::draws::Draw;
use super::influence::MOST_CLASSES;
use super::results::{Bearing, Belief, Shift};
use crate::estimates::Estimate;
use indexmap::IndexMap;
use sandtable_input::{CalibratedEstimate, Ranged, Stated};

/// An estimate has moved if this share of its draws has changed class. One that the evidence did not seem to see
/// needs more, as some of so many will drift by luck.
const MOVED: f64 = 0.15;
const MOVED_UNSEEN: f64 = 0.3;
/// Luck seldom changes more than this share, over the root of what the draws are worth.
const DRIFT: f64 = 2.0;
/// Nor more than so many times the median change of the unseen estimates, where there are enough to tell.
const TIMES_THE_MEDIAN: f64 = 2.5;
const ENOUGH_UNSEEN: usize = 10;
/// The share of the draws that a narrowed range leaves out at each end.
const TAIL: f64 = 0.025;
/// What the results call a table that is left as it is.
const AS_DRAWN: &str = "as drawn";

/// One estimate's settings in some draws.
struct Drawn<'a> {
    estimate: &'a Estimate,
    /// In the draws' order. That of a table which is left as it is, is empty.
    settings: Vec<String>,
}

impl<'a> Drawn<'a> {
    fn new(estimate: &'a Estimate, at: usize, draws: &[Draw]) -> Drawn<'a> {
        let setting = |draw: &Draw| draw.settings[at].clone().or(estimate.value()).unwrap_or_default();
        Drawn { estimate, settings: draws.iter().map(setting).collect() }
    }

    fn in_order(&self) -> Vec<&String> {
        let rank = |setting: &String| self.estimate.rank(Some(setting));
        let mut settings: Vec<&String> = self.settings.iter().collect();
        settings.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        settings
    }

    fn shares(&self) -> IndexMap<String, f64> {
        let mut shares = IndexMap::new();
        for setting in self.in_order() {
            *shares.entry(setting.clone()).or_default() += 1.0;
        }
        shares.values_mut().for_each(|share| *share /= self.settings.len() as f64);
        shares
    }

    /// A number's median and middle 95%. Anything else has its commonest setting, between the others that are not rare.
    fn narrowed(&self) -> Stated {
        if self.estimate.ranged().is_some_and(Ranged::is_number) {
            let sorted = self.in_order();
            let at = |share: f64| sorted[(share * (sorted.len() - 1) as f64).round() as usize].clone();
            return Stated { value: at(0.5), low: at(TAIL), high: at(1.0 - TAIL) };
        }
        let mut shares = self.shares();
        shares.sort_by(|_, a, _, b| b.total_cmp(a));
        let kept = |place: usize| {
            let entry = shares.get_index(place).filter(|&(_, &share)| share > TAIL).or(shares.first());
            entry.map(|(setting, _)| setting.clone()).unwrap_or_default()
        };
        Stated { value: kept(0), low: kept(1), high: kept(2) }
    }

    /// `stated` is `None` for a table as it is.
    fn belief(&self, stated: Option<&Stated>) -> Belief {
        let is_number = self.estimate.ranged().is_some_and(Ranged::is_number);
        let number = |text: &str| text.parse::<f64>().ok().filter(|_| is_number);
        let name = |setting: &str| {
            if setting.is_empty() && self.estimate.ranged().is_none() { AS_DRAWN } else { setting }.to_owned()
        };
        let value = stated.map_or("", |stated| &stated.value);
        let mut shares = self.shares();
        if is_number && shares.len() > MOST_CLASSES {
            shares.clear();
        }
        Belief {
            value: number(value).map_or(name(value).into(), Into::into),
            low: stated.and_then(|stated| number(&stated.low)),
            high: stated.and_then(|stated| number(&stated.high)),
            shares: shares.into_iter().map(|(setting, share)| (name(&setting), share)).collect(),
        }
    }
}

/// How much of an estimate's draws has gone to another class.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub share: f64,
    pub is_seen: bool,
}

/// The most that luck is likely to change. Draws that differ may still be kin, which shows in the unseen estimates.
pub(super) fn drift(changes: &[Change], worth: f64) -> f64 {
    let mut unseen: Vec<f64> =
        changes.iter().filter(|change| !change.is_seen).map(|change| change.share).collect();
    unseen.sort_by(f64::total_cmp);
    let median = if unseen.len() < ENOUGH_UNSEEN { 0.0 } else { unseen[unseen.len() / 2] };
    (DRIFT / worth.sqrt()).max(TIMES_THE_MEDIAN * median)
}

impl Change {
    fn bearing(self, drift: f64) -> Bearing {
        match self.is_seen {
            true if self.share >= MOVED.max(drift) => Bearing::Moved,
            true => Bearing::Unmoved,
            false if self.share >= MOVED_UNSEEN.max(2.0 * drift) => Bearing::Moved,
            false => Bearing::Unseen,
        }
    }
}

/// That of the estimate at place `at`, and what is saved of it.
pub(super) fn shift(
    estimate: &Estimate,
    at: usize,
    change: Change,
    drift: f64,
    [before, after]: [&[Draw]; 2],
) -> (Shift, CalibratedEstimate) {
    let bearing = change.bearing(drift);
    let [old, new] = [before, after].map(|draws| Drawn::new(estimate, at, draws));
    let stated = estimate.ranged().map(Ranged::stated);
    let narrowed = (bearing == Bearing::Moved).then(|| new.narrowed());
    let belief = old.belief(stated.as_ref());
    let shift = Shift {
        path: estimate.path.clone(),
        after: narrowed.as_ref().map_or(belief.clone(), |narrowed| new.belief(Some(narrowed))),
        before: belief,
        bearing,
        change: change.share,
    };
    let saved = CalibratedEstimate {
        path: estimate.path.clone(),
        after: narrowed.filter(|_| stated.is_some()),
        before: stated,
        draws: new.settings.into(),
    };
    (shift, saved)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_all_the_unseen_estimates_have_drifted_only_a_greater_change_is_a_move() {
        let bearings = |usual: f64| {
            let drift = drift(&[Change { share: usual, is_seen: false }; 50], 200.0);
            [(0.2, true), (0.4, false), (0.5, true)]
                .map(|(share, is_seen)| Change { share, is_seen }.bearing(drift))
        };
        assert_eq!(bearings(0.03), [Bearing::Moved; 3]);
        assert_eq!(bearings(0.15), [Bearing::Unmoved, Bearing::Unseen, Bearing::Moved]);
    }
}
