//! The three stages of a test of the estimates: each end of each, the greatest again, and all together.

use super::SensitivityPlan;
use super::results::{self, Sensitivity, Setting, Swing, Together};
use crate::estimates::Estimate;
use crate::experiment::{Progress, reseeded, with_share};
use crate::runner::Batch;
use crate::trial::{Extent, Odds, PriceRange};
use crate::{Error, Simulation, Verdict, jobs};
use indexmap::IndexMap;
use sandtable_core::stats::{self, Bracket};
use sandtable_core::{PlayoutKey, Side};
use sandtable_input::{InputError, Request};

/// A setting that changes none of this part of the playouts is played no further.
const PILOT: u64 = 5;
/// So many of the estimates that seem to matter most are measured again.
pub(super) const FINALISTS: usize = 12;
/// They then play so many times the playouts.
pub(super) const AGAIN: u64 = 5;
/// A draw of all estimates plays this part of the playouts.
pub(super) const DRAW: u64 = 4;
/// How often a draw is made again, if it does not load.
const REDRAWS: u16 = 20;
/// The most estimates that an owner is told to type in.
const MOST_TO_TYPE_IN: usize = 5;

/// The shares of the time that the stages have.
const SCREEN_BASE_TIME: f64 = 0.005;
const SCREEN_TIME: f64 = 0.45;
const CONFIRM_BASE_TIME: f64 = 0.035;
const CONFIRM_TIME: f64 = 0.3;
const DRAW_TIME: f64 = 0.2;

/// One estimate at one of its settings.
pub(super) struct Change {
    /// Its place among the estimates.
    pub estimate: usize,
    pub value: String,
}

/// What became of a [`Change`] when it was first tried.
enum Tried {
    Inert,
    Refused(InputError),
    Played(Box<Odds>),
}

pub(super) struct Stages<'a> {
    pub plan: &'a SensitivityPlan<'a>,
    /// The base and then each arm, with their players.
    pub games: Vec<Simulation>,
}

