//! The search for the value that brings a side's score to a target.

pub use super::edit::Edit;

use super::{Axis, Grid, PlaySetting, Point, Sweep};
use crate::compare::NEGLIGIBLE;
use crate::experiment::{self, Plan, Progress, Scenario, reseeded, with_share};
use crate::fit::Fitter;
use crate::runner::{Batch, Stopped};
use crate::{Band, Error, Score, Simulation, Summary};
use sandtable_core::Side;
use sandtable_core::stats::Interval;
use sandtable_input::{Place, Registry, Request};
use serde::Serialize;

/// The values tried across the whole range, since the odds need not rise or fall steadily.
const SURVEY: usize = 5;
/// The most that is allowed for the luck of a fit, when a score is held against the target.
const FITTING_LUCK: f64 = 0.03;
/// The steps of a range of decimals that gives none.
const STEPS: i64 = 100;

/// What to tune, and to what.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TuneOptions {
    /// That of the value to vary.
    pub path: String,
    /// The range to search, such as `0..40`.
    pub range: String,
    /// Whose score to aim at. `None` is the first side.
    pub side: Option<String>,
    /// The score to aim at, as a fraction.
    pub score: f64,
    /// The scores that count as balanced.
    pub band: Band,
}

impl TuneOptions {
    /// Searches a range, such as `0..40`, for even odds.
    pub fn new(path: impl Into<String>, range: impl Into<String>) -> TuneOptions {
        TuneOptions { path: path.into(), range: range.into(), side: None, score: 0.5, band: Band::default() }
    }

    /// Aims at this score for a side, as a fraction.
    #[must_use]
    pub fn with_target(self, side: impl Into<String>, score: f64) -> TuneOptions {
        TuneOptions { side: Some(side.into()), score, ..self }
    }

    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> TuneOptions {
        TuneOptions { band, ..self }
    }
}

/// The score that a tuning aims at.
#[derive(Clone, Debug, Serialize)]
pub struct Target {
    /// The id of the side whose score it is.
    #[serde(rename = "side")]
    pub id: String,
    /// That side.
    #[serde(skip)]
    pub side: Side,
    /// As a fraction.
    pub score: f64,
}

impl Target {
    /// This side's score in a run.
    pub fn score_in(&self, summary: &Summary) -> Interval {
        [summary.score.interval(), summary.score.interval().opposite()][self.side]
    }

    fn is_above(&self, point: &Point) -> bool {
        self.score_in(&point.summary).value < self.score
    }

    fn is_between(&self, pair: &[Point]) -> bool {
        self.is_above(&pair[0]) != self.is_above(&pair[1])
    }

    fn distance(&self, point: &Point) -> f64 {
        point.distance_from([self.score, 1.0 - self.score][self.side])
    }

    /// It must be met however the unfinished games would have ended.
    fn is_met_at(&self, point: &Point) -> bool {
        let score = point.score.for_side(self.side);
        let gain = |side: Side| {
            let gains = point.summary.players.as_ref().map(|players| &players.gain);
            let id = point.summary.policies.get_index(side as usize).map(|(id, _)| id);
            gains
                .zip(id)
                .and_then(|(gains, id)| gains.get(id))
                .map_or(0.0, |gain| gain.high.min(FITTING_LUCK))
        };
        let is_near = |end: &Interval| {
            let allowed = end.low - gain(self.side.enemy())..=end.high + gain(self.side);
            (end.value - self.score).abs() <= NEGLIGIBLE || allowed.contains(&self.score)
        };
        [score.least, score.most].iter().all(is_near)
    }

    /// Whether the unfinished games decide if it is met.
    fn is_open_at(&self, point: &Point) -> bool {
        let score = point.score.for_side(self.side);
        (score.least.value..=score.most.value).contains(&self.score) && !self.is_met_at(point)
    }

    /// The place of the point that is nearest to it.
    fn nearest(&self, points: &[Point]) -> usize {
        (0..points.len())
            .min_by(|&a, &b| self.distance(&points[a]).total_cmp(&self.distance(&points[b])))
            .unwrap_or(0)
    }

    /// The neighbours that lie on either side of it, and come nearest.
    fn crossing<'a>(&self, points: &'a [Point]) -> Option<&'a [Point]> {
        let distance = |pair: &[Point]| self.distance(&pair[self.nearest(pair)]);
        points
            .windows(2)
            .filter(|pair| self.is_between(pair))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Halves the gap in which the odds pass it. Where they never do, but come nearest inside the
    /// range, it looks on both sides of that value for a peak.
    fn next_try(&self, points: &[Point]) -> Option<usize> {
        let best = self.nearest(points);
        // Any nearer would be the luck of these seeds.
        if self.distance(&points[best]) < points[best].score.central.half_width() / 4.0 {
            return None;
        }
        let gap = |pair: &&[Point]| pair[1].at[0] - pair[0].at[0];
        let beside_peak = || {
            let around = points.get(best.checked_sub(1)?..best + 2).filter(|_| points.len() < 2 * SURVEY)?;
            around.windows(2).max_by_key(gap)
        };
        let pair = self.crossing(points).or_else(beside_peak).filter(|pair| gap(pair) > 1)?;
        Some(pair[0].at[0].midpoint(pair[1].at[0]))
    }
}

