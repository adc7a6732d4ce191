//! What the commands that play batches share: their size, Ctrl-C, the folder and the progress bar.

use super::options::{self, Chance};
use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use sandtable_core::stats;
use sandtable_input::Inputs;
use sandtable_report::store::Resume;
use sandtable_report::{self as report, thousands};
use sandtable_study::Error;
use sandtable_study::runner::Batch;
use signal_hook::{consts, flag};
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How much to play, and where to write it.
#[derive(clap::Args)]
pub struct Effort {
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
    chance: Chance,
    /// [default: every core]
    #[arg(long, value_name = "T", value_parser = options::threads, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
    /// The folder to write [default: a new one under reports/runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Effort {
    /// The batch, which Ctrl-C will interrupt.
    pub fn batch(&self, inputs: &Inputs) -> Result<Batch, Error> {
        self.batch_of(inputs.header.playouts)
    }

    /// For a study of many batches, each of which is by default a `part` of the scenario's own.
    pub fn part(&self, inputs: &Inputs, part: u64) -> Result<Batch, Error> {
        self.batch_of((inputs.header.playouts / part).clamp(inputs.header.playouts.min(200), 10_000))
    }

    fn batch_of(&self, usual: u64) -> Result<Batch, Error> {
        let open_ended = self.precision.is_some() || self.max_time.is_some();
        let playouts = self.playouts.unwrap_or(if open_ended { Batch::MOST_PLAYOUTS } else { usual });
        let mut batch = Batch::new(playouts).with_seed(self.chance.seed.value).with_audit(self.chance.audit);
        batch.threads = self.threads;
        batch.precision = self.precision;
        batch.max_time = self.max_time;
        batch.interrupt = catch_signals()?;
        Ok(batch)
    }

    /// What it leaves unsaid.
    pub fn resume(&self) -> Resume {
        let its_limits = self.playouts.is_none() && self.precision.is_none() && self.max_time.is_none();
        Resume { its_seed: self.chance.seed.is_drawn, its_limits }
    }

    /// A new folder is named for the scenario, and then `suffix`.
    pub fn folder(self, inputs: &Inputs, suffix: &str) -> Result<PathBuf, Error> {
        let path = Path::new(&inputs.name);
        let folder = path.parent().filter(|_| path.ends_with("scenario.toml")).and_then(Path::file_name);
        let stem = folder.or(path.file_stem()).map_or("run".into(), |stem| stem.to_string_lossy());
        self.out
            .map_or_else(|| report::fresh_folder(Path::new("reports/runs"), &format!("{stem}{suffix}")), Ok)
    }
}

/// The first Ctrl-C or SIGTERM sets the flag. A second does not wait for the report.
pub fn catch_signals() -> Result<Arc<AtomicBool>, Error> {
    let interrupt = Arc::<AtomicBool>::default();
    for signal in [consts::SIGINT, consts::SIGTERM] {
        // Each signal has a count of its own, as a scheduler may send one of each.
        let seen = Arc::<AtomicBool>::default();
        flag::register_conditional_shutdown(signal, super::INTERRUPTED.into(), seen.clone())?;
        flag::register(signal, seen)?;
        flag::register(signal, interrupt.clone())?;
    }
    // Once it is caught, a file over the size limit is a failed write like any other.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    Ok(interrupt)
}

/// Prints a result as JSON or as text, and where its page is.
pub fn announce(
    document: Option<&impl serde::Serialize>,
    text: impl FnOnce(bool) -> String,
    folder: &Path,
) -> Result<(), Error> {
    let whereabouts = report::terminal::fact("Report", &folder.join("report.html").to_string_lossy());
    match document {
        Some(document) => super::print_json(document).map(|()| super::note(&whereabouts)),
        None => super::print(&format!("{}{whereabouts}\n", text(super::wants_colour()))),
    }
}

/// On standard error, and hidden unless that is a terminal. Its end is the limit that will come first.
pub fn progress_bar(batch: &Batch) -> ProgressBar {
    progress_bar_for(batch, 1)
}

/// For so many batches, which share the time.
pub fn progress_bar_for(batch: &Batch, batches: usize) -> ProgressBar {
    let most = batches as u64
        * batch
            .precision
            .map_or(batch.playouts, |precision| stats::trials_for(0.5, precision).min(batch.playouts));
    let limit = batch.max_time.map_or(f64::MAX, |time| time.as_secs_f64());
    let seconds_left = move |state: &ProgressState| {
        let by_count = most.saturating_sub(state.pos()) as f64 / state.per_sec().max(1.0);
        by_count.min(limit - state.elapsed().as_secs_f64()).max(0.0)
    };
    let style = ProgressStyle::with_template("{done} {human_pos} playouts, {rate} a second, {left} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("done", move |state: &ProgressState, out: &mut dyn Write| {
            let elapsed = state.elapsed().as_secs_f64();
            let filled = ((24.0 * elapsed / (elapsed + seconds_left(state))) as usize).min(24);
            _ = write!(out, "{}{}", "█".repeat(filled), "░".repeat(24 - filled));
        })
        .with_key("rate", |state: &ProgressState, out: &mut dyn Write| {
            _ = out.write_str(&thousands(state.per_sec() as u64))
        })
        .with_key("left", move |state: &ProgressState, out: &mut dyn Write| {
            _ = write!(out, "{}", HumanDuration(Duration::from_secs_f64(seconds_left(state))));
        });
    ProgressBar::new(most).with_style(style)
}
