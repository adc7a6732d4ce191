//! `manifest.json`: the files of a folder that sandtable wrote, and so may replace.

use super::files::write_locked;
use super::work::Work;
use crate::Error;
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Component, Path};

pub(super) const MANIFEST: &str = "manifest.json";
const FORMAT: u32 = 1;
const WRITER: &str = "sandtable";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u32,
    /// Tells it from anything else called `manifest.json`.
    written_by: String,
    pub files: Vec<String>,
    /// What a study took. A run has that in its record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<Work>,
}

/// The error for a file in the way.
pub(super) fn not_ours(path: &Path) -> Error {
    Error::output(
        path,
        "sandtable did not write what is there; move it, choose another --out, or replace it with --force",
    )
}

/// Whether a name leads to a place in the folder itself: it neither climbs out nor passes through a link.
pub(super) fn stays_inside(folder: &Path, name: &str) -> bool {
    let name = Path::new(name);
    let mut folders = name.ancestors().skip(1).filter(|inner| !inner.as_os_str().is_empty());
    name.components().all(|part| matches!(part, Component::Normal(_)))
        && !folders.any(|inner| folder.join(inner).is_symlink())
}

impl Manifest {
    pub fn new(files: Vec<String>, work: Option<Work>) -> Manifest {
        Manifest { format: FORMAT, written_by: WRITER.to_owned(), files, work }
    }

    /// An empty one where the folder has none. Entries that lead out of the folder are left out.
    pub fn read(folder: &Path, force: bool) -> Result<Manifest, Error> {
        let path = folder.join(MANIFEST);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Manifest::new(Vec::new(), None)),
            bytes => bytes.map_err(|error| Error::output(&path, error))?,
        };
        let found = serde_json::from_str::<Manifest>(&sandtable_input::decode(&bytes)).ok();
        match found.filter(|found| found.written_by == WRITER) {
            Some(mut found) if found.format == FORMAT => {
                found.files.retain(|name| stays_inside(folder, name));
                Ok(found)
            }
            _ if force => Ok(Manifest::new(Vec::new(), None)),
            Some(Manifest { format, .. }) => Err(Error::output(
                folder,
                format!("it holds a run of the newer format {format}; choose another --out"),
            )),
            None => Err(not_ours(&path)),
        }
    }

    pub fn write(mut self, folder: &Path) -> Result<(), Error> {
        self.files.sort();
        self.files.dedup();
        let path = folder.join(MANIFEST);
        write_locked(&path, &serde_json::to_vec_pretty(&self).map_err(|error| Error::output(&path, error))?)
    }
}
