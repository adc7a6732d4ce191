//! Keeps a run on the disk while it plays. Parts are written before the ledger that lists them, and the
//! ledger is replaced in one step, so the process may die at any moment.

use super::ledger::{self, LEDGER, Ledger, Part};
use super::stored::Stored;
use super::subject::ROWS;
use crate::folder::{self, CHECKPOINT, Folder, failure, write_lasting};
use crate::parquet::{self, RowWriter};
use sandtable_core::{Layout, Row};
use sandtable_study::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const EVERY: Duration = Duration::from_secs(2);
/// On a slow disk the wait grows to this many times the last checkpoint's cost.
const THRIFT: u32 = 20;

pub struct Checkpoints<'a> {
    home: PathBuf,
    due: Instant,
    rows: Option<Rows<'a>>,
}

/// Rows go to a part, which outlives a kill, and to the draft of the whole file, which does not.
struct Rows<'a> {
    layout: &'a Layout,
    whole: RowWriter<'a>,
    whole_path: PathBuf,
    parts: Vec<Part>,
    /// For the next part.
    waiting: Vec<Row>,
    /// The playout of the first that is waiting.
    next: u64,
}

impl<'a> Checkpoints<'a> {
    /// Makes the first checkpoint, which has all that `earlier` has. `ledger` gets its parts.
    pub fn start(
        folder: &mut Folder,
        (ledger, layout): (&mut Ledger, &'a Layout),
        inputs: &[(String, String)],
        earlier: Option<&Stored>,
    ) -> Result<Checkpoints<'a>, Error> {
        let (home, whole_path) = (folder.path().join(CHECKPOINT), folder.path().join(ROWS));
        if !earlier.is_some_and(Stored::is_checkpoint) {
            folder::drop_checkpoint(folder.path())?;
            fs::create_dir_all(home.join("inputs")).map_err(|error| failure(&home, error))?;
            // The finished file is about to be replaced, so the checkpoint needs its own name for it.
            for part in ledger.rows.iter().flatten() {
                let (from, to) = (folder.path().join(&part.file), home.join(&part.file));
                let copy = |_| fs::copy(&from, &to).and_then(|_| fs::File::open(&to)?.sync_all());
                fs::hard_link(&from, &to).or_else(copy).map_err(|error| failure(&to, error))?;
            }
        }
        inputs.iter().try_for_each(|(name, text)| write_lasting(&home.join(name), text.as_bytes()))?;
        let mut checkpoints = Checkpoints { home, due: Instant::now(), rows: None };
        checkpoints.save(ledger)?;
        if let Some(parts) = ledger.rows.clone() {
            let mut whole = RowWriter::new(layout, ledger.slice().start, folder.stage(ROWS)?)
                .map_err(|error| failure(&whole_path, error))?;
            earlier.into_iter().try_for_each(|earlier| earlier.pour_rows(&mut whole, &whole_path))?;
            let next = ledger.unplayed().start;
            checkpoints.rows = Some(Rows { layout, whole, whole_path, parts, waiting: Vec::new(), next });
        }
        Ok(checkpoints)
    }

    pub fn add(&mut self, more: &[Row]) -> Result<(), Error> {
        let Some(rows) = &mut self.rows else { return Ok(()) };
        rows.whole.add(more).map_err(|error| failure(&rows.whole_path, error))?;
        rows.waiting.extend_from_slice(more);
        if rows.waiting.len() >= parquet::GROUP { rows.cut_part(&self.home) } else { Ok(()) }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// `ledger` counts exactly the rows that were added.
    pub fn save(&mut self, ledger: &mut Ledger) -> Result<(), Error> {
        let began = Instant::now();
        if let Some(rows) = &mut self.rows {
            rows.cut_part(&self.home)?;
            ledger.rows = Some(rows.parts.clone());
        }
        let path = self.home.join(LEDGER);
        write_lasting(&path, &ledger.to_bytes().map_err(|error| failure(&path, error))?)?;
        self.due = began + EVERY.max(THRIFT * began.elapsed());
        Ok(())
    }

    /// The draft, with every row in it.
    pub fn finish(self) -> Option<RowWriter<'a>> {
        self.rows.map(|rows| rows.whole)
    }
}

impl Rows<'_> {
    fn cut_part(&mut self, home: &Path) -> Result<(), Error> {
        if !self.waiting.is_empty() {
            let file = format!("playouts-{:011}.parquet", self.next);
            let bytes = parquet::part(self.layout, self.next, &self.waiting)
                .map_err(|error| failure(&home.join(&file), error))?;
            write_lasting(&home.join(&file), &bytes)?;
            self.parts.push(Part { file, checksum: ledger::checksum(&bytes[..])? });
            self.next += self.waiting.len() as u64;
            self.waiting.clear();
        }
        Ok(())
    }
}
