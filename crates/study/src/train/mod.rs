//! Improves one side's policy against a pool of opponents, and measures the gain on seeds that it never saw.

mod results;
mod search;

pub use results::{Matchup, Review, Revision, Training};

use crate::compare::{Comparison, Design};
use crate::experiment::{Plan, Progress, Provenance, Scenario};
use crate::runner::{Batch, Stopped};
use crate::trial::{Odds, Player};
use crate::{Band, Error, Simulation, jobs};
use sandtable_core::stats::{self, Bracket, Interval};
use sandtable_core::{PlayoutKey, Side, StableHash};
use sandtable_input::{InputError, Inputs, Node, Place, Ranged, Registry, Request, fold, unknown};
use search::{POPULATION, Search};
use std::time::Instant;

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
const TEST_SHARE: f64 = 0.2;
/// The least budget: one generation, with a review before and after.
const LEAST_PLAYOUTS: u64 = FEWEST_EACH * (POPULATION as u64 + 2 * REVIEW_SIZE);

/// What to train. The request's policy for that side is the start, and those for the other are the opponents.
/// Without any, the opponents are the built-in policies but `random`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainOptions {
    /// The side whose policy is trained.
    pub side: String,
    /// The weights, or tables of weights, to train. With none, all are.
    pub only: Vec<String>,
}

impl TrainOptions {
    /// Trains every weight of a side's policy.
    pub fn new(side: impl Into<String>) -> TrainOptions {
        TrainOptions { side: side.into(), only: Vec::new() }
    }

    /// Trains just these weights or tables of weights, such as `artillery`.
    #[must_use]
    pub fn with_only(self, paths: impl IntoIterator<Item = impl Into<String>>) -> TrainOptions {
        TrainOptions { only: paths.into_iter().map(Into::into).collect(), ..self }
    }
}

struct Opponent {
    /// With the starting policy on the trained side.
    game: Simulation,
    /// Of the playouts.
    share: f64,
}

/// A training whose policies and weights have been checked. Its batch's playouts are the search's budget.
pub struct TrainPlan {
    side: Side,
    weights: Vec<Ranged>,
    /// At least one.
    pool: Vec<Opponent>,
}

/// Loads the scenario, and checks each opponent and both ends of every weight's range.
pub fn plan(registry: &Registry, request: &Request, options: &TrainOptions) -> Result<TrainPlan, Error> {
    let mut request = request.clone();
    let policies = request.take_policies(registry)?;
    let scenario = Scenario::load(registry, &request, Band::default())?;
    let side = scenario.side("--side", &options.side)?;
    let base = &scenario.base;
    let player = |side, name: &str| Player::read(registry, &request, base, side, name);
    let start = match &policies[side][..] {
        [] => base.clone(),
        [name] => player(side, name)?.join(base)?,
        _ => {
            let side = &base.inputs().header.sides[side];
            let cause = format!("training starts from one policy, and the {side} side has several");
            return Err(InputError::new(cause).into());
        }
    };
    let mut pool = Vec::new();
    for (name, share) in opponents(&policies[side.enemy()], registry.policy_names(base.inputs().system.name))
    {
        pool.push(Opponent { game: player(side.enemy(), &name)?.join(&start)?, share });
    }
    let plan = TrainPlan { side, weights: weights(start.inputs(), side, &options.only, registry)?, pool };
    for end in [0.0, 1.0] {
        let game = plan.game(&plan.pool[0], &vec![end; plan.weights.len()]);
        game.map_err(|error| error.or_help("narrow this weight's range"))?;
    }
    Ok(plan)
}

