//! `sandtable replay`.

use super::Exit;
use super::console::Console;
use super::options::{self, Chance, Force, Scenario};
use super::output::{Kind, Outputs};
use super::position::Start;
use sandtable_input::Registry;
use sandtable_report as report;
use sandtable_study::fit::Fitter;
use sandtable_study::runner::Batch;
use sandtable_study::store::row_json;
use sandtable_study::why::ChanceTrack;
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
    /// For that page's chance of winning: the playouts from each turn, or 0 for none [default: a few seconds' work]
    #[arg(long, value_name = "N", value_parser = options::count, requires = "html", allow_negative_numbers = true)]
    chance_playouts: Option<u64>,
    /// Write the position after --at-turn as a file to edit, in place of the text
    #[arg(long, value_name = "FILE")]
    save_position: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    /// Print each policy's reason under its order
    #[arg(long)]
    reasons: bool,
    #[command(flatten)]
    force: Force,
}

pub fn replay(mut args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let seed = args.chance.seed.value;
    let batch = console.attend(Batch::new(1).with_seed(seed), None);
    let saved_turn = args.save_position.as_ref().map(|_| args.start.take_turn()).transpose()?;
    let request = args.start.of(args.scenario.request(), registry, &batch)?;
    let simulation = Simulation::load(&request, registry)?;
    let mut outputs = Outputs::new(console, simulation.inputs().files.clone(), args.force.force);
    let html = outputs.open_any(args.html.as_deref(), Kind::REPLAY)?;
    let position = outputs.open_any(args.save_position.as_deref(), Kind::POSITION)?;
    let simulation = Fitter::new(registry, &batch).seat(&simulation)?;
    let replay = simulation.replay(seed, args.playout, args.chance.audit);
    let mut written = String::new();
    if let Some((position, turn)) = position.zip(saved_turn) {
        position.write(&simulation.position(seed, args.playout, turn)?)?;
        written += &(report::terminal::fact("Position", &position.path().to_string_lossy()) + "\n");
    }
    if let Some(html) = &html {
        let has_track = args.chance_playouts != Some(0) && replay.fault.is_none();
        let track =
            has_track.then(|| ChanceTrack::played(&simulation, &replay, args.chance_playouts)).transpose()?;
        html.write(
            &report::replay::page(&simulation, &replay, track.as_ref(), None)
                .map_err(std::io::Error::other)?,
        )?;
        written += &(report::terminal::fact("Replay", &html.path().to_string_lossy()) + "\n");
    }
    let outcome = replay.fault.is_none().then(|| row_json(simulation.layout(), args.playout, &replay.row));
    let sides = simulation.inputs().header.sides.iter().cloned();
    let players: serde_json::Map<_, _> =
        sides.zip(replay.players.iter().map(|member| json!(member))).collect();
    let document =
        json!({ "seed": replay.seed, "players": players, "outcome": outcome, "events": replay.events });
    let wants_log = written.is_empty() || console.wants_json();
    console.answer(&document, |_| match wants_log {
        true => report::replay::text(&simulation, &replay, args.reasons),
        false => written.clone(),
    })?;
    replay.fault.map_or(Ok(Exit::Done), Err)
}
