//! A folder that is being written. Files are staged under hidden names and renamed when all are whole, and a
//! manifest lists them, so that a later command replaces only what an earlier one wrote.

use super::checkpoint::{self, CHECKPOINT};
use super::files::{STAGED, fresh_folder};
use super::lock::Lock;
use super::manifest::{Manifest, not_ours, stays_inside};
use super::work::{Held, Work};
use crate::Error;
use crate::files::draft;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub(super) struct Folder {
    path: PathBuf,
    /// Of what an earlier command left.
    manifest: Manifest,
    /// Replaces what would otherwise be refused.
    force: bool,
    staged: Vec<(String, TempPath)>,
    /// Last, so that it outlasts the drafts.
    _lock: Lock,
}

/// Removes the drafts that a killed run left in a folder.
fn remove_drafts(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(STAGED) {
            _ = fs::remove_file(file.path());
        }
    }
}

impl Folder {
    /// Makes the folder if it is missing, and keeps every other sandtable out of it.
    pub fn lock(path: &Path, force: bool) -> Result<Folder, Error> {
        if path.as_os_str().is_empty() || path.is_file() {
            return Err(Error::output(path, "it is not a folder; choose another with --out"));
        }
        fs::create_dir_all(path).map_err(|error| Error::output(path, error))?;
        let lock = Lock::take(path)?;
        if path.join(CHECKPOINT).is_symlink() {
            return Err(leads_outside(&path.join(CHECKPOINT)));
        }
        let manifest = Manifest::read(path, force)?;
        Ok(Folder { path: path.to_owned(), manifest, force, staged: Vec::new(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn held(&self) -> Held {
        Held::in_folder(&self.path, &self.manifest)
    }

    /// Refuses to start afresh over work that would be missed.
    pub fn protect_work(&self) -> Result<(), Error> {
        if self.force { Ok(()) } else { Ok(self.held().protect(&self.path)?) }
    }

    /// Whether a file that sandtable wrote is there.
    pub fn has(&self, name: &str) -> bool {
        self.manifest.files.iter().any(|listed| listed == name) && self.path.join(name).is_file()
    }

    /// Checks that `names` can be written, and that none is someone else's file.
    pub fn reserve(&self, names: &[String]) -> Result<(), Error> {
        for name in names {
            let target = self.path.join(name);
            if !stays_inside(&self.path, name) {
                return Err(leads_outside(target.parent().unwrap_or(&target)));
            }
            match target.symlink_metadata() {
                Ok(found) if found.is_dir() => return Err(Error::output(target, "it is a folder")),
                Ok(found) if !(self.force || found.is_file() && self.has(name)) => {
                    return Err(not_ours(&target));
                }
                // Windows cannot replace a file that a program such as a spreadsheet has open.
                Ok(found) if cfg!(windows) && found.is_file() => {
                    File::options()
                        .write(true)
                        .open(&target)
                        .map_err(|error| Error::output(&target, error))?;
                }
                _ => {}
            }
        }
        let mut tested = BTreeSet::new();
        for target in names.iter().map(|name| self.path.join(name)) {
            if let Some(parent) = target.parent().filter(|&parent| tested.insert(parent.to_owned())) {
                fs::create_dir_all(parent).map_err(|error| Error::output(parent, error))?;
                remove_drafts(parent);
                draft(&target, STAGED)?;
            }
        }
        Ok(())
    }

    /// Opens a file that gets its name from [`Folder::publish`].
    pub fn stage(&mut self, name: &str) -> Result<File, Error> {
        let (file, path) = draft(&self.path.join(name), STAGED)?;
        self.staged.push((name.to_owned(), path));
        Ok(file)
    }

    /// Stages a file that can be drawn again.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.stage(name)?.write_all(bytes).map_err(|error| Error::output(self.path.join(name), error))
    }

    /// Stages a file that cannot be drawn again, and so must outlast a power cut.
    pub fn keep(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let mut file = self.stage(name)?;
        file.write_all(bytes)
            .and_then(|()| file.sync_all())
            .map_err(|error| Error::output(self.path.join(name), error))
    }

    /// Moves on to a new folder inside this one, with all that is staged.
    pub fn into_inner_folder(self, stem: &str) -> Result<Folder, Error> {
        Ok(Folder { staged: self.staged, ..Folder::lock(&fresh_folder(&self.path, stem)?, false)? })
    }

    /// Names the staged files, and removes all else that an earlier command wrote, its checkpoint last.
    /// `work` is for a study, which has no record.
    pub fn publish(mut self, work: Option<Work>) -> Result<(), Error> {
        let names = self.name_staged()?;
        for stale in self.manifest.files.iter().filter(|&name| !names.contains(name)) {
            let stale = self.path.join(stale);
            if stale.symlink_metadata().is_ok_and(|found| found.is_file()) {
                fs::remove_file(&stale).map_err(|error| Error::output(&stale, error))?;
            }
        }
        Manifest::new(names, work).write(&self.path)?;
        checkpoint::remove(&self.path)
    }

    /// Names the staged files, and leaves the others.
    pub fn publish_beside(mut self) -> Result<(), Error> {
        self.name_staged().map(drop)
    }

    /// Gives their names.
    fn name_staged(&mut self) -> Result<Vec<String>, Error> {
        let names: Vec<String> = self.staged.iter().map(|(name, _)| name.clone()).collect();
        // Claimed before they exist, so that a crash leaves no file unaccounted for.
        Manifest::new([&names[..], &self.manifest.files].concat(), self.manifest.work).write(&self.path)?;
        for (name, draft) in std::mem::take(&mut self.staged) {
            let target = self.path.join(name);
            draft.persist(&target).map_err(|error| Error::output(&target, error.error))?;
        }
        Ok(names)
    }
}

fn leads_outside(link: &Path) -> Error {
    Error::output(
        link,
        "it is a link, and sandtable writes only inside its own folder; remove it, or choose another --out",
    )
}
