//! `sandtable sweep`.

use super::Exit;
use super::batch::BatchArgs;
use super::console::Console;
use super::options::{self, Balance, Rows, Scenario};
use super::study::{self, Presentation};
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::sweep::{self, SweepOptions};
use sandtable_study::{Error, Plan};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// A value and its settings: 2..8, 0..40:5 or 2,4,8. A second makes a heat map. -n is for each setting
    #[arg(long, value_name = "PATH=VALUES", required = true, value_parser = options::pair)]
    vary: Vec<(String, String)>,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    balance: Balance,
    #[command(flatten)]
    rows: Rows,
}

pub fn sweep(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let mut options = SweepOptions::default().with_band(args.balance.band);
    options.vary = args.vary;
    let plan = sweep::plan(registry, &args.scenario.request(), &options)?;
    let presentation = Presentation {
        contents: report::sweep::SWEEP,
        account: report::sweep::of_sweep,
        is_interrupted: |sweep| sweep.interrupted,
    };
    if !args.rows.rows {
        return study::play(&plan, &args.batch, presentation, console);
    }
    let files: Vec<String> = (1..=plan.settings()).map(rows_file).collect();
    let output = args.batch.study_output(plan.base().inputs(), presentation.contents, &files)?;
    study::play_into(output, &plan, &args.batch, presentation, console, |folder, batch, progress| {
        let mut setting = 0;
        plan.play_each(batch, &mut |simulation, batch| {
            setting += 1;
            folder.play_keeping_rows(&rows_file(setting), simulation, batch, progress)
        })
    })
}

fn rows_file(setting: usize) -> String {
    format!("playouts-setting-{setting}.parquet")
}
