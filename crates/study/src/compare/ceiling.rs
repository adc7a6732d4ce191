//! What can keep a scenario from showing the worth of a change.

use crate::Run;
use sandtable_core::Side;

/// An outcome or a number of VP that comes in this share of the games is as good as certain.
const NEARLY_ALWAYS: f64 = 0.95;

/// Something that is at its limit in both the base and an arm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ceiling {
    /// A side wins nearly every game.
    Pinned(Side),
    /// The source of VP of this name gives all that it can in nearly every game.
    Vp(String),
}

impl Ceiling {
    /// A source of VP comes first, as it hides a change from the VP as well as from the score.
    pub(super) fn over(base: &Run, arm: &Run) -> Option<Ceiling> {
        let of_arm = Ceiling::all(arm);
        Ceiling::all(base).into_iter().find(|ceiling| of_arm.contains(ceiling))
    }

    fn all(run: &Run) -> Vec<Ceiling> {
        let layout = run.simulation.layout();
        let metrics = layout.metrics.iter().zip(run.summary.metrics.values()).enumerate();
        let full = metrics.filter(|&(at, (metric, mean))| {
            let is_full =
                metric.most > 0 && mean.p05 == metric.most || metric.least < 0 && mean.p95 == metric.least;
            is_full && metric.least < metric.most && layout.prices != Some(at)
        });
        let sources = full.filter_map(|(_, (metric, _))| metric.vp_source.clone().map(Ceiling::Vp));
        let score = run.summary.score.interval();
        let pinned =
            Side::BOTH.into_iter().filter(|&side| [score, score.opposite()][side].value >= NEARLY_ALWAYS);
        sources.chain(pinned.map(Ceiling::Pinned)).filter(|_| run.tally.playouts > 0).collect()
    }
}
