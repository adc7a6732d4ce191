//! The search for a side's best answer to the other side's mix.

use super::arena::{Arena, Pairing, facing, load};
use super::budget::Prices;
use super::merit::Merit;
use super::space::Space;
use super::starts::Starts;
use crate::error::Halt;
use crate::search::Search;
use crate::seeds::Seeds;
use rayon::prelude::*;
use sandtable_core::Side;
use sandtable_input::{AnyBoard, AnyPlayer};

/// A search is cut into about so many generations, where each can have enough candidates.
const GENERATIONS: u64 = 40;
/// A shorter search has fewer generations, down to so many, before it makes them smaller than this.
const FEWEST_GENERATIONS: u64 = 12;
const USUAL_GENERATION: u64 = 420;
const FEWEST_CANDIDATES: u64 = 16;
const MOST_CANDIDATES: u64 = 96;
/// A candidate plays at least so many games, and so many times what it costs to load.
const FEWEST_GAMES: u64 = 4;
const GAMES_TO_A_LOAD: u64 = 3;
/// It has this many where there is room, as a generation meets only so many policies of a mix.
const USUAL_GAMES: u64 = 12;
/// Its steps are longer than a training's. They shrink over its last half.
const PACE: f64 = 1.5;
/// The share of a heat of a race that goes to ranking its runners.
const RANKING: f64 = 0.2;

/// How widely a search looks that goes on from a good policy, as a share of each range.
const NARROW: f64 = 0.15;
/// Each step of such a search takes the weights so much of the way to the mix's consensus.
const PULL: f64 = 0.05;
/// The most policies that are screened for its start, the games that each must have, and their share of the work.
const MOST_ENTRANTS: u64 = 48;
const GAMES_TO_AN_ENTRANT: u64 = 30;
const SCREENING: f64 = 0.25;

/// One side against a fixed opponent.
pub(super) struct Responder<'a> {
    pub arena: &'a Arena<'a>,
    pub board: &'a dyn AnyBoard,
    pub side: Side,
    pub space: &'a Space,
    pub opponent: &'a AnyPlayer,
    pub merit: Merit,
    pub prices: Prices,
}

