//! `sandtable sensitivity`.

use super::options::{Arms, Balance, Scenario};
use super::session::{self, Effort};
use sandtable_input::Registry;
use sandtable_report::{self as report, Destination};
use sandtable_study::sensitivity::Survey;
use sandtable_study::sweep::Bench;
use sandtable_study::trial::Trials;
use sandtable_study::{Error, Simulation};

#[derive(clap::Args)]
#[command(
    after_help = "-n is for each end of each estimate, and by default a fiftieth of the scenario's own."
)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    arms: Arms,
    /// How often to draw all the estimates at once
    #[arg(long, value_name = "N", default_value = "200", value_parser = clap::value_parser!(u16).range(2..=10_000))]
    draws: u16,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    balance: Balance,
}

/// Gives the exit code.
pub fn sensitivity(args: Args, registry: &Registry, json: bool) -> Result<u8, Error> {
    let request = args.scenario.request();
    let base = Simulation::load(&request, registry)?;
    let trials = Trials::new(
        Bench { registry, request: &request, band: args.balance.band },
        base.inputs(),
        args.arms.arm,
    )?;
    let survey = Survey::new(&trials, args.draws)?;

    let batch = args.effort.part(base.inputs(), 50)?;
    let folder = args.effort.folder(base.inputs(), "-sensitivity")?;
    let destination = Destination::open(&folder, report::sensitivity::CONTENTS)?;
    let bar = session::progress_bar_for(&batch, survey.batches());
    let study = survey.play(&batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let study = study?;
    let account = report::sensitivity::account(base.game().layout(), &study);
    destination.write(&account, &study)?;
    session::announce(json.then_some(&study), |bold| account.text(bold), &folder)?;
    Ok(if study.interrupted { super::INTERRUPTED } else { 0 })
}
