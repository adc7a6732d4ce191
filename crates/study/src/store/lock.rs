//! One writer to a folder. The operating system holds the lock, so a killed process leaves none behind.

use crate::Error;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Lock, Error> {
        let path = folder.join(".sandtable.lock");
        loop {
            // Windows cannot lock a file that is open for appending alone.
            let file = File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(&path)
                .map_err(|error| Error::output(folder, error))?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                let cause =
                    "another sandtable is writing to it; wait for that to end, or choose another --out";
                return Err(Error::output(folder, cause));
            }
            // Any other error is from a file system that has no locks, where a run must still be possible.
            if is_at(&file, &path) {
                return Ok(Lock { path, _file: file });
            }
        }
    }
}

/// The last holder may have removed the file between its being opened and its being locked.
#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).is_ok_and(|named| file.metadata().ok().is_none_or(|held| held.ino() == named.ino()))
}

#[cfg(not(unix))]
fn is_at(_file: &File, path: &Path) -> bool {
    path.exists()
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