/// Those asked for, in equal shares. Or else the default has half, and the other built-in ones the rest.
fn opponents(asked: &[String], mut built_in: Vec<String>) -> Vec<(String, f64)> {
    if !asked.is_empty() {
        return asked.iter().map(|name| (name.clone(), 1.0 / asked.len() as f64)).collect();
    }
    built_in.retain(|name| name != Inputs::RANDOM_POLICY);
    let others = built_in.len() - 1;
    let share = |at: usize| match at {
        0 if others == 0 => 1.0,
        0 => 0.5,
        _ => 0.5 / others as f64,
    };
    built_in.into_iter().enumerate().map(|(at, name)| (name, share(at))).collect()
}

/// Those of a side's policy that `only` names, or all of them.
fn weights(
    inputs: &Inputs,
    side: Side,
    only: &[String],
    registry: &Registry,
) -> Result<Vec<Ranged>, InputError> {
    let mut weights = inputs.weights(side, registry)?;
    if weights.is_empty() {
        let help = "start from another with `--policy`, or give its figures ranges, as in `odds = { value = 50, range = [0, 100] }`";
        return Err(InputError::new(format!(
            "the policy `{}` has no weights to train",
            inputs.policies[side].0
        ))
        .help(help));
    }
    let covers = |part: &String, weight: &Ranged| {
        format!(".{}.", fold(&weight.path)).contains(&format!(".{}.", fold(part)))
    };
    if let Some(stray) = only.iter().find(|part| !weights.iter().any(|weight| covers(part, weight))) {
        let paths: Vec<&str> = weights.iter().map(|weight| weight.path.as_str()).collect();
        return Err(unknown("weight", stray, &paths));
    }
    weights.retain(|weight| only.is_empty() || only.iter().any(|part| covers(part, weight)));
    Ok(weights)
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

impl Plan for TrainPlan {
    type Result = Training;

    fn base(&self) -> &Simulation {
        &self.pool[0].game
    }

    fn default_playouts(&self) -> u64 {
        (BUDGET * self.base().inputs().header.playouts).max(LEAST_PLAYOUTS)
    }

    fn batches(&self) -> f64 {
        1.0 + TEST_SHARE
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Training, Error> {
        self.play_with_reviews(batch, progress, &mut |_| {})
    }
}

impl TrainPlan {
    /// Every file on disk that the scenario and the policies were read from.
    pub fn input_files(&self) -> Vec<std::path::PathBuf> {
        self.pool.iter().flat_map(|opponent| opponent.game.inputs().files.iter().cloned()).collect()
    }

    /// As [`Plan::play`], and tells `on_review` of each review.
    pub fn play_with_reviews(
        &self,
        batch: &Batch,
        progress: Progress,
        on_review: &mut dyn FnMut(&Review),
    ) -> Result<Training, Error> {
        let too_few = format!("training needs at least {LEAST_PLAYOUTS} playouts, for one generation");
        Place::new("-n").require(batch.playouts >= LEAST_PLAYOUTS, too_few)?;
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
        let mut policy = self.base().inputs().policies[self.side].1.clone();
        for change in self.changes(point) {
            policy.retune(&change.path, &change.to)?;
        }
        Ok(policy)
    }

    /// The policy at a point, against an opponent.
    fn game(&self, opponent: &Opponent, point: &[f64]) -> Result<Simulation, InputError> {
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
        let budget =
            if batch.playouts == Batch::MOST_PLAYOUTS { self.default_playouts() } else { batch.playouts };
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
        let mut search = Search::new(self.weights.iter().map(|weight| (weight.position(), weight.grain())));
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
            let candidates = search.sample(&mut PlayoutKey::new(batch.seed, course.generations).dice(0, 0));
            let opponent = &self.pool[next_opponent()];
            let generation = part(batch, Purpose::Generation, course.generations, each);
            let fitness = jobs::each(&candidates, &generation, |point, batch| {
                Ok(Odds::of(&self.game(opponent, point)?, batch, progress)?
                    .map(|odds| odds.merit_for(self.side)))
            })?;
            if fitness.len() < candidates.len() {
                return Ok(Stopped::Interrupt);
            }
            search.learn(&candidates, &fitness);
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
