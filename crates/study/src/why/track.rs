//! The chance of winning through one game.

use crate::runner::{self, Fault};
use crate::seeds::Seeds;
use crate::{Error, Replay, Run, Simulation};
use rayon::prelude::*;
use sandtable_core::record::Position;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{AnyGame, Course, PlayoutKey, Progress};
use std::ops::Range;

/// A longer game is played on from every second turn, or every third.
const MOST_POSITIONS: usize = 48;
/// A game of fewer turns is also played on from within them, where it has cuts.
const FEWEST_POSITIONS: usize = 10;
const FEWEST_PLAYOUTS: u64 = 40;
const MOST_PLAYOUTS: u64 = 1_000;
/// The share of a run's playouts that each of its examples may spend.
const FOR_AN_EXAMPLE: f64 = 0.007;
/// A turning point moves the chance by at least so much.
const LEAST_SWING: f64 = 0.15;
const MOST_TURNING_POINTS: usize = 3;

/// The first side's chance at one time. A draw counts as half a win.
#[derive(Clone, Copy, Debug)]
pub struct TrackPoint {
    /// In turns: 3 is the end of turn 3, and 2.5 is half way through its cuts.
    pub turn: f64,
    /// A forecast, and the result, have no width.
    pub chance: Interval,
}

/// The chance as a game goes on. Its last point is the result.
#[derive(Clone, Debug)]
pub struct ChanceTrack {
    /// In order.
    pub points: Vec<TrackPoint>,
    /// Those played on from each position. `None` where the chances are those of a run's [`Forecast`](super::Forecast).
    pub playouts: Option<u64>,
}

impl TrackPoint {
    fn exactly(turn: u16, value: f64) -> TrackPoint {
        TrackPoint { turn: turn.into(), chance: Interval { value, low: value, high: value } }
    }
}

/// A cut from which a game is played on.
#[derive(Clone, Copy)]
struct Pause {
    /// Its place among all the game's cuts.
    cut: usize,
    /// As [`TrackPoint::turn`].
    turn: f64,
}

/// One game, with the cuts from which it is played on.
struct Branching<'a> {
    simulation: &'a Simulation,
    replay: &'a Replay,
    pauses: Vec<Pause>,
}

impl<'a> Branching<'a> {
    fn new(simulation: &'a Simulation, replay: &'a Replay) -> Result<Branching<'a>, Error> {
        let mut game = simulation.setup()?.game(PlayoutKey::new(replay.seed, replay.playout));
        let ended: Vec<Option<u16>> =
            std::iter::from_fn(|| (game.advance() == Progress::Playing).then(|| game.ended_turn())).collect();
        let ends =
            ended.iter().enumerate().filter_map(|(cut, turn)| Some(Pause { cut, turn: (*turn)?.into() }));
        let last = Pause { cut: ended.len(), turn: replay.row.turns.into() };
        let ends: Vec<Pause> = ends.filter(|end| end.turn < last.turn).chain([last]).collect();
        let parts = FEWEST_POSITIONS.div_ceil(ends.len());
        let within = |pair: &[Pause]| {
            let cuts = pair[1].cut - pair[0].cut;
            let turn_at =
                |cut: usize| pair[0].turn + (pair[1].turn - pair[0].turn) * cut as f64 / cuts as f64;
            let offsets = (0..cuts).step_by(cuts.div_ceil(parts));
            offsets.map(|cut| Pause { cut: pair[0].cut + cut, turn: turn_at(cut) }).collect::<Vec<_>>()
        };
        let pauses = ends.windows(2).step_by(ends.len().div_ceil(MOST_POSITIONS)).flat_map(within).collect();
        Ok(Branching { simulation, replay, pauses })
    }

    /// How many playouts from each pause make the work of so many whole ones.
    fn affordable(&self, work: f64) -> u64 {
        // A position has half a game left, on average.
        let each = (self.pauses.len() + 1) as f64 / 2.0;
        ((work / each) as u64).min(MOST_PLAYOUTS)
    }

    /// The wins and the draws of some branches. Every pause has the same dice for one number, which steadies the track.
    fn play_on(&self, game: &dyn AnyGame, numbers: Range<u64>) -> Result<[u64; 2], String> {
        let seeds = Seeds::new("track", self.replay.seed).branch("playout", self.replay.playout);
        let mut scored = [0; 2];
        for number in numbers {
            let mut branch = game.copy();
            branch.reseed(seeds.key(number));
            branch.play_out()?;
            let score = self.simulation.layout().score_of(branch.outcome().row.level);
            scored[0] += u64::from(score == 1.0);
            scored[1] += u64::from(score == 0.5);
        }
        Ok(scored)
    }

    /// [`Branching::play_on`] from each pause.
    fn count(&self, numbers: Range<u64>) -> Result<Vec<[u64; 2]>, Error> {
        let Replay { seed, playout, .. } = *self.replay;
        let mut game = self.simulation.setup()?.game(PlayoutKey::new(seed, playout));
        let mut counts = Vec::new();
        let played = runner::guarded(|| {
            let mut cuts = 0;
            for pause in &self.pauses {
                (cuts..=pause.cut).for_each(|_| _ = game.advance());
                cuts = pause.cut + 1;
                counts.push(self.play_on(&*game, numbers.clone())?);
            }
            Ok(())
        });
        let fault =
            |cause| Fault { playout, cause: format!("{cause}, when it was played on with other dice") };
        played.map_err(|cause| self.simulation.blame(seed, false, fault(cause)))?;
        Ok(counts)
    }

    fn track(&self, playouts: u64) -> Result<ChanceTrack, Error> {
        let parts = (rayon::current_num_threads() as u64).min(playouts);
        let part = |part: u64| self.count(part * playouts / parts..(part + 1) * playouts / parts);
        let counted: Vec<Vec<[u64; 2]>> = (0..parts).into_par_iter().map(part).collect::<Result<_, _>>()?;
        let point = |(at, pause): (usize, &Pause)| {
            let [wins, draws] = [0, 1].map(|kind| counted.iter().map(|counts| counts[at][kind]).sum());
            TrackPoint { turn: pause.turn, chance: stats::score(wins, draws, playouts) }
        };
        let row = &self.replay.row;
        let result = TrackPoint::exactly(row.turns, self.simulation.layout().score_of(row.level));
        let points = self.pauses.iter().enumerate().map(point).chain([result]).collect();
        Ok(ChanceTrack { points, playouts: Some(playouts) })
    }
}