impl Stages<'_> {
    pub fn base(&self) -> &Simulation {
        &self.games[0]
    }

    /// A game with the same players, and the changes of a request in place of its own.
    fn changed(game: &Simulation, request: &Request) -> Result<Simulation, InputError> {
        Ok(Simulation::compile(game.inputs().with_changes(request)?)?.with_band(game.band()))
    }

    fn load(&self, change: &Change) -> Result<Simulation, InputError> {
        let request =
            self.plan.estimates[change.estimate].apply(&change.value, 0, self.base().inputs().changes());
        Stages::changed(self.base(), &request)
    }

    /// Plays each end of each estimate. Like the other stages, it says whether it finished.
    pub fn screen(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let Some(base) = Odds::of(self.base(), &with_share(batch, SCREEN_BASE_TIME), progress)? else {
            return Ok(false);
        };
        let playouts = (base.playouts / PILOT).clamp(1, 1000);
        let pilot = |batch: &Batch| Batch { playouts, precision: None, max_time: None, ..batch.clone() };
        let Some(plain) = Odds::of(self.base(), &pilot(batch), progress)? else { return Ok(false) };
        let changes = self.plan.ends();
        let tried = jobs::each(&changes, &with_share(batch, SCREEN_TIME), |change, batch| {
            let game = match self.load(change) {
                Ok(game) => game,
                Err(fault) => return Ok(Some(Tried::Refused(fault))),
            };
            if Odds::of(&game, &pilot(batch), progress)?
                .is_some_and(|odds| odds.fingerprint == plain.fingerprint)
            {
                return Ok(Some(Tried::Inert));
            }
            Ok(Odds::of(&game, batch, progress)?.map(|odds| Tried::Played(odds.into())))
        })?;
        let finished = tried.len() == changes.len();
        let mut played = Vec::new();
        for (change, tried) in changes.into_iter().zip(tried) {
            let path = &self.plan.estimates[change.estimate].path;
            match tried {
                Tried::Inert => study.inert.push(path.clone()),
                Tried::Refused(fault) => {
                    study.warnings.push(format!(
                        "`{path}` was not tried at {}: {}",
                        change.value,
                        fault.cause()
                    ));
                }
                Tried::Played(odds) => played.push((change, *odds)),
            }
        }
        study.estimates = self.swings(played, &base, false);
        study.inert.dedup();
        study.inert.retain(|path| study.estimates.iter().all(|swing| swing.path != *path));
        study.base = Some(base);
        Ok(finished)
    }

    /// The greatest first.
    fn swings(&self, played: Vec<(Change, Odds)>, base: &Odds, confirmed: bool) -> Vec<Swing> {
        let mut grouped: IndexMap<usize, Vec<Setting>> = IndexMap::new();
        for (Change { estimate, value }, odds) in played {
            grouped.entry(estimate).or_default().push(Setting { value, odds });
        }
        let held = Verdict::at(base.bracket.least.value, base.bracket.most.value, self.base().band());
        let swing = |(estimate, settings): (usize, Vec<Setting>)| {
            let all = || settings.iter().map(|setting| &setting.odds).chain([base]);
            let merit = Extent::of(
                all().flat_map(|odds| [odds.merit_for(Side::First), -odds.merit_for(Side::Second)]),
            )?;
            Some(Swing {
                path: self.plan.estimates[estimate].path.clone(),
                value: self.plan.estimates[estimate].value(),
                range: Extent::of_brackets(all().map(|odds| odds.bracket))?,
                overturns: confirmed && settings.iter().any(|setting| setting.odds.finding.overturns(held)),
                size: merit.high - merit.low,
                settings,
                confirmed,
                estimate,
            })
        };
        let mut swings: Vec<Swing> = grouped.into_iter().filter_map(swing).collect();
        swings.sort_by(|a, b| b.size.total_cmp(&a.size));
        swings
    }

    /// The greatest of hundreds of noisy swings are partly luck, so they are measured again.
    pub fn confirm(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let batch = Batch {
            playouts: (batch.playouts * AGAIN).min(Batch::MOST_PLAYOUTS),
            precision: batch.precision.map(|points| points / (AGAIN as f64).sqrt()),
            ..reseeded(batch, 1)
        };
        let Some(base) =
            self.plan.trials.play(&self.games, &with_share(&batch, CONFIRM_BASE_TIME), progress)?
        else {
            return Ok(false);
        };
        let finalists = study.estimates.len().min(FINALISTS);
        let mut changes = Vec::new();
        for swing in &study.estimates[..finalists] {
            let values = swing.settings.iter().map(|setting| setting.value.clone());
            changes.extend(values.map(|value| Change { estimate: swing.estimate, value }));
        }
        let played = jobs::each(&changes, &with_share(&batch, CONFIRM_TIME), |change, batch| {
            Odds::of(&self.load(change)?, batch, progress)
        })?;
        if played.len() < changes.len() {
            return Ok(false);
        }
        let z = stats::z_for(0.05, changes.len());
        let is_sure = |change: Bracket| !change.map(|part| part.at(z)).interval().contains(0.0);
        let differs = |Setting { odds, .. }: &Setting| {
            is_sure(odds.bracket.less(&base.bracket))
                || is_sure(stats::independent(base.vp.interval(), odds.vp.interval()).into())
        };
        study.holds_singly =
            Some(base.finding.is_decided() && played.iter().all(|odds| odds.finding == base.finding));
        let swings = self.swings(changes.into_iter().zip(played).collect(), &base, true);
        let sure = swings.iter().filter(|swing| swing.settings.iter().any(differs));
        study.type_in_first = sure.take(MOST_TO_TYPE_IN).map(|swing| swing.path.clone()).collect();
        study.estimates.splice(..finalists, swings);
        study.base = Some(base);
        Ok(true)
    }

    /// The base and each arm with every estimate drawn at random, or `None` if those values do not load together.
    fn draw(&self, seed: u64, number: u64, attempt: u16) -> Option<Vec<Simulation>> {
        let mut dice = PlayoutKey::new(seed, number).dice(u8::MAX, attempt);
        let estimates = &self.plan.estimates;
        let settings = Estimate::draw_all(estimates, &mut dice, number as usize + usize::from(attempt));
        let load = |(at, game): (usize, &Simulation)| {
            Stages::changed(game, &Estimate::apply_all(estimates, &settings, at, game.inputs().changes()))
                .ok()
        };
        self.games.iter().enumerate().map(load).collect()
    }

    /// Each draw has seeds of its own, so that the luck of the dice can be told from the spread.
    pub fn draw_all(
        &self,
        study: &mut Sensitivity,
        batch: &Batch,
        progress: Progress,
    ) -> Result<bool, Error> {
        let each = Batch {
            playouts: batch.playouts.div_ceil(DRAW),
            precision: batch.precision.map(|points| points * (DRAW as f64).sqrt()),
            ..with_share(batch, DRAW_TIME)
        };
        let numbers: Vec<u64> = (0..self.plan.draws.into()).collect();
        let drawn = jobs::each(&numbers, &each, |&number, batch| {
            let Some(games) = (0..REDRAWS).find_map(|attempt| self.draw(batch.seed, number, attempt)) else {
                return Ok(Some(None));
            };
            Ok(self.plan.trials.play(&games, &reseeded(batch, 2 + number), progress)?.map(Some))
        })?;
        let Some(base) = study.base.as_ref().filter(|_| drawn.len() == numbers.len()) else {
            return Ok(false);
        };
        let played: Vec<Odds> = drawn.into_iter().flatten().collect();
        if played.len() < numbers.len() {
            study.warnings.push(format!(
                "{} of the draws were left out, as the ranges allow values that cannot be played together",
                numbers.len() - played.len()
            ));
        }
        study.arms = PriceRange::all(base, &played, |values| results::middle(&values).map(Extent::from));
        study.together = Together::new(&played, self.base(), base.finding);
        Ok(true)
    }
}
