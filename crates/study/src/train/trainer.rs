//! The search of a training, its reviews, and its last test.

use super::results::{Matchup, Review, Revision, Training};
use crate::compare::{Comparison, Design};
use crate::experiment::{Progress, Provenance};
use crate::runner::{Batch, Stopped};
use crate::search::Search;
use crate::trial::Odds;
use crate::{Error, Simulation, jobs};
use sandtable_core::stats::{self, Bracket, Interval};
use sandtable_core::{PlayoutKey, Side, StableHash};
use sandtable_input::{InputError, Node, Place, Ranged};
use std::time::Instant;

/// The candidates of a generation, and how far they first lie from the start, as a share of each range.
const POPULATION: usize = 32;
const SPREAD: f64 = 0.2;
/// By default, the search plays so many times the scenario's own playouts.
const BUDGET: u64 = 4;
/// A budget is cut into about this many generations.
const GENERATIONS: u64 = 27;
/// The fewest and the most playouts of a candidate.
const FEWEST_EACH: u64 = 10;
const MOST_EACH: u64 = 400;
/// The search's mean is reviewed after every so many generations.
const REVIEW_EVERY: u64 = 3;
/// A review has the playouts of so many candidates.
const REVIEW_SIZE: u64 = 12;
/// The last test may cost this share of what the search did.
pub(super) const TEST_SHARE: f64 = 0.2;
/// The least budget: one generation, with a review before and after.
const LEAST_PLAYOUTS: u64 = FEWEST_EACH * (POPULATION as u64 + 2 * REVIEW_SIZE);

pub(super) fn default_playouts(game: &Simulation) -> u64 {
    (BUDGET * game.inputs().header.playouts).max(LEAST_PLAYOUTS)
}

pub(super) fn check_budget(batch: &Batch) -> Result<(), InputError> {
    let too_few = format!("training needs at least {LEAST_PLAYOUTS} playouts, for one generation");
    Place::new("-n").require(batch.playouts >= LEAST_PLAYOUTS, too_few)
}

pub(super) struct Opponent {
    /// With the starting policy on the trained side.
    pub game: Simulation,
    /// Of the playouts.
    pub share: f64,
}

/// One side's policy, and those that it is to meet.
pub(super) struct Trainer {
    pub side: Side,
    /// The starting policy, or the greatest member of a mix.
    pub policy: Node,
    pub weights: Vec<Ranged>,
    /// At least one.
    pub pool: Vec<Opponent>,
}

/// What a seed is used for.
#[derive(Clone, Copy)]
enum Purpose {
    Generation,
    Review,
    Test,
}

/// A batch of so many playouts, with no other limit. Its seed is hashed, so that a run of a seed that a
/// person would type repeats none of the training's games.
fn part(batch: &Batch, purpose: Purpose, number: u64, playouts: u64) -> Batch {
    let seed = StableHash::default().word(batch.seed).word(purpose as u64).word(number).finish() >> 12;
    Batch { seed, playouts, precision: None, max_time: None, ..batch.clone() }
}

/// How far a search has come. A point has each weight's position in its range, from 0 to 1.
struct Course {
    generations: u64,
    playouts: u64,
    reviews: Vec<Review>,
    best: Vec<f64>,
    best_merit: f64,
}

impl Trainer {
    fn base(&self) -> &Simulation {
        &self.pool[0].game
    }

    /// Searches and tests, and tells `on_review` of each review.
    pub fn train(
        &self,
        batch: &Batch,
        progress: Progress,
        on_review: &mut dyn FnMut(&Review),
    ) -> Result<Training, Error> {
        let mut course = Course {
            generations: 0,
            playouts: 0,
            reviews: Vec::new(),
            best: self.start(),
            best_merit: f64::MIN,
        };
        let stopped = self.search(&mut course, batch, progress, on_review)?;
        let test = part(batch, Purpose::Test, 0, (course.playouts as f64 * TEST_SHARE / 2.0) as u64);
        let tested = match stopped {
            Stopped::Interrupt => None,
            _ => {
                self.over_pool(&test, |opponent, batch| self.test(&course.best, opponent, batch, progress))?
            }
        };
        let inputs = self.base().inputs();
        Ok(Training {
            provenance: Provenance::new(inputs, batch),
            side: inputs.header.sides[self.side].clone(),
            start: inputs.policies[self.side].0.clone(),
            weights: self.weights.len(),
            playouts: course.playouts,
            generations: course.generations,
            stopped: if tested.is_some() { stopped } else { Stopped::Interrupt },
            reviews: course.reviews,
            changes: self.changes(&course.best),
            gain: tested.as_deref().map(|tested| self.gain(tested)),
            opponents: tested.into_iter().flatten().map(|(matchup, _)| matchup).collect(),
            policy: self.policy(&course.best)?,
        })
    }

