//! Keeps a run on the disk while it plays. Parts are written before the record that lists them, and the
//! record is replaced in one step, so the process may die at any moment.

use super::experiment::{rows_file, rows_stem};
use super::files::write_locked;
use super::folder::Folder;
use super::parquet::{self, RowWriter};
use super::record::{LEDGER, Part, RunRecord};
use super::stored::StoredRun;
use crate::Error;
use crate::checksum::checksum;
use sandtable_core::{Layout, Row};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The folder in which a run is kept until it is published.
pub(super) const CHECKPOINT: &str = "sandtable-checkpoint";
const INPUTS: &str = "inputs";
const EVERY: Duration = Duration::from_secs(2);
/// On a slow disk the wait grows to this many times the last checkpoint's cost.
const WAIT_FACTOR: u32 = 20;

pub(super) struct Checkpoints<'a> {
    home: PathBuf,
    due: Instant,
    /// For each game, or for none.
    rows: Vec<Rows<'a>>,
}

/// Rows go to a part, which outlives a kill, and to the draft of the whole file, which does not.
struct Rows<'a> {
    game: usize,
    layout: &'a Layout,
    whole: RowWriter<'a>,
    whole_path: PathBuf,
    parts: Vec<Part>,
    /// For the next part.
    waiting: Vec<Row>,
    /// The playout of the first that is waiting.
    next: u64,
}

/// Removes a folder's checkpoint. Its record goes first, so that half a checkpoint is never taken for one.
pub(super) fn remove(folder: &Path) -> Result<(), Error> {
    let home = folder.join(CHECKPOINT);
    let gone = |done: io::Result<()>| match done {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::output(&home, error)),
        _ => Ok(()),
    };
    gone(fs::remove_file(home.join(LEDGER)))?;
    gone(fs::remove_dir_all(&home))
}

/// Removes all that the record does not list. A kill may leave parts whose playouts are about to be played again.
fn remove_unlisted(home: &Path, record: &RunRecord) -> io::Result<()> {
    for entry in fs::read_dir(home)? {
        let entry = entry?;
        let name = entry.file_name();
        let is_part = record.rows.iter().flatten().any(|part| name == part.file.as_str());
        if entry.file_type()?.is_dir() {
            if name != INPUTS {
                fs::remove_dir_all(entry.path())?;
            }
        } else if !is_part && name != LEDGER {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Gives a finished file a second name, or where the file system has no such thing, a copy.
fn share(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| {
        fs::copy(from, to)?;
        // Windows syncs only a handle that can write.
        File::options().write(true).open(to)?.sync_all()
    })
}

impl<'a> Checkpoints<'a> {
    /// Makes the first checkpoint, which has all that `earlier` has. `inputs` are files' names and texts.
    pub fn start(
        folder: &mut Folder,
        record: &mut RunRecord,
        layouts: &[&'a Layout],
        inputs: &[(String, String)],
        earlier: Option<&StoredRun>,
    ) -> Result<Checkpoints<'a>, Error> {
        let home = folder.path().join(CHECKPOINT);
        let failed = |error| Error::output(&home, error);
        if earlier.is_some_and(StoredRun::is_checkpoint) {
            remove_unlisted(&home, record).map_err(failed)?;
        } else {
            remove(folder.path())?;
            fs::create_dir_all(&home).map_err(failed)?;
            // The finished file will be replaced, so the checkpoint needs its own name for it.
            for part in record.rows.iter().flatten() {
                share(&folder.path().join(&part.file), &home.join(&part.file)).map_err(failed)?;
            }
        }
        fs::create_dir_all(home.join(INPUTS)).map_err(failed)?;
        inputs.iter().try_for_each(|(name, text)| write_locked(&home.join(name), text.as_bytes()))?;
        let mut checkpoints = Checkpoints { home, due: Instant::now(), rows: Vec::new() };
        checkpoints.save(record)?;
        for (game, &layout) in layouts.iter().enumerate().filter(|_| record.rows.is_some()) {
            checkpoints.rows.push(Rows {
                game,
                layout,
                whole: StoredRun::copy_rows(earlier, game, layout, record.slice().start, folder)?,
                whole_path: folder.path().join(rows_file(game)),
                parts: record.rows.iter().flatten().filter(|part| part.game == game).cloned().collect(),
                waiting: Vec::new(),
                next: record.unplayed().start,
            });
        }
        Ok(checkpoints)
    }

    /// `more` has each game's next rows.
    pub fn add(&mut self, more: &[Vec<Row>]) -> Result<(), Error> {
        self.rows.iter_mut().zip(more).try_for_each(|(rows, more)| rows.add(more, &self.home))
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// `record` counts exactly the rows that were added, and is given their parts.
    pub fn save(&mut self, record: &mut RunRecord) -> Result<(), Error> {
        let began = Instant::now();
        if !self.rows.is_empty() {
            self.rows.iter_mut().try_for_each(|rows| rows.cut_part(&self.home))?;
            record.rows = Some(self.rows.iter().flat_map(|rows| rows.parts.clone()).collect());
        }
        write_locked(&self.home.join(LEDGER), &record.to_bytes()?)?;
        self.due = began + EVERY.max(WAIT_FACTOR * began.elapsed());
        Ok(())
    }

    /// The drafts, with every row in them.
    pub fn finish(self) -> Vec<RowWriter<'a>> {
        self.rows.into_iter().map(|rows| rows.whole).collect()
    }
}

impl Rows<'_> {
    fn add(&mut self, more: &[Row], home: &Path) -> Result<(), Error> {
        self.whole.add(more).map_err(|error| Error::output(&self.whole_path, error))?;
        self.waiting.extend_from_slice(more);
        if self.waiting.len() >= parquet::GROUP { self.cut_part(home) } else { Ok(()) }
    }

    fn cut_part(&mut self, home: &Path) -> Result<(), Error> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let file = format!("{}-{:011}.parquet", rows_stem(self.game), self.next);
        let path = home.join(&file);
        let bytes = parquet::part(self.layout, self.next, &self.waiting)
            .map_err(|error| Error::output(&path, error))?;
        write_locked(&path, &bytes)?;
        self.parts.push(Part { file, checksum: checksum(&bytes[..])?, game: self.game });
        self.next += self.waiting.len() as u64;
        self.waiting.clear();
        Ok(())
    }
}
