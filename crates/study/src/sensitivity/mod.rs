//! How far the odds depend on what is estimated: each estimate by itself, and all of them together.

mod estimates;

use super::jobs::{self, Progress};
use super::trial::{Extent, Odds, PriceRange, Subject, Trials, reseeded, with_share};
use super::{Band, Error, Simulation, Verdict};
use crate::runner::Batch;
use estimates::Estimate;
use indexmap::IndexMap;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{PlayoutKey, Side};
use sandtable_input::InputError;
use serde::Serialize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The estimates that seem to matter most are measured again, on so many times the playouts.
const FINALISTS: usize = 12;
const AGAIN: u64 = 5;
/// A setting that changes none of this part of the playouts is played no further.
const PILOT: u64 = 5;
/// A draw of all estimates plays this part of the playouts, and is drawn again so often if it does not load.
const DRAW: u64 = 4;
const REDRAWS: u16 = 20;
/// The most estimates that an owner is told to type in.
const FIRST: usize = 5;

#[derive(Serialize)]
pub struct Setting {
    /// A value, or the name of a variant that is another guess.
    pub value: String,
    #[serde(flatten)]
    pub odds: Odds,
}

/// One estimate that changes play.
#[derive(Serialize)]
pub struct Swing {
    pub path: String,
    /// What the scenario has. `None` for a table that has other guesses.
    pub value: Option<String>,
    pub settings: Vec<Setting>,
    /// The first side's scores over its settings and the base.
    pub range: Extent,
    /// It was measured again on fresh seeds, and these are those results.
    pub confirmed: bool,
    /// One of its confirmed settings gives another verdict.
    pub overturns: bool,
    #[serde(skip)]
    merit: f64,
    #[serde(skip)]
    estimate: usize,
}

/// Every estimate drawn at once, many times over.
#[derive(Serialize)]
pub struct Together {
    pub draws: usize,
    pub playouts: u64,
    /// The median and the middle 95% of the draws, with the luck of the dice taken out.
    pub score: Interval,
    pub vp: Interval,
    /// By verdict: the share of the draws that give it.
    pub verdicts: IndexMap<String, f64>,
    /// That whole interval gives the base's verdict.
    pub holds: bool,
    /// In rising order.
    pub scores: Vec<f64>,
}

/// It serialises as `sensitivity.json`.
#[derive(Serialize)]
pub struct Sensitivity {
    #[serde(flatten)]
    pub subject: Subject,
    pub band: Band,
    pub policies: IndexMap<String, String>,
    /// In all.
    pub playouts: u64,
    /// On the seeds of the confirmed estimates. `None` if it was interrupted at once.
    pub base: Option<Odds>,
    /// The confirmed ones first, each kind by the size of its effect.
    pub estimates: Vec<Swing>,
    /// No confirmed estimate overturns the verdict by itself.
    pub holds_singly: Option<bool>,
    pub type_in_first: Vec<String>,
    /// Those that changed no playout that was tried.
    pub inert: Vec<String>,
    /// By table: the estimated values that have no range, and so were not varied.
    pub unranged: IndexMap<String, usize>,
    pub together: Option<Together>,
    /// Their ranges are the middle 95% of the draws.
    pub arms: Vec<PriceRange>,
    pub interrupted: bool,
    pub warnings: Vec<String>,
}

/// The estimates of a scenario, ready to vary.
pub struct Survey<'a> {
    trials: &'a Trials<'a>,
    /// The base, and then each arm.
    games: Vec<Simulation>,
    estimates: Vec<Estimate>,
    draws: u16,
}

/// What became of one setting of one estimate.
enum Tried {
    Inert,
    Refused(String),
    Played(Box<Odds>),
}

