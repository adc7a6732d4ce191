//! One setting of a larger experiment, played by itself or with arms, and the little that is kept of it.

use crate::compare::{Comparison, Design, Diff, load_arm};
use crate::experiment::{self, Progress, Scenario};
use crate::fit::Fitter;
use crate::runner::{Batch, Stopped};
use crate::warning::Warning;
use crate::{Error, Mean, Rate, Run, Score, Simulation, Verdict};
use indexmap::IndexMap;
use sandtable_core::Side;
use sandtable_core::stats::{Bracket, Interval};
use sandtable_input::{Diagnostics, InputError, Inputs, Node, PlugIn, Registry, Request};
use serde::Serialize;
use std::path::PathBuf;

/// What the whole range of VP counts for beside the score, when settings or policies are ranked.
/// It decides where the odds are pinned, and elsewhere it steadies the ranking.
const VP_WEIGHT: f64 = 0.5;

/// The result of one setting. Its figures are as in a [`Summary`](crate::Summary).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// How many were played.
    pub playouts: u64,
    /// The first side's.
    pub score: Score,
    /// The games that a cap cut off.
    pub unfinished: Rate,
    /// The first side's.
    pub vp: Mean,
    /// By side.
    pub steps_lost: IndexMap<String, Mean>,
    /// `balanced`, `favours <side>` or `undecided`.
    pub verdict: String,
    /// In hex: a hash of every playout's row.
    pub fingerprint: String,
    /// By arm.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub arms: IndexMap<String, Worth>,
    /// The verdict as a value.
    #[serde(skip)]
    pub finding: Verdict,
    #[serde(skip)]
    pub(crate) bracket: Bracket,
    /// What the first side's mean VP add to its merit.
    #[serde(skip)]
    vp_merit: f64,
    #[serde(skip)]
    pub(crate) warnings: Vec<Warning>,
}

/// What an arm changes at one setting.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Worth {
    /// The change in the first side's score.
    pub score: Diff,
    /// What the scenario charges for it in VP, if anything.
    pub printed: Option<u32>,
    /// Its buyer's mean gain in VP, where it has a price.
    pub fair: Option<Diff>,
    #[serde(skip)]
    score_change: Bracket,
}

impl Odds {
    /// `None` if the run was interrupted.
    pub(crate) fn new(run: Run) -> Result<Option<Odds>, Error> {
        let layout = run.simulation.layout();
        let finding = run.verdict;
        let bracket = Bracket::of(layout, &run.tally);
        let of_inputs = run.simulation.warnings().iter().cloned().map(Warning::Input);
        let warnings = of_inputs.chain(Warning::of_unfinished(layout, &run.tally)).collect();
        let summary = run.into_summary()?;
        Ok((summary.stopped != Stopped::Interrupt).then(|| Odds {
            playouts: summary.playouts,
            score: summary.score,
            unfinished: summary.unfinished,
            vp: summary.vp,
            steps_lost: summary.steps_lost,
            verdict: summary.verdict,
            fingerprint: summary.fingerprint,
            arms: IndexMap::new(),
            finding,
            bracket,
            vp_merit: VP_WEIGHT * summary.vp.mean / f64::from((layout.vp.most - layout.vp.least).max(1)),
            warnings,
        }))
    }

    /// Plays a batch. `None` if it is interrupted.
    pub(crate) fn of(
        simulation: &Simulation,
        batch: &Batch,
        progress: Progress,
    ) -> Result<Option<Odds>, Error> {
        Odds::new(experiment::play(simulation, &batch.for_odds_alone(), progress)?)
    }

    /// What settings and policies are ranked by: a side's score, and something for its VP. An unfinished game
    /// counts as lost, and by the whole range of VP, so that stalling is never better than losing.
    pub(crate) fn merit_for(&self, side: Side) -> f64 {
        let merit = match side {
            Side::First => self.bracket.least.value + self.vp_merit,
            Side::Second => -(self.bracket.most.value + self.vp_merit),
        };
        merit - VP_WEIGHT * self.unfinished.rate
    }
}

/// A policy's files, read for one side of one scenario.
#[derive(Clone)]
pub(crate) struct Player {
    side: Side,
    name: String,
    file: Node,
    plug_in: Option<PlugIn>,
    /// All on disk that it and the scenario were read from.
    paths: Vec<PathBuf>,
}

impl Player {
    /// Reads the policy of this name for a side of the scenario that `request` gave as `game`.
    pub fn read(
        registry: &Registry,
        request: &Request,
        game: &Simulation,
        side: Side,
        name: &str,
    ) -> Result<Player, InputError> {
        let request = request.clone().other_policy(&game.inputs().header.sides[side], name);
        let inputs = Inputs::resolve(&request, registry)?;
        let (name, file) = inputs.policies[side].clone();
        Ok(Player { side, name, file, plug_in: inputs.plug_ins[side].clone(), paths: inputs.files })
    }

