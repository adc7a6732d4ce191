//! The first side's chance as a game goes on, estimated from how other games went on that stood alike.

use super::logistic::Logistic;
use crate::warning::MANY_UNFINISHED;
use sandtable_core::{Course, Layout, Standing};

/// With fewer games there is no forecast.
const FEWEST_GAMES: usize = 50;

/// The standings of a game that is still going on, by one measure of time.
type Clock = fn(&Course) -> &[Standing];

const TURNS: Clock = |course| &course.standings[..course.standings.len() - 1];
const STAGES: Clock = |course| &course.stages;

/// For each time, a regression of the result on the VP, objectives, losses and advance.
///
/// Games of even and odd number each have their own, made from the others, so that none is foretold from itself.
#[derive(Clone, Debug)]
struct Models {
    clock: Clock,
    /// By time, and then by a playout's parity.
    models: Vec<[Logistic; 2]>,
}

fn features(layout: &Layout, standing: &Standing) -> Vec<f64> {
    let Standing { vp, held, steps_lost, advance } = *standing;
    let held = (0..layout.objectives.len()).map(|objective| (held >> objective & 1) as f64);
    [vp.into(), steps_lost[0].into(), steps_lost[1].into(), advance.into()].into_iter().chain(held).collect()
}

impl Models {
    fn new(layout: &Layout, courses: &[Course], clock: Clock) -> Models {
        let model = |time: usize, parity: u64| {
            let others = courses.iter().filter(|course| course.playout % 2 != parity);
            let case =
                |course: &Course| Some((features(layout, clock(course).get(time)?), course.score(layout)));
            Logistic::fit(&others.filter_map(case).collect::<Vec<_>>())
        };
        let times = courses.iter().map(|course| clock(course).len()).fold(1, usize::max);
        Models { clock, models: (0..times).map(|time| [0, 1].map(|parity| model(time, parity))).collect() }
    }

    fn along(&self, layout: &Layout, course: &Course) -> Vec<f64> {
        let chance = |(time, standing): (usize, &Standing)| {
            let models = &self.models[time.min(self.models.len() - 1)];
            models[(course.playout % 2) as usize].chance(&features(layout, standing))
        };
        (self.clock)(course).iter().enumerate().map(chance).chain([course.score(layout)]).collect()
    }
}

/// The chances through a run's first games. The last of each game is its result.
#[derive(Clone, Debug)]
pub struct Forecast {
    turns: Models,
    /// For each game: after each turn.
    pub chances: Vec<Vec<f64>>,
    /// For each game: at each of [`Course::stages`].
    pub(super) by_stage: Vec<Vec<f64>>,
}

impl Forecast {
    /// `None` with few games, with many unfinished ones, or where none has a pause in which anything has happened.
    pub(crate) fn new(layout: &Layout, courses: &[Course]) -> Option<Forecast> {
        let has_pause = |course: &Course| {
            TURNS(course).len() > 1 || course.stages[0] != course.stages[Course::STAGES - 1]
        };
        let unfinished =
            courses.iter().filter(|course| layout.unfinished == Some(course.level.into())).count();
        let is_cut_short = unfinished as f64 > MANY_UNFINISHED * courses.len() as f64;
        if courses.len() < FEWEST_GAMES || is_cut_short || !courses.iter().any(has_pause) {
            return None;
        }
        let turns = Models::new(layout, courses, TURNS);
        let all = |models: &Models| courses.iter().map(|course| models.along(layout, course)).collect();
        Some(Forecast { chances: all(&turns), by_stage: all(&Models::new(layout, courses, STAGES)), turns })
    }

    /// The chance after each turn of any game.
    pub fn along(&self, layout: &Layout, course: &Course) -> Vec<f64> {
        self.turns.along(layout, course)
    }

    /// How many chances the longest of its games has.
    pub fn length(&self) -> usize {
        self.chances.iter().map(Vec::len).max().unwrap_or(0)
    }
}