    fn start(&self) -> Vec<f64> {
        self.weights.iter().map(Ranged::position).collect()
    }

    fn changes(&self, point: &[f64]) -> Vec<Revision> {
        let revision = |(weight, &at): (&Ranged, &f64)| {
            let to = Some(weight.at(at)).filter(|to| *to != weight.at(weight.position()))?;
            Some(Revision { path: weight.path.clone(), from: weight.value.clone(), to })
        };
        self.weights.iter().zip(point).filter_map(revision).collect()
    }

    fn policy(&self, point: &[f64]) -> Result<Node, InputError> {
        let changes = self.changes(point);
        // A mix that is not improved on stays whole.
        let mut policy =
            if changes.is_empty() { &self.base().inputs().policies[self.side].1 } else { &self.policy }
                .clone();
        for change in changes {
            policy.retune(&change.path, &change.to)?;
        }
        Ok(policy)
    }

    /// The policy at a point, against an opponent.
    pub fn game(&self, opponent: &Opponent, point: &[f64]) -> Result<Simulation, InputError> {
        opponent.game.with_policy(self.side, self.policy(point)?)
    }

    /// The opponents of the generations in turn. Each is the one that is furthest behind its share.
    fn schedule(&self) -> impl FnMut() -> usize {
        let mut met = vec![0.0; self.pool.len()];
        let mut rounds = 0.0;
        move || {
            rounds += 1.0;
            let lead = |at: usize| met[at] - self.pool[at].share * rounds;
            let at = (0..met.len()).min_by(|&a, &b| lead(a).total_cmp(&lead(b))).unwrap_or(0);
            met[at] += 1.0;
            at
        }
    }

    /// The playouts of a candidate. Where time is the only limit, they are those of the default budget.
    fn playouts_each(&self, batch: &Batch) -> u64 {
        let budget = if batch.playouts == Batch::MOST_PLAYOUTS {
            default_playouts(self.base())
        } else {
            batch.playouts
        };
        let candidates = GENERATIONS * POPULATION as u64 + (GENERATIONS / REVIEW_EVERY + 1) * REVIEW_SIZE;
        (budget / candidates).clamp(FEWEST_EACH, MOST_EACH)
    }

    /// Plays generations until a limit is reached, and says which.
    fn search(
        &self,
        course: &mut Course,
        batch: &Batch,
        progress: Progress,
        on_review: &mut dyn FnMut(&Review),
    ) -> Result<Stopped, Error> {
        let began = Instant::now();
        let is_late = || batch.max_time.is_some_and(|time| began.elapsed().mul_f64(1.0 + TEST_SHARE) >= time);
        let each = self.playouts_each(batch);
        let reviews = part(batch, Purpose::Review, 0, each * REVIEW_SIZE);
        let mut search =
            Search::new(self.weights.iter().map(|weight| (weight.position(), weight.grain())), SPREAD);
        let mut next_opponent = self.schedule();
        loop {
            let is_review_due = course.generations.is_multiple_of(REVIEW_EVERY);
            // There must be playouts left for a last review.
            let cost = each * POPULATION as u64 + reviews.playouts * (1 + u64::from(is_review_due));
            let end = match course.playouts + cost > batch.playouts {
                true => Some(Stopped::Count),
                false => (course.generations > 0 && is_late()).then_some(Stopped::Time),
            };
            if is_review_due || end.is_some() {
                let Some(review) = self.review(course, &search.mean, &reviews, progress)? else {
                    return Ok(Stopped::Interrupt);
                };
                on_review(&review);
                course.reviews.push(review);
            }
            if let Some(end) = end {
                return Ok(end);
            }
            let candidates =
                search.sample(POPULATION, &mut PlayoutKey::new(batch.seed, course.generations).dice(0, 0));
            let opponent = &self.pool[next_opponent()];
            let generation = part(batch, Purpose::Generation, course.generations, each);
            let fitness = jobs::each(&candidates, &generation, |point, batch| {
                Ok(Odds::of(&self.game(opponent, point)?, batch, progress)?
                    .map(|odds| odds.merit_for(self.side)))
            })?;
            if fitness.len() < candidates.len() {
                return Ok(Stopped::Interrupt);
            }
            search.learn(&candidates, &fitness, 1.0);
            course.generations += 1;
            course.playouts += each * POPULATION as u64;
        }
    }

