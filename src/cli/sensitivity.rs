//! `sandtable sensitivity`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::{Arms, Balance, Scenario};
use super::study::{self, Presentation};
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::Error;
use sandtable_study::sensitivity::{self, SensitivityOptions};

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
    #[arg(long, value_name = "N", default_value_t = SensitivityOptions::default().draws)]
    draws: u16,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    balance: Balance,
}

pub fn sensitivity(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let options = SensitivityOptions::default()
        .with_arms(args.arms.arm)
        .with_draws(args.draws)
        .with_band(args.balance.band);
    let plan = sensitivity::plan(registry, &args.scenario.request(), &options)?;
    let presentation = Presentation {
        contents: report::sensitivity::CONTENTS,
        account: report::sensitivity::account,
        is_interrupted: |result| result.interrupted,
    };
    study::play(&plan, &args.batch, presentation, console)
}
