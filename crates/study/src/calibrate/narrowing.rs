//! From draws of the ranges to draws that the evidence bears out.
//!
//! It is sequential Monte Carlo (Del Moral, Doucet and Jasra 2006, JRSS B 68:411). The evidence is given its weight
//! by stages. After each, the draws are resampled, and moved by steps that leave the ranges' own distribution
//! as it is (Cotter and others 2013, Statistical Science 28:424), which works however many estimates there are.

use super::draws::{Draw, Point, Sampler, deviate};
use super::influence::Influence;
use super::likelihood::{Judge, log_chance};
use crate::error::Halt;
use crate::estimates::chance;
use crate::seeds::Seeds;
use sandtable_core::Dice;

const MOST_STAGES: usize = 10;
/// A stage adds as much weight as leaves the draws worth this share of the number that is kept.
const WORTH_KEPT: f64 = 0.5;
/// Draws are moved until they are worth this share of as many that all differ, or for so many rounds. The last stage asks for more.
const VARIETY: f64 = 0.55;
const LAST_VARIETY: f64 = 0.72;
const MOST_ROUNDS: usize = 3;
const MOST_LAST_ROUNDS: usize = 6;
/// Draws that end up worth under this share of their number are crowded by a few that were lucky in their games.
pub(super) const LITTLE_WORTH: f64 = 0.25;
/// Steps are lengthened or shortened so that this share of them is taken.
const TAKEN: f64 = 0.35;

#[derive(Clone)]
struct Particle {
    point: Point,
    log_chance: f64,
}

/// What the evidence leaves.
pub(super) struct Narrowed {
    /// In no order.
    pub points: Vec<Point>,
    /// How many that all differ they are worth.
    pub worth: f64,
    /// The share of its weight that the evidence was given. It is under 1 if the stages ran out.
    pub weight: f64,
}

pub(super) struct Narrower<'a> {
    pub sampler: &'a Sampler<'a>,
    pub judges: &'a [Judge<'a>],
    pub influence: &'a Influence,
    /// How many draws are kept.
    pub count: usize,
    pub seeds: Seeds,
}

impl Narrower<'_> {
    /// `draws` are from the ranges as they are stated.
    pub fn narrow(&self, draws: &[Draw]) -> Result<Narrowed, Halt> {
        let particle =
            |draw: &Draw| Particle { point: draw.point.clone(), log_chance: log_chance(self.judges, draw) };
        let mut particles: Vec<Particle> = draws.iter().map(particle).collect();
        let mut weight = 0.0;
        let mut stride = 1.0;
        for stage in 0..MOST_STAGES {
            let seeds = self.seeds.branch("stage", stage as u64);
            let added = greatest_addition(&particles, 1.0 - weight, WORTH_KEPT * self.count as f64);
            let is_last = added == 1.0 - weight;
            weight = if is_last { 1.0 } else { weight + added };
            particles = resampled(&particles, added, self.count, &mut seeds.dice());
            let (variety, rounds) =
                if is_last { (LAST_VARIETY, MOST_LAST_ROUNDS) } else { (VARIETY, MOST_ROUNDS) };
            for round in 0..rounds {
                if worth(&particles) >= variety * self.count as f64 {
                    break;
                }
                let taken =
                    self.move_all(&mut particles, weight, stride, seeds.branch("round", round as u64))?;
                stride *= (3.0 * (taken - TAKEN)).exp();
            }
            if is_last {
                break;
            }
        }
        for round in 0..MOST_LAST_ROUNDS {
            let enough = if round == 0 { LITTLE_WORTH } else { VARIETY };
            if worth(&particles) >= enough * self.count as f64 {
                break;
            }
            let seeds = self.seeds.branch("uncrowding", round as u64);
            self.judge_again(&mut particles, seeds.branch("again", 0))?;
            self.move_all(&mut particles, weight, stride, seeds)?;
        }
        let worth = worth(&particles);
        let mut points: Vec<Point> = particles.into_iter().map(|particle| particle.point).collect();
        // A short range takes only the first of them, and kin must not stand together.
        let mut dice = self.seeds.branch("shuffle", 0).dice();
        (1..points.len()).for_each(|at| points.swap(at, dice.below(at as u32 + 1) as usize));
        Ok(Narrowed { points, worth, weight })
    }

    /// Those that the evidence is about.
    fn situations(&self) -> Vec<usize> {
        let mut wanted: Vec<usize> = self.judges.iter().map(|judge| judge.block.situation).collect();
        wanted.sort_unstable();
        wanted.dedup();
        wanted
    }

    /// Judges each particle by fresh games. No step can match a point's best luck, so without this its copies stay put.
    /// It errs toward a wider range.
    fn judge_again(&self, particles: &mut [Particle], seeds: Seeds) -> Result<(), Halt> {
        let wanted = self.situations();
        let chances = self.sampler.each("Judging the draws again", particles.len(), &wanted, |at| {
            let played = self.sampler.play(
                particles[at].point.clone(),
                &wanted,
                seeds.branch("particle", at as u64),
            )?;
            Ok(played.map_or(particles[at].log_chance, |draw| log_chance(self.judges, &draw)))
        })?;
        particles.iter_mut().zip(chances).for_each(|(particle, chance)| particle.log_chance = chance);
        Ok(())
    }

    /// Offers each particle one step, by the rule of Metropolis. Gives the share that took theirs.
    fn move_all(
        &self,
        particles: &mut [Particle],
        weight: f64,
        stride: f64,
        seeds: Seeds,
    ) -> Result<f64, Halt> {
        let wanted = self.situations();
        let stage = format!("Weighing the evidence, at {:.0}% of its weight", 100.0 * weight);
        let moved = self.sampler.each(&stage, particles.len(), &wanted, |at| {
            let seeds = seeds.branch("particle", at as u64);
            let mut dice = seeds.dice();
            let point = self.step(&particles[at].point, weight, stride, &mut dice);
            let Ok(draw) = self.sampler.play(point, &wanted, seeds)? else { return Ok(None) };
            let log_chance = log_chance(self.judges, &draw);
            let is_taken = chance(&mut dice).ln() < weight * (log_chance - particles[at].log_chance);
            Ok(is_taken.then_some(Particle { point: draw.point, log_chance }))
        })?;
        let taken = moved.iter().flatten().count();
        for (particle, moved) in particles.iter_mut().zip(moved) {
            moved.into_iter().for_each(|moved| *particle = moved);
        }
        Ok(taken as f64 / particles.len() as f64)
    }

    /// An estimate that the evidence cannot see is drawn afresh, and one that it sees well moves a little.
    fn step(&self, from: &Point, weight: f64, stride: f64, dice: &mut Dice) -> Point {
        let joint = if dice.below(2) == 0 { from.joint } else { dice.below(u32::MAX) as usize };
        let moved = |(old, influence): (&f64, &f64)| {
            let length = (stride / (weight * influence).sqrt()).min(1.0);
            (1.0 - length * length).sqrt() * old + length * deviate(dice)
        };
        Point { deviates: from.deviates.iter().zip(&self.influence.total).map(moved).collect(), joint }
    }
}

