//! `sandtable train`.

use super::Exit;
use super::batch::Playing;
use super::console::Console;
use super::options::{self, Scenario};
use super::output::{Kind, Outputs};
use sandtable_input::{Registry, printable};
use sandtable_report::training;
use sandtable_study::runner::{Batch, Stopped};
use sandtable_study::train::{self, Review, TrainOptions};
use sandtable_study::{Error, Plan, thousands};
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
#[command(
    after_help = "--policy names the policy to start from, or for the other side an opponent. With none, the start is `fitted`, and the opponents are the built-in policies but `random`."
)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// The side whose policy is trained
    #[arg(long)]
    side: String,
    /// The policy file to write
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    /// Train just this weight or table of weights, such as `artillery`; repeatable
    #[arg(long, value_name = "PATH")]
    only: Vec<String>,
    /// The search's budget. The last test adds a fifth [default: four times the scenario's own]
    #[arg(short = 'n', long, value_name = "N", value_parser = options::playouts, allow_negative_numbers = true)]
    playouts: Option<u64>,
    /// Stop after about this long, such as 30s or 5m; -n is then the cap
    #[arg(long, value_name = "T", value_parser = options::time, allow_negative_numbers = true)]
    max_time: Option<Duration>,
    #[command(flatten)]
    playing: Playing,
}

pub fn train(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let plan =
        train::plan(registry, &args.scenario.request(), &TrainOptions::new(args.side).with_only(args.only))?;
    let layout = plan.base().layout();
    let save =
        Outputs::new(console, plan.input_files(), args.playing.is_forced()).open(&args.save, Kind::POLICY)?;

    let usual = if args.max_time.is_some() { Batch::MOST_PLAYOUTS } else { plan.default_playouts() };
    let mut batch = args.playing.batch(args.playouts.unwrap_or(usual), console);
    batch.max_time = args.max_time;
    let bar = console.bars.bar_for(&batch, plan.batches());
    let mut on_review = |&Review { playouts, score, vp, kept, .. }: &Review| {
        let best = if kept { ", the best so far" } else { "" };
        bar.println(format!(
            "{:>11} playouts: score {:.1}%, VP {vp:.2}{best}",
            thousands(playouts),
            100.0 * score
        ));
    };
    let trained = plan.play_with_reviews(&batch, &|more| bar.inc(more), &mut on_review);
    bar.finish_and_clear();
    let trained = trained?;
    let interrupted = trained.stopped == Stopped::Interrupt;
    let save = if interrupted { save.beside_any_result() } else { save };
    save.write(&training::policy_file(&trained))?;
    console
        .answer(&trained, |bold| training::text(layout, &trained, &save.path().to_string_lossy(), bold))?;
    if save.path() != args.save {
        console.note(&format!(
            "The policy that was there is kept, and this one is {}",
            printable(&save.path().to_string_lossy())
        ));
    }
    Ok(Exit::unless_interrupted(interrupted))
}
