//! `sandtable fit`.

use super::Exit;
use super::console::Console;
use super::options::{self, Balance, Force, Scenario};
use super::output::{Kind, Output, Outputs};
use sandtable_core::Side;
use sandtable_input::Registry;
use sandtable_report::fitting;
use sandtable_study::fit::{self, FitOptions, Fitting};
use sandtable_study::runner::{Batch, Stopped};
use sandtable_study::{Error, Plan, quoted};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Every command fits what it needs by itself, and keeps the fit in $SANDTABLE_CACHE or the platform's cache folder."
)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// Write each side's mix as DIR/SIDE.toml, which --policy takes
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Fit on other internal seeds, to see how far luck moves the result. Runs use trial 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    trial: u64,
    /// The playouts from which the score is measured [default: the scenario's own, up to 20000]
    #[arg(short = 'n', long, value_name = "N", value_parser = options::playouts, allow_negative_numbers = true)]
    playouts: Option<u64>,
    /// The seed of those playouts. The fit does not depend on it
    #[arg(long, value_name = "S", default_value = "1", value_parser = options::seed, allow_negative_numbers = true)]
    seed: options::Seed,
    #[command(flatten)]
    threads: options::Threads,
    #[command(flatten)]
    balance: Balance,
    #[command(flatten)]
    force: Force,
}

pub fn fit(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let options = FitOptions::default().with_trial(args.trial).with_band(args.balance.band);
    let plan = fit::plan(registry, &args.scenario.request(), &options)?;
    let inputs = plan.base().inputs();
    let mut outputs = Outputs::new(console, inputs.files.clone(), args.force.force);
    let paths = args
        .save
        .iter()
        .flat_map(|folder| inputs.header.sides.iter().map(|side| folder.join(file_name(side))));
    let files = paths.map(|path| outputs.open(&path, Kind::FITTED)).collect::<Result<Vec<_>, _>>()?;

    let batch = Batch::new(args.playouts.unwrap_or(plan.default_playouts())).with_seed(args.seed.value);
    let mut batch = console.attend(batch, args.threads.threads);
    let layout = plan.base().layout().clone();
    batch.fit_listener = console.bars.fit_listener(move |round| Some(fitting::round(&layout, round)));
    let fitted = plan.play(&batch, &|_| {})?;
    let saved = save(&fitted, files)?;
    console.answer(&fitted, |bold| fitting::text(plan.base().layout(), &fitted, saved, bold))?;
    Ok(Exit::unless_interrupted(fitted.players.interrupted || fitted.summary.stopped == Stopped::Interrupt))
}

/// A side's id cannot lead out of the folder.
fn file_name(side: &str) -> String {
    side.replace(|letter: char| !letter.is_alphanumeric() && !"-_ ".contains(letter), "_") + ".toml"
}

/// Writes each side's file, and gives the options that play them. What was cut short replaces no finished one.
fn save(fitted: &Fitting, files: Vec<Output>) -> Result<String, Error> {
    let mut options = Vec::new();
    for ((side, id), file) in Side::BOTH.into_iter().zip(fitted.summary.policies.keys()).zip(files) {
        let file = if fitted.players.interrupted { file.beside_any_result() } else { file };
        file.write(&fitting::policy_file(fitted, side))?;
        options.push(format!("--policy {}", quoted(&format!("{id}={}", file.path().to_string_lossy()))));
    }
    Ok(options.join(" "))
}
