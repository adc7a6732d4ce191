//! The odds over a range of values, every one played on the same seeds.

mod axis;
mod edit;
pub mod tune;

pub use axis::Axis;

use crate::experiment::{self, Plan, Progress, Scenario, with_share};
use crate::fit::Fitter;
use crate::runner::{Batch, Stopped};
use crate::{Band, Error, Run, Simulation, Summary, Verdict};
use indexmap::IndexMap;
use rayon::prelude::*;
use sandtable_core::stats::Bracket;
use sandtable_input::{InputError, Registry, Request, fold};
use serde::Serialize;

const MOST_POINTS: usize = 1000;
/// The steps of a range of decimals that gives none.
const STEPS: i64 = 10;

/// What to vary in a sweep.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SweepOptions {
    /// One or two paths, each with its values: `2..8`, `0..40:5` or `2,4,8`.
    pub vary: Vec<(String, String)>,
    /// The scores that count as balanced.
    pub band: Band,
}

impl SweepOptions {
    /// Also varies the value at a path, over such values as `2..8`, `0..40:5` or `2,4,8`.
    #[must_use]
    pub fn vary(mut self, path: impl Into<String>, values: impl Into<String>) -> SweepOptions {
        self.vary.push((path.into(), values.into()));
        self
    }

    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> SweepOptions {
        SweepOptions { band, ..self }
    }
}

/// One setting, played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// By path.
    pub values: IndexMap<String, String>,
    /// Its place on each axis.
    #[serde(skip)]
    pub at: Vec<usize>,
    /// Its run.
    pub summary: Summary,
    /// The summary's verdict as a value.
    #[serde(skip)]
    pub finding: Verdict,
    /// The summary's score, with how far the unfinished games could move it.
    #[serde(skip)]
    pub score: Bracket,
}

impl Point {
    /// How far the first side's score is from `score`, if the unfinished games went as badly for that as they could.
    pub fn distance_from(&self, score: f64) -> f64 {
        (self.score.central.value - score).abs() + self.score.margin()
    }
}

/// The result of a sweep. It serialises as `sweep.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The version of this layout.
    pub format: u32,
    /// What was varied.
    #[serde(rename = "vary")]
    pub axes: Vec<Axis>,
    /// At least one, in the order of the axes, the last of which changes fastest.
    pub points: Vec<Point>,
    /// It then has the settings that were done, and the part of the one in hand.
    pub interrupted: bool,
}

/// A sweep whose every setting has been checked. Its batch is for each setting.
pub struct SweepPlan<'a> {
    grid: Grid<'a>,
    /// Each is a place on every axis.
    settings: Vec<Vec<usize>>,
}

/// Checks every setting of one or two axes.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &SweepOptions,
) -> Result<SweepPlan<'a>, Error> {
    let scenario = Scenario::load(registry, request, options.band)?;
    let tree = &scenario.base.inputs().scenario;
    let axes = options.vary.iter().map(|(path, values)| Axis::new(path, values, tree, STEPS));
    let axes: Vec<Axis> = axes.collect::<Result<_, _>>()?;
    let count = match &axes[..] {
        [only] => only.values.len(),
        [first, second] if fold(&first.path) != fold(&second.path) => {
            first.values.len().saturating_mul(second.values.len())
        }
        _ => return Err(InputError::new("a sweep varies one value, or two different ones").into()),
    };
    if count > MOST_POINTS {
        let error = InputError::new(format!("{count} settings are over the limit of {MOST_POINTS}"));
        return Err(error.help("give a step, as in `0..200:20`").into());
    }
    let setting = |at: usize| match axes.get(1) {
        Some(second) => vec![at / second.values.len(), at % second.values.len()],
        None => vec![at],
    };
    let settings: Vec<Vec<usize>> = (0..count).map(setting).collect();
    let grid = Grid { scenario, axes };
    grid.check(&settings)?;
    Ok(SweepPlan { grid, settings })
}

impl Plan for SweepPlan<'_> {
    type Result = Sweep;

    fn base(&self) -> &Simulation {
        &self.grid.scenario.base
    }

    fn batches(&self) -> f64 {
        self.settings.len() as f64
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Sweep, Error> {
        self.play_each(batch, &mut |simulation, batch| experiment::play(simulation, batch, progress))
    }
}

/// Plays the batch of one setting.
pub type PlaySetting<'p> = dyn for<'s> FnMut(&'s Simulation, &Batch) -> Result<Run<'s>, Error> + 'p;

impl SweepPlan<'_> {
    /// How many settings it has.
    pub fn settings(&self) -> usize {
        self.settings.len()
    }

    /// As [`Plan::play`], with each setting in turn handed to `play`.
    pub fn play_each(&self, batch: &Batch, play: &mut PlaySetting) -> Result<Sweep, Error> {
        let batch = with_share(batch, 1.0 / self.batches());
        let fitter = Fitter::new(self.grid.scenario.registry, &batch);
        let mut sweep = self.grid.empty_sweep();
        for at in &self.settings {
            self.grid.add_to(&mut sweep, at, &fitter, &batch, play)?;
        }
        Ok(sweep)
    }
}

/// A scenario with the axes that it is varied along.
struct Grid<'a> {
    scenario: Scenario<'a>,
    axes: Vec<Axis>,
}

impl Grid<'_> {
    /// By path.
    fn values(&self, at: &[usize]) -> IndexMap<String, String> {
        self.axes.iter().zip(at).map(|(axis, &at)| (axis.path.clone(), axis.values[at].clone())).collect()
    }

    fn load(&self, at: &[usize]) -> Result<Simulation, InputError> {
        let values = self.values(at);
        let request = values
            .iter()
            .fold(self.scenario.request.clone(), |request, (path, value)| request.set(path, value));
        self.scenario.load_other(&request).map_err(|error| {
            let options: Vec<String> =
                values.iter().map(|(path, value)| format!("--vary {path}={value}")).collect();
            error.within(&options.join(" "))
        })
    }

    /// Loads each setting and lets it go, so that a bad one is found before any playout, in flat memory.
    fn check(&self, settings: &[Vec<usize>]) -> Result<(), InputError> {
        settings.par_iter().find_map_first(|at| self.load(at).err()).map_or(Ok(()), Err)
    }

    /// `run` is that of the setting.
    fn point(&self, at: &[usize], run: Run) -> Result<Point, Error> {
        Ok(Point {
            values: self.values(at),
            at: at.to_vec(),
            finding: run.verdict,
            score: Bracket::of(run.simulation.layout(), &run.tally),
            summary: run.into_summary()?,
        })
    }

    fn empty_sweep(&self) -> Sweep {
        Sweep { format: 1, axes: self.axes.clone(), points: Vec::new(), interrupted: false }
    }

    /// Plays a setting, unless it has been played or the sweep was interrupted.
    fn add_to(
        &self,
        sweep: &mut Sweep,
        at: &[usize],
        fitter: &Fitter,
        batch: &Batch,
        play: &mut PlaySetting,
    ) -> Result<(), Error> {
        if let Err(place) = sweep.points.binary_search_by(|point| point.at.as_slice().cmp(at))
            && !sweep.interrupted
        {
            let point = self.point(at, play(&fitter.seat(&self.load(at)?)?, batch)?)?;
            sweep.interrupted = point.summary.stopped == Stopped::Interrupt;
            sweep.points.insert(place, point);
        }
        Ok(())
    }
}
