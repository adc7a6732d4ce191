//! The options of the commands that play batches into a folder.

use super::Exit;
use super::console::Console;
use super::options::{self, Chance, Force};
use sandtable_input::{Inputs, printable};
use sandtable_report::{Account, Contents};
use sandtable_study::Error;
use sandtable_study::runner::Batch;
use sandtable_study::store::{Resume, StudyFolder, fresh_folder};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What every command that plays many games and writes the result takes.
#[derive(clap::Args)]
pub struct Playing {
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    threads: options::Threads,
    #[command(flatten)]
    force: Force,
}

impl Playing {
    /// So many playouts, which the console attends.
    pub fn batch(&self, playouts: u64, console: &Console) -> Batch {
        let batch = Batch::new(playouts).with_seed(self.chance.seed.value).with_audit(self.chance.audit);
        console.attend(batch, self.threads.threads)
    }

    pub fn is_forced(&self) -> bool {
        self.force.force
    }
}

/// How much to play, and where to write it.
#[derive(clap::Args)]
pub struct BatchArgs {
    /// How many to play, such as 100000, 100k or 1M [default: by the scenario's own]
    #[arg(short = 'n', long, value_name = "N", value_parser = options::playouts, allow_negative_numbers = true)]
    playouts: Option<u64>,
    /// Stop when each win rate, or each change in one, is known to within P points; -n is then the cap
    #[arg(long, value_name = "P", value_parser = options::points, allow_negative_numbers = true)]
    precision: Option<f64>,
    /// Stop after this long, such as 30s or 5m; -n is then the cap
    #[arg(long, value_name = "T", value_parser = options::time, allow_negative_numbers = true)]
    max_time: Option<Duration>,
    #[command(flatten)]
    out: options::Out,
    #[command(flatten)]
    pub playing: Playing,
}

impl BatchArgs {
    /// The batch, which has `usual` playouts unless the options say otherwise.
    pub fn batch(&self, usual: u64, console: &Console) -> Batch {
        let open_ended = self.precision.is_some() || self.max_time.is_some();
        let playouts = self.playouts.unwrap_or(if open_ended { Batch::MOST_PLAYOUTS } else { usual });
        let mut batch = self.playing.batch(playouts, console);
        batch.precision = self.precision;
        batch.max_time = self.max_time;
        batch
    }

    /// What it leaves to a run that it goes on with.
    pub fn resume(&self) -> Resume {
        let its_limits = self.playouts.is_none() && self.precision.is_none() && self.max_time.is_none();
        Resume { its_seed: self.playing.chance.seed.is_drawn, its_limits }
    }

    /// [`folder`].
    pub fn folder(&self, inputs: &Inputs, suffix: &str) -> Result<PathBuf, Error> {
        folder(self.out.out.as_deref(), inputs, suffix)
    }

    /// [`StudyOutput::open`].
    pub fn study_output(
        &self,
        inputs: &Inputs,
        contents: Contents,
        more: &[String],
    ) -> Result<StudyOutput, Error> {
        StudyOutput::open(self.out.out.as_deref(), inputs, contents, more, self.playing.is_forced())
    }
}

/// `out`, or a new folder that is named for the scenario and then `suffix`.
pub fn folder(out: Option<&Path>, inputs: &Inputs, suffix: &str) -> Result<PathBuf, Error> {
    if let Some(out) = out {
        return Ok(out.to_owned());
    }
    let path = Path::new(&inputs.name);
    let folder = path.parent().filter(|_| path.ends_with("scenario.toml")).and_then(Path::file_name);
    let stem = folder.or(path.file_stem()).map_or("run".into(), |stem| stem.to_string_lossy());
    fresh_folder(Path::new("reports/runs"), &format!("{stem}{suffix}"))
}

/// Where a study's result is to go.
pub struct StudyOutput {
    pub folder: StudyFolder,
    path: PathBuf,
    contents: Contents,
}

impl StudyOutput {
    /// Locks and tests the folder of a study, before any playout. It may write `more` files than its contents.
    pub fn open(
        out: Option<&Path>,
        inputs: &Inputs,
        contents: Contents,
        more: &[String],
        force: bool,
    ) -> Result<StudyOutput, Error> {
        let path = folder(out, inputs, &format!("-{}", contents.kind))?;
        let folder = StudyFolder::open(&path, &[&contents.names(), more].concat(), force)?;
        Ok(StudyOutput { folder, path, contents })
    }

    /// The files that it may write.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.contents.names().iter().map(|name| self.path.join(name)).collect()
    }

    /// Writes the folder, and prints the result.
    pub fn finish(
        self,
        account: &Account,
        document: &impl serde::Serialize,
        interrupted: bool,
        console: &mut Console,
    ) -> Result<Exit, Error> {
        let written = self.folder.publish(&self.contents.draw(account, document)?, !interrupted)?;
        console.answer_with_page(document, |bold| account.text(bold), &written)?;
        if written != self.path {
            note_kept(&self.path, console);
        }
        Ok(Exit::unless_interrupted(interrupted))
    }
}

/// Says that an interrupted command has left a folder's result alone.
pub fn note_kept(folder: &Path, console: &Console) {
    console.note(&format!("The finished result in {} is kept", printable(&folder.to_string_lossy())));
}