    /// Plays each opponent for its share of a batch, on seeds of its own. `None` if it is interrupted.
    fn over_pool<R>(
        &self,
        batch: &Batch,
        play: impl Fn(&Opponent, &Batch) -> Result<Option<R>, Error>,
    ) -> Result<Option<Vec<R>>, Error> {
        let mut results = Vec::new();
        for (at, opponent) in (0..).zip(&self.pool) {
            let playouts = (batch.playouts as f64 * opponent.share).max(1.0) as u64;
            let Some(result) = play(opponent, &Batch { playouts, seed: batch.seed + at, ..batch.clone() })?
            else {
                return Ok(None);
            };
            results.push(result);
        }
        Ok(Some(results))
    }

    /// Plays a point against the whole pool, and keeps it if it is the best so far.
    fn review(
        &self,
        course: &mut Course,
        point: &[f64],
        batch: &Batch,
        progress: Progress,
    ) -> Result<Option<Review>, Error> {
        let played =
            self.over_pool(batch, |opponent, batch| Odds::of(&self.game(opponent, point)?, batch, progress))?;
        let Some(played) = played else { return Ok(None) };
        let mean = |figure: &dyn Fn(&Odds) -> f64| -> f64 {
            played.iter().zip(&self.pool).map(|(odds, opponent)| figure(odds) * opponent.share).sum()
        };
        let merit = mean(&|odds| odds.merit_for(self.side));
        let kept = merit > course.best_merit;
        if kept {
            course.best = point.to_vec();
            course.best_merit = merit;
        }
        course.playouts += batch.playouts;
        Ok(Some(Review {
            generation: course.generations,
            playouts: course.playouts,
            score: mean(&|odds| odds.bracket.for_side(self.side).least.value),
            vp: mean(&|odds| odds.vp.mean),
            kept,
        }))
    }

    /// Compares a point with the start. Also gives the change in the first side's score.
    fn test(
        &self,
        point: &[f64],
        opponent: &Opponent,
        batch: &Batch,
        progress: Progress,
    ) -> Result<Option<(Matchup, Bracket)>, Error> {
        let trained = [self.game(opponent, point)?];
        let design = Design { asked: vec!["trained".to_owned()], factorial: false, arms: Vec::new() };
        let Comparison { base, arms, .. } =
            Comparison::play(&opponent.game, &trained, &design, batch, progress)?;
        let own = |run: &crate::Run| {
            Bracket::of(run.simulation.layout(), &run.tally).for_side(self.side).interval()
        };
        let matchup = Matchup {
            opponent: opponent.game.inputs().policies[self.side.enemy()].0.clone(),
            share: opponent.share,
            playouts: batch.playouts,
            before: own(&base),
            after: own(&arms[0].run),
            gain: arms[0].delta.score.for_side(self.side),
            vp: arms[0].delta.vp,
        };
        Ok((base.summary.stopped != Stopped::Interrupt).then_some((matchup, arms[0].score_change)))
    }

    /// In the trained side's own score, over the pool.
    fn gain(&self, tested: &[(Matchup, Bracket)]) -> Interval {
        let sum = |part: fn(&Bracket) -> Interval| {
            stats::weighted(tested.iter().map(|(matchup, change)| (matchup.share, part(change))))
        };
        let change =
            Bracket { central: sum(|it| it.central), least: sum(|it| it.least), most: sum(|it| it.most) };
        change.interval().times([1.0, -1.0][self.side])
    }
}
