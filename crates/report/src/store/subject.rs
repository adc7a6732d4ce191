//! What a folder is about, one scenario or a base with its arms, and the files that its ledger comes to.

use super::ledger::{self, Entry, LEDGER, Ledger, Limits, Part};
use crate::folder::{self, Folder};
use crate::parquet::RowWriter;
use crate::{compare, run};
use sandtable_core::{Game, Tally};
use sandtable_input::as_toml;
use sandtable_study::compare::{Comparison, Design, Differences, Sums};
use sandtable_study::runner::{Batch, Fault, Played, Stopped};
use sandtable_study::{Error, Run, Shard, Simulation};
use std::path::Path;

pub const ROWS: &str = "playouts.parquet";

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub base: &'a Simulation,
    pub arms: &'a [Simulation],
    /// `None` for a plain run.
    pub design: Option<&'a Design>,
}

/// A subject that was read from a folder.
pub struct Loaded {
    pub(super) simulations: Vec<Simulation>,
    pub(super) design: Option<Design>,
}

impl Loaded {
    pub fn subject(&self) -> Subject<'_> {
        Subject { base: &self.simulations[0], arms: &self.simulations[1..], design: self.design.as_ref() }
    }
}

/// What a subject's playouts came to: a run, or a comparison with that run as its base.
pub enum Findings<'a> {
    Run(Box<Run<'a>>),
    Comparison(Box<Comparison<'a>>),
}

impl<'a> Findings<'a> {
    fn runs(&mut self) -> Vec<&mut Run<'a>> {
        match self {
            Findings::Run(run) => vec![run],
            Findings::Comparison(comparison) => {
                let arms = comparison.arms.iter_mut().map(|arm| &mut arm.run);
                std::iter::once(&mut comparison.base).chain(arms).collect()
            }
        }
    }

    /// The run or the base, with the fault that cut it short wherever that was.
    pub fn into_base(mut self) -> Run<'a> {
        let fault = self.runs().into_iter().find_map(|run| run.fault.take());
        match self {
            Findings::Run(run) => Run { fault, ..*run },
            Findings::Comparison(comparison) => Run { fault, ..comparison.base },
        }
    }
}

/// The scenario and both policies of the base, which is game 0, or of an arm.
pub fn input_files(game: usize) -> [String; 3] {
    let arm = if game == 0 { String::new() } else { format!("arm-{game}-") };
    ["scenario", "first-policy", "second-policy"].map(|name| format!("inputs/{arm}{name}.toml"))
}

impl<'a> Subject<'a> {
    pub fn alone(base: &'a Simulation) -> Subject<'a> {
        Subject { base, arms: &[], design: None }
    }

    fn simulations(self) -> impl Iterator<Item = &'a Simulation> {
        std::iter::once(self.base).chain(self.arms)
    }

