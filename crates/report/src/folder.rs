//! The run folder. Files are staged under hidden names and renamed when whole, and a manifest
//! lists them, so that a later run replaces only what a run wrote. A lock keeps two runs out of one folder.

use super::lock::Lock;
use sandtable_study::Error;
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use tempfile::TempPath;

pub const MANIFEST: &str = "manifest.json";
/// The folder in which a run is kept until it is published.
pub const CHECKPOINT: &str = "sandtable-checkpoint";
const FORMAT: u32 = 1;
/// Drafts of this name are made under a folder's lock, so whoever holds the lock may remove them.
const STAGED: &str = ".sandtable-staged-";
const LOOSE: &str = ".sandtable-";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// Tells it from anything else called `manifest.json`.
    written_by: String,
    files: Vec<String>,
}

pub struct Folder {
    path: PathBuf,
    /// What an earlier run left.
    earlier: Vec<String>,
    staged: Vec<(String, TempPath)>,
    /// Last, so that it outlasts the drafts.
    _lock: Lock,
}

pub fn failure(path: &Path, cause: impl Display) -> Error {
    Error::output(path, cause)
}

/// A hidden file beside `target`, which is removed unless it is persisted.
fn draft(target: &Path, prefix: &str) -> Result<(File, TempPath), Error> {
    let parent = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let file = builder.prefix(prefix).tempfile_in(parent).map_err(|error| {
        failure(
            target,
            if parent.is_dir() { error.kind().to_string() } else { "its folder does not exist".to_owned() },
        )
    })?;
    Ok(file.into_parts())
}

/// Fails as [`write_whole`] would, without writing.
pub fn check_writable(target: &Path) -> Result<(), Error> {
    if target.is_dir() { Err(failure(target, "it is a folder")) } else { draft(target, LOOSE).map(drop) }
}

/// As [`check_writable`], and a file that is there must be empty or start with `mark`, as ours do.
pub fn check_ours(target: &Path, mark: &str) -> Result<(), Error> {
    let mut start = Vec::new();
    if target.is_file() {
        File::open(target)
            .and_then(|file| file.take(mark.len() as u64).read_to_end(&mut start))
            .map_err(|error| failure(target, error))?;
    }
    match start.is_empty() || start == mark.as_bytes() {
        true => check_writable(target),
        false => {
            Err(failure(target, "this command did not write what is there; move it, or choose another name"))
        }
    }
}

/// Writes one file, which appears whole or not at all.
pub fn write_whole(target: &Path, bytes: &[u8]) -> Result<(), Error> {
    let (mut file, path) = draft(target, LOOSE)?;
    file.write_all(bytes).map_err(|error| failure(target, error))?;
    path.persist(target).map_err(|error| failure(target, error.error))
}

/// As [`write_whole`], in a folder that is locked, and the file outlasts a power cut.
pub fn write_lasting(target: &Path, bytes: &[u8]) -> Result<(), Error> {
    let (mut file, path) = draft(target, STAGED)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).map_err(|error| failure(target, error))?;
    path.persist(target).map_err(|error| failure(target, error.error))
}

/// Its ledger goes first, so that half a checkpoint is never taken for one.
pub fn drop_checkpoint(folder: &Path) -> Result<(), Error> {
    let home = folder.join(CHECKPOINT);
    let gone = |done: std::io::Result<()>| match done {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(failure(&home, error)),
        _ => Ok(()),
    };
    gone(fs::remove_file(home.join(super::store::LEDGER)))?;
    gone(fs::remove_dir_all(&home))
}

/// Removes the drafts that a killed run left in a folder.
fn sweep(folder: &Path) {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(STAGED))
        .for_each(|file| _ = fs::remove_file(file.path()));
}

