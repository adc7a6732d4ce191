//! Improves one side's policy against a pool of opponents, and measures the gain on seeds that it never saw.

mod results;
mod trainer;

pub use results::{Matchup, Review, Revision, Training};

use crate::experiment::{Plan, Progress, Scenario};
use crate::fit::Fitter;
use crate::runner::Batch;
use crate::trial::Player;
use crate::{Band, Error, Simulation};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::{InputError, Inputs, Limits, Node, Ranged, Registry, Request, fold, unknown};
use trainer::{Opponent, TEST_SHARE, Trainer};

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

/// A training whose policies and weights have been checked. Its batch's playouts are the search's budget.
pub struct TrainPlan<'a> {
    scenario: Scenario<'a>,
    side: Side,
    only: Vec<String>,
    start: Player,
    /// Each with its share of the playouts.
    opponents: Vec<(Player, f64)>,
    /// Whether any of them is `fitted`.
    needs_fit: bool,
    files: Vec<std::path::PathBuf>,
}

/// Loads the scenario, and checks each opponent and both ends of every weight's range.
pub fn plan<'a>(
    registry: &'a Registry,
    request: &Request,
    options: &TrainOptions,
) -> Result<TrainPlan<'a>, Error> {
    let mut request = request.clone();
    let policies = request.take_policies(registry)?;
    let scenario = Scenario::load(registry, &request, Band::default())?;
    let side = scenario.side("--side", &options.side)?;
    let inputs = scenario.base.inputs();
    let start = match &policies[side][..] {
        [] => &inputs.policies[side].0,
        [name] => name,
        _ => {
            let side = &inputs.header.sides[side];
            let cause = format!("training starts from one policy, and the {side} side has several");
            return Err(InputError::new(cause).into());
        }
    };
    let named =
        opponents(&policies[side.enemy()], registry.quick_policy_names(inputs.system.name, inputs.effort));
    let needs_fit =
        named.iter().map(|(name, _)| name).chain([start]).any(|name| name == Inputs::FITTED_POLICY);
    let read = |side, name: &str| Player::read(registry, &request, &scenario.base, side, name);
    let start = read(side, start)?;
    let opponents = named.iter().map(|(name, share)| Ok((read(side.enemy(), name)?, *share)));
    let opponents = opponents.collect::<Result<_, InputError>>()?;
    let plan = TrainPlan {
        scenario,
        side,
        only: options.only.clone(),
        start,
        opponents,
        needs_fit,
        files: Vec::new(),
    };

    let trainer = plan.trainer(&plan.scenario.base)?;
    for end in [0.0, 1.0] {
        let game = trainer.game(&trainer.pool[0], &vec![end; trainer.weights.len()]);
        game.map_err(|error| error.or_help("narrow this weight's range"))?;
    }
    let files =
        trainer.pool.iter().flat_map(|opponent| opponent.game.inputs().files.iter().cloned()).collect();
    Ok(TrainPlan { files, ..plan })
}

impl Plan for TrainPlan<'_> {
    type Result = Training;

    fn base(&self) -> &Simulation {
        &self.scenario.base
    }

    fn default_playouts(&self) -> u64 {
        trainer::default_playouts(self.base())
    }

    fn batches(&self) -> f64 {
        1.0 + TEST_SHARE
    }

    fn play(&self, batch: &Batch, progress: Progress) -> Result<Training, Error> {
        self.play_with_reviews(batch, progress, &mut |_| {})
    }
}

impl TrainPlan<'_> {
    /// Every file on disk that the scenario and the policies were read from.
    pub fn input_files(&self) -> Vec<std::path::PathBuf> {
        self.files.clone()
    }

    /// As [`Plan::play`], and tells `on_review` of each review.
    pub fn play_with_reviews(
        &self,
        batch: &Batch,
        progress: Progress,
        on_review: &mut dyn FnMut(&Review),
    ) -> Result<Training, Error> {
        trainer::check_budget(batch)?;
        let fitter = Fitter::new(self.scenario.registry, batch);
        let base = if self.needs_fit { fitter.seat(self.base())? } else { self.base().clone() };
        self.trainer(&base)?.train(batch, progress, on_review)
    }

    /// `base` has the players that `fitted` stands for.
    fn trainer(&self, base: &Simulation) -> Result<Trainer, InputError> {
        let start = self.start.or_fitted(base).join(base)?;
        let mut faults = Diagnostics::default();
        let members = start.inputs().policies[self.side].1.members(&mut faults);
        let limits = Limits::of(start.inputs().system.name, self.scenario.registry)?;
        let offered = start.board()?.choices(self.side);
        let role = start.board()?.role(self.side);
        let with_weights = faults.first_fault(members)?.into_iter().rev().map(|member| {
            let weights = limits.figures(start.inputs(), self.side, role, &member.policy, &offered);
            (member.share, member.policy, weights)
        });
        let greatest =
            with_weights.filter(|(.., weights)| !weights.is_empty()).max_by_key(|(share, ..)| *share);
        let (_, policy, weights): (_, Node, _) =
            greatest.ok_or_else(|| no_weights(start.inputs(), self.side))?;
        let pool = self.opponents.iter().map(|(player, share)| {
            Ok(Opponent { game: player.or_fitted(base).join(&start)?, share: *share })
        });
        Ok(Trainer {
            side: self.side,
            policy,
            weights: named_by(weights, &self.only)?,
            pool: pool.collect::<Result<_, InputError>>()?,
        })
    }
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

fn no_weights(inputs: &Inputs, side: Side) -> InputError {
    let help = "start from another with `--policy`, or give its figures ranges, as in `odds = { value = 50, range = [0, 100] }`";
    InputError::new(format!("the policy `{}` has no weights to train", inputs.policies[side].0)).help(help)
}

/// The weights that `only` names, or all of them.
fn named_by(mut weights: Vec<Ranged>, only: &[String]) -> Result<Vec<Ranged>, InputError> {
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
