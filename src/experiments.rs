//! The experiments as library calls. Each checks all its inputs before any playout, and is the command of its name.

use crate::{Batch, Catalog, Error, Request};
use sandtable_study::sweep::tune;
use sandtable_study::{Plan, advise, calibrate, check, compare, fit, sensitivity, sweep, tournament, train};
use std::path::Path;

pub use sandtable_core::stats::Interval;
pub use sandtable_study::Provenance;
pub use sandtable_study::Verdict;
pub use sandtable_study::advise::{Advice, AdviceEnding, AdviseOptions, Lead, Suggestion};
pub use sandtable_study::calibrate::{
    Agreement, Bearing, Belief, CalibrateOptions, Calibration, Figure, FigureKind, Lesson, Noted, Playtest,
    Scatter, Shift,
};
pub use sandtable_study::check::{
    CaseResult, CheckOptions, CheckReport, Expectation, MeanChange, RateChange,
};
pub use sandtable_study::compare::{
    ArmSummary, CompareOptions, ComparisonSummary, Delta, Diff, Effect, Price,
};
pub use sandtable_study::fit::{FitListener, FitNews, FitOptions, Fitting, MixShare, Players, Round};
pub use sandtable_study::sensitivity::{Sensitivity, SensitivityOptions, Setting, Swing, Together};
pub use sandtable_study::sweep::tune::{Edit, Ending, Target, TuneOptions, Tuning};
pub use sandtable_study::sweep::{Axis, Point, Sweep, SweepOptions};
pub use sandtable_study::tournament::{Cell, Ranking, Standing, Tournament, TournamentOptions, Upset};
pub use sandtable_study::train::{Matchup, Review, Revision, TrainOptions, Training};
pub use sandtable_study::trial::{Extent, Odds, PriceRange, Worth};

/// Without a batch, it plays its default number of playouts, of seed 1 and on every core.
fn play<P: Plan>(plan: &P, batch: Option<&Batch>) -> Result<P::Result, Error> {
    plan.play(batch.unwrap_or(&Batch::new(plan.default_playouts())), &|_| {})
}

/// Each experiment takes a `&Batch`, or `None` for what its command plays by default.
impl Catalog {
    /// Fits both sides' players, which [`Fitting::policy_toml`] gives. The batch is for measuring their score.
    pub fn fit<'a>(
        &self,
        request: &Request,
        options: &FitOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Fitting, Error> {
        play(&fit::plan(&self.registry, request, options)?, batch.into())
    }

    /// Plays each arm on the base's seeds, and says what it is worth. The batch is for the base and for each arm.
    ///
    /// ```
    /// use sandtable::{Batch, Catalog, CompareOptions, Request};
    ///
    /// let options = CompareOptions::new(["attacker.modifier=-2"]);
    /// let comparison = Catalog::new().compare(&Request::new("overlord/battle"), &options, &Batch::new(2_000))?;
    /// let arm = &comparison.arms[0];
    /// println!("{}: {:+.1} points", arm.name, 100.0 * arm.delta.score.value);
    /// assert_eq!(arm.verdict, "favours defender");
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    pub fn compare<'a>(
        &self,
        request: &Request,
        options: &CompareOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<ComparisonSummary, Error> {
        play(&compare::plan(&self.registry, request, options)?, batch.into())
    }

    /// Tests a suite against its bands and its baseline, or records the baseline. A case that fails is no error.
    ///
    /// The suite gives the playouts and seeds, so a batch gives only the threads, the audit and the interruption.
    pub fn check<'a>(
        &self,
        suite: impl AsRef<Path>,
        options: &CheckOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<CheckReport, Error> {
        let plan = check::plan(&self.registry, suite.as_ref(), options)?;
        plan.play(batch.into().unwrap_or(&Batch::new(plan.playouts())), &|_| {})
    }

    /// Plays a range of one or two values on the same seeds. The batch is for each setting.
    pub fn sweep<'a>(
        &self,
        request: &Request,
        options: &SweepOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Sweep, Error> {
        play(&sweep::plan(&self.registry, request, options)?, batch.into())
    }

    /// Finds the value that brings a side's score to a target. The batch is for each value tried.
    pub fn tune<'a>(
        &self,
        request: &Request,
        options: &TuneOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Tuning, Error> {
        play(&tune::plan(&self.registry, request, options)?, batch.into())
    }

    /// Finds the smallest edits that bring a scenario into the band. The batch is for each edit that is confirmed.
    pub fn advise<'a>(
        &self,
        request: &Request,
        options: &AdviseOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Advice, Error> {
        play(&advise::plan(&self.registry, request, options)?, batch.into())
    }

    /// Plays every policy of one side against every policy of the other. The batch is for each pair.
    pub fn tournament<'a>(
        &self,
        request: &Request,
        options: &TournamentOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Tournament, Error> {
        play(&tournament::plan(&self.registry, request, options)?, batch.into())
    }

    /// Improves a side's policy, which [`Training::policy_toml`] gives. The batch is the search's budget.
    pub fn train<'a>(
        &self,
        request: &Request,
        options: &TrainOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Training, Error> {
        play(&train::plan(&self.registry, request, options)?, batch.into())
    }

    /// Varies every estimate over its range. The batch is for each end of each estimate.
    pub fn sensitivity<'a>(
        &self,
        request: &Request,
        options: &SensitivityOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Sensitivity, Error> {
        play(&sensitivity::plan(&self.registry, request, options)?, batch.into())
    }

    /// Weighs the estimates by playtests or evidence, and [`Calibration::toml`] gives the file to include.
    /// The batch's playouts are for each draw of the estimates.
    pub fn calibrate<'a>(
        &self,
        request: &Request,
        options: &CalibrateOptions,
        batch: impl Into<Option<&'a Batch>>,
    ) -> Result<Calibration, Error> {
        play(&calibrate::plan(&self.registry, request, options)?, batch.into())
    }
}
