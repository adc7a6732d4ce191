//! Weighs a scenario's estimates by evidence: real games, or bands on what happened.
//!
//! The method is approximate Bayesian computation, so it needs nothing of a system but its playouts.

mod draws;
mod evidence;
mod figures;
mod influence;
mod lessons;
mod likelihood;
mod measure;
mod misfits;
mod narrowing;
mod playtests;
mod results;
mod sample;
mod shifts;
mod situation;
mod stages;
mod standing;

pub use evidence::schema as evidence_schema;
pub use results::{
    Agreement, Bearing, Belief, Calibration, Figure, FigureKind, Lesson, Noted, Playtest, Scatter, Shift,
};

use crate::error::Halt;
use crate::estimates::Estimate;
use crate::experiment::{Plan, Progress, Provenance};
use crate::fit::Fitter;
use crate::runner::Batch;
use crate::seeds::Seeds;
use crate::summary::policy_names;
use crate::{Error, Simulation};
use draws::Sampler;
use evidence::Band;
use playtests::Playtests;
use sandtable_input::{InputError, Inputs, Place, Registry, Request, printable};
use situation::{BASE, Situation, Situations};
use stages::Stages;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// By default a draw plays this part of the scenario's own playouts, or so many for each real game, within bounds.
const PART: u64 = 100;
const FOR_EACH_GAME: u64 = 4;
const USUAL_PLAYOUTS: [u64; 2] = [24, 400];
const FEWEST_PLAYOUTS: u64 = 4;
/// The most games of one situation that all the draws may hold between them.
const MOST_HELD: u64 = 1_000_000;
/// About how many times a calibration plays as many draws as it keeps.
const USUAL_ROUNDS: f64 = 10.0;

/// What to weigh the estimates by. It needs playtests, evidence or both.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CalibrateOptions {
    /// A spreadsheet of real games.
    pub playtests: Option<PathBuf>,
    /// A file of bands.
    pub evidence: Option<PathBuf>,
    /// How many joint draws to keep: from 20 to 2,000.
    pub draws: u16,
}

impl Default for CalibrateOptions {
    fn default() -> CalibrateOptions {
        CalibrateOptions { playtests: None, evidence: None, draws: 200 }
    }
}

impl CalibrateOptions {
    /// Weighs the games of this spreadsheet.
    #[must_use]
    pub fn with_playtests(self, path: impl Into<PathBuf>) -> CalibrateOptions {
        CalibrateOptions { playtests: Some(path.into()), ..self }
    }

    /// Weighs the bands of this file.
    #[must_use]
    pub fn with_evidence(self, path: impl Into<PathBuf>) -> CalibrateOptions {
        CalibrateOptions { evidence: Some(path.into()), ..self }
    }

    /// Keeps so many joint draws, and not 200.
    #[must_use]
    pub fn with_draws(self, draws: u16) -> CalibrateOptions {
        CalibrateOptions { draws, ..self }
    }
}

/// A scenario and its evidence, checked. Its batch is for each situation of each draw, and has no limit but its count.
pub struct CalibratePlan<'a> {
    registry: &'a Registry,
    /// What the saved file calls it.
    name: String,
    situations: Vec<Situation>,
    playtests: Playtests,
    bands: Vec<Band>,
    draws: usize,
    /// Those of the evidence.
    files: Vec<PathBuf>,
    warnings: Vec<String>,
}

/// Loads the scenario and the evidence, with every scenario that this names.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &CalibrateOptions,
) -> Result<CalibratePlan<'a>, Error> {
    Place::new("--draws").require((20..=2000).contains(&options.draws), "there are from 20 to 2000 draws")?;
    let Some(first) = options.playtests.as_ref().or(options.evidence.as_ref()) else {
        let help = "give `--playtests FILE.csv`, `--evidence FILE.toml` or both";
        return Err(InputError::new("there is nothing to weigh the estimates by").help(help).into());
    };
    let name = name_of(first);
    let mut situations = Situations::new(registry, request, &name)?;
    let playtests =
        options.playtests.as_ref().map(|path| Playtests::read(&path.to_string_lossy(), &mut situations));
    let playtests = playtests.transpose()?.unwrap_or_default();
    let bands = options.evidence.as_ref().map(|path| evidence::read(path, &mut situations)).transpose()?;
    let Situations { all, replaced, .. } = situations;
    let mut warnings = Vec::new();
    if !playtests.unread.is_empty() {
        warnings.push(format!(
            "these columns mean nothing to the scenario, and were not read: `{}`",
            playtests.unread.join("`, `")
        ));
    }
    warnings.extend(playtests.games.iter().filter(|game| game.is_at_odds).map(|game| {
        format!(
            "the `vp` in line {} do not give that game's winner; mend it, unless a rule ended it early",
            game.line
        )
    }));
    if !replaced.is_empty() {
        warnings.push(format!(
            "the earlier calibration `{}` was set aside, so that no game counts twice",
            replaced.join("`, `")
        ));
    }
    Ok(CalibratePlan {
        registry,
        name,
        situations: all,
        files: playtests.files.iter().chain(&options.evidence).cloned().collect(),
        playtests,
        bands: bands.unwrap_or_default(),
        draws: options.draws.into(),
        warnings,
    })
}

