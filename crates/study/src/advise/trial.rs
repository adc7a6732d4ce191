//! A scenario with some edits: how it is loaded, played and judged.

use crate::error::Halt;
use crate::experiment::{self, Progress, Scenario};
use crate::fit::Fitter;
use crate::runner::{Batch, Stopped};
use crate::trial::Extent;
use crate::{Band, Score, Simulation};
use sandtable_input::{Edit, InputError, Request};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An edit that makes a greater share of the games draws, and more than before, is even only on paper.
const MOST_DRAWS: f64 = 0.6;

/// How some playouts came out.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub playouts: u64,
    pub score: Score,
    /// What the players could still make of that.
    pub range: Extent,
    /// The mean VP, as a share of all that are at stake.
    pub vp: f64,
    draws: f64,
    pub warnings: Vec<String>,
}

pub(super) struct Tester<'a> {
    pub scenario: &'a Scenario<'a>,
    pub fitter: &'a Fitter<'a>,
    /// For the scenario as it stands, and for each confirmation.
    pub batch: &'a Batch,
    progress: Progress<'a>,
    played: AtomicU64,
}

impl<'a> Tester<'a> {
    pub fn new(
        scenario: &'a Scenario,
        fitter: &'a Fitter,
        batch: &'a Batch,
        progress: Progress<'a>,
    ) -> Tester<'a> {
        Tester { scenario, fitter, batch, progress, played: AtomicU64::new(0) }
    }

    pub fn playouts(&self) -> u64 {
        self.played.load(Relaxed)
    }

    pub fn band(&self) -> Band {
        self.scenario.base.band()
    }

    fn with_variants(&self, edits: &[&Edit]) -> Request {
        let variants = edits.iter().flat_map(|edit| &edit.variant);
        variants.fold(self.scenario.request.clone(), Request::variant)
    }

    fn request(&self, edits: &[&Edit]) -> Request {
        let set = edits.iter().flat_map(|edit| &edit.set);
        set.fold(self.with_variants(edits), |request, (path, value)| request.set(path, value))
    }

    /// The edited scenario, with its values written into its files. They are given by `--set` instead where the files
    /// are built in, or where something lies over them that would undo the edit.
    pub fn as_a_user_would(&self, edits: &[&Edit]) -> Result<Simulation, InputError> {
        let asked = self.scenario.load_other(&self.request(edits))?;
        let base = self.scenario.base.inputs();
        if self.scenario.registry.has(&base.name) {
            return Ok(asked);
        }
        let set = edits.iter().flat_map(|edit| &edit.set);
        let in_files =
            base.with_changes(&self.with_variants(edits)).and_then(|inputs| inputs.with_edited_files(set));
        match in_files {
            Ok(inputs) if inputs.hash() == asked.inputs().hash() => {
                Ok(Simulation::compile(inputs)?.with_band(self.band()))
            }
            _ => Ok(asked),
        }
    }

    /// The edited scenario, with the players of another just as they are. `None` if it is refused.
    pub fn load(&self, edits: &[&Edit], players: &Simulation) -> Option<Simulation> {
        let inputs = self.scenario.base.inputs().with_changes(&self.request(edits)).ok()?;
        self.fitter.seat_like(&Simulation::compile(inputs).ok()?, players).ok()
    }

    pub fn play(&self, game: &Simulation, batch: &Batch) -> Result<Trial, Halt> {
        let summary = experiment::play(game, &batch.for_odds_alone(), self.progress)?.into_summary()?;
        self.played.fetch_add(summary.playouts, Relaxed);
        if summary.stopped == Stopped::Interrupt {
            return Err(Halt::Interrupted);
        }
        let vp = &game.layout().vp;
        Ok(Trial {
            playouts: summary.playouts,
            score: summary.score,
            range: summary.range.players,
            vp: (summary.vp.mean - f64::from(vp.least)) / f64::from((vp.most - vp.least).max(1)),
            draws: summary.outcomes["draw"].rate,
            warnings: summary.warnings,
        })
    }

    /// The middle of the band less a score.
    pub fn gap_of(&self, score: Score) -> f64 {
        self.band().low.midpoint(self.band().high) - score.value
    }

    pub fn gap(&self, trial: &Trial) -> f64 {
        self.gap_of(trial.score)
    }

    /// Half the band's width.
    pub fn reach(&self) -> f64 {
        (self.band().high - self.band().low) / 2.0
    }

    /// Whether a score lies in the band, with room for the luck of the dice.
    pub fn is_well_in_band(&self, score: Score) -> bool {
        let luck = score.interval().half_width().min(self.reach() / 2.0);
        self.gap_of(score).abs() <= self.reach() - luck
    }

    /// Whether a score lies in the band at all, and not just because games are drawn.
    pub fn is_near(&self, trial: &Trial, base: &Trial) -> bool {
        self.gap(trial).abs() <= self.reach() && trial.draws <= base.draws.max(MOST_DRAWS)
    }
}
