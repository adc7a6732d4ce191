//! Where fits are kept: the cache, the file beside a scenario, and those that are built in.
//!
//! Whatever is wrong with any of them, the fit is made again, and only time is lost.

use super::results::Fit;
use crate::checksum::checksum;
use crate::files::write_whole;
use crate::runner::Batch;
use sandtable_input::{Registry, decode, read_limited};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// The name of the file that keeps fits beside a scenario, as in a run's `inputs`.
pub const PLAYERS_FILE: &str = "players.json";
/// The folder, among the built-in policies, of the fits that are shipped.
pub const SHIPPED: &str = "fitted";
const FORMAT: u32 = 1;
/// In MB.
const LARGEST_FILE: u64 = 16;
const WAIT: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
struct Sealed<T> {
    format: u32,
    /// Only the same build is sure to make the same fit. It is empty in one that is shipped.
    build: String,
    checksum: String,
    content: T,
}

fn sum_of(content: &impl Serialize) -> Option<String> {
    checksum(serde_json::to_vec(content).ok()?.as_slice()).ok()
}

/// Some content as the text of a file, under its checksum.
pub(crate) fn sealed(content: &impl Serialize, build: &str) -> String {
    let checksum = sum_of(content).unwrap_or_default();
    serde_json::json!(Sealed { format: FORMAT, build: build.to_owned(), checksum, content }).to_string()
        + "\n"
}

fn unsealed<T: Serialize + DeserializeOwned>(text: &str, build: &str) -> Option<T> {
    let sealed: Sealed<T> = serde_json::from_str(text).ok()?;
    let is_sound =
        sealed.format == FORMAT && sealed.build == build && sum_of(&sealed.content)? == sealed.checksum;
    is_sound.then_some(sealed.content)
}

fn read<T: Serialize + DeserializeOwned>(path: &Path, build: &str) -> Option<T> {
    let bytes = read_limited(Some(path).filter(|path| path.is_file())?, LARGEST_FILE).ok()?;
    unsealed(&decode(&bytes), build)
}

/// The built-in fit of a key.
pub(super) fn shipped(registry: &Registry, key: &str) -> Option<Fit> {
    let mut texts = registry.policies.texts_under(SHIPPED).filter(|text| text.contains(key));
    texts.find_map(|text| unsealed::<Vec<Fit>>(text, "")?.into_iter().find(|fit| fit.key == key))
}

/// The fit of a key that a folder keeps.
pub(super) fn kept_in(folder: &Path, build: &str, key: &str) -> Option<Fit> {
    read::<Vec<Fit>>(&folder.join(PLAYERS_FILE), build)?.into_iter().find(|fit| fit.key == key)
}

/// One file of the cache. Where there is no cache it holds nothing.
pub(super) struct Entry<'a> {
    path: Option<PathBuf>,
    build: &'a str,
}

impl<'a> Entry<'a> {
    pub fn new(registry: &Registry, build: &'a str, name: u64) -> Entry<'a> {
        Entry { path: registry.cache.as_ref().map(|folder| folder.join(format!("{name:016x}.json"))), build }
    }

    pub fn read<T: Serialize + DeserializeOwned>(&self) -> Option<T> {
        read(self.path.as_ref()?, self.build)
    }

    pub fn write(&self, content: &impl Serialize) {
        self.path.iter().for_each(|path| _ = write_whole(path, sealed(content, self.build).as_bytes()));
    }

    /// Waits for any other process that is working on this entry, so that the shards of a run fit only once.
    /// The lock lasts as long as the file that this gives. `on_wait` hears that there is a wait.
    pub fn lock(&self, batch: &Batch, on_wait: impl FnOnce()) -> Option<File> {
        let path = self.path.as_ref()?.with_extension("lock");
        fs::create_dir_all(path.parent()?).ok()?;
        let file = File::options().read(true).append(true).create(true).open(path).ok()?;
        let mut on_wait = Some(on_wait);
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && !batch.interrupt.load(Relaxed) {
            on_wait.take().into_iter().for_each(|tell| tell());
            std::thread::sleep(WAIT);
        }
        Some(file)
    }
}