    /// If it is `fitted`, it becomes its side's player in a game that has been fitted.
    pub fn or_fitted(&self, fitted: &Simulation) -> Player {
        let is_fitted = self.name == Inputs::FITTED_POLICY;
        let file = if is_fitted { &fitted.inputs().policies[self.side].1 } else { &self.file };
        Player { file: file.clone(), ..self.clone() }
    }

    /// The same board and opponent, with this player. The scenario is not compiled again.
    pub fn join(&self, game: &Simulation) -> Result<Simulation, InputError> {
        let mut found = Diagnostics::default();
        found.warn_of(game.warnings().iter().cloned());
        let setup = game.compiled()?.with_player(self.side, &self.file, self.plug_in.as_ref(), &mut found);
        let setup = found.first_fault(setup)?;
        let mut inputs = game.inputs().clone();
        inputs.seat(self.side, &self.name, self.file.clone());
        inputs.plug_ins[self.side].clone_from(&self.plug_in);
        inputs.files.extend_from_slice(&self.paths);
        Ok(Simulation::new((inputs, setup, found.warnings().to_vec())).with_band(game.band()))
    }
}

/// A scenario, and any arms that are to be priced at each setting.
pub(crate) struct Trials<'a> {
    pub scenario: Scenario<'a>,
    design: Design,
    /// The base and then each arm, as they stand.
    pub games: Vec<Simulation>,
}

impl<'a> Trials<'a> {
    /// Loads each arm.
    pub fn new(scenario: Scenario<'a>, arms: &[String]) -> Result<Trials<'a>, InputError> {
        let design = match arms {
            [] => Design { asked: Vec::new(), factorial: false, arms: Vec::new() },
            _ => Design::new(&scenario.request, scenario.base.inputs(), arms.to_vec(), false)?,
        };
        let mut games = vec![scenario.base.clone()];
        for (name, request) in &design.arms {
            games.push(load_arm(name, request, &scenario.base, scenario.registry)?);
        }
        Ok(Trials { scenario, design, games })
    }

    /// The base and then each arm, with their fitted players.
    pub fn seated(&self, batch: &Batch) -> Result<Vec<Simulation>, Error> {
        Fitter::new(self.scenario.registry, batch).seat_all(&self.games[0], &self.games[1..])
    }

    /// Those of the base and then each arm.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        std::iter::once(&self.scenario.request).chain(self.design.arms.iter().map(|(_, request)| request))
    }

    /// Plays a base by itself, or with each arm. `None` if it is interrupted.
    pub fn play(
        &self,
        games: &[Simulation],
        batch: &Batch,
        progress: Progress,
    ) -> Result<Option<Odds>, Error> {
        if games.len() == 1 {
            return Odds::of(&games[0], batch, progress);
        }
        let Comparison { base, arms, .. } =
            Comparison::play(&games[0], &games[1..], &self.design, &batch.for_odds_alone(), progress)?;
        let worths = arms.into_iter().map(|arm| {
            let (printed, fair) = arm.price.map(|price| (price.printed, price.fair)).unzip();
            (arm.name, Worth { score: arm.delta.score, printed, fair, score_change: arm.score_change })
        });
        Ok(Odds::new(base)?.map(|odds| Odds { arms: worths.collect(), ..odds }))
    }
}

/// The least and the most of something, over the settings of an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct Extent {
    /// The least.
    pub low: f64,
    /// The most.
    pub high: f64,
}

impl Extent {
    /// `None` without any values.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Extent> {
        values
            .map(|value| Extent { low: value, high: value })
            .reduce(|a, b| Extent { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    /// Of some estimates' values, however their unfinished games would have ended.
    pub(crate) fn of_brackets(brackets: impl Iterator<Item = Bracket>) -> Option<Extent> {
        Extent::of(brackets.flat_map(|bracket| [bracket.least.value, bracket.most.value]))
    }
}

impl From<Interval> for Extent {
    fn from(Interval { low, high, .. }: Interval) -> Extent {
        Extent { low, high }
    }
}

/// How much an arm's worth depends on the setting.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PriceRange {
    /// The arm, as it was asked for.
    pub name: String,
    /// What it changes at the settings as they stand.
    #[serde(flatten)]
    pub worth: Worth,
    /// Of its change in the first side's score.
    pub score_range: Extent,
    /// Of its fair price, where it has a price.
    pub fair_range: Option<Extent>,
}

impl PriceRange {
    /// For each arm of `central`. `extent` sums up one of its figures over the `settings`.
    pub(crate) fn all(
        central: &Odds,
        settings: &[Odds],
        extent: impl Fn(Vec<Bracket>) -> Option<Extent>,
    ) -> Vec<PriceRange> {
        let range = |(name, worth): (&String, &Worth)| {
            let worths = || settings.iter().filter_map(|odds| odds.arms.get(name));
            Some(PriceRange {
                name: name.clone(),
                worth: worth.clone(),
                score_range: extent(worths().map(|worth| worth.score_change).collect())?,
                fair_range: extent(
                    worths().filter_map(|worth| Some(worth.fair?.interval().into())).collect(),
                ),
            })
        };
        central.arms.iter().filter_map(range).collect()
    }
}
