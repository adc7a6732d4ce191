//! The logs of many playouts, as one Parquet file with a row for each event.

use super::parquet::FrameWriter;
use super::study_folder::StudyFolder;
use crate::runner::Batch;
use crate::{Error, Progress, Provenance, Replay, Simulation};
use polars::prelude::*;
use rayon::prelude::*;
use sandtable_core::LogEntry;
use serde::Serialize;
use std::sync::atomic::Ordering::Relaxed;

/// The name of the file.
pub const EVENTS: &str = "events.parquet";
/// The playouts that a thread holds in memory, which make one row group.
const GROUP: usize = 16;

/// What a file of events holds. It serialises as `events.json`.
#[derive(Clone, Debug, Serialize)]
pub struct EventLog {
    /// What was played.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// How many playouts it has.
    pub playouts: u64,
    /// How many rows it has.
    pub events: u64,
    /// It then has the first of the playouts that were asked for.
    pub interrupted: bool,
}

impl StudyFolder {
    /// Plays some playouts of the batch's seed, and keeps their events in [`EVENTS`], in that order.
    pub fn play_keeping_events(
        &mut self,
        simulation: &Simulation,
        playouts: &mut dyn Iterator<Item = u64>,
        batch: &Batch,
        progress: Progress,
    ) -> Result<EventLog, Error> {
        let target = self.folder.path().join(EVENTS);
        let failed = |error| Error::output(&target, error);
        let mut writer =
            FrameWriter::new(&frame(&[]).map_err(failed)?, self.folder.stage(EVENTS)?).map_err(failed)?;
        let threads = batch.thread_count();
        let pool = batch.pool()?;
        let play = |playouts: &[u64]| {
            let replay = |&playout: &u64| simulation.replay(batch.seed, playout, batch.audit);
            let mut replays: Vec<Replay> = playouts.iter().map(replay).collect();
            replays.iter_mut().find_map(|replay| replay.fault.take()).map_or(Ok(()), Err)?;
            frame(&replays).map_err(failed)
        };
        let provenance = Provenance::new(simulation.inputs(), batch);
        let mut log = EventLog { provenance, playouts: 0, events: 0, interrupted: false };
        loop {
            let next: Vec<u64> = (&mut *playouts).take(threads * GROUP).collect();
            log.interrupted = !next.is_empty() && batch.interrupt.load(Relaxed);
            if next.is_empty() || log.interrupted {
                writer.finish().map_err(failed)?;
                return Ok(log);
            }
            for frame in pool.install(|| next.par_chunks(GROUP).map(play).collect::<Vec<_>>()) {
                let frame = frame?;
                writer.add(&frame).map_err(failed)?;
                log.events += frame.height() as u64;
            }
            log.playouts += next.len() as u64;
            progress(next.len() as u64);
        }
    }
}

fn frame(replays: &[Replay]) -> PolarsResult<DataFrame> {
    let events: Vec<&LogEntry> = replays.iter().flat_map(|replay| &replay.events).collect();
    let whole = |name: &str, of: fn(&LogEntry) -> Option<i32>| {
        Int32Chunked::from_iter_options(name.into(), events.iter().copied().map(of)).into_column()
    };
    let text = |name: &str, of: fn(&LogEntry) -> Option<&str>| {
        StringChunked::from_iter_options(name.into(), events.iter().copied().map(of)).into_column()
    };
    let list = |name: &str, of: fn(&LogEntry) -> &[String]| {
        let mut lists = ListStringChunkedBuilder::new(name.into(), events.len(), events.len());
        events.iter().for_each(|event| lists.append_values_iter(of(event).iter().map(String::as_str)));
        lists.finish().into_column()
    };
    let playouts = replays.iter().flat_map(|replay| replay.events.iter().map(|_| replay.playout as i64));
    let numbers = replays.iter().flat_map(|replay| 0..replay.events.len() as i32);
    let ranges = events.iter().map(|event| event.figures.range);
    let columns = vec![
        Int64Chunked::from_vec("playout".into(), playouts.collect()).into_column(),
        Int32Chunked::from_vec("event".into(), numbers.collect()).into_column(),
        whole("turn", |event| Some(event.turn.into())),
        text("kind", |event| Some(event.kind)),
        text("side", |event| event.side.as_deref()),
        list("units", |event| &event.units),
        list("places", |event| &event.places),
        whole("roll", |event| event.roll.map(i32::from)),
        whole("steps", |event| event.steps.map(|steps| steps as i32)),
        whole("strength", |event| event.figures.strength),
        whole("shift", |event| event.figures.shift),
        Float64Chunked::from_iter_options("range".into(), ranges).into_column(),
        whole("needs", |event| event.figures.needs),
        whole("hits", |event| event.figures.hits),
        text("target", |event| event.target.as_deref()),
        text("text", |event| Some(&event.text)),
        text("reason", |event| event.reason.as_deref()),
    ];
    DataFrame::new(events.len(), columns)
}
