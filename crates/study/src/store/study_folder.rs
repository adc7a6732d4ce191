//! The folder of a study made of many batches, which is written once, at its end.

use super::folder::Folder;
use super::parquet::RowWriter;
use super::publish::DrawnFile;
use super::work::Work;
use crate::runner::Batch;
use crate::{Error, Progress, Run, Simulation, Stopwatch};
use std::path::{Path, PathBuf};

/// A folder that is locked, and has been tested for writing.
pub struct StudyFolder {
    pub(super) folder: Folder,
    watch: Stopwatch,
}

impl StudyFolder {
    /// `names` are the files that the study may write. Without `force`, work that would be missed is refused.
    pub fn open(path: &Path, names: &[String], force: bool) -> Result<StudyFolder, Error> {
        let folder = Folder::lock(path, force)?;
        folder.protect_work()?;
        folder.reserve(names)?;
        Ok(StudyFolder { folder, watch: Stopwatch::start()? })
    }

    /// Plays a batch, and keeps its rows in the file of this name.
    pub fn play_keeping_rows<'a>(
        &mut self,
        name: &str,
        simulation: &'a Simulation,
        batch: &Batch,
        progress: Progress,
    ) -> Result<Run<'a>, Error> {
        let target = self.folder.path().join(name);
        let failed = |error| Error::output(&target, error);
        let mut writer = RowWriter::new(simulation.layout(), 0, self.folder.stage(name)?).map_err(failed)?;
        let run = simulation.play(batch, &mut |rows| {
            progress(rows.len() as u64);
            writer.add(rows).map_err(failed)
        })?;
        writer.finish().map_err(failed)?;
        Ok(run)
    }

    /// Writes the files, and says where. An unfinished study goes into a new folder inside one that holds a
    /// finished result.
    pub fn publish(self, files: &[DrawnFile], finished: bool) -> Result<PathBuf, Error> {
        let mut folder = self.folder;
        if !finished && folder.held().is_finished() {
            folder = folder.into_inner_folder("interrupted")?;
            folder.reserve(&files.iter().map(|file| file.name.clone()).collect::<Vec<_>>())?;
        }
        files.iter().try_for_each(|file| folder.keep(&file.name, &file.bytes))?;
        let path = folder.path().to_owned();
        let [_, cpu_seconds] = self.watch.seconds()?;
        folder.publish(Some(Work { finished, cpu_seconds }))?;
        Ok(path)
    }
}