impl<'a> Survey<'a> {
    pub fn new(trials: &'a Trials<'a>, draws: u16) -> Result<Survey<'a>, Error> {
        let games = trials.load(true, |_, request| request)?;
        let estimates = Estimate::all(&games.iter().map(Simulation::inputs).collect::<Vec<_>>());
        if estimates.is_empty() {
            let help = "give an unsure value its range, as in `fire = { value = 5, source = \"estimated\", range = [4, 6] }`";
            return Err(InputError::new("there is nothing to vary: no value of the scenario has a range")
                .help(help)
                .into());
        }
        Ok(Survey { trials, games, estimates, draws })
    }

    /// About the most playouts of the whole study, in batches.
    pub fn batches(&self) -> usize {
        let games = self.games.len();
        let again = AGAIN as usize;
        self.settings(0..self.estimates.len()).len()
            + again * (games + 2 * FINALISTS.min(self.estimates.len()))
            + games * usize::from(self.draws) / DRAW as usize
    }

    fn settings(&self, estimates: impl Iterator<Item = usize>) -> Vec<(usize, String)> {
        let own = estimates.filter(|&at| self.estimates[at].is_in_base());
        own.flat_map(|at| self.estimates[at].ends().into_iter().map(move |end| (at, end))).collect()
    }

    /// An interruption keeps the stages that were done.
    pub fn play(&self, batch: &Batch, progress: Progress) -> Result<Sensitivity, Error> {
        let base = &self.games[0];
        let band = self.trials.bench.band;
        let inputs = base.inputs();
        let mut study = Sensitivity {
            subject: Subject::new(inputs, batch),
            band,
            policies: inputs
                .header
                .sides
                .iter()
                .cloned()
                .zip(inputs.policies.iter().map(|(name, _)| name.clone()))
                .collect(),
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
            warnings: base.warnings().iter().map(|doubt| doubt.cause()).collect(),
        };
        let played = AtomicU64::new(0);
        let progress = &|more| {
            played.fetch_add(more, Relaxed);
            progress(more);
        };
        study.interrupted = !(self.screen(&mut study, batch, progress)?
            && self.confirm(&mut study, batch, progress)?
            && self.draw_all(&mut study, batch, progress)?);
        study.playouts = played.into_inner();
        Ok(study)
    }

    /// Plays each end of each estimate. Like the other stages, it says whether it finished.
    fn screen(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let Some(base) = Odds::of(&self.games[0], &with_share(batch, 0.005), progress)? else {
            return Ok(false);
        };
        let pilot = Batch {
            playouts: (base.playouts / PILOT).clamp(1, 1000),
            precision: None,
            max_time: None,
            ..batch.clone()
        };
        let Some(plain) = Odds::of(&self.games[0], &pilot, progress)? else { return Ok(false) };
        let settings = self.settings(0..self.estimates.len());
        let tried = jobs::each(&settings, &with_share(batch, 0.45), |(at, end), batch| {
            let loaded = match self
                .trials
                .load(false, |game, request| self.estimates[*at].apply(end, game, request))
            {
                Err(Error::Input(fault)) => return Ok(Some(Tried::Refused(fault.cause()))),
                loaded => loaded?,
            };
            let pilot = Odds::of(&loaded[0], &Batch { threads: batch.threads, ..pilot.clone() }, progress)?;
            if pilot.is_some_and(|pilot| pilot.fingerprint == plain.fingerprint) {
                return Ok(Some(Tried::Inert));
            }
            Ok(Odds::of(&loaded[0], batch, progress)?.map(|odds| Tried::Played(odds.into())))
        })?;
        let is_whole = tried.len() == settings.len();
        let mut played = Vec::new();
        for ((at, value), tried) in settings.into_iter().zip(tried) {
            let path = &self.estimates[at].path;
            match tried {
                Tried::Inert => study.inert.push(path.clone()),
                Tried::Refused(cause) => {
                    study.warnings.push(format!("`{path}` was not tried at {value}: {cause}"))
                }
                Tried::Played(odds) => played.push((at, Setting { value, odds: *odds })),
            }
        }
        study.estimates = self.swings(played, &base, false);
        study.inert.dedup();
        study.inert.retain(|path| study.estimates.iter().all(|swing| swing.path != *path));
        study.base = Some(base);
        Ok(is_whole)
    }

    /// The greatest first. `played` is in order of estimate.
    fn swings(&self, played: Vec<(usize, Setting)>, base: &Odds, confirmed: bool) -> Vec<Swing> {
        let mut grouped: IndexMap<usize, Vec<Setting>> = IndexMap::new();
        played.into_iter().for_each(|(at, setting)| grouped.entry(at).or_default().push(setting));
        let held = Verdict::at(base.score.value, self.trials.bench.band);
        let swing = |(estimate, settings): (usize, Vec<Setting>)| {
            let over = |part: fn(&Odds) -> f64| {
                Extent::of(settings.iter().map(|setting| &setting.odds).chain([base]).map(part))
            };
            let merit = over(|odds| odds.merit)?;
            Some(Swing {
                path: self.estimates[estimate].path.clone(),
                value: self.estimates[estimate].value(),
                range: over(|odds| odds.score.value)?,
                overturns: confirmed && settings.iter().any(|setting| setting.odds.finding.overturns(held)),
                merit: merit.high - merit.low,
                settings,
                confirmed,
                estimate,
            })
        };
        let mut swings: Vec<Swing> = grouped.into_iter().filter_map(swing).collect();
        swings.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        swings
    }

    /// The greatest of hundreds of noisy swings are partly luck, so they are measured again.
    fn confirm(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let playouts = (batch.playouts * AGAIN).min(Batch::MOST_PLAYOUTS);
        let batch = Batch {
            playouts,
            precision: batch.precision.map(|points| points / (AGAIN as f64).sqrt()),
            ..reseeded(batch, 1)
        };
        let Some(base) = self.trials.play(&self.games, &with_share(&batch, 0.035), progress)? else {
            return Ok(false);
        };
        let finalists = study.estimates.len().min(FINALISTS);
        let settings: Vec<(usize, String)> = (study.estimates[..finalists].iter())
            .flat_map(|swing| swing.settings.iter().map(|setting| (swing.estimate, setting.value.clone())))
            .collect();
        let played = jobs::each(&settings, &with_share(&batch, 0.3), |(at, end), batch| {
            let loaded =
                self.trials.load(false, |game, request| self.estimates[*at].apply(end, game, request))?;
            Ok(Odds::of(&loaded[0], batch, progress)?.map(|odds| (*at, Setting { value: end.clone(), odds })))
        })?;
        if played.len() < settings.len() {
            return Ok(false);
        }
        let swings = self.swings(played, &base, true);
        let differs = |a: Interval, b: Interval| {
            let change = stats::independent(a, b).at(stats::z_for(0.05, settings.len()));
            change.low > 0.0 || change.high < 0.0
        };
        let matters = |swing: &&Swing| {
            swing.settings.iter().any(|Setting { odds, .. }| {
                differs(base.score.interval(), odds.score.interval())
                    || differs(base.vp.interval(), odds.vp.interval())
            })
        };
        study.type_in_first =
            swings.iter().filter(matters).take(FIRST).map(|swing| swing.path.clone()).collect();
        study.holds_singly = Some(base.finding.is_decided() && !swings.iter().any(|swing| swing.overturns));
        study.estimates.splice(..finalists, swings);
        study.base = Some(base);
        Ok(true)
    }

    /// Each draw has seeds of its own, so that the luck of the dice can be told from the spread.
    fn draw_all(&self, study: &mut Sensitivity, batch: &Batch, progress: Progress) -> Result<bool, Error> {
        let each = Batch {
            playouts: batch.playouts.div_ceil(DRAW),
            precision: batch.precision.map(|points| points * (DRAW as f64).sqrt()),
            ..with_share(batch, 0.2)
        };
        let numbers: Vec<u64> = (0..self.draws.into()).collect();
        let drawn = jobs::each(&numbers, &each, |&number, batch| {
            let load = |attempt| {
                let mut dice = PlayoutKey::new(batch.seed, number).dice(u8::MAX, attempt);
                let settings: Vec<_> = self
                    .estimates
                    .iter()
                    .filter_map(|estimate| Some((estimate, estimate.draw(&mut dice)?)))
                    .collect();
                self.trials
                    .load(true, |game, request| {
                        settings
                            .iter()
                            .fold(request, |request, (estimate, value)| estimate.apply(value, game, request))
                    })
                    .ok()
            };
            let Some(loaded) = (0..REDRAWS).find_map(load) else { return Ok(Some(None)) };
            Ok(self.trials.play(&loaded, &reseeded(batch, 2 + number), progress)?.map(Some))
        })?;
        let (odds, Some(base), true) =
            (drawn.iter().flatten().collect::<Vec<_>>(), &study.base, drawn.len() == numbers.len())
        else {
            return Ok(false);
        };
        if odds.len() < drawn.len() {
            study.warnings.push(format!(
                "{} of the draws were left out, as the ranges allow values that cannot be played together",
                drawn.len() - odds.len()
            ));
        }
        if odds.is_empty() {
            return Ok(true);
        }
        let measured = |part: fn(&Odds) -> Interval| odds.iter().map(|odds| part(odds)).collect::<Vec<_>>();
        let scores = stats::without_noise(&measured(|odds| odds.score.interval()));
        let band = study.band;
        let layout = self.games[0].layout();
        let share = |verdict: Verdict| {
            (
                verdict.words(layout),
                scores.iter().filter(|&&score| Verdict::at(score, band) == verdict).count() as f64
                    / scores.len() as f64,
            )
        };
        let score = stats::middle(&measured(|odds| odds.score.interval()));
        study.arms = PriceRange::all(base, &odds, |values| {
            let middle = (!values.is_empty()).then(|| stats::middle(&values))?;
            Some(Extent { low: middle.low, high: middle.high })
        });
        study.together = Some(Together {
            draws: odds.len(),
            playouts: odds.iter().map(|odds| odds.playouts).sum(),
            vp: stats::middle(&measured(|odds| odds.vp.interval())),
            verdicts: [Verdict::Favours(Side::First), Verdict::Balanced, Verdict::Favours(Side::Second)]
                .map(share)
                .into(),
            holds: [score.low, score.high]
                .iter()
                .all(|&end| base.finding.is_decided() && Verdict::at(end, band) == base.finding),
            score,
            scores,
        });
        Ok(true)
    }
}