impl ChanceTrack {
    /// Plays a finished game on from the end of each turn, with its own players and secrets and fresh dice.
    /// Without a number of playouts from each, it does about half the work of the scenario's usual run.
    pub fn played(
        simulation: &Simulation,
        replay: &Replay,
        playouts: Option<u64>,
    ) -> Result<ChanceTrack, Error> {
        let branching = Branching::new(simulation, replay)?;
        let usual = branching.affordable(simulation.inputs().header.playouts as f64 / 2.0);
        branching.track(playouts.unwrap_or(usual.max(FEWEST_PLAYOUTS)))
    }

    /// For one of a run's examples. It is played if a small share of the run's work is enough, and else is the run's
    /// forecast. A run with no forecast has none.
    pub fn within(run: &Run, replay: &Replay) -> Result<Option<ChanceTrack>, Error> {
        let simulation = run.simulation;
        let Some(forecast) = &run.forecast else { return Ok(None) };
        let branching = Branching::new(simulation, replay)?;
        let playouts = branching.affordable(FOR_AN_EXAMPLE * run.tally.playouts as f64);
        if playouts >= FEWEST_PLAYOUTS {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(run.summary.timing.threads).build();
            return pool.map_err(std::io::Error::other)?.install(|| branching.track(playouts)).map(Some);
        }
        let layout = simulation.layout();
        let mut game = simulation.setup()?.game(PlayoutKey::new(replay.seed, replay.playout));
        let course = Course::follow(&mut *game, layout, replay.playout, &mut Position::default());
        let chances = (layout.turns_before..).zip(forecast.along(layout, &course));
        let points = chances.map(|(turn, chance)| TrackPoint::exactly(turn, chance)).collect();
        Ok(Some(ChanceTrack { points, playouts: None }))
    }

    /// The places of the points that the greatest swings lead to, in order. Each swing is clear of the luck of the dice.
    pub fn turning_points(&self) -> Vec<usize> {
        let swing = |at: usize| stats::independent(self.points[at - 1].chance, self.points[at].chance);
        let is_clear = |&at: &usize| swing(at).value.abs() >= LEAST_SWING && !swing(at).contains(0.0);
        let mut places: Vec<usize> = (1..self.points.len()).filter(is_clear).collect();
        places.sort_by(|&a, &b| swing(b).value.abs().total_cmp(&swing(a).value.abs()));
        places.truncate(MOST_TURNING_POINTS);
        places.sort_unstable();
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turning_point_is_a_great_swing_that_is_not_the_luck_of_the_dice() {
        let turning = |playouts: u64| {
            let point = |(turn, percent): (u16, u64)| TrackPoint {
                turn: turn.into(),
                chance: stats::wilson(percent * playouts / 100, playouts),
            };
            let points = (0..).zip([50, 60, 40, 40, 95, 100]).map(point).collect();
            ChanceTrack { points, playouts: Some(playouts) }.turning_points()
        };
        assert_eq!(turning(1_000), [2, 4]);
        assert_eq!(turning(20), [4]);
    }
}
