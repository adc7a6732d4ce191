//! The stages of a calibration: draws from the ranges, their narrowing, and the narrowed ones on fresh seeds.

use super::draws::{Draw, Sampler};
use super::figures::Comparer;
use super::influence::{Classes, Influence};
use super::likelihood::{Block, Judge};
use super::narrowing::{LITTLE_WORTH, Narrowed, Narrower};
use super::results::Calibration;
use super::shifts::Change;
use super::situation::{BASE, SCORE};
use super::{CalibratePlan, lessons, misfits, shifts, standing};
use crate::Simulation;
use crate::error::Halt;
use crate::seeds::Seeds;
use sandtable_core::stats::{self, Interval};
use sandtable_input::{CalibratedEstimate, SavedCalibration};

/// So many times as many draws are made from the ranges as are kept.
const FIRST_DRAWS: usize = 2;
/// A narrow range would be lost in the luck of the dice, so the last draws play the base so many times as often,
/// up to this many playouts.
const MORE_FOR_ODDS: u64 = 4;
const ENOUGH_FOR_ODDS: u64 = 600;

pub(super) struct Stages<'a> {
    pub plan: &'a CalibratePlan<'a>,
    pub sampler: &'a Sampler<'a>,
    /// So many of the sampler's situations are the plan's. The rest are only weighed as the next playtest.
    pub evidenced: usize,
    pub seeds: Seeds,
}

impl Stages<'_> {
    /// If it is interrupted, `result` has what was finished.
    pub fn work_out(&self, result: &mut Calibration) -> Result<(), Halt> {
        let Sampler { situations, estimates, .. } = *self.sampler;
        let games = &self.plan.playtests.games;
        let evidenced: Vec<usize> = (0..self.evidenced).collect();
        let before = self.sampler.draw_from_ranges(
            FIRST_DRAWS * self.plan.draws,
            &evidenced,
            self.seeds.branch("ranges", 0),
        )?;
        result.before = Some(score(&before));
        result.games = standing::of_games(games, situations, &before);

        let of_playtests = Block::of_playtests(games, situations);
        let of_bands = Block::of_bands(&self.plan.bands, situations);
        let judges: Vec<Judge> =
            of_playtests.iter().chain(&of_bands).map(|block| Judge::new(block, &before)).collect();
        let classes: Vec<Classes> =
            (0..estimates.len()).map(|at| Classes::new(estimates, at, &before)).collect();
        let influence = Influence::new(&classes, &judges, &before);
        // Without estimates all draws are alike, and only their luck would be weighed.
        let weighed = if estimates.is_empty() { &[][..] } else { &judges };
        let narrower = Narrower {
            sampler: self.sampler,
            judges: weighed,
            influence: &influence,
            count: self.plan.draws,
            seeds: self.seeds.branch("narrowing", 0),
        };
        let narrowed = narrower.narrow(&before)?;
        let after = self.play_again(&narrowed)?;
        result.after = if estimates.is_empty() { result.before } else { Some(score(&after)) };
        result.draws = narrowed.worth.round() as usize;
        result.warnings.extend(self.warnings(&narrowed));

        let comparer = Comparer { situations, before: &before, after: &after, seeds: self.seeds };
        result.figures = comparer.all(games, &of_playtests, &self.plan.bands);
        result.scatters = comparer.scatters(games, &of_playtests);
        let table_chance = (!games.is_empty())
            .then(|| standing::of_table(&judges[..of_playtests.len()], &before, self.seeds));
        result.misfits = misfits::all(&result.games, &result.figures, table_chance);
        result.agrees = Some(result.misfits.is_empty());

        let changes: Vec<Change> = (0..estimates.len())
            .map(|at| Change { share: classes[at].change(&before, &after), is_seen: influence.sees(at) })
            .collect();
        let drift = shifts::drift(&changes, narrowed.worth);
        let shift = |at: usize| shifts::shift(&estimates[at], at, changes[at], drift, [&before, &after]);
        let (mut shifts, saved): (Vec<_>, Vec<_>) = (0..estimates.len()).map(shift).unzip();
        shifts.sort_by(|a, b| a.bearing.cmp(&b.bearing).then(b.change.total_cmp(&a.change)));
        result.estimates = shifts;
        result.saved = Some(self.saved(saved, result));
        if !estimates.is_empty() {
            let candidates: Vec<usize> =
                std::iter::once(BASE).chain(self.evidenced..situations.len()).collect();
            result.next_playtests = lessons::all(situations, &candidates, &after);
        }
        Ok(())
    }

    /// The games by which the draws were chosen flatter them, so all that is reported comes from fresh ones.
    fn play_again(&self, narrowed: &Narrowed) -> Result<Vec<Draw>, Halt> {
        let all: Vec<usize> = (0..self.sampler.situations.len()).collect();
        let usual = self.sampler.batch.playouts;
        let sampler = Sampler {
            base_playouts: (MORE_FOR_ODDS * usual).min(ENOUGH_FOR_ODDS).max(usual),
            ..*self.sampler
        };
        let draws = sampler.each("Playing the narrowed draws", narrowed.points.len(), &all, |at| {
            let play = |wanted| {
                sampler.play(narrowed.points[at].clone(), wanted, self.seeds.branch("again", at as u64))
            };
            // A variant that no evidence is about must not cost a draw its place.
            play(&all)?.map_or_else(|_| play(&all[..self.evidenced]), |draw| Ok(Ok(draw)))
        })?;
        match draws.iter().any(Result::is_ok) {
            true => Ok(draws.into_iter().flatten().collect()),
            false => Ok(draws.into_iter().collect::<Result<_, _>>()?),
        }
    }

    fn warnings(&self, narrowed: &Narrowed) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.sampler.estimates.is_empty() {
            warnings.push(
                "no value of the scenario has a range, so the evidence can only be set against it; give your guesses ranges, or take out any `charts_given`".to_owned(),
            );
        } else if narrowed.weight < 1.0 {
            warnings.push(format!(
                "the evidence lies so far from the estimates that only {:.0}% of its weight could be given to it",
                100.0 * narrowed.weight
            ));
        } else if narrowed.worth < LITTLE_WORTH * self.plan.draws as f64 {
            warnings.push(format!(
                "the draws are worth only {:.0} that all differ, so the range is rough; raise `--playouts` or `--draws`",
                narrowed.worth
            ));
        }
        warnings
    }

    /// Values that are each the likeliest may not be playable together. The file then has only the draws.
    fn saved(&self, estimates: Vec<CalibratedEstimate>, result: &mut Calibration) -> SavedCalibration {
        let mut saved =
            SavedCalibration { name: self.plan.name.clone(), agrees: result.misfits.is_empty(), estimates };
        let base = self.sampler.situations[BASE].simulation.inputs();
        if let Err(fault) = base.with_calibration(saved.clone()).and_then(Simulation::compile) {
            saved.estimates.iter_mut().for_each(|estimate| estimate.after = None);
            result.warnings.push(format!(
                "the narrowed values cannot be played together, so only their draws are saved: {}",
                fault.cause()
            ));
        }
        saved
    }
}

/// The median and the middle 95% of the first side's true scores.
fn score(draws: &[Draw]) -> Interval {
    let measured = |draw: &Draw| {
        let scores = draw.sample(BASE).values(SCORE);
        let count = |wanted: f64| scores.iter().filter(|&&score| score == wanted).count() as u64;
        stats::score(count(1.0), count(0.5), scores.len() as u64)
    };
    stats::middle(&draws.iter().map(measured).collect::<Vec<_>>())
}
