//! A run read back from its folder, whether it finished or not and whichever build played it.

use super::ledger::{self, Entry, LEDGER, Ledger, Limits, damaged, place};
use super::subject::{Findings, Loaded, input_files};
use crate::folder::{CHECKPOINT, Folder, MANIFEST, failure};
use crate::parquet::{self, RowWriter};
use crate::run::{SUMMARY, TALLY};
use indexmap::IndexMap;
use rayon::prelude::*;
use sandtable_core::scene::Scene;
use sandtable_core::{Layout, Tally};
use sandtable_input::{InputError, Inputs, Labels, Registry, decode};
use sandtable_study::runner::Stopped;
use sandtable_study::{Error, Simulation};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::path::{Path, PathBuf};

pub struct Stored {
    /// The run's folder.
    pub(super) path: PathBuf,
    /// Where the ledger is: the folder, or its checkpoint.
    home: PathBuf,
    pub(super) ledger: Ledger,
}

impl Stored {
    /// Whether sandtable has left any results in a folder.
    pub(super) fn is_in(path: &Path) -> bool {
        [path.join(CHECKPOINT).join(LEDGER), path.join(LEDGER), path.join(MANIFEST)]
            .iter()
            .any(|file| file.exists())
    }

    /// A checkpoint is newer than the finished files beside it.
    pub fn open(path: &Path) -> Result<Stored, InputError> {
        let home =
            [path.join(CHECKPOINT), path.to_owned()].into_iter().find(|home| home.join(LEDGER).exists());
        let refusal = |cause: &str| Err(place(path).error(cause));
        let ledger = match &home {
            Some(home) => Ledger::read(&home.join(LEDGER))?,
            None if !path.exists() => return refusal("there is no such folder"),
            None if !path.is_dir() => return refusal("it is a file; give the folder that --out named"),
            None if path.join(TALLY).exists() => from_summary(path)?,
            None => return refusal("it holds no ledger.json, which `run` and `compare` write"),
        };
        Ok(Stored { home: home.unwrap_or(path.to_owned()), path: path.to_owned(), ledger })
    }

    pub fn is_checkpoint(&self) -> bool {
        self.home != self.path
    }

    fn has_outside_code(&self) -> bool {
        self.ledger.games.iter().any(|game| game.labels.has_outside_code())
    }

    /// The name that this build would write in its ledger.
    pub(super) fn own_build(&self, registry: &Registry) -> Result<String, InputError> {
        ledger::build(registry.build, self.has_outside_code()).map_err(|error| place(&self.path).error(error))
    }

    /// Whether this build would play what it holds.
    pub fn is_ours(&self, registry: &Registry) -> bool {
        self.own_build(registry).is_ok_and(|build| build == self.ledger.build)
    }

    /// Its scenarios. Those of another build are not compiled, as their rules may have changed since.
    pub fn load(&self, registry: &Registry) -> Result<Loaded, InputError> {
        let is_ours = self.is_ours(registry);
        if self.ledger.played() == 0 || self.is_checkpoint() && !is_ours {
            let (cause, help) = match is_ours {
                true => ("it holds no playouts yet", "repeat its command with --resume"),
                false => {
                    ("another build left it unfinished", "use the build that started it, or run it afresh")
                }
            };
            return Err(place(&self.path).error(cause).help(help));
        }
        let load = |(at, entry): (usize, &Entry)| {
            let files = input_files(at).map(|name| self.home.join(name));
            let inputs = Inputs::restore(&files, &entry.labels, registry)?;
            let simulation = if !is_ours {
                let drawn = self.ledger.design.is_none().then(|| read::<Exact>(&self.path.join(TALLY)));
                let scene = drawn.transpose()?.map(|exact| exact.scene).unwrap_or_default();
                Simulation::archived(inputs, entry.layout.clone(), scene)
            } else if format!("{:016x}", inputs.hash()) == entry.input_hash {
                Simulation::compile(inputs)?
            } else {
                return Err(damaged(&self.home.join("inputs"), "these are not the values that were played"));
            };
            Ok(simulation.with_band(self.ledger.band()))
        };
        let loaded: Vec<_> = self.ledger.games.par_iter().enumerate().map(load).collect();
        Ok(Loaded {
            simulations: loaded.into_iter().collect::<Result<_, _>>()?,
            design: self.ledger.design.clone(),
        })
    }

    fn parts(&self) -> impl Iterator<Item = (PathBuf, &str)> {
        self.ledger.rows.iter().flatten().map(|part| (self.home.join(&part.file), part.checksum.as_str()))
    }

