//! `sandtable tune`.

use super::batch::BatchArgs;
use super::console::Console;
use super::options::{self, Balance, Scenario};
use super::{Exit, progress};
use sandtable_core::Side;
use sandtable_input::{Place, Registry, find};
use sandtable_report::{self as report};
use sandtable_study::sweep::{Axis, Bench, Ending, Target, Tuning};
use sandtable_study::{Error, Simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// A value and the range to search, such as 0..40. -n is for each value tried
    #[arg(long, value_name = "PATH=LOW..HIGH", value_parser = options::pair)]
    vary: (String, String),
    /// A side's wins plus half the draws, in percent [default: even odds]
    #[arg(long, value_name = "SIDE=PERCENT", value_parser = target)]
    target: Option<(String, f64)>,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    balance: Balance,
    /// A tuning writes no rows in any case
    #[arg(long = "no-rows", hide = true)]
    _no_rows: bool,
}

/// A fraction, as the summary gives a score, would read as under one percent.
fn target(text: &str) -> Result<(String, f64), String> {
    let (side, percent) = options::pair(text)?;
    let percent =
        options::scaled(&percent, &[("%", 1.0), ("", 1.0)]).filter(|percent| (1.0..=99.0).contains(percent));
    Ok((side, percent.ok_or("expected a percentage from 1 to 99, such as german=50")? / 100.0))
}

pub fn tune(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let request = args.scenario.request();
    let base = Simulation::load(&request, registry)?;
    let bench = Bench { registry, request: &request, band: args.balance.band };
    let inputs = base.inputs();
    let sides = &base.inputs().header.sides;
    let (side, score) = args.target.unwrap_or((sides[0].clone(), 0.5));
    let side =
        Side::BOTH[find("side", &side, sides).map_err(|error| error.or_at(&Place::new("--target")))?];
    let axis = Axis::new((&args.vary.0, &args.vary.1), &inputs.scenario, 100)?;
    let batches = Tuning::plan(&bench, &axis)?;

    let batch = args.batch.batch(inputs.header.playouts);
    let output = args.batch.study_output(inputs, report::sweep::TUNE)?;
    let bar = progress::bar_for(&batch, batches);
    let target = Target { id: sides[side].clone(), side, score };
    let tuning = Tuning::search(&bench, (inputs, axis), target, (&batch, batches), &mut |more| bar.inc(more));
    bar.finish_and_clear();
    let tuning = tuning?;
    let account = report::sweep::of_tuning(base.layout(), &tuning);
    output.finish(&account, &tuning, tuning.result == Ending::Interrupted, console)
}
