//! What a change is worth: each arm against the base on the same seeds, with a verdict and a fair price.

mod arms;
mod ceiling;
mod changes;
mod luck;
pub(crate) mod pairing;

pub use arms::Design;
pub(crate) use arms::load_arm;
pub use ceiling::Ceiling;
pub(crate) use changes::Changes;
pub use changes::{Delta, Diff, Effect, Finding, NEGLIGIBLE, Price};
pub use pairing::{Differences, Sums};

use crate::experiment::{Plan, Progress};
use crate::fit::Fitter;
use crate::runner::Batch;
use crate::simulation::timed;
use crate::warning::Warning;
use crate::{Error, Run, Simulation, Summary};
use rayon::prelude::*;
use sandtable_core::stats::Bracket;
use sandtable_input::{Registry, Request, Setup};
use serde::{Serialize, Serializer};

/// What to compare with the base. By default, each variant that it lacks is an arm.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareOptions {
    /// Each is a variant, `PATH=VALUE`, `policy:SIDE=NAME` or a scenario file. `+` joins several.
    pub arms: Vec<String>,
    /// Play every combination of the arms, and give main effects and interactions.
    pub factorial: bool,
}

impl CompareOptions {
    /// These arms, each by itself.
    pub fn new(arms: impl IntoIterator<Item = impl Into<String>>) -> CompareOptions {
        CompareOptions { arms: arms.into_iter().map(Into::into).collect(), factorial: false }
    }

    /// The same arms, in every combination or each by itself.
    #[must_use]
    pub fn with_factorial(self, factorial: bool) -> CompareOptions {
        CompareOptions { factorial, ..self }
    }
}

/// A base and its arms, loaded and checked.
pub struct ComparePlan<'a> {
    registry: &'a Registry,
    /// The scenario as it stands.
    pub base: Simulation,
    /// In the order of the design.
    pub arms: Vec<Simulation>,
    /// What the arms are.
    pub design: Design,
}

/// Loads the base and every arm.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &CompareOptions,
) -> Result<ComparePlan<'a>, Error> {
    let base = Simulation::load(request, registry)?;
    let design = Design::new(request, base.inputs(), options.arms.clone(), options.factorial)?;
    let loaded: Vec<_> =
        design.arms.par_iter().map(|(name, request)| load_arm(name, request, &base, registry)).collect();
    Ok(ComparePlan { registry, arms: loaded.into_iter().collect::<Result<_, _>>()?, base, design })
}

impl Plan for ComparePlan<'_> {
    type Result = ComparisonSummary;

    fn base(&self) -> &Simulation {
        &self.base
    }

    fn batches(&self) -> f64 {
        1.0 + self.arms.len() as f64
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<ComparisonSummary, Error> {
        let games = Fitter::new(self.registry, batch).seat_all(&self.base, &self.arms)?;
        Ok(Comparison::play(&games[0], &games[1..], &self.design, batch, progress)?.summary())
    }
}

/// The result of a comparison. It serialises as `comparison.json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ComparisonSummary {
    /// The version of this layout.
    pub format: u32,
    /// The base's own run.
    pub base: Summary,
    /// In the order given.
    pub arms: Vec<ArmSummary>,
    /// Empty unless the design is factorial.
    pub effects: Vec<Effect>,
}

/// The result of one arm.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ArmSummary {
    /// As it was asked for.
    pub name: String,
    /// Its own run. The warnings say if it changes nothing.
    pub summary: Summary,
    /// The arm less the base.
    pub delta: Delta,
    /// `no difference`, `favours <side>`, `undecided`, or `cannot show` where the scenario hides its worth.
    pub verdict: String,
    /// When undecided: about how many playouts in all would settle it, if any would.
    pub playouts_to_settle: Option<u64>,
    /// `None` where it has no price, or cannot take effect.
    pub price: Option<Price>,
}

/// A finished comparison, with all that its report needs. It serialises as its [`ComparisonSummary`].
pub struct Comparison<'a> {
    /// The base's own run.
    pub base: Run<'a>,
    /// In the order given.
    pub arms: Vec<Arm<'a>>,
    /// Empty unless the design is factorial.
    pub effects: Vec<Effect>,
}

