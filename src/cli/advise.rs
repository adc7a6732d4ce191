//! `sandtable advise`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::{Balance, Scenario};
use super::study::{self, Presentation};
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::Error;
use sandtable_study::advise::{self, AdviceEnding, AdviseOptions};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    balance: Balance,
    /// Advice writes no rows in any case
    #[arg(long = "no-rows", hide = true)]
    _no_rows: bool,
}

pub fn advise(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let options = AdviseOptions::default().with_band(args.balance.band);
    let plan = advise::plan(registry, &args.scenario.request(), &options)?;
    let presentation = Presentation {
        contents: report::advice::CONTENTS,
        account: report::advice::account,
        is_interrupted: |advice| advice.result == AdviceEnding::Interrupted,
    };
    study::play(&plan, &args.batch, presentation, console)
}
