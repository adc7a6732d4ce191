//! What `run` and `compare` share: shards, resuming, and telling what a folder now holds.

use super::batch::{BatchArgs, note_kept};
use super::console::Console;
use super::{Exit, options};
use sandtable_input::{InputError, Registry, printable};
use sandtable_report::{FolderRenderer, compare, terminal};
use sandtable_study::fit::Fitter;
use sandtable_study::runner::Stopped;
use sandtable_study::store::{Experiment, Published, Results, RunOptions, Session, StoredRun};
use sandtable_study::{Error, Shard, quoted, thousands};
use std::path::Path;

/// Which part of the batch to play.
#[derive(clap::Args)]
pub struct PartArgs {
    /// Play only the Kth of N slices, counted from 1; `merge` joins them
    #[arg(long, value_name = "K/N", value_parser = options::shard, allow_hyphen_values = true,
        conflicts_with_all = ["precision", "max_time"])]
    shard: Option<Shard>,
    /// Go on with the run in --out, or take it to a larger -n; if there is none, start it
    #[arg(long, requires = "out")]
    resume: bool,
}

/// Fits the players, plays into the folder, and prints the result.
pub fn play(
    experiment: Experiment,
    registry: &Registry,
    args: &BatchArgs,
    part: &PartArgs,
    no_rows: bool,
    console: &mut Console,
) -> Result<Exit, Error> {
    let inputs = experiment.base.inputs();
    let batch = args.batch(inputs.header.playouts, console);
    if let Some(shard) = part.shard {
        if args.resume().its_seed {
            let cause = "with `--seed random` each shard would draw its own seed";
            return Err(InputError::new(cause).help("give every shard the same number").into());
        }
        shard.check(batch.playouts)?;
    }
    let mut options = RunOptions::default();
    options.shard = part.shard;
    options.no_rows = no_rows;
    options.resume = part.resume.then(|| args.resume());
    options.force = args.playing.is_forced();

    let path = args.folder(inputs, if experiment.design.is_some() { "-compare" } else { "" })?;
    let shown = path.to_string_lossy();
    let kept_players = Session::check_folder(experiment, &options, &path, &FolderRenderer)?;
    let games = Fitter::new(registry, &batch)
        .with_folders(kept_players)
        .seat_all(experiment.base, experiment.arms)?;
    let experiment = Experiment { base: &games[0], arms: &games[1..], ..experiment };
    let session = Session::begin(experiment, batch, &options, &path, &FolderRenderer)?;
    match session.resumed() {
        Some(played) => console.note(&format!("Going on from {} playouts", thousands(played))),
        None if part.resume => {
            console.note(&format!("{} holds no run yet, so it starts now", printable(&shown)))
        }
        None => {}
    }
    let bar = console.bars.bar(&session.rest());
    let published = session.play(&mut |more| bar.inc(more));
    bar.finish_and_clear();

    let advice = format!("repeat the command with --resume --out {}", quoted(&shown));
    let Published { results, folder } = published.map_err(|error| match error {
        Error::Output { path: file, cause, .. } if StoredRun::has_checkpoint(&path) => {
            Error::output(file, format!("{cause}\n  help: the last checkpoint is kept; {advice}"))
        }
        other => other,
    })?;
    announce(&results, &folder, console)?;
    if folder != path {
        note_kept(&path, console);
    }
    let interrupted = results.into_base().into_summary()?.stopped == Stopped::Interrupt;
    if interrupted {
        console.note(&format!("To go on, {advice}"));
    }
    Ok(Exit::unless_interrupted(interrupted))
}

pub fn announce(results: &Results, folder: &Path, console: &mut Console) -> Result<(), Error> {
    match results {
        Results::Run(run) => {
            console.answer_with_page(&run.summary, |bold| terminal::summary(run, bold), folder)
        }
        Results::Comparison(comparison) => {
            console.answer_with_page(comparison, |bold| compare::summary(comparison, bold), folder)
        }
    }
}
