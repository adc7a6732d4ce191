//! `sandtable replay`.

use super::Exit;
use super::batch::attended;
use super::console::Console;
use super::options::{self, Chance, Force, Scenario};
use super::output::{Kind, Outputs};
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::fit::Fitter;
use sandtable_study::runner::Batch;
use sandtable_study::store::row_json;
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
    #[command(flatten)]
    force: Force,
}

pub fn replay(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let simulation = Simulation::load(&args.scenario.request(), registry)?;
    let mut outputs = Outputs::new(console, simulation.inputs().files.clone(), args.force.force);
    let html = outputs.open_any(args.html.as_deref(), Kind::REPLAY)?;
    let simulation = Fitter::new(registry, &attended(Batch::new(1), None)).seat(&simulation)?;
    let replay = simulation.replay(args.chance.seed.value, args.playout, args.chance.audit);
    if let Some(html) = &html {
        html.write(&report::replay::page(&simulation, &replay).map_err(std::io::Error::other)?)?;
    }
    let outcome = replay.fault.is_none().then(|| row_json(simulation.layout(), args.playout, &replay.row));
    let sides = simulation.inputs().header.sides.iter().cloned();
    let players: serde_json::Map<_, _> =
        sides.zip(replay.players.iter().map(|member| json!(member))).collect();
    let document =
        json!({ "seed": replay.seed, "players": players, "outcome": outcome, "events": replay.events });
    console.answer(&document, |_| match &html {
        Some(html) => report::terminal::fact("Replay", &html.path().to_string_lossy()) + "\n",
        None => report::replay::text(&simulation, &replay, args.reasons),
    })?;
    replay.fault.map_or(Ok(Exit::Done), Err)
}
