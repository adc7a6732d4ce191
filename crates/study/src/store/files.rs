//! The files of a folder: their drafts and checksums, and a name for a new folder.

use crate::Error;
use crate::files::replace;
use sandtable_core::StableHash;
use std::fs;
use std::io::{self, ErrorKind, Read};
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
