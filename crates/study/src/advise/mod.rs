//! The smallest edits that would bring a scenario into the band.
//!
//! Every design lever is tried with the scenario's own players. The smallest edits that do are then confirmed with
//! the players that the edited files would get, on fresh seeds.

mod confirming;
mod results;
mod scan;
mod trial;

pub use results::{Advice, AdviceEnding, Lead, Suggestion};

use crate::error::Halt;
use crate::experiment::{Plan, Progress, Provenance, Scenario, with_share};
use crate::fit::Fitter;
use crate::runner::Batch;
use crate::{Band, Error, Simulation, variant_name};
use sandtable_input::{Edit, InputError, Lever, Registry, Request};
use trial::Tester;

/// The [`Edit::size`] of a variant. It is written already, but it is one more rule for the players.
const VARIANT_SIZE: f64 = 0.15;

/// What to aim at.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AdviseOptions {
    /// The scores that count as balanced.
    pub band: Band,
}

impl AdviseOptions {
    /// Aims at another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> AdviseOptions {
        AdviseOptions { band }
    }
}

/// A scenario with its levers. Its batch is for each edit that is confirmed, and the search plays smaller ones.
pub struct AdvisePlan<'a> {
    scenario: Scenario<'a>,
    levers: Vec<Lever>,
}

/// Finds the scenario's levers.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &AdviseOptions,
) -> Result<AdvisePlan<'a>, Error> {
    let scenario = Scenario::load(registry, request, options.band)?;
    let inputs = scenario.base.inputs();
    let mut levers = inputs.system.levers(inputs, scenario.base.layout())?;
    let offered = inputs.header.variants.iter().filter(|(name, _)| !inputs.variants.contains(name));
    levers.extend(offered.map(|(id, _)| {
        let words = format!("Play the variant {}", variant_name(id));
        vec![Edit { set: Vec::new(), variant: Some(id.clone()), words, size: VARIANT_SIZE }]
    }));
    if levers.is_empty() {
        let error = InputError::new("this scenario has no design lever to try, and no variant");
        return Err(error.help("`sandtable tune` searches any value that you name").into());
    }
    Ok(AdvisePlan { scenario, levers })
}

impl AdvisePlan<'_> {
    /// Fills in the advice as far as it gets.
    fn search(&self, tester: &Tester, advice: &mut Advice) -> Result<AdviceEnding, Halt> {
        let players = tester.fitter.seat(&self.scenario.base)?;
        let base = tester.play(&players, tester.batch)?;
        advice.score = Some(base.score);
        advice.warnings.clone_from(&base.warnings);
        if tester.is_near(&base, &base) {
            return Ok(AdviceEnding::Balanced);
        }
        let mut candidates = scan::candidates(tester, &self.levers, &players, &base)?.into_iter();
        let confirmed = confirming::best_of(tester, &mut candidates, &base, &mut advice.edits);
        advice.others = candidates.filter(|left| tester.is_near(&left.trial, &base)).map(Lead::new).collect();
        advice.rejected = results::ranked(&mut advice.edits, advice.band);
        confirmed?;
        Ok(if advice.edits.iter().any(|edit| edit.in_band) {
            AdviceEnding::Found
        } else {
            AdviceEnding::OutOfReach
        })
    }
}

impl Plan for AdvisePlan<'_> {
    type Result = Advice;

    fn base(&self) -> &Simulation {
        &self.scenario.base
    }

    fn default_playouts(&self) -> u64 {
        self.scenario.part_of_playouts(2).min(4_000)
    }

    fn batches(&self) -> f64 {
        5.0 + 0.2 * self.levers.len() as f64
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Advice, Error> {
        let batch = with_share(batch, 1.0 / self.batches());
        let fitter = Fitter::new(self.scenario.registry, &batch);
        let tester = Tester::new(&self.scenario, &fitter, &batch, progress);
        let provenance = Provenance::new(self.base().inputs(), &batch);
        let mut advice = Advice::new(provenance, self.base().band(), self.levers.len());
        advice.result = match self.search(&tester, &mut advice) {
            Ok(ending) => ending,
            Err(Halt::Interrupted) => AdviceEnding::Interrupted,
            Err(Halt::Failed(error)) => return Err(error),
        };
        advice.playouts = tester.playouts();
        Ok(advice)
    }
}
