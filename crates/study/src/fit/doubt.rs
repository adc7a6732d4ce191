//! The range of the score over the estimates, and the few that move it most.

use super::arena::{Arena, Pairing, Played, moments};
use super::budget::Prices;
use super::news::FitNews;
use super::results::Doubt;
use crate::error::Halt;
use crate::estimates::Estimate;
use crate::seeds::Seeds;
use crate::sensitivity::middle;
use crate::trial::Extent;
use rayon::prelude::*;
use sandtable_core::stats::{self, Bracket};
use sandtable_core::{Diagnostics, Side, StableHash};
use sandtable_input::{Inputs, Request, Setup};

const FEWEST_DRAWS: u64 = 24;
const MOST_DRAWS: u64 = 240;
/// The fewest games of a draw, and the number that is aimed at.
const FEWEST_GAMES: u64 = 12;
const USUAL_GAMES: u64 = 150;
/// How often a draw is made again, if its values cannot be played together.
const REDRAWS: u16 = 20;
/// The share of the work that goes to the draws. The rest tries the ends of the likeliest estimates.
const FOR_DRAWS: f64 = 0.75;
const MOST_SUSPECTS: usize = 8;
/// A suspect is tried for every so many draws.
const DRAWS_TO_A_SUSPECT: usize = 8;
const MOST_NAMED: usize = 3;

/// In hex: hashes of a scenario's ranges, and of its other guesses and joint draws.
pub(super) fn keys(inputs: &Inputs) -> [String; 2] {
    let absorb = |hash: StableHash, estimate: &Estimate| {
        let settings = estimate.ends().into_iter().chain(estimate.value());
        settings.fold(hash.text(&estimate.path), |hash, setting| hash.text(&setting))
    };
    let estimates = Estimate::all(&[inputs]);
    let ranged = estimates.iter().filter(|estimate| estimate.value().is_some());
    let joint = estimates.iter().flat_map(Estimate::joint_draws);
    let guesses = joint
        .fold(inputs.hash_guesses(), |hash, setting| StableHash::default().word(hash).text(setting).finish());
    [ranged.fold(StableHash::default(), absorb).finish(), guesses].map(|hash| format!("{hash:016x}"))
}

/// Every estimate drawn at once, and played.
struct Draw {
    /// Of each estimate in its range.
    positions: Vec<f64>,
    score: Bracket,
}

/// Varies the estimates of some inputs, whose policies are the fitted ones. They do not adapt.
pub(super) struct Doubter<'a> {
    arena: &'a Arena<'a>,
    inputs: &'a Inputs,
    estimates: Vec<Estimate>,
    /// What it costs to load the scenario and both mixes, in playouts.
    load: u64,
    seeds: Seeds,
}

