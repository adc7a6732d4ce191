//! What a run's folder is about, one scenario or a base with its arms, and what its record comes to.

use super::record::{GameRecord, Limits, RunRecord};
use crate::compare::{Comparison, Design, Differences, Sums};
use crate::fit::{self, Fit, PLAYERS_FILE};
use crate::runner::{Batch, Fault, Played, Stopped};
use crate::{Error, Run, Shard, Simulation};
use sandtable_core::{Layout, Tally};
use sandtable_input::{InputError, Setup, as_toml};

/// The base and its arms all start from the same one.
pub(super) const POSITION: &str = "inputs/position.toml";

/// One scenario, or a base with the arms that are compared with it.
#[derive(Clone, Copy)]
pub struct Experiment<'a> {
    /// The scenario.
    pub base: &'a Simulation,
    /// Empty for a plain run.
    pub arms: &'a [Simulation],
    /// `None` for a plain run.
    pub design: Option<&'a Design>,
}

/// What an experiment's playouts came to.
pub enum Results<'a> {
    /// Of one scenario.
    Run(Box<Run<'a>>),
    /// Of a base and its arms.
    Comparison(Box<Comparison<'a>>),
}

impl<'a> Results<'a> {
    /// The run, or the base.
    pub fn base(&self) -> &Run<'a> {
        match self {
            Results::Run(run) => run,
            Results::Comparison(comparison) => &comparison.base,
        }
    }

    /// The base first.
    pub(super) fn runs(&mut self) -> Vec<&mut Run<'a>> {
        match self {
            Results::Run(run) => vec![run],
            Results::Comparison(comparison) => {
                let arms = comparison.arms.iter_mut().map(|arm| &mut arm.run);
                std::iter::once(&mut comparison.base).chain(arms).collect()
            }
        }
    }

    /// The run or the base, with the fault that cut it short wherever that was.
    pub fn into_base(mut self) -> Run<'a> {
        let fault = self.runs().into_iter().find_map(|run| run.fault.take());
        match self {
            Results::Run(run) => Run { fault, ..*run },
            Results::Comparison(comparison) => Run { fault, ..comparison.base },
        }
    }
}

/// The scenario and both policies of the base, which is game 0, or of an arm.
pub(super) fn input_files(game: usize) -> [String; 3] {
    let arm = if game == 0 { String::new() } else { format!("arm-{game}-") };
    ["scenario", "first-policy", "second-policy"].map(|name| format!("inputs/{arm}{name}.toml"))
}

/// The stem of the names of a game's files of rows.
pub(super) fn rows_stem(game: usize) -> String {
    if game == 0 { "playouts".to_owned() } else { format!("playouts-arm-{game}") }
}

/// The file with all of a game's rows.
pub(super) fn rows_file(game: usize) -> String {
    rows_stem(game) + ".parquet"
}

impl<'a> Experiment<'a> {
    /// A plain run.
    pub fn alone(base: &'a Simulation) -> Experiment<'a> {
        Experiment { base, arms: &[], design: None }
    }

    fn simulations(self) -> impl Iterator<Item = &'a Simulation> {
        std::iter::once(self.base).chain(self.arms)
    }

    pub(super) fn setups(self) -> Result<Vec<&'a Setup>, InputError> {
        self.simulations().map(Simulation::setup).collect()
    }

    pub(super) fn layouts(self) -> Vec<&'a Layout> {
        self.simulations().map(Simulation::layout).collect()
    }

    pub(super) fn differences(self, sums: &Sums) -> Differences<'a> {
        let mut differences =
            Differences::new(&self.layouts(), self.design.is_some_and(|design| design.factorial));
        differences.absorb(sums);
        differences
    }

    /// The record of a run that has yet to start.
    pub(super) fn new_record(
        self,
        batch: &Batch,
        shard: Option<Shard>,
        rows: bool,
    ) -> Result<RunRecord, Error> {
        let game = |simulation: &Simulation| GameRecord {
            labels: simulation.inputs().labels(),
            input_hash: format!("{:016x}", simulation.inputs().hash()),
            warnings: Vec::new(),
            layout: simulation.layout().clone(),
            tally: Tally::new(simulation.layout()),
            fit: simulation.fit().map(|fit| Fit::clone(fit)),
        };
        let games: Vec<GameRecord> = self.simulations().map(game).collect();
        let has_outside_code = games.iter().any(|game| game.labels.has_outside_code());
        Ok(RunRecord {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            build: crate::checksum::build(self.base.inputs().build, has_outside_code)?,
            seed: batch.seed,
            band: [self.base.band().low, self.base.band().high],
            limits: Limits::of(batch),
            shard,
            stopped: Stopped::Interrupt,
            wall_seconds: 0.0,
            cpu_seconds: 0.0,
            threads: batch.thread_count(),
            rows: rows.then(Vec::new),
            design: self.design.cloned(),
            sums: self.differences(&Sums::default()).sums(),
            games,
        })
    }

    /// The file that keeps its fits, if it has any.
    pub(super) fn players_file(self) -> Option<String> {
        let has_fit = |simulation: &Simulation| {
            simulation.fit().is_some() || simulation.inputs().awaits_fit.contains(&true)
        };
        self.simulations().any(has_fit).then(|| format!("inputs/{PLAYERS_FILE}"))
    }

    /// Each file of its inputs, with its text. `record` is its own.
    pub(super) fn inputs(self, record: &RunRecord) -> Vec<(String, String)> {
        let texts = self.simulations().map(Simulation::inputs).flat_map(|inputs| {
            let [(_, first), (_, second)] = &inputs.policies;
            [&inputs.scenario, first, second].map(as_toml)
        });
        let fits: Vec<&Fit> =
            record.games.iter().flat_map(|game| &game.fit).filter(|fit| !fit.interrupted).collect();
        let players = self.players_file().map(|name| (name, fit::sealed(&fits, &record.build)));
        let position = self.base.inputs().position.as_ref();
        let position = position.map(|position| (POSITION.to_owned(), as_toml(&position.values)));
        (0..).flat_map(input_files).zip(texts).chain(players).chain(position).collect()
    }

    /// `fault` is what cut it short, with the place of its game. `audit` is for the command that shows it.
    pub(super) fn conclude(
        self,
        record: &RunRecord,
        fault: Option<(usize, Fault)>,
        audit: bool,
    ) -> Results<'a> {
        let batch = record.limits.set_on(Batch::new(1).with_seed(record.seed).with_audit(audit));
        let mut runs = self.simulations().zip(&record.games).enumerate().map(|(at, (simulation, game))| {
            let fault = fault.clone().filter(|(faulty, _)| *faulty == at).map(|(_, fault)| fault);
            let played = Played { tally: game.tally.clone(), stopped: record.stopped, fault };
            let mut run = simulation.conclude(&batch, played, record.timing());
            if let Some(shard) = record.shard {
                run.mark_as(shard, record.limits.playouts);
            }
            // They are this build's own, unless another build played it.
            run.summary.version.clone_from(&record.version);
            run.summary.input_hash.clone_from(&game.input_hash);
            run
        });
        let base = runs.next().expect("a record has its base");
        match self.design {
            None => Results::Run(Box::new(base)),
            Some(design) => {
                let differences = self.differences(&record.sums);
                Results::Comparison(Box::new(Comparison::new(base, runs.collect(), design, &differences)))
            }
        }
    }
}
