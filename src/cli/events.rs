//! `sandtable events`.

use super::Exit;
use super::batch::{self, Playing, note_kept};
use super::console::Console;
use super::options::{self, Scenario};
use super::position::Start;
use sandtable_input::Registry;
use sandtable_study::fit::Fitter;
use sandtable_study::store::{DrawnFile, EVENTS, StudyFolder};
use sandtable_study::{Error, Simulation, thousands};

const DOCUMENT: &str = "events.json";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// Take the first N playouts of the seed
    #[arg(short = 'n', long, value_name = "N", default_value = "100", value_parser = options::playouts,
        allow_negative_numbers = true)]
    playouts: u64,
    /// Take this playout, in place of the first N; repeatable
    #[arg(long, value_name = "I", value_parser = options::count, allow_negative_numbers = true,
        conflicts_with = "playouts")]
    playout: Vec<u64>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    out: options::Out,
    #[command(flatten)]
    playing: Playing,
}

pub fn events(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let first = if args.playout.is_empty() { args.playouts } else { 0 };
    let batch = args.playing.batch(first + args.playout.len() as u64, console);
    let request = args.start.of(args.scenario.request(), registry, &batch)?;
    let simulation = Simulation::load(&request, registry)?;
    let path = batch::folder(args.out.out.as_deref(), simulation.inputs(), "-events")?;
    let mut folder =
        StudyFolder::open(&path, &[EVENTS, DOCUMENT].map(String::from), args.playing.is_forced())?;

    let simulation = Fitter::new(registry, &batch).seat(&simulation)?;
    let bar = console.bars.bar(&batch);
    let mut playouts = (0..first).chain(args.playout);
    let log = folder.play_keeping_events(&simulation, &mut playouts, &batch, &|more| bar.inc(more));
    bar.finish_and_clear();
    let log = log?;
    let written = folder.publish(&[DrawnFile::json(DOCUMENT, &log)?], !log.interrupted)?;
    let plural = if log.playouts == 1 { "" } else { "s" };
    let text = format!("{} events of {} playout{plural}\n", thousands(log.events), thousands(log.playouts));
    console.answer_with_file(&log, |_| text, "Events", &written.join(EVENTS))?;
    if written != path {
        note_kept(&path, console);
    }
    Ok(Exit::unless_interrupted(log.interrupted))
}
