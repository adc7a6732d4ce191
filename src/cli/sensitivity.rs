//! `sandtable sensitivity`.

use super::batch::BatchArgs;
use super::console::Console;
use super::options::{Arms, Balance, Scenario};
use super::{Exit, progress};
use sandtable_input::Registry;
use sandtable_report::{self as report};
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
    batch: BatchArgs,
    #[command(flatten)]
    balance: Balance,
}

pub fn sensitivity(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let request = args.scenario.request();
    let base = Simulation::load(&request, registry)?;
    let trials = Trials::new(
        Bench { registry, request: &request, band: args.balance.band },
        base.inputs(),
        args.arms.arm,
    )?;
    let survey = Survey::new(&trials, args.draws)?;

    let batch = args.batch.part(base.inputs(), 50);
    let output = args.batch.study_output(base.inputs(), report::sensitivity::CONTENTS)?;
    let bar = progress::bar_for(&batch, survey.batches());
    let study = survey.play(&batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let study = study?;
    let account = report::sensitivity::account(base.layout(), &study);
    output.finish(&account, &study, study.interrupted, console)
}
