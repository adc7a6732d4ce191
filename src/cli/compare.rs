//! `sandtable compare`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::{Rows, Scenario};
use super::position::Start;
use super::run_folder::{self, PartArgs};
use sandtable_input::Registry;
use sandtable_study::Error;
use sandtable_study::compare::{self, CompareOptions};
use sandtable_study::store::Experiment;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// A variant, PATH=VALUE, policy:SIDE=NAME or a scenario file; + joins several; repeatable [default: each variant]
    #[arg(long, value_name = "ARM")]
    arm: Vec<String>,
    /// Play every combination of the arms, and give main effects and interactions
    #[arg(long)]
    factorial: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    part: PartArgs,
    #[command(flatten)]
    rows: Rows,
}

pub fn compare(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let options = CompareOptions::new(args.arm).with_factorial(args.factorial);
    let request = args.start.of(args.scenario.request(), registry, &args.batch.batch(1, console))?;
    let plan = compare::plan(registry, &request, &options)?;
    // The store plays it, so that it can be resumed, and cut into shards.
    let experiment = Experiment { base: &plan.base, arms: &plan.arms, design: Some(&plan.design) };
    run_folder::play(experiment, registry, &args.batch, &args.part, !args.rows.rows, console)
}
