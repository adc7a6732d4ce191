//! `sandtable train`.

use super::console::{Console, note};
use super::options::{self, Chance, Force, Scenario, Seed};
use super::output::{Kind, Outputs};
use super::signals;
use super::{Exit, progress};
use sandtable_core::Side;
use sandtable_input::{Place, Registry, find, printable};
use sandtable_report::training;
use sandtable_study::runner::{Batch, Stopped};
use sandtable_study::train::{Review, Trainer};
use sandtable_study::{Error, Simulation, thousands};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
#[command(
    after_help = "--policy names the policy to start from, or for the other side an opponent. With none, the opponents are the built-in policies but `random`."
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
    chance: Chance,
    /// [default: every core]
    #[arg(long, value_name = "T", value_parser = options::threads, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    force: Force,
}

pub fn train(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let mut request = args.scenario.request();
    let policies = request.take_policies(registry)?;
    let base = Simulation::load(&request, registry)?;
    let inputs = base.inputs();
    let layout = base.layout();
    let side =
        find("side", &args.side, &inputs.header.sides).map_err(|error| error.or_at(&Place::new("--side")))?;
    let trainer = Trainer::new((registry, &request), inputs, Side::BOTH[side], policies, &args.only)?;
    let least = Trainer::LEAST_PLAYOUTS;
    let usual = 4 * inputs.header.playouts;
    let budget = args.playouts.unwrap_or(if args.max_time.is_some() {
        Batch::MOST_PLAYOUTS
    } else {
        usual.max(least)
    });
    Place::new("-n")
        .require(budget >= least, format!("training needs at least {least} playouts, for one generation"))?;
    let save =
        Outputs::new(console, trainer.input_files(), args.force.force).open(&args.save, Kind::POLICY)?;

    let Args { chance: Chance { seed: Seed { value: seed, .. }, audit }, threads, max_time, .. } = args;
    let mut batch = Batch::new(budget).with_seed(seed).with_audit(audit);
    batch.threads = threads;
    batch.max_time = max_time;
    batch.interrupt = signals::interrupt();
    let bar = progress::bar(&batch.clone().with_playouts(Trainer::all_playouts(budget)));
    let mut heard = |&Review { playouts, score, vp, kept, .. }: &Review| {
        let best = if kept { ", the best so far" } else { "" };
        bar.println(format!(
            "{:>11} playouts: score {:.1}%, VP {vp:.2}{best}",
            thousands(playouts),
            100.0 * score
        ));
    };
    let trained = trainer.train(&batch, usual, &|more| bar.inc(more), &mut heard);
    bar.finish_and_clear();
    let trained = trained?;
    let interrupted = trained.stopped == Stopped::Interrupt;
    let save = if interrupted { save.beside_any_result() } else { save };
    save.write(&training::policy_file(&trained))?;
    console
        .answer(&trained, |bold| training::text(layout, &trained, &save.path().to_string_lossy(), bold))?;
    if save.path() != args.save {
        note(&format!(
            "The policy that was there is kept, and this one is {}",
            printable(&save.path().to_string_lossy())
        ));
    }
    Ok(Exit::unless_interrupted(interrupted))
}