impl<'a> Doubter<'a> {
    /// The mixes have so many `members` together.
    pub fn new(arena: &'a Arena<'a>, inputs: &'a Inputs, prices: Prices, members: usize) -> Doubter<'a> {
        let load = prices.board + members as u64 * prices.player;
        Doubter {
            arena,
            inputs,
            estimates: Estimate::all(&[inputs]),
            load,
            seeds: Seeds::new("fit", 0).branch("estimates", 0),
        }
    }

    pub fn work_out(&self, budget: u64) -> Result<Doubt, Halt> {
        let [ranges, guesses] = keys(self.inputs);
        let mut doubt = Doubt { range: None, type_in_first: Vec::new(), ranges, guesses };
        if self.estimates.is_empty() {
            return Ok(doubt);
        }
        let for_draws = (FOR_DRAWS * budget as f64) as u64;
        let count =
            (for_draws / (self.load + USUAL_GAMES.min(2 * self.load))).clamp(FEWEST_DRAWS, MOST_DRAWS);
        // Games that cost less than their loading are worth having, whatever the budget.
        let fewest = (self.load / 2).clamp(FEWEST_GAMES, USUAL_GAMES);
        let games = (for_draws / count).saturating_sub(self.load).max(fewest);
        self.arena.tell(FitNews::Began { stage: "Varying the estimates", playouts: count * games * 4 / 3 });
        let draws: Result<Vec<_>, Halt> =
            (0..count).into_par_iter().map(|number| self.draw(number, games)).collect();
        let draws: Vec<Draw> = draws?.into_iter().flatten().collect();
        doubt.range = middle(&draws.iter().map(|draw| draw.score).collect::<Vec<_>>()).map(Extent::from);
        doubt.type_in_first = self.greatest(&suspects(&draws), budget - for_draws)?;
        Ok(doubt)
    }

    /// `None` if its settings cannot be played together.
    fn play(&self, request: &Request, seeds: Seeds, games: u64) -> Result<Option<Bracket>, Halt> {
        self.arena.check_interrupt()?;
        let mut faults = Diagnostics::default();
        let setup =
            self.inputs.with_changes(request).ok().and_then(|inputs| Setup::compile(&inputs, &mut faults));
        let Ok(setup) = faults.first_fault(setup) else { return Ok(None) };
        let games = self
            .arena
            .play(setup.board(), &Pairing { players: setup.players(), seeds, playouts: 0..games })?;
        let count = |is: fn(&Played) -> bool| games.iter().filter(|game| is(game)).count() as u64;
        let wins = count(|game| game.halves[Side::First] == 2);
        let draws = count(|game| game.halves == [1, 1]);
        Ok(Some(Bracket::score(wins, draws, count(Played::is_unfinished), games.len() as u64)))
    }

    /// Each draw has seeds of its own, so that the luck of the dice can be told from the spread.
    fn draw(&self, number: u64, games: u64) -> Result<Option<Draw>, Halt> {
        let seeds = self.seeds.branch("draw", number);
        for attempt in 0..REDRAWS {
            let mut dice = seeds.key(0).dice(u8::MAX, attempt);
            let settings =
                Estimate::draw_all(&self.estimates, &mut dice, number as usize + usize::from(attempt));
            let request = Estimate::apply_all(&self.estimates, &settings, 0, self.inputs.changes());
            if let Some(score) = self.play(&request, seeds, games)? {
                let drawn = self.estimates.iter().zip(&settings);
                let positions =
                    drawn.map(|(estimate, setting)| estimate.position(setting.as_deref())).collect();
                return Ok(Some(Draw { positions, score }));
            }
        }
        Ok(None)
    }

    /// Plays the ends of each suspect, and gives the paths of those that surely move the score most.
    fn greatest(&self, suspects: &[usize], budget: u64) -> Result<Vec<String>, Halt> {
        let games =
            (budget / (2 * suspects.len() as u64 + 1)).saturating_sub(self.load).max(4 * FEWEST_GAMES);
        let seeds = self.seeds.branch("ends", 0);
        let plain = self.play(&self.inputs.changes(), seeds, games)?;
        let swing = |&at: &usize| {
            let estimate = &self.estimates[at];
            let mut scores = Vec::from_iter(plain);
            for end in estimate.ends() {
                scores.extend(self.play(&estimate.apply(&end, 0, self.inputs.changes()), seeds, games)?);
            }
            scores.sort_by(|a, b| a.central.value.total_cmp(&b.central.value));
            let swing = scores
                .first()
                .zip(scores.last())
                .map(|(least, most)| stats::independent(least.central, most.central));
            Ok(swing.filter(|swing| swing.low > 0.0).map(|swing| (swing.value, estimate.path.clone())))
        };
        let swings: Result<Vec<_>, Halt> = suspects.par_iter().map(swing).collect();
        let mut swings: Vec<(f64, String)> = swings?.into_iter().flatten().collect();
        swings.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(swings.into_iter().take(MOST_NAMED).map(|(_, path)| path).collect())
    }
}

/// The places of the estimates that best explain the draws' scores, each after those before it are allowed for.
fn suspects(draws: &[Draw]) -> Vec<usize> {
    let mut unexplained: Vec<f64> = draws.iter().map(|draw| draw.score.central.value).collect();
    let mut suspects = Vec::new();
    while suspects.len() < MOST_SUSPECTS.min(draws.len() / DRAWS_TO_A_SUSPECT) {
        let line = |at: usize| {
            let (mean, variance) = moments(draws.iter().map(|draw| draw.positions[at]));
            let products =
                draws.iter().zip(&unexplained).map(|(draw, score)| (draw.positions[at] - mean) * score);
            let slope = moments(products).0 / variance;
            (variance > 1e-12).then_some((slope * slope * variance, at, slope))
        };
        let others = (0..draws[0].positions.len()).filter(|at| !suspects.contains(at));
        let Some((_, at, slope)) = others.filter_map(line).max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        unexplained.iter_mut().zip(draws).for_each(|(score, draw)| *score -= slope * draw.positions[at]);
        suspects.push(at);
    }
    suspects
}