/// Those that some more weight of evidence gives. They add up to 1.
fn shares(particles: &[Particle], added: f64) -> Vec<f64> {
    let best = particles.iter().map(|particle| particle.log_chance).fold(f64::MIN, f64::max);
    let weights: Vec<f64> =
        particles.iter().map(|particle| (added * (particle.log_chance - best)).exp()).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// The most weight, up to what is `left`, after which the particles are still worth `least` even ones.
fn greatest_addition(particles: &[Particle], left: f64, least: f64) -> f64 {
    let is_enough =
        |added: f64| shares(particles, added).iter().map(|share| share * share).sum::<f64>() <= 1.0 / least;
    if is_enough(left) {
        return left;
    }
    let [low, _] = (0..40).fold([0.0, left], |[low, high], _| {
        let middle = (low + high) / 2.0;
        if is_enough(middle) { [middle, high] } else { [low, middle] }
    });
    low
}

/// So many, picked at even intervals along their shares.
fn resampled(particles: &[Particle], added: f64, count: usize, dice: &mut Dice) -> Vec<Particle> {
    let mut ends = shares(particles, added);
    (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
    let offset = chance(dice);
    let pick = |number: usize| {
        let at = ends.partition_point(|&end| end < (number as f64 + offset) / count as f64);
        particles[at.min(particles.len() - 1)].clone()
    };
    (0..count).map(pick).collect()
}

/// How many that all differ some particles are worth (Kish's effective size). A count of those that differ would miss
/// one lucky point that has many copies.
fn worth(particles: &[Particle]) -> f64 {
    // A step changes every deviate, so the first tells points apart.
    let mut keys: Vec<_> = particles
        .iter()
        .map(|particle| (particle.point.deviates.first().map(|first| first.to_bits()), particle.point.joint))
        .collect();
    keys.sort_unstable();
    let squares: usize = keys.chunk_by(PartialEq::eq).map(|copies| copies.len().pow(2)).sum();
    keys.len().pow(2) as f64 / squares.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_point_with_many_copies_leaves_the_draws_worth_few() {
        let particle = |deviate: u8| Particle {
            point: Point { deviates: vec![deviate.into()], joint: 0 },
            log_chance: 0.0,
        };
        let varied: Vec<_> = (0..100).map(particle).collect();
        let crowded: Vec<_> = (0..100).map(|number| particle(number.max(29))).collect();
        assert_eq!([worth(&varied), worth(&crowded)], [100.0, 10_000.0 / 970.0]);
    }
}
