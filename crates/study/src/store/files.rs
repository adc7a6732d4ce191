//! Single files, which appear whole or not at all.

use crate::Error;
use sandtable_core::StableHash;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Drafts of this name are made under a folder's lock, so whoever holds the lock may remove them.
pub(super) const STAGED: &str = ".sandtable-staged-";
const LOOSE: &str = ".sandtable-";
/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// A hidden file beside `target`, which is removed unless it is persisted.
pub(super) fn draft(target: &Path, prefix: &str) -> Result<(File, TempPath), Error> {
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

/// Writes one file in a folder that is locked. A link in its place is replaced, not followed.
pub(super) fn write_locked(target: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(target, STAGED, bytes)
}

/// The bytes are on the disk before they get their name, so a power cut leaves the old file or the new.
fn replace(target: &Path, prefix: &str, bytes: &[u8]) -> Result<(), Error> {
    let (mut file, path) = draft(target, prefix)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).map_err(|error| Error::output(target, error))?;
    path.persist(target).map_err(|error| Error::output(target, error.error))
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

/// Adds some bytes to a hash.
pub(super) fn absorb(hash: StableHash, bytes: &[u8]) -> StableHash {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&byte| byte.into())).fold(hash.word(bytes.len() as u64), StableHash::word)
}

/// Of all that is left to read. It shows accidents, and is no defence against forgery.
pub fn checksum(mut source: impl Read) -> io::Result<String> {
    let mut hash = StableHash::default();
    let mut block = Vec::new();
    while source.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
        hash = absorb(hash, &block);
        block.clear();
    }
    Ok(format!("{:016x}", hash.finish()))
}
