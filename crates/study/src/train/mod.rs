//! Improves one side's policy against a pool of opponents, and measures the gain on seeds that it never saw.

mod search;

use super::Timing;
use super::compare::{Diff, pairing};
use super::jobs::{self, Progress};
use super::trial::{Odds, Subject};
use super::{Error, Simulation};
use crate::runner::{Batch, Stopped};
use pairing::Measure;
use sandtable_core::stats::{self, Interval};
use sandtable_core::{PlayoutKey, Side, StableHash};
use sandtable_input::{InputError, Inputs, Node, Ranged, Registry, Request, fold, unknown};
use search::{POPULATION, Search};
use serde::Serialize;
use std::time::Instant;

/// A budget of playouts is cut into about this many generations, with no fewer or more playouts to a candidate than these.
const GENERATIONS: u64 = 27;
const CANDIDATE_PLAYOUTS: [u64; 2] = [10, 400];
/// The search's mean is tried after every so many generations, on the playouts of so many candidates.
const REVIEW: [u64; 2] = [3, 12];
/// The last test may cost this share of what the search did.
const TEST_SHARE: f64 = 0.2;

/// What a seed is used for.
#[derive(Clone, Copy)]
enum Purpose {
    Generation,
    Review,
    Test,
}

struct Opponent {
    inputs: Inputs,
    /// Of the playouts.
    share: f64,
}

/// What is to be trained, and against whom.
pub struct Trainer {
    side: Side,
    weights: Vec<Ranged>,
    /// Each with the policy to be trained on its own side.
    pool: Vec<Opponent>,
}

#[derive(Serialize)]
pub struct Revision {
    pub path: String,
    pub from: String,
    pub to: String,
}

/// The trained side's own score, before and after, against one opponent.
#[derive(Serialize)]
pub struct Matchup {
    pub opponent: String,
    pub share: f64,
    pub playouts: u64,
    pub before: Interval,
    pub after: Interval,
    pub gain: Diff,
    /// The change in the first side's VP.
    pub vp: Diff,
}

/// How the search stood at a review, on seeds that every review shares.
#[derive(Serialize)]
pub struct Review {
    pub generation: u64,
    pub playouts: u64,
    pub score: f64,
    pub vp: f64,
    /// It was the best so far.
    pub kept: bool,
}

/// It serialises as the JSON of `train`.
#[derive(Serialize)]
pub struct Training {
    #[serde(flatten)]
    pub subject: Subject,
    pub side: String,
    pub start: String,
    pub weights: usize,
    /// Those of the search, without the test's.
    pub playouts: u64,
    pub generations: u64,
    pub stopped: Stopped,
    pub reviews: Vec<Review>,
    pub changes: Vec<Revision>,
    /// On unseen seeds, over the pool. `None` and empty if it was interrupted.
    pub gain: Option<Interval>,
    pub opponents: Vec<Matchup>,
    #[serde(skip)]
    pub policy: Node,
}

impl Trainer {
    /// `policies` are those asked for: for `side` the one to start from, and for the other the pool.
    /// `only` lists the paths or tables to train, if not all.
    pub fn new(
        (registry, request): (&Registry, &Request),
        base: &Inputs,
        side: Side,
        policies: [Vec<String>; 2],
        only: &[String],
    ) -> Result<Trainer, Error> {
        let sides = &base.header.sides;
        let mut names = policies[side.enemy()].clone();
        if policies[side].len() > 1 {
            return Err(InputError::new(format!(
                "training starts from one policy, and the {} side has several",
                sides[side]
            ))
            .into());
        }
        let is_default = names.is_empty();
        if is_default {
            names = registry.policy_names(base.system.name);
            names.retain(|name| name != Inputs::RANDOM_POLICY);
        }
        let request =
            policies[side].iter().fold(request.clone(), |request, name| request.policy(&sides[side], name));
        let opponent = |(at, name): (usize, &String)| {
            let others = names.len() as f64 - 1.0;
            let share = if is_default && others > 0.0 {
                if at == 0 { 0.5 } else { 0.5 / others }
            } else {
                1.0 / (others + 1.0)
            };
            let loaded = Simulation::load(&request.clone().policy(&sides[side.enemy()], name), registry)?;
            Ok(Opponent { inputs: loaded.inputs().clone(), share })
        };
        let pool: Vec<Opponent> =
            names.iter().enumerate().map(opponent).collect::<Result<_, InputError>>()?;
        let mut weights = pool[0].inputs.weights(side, registry)?;
        let start = &pool[0].inputs.policies[side].0;
        if weights.is_empty() {
            let help = "start from another with `--policy`, or give its figures ranges, as in `odds = { value = 50, range = [0, 100] }`";
            return Err(InputError::new(format!("the policy `{start}` has no weights to train"))
                .help(help)
                .into());
        }
        let covers = |part: &String, weight: &Ranged| {
            format!(".{}.", fold(&weight.path)).contains(&format!(".{}.", fold(part)))
        };
        if let Some(stray) = only.iter().find(|part| !weights.iter().any(|weight| covers(part, weight))) {
            return Err(unknown(
                "weight",
                stray,
                &weights.iter().map(|weight| weight.path.as_str()).collect::<Vec<_>>(),
            )
            .into());
        }
        weights.retain(|weight| only.is_empty() || only.iter().any(|part| covers(part, weight)));
        let trainer = Trainer { side, weights, pool };
        // Both ends of every range, so that a bad one is found before any playout.
        for end in [0.0, 1.0] {
            let loaded = trainer.seat(&trainer.pool[0], &vec![end; trainer.weights.len()]);
            loaded.map_err(|error| error.or_help("narrow this weight's range"))?;
        }
        Ok(trainer)
    }

