//! `sandtable train`.

use super::options::{self, Chance, Scenario, Seed};
use super::session;
use crate::engine::{Batch, Side, Stopped};
use crate::input::{Place, Shelf, find};
use crate::report::{self, thousands, training};
use crate::study::train::{Review, School};
use crate::study::{Error, Simulation};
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
pub fn train(args: Args, shelf: &Shelf, json: bool) -> Result<u8, Error> {
    let mut request = args.scenario.request();
    let (policies, base) = (request.take_policies(shelf)?, Simulation::load(&request, shelf)?);
    let (inputs, layout) = (base.inputs(), base.game().layout());
    let side =
        find("side", &args.side, &inputs.header.sides).map_err(|error| error.or_at(&Place::new("--side")))?;
    let school = School::new((shelf, &request), inputs, Side::BOTH[side], policies, &args.only)?;
    let (least, usual) = (School::LEAST_PLAYOUTS, 4 * inputs.header.playouts);
    let budget = args.playouts.unwrap_or(if args.max_time.is_some() {
        Batch::MOST_PLAYOUTS
    } else {
        usual.max(least)
    });
    Place::new("-n")
        .require(budget >= least, format!("training needs at least {least} playouts, for one generation"))?;
    report::check_ours(&args.save, training::MARK)?;

    let Args { chance: Chance { seed: Seed { value: seed, .. }, audit }, threads, max_time, .. } = args;
    let batch =
        Batch { seed, audit, threads, max_time, interrupt: session::catch_signals()?, ..Batch::new(budget) };
    let bar = session::progress_bar(&Batch { playouts: School::all_playouts(budget), ..batch.clone() });
    let mut heard = |&Review { playouts, score, vp, kept, .. }: &Review| {
        let best = if kept { ", the best so far" } else { "" };
        bar.println(format!(
            "{:>11} playouts: score {:.1}%, VP {vp:.2}{best}",
            thousands(playouts),
            100.0 * score
        ));
    };
    let trained = school.train(&batch, usual, &|more| bar.inc(more), &mut heard);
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
