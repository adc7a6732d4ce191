//! `sandtable run`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::{Balance, Scenario};
use super::position::Start;
use super::run_folder::{self, PartArgs};
use sandtable_input::Registry;
use sandtable_study::store::Experiment;
use sandtable_study::{Error, Simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    part: PartArgs,
    #[command(flatten)]
    balance: Balance,
    /// Do not write playouts.parquet
    #[arg(long)]
    no_rows: bool,
}

pub fn run(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let request = args.start.of(args.scenario.request(), registry, &args.batch.batch(1, console))?;
    let simulation = Simulation::load(&request, registry)?.with_band(args.balance.band);
    run_folder::play(Experiment::alone(&simulation), registry, &args.batch, &args.part, args.no_rows, console)
}
