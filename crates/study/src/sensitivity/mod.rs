//! How far the odds depend on what is estimated: each estimate by itself, and all of them together.

mod results;
mod stages;

pub(crate) use results::middle;
pub use results::{Sensitivity, Setting, Swing, Together};

use crate::estimates::Estimate;
use crate::experiment::{Plan, Progress, Provenance, Scenario};
use crate::runner::Batch;
use crate::summary::policy_names;
use crate::trial::Trials;
use crate::{Band, Error, Simulation};
use sandtable_input::{InputError, Place, Registry, Request};
use stages::{AGAIN, Change, DRAW, FINALISTS, Stages};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// By default, a setting plays this part of the scenario's own playouts.
const PART: u64 = 50;

/// How to test a scenario's estimates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SensitivityOptions {
    /// Changes to price in each draw, spelled as the arms of a comparison are.
    pub arms: Vec<String>,
    /// How often to draw all the estimates at once: from 2 to 10,000.
    pub draws: u16,
    /// The scores that count as balanced.
    pub band: Band,
}

impl Default for SensitivityOptions {
    fn default() -> SensitivityOptions {
        SensitivityOptions { arms: Vec::new(), draws: 200, band: Band::default() }
    }
}

impl SensitivityOptions {
    /// Also prices these arms.
    #[must_use]
    pub fn with_arms(self, arms: impl IntoIterator<Item = impl Into<String>>) -> SensitivityOptions {
        SensitivityOptions { arms: arms.into_iter().map(Into::into).collect(), ..self }
    }

    /// Draws all the estimates at once so often, and not 200 times.
    #[must_use]
    pub fn with_draws(self, draws: u16) -> SensitivityOptions {
        SensitivityOptions { draws, ..self }
    }

    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> SensitivityOptions {
        SensitivityOptions { band, ..self }
    }
}

/// The estimates of a scenario, ready to vary. Its batch is for each end of each estimate.
pub struct SensitivityPlan<'a> {
    trials: Trials<'a>,
    estimates: Vec<Estimate>,
    draws: u16,
}

/// Loads the scenario and each arm, and finds what is estimated in them.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &SensitivityOptions,
) -> Result<SensitivityPlan<'a>, Error> {
    Place::new("--draws")
        .require((2..=10_000).contains(&options.draws), "there are from 2 to 10000 draws")?;
    let trials = Trials::new(Scenario::load(registry, request, options.band)?, &options.arms)?;
    let estimates = Estimate::all(&trials.games.iter().map(Simulation::inputs).collect::<Vec<_>>());
    if estimates.is_empty() {
        let help = "give an unsure value its range, as in `fire = { value = 5, source = \"estimated\", range = [4, 6] }`";
        return Err(InputError::new("there is nothing to vary: no value of the scenario has a range")
            .help(help)
            .into());
    }
    Ok(SensitivityPlan { trials, estimates, draws: options.draws })
}

impl Plan for SensitivityPlan<'_> {
    type Result = Sensitivity;

    fn base(&self) -> &Simulation {
        &self.trials.scenario.base
    }

    fn default_playouts(&self) -> u64 {
        self.trials.scenario.part_of_playouts(PART)
    }

    fn batches(&self) -> f64 {
        let games = self.trials.games.len();
        let again = AGAIN as usize * (games + 2 * FINALISTS.min(self.estimates.len()));
        (self.ends().len() + again + games * usize::from(self.draws) / DRAW as usize) as f64
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Sensitivity, Error> {
        // The players do not adapt to each setting, so the luck of fitting is in none of the differences.
        let games: Vec<Simulation> =
            self.trials.seated(batch)?.into_iter().map(|game| game.with_fit(None)).collect();
        let stages = Stages { plan: self, games };
        let inputs = stages.base().inputs();
        let mut study = Sensitivity {
            provenance: Provenance::new(inputs, batch),
            band: self.base().band(),
            policies: policy_names(inputs),
            playouts: 0,
            base: None,
            estimates: Vec::new(),
            holds_singly: None,
            type_in_first: Vec::new(),
            inert: Vec::new(),
            unranged: Estimate::unranged(inputs, &self.estimates),
            together: None,
            arms: Vec::new(),
            interrupted: false,
            warnings: Vec::new(),
        };
        let played = AtomicU64::new(0);
        let progress = &|more| {
            played.fetch_add(more, Relaxed);
            progress(more);
        };
        let finished = stages.screen(&mut study, batch, progress)?
            && stages.confirm(&mut study, batch, progress)?
            && stages.draw_all(&mut study, batch, progress)?;
        study.interrupted = !finished;
        study.playouts = played.into_inner();
        let of_base = study.base.iter().flat_map(|base| &base.warnings).map(ToString::to_string);
        study.warnings.splice(..0, of_base);
        Ok(study)
    }
}

impl SensitivityPlan<'_> {
    /// Each end of each estimate that the base has.
    fn ends(&self) -> Vec<Change> {
        let own = self.estimates.iter().enumerate().filter(|(_, estimate)| estimate.is_in_base());
        let ends = own.flat_map(|(at, estimate)| {
            estimate.ends().into_iter().map(move |value| Change { estimate: at, value })
        });
        ends.collect()
    }
}
