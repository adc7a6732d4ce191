//! Every policy of one side against every policy of the other, and how far the verdict depends on the choice.

mod ranking;

pub use ranking::{Ranking, Standing, Upset};

use crate::experiment::{Plan, Progress, Provenance, Scenario, with_share};
use crate::runner::Batch;
use crate::trial::{Extent, Odds, Player, PriceRange, Trials};
use crate::warning::Warning;
use crate::{Band, Error, Simulation, jobs};
use indexmap::{IndexMap, IndexSet};
use ranking::{Matrix, Pair};
use sandtable_core::Side;
use sandtable_input::{InputError, Registry, Request};
use serde::Serialize;

const MOST_POLICIES: usize = 24;
/// By default, a pair plays this part of the scenario's own playouts.
const PART: u64 = 10;

/// What a tournament does besides playing every pair. Each policy of its request joins its side's built-in ones.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TournamentOptions {
    /// Changes to price between each pair of competent policies, spelled as the arms of a comparison are.
    pub arms: Vec<String>,
    /// The scores that count as balanced.
    pub band: Band,
}

impl TournamentOptions {
    /// Also prices these arms.
    #[must_use]
    pub fn with_arms(self, arms: impl IntoIterator<Item = impl Into<String>>) -> TournamentOptions {
        TournamentOptions { arms: arms.into_iter().map(Into::into).collect(), ..self }
    }

    /// Judges balance against another band than 40-60%.
    #[must_use]
    pub fn with_band(self, band: Band) -> TournamentOptions {
        TournamentOptions { band, ..self }
    }
}

/// One pair of policies, played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// By side.
    pub policies: IndexMap<String, String>,
    /// What came of it.
    #[serde(flatten)]
    pub odds: Odds,
}

/// The result of a tournament. It serialises as `tournament.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tournament {
    /// What was played.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The scores that count as balanced.
    pub band: Band,
    /// By side, the default first.
    pub policies: IndexMap<String, Vec<String>>,
    /// For each of the first side's policies, each of the second's.
    pub cells: Vec<Cell>,
    /// `None` if it was interrupted before every cell was played.
    #[serde(flatten)]
    pub ranking: Option<Ranking>,
    /// Over the pairs of competent policies.
    pub arms: Vec<PriceRange>,
    /// It then has the cells that were done.
    pub interrupted: bool,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
}

/// A tournament whose every policy has been checked. Its batch is for each pair.
pub struct TournamentPlan<'a> {
    trials: Trials<'a>,
    /// By side, the default first.
    names: [Vec<String>; 2],
    /// For the base and then each arm: the players of those names. A policy's figures may depend on the scenario.
    players: Vec<[Vec<Player>; 2]>,
}

/// Loads the scenario and each arm, and checks every policy on them.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &TournamentOptions,
) -> Result<TournamentPlan<'a>, Error> {
    let mut request = request.clone();
    let entered = request.take_policies(registry)?;
    let trials = Trials::new(Scenario::load(registry, &request, options.band)?, &options.arms)?;
    let inputs = trials.scenario.base.inputs();
    let built_in = registry.quick_policy_names(inputs.system.name, inputs.effort);
    let names: [Vec<String>; 2] = entered.map(|entered| {
        let all: IndexSet<String> = built_in.iter().cloned().chain(entered).collect();
        all.into_iter().collect()
    });
    if names.iter().any(|names| names.len() > MOST_POLICIES) {
        return Err(InputError::new(format!(
            "a side may have at most {MOST_POLICIES} policies in a tournament"
        ))
        .into());
    }
    let mut players = Vec::new();
    for (game, request) in trials.games.iter().zip(trials.requests()) {
        let mut read = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for name in &names[side] {
                let player = Player::read(registry, request, game, side, name)?;
                player.join(game)?;
                read[side].push(player);
            }
        }
        players.push(read);
    }
    Ok(TournamentPlan { trials, names, players })
}

