//! Plays a batch on a rayon pool. Threads play chunks in any order, and the caller's thread takes
//! them in playout order, so however a batch stops it holds exactly playouts 0 to m.

use super::{Game, Layout, Outcome, PlayoutKey, Row, Side, Table, Tally};
use crate::stats;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

/// Playouts handed to a thread at a time. Precision is tested at its multiples.
const CHUNK: u64 = 250;
/// Chunks that may be in hand for each thread, which bounds the work ahead of the writer.
const LOOKAHEAD: usize = 8;

/// How much to play, and how. Start from [`Batch::new`] and set the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// The most playouts to play.
    pub playouts: u64,
    /// Playout `i` depends on the inputs, this seed and `i` alone.
    pub seed: u64,
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
    /// Stop once the half-width of each win rate is at most this, as a fraction: 0.01 is a point.
    pub precision: Option<f64>,
    /// Stop once this much time has passed.
    pub max_time: Option<Duration>,
    /// Check every event against the invariants of the rules.
    pub audit: bool,
    /// Stop once this is set, from any thread.
    pub interrupt: Arc<AtomicBool>,
}

impl Batch {
    /// The most playouts that one batch plays.
    pub(crate) const MOST_PLAYOUTS: u64 = 10_000_000_000;

    /// So many playouts of seed 1, on every core.
    pub fn new(playouts: u64) -> Batch {
        Batch {
            playouts,
            seed: 1,
            threads: None,
            precision: None,
            max_time: None,
            audit: false,
            interrupt: Arc::default(),
        }
    }
}

/// Why a batch ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stopped {
    /// Every playout was played.
    Count,
    /// The win rates were as precise as asked.
    Precision,
    /// Time was up.
    Time,
    /// It was told to stop.
    Interrupt,
    /// The next playout failed.
    Fault,
}

/// A playout that panicked, stuck or broke an invariant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub playout: u64,
    pub cause: String,
}

/// A finished batch.
#[derive(Clone, Debug)]
pub struct Played {
    pub tally: Tally,
    pub stopped: Stopped,
    /// The lowest playout that failed.
    pub fault: Option<Fault>,
    pub threads: usize,
}

struct Chunk {
    tally: Tally,
    rows: Vec<Row>,
    /// Why it holds fewer playouts than it should.
    cut_short: Option<Stopped>,
    fault: Option<Fault>,
}

/// Plays a batch, and hands `sink` its rows in order. An error from `sink` ends it.
pub fn run<E: From<std::io::Error>>(
    game: &dyn Game,
    batch: &Batch,
    sink: &mut dyn FnMut(&[Row]) -> Result<(), E>,
) -> Result<Played, E> {
    let threads = batch.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(std::io::Error::other)?;
    let crew = Crew {
        game,
        batch,
        deadline: batch.max_time.and_then(|time| Instant::now().checked_add(time)),
        dismissed: AtomicBool::new(false),
    };
    let (issue, tickets) = mpsc::channel::<u64>();
    let tickets = Mutex::new(tickets);
    let (deliver, deliveries) = mpsc::channel();
    pool.in_place_scope(|scope| {
        let (crew, tickets) = (&crew, &tickets);
        scope.spawn_broadcast(move |_, _| {
            let mut table = game.table(batch.audit);
            let mut outcome = Outcome::new(game.layout());
            while let Some(index) = tickets.lock().ok().and_then(|tickets| tickets.recv().ok()) {
                if crew.dismissed.load(Relaxed) {
                    break;
                }
                // The receiver outlives the scope, so this cannot fail.
                let _ = deliver.send((index, crew.play_chunk(index, table.as_mut(), &mut outcome)));
            }
        });
        let played = crew.collect(threads, issue, &deliveries, sink);
        crew.dismissed.store(true, Relaxed);
        played
    })
}

struct Crew<'a> {
    game: &'a dyn Game,
    batch: &'a Batch,
    deadline: Option<Instant>,
    /// Set when the batch is over, so that work in hand is dropped.
    dismissed: AtomicBool,
}

impl Crew<'_> {
    fn play_chunk(&self, index: u64, table: &mut dyn Table, outcome: &mut Outcome) -> Chunk {
        let layout = self.game.layout();
        let rows = Vec::with_capacity(CHUNK as usize);
        let mut chunk = Chunk { tally: Tally::new(layout), rows, cut_short: None, fault: None };
        for playout in index * CHUNK..self.batch.playouts.min((index + 1) * CHUNK) {
            // The first playout is always played, so that there is something to report.
            chunk.cut_short = self.reason_to_stop().filter(|_| playout > 0);
            if chunk.cut_short.is_some() {
                break;
            }
            outcome.clear();
            let played = guarded(|| table.play(PlayoutKey::new(self.batch.seed, playout), outcome));
            if let Err(cause) = played.and_then(|()| chunk.tally.add(layout, playout, outcome)) {
                (chunk.cut_short, chunk.fault) = (Some(Stopped::Fault), Some(Fault { playout, cause }));
                break;
            }
            chunk.rows.push(outcome.row.clone());
        }
        chunk
    }

    fn reason_to_stop(&self) -> Option<Stopped> {
        if self.batch.interrupt.load(Relaxed) || self.dismissed.load(Relaxed) {
            return Some(Stopped::Interrupt);
        }
        self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| Stopped::Time)
    }

    fn collect<E: From<std::io::Error>>(
        &self,
        threads: usize,
        issue: mpsc::Sender<u64>,
        deliveries: &mpsc::Receiver<(u64, Chunk)>,
        sink: &mut dyn FnMut(&[Row]) -> Result<(), E>,
    ) -> Result<Played, E> {
        let layout = self.game.layout();
        let mut played = Played { tally: Tally::new(layout), stopped: Stopped::Count, fault: None, threads };
        let chunks = self.batch.playouts.div_ceil(CHUNK);
        let mut unissued = 0..chunks;
        let mut issue = |count| unissued.by_ref().take(count).for_each(|index| _ = issue.send(index));
        issue(threads * LOOKAHEAD);
        let mut early = BTreeMap::new();
        for index in 0..chunks {
            let chunk = loop {
                if let Some(chunk) = early.remove(&index) {
                    break chunk;
                }
                let (index, chunk) = deliveries.recv().map_err(std::io::Error::other)?;
                early.insert(index, chunk);
            };
            issue(1);
            played.tally.merge(&chunk.tally);
            sink(&chunk.rows)?;
            let precise = self.batch.precision.is_some_and(|wanted| widest(layout, &played.tally) <= wanted);
            if let Some(stopped) = chunk.cut_short.or(precise.then_some(Stopped::Precision)) {
                (played.stopped, played.fault) = (stopped, chunk.fault);
                break;
            }
        }
        Ok(played)
    }
}

/// The greatest half-width among the win rates.
fn widest(layout: &Layout, tally: &Tally) -> f64 {
    let half_width = |winner| stats::wilson(tally.wins(layout, winner), tally.playouts).half_width();
    [Some(Side::First), Some(Side::Second), None].map(half_width).into_iter().fold(0.0, f64::max)
}

/// Runs a playout, and turns a panic into its message.
pub fn guarded(play: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(text.unwrap_or("a panic").to_owned())
    })
}

#[cfg(test)]
mod tests;
