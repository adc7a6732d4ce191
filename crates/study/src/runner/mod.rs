//! Plays a batch on a rayon pool. Threads play chunks in any order, and the caller's thread takes
//! them in playout order, so however a batch stops it holds an unbroken row of playouts.

use crate::fit::FitListener;
use sandtable_core::record::Position;
use sandtable_core::stats;
use sandtable_core::{AnyGame, Course, Layout, PlayoutKey, Row, Side, Tally};
use sandtable_input::Setup;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

/// Playouts handed to a thread at a time.
const CHUNK: u64 = 50;
/// Precision is tested at multiples of this, which is a multiple of [`CHUNK`].
const PRECISION_STEP: u64 = 250;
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
    /// Hears how any fit that must be made first is going.
    pub fit_listener: FitListener,
    /// Follow the first playouts turn by turn, for the reasons.
    pub(crate) keeps_courses: bool,
}

impl Batch {
    /// The most playouts that one batch plays.
    pub const MOST_PLAYOUTS: u64 = 10_000_000_000;

    /// The threads that it plays on.
    pub fn thread_count(&self) -> usize {
        self.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// A pool of those threads.
    pub(crate) fn pool(&self) -> std::io::Result<rayon::ThreadPool> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.thread_count())
            .build()
            .map_err(std::io::Error::other)
    }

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
            fit_listener: FitListener::default(),
            keeps_courses: true,
        }
    }

    /// The same batch with another number of playouts.
    #[must_use]
    pub fn with_playouts(self, playouts: u64) -> Batch {
        Batch { playouts, ..self }
    }

    /// The same batch of another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Batch {
        Batch { seed, ..self }
    }

    /// The same batch on so many threads. With 0 it uses every core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Batch {
        Batch { threads: NonZeroUsize::new(threads), ..self }
    }

    /// The same batch, with none of its playouts followed turn by turn. It then has no chances, and fewer reasons.
    #[must_use]
    pub fn for_odds_alone(&self) -> Batch {
        Batch { keeps_courses: false, ..self.clone() }
    }

    /// The same batch, with or without the audit.
    #[must_use]
    pub fn with_audit(self, audit: bool) -> Batch {
        Batch { audit, ..self }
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
    /// Its number.
    pub playout: u64,
    /// What went wrong, in words.
    pub cause: String,
}

/// A finished batch.
#[derive(Clone, Debug)]
pub struct Played {
    /// Of the playouts before any fault.
    pub tally: Tally,
    /// Why there were no more.
    pub stopped: Stopped,
    /// The lowest playout that failed.
    pub fault: Option<Fault>,
}

/// Some playouts of each game, the same of all.
struct Chunk {
    tallies: Vec<Tally>,
    rows: Vec<Vec<Row>>,
    /// Why it holds fewer playouts than it should.
    cut_short: Option<Stopped>,
    /// With the place of its game.
    fault: Option<(usize, Fault)>,
}

/// Hears each game's next rows, with the tallies so far, and says whether that is precise enough.
pub type Sink<'a, E> = dyn FnMut(&[Vec<Row>], &[Tally]) -> Result<bool, E> + 'a;

/// Plays a batch, and hands `sink` its rows in order. An error from `sink` ends it.
pub fn run<E: From<std::io::Error>>(
    game: &Setup,
    batch: &Batch,
    sink: &mut dyn FnMut(&[Row]) -> Result<(), E>,
) -> Result<Played, E> {
    let mut played = run_together(&[game], batch, &mut |rows, tallies| {
        sink(&rows[0])?;
        Ok::<_, E>(batch.precision.is_some_and(|wanted| is_within(game.layout(), &tallies[0], wanted)))
    })?;
    Ok(played.swap_remove(0))
}

/// Plays the same playouts of one or more games. Each stops where any does.
pub fn run_together<E: From<std::io::Error>>(
    games: &[&Setup],
    batch: &Batch,
    sink: &mut Sink<E>,
) -> Result<Vec<Played>, E> {
    let tallies = games.iter().map(|game| Tally::new(game.layout())).collect();
    run_from(Start { first: 0, tallies }, games, batch, sink)
}

/// Where a batch takes up.
pub struct Start {
    /// The first playout that is counted.
    pub first: u64,
    /// For each game, the playouts from `first` on that are already played.
    pub tallies: Vec<Tally>,
}

/// As [`run_together`], from after `start` and up to the playout whose number is `batch.playouts`.
pub fn run_from<E: From<std::io::Error>>(
    start: Start,
    games: &[&Setup],
    batch: &Batch,
    sink: &mut Sink<E>,
) -> Result<Vec<Played>, E> {
    let threads = batch.thread_count();
    let pool = batch.pool()?;
    let workers = Workers {
        games,
        batch,
        first: start.first,
        next: start.first + start.tallies[0].playouts,
        deadline: batch.max_time.and_then(|time| Instant::now().checked_add(time)),
        dismissed: AtomicBool::new(false),
    };
    let (issue, tickets) = mpsc::channel::<u64>();
    let tickets = Mutex::new(tickets);
    let (deliver, deliveries) = mpsc::channel();
    pool.in_place_scope(|scope| {
        let workers = &workers;
        let tickets = &tickets;
        scope.spawn_broadcast(move |_, _| {
            let mut in_hand: Vec<_> = games.iter().map(|_| None).collect();
            while let Some(index) = tickets.lock().ok().and_then(|tickets| tickets.recv().ok()) {
                if workers.dismissed.load(Relaxed) {
                    break;
                }
                let playouts = workers.next.max(index * CHUNK)..batch.playouts.min((index + 1) * CHUNK);
                // The receiver outlives the scope, so this cannot fail.
                let _ = deliver.send((index, workers.play_chunk(playouts, &mut in_hand)));
            }
        });
        let played = workers.collect(start.tallies, threads, issue, &deliveries, sink);
        workers.dismissed.store(true, Relaxed);
        played
    })
}