impl TournamentPlan<'_> {
    fn pairs(&self) -> Vec<Pair> {
        let [rows, columns] = self.names.each_ref().map(Vec::len);
        (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column])).collect()
    }

    /// Plays some pairs in `games`, which are the base and any arms. An interruption keeps the first of them.
    fn play_pairs(
        &self,
        pairs: &[Pair],
        games: &[Simulation],
        batch: &Batch,
        progress: Progress,
    ) -> Result<Vec<Odds>, Error> {
        jobs::each(pairs, batch, |&[row, column], batch| {
            let games = games.iter().zip(&self.players);
            let games = games.map(|(game, [first, second])| {
                second[column].or_fitted(game).join(&first[row].or_fitted(game).join(game)?)
            });
            self.trials.play(&games.collect::<Result<Vec<_>, _>>()?, batch, progress)
        })
    }
}

impl Plan for TournamentPlan<'_> {
    type Result = Tournament;

    fn base(&self) -> &Simulation {
        &self.trials.scenario.base
    }

    fn default_playouts(&self) -> u64 {
        self.trials.scenario.part_of_playouts(PART)
    }

    fn batches(&self) -> f64 {
        // About a third of the pairs are competent.
        let priced = if self.trials.games.len() > 1 { self.trials.games.len() as f64 / 3.0 } else { 0.0 };
        self.pairs().len() as f64 * (1.0 + priced)
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Tournament, Error> {
        let games = &self.trials.seated(batch)?;
        let base = &games[0];
        let has_arms = games.len() > 1;
        let batch = &with_share(batch, if has_arms { 0.5 } else { 1.0 });
        let pairs = self.pairs();
        let mut played = self.play_pairs(&pairs, &games[..1], batch, progress)?;
        let mut interrupted = played.len() < pairs.len();
        let matrix = Matrix {
            names: &self.names,
            scores: played.iter().map(|odds| odds.bracket).collect(),
            verdicts: played.iter().map(|odds| odds.finding).collect(),
        };
        let ranking =
            if interrupted { None } else { matrix.rank(base.layout(), base.band(), played[0].playouts) };
        let mut arms = Vec::new();
        if let Some(ranking) = ranking.as_ref().filter(|_| has_arms) {
            let competent: Vec<Pair> =
                pairs.iter().copied().filter(|&pair| ranking.is_competent(pair)).collect();
            let priced = self.play_pairs(&competent, games, batch, progress)?;
            interrupted = priced.len() < competent.len();
            if let Some(first) = priced.first() {
                arms = PriceRange::all(first, &priced, |values| Extent::of_brackets(values.into_iter()));
            }
            for (&pair, odds) in competent.iter().zip(priced) {
                played[matrix.place(pair)].arms = odds.arms;
            }
        }
        let sides = || base.inputs().header.sides.iter().cloned();
        let cell = |(odds, pair)| Cell { policies: sides().zip(matrix.names_of(pair)).collect(), odds };
        Ok(Tournament {
            provenance: Provenance::new(base.inputs(), batch),
            band: base.band(),
            policies: sides().zip(self.names.clone()).collect(),
            warnings: warnings(&played),
            cells: played.into_iter().zip(pairs).map(cell).collect(),
            ranking,
            arms,
            interrupted,
        })
    }
}

/// Those of the cells, each once.
fn warnings(played: &[Odds]) -> Vec<String> {
    let sentence = |warning: &Warning| match warning {
        Warning::Unfinished { .. } => {
            let pairs = played.iter().filter(|odds| odds.warnings.contains(warning)).count();
            format!("for {pairs} of {} pairs, {warning}", played.len())
        }
        _ => warning.to_string(),
    };
    let mut warnings: IndexSet<String> =
        played.iter().flat_map(|odds| &odds.warnings).map(sentence).collect();
    if played.len() > 1 && played.iter().all(|odds| odds.fingerprint == played[0].fingerprint) {
        warnings.insert(
            "every pair played exactly the same games, so the policies decide nothing here".to_owned(),
        );
    }
    warnings.into_iter().collect()
}
