//! `sandtable run`.

use super::options::{Balance, Scenario};
use super::session::Effort;
use super::sitting::{self, Part};
use sandtable_input::Registry;
use sandtable_report::store::Subject;
use sandtable_study::{Error, Simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    part: Part,
    #[command(flatten)]
    balance: Balance,
    /// Do not write playouts.parquet
    #[arg(long)]
    no_rows: bool,
}

/// Gives the exit code.
pub fn run(args: Args, registry: &Registry, json: bool) -> Result<u8, Error> {
    let simulation = Simulation::load(&args.scenario.request(), registry)?.with_band(args.balance.band);
    sitting::play(Subject::alone(&simulation), args.effort, args.part, !args.no_rows, json)
}
