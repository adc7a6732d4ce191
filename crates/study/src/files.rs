//! Single files, which appear whole or not at all.

use crate::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

const LOOSE: &str = ".sandtable-";
/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// A hidden file beside `target`, which is removed unless it is persisted.
pub(crate) fn draft(target: &Path, prefix: &str) -> Result<(File, TempPath), Error> {
    let parent = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let file =
        builder.prefix(prefix).tempfile_in(parent).map_err(|error| Error::output(target, error.kind()))?;
    Ok(file.into_parts())
}

/// The file that a path names, which need not exist, in a folder that is made if it is missing.
fn prepared(path: &Path) -> Result<PathBuf, Error> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = target.parent().unwrap_or(Path::new(""));
        match fs::read_link(&target) {
            Ok(next) => target = folder.join(next),
            Err(_) if target.is_dir() || target.file_name().is_none() => {
                return Err(Error::output(path, "it is a folder"));
            }
            Err(_) => {
                fs::create_dir_all(folder).map_err(|error| Error::output(path, error))?;
                return Ok(target);
            }
        }
    }
    Err(Error::output(path, "its links go round in a circle"))
}

/// Fails as [`write_whole`] would, and writes no file. Gives the full path of the one that would be written.
pub fn check_writable(path: &Path) -> Result<PathBuf, Error> {
    let target = prepared(path)?;
    let (_, draft) = draft(&target, LOOSE)?;
    let beside = draft.canonicalize().map_err(|error| Error::output(path, error))?;
    Ok(beside.with_file_name(target.file_name().unwrap_or_default()))
}

/// Writes one file, through any link to it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(&prepared(path)?, LOOSE, bytes)
}

/// The bytes are on the disk before they get their name, so a power cut leaves the old file or the new.
pub(crate) fn replace(target: &Path, prefix: &str, bytes: &[u8]) -> Result<(), Error> {
    let (mut file, path) = draft(target, prefix)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).map_err(|error| Error::output(target, error))?;
    path.persist(target).map_err(|error| Error::output(target, error.error))
}