    pub(super) fn games(self) -> Vec<&'a dyn Game> {
        self.simulations().map(Simulation::game).collect()
    }

    pub(super) fn differences(self, sums: &Sums) -> Differences<'a> {
        let mut differences =
            Differences::new(&self.games(), self.design.is_some_and(|design| design.factorial));
        differences.absorb(sums);
        differences
    }

    /// The ledger of a run that has yet to start.
    pub(super) fn ledger(self, batch: &Batch, shard: Option<Shard>, rows: bool) -> Result<Ledger, Error> {
        let entry = |simulation: &Simulation| Entry {
            labels: simulation.inputs().labels(),
            input_hash: format!("{:016x}", simulation.inputs().hash()),
            warnings: Vec::new(),
            layout: simulation.game().layout().clone(),
            tally: Tally::new(simulation.game().layout()),
        };
        let games: Vec<Entry> = self.simulations().map(entry).collect();
        Ok(Ledger {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            build: ledger::build(
                self.base.inputs().build,
                games.iter().any(|game| game.labels.has_outside_code()),
            )?,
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

    /// Each file of its inputs, with its text.
    pub(super) fn inputs(self) -> Vec<(String, String)> {
        let trees = self
            .simulations()
            .map(Simulation::inputs)
            .flat_map(|inputs| [&inputs.scenario, &inputs.policies[0].1, &inputs.policies[1].1].map(as_toml));
        (0..).flat_map(input_files).zip(trees).collect()
    }

    /// The files that can be drawn again from the others.
    pub(super) fn drawn_files(self) -> Vec<String> {
        if self.design.is_some() { compare::drawn_files() } else { run::drawn_files() }
    }

    /// Opens its folder, and tests that all its files can be written.
    pub(super) fn open(self, path: &Path, rows: bool) -> Result<Folder, Error> {
        let mut names = self.drawn_files();
        names.extend((0..=self.arms.len()).flat_map(input_files));
        names.extend([LEDGER].into_iter().chain(rows.then_some(ROWS)).map(str::to_owned));
        Folder::open(path, &names)
    }

    /// `fault` is what cut it short, with the place of its game. `audit` is for the command that shows it.
    pub(super) fn conclude(
        self,
        ledger: &Ledger,
        fault: Option<(usize, Fault)>,
        audit: bool,
    ) -> Findings<'a> {
        let batch = ledger.limits.set_on(Batch::new(1).with_seed(ledger.seed).with_audit(audit));
        let mut runs = self.simulations().zip(&ledger.games).enumerate().map(|(at, (simulation, entry))| {
            let fault = fault.clone().filter(|(game, _)| *game == at).map(|(_, fault)| fault);
            let played = Played { tally: entry.tally.clone(), stopped: ledger.stopped, fault };
            let mut run = simulation.conclude(&batch, played, ledger.timing());
            if let Some(shard) = ledger.shard {
                run.mark_as(shard, ledger.limits.playouts);
            }
            if !simulation.can_play() {
                run.summary.version.clone_from(&ledger.version);
                run.summary.input_hash.clone_from(&entry.input_hash);
                run.summary.warnings.clone_from(&entry.warnings);
            }
            run
        });
        let base = runs.next().expect("a ledger has its base");
        match self.design {
            None => Findings::Run(Box::new(base)),
            Some(design) => {
                let differences = self.differences(&ledger.sums);
                Findings::Comparison(Box::new(Comparison::new(base, runs.collect(), design, &differences)))
            }
        }
    }

    pub(super) fn draw(self, findings: &Findings, folder: &mut Folder) -> Result<(), Error> {
        match (findings, self.design) {
            (Findings::Comparison(comparison), Some(design)) => compare::draw(comparison, design, folder),
            (Findings::Comparison(comparison), None) => run::draw(&comparison.base, folder),
            (Findings::Run(found), _) => run::draw(found, folder),
        }
    }

    /// Writes the finished folder. `rows` has been given all the rows, if any are kept.
    pub(super) fn publish(
        self,
        findings: &mut Findings,
        mut ledger: Ledger,
        (inputs, rows): (&[(String, String)], Option<RowWriter>),
        mut folder: Folder,
    ) -> Result<(), Error> {
        if let Some(rows) = rows {
            let failed = |cause: &dyn std::fmt::Display| folder::failure(&folder.path().join(ROWS), cause);
            let file = rows.finish().map_err(|error| failed(&error))?;
            let checksum = ledger::checksum(file).map_err(|error| failed(&error))?;
            ledger.rows = Some(vec![Part { file: ROWS.to_owned(), checksum }]);
        }
        for (entry, run) in ledger.games.iter_mut().zip(findings.runs()) {
            entry.warnings.clone_from(&run.summary.warnings);
        }
        inputs.iter().try_for_each(|(name, text)| folder.keep(name, Ok::<_, String>(text)))?;
        folder.keep(LEDGER, ledger.to_bytes())?;
        self.draw(findings, &mut folder)?;
        folder.publish()
    }
}
