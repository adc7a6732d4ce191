//! `sandtable tune`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::{self, Balance, Scenario};
use super::study::{self, Presentation};
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::Error;
use sandtable_study::sweep::tune::{self, Ending, TuneOptions};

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
    let (path, range) = args.vary;
    let mut options = TuneOptions::new(path, range).with_band(args.balance.band);
    if let Some((side, score)) = args.target {
        options = options.with_target(side, score);
    }
    let plan = tune::plan(registry, &args.scenario.request(), &options)?;
    let presentation = Presentation {
        contents: report::sweep::TUNE,
        account: report::sweep::of_tuning,
        is_interrupted: |tuning| tuning.result == Ending::Interrupted,
    };
    study::play(&plan, &args.batch, presentation, console)
}