/// Makes the first of `parent/stem-1`, `stem-2` and so on that does not exist.
pub fn fresh_folder(parent: &Path, stem: &str) -> Result<PathBuf, Error> {
    fs::create_dir_all(parent)
        .map_err(|error| failure(parent, format!("{error}; choose a folder with --out")))?;
    let mut number = 0u64;
    loop {
        number += 1;
        let path = parent.join(format!("{stem}-{number}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => return made.map(|()| path.clone()).map_err(|error| failure(&path, error)),
        }
    }
}

impl Folder {
    /// Checks that `names` can be written, and that none is someone else's file.
    pub fn open(path: &Path, names: &[String]) -> Result<Folder, Error> {
        if path.as_os_str().is_empty() || path.is_file() {
            return Err(failure(path, "it is not a folder; choose another with --out"));
        }
        fs::create_dir_all(path).map_err(|error| failure(path, error))?;
        let lock = Lock::take(path)?;
        let taken = |name: &str| {
            failure(
                &path.join(name),
                "sandtable did not write what is there; move it, or choose another --out",
            )
        };
        let earlier = match fs::read(path.join(MANIFEST)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(failure(&path.join(MANIFEST), error)),
            Ok(bytes) => match serde_json::from_slice(&bytes) {
                Ok(Manifest { format: FORMAT, written_by, files }) if written_by == "sandtable" => files,
                Ok(Manifest { format, .. }) if format > FORMAT => {
                    return Err(failure(
                        path,
                        format!("it holds a run of the newer format {format}; choose another --out"),
                    ));
                }
                _ => return Err(taken(MANIFEST)),
            },
        };
        for name in names {
            let ours = earlier.contains(name);
            if path.join(name).symlink_metadata().is_ok_and(|found| !ours || !found.is_file()) {
                return Err(taken(name));
            }
        }
        let mut tested = Vec::new();
        for target in names.iter().map(|name| path.join(name)) {
            if let Some(parent) =
                target.parent().map(Path::to_owned).filter(|parent| !tested.contains(parent))
            {
                fs::create_dir_all(&parent).map_err(|error| failure(&parent, error))?;
                sweep(&parent);
                draft(&target, STAGED)?;
                tested.push(parent);
            }
        }
        Ok(Folder { path: path.to_owned(), earlier, staged: Vec::new(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Opens a file that gets its name from [`Folder::publish`].
    pub fn stage(&mut self, name: &str) -> Result<File, Error> {
        let (file, path) = draft(&self.path.join(name), STAGED)?;
        self.staged.push((name.to_owned(), path));
        Ok(file)
    }

    /// Stages a file with `content`, or reports why there is none.
    pub fn write(
        &mut self,
        name: &str,
        content: Result<impl AsRef<[u8]>, impl Display>,
    ) -> Result<(), Error> {
        self.fill(name, content).map(drop)
    }

    /// As [`Folder::write`], for a file that cannot be drawn again, and so must outlast a power cut.
    pub fn keep(&mut self, name: &str, content: Result<impl AsRef<[u8]>, impl Display>) -> Result<(), Error> {
        self.fill(name, content)?.sync_all().map_err(|error| failure(&self.path.join(name), error))
    }

    fn fill(&mut self, name: &str, content: Result<impl AsRef<[u8]>, impl Display>) -> Result<File, Error> {
        let target = self.path.join(name);
        let content = content.map_err(|error| failure(&target, error))?;
        let mut file = self.stage(name)?;
        file.write_all(content.as_ref()).map(|()| file).map_err(|error| failure(&target, error))
    }

    /// Names the staged files, and removes all else of an earlier run, its checkpoint last.
    pub fn publish(mut self) -> Result<(), Error> {
        let names = self.name_staged()?;
        for stale in self.earlier.iter().map(|name| self.path.join(name)).filter(|stale| stale.is_file()) {
            fs::remove_file(&stale).map_err(|error| failure(&stale, error))?;
        }
        self.claim(names)?;
        drop_checkpoint(&self.path)
    }

    /// Names the staged files, and leaves the others.
    pub fn publish_beside(mut self) -> Result<(), Error> {
        self.name_staged().map(drop)
    }

    /// Gives their names, and takes those out of `earlier`.
    fn name_staged(&mut self) -> Result<Vec<String>, Error> {
        let names: Vec<String> = self.staged.iter().map(|(name, _)| name.clone()).collect();
        let inside =
            |name: &String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        self.earlier.retain(|name| !names.contains(name) && inside(name));
        // Claimed before they exist, so that a crash leaves no file unaccounted for.
        self.claim([&names[..], &self.earlier].concat())?;
        for (name, draft) in std::mem::take(&mut self.staged) {
            let target = self.path.join(name);
            draft.persist(&target).map_err(|error| failure(&target, error.error))?;
        }
        Ok(names)
    }

    fn claim(&self, mut files: Vec<String>) -> Result<(), Error> {
        files.sort();
        let (target, manifest) =
            (self.path.join(MANIFEST), Manifest { format: FORMAT, written_by: "sandtable".into(), files });
        write_lasting(
            &target,
            &serde_json::to_vec_pretty(&manifest).map_err(|error| failure(&target, error))?,
        )
    }
}
