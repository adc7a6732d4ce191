//! A fit for its own sake, with its score and its files.

use super::{Fit, Fitter, Players, cache};
use crate::experiment::{self, Plan, Progress, Provenance};
use crate::runner::Batch;
use crate::summary::Ranges;
use crate::{Band, Error, Score, Simulation, Summary, Verdict};
use sandtable_core::Side;
use sandtable_input::{InputError, Node, Registry, Request, as_toml, printable};
use serde::Serialize;

/// The most playouts from which the score is measured, where no number is asked for.
const MOST_PLAYOUTS: u64 = 20_000;

/// How to fit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FitOptions {
    /// With any but 0, it is made on other internal seeds, which shows how far luck moves it. Runs use trial 0.
    pub trial: u64,
    /// The scores that count as balanced.
    pub band: Band,
}

impl FitOptions {
    /// Fits on other internal seeds.
    #[must_use]
    pub fn with_trial(self, trial: u64) -> FitOptions {
        FitOptions { trial, ..self }
    }

    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> FitOptions {
        FitOptions { band, ..self }
    }
}

/// A scenario that has been checked. Its batch is that from which the fitted players' score is measured.
pub struct FitPlan<'a> {
    registry: &'a Registry,
    simulation: Simulation,
    trial: u64,
}

/// Loads the scenario. Both sides must be left to `fitted`.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &FitOptions,
) -> Result<FitPlan<'a>, Error> {
    let simulation = Simulation::load(request, registry)?.with_band(options.band);
    if simulation.inputs().awaits_fit.contains(&false) {
        let help = "leave out `--policy` and `--fit none`; `train` improves one side against a policy of your choice";
        return Err(InputError::new("a fit is of both sides' players").help(help).into());
    }
    Ok(FitPlan { registry, simulation, trial: options.trial })
}

/// The result of a fit. It serialises as what `fit --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fitting {
    /// What was played.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The first side's, on seeds that the fit never saw.
    pub score: Score,
    /// Their mixes, and what each could still gain.
    pub players: Players,
    /// Where the score may lie, for the players and for the estimates.
    pub range: Ranges,
    /// `balanced`, `favours <side>` or `undecided`.
    pub verdict: String,
    /// Whether the range over the estimates keeps to the verdict.
    pub holds: Option<bool>,
    /// The run from which the score is.
    #[serde(skip)]
    pub summary: Summary,
    /// The verdict as a value.
    #[serde(skip)]
    pub finding: Verdict,
    #[serde(skip)]
    policies: [Node; 2],
    #[serde(skip)]
    fit: Fit,
}

impl Fitting {
    /// A side's mix as the text of a policy file.
    pub fn policy_toml(&self, side: Side) -> String {
        let id = self.summary.policies.get_index(side as usize).map_or("", |(id, _)| id);
        let title = serde_json::json!(printable(&format!(
            "Fitted for the {id} side of {}",
            self.provenance.scenario
        )));
        as_toml(&self.policies[side]).replacen('\n', &format!("\ntitle = {title}\n"), 1)
    }

    /// The whole fit, as the text of one that is shipped.
    pub fn shipped_json(&self) -> String {
        cache::sealed(&[&self.fit], "")
    }
}

impl Plan for FitPlan<'_> {
    type Result = Fitting;

    fn base(&self) -> &Simulation {
        &self.simulation
    }

    fn default_playouts(&self) -> u64 {
        self.simulation.inputs().header.playouts.min(MOST_PLAYOUTS)
    }

    fn batches(&self) -> f64 {
        1.0
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Fitting, Error> {
        let fitted =
            Fitter { trial: self.trial, ..Fitter::new(self.registry, batch) }.seat(&self.simulation)?;
        let run = experiment::play(&fitted, &batch.for_odds_alone(), progress)?;
        let finding = run.verdict;
        let summary = run.into_summary()?;
        let inputs = fitted.inputs();
        let (fit, players) = fitted.fit().zip(summary.players.clone()).expect("both sides are fitted");
        Ok(Fitting {
            provenance: Provenance::new(inputs, batch),
            score: summary.score,
            players,
            range: summary.range,
            verdict: summary.verdict.clone(),
            holds: summary.holds,
            finding,
            policies: inputs.policies.each_ref().map(|(_, policy)| policy.clone()),
            fit: Fit::clone(fit),
            summary,
        })
    }
}
