//! `sandtable tournament`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::{Arms, Balance, Scenario};
use super::study::{self, Presentation};
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::Error;
use sandtable_study::tournament::{self, TournamentOptions};

#[derive(clap::Args)]
#[command(
    after_help = "Each --policy joins its side's built-in policies. -n is for each pair, and by default a tenth of the scenario's own."
)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    #[command(flatten)]
    arms: Arms,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    balance: Balance,
}

pub fn tournament(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let options = TournamentOptions::default().with_arms(args.arms.arm).with_band(args.balance.band);
    let plan = tournament::plan(registry, &args.scenario.request(), &options)?;
    let presentation = Presentation {
        contents: report::tournament::CONTENTS,
        account: report::tournament::account,
        is_interrupted: |tournament| tournament.interrupted,
    };
    study::play(&plan, &args.batch, presentation, console)
}
