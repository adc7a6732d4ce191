//! A run read back from its folder, whether it finished or not and whichever build played it.

use super::checkpoint::CHECKPOINT;
use super::experiment::{Experiment, POSITION, Results, input_files, rows_file};
use super::folder::Folder;
use super::lock::Lock;
use super::manifest::MANIFEST;
use super::parquet::{self, RowWriter};
use super::publish::{Publisher, Renderer, TALLY};
use super::record::{GameRecord, LEDGER, RunRecord, damaged, place};
use crate::checksum::checksum;
use crate::compare::Design;
use crate::{Error, Simulation};
use rayon::prelude::*;
use sandtable_core::scene::Scene;
use sandtable_core::{Description, Layout};
use sandtable_input::{InputError, Inputs, Registry, decode};
use serde::Deserialize;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The record of a run or a comparison, and where its other files are.
pub struct StoredRun {
    /// The run's folder.
    pub(super) path: PathBuf,
    /// Where the record is: the folder, or its checkpoint.
    home: PathBuf,
    pub(super) record: RunRecord,
}

/// The scenarios that a folder's playouts are of.
pub struct StoredInputs {
    simulations: Vec<Simulation>,
    design: Option<Design>,
}

impl StoredInputs {
    pub(super) fn experiment(&self) -> Experiment<'_> {
        Experiment { base: &self.simulations[0], arms: &self.simulations[1..], design: self.design.as_ref() }
    }

    /// Whether this build would play what the folder holds. If not, it can only draw it.
    pub fn can_play(&self) -> bool {
        self.simulations[0].can_play()
    }
}

/// A folder that was drawn again.
pub struct Redrawn<'a> {
    /// What its playouts came to. If its rows are damaged, the last warning says so.
    pub results: Results<'a>,
    /// The checkpoint of another, unfinished run that it also holds.
    pub checkpoint: Option<PathBuf>,
}

impl StoredRun {
    /// Whether sandtable has left any results in a folder.
    pub(super) fn is_in(path: &Path) -> bool {
        StoredRun::has_checkpoint(path) || [LEDGER, MANIFEST].iter().any(|name| path.join(name).exists())
    }

    /// Whether a folder holds an unfinished run apart from its results.
    pub fn has_checkpoint(path: &Path) -> bool {
        path.join(CHECKPOINT).join(LEDGER).exists()
    }

    /// The newest run in a folder: its checkpoint, if it has one.
    pub(super) fn open(path: &Path) -> Result<StoredRun, InputError> {
        let home = if StoredRun::has_checkpoint(path) { path.join(CHECKPOINT) } else { path.to_owned() };
        StoredRun::read(path, home)
    }

    /// The run that a folder's report is of: its finished result if it has one, and else the newest.
    pub fn open_result(path: &Path) -> Result<StoredRun, InputError> {
        match StoredRun::read(path, path.to_owned()) {
            Ok(result) if result.record.work().finished => Ok(result),
            _ => StoredRun::open(path),
        }
    }

    fn read(path: &Path, home: PathBuf) -> Result<StoredRun, InputError> {
        if home.join(LEDGER).exists() {
            return Ok(StoredRun {
                record: RunRecord::read(&home.join(LEDGER))?,
                path: path.to_owned(),
                home,
            });
        }
        Err(place(path).error(if path.is_dir() {
            "it holds no ledger.json, which `run` and `compare` write"
        } else if path.exists() {
            "it is a file; give the folder that --out named"
        } else {
            "there is no such folder"
        }))
    }

    pub(super) fn is_checkpoint(&self) -> bool {
        self.home != self.path
    }

    /// Its scenarios. Those of another build can be drawn but not played, as their rules may have changed since.
    pub fn load(&self, registry: &Registry) -> Result<StoredInputs, InputError> {
        if self.record.played() == 0 {
            return Err(place(&self.path)
                .error("it holds no playouts yet")
                .help("repeat its command with --resume"));
        }
        let own_build = crate::checksum::build(registry.build, self.record.has_outside_code());
        let is_ours = own_build.is_ok_and(|build| build == self.record.build);
        let load = |(at, game): (usize, &GameRecord)| {
            let files = input_files(at).map(|name| self.home.join(name));
            let inputs = Inputs::restore(&files, &self.home.join(POSITION), &game.labels, registry)?;
            let simulation = if !is_ours {
                self.of_another_build(inputs, game.layout.clone())
            } else if format!("{:016x}", inputs.hash()) == game.input_hash {
                Simulation::compile(inputs)?
            } else {
                return Err(damaged(&self.home.join("inputs"), "these are not the values that were played"));
            };
            Ok(simulation.with_band(self.record.band()).with_fit(game.fit.clone().map(Into::into)))
        };
        let loaded: Vec<_> = self.record.games.par_iter().enumerate().map(load).collect();
        Ok(StoredInputs {
            simulations: loaded.into_iter().collect::<Result<_, _>>()?,
            design: self.record.design.clone(),
        })
    }

