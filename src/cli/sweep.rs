//! `sandtable sweep`.

use super::options::{self, Balance, Scenario};
use super::session::{self, Effort};
use sandtable_input::Registry;
use sandtable_report::{self as report, Destination};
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
    effort: Effort,
    #[command(flatten)]
    balance: Balance,
    /// A sweep writes no rows in any case
    #[arg(long = "no-rows", hide = true)]
    _no_rows: bool,
}

/// Gives the exit code.
pub fn sweep(args: Args, registry: &Registry, json: bool) -> Result<u8, Error> {
    let request = args.scenario.request();
    let (base, bench) = (
        Simulation::load(&request, registry)?,
        Bench { registry, request: &request, band: args.balance.band },
    );
    let axes = args.vary.iter().map(|(path, values)| Axis::new((path, values), &base.inputs().scenario, 10));
    let axes: Vec<Axis> = axes.collect::<Result<_, _>>()?;
    let settings = Sweep::plan(&bench, &axes)?;

    let batch = args.effort.batch(base.inputs())?;
    let folder = args.effort.folder(base.inputs(), "-sweep")?;
    let destination = Destination::open(&folder, report::sweep::SWEEP)?;
    let bar = session::progress_bar_for(&batch, settings.len());
    let sweep = Sweep::play(&bench, axes, &settings, &batch, &mut |more| bar.inc(more));
    bar.finish_and_clear();
    let sweep = sweep?;
    let account = report::sweep::of_sweep(base.game().layout(), &sweep);
    destination.write(&account, &sweep)?;
    session::announce(json.then_some(&sweep), |bold| account.text(bold), &folder)?;
    Ok(if sweep.interrupted { super::INTERRUPTED } else { 0 })
}