    /// Every file on disk that the scenario and the policies were read from.
    pub fn input_files(&self) -> Vec<std::path::PathBuf> {
        self.pool.iter().flat_map(|opponent| opponent.inputs.files.iter().cloned()).collect()
    }

    /// The least budget: one generation, with a review before and after.
    pub const LEAST_PLAYOUTS: u64 = CANDIDATE_PLAYOUTS[0] * (POPULATION as u64 + 2 * REVIEW[1]);

    /// About all that a budget plays, with the test.
    pub fn all_playouts(budget: u64) -> u64 {
        (budget as f64 * (1.0 + TEST_SHARE)) as u64
    }

    fn start(&self) -> Vec<f64> {
        self.weights.iter().map(Ranged::position).collect()
    }

    fn changes(&self, point: &[f64]) -> Vec<Revision> {
        let moved = self
            .weights
            .iter()
            .zip(point)
            .filter(|(weight, at)| weight.at(**at) != weight.at(weight.position()));
        moved
            .map(|(weight, &at)| Revision {
                path: weight.path.clone(),
                from: weight.value.clone(),
                to: weight.at(at),
            })
            .collect()
    }

    fn policy(&self, point: &[f64]) -> Result<Node, InputError> {
        let mut policy = self.pool[0].inputs.policies[self.side].1.clone();
        self.changes(point)
            .iter()
            .try_for_each(|change| policy.retune(&change.path, &change.to))
            .map(|()| policy)
    }

    fn seat(&self, opponent: &Opponent, point: &[f64]) -> Result<Simulation, InputError> {
        let mut inputs = opponent.inputs.clone();
        inputs.policies[self.side].1 = self.policy(point)?;
        Simulation::compile(inputs)
    }

    /// The opponent that is furthest behind its share of the generations.
    fn opponent_of(&self, generation: u64) -> &Opponent {
        let mut met = vec![0.0; self.pool.len()];
        let mut next = |round: u64| {
            let lead = |at: usize| met[at] - self.pool[at].share * (round + 1) as f64;
            let at = (0..met.len()).min_by(|&a, &b| lead(a).total_cmp(&lead(b))).unwrap_or(0);
            met[at] += 1.0;
            at
        };
        &self.pool[(0..=generation).fold(0, |_, round| next(round))]
    }

    /// `usual` is the budget that sizes a generation when time is the only
    /// limit. `heard` is told of each review.
    pub fn train(
        &self,
        batch: &Batch,
        usual: u64,
        progress: Progress,
        heard: &mut dyn FnMut(&Review),
    ) -> Result<Training, Error> {
        let [every, review] = REVIEW;
        let began = Instant::now();
        let round = every * POPULATION as u64 + review;
        let budget = if batch.playouts == Batch::MOST_PLAYOUTS { usual } else { batch.playouts };
        let each = (budget / (GENERATIONS / every * round + review))
            .clamp(CANDIDATE_PLAYOUTS[0], CANDIDATE_PLAYOUTS[1]);
        let has_time = || batch.max_time.is_none_or(|time| began.elapsed().mul_f64(1.0 + TEST_SHARE) < time);
        let mut search = Search::new(self.weights.iter().map(|weight| (weight.position(), weight.grain())));
        let mut best = (f64::MIN, self.start());
        let mut reviews = Vec::new();
        let mut generation = 0;
        let mut playouts = 0;
        let stopped = loop {
            let end = match () {
                () if playouts
                    + each * (POPULATION as u64 + review * (1 + u64::from(generation % every == 0)))
                    > batch.playouts =>
                {
                    Some(Stopped::Count)
                }
                () => (generation > 0 && !has_time()).then_some(Stopped::Time),
            };
            if generation % every == 0 || end.is_some() {
                let Some([merit, score, vp]) =
                    self.review(&search.mean, &part(batch, Purpose::Review, 0, each * review), progress)?
                else {
                    break Stopped::Interrupt;
                };
                playouts += each * review;
                let review = Review { generation, playouts, score, vp, kept: merit > best.0 };
                best = if review.kept { (merit, search.mean.clone()) } else { best };
                heard(&review);
                reviews.push(review);
            }
            if let Some(end) = end {
                break end;
            }
            let candidates = search.sample(&mut PlayoutKey::new(batch.seed, generation).dice(0, 0));
            let opponent = self.opponent_of(generation);
            let fitness = jobs::each(
                &candidates,
                &part(batch, Purpose::Generation, generation, each),
                |point, batch| {
                    Ok(Odds::of(&self.seat(opponent, point)?, batch, progress)?
                        .map(|odds| odds.merit_for(self.side)))
                },
            )?;
            if fitness.len() < candidates.len() {
                break Stopped::Interrupt;
            }
            search.learn(&candidates, &fitness);
            generation = generation + 1;
            playouts = playouts + each * POPULATION as u64;
        };
        let test = part(batch, Purpose::Test, 0, (playouts as f64 * TEST_SHARE / 2.0) as u64);
        let opponents =
            if stopped == Stopped::Interrupt { None } else { self.test(&best.1, &test, progress)? };
        let inputs = &self.pool[0].inputs;
        Ok(Training {
            subject: Subject::new(inputs, batch),
            side: inputs.header.sides[self.side].clone(),
            start: inputs.policies[self.side].0.clone(),
            weights: self.weights.len(),
            playouts,
            generations: generation,
            stopped: if opponents.is_some() { stopped } else { Stopped::Interrupt },
            reviews,
            changes: self.changes(&best.1),
            gain: opponents.as_ref().map(|matchups| {
                stats::weighted(matchups.iter().map(|matchup| (matchup.share, matchup.gain.interval())))
            }),
            opponents: opponents.unwrap_or_default(),
            policy: self.policy(&best.1)?,
        })
    }