    pub(super) fn check_rows(&self) -> Result<(), InputError> {
        self.parts().try_for_each(|(path, expected)| match File::open(&path).and_then(ledger::checksum) {
            Ok(found) if found == expected => Ok(()),
            Ok(_) => Err(damaged(&path, "its checksum is not the one in the ledger")),
            Err(error) => Err(damaged(&path, error)),
        })
    }

    /// Adds its rows, which have been checked, to the file that will be called `target`.
    pub(super) fn pour_rows(&self, writer: &mut RowWriter, target: &Path) -> Result<(), Error> {
        for (path, _) in self.parts() {
            for rows in
                parquet::read(&self.ledger.games[0].layout, &path).map_err(|error| damaged(&path, error))?
            {
                let rows = rows.map_err(|error| damaged(&path, error))?;
                writer.add(&rows).map_err(|error| failure(target, error))?;
            }
        }
        Ok(())
    }

    /// Draws its tables, charts and pages again. A run that was killed becomes one that was interrupted.
    pub fn redraw<'a>(&self, loaded: &'a Loaded) -> Result<Findings<'a>, Error> {
        let subject = loaded.subject();
        let mut folder = match self.is_checkpoint() {
            true => subject.open(&self.path, self.ledger.rows.is_some())?,
            false => Folder::open(&self.path, &subject.drawn_files())?,
        };
        // It was read before the lock was taken.
        if Stored::open(&self.path)?.ledger.to_bytes().ok() != self.ledger.to_bytes().ok() {
            return Err(failure(&self.path, "another sandtable has just written to it; try again"));
        } else if self.is_checkpoint() {
            self.check_rows()?;
            return super::merge::join(subject, self.ledger.clone(), std::slice::from_ref(self), folder);
        }
        let findings = subject.conclude(&self.ledger, None, false);
        subject.draw(&findings, &mut folder)?;
        folder.publish_beside()?;
        Ok(findings)
    }
}

/// `tally.json`.
#[derive(Deserialize)]
struct Exact {
    format: u32,
    layout: Layout,
    scene: Scene,
    tally: Tally,
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, InputError> {
    let bytes = std::fs::read(path).map_err(|error| damaged(path, error))?;
    serde_json::from_str(&decode(&bytes)).map_err(|error| damaged(path, error))
}

/// A run folder with no ledger has enough to be drawn again, though not to be played on.
fn from_summary(path: &Path) -> Result<Ledger, InputError> {
    #[derive(Deserialize)]
    struct Summary {
        format: u32,
        version: String,
        scenario: String,
        input_hash: String,
        variants: Vec<String>,
        set: IndexMap<String, String>,
        policies: IndexMap<String, String>,
        seed: u64,
        playouts: u64,
        stopped: Stopped,
        fingerprint: String,
        shard: Option<sandtable_study::Shard>,
        band: IndexMap<String, f64>,
        warnings: Vec<String>,
        timing: IndexMap<String, f64>,
    }
    let (summary, exact): (Summary, Exact) = (read(&path.join(SUMMARY))?, read(&path.join(TALLY))?);
    let Exact { layout, tally, .. } = exact;
    if summary.format != 1 || exact.format != 1 {
        return Err(place(path).error("it holds a run of a newer format").help("upgrade sandtable"));
    } else if summary.shard.is_some() {
        return Err(damaged(path, "its ledger.json is missing"));
    } else if (summary.playouts, &summary.fingerprint)
        != (tally.playouts, &format!("{:016x}", tally.fingerprint))
    {
        return Err(damaged(path, "tally.json and summary.json are not of one run"));
    }
    let figure = |table: &IndexMap<String, f64>, key: &str| table.get(key).copied().unwrap_or_default();
    let labels = Labels {
        scenario: summary.scenario,
        variants: summary.variants,
        set: summary.set,
        policies: layout
            .sides
            .each_ref()
            .map(|side| summary.policies.get(&side.id).cloned().unwrap_or_default()),
        outside_policies: [false; 2],
        outside_rules: false,
    };
    let ledger = Ledger {
        build: format!("{} with no ledger", summary.version),
        version: summary.version,
        seed: summary.seed,
        band: ["low", "high"].map(|key| figure(&summary.band, key)),
        limits: Limits { playouts: summary.playouts, precision: None, max_time: None },
        shard: None,
        stopped: summary.stopped,
        wall_seconds: figure(&summary.timing, "wall_seconds"),
        cpu_seconds: figure(&summary.timing, "cpu_seconds"),
        threads: figure(&summary.timing, "threads") as usize,
        rows: None,
        design: None,
        sums: Default::default(),
        games: vec![Entry {
            labels,
            input_hash: summary.input_hash,
            warnings: summary.warnings,
            layout,
            tally,
        }],
    };
    ledger.checked(&path.join(TALLY))
}
