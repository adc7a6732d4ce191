//! `sandtable replay`.

use super::options::{self, Chance, Scenario, Seed};
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::{Error, Simulation};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// The playout's number, from 0
    #[arg(long, value_name = "I", value_parser = options::count, allow_negative_numbers = true)]
    playout: u64,
    #[command(flatten)]
    chance: Chance,
    /// Write a page on which to watch it, in place of the text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print each policy's reason under its order
    #[arg(long)]
    reasons: bool,
}

pub fn replay(args: Args, registry: &Registry, json: bool) -> Result<(), Error> {
    let simulation = Simulation::load(&args.scenario.request(), registry)?;
    let (layout, Chance { seed: Seed { value: seed, .. }, audit }) =
        (simulation.game().layout(), args.chance);
    args.html.iter().try_for_each(|path| report::check_ours(path, report::replay::MARK))?;
    let (playout, replay) = ((seed, args.playout), simulation.replay(seed, args.playout, audit));
    if let Some(path) = &args.html {
        let page = report::replay::page(&simulation, playout, &replay).map_err(std::io::Error::other)?;
        report::write_whole(path, page.as_bytes())?;
    }
    match (json, &args.html) {
        (true, _) => {
            let outcome = replay.fault.is_none().then(|| report::row_json(layout, args.playout, &replay.row));
            super::print_json(&json!({ "seed": seed, "outcome": outcome, "events": replay.events }))?;
        }
        (false, Some(path)) => {
            super::print(&(report::terminal::fact("Replay", &path.to_string_lossy()) + "\n"))?
        }
        (false, None) => super::print(&report::replay::text(&simulation, playout, &replay, args.reasons))?,
    }
    replay.fault.map_or(Ok(()), Err)
}
