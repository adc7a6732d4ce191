//! How well a draw's games bear out the evidence.
//!
//! It is a synthetic likelihood (Wood 2010, Nature 466:1102): the figures are taken to be spread as the draw's own
//! games say. Their tails are heavy, so that one figure which nothing can fit does not drown the others.

use super::draws::Draw;
use super::evidence::Band;
use super::playtests::Game;
use super::sample::{self, Sample};
use super::situation::Situation;
use indexmap::IndexMap;
use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use std::f64::consts::TAU;

/// The degrees of freedom of the tails.
const FREEDOM: f64 = 8.0;
/// A draw's own spread is blended with a game of the spread that draws have on average for each figure, and at least
/// so many. The more figures, the more luck there is in a draw's own, and a lucky draw crowds out the rest.
const BORROWED_GAMES: usize = 4;
/// The passes that find the point of a set of bands which is nearest to a draw.
const PASSES: usize = 30;

/// Figures that share their luck: the averages of one situation's playtests, or the bands of one case.
pub(super) struct Block {
    pub situation: usize,
    /// Of each figure.
    pub measures: Vec<usize>,
    /// Those of each figure, which for an average are the same.
    pub ends: Vec<[f64; 2]>,
    /// The real games that each figure is of. One on the mean of endless games has none.
    pub games: Vec<Vec<usize>>,
    /// By how much a single game can change each measure, at the least.
    steps: Vec<f64>,
}

impl Block {
    /// One for each situation that has games.
    pub fn of_playtests(games: &[Game], situations: &[Situation]) -> Vec<Block> {
        let mut blocks: IndexMap<usize, IndexMap<usize, Vec<usize>>> = IndexMap::new();
        for (at, game) in games.iter().enumerate() {
            for &measure in game.noted.keys() {
                blocks.entry(game.situation).or_default().entry(measure).or_default().push(at);
            }
        }
        blocks.sort_keys();
        let block = |(situation, mut noting): (usize, IndexMap<usize, Vec<usize>>)| {
            noting.sort_keys();
            let average = |(measure, own): (&usize, &Vec<usize>)| {
                [sample::mean(&own.iter().map(|&at| games[at].noted[measure]).collect::<Vec<_>>()); 2]
            };
            Block {
                situation,
                ends: noting.iter().map(average).collect(),
                steps: noting.keys().map(|&measure| situations[situation].gauge(measure).step()).collect(),
                measures: noting.keys().copied().collect(),
                games: noting.into_values().collect(),
            }
        };
        blocks.into_iter().map(block).collect()
    }

    /// One for each case that has bands which are no test.
    pub fn of_bands(bands: &[Band], situations: &[Situation]) -> Vec<Block> {
        let fitted: Vec<&Band> = bands.iter().filter(|band| !band.is_test).collect();
        let block = |bands: &[&Band]| Block {
            situation: bands[0].situation,
            measures: bands.iter().map(|band| band.measure).collect(),
            ends: bands.iter().map(|band| band.ends).collect(),
            games: bands.iter().map(|band| if band.is_mean { Vec::new() } else { vec![0] }).collect(),
            steps: bands.iter().map(|band| situations[band.situation].gauge(band.measure).step()).collect(),
        };
        fitted.chunk_by(|a, b| a.case == b.case).map(block).collect()
    }

    /// The share of two measures' covariance that their figures have, which are each an average of some games.
    fn overlap(&self) -> DMatrix<f64> {
        let entry = |row: usize, column: usize| {
            let [ours, theirs] = [&self.games[row], &self.games[column]];
            let shared = ours.iter().filter(|game| theirs.binary_search(game).is_ok()).count();
            shared as f64 / (ours.len() * theirs.len()).max(1) as f64
        };
        DMatrix::from_fn(self.games.len(), self.games.len(), entry)
    }
}

/// A block, with what it takes to judge a draw by it.
pub(super) struct Judge<'a> {
    pub block: &'a Block,
    /// The covariance of its measures within a draw, on average.
    usual: DMatrix<f64>,
    /// What turns such a covariance into that of the gaps between the figures and a draw's means.
    shares: DMatrix<f64>,
    /// A figure that moves in steps has a chance of at most 1, however little it varies.
    floor: DMatrix<f64>,
}

