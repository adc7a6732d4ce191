//! `sandtable tournament`.

use super::batch::BatchArgs;
use super::console::Console;
use super::options::{Arms, Balance, Scenario};
use super::{Exit, progress};
use sandtable_input::Registry;
use sandtable_report::{self as report};
use sandtable_study::sweep::Bench;
use sandtable_study::tournament::{Field, Tournament};
use sandtable_study::trial::Trials;
use sandtable_study::{Error, Simulation};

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
    let mut request = args.scenario.request();
    let more = request.take_policies(registry)?;
    let base = Simulation::load(&request, registry)?;
    let trials = Trials::new(
        Bench { registry, request: &request, band: args.balance.band },
        base.inputs(),
        args.arms.arm,
    )?;
    let field = Field::new(&trials, base.inputs(), more)?;

    let batch = args.batch.part(base.inputs(), 10);
    let output = args.batch.study_output(base.inputs(), report::tournament::CONTENTS)?;
    // About a third of the pairs are competent.
    let bar = progress::bar_for(&batch, field.pairs().len() * (3 + trials.arms().len()) / 3);
    let tournament = Tournament::play(&trials, &base, field, &batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let tournament = tournament?;
    let account = report::tournament::account(base.layout(), &tournament);
    output.finish(&account, &tournament, tournament.interrupted, console)
}