/// The whole name of the file, which unlike its stem is never a key that tables reserve.
fn name_of(path: &Path) -> String {
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy()).to_lowercase();
    let name: String = name.trim().chars().take(60).collect();
    if name.contains('.') { name } else { name + ".csv" }
}

impl CalibratePlan<'_> {
    /// Every file on disk that it has read.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let played = self.situations.iter().flat_map(|situation| &situation.simulation.inputs().files);
        played.chain(&self.files).cloned().collect()
    }

    /// Refuses a batch that is too small to show a spread, or too large to keep.
    pub fn check(&self, batch: &Batch) -> Result<(), InputError> {
        let most = MOST_HELD / self.draws as u64;
        let cause = format!("each of {} draws plays from {FEWEST_PLAYOUTS} to {most} playouts", self.draws);
        Place::new("--playouts").require((FEWEST_PLAYOUTS..=most).contains(&batch.playouts), cause)
    }
}

impl Plan for CalibratePlan<'_> {
    type Result = Calibration;

    fn base(&self) -> &Simulation {
        &self.situations[BASE].simulation
    }

    fn default_playouts(&self) -> u64 {
        let [least, most] = USUAL_PLAYOUTS;
        let own = self.base().inputs().header.playouts / PART;
        let bands = self.bands.iter().filter(|band| !band.is_test).count();
        own.min(most / 4).max(FOR_EACH_GAME * self.playtests.games.len().max(bands) as u64).clamp(least, most)
    }

    fn batches(&self) -> f64 {
        USUAL_ROUNDS * (self.draws * self.situations.len()) as f64
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Calibration, Error> {
        self.check(batch)?;
        // The players do not adapt to each draw, as they do not in the range of a run.
        let fitter = Fitter::new(self.registry, batch);
        let mut situations = self.situations.clone();
        for situation in &mut situations {
            situation.simulation = fitter.seat(&situation.simulation)?.with_fit(None);
        }
        let evidenced = situations.len();
        situations.extend(situations[BASE].with_each_variant());
        let inputs: Vec<&Inputs> = situations.iter().map(|situation| situation.simulation.inputs()).collect();
        let mut result = Calibration {
            provenance: Provenance::new(inputs[BASE], batch),
            policies: policy_names(inputs[BASE]),
            playouts: 0,
            draws: 0,
            games: Vec::new(),
            agrees: None,
            misfits: Vec::new(),
            before: None,
            after: None,
            figures: Vec::new(),
            estimates: Vec::new(),
            next_playtests: Vec::new(),
            interrupted: false,
            warnings: self.warnings.clone(),
            scatters: Vec::new(),
            saved: None,
        };
        let played = AtomicU64::new(0);
        let progress = &|more| {
            played.fetch_add(more, Relaxed);
            progress(more);
        };
        let sampler = Sampler {
            situations: &situations,
            estimates: &Estimate::all(&inputs),
            batch,
            base_playouts: batch.playouts,
            progress,
        };
        let stages =
            Stages { plan: self, sampler: &sampler, evidenced, seeds: Seeds::new("calibrate", batch.seed) };
        match batch.pool()?.install(|| stages.work_out(&mut result)) {
            Ok(()) => {}
            Err(Halt::Interrupted) => result.interrupted = true,
            Err(Halt::Failed(error)) => return Err(error),
        }
        result.playouts = played.into_inner();
        Ok(result)
    }
}

#[cfg(test)]
mod tests;
