//! `sandtable train`.

use super::options::{self, Chance, Scenario, Seed};
use super::session;
use sandtable_core::Side;
use sandtable_input::{Place, Registry, find};
use sandtable_report::{self as report, thousands, training};
use sandtable_study::runner::{Batch, Stopped};
use sandtable_study::train::{Review, Trainer};
use sandtable_study::{Error, Simulation};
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
}

/// Gives the exit code.
pub fn train(args: Args, registry: &Registry, json: bool) -> Result<u8, Error> {
    let mut request = args.scenario.request();
    let (policies, base) = (request.take_policies(registry)?, Simulation::load(&request, registry)?);
    let (inputs, layout) = (base.inputs(), base.game().layout());
    let side =
        find("side", &args.side, &inputs.header.sides).map_err(|error| error.or_at(&Place::new("--side")))?;
    let trainer = Trainer::new((registry, &request), inputs, Side::BOTH[side], policies, &args.only)?;
    let (least, usual) = (Trainer::LEAST_PLAYOUTS, 4 * inputs.header.playouts);
    let budget = args.playouts.unwrap_or(if args.max_time.is_some() {
        Batch::MOST_PLAYOUTS
    } else {
        usual.max(least)
    });
    Place::new("-n")
        .require(budget >= least, format!("training needs at least {least} playouts, for one generation"))?;
    report::check_ours(&args.save, training::MARK)?;

    let Args { chance: Chance { seed: Seed { value: seed, .. }, audit }, threads, max_time, .. } = args;
    let mut batch = Batch::new(budget).with_seed(seed).with_audit(audit);
    batch.threads = threads;
    batch.max_time = max_time;
    batch.interrupt = session::catch_signals()?;
    let bar = session::progress_bar(&batch.clone().with_playouts(Trainer::all_playouts(budget)));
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
    report::write_whole(&args.save, training::policy_file(&trained).as_bytes())?;
    match json {
        true => super::print_json(&trained)?,
        false => super::print(&training::text(
            layout,
            &trained,
            &args.save.to_string_lossy(),
            super::wants_colour(),
        ))?,
    }
    Ok(if trained.stopped == Stopped::Interrupt { super::INTERRUPTED } else { 0 })
}
