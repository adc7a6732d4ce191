//! Why a scenario comes out as it does: the chance of winning as games go on, how good a game that makes, and the
//! reasons in sentences.

mod causes;
mod forecast;
mod logistic;
mod patterns;
mod suspense;
mod track;

pub use forecast::Forecast;
pub use suspense::Suspense;
pub use track::{ChanceTrack, TrackPoint};

use sandtable_core::stats::Bracket;
use sandtable_core::{Layout, Side, Tally};
use sandtable_input::printable;

const MOST_REASONS: usize = 5;
/// The most of them that are faults of design, which leaves room to say how games go.
const MOST_CAUSES: usize = 3;

/// What the reasons are drawn from.
#[derive(Clone, Copy)]
struct Facts<'a> {
    layout: &'a Layout,
    tally: &'a Tally,
    /// The side that scores less.
    underdog: Side,
}

impl<'a> Facts<'a> {
    fn share(self, count: u64) -> f64 {
        count as f64 / self.tally.playouts as f64
    }

    fn name(self, side: Side) -> &'a str {
        &self.layout.sides[side].name
    }
}

/// Up to five sentences, the weightiest first. What never happens, or always does, comes before how games tend to go.
pub(crate) fn reasons(layout: &Layout, tally: &Tally, suspense: Option<&Suspense>) -> Vec<String> {
    if tally.playouts == 0 {
        return Vec::new();
    }
    let is_first_behind = Bracket::of(layout, tally).central.value < 0.5;
    let facts = Facts { layout, tally, underdog: if is_first_behind { Side::First } else { Side::Second } };
    let causes = causes::all(facts);
    let (weighty, slight): (Vec<_>, Vec<_>) = causes.into_iter().partition(|cause| cause.is_weighty());
    let sentence = |cause: causes::Cause| cause.sentence;
    let reasons = (patterns::cap(facts).into_iter())
        .chain(weighty.into_iter().take(MOST_CAUSES).map(sentence))
        .chain(patterns::stall(facts))
        .chain(patterns::deciding_objective(facts))
        .chain(suspense.map(|suspense| patterns::settling(facts, suspense)))
        .chain(patterns::shortfall(facts))
        .chain(slight.into_iter().take(1).map(sentence))
        .chain(Side::BOTH.map(|side| patterns::losses(facts, side)))
        .chain([patterns::endings(facts)]);
    reasons.take(MOST_REASONS).map(|reason| printable(&reason)).collect()
}
