//! What `run` and `compare` share: shards, resuming, and telling what a folder now holds.

use super::session::{self, Effort};
use super::{note, options};
use sandtable_input::{InputError, printable};
use sandtable_report::store::{Findings, Order, Sitting, Stored, Subject};
use sandtable_report::{self as report, terminal, thousands};
use sandtable_study::runner::Stopped;
use sandtable_study::{Error, Shard, quoted};
use std::path::Path;

/// Which part of the batch to play.
#[derive(clap::Args)]
pub struct Part {
    /// Play only the Kth of N slices, counted from 1; `merge` joins them
    #[arg(long, value_name = "K/N", value_parser = options::shard, allow_hyphen_values = true,
        conflicts_with_all = ["precision", "max_time"])]
    shard: Option<Shard>,
    /// Go on with the run in --out, or take it to a larger -n; if there is none, start it
    #[arg(long, requires = "out")]
    resume: bool,
}

/// Plays into the folder, and gives the exit code.
pub fn play(subject: Subject, effort: Effort, part: Part, rows: bool, json: bool) -> Result<u8, Error> {
    let (inputs, resume) = (subject.base.inputs(), effort.resume());
    if part.shard.is_some() && resume.its_seed {
        let cause = "with `--seed random` each shard would draw its own seed";
        return Err(InputError::new(cause).help("give every shard the same number").into());
    }
    let order = Order {
        batch: effort.batch(inputs)?,
        shard: part.shard,
        rows,
        resume: part.resume.then_some(resume),
    };
    if let Some(shard) = part.shard.filter(|shard| shard.of > order.batch.playouts) {
        let cause = format!("{} shards need at least as many playouts", shard.of);
        return Err(InputError::new(cause).help("raise -n").into());
    }
    let folder = effort.folder(inputs, if subject.design.is_some() { "-compare" } else { "" })?;
    let (sitting, shown) = (Sitting::begin(subject, order, &folder)?, folder.to_string_lossy());
    match sitting.resumed() {
        Some(played) => note(&format!("Going on from {} playouts", thousands(played))),
        None if part.resume => note(&format!("{} holds no run yet, so it starts now", printable(&shown))),
        None => {}
    }
    let bar = session::progress_bar(&sitting.rest());
    let findings = sitting.play(&mut |more| bar.inc(more));
    bar.finish_and_clear();
    let advice = format!("repeat the command with --resume --out {}", quoted(&shown));
    let findings = findings.map_err(|error| match error {
        Error::Output { path, cause, .. }
            if Stored::open(&folder).is_ok_and(|stored| stored.is_checkpoint()) =>
        {
            Error::output(path, format!("{cause}\n  help: the last checkpoint is kept; {advice}"))
        }
        other => other,
    })?;
    announce(&findings, &folder, json)?;
    if findings.into_base().into_summary()?.stopped != Stopped::Interrupt {
        return Ok(0);
    }
    note(&format!("To go on, {advice}"));
    Ok(super::INTERRUPTED)
}

pub fn announce(findings: &Findings, folder: &Path, json: bool) -> Result<(), Error> {
    match findings {
        Findings::Run(run) => {
            session::announce(json.then_some(&run.summary), |bold| terminal::summary(run, bold), folder)
        }
        Findings::Comparison(comparison) => session::announce(
            json.then_some(comparison),
            |bold| report::compare::summary(comparison, bold),
            folder,
        ),
    }
}