/// How a tuning ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// With a fresh fit and fresh seeds, the score is within 2 points of the target, or within its luck of it.
    Reached,
    /// The odds pass the target between two neighbouring values, and neither is near it.
    Between,
    /// The search met the target, and the fresh seeds did not.
    Unconfirmed,
    /// Every value tried is on one side of it.
    OutOfReach,
    /// Whether a value meets it depends on games that a cap cut off.
    Unfinished,
    /// It was told to stop.
    Interrupted,
}

/// The result of a tuning. It serialises as `tune.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The version of this layout.
    pub format: u32,
    /// That of the value varied.
    pub path: String,
    /// What it aimed at.
    pub target: Target,
    /// How it ended.
    pub result: Ending,
    /// The nearest to the target of the values tried.
    pub value: String,
    /// The target side's score there, on the fresh seeds.
    pub score: Option<Score>,
    /// `None` where no value is worth putting in.
    pub edit: Option<Edit>,
    /// The run on the fresh seeds.
    pub confirmation: Option<Summary>,
    /// How often the scores of the search pass the target.
    pub crossings: usize,
    /// The values tried.
    #[serde(rename = "points", serialize_with = "points_of")]
    pub search: Sweep,
}

fn points_of<S: serde::Serializer>(sweep: &Sweep, serializer: S) -> Result<S::Ok, S::Error> {
    sweep.points.serialize(serializer)
}

impl Tuning {
    /// The neighbouring values tried that lie on either side of the target.
    pub fn crossing(&self) -> Option<&[Point]> {
        self.target.crossing(&self.search.points)
    }
}

/// A tuning whose range has been checked. Its batch is for each value tried.
pub struct TunePlan<'a> {
    grid: Grid<'a>,
    target: Target,
}

/// Checks the target, and the values that the search starts from.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &TuneOptions,
) -> Result<TunePlan<'a>, Error> {
    let scenario = Scenario::load(registry, request, options.band)?;
    let side = options.side.as_ref().map_or(Ok(Side::First), |id| scenario.side("--target", id))?;
    Place::new("--target")
        .require(0.0 < options.score && options.score < 1.0, "a score is between 0 and 1")?;
    let inputs = scenario.base.inputs();
    let target = Target { id: inputs.header.sides[side].clone(), side, score: options.score };
    let axes = vec![Axis::new(&options.path, &options.range, &inputs.scenario, STEPS)?];
    let plan = TunePlan { grid: Grid { scenario, axes }, target };
    plan.grid.check(&plan.survey())?;
    Ok(plan)
}

impl TunePlan<'_> {
    fn axis(&self) -> &Axis {
        &self.grid.axes[0]
    }

    fn survey(&self) -> Vec<Vec<usize>> {
        (0..SURVEY).map(|at| vec![at * (self.axis().values.len() - 1) / (SURVEY - 1)]).collect()
    }

    fn search(&self, fitter: &Fitter, batch: &Batch, progress: Progress) -> Result<Sweep, Error> {
        let play: &mut PlaySetting = &mut |simulation, batch| experiment::play(simulation, batch, progress);
        let mut search = self.grid.empty_sweep();
        for at in self.survey() {
            self.grid.add_to(&mut search, &at, fitter, batch, play)?;
        }
        while let Some(next) = self.target.next_try(&search.points).filter(|_| !search.interrupted) {
            self.grid.add_to(&mut search, &[next], fitter, batch, play)?;
        }
        Ok(search)
    }
}

impl Plan for TunePlan<'_> {
    type Result = Tuning;

    fn base(&self) -> &Simulation {
        &self.grid.scenario.base
    }

    fn batches(&self) -> f64 {
        let values = self.axis().values.len();
        let halvings = values.div_ceil(SURVEY - 1).next_power_of_two().ilog2() as usize;
        (values.min(SURVEY + halvings) + 1) as f64
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Tuning, Error> {
        let target = &self.target;
        let batch = with_share(batch, 1.0 / self.batches());
        let fitter = Fitter::new(self.grid.scenario.registry, &batch);
        let search = self.search(&fitter, &batch, progress)?;
        let best = &search.points[target.nearest(&search.points)];
        let confirm = || {
            let afresh = fitter.seat_afresh(&self.grid.load(&best.at)?)?;
            self.grid.point(&best.at, experiment::play(&afresh, &reseeded(&batch, 1), progress)?)
        };
        let fresh = (!search.interrupted).then(confirm).transpose()?;
        let fresh = fresh.filter(|point| point.summary.stopped != Stopped::Interrupt);
        let crossings = search.points.windows(2).filter(|pair| target.is_between(pair)).count();
        let result = match &fresh {
            None => Ending::Interrupted,
            Some(fresh) if target.is_met_at(fresh) => Ending::Reached,
            Some(_) if search.points.iter().chain(&fresh).any(|point| target.is_open_at(point)) => {
                Ending::Unfinished
            }
            Some(_) if crossings == 0 => Ending::OutOfReach,
            Some(_) if target.is_met_at(best) => Ending::Unconfirmed,
            Some(_) => Ending::Between,
        };
        let path = self.axis().path.clone();
        let value = self.axis().values[best.at[0]].clone();
        let has_edit = matches!(result, Ending::Reached | Ending::Unconfirmed | Ending::Between);
        Ok(Tuning {
            format: 1,
            edit: has_edit.then(|| Edit::new(self.base().inputs(), &path, &value)),
            path,
            target: target.clone(),
            result,
            value,
            score: fresh.as_ref().map(|point| Score::new(target.score_in(&point.summary))),
            confirmation: fresh.map(|point| point.summary),
            crossings,
            search,
        })
    }
}
