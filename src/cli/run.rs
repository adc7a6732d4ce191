//! `sandtable run`.

use super::options::{self, Chance, Scenario};
use crate::engine::{Batch, Stopped};
use crate::report::{self, terminal, thousands};
use crate::stats;
use crate::study::{Band, Error};
use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// How many to play, such as 100000, 100k or 1M [default: the scenario's own]
    #[arg(short = 'n', long, value_name = "N", value_parser = options::playouts, allow_negative_numbers = true)]
    playouts: Option<u64>,
    /// Stop when each win rate is known to within P points; -n is then the cap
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
    /// The first side's scores that count as balanced, in percent
    #[arg(long, value_name = "LOW..HIGH", default_value = "40..60", value_parser = options::band)]
    band: Band,
    /// The run folder [default: a new one under reports/runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Do not write playouts.parquet
    #[arg(long)]
    no_rows: bool,
}

/// Gives the exit code.
pub fn run(args: Args, json: bool) -> Result<u8, Error> {
    let simulation = crate::load(&args.scenario.request())?.with_band(args.band);
    let inputs = simulation.inputs();
    let open_ended = args.precision.is_some() || args.max_time.is_some();
    let batch = Batch {
        seed: args.chance.seed,
        audit: args.chance.audit,
        threads: args.threads,
        precision: args.precision,
        max_time: args.max_time,
        ..Batch::new(args.playouts.unwrap_or(if open_ended {
            Batch::MOST_PLAYOUTS
        } else {
            inputs.header.playouts
        }))
    };
    let interrupt = batch.interrupt.clone();
    // A second Ctrl-C does not wait for the report.
    ctrlc::set_handler(move || {
        if interrupt.swap(true, Relaxed) {
            std::process::exit(super::INTERRUPTED.into());
        }
    })
    .map_err(std::io::Error::other)?;
    let stem = Path::new(&inputs.name).file_stem().map_or("run".into(), |stem| stem.to_string_lossy());
    let folder = args.out.map_or_else(|| report::fresh_folder(Path::new("reports/runs"), &stem), Ok)?;

    let bar = progress_bar(&batch);
    let run = report::record(&simulation, &batch, &folder, !args.no_rows, &mut |more| bar.inc(more));
    bar.finish_and_clear();
    let run = run?;
    let whereabouts = terminal::fact("Report", &folder.join("report.html").to_string_lossy());
    if json {
        super::print_json(&run.summary)?;
        super::note(&whereabouts);
    } else {
        super::print(&format!("{}{whereabouts}\n", terminal::summary(&run, super::wants_colour())))?;
    }
    Ok(if run.into_summary()?.stopped == Stopped::Interrupt { super::INTERRUPTED } else { 0 })
}

/// On standard error, and hidden unless that is a terminal. Its end is the limit that will come first.
fn progress_bar(batch: &Batch) -> ProgressBar {
    let most = batch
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
