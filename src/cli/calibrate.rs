//! `sandtable calibrate`.

use super::Exit;
use super::batch::{Playing, StudyOutput};
use super::console::Console;
use super::options::{self, Scenario};
use super::output::{Kind, Outputs};
use sandtable_input::Registry;
use sandtable_report::calibration;
use sandtable_study::calibrate::{self, CalibrateOptions};
use sandtable_study::{Error, Plan};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what-happened").required(true).multiple(true).args(["playtests", "evidence"]))]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// A spreadsheet with a row for each real game: `winner`, and any of `vp`, `turns`, losses, objectives and `variant`
    #[arg(long, value_name = "FILE")]
    playtests: Option<PathBuf>,
    /// A TOML file of bands on what happened, in any scenarios and under any policies
    #[arg(long, value_name = "FILE")]
    evidence: Option<PathBuf>,
    /// Write the narrowed values and their joint draws, as a file for the scenario to include
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How many joint draws of the estimates to keep
    #[arg(long, value_name = "N", default_value_t = CalibrateOptions::default().draws)]
    draws: u16,
    /// The playouts of each draw [default: four for each real game or band, and from 24 to 400]
    #[arg(short = 'n', long, value_name = "N", value_parser = options::playouts, allow_negative_numbers = true)]
    playouts: Option<u64>,
    #[command(flatten)]
    out: options::Out,
    #[command(flatten)]
    playing: Playing,
}

pub fn calibrate(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let mut options = CalibrateOptions::default().with_draws(args.draws);
    options.playtests = args.playtests;
    options.evidence = args.evidence;
    let plan = calibrate::plan(registry, &args.scenario.request(), &options)?;
    let batch = args.playing.batch(args.playouts.unwrap_or(plan.default_playouts()), console);
    plan.check(&batch)?;

    let force = args.playing.is_forced();
    let folder =
        StudyOutput::open(args.out.out.as_deref(), plan.base().inputs(), calibration::CONTENTS, &[], force)?;
    let mut inputs = plan.input_files();
    // The calibration that is there was set aside, so it is no input, and this one takes its place.
    inputs.retain(|input| !Kind::CALIBRATION.is_at(input));
    let mut outputs = Outputs::new(console, inputs, force);
    if args.save.is_some() {
        folder.paths().iter().try_for_each(|path| outputs.claim(path))?;
    }
    let save = outputs.open_any(args.save.as_deref(), Kind::CALIBRATION)?;

    let result = plan.play(&batch, &|_| {})?;
    let mut saved = None;
    if let Some((file, text)) = save.zip(calibration::saved_file(&result)) {
        file.write(&text)?;
        saved = file.is_file().then(|| file.path().to_string_lossy().into_owned());
    }
    let account = calibration::account(plan.base().layout(), &result, saved.as_deref());
    folder.finish(&account, &result, result.interrupted, console)
}