/// Where one draw expects a block's figures.
pub(super) struct Expectation {
    means: DVector<f64>,
    spread: Cholesky<f64, Dyn>,
    /// The log of the greatest chance that it gives.
    peak: f64,
}

impl<'a> Judge<'a> {
    /// `draws` are from the ranges as they are stated, and are at least one.
    pub fn new(block: &'a Block, draws: &[Draw]) -> Judge<'a> {
        let samples = || draws.iter().map(|draw| draw.sample(block.situation));
        let simulated = draws[0].sample(block.situation).games();
        let grain = |(step, games): (&f64, &Vec<usize>)| {
            step / if games.is_empty() { simulated } else { games.len() } as f64
        };
        let floor = block.steps.iter().zip(&block.games).map(grain).map(|grain| grain * grain / TAU);
        Judge {
            block,
            usual: samples().map(|sample| sample.covariance(&block.measures)).sum::<DMatrix<f64>>()
                / draws.len() as f64,
            shares: block.overlap().add_scalar(1.0 / simulated as f64),
            floor: DMatrix::from_diagonal(&DVector::from_iterator(block.steps.len(), floor)),
        }
    }

    /// How far a figure's luck and its band leave a draw's mean open, as a variance.
    pub fn slack(&self, figure: usize) -> f64 {
        let [low, high] = self.block.ends[figure];
        let at = (figure, figure);
        self.usual[at] * self.shares[at] + self.floor[at] + (high - low).powi(2) / 12.0
    }

    pub fn expectation(&self, sample: &Sample) -> Expectation {
        let measures = &self.block.measures;
        let own = sample.games() as f64 / (sample.games() + BORROWED_GAMES.max(measures.len())) as f64;
        let covariance = sample.covariance(measures) * own + &self.usual * (1.0 - own);
        let mut spread = covariance.component_mul(&self.shares) + &self.floor;
        // Rounding must not undo the floor, where a measure is the sum of others.
        spread.set_diagonal(&(spread.diagonal() * (1.0 + 1e-9)));
        // A wide band holds a narrow spread and a broad one alike.
        let widths = self.block.ends.iter().map(|[low, high]| (high - low).powi(2) / TAU);
        let widened = &spread + DMatrix::from_diagonal(&DVector::from_iterator(measures.len(), widths));
        let factored =
            |matrix: DMatrix<f64>| matrix.cholesky().expect("a covariance with a floor is positive definite");
        Expectation {
            means: sample.means(measures),
            peak: -0.5 * factored(widened).ln_determinant(),
            spread: factored(spread),
        }
    }
}

impl Expectation {
    /// The log of the chance of figures between these ends, but for a constant.
    pub fn log_chance(&self, ends: &[[f64; 2]]) -> f64 {
        let mut gaps = self.gaps(ends);
        self.spread.l_dirty().solve_lower_triangular_mut(&mut gaps);
        self.peak - (FREEDOM + 1.0) / 2.0 * gaps.iter().map(|gap| (gap * gap / FREEDOM).ln_1p()).sum::<f64>()
    }

    /// From the means to the likeliest figures between the ends.
    fn gaps(&self, ends: &[[f64; 2]]) -> DVector<f64> {
        let nearest =
            |at: usize, gap: f64| gap.clamp(ends[at][0] - self.means[at], ends[at][1] - self.means[at]);
        let mut gaps = DVector::from_fn(ends.len(), |at, _| nearest(at, 0.0));
        if ends.iter().any(|[low, high]| low < high) {
            let precision = self.spread.inverse();
            for at in (0..ends.len()).cycle().take(PASSES * ends.len()) {
                gaps[at] = nearest(at, gaps[at] - precision.column(at).dot(&gaps) / precision[(at, at)]);
            }
        }
        gaps
    }
}

/// The log of the chance of all the evidence under a draw, but for a constant.
pub(super) fn log_chance(judges: &[Judge], draw: &Draw) -> f64 {
    let each =
        |judge: &Judge| judge.expectation(draw.sample(judge.block.situation)).log_chance(&judge.block.ends);
    judges.iter().map(each).sum()
}
