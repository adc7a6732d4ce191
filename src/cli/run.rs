//! `sandtable run`.

use super::options::{Balance, Scenario};
use super::session::{self, Effort};
use crate::engine::Stopped;
use crate::input::Shelf;
use crate::report::{self, terminal};
use crate::study::{Error, Simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    balance: Balance,
    /// Do not write playouts.parquet
    #[arg(long)]
    no_rows: bool,
}

/// Gives the exit code.
pub fn run(args: Args, shelf: &Shelf, json: bool) -> Result<u8, Error> {
    let simulation = Simulation::load(&args.scenario.request(), shelf)?.with_band(args.balance.band);
    let batch = args.effort.batch(simulation.inputs())?;
    let folder = args.effort.folder(simulation.inputs(), "")?;
    let bar = session::progress_bar(&batch);
    let run = report::record(&simulation, &batch, &folder, !args.no_rows, &mut |more| bar.inc(more));
    bar.finish_and_clear();
    let run = run?;
    session::announce(json.then_some(&run.summary), |bold| terminal::summary(&run, bold), &folder)?;
    Ok(if run.into_summary()?.stopped == Stopped::Interrupt { super::INTERRUPTED } else { 0 })
}
