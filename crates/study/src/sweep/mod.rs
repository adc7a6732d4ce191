//! The odds over a range of values, every one played on the same seeds.

mod axis;
mod tune;

pub use axis::Axis;
pub use tune::{Ending, Target, Tuning};

use super::trial::with_share;
use super::{Band, Error, Simulation, Summary};
use crate::runner::{Batch, Stopped};
use indexmap::IndexMap;
use rayon::prelude::*;
use sandtable_input::{InputError, Registry, Request, fold};
use serde::Serialize;

const MOST_POINTS: usize = 1000;

/// A scenario, and how to play it at any values.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub registry: &'a Registry,
    pub request: &'a Request,
    pub band: Band,
}

/// One setting, played.
#[derive(Serialize)]
pub struct Point {
    /// By path.
    pub values: IndexMap<String, String>,
    /// Its place on each axis.
    #[serde(skip)]
    pub at: Vec<usize>,
    pub summary: Summary,
}

impl Bench<'_> {
    fn load(&self, axes: &[Axis], at: &[usize]) -> Result<Simulation, InputError> {
        let settings = || axes.iter().zip(at).map(|(axis, &at)| (&axis.path, &axis.values[at]));
        let request =
            settings().fold(self.request.clone(), |request, (path, value)| request.set(path, value));
        let words =
            || settings().map(|(path, value)| format!("--vary {path}={value}")).collect::<Vec<_>>().join(" ");
        Simulation::load(&request, self.registry)
            .map(|loaded| loaded.with_band(self.band))
            .map_err(|error| error.within(&words()))
    }

    /// Loads each setting and lets it go, so that a bad one is found before any playout, in flat memory.
    fn check(&self, axes: &[Axis], settings: &[Vec<usize>]) -> Result<(), InputError> {
        settings.par_iter().find_map_first(|at| self.load(axes, at).err()).map_or(Ok(()), Err)
    }

    fn play(
        &self,
        axes: &[Axis],
        at: &[usize],
        batch: &Batch,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Point, Error> {
        let simulation = self.load(axes, at)?;
        let run = simulation.play(batch, &mut |rows| {
            progress(rows.len() as u64);
            Ok(())
        })?;
        let values =
            axes.iter().zip(at).map(|(axis, &at)| (axis.path.clone(), axis.values[at].clone())).collect();
        Ok(Point { values, at: at.to_vec(), summary: run.into_summary()? })
    }
}

/// It serialises as `sweep.json`.
#[derive(Serialize)]
pub struct Sweep {
    format: u32,
    #[serde(rename = "vary")]
    pub axes: Vec<Axis>,
    /// At least one, in the order of the axes, the last of which changes fastest.
    pub points: Vec<Point>,
    pub interrupted: bool,
}

impl Sweep {
    /// Every setting of one or two axes, each of which is checked.
    pub fn plan(bench: &Bench, axes: &[Axis]) -> Result<Vec<Vec<usize>>, InputError> {
        let count = axes.iter().fold(1, |count: usize, axis| count.saturating_mul(axis.values.len()));
        if axes.len() > 2 || axes.len() == 2 && fold(&axes[0].path) == fold(&axes[1].path) {
            return Err(InputError::new("a sweep varies one value, or two different ones"));
        } else if count > MOST_POINTS {
            return Err(InputError::new(format!("{count} settings are over the limit of {MOST_POINTS}"))
                .help("give a step, as in `0..200:20`"));
        }
        let extend = |settings: Vec<Vec<usize>>, axis: &Axis| {
            settings
                .iter()
                .flat_map(|start| (0..axis.values.len()).map(|at| [start.as_slice(), &[at]].concat()))
                .collect()
        };
        let settings = axes.iter().fold(vec![Vec::new()], extend);
        bench.check(axes, &settings).map(|()| settings)
    }

    /// An interruption keeps the settings that were done, and the part of the one in hand.
    pub fn play(
        bench: &Bench,
        axes: Vec<Axis>,
        settings: &[Vec<usize>],
        batch: &Batch,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Sweep, Error> {
        let mut sweep = Sweep::new(axes);
        for at in settings {
            sweep.add(bench, at, &with_share(batch, 1.0 / settings.len() as f64), progress)?;
        }
        Ok(sweep)
    }

    fn new(axes: Vec<Axis>) -> Sweep {
        Sweep { format: 1, axes, points: Vec::new(), interrupted: false }
    }

    /// Plays a setting, unless it has been played or the sweep was interrupted.
    fn add(
        &mut self,
        bench: &Bench,
        at: &[usize],
        batch: &Batch,
        progress: &mut dyn FnMut(u64),
    ) -> Result<(), Error> {
        if let (Err(place), false) =
            (self.points.binary_search_by(|point| point.at.as_slice().cmp(at)), self.interrupted)
        {
            let point = bench.play(&self.axes, at, batch, progress)?;
            self.interrupted = point.summary.stopped == Stopped::Interrupt;
            self.points.insert(place, point);
        }
        Ok(())
    }
}