    /// What the folder does not say, such as a checkpoint's map, comes from this build's reading of the inputs,
    /// if that has the same shape.
    fn of_another_build(&self, inputs: Inputs, mut layout: Layout) -> Simulation {
        let shape = |layout: &Layout| [layout.sites, layout.objectives.len(), layout.levels.len()];
        let today =
            Simulation::compile(inputs.clone()).ok().filter(|today| shape(today.layout()) == shape(&layout));
        let mut scene = self.stored_scene();
        let mut warnings = Vec::new();
        if let Some(today) = today {
            scene.get_or_insert_with(|| today.description().scene.clone());
            if layout.unfinished.is_none() {
                layout.unfinished = today.layout().unfinished;
                layout.caps.clone_from(&today.layout().caps);
            }
            warnings = today.warnings().to_vec();
        }
        Simulation::stored(
            inputs,
            Description { layout, scene: scene.unwrap_or_default(), ..Description::default() },
            warnings,
        )
    }

    fn stored_scene(&self) -> Option<Scene> {
        #[derive(Deserialize)]
        struct Tally {
            scene: Scene,
        }
        let bytes = std::fs::read(self.home.join(TALLY)).ok()?;
        serde_json::from_str::<Tally>(&decode(&bytes)).ok().map(|tally| tally.scene)
    }

    pub(super) fn check_rows(&self) -> Result<(), InputError> {
        self.record.rows.iter().flatten().try_for_each(|part| {
            let path = self.home.join(&part.file);
            match File::open(&path).and_then(checksum) {
                Ok(found) if found == part.checksum => Ok(()),
                Ok(_) => Err(damaged(&path, "its checksum is not the one in the ledger")),
                Err(error) if error.kind() == ErrorKind::NotFound => Err(place(&path).error("it is missing")),
                Err(error) => Err(damaged(&path, error)),
            }
        })
    }

    /// Stages the file of a game's rows, and starts it with those of `sources`, which have been checked.
    pub(super) fn copy_rows<'a, 's>(
        sources: impl IntoIterator<Item = &'s StoredRun>,
        game: usize,
        layout: &'a Layout,
        first: u64,
        folder: &mut Folder,
    ) -> Result<RowWriter<'a>, Error> {
        let name = rows_file(game);
        let target = folder.path().join(&name);
        let failed = |error| Error::output(&target, error);
        let mut writer = RowWriter::new(layout, first, folder.stage(&name)?).map_err(failed)?;
        for source in sources {
            let parts = source.record.rows.iter().flatten().filter(|part| part.game == game);
            for path in parts.map(|part| source.home.join(&part.file)) {
                for rows in parquet::read(layout, &path).map_err(|error| damaged(&path, error))? {
                    writer.add(&rows.map_err(|error| damaged(&path, error))?).map_err(failed)?;
                }
            }
        }
        Ok(writer)
    }

    /// Draws its tables, charts and pages again. A run that was killed becomes one that was interrupted.
    pub fn redraw<'a>(
        &self,
        inputs: &'a StoredInputs,
        renderer: &dyn Renderer,
        force: bool,
    ) -> Result<Redrawn<'a>, Error> {
        let publisher = Publisher { experiment: inputs.experiment(), renderer };
        // A checkpoint that is drawn where it stands belongs to the folder around it.
        let real_path = self.path.canonicalize().map_err(|error| Error::output(&self.path, error))?;
        let around = real_path.parent().filter(|_| real_path.ends_with(CHECKPOINT));
        let _lock = around.map(Lock::take).transpose()?;
        let folder = Folder::lock(&self.path, force)?;
        // It was read before the lock was taken.
        if StoredRun::open_result(&self.path)?.record.to_bytes()? != self.record.to_bytes()? {
            return Err(Error::output(&self.path, "another sandtable has just written to it; try again"));
        }
        let damage = self.check_rows().err();
        let mut results = publisher.experiment.conclude(&self.record, None, false);
        if !self.is_checkpoint() {
            if !inputs.can_play() {
                // The page says what the files that are left as they are say.
                for (run, game) in results.runs().into_iter().zip(&self.record.games) {
                    run.summary.warnings.clone_from(&game.warnings);
                }
            }
            publisher.redraw(&results, folder)?;
            // Nothing that is drawn depends on the rows, so the files do not keep this.
            let warning = damage
                .map(|damage| format!("the rows are damaged or lost, though the totals are sound: {damage}"));
            results.runs()[0].summary.warnings.extend(warning);
            let checkpoint = StoredRun::has_checkpoint(&self.path).then(|| self.path.join(CHECKPOINT));
            return Ok(Redrawn { results, checkpoint });
        }
        if !self.record.work().finished && folder.held().is_finished() {
            let help = format!(
                "`sandtable report` draws the checkpoint where it stands if given {}",
                place(&self.home).as_str()
            );
            return Err(place(&self.path)
                .error("its checkpoint would replace a finished result")
                .help(help)
                .into());
        }
        damage.map_or(Ok(()), Err)?;
        super::merge::join(publisher, &mut results, self.record.clone(), std::slice::from_ref(self), folder)?;
        Ok(Redrawn { results, checkpoint: None })
    }
}
