//! How far the odds depend on what is estimated: each estimate by itself, and all of them together.

mod estimates;
mod results;

pub use results::{Sensitivity, Setting, Swing, Together};

use crate::experiment::{Plan, Progress, Provenance, Scenario, reseeded, with_share};
use crate::runner::Batch;
use crate::summary::policy_names;
use crate::trial::{Extent, Odds, PriceRange, Trials};
use crate::{Band, Error, Simulation, Verdict, jobs};
use estimates::Estimate;
use indexmap::IndexMap;
use sandtable_core::stats::{self, Bracket};
use sandtable_core::{PlayoutKey, Side};
use sandtable_input::{InputError, Place, Registry, Request};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// By default, a setting plays this part of the scenario's own playouts.
const PART: u64 = 50;
/// A setting that changes none of this part of the playouts is played no further.
const PILOT: u64 = 5;
/// So many of the estimates that seem to matter most are measured again.
const FINALISTS: usize = 12;
/// They then play so many times the playouts.
const AGAIN: u64 = 5;
/// A draw of all estimates plays this part of the playouts.
const DRAW: u64 = 4;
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

/// How to test a scenario's estimates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SensitivityOptions {
    /// Changes to price in each draw, spelled as the arms of a comparison are.
    pub arms: Vec<String>,
    /// How often to draw all the estimates at once: from 2 to 10,000.
    pub draws: u16,
    /// The scores that count as balanced.
    pub band: Band,
}

impl Default for SensitivityOptions {
    fn default() -> SensitivityOptions {
        SensitivityOptions { arms: Vec::new(), draws: 200, band: Band::default() }
    }
}

impl SensitivityOptions {
    /// Also prices these arms.
    #[must_use]
    pub fn with_arms(self, arms: impl IntoIterator<Item = impl Into<String>>) -> SensitivityOptions {
        SensitivityOptions { arms: arms.into_iter().map(Into::into).collect(), ..self }
    }

    /// Draws all the estimates at once so often, and not 200 times.
    #[must_use]
    pub fn with_draws(self, draws: u16) -> SensitivityOptions {
        SensitivityOptions { draws, ..self }
    }

    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> SensitivityOptions {
        SensitivityOptions { band, ..self }
    }
}

/// The estimates of a scenario, ready to vary. Its batch is for each end of each estimate.
pub struct SensitivityPlan<'a> {
    trials: Trials<'a>,
    estimates: Vec<Estimate>,
    draws: u16,
}

/// Loads the scenario and each arm, and finds what is estimated in them.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &SensitivityOptions,
) -> Result<SensitivityPlan<'a>, Error> {
    Place::new("--draws")
        .require((2..=10_000).contains(&options.draws), "there are from 2 to 10000 draws")?;
    let trials = Trials::new(Scenario::load(registry, request, options.band)?, &options.arms)?;
    let estimates = Estimate::all(&trials.games.iter().map(Simulation::inputs).collect::<Vec<_>>());
    if estimates.is_empty() {
        let help = "give an unsure value its range, as in `fire = { value = 5, source = \"estimated\", range = [4, 6] }`";
        return Err(InputError::new("there is nothing to vary: no value of the scenario has a range")
            .help(help)
            .into());
    }
    Ok(SensitivityPlan { trials, estimates, draws: options.draws })
}

/// One estimate at one of its settings.
struct Change {
    /// Its place among the estimates.
    estimate: usize,
    value: String,
}

/// What became of a [`Change`] when it was first tried.
enum Tried {
    Inert,
    Refused(InputError),
    Played(Box<Odds>),
}