    /// Plays each opponent for its share of a batch, on seeds of its own. `None` if it is interrupted.
    fn over_pool<R>(
        &self,
        batch: &Batch,
        play: impl Fn(&Opponent, &Batch) -> Result<Option<R>, Error>,
    ) -> Result<Option<Vec<R>>, Error> {
        let results = (0..).zip(&self.pool).map(|(at, opponent)| {
            let playouts = (batch.playouts as f64 * opponent.share).max(1.0) as u64;
            play(opponent, &Batch { playouts, seed: batch.seed + at, ..batch.clone() }).transpose()
        });
        results.collect::<Option<Result<_, _>>>().transpose()
    }

    /// The merit, score and VP of a point.
    fn review(&self, point: &[f64], batch: &Batch, progress: Progress) -> Result<Option<[f64; 3]>, Error> {
        let parts = self.over_pool(batch, |opponent, batch| {
            let figures = |odds: Odds| {
                [odds.merit_for(self.side), self.own(odds.score.interval()).value, odds.vp.mean]
                    .map(|figure| figure * opponent.share)
            };
            Ok(Odds::of(&self.seat(opponent, point)?, batch, progress)?.map(figures))
        })?;
        Ok(parts.map(|parts| [0, 1, 2].map(|at| parts.iter().map(|part| part[at]).sum())))
    }

    fn own(&self, score: Interval) -> Interval {
        [score, score.opposite()][self.side]
    }

    fn test(&self, point: &[f64], batch: &Batch, progress: Progress) -> Result<Option<Vec<Matchup>>, Error> {
        self.over_pool(batch, |opponent, batch| {
            let seats = [self.seat(opponent, &self.start())?, self.seat(opponent, point)?];
            let (played, differences) =
                pairing::play(&[seats[0].setup()?, seats[1].setup()?], false, batch, &mut |more| {
                    progress(2 * more)
                })?;
            let runs = seats.iter().zip(played).map(|(seat, played)| {
                Odds::new(seat.conclude(
                    batch,
                    played,
                    Timing { wall_seconds: 0.0, cpu_seconds: 0.0, threads: 1 },
                ))
            });
            let runs: Option<Vec<Odds>> = runs.collect::<Result<_, _>>()?;
            Ok(runs.map(|runs| Matchup {
                opponent: opponent.inputs.policies[self.side.enemy()].0.clone(),
                share: opponent.share,
                playouts: batch.playouts,
                before: self.own(runs[0].score.interval()),
                after: self.own(runs[1].score.interval()),
                gain: Diff::new(
                    differences.arms[0]
                        .change(Measure::Score)
                        .map(|change| change.times([1.0, -1.0][self.side])),
                ),
                vp: Diff::new(differences.arms[0].change(Measure::Vp)),
            }))
        })
    }
}

/// A batch of so many playouts, with no other limit. Its seed is hashed, so that a run of a seed that a
/// person would type repeats none of the training's games.
fn part(batch: &Batch, purpose: Purpose, number: u64, playouts: u64) -> Batch {
    let seed = StableHash::default().word(batch.seed).word(purpose as u64).word(number).finish() >> 12;
    Batch { seed, playouts, precision: None, max_time: None, ..batch.clone() }
}
