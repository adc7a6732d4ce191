//! The search for the value that brings a side's score to a target.

use super::{Axis, Bench, Point, Sweep};
use crate::compare::NEGLIGIBLE;
use crate::runner::{Batch, Stopped};
use crate::trial::{reseeded, with_share};
use crate::{Error, Score, Summary, quoted};
use sandtable_core::Side;
use sandtable_core::stats::Interval;
use sandtable_input::{InputError, Inputs};
use serde::Serialize;

/// The values tried across the whole range, since the odds need not rise or fall steadily.
const SURVEY: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct Target {
    #[serde(rename = "side")]
    pub id: String,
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

    fn miss(&self, point: &Point) -> f64 {
        self.score_in(&point.summary).value - self.score
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// On fresh seeds the score is within 2 points of the target, or has it in its interval.
    Reached,
    /// The odds pass the target between two neighbouring values, and neither is near it.
    Between,
    /// The search met the target, and the fresh seeds did not.
    Unconfirmed,
    /// Every value tried is on one side of it.
    OutOfReach,
    Interrupted,
}

/// The change that puts a value into the user's files.
#[derive(Debug, Serialize)]
pub struct Edit {
    /// `None` where the value is not in a file of the user's.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub text: String,
}

/// It serialises as `tune.json`.
#[derive(Serialize)]
pub struct Tuning {
    format: u32,
    pub path: String,
    pub target: Target,
    pub result: Ending,
    /// The nearest to the target of those tried.
    pub value: String,
    /// The target side's score there, on the fresh seeds.
    pub score: Option<Score>,
    /// `None` where the target is out of reach.
    pub edit: Option<Edit>,
    pub confirmation: Option<Summary>,
    /// How often the scores of the search pass the target.
    pub crossings: usize,
    #[serde(rename = "points", serialize_with = "points_of")]
    pub search: Sweep,
}

fn points_of<S: serde::Serializer>(sweep: &Sweep, serializer: S) -> Result<S::Ok, S::Error> {
    sweep.points.serialize(serializer)
}

fn survey(axis: &Axis) -> Vec<Vec<usize>> {
    (0..SURVEY).map(|at| vec![at * (axis.values.len() - 1) / (SURVEY - 1)]).collect()
}

impl Tuning {
    /// Checks the range, and gives about the most batches that its search plays.
    pub fn plan(bench: &Bench, axis: &Axis) -> Result<usize, InputError> {
        bench.check(std::slice::from_ref(axis), &survey(axis))?;
        let count = axis.values.len();
        Ok(count.min(SURVEY + count.div_ceil(SURVEY - 1).next_power_of_two().ilog2() as usize) + 1)
    }

    /// `base` is the scenario as it stands, and `batches` is what [`Tuning::plan`] gave.
    pub fn search(
        bench: &Bench,
        (base, axis): (&Inputs, Axis),
        target: Target,
        (batch, batches): (&Batch, usize),
        progress: &mut dyn FnMut(u64),
    ) -> Result<Tuning, Error> {
        let batch = with_share(batch, 1.0 / batches as f64);
        let mut search = Sweep::new(vec![axis.clone()]);
        survey(&axis).iter().try_for_each(|at| search.add(bench, at, &batch, progress))?;
        while let Some(next) = next_try(&search.points, &target).filter(|_| !search.interrupted) {
            search.add(bench, &[next], &batch, progress)?;
        }
        let best = &search.points[nearest(&search.points, &target)];
        let fresh = reseeded(&batch, 1);
        let confirmation = (!search.interrupted)
            .then(|| bench.play(&search.axes, &best.at, &fresh, progress))
            .transpose()?;
        let confirmation =
            confirmation.map(|point| point.summary).filter(|summary| summary.stopped != Stopped::Interrupt);
        let score = confirmation.as_ref().map(|summary| target.score_in(summary));
        let is_near = |score: Interval| {
            (score.value - target.score).abs() <= NEGLIGIBLE
                || (score.low..=score.high).contains(&target.score)
        };
        let crossings = search.points.windows(2).filter(|pair| crosses(pair, &target)).count();
        let result = match score {
            None => Ending::Interrupted,
            Some(score) if is_near(score) => Ending::Reached,
            Some(_) if crossings == 0 => Ending::OutOfReach,
            Some(_) if is_near(target.score_in(&best.summary)) => Ending::Unconfirmed,
            Some(_) => Ending::Between,
        };
        let value = axis.values[best.at[0]].clone();
        Ok(Tuning {
            format: 1,
            edit: (!matches!(result, Ending::OutOfReach | Ending::Interrupted))
                .then(|| Edit::new(base, &axis.path, &value)),
            path: axis.path,
            score: score.map(Score::new),
            target,
            result,
            value,
            confirmation,
            crossings,
            search,
        })
    }

    /// The neighbouring values tried that lie on either side of the target.
    pub fn bracket(&self) -> Option<&[Point]> {
        best_bracket(&self.search.points, &self.target)
    }
}

fn crosses(pair: &[Point], target: &Target) -> bool {
    (target.miss(&pair[0]) < 0.0) != (target.miss(&pair[1]) < 0.0)
}

fn nearest(points: &[Point], target: &Target) -> usize {
    (0..points.len())
        .min_by(|&a, &b| target.miss(&points[a]).abs().total_cmp(&target.miss(&points[b]).abs()))
        .unwrap_or(0)
}

fn best_bracket<'a>(points: &'a [Point], target: &Target) -> Option<&'a [Point]> {
    let miss = |pair: &[Point]| target.miss(&pair[nearest(pair, target)]).abs();
    points.windows(2).filter(|pair| crosses(pair, target)).min_by(|a, b| miss(a).total_cmp(&miss(b)))
}

