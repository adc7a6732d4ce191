//! The files of a folder: their drafts, and a name for a new folder.

use crate::Error;
use crate::files::replace;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Drafts of this name are made under a folder's lock, so whoever holds the lock may remove them.
pub(super) const STAGED: &str = ".sandtable-staged-";

/// Writes one file in a folder that is locked. A link in its place is replaced, not followed.
pub(super) fn write_locked(target: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(target, STAGED, bytes)
}

/// Makes the first of `parent/stem-1`, `stem-2` and so on that does not exist.
pub fn fresh_folder(parent: &Path, stem: &str) -> Result<PathBuf, Error> {
    fs::create_dir_all(parent)
        .map_err(|error| Error::output(parent, format!("{error}; choose a folder with --out")))?;
    let mut number = 0u64;
    loop {
        number += 1;
        let path = parent.join(format!("{stem}-{number}"));
        match fs::create_dir(&path) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::output(path, error)),
        }
    }
}