/// One arm of a [`Comparison`].
pub struct Arm<'a> {
    /// As it was asked for.
    pub name: String,
    /// Its own run.
    pub run: Run<'a>,
    /// The arm less the base.
    pub delta: Delta,
    /// The verdict on the change in the score.
    pub finding: Finding,
    /// That in words.
    pub verdict: String,
    /// When undecided: about how many playouts in all would settle it, if any would.
    pub playouts_to_settle: Option<u64>,
    /// `None` where it has no price, or cannot take effect.
    pub price: Option<Price>,
    /// What keeps the scenario from showing all of its worth, if anything does.
    pub ceiling: Option<Ceiling>,
    pub(crate) score_change: Bracket,
}

impl Serialize for Comparison<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.summary().serialize(serializer)
    }
}

impl<'a> Comparison<'a> {
    /// `arms` are those of `design`, loaded. A playout that fails is an error.
    pub(crate) fn play(
        base: &'a Simulation,
        arms: &'a [Simulation],
        design: &Design,
        batch: &Batch,
        progress: Progress,
    ) -> Result<Comparison<'a>, Error> {
        let simulations = || std::iter::once(base).chain(arms);
        let games: Vec<&Setup> = simulations().map(Simulation::setup).collect::<Result<_, _>>()?;
        let mut progress = |more| progress(more * games.len() as u64);
        let ((played, differences), timing) =
            timed(batch, || Ok(pairing::play(&games, design.factorial, batch, &mut progress)?))?;
        let mut runs: Vec<Run> = simulations()
            .zip(played)
            .map(|(simulation, played)| simulation.conclude(batch, played, timing))
            .collect();
        if let Some(fault) = runs.iter_mut().find_map(|run| run.fault.take()) {
            return Err(fault);
        }
        Ok(Comparison::new(runs.remove(0), runs, design, &differences))
    }

    /// `arms` are the runs of `design`, on the same playouts as `base`.
    pub fn new(
        base: Run<'a>,
        arms: Vec<Run<'a>>,
        design: &Design,
        differences: &Differences,
    ) -> Comparison<'a> {
        let runs: Vec<&Run> = std::iter::once(&base).chain(&arms).collect();
        let contrasts = differences.contrasts.iter().enumerate().skip(1);
        let mut effects: Vec<Effect> =
            contrasts.map(|(bits, contrast)| Effect::new(design, bits, contrast, &runs)).collect();
        effects.sort_by_key(|effect| effect.factors.len());
        let count = arms.len();
        let arms = design.names().into_iter().zip(arms).zip(&differences.arms);
        let arms = arms.map(|((name, run), pairing)| Arm::new(name, run, &base, pairing, count)).collect();
        Comparison { base, arms, effects }
    }

    /// Its figures, without the runs.
    pub fn summary(&self) -> ComparisonSummary {
        let arm = |arm: &Arm| ArmSummary {
            name: arm.name.clone(),
            summary: arm.run.summary.clone(),
            delta: arm.delta.clone(),
            verdict: arm.verdict.clone(),
            playouts_to_settle: arm.playouts_to_settle,
            price: arm.price.clone(),
        };
        ComparisonSummary {
            format: 1,
            base: self.base.summary.clone(),
            arms: self.arms.iter().map(arm).collect(),
            effects: self.effects.clone(),
        }
    }
}

impl<'a> Arm<'a> {
    /// One of `count` arms.
    fn new(name: String, run: Run<'a>, base: &Run, pairing: &pairing::Pairing, count: usize) -> Arm<'a> {
        let changes = Changes { base, arm: &run, pairing };
        let ceiling = Ceiling::over(base, &run).filter(|_| !changes.plays_alike());
        let finding = changes.finding(count).under(ceiling.as_ref());
        let warning = match changes.has_same_inputs() {
            true => Some(Warning::SameInputs),
            false => changes.plays_alike().then_some(Warning::SamePlayouts),
        };
        let mut arm = Arm {
            name,
            delta: changes.delta(),
            finding,
            verdict: finding.words(base.simulation.layout()),
            playouts_to_settle: if let Finding::Undecided(playouts) = finding {
                Some(playouts)
            } else {
                None
            },
            price: changes.price(),
            ceiling,
            score_change: changes.score(),
            run,
        };
        arm.run.summary.warnings.extend(warning.as_ref().map(Warning::to_string));
        arm
    }
}