/// Halves the gap in which the odds pass the target. Where they never do, but come nearest inside the
/// range, it looks on both sides of that value for a peak.
fn next_try(points: &[Point], target: &Target) -> Option<usize> {
    let best = nearest(points, target);
    let gap = |pair: &&[Point]| pair[1].at[0] - pair[0].at[0];
    // Any nearer would be the luck of these seeds.
    if target.miss(&points[best]).abs() < points[best].summary.score.interval().half_width() / 4.0 {
        return None;
    }
    let around = || {
        points
            .get(best.checked_sub(1)?..best + 2)?
            .windows(2)
            .max_by_key(gap)
            .filter(|_| points.len() < 2 * SURVEY)
    };
    let pair = best_bracket(points, target).or_else(around).filter(|pair| gap(pair) > 1)?;
    Some(pair[0].at[0].midpoint(pair[1].at[0]))
}

impl Edit {
    fn new(base: &Inputs, path: &str, value: &str) -> Edit {
        let now = base.scenario.at(path);
        let is_text = value.parse::<f64>().is_err() && value.parse::<bool>().is_err()
            || now.is_some_and(|now| now.literal().starts_with('"'));
        let literal = if is_text { serde_json::json!(value).to_string() } else { value.to_owned() };
        let (table, key) = path.rsplit_once('.').unwrap_or(("", path));
        let own = now
            .filter(|now| !now.place.is_built_in())
            .and_then(|now| Some((now, now.place.file_and_line()?)));
        let text = match own {
            _ if now.is_some_and(|now| now.as_setting() == value) => {
                format!("none: `{path}` is {value} already")
            }
            Some((now, (file, line))) if now.place.is_in_spreadsheet() => {
                format!("in {file}, line {line}, change `{path}` from {} to {value}", now.as_setting())
            }
            Some((now, (file, line))) => {
                format!("in {file}, line {line}, change `{key} = {}` to `{key} = {literal}`", now.literal())
            }
            None => {
                match base.scenario.place.file_and_line().filter(|_| !base.scenario.place.is_built_in()) {
                    Some((file, _)) => format!(
                        "in {file}, add `{path} = {literal}` at the top, or `{key} = {literal}` under `[{table}]` if it has that table"
                    ),
                    None => format!(
                        "add `--set {}`, or write a scenario with `include = \"{}\"` and `{path} = {literal}`",
                        quoted(&format!("{path}={value}")),
                        base.name
                    ),
                }
            }
        };
        Edit { file: own.map(|(_, (file, _))| file.to_owned()), line: own.map(|(_, (_, line))| line), text }
    }
}
