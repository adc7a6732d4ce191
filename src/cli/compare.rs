//! `sandtable compare`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::Scenario;
use super::run_folder::{self, PartArgs};
use rayon::prelude::*;
use sandtable_input::Registry;
use sandtable_study::compare::{Comparison, Design};
use sandtable_study::store::Experiment;
use sandtable_study::{Error, Simulation};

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
    batch: BatchArgs,
    #[command(flatten)]
    part: PartArgs,
    /// A comparison writes no rows in any case
    #[arg(long = "no-rows", hide = true)]
    _no_rows: bool,
}

pub fn compare(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let request = args.scenario.request();
    let base = Simulation::load(&request, registry)?;
    let design = Design::new(&request, base.inputs(), args.arm, args.factorial)?;
    let load = |(name, request): &(String, _)| {
        Simulation::load(request, registry).map_err(|error| error.within(&format!("--arm {name}")))
    };
    let loaded: Vec<_> = design.arms.par_iter().map(load).collect();
    let arms: Vec<Simulation> = loaded.into_iter().collect::<Result<_, _>>()?;
    Comparison::check(&base, &arms, &design)?;
    let experiment = Experiment { base: &base, arms: &arms, design: Some(&design) };
    run_folder::play(experiment, &args.batch, &args.part, true, console)
}