impl Responder<'_> {
    fn player(&self, point: &[f64]) -> Result<AnyPlayer, Halt> {
        Ok(load(self.board, self.side, &self.space.policy(&self.space.member(String::new(), point))?)?)
    }

    /// The merit of each point, all on the same dice.
    fn merits(&self, points: &[Vec<f64>], seeds: Seeds, games: u64) -> Result<Vec<f64>, Halt> {
        let merit = |point: &Vec<f64>| {
            let player = self.player(point)?;
            let pairing =
                Pairing { players: facing(self.side, &player, self.opponent), seeds, playouts: 0..games };
            Ok(self.merit.mean(&self.arena.play_all(self.board, &[pairing])?[0], self.side))
        };
        points.par_iter().with_max_len(1).map(merit).collect()
    }

    /// Takes a search on, for so many playouts' worth of work. Where it `settles`, its steps shrink toward the end.
    /// Its first figures are pulled toward the `anchor`, which may be empty.
    fn climb(
        &self,
        search: &mut Search,
        budget: u64,
        seeds: Seeds,
        settles: bool,
        anchor: &[f64],
    ) -> Result<(), Halt> {
        let load = self.prices.player;
        let a_generation = (budget / GENERATIONS).max(USUAL_GENERATION.min(budget / FEWEST_GENERATIONS));
        let fewest = FEWEST_GAMES.max(GAMES_TO_A_LOAD * load);
        let candidates =
            (a_generation / (fewest.max(USUAL_GAMES) + load)).clamp(FEWEST_CANDIDATES, MOST_CANDIDATES) / 2
                * 2;
        let games = (a_generation / candidates).saturating_sub(load).max(fewest);
        let generations = budget / (candidates * (games + load));
        for generation in 0..generations {
            let seeds = seeds.branch("generation", generation);
            let points = search.sample(candidates as usize, &mut seeds.key(0).dice(u8::MAX, 0));
            let left = (generations - generation) as f64 / generations as f64;
            let pace = PACE * if settles { (2.0 * left).min(1.0) } else { 1.0 };
            search.learn(&points, &self.merits(&points, seeds, games)?, pace);
            search
                .mean
                .iter_mut()
                .zip(anchor)
                .for_each(|(mean, anchor)| *mean += PULL * pace * (anchor - *mean));
        }
        Ok(())
    }

    fn search_from(&self, point: &[f64], spread: f64) -> Search {
        let grains = self.space.figures.iter().map(|figure| figure.grain());
        Search::new(point.iter().copied().zip(grains), spread)
    }

    /// The best of some points. After each heat the worse half drop out (Karnin and others 2013).
    fn screen(&self, points: Vec<Vec<f64>>, budget: u64, seeds: Seeds) -> Result<Vec<f64>, Halt> {
        let players: Vec<AnyPlayer> =
            points.par_iter().map(|point| self.player(point)).collect::<Result<_, _>>()?;
        let budget = budget.saturating_sub(self.prices.player * points.len() as u64);
        let heats = u64::from(points.len().next_power_of_two().ilog2());
        let mut totals = vec![0.0; points.len()];
        let mut left: Vec<usize> = (0..points.len()).collect();
        for heat in 0..heats {
            let games = budget / (heats * left.len() as u64);
            let pairing = |&at: &usize| Pairing {
                players: facing(self.side, &players[at], self.opponent),
                seeds: seeds.branch("screen", heat),
                playouts: 0..games,
            };
            let played = self.arena.play_all(self.board, &left.iter().map(pairing).collect::<Vec<_>>())?;
            for (&at, played) in left.iter().zip(played) {
                totals[at] += self.merit.mean(&played, self.side) * games as f64;
            }
            left.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
            left.truncate(left.len().div_ceil(2));
        }
        Ok(points[left[0]].clone())
    }

    /// A response that builds on what the side has: it climbs from the best of the `leader` and many entrants.
    pub fn improve(
        &self,
        leader: Vec<f64>,
        starts: &Starts,
        budget: u64,
        seeds: Seeds,
    ) -> Result<Vec<f64>, Halt> {
        let for_each = self.prices.player + GAMES_TO_AN_ENTRANT;
        let screening = ((SCREENING * budget as f64) as u64).min(2 * MOST_ENTRANTS * for_each);
        let count = (screening / for_each).clamp(1, MOST_ENTRANTS);
        let entrants = std::iter::once(leader).chain(starts.entrants(seeds.branch("entrants", 0)));
        let start = self.screen(entrants.take(count as usize).collect(), screening, seeds)?;
        let mut search = self.search_from(&start, NARROW);
        let left = if count > 1 { budget - screening } else { budget };
        self.climb(&mut search, left, seeds, true, &starts.consensus())?;
        Ok(search.mean)
    }

    /// The best point that a race of searches finds, which first look as widely as `spread`. After each heat the
    /// slower half drop out.
    pub fn race(
        &self,
        starts: &[Vec<f64>],
        spread: f64,
        budget: u64,
        seeds: Seeds,
    ) -> Result<Vec<f64>, Halt> {
        let mut runners: Vec<Search> = starts.iter().map(|start| self.search_from(start, spread)).collect();
        // The winner has as much to itself as all the heats together.
        let heats = u64::from(runners.len().next_power_of_two().ilog2());
        let mut left = budget;
        for heat in 0..heats {
            let seeds = seeds.branch("heat", heat);
            let each = budget / (2 * heats * runners.len() as u64);
            let ranking = ((each as f64 * RANKING) as u64).max(1);
            left -= each * runners.len() as u64;
            for (number, runner) in (0..).zip(&mut runners) {
                self.climb(runner, each.saturating_sub(ranking), seeds.branch("runner", number), false, &[])?;
            }
            let means: Vec<Vec<f64>> = runners.iter().map(|runner| runner.mean.clone()).collect();
            let mut ranked: Vec<(f64, Search)> =
                self.merits(&means, seeds, ranking)?.into_iter().zip(runners).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            ranked.truncate(ranked.len().div_ceil(2));
            runners = ranked.into_iter().map(|(_, runner)| runner).collect();
        }
        let mut winner = runners.swap_remove(0);
        self.climb(&mut winner, left, seeds, true, &[])?;
        Ok(winner.mean)
    }
}
