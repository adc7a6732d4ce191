//! `sandtable sweep`.

use super::batch::BatchArgs;
use super::console::Console;
use super::options::{self, Balance, Scenario};
use super::{Exit, progress};
use sandtable_input::Registry;
use sandtable_report::{self as report};
use sandtable_study::sweep::{Axis, Bench, Sweep};
use sandtable_study::{Error, Simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// A value and its settings: 2..8, 0..40:5 or 2,4,8. A second makes a heat map. -n is for each setting
    #[arg(long, value_name = "PATH=VALUES", required = true, value_parser = options::pair)]
    vary: Vec<(String, String)>,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    balance: Balance,
    /// A sweep writes no rows in any case
    #[arg(long = "no-rows", hide = true)]
    _no_rows: bool,
}

pub fn sweep(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let request = args.scenario.request();
    let base = Simulation::load(&request, registry)?;
    let bench = Bench { registry, request: &request, band: args.balance.band };
    let axes = args.vary.iter().map(|(path, values)| Axis::new((path, values), &base.inputs().scenario, 10));
    let axes: Vec<Axis> = axes.collect::<Result<_, _>>()?;
    let settings = Sweep::plan(&bench, &axes)?;

    let batch = args.batch.batch(base.inputs().header.playouts);
    let output = args.batch.study_output(base.inputs(), report::sweep::SWEEP)?;
    let bar = progress::bar_for(&batch, settings.len());
    let sweep = Sweep::play(&bench, axes, &settings, &batch, &mut |more| bar.inc(more));
    bar.finish_and_clear();
    let sweep = sweep?;
    let account = report::sweep::of_sweep(base.layout(), &sweep);
    output.finish(&account, &sweep, sweep.interrupted, console)
}