/// A thread's game, which it starts again for each playout. It is made when it is first needed.
type InHand<'a> = Option<Box<dyn AnyGame<'a> + 'a>>;

struct Workers<'a> {
    games: &'a [&'a Setup],
    batch: &'a Batch,
    first: u64,
    /// The first playout that is yet to play.
    next: u64,
    deadline: Option<Instant>,
    /// Set when the batch is over, so that work in hand is dropped.
    dismissed: AtomicBool,
}

impl<'a> Workers<'a> {
    /// One game after another, which keeps each in the cache. The first decides where to stop.
    fn play_chunk(&self, mut playouts: Range<u64>, in_hand: &mut [InHand<'a>]) -> Chunk {
        let mut chunk = Chunk { tallies: Vec::new(), rows: Vec::new(), cut_short: None, fault: None };
        let mut table = Position::default();
        while let Some(&setup) = self.games.get(chunk.rows.len()) {
            let at = chunk.rows.len();
            let mut tally = Tally::new(setup.layout());
            let mut rows = Vec::with_capacity(CHUNK as usize);
            for playout in playouts.clone() {
                // The first playout is always played, so that there is something to report.
                if let Some(stopped) = self.reason_to_stop(at == 0).filter(|_| playout > self.first) {
                    chunk.cut_short = chunk.cut_short.or(Some(stopped));
                    playouts.end = playout;
                    break;
                }
                let played = guarded(|| {
                    let key = PlayoutKey::new(self.batch.seed, playout);
                    let game = in_hand[at].get_or_insert_with(|| setup.game(key));
                    game.restart(key);
                    if self.batch.audit {
                        game.audit();
                    }
                    let is_followed = self.batch.keeps_courses && playout - self.first < Course::MOST_KEPT;
                    let course =
                        is_followed.then(|| Course::follow(&mut **game, setup.layout(), playout, &mut table));
                    game.play_out()?;
                    tally.add(setup.layout(), playout, game.outcome())?;
                    tally.courses.extend(course);
                    rows.push(game.outcome().row.clone());
                    Ok(())
                });
                if let Err(cause) = played {
                    chunk.cut_short = Some(Stopped::Fault);
                    chunk.fault = Some((at, Fault { playout, cause }));
                    playouts.end = playout;
                    // A panic may have left the game in any state.
                    in_hand[at] = None;
                    break;
                }
            }
            if chunk.rows.first().is_some_and(|first| first.len() > rows.len()) {
                // The earlier games went past this one's end, so they are played again up to it.
                chunk.tallies = Vec::new();
                chunk.rows = Vec::new();
            } else {
                chunk.tallies.push(tally);
                chunk.rows.push(rows);
            }
        }
        chunk
    }

    fn reason_to_stop(&self, leads: bool) -> Option<Stopped> {
        if leads && self.batch.interrupt.load(Relaxed) || self.dismissed.load(Relaxed) {
            return Some(Stopped::Interrupt);
        }
        self.deadline.filter(|&deadline| leads && Instant::now() >= deadline).map(|_| Stopped::Time)
    }

    fn collect<E: From<std::io::Error>>(
        &self,
        mut tallies: Vec<Tally>,
        threads: usize,
        issue: mpsc::Sender<u64>,
        deliveries: &mpsc::Receiver<(u64, Chunk)>,
        sink: &mut Sink<E>,
    ) -> Result<Vec<Played>, E> {
        let mut stopped = Stopped::Count;
        let mut fault = None;
        let is_tested = |tallies: &[Tally]| {
            let reached = self.first + tallies[0].playouts;
            reached.is_multiple_of(PRECISION_STEP) || reached == self.batch.playouts
        };
        let mut chunks = self.next / CHUNK..self.batch.playouts.div_ceil(CHUNK);
        // An earlier batch may have been cut off just where it was precise enough, or at its end.
        if self.next > self.first && is_tested(&tallies) && sink(&vec![Vec::new(); tallies.len()], &tallies)?
        {
            stopped = Stopped::Precision;
            chunks = 0..0;
        } else if self.next >= self.batch.playouts {
            chunks = 0..0;
        }
        let mut unissued = chunks.clone();
        let mut issue = |count| unissued.by_ref().take(count).for_each(|index| _ = issue.send(index));
        issue(threads * LOOKAHEAD);
        let mut early = BTreeMap::new();
        for index in chunks {
            let chunk = loop {
                if let Some(chunk) = early.remove(&index) {
                    break chunk;
                }
                let (index, chunk) = deliveries.recv().map_err(std::io::Error::other)?;
                early.insert(index, chunk);
            };
            issue(1);
            tallies.iter_mut().zip(&chunk.tallies).for_each(|(tally, more)| tally.merge(more));
            let precise = sink(&chunk.rows, &tallies)? && is_tested(&tallies);
            if let Some(reason) = chunk.cut_short.or(precise.then_some(Stopped::Precision)) {
                stopped = reason;
                fault = chunk.fault;
                break;
            }
        }
        let played = tallies.into_iter().enumerate().map(|(at, tally)| Played {
            tally,
            stopped,
            fault: fault.take_if(|(game, _)| *game == at).map(|(_, fault)| fault),
        });
        Ok(played.collect())
    }
}

/// Whether the half-width of each win rate is at most `precision`.
pub fn is_within(layout: &Layout, tally: &Tally, precision: f64) -> bool {
    let half_width = |winner| stats::wilson(tally.wins(layout, winner), tally.playouts).half_width();
    [Some(Side::First), Some(Side::Second), None].into_iter().all(|winner| half_width(winner) <= precision)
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