impl Plan for SensitivityPlan<'_> {
    type Result = Sensitivity;

    fn base(&self) -> &Simulation {
        &self.trials.scenario.base
    }

    fn default_playouts(&self) -> u64 {
        self.trials.scenario.part_of_playouts(PART)
    }

    fn batches(&self) -> f64 {
        let games = self.trials.games.len();
        let again = AGAIN as usize * (games + 2 * FINALISTS.min(self.estimates.len()));
        (self.ends().len() + again + games * usize::from(self.draws) / DRAW as usize) as f64
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Sensitivity, Error> {
        let inputs = self.base().inputs();
        let mut study = Sensitivity {
            provenance: Provenance::new(inputs, batch),
            band: self.base().band(),
            policies: policy_names(inputs),
            playouts: 0,
            base: None,
            estimates: Vec::new(),
            holds_singly: None,
            type_in_first: Vec::new(),
            inert: Vec::new(),
            unranged: Estimate::unranged(inputs, &self.estimates),
            together: None,
            arms: Vec::new(),
            interrupted: false,
            warnings: Vec::new(),
        };
        let played = AtomicU64::new(0);
        let progress = &|more| {
            played.fetch_add(more, Relaxed);
            progress(more);
        };
        let finished = self.screen(&mut study, batch, progress)?
            && self.confirm(&mut study, batch, progress)?
            && self.draw_all(&mut study, batch, progress)?;
        study.interrupted = !finished;
        study.playouts = played.into_inner();
        let of_base = study.base.iter().flat_map(|base| &base.warnings).map(ToString::to_string);
        study.warnings.splice(..0, of_base);
        Ok(study)
    }
}

impl SensitivityPlan<'_> {
    /// Each end of each estimate that the base has.
    fn ends(&self) -> Vec<Change> {
        let own = self.estimates.iter().enumerate().filter(|(_, estimate)| estimate.is_in_base());
        let ends = own.flat_map(|(at, estimate)| {
            estimate.ends().into_iter().map(move |value| Change { estimate: at, value })
        });
        ends.collect()
    }

    fn load(&self, change: &Change) -> Result<Simulation, InputError> {
        let scenario = &self.trials.scenario;
        scenario.load_other(&self.estimates[change.estimate].apply(
            &change.value,
            0,
            scenario.request.clone(),
        ))
    }

    /// Plays each end of each estimate. Like the other stages, it says whether it finished.
    fn screen(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let Some(base) = Odds::of(self.base(), &with_share(batch, SCREEN_BASE_TIME), progress)? else {
            return Ok(false);
        };
        let playouts = (base.playouts / PILOT).clamp(1, 1000);
        let pilot = |batch: &Batch| Batch { playouts, precision: None, max_time: None, ..batch.clone() };
        let Some(plain) = Odds::of(self.base(), &pilot(batch), progress)? else { return Ok(false) };
        let changes = self.ends();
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
            let path = &self.estimates[change.estimate].path;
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
                path: self.estimates[estimate].path.clone(),
                value: self.estimates[estimate].value(),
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
    fn confirm(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let batch = Batch {
            playouts: (batch.playouts * AGAIN).min(Batch::MOST_PLAYOUTS),
            precision: batch.precision.map(|points| points / (AGAIN as f64).sqrt()),
            ..reseeded(batch, 1)
        };
        let Some(base) =
            self.trials.play(&self.trials.games, &with_share(&batch, CONFIRM_BASE_TIME), progress)?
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
    fn draw(&self, key: PlayoutKey, attempt: u16) -> Option<Vec<Simulation>> {
        let mut dice = key.dice(u8::MAX, attempt);
        let drawn: Vec<_> = self
            .estimates
            .iter()
            .filter_map(|estimate| Some((estimate, estimate.draw(&mut dice)?)))
            .collect();
        let load = |(game, request): (usize, &Request)| {
            let request = drawn
                .iter()
                .fold(request.clone(), |request, (estimate, value)| estimate.apply(value, game, request));
            self.trials.scenario.load_other(&request).ok()
        };
        self.trials.requests().enumerate().map(load).collect()
    }

    /// Each draw has seeds of its own, so that the luck of the dice can be told from the spread.
    fn draw_all(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let each = Batch {
            playouts: batch.playouts.div_ceil(DRAW),
            precision: batch.precision.map(|points| points * (DRAW as f64).sqrt()),
            ..with_share(batch, DRAW_TIME)
        };
        let numbers: Vec<u64> = (0..self.draws.into()).collect();
        let drawn = jobs::each(&numbers, &each, |&number, batch| {
            let key = PlayoutKey::new(batch.seed, number);
            let Some(games) = (0..REDRAWS).find_map(|attempt| self.draw(key, attempt)) else {
                return Ok(Some(None));
            };
            Ok(self.trials.play(&games, &reseeded(batch, 2 + number), progress)?.map(Some))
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
