//! Many short batches, each on threads of its own, so that loading them is shared out as well as play.

use super::Error;
use crate::runner::Batch;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Hears each count of playouts, from any thread.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// Does each job with its share of the batch's threads and time, and gives the results in order.
/// A job that is cut short gives `None`, and then only the results before it are kept.
pub fn each<T: Sync, R: Send>(
    jobs: &[T],
    batch: &Batch,
    work: impl Fn(&T, &Batch) -> Result<Option<R>, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let threads = batch.thread_count();
    let workers = threads.min(jobs.len()).max(1);
    let next = AtomicUsize::new(0);
    let batch = Batch {
        threads: NonZeroUsize::new(threads / workers),
        max_time: batch.max_time.map(|time| time / jobs.len().div_ceil(workers).max(1) as u32),
        ..batch.clone()
    };
    let worker = || {
        let tickets = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&at| at < jobs.len());
        let results = tickets.map(|at| (at, work(&jobs[at], &batch)));
        let stop = |(_, result): &(usize, Result<_, _>)| {
            next.fetch_max(if matches!(result, Ok(Some(_))) { 0 } else { jobs.len() }, Relaxed);
        };
        results.inspect(stop).collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        let workers = (0..workers).map(|_| std::thread::Builder::new().spawn_scoped(scope, worker));
        let workers = workers.collect::<std::io::Result<Vec<_>>>()?.into_iter();
        let results =
            workers.flat_map(|one| one.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Ok::<Vec<_>, Error>(results.collect())
    })?;
    done.sort_by_key(|&(at, _)| at);
    done.into_iter().map_while(|(_, result)| result.transpose()).collect()
}
