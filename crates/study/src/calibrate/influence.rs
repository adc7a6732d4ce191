//! Which estimates the evidence can see: those that move its figures by more than their luck.

use super::draws::Draw;
use super::likelihood::Judge;
use super::sample::{self, variance};
use crate::estimates::Estimate;
use sandtable_core::stats;

/// An estimate with more settings than this is told apart by its quarters.
pub(super) const MOST_CLASSES: usize = 6;
/// The chance of finding an effect on some figure, where no estimate has any.
const FALSE_ALARMS: f64 = 0.05;
/// An estimate is seen if it gives a figure this share of the variance that luck does.
const LEAST_SEEN: f64 = 0.03;

/// An estimate's settings, sorted into a few classes.
pub(super) struct Classes<'a> {
    estimate: &'a Estimate,
    /// Its place among the estimates.
    at: usize,
    /// The greatest rank of each class but the last.
    cuts: Vec<f64>,
}

impl<'a> Classes<'a> {
    /// `draws` are from the ranges as they are stated.
    pub fn new(estimates: &'a [Estimate], at: usize, draws: &[Draw]) -> Classes<'a> {
        let estimate = &estimates[at];
        let mut ranks: Vec<f64> =
            draws.iter().map(|draw| estimate.rank(draw.settings[at].as_deref())).collect();
        ranks.sort_by(f64::total_cmp);
        let quarters = [0.25, 0.5, 0.75].map(|share| stats::quantile(&ranks, share));
        ranks.dedup();
        let cuts =
            if ranks.len() > MOST_CLASSES { quarters.into() } else { ranks[..ranks.len() - 1].to_vec() };
        Classes { estimate, at, cuts }
    }

    pub fn of(&self, draw: &Draw) -> usize {
        let rank = self.estimate.rank(draw.settings[self.at].as_deref());
        self.cuts.partition_point(|&cut| cut < rank)
    }

    /// The share of the draws that has gone to another class.
    pub fn change(&self, before: &[Draw], after: &[Draw]) -> f64 {
        let shares = self.shares(before).into_iter().zip(self.shares(after));
        shares.map(|(old, new)| (old - new).abs()).sum::<f64>() / 2.0
    }

    /// The share of some draws that each class has.
    fn shares(&self, draws: &[Draw]) -> [f64; MOST_CLASSES] {
        let mut shares = [0.0; MOST_CLASSES];
        draws.iter().for_each(|draw| shares[self.of(draw)] += 1.0 / draws.len() as f64);
        shares
    }
}

/// By estimate: the variance that it gives the figures, in units of their luck.
pub(super) struct Influence {
    /// To the one figure that it moves most. It is 0 unless that is beyond doubt.
    greatest: Vec<f64>,
    /// To all of them, with an even share of what no estimate could be found for.
    pub total: Vec<f64>,
}

/// How far the values of some draws differ from class to class.
struct Effect {
    means: [f64; MOST_CLASSES],
    variance: f64,
    /// That of so great a difference by luck.
    chance: f64,
}

impl Effect {
    fn new(classes: &[usize], values: &[f64]) -> Effect {
        let mut counts = [0.0; MOST_CLASSES];
        let mut means = [0.0; MOST_CLASSES];
        for (&class, value) in classes.iter().zip(values) {
            counts[class] += 1.0;
            means[class] += (value - means[class]) / counts[class];
        }
        let mean = sample::mean(values);
        let between: f64 = counts.iter().zip(means).map(|(count, own)| count * (own - mean).powi(2)).sum();
        let freedom = counts.iter().filter(|&&count| count > 0.0).count() - 1;
        let chance =
            if between > 1e-12 { stats::chi_square_tail(between / variance(values), freedom) } else { 1.0 };
        Effect { means, variance: between / values.len() as f64, chance }
    }
}

impl Influence {
    /// For each figure it takes out the surest effect, and then the next, while any is beyond doubt.
    pub fn new(classes: &[Classes], judges: &[Judge], draws: &[Draw]) -> Influence {
        let sorted: Vec<Vec<usize>> =
            classes.iter().map(|own| draws.iter().map(|draw| own.of(draw)).collect()).collect();
        let figures: usize = judges.iter().map(|judge| judge.block.measures.len()).sum();
        let risk = FALSE_ALARMS / (figures * classes.len()).max(1) as f64;
        let mut influence = Influence { greatest: vec![0.0; classes.len()], total: vec![0.0; classes.len()] };
        for judge in judges {
            for (figure, &measure) in judge.block.measures.iter().enumerate() {
                let slack = judge.slack(figure);
                let samples = || draws.iter().map(|draw| draw.sample(judge.block.situation));
                let mut values: Vec<f64> =
                    samples().map(|sample| sample.mean(measure) / slack.sqrt()).collect();
                influence.explain(&sorted, &mut values, risk);
                let noises: Vec<f64> = samples()
                    .map(|sample| variance(sample.values(measure)) / sample.games() as f64)
                    .collect();
                let unexplained = (variance(&values) - sample::mean(&noises) / slack).max(0.0);
                influence.total.iter_mut().for_each(|total| *total += unexplained / classes.len() as f64);
            }
        }
        influence
    }

    /// Leaves in `values` what no estimate accounts for.
    fn explain(&mut self, sorted: &[Vec<usize>], values: &mut [f64], risk: f64) {
        let mut left: Vec<usize> = (0..sorted.len()).collect();
        loop {
            let effects = left.iter().map(|&at| (at, Effect::new(&sorted[at], values)));
            let sure = effects.filter(|(_, effect)| effect.chance < risk);
            let Some((at, effect)) = sure.max_by(|a, b| a.1.variance.total_cmp(&b.1.variance)) else {
                return;
            };
            values.iter_mut().zip(&sorted[at]).for_each(|(value, &class)| *value -= effect.means[class]);
            self.greatest[at] = self.greatest[at].max(effect.variance);
            self.total[at] += effect.variance;
            left.retain(|&other| other != at);
        }
    }

    pub fn sees(&self, estimate: usize) -> bool {
        self.greatest[estimate] >= LEAST_SEEN
    }
}
