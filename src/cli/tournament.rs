//! `sandtable tournament`.

use super::options::{Arms, Balance, Scenario};
use super::session::{self, Effort};
use sandtable_input::Registry;
use sandtable_report::{self as report, Destination};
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
    effort: Effort,
    #[command(flatten)]
    balance: Balance,
}

/// Gives the exit code.
pub fn tournament(args: Args, registry: &Registry, json: bool) -> Result<u8, Error> {
    let mut request = args.scenario.request();
    let more = request.take_policies(registry)?;
    let base = Simulation::load(&request, registry)?;
    let trials = Trials::new(
        Bench { registry, request: &request, band: args.balance.band },
        base.inputs(),
        args.arms.arm,
    )?;
    let field = Field::new(&trials, base.inputs(), more)?;

    let batch = args.effort.part(base.inputs(), 10)?;
    let folder = args.effort.folder(base.inputs(), "-tournament")?;
    let destination = Destination::open(&folder, report::tournament::CONTENTS)?;
    // About a third of the pairs are competent.
    let bar = session::progress_bar_for(&batch, field.pairs().len() * (3 + trials.arms().len()) / 3);
    let tournament = Tournament::play(&trials, &base, field, &batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let tournament = tournament?;
    let account = report::tournament::account(base.game().layout(), &tournament);
    destination.write(&account, &tournament)?;
    session::announce(json.then_some(&tournament), |bold| account.text(bold), &folder)?;
    Ok(if tournament.interrupted { super::INTERRUPTED } else { 0 })
}
