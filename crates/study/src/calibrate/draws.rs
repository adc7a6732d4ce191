//! Draws of all the estimates, and the games that they give.

use super::sample::Sample;
use super::situation::{BASE, Situation};
use crate::Simulation;
use crate::error::Halt;
use crate::estimates::{Estimate, Settings, chance};
use crate::experiment::Progress;
use crate::fit::FitNews;
use crate::runner::{Batch, Fault, guarded};
use crate::seeds::Seeds;
use nalgebra::DMatrix;
use rayon::prelude::*;
use sandtable_core::{Dice, stats};
use sandtable_input::InputError;
use std::sync::atomic::Ordering::Relaxed;

/// How often a draw is made again, if its values cannot be played together.
const REDRAWS: u16 = 20;

/// One choice of every estimate. Before any evidence, its deviates are independent and standard normal.
#[derive(Clone, PartialEq)]
pub(super) struct Point {
    /// By estimate.
    pub deviates: Vec<f64>,
    /// Which joint draw of an earlier calibration it takes.
    pub joint: usize,
}

pub(super) fn deviate(dice: &mut Dice) -> f64 {
    stats::normal_quantile(chance(dice))
}

impl Point {
    pub fn random(estimates: usize, dice: &mut Dice) -> Point {
        Point {
            deviates: (0..estimates).map(|_| deviate(dice)).collect(),
            joint: dice.below(u32::MAX) as usize,
        }
    }
}

/// A point that has been played.
pub(super) struct Draw {
    pub point: Point,
    pub settings: Settings,
    /// By situation, where it was wanted.
    samples: Vec<Option<Sample>>,
}

impl Draw {
    pub fn has_played(&self, situation: usize) -> bool {
        self.samples[situation].is_some()
    }

    pub fn sample(&self, situation: usize) -> &Sample {
        self.samples[situation].as_ref().expect("a draw is asked only about what it has played")
    }
}

/// Plays draws. It must be used inside a pool of the batch's threads.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    pub situations: &'a [Situation],
    pub estimates: &'a [Estimate],
    /// Its playouts are for each situation of each draw, but for the base.
    pub batch: &'a Batch,
    pub base_playouts: u64,
    pub progress: Progress<'a>,
}

impl Sampler<'_> {
    fn playouts(&self, situation: usize) -> u64 {
        if situation == BASE { self.base_playouts } else { self.batch.playouts }
    }

    /// Does a job for each of `count` draws, which plays the `wanted` situations, and tells of it as a `stage`.
    pub fn each<T: Send>(
        &self,
        stage: &str,
        count: usize,
        wanted: &[usize],
        job: impl Fn(usize) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let playouts = count as u64 * wanted.iter().map(|&at| self.playouts(at)).sum::<u64>();
        self.batch.fit_listener.tell(FitNews::Began { stage, playouts });
        let done = (0..count).into_par_iter().with_max_len(1).map(&job).collect();
        self.batch.fit_listener.tell(FitNews::Ended);
        done
    }

    /// So many draws from the ranges as they are stated.
    pub fn draw_from_ranges(&self, count: usize, wanted: &[usize], seeds: Seeds) -> Result<Vec<Draw>, Halt> {
        let draws = self.each("Drawing from the ranges", count, wanted, |number| {
            let seeds = seeds.branch("draw", number as u64);
            let mut dice = seeds.dice();
            let mut play = || self.play(Point::random(self.estimates.len(), &mut dice), wanted, seeds);
            let mut played = play()?;
            for _ in 1..REDRAWS {
                if played.is_err() {
                    played = play()?;
                }
            }
            Ok(played)
        })?;
        let (playable, refused): (Vec<_>, Vec<_>) = draws.into_iter().partition(Result::is_ok);
        match refused.into_iter().find_map(Result::err) {
            Some(fault) if 2 * playable.len() < count => {
                Err(fault.under("in nearly every draw of the estimates").into())
            }
            _ => Ok(playable.into_iter().flatten().collect()),
        }
    }

    /// Plays the `wanted` situations. The inner error says why the point's values cannot be played together.
    pub fn play(
        &self,
        point: Point,
        wanted: &[usize],
        seeds: Seeds,
    ) -> Result<Result<Draw, InputError>, Halt> {
        let setting = |(estimate, &deviate): (&Estimate, &f64)| {
            estimate.setting(stats::normal_share(deviate).min(1.0 - f64::EPSILON), point.joint)
        };
        let settings: Settings = self.estimates.iter().zip(&point.deviates).map(setting).collect();
        let mut samples = vec![None; self.situations.len()];
        for &at in wanted {
            self.check_interrupt()?;
            let inputs = self.situations[at].simulation.inputs();
            let request = Estimate::apply_all(self.estimates, &settings, at, inputs.changes());
            let sample = match inputs.with_changes(&request).and_then(Simulation::compile) {
                Ok(simulation) => self.sample(&simulation, at, seeds.branch("games", at as u64))?,
                Err(fault) => Err(fault),
            };
            match sample {
                Ok(sample) => samples[at] = Some(sample),
                Err(fault) => return Ok(Err(fault)),
            }
        }
        Ok(Ok(Draw { point, settings, samples }))
    }

    fn sample(
        &self,
        simulation: &Simulation,
        situation: usize,
        seeds: Seeds,
    ) -> Result<Result<Sample, InputError>, Halt> {
        let measures = &self.situations[situation].measures;
        let gauges: Option<Vec<_>> =
            measures.iter().map(|measure| measure.gauge(simulation.layout())).collect();
        let Some(gauges) = gauges else {
            return Ok(Err(InputError::new("a guess takes away an objective or a formation")));
        };
        let setup = simulation.setup()?;
        let playouts = self.playouts(situation);
        let mut values = DMatrix::zeros(playouts as usize, gauges.len());
        let mut in_hand = None;
        for playout in 0..playouts {
            self.check_interrupt()?;
            let key = seeds.key(playout);
            let played = guarded(|| {
                let game = in_hand.get_or_insert_with(|| setup.game(key));
                game.restart(key);
                if self.batch.audit {
                    game.audit();
                }
                game.play_out()?;
                for (measure, gauge) in gauges.iter().enumerate() {
                    values[(playout as usize, measure)] = gauge.read(game.outcome());
                }
                Ok(())
            });
            played.map_err(|cause| {
                simulation.blame(seeds.seed(), self.batch.audit, Fault { playout, cause })
            })?;
        }
        (self.progress)(playouts);
        self.batch.fit_listener.tell(FitNews::Played(playouts));
        Ok(Ok(Sample(values)))
    }

    fn check_interrupt(&self) -> Result<(), Halt> {
        if self.batch.interrupt.load(Relaxed) { Err(Halt::Interrupted) } else { Ok(()) }
    }
}
